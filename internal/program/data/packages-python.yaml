# Python's package and environment managers.

.pip-index:
  flags:
    -i= --index-url= --extra-index-url= --index= --default-index=:
      "https://pypi.org/simple https://pypi.org/simple/": text
      "*": exec (uses an index of its own choice)

# The project's environment decides which program a name stands for.
.python-env-run:
  does: build wrapper
  env: PYTHONPATH
  operands: command...

pip pip2 pip3 pip3.*:
  does: read
  help: --help -h
  options: -v -q -V --version --verbose --quiet --no-color --isolated --disable-pip-version-check --no-cache-dir --no-input --require-virtualenv
  commands:
    list:
      like: .pip-index
      does: read
      options: -l -e --local --user --editable --format= --not-required --exclude= --exclude-editable --include-editable --pre --path=
      flags:
        -o --outdated -u --uptodate: network
    freeze: {does: read, options: -l --local --user --all --exclude= --exclude-editable --path=, flags: {-r= --requirement=: read-file}}
    show check inspect debug help: {does: read, options: -f --files --local --user}
    hash: {does: read, options: -a= --algorithm=, operands: read-file...}
    index: {like: .pip-index, options: --pre --json, commands: {versions: read network}}
    search: read network
    config:
      options: --user --global --site
      commands:
        list debug: read
        get: {like: .package-setting-get}
        set unset edit: {like: .package-setting}
    cache: {commands: {dir info list: {does: read, options: --format=}, purge remove: {like: .package-cache-clear}}}
    install download wheel lock: {like: .package-install}
    uninstall: {like: .package-remove}
  examples: |
    pip -V => read
    pip3 list --format=json => read
    pip list --outdated => read network
    pip list -o -i https://example.com => network exec
    pip list --log out => unknown
    pip --python ./x list => unknown
    pip show -f requests => read
    pip index versions requests => read network
    pip install --dry-run . => network exec
    pip uninstall -y requests => delete exec
    .venv/bin/pip list => build

pipdeptree:
  does: read
  options: -p= -e= -d= -w= -r -l -f -a -j --packages= --exclude= --depth= --warn= --reverse --local-only --freeze --all --json --json-tree

pip-compile pip-sync easy_install: {like: .package-install}

pip-audit:
  does: read network
  options: -l -f= --local --format= --desc --strict --skip-editable
  flags:
    -r= --requirement= --fix: exec (installs packages)
    -o= --output=: write-file
  operands: none

twine:
  commands:
    check: {does: read, options: --strict, operands: read-file...}
    upload register: {like: .package-publish}

pipx:
  help: --help -h
  commands:
    --version: {like: .version-only}
    list environment: {does: read, options: --short --json --include-injected --global --value=}
    install install-all inject upgrade upgrade-all reinstall reinstall-all: {like: .package-install}
    run: {like: uvx}
    uninstall uninstall-all uninject: {like: .package-remove}
    ensurepath: {like: .package-setting}
  examples: |
    pipx list --short => read
    pipx run black --check . => network exec build

uvx:
  does: network exec (downloads a package and runs it)
  options: -q -p= --quiet --from= --with= --python= --spec= --isolated
  operands: command...
  examples: |
    uvx ruff check => network exec build

