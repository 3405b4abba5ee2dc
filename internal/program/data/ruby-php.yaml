# Ruby and PHP, with their package managers, test runners and frameworks.

ruby:
  does: unknown (runs a script that cannot be checked)
  help: --help -h --version -v
  ordered: true
  options: -c -w -n -p -a -l -I= -r=
  flags:
    -e=: code
  operands: read-file, text...
  when:
    - {flag: -c, only: -c -w, does: build}
    - {first: "test/*_test.rb", only: -I -w, does: build}
  examples: |
    ruby -v => read
    ruby -c app.rb => build
    ruby -Itest test/a_test.rb => build
    ruby -e 'FileUtils.rm_rf("src")' => unknown destructive

gem:
  help: --help -h
  commands:
    -v --version: {like: .version-only}
    list info dependency specification spec contents which help:
      does: read
      options: -a -d -e -i -l -v= --all --details --exact --installed --local --version= --no-versions
      flags:
        -r --remote -b --both: network
    env environment: {does: read, operands: {credentials: secret, "*": text}}
    search outdated: {does: read network, options: -a -d -e -r --all --details --exact --remote}
    sources: {like: .package-setting, options: -l --list, when: [{only: -l --list, count: 0, does: read}]}
    build: {does: build, operands: read-file}
    install i update pristine fetch: {like: .package-install}
    uninstall cleanup: {like: .package-remove}
    push owner: {like: .package-publish}
    yank: {like: .package-withdraw}
    signin signout: {like: .package-login}
  examples: |
    gem list --local rails => read
    gem sources --add https://example.com => write exec
    gem yank x -v 1.0 => network exec delete destructive

# A Gemfile is Ruby, but reading one is trusted as a repository's git settings are.
bundle bundler:
  like: .package-install
  any-flag: false
  help: --help -h
  commands:
    -v --version version: {like: .version-only}
    list show info platform help: {does: read, options: --paths --path --name-only --version --ruby}
    check: {does: write (may update the lock file), options: --dry-run, when: [{flag: --dry-run, does: read}]}
    outdated: {does: read network, options: --strict --parseable --only-explicit --groups --group= --minor --major --patch}
    config:
      does: write exec (changes how the tool is set up)
      options: --local --global
      flags:
        --delete: ""
      when:
        - {count: 0, only: none, does: read}
        - {first: list get, only: none, does: read, operands: {"*.*": secret, "*": text}}
    exec e: {does: build wrapper, operands: command...}
    install update add lock: {like: .package-install}
    remove clean: {like: .package-remove}
  examples: |
    bundle => network exec
    bundle list => read
    bundle config get path => read
    bundle config set path vendor => write exec
    bundle exec rspec spec/a_spec.rb:12 => build
    bundle exec rails db:drop => build exec destructive

rake:
  does: build
  help: --help -h --version -V
  options: -t -q -s -v -A --trace=? --quiet --silent --verbose --all
  flags:
    -T --tasks -D --describe -P --prereqs: ""
  operands: {"db:migrate:status db:version routes": text, "*": target}
  when:
    - {flag: -T, operands: text}
  examples: |
    rake -T => build
    rake test TEST=test/a_test.rb => build
    rake db:migrate => build exec
    rake db:schema:load => build exec destructive

rails:
  like: rake
  help: --version -v
  commands:
    test t test:*: {does: build, help: none, options: -n= -f -b --name= --seed= --fail-fast, operands: {"db:* *=*": target, "*": read-file}}
    routes about stats notes zeitwerk:check: {does: build, help: none, options: -g= -c= -E --grep= --controller= --expanded, operands: none}
    credentials:show credentials:edit: {does: secret exec, any-flag: true, help: none}
    runner r: {does: unknown (runs code that cannot be checked), any-flag: true, help: none, operands: code...}
    console c dbconsole db: {does: unknown (starts a console), any-flag: true, help: none}
    server s generate g new: {like: .project-program}
    destroy d: {does: delete destructive (deletes generated files), any-flag: true, help: none}
  examples: |
    rails -v => read
    rails test test/models => build
    rails db:reset => build exec destructive

# A project's own launchers never only read.
bin/rails ./bin/rails:
  like: rails
  help: none
  examples: |
    bin/rails routes -g users => build

bin/rake ./bin/rake: {like: rake, help: none}

bin/rspec ./bin/rspec: {like: rspec, help: none}

bin/rubocop ./bin/rubocop: {like: rubocop, help: none}

rspec:
  does: build
  help: --version -v
  options: >-
    -e= -t= -f= -b -p=? --example= --tag= --format= --backtrace --fail-fast=? --only-failures --next-failure --seed= --order=
    --color --no-color --profile=? --dry-run --pattern= --exclude-pattern=
  flags:
    -r= --require= -I=: read-file
    -o= --out=: write-file
  operands: read-file...

