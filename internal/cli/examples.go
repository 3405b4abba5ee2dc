package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// examples are shown in the help of the command that each one runs. A test holds
// them, and the manual's list of commands, against the real flags.
const examples = `
setup
setup --template legal --preset standard --max-agents 5 --dry-run
setup --specialist migrator:effect:Data --model read=haiku --daily-budget 20 --yes
setup --host codex
setup --host gemini --remove
doctor --fix
demo
board --print
tui
tui --demo
serve --open
serve --listen :8443 --public-url https://board.example.com:8443 --tls-cert cert.pem --tls-key key.pem
serve --listen 127.0.0.1:8787 --public-url https://board.example.com --proxy 127.0.0.1
token create on-call --kind operator --unit Payments --expires 90d
token create build-01 --kind agent --role ci
token list
token revoke build-01
status --json
stop
agents --search checkout
agents pause 3f2a9c1e
agents resume 3f2a9c1e
agents stop 3f2a9c1e
halt
halt --off
mcp serve --allow-live
mcp install --client codex --run
mcp proxy --name files -- npx -y @modelcontextprotocol/server-filesystem .
mcp proxy --name tracker --url https://example.com/mcp --header Authorization=TRACKER_AUTH
mcp wrap --only files
mcp unwrap
join https://board.example.com
join https://board.example.com --ca team-ca.pem --token-file laptop.token
leave
machines
machines log laptop-7
machines remove laptop-7
database copy
pending
pending 8c41d07b
approve 8c41d07b
approve 8c41d07b --for hour
deny 8c41d07b -m 'Use the staging database'
grants
grants revoke --all
task add --title 'Add a --version flag' --check 'go test ./...'
task add 'Document it' --goal-file goal.md --priority high --depends 2038790c
task list
task list --status blocked --all --json
task show 2038790c
task edit 2038790c --priority critical --check 'go vet ./...' --remove-depends 42eb40c6
task acceptance list 2038790c
task acceptance add 2038790c --item 'It prints one line'
task acceptance rm 2038790c --index 2
task acceptance clear 2038790c
task acceptance edit 2038790c
task context list 2038790c
task context add 2038790c --path docs/format.md --kind required --note 'The columns'
task context rm 2038790c --path docs/format.md
task run
task run 2038790c --max-steps 3
task tick --json
task result 2038790c
task result 2038790c --file reports/gauge.md --raw > gauge.md
task diff 2038790c
task land 2038790c
task request-changes 2038790c 'Print it to standard output'
task move 2038790c ready
task block 2038790c 'The format is not settled'
task unblock 2038790c --to ready
task requeue 2038790c --to ready --note 'The service is back'
task cancel 2038790c
task pause 2038790c
task resume --every
task events 2038790c --role reviewer --limit 10
task claims
task workers
task recover --stale
task traces 2038790c --role reviewer --latest
task import .
task import tasks.json --trust
task export tasks.json
task move-project ../old-name
profiles list
profiles show claude --json
check 'git push --force'
check --preset standard --json < calls.jsonl
validate
validate .agentboard/policy.json
schema policy > policy.schema.json
trust
trust --list
policy replay --preset standard --transcripts
policy replay --policy draft.json --since 7d
policy suggest
shadow report
shadow fixtures --from people --since 4w
worker
worker --all --slots 4 --name laptop
worktree list
worktree diff 2038790c --stat
worktree prune
worktree prune --unmerged --retention-days 30 --dry-run
lab check
lab offline
lab offline tool.risk --fixture key-upload --json
lab record agent.stop --target jev
lab live tool.risk --repeat 5
flow list
flow validate
flow validate migration.yaml
flow run agent.stop < turn.json
flow run migration.yaml --json < input.json
flow edit model-route
flow captures list -n 10
flow captures show 5be1c07a
audit verify
audit verify export.log --key key.txt --checkpoint monday.txt
audit export > export.log
audit tail -n 50
audit analyze --since 30d
audit analyze chains/ --jsonl decisions.jsonl
audit analyze --all --csv > decisions.csv
audit key > key.txt
audit checkpoint > monday.txt
audit prove 8c41d07b > proof.json
audit check-proof proof.json --key key.txt
audit restart
audit forward --to-dir /mnt/audit --name lab
audit forward old.log --to-url https://audit.example:8788
audit collect /srv/audit
audit collect /srv/audit --listen :8788 --tls-cert cert.pem --tls-key key.pem
audit enroll /srv/audit lab --key KEY
audit enroll /srv/audit lab --revoke
audit fleet /srv/audit
audit seal /srv/audit > seal.txt
audit seal /srv/audit --check seal.txt
backup ~/backups/agentboard-monday
`

func addExamples(root *cobra.Command) {
	for line := range strings.Lines(strings.TrimSpace(examples)) {
		if cmd, _, err := root.Find(strings.Fields(line)); err == nil {
			cmd.Example = strings.TrimPrefix(cmd.Example+"\n  agentboard "+strings.TrimSpace(line), "\n")
		}
	}
}
