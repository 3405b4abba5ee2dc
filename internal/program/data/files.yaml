# Tools that list, find, copy and remove files.

ls dir vdir gls:
  like: .harmless
  options: -l -a -A -h -t -r -S -d -F -1 -i -p -n -s -G -I= --ignore= --hide= --sort= --time-style= --color=?
  flags:
    -R --recursive: ""
  operands: list-file...
  default: .
  when:
    - {flag: -R, operands: list-tree...}
  examples: |
    ls => read read:.
    ls -la src /tmp => read read:src read:/tmp
    ls $ANYTHING => read

eza exa lsd:
  like: .harmless
  operands: list-tree...
  default: .

tree:
  does: read
  any-flag: true
  options: -a -d -f -i -h -F -C -L= -P= -I= --filelimit= --charset= --sort= --dirsfirst --gitignore --noreport
  flags:
    -o=: write-file
    -R: write exec (writes an index into each folder)
  operands: list-tree...
  default: .
  examples: |
    tree -L 2 -I 'node_modules|dist' => read
    tree -o out.txt => write write:out.txt

stat gstat:
  like: .harmless
  options: -c= --format= --printf= -L -f
  operands: list-file...
  when:
    - {flag: -c=%s -c=%Y, only: -c -L, count: 1, does: read prints-number}
  examples: |
    stat -c '%s %n' .env => read

du:
  like: .harmless
  options: -s -h -a -c -k -m -x -d= -B= -t= --max-depth= --exclude= --threshold=
  operands: list-tree...
  default: .

df lsattr getfacl namei pathchk mountpoint:
  like: .harmless
  operands: list-file...

readlink greadlink:
  like: .harmless
  options: -f -e -m -n
  operands: list-file...
  when:
    - {flag: -f -e, only: -f -e, count: 1, does: read prints-path}

realpath grealpath:
  like: .harmless
  options: --relative-to= --relative-base= -e -m -s
  operands: list-file...
  when:
    - {only: -e, count: 1, does: read prints-path}
  examples: |
    find "$(realpath src)" -name '*.go' => read

file:
  does: read
  any-flag: true
  options: -b -i -I -L -z -k --mime --mime-type --mime-encoding --brief -F= -e=
  flags:
    -C --compile: write exec (writes a compiled magic file)
    -f= --files-from=: list-file
  operands: list-file...
  examples: |
    file -b main.go => read
    file -C -m magic => write exec

