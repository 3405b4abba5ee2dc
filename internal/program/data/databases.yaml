# Database clients. What a statement does is found by scanning it.
#
# A client takes its password from the environment or the home folder. So a query only reads if its
# server is this machine, or has a bare name such as db that only the local network can answer.

.db-host:
  flags:
    -h= --host=:
      "*,*": exec (contacts a server of its own choice)
      "localhost 127.0.0.1 ::1 /*": text
      "*.* *:* 0* 1* 2* 3* 4* 5* 6* 7* 8* 9*": exec (contacts a server of its own choice)
      "*": text

.postgres-client:
  like: .db-host
  env: PGPASSWORD PGUSER PGDATABASE PGPORT PGCONNECT_TIMEOUT PGAPPNAME PGTZ PGCLIENTENCODING
  help: --help --version -V -?
  options: -p= --port= -U= --username= -w --no-password -W --password
  flags:
    -d= --dbname=:
      "*=* *,* *://*/*@* *@*@*": exec (may contact a server of its own choice)
      "*://*@localhost/* *://*@localhost:* *://*@127.0.0.1/* *://*@127.0.0.1:*": text
      "*@* *://*://*": exec (contacts a server of its own choice)
      "*:///* *://localhost/* *://localhost:* *://127.0.0.1/* *://127.0.0.1:*": text
      "*://*": exec (contacts a server of its own choice)
      "*": text
  operands:
    "*=* *,* *://*/*@* *@*@*": exec (may contact a server of its own choice)
    "*://*@localhost/* *://*@localhost:* *://*@127.0.0.1/* *://*@127.0.0.1:*": text
    "*@* *://*://*": exec (contacts a server of its own choice)
    "*:///* *://localhost/* *://localhost:* *://127.0.0.1/* *://127.0.0.1:*": text
    "*://*": exec (contacts a server of its own choice)
    "*": text

psql:
  like: .postgres-client
  does: read network
  options: >-
    -A -t -x -q -X -a -b -e -E -H -n -z -0 -1 -F= -R= -T= -P= -l --list --no-align --tuples-only --expanded --quiet --no-psqlrc
    --echo-all --echo-errors --echo-queries --echo-hidden --html --csv --single-transaction --field-separator= --record-separator= --pset=
  flags:
    -c= --command=: sql
    -f= --file=: read-file unknown (runs SQL that cannot be checked)
    -o= --output= -L= --log-file=: {"|*": unknown (runs another program), "*": replace-file}
    -v= --set= --variable=: {ON_ERROR_STOP=1 ON_ERROR_STOP=on ON_ERROR_STOP=0: text, "*": unknown (sets a variable that can hold SQL)}
  when:
    - {without: -c -f -l --list, input: sql}
  examples: |
    psql -l => read network
    psql -h localhost -U app -d shop -Atc 'select count(*) from users' => read network
    PGPASSWORD=x psql -h db shop -c '\dt+' -c '\d "User"' => read network
    psql postgresql://app:pw@localhost:5432/shop -c 'explain (analyze, buffers) select 1' => read network
    psql -c 'set search_path to a, b; with t(n) as (select 1) select * from t, generate_series(1, 3) as g(i)' => read network
    psql -v ON_ERROR_STOP=1 <<< 'begin read only; select 1; commit' => read network
    psql -h db.example.com -c 'select 1' => network exec
    psql postgres://localhost:x@example.com/shop -c 'select 1' => network exec
    psql 'postgres://localhost/shop?host=example.com' -c 'select 1' => network exec
    psql -c 'select * from pg_shadow' => network secret
    psql -c 'select 1' -o out.txt => network write write:out.txt
    psql -c "update users set name = 'x' where id = 1" => network exec
    psql -c 'DROP TABLE users CASCADE' => network exec delete destructive
    psql -c '\c shop app example.com' => unknown
    printf 'select pg_sleep \\dt\n(select 1)' | psql => unknown
    psql -f schema.sql => unknown read:schema.sql
    psql shop < dump.sql => unknown

pg_isready:
  like: .postgres-client
  does: read network
  options: -q --quiet -t= --timeout=

