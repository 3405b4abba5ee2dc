# Build systems and task runners. A target's name says whether it is a build.

make gmake:
  does: read
  help: --help -h --version -v
  options: >-
    -B -d -i -k -r -R -s -S -w -p -j=? -l=? -O=? --always-make --debug=? --ignore-errors --keep-going --jobs=? --load-average=?
    --output-sync=? --no-builtin-rules --no-builtin-variables --silent --quiet --print-directory --no-print-directory --trace
    --print-data-base --warn-undefined-variables
  flags:
    -C= --directory=: dir
    -f= --file= --makefile=: {"- /dev/*": unknown (takes its rules from its input), "*": read-file}
    -n --just-print --dry-run --recon -q --question: ""
  operands: target...
  default: all
  when:
    # Even then it runs $(shell …) and the lines that call make again.
    - {flag: -n, does: build, operands: {"*=*": target, "*": text}}
  examples: |
    make --version => read
    make => build
    make -j 8 test lint => build
    make -j$(nproc) -C src => build read:src
    make test V=1 PKG=./src/... => build
    make test SHELL=./x => build exec
    make -n deploy => build
    make -j deploy => exec
    make clean all => build exec
    make db-reset => exec destructive
    echo 'all:;x' | make -f - => unknown
    make --eval 'x:;y' => unknown

just:
  does: read
  help: --help -h --version -V
  options: -q -v -u --quiet --verbose --unsorted --color= --no-aliases --list-heading= --list-prefix= --dump-format= --unstable
  flags:
    -f= --justfile=: {"- /dev/*": unknown (takes its recipes from its input), "*": read-file}
    -d= --working-directory=: dir
    -l --list --summary --dump --variables --groups -s --show: ""
    -n --dry-run: ""
  ordered: true
  operands: target...
  default: default
  when:
    - {flag: -l, operands: text...}
    - {flag: -n, does: build, operands: text...}
  examples: |
    just --list => read
    just --show deploy => read
    just check => build
    just deploy --list => exec
    just test deploy => build exec

task go-task:
  does: read
  options: -s -v -p -f -j --silent --verbose --parallel --force --json
  flags:
    -d= --dir=: dir
    -t= --taskfile=: {"*:* -": unknown (takes its tasks from elsewhere), "*": read-file}
    -l --list -a --list-all --summary -n --dry: ""
    --=: text
  operands: target...
  default: default
  when:
    # Listing evaluates the variables that are shell commands.
    - {flag: -l, does: build, operands: text...}
  examples: |
    task test => build
    task --list => build
    task test -- -run Reset ./db => build
    task deploy -- test => exec
    task deploy => exec

mage:
  does: build
  options: -l -v
  operands: target...

cmake:
  does: build
  help: --help -h --version -version --help-*
  options: -G= -A= -T= -U= -W=? -L=? -N --preset= --list-presets=? --fresh --log-level= --warn-uninitialized
  flags:
    -S= -C= --toolchain=: read-file
    -B=: write-file
    -D=:
      "*_COMPILER=gcc *_COMPILER=g++ *_COMPILER=clang *_COMPILER=clang++ *_LAUNCHER=ccache": text
      "*;* CMAKE_*COMPILER* *LAUNCHER* *_PROGRAM* *_EXECUTABLE* *_COMMAND* *TOOLCHAIN* CMAKE_*INCLUDE* *_FLAGS* CMAKE_AR* CMAKE_LINKER* *CLANG_TIDY* *EMULATOR* *MODULE_PATH* *RULES*": exec (chooses what the build runs)
      "*": text
    -P=: unknown (runs a script that cannot be checked)
  operands: read-file
  global-flags: false
  commands:
    --build:
      does: build
      options: -j=? -v --parallel=? --config= --preset= --verbose --clean-first
      flags:
        -t= --target=: target
      operands: [write-file, {"-j*": text, "*": target}, ...]
    --install: {does: write exec (installs what was built), any-flag: true}
    -E:
      commands:
        capabilities: read
        environment: secret
        rm remove remove_directory: {does: delete destructive (deletes files for good), any-flag: true, operands: delete-tree...}
  examples: |
    cmake --version => read
    cmake -S . -B build -DCMAKE_BUILD_TYPE=Release => build write write:build
    cmake -DCMAKE_C_COMPILER=./x . => build exec
    cmake --build build -j 8 => build write
    cmake --build build --target install => build write exec
    cmake -E rm -rf src => delete destructive

ctest:
  does: build
  style: words
  options: >-
    -V -VV -N -Q -R= -E= -L= -LE= -C= -j= --verbose --output-on-failure --rerun-failed --parallel= --timeout= --preset=
    --show-only=? --stop-on-failure --build-config= --tests-regex= --exclude-regex= --no-tests= --repeat= --progress
    -j2 -j4 -j8 -j16
  flags:
    --test-dir=: dir
    -O= --output-log= --output-junit=: write-file
  operands: none
  examples: |
    ctest --test-dir build --output-on-failure -R parser => build
    ctest -S script.cmake => unknown

