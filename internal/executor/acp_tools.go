package executor

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/coder/acp-go-sdk"

	"agentboard/internal/call"
	"agentboard/internal/process"
)

const (
	maxTextFile  = 8 << 20
	maxOutput    = 1 << 20
	maxTerminals = 64
	notFoundCode = -32002
)

// ReadTextFile reads a file for the agent, if the gate lets it.
func (c *conversation) ReadTextFile(ctx context.Context, req acp.ReadTextFileRequest) (response acp.ReadTextFileResponse, _ error) {
	ctx, done, err := c.serve(ctx)
	if err != nil {
		return response, err
	}
	defer done()
	id, g := rand.Text(), gateCall{tool: "Read", input: fields{"file_path": req.Path}}
	if !filepath.IsAbs(req.Path) {
		return response, acp.NewInvalidParams("the path must be absolute")
	} else if !c.mayRead(req.Path) {
		if err := c.permit(ctx, id, g, false); err != nil {
			return response, err
		}
	}
	text, err := readText(req.Path)
	if c.report(id, g, err); errors.Is(err, fs.ErrNotExist) && c.speaks(geminiDialect) {
		return response, nil // it reads before each write, and takes no error for a file that is not there yet
	} else if errors.Is(err, fs.ErrNotExist) {
		return response, acp.NewRequestError(notFoundCode, "Resource not found: "+req.Path, nil)
	} else if err != nil { // the SDK would only say "Internal error"
		return response, acp.NewRequestError(acp.NewInternalError(nil).Code, err.Error(), nil)
	}
	lines := strings.SplitAfter(text, "\n")
	within := func(n int64) int64 { return min(max(n, 0), int64(len(lines))) }
	if req.Line != nil {
		lines = lines[within(*req.Line-1):]
	}
	if req.Limit != nil {
		lines = lines[:within(*req.Limit)]
	}
	return acp.ReadTextFileResponse{Content: strings.Join(lines, "")}, nil
}

func (c *conversation) speaks(dialect string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.dialect == dialect
}

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() || info.Size() > maxTextFile {
		return "", fmt.Errorf("%s is not a plain file of up to %d MiB; read a part of it with a command", path, maxTextFile>>20)
	}
	data, err := os.ReadFile(path)
	return string(data), err
}

