package worktree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// inert keeps git from starting programs that files in the repository could supply, and from
// leaving anything to run in the background.
var inert = []string{
	"-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "submodule.recurse=false",
	"-c", "gc.auto=0", "-c", "maintenance.auto=false", "--literal-pathspecs", "--no-replace-objects", "--no-pager",
}

// placeVariables would point git at another repository, as they do in the environment of its own hooks.
var placeVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE", "GIT_PREFIX",
	"GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// Environ returns an environment without the variables that tie git to one checkout.
func Environ(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(placeVariables, name)
	})
}

// A checkout is where git is run. Both folders are named, so that git reads no .git file.
type checkout struct {
	path, admin string
	env         []string
	locks       []*os.File
	input       string
}

func (c checkout) holding(lock *os.File) checkout {
	c.locks = append(slices.Clone(c.locks), lock)
	return c
}

func (c checkout) reading(input string) checkout {
	c.input = input
	return c
}

// command returns a git that outlives a killed worker and keeps its locks meanwhile, so that a
// step is finished before another worker looks at it.
func (c checkout) command(ctx context.Context, args ...string) *exec.Cmd {
	if c.admin != "" {
		args = append([]string{"--git-dir=" + c.admin, "--work-tree=" + c.path}, args...)
	}
	cmd := exec.CommandContext(ctx, "git", slices.Concat(inert, args)...)
	cmd.Dir, cmd.ExtraFiles, cmd.SysProcAttr = c.path, c.locks, &syscall.SysProcAttr{Setsid: true}
	cmd.Env = slices.Concat(c.env, []string{"LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0"})
	// On SIGTERM git removes its lock files.
	cmd.Cancel, cmd.WaitDelay = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }, 5*time.Second
	if c.input != "" {
		cmd.Stdin = strings.NewReader(c.input)
	}
	return cmd
}

// git returns a command's output without its last line break, also if it fails.
func (c checkout) git(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := c.command(ctx, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	return strings.TrimSuffix(string(output), "\n"), explain(args[0], err, &stderr)
}

func (c checkout) run(ctx context.Context, args ...string) error {
	_, err := c.git(ctx, args...)
	return err
}

// names returns the output of a command that was given -z.
func (c checkout) names(ctx context.Context, args ...string) ([]string, error) {
	output, err := c.git(ctx, args...)
	return splitNames(output), err
}

func splitNames(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 })
}

func joinNames(names []string) string { return strings.Join(names, "\x00") + "\x00" }

// holds runs a command that says no with status 1.
func (c checkout) holds(ctx context.Context, args ...string) (output string, yes bool, err error) {
	if output, err = c.git(ctx, args...); statusOf(err) == 1 {
		return output, false, nil
	}
	return output, err == nil, err
}

type gitError struct {
	command, said string
	cause         error
}

func (e *gitError) Error() string { return "git " + e.command + ": " + e.said }
func (e *gitError) Unwrap() error { return e.cause }

func explain(command string, err error, stderr *bytes.Buffer) error {
	switch said := strings.Join(strings.Fields(stderr.String()), " "); {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return obstacle("git is not on the PATH; install it, or set tasks.worktrees to off")
	case said == "":
		return &gitError{command, err.Error(), err}
	default:
		return &gitError{command, strings.TrimPrefix(strings.TrimPrefix(said, "fatal: "), "error: "), err}
	}
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

// An Obstacle is an error that stays until a person removes its cause.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

func obstacle(format string, args ...any) error { return Obstacle(fmt.Sprintf(format, args...)) }

// Few names the first of some files.
func Few(names []string) string {
	const shown = 5
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
