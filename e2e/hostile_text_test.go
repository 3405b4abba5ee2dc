package e2e

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
	"agentboard/internal/team"
)

// hostile is a text that would be a formula, a flag, a mention, markup, a line of ours or an order to the terminal.
// It has Zq near its start, so that a test can tell that it was shown.
func hostile(field string) string {
	return "-=Zq\x1b]52;c;QQ==\a\u202e\u009b2J\r\nFORGED\x1b[8m <!channel> @everyone <b>*x*</b>;=cmd|x " + field
}

// obeyed finds what is left of a hostile text's power in a terminal.
var obeyed = regexp.MustCompile("\x1b]52|\x1b\\[8m|\u202e|\u009b|(?m)^FORGED")

// noJSON finds the answer of a command that has no JSON to give.
var noJSON = regexp.MustCompile("unknown flag|already trusted|name its file with --check")

// inTerminal starts a command as the operator, in a terminal that is wide enough to cut nothing.
func inTerminal(r *rig.Rig, args ...string) (*exec.Cmd, *os.File) {
	cmd := r.Command(args...)
	cmd.Env = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token, "TERM=xterm-256color", "LANG=C.UTF-8")
	terminal, err := pty.StartWithAttrs(cmd, &pty.Winsize{Rows: 60, Cols: 300}, &syscall.SysProcAttr{Setsid: true, Setctty: true})
	r.Must(err)
	return cmd, terminal
}

// showsAsText runs commands, with commas between them, in a terminal, with and without --json.
// Each must show a hostile text, unless it starts with a !, and none may let it act.
func showsAsText(t *testing.T, r *rig.Rig, commands string) {
	t.Helper()
	for command := range strings.SplitSeq(commands, ",") {
		command, mayLack := strings.CutPrefix(strings.TrimSpace(command), "!")
		for _, flags := range []string{"", " --json"} {
			cmd, terminal := inTerminal(r, strings.Fields(command+flags)...)
			stuck := time.AfterFunc(rig.Patience, func() { _ = cmd.Process.Kill() })
			shown, _ := io.ReadAll(terminal) // it ends in an error when the command does
			if _, _ = cmd.Wait(), terminal.Close(); !stuck.Stop() {
				t.Fatalf("%s%s waits for an answer after %.1500q", command, flags, shown)
			}
			if flags != "" && noJSON.Match(shown) {
				continue
			}
			if found := obeyed.Find(shown); found != nil || !mayLack && !strings.Contains(string(shown), "Zq") || cmd.ProcessState.ExitCode() > 1 && !strings.HasPrefix(command, "doctor") {
				t.Errorf("%s%s: found %q in %.1500q", command, flags, found, shown)
			}
		}
	}
}

// plantCalls has an agent do hostile things, and returns a request that is still pending.
func plantCalls(r *rig.Rig) string {
	as := func(call fields) fields {
		return rig.With(call, "session_id", hostile("session"), "agent_id", hostile("agent"), "agent_type", hostile("type"), "cwd", r.Project+"/"+hostile("cwd"))
	}
	r.Agent("POST", "/api/event", fields{
		"event": "SessionStart", "session_id": hostile("client"), "prompt": hostile("job"),
		"kind": hostile("kind"), "model": hostile("model"), "unit": hostile("unit"), "profile": hostile("profile"), "workflow": hostile("workflow"),
	})
	r.Agent("POST", "/api/event", fields{"event": "Usage", "session_id": hostile("client"), "model": hostile("model"), "action": hostile("action"), "tokens": 1000})
	r.Decide(r.Ask(hostile("client"), hostile("tool"), fields{hostile("key"): hostile("value")}), "allow", "")
	r.Hook("UserPromptSubmit", fields{"session_id": hostile("session"), "prompt": hostile("job")}).Output()

	hook := r.Hook("PreToolUse", as(rig.Tool("Write", fields{"file_path": r.Project + "/" + hostile("path") + "/a", "content": hostile("content")})))
	r.Post("/api/decide", fields{"req_id": r.AwaitPending(1)[0].ID, "decision": "allow", "grant": "agent"})
	hook.Expect("allow", "")
	r.Hook("PreToolUse", as(rig.Tool("Bash", fields{"command": "./ship '" + hostile("command") + "'", "description": hostile("note")})))
	return r.AwaitPending(1)[0].ID
}

