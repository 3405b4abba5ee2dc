# Python, and its test runners, linters and formatters.

python python2 python2.* python3 python3.* pypy pypy3:
  does: unknown (runs a script that cannot be checked)
  ordered: true
  global-flags: false
  options: -u -B -E -I -O -P -s -S -b -q -V --version -h
  flags:
    -c=: code
    -W=: {"ignore error default always once ignore::DeprecationWarning error::DeprecationWarning": text}
    -X=: {dev utf8 faulthandler importtime: text}
  operands: read-file, text...
  when:
    - {flag: -V --version -h, only: -V --version -h, count: 0, does: read}
    - {count: 0, piped: true, without: -c, input: code}
    - {first: "-", input: code}
  commands:
    manage.py ./manage.py: {like: .django}
    setup.py:
      commands:
        build build_ext sdist bdist_wheel test check: {does: build, options: -i --inplace, operands: target...}
        install develop: {like: .package-install}
        upload: {like: .package-publish}
    -mjson.tool: {like: .python-json}
    -m:
      does: unknown (runs a module that cannot be checked)
      ordered: true
      operands: text...
      when:
        - first: >-
            pip pipx pipdeptree uv poetry pdm hatch pipenv twine virtualenv pytest tox nox ruff black isort mypy pyright flake8
            pylint pyflakes pycodestyle pydocstyle bandit coverage yamllint mkdocs alembic
          does: read wrapper
          operands: command...
      commands:
        json.tool: {like: .python-json}
        site sysconfig platform: {does: read, options: --user-site --user-base, operands: none}
        unittest:
          does: build
          env: PYTHONPATH
          options: -v -q -f -b -c -k= -p= --verbose --quiet --failfast --buffer --locals --pattern= --durations=
          flags:
            -s= --start-directory= -t= --top-level-directory=: read-file
          operands: read-file...
        py_compile compileall doctest: {does: build, env: PYTHONPATH, options: -q -f -v -j= -x=, operands: read-file...}
        build: {does: build, options: -s -w -n --sdist --wheel --no-isolation, flags: {-o= --outdir=: write-file}, operands: read-file}
        venv: {like: virtualenv}
        ensurepip: {like: .package-install}
        django: {like: .django}
        http.server: {does: network exec (serves files to the network), any-flag: true}
  examples: |
    python3.12 --version => read
    python -VV => read
    python -m pip list => read
    python3 -m pip install -e . => network exec
    python -u -m pytest -q tests => build
    PYTHONPATH=src python -m unittest discover -s tests => build
    PYTHONPATH=x python -m pip list => unknown
    .venv/bin/python -m pytest => build
    cat notes.txt | python3 -m json.tool => read
    python -m json.tool a.json b.json => write read:a.json write:b.json
    python -m py_compile app.py => build
    python -m venv .venv => write exec
    python -m ls => unknown
    python app.py --version => unknown
    python app.py -m pip list => unknown
    python -c 'print(1)' -m pip list => unknown
    python -c 'import shutil; shutil.rmtree("src")' => unknown destructive
    echo 'os.remove("x")' | python3 - => unknown destructive
    python manage.py test app => build
    python manage.py makemigrations --check --dry-run => build
    python manage.py migrate => exec
    python manage.py migrate app zero => exec delete destructive
    python manage.py flush --noinput => delete destructive

.python-json:
  does: read
  options: -h --help --sort-keys --no-ensure-ascii --json-lines --indent= --tab --no-indent --compact
  operands: read-file, replace-file

# Every command imports the project's settings, so none only reads.
.django:
  help: none
  env: PYTHONPATH
  options: -v= --verbosity= --settings= --noinput --no-input --no-color --traceback --database=
  commands:
    test: {does: build, options: "-k= -p= -b --keepdb --failfast --parallel=? --tag= --exclude-tag= --pattern= --buffer"}
    check showmigrations sqlmigrate show_urls version help: {does: build, options: -l -p --list --plan --deploy --tag= --fail-level=}
    makemigrations:
      does: write exec (writes migrations)
      options: -n= --name= --check --dry-run --empty --merge
      when:
        - {flag: --check --dry-run, without: --merge, does: build}
    migrate:
      does: exec (changes the database)
      options: --plan --check --fake --fake-initial --run-syncdb
      operands: {"zero 0*": delete destructive (may undo migrations), "*": text}
      when:
        - {flag: --plan --check, does: build, operands: text...}
    flush reset_db reset_schema: {does: delete destructive (empties the database), any-flag: true}
    collectstatic: {does: write exec, any-flag: true, flags: {-c --clear: delete destructive (deletes the collected files)}}
    diffsettings: secret build
    shell shell_plus dbshell: {does: unknown (runs code that cannot be checked), any-flag: true, flags: {-c= --command=: code}}
    runserver createsuperuser changepassword loaddata dumpdata startapp startproject clearsessions: {like: .project-program}

