# Shells, and programs that start another program.

sh bash dash ash zsh ksh:
  does: unknown (runs a script that cannot be checked)
  ordered: true
  options: -c -e -u -x -v -l -s -n --login --norc --noprofile --posix
  flags:
    -o=: {pipefail errexit nounset xtrace: text}
  operands: read-file, text...
  when:
    - {flag: -n, first: +*}
    - {flag: -n, does: read}
    - {flag: -c, does: read, operands: shell-params...}
    - {count: 0, piped: true, does: read, input: shell}
  examples: |
    bash -c 'ls | wc -l' => read
    bash -euo pipefail -c 'cat "$1"' _ .env => read read:.env
    bash -lc 'cd src && rm a.go' => delete destructive delete:src/a.go
    bash -n run.sh => read
    bash -n +n run.sh => unknown
    bash run.sh => unknown read:run.sh
    echo 'rm -rf src' | sh => delete destructive
    cat run.sh | sh => unknown
    sh -c "$script" => unknown
    BASH_ENV=x bash -c ls => unknown

fish csh tcsh nu pwsh powershell:
  does: unknown (runs a script that cannot be checked)
  any-flag: true
  flags:
    -c= --command=: code

env:
  does: read
  options: -i -0 -v -u= --unset= --ignore-environment
  flags:
    -C= --chdir=: dir
  operands: env-command...
  when:
    - {count: 0, does: secret (prints the environment and any credentials in it)}
  examples: |
    env LC_ALL=C sort notes.txt => read
    env -C /tmp rm old.log => delete destructive delete:/tmp/old.log
    env LD_PRELOAD=x.so ls => unknown
    env -S 'rm x' => unknown
    env | sort => secret
    env A=1 => secret

sudo doas:
  does: exec wrapper (runs it as another user)
  options: -n -E -H -S -k -K -b -A -v -l -u= -g= -p= --user= --group= --non-interactive --preserve-env=? --set-home
  flags:
    -D= --chdir=: dir
    -i --login: unknown elsewhere (starts a shell)
    -s --shell: unknown (starts a shell)
  operands: env-command...
  when:
    - {count: 0}
  examples: |
    sudo ls => exec
    sudo -v => exec
    sudo -u root rm -rf / => exec delete destructive delete:/

su runuser:
  does: unknown (starts a shell as another user)
  any-flag: true
  flags:
    -c= --command=: shell

timeout gtimeout:
  does: read
  ordered: true
  options: -k= -s= -v --kill-after= --signal= --preserve-status --foreground --verbose
  operands: text, command...
  examples: |
    timeout 5 ls -l => read
    timeout -s KILL 5 rm x => delete destructive
    timeout $n ls => unknown

nice:
  does: read
  options: "-n= --adjustment= -#"
  operands: command...

ionice:
  does: read
  options: -c= -n= -t
  operands: command...

stdbuf:
  does: read
  options: -i= -o= -e= --input= --output= --error=
  operands: command...

# Without a terminal, nohup writes no nohup.out.
nohup chronic unbuffer busybox:
  does: read
  operands: command...
  examples: |
    nohup rm x => delete destructive

setsid caffeinate:
  does: exec wrapper (runs it apart from the shell)
  options: -f -w -i -d -s
  operands: command...

time gtime:
  does: read
  options: -p -v -l -h -a -f= --format= --verbose --portability --append
  flags:
    -o= --output=: write-file
  operands: command...
  examples: |
    /usr/bin/time -v ls => read
    /usr/bin/time -o out ls => write write:out

flock:
  does: write wrapper (makes a lock file)
  options: -n -x -s -u -w= --nonblock --timeout=
  flags:
    -c= --command=: shell
  operands: write-file, command...

watch:
  does: read
  options: -n= -d=? -t -b -e -g -c --interval= --differences=? --no-title --color
  flags:
    -x --exec: ""
  operands: shell-words...
  when:
    - {flag: -x, operands: command...}
  examples: |
    watch -n 2 'ls | wc -l' => read
    watch echo ';' rm x => delete destructive

xargs gxargs:
  does: read appends
  options: -0 -r -t -x -d= -P= -s= -E= --null --no-run-if-empty --verbose --delimiter= --max-procs=
  flags:
    -I= -J=: placeholder
    -i=? --replace=?: {"*": placeholder}
    -n= -L= -l=? --max-args= --max-lines=?: widens
    -a= --arg-file=: read-file
  operands: command...
  examples: |
    find . -name '*.go' | xargs wc -l => read
    git ls-files -z | xargs -0 -n 50 grep -l TODO => read
    ls | xargs => read
    ls | xargs -I{} head -1 {} => read
    ls | xargs -I{} sed -n 1p src/{} => read
    ls | xargs rm -f => delete destructive
    ls | xargs sed -n 1p => unknown
    ls | xargs -i sh -c 'echo {}' => unknown
    ls | xargs sh -c => unknown
    ls | xargs env => unknown

parallel:
  does: unknown (builds shell commands from its input)
  any-flag: true
  options: -j= -n= -N= -I= -P= --jobs= -0 -k
  operands: shell-words...
  examples: |
    ls | parallel -j4 rm {} => unknown delete destructive

chroot nsenter unshare:
  does: unknown (runs a command in another view of the system)
  any-flag: true

strace ltrace:
  does: exec wrapper (traces a program)
  options: -f -c -t -tt -T -y -e= -s= -p=
  flags:
    -o=: {"|* !*": unknown, "*": write-file}
  operands: command...
