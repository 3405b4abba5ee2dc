# Archives and compression.

tar gtar bsdtar:
  does: unknown
  style: tar
  options: >-
    -v -z -j -J -a -Z -p -k -m -h -o -S --verbose --gzip --gunzip --bzip2 --xz --zstd --lzma --auto-compress --exclude=
    --exclude-vcs --exclude-vcs-ignores --strip-components= --wildcards --no-anchored --no-same-owner --same-owner
    --numeric-owner --owner= --group= --mode= --mtime= --sort= --format= --preserve-permissions --keep-old-files
    --skip-old-files --overwrite --dereference --one-file-system --no-recursion --null --totals --full-time --no-xattrs
  flags:
    -t --list -d --diff --compare: ""
    -x --extract --get: ""
    -c --create -r --append -u --update: ""
    -O --to-stdout: ""
    -f= --file=: {"*:*": network exec (uses an archive on another machine), "*": text}
    -C= --directory=: dir
    -T= --files-from=: unknown read-file (takes names and flags from a file)
    -X= --exclude-from=: read-file
    -P --absolute-names: exec (can write anywhere)
    --remove-files --delete --recursive-unlink: delete destructive (deletes files)
    -I= --use-compress-program= --to-command= --checkpoint-action= -F= --info-script= --rsh-command=: unknown (runs another program)
  when:
    - {flag: -c, does: read, operands: read-tree..., values: {-f: {"-": text, "*": write-file either-dir}}}
    - {flag: [-x, -O], does: read, values: {-f: read-file either-dir}}
    - {flag: -x, does: write (unpacks files), touches: {./*: write-tree}, values: {-f: read-file either-dir}}
    - {flag: -t, does: read, values: {-f: list-file either-dir}}
  examples: |
    tar tzf a.tgz => read read:a.tgz
    tar -tvf a.tar --wildcards '*.go' => read
    tar -xOf a.tar README => read
    tar xzf a.tgz -C /tmp => write write:/tmp/*
    tar czf out.tgz src => write write:out.tgz read:src
    tar cf - src | wc -c => read
    tar -cf a.tar --remove-files src => write delete destructive
    tar -tf a.tar --checkpoint-action=exec=sh => unknown
    tar -tf host:a.tar => network exec

zip:
  does: write
  options: "-r -q -v -j -u -y -X -D -# -x -i --recurse-paths --quiet --exclude"
  flags:
    -m --move: delete destructive (deletes the files that it packs)
    -d --delete: delete destructive (deletes from an archive)
  operands: write-file, read-tree...
  examples: |
    zip -r out.zip src => write write:out.zip
    zip -rm out.zip src => write delete destructive
    zip out.zip a -T -TT sh => unknown

unzip:
  does: write (unpacks files)
  options: -q -o -n -j -a -u -x -C
  flags:
    -d=: dir
  operands: read-file either-dir, text...
  when:
    - {touches: {./*: write-tree}}
  commands:
    # These only count before the archive's name.
    -l -ql -lq -qql -t -tq -qt -v -p -c -qc -z -Z -Z1: {does: read, options: "-1", operands: "read-file, text..."}
  examples: |
    unzip -l a.zip => read
    unzip -p a.jar META-INF/MANIFEST.MF => read
    unzip a.zip '*' -l => unknown write
    unzip -o a.zip -d out => write write:out/*

zipinfo:
  like: .harmless
  operands: list-file, text...

gzip gunzip pigz bzip2 bunzip2 xz unxz lzma:
  does: write (replaces files)
  options: "-d -k -f -q -v -n -z -# -T= --decompress --keep --force --quiet --verbose --best --fast"
  flags:
    -c --stdout --to-stdout -t --test: ""
    -l --list: ""
    -r --recursive: exec (replaces a whole tree of files)
  operands: read-file write-file packed-file...
  when:
    - {flag: -c -l, does: read, operands: read-file...}
    - {count: 0, does: read}
  examples: |
    gzip -dc a.gz => read
    gunzip .mcp.json.gz => write write:.mcp.json
    gzip -9 notes.txt => write write:notes.txt
    cat notes.txt | gzip | wc -c => read

zstd unzstd:
  like: gzip
  flags:
    -o=: write-file
    --rm: write

7z 7za 7zz:
  any-flag: true
  commands:
    l t: {does: read, any-flag: false, style: words, options: -slt -ba, operands: "read-file, text..."}
    x e a u: {does: write exec (packs or unpacks files), touches: {./*: write-tree}}
    d: delete destructive (deletes from an archive)
