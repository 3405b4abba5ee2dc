//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

const (
	mainKey  = "script-main"
	dummyKey = "sk-ant-dummy-000000000000000000000000"
)

// A claude is the real Claude Code with the plugin, talking to a scripted API.
type claude struct {
	*rig.Rig
	t    *testing.T
	api  *fakeapi.API
	path string
	env  []string

	plugin string // to load from a folder; empty if it is installed
	prompt string // of a headless run
}

func findClaude(t *testing.T) string {
	platform := runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	return rig.Need(t, filepath.Join(reference.Root(t), ".tools/claude/node_modules/@anthropic-ai/claude-code-"+platform, "claude"))
}

func newClaude(t *testing.T, r *rig.Rig, scripts map[string]fakeapi.Script) *claude {
	c := &claude{Rig: r, t: t, api: &fakeapi.API{Scripts: scripts}, path: findClaude(t), plugin: rig.Plugin(t), prompt: mainKey}
	server := httptest.NewServer(c.api)
	t.Cleanup(server.Close)
	config := filepath.Join(r.UserHome, ".claude")
	state, err := json.Marshal(fields{
		"hasCompletedOnboarding": true,
		"customApiKeyResponses":  fields{"approved": []string{dummyKey[len(dummyKey)-20:]}},
		"projects":               fields{r.Project: fields{"hasTrustDialogAccepted": true}},
	})
	r.Must(err)
	r.Write(filepath.Join(config, ".claude.json"), string(state))
	c.env = append([]string{
		"CLAUDE_CONFIG_DIR=" + config, "ANTHROPIC_API_KEY=" + dummyKey, "ANTHROPIC_BASE_URL=" + server.URL,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "TMPDIR=" + r.UserHome,
		// Anything that it sends elsewhere ends at the scripted API too.
		"HTTPS_PROXY=" + server.URL, "HTTP_PROXY=" + server.URL, "NO_PROXY=127.0.0.1",
	}, r.Env...)
	return c
}

// doing returns the script of a main thread that makes one call a turn.
func doing(uses ...fakeapi.Use) map[string]fakeapi.Script {
	var script fakeapi.Script
	for _, use := range uses {
		script = append(script, []fakeapi.Use{use})
	}
	return map[string]fakeapi.Script{mainKey: script}
}

func runs(command string) fakeapi.Use {
	return fakeapi.Use{Tool: "Bash", Input: fields{"command": command}}
}

func writes(r *rig.Rig, name string) fakeapi.Use {
	return fakeapi.Use{Tool: "Write", Input: fields{"file_path": filepath.Join(r.Project, name), "content": "text\n"}}
}

func delegates(key string) fakeapi.Use {
	return fakeapi.Use{Tool: "Agent", Input: fields{"description": "Do " + key, "prompt": key, "subagent_type": "general-purpose"}}
}

func (c *claude) args(mode string) []string {
	if c.plugin == "" {
		return []string{"--permission-mode", mode}
	}
	return []string{"--plugin-dir", c.plugin, "--permission-mode", mode}
}

// headless starts claude -p, and returns a function that waits for it.
func (c *claude) headless(mode string) (wait func()) {
	ctx, cancel := context.WithTimeout(c.t.Context(), 8*rig.Patience)
	c.t.Cleanup(cancel)
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, c.path, append(c.args(mode), "-p", c.prompt)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.Project, c.env, &output, &output
	c.Must(cmd.Start())
	return func() {
		c.t.Helper()
		if err := cmd.Wait(); err != nil || !strings.Contains(output.String(), fakeapi.Finished) {
			c.t.Fatalf("claude: %v\n%s", err, &output)
		}
	}
}

func (c *claude) exists(name string) bool {
	_, err := os.Stat(filepath.Join(c.Project, name))
	return err == nil
}

func (c *claude) read(name string) string {
	content, err := os.ReadFile(filepath.Join(c.Project, name))
	c.Must(err)
	return string(content)
}

// expectTold waits until the model has the result of a turn, which must hold some text.
func (c *claude) expectTold(key string, turn int, want string) {
	c.t.Helper()
	var result string
	c.Until("the model to be told", func() (told bool) {
		result, told = c.api.Result(key, turn, 0)
		return told
	})
	if !strings.Contains(result, want) {
		c.t.Errorf("in turn %d the model was told %s, want %q in it", turn, result, want)
	}
}

// A terminal is an interactive session, in a tmux server of its own.
type terminal struct {
	*claude
	tmux, socket string
	pid          int
}

func (c *claude) interactive(mode string, more ...string) *terminal {
	dir, err := os.MkdirTemp("/tmp", "tmux") // a socket's path must be short
	c.Must(err)
	term := &terminal{claude: c, tmux: rig.Need(c.t, "tmux"), socket: filepath.Join(dir, "socket")}
	term.run(slices.Concat([]string{"-f", os.DevNull, "new-session", "-d", "-x", "160", "-y", "60", "-c", c.Project, c.path}, c.args(mode), more)...)
	_, err = fmt.Sscan(term.run("display-message", "-p", "#{pane_pid}"), &term.pid)
	c.Must(err)
	c.t.Cleanup(func() {
		if c.t.Failed() {
			screen, _ := exec.Command(term.tmux, "-S", term.socket, "capture-pane", "-p").Output()
			c.t.Logf("the terminal shows:\n%s", screen)
		}
		// Killed outright, so that it writes nothing while its home is deleted.
		if p, err := os.FindProcess(term.pid); err == nil {
			_ = p.Kill()
		}
		_ = exec.Command(term.tmux, "-S", term.socket, "kill-server").Run()
		_ = os.RemoveAll(dir)
	})
	term.await("❯")
	return term
}

func (term *terminal) run(args ...string) string {
	term.t.Helper()
	cmd := exec.Command(term.tmux, append([]string{"-u", "-S", term.socket}, args...)...)
	cmd.Env = append([]string{"TERM=xterm-256color", "LANG=C.UTF-8", "SHELL=/bin/bash"}, term.env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		term.t.Fatalf("tmux %s: %v\n%s", args[0], err, output)
	}
	return string(output)
}

func (term *terminal) shows(text string) bool {
	return strings.Contains(strings.Join(strings.Fields(term.run("capture-pane", "-p")), " "), text)
}

func (term *terminal) await(text string) {
	term.t.Helper()
	term.Until("the terminal to show "+text, func() bool { return term.shows(text) })
}

func (term *terminal) submit(text string) {
	term.t.Helper()
	term.run("send-keys", "-l", text)
	term.await("❯ " + text)
	term.run("send-keys", "Enter")
}
