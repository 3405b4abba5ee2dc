ls:
  like: .harmless
  operands: list-file...
  default: .
cat head:
  like: .harmless
  options: -n=
  operands: read-file...
grep:
  like: .harmless
  operands: text, read-file...
touch:
  does: write
  operands: write-file...
rm:
  does: delete destructive
  any-flag: true
  operands: delete-tree...
git:
  commands:
    status: {does: read, any-flag: true}
    commit: {does: write routine, any-flag: true}
