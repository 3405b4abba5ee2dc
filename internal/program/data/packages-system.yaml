# The system's package managers, and the managers of toolchain versions.

apt apt-get aptitude:
  help: --help -h
  options: -q -y -V -t= --quiet=? --yes --assume-yes --no-install-recommends
  commands:
    --version -v: {like: .version-only}
    list search show showsrc info policy depends rdepends why why-not:
      does: read
      options: -a -i -u -n --installed --upgradable --upgradeable --manual-installed --all-versions --names-only --full
    changelog: read network
    install reinstall upgrade full-upgrade dist-upgrade build-dep: {like: .apt-change, does: network exec (installs packages)}
    remove autoremove: {like: .apt-change, does: delete exec (removes installed packages)}
    purge autopurge: {like: .apt-change, does: delete exec destructive (removes packages with their settings and data)}
    update download source: {like: .package-install}
    clean autoclean: {like: .package-cache-clear}
  examples: |
    apt list --installed => read
    apt show curl => read
    apt list -o APT::Update::Pre-Invoke::=x => unknown
    apt-get install -s curl => read network
    apt-get install -s --no-simulate curl => unknown
    apt-get install -y curl => network exec
    apt remove curl => delete exec
    apt-get remove --purge postgresql => delete exec destructive

.apt-change:
  options: -f -m --fix-broken --fix-missing --reinstall --only-upgrade --autoremove --auto-remove --allow-downgrades --no-install-suggests
  flags:
    -s --simulate --dry-run --just-print --no-act: dry-run
    --purge: destructive (removes settings and data too)

apt-cache:
  help: --help -h
  options: -q -n -f -a -i --names-only --full --installed --recurse --important --no-recommends --no-suggests --no-all-versions
  commands:
    --version -v: {like: .version-only}
    search show showpkg showsrc policy madison depends rdepends pkgnames stats unmet dump dumpavail: read
  examples: |
    apt-cache policy nginx => read

apt-mark:
  commands:
    showmanual showauto showhold: read
    hold unhold auto manual: {like: .package-setting}

apt-file:
  commands:
    search find list show: {does: read, options: -i -x -l -F}
    update: {like: .package-install}

add-apt-repository apt-add-repository apt-key dpkg-reconfigure: {like: .package-setting}

dpkg:
  commands:
    ? >-
      -l --list -L --listfiles -s --status -S --search -p --print-avail -C --audit -V --verify --get-selections
      --print-architecture --print-foreign-architectures --compare-versions
    : {does: read, options: --no-pager}
    -c --contents -I --info -f --field: {does: read, operands: "read-file, text..."}
    -i --install --configure --unpack --add-architecture: {does: write exec (installs packages), any-flag: true}
    -r --remove: {like: .package-remove}
    -P --purge: {like: .package-remove, does: delete exec destructive (removes packages with their settings and data)}
  examples: |
    dpkg -l 'python3*' => read
    dpkg -S /usr/bin/git => read
    dpkg -l --pre-invoke=x => unknown
    dpkg -i x.deb => write exec

dpkg-query:
  does: read
  options: -l -L -s -S -W -p -f= --list --listfiles --status --search --show --showformat= --no-pager
  examples: |
    dpkg-query -W -f='${Version}' curl => read

dpkg-deb:
  commands:
    -c --contents -I --info -f --field -W --show: {does: read, operands: "read-file, text..."}

update-alternatives:
  commands:
    --list --display --query --get-selections: read
    --set --config --install --remove --auto: {like: .package-setting}

dnf yum microdnf:
  help: --help -h
  options: -q -v -y -C --quiet --verbose --assumeyes --cacheonly --enablerepo= --disablerepo= --repo=
  commands:
    --version: {like: .version-only}
    list info search provides whatprovides repolist repoinfo repoquery deplist check-update check-upgrade updateinfo:
      does: read network
      options: -l --all --installed --available --updates --upgrades --showduplicates --enabled --list --requires --whatrequires= --whatprovides= --security
    history: {does: read, commands: {list info: read, undo redo rollback: {like: .package-install}}}
    group module: {commands: {list info: read network, install enable: {like: .package-install}, remove: {like: .package-remove}}}
    install reinstall update upgrade downgrade groupinstall makecache: {like: .package-install}
    remove erase autoremove: {like: .package-remove}
    clean: {like: .package-cache-clear}
  examples: |
    dnf list installed => read network
    yum history undo 3 => network exec

