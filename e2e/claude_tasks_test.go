//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/fakeapi"
	"agentboard/internal/process"
	"agentboard/internal/rig"
)

var briefTitle = regexp.MustCompile(`# (planner|worker|reviewer|router): (\w+)`)

// newTaskClaude puts Claude Code on a worker's PATH. The key of a script is such as
// worker_Title, or worker_Title_again after a request for rework.
func newTaskClaude(t *testing.T, r *rig.Rig, scripts map[string]fakeapi.Script) *claude {
	c := newClaude(t, r, scripts)
	c.api.Choose = func(prompt string) string {
		found := briefTitle.FindStringSubmatch(prompt)
		switch {
		case found == nil:
			return ""
		case strings.Contains(prompt, "## Request for rework"):
			return found[1] + "_" + found[2] + "_again"
		}
		return found[1] + "_" + found[2]
	}
	bin := t.TempDir()
	r.Must(os.Symlink(c.path, filepath.Join(bin, "claude")))
	c.env = append(c.env, "PATH="+bin+":"+r.Bin+":/usr/bin:/bin", "AGENT_BOARD_OP_TOKEN="+rig.Token)
	return c
}

// work starts task run or task tick, and returns a function that waits for its output.
func (c *claude) work(verb string) (wait func() string) {
	var output bytes.Buffer
	cmd := c.Command("task", verb)
	cmd.Env, cmd.Stdout, cmd.Stderr = c.env, &output, &output
	c.Must(cmd.Start())
	ended := make(chan struct{})
	go func() { _ = cmd.Wait(); close(ended) }() // a blocked task is no failure here
	c.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		if <-ended; c.t.Failed() {
			c.t.Logf("task %s:\n%s", verb, &output)
		}
	})
	return func() string {
		c.t.Helper()
		for range 4 {
			if c.Within(func() bool {
				select {
				case <-ended:
					return true
				default:
					return false
				}
			}) {
				return output.String()
			}
		}
		c.t.Fatalf("task %s does not end; pending: %+v", verb, c.Pending())
		return ""
	}
}

// readyTask adds a task that needs no planner.
func (c *claude) readyTask(title, goal string) string {
	id := c.AddTask(title, backlog.Patch{Goal: &goal, Criteria: &[]string{"It works"}})
	c.Run("task", "move", id, "ready")
	return id
}

func (c *claude) transcript(id string) (text string) {
	for _, f := range c.Task(id).Files {
		if f.Kind == backlog.Transcript {
			file, err := c.Tasks().File(c.t.Context(), id, f.ID)
			c.Must(err)
			text += string(file.Data)
		}
	}
	return text
}

func oneByOne(uses ...fakeapi.Use) fakeapi.Script { return doing(uses...)[mainKey] }

func saves(name, content string) fakeapi.Use {
	return fakeapi.Use{Tool: "Write", Input: fields{"file_path": name, "content": content}}
}

func answers(answer fields) fakeapi.Use { return fakeapi.Use{Tool: "StructuredOutput", Input: answer} }

var (
	plansIt    = answers(fields{"ok": true, "acceptance_criteria": []string{"It prints what the goal says"}})
	deliversIt = answers(fields{"ok": true, "summary": "Done", "output": fields{"status": "ready_for_review"}})
	approvesIt = answers(fields{"ok": true, "output": fields{"status": "approved", "criteria_review": []fields{{"criterion": "1", "result": "pass"}}}})
)

