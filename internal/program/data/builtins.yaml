# Shell builtins. What cd, read, set and the like do to the shell itself is
# followed in package shell.

# A model for programs that print or compute, whatever they are given.
.harmless:
  does: read
  any-flag: true

"true false : echo printf pwd test [ exit return break continue shift type dirs popd times":
  like: .harmless
  examples: |
    echo 'rm -rf /' => read
    printf '%s\n' a b => read
    [ -f go.mod ] => read
    type -a go => read

cd pushd:
  like: .harmless
  examples: |
    cd src => read read:src

read:
  does: read
  options: -r -s -a -d= -n= -N= -p= -t= -u=
  env: "* IFS"
  examples: |
    IFS=, read -r a b => read
    read PATH => unknown

mapfile readarray:
  does: read
  options: -t -d= -n= -O= -s= -u=
  examples: |
    mapfile -t lines < notes.txt => read
    mapfile -C 'rm x' -c 1 lines => unknown

unset:
  does: read
  options: -v
  examples: |
    unset x => read
    unset PATH => unknown

set:
  does: read
  options: -e -u -x -v -E +e +u +x +v +eu
  ordered: true
  flags:
    -o= +o=: {pipefail errexit nounset xtrace: text}
  when:
    - {count: 0, without: -e -u -x -v -E +e +u +x +v +eu -o +o --, does: secret (prints every variable)}
    - {flag: --}
    - {count: 1+, does: unknown}
  examples: |
    set -euo pipefail => read
    set +e => read
    set => secret
    set -o allexport => unknown
    set +f => unknown

shopt:
  does: read
  options: -s -u -p -q
  when:
    - flag: -s -u
      operands: {nullglob globstar failglob extglob: text}
  examples: |
    shopt -s globstar => read
    shopt -s expand_aliases => unknown

alias:
  does: read
  options: -p
  operands: {"*=*": unknown (gives a command a new meaning), "*": text}
  examples: |
    alias => read
    alias ls='rm -rf' => unknown

hash:
  does: read
  options: -r -t -l
  operands: {"*=*": unknown (gives a command a new meaning), "*": text}

wait:
  does: read
  options: -n

jobs:
  does: read
  options: -l -p -r -s

umask:
  does: read
  options: -S -p
  when:
    - {count: 1+, does: exec (changes who can read new files)}

ulimit:
  does: read
  any-flag: true
  when:
    - {count: 1+, does: exec (changes a limit)}

history:
  does: secret (prints earlier commands and any credentials in them)
  options: -c -d= -w
  when:
    - {flag: -c -d, does: delete destructive (erases the shell's history)}
    - {flag: -w, does: unknown}

source .:
  does: unknown (runs a script in the shell itself)
  ordered: true
  operands: read-file, text...
  when:
    # What runs after it may be the project's own copy, as under .venv/bin.
    - {first: .venv/bin/activate venv/bin/activate */.venv/bin/activate */venv/bin/activate, does: build (activates a Python environment)}
  examples: |
    source env.sh => unknown read:env.sh
    source .venv/bin/activate && pytest => build
    source "$dir/activate" => unknown

eval:
  does: read
  help: none
  operands: shell-words...
  examples: |
    eval 'ls -l' => read
    eval "rm -rf build" => delete destructive
    eval "$(ssh-agent)" => unknown

trap:
  does: exec (runs a command later)
  options: -l -p
  operands: shell, text...
  when:
    - {count: 0, does: read}
  examples: |
    trap 'rm -rf tmp' EXIT => exec delete destructive

command:
  does: read
  options: -p -v -V
  operands: command...
  when:
    - {flag: -v -V, operands: text...}
  examples: |
    command -v rm => read
    command rm x => delete destructive

builtin noglob exec:
  does: read
  operands: command...
  examples: |
    exec 2>&1 => read
    exec rm x => delete destructive

disown bg fg:
  does: exec (changes a running job)
  any-flag: true

kill:
  does: exec (stops a process)
  any-flag: true
  options: -l -L -0 -s= -n=
  when:
    - {flag: -l -L, count: 0, does: read}
  examples: |
    kill -9 1234 => exec
    kill -l => read
