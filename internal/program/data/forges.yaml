# The clients of code forges, and the models that all clients of a service share.
#
# Many clients take a subcommand's flags before the subcommand too. So any-flag belongs on the last
# subcommand, which knows the flags that matter, and not on the program.

.service-query:
  does: read network
  any-flag: true

.service-change:
  does: network exec (changes something on the service)
  any-flag: true

.service-delete:
  does: network exec delete destructive (deletes something from the service)
  any-flag: true

.service-secret:
  does: network secret
  any-flag: true

.service-download:
  does: network write exec (downloads files)
  any-flag: true

.client-setting:
  does: write exec (changes the client's settings)
  any-flag: true

.gh-query:
  like: .service-query
  options: >-
    --json= --template= --limit= --state= --author= --assignee= --label= --search= --base= --head= --branch= --workflow=
    --status= --event= --commit= --user= --job= --attempt= --milestone= --owner= --sort= --order= --language= --color=
    --comments --log --log-failed --name-only --patch --watch --required --exit-status --all --verbose
  flags:
    -q= --jq=: jq
    -w --web: exec (opens a browser)
  operands: {"https://github.com/* https://gist.github.com/*": text, "http:* https:*": exec (contacts a host of its own choice), "*": text}

.gh-change:
  like: .service-change
  options: --title= --body= --notes= --comment=
  flags:
    -F= --body-file= --notes-file=: read-file

gh:
  does: read
  help: --help -h --version
  env: GH_REPO GH_PROMPT_DISABLED GH_NO_UPDATE_NOTIFIER GH_FORCE_TTY
  flags:
    -R= --repo=: {"github.com/* https://github.com/*": text, "*/*/* *:*": exec (contacts a host of its own choice), "*": text}
    --hostname=: {github.com: text, "*": exec (contacts a host of its own choice)}
  examples: |
    gh --version => read
    gh pr merge --help => read
    gh api repos --help => read network
    gh api repos -f a=b -t --help => network exec
    gh api repos -f a=b --help --help=false => network exec
    gh repo delete me/old --yes -- --help => network exec delete destructive
    gh pr view 12 --json title,body --jq .title => read network
    gh -R cli/cli pr list --state open -L 5 => read network
    gh pr checks 12 --watch => read network
    gh pr view https://github.com/cli/cli/pull/1 --comments => read network
    gh run list -w ci.yml --limit 3 => read network
    gh run view 42 --log-failed => read network
    gh run watch $(gh run list -L 1 --json databaseId -q '.[0].databaseId') => read network
    gh run watch $(gh run list -L 1 --json name -q '.[0].name') => unknown
    gh search issues 'delete repo' --repo cli/cli => read network
    gh secret list => read network
    gh pr view --web => network exec
    gh pr --web=true view => unknown
    gh pr list -R example.com/a/b => network exec
    gh repo view example.com/a/b => network exec
    gh pr list --json number --jq env => network secret
    gh pr create --title view --body-file .env => network exec read:.env
    gh pr checkout 12 => network write
    gh pr close 12 --delete-branch => network exec delete destructive
    gh release download v1 -D dist => network write exec write:dist
    gh repo delete me/old --yes => network exec delete destructive
    gh auth status => read network
    gh auth status -t => network secret
    gh auth token => secret
    gh co 12 => unknown

  commands:
    version help completion licenses: {like: .harmless}
    status: {like: .gh-query}
    browse:
      does: network exec (opens a browser)
      options: -n --no-browser -b= --branch= -c=? --commit=? -p -r -s -w --projects --releases --settings --wiki
      when:
        - {flag: -n --no-browser, does: read network}

    api:
      does: network exec (sends a request that may change something)
      options: -i --include --paginate --slurp --silent --verbose --cache= -p= --preview= -t= --template=
      flags:
        -X= --method=: {DELETE: delete destructive (deletes something from the service), "*": text}
        -H= --header=: {"accept:* content-type:* x-github-* graphql-features:* if-*": text, "*": exec (sends a header that may change the request)}
        -f= --raw-field=: text
        -F= --field=: {"*=@*": read-file, "*": text}
        --input=: read-file
        --help: dry-run
        -q= --jq=: jq
      operands: [{"https://api.github.com/*": text, "http:* https:*": exec (contacts a host of its own choice), "*": text}]
      when:
        - first: graphql
          without: --input
          does: read network
          values:
            -f -F:
              query=@*: exec (sends a query from a file)
              query=*mutation*delete*: exec delete destructive (deletes something from the service)
              query=*: graphql
              "*": text
        - {without: -X -f -F --input, does: read network}
        - {flag: -X=GET -X=HEAD, without: --input, does: read network}
      examples: |
        gh api repos/{owner}/{repo}/pulls/1/comments --paginate --jq '.[].body' => read network
        gh api -X GET -H 'Accept: application/vnd.github.raw' "repos/$repo/readme" => read network
        gh api graphql -F n=5 -f query='query($n: Int) { viewer { gists(first: $n) { totalCount } } }' => read network
        gh api graphql -f query='mutation { addStar(input: {}) { clientMutationId } }' => network exec
        gh api graphql -f query='mutation { deleteIssue(input: {}) { clientMutationId } }' => network exec delete destructive
        gh api graphql -F query=@q.graphql => network exec read:q.graphql
        gh api graphql --input q.json => network exec
        gh api repos/a/b/issues -f title=x => network exec
        gh api -X GET search/issues -f q=crash => read network
        gh api -X GET --method POST repos/a/b/forks => network exec
        gh api -XDELETE repos/a/b => network exec delete destructive
        gh api https://example.com/x => network exec

    pr:
      commands:
        list ls view status checks diff: {like: .gh-query}
        create new edit comment review ready reopen lock unlock update-branch revert: {like: .gh-change}
        merge:
          like: .gh-change
          flags:
            -d --delete-branch: delete (deletes the merged branch)
        close:
          like: .gh-change
          flags:
            -d --delete-branch: delete destructive (deletes a branch that is not merged)
        checkout co:
          does: network write (checks out a pull request)
          options: -b= --branch= --detach --recurse-submodules
          flags:
            -f --force: destructive (overwrites a branch)
    issue:
      commands:
        list ls view status: {like: .gh-query}
        create new edit comment close reopen lock unlock pin unpin transfer: {like: .gh-change}
        develop: {like: .gh-change, options: -l --list, when: [{flag: -l --list, only: -l --list -R, does: read network}]}
        delete: {like: .service-delete}
    repo:
      commands:
        list ls: {like: .gh-query}
        view:
          like: .gh-query
          options: -b=
          operands: {"github.com/* https://github.com/*": text, "*/*/* *:*": exec (contacts a host of its own choice), "*": text}
        clone: {like: .service-download}
        create new fork edit rename archive unarchive: {like: .service-change}
        sync:
          like: .service-change
          flags:
            --force: destructive (overwrites a branch)
        set-default: {like: .client-setting, options: -v --view, when: [{flag: -v --view, only: -v --view, count: 0, does: read}]}
        delete: {like: .service-delete}
        deploy-key autolink gitignore license:
          commands:
            list ls view: {like: .gh-query}
            add create new: {like: .service-change}
            delete: {like: .service-delete}
    run workflow:
      commands:
        list ls:
          like: .gh-query
          options: -w= -L= -b= -s= -c= -e=
          when:
            - {flag: [--json=databaseId, "-q=.[0].databaseId -q=.[].databaseId"], without: --template, does: read network prints-number}
        view watch: {like: .gh-query}
        run rerun cancel enable disable: {like: .service-change}
        download: {like: .service-download, flags: {-D= --dir=: write-tree}}
        delete: {like: .service-delete}
    release:
      commands:
        list ls view verify verify-asset: {like: .gh-query}
        create new edit: {like: .gh-change}
        upload:
          like: .service-change
          flags:
            --clobber: destructive (overwrites a release's files)
          operands: text, read-file...
        download: {like: .service-download, flags: {-D= --dir=: write-tree, -O= --output=: write-file}}
        delete delete-asset: {like: .service-delete}
    gist:
      commands:
        list ls view: {like: .gh-query}
        create new: {like: .service-change, options: -d= --desc= -f= --filename=, operands: read-file...}
        edit rename: {like: .service-change}
        clone: {like: .service-download}
        delete: {like: .service-delete}
    search:
      commands:
        code commits issues prs repos: {like: .gh-query, operands: text...}
    label cache secret variable ssh-key gpg-key org ruleset rs project agent-task:
      commands:
        list ls get view check field-list item-list: {like: .gh-query}
        create add edit set clone close copy link unlink mark-template field-create item-add item-archive item-create item-edit:
          like: .service-change
        delete remove field-delete item-delete: {like: .service-delete}
    attestation at:
      commands:
        verify: {does: read network, options: -o= --owner= --format= --predicate-type=, operands: [{"oci:*": exec (contacts a host of its own choice), "*": read-file}]}
        download: {like: .service-download}
    codespace cs:
      commands:
        list ls view: {like: .gh-query}
        create edit stop code jupyter ports logs cp ssh: {like: .service-change}
        delete rebuild: {like: .service-delete}
    auth:
      commands:
        status:
          does: read network
          options: -a --active --json=
          flags:
            -h=: {github.com: text, "*": exec (contacts a host of its own choice)}
            -t --show-token: secret
            --jq=: jq
        token git-credential: {does: secret, any-flag: true}
        login logout refresh switch setup-git: {like: .client-setting}
    config alias:
      commands:
        list ls: {like: .harmless}
        get: {does: read, options: -h= --host=, operands: variable}
        set delete import clear-cache: {like: .client-setting}
    extension extensions ext:
      commands:
        list ls search: {like: .gh-query}
        install upgrade exec: {does: unknown network (fetches or runs an extension), any-flag: true}
        create remove: {like: .client-setting}

.glab-query:
  like: .service-query
  options: --output= --page= --per-page= --label= --author= --assignee= --search= --all --comments
  flags:
    -w --web: exec (opens a browser)
    --jq=: jq
  operands: {"https://gitlab.com/*": text, "http:* https:* git@*": exec (contacts a host of its own choice), "*": text}

glab:
  does: read
  help: --help -h --version
  flags:
    -R= --repo=: {"gitlab.com/* https://gitlab.com/*": text, "*.*/*/* *:*": exec (contacts a host of its own choice), "*": text}
    --hostname=: {gitlab.com: text, "*": exec (contacts a host of its own choice)}
  examples: |
    glab mr list --assignee=@me => read network
    glab ci trace 123 => read network
    glab api projects/:id/pipelines --paginate => read network
    glab api projects/:id/issues -f title=x => network exec
    glab api projects --help => read network
    glab mr merge 4 => network exec
    glab variable get TOKEN => network secret
    glab auth status --show-token => network secret
    glab repo delete me/old => network exec delete destructive
  commands:
    version help completion: {like: .harmless}
    api:
      does: network exec (sends a request that may change something)
      options: -i --include --paginate --silent --output=
      flags:
        -X= --method=: {DELETE: delete destructive (deletes something from the service), "*": text}
        -f= --raw-field=: text
        -F= --field=: {"*=@*": read-file, "*": text}
        --input=: read-file
        --help: dry-run
      operands: [{"http:* https:*": exec (contacts a host of its own choice), "*": text}]
      when:
        - {first: graphql, without: --input, does: read network, values: {-f -F: {query=@*: exec (sends a query from a file), query=*: graphql, "*": text}}}
        - {first: "*variables* *triggers*", without: -X -f -F --input, does: network secret}
        - {without: -X -f -F --input, does: read network}
        - {flag: -X=GET, without: -f -F --input, does: read network, operands: [{"*variables* *triggers*": secret, "http:* https:*": exec, "*": text}]}
    mr issue incident repo project release label milestone iteration schedule snippet ssh-key gpg-key deploy-key user job:
      commands:
        list ls view show get diff issues approvers search contributors events: {like: .glab-query}
        create new update edit note comment approve revoke merge accept rebase close reopen subscribe unsubscribe todo fork mirror transfer upload add run:
          like: .service-change
        checkout clone archive download artifact: {like: .service-download}
        delete del: {like: .service-delete}
    ci pipe pipeline:
      commands:
        list status view trace lint: {like: .glab-query}
        get: {like: .glab-query, flags: {--with-variables: secret}}
        run run-trig retry trigger cancel: {like: .service-change}
        artifact: {like: .service-download}
        delete: {like: .service-delete}
    variable var:
      commands:
        list ls get export: {like: .service-secret}
        set update: {like: .service-change}
        delete remove: {like: .service-delete}
    auth:
      commands:
        status: {does: read network, options: -a --all, flags: {-t --show-token: secret}}
        login logout: {like: .client-setting}
    config alias:
      commands:
        list: read
        get: {does: read, options: -g --global -h= --host=, operands: variable}
        set delete: {like: .client-setting}
