package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

const sharedShop = "git:git.example.com/acme/shop"

// A workshop is a team's server with TLS, a bare repository, and a person who has a clone of it.
type workshop struct {
	*rig.Rig
	t                   *testing.T
	person              *station
	cert, bare, scripts string
}

// A station is a machine with a clone. Its git is led from the remote's address to the bare repository, and can go nowhere else.
type station struct {
	*rig.Rig
	t      *testing.T
	name   string
	access []string // to the server, and for agents
}

func newWorkshop(t *testing.T, tasks string) *workshop {
	w := &workshop{Rig: rig.New(t), t: t, scripts: t.TempDir()}
	w.cert, w.bare = filepath.Join(w.UserHome, "cert.pem"), filepath.Join(w.UserHome, "shop.git")
	writeCertificate(w.Rig, w.cert, w.cert+".key")
	w.setTasks(tasks)
	w.Serve(asTeam, "AGENT_BOARD_TLS_CERT="+w.cert, "AGENT_BOARD_TLS_KEY="+w.cert+".key")
	w.Write("README.md", "A shop\n")
	w.InitRepository()
	w.Git("clone", "--quiet", "--bare", ".", w.bare)
	w.person = w.clone("person", "git@git.example.com:Acme/shop.git", "AGENT_BOARD_OP_TOKEN="+issue(t, w.Rig, "on-call", "operator"))
	return w
}

func (w *workshop) setTasks(tasks string) {
	w.Configure("config.json", `{"tasks": {"backoff_seconds": 0, `+tasks+`}}`)
}

