# git's commands that change the index, the working tree and commits.

.git-stash:
  like: .git-routine
  options: -m= --message= -u -k -q --include-untracked --keep-index
  flags:
    -a --all: ""
  when:
    - {flag: -a, does: write (takes away the files that git ignores too), operands: write-file...}
    - {flag: --, operands: write-file...}

.git-local-commands:
  commands:
    add stage:
      like: .git-routine
      options: -A -u -v -N -p --all --update
      flags:
        -f --force: ""
        -n --dry-run: dry-run
      operands: list-tree...
      when:
        - {flag: -f, does: write (adds files that git is told to ignore)}
      examples: |
        git add -f .env => write
        git add -A => write routine
        git add -n . => read

    commit:
      does: write routine (makes a commit)
      options: >-
        -a -q -v -s -o -i -e -S=? -u=? -m= -C= -c= --all --quiet --verbose --signoff --only --include --edit --no-edit
        --message= --author= --date= --fixup= --squash= --trailer= --cleanup= --reuse-message= --reset-author --allow-empty
        --allow-empty-message --gpg-sign=? --no-gpg-sign --short --porcelain
      flags:
        -F= --file= -t= --template=: read-file
        --amend: ""
        -n --no-verify: ""
        --dry-run: dry-run
      operands: list-tree...
      when:
        - {flag: --amend, does: write (rewrites the last commit)}
        - {flag: -n, does: write (skips the repository's checks)}
      examples: |
        git commit -am 'rm -rf /' => write routine
        git commit -m "$message" => write routine
        git commit -m --dry-run => write routine
        git commit --amend --no-edit => write
        git commit --no-verify -m x => write
        git commit --dry-run => read

    mv:
      does: write routine (moves files)
      options: -v -k
      flags:
        -f --force: destructive (overwrites a file)
        -n --dry-run: dry-run
      operands: write-tree..., destination

    rm:
      does: delete (deletes files that git can bring back)
      options: -r -q --quiet --ignore-unmatch --cached
      flags:
        -f --force: ""
        -n --dry-run: dry-run
      operands: delete-tree...
      when:
        - {flag: --cached, does: write routine (stops tracking files), operands: list-tree...}
        - {flag: -f, does: delete destructive (deletes files with their uncommitted changes)}
      examples: |
        git rm -r --cached build => write routine
        git rm main.go => delete
        git rm -rf src => delete destructive

    restore:
      does: write destructive (discards uncommitted changes)
      any-flag: true
      options: -s= --source= -q -p
      flags:
        -S --staged: ""
        -W --worktree: ""
      operands: write-tree...
      when:
        - {flag: -S, only: -S -q -s --source, does: write routine (unstages changes), operands: list-tree...}
      examples: |
        git restore --staged main.go => write routine
        git restore -SW main.go => write destructive
        git restore . => write destructive

    reset:
      does: write routine (moves the branch or unstages changes)
      options: -q --quiet --soft --mixed -N -p --keep
      flags:
        --hard --merge: destructive (discards uncommitted changes)
      examples: |
        git reset HEAD main.go => write routine
        git reset --soft HEAD~1 => write routine
        git reset --hard origin/main => write destructive
        git reset --har => unknown destructive

    clean:
      does: delete destructive (deletes files that git does not track)
      options: -f -d -x -X -q -i -e= --force --quiet --exclude=
      flags:
        -n --dry-run: dry-run
      operands: delete-tree...
      default: .
      examples: |
        git clean -fdx => delete destructive
        git clean -ndx => read
        git clean -f -- -n => delete destructive
        git clean -f -e -- -n => unknown delete destructive
        git clean -f -e -n => delete destructive
        git clean -n --no-dry-run -f => unknown delete destructive

    stash:
      like: .git-stash
      global-flags: false
      commands:
        list show: {like: .git-changes}
        push: {like: .git-stash, operands: write-file...}
        save: {like: .git-stash}
        pop apply branch create store: {like: .git-routine, options: -m= --message=}
        drop clear: {does: delete destructive (throws stashed changes away), any-flag: true}
      examples: |
        git stash --all => write
        git stash push -a -- main.go => write write:main.go
        git stash => write routine
        git stash push -m drop => write routine
        git stash show -p 'stash@{0}' => read
        git stash -- list => write routine
        git stash drop => delete destructive

    merge cherry-pick revert:
      like: .git-routine
      options: -m= -X= --strategy-option= --message=
      flags:
        -F= --file=: read-file
        -s --strategy=?: exec (may run a merge program)
        --abort --skip --no-verify: ""
      when:
        - {flag: --abort, does: write (drops work in progress or skips checks)}
      examples: |
        git merge --no-ff topic => write routine
        git merge --abort => write

    rebase:
      does: write (rewrites commits)
      any-flag: true
      options: -i --onto= -X= --strategy-option= --root --update-refs --show-current-patch
      flags:
        -x= --exec=: exec shell
        -s= --strategy=: exec (may run a merge program)
        --skip --no-verify: exec (drops a commit or skips checks)
      when:
        - {flag: --show-current-patch, count: 0, only: --show-current-patch, does: read}
      examples: |
        git rebase main => write
        git rebase --skip => write exec
        git rebase -x 'rm -rf src' main => write exec delete destructive

    apply:
      does: write (changes the files that the patch names)
      options: >-
        -p= -R -v -3 -C= --reverse --verbose --3way --cached --index --reject --whitespace= --ignore-whitespace
        --ignore-space-change --directory= --exclude= --include= --recount --unidiff-zero --apply
      flags:
        --check --stat --numstat --summary: ""
      operands: read-file...
      when:
        - {flag: --check, without: --apply, does: read}
        - {touches: {./*: write-file}}
      examples: |
        git apply --check fix.patch => read
        git apply --stat --apply fix.patch => write

    am:
      does: write (applies patches)
      any-flag: true
      flags:
        --skip -n --no-verify: exec (drops a patch or skips checks)
      operands: read-file...
      touches: {./*: write-file}

    format-patch:
      like: .git-changes
      options: --stdout -n
      flags:
        -o= --output-directory=: write-tree
      operands: text...
      when:
        - {flag: --stdout, only: "--stdout -n -#"}
        - {does: write, touches: {./*.patch: write-file}}

    archive:
      does: read
      options: --format= --prefix= -l --list -v
      flags:
        -o= --output=: replace-file
        --remote=: network exec

    bundle:
      any-flag: true
      commands:
        verify list-heads: read
        create: {does: write, operands: "replace-file, text..."}
        unbundle: write

    bisect:
      any-flag: true
      commands:
        log terms: read
        start good bad new old skip reset replay: write routine (checks out another commit)
        run: {does: write exec, any-flag: false, operands: command...}

    notes:
      does: read
      any-flag: true
      options: --ref= -m=
      commands:
        list show get-ref: read
        add append copy edit merge: write (changes notes)
        remove prune: delete destructive (deletes notes)

    sparse-checkout:
      any-flag: true
      commands:
        list: read
        init set add reapply disable: write (changes which files are checked out)

    init:
      does: write (makes a repository)
      options: -q --quiet --bare -b= --initial-branch=
      operands: write-file...
      default: .

    update-index write-tree commit-tree mktree mktag pack-refs commit-graph rerere replace:
      does: write exec (changes the repository's internals)
      any-flag: true

    read-tree checkout-index:
      does: write exec (changes the repository's internals)
      any-flag: true
      flags:
        --reset -f --force: destructive (discards uncommitted changes)

    # Forgetting

    update-ref:
      does: write exec (moves a reference)
      any-flag: true
      flags:
        -d --stdin: delete destructive (deletes a reference)

    gc repack maintenance:
      does: write exec (repacks the repository)
      any-flag: true
      flags:
        --prune=?: delete destructive (deletes commits that nothing refers to)

    prune:
      does: delete destructive (deletes commits that nothing refers to)
      options: -v --verbose --progress --expire=
      flags:
        -n --dry-run: dry-run

    filter-branch filter-repo:
      does: unknown write destructive (rewrites the whole history)
      any-flag: true