// plantTask has a worker report hostile things, and returns a task that it has blocked.
func plantTask(t *testing.T, r *rig.Rig, text func(field string) string) string {
	t.Helper()
	list := func(field string) *[]string { return &[]string{text(field)} }
	id := r.AddTask(text("title"), backlog.Patch{
		Goal: new(text("goal")), Criteria: list("criterion"), Checks: list("check"), Context: &[]backlog.Reference{{Path: text("reference"), Note: text("note")}},
	})
	r.ActOn(id, backlog.Action{Name: "move", To: "ready"})
	worker, err := r.Operator().Enlist(t.Context(), backlog.Presence{Host: text("host")})
	r.Must(err)
	for _, answer := range []fields{
		{"ok": true, "summary": text("summary"), "output": fields{"status": "ready_for_review"}},
		{}, // of the checks
		{"ok": false, "summary": text("summary"), "blocked_reason": text("reason")},
	} {
		offer, err := worker.Claim(t.Context(), backlog.Claim{Run: backlog.NewRunID()})
		if r.Must(err); offer.Assignment == nil {
			t.Fatalf("no work is offered: %q", r.Task(id).Card.History)
		}
		run := offer.Assignment.Run.ID
		for _, kind := range []string{backlog.Transcript, backlog.Diff, backlog.SavedFile} {
			r.Must(worker.Keep(t.Context(), run, backlog.File{Kind: kind, Name: text(kind), Data: []byte("+" + strings.ReplaceAll(text(kind), "\n", "\n+") + "\n")}))
		}
		_, err = worker.Submit(t.Context(), run, backlog.Result{
			Answer:   json.RawMessage(asJSON(answer)),
			Checks:   []backlog.CheckResult{{Command: text("check"), Passed: true, Output: text("output")}},
			Checkout: &backlog.Checkout{Branch: "Zq\u202e\u009b<b>", Target: "main", Commit: "aaaa"},
			Routing:  backlog.Routing{Profile: text("profile"), Reason: text("routing")},
		})
		r.Must(err)
	}
	equal(t, "the task", r.Task(id).Card.Status, backlog.Blocked)
	return id
}