func (w *workshop) clone(name, address, token string) *station {
	s := &station{Rig: rig.New(w.t), t: w.t, name: name, access: []string{"AGENT_BOARD_BROKER=" + w.URL(), "AGENT_BOARD_CA_FILE=" + w.cert, token}}
	s.Write(filepath.Join(s.UserHome, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n[protocol]\nallow = never\n[protocol \"file\"]\nallow = always\n"+
		"[url \""+w.bare+"\"]\ninsteadOf = "+address+"\n")
	s.Git("clone", "--quiet", address, ".")
	return s
}

// machine returns one that has a worker's token and stand-ins for agents, and has not joined.
func (w *workshop) machine(name, address string) *station {
	s := w.clone(name, address, "AGENT_BOARD_TOKEN="+issue(w.t, w.Rig, name, "worker"))
	self, err := os.Executable()
	s.Must(err)
	s.Must(os.Symlink(self, filepath.Join(s.UserHome, "claude")))
	s.access = append(s.access, "PATH="+s.UserHome+":"+s.Bin+":/usr/bin:/bin", standInVariable+"="+w.scripts)
	s.Configure("policy.json", allowAll)
	return s
}

// joined returns a machine that is ready to work. One token does for its broker and its worker.
func (w *workshop) joined(name, address string) *station {
	s := w.machine(name, address)
	s.Serve()
	token := filepath.Join(s.UserHome, "token")
	s.Write(token, strings.TrimPrefix(s.access[2], "AGENT_BOARD_TOKEN="))
	s.Run("join", w.URL(), "--ca", w.cert, "--token-file", token)
	return s
}

func (w *workshop) script(name string, lines ...string) {
	w.Write(filepath.Join(w.scripts, name), strings.Join(lines, "\n"))
}

// add has the person add a task, and returns its id.
func (w *workshop) add(title string, flags ...string) string {
	w.t.Helper()
	return strings.TrimSpace(w.person.do(append([]string{"task", "add", title}, flags...)...))
}

// ready adds a task that needs no planner, with its worker's script.
func (w *workshop) ready(title string, script ...string) string {
	w.t.Helper()
	w.script("worker_"+title, script...)
	id := w.addShared(title, backlog.Patch{Criteria: &[]string{"It works"}})
	w.ActOn(id, backlog.Action{Name: "move", To: "ready"})
	return id
}

func (w *workshop) addShared(title string, p backlog.Patch) string {
	w.t.Helper()
	tasks := w.Tasks()
	tasks.Project, p.Title = sharedShop, &title
	card, err := tasks.Add(w.t.Context(), p)
	w.Must(err)
	return card.ID
}

// remote runs git in the bare repository.
func (w *workshop) remote(args ...string) string {
	w.t.Helper()
	return w.Git(append([]string{"--git-dir=" + w.bare}, args...)...)
}

func (w *workshop) files(branch string) string {
	w.t.Helper()
	return strings.Join(strings.Fields(w.remote("ls-tree", "--name-only", branch)), " ")
}

// expect fails unless a task has a status, and each text in its history or its transcripts.
func (w *workshop) expect(id string, status backlog.Status, texts ...string) {
	w.t.Helper()
	d := w.Task(id)
	story := strings.Join(d.Card.History, "\n")
	for _, listed := range d.Files {
		if f, err := w.Tasks().File(w.t.Context(), id, listed.ID); err == nil && f.Kind == backlog.Transcript {
			story += "\n" + string(f.Data)
		}
	}
	for _, text := range append(texts, "") {
		if d.Card.Status != status || !strings.Contains(story, text) {
			w.t.Fatalf("%s is %s, want %s with %q in:\n%s", d.Card.Title, d.Card.Status, status, text, story)
		}
	}
}

// steps returns the roles of a task's runs, each with its machine.
func (w *workshop) steps(id string) string {
	var steps []string
	for _, run := range w.Task(id).Runs {
		if run.Role != backlog.Tidier {
			steps = append(steps, string(run.Role)+"@"+run.Machine)
		}
	}
	return strings.Join(steps, " ")
}

// start runs a command against the server. What it returns waits for its output, and whether it succeeded.
func (s *station) start(args ...string) (*exec.Cmd, func() (string, bool)) {
	var output bytes.Buffer
	cmd := s.Command(args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, s.access...), &output, &output
	s.Must(cmd.Start())
	ended := make(chan struct{})
	go func() { _ = cmd.Wait(); close(ended) }()
	s.t.Cleanup(func() {
		_, _ = cmd.Process.Signal(syscall.SIGCONT), cmd.Process.Signal(syscall.SIGHUP)
		if <-ended; s.t.Failed() {
			s.t.Logf("%s on %s:\n%s", strings.Join(args, " "), s.name, &output)
		}
	})
	return cmd, func() (string, bool) {
		s.t.Helper()
		s.Until(strings.Join(args, " ")+" to end on "+s.name, func() bool {
			select {
			case <-ended:
				return true
			default:
				return false
			}
		})
		return output.String(), cmd.ProcessState.Success()
	}
}

func (s *station) do(args ...string) string {
	s.t.Helper()
	_, wait := s.start(args...)
	output, ok := wait()
	if !ok {
		s.t.Fatalf("%s fails on %s", strings.Join(args, " "), s.name)
	}
	return output
}

func (s *station) refuses(want string, args ...string) {
	s.t.Helper()
	_, wait := s.start(args...)
	if output, ok := wait(); ok || !strings.Contains(output, want) {
		s.t.Errorf("%s on %s: want it refused with %q", strings.Join(args, " "), s.name, want)
	}
}

// step carries out one run.
func (s *station) step() {
	s.t.Helper()
	s.do("worker", "--max-steps", "1")
}

func (s *station) push(branch, name, content string) {
	s.t.Helper()
	s.Git("fetch", "--quiet")
	s.Git("switch", "--quiet", "--detach", "origin/"+branch)
	s.Write(name, content)
	s.Git("add", name)
	s.Git("commit", "--quiet", "--message=By hand")
	s.Git("push", "--quiet", "origin", "HEAD:refs/heads/"+branch)
}

func (s *station) worktrees() int {
	return strings.Count(s.Git("worktree", "list", "--porcelain"), "worktree ") - 1
}

func (s *station) awaitFile(id, name string) string {
	s.t.Helper()
	path := filepath.Join(s.Project, ".agentboard-worktrees", id, name)
	s.Until(name+" on "+s.name, func() bool { _, err := os.Stat(path); return err == nil })
	return path
}