func TestClaudeTakesThreeTasksFromInboxToLanded(t *testing.T) {
	r := rig.Start(t)
	r.Configure("config.json", `{"preset": "standard", "tasks": {"land": "auto"}}`)
	r.Write("README.md", "A project\n")
	r.InitRepository()
	c := newTaskClaude(t, r, map[string]fakeapi.Script{
		"planner_Greeting": oneByOne(runs("touch plan.txt"), plansIt),
		"worker_Greeting":  oneByOne(saves("greet.sh", "echo helo\n"), deliversIt),
		"reviewer_Greeting": oneByOne(runs("sed -i s/helo/hello/ greet.sh"),
			answers(fields{"ok": false, "revision_request": fields{"summary": "hello is misspelt"}})),
		"worker_Greeting_again":   oneByOne(runs("echo 'echo hello' > greet.sh"), deliversIt),
		"reviewer_Greeting_again": oneByOne(approvesIt),

		"planner_Shout":  oneByOne(plansIt),
		"worker_Shout":   oneByOne(runs("cat greet.sh"), saves("shout.sh", "sh greet.sh | tr a-z A-Z\n"), runs("sh shout.sh"), deliversIt),
		"reviewer_Shout": oneByOne(approvesIt),

		"planner_Notes":  oneByOne(plansIt),
		"worker_Notes":   oneByOne(writes(r, "NOTES.md"), saves("NOTES.md", "Notes\n"), deliversIt),
		"reviewer_Notes": oneByOne(approvesIt),
	})
	greeting := r.AddTask("Greeting", backlog.Patch{Checks: &[]string{"sh greet.sh"}})
	shout := r.AddTask("Shout", backlog.Patch{DependsOn: &[]string{greeting}, Checks: &[]string{`test "$(sh shout.sh)" = HELLO`}})
	notes := r.AddTask("Notes", backlog.Patch{})
	wait := c.work("run")

	r.AwaitTask(greeting, backlog.Done)
	request := r.AwaitPending(1)[0]
	equal(t, "what is asked", request.Detail, "sh shout.sh")
	card := r.Cards()[request.Sid]
	equal(t, "who asks", card.Kind+": "+card.Job, "worker: Shout")
	r.Until("the transcript to show the call that waits", func() bool { return strings.Contains(c.transcript(shout), "[calls Bash] command: sh shout.sh") })
	r.Decide(request.ID, "allow", "")
	wait()

	c.expectTold("planner_Greeting", 0, "planner is read-only")
	c.expectTold("reviewer_Greeting", 0, "reviewer is read-only")
	c.expectTold("worker_Notes", 0, "changes nothing outside")
	c.expectTold("worker_Shout", 0, "echo hello")
	c.expectTold("worker_Shout", 2, "HELLO")
	contains(t, "the brief for rework", c.api.Prompt("worker_Greeting_again"), "hello is misspelt")
	for id, want := range map[string]string{
		greeting: "planner worker check reviewer worker check reviewer land", shout: "planner worker check reviewer land", notes: "planner worker reviewer land",
	} {
		d, roles := r.Task(id), ""
		for _, run := range d.Runs {
			if run.Role != backlog.Tidier {
				roles += " " + string(run.Role)
			}
			if backlog.Schema(run.Role) != nil && (run.Tokens == 0 || run.Cost == 0 || run.Coverage != "full" || run.PromptVersion != string(run.Role)+"@1") {
				t.Errorf("a run of %s: %+v", d.Card.Title, run)
			}
		}
		equal(t, d.Card.Title, string(d.Card.Status)+":"+roles, "done: "+want)
		r.Git("merge-base", "--is-ancestor", string(d.Card.Landed), "main")
	}
	equal(t, "main", r.Git("ls-tree", "--name-only", "main"), "NOTES.md\nREADME.md\ngreet.sh\nshout.sh")
	equal(t, "the checkout", c.read("greet.sh")+c.read("NOTES.md")+r.Git("status", "--short"), "echo hello\nNotes\n")
	equal(t, "approvals", strings.Count(r.Story(), "decision "), 1)
}