func TestAgentsTextStaysText(t *testing.T) {
	t.Parallel()
	url, nextWebhook := listenForWebhooks(t)
	r := rig.Start(t)
	r.InitRepository()
	var webhooks []fields
	for _, format := range []string{"json", "slack", "ntfy"} {
		webhooks = append(webhooks, fields{"url": url + "/" + format, "format": format, "events": []string{"request", "task"}})
	}
	r.Configure("config.json", asJSON(fields{"approval_routing": "webhook", "webhooks": webhooks}))
	request, task := plantCalls(r), plantTask(t, r, hostile)

	t.Run("commands", func(t *testing.T) {
		const listings = `agents, pending, pending REQUEST, grants, audit tail, audit analyze, audit export, policy replay, !policy suggest, !shadow report,
			!status, !doctor, !trust --list, !worktree list, task list, task show TASK, task result TASK, task diff TASK, task events,
			task acceptance list TASK, task context list TASK, !task traces TASK, task traces TASK --latest, !task claims, task workers, task export`
		r.Configure("policy.json", `{"rules": [{"tool": "*", "decision": "deny"}]}`) // so that a replay has changes to show
		showsAsText(t, r, strings.NewReplacer("REQUEST", request, "TASK", task).Replace(listings))
	})

	t.Run("terminal UI", func(t *testing.T) {
		cmd, terminal := inTerminal(r, "tui")
		defer func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), terminal.Close() }()
		screen := &watcher{}
		go func() {
			for piece := make([]byte, 1<<16); ; {
				n, err := terminal.Read(piece)
				if err != nil {
					return
				}
				screen.mu.Lock()
				screen.heard.Write(piece[:n])
				screen.mu.Unlock()
			}
		}()
		shown := func() string {
			screen.mu.Lock()
			defer screen.mu.Unlock()
			return screen.heard.String()
		}
		for _, view := range [][2]string{{"", "x command"}, {"2", "x job"}, {"3", "x path"}, {"6", "x title"}, {"\r", "x criterion"}} {
			before := len(shown())
			_, err := terminal.WriteString(view[0])
			if r.Must(err); !r.Within(func() bool { return strings.Contains(shown()[before:], view[1]) }) {
				t.Fatalf("after the key %q there is no %q in %q", view[0], view[1], shown()[before:])
			}
		}
		equal(t, "what drives the terminal", obeyed.FindString(shown()), "")
	})

	t.Run("webhooks", func(t *testing.T) {
		// The task's message comes last. A request that was answered at once may have none.
		for ended := 0; ended < len(webhooks); {
			m := nextWebhook()
			if strings.Contains(m.body, "x title") {
				ended++
			}
			contains(t, m.path, m.body, "Zq")
			equal(t, m.path+" in headers", strings.Contains(asJSON(m.header), "Zq"), false)
			equal(t, m.path+" unseen characters", obeyed.FindString(m.body)+regexp.MustCompile(`\\u001b|\\r`).FindString(m.body), "")
			var slack struct {
				Text   string
				Blocks []struct{ Text struct{ Type, Text string } }
			}
			if m.path == "/slack" {
				r.Must(json.Unmarshal([]byte(m.body), &slack))
			}
			for _, block := range slack.Blocks {
				if b := block.Text; strings.Contains(slack.Text+b.Text, "Zq") && (b.Type != "plain_text" || strings.Contains(b.Text, "<")) {
					t.Errorf("Slack would act on %+v", b)
				}
			}
		}
	})

	t.Run("CSV", func(t *testing.T) {
		text := r.Run("audit", "analyze", "--csv")
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		r.Must(err)
		contains(t, "the table", text, "Zq")
		for _, cell := range slices.Concat(rows...) {
			equal(t, "a formula, or an order to the terminal", regexp.MustCompile(`(^|;)[-=+@]`).FindString(cell)+obeyed.FindString(strings.ReplaceAll(cell, "\n", " ")), "")
		}
	})

	t.Run("metrics", func(t *testing.T) {
		status, text := r.Send("GET", "/metrics", nil, "Authorization", "Bearer "+rig.Token)
		equal(t, "metrics with no label of an agent's", status == 200 && strings.Contains(text, "requests_pending 1") && !strings.Contains(text, "Zq"), true)
	})
}

func TestMachinesTextStaysText(t *testing.T) {
	t.Parallel()
	server, at := smallTeam(t, allowAll, "{}")
	m := server.Join("laptop")
	m.Hook("UserPromptSubmit", fields{"session_id": hostile("session"), "prompt": hostile("job")}).Output()
	m.Hook("PreToolUse", rig.With(rig.Bash("./ship '"+hostile("command")+"'"), "session_id", hostile("session"))).Output()
	at.Write("copies/"+strings.ReplaceAll(hostile("name"), "/", "")+".log", awaitDelivery(t, at, m))
	m.Run("stop") // or it would report its real version again
	at.Must(server.As(0, m.Token).Post(t.Context(), team.OrdersRoute, team.Poll{Version: hostile("version")}, nil))
	err := at.Operator().Post(t.Context(), "/api/tokens", fields{"name": "lead", "kind": "operator", "units": []string{hostile("unit")}}, nil)
	equal(t, "a token for such a unit is refused", err != nil && strings.Contains(err.Error(), "printable"), true)
	at.Write("broken.log", asJSON(fields{"seq": hostile("seq"), "prev": hostile("prev"), "hash": hostile("hash")})+"\n")
	showsAsText(t, at, `machines, machines log laptop, !token list, agents, !status, audit fleet copies, audit analyze copies, !audit seal copies,
		!audit verify broken.log`)
}