# Its query formats and macros can run commands.
rpm:
  does: write exec (changes installed packages)
  options: -a -i -l -f -p -c -d -R -v -U -h --all --info --list --file --package --requires --provides --whatprovides --whatrequires --changelog --scripts --last
  flags:
    -q --query: ""
    -e --erase: delete
    --qf= --queryformat=: {"*:expand* *%(* *lua:*": unknown (expands macros), "*": text}
  operands: {"*://*": network exec, "*%*": unknown (expands macros), "*": text}
  when:
    - {flag: -q, without: -U -e, does: read}
  examples: |
    rpm -qa --last => read
    rpm -qi curl => read
    rpm -ivh x.rpm => write exec
    rpm -qa --pipe sh => unknown

zypper:
  options: -n -q --non-interactive --quiet
  commands:
    search se info if repos lr list-updates lu packages pa: {does: read network, options: -i -s -d --installed-only --details}
    install in update up dist-upgrade dup refresh ref: {like: .package-install}
    remove rm: {like: .package-remove}

apk:
  help: --help -h
  options: -q -v --quiet --verbose --no-cache
  commands:
    --version -V: {like: .version-only}
    info list search policy version stats:
      does: read
      options: -a -e -d -s -r -u -I -L -R -W --installed --upgradable --contents --depends --who-owns
    add update upgrade fix: {like: .package-install}
    del: {like: .package-remove}
  examples: |
    apk info -L curl => read
    apk add --no-cache curl => network exec

pacman yay paru:
  options: -i -s -l -o -e -d -t -m -n -q -g -k -p --info --search --list --owns --explicit --quiet --noconfirm --needed
  flags:
    -Q --query: ""
    -S --sync: ""
    -F --files: ""
    -R --remove: ""
    -U --upgrade: ""
    -y --refresh: network exec (downloads the package lists)
    -u --sysupgrade --upgrades: ""
    -c --clean: ""
  when:
    - {flag: -R, does: delete exec (removes installed packages)}
    - {flag: -Q -F, without: -S -U, does: read}
    - {flag: [-S, -s -i -l -g --search --info --list], without: -u -c -U, does: read}
    - {flag: -S -U, does: network exec (installs packages)}
  examples: |
    pacman -Qi git => read
    pacman -Ss ripgrep => read
    pacman -Sys ripgrep => network exec
    pacman -Syu => network exec
    pacman -Rns git => delete exec

# A formula is Ruby, so one that is named by a path or a new tap is code.
.brew-query:
  does: read
  options: >-
    -1 -l -v -q --formula --formulae --cask --casks --versions --pinned --full-name --json=? --installed --tree --desc --verbose
    --quiet --recursive --include-build --direct --greedy --installed-on-request -r
  operands: {"*.rb *:*": unknown (loads a formula of its own), "*/*/*": network exec (may add a tap), "*": text}

