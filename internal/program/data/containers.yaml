# Docker and the programs that copy its commands.

# A query to the engine. With -q it prints only ids.
.docker-list:
  like: .harmless
  options: -a --all -f= --filter= --format= --no-trunc
  flags:
    -q --quiet: ""
  when:
    - {flag: -q, only: -q -a --all -f --filter --no-trunc, does: read prints-word}

.docker-change:
  does: exec (changes containers or what they use)
  any-flag: true

.docker-delete:
  does: exec delete destructive (deletes containers, images or their data)
  any-flag: true

.docker-exec:
  does: exec remote (runs a command in a container)
  any-flag: true
  ordered: true
  options: -i -t -d -T --interactive --tty --no-TTY --no-tty --detach --privileged -e= --env= -u= --user= -w= --workdir= --index= --detach-keys=
  flags:
    --env-file=: read-file
  operands: text, command...

.docker-run:
  like: .docker-exec
  does: exec network remote (starts a container)
  options: >-
    --rm --init --read-only --no-deps --build --service-ports -P -q -v= --volume= --mount= --tmpfs= --volumes-from= -p= --publish=
    --expose= --name= --network= --net= --network-alias= --add-host= --dns= --link= -h= --hostname= --entrypoint= --platform=
    --pull= --restart= -l= --label= -m= --memory= --cpus= --gpus= --shm-size= --ulimit= --device= --cap-add= --cap-drop=
    --security-opt= --pid= --ipc= --userns= --group-add= --log-driver= --log-opt= --health-cmd= --health-interval= --pod=
  flags:
    --cidfile=: write-file

.docker-build:
  does: exec network (builds an image)
  any-flag: true
  options: -t= --tag= --build-arg= --target= --platform= --progress= --label= --cache-from= --cache-to= --builder= --network=
  flags:
    -f= --file=: read-file
    --push: exec (publishes an image)
    --iidfile= --metadata-file=: write-file

.docker-copy:
  does: exec write (copies files into or out of a container)
  options: -a -L -q --archive --follow-link --quiet --all --index=
  operands: [{"*:*": text, "*": read-tree}, {"*:* -": text, "*": write-tree}]

.docker-export:
  does: exec (writes out an image or a container)
  any-flag: true
  flags:
    -o= --output=: replace-file

# An image on a registry other than the usual ones is an address of the command's choice.
.docker-registry-query:
  does: read network
  options: -v --verbose --raw --format= -f= --filter= --limit= --no-trunc
  operands:
    "docker.io/* ghcr.io/* quay.io/* gcr.io/* mcr.microsoft.com/* public.ecr.aws/* registry.k8s.io/*": text
    "*.*/* *:*/*": exec (contacts a registry of its own choice)
    "*": text