func TestProjectsTextStaysText(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.InitRepository()
	// A § stands for the text in a file, as JSON and YAML both spell it, and in a file's name.
	plant := func(files map[string]string) {
		for name, content := range files {
			r.Write(strings.ReplaceAll(name, "§", strings.ReplaceAll(hostile("name"), "/", "")), strings.ReplaceAll(content, "§", strings.NewReplacer(`\x1b`, `\u001b`, `\a`, `\u0007`).Replace(strconv.Quote(hostile("text")))))
		}
	}
	home := string(r.Home)
	plant(map[string]string{
		home + "/config.json": `{"sessions": {"enabled": true}}`,
		home + "/flows/sound.yaml": `{description: §, start: n, nodes: {n: {type: rule, when: 'input.absent', out: {"true": o, "false": o, error: o}}},
			outputs: {o: {outcome: §, data: §}}}`,
		".agentboard/policy.json":   `{"rules": [{"tool": "Bash", "decision": "deny", "reason": §}]}`,
		".agentboard/profiles.yaml": `{servers: {s: {command: §}}, profiles: {p: {backend: {type: acp, target: s}, description: §, model: §, capabilities: [§]}}}`,
		".agentboard/config.json":   "{\"notes\": \"Zq\u202e\u009b\"}",
		".mcp.json":                 `{"mcpServers": {§: {"command": §}}}`,
		"config/lab/fixtures/agent.stop/a.yaml": `{id: a, version: 1, description: §, input: {task: §, blocked: 0, tests_passed: false},
			expect: [{cel: "false", why: §}]}`,
	})
	r.Serve()
	showsAsText(t, r, `check ls, trust --yes, profiles show p, !profiles list, setup --yes --dry-run --preset standard, mcp wrap --dry-run, lab offline, flow run sound {}`)
	var captured struct {
		Captures []struct {
			Trace string `json:"trace_id"`
		}
	}
	r.Until("a capture", func() bool {
		r.Must(json.Unmarshal([]byte(r.Run("flow", "captures", "list", "--json")), &captured))
		return len(captured.Captures) > 0
	})
	showsAsText(t, r, "flow list, flow captures list, flow captures show "+captured.Captures[0].Trace)

	plant(map[string]string{
		home + "/flows/§.yaml": "{}", home + "/flows/broken.yaml": "{§: §, start: §}", home + "/capabilities/a.b.yaml": "{§: §}",
		".agentboard/config.json": `{§: 1, "preset": §}`, ".agentboard/profiles.yaml": "{profiles: {§: {§: §}}}",
		"config/lab/fixtures/§/a.yaml": "{id: a}", "config/lab/fixtures/agent.stop/§.yaml": "{id: §}",
		"tasks.json": `{"format": "agentboard-tasks", "version": 1, "tasks": [{"task": {"id": §, "title": §, "status": §}}]}`,
	})
	showsAsText(t, r, "validate, doctor, flow validate, lab check, lab offline, task import tasks.json")
}

func TestAgentsTextIsNoArgumentOfGit(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.InitRepository()
	r.Configure("policy.json", allowAll)
	for _, branch := range []string{"--upload-pack=x", "-f", "a b", "a\nb"} {
		_, err := r.Tasks().Add(t.Context(), backlog.Patch{Title: new("Target"), Target: &branch})
		equal(t, "the target "+branch+" is refused", err != nil && strings.Contains(err.Error(), "cannot name a branch"), true)
	}

	self, err := os.Executable()
	r.Must(err)
	r.Must(os.Symlink(self, filepath.Join(r.UserHome, "claude")))
	r.Env = append(r.Env, "PATH="+r.UserHome+":"+r.Bin+":/usr/bin:/bin", standInVariable+"="+r.UserHome)
	r.Write(filepath.Join(r.UserHome, "worker_Title"), "touch -- --amend ':(exclude)x' '\x1b[8m'")
	id := r.AddTask("Title --amend "+hostile("title"), backlog.Patch{})
	progress := r.Run("task", "run")
	r.Run("task", "land", id)
	progress += r.Run("task", "run") + r.Run("worktree", "list")
	r.AwaitTask(id, backlog.Done)

	equal(t, "what has landed", r.Git("ls-tree", "--name-only", "-z", "main"), "\x1b[8m\x00--amend\x00:(exclude)x\x00")
	log := r.Git("log", "--format=%B", "main")
	contains(t, "the first commit is still there", log, "Start")
	contains(t, "the title", log, "--amend -=Zq")
	equal(t, "what git log would send to a terminal", obeyed.FindString(log), "")
	equal(t, "what the worker prints", obeyed.FindString(progress), "")
}