rubocop standardrb:
  does: build
  help: --help -h --version -v
  options: -f= -D -E -S -P -l --format= --only= --except= --parallel --lint --display-cop-names --force-exclusion --fail-level= --no-color
  flags:
    -a -A -x --autocorrect --autocorrect-all --auto-correct --fix: ""
    -c= --config= -r= --require=: read-file
    -o= --out=: write-file
  operands: read-file...
  when:
    - {flag: -a, does: build write, operands: write-file...}
  examples: |
    rubocop -A app => build write write:app

php:
  does: unknown (runs a script that cannot be checked)
  help: --help -h --version -v -m --modules --ini
  ordered: true
  global-flags: false
  options: -l --ri=
  flags:
    -r=: code
    -d=: {"memory_limit=* xdebug.mode=* error_reporting=* display_errors=*": text}
    -i --info: secret (prints the environment and any credentials in it)
  operands: read-file, text...
  when:
    - {flag: -l, does: build, operands: read-file...}
    - {flag: -i --ri, count: 0, does: read}
    - {first: "vendor/bin/* ./vendor/bin/*", does: build wrapper, operands: command...}
  commands:
    artisan ./artisan: {like: ./artisan}
    bin/console: {like: bin/console}
  examples: |
    php -m => read
    php -l index.php => build
    php vendor/bin/phpunit => build
    php artisan test --filter=User => build
    php artisan migrate --force => build exec
    php artisan migrate:fresh --seed => build exec destructive
    php bin/console doctrine:database:drop --force => build exec destructive
    php index.php -v => unknown

./artisan:
  does: build
  help: none
  ordered: true
  options: -V --version
  operands: target, text...
  commands:
    test route:list migrate:status schedule:list event:list about list help:
      does: build
      options: -v -p --filter= --testsuite= --group= --parallel --coverage --stop-on-failure --compact --json --path= --name= --method=
    make:*: {like: .project-program}
    tinker: {does: unknown (starts a console), any-flag: true}

bin/console ./bin/console:
  does: build
  help: none
  ordered: true
  operands: target, text...
  commands:
    debug:router debug:autowiring doctrine:migrations:status about list: build
    make:*: {like: .project-program}
    doctrine:fixtures:load: {does: delete destructive (empties the database first), any-flag: true}

composer:
  does: read
  help: --help -h
  options: -V -v -q -n --version --verbose --quiet --no-interaction --no-ansi --ansi --no-plugins --no-scripts
  flags:
    -d= --working-dir=: dir
  operands: target, text...
  commands:
    show info depends why prohibits why-not licenses validate check-platform-reqs suggests fund about list help:
      does: read
      options: -i -t -D -p -s -N -r -f= --installed --tree --direct --platform --self --name-only --recursive --format= --no-dev --locked --strict --no-check-publish
      flags:
        -a --all -l --latest -o --outdated: network
    outdated audit search diagnose: {does: read network, options: -D -m -a -f= --direct --minor-only --all --format= --no-dev --locked}
    config:
      does: write exec (changes how the tool is set up)
      options: -g -l --global --list --unset
      when:
        - {flag: -l --list, does: secret (prints settings with any tokens in them)}
        - {count: 1, without: --unset, does: read, operands: {"*auth* *token* *basic* bearer*": secret, "*": text}}
    run run-script: {does: read, options: -l --list, operands: "target, text..."}
    exec: {does: build wrapper, operands: command...}
    dump-autoload dumpautoload: {does: build, options: -o -a --optimize --no-dev}
    install i update u upgrade require r reinstall global self-update: {like: .package-install}
    remove rm: {like: .package-remove}
    create-project init: {like: .package-scaffold}
    clear-cache clearcache cc: {like: .package-cache-clear}
  examples: |
    composer show --tree => read
    composer outdated --direct => read network
    composer test => build
    composer run deploy => exec
    composer require monolog/monolog => network exec

phpunit pest:
  does: build
  options: -v --filter= --testsuite= --group= --exclude-group= --testdox --stop-on-failure --colors=? --no-coverage --coverage --parallel --list-tests --debug
  flags:
    -c= --configuration= --bootstrap=: read-file
    --log-junit= --coverage-html= --coverage-clover= --coverage-text=?: write-file
  operands: read-file...
  examples: |
    ./vendor/bin/phpunit --filter testA tests => build

phpstan psalm phpcs:
  does: build
  options: -l= -p -s -n -v --level= --memory-limit= --no-progress --error-format= --standard= --report= --no-cache
  flags:
    -c= --configuration=: read-file
  operands: read-file...

php-cs-fixer phpcbf pint:
  does: build write
  options: -v --dry-run --diff --test --dirty --standard=
  operands: {"self-update": network exec, "*": write-file}