uv:
  does: read
  help: --help -h
  options: -q -v -n -V --version --quiet --verbose --no-cache --offline --color= --no-progress --no-config --native-tls --preview
  flags:
    --directory=: dir
    --project=: list-file
    -p= --python=: {"*/*": build read-file (runs that interpreter), "2* 3* python* pypy* cpython*": text}
  commands:
    help: read
    version:
      does: read
      options: --short --output-format=
      flags:
        --bump=: write exec (changes the version)
      operands: {"*": write exec (changes the version)}
    run:
      like: .python-env-run
      options: >-
        --frozen --locked --no-sync --no-dev --dev --extra= --all-extras --group= --all-groups --only-group= --no-group=
        --package= --all-packages --no-project --isolated --active --exact
      flags:
        -w= --with= --with-requirements= --with-editable=: network exec (installs packages)
        --env-file=: read-file
        -m --module: ""
      when:
        - {flag: -m, first: pytest mypy ruff black coverage}
        - {flag: -m, does: unknown (runs a module that cannot be checked), operands: text...}
    tree:
      does: write network (may update the lock file)
      options: -d= --depth= --package= --prune= --invert --no-dedupe --no-dev --group= --all-groups --universal --frozen --locked
      flags:
        --outdated: network
      when:
        - {flag: --frozen --locked, does: read}
    export:
      does: write network (may update the lock file)
      options: --format= --no-hashes --no-dev --no-emit-project --all-extras --extra= --group= --frozen --locked
      flags:
        -o= --output-file=: write-file
      when:
        - {flag: --frozen --locked, does: read}
    lock:
      like: .package-install
      options: --check --locked --check-exists
      when:
        - {flag: --check --locked --check-exists, only: --check --locked --check-exists -q, does: read network}
    pip:
      options: --system
      commands:
        list freeze show tree check:
          does: read
          options: -e -f -d= --format= --editable --exclude-editable --exclude= --files --depth= --package= --invert --strict
          flags:
            --outdated: network
        install sync compile: {like: .package-install}
        uninstall: {like: .package-remove}
    python:
      commands:
        list find dir: {does: read, options: --only-installed --all-versions --only-downloads --system --bin, operands: {"*/*": build, "*": text}}
        pin: {like: .package-setting, options: --resolved, when: [{count: 0, only: --resolved, does: read}]}
        install upgrade: {like: .package-install}
        uninstall: {like: .package-remove}
    tool:
      commands:
        list dir: {does: read, options: --show-paths --show-version-specifiers --show-with --bin}
        run: {like: uvx}
        install upgrade: {like: .package-install}
        uninstall: {like: .package-remove}
    cache: {commands: {dir size: read, clean prune: {like: .package-cache-clear}}}
    self: {commands: {version: read, update: {like: .package-install}}}
    build: {does: build, options: --sdist --wheel --all-packages --package=, flags: {-o= --out-dir=: write-file}, operands: read-file}
    format: {does: build write, options: --check --diff, operands: none}
    sync add: {like: .package-install}
    remove: {like: .package-remove}
    init venv: {like: .package-scaffold}
    publish: {like: .package-publish}
    auth: {like: .package-login}
  examples: |
    uv --version => read
    uv pip list --outdated => read network
    uv pip list --python ./x => build
    uv python list => read
    uv python pin 3.12 => write exec
    uv tree --frozen => read
    uv lock --check => read network
    uv version 2.0 => write exec
    uv run pytest -x => build
    PYTHONPATH=src uv run --frozen python -m pytest => build
    uv run --with rich pytest => build network exec
    uv run main.py => unknown
    uv run -m ls => unknown
    uv run rm -rf src => build delete destructive
    uv sync => network exec

poetry:
  does: read
  help: --help -h
  options: -q -v -n -V --version --quiet --verbose --no-ansi --ansi --no-interaction --no-plugins --no-cache
  flags:
    -C= --directory=: dir
  commands:
    about list help: read
    check: {does: read, options: --lock --strict}
    show:
      does: read
      options: -t -a -T -f= --tree --why --all --top-level --only= --with= --without= --no-dev --format=
      flags:
        -o --outdated -l --latest: network
    search: read network
    version: {does: write exec (changes the version), options: -s --short, when: [{count: 0, does: read}]}
    config:
      does: write exec (changes how the tool is set up)
      options: --list --local --unset
      when:
        - {flag: --unset}
        - {count: 0-1, does: read, operands: {"*token* *basic* *password*": secret, "*": text}}
    env:
      commands:
        info list: {does: read, options: -p -e --path --executable --full-path}
        use: {like: .package-setting}
        remove: {like: .package-remove}
    debug: {commands: {info: read}}
    source: {commands: {show: read, add remove: {like: .package-setting}}}
    cache: {commands: {list: read, clear: {like: .package-cache-clear}}}
    self: {commands: {show: read, add update install: {like: .package-install}}}
    export: {does: read, options: -f= -E= --format= --without-hashes --with= --without= --only= --extras=, flags: {-o= --output=: write-file}}
    run: {like: .python-env-run}
    build: {does: build, options: -f= --format=}
    install sync add update lock: {like: .package-install}
    remove: {like: .package-remove}
    new init: {like: .package-scaffold}
    publish: {like: .package-publish}
  examples: |
    poetry show --tree => read
    poetry env info --path => read
    poetry config --list => read
    poetry config pypi-token.pypi x => write exec
    poetry run mypy src => build
    poetry publish --build => network exec