docker-compose podman-compose:
  does: read
  help: --help -h
  global-flags: false
  env: COMPOSE_PROJECT_NAME COMPOSE_PROFILES
  options: -v --version -p= --project-name= --profile= --ansi= --no-ansi --progress= --parallel= --compatibility --verbose
  flags:
    -f= --file=: {"*://* git@*": network exec (fetches a remote project), "*": read-file}
    --env-file=: read-file
    --project-directory=: list-file
  examples: |
    docker-compose -f dev.yml ps -a => read read:dev.yml
    docker-compose logs -f --tail=50 web => read
    docker-compose config --services => read
    docker-compose config => secret
    docker-compose config -o all.yml => write write:all.yml
    docker-compose config --environment => secret
    docker-compose up -d --build => exec network
    docker-compose down => exec delete
    docker-compose down -v => exec delete destructive
    docker-compose exec -T db psql -c 'drop table users' => exec network delete destructive
  commands:
    ps ls logs top images port events stats version volumes help: {like: .harmless}
    config convert:
      like: .harmless
      flags:
        -o= --output=: replace-file
        --environment: secret (prints the environment and any credentials in it)
        --lock-image-digests: write exec (writes an override file)
        -q --quiet --services --volumes --networks --profiles --images --no-interpolate: ""
      when:
        - {without: -q -o, does: secret (prints the services' settings with the values from .env)}
    up create:
      does: exec network (starts containers)
      any-flag: true
      flags:
        -V --renew-anon-volumes: delete destructive (replaces the containers' unnamed volumes)
    start stop restart pause unpause kill wait scale attach watch commit: {like: .docker-change}
    build: {like: .docker-build}
    pull push publish: {like: .service-change, does: network exec (exchanges images with a registry)}
    exec: {like: .docker-exec}
    run: {like: .docker-run}
    cp: {like: .docker-copy}
    export: {like: .docker-export}
    rm: {like: .docker-delete}
    down:
      does: exec delete (removes the project's containers)
      any-flag: true
      options: -t= --timeout= --remove-orphans
      flags:
        -v --volumes: destructive (deletes the project's volumes)
        --rmi=: destructive (deletes the project's images)

docker:
  does: read
  help: --help -h
  global-flags: false
  env: DOCKER_BUILDKIT DOCKER_DEFAULT_PLATFORM DOCKER_CLI_HINTS COMPOSE_PROJECT_NAME COMPOSE_PROFILES
  options: -v --version -D --debug -l= --log-level= -c= --context= --connection= -n= --namespace= --remote
  flags:
    -H= --host= --url=: exec network (contacts an engine of its own choice)
    --config=: unknown (loads settings that can run a program)
  examples: |
    docker --version => read
    docker run --help => read
    docker ps -a --format '{{.Names}}' => read
    docker --context prod container ls => read
    docker logs -f --since 1h "$name" => read
    docker logs --tail 100 web => read
    docker inspect -f '{{.State.Status}}' web => read
    docker system df -v => read
    docker compose -f dev.yml ps => read
    docker buildx imagetools inspect alpine:3.20 => read network
    docker manifest inspect example.com/a/b => network exec
    docker -H tcp://example.com ps => network exec
    docker build -t app . => exec network
    docker exec -it web ls -l => exec
    docker exec web rm -rf /data => exec delete destructive !delete:/data
    docker run --rm -v "$PWD:/src" alpine sh -c 'rm -rf /src/*' => exec network delete destructive
    docker cp web:/etc/passwd out => exec write write:out
    docker save -o app.tar app => exec write write:app.tar
    docker rm -f $(docker ps -aq) => exec delete destructive
    docker volume prune -f => exec delete destructive
    docker compose down --volumes => exec delete destructive
    docker swarm join-token worker => secret
  commands:
    ps images: {like: .docker-list}
    logs inspect top port diff history stats events info version help: {like: .harmless, options: --tail= --since= --until= --format=}
    search: {like: .docker-registry-query}
    start stop restart kill pause unpause wait attach rename update commit tag untag load import: {like: .docker-change}
    run create: {like: .docker-run}
    exec: {like: .docker-exec}
    build bake: {like: .docker-build}
    cp: {like: .docker-copy}
    save export: {like: .docker-export}
    pull push: {like: .service-change, does: network exec (exchanges images with a registry)}
    login logout init: {like: .client-setting}
    rm rmi: {like: .docker-delete}
    compose: {like: docker-compose}
    container:
      commands:
        ls list ps: {like: .docker-list}
        logs inspect top port diff stats exists: {like: .harmless, options: --tail= --since= --until= --format=}
        start stop restart kill pause unpause wait attach rename update commit: {like: .docker-change}
        run create: {like: .docker-run}
        exec: {like: .docker-exec}
        cp: {like: .docker-copy}
        export: {like: .docker-export}
        rm remove prune: {like: .docker-delete}
    image:
      commands:
        ls list: {like: .docker-list}
        inspect history tree exists: {like: .harmless}
        tag load import: {like: .docker-change}
        build: {like: .docker-build}
        save: {like: .docker-export}
        pull push: {like: .service-change, does: network exec (exchanges images with a registry)}
        rm remove prune: {like: .docker-delete}
    volume network pod service node stack secret config plugin checkpoint machine:
      commands:
        ls list: {like: .docker-list}
        inspect: {like: .harmless, flags: {--showsecret: secret}}
        ps logs top stats services exists info: {like: .harmless}
        create connect disconnect update scale rollback promote demote deploy up start stop restart kill pause unpause enable disable install upgrade set init:
          like: .docker-change
        rm remove down prune reset: {like: .docker-delete}
    system:
      commands:
        df info events: {like: .harmless}
        connection: {commands: {list ls: {like: .harmless}}}
        prune reset: {like: .docker-delete}
    context:
      commands:
        ls list show inspect: {like: .harmless}
        use create update import export rm remove: {like: .client-setting}
    buildx builder:
      options: --builder=
      commands:
        ls du version: {like: .harmless}
        inspect: {does: read, options: --timeout=, flags: {--bootstrap: exec (starts the builder)}}
        build b bake: {like: .docker-build}
        create use stop: {like: .docker-change}
        rm prune: {like: .docker-delete}
        history:
          commands:
            ls logs inspect: {like: .harmless}
            rm: {like: .docker-delete}
        imagetools:
          commands:
            inspect: {like: .docker-registry-query}
            create: {like: .service-change}
    manifest:
      commands:
        inspect: {like: .docker-registry-query}
        create annotate add push rm: {like: .service-change}
    swarm:
      commands:
        join-token unlock-key: {does: secret, any-flag: true}
        init join update unlock ca: {like: .docker-change}
        leave: {like: .docker-delete}

# Unlike Docker's, their own flags are valid after a subcommand too.
podman:
  like: docker
  global-flags: true
  options: -l -n
  flags:
    --runtime= --conmon= --hooks-dir= --module= --network-cmd-path= --storage-opt= --runtime-flag=: unknown (can run another program)
    --root= --runroot= --tmpdir= --imagestore= --volumepath= --network-config-dir= --cpu-profile= --memory-profile= --out=: write-tree
  examples: |
    podman pod ps => read
    podman logs -l --runtime ./x => unknown
    podman secret inspect --showsecret db => secret
    podman system reset => exec delete destructive

nerdctl:
  like: docker
  global-flags: true
  options: -l
  flags:
    --address=: exec network (contacts an engine of its own choice)
    --cni-path=: unknown (can run another program)
    --data-root= --cni-netconfpath=: write-tree
  examples: |
    nerdctl -n k8s.io ps -a => read

colima limactl:
  help: --help -h --version
  examples: |
    colima status => read
    colima delete => exec delete destructive
  commands:
    status list ls version: {does: read, options: --json -j -p= --profile=}
    start stop restart create: {like: .docker-change}
    delete remove rm prune factory-reset: {like: .docker-delete}
