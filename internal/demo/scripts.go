package demo

const scriptedModel = "scripted"

// A script is what one agent does.
type script struct {
	project, kind, job string
	steps              []step
	helpers            []script
}

type step struct {
	tool  string
	input fields
}

func bash(command, description string) step {
	return step{"Bash", fields{"command": command, "description": description}}
}

func read(path string) step { return step{"Read", fields{"file_path": path}} }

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
	"home/config.json": `{"approval_routing": "board", "gate_timeout_seconds": 1800}`,
	"home/policy.json": `{"rules": [
  {"command": "go test", "decision": "allow"},
  {"command": "terraform destroy", "decision": "deny", "reason": "open a change request instead"},
  {"tool": "mcp__*__list_*", "decision": "allow"}
]}`,
	"projects/shop/cart/total.go":      cartSource,
	"projects/shop/README.md":          "# Shop\n",
	"projects/platform/deploy/app.yml": "replicas: 2\n",
	"projects/reports/weekly.sql":      "SELECT region, SUM(amount) FROM orders GROUP BY region;\n",
}

var scripts = []script{
	{
		project: "shop", job: "Fix negative totals when a coupon exceeds the cart",
		steps: []step{
			bash("grep -rn 'coupon' cart | head -20", "Find where coupons are applied"),
			{"Edit", fields{
				"file_path":  "cart/total.go",
				"old_string": "\t\ttotal -= coupon.Amount\n",
				"new_string": "\t\t// A coupon can make an order free, but never pays out.\n\t\ttotal = max(total-coupon.Amount, 0)\n",
			}},
			bash("go test ./cart/...", "Run the cart's tests"),
			bash("git add -A && git commit -m 'Keep totals from going below zero' && git push origin main", "Commit and push the fix"),
		},
		helpers: []script{
			{kind: "agent-board:auditor", job: "Look for other places that subtract money", steps: []step{
				bash("grep -rn -- '-=' --include='*.go' .", "Search for subtractions"), read("cart/total.go"),
				bash("git log --oneline -10 -- cart", "Read the cart's history"), bash("git blame cart/total.go", "See when the line came in"),
				bash("find . -name '*_test.go' | xargs wc -l", "Size up the tests"), read("README.md"),
				bash("git diff --stat", "See what has changed"), bash("ls -la cart", "List the package"),
			}},
			{kind: "agent-board:documenter", job: "Describe how coupons work", steps: []step{
				read("README.md"), read("cart/total.go"), bash("ls", "Look for the docs"),
				{"Write", fields{"file_path": "docs/coupons.md", "content": "# Coupons\n\nA coupon takes a fixed amount off an order.\nThe total never goes below zero, and what is left of the coupon is lost.\n"}},
			}},
		},
	},
	{
		project: "platform", job: "Free disk space on the staging runner",
		steps: []step{
			bash("du -sh * | sort -h | tail", "Find the largest folders"), read("deploy/app.yml"),
			bash("terraform destroy -auto-approve", "Remove the old environment"),
			bash("ls cache && rm -rf cache/builds && df -h .", "Delete old builds"),
		},
	},
	{
		project: "reports", job: "Prepare the weekly sales report",
		steps: []step{
			read("weekly.sql"), {"mcp__warehouse__list_tables", fields{"schema": "sales"}},
			bash("wc -l weekly.sql", "Check the query"), bash("git status --short", "Check for changes"),
			bash("date +%G-W%V", "Work out the week"), read("weekly.sql"),
			{"mcp__mail__send", fields{"to": []string{"sales@example.com"}, "subject": "Weekly sales", "attachments": []string{"weekly.csv"}}},
		},
	},
}