pdm:
  help: --help -h
  commands:
    --version -V: {like: .version-only}
    list info: {does: read, options: --tree --graph --json --freeze --env --python --where --packages}
    show outdated search: read network
    run: {like: .python-env-run, when: [{first: test lint format fmt check typecheck, operands: "target, text..."}]}
    build: build
    install sync add update lock: {like: .package-install}
    remove: {like: .package-remove}
    publish: {like: .package-publish}
  examples: |
    pdm list --tree => read
    pdm run test => build

hatch:
  help: --help -h
  commands:
    --version: {like: .version-only}
    status: read
    env: {commands: {show find: build, create: {like: .package-install}, remove prune: {like: .package-remove}}}
    run: {like: .python-env-run, when: [{first: "*:* test lint format fmt check cov", operands: "target, text..."}]}
    test fmt: {does: build, options: -a -c -p -v -x -k= --all --cover --parallel --check, operands: read-file...}
    build: {does: build, options: -t= --target=, operands: write-file}
    version: {does: build, operands: {"*": write exec (changes the version)}}
    publish: {like: .package-publish}
  examples: |
    hatch run docs:deploy => build exec

pipenv:
  help: --help -h
  commands:
    --version: {like: .version-only}
    --venv --py --where: {like: .version-only}
    graph requirements verify: {does: read, options: --json --json-tree --reverse --bare --dev --hash}
    run: {like: .python-env-run}
    install sync update upgrade lock: {like: .package-install}
    uninstall clean --rm: {like: .package-remove}
  examples: |
    pipenv --venv => read
    pipenv run pytest => build

.conda-export:
  does: read
  options: --from-history --no-builds --format= --ignore-channels
  flags:
    -f= --file=: write-file

conda mamba micromamba:
  does: read
  help: --help -h
  options: -V -q -v -n= -p= --version --json --quiet --verbose --name= --prefix=
  commands:
    info: {does: read, options: -e --envs --base, flags: {-a --all -s --system --unsafe-channels: secret}}
    list: {does: read, options: -e -c -f -r --export --explicit --canonical --full-name --revisions --md5 --no-pip --show-channel-urls}
    search:
      does: read network
      options: -i --info --override-channels --platform= --subdir=
      flags:
        -c= --channel=: {"*:*": exec (uses a channel of its own choice), "*": text}
      operands: {"*://*": exec (uses a channel of its own choice), "*": text}
    config:
      like: .package-setting
      options: --show --show-sources --get --describe --validate
      when:
        - {flag: --show --show-sources --get --describe --validate, only: --show --show-sources --get --describe --validate --json, does: read, operands: text...}
        - {first: list sources get, only: --json, does: read, operands: text...}
    export: {like: .conda-export}
    env:
      commands:
        list: read
        export: {like: .conda-export}
        create update: {like: .package-install}
        remove: {does: delete destructive (deletes an environment), any-flag: true}
    run: {like: .python-env-run, options: --no-capture-output --live-stream, flags: {--cwd=: dir, -p= --prefix=: list-file}}
    activate deactivate: exec (changes which programs the shell finds)
    install create update upgrade: {like: .package-install}
    remove uninstall: {like: .package-remove, flags: {-a --all: destructive (deletes an environment)}}
    clean: {like: .package-cache-clear}
    init: {like: .package-setting}
  examples: |
    conda env list => read
    conda list -n base numpy => read
    conda config --show channels => read
    conda config --add channels x => write exec
    conda env export -f env.yml => write write:env.yml
    conda search -c conda-forge numpy => read network
    conda run -n ml pytest => build
    conda env remove -n ml => delete destructive
    mamba install -y numpy => network exec

virtualenv:
  does: write exec (makes an environment)
  options: -p= -q --python= --prompt= --system-site-packages --upgrade-deps --upgrade --without-pip --copies --symlinks
  flags:
    --clear: delete destructive (empties the folder first)
  operands: write-tree...
