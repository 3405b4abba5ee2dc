package worker_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/executor"
	"agentboard/internal/home"
	"agentboard/internal/process"
	"agentboard/internal/rig"
	"agentboard/internal/worker"
)

// asWorker makes the test program a worker, so that there is a process to kill.
const asWorker = "TEST_AS_WORKER"

func TestMain(m *testing.M) {
	if os.Getenv(asWorker) == "" {
		rig.Main(m)
		return
	}
	dir := home.Dir(os.Getenv(home.Variable))
	_, err := worker.Run(context.Background(), worker.Options{Client: apiclient.Local(dir, rig.Token), Player: actors{}, Home: dir})
	fmt.Fprintln(os.Stderr, "the worker has ended:", err)
	os.Exit(1)
}

var agreements = map[backlog.Role]string{
	backlog.Planner:  `{"ok": true, "acceptance_criteria": ["it works"]}`,
	backlog.Worker:   `{"ok": true, "summary": "Did it", "output": {"status": "ready_for_review"}}`,
	backlog.Reviewer: `{"ok": true, "output": {"status": "approved", "criteria_review": [{"criterion": "1", "result": "pass"}]}}`,
	backlog.Verifier: `{"ok": true, "output": {"status": "verified", "checklist": [{"criterion": "1", "result": "pass"}]}}`,
}

// actors stand in for agents. Each runs its script as a real process, and then says its line or
// else agrees. A worker's script is its task's goal, in which $ROUND counts the requests for rework.
type actors struct {
	scripts, lines map[backlog.Role]string
	env            []string
}

func (a actors) Play(ctx context.Context, p executor.Part) backlog.Result {
	role, result := p.Assignment.Run.Role, backlog.Result{Routing: backlog.Routing{Backend: backlog.Scripted}}
	script := a.scripts[role]
	if role == backlog.Worker {
		script = p.Assignment.Task.Goal
	}
	if script != "" {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.Env = p.Dir, p.Transcript, p.Transcript, a.env
		cmd.Env = append(cmd.Environ(), fmt.Sprint("ROUND=", len(p.Assignment.Task.Revisions)), fmt.Sprint("ATTEMPT=", p.Assignment.Run.Attempt))
		if err := process.RunGroup(ctx, cmd, p.Spawned); err != nil {
			result.Failure = backlog.Fail(backlog.Infrastructure, "the script: %v", err)
			return result
		}
	}
	if result.Answer = json.RawMessage(agreements[role]); a.lines[role] != "" {
		result.Answer = backlog.AnswerIn(role, a.lines[role])
	}
	return result
}

// A bench is a broker and a repository with one file, shared.txt.
type bench struct {
	*rig.Rig
	actors
	t *testing.T
}

func newBench(t *testing.T, settings string) *bench {
	t.Parallel()
	b := &bench{Rig: rig.New(t), t: t}
	b.env = b.Env
	b.configure(settings)
	b.Write("shared.txt", "one\ntwo\nthree\n")
	b.Write(".gitignore", "*.log\n.env\nnode_modules/\n")
	b.InitRepository()
	b.Serve()
	return b
}

func (b *bench) configure(settings string) {
	b.Configure("config.json", `{"tasks": {"backoff_seconds": 0, `+settings+`}}`)
}

// add creates a task that is ready.
func (b *bench) add(script string, checks ...string) string {
	b.t.Helper()
	id := b.AddTask("Do it", backlog.Patch{Goal: &script, Criteria: &[]string{"it works"}, Checks: &checks})
	b.ActOn(id, backlog.Action{Name: "move", To: "ready"})
	return id
}

func (b *bench) options() worker.Options {
	return worker.Options{Client: b.Operator(), Player: b.actors, Project: b.Project, Home: b.Home, Env: b.Env, UntilIdle: true, Warn: b.t.Logf}
}

// work runs a worker until it is idle, or for so many steps.
func (b *bench) work(steps ...int) {
	b.t.Helper()
	o := b.options()
	if steps != nil {
		o.MaxSteps = steps[0]
	}
	b.start(b.t.Context(), o)()
}

// start runs a worker, and returns a function that waits for its end.
func (b *bench) start(ctx context.Context, o worker.Options) (wait func()) {
	ctx, cancel := context.WithTimeout(ctx, rig.Patience)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if _, err := worker.Run(ctx, o); err != nil {
			b.t.Error("the worker:", err)
		}
	}()
	b.t.Cleanup(func() { cancel(); <-ended })
	return func() { <-ended }
}

// spawn starts a worker that is a process of its own.
func (b *bench) spawn() *exec.Cmd {
	self, err := os.Executable()
	b.Must(err)
	cmd := exec.Command(self)
	cmd.Env, cmd.Stderr, cmd.SysProcAttr = append([]string{asWorker + "=1"}, b.Env...), os.Stderr, &syscall.SysProcAttr{Setsid: true}
	b.Must(cmd.Start())
	b.t.Cleanup(func() { kill(cmd) })
	return cmd
}

func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill() // it may have ended
	_ = cmd.Wait()
}

// land approves a task's work, and has a worker take so many steps or all.
func (b *bench) land(id string, steps ...int) {
	b.t.Helper()
	b.ActOn(id, backlog.Action{Name: "land"})
	b.work(steps...)
}

// expect fails unless a task has a status, and each text in its history.
func (b *bench) expect(id string, status backlog.Status, texts ...string) backlog.Card {
	b.t.Helper()
	card := b.Task(id).Card
	history := strings.Join(card.History, "\n")
	for _, text := range append(texts, "") {
		if card.Status != status || !strings.Contains(history, text) {
			b.t.Fatalf("the task is %s, want %s with %q in its history:\n%s", card.Status, status, text, history)
		}
	}
	return card
}

// kept returns the text of all a task's files of a kind, each after its name.
func (b *bench) kept(id, kind string) (text string) {
	for _, listed := range b.Task(id).Files {
		if f, err := b.Tasks().File(b.t.Context(), id, listed.ID); err == nil && f.Kind == kind {
			text += f.Name + ": " + string(f.Data)
		}
	}
	return text
}

// read returns a file of the project, or one with an absolute path; "" if there is none.
func (b *bench) read(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(b.Project, name)
	}
	data, _ := os.ReadFile(name)
	return string(data)
}

// awaitPid waits for a script to write a pid to $HOME/pid.
func (b *bench) awaitPid() (pid int) {
	b.Until("a script's pid", func() bool {
		pid, _ = strconv.Atoi(strings.TrimSpace(b.read(b.UserHome + "/pid")))
		return pid != 0
	})
	return pid
}

func runs(pid int) bool {
	p, err := process.Find(pid)
	return err == nil && !p.Ended
}

func (b *bench) files(commit string) string {
	return strings.Join(strings.Fields(b.Git("ls-tree", "-r", "--name-only", commit)), " ")
}

func (b *bench) commit(name, content string) {
	b.Write(name, content)
	b.Git("add", name)
	b.Git("commit", "--quiet", "--message=By hand")
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func contains(t testing.TB, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s:\n got %s\nwant %q in it", what, got, want)
	}
}