django-admin ./manage.py: {like: .django}

# Every command may import the project's migrations, so none only reads.
alembic:
  help: --help -h --version
  options: -n= --name= -q --quiet --raiseerr
  flags:
    -c= --config=: read-file
  commands:
    heads history branches show list_templates: {does: build, options: -v --verbose -r= --rev-range= --resolve-dependencies}
    current check: {does: network build (asks the database), options: -v --verbose}
    init revision merge: {does: write exec (writes migrations), any-flag: true}
    upgrade stamp ensure_version: {does: network exec (changes the database), any-flag: true}
    downgrade: {does: network exec delete destructive (undoes migrations and drops what they made), any-flag: true}
  examples: |
    alembic history -v => build
    alembic upgrade head => network exec
    alembic revision --autogenerate -m users => write exec
    python -m alembic downgrade -1 => network exec delete destructive

pytest py.test:
  does: build
  any-flag: true
  help: --version -V
  env: PYTHONPATH
  options: >-
    -v -q -x -s -l -k= -m= -n= -r= -W= --tb= --maxfail= --durations= --timeout= --cov=? --co --collect-only --lf --ff --sw
    --deselect= --ignore= --color= --capture= --log-level= --log-cli-level= --cov-fail-under= --pdb
  flags:
    -c= --config-file= --rootdir= --confcutdir= --cov-config=: read-file
    -p=: {"no:*": text, "*": unknown (loads a plugin)}
    -o= --override-ini=: {"addopts= log_cli=* log_cli_level=* asyncio_mode=* filterwarnings=* timeout=*": text}
    --junitxml= --junit-xml= --html= --log-file= --report-log= --json-report-file= --debug=?: write-file
    --cov-report=: {"term*": text, "*:*": write-file, "*": text}
    --basetemp=: delete-tree destructive (empties that folder first)
    --pastebin= --tx=: network exec (sends the run elsewhere)
    --pdbcls=: unknown (loads code)
  operands: {"@*": unknown (takes flags from a file), "*": read-file}
  examples: |
    pytest --version => read
    pytest --help => build
    pytest -xvs tests/test_a.py::test_b -k 'not slow' => build
    pytest --cov=src --cov-report=term-missing -p no:cacheprovider => build
    pytest --junitxml /tmp/r.xml => build write write:/tmp/r.xml
    pytest --basetemp=src => build delete destructive

tox nox:
  does: build
  options: -r -R -p=? -q -v -l -a --recreate --parallel=? --list --listenvs --list-sessions --skip-missing-interpreters
  flags:
    -e= -s= --session= --sessions=: {"*,*": target, "py py2* py3* pypy*": text, "*": target}
  groups: run r run-parallel p
  commands:
    list l: build
  operands: none
  when:
    - {flag: --, operands: text...}
  examples: |
    tox -e py312 -- -k fast => build
    nox -s lint => build
    tox -e release => build exec

coverage:
  help: --help
  env: PYTHONPATH
  commands:
    --version: {like: .version-only}
    run:
      does: unknown (runs a script that cannot be checked)
      ordered: true
      options: -a -p -m --append --branch --parallel-mode --source= --omit= --include=
      when:
        - {flag: -m, first: pytest, does: build wrapper, operands: command...}
        - {flag: -m, first: unittest, does: build}
    report html xml json lcov:
      does: build
      options: -m -i -q --show-missing --skip-covered --skip-empty --fail-under= --include= --omit= --sort= --format= --precision=
      flags:
        -o= -d= --directory=: write-file
    combine erase: {does: build, operands: none}
  examples: |
    coverage run -m pytest -q => build
    coverage run app.py => unknown
    coverage report -m => build

.ruff-run:
  any-flag: true
  options: -q -n -v --line-length= --target-version= --exclude= --extend-exclude= --output-format= --stdin-filename=
  flags:
    --cache-dir= -o= --output-file=: write-file
  operands: read-file...

ruff:
  help: --help -h
  commands:
    --version -V: {like: .version-only}
    version rule linter config help: {does: read, options: --all --output-format=}
    check:
      like: .ruff-run
      does: build
      options: --select= --ignore= --extend-select= --fix --fix-only --add-noqa --diff
      when:
        - {flag: --fix --fix-only --add-noqa, does: build write, operands: write-file...}
    format:
      like: .ruff-run
      does: build write
      options: --check --diff
      operands: write-file...
      when:
        - {flag: --check --diff, does: build, operands: read-file...}
    clean: {like: .package-cache-clear}
  examples: |
    ruff rule E501 => read
    ruff check . --select I => build
    ruff check --fix src => build write write:src
    ruff format --check => build

