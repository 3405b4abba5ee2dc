# C and C++ compilers, the tools that inspect what they make, and linters that
# belong to no one toolchain.

gcc g++ cc c++ clang clang++ gfortran gcc-1* g++-1* clang-1* clang-2* clang++-*:
  does: build
  options: >-
    -c -S -E -v -w -s -M -MM -MD -MMD -MP -dM -O=? -g=? -I= -L= -l= -D= -U= -x= -std= --std= -stdlib= -pedantic -pedantic-errors
    -ansi -pthread -pipe -pg -shared -static -rdynamic -nostdlib -isystem= -arch= -framework= --target= --coverage --version
    -dumpversion -dumpfullversion -dumpmachine -print-search-dirs -print-file-name= -print-prog-name= -print-resource-dir
  flags:
    -o= -MF=: write-file
    -include=: read-file
    -W=?: {"l,* a,* p,*": unknown (passes flags to another program), "*": text}
    -f=?: {"*/* *plugin* dump* opt-info* module-mapper*": unknown (can load a plugin or write a file), "*": text}
    -m=?: {llvm*: unknown (passes flags to another program), "*": text}
  operands: {"@*": unknown (takes flags from a file), "*": read-file}
  when:
    - count: 0
      only: -v --version -dumpversion -dumpfullversion -dumpmachine -print-search-dirs -print-file-name -print-prog-name -print-resource-dir
      does: read
  examples: |
    gcc -v => read
    cc -dumpmachine => read
    g++ -std=c++20 -O2 -Wall -Iinclude a.cc -lm -o app => build write write:app
    clang -fsyntax-only a.c => build
    gcc -fplugin=x.so a.c => unknown
    gcc -wrapper sh a.c => unknown
    gcc @flags => unknown

clang-format clang-format-*:
  does: build
  style: words
  options: -i -n --dry-run --Werror --style= --fallback-style= --lines= --verbose --dump-config --assume-filename=
  operands: read-file...
  when:
    - {flag: -i, does: build write, operands: write-file...}
  examples: |
    clang-format -i a.c => build write write:a.c

clang-tidy clang-tidy-*:
  does: build
  style: words
  options: -p= --checks= --header-filter= --warnings-as-errors= --quiet --list-checks --dump-config
  flags:
    --fix --fix-errors: write
  operands: {"-std=* -I* -D* -W*": text, "-* @*": unknown (passes flags to the compiler), "*": read-file}

cppcheck:
  does: build
  options: -q -j= -I= -D= --enable= --std= --quiet --suppress= --error-exitcode= --inconclusive --force --language=
  operands: read-file...

pkg-config pkgconf:
  does: read
  env: PKG_CONFIG_PATH
  options: >-
    --cflags --libs --static --modversion --exists --list-all --variable= --print-variables --print-requires --print-errors
    --atleast-version= --cflags-only-I --libs-only-l --libs-only-L
  examples: |
    pkg-config --cflags --libs openssl => read

# A word that starts with @ names a file of more flags.
.binutil:
  does: read
  operands: {"@*": unknown (takes flags from a file), "*": read-file}

nm llvm-nm:
  like: .binutil
  options: >-
    -a -A -C -D -g -j -l -m -n -o -p -P -r -S -s -u -U -t= -f= --demangle=? --dynamic --extern-only --defined-only --undefined-only
    --print-size --size-sort --numeric-sort --reverse-sort --radix= --format= --line-numbers
  examples: |
    nm -DC --defined-only lib.so => read read:lib.so
    nm --plugin x.so a.o => unknown

objdump llvm-objdump:
  like: .binutil
  options: >-
    -a -C -d -D -f -g -h -l -p -r -R -s -S -t -T -w -x -z -j= -M= -b= -m= --disassemble=? --disassemble-all --demangle=? --source
    --section= --section-headers --headers --file-headers --private-headers --all-headers --syms --dynamic-syms --reloc
    --full-contents --no-show-raw-insn --start-address= --stop-address= --dwarf=? --wide --line-numbers
  examples: |
    objdump -d -M intel app => read

readelf llvm-readelf size c++filt addr2line:
  like: .binutil
  any-flag: true
  examples: |
    readelf -Wa app => read

otool:
  like: .binutil
  options: -L -l -h -D -f -t -v -V

ldd:
  does: read
  options: -v -u -d -r --verbose --unused
  operands:
    "*..*": build read-file (may run the program's own loader)
    "/bin/* /sbin/* /usr/* /lib/* /lib64/*": read-file
    "*": build read-file (may run the program's own loader)
  examples: |
    ldd /usr/bin/git => read
    ldd ./app => build

ar:
  does: write exec (changes an archive)
  ordered: true
  operands: text, write-file, read-file...
  when:
    - {first: t tv, count: 2, does: read, operands: "text, read-file"}

strip ranlib:
  does: write
  options: -s -g -x -S --strip-all --strip-debug --strip-unneeded
  operands: {"@*": unknown (takes flags from a file), "*": write-file}

gdb lldb valgrind dlv:
  does: unknown (runs a program under its control)
  any-flag: true

protoc:
  does: write exec (runs code generators)
  any-flag: true

buf:
  commands:
    lint build: {does: build, options: --error-format= --path=, operands: read-file}
    format: {does: build, options: -d --diff --exit-code, flags: {-w --write: write}, operands: read-file}
    generate: {does: write exec (runs code generators), any-flag: true}
    push: {like: .package-publish}

shellcheck:
  does: read
  any-flag: true
  help: --help --version -V
  options: -e= -f= -i= -o= -s= -S= -P= -x -a --exclude= --format= --shell= --severity=
  operands: read-file...
  examples: |
    shellcheck -x -S warning run.sh => read read:run.sh

shfmt:
  does: read
  style: words
  options: -d -l -s -f -w -i= -ln= -ci -bn -sr -kp -fn --diff --list --write --indent= --simplify
  operands: read-file...
  when:
    - {flag: -w --write, does: build write, operands: write-file...}
  examples: |
    shfmt -i 2 -w run.sh => build write write:run.sh

hadolint yamllint:
  does: build
  help: --help -h --version -v
  options: -f= -d= -s -t= --format= --strict --no-warnings --ignore= --no-fail --no-color --failure-threshold= --config-data=
  flags:
    -c= --config= --config-file=: read-file
  operands: read-file...
  examples: |
    yamllint -d relaxed . => build

actionlint:
  does: build
  style: words
  help: --help -h --version -version
  options: -color -no-color -oneline -verbose -ignore= -format=
  operands: read-file...
  examples: |
    actionlint -shellcheck ./x => unknown

markdownlint markdownlint-cli2 cspell codespell typos vale:
  does: build
  options: -q --quiet --disable= --ignore= --skip= --no-progress --dot --json --format=
  flags:
    --config=: read-file
    --fix -w --write-changes: ""
  operands: read-file...
  when:
    - {flag: --fix, does: build write, operands: write-file...}
