package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/process"
	"agentboard/internal/worktree"
)

// outputKept is how much of a command's output goes into its result. The transcript has the rest.
const outputKept = 6000

// check runs the task's checks on its work.
func (r *run) check(ctx context.Context) error {
	if err := r.checkOut(ctx); err != nil {
		return err
	}
	if r.tree != nil {
		if err := r.include(ctx); err != nil {
			return err
		}
	}
	if err := r.keepNewDiff(ctx); err != nil || r.result.Conflicts != nil {
		return err
	}
	_, err := r.runChecks(ctx, "")
	return err
}

// runChecks runs the checks up to the first that fails: on the task's work, or else on a given commit.
func (r *run) runChecks(ctx context.Context, commit string) (passed bool, err error) {
	if len(r.a.Checks) == 0 {
		return true, nil
	}
	var hidden []string
	if r.tree != nil {
		if err := r.setUp(ctx); err != nil {
			return false, err
		}
		defer func() { err = errors.Join(err, r.reclaim(context.WithoutCancel(ctx))) }()
		if hidden, err = r.tree.Hide(ctx); err != nil {
			return false, err
		}
		if err := r.tree.Lend(ctx, commit); err != nil {
			return false, err
		}
	}
	r.result.Checks = nil
	for i, check := range r.a.Checks {
		var approved bool
		if check.Proposed {
			if approved, err = r.passGate(ctx, fmt.Sprint(commit, "/", i), check.Command); err != nil {
				return false, err
			}
		}
		outcome, err := r.shell(ctx, check.Command)
		if hangs := outcome.Command != "" && errors.Is(context.Cause(ctx), stopped(backlog.StopTimeout)); err != nil && !hangs {
			return false, err
		}
		if outcome.Approved = approved; !outcome.Passed && hidden != nil {
			outcome.Output += fmt.Sprintf("\n[agentboard] Checks run without the files that git ignores, since those do not land: %.1000s", worktree.Few(hidden))
		}
		if r.result.Checks = append(r.result.Checks, outcome); !outcome.Passed {
			return false, err
		}
	}
	return true, nil
}

// passGate waits for the gate's leave to run a command, and says whether a person gave it.
func (r *run) passGate(ctx context.Context, key, command string) (approved bool, _ error) {
	summary := "A check that an agent proposed for the task: " + r.title()
	if err := r.cover(ctx); err != nil {
		return false, err
	}
	for {
		var ruling apiclient.Ruling
		err := r.broker.persist(ctx, func() (err error) {
			ruling, err = r.putToGate(ctx, key, command, summary)
			return err
		})
		switch {
		case err != nil:
			return false, fmt.Errorf("put a check to the gate: %w", err)
		case ruling.Decision == "allow":
			return ruling.Request != "", nil
		case ruling.Decision != "ask":
			return false, backlog.Fail(backlog.Configuration, "the check `%.200s`, which an agent proposed, was not run: %s. "+
				"Allow it or edit the task's checks, and then move the task to review", command, strings.TrimSuffix(ruling.Reason, "."))
		}
	}
}

// shell runs a command in the run's folder. An error says that it had no chance to pass; if it was stopped, there is its output too.
func (r *run) shell(ctx context.Context, command string) (backlog.CheckResult, error) {
	program := "bash" // which is how the gate reads a command
	if _, err := exec.LookPath(program); err != nil {
		program = "sh"
	}
	var output ending
	cmd := exec.Command(program, "-c", "--", command)
	cmd.Dir, cmd.Env, cmd.Stdout = r.dir, append(slices.Clip(r.Env), "PWD="+r.dir), io.MultiWriter(&r.transcript, &output)
	cmd.Stderr = cmd.Stdout
	_, _ = fmt.Fprintf(&r.transcript, "$ %s\n", command) // it takes everything
	began := time.Now()
	err := process.RunGroup(ctx, cmd, r.custody.watch)
	if cmd.ProcessState == nil {
		return backlog.CheckResult{}, fmt.Errorf("run %s: %w", program, cmp.Or(ctx.Err(), err))
	}
	text, cut := output.last(outputKept)
	shown := strings.ToValidUTF8(string(text), "\uFFFD")
	if shown != "" && !strings.HasSuffix(shown, "\n") {
		shown += "\n"
		_, _ = fmt.Fprintln(&r.transcript)
	}
	if cut {
		shown = "…\n" + shown
	}
	r.note("%s", cmd.ProcessState)
	return backlog.CheckResult{Command: command, Passed: cmp.Or(err, ctx.Err()) == nil, Output: shown + cmd.ProcessState.String(), DurationMS: time.Since(began).Milliseconds()}, ctx.Err()
}
