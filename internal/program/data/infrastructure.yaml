# Infrastructure as code, and the clients of hosting services.

# A plan runs the providers and any program that the configuration names, so it is more than a read.
terraform tofu:
  does: read
  style: words
  help: -help --help -h -version --version
  env: TF_LOG TF_WORKSPACE TF_IN_AUTOMATION TF_INPUT TF_VAR_* AWS_PROFILE AWS_REGION
  options: -v -no-color
  flags:
    -chdir=: dir
  examples: |
    terraform -version => read
    terraform -chdir=infra state list => read network
    terraform state show aws_instance.web => read network
    terraform output -raw url => read network
    terraform fmt -check -recursive -diff => read
    terraform workspace list => read network
    terraform validate => build
    terraform fmt -recursive => write build
    terraform fmt -check=false => write build
    terraform output -raw db_password => network secret
    terraform output -json => network secret
    terraform plan -out=tfplan => network exec write write:tfplan
    terraform plan -destroy => network exec
    terraform apply tfplan => network exec
    terraform apply -destroy => network exec delete destructive
    tofu destroy -target=aws_instance.web => network exec delete destructive
    terraform state rm aws_instance.web => network exec delete destructive
  commands:
    version: {like: .harmless}
    validate: {does: build, options: -json -no-tests}
    fmt:
      does: write build (formats files)
      options: -check -diff -recursive -list -write
      operands: write-file...
      default: .
      when:
        - {flag: -check, without: -write, does: read, operands: read-tree...}
    graph: {does: read network, options: -type= -plan= -draw-cycles}
    show:
      does: read network
      flags:
        -json: secret (prints sensitive values in full)
      operands: read-file
    output:
      does: read network
      options: -raw -json
      flags:
        -state=: read-file
      operands: variable
      when:
        - {flag: -json, count: 0, does: network secret (prints sensitive values in full)}
    providers:
      does: read
      commands:
        schema: {does: read, options: -json}
        lock mirror: {like: .service-download}
    modules: {does: read, options: -json}
    state:
      commands:
        list show: {does: read network, options: -id=, flags: {-state=: read-file}}
        pull: network secret (prints the whole state)
        mv replace-provider: {like: .service-change, does: network exec (changes the state)}
        rm push: {like: .service-delete, does: network exec delete destructive (drops or overwrites state)}
    workspace:
      commands:
        list show: read network
        new select: {like: .service-change}
        delete: {like: .service-delete}
    init get: {like: .service-download, does: network write exec (downloads providers and modules)}
    plan:
      does: network exec (runs the providers and what the configuration names)
      any-flag: true
      flags:
        -out=: write-file
    apply:
      like: .service-change
      flags:
        -destroy -replace=: delete destructive (destroys infrastructure)
        -auto-approve: destructive (applies unseen changes that may destroy infrastructure)
    destroy: {like: .service-delete, does: network exec delete destructive (destroys infrastructure)}
    import refresh taint untaint force-unlock test: {like: .service-change}
    login logout: {like: .client-setting}

# Its configuration can run commands as soon as it is read, so nothing here only reads.
terragrunt:
  does: read
  style: words
  any-flag: true
  groups: run-all run stack state workspace
  options: --all --non-interactive --terragrunt-non-interactive --working-dir= --terragrunt-working-dir=
  when:
    - {operand: destroy -destroy, does: network exec delete destructive (destroys infrastructure), operands: text...}
  examples: |
    terragrunt --version => read
    terragrunt run-all plan => network exec
    terragrunt run --all -- destroy => network exec delete destructive
  commands:
    init plan validate output show list import refresh mv hcl hclfmt render render-json graph-dependencies: network exec (runs its hooks and Terraform)
    apply:
      does: network exec (changes infrastructure)
      flags:
        -destroy -auto-approve: delete destructive (may destroy infrastructure)
    destroy destroy-all rm delete: network exec delete destructive (destroys infrastructure)