find gfind bfs:
  does: read
  style: words
  options: >-
    ( ) -a -and -H -L -P -E -x -s -d -O1 -O2 -O3 -depth -daystart -follow -mount -xdev -noleaf -nowarn
    -ignore_readdir_race -maxdepth= -mindepth= -regextype= -type= -xtype=
    -lname= -ilname= -size= -empty -perm= -readable -writable -executable -user= -group= -uid= -gid=
    -nouser -nogroup -links= -inum= -samefile= -fstype= -amin= -atime= -cmin= -ctime= -mmin= -mtime= -Bmin= -Btime=
    -used= -newer= -anewer= -cnewer= -newermt= -newerat= -newerct= -newerBt= -true -false -prune -quit
    -print -print0 -printf= -ls
  flags:
    -name= -iname=: name-filter
    -path= -ipath= -wholename= -iwholename= -regex= -iregex=: name-pattern
    "-o -or -not ! ,": widens
    -delete: delete destructive (deletes what it finds)
    -exec -ok: found-command
    -execdir -okdir: found-command elsewhere
    -fprint= -fprint0= -fls=: write-file
    -fprintf==: write exec (writes a file)
  operands: list-tree...
  default: .
  when:
    - {flag: -delete, operands: delete-found...}
    - {without: -printf -ls -exec -execdir -fprint -fprintf, does: read prints-names}
  examples: |
    find . -name '*.go' -not -path './vendor/*' => read
    find src \( -name '*.ts' -o -name '*.js' \) -mtime -2 -size +1k -print0 => read
    find . -path ./node_modules -prune -o -type f -print => read
    find . -name -delete => read
    find . -type f -exec grep -l TODO {} + => read
    find . -name '*.go' -exec sed -n 1p {} \; => read
    find . -exec sh -c 'wc -l "$1"' _ {} \; => read
    find . -exec sh -c 'wc -l {}' \; => unknown
    find . -name '*.pyc' -delete => delete destructive delete:*.pyc
    find / -delete => delete destructive delete:/
    find ~ -name '*.tmp' -delete => delete destructive !delete:/home/me
    find ~ -delete -name '*.tmp' => delete destructive delete:/home/me
    find ~ ! -name '*.go' -delete => delete destructive delete:/home/me
    find / -exec rm -rf {} + => delete destructive delete:/*
    find . -exec sed -i s/a/b/ {} + => write
    find . -fprint out => write write:out
    find . -name '*.go' | sort | while read -r f; do sed -n 1p "$f"; wc -l < "$f"; done => read
    find . -printf '%f\n' | while read -r f; do sed -n 1p "$f"; done => unknown
    find . -name '*.go' | xargs -I{} sed -n 1p {} => read
    find . $TEST => unknown

fd fdfind:
  does: read
  any-flag: true
  options: >-
    -H -I -u -s -i -g -F -a -l -L -p -0 -1 --hidden --no-ignore --glob -d= --max-depth= --min-depth= -t= --type=
    -e= --extension= -E= --exclude= -S= --size= --changed-within= --changed-before= -c= --color= -j= --max-results=
  flags:
    -x --exec -X --exec-batch: each-command
    --base-directory= -C=: dir
    --search-path=: list-tree
  operands: name-pattern, list-tree...
  default: .
  examples: |
    fd -e go -t f . src => read
    fd -e go -x wc -l => read
    fd -e tmp -X rm => delete destructive
    fd -Hx rm {} => delete destructive
    fd -x sh -c 'cat {/}' => unknown

locate plocate mlocate mdfind mdls:
  like: .harmless
  touches: {/: list-file}

mkdir:
  does: write
  any-flag: true
  options: -p -v -m= --mode= --parents
  operands: write-file...
  examples: |
    mkdir -p a/b => write write:a/b

touch:
  does: write
  any-flag: true
  options: -a -c -m -d= -t= -r= --date= --reference=
  operands: write-file...
  examples: |
    touch -d yesterday x => write write:x !write:yesterday

mkfifo:
  like: mkdir

mktemp:
  does: write prints-path
  options: -d -q -t --directory --suffix= --tmpdir=? -p=
  touches: {/tmp/tmp.*: write-file}
  when:
    - {count: 1+, does: write, operands: write-file}
    - {flag: -p --tmpdir, does: write}
  examples: |
    d=$(mktemp -d) && rm -rf "$d" => write delete destructive !delete:/*

cp gcp:
  does: write
  options: >-
    -p -v -u -L -P -H -d -x -b -c --verbose --update=? --preserve=? --no-preserve= --dereference --no-dereference
    --backup=? --reflink=? --sparse= --remove-destination
  flags:
    -r -R -a --recursive --archive: ""
    -T --no-target-directory: ""
    -n --no-clobber: keeps-files
    -f -i --force --interactive: widens
    -t= --target-directory=: destination
    -s --symbolic-link: exec (makes links)
    -l --link: exec (makes links)
    --parents: exec (makes folders)
  operands: read-tree..., destination
  when:
    - {flag: -t, operands: read-tree...}
    - {first: /dev/null /dev/zero, does: write destructive (empties a file)}
    # Both put what the folder holds into the destination, the second on macOS.
    - {flag: [-r, -T], operands: "read-tree..., destination write-tree"}
    - {flag: -r, first: "*/", operands: "read-tree..., destination write-tree"}
  examples: |
    cp notes.txt copy.txt => write read:notes.txt write:copy.txt
    cp notes.txt main.go src => write write:src/notes.txt write:src/main.go
    cp -t /tmp notes.txt => write write:/tmp/notes.txt
    cp /dev/null notes.txt => write destructive
    cp notes.txt ~/.bashrc => write destructive
    cp disk.img /dev/sda => write destructive write:/dev/sda

mv gmv:
  does: write
  options: -f -i -n -v -u -b -T --force --interactive --no-clobber --verbose --update=? --backup=? --no-target-directory
  flags:
    -t= --target-directory=: destination
  operands: read-tree write-tree..., destination
  when:
    - {flag: -t, operands: read-tree write-tree...}
    - {operand: /dev/null, does: write delete destructive (throws a file away)}
    - {first: / /bin /boot /etc /home /lib /usr /var, does: write destructive (moves a part of the system)}
  examples: |
    mv notes.txt src/ => write write:notes.txt write:src/notes.txt
    mv notes.txt /dev/null => write delete destructive
    mv /etc /tmp/etc => write destructive

