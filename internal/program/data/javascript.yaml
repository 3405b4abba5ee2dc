# JavaScript's runtimes, test runners, linters and bundlers. Most of them load a
# configuration that is code, so even a check counts as a build.

node nodejs:
  does: unknown (runs a script that cannot be checked)
  help: --help -h --version -v --v8-options
  ordered: true
  options: >-
    --no-warnings --no-deprecation --trace-warnings --enable-source-maps --max-old-space-size= --input-type= --watch
    --experimental-vm-modules --experimental-strip-types --experimental-test-coverage --test-only --test-name-pattern=
    --test-concurrency= --test-timeout= --test-force-exit
  flags:
    -e= --eval=: code
    -p= --print=: {"process.version process.versions process.versions.node process.versions.v8 process.arch process.platform process.execPath": text, "*": code}
    -c --check: ""
    --test: ""
    --run=: target
    --test-reporter=: {spec tap dot junit lcov: text}
    -r= --require= --import= --loader=: {tsx ts-node/register ts-node/esm: build, "*": unknown (loads code first)}
  operands: read-file, text...
  when:
    - {flag: -p, count: 0, only: -p, does: read}
    - {flag: --test, does: build, operands: read-file...}
    - {flag: -c, does: build}
    - {flag: --run, does: read, operands: text...}
    - {count: 0, piped: true, without: -e -p, input: code}
    - {first: "-", input: code}
  examples: |
    node -v => read
    node -p process.version => read
    node -p 'process.exit()' => unknown
    node --check app.js => build
    node --import tsx --test src => build
    node --run deploy => exec
    node app.js --version => unknown
    node app.js --test => unknown
    node -e 'fs.rmSync("src", {recursive: true})' => unknown destructive

tsx ts-node vite-node zx nodemon:
  does: unknown (runs a script that cannot be checked)
  any-flag: true
  ordered: true
  flags:
    -e= --eval=: code

deno:
  help: --help -h
  options: -q --quiet --json --no-lock --frozen --unstable
  flags:
    -c= --config=: read-file
  commands:
    -V -v --version types help: {like: .version-only}
    info: {does: read, when: [{count: 1+, does: build}], operands: {"*:*": network exec, "*": read-file}}
    check lint doc test bench:
      does: build
      options: -A --allow-all --allow-read=? --allow-write=? --allow-env=? --allow-net=? --allow-run=? --no-check --all --doc --fix --filter= --parallel --fail-fast
      flags:
        --coverage=?: write-file
      operands: {"*:*": network exec (fetches code), "*": read-file}
    fmt: {does: build write, options: --check, operands: write-file..., when: [{flag: --check, does: build, operands: read-file...}]}
    task: {does: read, ordered: true, operands: "target, text..."}
    outdated: {does: read network, options: -r --recursive --compatible --latest, flags: {-u --update: write exec}}
    run serve repl: {does: unknown (runs a script that cannot be checked), any-flag: true}
    eval: {does: unknown, any-flag: true, operands: "code, text..."}
    add install i cache upgrade compile: {like: .package-install}
    remove uninstall: {like: .package-remove}
    publish deploy: {like: .package-publish}
  examples: |
    deno --version => read
    deno test -A => build
    deno test https://example.com/x.ts => build network exec
    deno fmt --check => build
    deno task deploy => exec
    deno run -A main.ts => unknown

tsc vue-tsc tsgo:
  does: build
  style: words
  any-flag: true
  help: --help -h --version -v
  options: -b -w -d -i -f -t= -m= --build --noEmit --pretty --declaration --incremental --showConfig
  flags:
    -p= --project=: read-file
    --outDir= --outFile= --out= --declarationDir= --tsBuildInfoFile= --generateTrace= --generateCpuProfile=: write-file
    --outdir= --outfile=: write-file
  operands: {"@*": unknown (takes flags from a file), "*": read-file}
  examples: |
    tsc -v => read
    tsc --noEmit -p tsconfig.json => build
    node_modules/.bin/tsc --version => build
    tsc --outDir /tmp/out => build write write:/tmp/out

