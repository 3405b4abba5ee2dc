# The clients of the large clouds. They have thousands of operations, which are told apart by their verbs.

.aws-query:
  does: read network
  # Any value may name a file. After a space it is an operand.
  operands: {"file://* fileb://* *@=file*": exec (sends a local file), "*": text}

.aws-operations:
  commands:
    help: read
    ? >-
      get-secret-value batch-get-secret-value get-login get-password-data get-instance-access get-instance-access-details
      get-compute-access get-bucket-access-keys get-data-access get-external-data-view-access-details get-token get-session-endpoint
      get-tokens-from-refresh-token get-job-details get-third-party-job-details get-ice-server-config get-stream-key
      batch-get-stream-key describe-user-pool-client describe-chap-credentials describe-vpn-connections list-api-keys decrypt
      get-*-token get-*-token-for-* get-*credentials get-*credentials-* get-*-password get-resource-api-key get-*-presigned-url
      get-*-upload-url get-*-download-url assume-* generate-*-token generate-data-key*
    : network secret
    create-access-key create-service-specific-credential: network exec secret
    # These save their answer in the file that their last word names.
    ? >-
      get-object get-object-torrent select-object-content get-export get-sdk get-configuration get-hosted-configuration-version
      get-latest-configuration get-introspection-schema get-connection-function get-package-version-asset get-profile
      get-lineage-event get-snapshot-block get-glyphs get-sprites get-static-map get-style-descriptor get-tile get-job-output
      get-thing-shadow get-position-estimate get-resource-position get-clip get-media get-media-for-fragment-list
      get-work-unit-results get-map-* describe-input-device-thumbnail get-image-frame get-image-set-metadata get-read-set
      get-reference get-code-binding-source get-sol-*-content get-sol-*-descriptor get-raw-message-content download-*
    : network write exec (downloads files)
    ? >-
      wait query scan search tail start-query start-live-tail test-dns-answer test-event-pattern transact-get-items describe-* list-*
      get-* head-* lookup-* search-* filter-* batch-get-* batch-describe-* admin-get-* admin-list-* validate-* simulate-* estimate-*
    : {like: .aws-query}
    ? >-
      delete delete-* batch-delete-* admin-delete-* force-delete-* terminate-* purge-* deregister-* destroy-* schedule-key-deletion
      close-account release-address
    : network exec delete destructive (deletes something from the cloud)
    execute-statement start-query-execution:
      does: network exec (runs a statement)
      flags:
        --sql= --statement= --query-string=: sql
    "*": network exec (changes something in the cloud)