ln:
  does: write exec (makes a link, through which later commands reach another file)
  any-flag: true
  options: -f -n -v -r -T
  flags:
    -s --symbolic: ""
    -t= --target-directory=: destination
  operands: read-file..., destination
  when:
    - {flag: -t, operands: read-file...}
    - {count: 1, operands: read-file, touches: {./*: write-file}}
  examples: |
    ln -s ~/.ssh/id_rsa key => write exec read:/home/me/.ssh/id_rsa write:key

install:
  does: write exec (installs files)
  options: -D -d -v -p -c -b -m= -o= -g= --mode= --owner= --group=
  flags:
    -t= --target-directory=: destination
  operands: read-file..., destination
  when:
    - {flag: -d, operands: write-file...}
    - {flag: -t, operands: read-file...}

rename:
  does: unknown (renames files by a script)
  any-flag: true
  operands: text, write-file...

rm grm:
  does: delete destructive (deletes files for good)
  any-flag: true
  options: -f -i -I -v -d --force --verbose --no-preserve-root
  flags:
    -r -R --recursive: ""
  operands: delete-file...
  when:
    - {flag: -r, operands: delete-tree...}
  examples: |
    rm notes.txt => delete destructive delete:notes.txt
    rm -rf build dist => delete destructive delete:build delete:dist
    rm -- -rf => delete destructive delete:-rf
    rm link => delete destructive delete:link !delete:/etc
    rm -r link/ => delete destructive delete:/etc
    rm --help => read

unlink shred srm wipe:
  does: delete destructive (deletes files for good)
  any-flag: true
  options: -n= -s= --iterations= --size=
  operands: delete-tree...
  examples: |
    shred -u -n 3 notes.txt => delete destructive delete:notes.txt

rmdir:
  does: delete (removes an empty folder)
  any-flag: true
  operands: delete-file...
  examples: |
    rmdir build => delete

trash trash-put:
  does: delete (moves files to the trash)
  any-flag: true
  operands: delete-tree...

trash-empty: delete destructive (empties the trash)

truncate:
  does: write destructive (cuts a file short)
  options: -c -o -r= --no-create --reference=
  flags:
    -s= --size=: text
  operands: write-file...
  when:
    - {flag: -s=+*, does: write}
  examples: |
    truncate -s 0 notes.txt => write destructive
    truncate -s +1M notes.txt => write

fallocate:
  does: write
  options: -l= -o= --length= --offset=
  operands: write-file

dd:
  does: read
  operands:
    of=/dev/null of=/dev/stdout of=/dev/stderr: text
    of=*: write-file destructive (overwrites a file or a disk)
    if=*: read-file
    bs=* ibs=* obs=* count=* skip=* seek=* conv=* status=* iflag=* oflag=*: text
  examples: |
    dd if=main.go bs=1 count=16 => read read:main.go
    dd if=/dev/zero of=/dev/sda bs=1M => write destructive write:/dev/sda

chmod:
  does: write (changes permissions)
  options: -v -c -f -h --verbose --changes --no-preserve-root
  flags:
    -R --recursive: destructive (replaces the permissions of a whole tree)
    -x -w -r -X -s -t: first-operand
    --reference=: list-file first-operand
  operands: text, write-file...
  when:
    - {flag: -R, operands: "text, write-tree..."}
    - {first: "*+*s* *=*s* 47* 27* 67*", does: write exec (lets a program run as its owner)}
  examples: |
    chmod +x run.sh => write write:run.sh
    chmod -x run.sh => write write:run.sh
    chmod u+s run => write exec
    chmod -R 777 / => write destructive

chown chgrp:
  does: write exec (changes who owns files)
  any-flag: true
  flags:
    -R --recursive: destructive (replaces the owners of a whole tree)
    --reference=: list-file first-operand
  operands: text, write-file...
  when:
    - {flag: -R, operands: "text, write-tree..."}

chattr setfacl chflags:
  does: write exec (changes who can use files)
  any-flag: true
  operands: write-tree...

sync: {does: exec (flushes the disks), any-flag: true}
