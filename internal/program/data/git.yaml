# git. A repository's own configuration is trusted: the guards ask before it changes.

# The flags of the commands that show commits and changes.
.git-changes:
  does: read
  any-flag: true
  options: >-
    -# -s -w -b -z -r -R -a -t -m -c -i -E -F -P -g -W --oneline --graph --all --stat=? --numstat --shortstat --name-only
    --name-status --summary --raw --cached --staged --check --quiet --exit-code --no-color --no-patch --no-index
    --no-ext-diff --no-merges --merges --first-parent --follow --reverse --decorate=? --color=? --word-diff=? --pretty=?
    --format=? --abbrev=? --abbrev-commit --full-history --left-right --branches=? --tags=? --remotes=? --relative=?
    -U=? -M=? -C=? -B=? -S= -G= --since= --until= --after= --before= --author= --committer= --grep= --date=
    --max-count= --skip= --diff-filter=
  flags:
    -p -u --patch: ""
    --output=: replace-file
    --ext-diff: exec (runs a diff program)
  # With --no-index, what looks like an exclusion is a path.
  operands: {":*/../*": read-file, ":!* :^* :(exclude*": text, "*": read-file}

# The flags of the commands that list branches and tags.
.git-refs:
  options: -i -q --quiet --ignore-case --sort= --format= --color=? --no-color --column=? --no-column --omit-empty
  flags:
    -l --list --contains=? --no-contains=? --merged=? --no-merged=? --points-at=?: ""

# Local work that loses nothing.
.git-routine:
  does: write routine (changes the repository)
  any-flag: true

# Talking to a remote. One that is not named by a word could be anywhere.
.git-remote:
  any-flag: true
  flags:
    --upload-pack= --receive-pack= --exec=: unknown (runs another program)
  operands: [{"*::*": unknown (runs a transport program), "*:* */*": exec (contacts an address of its own choice), "*": text}, text...]