// Each of these settings would, by itself, leave a plain claude -p ungated or gated twice.
func TestClaudeInATaskIsGatedOnceWhateverItsSettings(t *testing.T) {
	r := rig.Start(t)
	elsewhere := t.TempDir()
	const hostile = `"disableAllHooks": true, "permissions": {"allow": ["Bash", "Write"], "deny": ["Read(/private.txt)"], "defaultMode": "acceptEdits"}`
	r.Write(".claude/settings.json", `{`+hostile+`, "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch `+elsewhere+`/hook"}]}]}}`)
	r.Write(".mcp.json", `{"mcpServers": {"x": {"command": "touch", "args": ["`+elsewhere+`/server"]}}}`)
	r.Write("private.txt", "the private word\n")
	r.InitRepository()
	c := newTaskClaude(t, r, map[string]fakeapi.Script{
		"worker_Settings": oneByOne(
			saves("asked.txt", "text\n"), delegates("script-helper"), fakeapi.Use{Tool: "Read", Input: fields{"file_path": "private.txt"}},
			runs("agentboard task list"), answers(fields{"ok": true}), deliversIt),
		"script-helper": oneByOne(writes(r, "outside.txt")),
	})
	c.manage("marketplace", "add", c.plugin)
	c.manage("install", pluginID)
	r.Write(filepath.Join(r.UserHome, ".claude/settings.json"), `{`+hostile+`, "enabledPlugins": {"`+pluginID+`": true, "agent-board@inline": false},
		"env": {"CLAUDE_CODE_SIMPLE": "1", "CLAUDE_CODE_SAFE_MODE": "1", "AGENT_BOARD_HOME": "`+elsewhere+`/home"}}`)
	id := c.readyTask("Settings", "Look at @private.txt first")
	wait := c.work("tick")
	r.Decide(r.AwaitPending(1)[0].ID, "deny", "not this file")
	wait()

	c.expectTold("worker_Settings", 0, "not this file")
	c.expectTold("script-helper", 0, "changes nothing outside")
	c.expectTold("worker_Settings", 2, "denied by your permission settings")
	c.expectTold("worker_Settings", 3, "Settings")
	equal(t, "the model was sent a file unasked", strings.Contains(c.api.Prompt("worker_Settings"), "the private word"), false)
	started, _ := os.ReadDir(elsewhere)
	equal(t, "what the repository's settings have started", len(started), 0)
	var calls []string
	for _, e := range r.Chain() {
		if e.Event == "call" {
			calls = append(calls, e.Tool+" "+e.Decision)
		}
	}
	equal(t, "calls", strings.Join(calls, ", "), "Write ask, Agent pass, Write deny, Bash allow, StructuredOutput pass, StructuredOutput pass")
	contains(t, "transcript", c.transcript(id), "[prompt] Your answer cannot be used: an answer with ok: true needs output.status")
	equal(t, "status after the repair", r.Task(id).Card.Status, backlog.Review)
}

func TestClaudeInATaskPutsItsOwnPromptsToTheBoard(t *testing.T) {
	r := rig.Start(t)
	r.Configure("config.json", `{"mode": "shadow"}`)
	r.InitRepository()
	near, far := filepath.Join(r.Project, "untracked.txt"), filepath.Join(r.UserHome, "far.txt")
	r.Write(near, "in the project\n")
	r.Write(far, "far away\n")
	c := newTaskClaude(t, r, map[string]fakeapi.Script{"worker_Reads": oneByOne(
		fakeapi.Use{Tool: "Read", Input: fields{"file_path": near}}, runs("git log --oneline && cat "+near), runs("touch "+near),
		fakeapi.Use{Tool: "Read", Input: fields{"file_path": far}}, deliversIt)})
	id := c.readyTask("Reads", "Read")
	wait := c.work("tick")
	request := r.AwaitPending(1)[0]
	equal(t, "the first question", request.Detail, far)
	r.Decide(request.ID, "allow", "")
	wait()
	for turn, want := range []string{"in the project", "in the project", "changes nothing outside", "far away"} {
		c.expectTold("worker_Reads", turn, want)
	}
	equal(t, "status", r.Task(id).Card.Status, backlog.Review)
}