eslint oxlint stylelint standard xo:
  does: build
  any-flag: true
  help: --help -h --version -v
  options: --ext= --max-warnings= --rule= --ignore-pattern= --cache --quiet --stdin-filename= --fix-dry-run --fix-type=
  flags:
    --fix: ""
    -c= --config= -f= --format= --formatter= --custom-formatter= --parser= --plugin= --rulesdir= --resolve-plugins-relative-to=: read-file
    -o= --output-file= --cache-location= --suppressions-location=: write-file
    --init --inspect-config --mcp: network exec (starts another program)
  operands: read-file...
  when:
    - {flag: --fix, does: build write, operands: write-file...}
  examples: |
    eslint . --ext .ts --max-warnings 0 => build
    eslint --fix src => build write write:src
    eslint -c /tmp/x.js . => build read:/tmp/x.js
    eslint --init => build network exec

prettier:
  does: build
  any-flag: true
  help: --help -h --version -v
  options: -c -l -u --check --list-different --cache --log-level= --parser= --print-width= --tab-width= --stdin-filepath=
  flags:
    -w --write: ""
    --config= --plugin= --ignore-path=: read-file
    --cache-location=: write-file
  operands: read-file...
  when:
    - {flag: -w, does: build write, operands: write-file...}
  examples: |
    prettier --check . => build
    prettier -w /etc/x.json => build write write:/etc/x.json

biome:
  help: --help -h
  commands:
    --version -V: {like: .version-only}
    version explain rage: read
    check lint format ci:
      does: build
      any-flag: true
      flags:
        --write --fix --apply --apply-unsafe: ""
        --config-path=: read-file
        --log-file= --reporter-file=: write-file
      operands: read-file...
      when:
        - {flag: --write, does: build write, operands: write-file...}
    init migrate: {like: .package-setting}
  examples: |
    biome check --write src => build write write:src

svelte-check knip depcheck:
  does: build
  options: --production --strict --json --threshold= --output= --fail-on-warnings --include= --exclude= --ignores= --no-progress
  flags:
    --tsconfig= --config=: read-file
  operands: read-file...

jest:
  does: build
  any-flag: true
  options: -t= -w= -u -i --testNamePattern= --testPathPattern= --testPathPatterns= --maxWorkers= --coverage --watch --ci --json
  flags:
    -c= --config=: {"{*": unknown (takes its configuration from the command), "*": read-file}
    ? >-
      --rootDir= --roots= --projects= --globalSetup= --globalTeardown= --setupFiles= --setupFilesAfterEnv= --reporters=
      --runner= --testRunner= --env= --testEnvironment= --preset= --resolver= --filter= --testResultsProcessor= --testSequencer=
    : read-file
    --transform=: unknown (loads code)
    --outputFile= --output-file= --coverageDirectory= --coverage-directory= --cacheDirectory= --cache-directory=: write-file
  operands: read-file...
  examples: |
    jest src -t 'adds' --coverage => build
    jest --json --outputFile=/tmp/out.json => build write write:/tmp/out.json

vitest:
  does: build
  options: >-
    -t= -u -w --run --watch=? --no-watch --update --coverage --no-coverage --testNamePattern= --project= --silent=? --bail=
    --changed=? --passWithNoTests --no-color --typecheck --pool= --testTimeout= --test-timeout= --retry= --shard= --mode=
    --maxWorkers= --no-file-parallelism --exclude= --globals --no-cache --coverage.enabled=? --coverage.reporter=
    --coverage.include= --hideSkippedTests --logHeapUsage --json
  flags:
    -c= --config= -r= --root= --dir= --reporter= --environment=: read-file
    --outputFile=: write-file
    --ui: exec (starts a server)
  operands: read-file...
  examples: |
    vitest run src --reporter=verbose => build
    vitest --ui => build exec

mocha ava:
  does: build
  options: -g= -f= -t= -m= -b -w -v --grep= --fgrep= --match= --timeout= --bail --exit --recursive --watch --verbose --parallel --serial --extension= --no-color
  flags:
    -r= --require= --config= --file= -R= --reporter=: read-file
  operands: read-file...
  examples: |
    mocha -r ts-node/register --recursive test => build

c8 nyc:
  does: build wrapper
  options: -r= -x= --reporter= --all --check-coverage --lines= --include= --exclude=
  operands: command...
  commands:
    report check-coverage: build
  examples: |
    c8 --reporter=text mocha => build

