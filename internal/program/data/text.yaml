# Tools that read, search and transform text.

# A model for programs that only read the files they are given.
.reader:
  like: .harmless
  operands: read-file...

cat tac rev sum cksum md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum shasum comm cmp tsort expand unexpand fmt pr ptx col colrm zcat gzcat bzcat xzcat zstdcat lzcat:
  like: .reader
  examples: |
    cat -n notes.txt => read read:notes.txt
    cat < notes.txt => read read:notes.txt
    sha256sum *.go => read read:main.go

head tail ghead gtail:
  like: .reader
  options: "-# -n= -c= --lines= --bytes= -q -v -f -F --pid="
  when:
    - {count: 0, only: "-# -n --lines", does: read keeps-lines}
  examples: |
    head -50 notes.txt => read read:notes.txt
    tail -n +2 -f /tmp/old.log => read !read:+2

wc:
  like: .harmless
  options: -l -w -c -m -L
  flags:
    --files0-from=: list-file
  operands: list-file...
  when:
    - {count: 0, only: -l -w -c -m -L, does: read prints-number}
  examples: |
    wc -l src/*.go => read read:src/a.go
    echo $(( $(wc -l < notes.txt) + 1 )) => read

cut:
  like: .reader
  options: -d= -f= -c= -b= --delimiter= --fields= --characters= --output-delimiter=

paste:
  like: .reader
  options: -s -d= --delimiters=

join:
  like: .reader
  options: -t= -1= -2= -j= -a= -v= -e= -o=

column:
  like: .reader
  options: -t -s= -c= -o= -N=

nl:
  like: .reader
  options: -b= -n= -s= -v= -w= -i=

fold:
  like: .reader
  options: -s -w= --width=

od:
  like: .reader
  options: -A= -t= -N= -j=

hexdump hd strings:
  like: .reader
  options: -n= -e=

tr numfmt:
  like: .harmless

base64 base32 basenc:
  does: read
  options: -d -D --decode -w= --wrap= -b= -i --ignore-garbage --base64 --base64url --base32 --base16
  flags:
    -o= --output=: write-file
  operands: read-file...
  examples: |
    base64 -d notes.txt => read
    base64 -i notes.txt -o out => write

iconv:
  does: read
  options: -f= -t= -c -s -l --list --silent --verbose --from-code= --to-code=
  flags:
    -o= --output=: write-file
  operands: read-file...

xxd:
  does: read
  style: words
  options: -a -b -c= -cols= -e -g= -i -l= -len= -o= -p -ps -plain -r -s= -seek= -u -E -C -d
  operands: read-file, replace-file
  examples: |
    xxd -l 64 main.go => read
    xxd -r dump out.bin => write write:out.bin

less more zless zmore:
  does: read
  options: -N -S -R -r -F -X -i -n -s -e -E
  operands: {+G +F: text, +*: unknown (runs a command of its own), "*": read-file}
  examples: |
    less -N notes.txt => read
    less '+!rm x' notes.txt => unknown

bat batcat:
  does: read
  options: >-
    -p -n -A -P -pp --plain --number --show-all -l= --language= -r= --line-range= -H= --style= --color= --theme=
    --paging= --wrap= --decorations= --no-pager
  operands: {cache: unknown, "*": read-file}

sort gsort:
  does: read
  env: "*"
  options: >-
    -b -d -f -g -i -M -h -n -R -r -V -c -C -m -s -u -z -k= -t= -S= --key= --field-separator= --buffer-size= --parallel=
    --sort= --ignore-leading-blanks --dictionary-order --ignore-case --general-numeric-sort --month-sort
    --human-numeric-sort --numeric-sort --random-sort --reverse --version-sort --check=? --merge --stable --unique
    --zero-terminated --debug
  flags:
    -o= --output=: replace-file
    -T= --temporary-directory=: write-file
    --files0-from=: file-list
    --compress-program=: unknown (runs another program)
  operands: read-file...
  when:
    - {count: 0, only: -u -r -f -n -V, does: read keeps-lines}
  examples: |
    sort -t: -k3,3nr notes.txt => read
    sort -uo out notes.txt => write write:out
    sort notes.txt --out=x => unknown write
    sort --compress-program=sh => unknown

uniq:
  does: read
  env: "*"
  options: -c -d -D -u -i -z -f= -s= -w= --count --repeated --unique --ignore-case --all-repeated=? --group=? --skip-fields= --check-chars=
  operands: read-file, replace-file
  examples: |
    uniq -c notes.txt => read
    uniq notes.txt out => write write:out
    uniq src/*.go => write write:src/b.go

shuf:
  does: read
  options: -e -r -z -n= -i= --head-count= --input-range= --random-source=
  flags:
    -o= --output=: replace-file
  operands: read-file...

tee:
  does: read
  env: "*"
  options: -i -p
  flags:
    -a --append: ""
  operands: replace-file...
  when:
    - {flag: -a, operands: write-file...}
  examples: |
    ls | tee /dev/stderr => read
    ls | tee -a out.log => write write:out.log
    echo x | sudo tee /etc/passwd => write exec destructive

sponge:
  like: tee

split csplit:
  does: write
  options: -l= -b= -n= -a= -d -C= -k -s -z --lines= --bytes= --number= --additional-suffix= --numeric-suffixes=?
  operands: read-file, write-file...
  touches: {./x*: write-file}
  examples: |
    split -l 100 notes.txt part => write
    split --filter='rm x' notes.txt => unknown

dos2unix unix2dos:
  does: write
  options: -k -q -v -f -o
  operands: write-file...

grep egrep fgrep ggrep zgrep zegrep bzgrep xzgrep:
  like: .harmless
  options: >-
    -E -F -G -P -i -v -w -x -o -q -s -n -h -H -b -a -I -z -Z -U -T -# -A= -B= -C= -m= -D= --after-context=
    --before-context= --context=? --max-count= --exclude= --exclude-dir= --color=? --colour=? --binary-files= --label=
  flags:
    -e= --regexp=: text first-operand
    -f= --file=: read-file first-operand
    -r -R --recursive --dereference-recursive: ""
    -d= --directories=: text
    -c --count: ""
    -l -L --files-with-matches --files-without-match: ""
    --include=: name-pattern
  operands: text, read-file...
  when:
    - {flag: -r -d, operands: "text, read-tree...", default: .}
    - {flag: -c, only: -c -E -F -P -i -v -w -x, count: 1-2, does: read prints-number}
    - {flag: -n, only: -n -E -F -P -i -v -w -x -m, count: 1-2, does: read prints-numbered}
    - {count: 1, only: -E -F -P -i -v -w -x, does: read keeps-lines}
  examples: |
    grep -rn 'rm -rf' src --include='*.go' => read read:src
    grep -r TODO => read read:.
    grep -A 3 .env notes.txt => read !read:.env
    grep -e a -e b .env => read read:.env
    sed -n "$(grep -n main main.go | head -1 | cut -d: -f1),+20p" main.go => read
    sed -n "$(grep -n main src/*.go | cut -d: -f1)p" main.go => unknown
    grep "$pattern" $files => read

rg:
  does: read
  any-flag: true
  env: "*"
  options: >-
    -i -s -S -v -w -x -F -P -U -o -q -n -N -H -I -l -c -a -u -L -p -z -0 -. --hidden --no-ignore --no-heading --heading
    --line-number --ignore-case --smart-case --fixed-strings --files-with-matches --count --json --multiline --pcre2
    -A= -B= -C= -m= -M= -d= -j= -E= -r= -t= -T= --after-context= --before-context= --context= --max-count=
    --max-columns= --max-depth= --max-filesize= --replace= --type= --type-not= --type-add= --sort= --sortr= --color=
    --colors= --encoding= --threads= --pre-glob= --type-list
  flags:
    -e= --regexp=: text first-operand
    -f= --file=: read-file first-operand
    -g= --glob= --iglob=: name-pattern
    --files: first-operand
    --pre= --hostname-bin=: unknown (runs another program)
  operands: text, read-tree...
  default: .
  when:
    - {flag: --files, operands: "text, list-tree..."}
    - {piped: true, count: 1, without: -e -f, operands: text}
  examples: |
    rg -n --type go 'func main' => read read:.
    rg --files -g '*.go' src => read read:src
    rg -r x y => read
    ls | rg x => read
    rg --pre ./run x => unknown
    rg -n -- "$pattern" src => read

ag ack:
  does: read
  options: >-
    -i -s -S -v -w -l -L -c -n -r -o -Q -u -a -f -H -g= -A=? -B=? -C=? -m= --hidden --ignore= --ignore-dir= --depth=
    --literal --count --nocolor --nogroup --noheading --type= --python --js --ts --go --java --ruby --rust --cpp --cc --php
    --html --css --json --yaml --markdown --shell
  flags:
    -G=: name-pattern
  operands: text, read-tree...
  default: .

sed gsed:
  does: read
  env: "*"
  options: -E -r -s -u -z --regexp-extended --separate --null-data --unbuffered --posix --debug --sandbox --follow-symlinks
  flags:
    -n --quiet --silent: ""
    -e= --expression=: sed first-operand
    -f= --file=: unknown read-file first-operand (takes its script from a file)
    -i=? --in-place=?: {"*/*": unknown (puts its backup in another folder), "*": text}
  operands: sed, read-file...
  when:
    - {flag: [-n, -i=], does: write destructive (keeps only the lines that it prints), operands: "sed, write-file..."}
    - {flag: -i, does: write (edits files in place), operands: "sed, write-file..."}
  examples: |
    sed -n 10,40p main.go => read read:main.go
    sed -n '/^func /,/^}/p' main.go => read
    sed -E 's|a/(b)|w \1|g; /^$/d' notes.txt => read
    sed -n '1{p;q}' notes.txt => read
    sed -e ':a' -e 'N;$!ba' -e 's/\n/ /g' => read
    sed ':a;N;$!ba;s/\n/,/g' => read
    sed 's/[/]/x/;y/ab/cd/' => read
    sed -n "$((3 + 4))p" notes.txt => read
    sed -i 's/a/b/' notes.txt => write write:notes.txt
    sed -i '' -e 's/a/b/' notes.txt => write write:notes.txt
    sed -ni.bak p notes.txt => write
    sed -ni s/a/b/ notes.txt => write destructive
    sed s/a/b/ notes.txt --in-place => write
    sed -n 'w out' notes.txt => write write:out
    sed 's/a/b/gw out' notes.txt => write write:out
    sed '1r .env' notes.txt => read read:.env
    sed 's/.*/date/e' => unknown
    sed "s$((2))a2b2w x1y1" => unknown
    sed '1e date' => unknown
    sed "s/a/$b/" => unknown