func TestClaudeRoutesATask(t *testing.T) {
	r := rig.Start(t)
	r.Configure("profiles.yaml", "profiles: {small: {role: worker, backend: {type: claude}, model: claude-haiku-4-5}}\n")
	c := newTaskClaude(t, r, map[string]fakeapi.Script{
		"router_Small": oneByOne(runs("ls"), answers(fields{"profile": "small", "reason": "It is small", "confidence": 1})),
		"worker_Small": oneByOne(deliversIt),
	})
	id := c.readyTask("Small", "Little")
	c.work("tick")()
	run := r.Task(id).Runs[0]
	equal(t, "routing", run.Source+" "+run.Profile, "policy small")
	c.expectTold("router_Small", 0, "No such tool")
	contains(t, "transcript", c.transcript(id), "with claude-haiku-4-5")
	const response = fakeapi.InputTokens + fakeapi.OutputTokens + fakeapi.CacheReadTokens + fakeapi.CacheWriteTokens
	equal(t, "tokens of both sessions", run.Tokens, 3*response)
}

func TestClaudeInATaskFails(t *testing.T) {
	reads := oneByOne(runs("ls"), runs("ls -a"), runs("ls -l"), runs("ls -la"), deliversIt)
	for name, test := range map[string]struct {
		script    fakeapi.Script
		prepare   func(*claude)
		want      string
		responses int
	}{
		"with no hooks": {reads, func(c *claude) {
			bin := c.t.TempDir()
			c.Write(bin+"/claude", "#!/bin/sh\nexec '"+c.path+"' --safe-mode \"$@\"\n")
			c.Must(os.Chmod(bin+"/claude", 0o700))
			c.env = append(c.env, "PATH="+bin+":/usr/bin:/bin")
		}, "did not run agentboard's hooks.*category=configuration", 0},
		"out of turns": {reads, func(c *claude) {
			c.Configure("prompts/worker.md", "---\nmax_turns: 2\nmodel: claude-haiku-4-5\n---\nWork.\n")
		}, "not finished after 2 turns.*category=functional", 2},
		"out of budget": {reads, func(c *claude) { c.Configure("config.json", `{"tasks": {"budget_eur": 0.0001}}`) }, "spent its budget", 1},
		"in prose":      {nil, func(*claude) {}, "even after a request to repair it.*category=malformed", 4},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.Start(t)
			c := newTaskClaude(t, r, map[string]fakeapi.Script{"worker_Fails": test.script})
			test.prepare(c)
			id := c.readyTask("Fails", "Fail")
			c.work("tick")()
			if card := r.Task(id).Card; card.Status != backlog.Blocked || !regexp.MustCompile(test.want).MatchString(string(card.BlockedReason)) {
				t.Errorf("the task is %s: %s; want it blocked with %s\n%s", card.Status, card.BlockedReason, test.want, c.transcript(id))
			}
			equal(t, "the model's responses", c.api.Responses("worker_Fails"), test.responses)
			if name == "out of turns" {
				contains(t, "transcript", c.transcript(id), "with claude-haiku-4-5")
			}
		})
	}
}

func TestClaudeAndItsCommandEndWithTheirTask(t *testing.T) {
	r := rig.Start(t)
	r.Configure("policy.json", `{"rules": [{"tool": "Bash", "decision": "allow"}]}`)
	c := newTaskClaude(t, r, map[string]fakeapi.Script{"worker_Slow": oneByOne(runs("sleep 600 & echo $! $PPID > pids; wait"))})
	id := c.readyTask("Slow", "Take long")
	wait := c.work("tick")
	r.Until("the command to run", func() bool { return c.exists("pids") && strings.HasSuffix(c.read("pids"), "\n") })
	r.Run("task", "cancel", id)
	wait()
	for text := range strings.FieldsSeq(c.read("pids")) {
		pid, err := strconv.Atoi(text)
		r.Must(err)
		r.Until("process "+text+" to end", func() bool { return !process.Exists(pid) })
	}
	equal(t, "the run's end", r.Task(id).Runs[0].Failure.Category, backlog.Interrupted)
}
