package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/released"
	"agentboard/internal/rig"
	"agentboard/internal/wire"
)

// readings show what a home holds. A release keeps their output beside its home.
var readings = []string{
	"agents --search . --json", "grants --json", "trust --list --json", "token list --json", "machines --json",
	"task list --all --json", "task events --all --json", "audit analyze --all --json {export}", "audit verify --json {export}",
}

// passing are the fields that change with the time alone.
var passing = []string{"elapsed", "linked", "path", "file"}

func takeReading(r *rig.Rig, reading, dir string) (values []any) {
	output := r.Run(strings.Fields(strings.ReplaceAll(reading, "{export}", filepath.Join(dir, "export.log")))...)
	for decoder := json.NewDecoder(strings.NewReader(strings.ReplaceAll(output, dir, "{dir}"))); ; {
		var value any
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return values
		}
		r.Must(err)
		values = append(values, value)
	}
}

// expectKept checks that all that was there still is. Objects may have gained fields.
func expectKept(t *testing.T, path string, was, is any) {
	t.Helper()
	switch was := was.(type) {
	case fields:
		now, _ := is.(fields)
		for key, value := range was {
			if _, ok := now[key]; !ok {
				t.Errorf("%s has lost %s", path, key)
			} else if !slices.Contains(passing, key) {
				expectKept(t, path+"."+key, value, now[key])
			}
		}
	case []any:
		now, _ := is.([]any)
		equal(t, path+" has as many items", len(now), len(was))
		for i := range min(len(now), len(was)) {
			expectKept(t, fmt.Sprint(path, "[", i, "]"), was[i], now[i])
		}
	default:
		equal(t, path, asJSON(is), asJSON(was))
	}
}

func forEachRelease(t *testing.T, test func(t *testing.T, r *rig.Rig, dir string)) {
	t.Parallel()
	homes, _ := filepath.Glob(released.Path(t, "*", "home.tar.gz"))
	if len(homes) == 0 {
		t.Fatal("no release has left a home")
	}
	for _, home := range homes {
		t.Run(filepath.Base(filepath.Dir(home)), func(t *testing.T) {
			r := rig.New(t)
			r.Must(exec.Command("tar", "-xzf", home, "--no-same-owner", "-C", string(r.Home)).Run())
			test(t, r, filepath.Dir(home))
		})
	}
}

func expectWhole(t *testing.T, r *rig.Rig, dir string) {
	var before map[string]any
	text, err := os.ReadFile(filepath.Join(dir, "readings.json"))
	r.Must(errors.Join(err, json.Unmarshal(text, &before)))
	for reading, was := range before {
		expectKept(t, reading, was, takeReading(r, reading, dir))
	}
	equal(t, "problems with its files", asJSON(r.Broker().Problems), "[]")

	r.Hook("PreToolUse", rig.Bash("shipit status")).Expect("allow", "")
	r.Hook("PreToolUse", rig.Bash("terraform apply")).Expect("deny", "open a pull request")
	token, err := os.ReadFile(filepath.Join(dir, "viewer.token"))
	r.Must(err)
	sendAs(t, r, strings.TrimSpace(string(token)), "GET /api/state", nil, 200)

	export, err := os.ReadFile(filepath.Join(dir, "export.log"))
	r.Must(err)
	equal(t, "the log goes on from where it was", strings.HasPrefix(r.Run("audit", "export"), string(export)), true)
	r.Run("audit", "verify", "--checkpoint", filepath.Join(dir, "checkpoint.txt"))
}

func TestReleasedHomesOpenWhole(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *rig.Rig, dir string) {
		r.Run("validate")
		r.Serve()
		expectWhole(t, r, dir)
		r.Run("audit", "check-proof", filepath.Join(dir, "proof.json"), "--key", strings.TrimSpace(r.Run("audit", "key")))

		other := rig.Start(t)
		other.Run("task", "import", "--strict", filepath.Join(dir, "tasks.json"))
		contains(t, "imported tasks", other.Run("task", "list"), "Write the changelog")
	})
}

