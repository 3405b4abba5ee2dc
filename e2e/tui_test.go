//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"agentboard/internal/rig"
)

// A console is an agentboard command in a tmux server of its own.
type console struct {
	*rig.Rig
	t      *testing.T
	socket string
}

func openConsole(t *testing.T, r *rig.Rig, width, height int, args ...string) *console {
	dir, err := os.MkdirTemp("/tmp", "tmux") //nolint:usetesting // a socket's path must be short
	r.Must(err)
	c := &console{r, t, filepath.Join(dir, "socket")}
	c.tmux(slices.Concat([]string{"-f", os.DevNull, "new-session", "-d", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height),
		"-c", r.Project, filepath.Join(r.Bin, "agentboard")}, args)...)
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", c.socket, "kill-server").Run()
		_ = os.RemoveAll(dir)
	})
	return c
}

func (c *console) tmux(args ...string) string {
	c.t.Helper()
	cmd := exec.Command(rig.Need(c.t, "tmux"), append([]string{"-u", "-S", c.socket}, args...)...)
	cmd.Env = append([]string{"TERM=xterm-256color", "LANG=C.UTF-8", "AGENT_BOARD_OP_TOKEN=" + rig.Token}, c.Env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		c.t.Fatalf("tmux %s: %v\n%s", args[0], err, output)
	}
	return string(output)
}

func (c *console) press(keys ...string) { c.tmux(append([]string{"send-keys"}, keys...)...) }

// see waits for all of some texts. With -v, the screen is logged.
func (c *console) see(texts ...string) {
	c.t.Helper()
	var screen string
	seen := c.Within(func() bool {
		screen = c.tmux("capture-pane", "-p")
		flat := strings.Join(strings.Fields(screen), " ")
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(flat, text) })
	})
	if c.t.Log("\n" + screen); !seen {
		c.t.Fatalf("the terminal does not show all of %q", texts)
	}
}

// confirm answers yes, which is not taken in the first moment of a question.
func (c *console) confirm(question string) {
	c.t.Helper()
	c.see(question)
	c.Until("the question to be answered", func() bool {
		c.press("y")
		return !strings.Contains(c.tmux("capture-pane", "-p"), "y yes")
	})
}

// answer presses a key as a person does: once the request has counted down a
// whole second, as one that has only just appeared takes no answer.
func (c *console) answer(key string) {
	c.t.Helper()
	for range 2 {
		before := c.tmux("capture-pane", "-p")
		c.Until("the countdown", func() bool { return c.tmux("capture-pane", "-p") != before })
	}
	c.press(key)
}

func atEachSize(t *testing.T, test func(t *testing.T, width, height int)) {
	for _, size := range [][2]int{{80, 24}, {140, 40}} {
		t.Run(strconv.Itoa(size[0])+"x"+strconv.Itoa(size[1]), func(t *testing.T) {
			t.Parallel()
			test(t, size[0], size[1])
		})
	}
}

func TestTerminalUIAnswersRequests(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		r := rig.Start(t)
		r.Write("main.go", "package main\n\nfunc main() {\n\tprintln(\"hello\")\n}\n")
		c := openConsole(t, r, width, height, "tui")
		c.see("Nothing is waiting", "enforce")

		// A subagent waits for the board only while an operator is watching.
		push := r.Hook("PreToolUse", rig.With(rig.Bash("git push origin main # \x1b[2J\u202e"), "agent_id", "a1", "agent_type", "releaser"), rig.Interactive)
		c.see(`│ git push origin main # \x1b[2J\u202e`)
		edit := r.Hook("PreToolUse", rig.Tool("Edit", fields{
			"file_path": filepath.Join(r.Project, "main.go"), "old_string": "hello", "new_string": "goodbye",
		}), rig.Headless)
		c.see("Inbox (2)", "1 of 2", "│ git push")
		c.answer("a")
		push.Expect("allow", "")

		c.see("Approved: git push", `-→ println("hello")`, `+→ println("goodbye")`)
		c.answer("d")
		c.see("Deny Edit")
		c.press("keep the greeting", "Enter")
		edit.Expect("deny", "keep the greeting")

		c.press("2")
		c.see("releaser", "STATE")
		c.press("p")
		c.see("paused", "p resume")

		r.Kill()
		c.see("CONNECTION LOST")
		r.Serve()
		c.see("enforce", "paused")
	})
}

