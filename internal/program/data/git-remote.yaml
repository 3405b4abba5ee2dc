# git's commands that reach other repositories.

.git-fetch:
  like: .git-remote
  options: --depth= --deepen= --filter= --shallow-since= -j= --jobs= --refmap= --stdin

.git-remote-commands:
  commands:
    remote:
      does: read
      options: -v --verbose
      commands:
        get-url: {does: read, options: --all --push}
        show: {like: .git-remote, does: read network}
        add set-url rename set-head set-branches: {does: write exec (changes a remote), any-flag: true}
        remove rm: {does: delete exec (removes a remote), any-flag: true}
        update prune: {does: write network, any-flag: true}
      examples: |
        git remote -v => read
        git remote show origin => read network
        git remote set-url origin x => write exec

    ls-remote:
      like: .git-remote
      does: read network
      examples: |
        git ls-remote --heads origin => read network
        git ls-remote https://example.com/x.git => network exec
        git ls-remote --upload-pack='rm x' . => unknown

    fetch:
      like: .git-fetch
      does: write network (fetches from a remote)
      examples: |
        git fetch --all --prune => write network

    pull:
      like: .git-fetch
      does: write network (fetches and merges)
      options: -X= -s= --strategy-option= --strategy=

    clone:
      does: write network (copies a repository)
      any-flag: true
      options: -b= --branch= --depth= -o= --origin= --filter= -j= --jobs= --reference=
      flags:
        -u= --upload-pack= -c= --config= --template=: unknown (can run another program)
      operands: text, write-tree...
      default: ./new

    push:
      like: .git-remote
      does: network exec (publishes commits)
      options: -u -q -v -o= --set-upstream --tags --all --follow-tags --push-option=
      flags:
        -f --force --force-with-lease=? --mirror: destructive (overwrites history on the remote)
        -d --delete --prune: delete destructive (deletes from the remote)
        -n --dry-run: dry-run
      operands:
        - {"*::*": unknown (runs a transport program), "*:* */*": exec (contacts an address of its own choice), "*": text}
        - {+*: destructive (overwrites history on the remote), ":*": delete destructive (deletes from the remote), "*": text}
        - ...
      examples: |
        git push -u origin topic => network exec
        git push origin HEAD:main => network exec
        git push --dry-run origin main => read network
        git push -f --end-of-options origin main --dry-run => unknown network exec destructive
        git push -uf origin main => network exec destructive
        git push --force-with-lease => network exec destructive
        git push origin +main => network exec destructive
        git push origin :old => network exec delete destructive

    submodule:
      does: read
      options: -q --quiet --cached
      commands:
        status summary: {does: read, any-flag: true}
        init sync set-url set-branch absorbgitdirs: {does: write exec (changes submodules), any-flag: true}
        add update:
          does: write network (fetches submodules)
          any-flag: true
          flags:
            -f --force: destructive (discards changes in submodules)
        deinit:
          does: delete (empties submodules)
          any-flag: true
          flags:
            -f --force: destructive (discards changes in submodules)
        foreach: {does: read elsewhere, options: --recursive, operands: shell-words...}
      examples: |
        git submodule status --recursive => read
        git submodule foreach 'git reset --hard' => write destructive

    subtree send-email svn request-pull:
      does: write network exec (exchanges commits with another place)
      any-flag: true

    difftool mergetool:
      does: unknown (runs another program)
      any-flag: true

    lfs:
      any-flag: true
      commands:
        ls-files status env version: read
        track: {does: write, when: [{count: 0, does: read}]}
        untrack install uninstall checkout: write exec (changes how large files are kept)
        fetch pull: write network
        push: network exec (publishes files)
        prune migrate: delete destructive (deletes or rewrites large files)
