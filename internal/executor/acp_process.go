package executor

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"agentboard/internal/backlog"
	"agentboard/internal/mask"
	"agentboard/internal/process"
)

const (
	maxMessage = 10 << 20 // with its line's end, as the SDK counts
	maxStderr  = 16 << 10
)

// An agentProcess is a running ACP agent, and the connection to it.
type agentProcess struct {
	*acp.ClientSideConnection
	stderr tail
	kill   context.CancelFunc

	gone chan struct{} // closed once its group has ended and all its output is read
	exit error
}

// launch starts the agent in a process group, which ends soon after the job's context.
func (c *conversation) launch() error {
	cmd, err := c.command()
	if err != nil {
		return err
	}
	life, kill := context.WithCancel(context.WithoutCancel(c.ctx))
	a := &agentProcess{stderr: tail{limit: maxStderr}, kill: kill, gone: make(chan struct{})}
	output, stdout := io.Pipe()
	cmd.Stdout, cmd.Stderr = stdout, &a.stderr
	stdin, err := cmd.StdinPipe()
	var group *process.Group
	if err == nil {
		group, err = process.StartGroup(life, cmd)
	}
	if err != nil {
		kill()
		return fmt.Errorf("the ACP agent %s cannot start: %w", c.Name, err)
	}
	context.AfterFunc(c.ctx, func() { time.AfterFunc(cancelGrace, kill) })
	if c.job.Spawned != nil {
		c.job.Spawned(group.ID)
	}

	messages, toConnection := io.Pipe()
	c.agent, c.gate = a, newGateLink(c.Home, c.job, group.ID)
	a.ClientSideConnection = acp.NewClientSideConnection(c, stdin, messages)
	a.SetLogger(slog.New(slog.DiscardHandler))
	go func() { <-a.Done(); _ = messages.Close() }()
	go func() { a.exit = group.Wait(); _ = stdout.Close() }()
	go func() {
		c.sort(output, toConnection)
		_, _ = io.Copy(io.Discard, output)
		close(a.gone)
		_ = toConnection.Close()
	}()
	return nil
}

// sort takes updates out of the agent's output before the SDK sees them. It would queue
// them, and hang up on an agent that gets a thousand ahead; here such an agent waits.
func (c *conversation) sort(output io.Reader, connection io.Writer) {
	lines := bufio.NewScanner(output)
	for lines.Buffer(nil, maxMessage); lines.Scan(); {
		var update struct{ Params acp.SessionNotification }
		switch line := bytes.TrimSpace(lines.Bytes()); {
		case len(line) == 0:
		case line[0] != '{' || !json.Valid(line):
			c.say("stdout", mask.Clip(string(line), errorWidth))
		case gjson.GetBytes(line, "method").Str != acp.ClientMethodSessionUpdate:
			_, _ = connection.Write(slices.Concat(line, []byte("\n"))) // if it has closed, its calls fail
		case json.Unmarshal(line, &update) == nil: // or else it is of a kind that is newer than the SDK
			_ = c.SessionUpdate(c.ctx, update.Params)
		}
	}
	if lines.Err() != nil {
		c.end(fmt.Errorf("the ACP agent %s has sent a message of more than 10 MiB; have it write large files in parts", c.Name))
		c.agent.kill()
	}
}

func (a *agentProcess) stop() {
	a.kill()
	<-a.gone
}

// ending says how the agent has ended, if it has or is about to.
func (a *agentProcess) ending() (how string, ended bool) {
	select {
	case <-a.gone:
	case <-time.After(cancelGrace / 4): // a write fails before the exit is known
		return "", false
	}
	if how = "exit status 0"; a.exit != nil {
		how = a.exit.Error()
	}
	if lines := strings.Split(strings.TrimSpace(a.stderr.String()), "\n"); lines[0] != "" {
		how += ", after: " + mask.Clip(strings.Join(lines[max(len(lines)-3, 0):], " "), errorWidth)
	}
	return how, true
}

var variableUse = regexp.MustCompile(`\$(\$|[A-Za-z_]\w*|\{[A-Za-z_]\w*\})`)

func (c *conversation) command() (*exec.Cmd, error) {
	s, env, unset := c.Server, slices.Clone(c.job.Env), ""
	for _, name := range slices.Sorted(maps.Keys(s.Env)) {
		env = append(env, name+"="+variableUse.ReplaceAllStringFunc(s.Env[name], func(use string) string {
			used := strings.Trim(use[1:], "{}")
			if used == "$" {
				return used
			} else if !slices.ContainsFunc(c.job.Env, func(pair string) bool { return strings.HasPrefix(pair, used+"=") }) {
				unset = cmp.Or(unset, used)
			}
			return variable(c.job.Env, used)
		}))
	}
	if unset != "" {
		return nil, backlog.Fail(backlog.Configuration, "the server %s needs $%s, which is not set; set it where the worker starts", c.Name, unset)
	}
	// A relative command is the project's own, and not the copy that an agent may have edited.
	program := s.Command
	var found bool
	if strings.Contains(program, "/") {
		program = from(c.Root, program)
	} else if program, found = onPath(env, program); !found {
		return nil, fmt.Errorf("the ACP agent %s cannot start: %q is not on the worker's PATH; install it, or give its whole path", c.Name, s.Command)
	}
	cmd := exec.Command(program, s.Args...)
	cmd.Dir, cmd.Env = from(c.job.Dir, s.Cwd), env
	return cmd, nil
}

// from returns where a name leads from a folder.
func from(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// onPath is exec.LookPath with the PATH of env.
func onPath(env []string, name string) (path string, found bool) {
	for _, dir := range filepath.SplitList(variable(env, "PATH")) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
			return path, true
		}
	}
	return "", false
}

// A tail keeps the end of what is written to it.
type tail struct {
	limit int

	mu   sync.Mutex
	kept []byte
	all  int
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.kept, t.all = append(t.kept, p...), t.all+len(p); len(t.kept) > 2*t.limit {
		t.kept = slices.Clone(t.kept[len(t.kept)-t.limit:])
	}
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.ToValidUTF8(string(t.kept[max(len(t.kept)-t.limit, 0):]), "")
}

// Truncated reports whether some of it has been dropped.
func (t *tail) Truncated() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.all > t.limit
}

func (t *tail) Reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept, t.all = nil, 0
}