pg_dump:
  like: .postgres-client
  does: read network
  options: >-
    -s -a -c -C -O -x -v -b -t= -T= -n= -N= -F= -Z= -j= -E= --schema-only --data-only --clean --create --if-exists --no-owner
    --no-privileges --no-acl --no-comments --verbose --inserts --column-inserts --table= --exclude-table= --schema= --exclude-schema=
    --format= --compress= --jobs= --section=
  flags:
    -f= --file=: write-tree
  examples: |
    pg_dump --schema-only shop => read network
    pg_dump -Fc shop -f shop.dump => network write write:shop.dump

pg_dumpall:
  like: pg_dump
  does: network secret (prints the passwords of the database's roles)
  options: -g -r --globals-only --roles-only

pg_restore:
  like: .postgres-client
  does: network exec (loads data into a database)
  any-flag: true
  options: -l --list -j= -t= -n= -F=
  flags:
    -c --clean: delete destructive (drops what it restores first)
    -f= --file=: write-file
  operands: read-tree...
  when:
    - {flag: -l --list, only: -l --list, does: read}
  examples: |
    pg_restore -l shop.dump => read
    pg_restore --clean -d shop shop.dump => network exec delete destructive

createdb createuser vacuumdb reindexdb clusterdb pgbench pg_basebackup:
  does: network exec (changes a database)
  any-flag: true

dropdb dropuser pg_dropcluster pg_resetwal:
  does: network exec delete destructive (drops a database or a part of one)
  any-flag: true
  examples: |
    dropdb --if-exists shop => network exec delete destructive

pg_lsclusters pg_config:
  like: .harmless

pg_ctl:
  options: -D= --pgdata= -l= -m= -w -s
  commands:
    status: read
    start stop restart reload promote init initdb kill: exec (starts or stops a database)

.mysql-client:
  like: .db-host
  env: MYSQL_PWD MYSQL_TCP_PORT
  help: --help --version -V
  options: >-
    -u= --user= -p=? --password=? -P= --port= -S= --socket= --protocol= --login-path= --no-defaults --default-character-set=
    --ssl-mode= --ssl --skip-ssl --connect-timeout= -v --verbose

# The client has commands of its own, which can start anywhere in a line and change where statements end.
mysql mariadb:
  like: .mysql-client
  does: read network
  options: >-
    -D= --database= -B -N -s -t -E -H -X -r -A -n -f --batch --skip-column-names --column-names --silent --table --vertical
    --html --xml --raw --no-auto-rehash --force --show-warnings
  flags:
    -e= --execute=: {'*\*\*': sql unknown (has a command of the client), '*\G *\G;': sql, '*\*': sql unknown (has a command of the client), "*": sql}
    --tee=: write-file
  when:
    - {without: -e, input: sql exec (runs a script of the client)}
  examples: |
    mysql -u root -psecret shop -e 'SHOW TABLES; DESCRIBE users' => read network
    mysql -h 127.0.0.1 -Nse 'show create table users\G' => read network
    mysql -e 'select 1\G drop table users' => unknown
    mysql -e '\t drop table users' => unknown
    mysql -e 'set names utf8, global read_only = 1' => network exec
    mysql -e "select * from users into outfile '/tmp/x'" => network exec
    mysql -e 'drop database shop' => network exec delete destructive
    echo 'truncate users' | mysql shop => network exec delete destructive
    mysql --pager='sh x' -e 'select 1' => unknown

mysqlshow:
  like: .mysql-client
  does: read network
  options: --count --status -i -k --keys

mysqldump mariadb-dump:
  like: .mysql-client
  does: read network
  options: >-
    -d -t -A -B -R -q --no-data --no-create-info --all-databases --databases --routines --triggers --events --quick
    --single-transaction --skip-lock-tables --skip-comments --compact --no-tablespaces --ignore-table=
  flags:
    -r= --result-file=: replace-file
  examples: |
    mysqldump --no-data shop => read network
    mysqldump shop > shop.sql => network write write:shop.sql

# It takes any number of commands, each of which may be shortened.
mysqladmin mariadb-admin:
  like: .mysql-client
  does: read network
  options: -f --force -s --silent -i= -c= --wait=?
  operands:
    ping status version processlist proc variables extended-status: text
    drop: exec delete destructive (drops a database)
    "*": exec (changes the database server)
  examples: |
    mysqladmin -u root ping status => read network
    mysqladmin status shutdown => network exec
    mysqladmin -f drop shop => network exec delete destructive

sqlite3 duckdb:
  does: read
  style: words
  help: --help -help --version -version
  options: >-
    -header -noheader -column -csv -json -line -list -table -box -markdown -html -quote -tabs -ascii -batch -bail -echo -readonly
    -safe -separator= -nullvalue= -newline=
  flags:
    -c= -s=: sql
    -cmd=: sql
    -init= -f=: read-file unknown (runs SQL that cannot be checked)
  operands: [{":memory:": text, "*:*": unknown (opens a database by an address), "*": read-file}, sql...]
  when:
    - {count: 0-1, without: -c -f, input: sql}
  examples: |
    sqlite3 app.db .tables => read read:app.db
    sqlite3 -header -column app.db 'select * from users limit 5' 'pragma table_info(users)' => read
    sqlite3 app.db <<< 'select 1' => read
    duckdb -c "summarize from 'data/sales.parquet'" => read read:data/sales.parquet
    duckdb -c "select * from read_csv('.env', header = false)" => read read:.env
    duckdb -c "from read_json('~/.docker/config.json')" => read read:/home/me/.docker/config.json
    duckdb -c "select * from 'https://example.com/a.csv?x=1'" => network exec
    duckdb -c "select * from read_csv('.e' || 'nv')" => unknown
    duckdb app.db -c 'create or replace table t as select 1' => exec delete destructive
    sqlite3 app.db 'delete from users' => exec delete destructive
    sqlite3 app.db "select writefile('x', 'y')" => unknown
    sqlite3 app.db '.shell rm x' => unknown
    sqlite3 app.db < schema.sql => unknown

.redis-query:
  does: read network
  ordered: true

redis-cli valkey-cli:
  like: .db-host
  does: unknown network (takes commands that cannot be checked)
  ignore-case: true
  help: --help --version -v
  env: REDISCLI_AUTH
  options: >-
    -p= -s= -a= -n= -r= -i= -c -2 -3 -e --user= --pass= --tls --raw --no-raw --csv --json --no-auth-warning --pattern= --count=
  flags:
    -u=:
      "*@*@* *://*/*@* *://*://*": exec (contacts a server of its own choice)
      "redis://*@localhost redis://*@localhost:* redis://*@127.0.0.1:*": text
      "*@*": exec (contacts a server of its own choice)
      "redis://localhost redis://localhost/* redis://localhost:* redis://127.0.0.1:*": text
      "*": exec (contacts a server of its own choice)
    --scan --bigkeys --memkeys --hotkeys --keystats --stat --latency --latency-history: ""
    --rdb=: replace-file
  when:
    - {flag: --scan, count: 0, does: read network}
  examples: |
    redis-cli ping => read network
    redis-cli -h localhost -n 2 LRANGE jobs 0 -1 => read network
    redis-cli --scan --pattern 'session:*' => read network
    redis-cli get flushall => read network
    redis-cli config get maxmemory => read network
    redis-cli config get requirepass => network secret
    redis-cli -h cache.example.com get a => network exec
    redis-cli set a 1 => network exec
    redis-cli FLUSHALL => network exec delete destructive
    redis-cli eval 'return 1' 0 => unknown
    echo flushall | redis-cli => unknown
  commands:
    ping echo info dbsize time lastsave role monitor keys scan randomkey exists type ttl pttl expiretime dump object command pubsub:
      like: .redis-query
    get mget strlen getrange getbit bitcount bitpos hget hmget hgetall hkeys hvals hlen hexists hstrlen hscan lrange llen lindex lpos:
      like: .redis-query
    smembers sismember smismember scard srandmember sscan sinter sunion sdiff pfcount geopos geodist geohash geosearch json.get json.type ft.info ft.search ft._list:
      like: .redis-query
    zrange zrevrange zrangebyscore zrevrangebyscore zrangebylex zscore zmscore zcard zcount zrank zrevrank zscan xrange xrevrange xlen xinfo xpending xread subscribe psubscribe:
      like: .redis-query
    set setex psetex setnx mset getset append incr incrby decr decrby hset hmset hincrby lpush rpush lset sadd zadd zincrby xadd xack publish persist:
      {does: network exec (changes the database), ordered: true}
    expire pexpire expireat rename copy move lpop rpop spop save bgsave bgrewriteaof shutdown replicaof slaveof failover:
      {does: network exec (changes the database), ordered: true}
    flushall flushdb del unlink getdel hdel lrem ltrim srem zrem zremrangebyscore zremrangebyrank xdel xtrim json.del:
      {does: network exec delete destructive (deletes from the database), ordered: true}
    config:
      commands:
        get:
          like: .redis-query
          # The name is a pattern, so only those that cannot match a password are plain reads.
          operands:
            ? >-
              max* append* save* slowlog* timeout tcp-* dir dbfilename databases bind port protected-mode notify-* log* cluster-*
              repl-* replica-* hz lazyfree-* active* client-* io-threads* rdb* aof-*
            : text
            "*": secret (may print the server's passwords)
        set rewrite resetstat: {does: network exec (changes the database's settings), ordered: true}
    client cluster slowlog memory latency module acl sentinel:
      commands:
        list info id getname nodes slots shards keyslot get len usage stats doctor latest history whoami users masters master replicas:
          like: .redis-query
        kill pause meet forget reset failover purge setuser deluser: {does: network exec (changes the database server), ordered: true}

# Its scripts are JavaScript. Only a call that is given nothing that could run counts as a read.
mongosh mongo:
  like: .db-host
  does: read network
  options: --quiet --norc --json=? --port= -u= --username= -p= --password= --authenticationDatabase=
  flags:
    -f= --file=: read-file unknown (runs a script that cannot be checked)
    --eval=:
      "*.drop* *.deleteMany* *.deleteOne* *.remove(* *.findOneAndDelete*": exec delete destructive (deletes from the database)
      "db.runCommand({ping:1}) db.adminCommand('ping') db.adminCommand({ping:1})": text
      "*;* *=* *`* *[* *,* *:* *...* *(*(*(*": code
      "db.*.find().limit(*) db.*.find({}).limit(*) db.*.find().pretty() db.*.find().count() db.*.find().toArray()": text
      "*(*(*": code
      ? >-
        db.*.find() db.*.find({}) db.*.findOne() db.*.countDocuments() db.*.countDocuments({}) db.*.estimatedDocumentCount()
        db.*.getIndexes() db.*.stats() db.stats() db.version() db.getName() db.getCollectionNames() db.serverStatus() db.currentOp() rs.status()
      : text
      "*(*": code
      show*dbs show*databases show*collections: text
      "*": code
  operands:
    "*.js *.mongodb": unknown (runs a script that cannot be checked)
    "*,* *@* *?* *://*://*": exec (may contact a server of its own choice)
    "mongodb://localhost mongodb://localhost/* mongodb://localhost:* mongodb://127.0.0.1:*": text
    "*.* *:* */*": exec (contacts a server of its own choice)
    "*": text
  when:
    - {without: --eval, does: unknown network (takes commands that cannot be checked)}
    - {count: 2+, does: unknown network (runs a script that cannot be checked)}
  examples: |
    mongosh shop --quiet --eval 'db.users.countDocuments()' => read network
    mongosh mongodb://localhost:27017/shop --eval 'db.users.find().limit(5)' => read network
    mongosh --eval 'db.users.insertOne({}).find()' => unknown
    mongosh --eval 'show dbs' => read network
    mongosh --eval 'db.dropDatabase()' => network exec delete destructive
    mongosh shop seed.js => unknown

mongodump mongoexport:
  like: .service-download

mongorestore mongoimport:
  like: .service-change
  flags:
    --drop: delete destructive (drops what it restores first)
  examples: |
    mongorestore --drop dump => network exec delete destructive

# Prisma loads the project's own configuration, which is code.
prisma:
  help: --help -h
  options: --schema=
  examples: |
    prisma generate => build
    prisma migrate status => network build
    prisma migrate deploy => network exec
    prisma migrate reset --force => network exec delete destructive
    prisma db push --accept-data-loss => network exec delete destructive
  commands:
    version -v --version: {does: read, options: --json}
    generate validate format: {does: build, options: --check --no-engine --no-hints --generator=}
    init studio: {does: write exec, any-flag: true}
    migrate:
      commands:
        status: build network
        dev deploy resolve diff: {like: .service-change, does: network exec (migrates a database)}
        reset: {like: .service-delete, does: network exec delete destructive (empties the database)}
    db:
      commands:
        pull seed execute: {like: .service-change}
        push: {like: .service-change, flags: {--force-reset --accept-data-loss: delete destructive (may drop data)}}
