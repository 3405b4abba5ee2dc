# Java, .NET, Swift, Zig, Dart, Elixir and smaller toolchains.

java:
  does: unknown (runs a program that cannot be checked)
  any-flag: true
  help: -version --version -help --help -h --list-modules
  examples: |
    java -version => read
    java -jar app.jar --version => unknown

javac kotlinc scalac:
  does: build
  style: words
  help: -version --version -help --help
  options: -g -cp= -classpath= --class-path= -sourcepath= -source= -target= --release= -encoding= -Xlint -Xlint:all -Werror -parameters
  flags:
    -d=: write-file
  operands: {"@*": unknown (takes flags from a file), "*": read-file}
  examples: |
    javac -d out Main.java => build write write:out

javap:
  does: read
  style: words
  options: -c -p -v -l -s -private -public -verbose -constants -cp= -classpath=

jar:
  style: words
  commands:
    tf tvf -tf -tvf: {does: read, operands: {"@*": unknown (takes flags from a file), "*": read-file}}
  examples: |
    jar tf app.jar => read
    jar xf app.jar => unknown

.dotnet-build:
  does: build
  style: words
  options: >-
    -c= -f= -r= -v= -a= --configuration= --framework= --runtime= --verbosity= --arch= --no-restore --no-build --no-incremental
    --nologo --self-contained --warnaserror
  flags:
    -o= --output= --results-directory=: write-file
  operands: {"/p:* /t:* /property:* /target:* /logger:* /l:* @*": unknown (changes what the build runs), "*": read-file}

.dotnet-list:
  does: read
  options: --include-transitive --include-prerelease --format= --framework= --no-restore
  flags:
    --outdated --vulnerable --deprecated: network

dotnet:
  help: --help -h
  commands:
    --version --info --list-sdks --list-runtimes: {like: .version-only}
    build pack: {like: .dotnet-build}
    test: {like: .dotnet-build, options: -l= -t --filter= --logger= --collect= --list-tests --blame}
    format: {like: .dotnet-build, options: --verify-no-changes --severity=}
    list: {groups: "*.sln *.slnx *.csproj *.fsproj", commands: {package reference: {like: .dotnet-list}}}
    package reference: {commands: {list: {like: .dotnet-list}, search: read network, add: {like: .package-install}}}
    sln: {groups: "*.sln *.slnx", commands: {list: read, add remove: write exec (changes the solution)}}
    sdk: {commands: {check: read network}}
    tool workload:
      commands:
        list: {does: read, options: -g --global --local}
        search: read network
        install update restore: {like: .package-install}
        uninstall: {like: .package-remove}
    nuget: {commands: {list why: read, push: {like: .package-publish}, delete: {like: .package-withdraw}}}
    new: {like: .package-scaffold, commands: {list --list: read}}
    user-secrets: {does: secret exec (handles stored secrets), any-flag: true, operands: {clear remove: delete destructive, "*": text}}
    ef:
      options: -p= -s= -c= --project= --startup-project= --context= --no-build
      commands:
        migrations: {commands: {list: build, add remove: write exec (changes the migrations)}}
        database:
          commands:
            update: {does: exec (changes the database), operands: {"*": delete destructive (may undo migrations)}}
            drop: {does: delete destructive (drops the database), any-flag: true}
    run watch: {like: .project-program}
    restore add: {like: .package-install}
    remove: {like: .package-remove}
    clean: {like: .package-cache-clear}
    publish: {like: .package-publish}
  examples: |
    dotnet --list-sdks => read
    dotnet list App.csproj package --outdated => read network
    dotnet test -c Release --filter Name~Parse => build
    dotnet ef database drop -f => delete destructive
    dotnet app.dll => unknown

swift:
  help: --help -h
  commands:
    --version -version: {like: .version-only}
    build test:
      does: build
      options: -c= -v -q --configuration= --product= --target= --filter= --skip= --parallel --enable-code-coverage --build-tests --show-bin-path
      flags:
        --package-path=: dir
    package:
      commands:
        describe dump-package show-dependencies: {does: build, options: --type= --format=}
        resolve update: {like: .package-install}
        clean reset purge-cache: {like: .package-cache-clear}
    run: {like: .project-program}
  examples: |
    swift test --filter Parser => build

