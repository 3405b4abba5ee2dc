# JavaScript's package managers, and the models that other languages' share.

.package-install:
  does: network exec (installs packages, which can run their own scripts)
  any-flag: true

.package-remove:
  does: delete exec (removes installed packages)
  any-flag: true

.package-publish:
  does: network exec (changes what a registry holds)
  any-flag: true

.package-withdraw:
  does: network exec delete destructive (removes something from a registry)
  any-flag: true

.package-setting:
  does: write exec (changes how the tool is set up)
  any-flag: true

.package-cache-clear:
  does: delete (empties a cache)
  any-flag: true

.package-scaffold:
  does: network write exec (makes a project from a template)
  any-flag: true

.package-login:
  does: network secret exec (handles a registry's credentials)
  any-flag: true

.package-setting-get:
  does: read
  operands: {"*auth* *token* *password* *secret* *key* *basic* *bearer* npmScopes* npmRegistries*": secret, "*": text}

.project-program:
  does: exec (runs the project's program)
  any-flag: true
  help: none

.version-only:
  does: read
  operands: none

# A package may also be named by an address or a repository, which is then fetched.
.npm-query:
  does: read network
  operands:
    "*:* */*/*": exec (fetches an address of its own choice)
    "@*": text
    "*/*": exec (fetches an address of its own choice)
    "*": text

# Tools that a project installs for itself. They are judged by their own entries.
.js-tools:
  ordered: true
  when:
    - first: >-
        tsc vue-tsc tsgo svelte-check eslint oxlint stylelint prettier biome jest vitest mocha ava playwright cypress vite
        next nuxt nuxi astro ng webpack rollup esbuild tsup turbo nx lerna knip depcheck markdownlint markdownlint-cli2
        cspell pyright c8 nyc tsx ts-node rimraf cross-env prisma drizzle-kit knex sequelize typeorm
      does: build wrapper
      operands: command...

# The words after a script's name belong to the script.
.js-script:
  like: .js-tools
  does: read
  operands: [target, {"--grep=* --testNamePattern=* --base=* --base-href=*": text, "-*=*": list-file, "/* ../*": list-file, "*": text}, ...]

.js-test:
  does: build
  operands: {"--grep=* --testNamePattern=* --base=* --base-href=*": text, "-*=*": list-file, "/* ../*": list-file, "*": text}
  any-flag: true
  help: none
  flags:
    --script-shell= --node-options=: unknown (changes what runs the script)

.js-exec:
  does: build wrapper
  operands: command...

.js-download:
  does: network exec (may download a package and run it)
  options: -q -s --quiet --silent --no --no-install --offline --prefer-offline --bun
  flags:
    -y --yes: ""
    -p= --package=: network exec (downloads a package and runs it)
    -c= --call=: shell
  operands: command...

npx bunx:
  like: .js-download .js-tools
  help: --help --version -v
  when:
    - {flag: -y -p}
  examples: |
    npx --version => read
    npx tsc --noEmit => build
    npx --no-install eslint src => build
    npx prettier --write src => build write write:src
    npx -y tsc => network exec build
    npx -p other tsc => network exec build
    npx ls => network exec
    npx cowsay hi => unknown network
    npx rimraf src => build delete destructive delete:src

pnpx: {like: .js-download}

npm:
  does: read
  help: --help -h
  options: >-
    -g -s -q -d -l -p -a -ws -w= --global --location= --json --long --parseable --silent --quiet --verbose --loglevel=
    --workspace= --workspaces --include-workspace-root --if-present --ignore-scripts --depth= --all --omit= --include=
    --production --prod --dev --only= --link --package-lock-only --color=? --no-color --unicode --no-unicode --offline
    --prefer-offline --prefer-online --no-progress --no-fund --no-audit --no-update-notifier --legacy-peer-deps
  flags:
    -C= --prefix=: dir
    --registry=: {"https://registry.npmjs.org https://registry.npmjs.org/": text, "*": exec (uses a registry of its own choice)}
  commands:
    -v --version --versions: {like: .version-only}
    ls list ll la explain why query root prefix bin help help-search completion find-dupes: read
    fund: {does: read, operands: none}
    sbom: {does: read, options: --sbom-format= --sbom-type=}
    view v info show: {like: .npm-query}
    diff: {does: network exec (may pack the project and run its scripts), any-flag: true}
    search s se find: {does: read network, options: --searchlimit= --no-description}
    outdated ping whoami stars: read network
    doctor: network exec (checks the installation and tidies its cache)
    audit:
      does: read network
      options: --audit-level=
      commands:
        signatures: read network
        fix: {like: .package-install}
    version:
      does: write exec (changes the version and commits it)
      options: -m= --message= --preid= --no-git-tag-version --allow-same-version
      when:
        - {count: 0, does: read}
    config c:
      commands:
        list ls: read
        get: {like: .package-setting-get}
        set delete rm del edit fix: {like: .package-setting}
    get: {like: .package-setting-get}
    set approve-scripts deny-scripts: {like: .package-setting}
    pkg:
      commands:
        get: read
        set delete fix: {does: write exec (changes package.json), touches: {package.json: write-file}}
    cache:
      commands:
        ls: read
        add: {like: .package-install}
        clean clear rm verify: {like: .package-cache-clear}
    run run-script rum urn:
      does: read
      options: --watch --coverage --fix --foreground-scripts
      operands: [target, {"--grep=* --testNamePattern=* --base=* --base-href=*": text, "-*=*": list-file, "/* ../*": list-file, "*": text}, ...]
    test t tst: {like: .js-test}
    start stop restart: {like: .project-program}
    exec x:
      like: npx
      # npm reads its own flags even after the command's name.
      when:
        - {without: --}
    ? >-
      install i in add ci clean-install install-test it install-ci-test cit update up upgrade dedupe ddp rebuild rb link ln
      shrinkwrap
    : {like: .package-install}
    uninstall un remove rm r unlink prune: {like: .package-remove}
    init create: {like: .package-scaffold}
    pack: {like: .npm-query, does: build write, options: --dry-run, flags: {--pack-destination=: write-file}, when: [{count: 1+, does: network write}]}
    publish deprecate undeprecate star unstar: {like: .package-publish}
    unpublish: {like: .package-withdraw}
    login adduser logout: {like: .package-login}
    token: {like: .package-login, commands: {list ls create: {like: .package-login}, revoke rm delete: {like: .package-withdraw}}}
    dist-tag dist-tags owner author access team org profile:
      does: read network
      commands:
        ls list get ls-packages ls-collaborators: {like: .npm-query}
        add set grant create public restricted enable-2fa disable-2fa: {like: .package-publish}
        rm remove revoke destroy: {like: .package-withdraw}
    docs home repo bugs edit: exec (opens another program)
  examples: |
    npm -v => read
    npm install --help => read
    npm ls -g --depth=0 => read
    npm view @types/node@20 versions --json => read network
    npm view someone/repo => network exec
    npm view react --registry https://example.com => network exec
    npm audit --audit-level=high => read network
    npm audit fix --force => network exec
    npm config get registry => read
    npm config get //example.com/:_authToken => secret
    npm config set registry x => write exec
    npm pkg get scripts => read
    npm version => read
    npm version patch => write exec
    npm run => read
    npm test -- --runInBand => build
    npm --prefix src run lint -- --fix => build read:src
    npm run build -w api => build
    npm run test --script-shell ./x => unknown
    npm run release => exec
    npm run db:reset => exec destructive
    npm exec -- tsc --noEmit => build
    npm exec tsc --package other => network exec build
    npm ci => network exec
    npm uninstall left-pad => delete exec
    npm dist-tag ls react => read network
    npm dist-tag add x@1 latest => network exec
    npm publish --dry-run => network exec
    npm unpublish x@1 => network exec delete destructive

pnpm:
  like: .js-script
  help: --help -h
  options: >-
    -r -w -g -s -P -D -F= --filter= --filter-prod= --recursive --workspace-root --global --json --long --parseable --depth=
    --prod --dev --no-optional --only-projects --silent --stream --parallel --sequential --if-present --no-bail --color
    --no-color --reporter= --loglevel= --workspace-concurrency= --aggregate-output
  flags:
    -C= --dir=: dir
  commands:
    -v --version: {like: .version-only}
    list ls ll la why root bin prefix help ignored-builds: read
    licenses: {commands: {list ls: read}}
    view v info show: {like: .npm-query}
    outdated search whoami ping: {does: read network, options: --format= --compatible --no-table}
    audit: {does: read network, options: --audit-level=, flags: {--fix: write exec (changes package.json)}}
    config c:
      commands:
        list: secret (prints settings with any tokens in them)
        get: {like: .package-setting-get, when: [{count: 0, does: secret}]}
        set delete: {like: .package-setting}
    store: {commands: {path status: read, prune: {like: .package-cache-clear}, add: {like: .package-install}}}
    env: {commands: {list ls: read, use add: {like: .package-install}, remove rm: {like: .package-remove}}, flags: {--remote: network}}
    run run-script: {like: .js-script}
    test t tst: {like: .js-test}
    exec: {like: .js-exec}
    dlx: {like: .js-download}
    start: {like: .project-program}
    install i add ci update up upgrade dedupe rebuild rb link ln fetch import install-test it self-update: {like: .package-install}
    remove rm uninstall un unlink prune: {like: .package-remove}
    init create: {like: .package-scaffold}
    pack: build write
    publish: {like: .package-publish}
    unpublish: {like: .package-withdraw}
    login adduser logout token: {like: .package-login}
  examples: |
    pnpm --version => read
    pnpm -r list --depth 0 => read
    pnpm outdated => read network
    pnpm audit --fix => network write exec
    pnpm --filter api test --run => build
    pnpm lint --fix => build
    pnpm test --help => build
    pnpm run deploy --help => exec
    pnpm tsc --noEmit => build
    pnpm exec rm -rf src => build delete destructive
    pnpm dlx eslint . => network exec build
    pnpm db:drop => exec destructive
    pnpm add -D vitest => network exec

yarn yarnpkg:
  like: .js-script
  help: --help -h
  options: -s --silent --json --verbose --no-progress --non-interactive --offline --frozen-lockfile --immutable --production=?
  flags:
    --cwd=: dir
  when:
    - {count: 0, does: network exec (installs packages)}
  commands:
    -v --version versions: {like: .version-only}
    list why bin help explain: {does: read, options: -R --recursive --depth= --pattern= --peers --prod}
    licenses: {commands: {list ls: read}}
    info: {like: .npm-query, options: -A -R --all --recursive --name-only --dependents}
    outdated audit: {does: read network, options: --level= --groups= --summary}
    npm:
      commands:
        info: {like: .npm-query, options: -f= --fields=}
        audit whoami: {does: read network, options: -A -R --all --recursive --severity= --environment=}
        login logout: {like: .package-login}
        publish tag: {like: .package-publish}
    config:
      does: read
      commands:
        list current: secret (prints settings with any tokens in them)
        get: {like: .package-setting-get}
        set unset delete: {like: .package-setting}
    cache: {commands: {dir list ls: read, clean: {like: .package-cache-clear}}}
    global: {commands: {list dir bin: {does: read, options: --depth=}, add upgrade: {like: .package-install}, remove: {like: .package-remove}}}
    plugin: {commands: {list: read network, runtime: read, import: {like: .package-install}}}
    workspaces:
      commands:
        list info: {does: read, options: "-v -R --recursive --since=? --no-private"}
        run: {like: .js-script}
        foreach:
          like: .js-script
          options: -A -R -p -t -v -i -j= --all --parallel --topological --topological-dev --include= --exclude= --since=?
          commands: {run: {like: .js-script}}
        focus: {like: .package-install}
    workspace:
      help: none
      commands:
        "*": {like: .js-script, commands: {run: {like: .js-script}, add: {like: .package-install}}}
    run: {like: .js-script}
    exec: {like: .js-exec, operands: shell-words..., does: build}
    dlx: {like: .js-download}
    install add up upgrade upgrade-interactive dedupe link rebuild import set: {like: .package-install}
    remove unlink autoclean: {like: .package-remove}
    init create: {like: .package-scaffold}
    publish: {like: .package-publish}
    login logout: {like: .package-login}
  examples: |
    yarn -v => read
    yarn => network exec
    yarn --frozen-lockfile => network exec
    yarn why react => read
    yarn workspaces list --json => read
    yarn npm audit --all => read network
    yarn config get npmAuthToken => secret
    yarn test --watch=false => build
    yarn workspace api run build => build
    yarn workspace api deploy --help => exec
    yarn workspaces foreach -A run test => build
    yarn release => exec

.bun-script:
  like: .js-script
  when:
    - {first: "*.js *.jsx *.ts *.tsx *.mjs *.cjs *.mts *.sh */* -", does: unknown (runs a script that cannot be checked), operands: "read-file, text..."}

bun:
  like: .bun-script
  help: --help
  options: -b -F= --bun --silent --watch --hot --filter= --if-present
  flags:
    --cwd=: dir
    -e= --eval= -p= --print=: code
  commands:
    -v --version --revision: {like: .version-only}
    run: {like: .bun-script}
    test:
      does: build
      options: -t= -u --test-name-pattern= --timeout= --bail=? --coverage --only --todo --update-snapshots --rerun-each=
      operands: read-file...
    build:
      does: build
      options: -e= --target= --format= --minify --splitting --sourcemap=? --compile --external= --production
      flags:
        --outdir= --outfile=: write-file
      operands: read-file...
    x: {like: npx}
    why list: {does: read, options: --all --top --depth=}
    info outdated audit: {like: .npm-query, options: --json -r --recursive --audit-level= --prod}
    pm:
      options: -g -a --all --json
      commands:
        ls list bin hash untrusted default-trusted: read
        view whoami: {like: .npm-query}
        cache: {does: read, commands: {rm: {like: .package-cache-clear}}}
    install i ci add a update upgrade link: {like: .package-install}
    remove rm unlink: {like: .package-remove}
    init create c: {like: .package-scaffold}
    publish: {like: .package-publish}
  examples: |
    bun --version => read
    bun pm ls --all => read
    bun pm cache rm => delete
    bun test src => build
    bun run typecheck => build
    bun run test.ts => unknown
    bun build main.ts --outdir dist => build write write:dist
    bun -e 'fs.rmSync("src")' => unknown destructive
    bun add zod => network exec

corepack:
  help: --help
  commands:
    --version -v: {like: .version-only}
    enable disable prepare install use up: {like: .package-install}
  examples: |
    corepack enable => network exec
