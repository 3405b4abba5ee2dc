# Kubernetes and the tools around it.

# How a client finds its cluster. A kubeconfig can name a program to run, so only the user's own are trusted.
.kube-client:
  help: --help -h --version
  options: -n= --namespace= --context=
  flags:
    --kubeconfig=:
      "*..* /*/*/*/.kube/* /root/*/.kube/*": unknown (loads settings that can run a program)
      "/home/*/.kube/* /Users/*/.kube/* /root/.kube/* /etc/kubernetes/* /etc/rancher/*": text
      "*": unknown (loads settings that can run a program)

.kubectl-files:
  any-flag: true
  options: -A --all-namespaces --all -R --recursive -l= --selector= --field-selector=
  flags:
    -f= --filename=: {"*://*": network exec (fetches an address of its own choice), "*": read-tree}
    -k= --kustomize=: {"*://* git@* github.com*": network exec (fetches an address of its own choice), "*": read-tree}
    -o= --output=: {"*file=*": read-file, "*file": unknown (prints a template from a file), "*": text}
    --template=: text

# Listing secrets shows only their names. Any fuller output shows their values, even in a dry run.
.kubectl-change:
  like: .kubectl-files
  does: network exec (changes the cluster)
  options: --force --overwrite --wait --server-side --validate=? --record --ignore-not-found --save-config --now
  flags:
    --dry-run=?: {"": dry-run, client server true: dry-run, "*": text}
    --from-file= --from-env-file= --patch-file= --cert= --key=: {"*=*": read-tree, "*": read-tree}
    --edit: unknown (starts an editor)
    --raw=: exec (sends a raw request)
  when:
    - {flag: -o --template, operand: "secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret*", does: network exec secret}