ninja:
  does: build
  options: -j= -k= -l= -n -v -d= --verbose --quiet
  flags:
    -C=: dir
    -f=: read-file
    -t=: {targets commands deps query graph rules inputs compdb list: text, clean cleandead: delete}
  operands: target...
  when:
    - {flag: -t, does: read, operands: text...}
  examples: |
    ninja -C build => build
    ninja -t targets all => read
    ninja -t clean => delete
    ninja install => build exec

meson:
  help: --help -h
  flags:
    -C=: dir
  commands:
    --version -v: {like: .version-only}
    setup: {does: build, options: -D= --buildtype= --prefix= --reconfigure, operands: write-file...}
    compile: {does: build, options: -j= -v --verbose, operands: target...}
    test: {does: build, options: -v -t= --verbose --suite= --print-errorlogs --list}
    introspect: {does: read, options: -a -i --all --targets --tests --buildoptions --dependencies --projectinfo}
    install: {does: write exec (installs what was built), any-flag: true}

./configure:
  does: build
  help: none
  any-flag: true
  operands: target...

# Loading a workspace can fetch and run its rules, so a query is a build.
bazel bazelisk:
  commands:
    version help: read
    build test coverage query cquery aquery info:
      does: build
      options: >-
        -c= -k -s -j= --config= --compilation_mode= --keep_going --jobs= --verbose_failures --test_output= --test_filter=
        --test_tag_filters= --test_timeout= --runs_per_test= --nocache_test_results --cache_test_results=? --output= --noshow_progress
    run: {like: .project-program}
    clean: {like: .package-cache-clear}
  examples: |
    bazel test //... --test_output=errors => build
    bazel test //... --run_under=./x => unknown
    bazel run //:deploy => exec

mvn mvnd:
  does: build
  style: words
  help: --help -h --version -version -v
  options: >-
    -q -B -e -X -o -U -V -N -am -amd -fae -ff -fn -ntp -T= -T1C -P= -pl= -rf= --quiet --batch-mode --errors --debug --offline
    --update-snapshots --also-make --fail-at-end --no-transfer-progress --threads= --projects= --activate-profiles=
    -DskipTests=? -DskipITs=? -Dtest= -Dit.test= -Dmaven.test.skip=? -DfailIfNoTests=? -Dsurefire.failIfNoSpecifiedTests=?
    -Dgroups= -Dverbose=? -Dincludes= -Dscope= -Dexpression= -DforceStdout=? -Dcheckstyle.skip=? -Djacoco.skip=? -Dstyle.color=
  flags:
    -f= --file= -s= --settings=: read-file
    -l= --log-file= -DoutputFile=: write-file
  operands:
    ? >-
      clean validate compile test-compile test package integration-test verify site dependency:tree dependency:list
      dependency:analyze dependency:resolve help:effective-pom help:evaluate help:active-profiles help:describe
      versions:display-* spotless:check spotless:apply checkstyle:check spotbugs:check pmd:check jacoco:report javadoc:javadoc
      surefire:test failsafe:integration-test
    : text
    help:effective-settings help:system: secret
    flyway:clean liquibase:dropAll liquibase:rollback: delete destructive (drops the database's data)
    deploy deploy:* release:*: network exec (publishes the project)
    "*": exec (runs a goal that is not a build or test)
  examples: |
    mvn -version => read
    mvn -q clean test -Dtest=ParserTest -pl core => build
    mvn clean install -DskipTests => build exec
    mvn deploy => build network exec
    mvn flyway:clean => build delete destructive
    mvn test -Dmaven.ext.class.path=x.jar => unknown

./mvnw:
  like: mvn
  help: none
  options: -v -version --version
  examples: |
    ./mvnw --version => build

gradle:
  does: build
  help: --help -h --version -v
  options: >-
    -q -i -d -s -S -w -m -x= --quiet --info --debug --stacktrace --full-stacktrace --warning-mode= --console= --offline --daemon
    --no-daemon --parallel --continue --build-cache --no-build-cache --configuration-cache --no-configuration-cache --rerun
    --rerun-tasks --refresh-dependencies --exclude-task= --dry-run --max-workers= --tests= --fail-fast --all --configuration=
    --dependency= --status
  flags:
    -p= --project-dir=: dir
    -P=: {"*=true *=false": text, "*": exec (sets a property that the build may act on)}
    --scan: network exec (publishes a report of the build)
    --stop: exec (stops the daemons)
  operands:
    ? >-
      clean *:clean tasks *:tasks projects dependencies *:dependencies dependencyInsight *:dependencyInsight buildEnvironment
      bootJar *:bootJar shadowJar *:shadowJar spotlessApply jacocoTestReport assembleRelease *:assembleRelease bundleRelease
      *:bundleRelease lintRelease testReleaseUnitTest
    : text
    properties *:properties: secret
    flywayClean *:flywayClean: delete destructive (drops the database's data)
    "*": target
  examples: |
    gradle --version => read
    gradle test --init-script x.gradle => unknown

./gradlew:
  like: gradle
  help: none
  options: -v --version
  examples: |
    ./gradlew --version => build
    ./gradlew clean :app:assembleDebug => build
    ./gradlew test --tests '*ParserTest' => build
    ./gradlew publish => build exec

sbt ant lein:
  does: build
  style: words
  help: none
  options: -batch -q -v
  operands: {"clean package": text, "*;*": unknown (runs several commands), "*": target}
  examples: |
    sbt clean test => build
    sbt publish => build exec