playwright:
  help: --help -h
  commands:
    --version -V: {like: .version-only}
    test:
      does: build
      options: >-
        -g= -j= -x -u=? --grep= --grep-invert= --project= --workers= --retries= --timeout= --headed --list --quiet --trace=
        --update-snapshots=? --last-failed --only-changed=? --repeat-each= --max-failures= --shard= --browser= --forbid-only
      flags:
        -c= --config= --reporter=: read-file
        --output=: delete-tree destructive (empties that folder first)
        --ui --debug: exec (opens a window)
      operands: read-file...
    install install-deps: {like: .package-install}
    show-report show-trace codegen open screenshot pdf: {does: network exec (opens a browser), any-flag: true}
  examples: |
    playwright test --project=chromium -g login => build
    playwright test --output src => build delete destructive
    playwright install --with-deps => network exec

cypress:
  commands:
    version info: read
    run: {does: build, options: -b= -s= -q --browser= --spec= --headless --headed --e2e --component --quiet}
    open: {like: .project-program}
    install: {like: .package-install}

vite:
  like: .project-program
  help: --help -h
  commands:
    --version -v: {like: .version-only}
    build:
      does: build
      any-flag: false
      options: -m= -l= -w --mode= --base= --sourcemap=? --minify=? --ssr=? --target= --logLevel= --watch
      flags:
        -c= --config=: read-file
        --outDir=: write-tree
      operands: read-file
    dev serve preview: {like: .project-program}
  examples: |
    vite build --mode production => build
    vite => exec
    vite build --outDir /tmp/x --emptyOutDir => unknown

next nuxt nuxi astro ng react-scripts:
  help: --help
  commands:
    --version -v: {like: .version-only}
    info version: {does: build, operands: none}
    build lint check typecheck test:
      does: build
      options: -c= --configuration= --fix --quiet --debug --no-lint --turbo --turbopack --max-warnings= --watch=? --watchAll=? --coverage --browsers=
      operands: read-file...
    dev start serve preview: {like: .project-program}
    add new generate g update deploy eject: {like: .package-scaffold}
  examples: |
    next build => build
    next dev -p 3000 => exec

webpack webpack-cli:
  does: build
  options: -w --mode= --env= --watch --progress --color --stats= --devtool= --profile
  flags:
    -c= --config=: read-file
    -o= --output-path= --json=?: write-file
  operands: {serve server s: exec (starts a server), build bundle watch: text, "./*": read-file}
  examples: |
    webpack --mode production => build
    webpack serve => build exec

rollup tsup:
  does: build
  options: -c=? -f= -m -w --config=? --format= --sourcemap --watch --dts --minify
  flags:
    -o= --file= -d= --dir= --out-dir=: write-file
  operands: read-file...

esbuild:
  does: build
  options: --bundle --minify --splitting --sourcemap=? --platform=? --format=? --target=? --packages=? --log-level=? --analyze --watch --jsx=?
  flags:
    --outfile=? --outdir=? --metafile=?: write-file
    --serve=?: exec (starts a server)
  operands: read-file...
  examples: |
    esbuild app.ts --bundle --outfile=dist/app.js => build write write:dist/app.js

turbo:
  does: read
  options: -F= --filter= --force --affected --continue=? --concurrency= --parallel --no-cache --no-daemon --output-logs= --only --dry=? --dry-run=? --ui=
  flags:
    --=: text
  groups: run watch
  operands: target...
  commands:
    ls info: read
    login logout link: {like: .package-login}
  examples: |
    turbo run build lint --filter=web => build
    turbo test deploy => build exec
    turbo run test -- --watch=false reset.test.ts => build

nx:
  does: read
  options: -c= --configuration= --base= --head= --all --parallel=? --skip-nx-cache --skipNxCache --verbose --exclude= --output-style= --fix --coverage --watch=? --json
  operands: target, text
  commands:
    run: {does: read, operands: target}
    run-many affected: {does: build, options: -p= --projects=, flags: {-t= --target= --targets=: target}, operands: target...}
    show list report: build
    generate g add migrate init: {like: .package-scaffold}
    reset: {like: .package-cache-clear}
  examples: |
    nx test api => build
    nx run api:deploy => exec
    nx affected -t lint test => build
    nx run-many --targets=build,announce => build exec

lerna:
  options: -a -l --all --long --json --scope= --since=? --stream --parallel
  commands:
    list ls ll la changed info: read
    run: {does: read, operands: "target, text..."}
    publish version: {like: .package-publish}
    bootstrap add: {like: .package-install}

cross-env:
  does: read
  operands: env-command...
  examples: |
    cross-env NODE_ENV=test jest => build

rimraf:
  does: delete destructive (deletes files for good)
  any-flag: true
  operands: delete-tree...
