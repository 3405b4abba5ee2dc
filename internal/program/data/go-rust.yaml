# The toolchains of Go and Rust.

.go-packages:
  options: -e -v -x -n -a -p= -tags= -race -msan -asan -trimpath -buildvcs=? -cover -covermode= -coverpkg=
  flags:
    -mod=: {readonly vendor: text, mod: write network (updates go.mod)}
    -modfile=: read-file

.go-build:
  like: .go-packages
  does: build
  options: -buildmode= -installsuffix= -work -json
  flags:
    -ldflags= -gcflags= -asmflags=: {"*-extld* *-extar* *-o* *profile* *-tmpdir* *@*": unknown (passes flags that can run a program or write a file), "*": text}
    -o=: write-file
  operands: list-file...

go:
  does: read
  style: words
  help: --help -help -h
  env: GOOS GOARCH GOARM GOAMD64 GO111MODULE GOWORK GOEXPERIMENT GOMAXPROCS CGO_ENABLED
  flags:
    -C=: dir
  commands:
    help: read
    version: {does: read, options: -m -v -json, operands: list-tree...}
    doc: {does: read, options: -all -c -cmd -short -src -u}
    env:
      does: read
      options: -json -changed
      flags:
        -w -u: write exec (changes Go's settings)
    list:
      like: .go-packages
      does: read
      options: -f= -json=? -m -deps -test -find
      flags:
        -u -versions -retracted: network
        -export -compiled: build
      operands: {"*@*": network, "*": text}
    build: {like: .go-build}
    vet: {like: .go-build, options: -all -printf -shadow -composites -copylocks -unusedresult -structtag -c=}
    test:
      like: .go-build
      options: >-
        -c -run= -skip= -count= -short -timeout= -failfast -parallel= -shuffle= -list= -vet= -cpu= -bench= -benchmem -benchtime=
        -fuzz= -fuzztime= -fullpath -update -args
      flags:
        -coverprofile= -cpuprofile= -memprofile= -blockprofile= -mutexprofile= -trace= -outputdir=: write-file
    fmt fix: {does: build write, options: -n -x -diff, operands: write-file...}
    generate: {does: exec (runs the commands in go:generate comments), any-flag: true}
    run: {like: .project-program, operands: {"*@*": network, "*": text}}
    get install: {like: .package-install}
    clean: {like: .package-cache-clear}
    mod:
      options: -v -x -e -go=
      commands:
        graph verify: read
        why: {does: read, options: -m -vendor}
        tidy: {does: write network (updates go.mod), options: -compat= -diff, when: [{flag: -diff, does: read network}]}
        download vendor: {does: write network (downloads modules), options: -json}
        init: {does: write, touches: {go.mod: write-file}}
        edit:
          does: write exec (changes go.mod)
          options: -json -print -fmt -module= -require= -droprequire= -replace= -dropreplace= -exclude= -toolchain=
          when:
            - {flag: -json -print, does: read, operands: read-file}
    work: {commands: {init use edit sync vendor: {does: write exec (changes the workspace), any-flag: true}}}
    tool:
      does: read
      ordered: true
      when:
        - {first: golangci-lint staticcheck govulncheck gofumpt goimports gotestsum, does: build wrapper, operands: command...}
      commands:
        dist: {commands: {list: {does: read, options: -json -broken}}}
        nm objdump: {does: read, options: -n -size -sort= -type -s= -S -gnu, operands: read-file...}
        cover:
          does: exec (opens a browser)
          flags:
            -func=: read-file
            -html=: read-file
            -o=: write-file
          when:
            - {flag: -func, without: -html, count: 0, does: read}
            - {flag: [-html, -o], does: build}
        pprof:
          does: exec (starts an interactive session or a server)
          options: -top -text -cum -flat -tree -traces -list= -peek= -nodecount= -sample_index= -alloc_space -inuse_space -http=
          operands: {"*:*": network exec, "*": read-file}
          when:
            - {flag: -top -text -tree -traces -list -peek, without: -http, does: build}
  examples: |
    go version => read
    go env GOPATH GOFLAGS => read
    go env -w GOFLAGS=-mod=mod => write exec
    GOOS=linux go list -deps -f '{{.ImportPath}}' ./... => read
    go list -m -u all => read network
    go list -export -toolexec ./x . => unknown
    go doc -all net/http.Client => read
    go mod why -m golang.org/x/text => read
    go mod edit -json => read
    go mod tidy => write network
    go mod tidy -diff=false => write network
    CGO_ENABLED=0 go build -ldflags '-s -w' -o bin/app ./cmd/app => build write write:bin/app
    go build -ldflags=-extld=./x => unknown
    go test -race -run TestA -count=1 ./... => build
    go test -exec ./x ./... => unknown
    go vet -vettool=./x => unknown
    go tool cover -func=cover.out => read
    go run . --help => exec
    go install example.com/x@latest => network exec
    go clean -modcache => delete

gofmt gofumpt:
  does: read
  style: words
  options: -l -d -e -s -r= -local= -extra -w
  operands: read-file...
  when:
    - {flag: -w, does: build write, operands: write-file...}
  examples: |
    gofmt -l . => read
    gofmt -s -w main.go => build write write:main.go

goimports: {like: gofmt, does: build}

golangci-lint:
  help: --help -h
  options: -v --verbose --color= --no-config
  flags:
    -c= --config=: build read-file (can load a plugin)
  commands:
    --version: {like: .version-only}
    version help linters formatters: {does: read, options: --short --json --format=}
    config: {commands: {path: read, verify: read network}}
    cache: {commands: {status: read, clean: {like: .package-cache-clear}}}
    run fmt:
      does: build
      options: >-
        -E= -D= -j= -n -d --enable= --disable= --enable-only= --disable-all --enable-all --default= --timeout= --new --new-from-rev=
        --new-from-merge-base= --build-tags= --tests --fast --fast-only --max-issues-per-linter= --max-same-issues= --concurrency=
        --allow-parallel-runners --issues-exit-code= --diff --fix
      flags:
        --out-format=: {"*:*": write-file, "*": text}
      operands: read-file...
      when:
        - {flag: --fix, does: build write, operands: write-file...}
  examples: |
    golangci-lint version => read
    golangci-lint run --timeout 5m ./... => build

staticcheck errcheck revive deadcode govulncheck gosec:
  does: build
  style: words
  help: --help -h --version -version
  options: -checks= -f= -tags= -tests -test -go= -explain= -list-checks -json -quiet -show= -format= -formatter= -exclude=
  operands: list-file...

gotestsum:
  does: build
  options: -f= --format=
  flags:
    --junitfile= --jsonfile=: write-file
  operands: {"-*exec* -*vettool* -*flags* -o -o=* --o* -*profile* -*trace* -*outputdir* -C* --C*": unknown (passes a flag that can run a program or write a file), "*": text}

.cargo-packages:
  options: >-
    -p= -F= --package= --workspace --all --exclude= --features= --all-features --no-default-features --target=
  flags:
    --manifest-path=: read-file

.cargo-build:
  like: .cargo-packages
  does: build
  options: >-
    -r -j= --release --profile= --jobs= --lib --bins --bin= --tests --test= --examples --example= --benches --bench= --all-targets
    --message-format= --keep-going --timings=? --doc --no-run --no-fail-fast --no-deps --document-private-items --future-incompat-report
  flags:
    --target-dir=: write-file
    --open: exec (opens a browser)
  operands: {"*linker* *link-arg* --logfile* --emit* --out-dir* -o @*": unknown (passes a flag that can run a program or write a file), "*": text}

cargo:
  does: read
  help: --help -h
  groups: +stable* +beta* +nightly* +1.*
  options: -V -v -q --version --verbose --quiet --list --explain= --color= --locked --frozen --offline
  commands:
    version help: read
    tree:
      like: .cargo-packages
      does: read
      options: -i=? -d -e= -f= --invert=? --duplicates --edges= --depth= --prefix= --prune= --format= --no-dedupe --charset=
    metadata pkgid locate-project read-manifest verify-project:
      like: .cargo-packages
      does: read
      options: --format-version= --no-deps --filter-platform= --message-format=
    search info: {does: read network, options: --limit=}
    outdated: {does: read network, options: -R -w -d= --root-deps-only --workspace --depth=}
    audit: {does: read network, options: -n -D= --json --no-fetch --deny= --ignore=, operands: none}
    deny: {commands: {check list: build network}}
    build b check c test t bench doc d: {like: .cargo-build}
    clippy fix: {like: .cargo-build, help: --help -h --version -V, options: --allow-dirty --allow-staged --edition, flags: {--fix: write}}
    nextest: {commands: {run r list: {like: .cargo-build, options: -E= -P= --no-capture --nocapture --retries= --test-threads=}}}
    llvm-cov tarpaulin expand machete udeps: {like: .cargo-build, options: --html --lcov --summary-only, when: [{first: clean run, does: exec}]}
    fmt:
      like: .cargo-packages
      does: build write
      help: --help -h --version
      options: --check
      operands: {"-*": text, "*": write-file}
      when:
        - {flag: --check, does: build, operands: text...}
        - {first: --check, does: build, operands: text...}
    run r: {like: .project-program}
    install:
      like: .package-install
      options: --list
      when:
        - {flag: --list, only: --list, count: 0, does: read}
    add update fetch vendor generate-lockfile binstall: {like: .package-install}
    remove rm uninstall: {like: .package-remove}
    clean: {does: delete (deletes what was built), options: -p= -r --package= --release --doc, flags: {--target-dir=: delete-tree destructive}}
    new init: {does: write exec (makes a project), any-flag: true}
    package: {like: .cargo-build, options: -l --list --allow-dirty --no-verify}
    owner: {like: .package-publish, options: -l --list, when: [{flag: -l --list, only: -l --list, does: read network}]}
    publish yank: {like: .package-publish}
    login logout: {like: .package-login}
  examples: |
    cargo --version => read
    cargo tree -i serde --depth 1 => read
    cargo metadata --format-version 1 --no-deps => read
    cargo tree --config 'build.rustc="./x"' => unknown
    cargo clippy --version => read
    cargo install --list => read
    cargo +nightly test -p core -- --nocapture => build
    cargo clippy --all-targets -- -D warnings => build
    cargo fmt --all -- --check => build
    cargo run --release => exec
    cargo audit fix => unknown
    cargo publish => network exec
    cargo clean => delete

rustc:
  does: build
  groups: +stable* +beta* +nightly* +1.*
  options: -V -v -O -g -h -A= -W= -D= --version --verbose --help --explain= --edition= --crate-type= --crate-name= --target= --test --cfg=
  flags:
    --print=: {"*=*": write-file, "cfg sysroot target-* host-tuple": text, "*": build}
    -C=: {"opt-level=* debuginfo=* target-cpu=* lto lto=* panic=*": text}
    -o= --out-dir=: write-file
  operands: {"@*": unknown (takes flags from a file), "*": read-file}
  when:
    - {count: 0, does: read}
  examples: |
    rustc -vV => read
    rustc --print target-list => read
    rustc --explain E0502 => read
    rustc -O main.rs -o app => build write write:app

rustfmt:
  does: build write
  help: --help -h --version -V
  options: -l -q -v --check --edition=
  operands: write-file...
  when:
    - {flag: --check, does: build, operands: read-file...}

rustup:
  does: read
  help: --help -h
  options: -V -v -q --version --verbose --quiet
  commands:
    show which help: {does: read, options: --toolchain=}
    check: read network
    toolchain target component override:
      commands:
        list: {does: read, options: --installed --toolchain=}
        add install link set: {like: .package-install}
        remove uninstall unset: {like: .package-remove}
    default: {like: .package-install, when: [{count: 0, does: read}]}
    run: {does: exec wrapper (runs it with another toolchain), operands: "text, command..."}
    install update: {like: .package-install}
    uninstall: {like: .package-remove}
    self: {commands: {update: {like: .package-install}, uninstall: {does: delete destructive (deletes every toolchain and cargo's home), any-flag: true}}}
  examples: |
    rustup show active-toolchain => read
    rustup target list --installed => read
    rustup default nightly => network exec