swiftlint ktlint:
  does: build
  options: --strict --quiet --reporter=
  flags:
    --fix -F --format: write
  operands: read-file...

xcodebuild:
  does: build
  style: words
  options: -scheme= -target= -configuration= -destination= -sdk= -arch= -quiet -json -list -version -showsdks -showBuildSettings -showdestinations -testPlan=
  flags:
    -project= -workspace=: read-file
    -derivedDataPath= -resultBundlePath=: write-file
  operands: {"build test clean analyze build-for-testing test-without-building CODE_SIGNING_ALLOWED=NO": text, "*": exec (does more than build or test)}
  when:
    - {flag: -version -showsdks -list, count: 0, does: read}
  examples: |
    xcodebuild -list -project App.xcodeproj => read
    xcodebuild -scheme App clean test => build
    xcodebuild archive => build exec

xcode-select:
  commands:
    -p --print-path -v: {like: .version-only}

pod:
  commands:
    search outdated: read network
    install update: {like: .package-install}

zig:
  commands:
    version env targets zen help: read
    build: {does: build, options: "-D= --summary= --release=? --verbose", operands: target...}
    test build-exe build-lib ast-check: {does: build, options: -O= --test-filter=, operands: read-file...}
    fmt: {does: build write, options: --check, operands: write-file..., when: [{flag: --check, does: build, operands: read-file...}]}
    run: {like: .project-program}
  examples: |
    zig build test => build

flutter dart:
  help: --help -h
  options: -v --verbose
  commands:
    --version: {like: .version-only}
    doctor devices: {does: read, operands: none}
    analyze test:
      does: build
      options: -n= -r= -j= --name= --plain-name= --reporter= --coverage --fatal-infos --fatal-warnings --no-fatal-infos --no-pub --update-goldens
      operands: read-file...
    format: {does: build write, options: -l= -o= --line-length= --output= --set-exit-if-changed, operands: write-file...}
    build: {does: build, options: --release --debug --profile --flavor= --no-codesign}
    pub:
      commands:
        deps: {does: read, options: -s= --style= --json --no-dev}
        outdated: {does: read network, options: --json}
        get add upgrade global: {like: .package-install}
        remove: {like: .package-remove}
        publish: {like: .package-publish}
    run: {like: .project-program}
    clean: {like: .package-cache-clear}
  examples: |
    flutter doctor -v => read
    flutter doctor --android-licenses => unknown
    dart analyze => build

mix:
  does: build
  help: none
  ordered: true
  operands: target, text...
  commands:
    --help --version -v: {like: .version-only}
    test compile credo dialyzer deps deps.tree help phx.routes ecto.migrations:
      does: build
      options: --only= --exclude= --include= --failed --stale --trace --cover --seed= --max-failures= --force --strict --warnings-as-errors
      operands: read-file...
    format: {does: build write, options: --check-formatted, operands: write-file...}
    deps.get deps.update: {like: .package-install}
    hex.info hex.outdated hex.search: build network
    hex.publish: {like: .package-publish}
    run eval do cmd: {does: unknown (runs code that cannot be checked), any-flag: true}
  examples: |
    mix test test/a_test.exs --trace => build
    mix ecto.reset => build exec destructive
    mix deps.get -v => network exec
    mix phx.server => build exec

cabal stack:
  commands:
    build test bench haddock: {does: build, options: --fast --pedantic --enable-tests}
    run: {like: .project-program}
    install update: {like: .package-install}

elixir lua luajit Rscript julia ghc kotlin scala:
  does: unknown (runs a program that cannot be checked)
  any-flag: true
  flags:
    -e=: code

perl:
  does: unknown (runs a script that cannot be checked)
  help: --help -h --version -v -V
  ordered: true
  options: -n -p -a -w -c -l -0 -7 -F=? -M=? -I= -C=?
  flags:
    -e= -E=: code first-operand
    -i=?: ""
  operands: read-file, read-file...
  when:
    - {flag: -i, does: unknown write (edits files with code that cannot be checked), operands: "read-file, write-file..."}
  examples: |
    perl -v => read
    perl -pi -e 's/a/b/' notes.txt => unknown write write:notes.txt
    perl -e 'unlink("x")' => unknown destructive
