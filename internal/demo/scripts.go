package demo

import (
	"slices"
	"strings"
)

const (
	opus, sonnet, haiku = "claude-opus-5-5", "claude-sonnet-5", "claude-haiku-4-5"
	unlisted            = "in-house-7b" // so that one cost is an estimate

	usualContext = 24_000
	budgetName   = "daily"
)

// A script is what one agent does.
type script struct {
	project, branch  string
	kind, job, model string
	context          int     // the tokens that it starts with
	after            float64 // steps before a helper starts
	steps            []step
	helpers          []script
	endless          bool // each helper starts again when it ends
}

type step struct {
	tool          string
	input, result fields
}

func bash(command, description string) step {
	return step{tool: "Bash", input: fields{"command": command, "description": description}}
}

func read(path string) step { return step{tool: "Read", input: fields{"file_path": path}} }

func grep(pattern string) step { return step{tool: "Grep", input: fields{"pattern": pattern}} }

// edit replaces one line of a file, and reports that as Claude Code does.
func edit(path string, line int, old string, fresh ...string) step {
	lines := []string{"-" + old}
	for _, text := range fresh {
		lines = append(lines, "+"+text)
	}
	hunk := fields{"oldStart": line, "oldLines": 1, "newStart": line, "newLines": len(fresh), "lines": lines}
	input := fields{"file_path": path, "old_string": old, "new_string": strings.Join(fresh, "\n")}
	return step{"Edit", input, fields{"structuredPatch": []fields{hunk}}}
}

// survey is a long piece of reading. There are more of them than wip_limit has room for.
func survey(kind, model, job, pattern string) script {
	round := []step{grep(pattern), read("go.mod"), bash("git log --oneline -5", "Read the history"), read("api/routes.go")}
	return script{kind: kind, model: model, job: job, after: 2, steps: slices.Repeat(round, 4)}
}

const cartSource = `package cart

// Total returns what the customer pays, in cents.
func Total(items []Item, coupon *Coupon) int {
	total := 0
	for _, item := range items {
		total += item.Price * item.Quantity
	}
	if coupon != nil {
		total -= coupon.Amount
	}
	return total
}
`

// scenery is the files of the stage.
var scenery = map[string]string{
	"home/policy.json": `{"rules": [
  {"command": "go test", "decision": "allow"},
  {"path": "cart/**", "effect": "write", "decision": "allow"},
  {"path": "docs/**", "effect": "write", "decision": "allow"},
  {"path": "bin/**", "effect": "write", "decision": "allow"},
  {"path": "out/**", "effect": "write", "decision": "allow"},
  {"command": "terraform destroy", "decision": "deny", "reason": "open a change request instead"},
  {"tool": "mcp__*__list_*", "decision": "allow"}
], "quotas": [
  {"name": "` + budgetName + `", "tool": "*", "key": ["agent"], "window": "1d", "limit": 3, "amount_field": "cost_eur", "on_exceed": "deny"}
]}`,
	"projects/shop/cart/total.go":      cartSource,
	"projects/shop/cart/total_test.go": "package cart\n\nvar cases = []testCase{\n\t{items: 900, coupon: 100, want: 800},\n}\n",
	"projects/shop/docs/coupons.md":    "# Coupons\n\nA coupon takes a fixed amount off an order.\n",
	"projects/infra/deploy/app.yml":    "name: shop\nreplicas: 2\nmemory: 512Mi\n",
	"projects/reports/weekly.sql":      "SELECT region, SUM(amount) FROM orders GROUP BY region;\n",
}

var scripts = []script{
	{
		project: "shop", branch: "fix/coupons", model: opus, job: "Fix negative totals when a coupon exceeds the cart",
		steps: []step{
			bash("grep -rn 'coupon' cart | head -20", "Find where coupons are applied"), read("cart/total.go"),
			bash("go test ./cart/...", "Run the cart's tests"),
			bash("git commit -am 'Keep totals above zero' && git push origin fix/coupons", "Commit and push the fix"),
		},
		helpers: []script{
			{kind: "agent-board:auditor", model: haiku, job: "Find other places that subtract money", steps: []step{
				grep("-="), bash("git blame cart/total.go", "See when the line came in"),
			}},
			{kind: "agent-board:implementer", model: sonnet, job: "Clamp the total at zero, with a test", steps: []step{
				read("cart/total.go"),
				edit("cart/total.go", 10, "\t\ttotal -= coupon.Amount",
					"\t\t// A coupon can make an order free, but never pays out.", "\t\ttotal = max(total-coupon.Amount, 0)"),
				edit("cart/total_test.go", 5, "}", "\t{items: 300, coupon: 500, want: 0},", "}"),
			}},
			{kind: "agent-board:documenter", model: haiku, job: "Describe how coupons work", steps: []step{
				read("docs/coupons.md"),
				edit("docs/coupons.md", 3, "A coupon takes a fixed amount off an order.",
					"A coupon takes a fixed amount off an order, down to zero.", "What is left of the coupon is lost."),
			}},
		},
	},
	{
		project: "infra", branch: "main", model: sonnet, job: "Free disk space on the staging runner",
		steps: []step{
			bash("du -sh * | sort -h | tail", "Find the largest folders"), read("deploy/app.yml"),
			bash("terraform destroy -auto-approve", "Remove the old environment"),
			bash("ls cache && rm -rf cache/builds && df -h .", "Delete old builds"),
		},
		helpers: []script{{kind: "agent-board:implementer", model: sonnet, job: "Scale staging down to one replica", steps: []step{
			read("deploy/app.yml"), edit("deploy/app.yml", 2, "replicas: 2", "replicas: 1"),
		}}},
	},
	{
		project: "reports", branch: "main", model: unlisted, job: "Prepare the weekly sales report",
		steps: []step{
			read("weekly.sql"), {tool: "mcp__warehouse__list_tables", input: fields{"schema": "sales"}},
			bash("wc -l weekly.sql", "Check the query"), bash("date +%G-W%V", "Work out the week"),
			{tool: "mcp__mail__send", input: fields{"to": []string{"sales@example.com"}, "subject": "Weekly sales", "attachments": []string{"weekly.csv"}}},
		},
	},
	{
		project: "search", branch: "reindex", model: opus, job: "Explain why the nightly reindex got slower", context: 560_000,
		steps: slices.Repeat([]step{read("logs/reindex.log"), grep("took [0-9]+s")}, 6),
	},
	{
		project: "billing", branch: "audit", model: opus, job: "Audit the API before the release", endless: true,
		steps: []step{read("api/routes.go")},
		helpers: []script{
			survey("agent-board:auditor", sonnet, "Check that every route needs a login", "Authenticate"),
			survey("explorer", haiku, "Map the callers of the invoice API", "Invoice"),
			survey("agent-board:verifier", sonnet, "Look for untested refund paths", "Refund"),
			survey("agent-board:auditor", haiku, "List outdated dependencies", "require"),
			survey("explorer", haiku, "Trace where taxes are rounded", "Round"),
			survey("agent-board:verifier", sonnet, "Compare the docs with the routes", "Route"),
		},
	},
}