awk gawk mawk nawk:
  does: read
  env: "*"
  ordered: true
  options: -F= -v= --field-separator= --assign= --posix --csv
  flags:
    -f= --file=: unknown read-file first-operand (takes its program from a file)
    -i= --include=: {inplace: write exec (edits files in place), "*": unknown}
  operands: awk, read-file...
  examples: |
    awk -F: '$3 > 100 {print $1}' notes.txt => read read:notes.txt
    awk 'NR>=10 && NR<=20' main.go => read
    awk '/a|b/ {n++} END {print n/2, (n > 1)}' => read
    awk '{s+=$1} END {printf "%.1f|%s\n", s/NR, "x"}' => read
    awk -v n="$limit" 'length($0) > n {print FILENAME": "FNR}' main.go => read
    awk 'length > 80' main.go => read
    awk '{a[$1]++} END {for (k in a) print a[k], k}' => read
    awk '{if ($1 > 5) print $2; else print $3}' => read
    awk '/^func/ {getline; print}' main.go => read
    awk '{print > "/dev/stderr"}' => read
    awk '{print > "out"}' => write write:out
    awk '{print > $1}' => unknown
    awk '{print | "sh"}' => unknown
    awk 'BEGIN {"date" | getline d}' => unknown
    awk 'BEGIN {system("rm -rf x")}' => unknown delete destructive
    awk 'BEGIN {print ENVIRON["X"]}' => secret
    gawk -i inplace '{print}' notes.txt => write exec

