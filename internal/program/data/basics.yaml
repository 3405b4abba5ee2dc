# Small tools that compute something or say where they run.

basename dirname expr factor sleep yes cal ncal uname arch whoami groups logname tty users who uptime uuidgen hostid locale getconf which whereis whatis apropos clear tput:
  like: .harmless
  examples: |
    which -a go node => read
    uname -a && whoami => read
    sleep 2 => read

nproc seq:
  like: .harmless
  when:
    - {only: none, does: read prints-number}

id:
  like: .harmless
  options: -u -g -n
  when:
    - {flag: -u -g, only: -u -g, does: read prints-number}

bc:
  does: read
  options: -l -q -s --mathlib --quiet
  operands: read-file...
  examples: |
    echo '2^10' | bc -l => read

date gdate:
  does: read
  env: "*"
  options: -u -R -j -n -d= -r= -v= -f= -I=? --utc --universal --date= --reference= --iso-8601=? --rfc-3339= --rfc-email --debug
  flags:
    -s= --set=: exec (sets the clock)
  operands: {+*: text, "*": exec (sets the clock)}
  when:
    - {flag: -j, operands: text...}
    - {first: +%s +%s%N +%Y +%Y%m%d +%Y%m%d%H%M%S, does: read prints-number}
    - {first: +%F +%Y-%m-%d +%Y%m%d-%H%M%S +%Y%m%d_%H%M%S, does: read prints-word}
  examples: |
    date -u -d yesterday +%FT%T => read
    echo $(( $(date +%s) - 60 )) => read
    date -s '2020-01-01' => exec
    date 010100002020 => exec

printenv:
  does: read
  options: -0 --null
  operands: variable...
  when:
    - {count: 0, does: secret (prints the environment and any credentials in it)}
  examples: |
    printenv PATH => read
    printenv GITHUB_TOKEN => secret
    printenv => secret

man:
  does: read
  options: -a -f -k -w -s= --where --all
  operands: {"*/*": unknown (formats a file of its own), "*": text}
  examples: |
    man git-log => read
    man -P 'sh -c x' ls => unknown

stty:
  does: exec (changes the terminal)
  any-flag: true
  when:
    - {first: size, count: 1, does: read}

# The guards refuse its other commands.
agentboard:
  options: -v
  commands:
    status schema help completion: {like: .harmless}
    validate: {does: read, options: --json, operands: read-file...}
    check: {does: read, options: --json --preset=, flags: {--policy=: read-file}}
    doctor: {does: read, options: --json, flags: {--fix: write}}
    demo: {does: exec (starts a board with scripted agents)}
    flow:
      commands:
        list: {does: read, options: --json}
        validate: {does: read, options: --json, flags: {--flows-config=: read-file}, operands: read-file...}
    lab:
      options: --json --fixture= --target=
      flags: {--config= --flows-config=: read-file, --lab-dir=: read-tree, --runs-dir=: write-tree}
      commands:
        check: {does: read, operands: text}
        offline: {does: build, operands: text}
    task:
      options: --json --project=
      commands:
        list show events claims workers result traces diff:
          does: read
          options: --all --status= --role= -n= --limit= --latest --stat --raw --file=
        context acceptance: {commands: {list: read}}
        add:
          does: exec (adds a task that agents will work on)
          options: --title= --goal= --priority= --acceptance= --check= --depends= --agent-profile= --target= --paused
          flags: {--goal-file=: read-file}
    worktree:
      options: --json --project=
      commands:
        list diff: {does: read, options: --all --stat --raw}
    profiles:
      options: --json --project=
      commands:
        list show: read
    setup:
      does: write
      options: >-
        -y --yes --name= --template= --specialist= --without= --model= --preset= --mode= --gated-tools= --max-agents= --max-cost=
        --max-foundational-cost= --daily-budget= --quota= --allow-checks --merge-settings --schemas
      flags: {--dry-run: dry-run}
      operands: none
  examples: |
    agentboard check 'rm -rf /' => read
    agentboard validate .agentboard/policy.json => read
    agentboard setup --template legal --dry-run => read
    agentboard setup --name --dry-run --yes => write
    agentboard doctor --fix => read write
    agentboard task list --status ready --json => read
    agentboard task acceptance list 1f0c => read
    agentboard task add 'Mend the parser' --goal-file notes.txt => exec read:notes.txt
    agentboard worktree diff 1f0c => read
    agentboard flow validate draft.yaml => read
    agentboard lab check --lab-dir config/lab => read
    agentboard lab offline tool.risk --fixture upload => build