kubectl:
  like: .kube-client
  does: read
  options: --cluster= --user= --as= --as-group= --request-timeout= --match-server-version --warnings-as-errors --disable-compression
  flags:
    -s= --server=: exec (contacts a server of its own choice)
    --insecure-skip-tls-verify --certificate-authority= --tls-server-name=: exec (changes which server is trusted)
    --token= --username= --password= --client-key= --client-certificate=: exec (uses other credentials)
    --kuberc=: unknown (loads settings that can change any command)
    --cache-dir= --log-dir= --log-file= --profile-output=: write-tree
    --profile=: write exec (writes a profile)
    -v= --v=: {0 1 2 3 4 5 6: text, "*": secret (logs whole requests and answers)}
  examples: |
    kubectl -n prod get pods -o wide -w => read network
    kubectl get deploy,svc -A --context staging -o yaml => read network
    kubectl logs -f deploy/web -c app --tail=100 => read network
    kubectl describe pod delete => read network
    kubectl rollout status deploy/web => read network
    kubectl auth can-i delete pods => read network
    kubectl config view --minify => read
    kubectl version --client => read network
    kubectl --kubeconfig ~/.kube/staging get nodes => read network
    kubectl get secrets => read network
    kubectl get secret db -o jsonpath='{.data.password}' => network secret
    kubectl get cm,secrets -oyaml => network secret
    kubectl --output=yaml get secret db => unknown
    kubectl get --raw /api/v1/secrets => network secret
    kubectl label secret db a=b --dry-run=client -o yaml => network secret
    kubectl config view --raw => secret
    kubectl --kubeconfig ./config get pods => unknown
    kubectl get pods --server https://example.com => network exec
    kubectl apply -f app.yaml => network exec read:app.yaml
    kubectl apply -f app.yaml --dry-run=client => read network
    kubectl delete pod web --dry-run=server => read network
    kubectl delete pod web --dry-run=none => network exec delete destructive
    kubectl create secret generic x --from-file=.env --dry-run=client -o yaml => network secret read:.env
    kubectl apply --prune -f k8s => network exec delete destructive
    kubectl exec -it web -c app -- ls => network exec
    kubectl exec db-0 -- psql -c 'truncate users' => network exec delete destructive
    kubectl cp web:/tmp/x out => network exec write write:out
    kubectl port-forward svc/web 8080:80 => network exec
    kubectl kustomize --enable-exec . => unknown
  commands:
    help options completion: {like: .harmless}
    version api-resources api-versions explain events top: {like: .service-query, options: --client -l= --selector= -o= --output=}
    logs: {like: .service-query, options: -f -p --follow --previous --timestamps -c= --container= -l= --selector= --tail= --since=}
    get:
      like: .kubectl-files
      does: read network
      options: -w --watch --show-labels --no-headers --ignore-not-found --sort-by= -L= --label-columns=
      flags:
        --raw=: {"*secrets*": secret, "*proxy* */exec* */attach* *%*": exec (reaches into a pod or a node), "/*": text}
      when:
        - {flag: -o=name -o=wide, without: --template}
        - {flag: -o --template, operand: "secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret*", does: network secret}
        - {flag: [-o --template, -f -k], does: network secret (prints whatever the file names and that may be a secret)}
    describe:
      like: .kubectl-files
      does: read network
      when:
        - {operand: "secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret*", does: network secret (prints the tokens of service accounts)}
    diff: {like: .kubectl-files, does: read network, flags: {--show-secrets: secret}}
    wait:
      like: .kubectl-files
      does: read network
      when:
        - {flag: -o --template, operand: "secret*", does: network secret}
    cluster-info:
      does: read network
      commands:
        dump: {like: .service-query, flags: {--output-directory=: write-tree}}
    kustomize:
      like: .kustomize-build
    auth:
      commands:
        can-i whoami: {like: .service-query}
        reconcile: {like: .kubectl-change}
    config:
      commands:
        current-context get-contexts get-clusters get-users: {like: .harmless}
        view: {does: read, options: --minify --merge -o= --output=, flags: {--raw --flatten: secret}}
        use use-context set unset set-* rename-context: {like: .client-setting}
        delete-*: {like: .client-setting, does: write exec delete destructive (forgets how to reach a cluster)}
    plugin: {commands: {list: {like: .harmless}}}
    rollout:
      commands:
        status history: {like: .kubectl-files, does: read network}
        restart undo pause resume: {like: .kubectl-change}
    apply:
      like: .kubectl-change
      operands: text...
      flags:
        --prune: delete destructive (deletes what the files do not hold)
      commands:
        view-last-applied: {does: read network, operands: {"secret*": secret, "*": text}}
        edit-last-applied: unknown (starts an editor)
    create:
      like: .kubectl-change
      when:
        - {operand: token, does: network exec secret}
    patch label annotate scale autoscale expose set taint cordon uncordon certificate: {like: .kubectl-change}
    replace:
      like: .kubectl-change
      flags:
        --force: delete destructive (deletes the resource first)
    drain:
      like: .kubectl-change
      flags:
        --delete-emptydir-data --delete-local-data --force: delete destructive (deletes pods with their local data)
    delete: {like: .kubectl-change, does: network exec delete destructive (deletes from the cluster)}
    edit: {does: unknown network (starts an editor), any-flag: true}
    run: {like: .kubectl-change, does: network exec (starts a pod)}
    exec rsh:
      does: network exec remote (runs a command in a pod)
      options: -i -t -q --stdin --tty --quiet -c= --container= --pod-running-timeout=
      operands: text, command...
    attach debug port-forward proxy: {like: .service-change, does: network exec (opens a way into the cluster)}
    cp:
      does: network exec (copies files into or out of a pod)
      options: -c= --container= --no-preserve --retries=
      operands: [{"*:*": text, "*": read-tree}, {"*:*": text, "*": write-tree}]

