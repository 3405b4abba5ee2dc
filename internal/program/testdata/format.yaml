# Made-up programs, for the parts of the format that do not depend on a real one.

git:
  like: git
  commands:
    st: read
  examples: |
    git st => read
    git reset --hard => write destructive

db:
  does: read
  operands: none
  flags:
    -c=: sql
  when:
    - {without: -c, input: sql}
  examples: |
    db -c 'SELECT count(*), max(a) FROM t WHERE b IN (1, 2) LIMIT 5;' => read
    db -c "select 'drop table t; --'" => read
    db -c '\dt' -c '.schema t' -c 'pragma table_info(t)' => read
    db -c 'explain select 1; show tables' => read
    db -c 'insert into t values (1)' => exec
    db -c 'update t set a = 1 where b = 2' => exec
    db -c 'select * into u from t' => exec
    db -c 'pragma journal_mode = off' => exec
    db -c 'update t set a = 1' => exec delete destructive
    db -c 'select 1; DROP TABLE t' => exec delete destructive
    db -c 'with d as (delete from t returning a) select * from d' => exec delete destructive
    db -c 'select pg_terminate_backend(1)' => unknown
    db -c '\! rm x' => unknown
    db -c 'select /*! 1 */' => unknown
    db -c "select * from $table" => unknown
    db <<< 'truncate t' => exec delete destructive
    echo 'select 1' | db => read
    db < dump.sql => unknown

api:
  does: network
  operands: graphql
  examples: |
    api '{ viewer { login } }' => read network
    api 'mutation { close(id: 1) }' => network exec

tasks:
  does: read
  operands: target...
  env: TASK_* PYTHONPATH
  examples: |
    tasks test:unit lint => build
    tasks assembleDebug => build
    tasks deploy => exec
    tasks build-and-publish => exec
    tasks db:reset => exec destructive
    TASK_COLOR=1 PYTHONPATH=. tasks test => build
    NODE_OPTIONS=x tasks test => unknown build
    node_modules/.bin/tasks => build

lang3.*:
  does: unknown
  ordered: true
  flags:
    -c=: code
  commands:
    -m:
      commands:
        tasks: {like: tasks}
  examples: |
    lang3.12 -m tasks test => build
    lang3.12 -m ls => unknown
    lang3.12 -c 'shutil.rmtree("x")' => unknown delete destructive

cloud:
  style: words
  ignore-case: true
  groups: beta vm
  options: -zone=
  flags:
    -dry-run=: {client: dry-run, none: text}
  commands:
    list describe-*: read network
    delete: network delete destructive
    run: {does: build wrapper, operands: command...}
  examples: |
    cloud beta vm --zone a LIST => read network
    cloud describe-disks -zone=a => read network
    cloud vm delete a => network delete destructive
    cloud delete a -dry-run=client => read network
    cloud delete a -dry-run=client -dry-run=none => network delete destructive
    cloud run cat notes.txt => build read:notes.txt
    cloud vm restart => unknown

./tools/check: build
