package rig

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/audit"
	"agentboard/internal/home"
	"agentboard/internal/server"
)

const (
	// Token is the operator token of a broker that a rig serves.
	Token = "rig-operator-token"
	// Patience is how long anything may take. No passing test waits for it.
	Patience = 60 * time.Second
)

// Fields is a JSON object.
type Fields = map[string]any

// A Rig is one user's machine: a home, a project, and at most one broker.
type Rig struct {
	tb testing.TB

	Home              home.Dir
	UserHome, Project string
	Bin               string   // the folder of the programs
	Env               []string // their whole environment
}

// New returns a rig with no broker yet. Any that is started ends with the test.
func New(tb testing.TB) *Rig {
	tb.Helper()
	root, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	r := &Rig{
		tb: tb, Home: home.Dir(filepath.Join(root, "state")), UserHome: filepath.Join(root, "user"),
		Project: filepath.Join(root, "project"), Bin: filepath.Join(Plugin(tb), "bin"),
	}
	r.Env = []string{"PATH=/usr/bin:/bin", "HOME=" + r.UserHome, home.Variable + "=" + string(r.Home), "AGENT_BOARD_PORT=0"}
	r.Must(errors.Join(os.Mkdir(string(r.Home), 0o700), os.Mkdir(r.UserHome, 0o700), os.Mkdir(r.Project, 0o700)))
	r.watchForRaces(root)
	tb.Cleanup(func() { _ = r.Command("stop").Run() })
	return r
}

// Start returns a rig whose broker is serving, with more variables.
func Start(tb testing.TB, env ...string) *Rig {
	tb.Helper()
	r := New(tb)
	r.Serve(env...)
	return r
}

// UseHome turns to the broker of another home, and reports whether it is running.
func (r *Rig) UseHome(dir string) bool {
	r.Home, r.Env = home.Dir(dir), append(r.Env, home.Variable+"="+dir)
	_, err := r.Status()
	return err == nil
}

// Must fails the test on an error.
func (r *Rig) Must(err error) {
	r.tb.Helper()
	if err != nil {
		r.tb.Fatal(err)
	}
}

// Write creates a file. A relative name is in the project.
func (r *Rig) Write(name, content string) {
	r.tb.Helper()
	if !filepath.IsAbs(name) {
		name = filepath.Join(r.Project, name)
	}
	r.Must(errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)))
}

// Configure writes one of the user's files, such as policy.json.
func (r *Rig) Configure(name, content string) { r.Write(filepath.Join(string(r.Home), name), content) }

// Command returns an agentboard command that has no token and no terminal.
func (r *Rig) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(r.Bin, "agentboard"), args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = r.Project, append([]string(nil), r.Env...), &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// Run runs an agentboard command as the operator, and returns its output.
func (r *Rig) Run(args ...string) string {
	r.tb.Helper()
	cmd := r.Command(args...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+Token), &stderr
	output, err := cmd.Output()
	if err != nil {
		r.tb.Fatalf("agentboard %s: %v\n%s%s", strings.Join(args, " "), err, output, &stderr)
	}
	return string(output)
}

// Serve starts agentboard serve with [Token].
func (r *Rig) Serve(env ...string) {
	r.tb.Helper()
	cmd := r.Command("serve")
	cmd.Env, cmd.Stderr = append(append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+Token), env...), r.tb.Output()
	r.Must(cmd.Start())
	ended := make(chan struct{})
	go func() { _ = cmd.Wait(); close(ended) }()
	r.tb.Cleanup(func() {
		_ = r.Command("stop").Run() // a signal would make waiting hooks start another
		_ = cmd.Process.Kill()
		<-ended
	})
	r.Until("the broker to serve", func() bool {
		status, err := r.Status()
		return err == nil && status.Pid == cmd.Process.Pid
	})
}

// Status asks the broker how it is.
func (r *Rig) Status() (server.Report, error) {
	return apiclient.Local(r.Home, "").Status(r.tb.Context())
}

// Broker returns the status of a broker that must be running.
func (r *Rig) Broker() server.Report {
	r.tb.Helper()
	status, err := r.Status()
	r.Must(err)
	return status
}

// Kill ends the broker with SIGKILL, and returns once it is gone.
func (r *Rig) Kill() {
	r.tb.Helper()
	pid := r.Broker().Pid
	r.Must(syscall.Kill(pid, syscall.SIGKILL))
	r.Until("the broker to die", func() bool {
		status, err := r.Status()
		return errors.Is(err, apiclient.ErrDown) || err == nil && status.Pid != pid
	})
}

// Until waits for something to be so.
func (r *Rig) Until(what string, so func() bool) {
	r.tb.Helper()
	if !r.Within(so) {
		r.tb.Fatalf("gave up waiting for %s", what)
	}
}

// Within reports whether something comes to be so within [Patience].
func (r *Rig) Within(so func() bool) bool {
	for start := time.Now(); !so(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > Patience {
			return false
		}
	}
	return true
}

// An Entry is a line of the audit chain.
type Entry struct {
	Event, Decision, Source, Rule, Reason, Operator, Outcome, Mode string
	Tool, Detail, Sid, Deployment                                  string
	Request                                                        string `json:"req_id"`
	Offline                                                        bool
	Payload                                                        any
}

// Chain returns the audit chain, which must verify, without the entries that come
// at moments of their own.
func (r *Rig) Chain() []Entry {
	r.tb.Helper()
	r.Run("audit", "verify")
	var entries []Entry
	for line := range strings.Lines(r.Run("audit", "export")) {
		var entry Entry
		r.Must(json.Unmarshal([]byte(line), &entry))
		if event := audit.Event(entry.Event); event != audit.Checkpoint && event != audit.Usage && event != audit.Policy {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Story returns the chain in short: event, decision and source of each entry.
func (r *Rig) Story() string {
	r.tb.Helper()
	var story []string
	for _, e := range r.Chain() {
		story = append(story, e.Event+" "+e.Decision+" "+e.Source)
	}
	return strings.Join(story, ", ")
}