black isort:
  does: build write
  any-flag: true
  options: -q -v -l= -t= --line-length= --target-version= --profile= --exclude= --extend-exclude= --skip= --check --check-only --diff -c
  flags:
    --config= --settings-path= --settings-file=: read-file
  operands: write-file...
  when:
    - {flag: --check --check-only --diff, does: build, operands: read-file...}
  examples: |
    black --check . => build
    isort --profile black src => build write write:src

autopep8 yapf autoflake:
  does: build
  options: -a -d -r -i --in-place --aggressive --diff --recursive --check --max-line-length= --remove-all-unused-imports --remove-unused-variables
  operands: read-file...
  when:
    - {flag: -i --in-place, does: build write, operands: write-file...}

mypy:
  does: build
  any-flag: true
  help: --help -h --version -V
  env: PYTHONPATH
  options: -p= -m= -v --strict --package= --module= --python-version= --exclude= --follow-imports=
  flags:
    --config-file= --python-executable=: read-file
    ? >-
      --cache-dir= --junit-xml= --html-report= --txt-report= --xml-report= --cobertura-xml-report= --linecount-report=
      --lineprecision-report= --linecoverage-report= --any-exprs-report= --xslt-html-report= --xslt-txt-report=
    : write-file
    --install-types: network exec (installs packages)
  operands: {"@*": unknown (takes flags from a file), "*": read-file}
  examples: |
    mypy --strict src => build
    mypy --install-types => build network exec

pyright basedpyright:
  does: build
  options: --outputjson --stats --verbose --warnings --level= --pythonversion= --pythonplatform= --skipunannotated
  flags:
    -p= --project= --pythonpath= --venvpath=: read-file
  operands: read-file...

ty pyrefly:
  commands:
    version: read
    check: {does: build, options: -q -v --output-format= --python-version= --error-on-warning, operands: read-file...}

flake8 pyflakes pycodestyle pydocstyle vulture:
  does: build
  options: >-
    -q -v -j= --select= --ignore= --extend-ignore= --extend-select= --exclude= --extend-exclude= --max-line-length= --count
    --statistics --show-source --max-complexity= --exit-zero --format= --per-file-ignores= --convention= --min-confidence=
  flags:
    --config=: read-file
    --output-file=: write-file
  operands: read-file...
  examples: |
    flake8 src --max-line-length=100 --count => build

pylint:
  does: build
  env: PYTHONPATH
  options: -d= -e= -j= -r= -s= -E --disable= --enable= --jobs= --errors-only --score= --reports= --fail-under= --recursive= --ignore= --max-line-length= --exit-zero
  flags:
    -f= --output-format=: {text json json2 parseable colorized: text}
    --rcfile=: read-file
    --output=: write-file
  operands: read-file...
  examples: |
    pylint --disable=C src => build
    pylint --init-hook 'import x' src => unknown

bandit:
  does: build
  options: -r -q -l -i -v -f= -x= -s= -t= --recursive --quiet --format= --exclude= --skip= --severity-level=
  flags:
    -c= --configfile=: read-file
    -o= --output=: write-file
  operands: read-file...

pre-commit prek:
  help: --help -h
  commands:
    --version -V: {like: .version-only}
    run: {does: build, options: -a -v --all-files --files --verbose --show-diff-on-failure --hook-stage= --from-ref= --to-ref= --color=, operands: read-file...}
    validate-config validate-manifest sample-config help: {does: read, operands: read-file...}
    install uninstall: {does: write exec (changes git's hooks), any-flag: true, touches: {.git/hooks/pre-commit: write-file}}
    autoupdate install-hooks try-repo: {like: .package-install}
    clean gc: {like: .package-cache-clear}
  examples: |
    pre-commit run --all-files => build
    pre-commit install => write exec write:.git/hooks/pre-commit

mkdocs:
  commands:
    build: {does: build, options: -s -q -v -c --strict --quiet --verbose --clean}
    serve: {like: .project-program}
    gh-deploy: {does: network exec (publishes the site), any-flag: true}

sphinx-build:
  does: build
  options: -b= -M= -j= -W -E -a -n -q -T --keep-going
  operands: read-file, write-file

uvicorn gunicorn flask streamlit celery jupyter: {like: .project-program}
