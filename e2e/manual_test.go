package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

// notRun matches the commands of the manual that need more than this machine's broker: an installer,
// a container, another machine or an agent. The tests of those subjects run them, but for Docker and systemd.
var notRun = regexp.MustCompile(`(?m)^(make|claude|go|npm|pip|sudo|cd|agentboard-lint|mkdir -p ~/.local|[A-Z_]+=\S*$)\s*|docker|openssl|\.example|example\.com|` +
	`agentboard (serve|board|worker|mcp proxy|audit collect|task (run|diff|land))\b`)

// fenced returns a page's blocks of one language.
func fenced(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^ *```"+language+"\n(.*?)^ *```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, regexp.MustCompile(`(?m)^ {3}\b`).ReplaceAllString(match[1], ""))
	}
	return blocks
}

// A reader follows one page, on a machine where some work has been done.
type reader struct {
	*rig.Rig
	t      *testing.T
	page   string
	blanks []string // what the page leaves to be filled in, and with what
}

// preparations do what a page says in prose, or takes as given.
var preparations = map[string]func(*reader){
	"audit.md": func(r *reader) {
		r.blanks = append(r.blanks, "8c41d07b", "3", "~/backups/monday", r.UserHome+"/monday")
	},
	"federation.md": func(r *reader) {
		r.Write("old.log", r.Run("audit", "export"))
		r.Must(os.Mkdir(r.UserHome+"/audit", 0o700))
		r.blanks = append(r.blanks, "/mnt/audit", r.UserHome+"/audit", "/srv/audit", r.UserHome+"/audit", "KEY", `"$(agentboard audit key)"`)
	},
	"flows.md":    func(r *reader) { r.Configure("flows/migration.yaml", fenced(r.page, "yaml")[0]) },
	"profiles.md": func(r *reader) { r.Configure("profiles.yaml", fenced(r.page, "yaml")[0]) },
	"insight.md":  func(r *reader) { r.Write("chains/lab.log", r.Run("audit", "export")) },
	"api.md":      func(r *reader) { r.Configure("policy.json", `{"rules": [{"tool": "pay", "decision": "allow"}]}`) },
	"mcp.md":      func(r *reader) { r.Write(".mcp.json", `{"mcpServers": {"files": {"command": "cat"}}}`) },
	"risk.md":     func(r *reader) { r.Write("config/lab/lab.yaml", scriptedLab) },
	"lab.md": func(r *reader) {
		r.Write("config/lab/lab.yaml", scriptedLab)
		r.blanks = append(r.blanks, "internal/builtin/lab", filepath.Join(reference.Root(r.t), "internal/builtin/lab"))
	},
	"projects.md": func(r *reader) {
		r.Write(".agentboard/policy.json", `{"rules": [{"command": "make", "decision": "allow"}]}`)
		r.Hook("PreToolUse", rig.Bash("npm run build"))
		r.blanks = append(r.blanks, "approve ID", "approve "+r.AwaitPending(1)[0].ID, "revoke ID", "revoke --all")
	},
	"tuning.md": func(r *reader) {
		r.Write("draft.json", `{"rules": [{"command": "make", "decision": "allow"}]}`)
		r.Write(r.UserHome+"/.claude/projects/shop/1.jsonl", `{"type": "assistant", "cwd": "/shop", "message": {"content": [{"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "ls"}}]}}`+"\n")
	},
	"migrating.md": func(r *reader) {
		r.Must(os.CopyFS(r.Project, os.DirFS(reference.Path(r.t, "fixtures/kanban-board"))))
	},
}

const scriptedLab = "targets: {own: {backend: scripted, model: scripted, local: true}}\nbudget: {max_calls: 50, max_cost_usd: 0}"

// findsFault matches the commands whose job is to find a fault here.
var findsFault = regexp.MustCompile(`^agentboard doctor`)

var confirms = regexp.MustCompile(`^agentboard (setup|trust|approve|mcp (un)?wrap|lab (record|live))\b`)

func TestManualsCommandsRun(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../docs/*.md")
	for _, name := range append(pages, "../README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if script := scriptOf(string(text)); script != "" {
			t.Run(filepath.Base(name), func(t *testing.T) {
				t.Parallel()
				r := &reader{Rig: usedMachine(t), t: t, page: string(text)}
				if prepare := preparations[filepath.Base(name)]; prepare != nil {
					prepare(r)
				}
				r.follow(script)
			})
		}
	}
}

func scriptOf(page string) (script string) {
	// A line that is indented, or follows a backslash, goes on with the command before it.
	joined := strings.NewReplacer("\\\n", " ", "\n  ", " ").Replace(strings.Join(fenced(page, "sh"), ""))
	for line := range strings.Lines(joined) {
		command, _, _ := strings.Cut(" "+strings.TrimSpace(line), " # ")
		command, _, _ = strings.Cut(strings.TrimSpace(command), " | jq ")
		switch {
		case command == "" || notRun.MatchString(command) && !strings.HasPrefix(command, "dir="):
		case findsFault.MatchString(command):
			script += command + " || test $? = 2\n"
		case confirms.MatchString(command):
			script += command + " --yes\n"
		default:
			script += command + "\n"
		}
	}
	return script
}

func usedMachine(t *testing.T) *rig.Rig {
	r := rig.New(t)
	judgeBy(t, r, &fakeapi.SystemOne{Answer: oddsAsStated}, `"approval_routing": "board", "risk": {"mode": "shadow"}`)
	r.InitRepository()
	r.Serve()
	for command, decision := range map[string]string{"git push origin odds-0.9": "deny", "make docs": "allow"} {
		hook := r.Hook("PreToolUse", rig.Bash(command))
		r.Decide(r.AwaitPending(1)[0].ID, decision, "")
		hook.Expect(decision, "")
	}
	r.Until("the risk checks", func() bool { return strings.Count(r.Story(), "risk ") >= 2 })
	return r
}

func (r *reader) follow(script string) {
	address := strings.TrimPrefix(r.URL(), "http://")
	script = strings.NewReplacer(append(r.blanks, "curl localhost:8787", "curl --fail-with-body --silent "+address)...).Replace(script)
	if strings.Contains(script, "curl ") {
		rig.Need(r.t, "curl")
	}
	cmd := exec.Command("bash", "-euxo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = r.Project, append(r.Env, "PATH="+r.Bin+":/usr/bin:/bin", "AGENT_BOARD_OP_TOKEN="+rig.Token)
	if output, err := cmd.CombinedOutput(); err != nil {
		r.t.Errorf("%v:\n%s", err, output)
	}
}