jq gojq:
  like: .harmless
  options: -r -c -s -n -e -j -a -S -R -M -C --arg== --argjson== --indent= -L=
  flags:
    -f --from-file: ""
    --slurpfile== --rawfile==: read-file
  operands: jq, read-file...
  examples: |
    jq -r '.scripts | keys[]' package.json => read read:package.json
    jq --arg k "$key" '{env: .env[$k]}' a.json => read
    jq -n env => secret
    jq -n '$ENV.HOME' => secret

yq:
  does: read
  options: >-
    -r -c -e -n -N -P -M -C -j -y -Y -S -o= -p= -I= --output-format= --input-format= --indent= --prettyPrint --no-doc
    --no-colors --null-input --exit-status --unwrapScalar=? --raw-output --yaml-output --arg== --front-matter=
  flags:
    -i --inplace --in-place: ""
  groups: e eval ea eval-all
  operands: {"*load*(*": unknown (reads a file that its filter names), "*.yaml *.yml *.json *.toml *.xml": read-file, ".*": jq, "*": jq read-file}
  when:
    - {flag: -i, does: write (edits a file in place), operands: {"*.yaml *.yml *.json *.toml *.xml": write-file, ".* del(*": jq, "*": write-file}}
  examples: |
    yq '.services | keys' compose.yaml => read read:compose.yaml
    yq eval -o=json . a.yml => read
    yq -i '.a = 1' a.yml => write write:a.yml
    yq -s '.name' a.yml => unknown

