package executor

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/home"
	"agentboard/internal/mask"
	"agentboard/internal/process"
)

const (
	// claudeStartup leaves room for the user's own hooks, and for ours to start a broker.
	claudeStartup = 3 * time.Minute
	// claudeParting is how long Claude Code may take to leave, once it has answered.
	claudeParting = 10 * time.Second
	troubleWidth  = 500
)

// Claude is the backend of headless Claude Code.
//
// The brief is held back until the broker has greeted the session through our
// hook. So whatever keeps hooks from running, no model is asked without the gate.
type Claude struct {
	Home    home.Dir // of the broker that has the run
	Command []string // the program and its first arguments; claude if empty
	Hook    string   // agentboard-hook; the one beside this program if empty
}

// Run implements [Backend].
func (c Claude) Run(ctx context.Context, job Job) (Outcome, error) {
	cmd, err := c.command(job)
	if err != nil {
		return Outcome{}, err
	}
	input, err := cmd.StdinPipe()
	if err != nil {
		return Outcome{}, err
	}
	output, printed := io.Pipe()
	cmd.Stdout, cmd.Stderr = printed, printed
	running, end := context.WithCancel(ctx)
	defer end()
	group, err := process.StartGroup(running, cmd)
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return Outcome{}, backlog.Fail(backlog.Configuration, "Claude Code cannot be started: %v; install it on the worker's PATH, or choose another profile", err)
	} else if err != nil {
		return Outcome{}, err
	}
	if job.Spawned != nil {
		job.Spawned(group.ID)
	}
	exited := make(chan error, 1)
	go func() {
		exited <- group.Wait()
		_ = printed.Close()
	}()

	s := &claudeSession{job: job, input: input, output: bufio.NewReader(output), limit: time.AfterFunc(claudeStartup, end)}
	defer s.limit.Stop()
	err = s.converse()
	_ = input.Close() // which asks it to leave
	s.limit.Reset(claudeParting)
	_, _ = io.Copy(io.Discard, output)
	switch exit := <-exited; {
	case ctx.Err() != nil && err != nil:
		err = ctx.Err()
	case errors.Is(err, io.EOF) && running.Err() != nil:
		err = backlog.Fail(backlog.Infrastructure, "Claude Code did not start within %v", claudeStartup)
	case errors.Is(err, io.EOF):
		err = s.crash(exit)
	}
	return s.outcome, err
}

// A claudeSession is one conversation, in lines of JSON.
type claudeSession struct {
	job    Job
	input  io.Writer
	output *bufio.Reader
	limit  *time.Timer // ends the process

	outcome  Outcome
	stray    string // the last line that was no JSON, such as a reason to exit
	apiError string // the kind of the last one
}

// converse fails with io.EOF if the process ends too soon.
func (s *claudeSession) converse() error {
	if err := s.attach(); err != nil {
		return err
	}
	s.limit.Stop()
	if err := s.ask(s.job.Brief); err != nil {
		return err
	}
	if flaw := s.job.Check(s.outcome.Answer); flaw != nil {
		return s.ask("Your answer cannot be used: " + flaw.Error() + ". Do no more work. Call StructuredOutput once more, with an answer that fits and is true.")
	}
	return nil
}

// send does not wait, since Claude Code may print before it reads. If it has gone, its output ends too.
func (s *claudeSession) send(message map[string]any) {
	go func() { _ = json.NewEncoder(s.input).Encode(message) }()
}

// attach waits until Claude Code is ready, which is after the hooks of the session's start.
func (s *claudeSession) attach() error {
	s.send(map[string]any{"type": "control_request", "request_id": "start", "request": map[string]string{"subtype": "initialize"}})
	var err error = backlog.Fail(backlog.Configuration, "Claude Code did not run agentboard's hooks, so it was given no work. "+
		"Managed settings or a wrapper may switch them off, as with disableAllHooks, allowManagedHooksOnly or --bare")
	for {
		line, readErr := s.next()
		switch notice, ours := strings.CutPrefix(line.notice(), "agentboard"); {
		case readErr != nil:
			return readErr
		case line.Type == "control_response":
			return err
		case !ours || err == nil:
		case notice == ": "+backlog.Attached(s.job.Session):
			err = nil
		default:
			err = backlog.Fail(backlog.Infrastructure, "the gate is not attached, so Claude Code was given no work; its hook said: agentboard%s", notice)
		}
	}
}

// ask takes a prompt to the end of its turn.
func (s *claudeSession) ask(prompt string) error {
	s.say("[prompt]", prompt)
	s.send(map[string]any{"type": "user", "message": map[string]string{"role": "user", "content": prompt}})
	for {
		if line, err := s.next(); err != nil {
			return err
		} else if line.Type == "result" {
			return s.conclude(line)
		}
	}
}

func (s *claudeSession) conclude(result claudeLine) error {
	s.outcome = Outcome{Answer: result.Answer, USD: result.USD} // both counts are the session's so far
	for _, used := range result.ModelUsage {
		s.outcome.Tokens += used.InputTokens + used.OutputTokens + used.CacheReadInputTokens + used.CacheCreationInputTokens
	}
	if s.outcome.Answer == nil && !result.IsError {
		s.outcome.Answer = backlog.AnswerIn(s.job.Role, result.Result)
	}
	why := mask.Clip(strings.Join(append(result.Errors, result.Result), " "), troubleWidth)
	switch {
	case result.Subtype == "error_max_budget_usd" && s.job.Check(s.outcome.Answer) != nil:
		return backlog.Fail(backlog.Configuration, "it has spent its budget; requeue it for as much again, or raise tasks.budget_eur")
	case result.Subtype == "error_max_turns":
		return backlog.Fail(backlog.Functional, "the %s had not finished after %d turns; split the task, or raise max_turns in prompts/%[1]s.md", s.job.Role, s.job.MaxTurns)
	case result.TerminalReason == "hook_stopped":
		return backlog.Fail(backlog.Functional, "the agent was stopped by the operator, or by a hook")
	case !result.IsError, result.Subtype == "error_max_budget_usd", result.Subtype == "error_max_structured_output_retries":
		return nil
	case needsAPerson(s.apiError, result.APIStatus):
		return backlog.Fail(backlog.Configuration, "Claude Code cannot use its model: %s", why)
	}
	return backlog.Fail(backlog.Infrastructure, "Claude Code has failed: %s", why)
}

// needsAPerson reports whether an error of the model's API is about the login, the bill or the model's name.
func needsAPerson(kind string, status int) bool {
	return kind == "authentication_failed" || kind == "billing_error" || status >= 401 && status <= 404
}

func (s *claudeSession) crash(exit error) error {
	said := mask.Clip(s.stray, troubleWidth)
	if strings.Contains(said, "unknown option") {
		return backlog.Fail(backlog.Configuration, "this Claude Code is too old (%s); run claude update", said)
	} else if exit == nil {
		exit = errors.New("exit status 0")
	}
	return backlog.Fail(backlog.Infrastructure, "%s", strings.TrimSuffix("Claude Code ended without a result: "+exit.Error()+": "+said, ": "))
}