// WriteTextFile writes a file for the agent, if the gate lets it.
func (c *conversation) WriteTextFile(ctx context.Context, req acp.WriteTextFileRequest) (response acp.WriteTextFileResponse, _ error) {
	ctx, done, err := c.serve(ctx)
	if err != nil {
		return response, err
	}
	defer done()
	if !filepath.IsAbs(req.Path) {
		return response, acp.NewInvalidParams("the path must be absolute")
	} else if info, err := os.Stat(req.Path); err == nil && !info.Mode().IsRegular() {
		return response, fmt.Errorf("%s is not a plain file", req.Path)
	}
	id, g := rand.Text(), gateCall{tool: "Write", input: fields{"file_path": req.Path, "content": req.Content}}
	covered := c.useEdit(req.Path, req.Content)
	if !covered {
		if err := c.permit(ctx, id, g, false); err != nil {
			return response, err
		}
	}
	dir, _ := filepath.Split(req.Path) // Dir would clean it, and so go elsewhere after a link
	if err = os.MkdirAll(dir, 0o777); err == nil {
		err = os.WriteFile(req.Path, []byte(req.Content), 0o666)
	}
	if !covered {
		c.report(id, g, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.written[req.Path] = true
	return response, err
}

func (c *conversation) report(id string, g gateCall, err error) {
	if err != nil {
		c.gate.tell("PostToolUseFailure", g.fields(id, c.job.Dir))
	} else {
		c.gate.tell("PostToolUse", g.fields(id, c.job.Dir))
	}
}

// mayRead reports whether a call that is under way has been allowed to read this file.
func (c *conversation) mayRead(path string) bool {
	return c.anyAllowed(func(t *toolCall) bool { return t.asked.tool == "Read" && t.asked.input["file_path"] == path })
}

// useEdit uses up the permission for an edit, if the write is exactly that edit.
func (c *conversation) useEdit(path, content string) bool {
	now, _ := readText(path) // a new file is empty
	return c.anyAllowed(func(t *toolCall) bool {
		i := slices.IndexFunc(t.edits, func(d *acp.ToolCallContentDiff) bool {
			before := *cmp.Or(d.OldText, new(string))
			if before == "" {
				return d.Path == path && content == d.NewText
			}
			return d.Path == path && strings.Contains(now, before) && content == strings.Replace(now, before, d.NewText, 1)
		})
		if i >= 0 {
			t.edits = slices.Delete(t.edits, i, i+1)
		}
		return i >= 0
	})
}

// useCommand uses up the permission for a command, if this is exactly that command.
func (c *conversation) useCommand(g gateCall) bool {
	return c.anyAllowed(func(t *toolCall) bool {
		same := t.command != nil && t.command.input["command"] == g.input["command"] && from(c.job.Dir, t.command.dir) == from(c.job.Dir, g.dir)
		if same {
			t.command = nil
		}
		return same
	})
}

func (c *conversation) anyAllowed(covers func(*toolCall) bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range c.calls {
		if t.allowed && covers(t) {
			return true
		}
	}
	return false
}

// A terminal is a command that runs for the agent, in a process group of its own.
type terminal struct {
	output tail
	kill   context.CancelFunc
	ended  chan struct{}
	status acp.TerminalExitStatus
}

// CreateTerminal runs a command for the agent, if the gate lets it. A shell runs the very text that was judged.
func (c *conversation) CreateTerminal(ctx context.Context, req acp.CreateTerminalRequest) (response acp.CreateTerminalResponse, _ error) {
	ctx, done, err := c.serve(ctx)
	if err != nil {
		return response, err
	}
	defer done()
	script, err := scriptOf(req)
	if err != nil {
		return response, err
	}
	id, g := rand.Text(), bash(script, from(c.job.Dir, filepath.Clean(*cmp.Or(req.Cwd, new(string)))))
	covered := c.useCommand(g)
	if !covered {
		if err := c.permit(ctx, id, g, false); err != nil {
			return response, err
		}
	}

	shell, _ := onPath(c.job.Env, "bash")
	life, kill := context.WithCancel(c.ctx)
	limit := min(max(*cmp.Or(req.OutputByteLimit, new(int64(maxOutput))), 0), maxOutput)
	t := &terminal{output: tail{limit: int(limit)}, kill: kill, ended: make(chan struct{})}
	cmd := exec.Command(cmp.Or(shell, "/bin/sh"), "-c", script)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = g.dir, c.job.Env, &t.output, &t.output
	c.mu.Lock()
	defer c.mu.Unlock()
	var group *process.Group
	if len(c.terminals) >= maxTerminals {
		err = fmt.Errorf("%d terminals are open; release some", maxTerminals)
	} else {
		group, err = process.StartGroup(life, cmd)
	}
	if err != nil {
		kill()
		return response, err
	}
	if c.terminals[id] = t; c.job.Spawned != nil {
		c.job.Spawned(group.ID)
	}
	c.work.Go(func() {
		defer close(t.ended)
		if err := group.Wait(); !covered {
			c.report(id, g, err)
		}
		if status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
			t.status.Signal = new(status.Signal().String())
		} else {
			t.status.ExitCode = new(int64(status.ExitStatus()))
		}
	})
	return acp.CreateTerminalResponse{TerminalId: acp.TerminalId(id)}, nil
}

// scriptOf returns a request as a shell's text. Agents send a command with no arguments as a whole line.
func scriptOf(req acp.CreateTerminalRequest) (script string, _ error) {
	for _, v := range req.Env {
		if !variableName.MatchString(v.Name) {
			return "", acp.NewInvalidParams(fmt.Sprintf("%.64q cannot be a variable's name", v.Name))
		}
		script += "export " + v.Name + "=" + call.Quote(v.Value) + "\n"
	}
	switch {
	case len(req.Args) == 0:
		return script + req.Command, nil
	case len(req.Args) == 2 && req.Args[0] == "-c" && slices.Contains([]string{"sh", "bash", "/bin/sh", "/bin/bash"}, req.Command):
		return script + req.Args[1], nil
	}
	return script + commandLine(append([]string{req.Command}, req.Args...)), nil
}

func (c *conversation) terminal(id acp.TerminalId) (*terminal, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if t := c.terminals[string(id)]; t != nil {
		return t, nil
	}
	return nil, acp.NewRequestError(notFoundCode, "Resource not found: there is no such terminal", nil)
}

func (c *conversation) TerminalOutput(_ context.Context, req acp.TerminalOutputRequest) (response acp.TerminalOutputResponse, _ error) {
	t, err := c.terminal(req.TerminalId)
	if err != nil {
		return response, err
	}
	select {
	case <-t.ended:
		response.ExitStatus = &t.status
	default:
	}
	response.Output, response.Truncated = t.output.String(), t.output.Truncated()
	return response, nil
}

func (c *conversation) WaitForTerminalExit(ctx context.Context, req acp.WaitForTerminalExitRequest) (response acp.WaitForTerminalExitResponse, _ error) {
	t, err := c.terminal(req.TerminalId)
	if err != nil {
		return response, err
	}
	select {
	case <-t.ended:
		return acp.WaitForTerminalExitResponse{ExitCode: t.status.ExitCode, Signal: t.status.Signal}, nil
	case <-ctx.Done():
		return response, ctx.Err()
	}
}

func (c *conversation) KillTerminal(_ context.Context, req acp.KillTerminalRequest) (response acp.KillTerminalResponse, _ error) {
	t, err := c.terminal(req.TerminalId)
	if err == nil {
		t.kill()
		<-t.ended
	}
	return response, err
}

func (c *conversation) ReleaseTerminal(ctx context.Context, req acp.ReleaseTerminalRequest) (response acp.ReleaseTerminalResponse, _ error) {
	_, err := c.KillTerminal(ctx, acp.KillTerminalRequest{TerminalId: req.TerminalId})
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.terminals, string(req.TerminalId))
	return response, err
}