pulumi:
  help: --help -h
  options: -s= --stack= --non-interactive --color= -j --json
  flags:
    -C= --cwd=: dir
    --show-secrets: secret
  examples: |
    pulumi stack ls => read network
    pulumi stack output --show-secrets => network secret
    pulumi preview => network exec
    pulumi destroy --yes => network exec delete destructive
  commands:
    version about whoami: {does: read network, options: -v --verbose}
    logs: {does: read network, options: -f --follow --since= -r= --resource=}
    preview: {like: .service-change, does: network exec (runs the project's program)}
    up update refresh import cancel new install login logout: {like: .service-change}
    destroy down dn: {like: .service-delete}
    stack:
      does: read network
      options: -i --show-ids -u --show-urls --show-name
      commands:
        ls list output history: {does: read network, options: -a --all}
        export: {does: read network, flags: {--file=: replace-file}}
        init select rename import: {like: .service-change}
        rm: {like: .service-delete}
    config:
      does: read network
      commands:
        get: {like: .service-secret}
        set set-all rm rm-all cp refresh: {like: .client-setting}
    state: {commands: {delete: {like: .service-delete}, rename move protect unprotect: {like: .service-change}}}
    plugin: {commands: {ls: read}}

cdk cdktf:
  help: --help -h --version
  options: --profile= -c= --context=
  examples: |
    cdk diff => network exec
    cdk destroy --all => network exec delete destructive
  commands:
    ls list synth synthesize diff doctor: {like: .service-change, does: network exec (runs the project's program with cloud credentials)}
    deploy bootstrap watch import init rollback: {like: .service-change}
    destroy gc: {like: .service-delete}

sam serverless sls:
  help: --help -h --version
  examples: |
    serverless remove --stage dev => network exec delete destructive
  commands:
    build package validate deploy sync local invoke logs info list: {like: .service-change, does: network exec (runs the project with cloud credentials)}
    delete remove: {like: .service-delete}

# An inventory can be a program, so only one that is plainly text counts as read.
.ansible:
  help: --help -h --version
  options: -v --verbose -l= --limit=
  flags:
    -i= --inventory=: {"*.ini *.yml *.yaml *, *hosts *inventory": read-tree, "*": exec (may run an inventory program)}

ansible:
  like: .ansible
  does: network exec remote (runs a task on other machines)
  options: -b --become -K -k -o -C --check -D --diff -u= --user= -f= --forks= -e= --extra-vars= --list-hosts
  flags:
    -m= --module-name=: text
    -a= --args=: {"*state=absent*": delete destructive (removes something from other machines), "*": text}
  when:
    - {flag: --list-hosts, only: --list-hosts -i -l --limit -v, does: read}
    - {flag: -m=shell -m=command -m=raw -m=ansible.builtin.shell -m=ansible.builtin.command, values: {-a: shell}}
    - {without: -m, values: {-a: shell}}
  examples: |
    ansible all -i hosts.ini --list-hosts => read
    ansible web -m ping => network exec
    ansible web -b -m shell -a 'rm -rf /var/www' => network exec delete destructive

ansible-playbook:
  like: .ansible
  does: network exec (runs tasks on other machines)
  any-flag: true
  options: --syntax-check --list-tasks --list-hosts --list-tags -t= --tags= -e= --extra-vars=
  when:
    - flag: --syntax-check --list-tasks --list-hosts --list-tags
      only: --syntax-check --list-tasks --list-hosts --list-tags -i -l --limit -t --tags -v
      does: build (loads the project's plugins)
  examples: |
    ansible-playbook site.yml --syntax-check => build
    ansible-playbook -i hosts.ini site.yml --check => network exec

ansible-inventory:
  like: .ansible
  does: read
  options: --list --graph --host= -y --yaml

ansible-doc:
  does: read
  options: -l --list -s --snippet -t= --type= -j --json

ansible-galaxy:
  groups: collection role
  commands:
    list: read
    install download init build publish remove: {like: .service-download}

ansible-vault:
  examples: |
    ansible-vault view secrets.yml => secret
  commands:
    view: {does: secret, any-flag: true}
    decrypt: {does: write secret, any-flag: true}
    encrypt encrypt_string rekey: {does: write exec (encrypts files), any-flag: true}

packer:
  style: words
  help: -h -help --help -version --version
  examples: |
    packer fmt -check . => read
    packer build image.pkr.hcl => network exec
  commands:
    version: read
    fmt:
      does: write build (formats files)
      options: -check -diff -recursive
      operands: write-file...
      when:
        - {flag: -check, does: read, operands: read-tree...}
    validate inspect: {does: build, options: -syntax-only -var= -var-file=}
    init build: {like: .service-change}

# A Vagrantfile is Ruby, which most commands run.
vagrant:
  help: --help -h --version
  examples: |
    vagrant box list => read
    vagrant status => build
    vagrant ssh -c 'rm -rf /data' => exec delete destructive
    vagrant destroy -f => exec delete destructive
  commands:
    version global-status: read
    status validate port ssh-config: build (runs the Vagrantfile)
    up halt reload suspend resume provision init package: {does: exec (changes a virtual machine), any-flag: true}
    ssh: {does: exec remote (opens a shell in a virtual machine), flags: {-c= --command=: shell}}
    destroy: {does: exec delete destructive (deletes a virtual machine), any-flag: true}
    box plugin snapshot:
      commands:
        list: read
        add update install save push: {like: .service-download}
        remove prune delete restore pop: {does: exec delete destructive (deletes an image or a machine's state), any-flag: true}

vault bao:
  style: words
  help: -h -help --help -version --version
  env: VAULT_NAMESPACE VAULT_FORMAT
  options: -format= -namespace= -ns= -mount= -field= -detailed
  flags:
    -address= -tls-skip-verify: exec (contacts a server of its own choice)
  examples: |
    vault status => read network
    vault kv list secret/app => read network
    vault kv get -field=password secret/app => network secret
    vault kv metadata delete secret/app => network exec delete destructive
  commands:
    version: read
    status list path-help: read network
    read unwrap print login: {like: .service-secret, does: network exec secret}
    write patch: {like: .service-change}
    delete: {like: .service-delete}
    kv:
      commands:
        list: read network
        get: {like: .service-secret}
        put patch rollback undelete: {like: .service-change}
        delete destroy: {like: .service-delete}
        metadata: {commands: {get: read network, put patch: {like: .service-change}, delete: {like: .service-delete}}}
    secrets auth audit policy namespace token lease operator:
      commands:
        list read capabilities members key-status: read network
        lookup create init: {like: .service-secret, does: network exec secret}
        enable tune move write renew seal unseal: {like: .service-change}
        disable delete revoke: {like: .service-delete}

vercel vc:
  does: network exec (deploys the project)
  help: --help -h --version
  options: -S= --scope= -y --yes --prod --no-color
  examples: |
    vercel ls => read network
    vercel env ls production => read network
    vercel --prod => network exec
    vercel env pull => network write secret
    vercel rm app --yes => network exec delete destructive
  commands:
    whoami ls list inspect logs: {does: read network, options: --json --logs -f --follow -m= --meta= --environment=}
    deploy redeploy promote rollback link build dev login logout switch: {like: .service-change}
    pull: {like: .service-secret, does: network write secret}
    rm remove: {like: .service-delete}
    env domains dns certs alias project projects teams:
      commands:
        ls list inspect: read network
        add set update: {like: .service-change}
        pull: {like: .service-secret, does: network write secret}
        rm remove: {like: .service-delete}

netlify ntl:
  help: --help -h --version
  options: --json
  examples: |
    netlify sites:list => read network
    netlify env:get KEY => network secret
    netlify sites:delete abc => network exec delete destructive
  commands:
    status sites:list functions:list logs:deploy logs:function: read network
    env:get env:list: {like: .service-secret}
    deploy build dev init link unlink login logout env:set env:import sites:create: {like: .service-change}
    "env:unset *:delete": {like: .service-delete}

fly flyctl:
  help: --help -h --version
  options: -a= --app= -o= --org= -j --json -r= --region= --all
  examples: |
    fly logs -a api --no-tail => read network
    fly secrets list => read network
    fly ssh console -C 'rm -rf /data' => network exec delete destructive
    fly apps destroy api => network exec delete destructive
  commands:
    version: read
    status releases: {does: read network, options: --image, operands: none}
    logs: {does: read network, options: -n --no-tail -i= --instance= --machine=}
    deploy launch proxy: {like: .service-change}
    destroy: {like: .service-delete}
    auth: {commands: {whoami: read network, token: secret, login logout: {like: .client-setting}}}
    ssh: {commands: {console: {does: network exec remote (opens a shell on another machine), flags: {-C= --command=: shell}}}}
    apps machine machines m volumes volume vol secrets ips certs regions orgs checks scale config postgres pg services:
      commands:
        list ls show status: read network
        create add set import start stop restart update clone extend count vm memory attach connect: {like: .service-change}
        destroy delete remove rm unset release: {like: .service-delete}

heroku:
  help: --help -h --version
  options: -a= --app= -r= --remote= --json
  examples: |
    heroku logs --tail -a api => read network
    heroku config -a api => network secret
    heroku pg:reset DATABASE --confirm api => network exec delete destructive
  commands:
    version: read
    ? >-
      apps ps releases addons domains certs status whoami auth:whoami pipelines regions teams access buildpacks features maintenance
      stack pg pg:backups
    : {does: read network, options: -A --all -n= --num=, operands: none}
    "info pg:ps apps:info releases:info releases:output addons:info pg:info redis:info pipelines:info": read network
    logs: {does: read network, options: -t --tail -n= --num= -d= --dyno= -p= --ps= -s= --source=}
    "config config:get auth:token pg:credentials:url redis:credentials": {like: .service-secret}
    run: {does: network exec remote (runs a command on another machine), operands: shell-words...}
    "destroy pg:reset config:unset pg:backups:restore pg:copy *:destroy *:delete *:remove *:clear": {like: .service-delete}
    "create login logout restart rollback scale *:create *:add *:set *:scale *:restart *:stop *:rollback *:on *:off *:push *:release *:promote *:capture":
      like: .service-change

wrangler:
  help: --help -h --version
  groups: kv kv:key kv:namespace key namespace r2 bucket d1 pages project deployment deployments versions queues secret migrations
  options: -e= --env= --name= --json --remote --local --binding= --namespace-id= --project-name=
  examples: |
    wrangler d1 list => read network
    wrangler d1 execute shop --remote --command 'drop table users' => network exec delete destructive
    wrangler r2 bucket delete files => network exec delete destructive
  commands:
    whoami list info status view: read network
    deploy publish dev tail rollback create put apply login logout: {like: .service-change}
    execute: {like: .service-change, flags: {--command=: sql}}
    delete: {like: .service-delete}
    "bulk kv:bulk": {commands: {put: {like: .service-change}, delete: {like: .service-delete}}}
    object: {commands: {get: {like: .service-download}, put: {like: .service-change}, delete: {like: .service-delete}}}

firebase:
  help: --help -h --version
  options: -P= --project= -j --json
  examples: |
    firebase projects:list => read network
    firebase functions:secrets:access KEY => network secret
    firebase firestore:delete --all-collections => network exec delete destructive
  commands:
    "projects:list apps:list functions:list functions:log login:list ext:list firestore:indexes firestore:databases:list hosting:sites:list hosting:channel:list":
      {does: read network, options: --only= -n= --lines=}
    "functions:secrets:access functions:config:get login:ci auth:export": {like: .service-secret}
    "database:set *:delete *:remove *:destroy *:prune *:disable": {like: .service-delete}
    "deploy init serve use login logout emulators:start *:create *:deploy *:set": {like: .service-change}

supabase:
  help: --help -h --version
  options: --project-ref= -o= --output= --linked --local
  examples: |
    supabase migration list => read network
    supabase status => secret
    supabase db reset => network exec delete destructive
    supabase stop --no-backup => exec delete destructive
  commands:
    status: secret (prints the local project's keys)
    start init link login logout: {like: .service-change}
    stop: {does: exec (stops the local project), flags: {--no-backup: delete destructive (deletes the local data)}}
    db migration projects functions secrets branches orgs:
      commands:
        list: read network
        api-keys: {like: .service-secret}
        push pull diff dump lint new up repair create deploy serve set: {like: .service-change}
        reset delete unset down: {like: .service-delete}