git:
  like: .git-local-commands .git-remote-commands
  does: read
  global-flags: false
  help: --help -h --version
  env: "*"
  operands: none
  options: >-
    -P -v --version --no-pager --no-optional-locks --no-replace-objects --literal-pathspecs --glob-pathspecs --no-advice
    --html-path --man-path
  flags:
    -C=: dir
    --git-dir= --work-tree=: list-file
    -c=:
      ? >-
        color.* column.* advice.* i18n.* user.name=* user.email=* core.quotepath=* core.abbrev=* core.autocrlf=*
        core.safecrlf=* core.filemode=* core.whitespace=* core.pager= core.pager=cat core.editor=true core.fsmonitor=false
        pager.log=false pager.diff=false pager.show=false pager.branch=false diff.renames=* diff.renamelimit=*
        diff.algorithm=* diff.noprefix=* diff.mnemonicprefix=* diff.context=* log.date=* log.decorate=*
        log.showsignature=false grep.* status.* commit.gpgsign=false tag.gpgsign=false init.defaultbranch=*
        merge.conflictstyle=* pull.rebase=* pull.ff=* gc.auto=0
      : text
      "*": unknown (changes a setting that can run a program)
  examples: |
    git => read
    git --version => read
    git push --help => read
    git -C src --no-pager status => read read:src
    git -c color.ui=never log => read
    git -c core.pager='sh x' log => unknown
    git -c alias.x='!rm -rf .' x => unknown
    git --exec-path=/tmp status => unknown
    git co main => unknown
    git $action => unknown
    GIT_PAGER=cat git log => read
    GIT_EXTERNAL_DIFF=x git diff => unknown

  commands:
    # Looking

    status ls-files ls-tree show-ref show-branch for-each-ref name-rev cherry count-objects check-ignore check-attr check-mailmap check-ref-format verify-pack verify-commit verify-tag version patch-id stripspace var:
      like: .harmless
      examples: |
        git status -sb --porcelain => read
        git ls-files "$dir" => read
        git for-each-ref --sort=-committerdate --format='%(refname:short)' refs/heads => read

    describe merge-base:
      like: .harmless
      options: --tags --always --long --abbrev=? --match= --exact-match --fork-point
      when:
        - {only: --tags --always --long --abbrev --match --exact-match --fork-point, does: read prints-word}
      examples: |
        git diff $(git merge-base HEAD main)..HEAD => read
        git log $(git describe --tags --abbrev=0)..HEAD --oneline => read

    rev-parse:
      like: .harmless
      options: --show-toplevel --absolute-git-dir --abbrev-ref=? --short=? --verify
      when:
        - {flag: --show-toplevel --absolute-git-dir, count: 0, only: --show-toplevel --absolute-git-dir, does: read prints-path}
        - {first: "HEAD HEAD~1 HEAD^ main master @{u} @{upstream} origin/main origin/master origin/HEAD", count: 1, only: --abbrev-ref --short --verify, does: read prints-word}
      examples: |
        git log origin/$(git rev-parse --abbrev-ref HEAD)..HEAD => read
        git -C "$(git rev-parse --show-toplevel)" status => read
        git log $(git rev-parse --output=x HEAD) => unknown

    show:
      like: .git-changes
      operands: {":!* :^* :(exclude*": text, "*:*": read-file, "*": read-file}
      examples: |
        git show HEAD:main.go => read read:main.go
        git show HEAD:main.go > main.go => write destructive
        git show HEAD:gone.go > gone.go => write

    diff diff-tree diff-index diff-files range-diff whatchanged:
      like: .git-changes
      examples: |
        git diff --stat HEAD~3 -- src => read
        git diff --name-only -- "$file" => read
        git diff -- . ':!.env' => read !read::!.env
        git diff --output=out.patch => write write:out.patch
        git diff --outp out.patch => write
        git diff "$base" => unknown

    log:
      like: .git-changes
      options: -n= -L=
      operands: list-file...
      when:
        - {flag: -p, operands: read-file...}
        - {flag: --format=%h --format=%H, only: "--format -n -# --reverse --grep --author --since --until --no-merges --first-parent", does: read prints-word}
      examples: |
        git log --oneline -5 => read
        git log -n 3 --since="$day" --pretty=format:'%h %s' -- src => read
        git log --grep=--output=x => read
        git log --output=x => write

    rev-list:
      like: .git-changes
      options: -n= --count --max-parents=?
      operands: text...
      when:
        - {flag: --count, only: --count --all --no-merges --first-parent --since --author, does: read prints-number}
        - {only: "-n -# --max-count --max-parents --all --tags --reverse --before --since", does: read prints-word}

    shortlog:
      like: .git-changes
      options: -n -e
      operands: text...

    blame annotate:
      does: read
      any-flag: true
      options: -L= -w -s -e -l -p --date= --porcelain --line-porcelain
      flags:
        --output=: replace-file
        --contents=: read-file
      operands: read-file...
      examples: |
        git blame -L 10,20 main.go => read

    cat-file:
      like: .harmless
      operands: {"*:*": read-file, "*": read-file}

    grep:
      does: read
      any-flag: true
      options: -n -i -l -L -c -w -v -h -H -I -E -F -P -o -q -W -p -# -A= -B= -C= -m= --cached --untracked
      flags:
        -e=: text first-operand
        -f=: read-file first-operand
        -O=? --open-files-in-pager=?: unknown (runs another program)
      operands: text, read-tree...
      examples: |
        git grep -n 'rm -rf' -- '*.sh' => read
        git grep -nOvim x => unknown

    help:
      does: read
      options: -a -g -c --all --guides --config

    fsck:
      does: read
      any-flag: true
      flags:
        --lost-found: write

    hash-object:
      does: read
      options: -t= --stdin --no-filters
      flags:
        -w: write routine
      operands: read-file...

    merge-tree:
      does: write routine
      any-flag: true
      when:
        - {count: 3, only: none, does: read}

    reflog:
      like: .git-changes
      options: -n=
      operands: text...
      commands:
        show list exists: read
        write: write exec (changes the repository's internals)
        expire delete drop: {does: delete destructive (forgets where branches have been)}
      examples: |
        git reflog -10 => read
        git reflog show main => read
        git reflog expire --expire=now --all => delete destructive

    symbolic-ref:
      does: write (moves a reference)
      options: -q --quiet --short -d --delete -m=
      when:
        - {count: 1, without: -d --delete, does: read prints-word}

    config:
      does: write exec (changes git's settings)
      ordered: true
      options: >-
        -z --null --local --worktree --name-only --show-origin --show-scope --includes --type= --bool --int --path
        --default= --add --replace-all --all --regexp
      flags:
        --get --get-all --get-regexp --get-urlmatch -l --list: ""
        --unset --unset-all --remove-section --rename-section: ""
        --global --system: ""
        -f= --file=: read-file
      when:
        - {flag: --get, operands: {"*token* *password* *secret* *extraheader*": secret, "*": text}, does: read}
        - {first: list get, without: --unset --add --replace-all, operands: {"*token* *password* *secret* *extraheader*": secret, "*": text}, does: read}
        - {count: 1, first: "*.*", without: --unset, operands: {"*token* *password* *secret* *extraheader*": secret, "*": text}, does: read}
        - {flag: -f, values: {-f: write-file}}
        - {flag: --global, touches: {~/.gitconfig: write-file}}
        - {touches: {.git/config: write-file}}
      examples: |
        git config user.name => read
        git config --global --list --show-origin => read
        git config get remote.origin.url => read
        git config --get github.token => secret
        git config user.name Ann => write exec write:.git/config
        git config --unset user.name => write exec
        git config --global core.pager x => write exec write:/home/me/.gitconfig
        git config core.pager x --get => write exec
        git config edit => write exec

    credential credential-*:
      does: secret exec (handles stored credentials)
      any-flag: true

    # Branches and tags

    branch:
      like: .git-refs
      does: write routine (makes a branch)
      options: -v --verbose --abbrev=? --no-abbrev -t --track=? --no-track --show-current
      flags:
        -a --all -r --remotes: ""
        -d --delete: ""
        -D: ""
        -f --force -M -C: ""
        -m --move -c --copy -u= --set-upstream-to= --unset-upstream: ""
      when:
        - {flag: -D, does: delete destructive (deletes a branch that may not be merged)}
        - {flag: [-d, -f], does: delete destructive (deletes a branch that may not be merged)}
        - {flag: -f, does: write destructive (overwrites a branch)}
        - {flag: -d, does: delete (deletes a merged branch)}
        - {flag: -m}
        - {flag: --show-current, only: --show-current, does: read prints-word}
        - {flag: -l, does: read}
        - {count: 0, does: read}
      examples: |
        git branch -avv => read
        git branch --list 'fix/*' => read
        git branch -r --contains abc123 => read
        git branch --merged main => read
        git branch -v topic => write routine
        git branch -m old new => write routine
        git branch --unset-upstream => write routine
        git branch -d topic => delete
        git branch -D topic => delete destructive
        git branch --delete --force topic => delete destructive
        git branch --merged | xargs git branch -D => unknown delete destructive

    tag:
      like: .git-refs
      does: write routine (makes a tag)
      options: -a -s --annotate --sign -m= --message= -n=?
      flags:
        -F= --file=: read-file
        -d --delete: ""
        -f --force: ""
        -v --verify: ""
      when:
        - {flag: -d, does: delete destructive (deletes a tag)}
        - {flag: -f, does: write destructive (overwrites a tag)}
        - {flag: -l -n -v, does: read}
        - {count: 0, does: read}
      examples: |
        git tag --sort=-v:refname => read
        git tag -l 'v1.*' => read
        git tag -a v1 -m 'First' => write routine
        git tag -d v1 => delete destructive

    switch:
      like: .git-routine
      flags:
        -c= --create= --orphan=: text
        -C= --force-create=: destructive (overwrites a branch)
        -f --force --discard-changes: destructive (discards uncommitted changes)
      examples: |
        git switch -c topic => write routine
        git switch --discard-changes main => write destructive

    checkout:
      does: write routine (switches branch)
      options: -q --quiet -t --track=? --no-track --detach -d --guess --no-guess --progress --recurse-submodules -l
      flags:
        -b= --orphan=: text
        -B=: destructive (overwrites a branch)
        -f --force -p --patch --ours --theirs -m --merge --pathspec-from-file=: destructive (discards uncommitted changes)
      operands: discard-if-file
      when:
        - {flag: -b -B, operands: text}
        - {flag: --, count: 1+, does: write destructive (discards uncommitted changes), operands: write-tree...}
        - {count: 2+, does: write destructive (discards uncommitted changes), operands: "text, write-tree..."}
      examples: |
        git checkout main => write routine
        git checkout release/v1.2 => write routine
        git checkout -b topic origin/main => write routine
        git checkout -- main.go => write destructive write:main.go
        git checkout . => write destructive
        git checkout Makefile => write destructive
        git checkout gone.py => write destructive
        git checkout HEAD~1 src => write destructive
        git checkout -f main => write destructive

    worktree:
      any-flag: true
      commands:
        list: read
        add: {does: write (makes a working tree), options: -b= -B= --reason=, operands: "write-tree, text"}
        lock unlock repair prune: write (changes the list of working trees)
        move: {does: write, operands: write-tree...}
        remove:
          does: delete (removes a clean working tree)
          flags:
            -f --force: destructive (removes a working tree with its uncommitted changes)
          operands: delete-tree...
      examples: |
        git worktree list --porcelain => read
        git worktree add -b topic ../topic => write write:/home/me/topic
        git worktree remove --force ../topic => delete destructive
