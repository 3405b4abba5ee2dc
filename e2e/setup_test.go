package e2e

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/creack/pty"

	"agentboard/internal/home"
	"agentboard/internal/rig"
)

// typeAt runs a command in a terminal, types lines ahead, and returns what it shows.
func typeAt(r *rig.Rig, cmd *exec.Cmd, lines ...string) string {
	terminal, err := pty.Start(cmd)
	r.Must(err)
	defer terminal.Close()
	_, err = io.WriteString(terminal, strings.Join(lines, "\n")+"\n")
	r.Must(err)
	shown, _ := io.ReadAll(terminal) // it ends in an error when the command does
	_ = cmd.Wait()
	return string(shown)
}

func TestSetupAsksInATerminal(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Write("go.mod", "")
	shown := typeAt(r, r.Command("setup"), "Shop", "\x04")
	contains(t, "an interview that was left", shown, "nothing was changed")

	cmd := r.Command("setup")
	cmd.Env = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token)
	shown = typeAt(r, cmd,
		"Shop", "legl", "legal", "notary:effect:Records", "", "drafter", "read=haiku", // the team
		"Standard", "", "", "y", // the gate
		"y", "2.5", "3", "", "", "20", "WebFetch=9/1d", "", // limits
		"n", "y", "", "y") // no settings; write; review; trust
	for _, want := range []string{`did you mean "legal"`, "whole number", "\x1b[32m+", "Trusted"} {
		contains(t, "the terminal", shown, want)
	}
	config, err := os.ReadFile(filepath.Join(r.Project, ".agentboard/config.json"))
	r.Must(err)
	for _, want := range []string{`"project": "Shop"`, `"notary"`, `"agents": 3`, `"haiku"`} {
		contains(t, "config.json", string(config), want)
	}
	contains(t, "a verdict", r.Run("check", "touch new.go"), "allow")

	cmd = r.Command("setup", "--mode", "shadow", "--dry-run")
	cmd.Env = append(cmd.Env, "NO_COLOR=1")
	equal(t, "coloured despite NO_COLOR", strings.Contains(typeAt(r, cmd), "\x1b"), false)
}

type diagnosis struct {
	Status          int
	Findings, Fixed []struct{ Check, Level, Message, Fix string }
}

func diagnose(r *rig.Rig, args ...string) (d diagnosis) {
	cmd := r.Command(append([]string{"doctor", "--json"}, args...)...)
	output, _ := cmd.Output()
	r.Must(json.Unmarshal(output, &d))
	d.Status = cmd.ProcessState.ExitCode()
	return d
}

// troubles lists the findings that are not ok and name a fix.
func (d diagnosis) troubles() string {
	var troubles []string
	for _, f := range d.Findings {
		if f.Level != "ok" && f.Fix != "" {
			troubles = append(troubles, f.Check+" "+f.Level)
		}
	}
	return strings.Join(troubles, ", ")
}