aws:
  any-flag: true
  env: AWS_PROFILE AWS_DEFAULT_PROFILE AWS_REGION AWS_DEFAULT_REGION AWS_DEFAULT_OUTPUT
  help: --help --version
  options: >-
    --profile= --region= --output= --query= --color= --no-cli-pager --no-paginate --no-sign-request --cli-read-timeout=
    --cli-connect-timeout= --max-items= --page-size= --include=
  flags:
    --endpoint-url= --ca-bundle= --no-verify-ssl: exec (contacts a server of its own choice)
    --cli-input-json= --cli-input-yaml=: exec (takes parameters that cannot be checked)
    --with-decryption --include-value --include-values --debug: secret
    --outfile=: write-file
    --*=?: {"file://* fileb://* *@=file*": exec (sends a local file), "*": text}
    --template-body=: {"file://*.yaml file://*.yml file://*.template file://*template*.json": text, "file*": exec (sends a local file), "*": text}
  examples: |
    aws --version => read
    aws ec2 help => read
    aws --profile prod sts get-caller-identity => read network
    AWS_PROFILE=dev aws ec2 describe-instances --filters Name=tag:Name,Values=web --query 'Reservations[]' => read network
    aws logs tail /aws/lambda/api --follow --since 1h => read network
    aws ssm get-parameter --name /app/url => read network
    aws cloudformation validate-template --template-body file://stack.yaml => read network
    aws ec2 describe-instances --filters=Name=tag:Name,Values=web => read network
    aws ec2 describe-instances --filters=file://.env => network exec
    aws ec2 describe-vpcs --vpc-ids=file://.env => network exec
    aws --vpc-ids=fileb://.env ec2 describe-vpcs => network exec
    aws ec2 describe-instances --filters Name=a,Values@=file://.env => network exec
    aws ec2 terminate-instances --instance-ids i-1 --dry-run => read network
    aws ssm get-parameter --name /app/key --with-decryption => network secret
    aws secretsmanager get-secret-value --secret-id db => network secret
    aws ecr get-login-password => network secret
    aws configure get region => read
    aws configure get aws_secret_access_key => secret
    aws s3api get-object --bucket b --key k out => network write exec
    aws ec2 describe-instances --endpoint https://example.com => network exec
    aws lambda invoke --function-name list-users out => network exec
    aws ec2 terminate-instances --dry-run --no-dry-run => network exec delete destructive
    aws rds delete-db-instance --db-instance-identifier db => network exec delete destructive
    aws s3 ls s3://logs --recursive --human-readable => read network
    aws s3 cp s3://logs/a.txt - => read network
    aws s3 sync . s3://site --delete --dryrun => read network
    aws s3 cp .env s3://b/ => network exec read:.env
    aws s3 cp s3://b/a.txt a.txt => network exec write write:a.txt
    aws s3 sync . s3://site --delete => network exec delete destructive
    aws s3 mv s3://a/logs s3://b/logs --recursive => network exec delete destructive
    aws s3 mv notes.txt s3://b/ => network exec delete destructive delete:notes.txt read:notes.txt
    aws s3 mv s3://a/x s3://b/x --dryrun => read network
    aws s3 rb s3://site --force => network exec delete destructive
  commands:
    help: read
    history: secret (prints earlier commands and their answers)
    login logout: write network exec (changes the client's settings)
    configure:
      does: write exec (changes the client's settings)
      commands:
        list list-profiles: read
        get: {does: read, operands: variable}
        export-credentials: secret
        set import sso sso-session add-model: write exec (changes the client's settings)
    s3:
      options: --recursive --exclude= --human-readable --summarize --quiet --only-show-errors --no-progress --acl= --storage-class=
      flags:
        --dryrun: dry-run
      commands:
        help: read
        ls: read network
        presign: network secret (prints a link that works without credentials)
        mb website: network exec (changes a bucket)
        rm rb: network exec delete destructive (deletes from a bucket)
        mv:
          does: network exec delete destructive (moves files and deletes the originals)
          operands: [{"s3://*": text, "*": read-tree delete-tree}, {"s3://* -": text, "*": write-tree}, text...]
        sync:
          does: network exec (copies files to or from a bucket)
          flags:
            --delete: delete destructive (deletes what the source does not hold)
          operands: [{"s3://*": text, "*": read-tree}, {"s3://* -": text, "*": write-tree}, text...]
        cp:
          does: network exec (copies files to or from a bucket)
          operands: [{"s3://*": text, "*": read-tree}, {"s3://* -": text, "*": write-tree}, text...]
          when:
            - {first: "s3://*", operand: "-", count: 2, only: --profile --region --quiet --no-progress --no-sign-request, does: read network}
    ec2:
      like: .aws-operations
      flags:
        --dry-run: dry-run
    cloudfront:
      like: .aws-operations
      commands:
        get-function: network write exec (downloads files)
    "*": {like: .aws-operations}

# A word is taken for a group only if it is a plural or is listed. An unknown verb must not pass for
# one, because the name after it could be "list".
.gcloud-verbs:
  groups: >-
    *s all-instances-config android apt attached authorization-code autokey-config azure bare-metal binauthz bulk cmek-config
    composite config container controller dedicated docker ekm-config encryption-config firestore fleet flex-template generic gke
    hmac hub inventory managed mesh model-garden os-config os-inventory os-login partner policy project-info replication
    service-account shared-vpc sole-tenancy ssl storage tpu-vm unmanaged uptime vmware content data ddl dry-run identity-service
    manage networking policycontroller sbom speech tcp video
  when:
    - {operand: delete, does: unknown network delete destructive (deletes something from the cloud), operands: text...}
  commands:
    credentials: {commands: {list describe: network secret, delete: network exec delete destructive (deletes credentials)}}
    reset-windows-password: network exec secret
    restore restore-backup: network exec destructive (may overwrite what it restores)
    get-credentials: write network exec (changes the client's settings)
    access get-auth-string get-key-string get-authorization get-*-download-url print-* sign-* generate-*-token decrypt: network secret
    get-screenshot download: network write exec (downloads files)
    ? >-
      list describe read tail log wait search status ls du stream-logs get list-* describe-* get-* search-* analyze-iam-policy
      test-iam-permissions
    : read network
    delete destroy purge rm delete-*: network exec delete destructive (deletes something from the cloud)
    ? >-
      create update deploy submit start stop restart reset resume suspend pause resize enable disable import export patch
      add remove set apply run execute call cancel publish pull ack connect promote rollback undelete upgrade write dismiss
      abandon-* add-* alter-* analyze-* apply-* attach-* check-* clone-* copy-* create-* detach-* detect-* disable-* enable-*
      evaluate-* export-* fetch-* import-* install-* modify-* query-* recreate-* remove-* replay-* resume-* set-* show-* start-*
      stop-* suspend-* update-* upsert-*
    : network exec (changes something in the cloud)

.gcloud-products:
  commands:
    version help topic cheat-sheet: read
    info: {does: read, flags: {--show-log: secret (prints the log of the last command)}}
    init: write network exec (changes the client's settings)
    docker interactive meta emulators feedback survey: unknown (runs another program)
    auth:
      groups: application-default
      commands:
        list: read
        describe print-*: network secret
        login revoke activate-service-account configure-docker set-quota-project: write network exec (changes the client's settings)
    config:
      groups: configurations
      commands:
        list describe: read
        get get-value: {does: read, operands: variable}
        config-helper: network secret
        set unset create activate rename delete: write exec (changes the client's settings)
    compute:
      like: .gcloud-verbs
      commands:
        ssh: {does: network exec remote (opens a shell on another machine), flags: {--command=: shell}}
        scp: network write exec (copies files to or from another machine)
    storage:
      like: .gcloud-verbs
      commands:
        cat: {does: read network, operands: {"gs://*": text, "*": read-file}}
        cp: {does: network write exec (copies files to or from a bucket), operands: [{"gs://*": text, "*": read-tree}, ..., {"gs://*": text, "*": write-tree}]}
        mv:
          does: network exec delete destructive (moves files and deletes the originals)
          operands: [{"gs://*": text, "*": read-tree delete-tree}, ..., {"gs://*": text, "*": write-tree}]
        rsync:
          does: network write exec (copies files to or from a bucket)
          flags:
            --delete-unmatched-destination-objects: delete destructive (deletes what the source does not hold)
    "*": {like: .gcloud-verbs}

gcloud:
  like: .gcloud-products
  any-flag: true
  help: --help -h --version
  env: CLOUDSDK_CORE_PROJECT CLOUDSDK_ACTIVE_CONFIG_NAME CLOUDSDK_CORE_DISABLE_PROMPTS
  options: >-
    --project= --account= --configuration= --billing-project= --format= --flatten= --filter= --limit= --sort-by= --verbosity=
    --region= --zone= --location= -q --quiet
  flags:
    --flags-file=: unknown (takes flags from a file)
    --log-http: secret (logs whole requests and answers)
    --access-token-file= --impersonate-service-account=: exec (uses other credentials)
    --output-file= --destination= --rbac-output-file= --attestation-file= --out-file=: write-file
    --ssh-key-file= --force-key-file-overwrite: exec (may make a key)
  examples: |
    gcloud config get-value project => read
    gcloud --project p compute instances list --filter='status=RUNNING' => read network
    gcloud beta run services describe api --region europe-west1 => read network
    gcloud logging read 'severity>=ERROR' --limit 20 => read network
    gcloud projects get-iam-policy p => read network
    gcloud storage ls gs://logs => read network
    gcloud auth print-access-token => network secret
    gcloud secrets versions access latest --secret=db => network secret
    gcloud container clusters get-credentials dev => write network exec
    gcloud run deploy list => network exec
    gcloud compute instances frobnicate list => unknown
    gcloud compute ssh web --command 'rm -rf /data' => network exec delete destructive
    gcloud iam oauth-clients credentials describe c => network secret
    gcloud iap frobnicate delete x => unknown delete destructive
    gcloud sql instances delete list => network exec delete destructive
  commands:
    alpha beta: {like: .gcloud-products}

gsutil:
  global-flags: false
  options: -m -q -u=
  examples: |
    gsutil ls -lh gs://logs => read network
    gsutil iam get gs://logs => read network
    gsutil cp .env gs://b/ => network exec read:.env
    gsutil -m rsync -rd . gs://site => network exec delete destructive
    gsutil mv notes.txt gs://b/ => network exec delete destructive delete:notes.txt
    gcloud storage mv gs://a/x gs://b/ => network exec delete destructive
    gsutil -m rm -r gs://logs => network exec delete destructive
  commands:
    version help: {like: .harmless}
    ls du stat: {like: .service-query}
    cat hash: {like: .service-query, options: -r=, operands: {"gs://*": text, "*": read-file}}
    mb setmeta compose rewrite: {like: .service-change}
    signurl: {like: .service-secret}
    mv:
      does: network exec delete destructive (moves files and deletes the originals)
      any-flag: true
      operands: [{"gs://*": text, "*": read-tree delete-tree}, ..., {"gs://* -": text, "*": write-tree}]
    cp rsync:
      does: network exec (copies files to or from a bucket)
      any-flag: true
      flags:
        -d: delete destructive (deletes what the source does not hold)
      operands: [{"gs://*": text, "*": read-tree}, ..., {"gs://* -": text, "*": write-tree}]
    rm rb: {like: .service-delete}
    acl defacl iam cors lifecycle versioning label logging web retention notification ubla pap defstorageclass requesterpays:
      commands:
        get list: {like: .service-query}
        set ch create delete clear lock: {like: .service-change}

bq:
  style: words
  options: --project_id= --dataset_id= --location= --format= --headless --quiet -q
  examples: |
    bq ls --max_results 10 shop => read network
    bq query --use_legacy_sql=false 'select count(*) from `my-project.shop.users`' => read network
    bq query --destination_table shop.copy 'select 1' => network exec
    bq query "select '''a'b'''; drop table t; select '''a'b'''" => unknown
    bq query 'drop table shop.users' => network exec delete destructive
    bq rm -r -f shop => network exec delete destructive
  commands:
    version help: read
    ls show head get-iam-policy:
      does: read network
      options: -a --all -j --jobs -p --projects -d --datasets -m --models --routines --schema --view -n= --max_results= --max_rows= --filter= --selected_fields=
    query:
      does: read network
      options: --use_legacy_sql --nouse_legacy_sql --dry_run --use_cache --nouse_cache -n= --max_rows= --maximum_bytes_billed= --parameter=
      flags:
        --destination_table= --append_table --schedule=: exec (writes a table)
        --replace: exec destructive (overwrites a table)
      operands: sql
      when:
        - {count: 0, input: sql}
        - {count: 2+, does: unknown network (has a query in several words), operands: sql...}
    mk update cp extract insert cancel: {like: .service-change}
    load: {like: .service-change, flags: {--replace: destructive (overwrites a table)}}
    rm truncate: {like: .service-delete}

# Its values follow flags, so any word before the verb is a group.
.az-verbs:
  groups: "*"
  commands:
    get-credentials: write network exec (changes the client's settings)
    ? >-
      get-*token* get-*keys get-*key get-*cred* get-*secret* get-*connection* get-*url get-*uri list-*key* list-*cred* list-*secret*
      list-*connection-string* list-*token* list-*sas* list-*url list-publishing-* show-*connection* show-*key* show-*secret* generate-sas
    : network secret
    list show exists wait tail get list-* show-* get-* check-name check-name-availability:
      does: read network
      flags:
        --file= -f= --destination=: write-file
    delete purge delete-* remove: network exec delete destructive (deletes something from the cloud)
    download download-*: network write exec (downloads files)
    ? >-
      create update set add start stop restart deallocate deploy up scale upgrade resize import export upload upload-batch invoke
      assign enable disable reset renew regenerate restore swap sync login ssh exec browse
    : network exec (changes something in the cloud)

.az-secrets:
  like: .az-verbs
  commands:
    list show: network secret

.az-groups:
  like: .az-verbs
  commands:
    key keys secret secrets credential credentials appsettings app-settings connection-string token kv *-key *-keys:
      like: .az-secrets

az:
  any-flag: true
  help: --help -h --version
  options: -o= --output= --only-show-errors --verbose
  flags:
    --subscription= --query= -g= --resource-group= -n= --name=: {"@*": read-file, "*": text}
    --debug --show-values --show-secrets --include-keys: secret
    --org= --organization=: {"https://dev.azure.com/*": text, "*": exec (contacts a server of its own choice)}
    --blob-endpoint= --queue-endpoint= --file-endpoint= --table-endpoint= --blob-url= --endpoint= --connection-string=: exec (contacts a server of its own choice)
  examples: |
    az account show => read network
    az vm list -g prod -o table => read network
    az network nsg rule list --nsg-name web -g prod => read network
    az vm show --name=@.env => read network read:.env
    az keyvault secret list --vault-name v => read network
    az keyvault secret show --vault-name v -n db => network secret
    az storage account keys list -n files => network secret
    az webapp config appsettings list -n api => network secret
    az account get-access-token => network secret
    az aks get-credentials -n dev => write network exec
    az vm frobnicate --ids a list => unknown
    az acr build list => network exec
    az rest --method delete --url /subscriptions/x => network exec delete destructive
    az group delete -n prod --yes => network exec delete destructive
  commands:
    version: read
    login logout configure config upgrade interactive find feedback: write exec (changes the client's settings)
    rest:
      does: network exec (sends a request that may change something)
      flags:
        -m= --method=: {delete: delete destructive (deletes something from the cloud), "*": text}
    acr:
      like: .az-groups
      commands:
        build run: network exec (runs a build in the cloud)
    iot:
      like: .az-groups
      commands:
        policy device-identity module-identity: {like: .az-secrets}
    keyvault:
      like: .az-verbs
      flags:
        --id=: exec (may contact a server of its own choice)
      commands:
        secret: {like: .az-verbs, commands: {show: network secret}}
    deployment:
      like: .az-verbs
      commands:
        what-if validate: read network
        create:
          does: network exec (changes something in the cloud)
          flags:
            --mode=: {complete: delete destructive (deletes what the template does not hold), "*": text}
    monitor graph:
      like: .az-groups
      commands:
        query: read network
        query-pack: {like: .az-verbs}
    "*": {like: .az-groups}

doctl:
  help: --help -h
  options: -o= --output= --context=
  groups: compute droplet kubernetes k8s cluster apps account domain records volume ssh-key region size image projects registry repository
  examples: |
    doctl compute droplet list => read network
    doctl compute droplet delete web => network exec delete destructive
  commands:
    version: read
    list ls get: {does: read network, options: --format= --no-header}
    create update: {like: .service-change}
    delete rm: {like: .service-delete}