func TestTerminalUIGrantsAndStops(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	c := openConsole(t, r, 80, 24, "tui")
	c.see("Nothing is waiting")
	build := r.Hook("PreToolUse", rig.Bash("npm test"), rig.Headless)
	c.see("│ npm test")
	c.answer("g")
	c.see("for this agent")
	c.press("j", "Enter")
	c.confirm("for an hour, allow:")
	build.Expect("allow", "")
	r.Hook("PreToolUse", rig.Bash("npm test"), rig.Headless).Expect("allow", "")

	c.press("3")
	c.see("Allows", "npm test")
	c.press("x")
	c.confirm("Revoke")
	c.see("There are no grants")

	c.press("2", "s")
	c.confirm("Refuse every call")
	c.see("stopped")
	r.Hook("PreToolUse", rig.Bash("npm test"), rig.Headless).Expect("deny", "stopped")
}

func TestTerminalUIShowsDecisions(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		r, _ := startJudged(t, enforceRisk)
		r.Configure("flows/screen.yaml", screenFlow)
		screen(r, "sandbox") // before the terminal listens
		c := openConsole(t, r, width, height, "tui")
		c.see("Nothing is waiting")
		c.press("4")
		c.see("screen", "migrator", "sandbox → true")

		c.press("1")
		prune := r.Hook("PreToolUse", rig.Bash("./prune odds-0.62"), rig.Headless)
		c.see("│ ./prune", "destructive 0.62", "risks → doubtful")
		c.answer("a")
		prune.Expect("allow", "")

		c.press("4")
		c.see("2 since", "p50", "ask 1 (50%)")
		c.press("k")
		c.see("destructive 0.62", "secret_exposure 0.02")
		c.press("Enter")
		c.see("Trace of tool.risk", "scripted/jev-latest", "route 1")
		c.press("t")
		c.see("HUB_REQUEST", "NODE_AUDIT")

		c.press("5")
		c.see("gate → tool.risk", "migrator → screen", "scripted local up")
		c.press("j", "j", "Enter")
		c.see("Provider", "tool_input")
	})
}

func TestTerminalUIEditsAFlow(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		r, _ := startJudged(t, enforceRisk)
		r.Configure("flows/screen.yaml", screenFlow)
		saved := func() string {
			text, err := os.ReadFile(filepath.Join(string(r.Home), "flows/screen.yaml"))
			r.Must(err)
			return string(text)
		}
		c := openConsole(t, r, width, height, "tui")
		c.see("Nothing is waiting")
		c.press("5")
		c.see("screen flow", "tool.risk capability", "> agent.stop")
		c.press("-N", "7", "j")
		c.press("Enter")
		c.see("Screens a migration", "└ true → run")
		c.press("e")
		c.see("Edit screen", "Valid")

		c.press("-N", "6", "j")
		c.press("e")
		c.see("nodes.sandbox.when")
		c.press("C-u", "input.database in [", "Enter", "s")
		c.see("not valid CEL", "Not saved")
		equal(t, "the file after an invalid draft", saved(), screenFlow)

		c.press("e", `"sandbox", "demo"]`, "Enter", "t")
		c.see("Try the draft")
		c.press("Enter")
		c.see("Outcome ask", "sandbox → error", "no such key: database")
		c.press("Escape")
		c.see("Edit screen")
		c.press("t")
		c.see("Try the draft")
		c.press("C-u", `{"database": "demo"}`, "Enter")
		c.see("Trial of screen", "Outcome allow", "sandbox → true")
		c.press("Escape")
		c.see("Valid, and tried")
		c.press("D")
		c.see("Changes", `"demo"]`)
		c.press("Escape")
		c.see("Valid, and tried")
		c.press("s")
		c.see("Saved")
		equal(t, "the saved file", saved(), strings.Replace(screenFlow, `input.database == "sandbox"`, `'input.database in ["sandbox", "demo"]'`, 1))
		r.Until("the flow to be served", func() bool { return len(screen(r, "demo")["path"].([]any)) == 1 })
	})
}

func TestTerminalUIPlaysTheDemo(t *testing.T) {
	t.Parallel()
	r, scratch := rig.New(t), t.TempDir()
	r.Env = append(r.Env, "TMPDIR="+scratch)
	c := openConsole(t, r, 100, 30, "tui", "--demo")
	c.see("DEMO")
	c.press("4")
	c.see("tool.risk", "ci-runner")
	c.press("5")
	c.see("scripted", "model-route")
	c.press("q")
	r.Until("the demo to leave nothing behind", func() bool {
		left, _ := filepath.Glob(scratch + "/agentboard-demo-*")
		return len(left) == 0
	})
}