func leaveTranscript(r *rig.Rig, session string) {
	folder := regexp.MustCompile(`\W|_`).ReplaceAllString(r.Project, "-")
	r.Must(os.RemoveAll(filepath.Join(r.UserHome, ".claude/projects")))
	r.Write(filepath.Join(r.UserHome, ".claude/projects", folder, session+".jsonl"), "")
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	settings := func(text string) func(*rig.Rig) { return func(r *rig.Rig) { r.Write(".claude/settings.json", text) } }
	for name, c := range map[string]struct {
		harm          func(*rig.Rig)
		status        int
		found, remain string // before and after --fix
	}{
		"healthy":        {func(*rig.Rig) {}, 0, "", ""},
		"stopped":        {func(r *rig.Rig) { r.Run("stop") }, 1, "broker warning", ""},
		"halted":         {func(r *rig.Rig) { r.Run("halt") }, 1, "broker warning", "broker warning"},
		"an open home":   {func(r *rig.Rig) { r.Must(os.Chmod(string(r.Home), 0o755)) }, 1, "home warning", ""},
		"silent hooks":   {func(r *rig.Rig) { leaveTranscript(r, "unheard") }, 2, "hooks failure", "hooks failure"},
		"hooks disabled": {settings(`{"disableAllHooks": true}`), 2, "settings failure", ""},
		"a stranger's hooks disabled": {
			settings(`{"disableAllHooks": true, "hooks": {}}`), 2, "settings failure", "settings failure",
		},
		"hooks disabled through a link": {func(r *rig.Rig) {
			r.Write(r.UserHome+"/elsewhere/settings.json", `{"disableAllHooks": true}`)
			r.Must(os.Symlink(r.UserHome+"/elsewhere", r.Project+"/.claude"))
		}, 2, "settings failure", "settings failure"},
		"settings that are ignored": {settings(`{"disableAllHooks": true,}`), 1, "settings warning", "settings warning"},
		"the plugin enabled in them": {
			settings(`{"enabledPlugins": {"agent-board@x": true}} // mine`), 2, "settings failure", "settings failure",
		},
		"plugin disabled": {settings(`{"enabledPlugins": {"agent-board@x": false}}`), 2, "settings failure", "settings failure"},
		"another home":    {settings(`{"env": {"` + home.Variable + `": "/x"}}`), 2, "settings failure", "settings failure"},
		"ask rules":       {settings(`{"permissions": {"ask": ["Bash"]}}`), 1, "prompts warning", "prompts warning"},
		"a token given":   {settings(`{"env": {"AGENT_BOARD_OP_TOKEN": "x"}}`), 2, "token failure", "token failure"},
		"a token in an agent": {func(r *rig.Rig) {
			host := exec.Command("sleep", "600")
			host.Env = []string{"AGENT_BOARD_OP_TOKEN=x"}
			r.Must(host.Start())
			t.Cleanup(func() { _ = host.Process.Kill(); _ = host.Wait() })
			startSession(r, "leaky", "CLAUDE_PID="+strconv.Itoa(host.Process.Pid))
		}, 2, "token failure", "token failure"},
		"a broken policy": {func(r *rig.Rig) { r.Configure("policy.json", "{") }, 2, "files failure", "files failure"},
		"untrusted files": {func(r *rig.Rig) { r.Write(".agentboard/config.json", `{"preset": "follow"}`) }, 1, "project warning", "project warning"},
		"a changed log": {func(r *rig.Rig) {
			r.Decide(r.Ask("a", "deploy", nil), "deny", "")
			r.Run("stop")
			data, err := os.ReadFile(r.Home.Database())
			r.Must(err)
			r.Write(r.Home.Database(), strings.ReplaceAll(string(data), `"deny"`, `"pass"`))
		}, 2, "broker warning, chain failure", "chain failure"},
		"a port that is taken": {func(r *rig.Rig) {
			r.Run("stop")
			taken, err := net.Listen("tcp", "127.0.0.1:0")
			r.Must(err)
			t.Cleanup(func() { _ = taken.Close() })
			r.Env = append(r.Env, "AGENT_BOARD_PORT="+strconv.Itoa(taken.Addr().(*net.TCPAddr).Port))
		}, 1, "broker warning, port warning", "port warning"},
		"a lost execute bit": {func(r *rig.Rig) {
			copied := filepath.Join(r.UserHome, "bin")
			r.Must(exec.Command("cp", "-pR", r.Bin, copied).Run())
			r.Must(os.Chmod(copied+"/agentboard-hook", 0o644))
			r.Bin = copied
		}, 2, "binaries failure", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t)
			startSession(r, "heard")
			leaveTranscript(r, "heard")
			c.harm(r)
			d := diagnose(r)
			equal(t, "exit status", d.Status, c.status)
			equal(t, "found", d.troubles(), c.found)
			d = diagnose(r, "--fix")
			equal(t, "left after --fix", d.troubles(), c.remain)
			equal(t, "repairs reported", len(d.Fixed) > 0, c.found != c.remain)
		})
	}
}

func startSession(r *rig.Rig, id string, env ...string) {
	cmd := exec.Command(filepath.Join(r.Bin, "agentboard-hook"), "SessionStart")
	cmd.Env, cmd.Stdin = append(env, r.Env...), strings.NewReader(`{"session_id": "`+id+`", "cwd": "`+r.Project+`"}`)
	r.Must(cmd.Run())
}