oc:
  like: kubectl
  examples: |
    oc get routes => read network
    oc whoami -t => network secret
    oc project other => write exec
    oc delete project old => network exec delete destructive
  commands:
    status projects: {like: .service-query}
    whoami: {does: read network, options: -c --show-context --show-server --show-console, flags: {-t --show-token: secret}}
    project: {does: write exec (changes the client's settings), options: -q --short, when: [{count: 0, does: read network}]}
    login logout: {like: .client-setting}
    new-app new-project new-build start-build cancel-build import-image tag idle policy rsync: {like: .service-change}
    extract: {like: .service-secret, does: network write secret}
    adm:
      commands:
        top: {like: .service-query}
        prune: {like: .service-delete}
        policy cordon uncordon drain taint upgrade: {like: .service-change}

kubectx kubens:
  does: write exec (changes the client's settings)
  help: --help -h
  options: -c --current
  when:
    - {count: 0, does: read}
  examples: |
    kubectx -c => read
    kubens prod => write exec

.kustomize-build:
  does: read
  options: --reorder=
  flags:
    -o= --output=: write-tree
    --enable-helm --enable-exec --enable-alpha-plugins --helm-command=: unknown (runs plugins)
  operands: {"*://* git@* github.com*": network exec (fetches an address of its own choice), "*": read-tree}
  default: .

kustomize:
  help: --help -h
  examples: |
    kustomize build overlays/prod => read
    kustomize build -o out.yaml => write write:out.yaml
    kustomize edit set image app=app:2 => write exec
  commands:
    version help: {like: .harmless}
    build: {like: .kustomize-build}
    edit create init localize: {does: write exec (changes a kustomization), any-flag: true}

# A chart, and the values to fill it with.
.helm-chart:
  any-flag: true
  options: --version= --set= --set-string= --set-json= --timeout= --install -i --debug --wait --atomic --create-namespace --devel
  flags:
    -f= --values=: {"*://*": network exec (fetches an address of its own choice), "*": read-file}
    --set-file=: {"*://* *,*": unknown (reads files that cannot be followed), "*=*": read-file}
    --repo=: network exec (fetches an address of its own choice)
    --post-renderer=: unknown (runs another program)
    --dependency-update: network write exec (downloads charts)
    --output-dir=: write-tree
  operands: {"*://*": network exec (fetches an address of its own choice), "*": text}

helm:
  like: .kube-client
  does: read
  env: HELM_NAMESPACE HELM_KUBECONTEXT
  options: --kube-context= --debug --burst-limit= --qps=
  flags:
    --kube-apiserver= --kube-insecure-skip-tls-verify --kube-ca-file= --kube-tls-server-name=: exec (contacts a server of its own choice)
    --registry-config= --repository-config=: unknown (loads other settings)
    --repository-cache= --content-cache=: write-tree
  examples: |
    helm list -A => read network
    helm get values web -n prod => read network
    helm template web ./chart -f values.yaml --set a=b => read read:values.yaml
    helm show values bitnami/redis => read network
    helm upgrade --install web ./chart --dry-run => read network
    helm template web ./chart --post-renderer ./x => unknown
    helm template web ./chart --output-dir out => write write:out
    helm upgrade --install web ./chart => network exec
    helm repo update => network write exec
    helm uninstall web => network exec delete destructive
  commands:
    version help completion: {like: .harmless}
    env: {does: read, operands: variable}
    list ls status history hist: {like: .service-query}
    get: {commands: {all values manifest notes hooks metadata: {like: .service-query}}}
    search:
      commands:
        repo: {like: .harmless}
        hub: {like: .service-query, flags: {--endpoint=: exec (contacts a server of its own choice)}}
    show inspect: {commands: {all chart values readme crds: {like: .helm-chart, does: read network}}}
    template lint verify: {like: .helm-chart, does: read, flags: {--enable-dns: network exec (lets the chart look up any name)}}
    install upgrade rollback:
      like: .helm-chart
      does: network exec (changes a release)
      flags:
        --dry-run=?: {"": dry-run, client server true: dry-run, "*": text}
        --enable-dns: exec (lets the chart look up any name)
    test push: {like: .service-change}
    uninstall un delete del: {like: .service-delete, flags: {--dry-run: dry-run}}
    pull fetch: {like: .service-download}
    create package: {does: write exec (writes a chart), any-flag: true}
    repo dependency dep dependencies:
      commands:
        list ls: {like: .harmless}
        add update up build: {like: .service-download}
        remove rm index: {like: .client-setting}
    registry: {commands: {login logout: {like: .client-setting}}}
    plugin:
      commands:
        list ls: read
        install add update up uninstall: {does: unknown network (runs a plugin's hooks), any-flag: true}

kind:
  help: --help -h --version
  examples: |
    kind get clusters => read
    kind get kubeconfig => secret
    kind delete cluster --name dev => exec delete destructive
  commands:
    version: read
    get:
      commands:
        clusters nodes: {like: .harmless}
        kubeconfig: {does: secret, any-flag: true}
    create load build export: {like: .docker-change}
    delete: {like: .docker-delete}

minikube:
  help: --help -h
  options: -p= --profile=
  examples: |
    minikube status => read
    minikube addons list => read
    minikube start --driver=docker => exec
    minikube delete --all => exec delete destructive
  commands:
    version status ip docker-env: {does: read, options: -o= --output= -f= --format= --short}
    logs: {does: read, options: -f --follow -n= --length= --problems, flags: {--file=: write-file}}
    start stop pause unpause tunnel mount dashboard cp ssh update-context: {like: .docker-change}
    delete: {like: .docker-delete}
    addons profile service node image config:
      commands:
        list ls view get: {does: read, options: -o= --output= --format= -n= --namespace=}
        enable disable add start stop load pull build set unset: {like: .docker-change}
        delete rm: {like: .docker-delete}

argocd:
  help: --help -h
  options: --grpc-web --argocd-context= --kube-context= --core
  flags:
    --server=: exec (contacts a server of its own choice)
  examples: |
    argocd app get web -o json => read network
    argocd app sync web => network exec
    argocd app sync web --prune => network exec delete destructive
    argocd app delete web => network exec delete destructive
    argocd account generate-token => network secret
  commands:
    version: {does: read network, options: --client --short -o=}
    login logout relogin: {like: .client-setting}
    context ctx: {does: write exec (changes the client's settings), when: [{count: 0, does: read}]}
    admin: {commands: {initial-password export: {like: .service-secret}}}
    app appset proj cluster repo repocreds account cert gpg:
      commands:
        list get history diff manifests resources logs wait get-user-info can-i:
          does: read network
          options: >-
            -o= --output= -l= --selector= -p= --project= -N= --app-namespace= --refresh --show-params --show-operation --revision=
            --health --sync --timeout= --tail= --follow --container=
        create add set unset patch edit rollback terminate-op update-password: {like: .service-change}
        sync: {like: .service-change, flags: {--prune --force --replace: delete destructive (deletes from the cluster)}}
        delete delete-resource rm: {like: .service-delete}
        generate-token: {like: .service-secret}

flux:
  like: .kube-client
  options: --timeout= --verbose
  examples: |
    flux get kustomizations -A => read network
    flux export source git app --with-credentials => network secret
    flux reconcile source git app => network exec
    flux uninstall => network exec delete destructive
  commands:
    get logs events check stats tree trace version:
      does: read network
      options: -A --all-namespaces -w --watch -f --follow --pre --client --level= --kind= --name= --since= --tail= --for= --status-selector= --no-header -o=
    export: {does: read network, options: --all, flags: {--with-credentials: secret}}
    bootstrap install create reconcile suspend resume push tag: {like: .service-change}
    delete uninstall: {like: .service-delete}

eksctl:
  help: --help -h
  options: -r= --region= -p= --profile=
  examples: |
    eksctl get nodegroup --cluster dev => read network
    eksctl delete cluster --name dev => network exec delete destructive
  commands:
    version info: read
    get: {does: read network, options: -c= --cluster= -n= --name= --namespace= -o= --output= -A --all-regions}
    create update upgrade scale set unset enable associate drain: {like: .service-change}
    delete: {like: .service-delete}