brew:
  help: --help -h
  env: HOMEBREW_NO_*
  commands:
    -v --version --prefix --cellar --cache --caskroom --repository --repo: {like: .brew-query}
    list ls leaves deps uses desc options missing config doctor commands help tap-info which-formula: {like: .brew-query}
    info abv search outdated: {like: .brew-query, does: read network}
    shellenv: read
    tap: {like: .package-install, when: [{count: 0, only: none, does: read}]}
    services:
      does: read
      commands:
        list ls info: {does: read, options: --json --all}
        start stop restart run kill: {does: exec (starts or stops a service), any-flag: true}
    install reinstall upgrade update fetch bundle: {like: .package-install}
    uninstall remove rm untap autoremove: {like: .package-remove, flags: {--zap: destructive (deletes the application's data too)}}
    cleanup: {like: .package-cache-clear}
    link ln unlink pin unpin: {like: .package-setting}
  examples: |
    brew --prefix openssl@3 => read
    brew list --versions => read
    brew info --json=v2 jq => read network
    brew info ./x.rb => unknown
    brew services list => read
    brew services stop redis => exec
    brew tap someone/tools => network exec
    brew uninstall --zap --cask slack => delete exec destructive

snap:
  commands:
    list version services connections changes aliases: {does: read, options: --all}
    info find search: {does: read network, options: --verbose}
    install refresh revert: {like: .package-install}
    remove: {like: .package-remove, flags: {--purge: destructive (keeps no snapshot of its data)}}

flatpak:
  options: --user --system
  commands:
    list info remotes ps history: {does: read, options: -d --app --runtime --columns= --show-details}
    search remote-ls remote-info: read network
    install update remote-add: {like: .package-install}
    uninstall: {like: .package-remove, flags: {--delete-data: destructive (deletes the application's data too)}}

nix:
  options: -L --json --print-build-logs
  commands:
    search: {does: read network, operands: [{nixpkgs: text}, text...]}
    profile: {commands: {list history: read, install add upgrade: {like: .package-install}, remove: {like: .package-remove}}}
    registry: {commands: {list: read network}}
    flake:
      commands:
        show metadata check: {does: build, operands: {". .#*": text, "*": network exec}}
        update lock: {like: .package-install}
    build: {does: build, options: --no-link, operands: {". .#*": text, "*": network exec}}
    run shell develop: {does: unknown network (fetches and runs a program), any-flag: true}
    store: {commands: {gc: {like: .package-cache-clear}}}
  examples: |
    nix profile list => read
    nix build .#app => build
    nix run nixpkgs#hello => unknown

nix-env:
  commands:
    -q --query --list-generations: {does: read, options: --installed}
    -i -iA --install -u --upgrade: {like: .package-install}
    -e --uninstall: {like: .package-remove}

nix-collect-garbage:
  like: .package-cache-clear
  flags:
    -d --delete-old --delete-older-than=: destructive (deletes the generations to roll back to)

nvm fnm volta:
  help: --help -h
  commands:
    --version -v -V: {like: .version-only}
    ls list current which version: {does: read, options: --no-colors --no-alias}
    ls-remote list-remote version-remote: {does: read network, options: "--lts=? --no-colors"}
    use default alias unalias pin: {like: .package-setting}
    install i: {like: .package-install}
    uninstall: {like: .package-remove}
  examples: |
    nvm ls => read
    nvm use 20 => write exec

pyenv rbenv nodenv goenv jenv:
  help: --help
  commands:
    --version -v: {like: .version-only}
    version versions version-name which whence prefix root shims commands virtualenvs help: {does: read, options: --bare --skip-aliases}
    local global shell: {like: .package-setting, when: [{count: 0, only: none, does: read}]}
    install: {like: .package-install, options: -l -L --list --list-all, when: [{flag: -l -L --list --list-all, only: -l -L --list --list-all, count: 0, does: read}]}
    uninstall virtualenv-delete: {like: .package-remove}
    rehash virtualenv activate: {like: .package-setting}
    exec: {does: read, operands: command...}
  examples: |
    pyenv versions => read
    pyenv install --list => read
    pyenv local => read
    pyenv local --unset => write exec

asdf:
  commands:
    current list which where info version help: read
    latest list-all: read network
    plugin: {commands: {list: {does: read, options: --urls --refs}, add update: {like: .package-install}, remove: {like: .package-remove}}}
    install: {like: .package-install}
    uninstall: {like: .package-remove}
    set local global reshim: {like: .package-setting}

mise:
  help: --help -h
  commands:
    --version -v -V: {like: .version-only}
    ls list current which where version doctor: {does: read, options: -c -g -i -J --current --global --installed --json}
    ls-remote latest outdated registry search: read network
    tasks: {does: read, commands: {ls list info: read}}
    plugins config settings: {does: read, commands: {ls list: read}}
    env: secret (prints the project's environment)
    # The words after a task are its own, unless ::: starts another.
    run r:
      does: build
      ordered: true
      options: -c -f -q -j= -o= --continue-on-error --force --quiet --jobs= --output=
      flags:
        -C= --cd=: dir
      operands: target, text...
      when:
        - {operand: ":::", operands: {"::: -*": text, "*": target}}
    exec x:
      does: unknown (may install a tool before it runs the command)
      operands: command...
      when:
        - {flag: --, does: build wrapper}
    install i use u upgrade up: {like: .package-install}
    uninstall prune: {like: .package-remove}
    trust set: {like: .package-setting}
  examples: |
    mise ls => read
    mise -v => read
    mise install -v => network exec
    mise run test => build
    mise run test -- -run X => build
    mise run -f lint ::: test => build
    mise run test ::: deploy => build exec
    mise run --shell ./x test => unknown
    mise exec -- go test ./... => build

sdk:
  commands:
    current version: read
    list ls: read network
    install upgrade: {like: .package-install}