// TestFreezeRelease leaves this version's home, with made-up work in it, unless that is there.
func TestFreezeRelease(t *testing.T) {
	dir := released.Path(t, wire.Version)
	if _, err := os.Stat(dir); err == nil {
		return
	} else if os.Getenv(released.Variable) == "" {
		t.Fatalf("version %s has left no home to be opened; run make released", wire.Version)
	}
	r := rig.New(t)
	keep := func(name, content string) {
		r.Must(errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644)))
	}
	liveIn(t, r)
	keep("viewer.token", issue(t, r, "wall-screen", "viewer")+"\n")
	keep("tasks.json", r.Run("task", "export"))
	keep("checkpoint.txt", r.Run("audit", "checkpoint"))
	keep("proof.json", r.Run("audit", "prove", "3"))
	r.Run("stop")
	r.Must(os.RemoveAll(r.Project)) // as it will be for those who open the home
	r.Project = r.UserHome
	r.Serve("AGENT_BOARD_DEPLOYMENT=sample")
	keep("export.log", r.Run("audit", "export"))
	taken := fields{}
	for _, reading := range readings {
		taken[reading] = takeReading(r, reading, dir)
	}
	text, err := json.MarshalIndent(taken, "", " ")
	r.Must(err)
	keep("readings.json", string(text)+"\n")
	r.Run("stop")
	r.Must(exec.Command("tar", "-czf", filepath.Join(dir, "home.tar.gz"), "--exclude=*.lock", "-C", string(r.Home), ".").Run())
}

// liveIn uses each part of the product that stores something.
func liveIn(t *testing.T, r *rig.Rig) {
	r.Configure("config.json", `{"approval_routing": "board", "retention": {"agent_days": 36500, "live_entries": 100}, "tasks": {"checks": ["make test"]}}`)
	r.Configure("models.json", `{"eur_per_usd": 0.9, "models": {"llama": {"price_eur_per_mtok": 0, "class": "local"}}}`)
	r.Configure("programs/shipit.yaml", "shipit:\n  commands:\n    status: read\n")
	r.Configure("policy.json", `{
  // A comment, as people write them.
  "rules": [{"command": "terraform apply", "decision": "deny", "reason": "open a pull request instead"}],
  "quotas": [{"name": "pings", "tool": "ping", "key": ["agent"], "window": "1d", "limit": 5, "on_exceed": "deny"}]
}`)
	r.Write(".agentboard/policy.json", `{"rules": [{"command": "make", "decision": "allow"}]}`)
	r.InitRepository()
	r.Serve("AGENT_BOARD_DEPLOYMENT=sample")
	r.Run("trust", "--yes")

	r.Hook("SessionStart", fields{"model": "claude-sonnet-4-5"}).Output()
	r.Hook("UserPromptSubmit", fields{"prompt": "Fix the rounding in año.py."}).Output()
	for i := range 130 {
		r.Hook("PreToolUse", rig.Bash(fmt.Sprint("grep -rn total src", i))).Expect("allow", "")
		if i == 15 {
			r.Run("audit", "checkpoint") // for an archive to end at
		}
	}
	r.Hook("PreToolUse", rig.Bash("terraform apply")).Expect("deny", "")
	for command, answer := range map[string]fields{"npm run build": {"decision": "allow", "grant": "project"}, "git push": {"decision": "deny", "reason": "not yet"}} {
		hook := r.Hook("PreToolUse", rig.Bash(command))
		r.Post("/api/decide", rig.With(answer, "req_id", r.AwaitPending(1)[0].ID))
		hook.Expect(answer["decision"].(string), "")
	}
	r.Hook("SessionEnd", fields{}).Output()
	r.Agent("POST", "/api/v1/gate", fields{"session_id": "client", "tool_name": "Read", "tool_input": fields{"file_path": "/etc/hosts"}})
	r.Agent("POST", "/api/account", fields{"tool_name": "ping", "ctx": fields{"agent": "client"}})
	r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": "client", "model": "claude-sonnet-4-5", "tokens": 12000, "job": "Sum up the week."})

	first := strings.TrimSpace(r.Run("task", "add", "Round the totals", "--acceptance", "Totals have two decimals", "--check", "make test", "--priority", "high"))
	second := strings.TrimSpace(r.Run("task", "add", "Write the changelog", "--depends", first))
	r.Run("task", "block", second, "wait for the version number")

	machine := rig.Start(t, "AGENT_BOARD_DEPLOYMENT=sample")
	machine.Write("token", issue(t, r, "laptop", "agent"))
	machine.Run("join", r.URL(), "--token-file", "token")
	machine.Run("leave")

	r.Until("an archive", func() bool {
		archives, _ := filepath.Glob(r.Home.Audit() + "/*.log.gz")
		return len(archives) > 0
	})
}