xmllint:
  does: read
  style: words
  options: --format --noout --xpath= --html --recover --noblanks --nonet --encode=
  flags:
    -o= --output=: write-file
  operands: {"*://*": network exec (fetches a URL), "*": read-file}

diff colordiff:
  like: .harmless
  options: -u -q -r -N -w -b -B -y -i -a -s -U= -x= -I= -W= --exclude= --label= --color=?
  flags:
    --from-file= --to-file=: read-tree
  operands: read-tree...
  examples: |
    diff -ru src /tmp/src => read
    diff <(sort notes.txt) <(sort main.go) => read

diffstat:
  does: read
  options: -p= -w= -s -l
  operands: read-file...

patch:
  does: write (changes the files that the patch names)
  options: -p= -R -N -f -s -t -u -l -b -E -F= --strip= --reverse --forward --force --silent --batch --verbose --fuzz= --no-backup-if-mismatch
  flags:
    --dry-run -C --check: dry-run
    -i= --input=: read-file
    -o= --output= -r= --reject-file=: write-file
    -d= --directory=: dir
  operands: write-file, read-file
  touches: {./*: write-file}
  examples: |
    patch -p1 < fix.diff => write write:*
    patch --dry-run -p1 -i fix.diff => read

envsubst:
  does: secret (prints values from the environment)
  any-flag: true

cloc scc tokei:
  does: read
  options: -e= -t= -s= --exclude= --exclude-dir= --exclude-ext= --include-lang= --type= --sort= --by-file --files --json --quiet --no-cocomo
  flags:
    --vcs=: {git: text}
  operands: list-tree...
  default: .

ed ex vi vim nvim nano emacs:
  does: unknown write (is an editor, which can run any command)
  any-flag: true
  operands: write-file...
