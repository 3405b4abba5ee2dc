package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"syscall"
	"time"

	"agentboard/internal/canon"
)

// endLimit is how long a server gets to end after each way of being asked to.
const endLimit = 3 * time.Second

type command struct {
	words  []string
	stderr io.Writer

	stdin io.WriteCloser
	end   context.CancelFunc
	id    string
}

// Command returns a server that is a program, with this process's environment.
func Command(words []string, stderr io.Writer) Server {
	return &command{words: words, stderr: stderr, id: canon.Hash(fmt.Sprintf("%q", words), nil)}
}

func (c *command) source() string { return c.id }

func (c *command) start(ctx context.Context, deliver func([]byte)) (wait func() error, err error) {
	ctx, c.end = context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, c.words[0], c.words[1:]...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, endLimit
	// Not StdoutPipe, which a child of the server could hold open for ever.
	lines, stdout := io.Pipe()
	cmd.Stdout, cmd.Stderr = stdout, c.stderr
	if c.stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("start the server: %w", err)
	}
	return func() error {
		ended := make(chan error, 1)
		go func() { ended <- errors.Join(cmd.Wait(), stdout.Close()) }()
		if err := eachLine(lines, deliver); err != nil {
			c.end()
			_ = lines.Close() // or its output would hold it up
			<-ended           //nolint:errcheck // it was told to end
			return fmt.Errorf("read from the server: %w", err)
		}
		if err := <-ended; ctx.Err() == nil && !errors.Is(err, exec.ErrWaitDelay) {
			return err
		}
		return nil
	}, nil
}

func (c *command) send(m *message, _ *tool) {
	_, _ = c.stdin.Write(m.line) // it fails once the server has ended, which ends the proxy
}

func (c *command) hangUp() {
	_ = c.stdin.Close()
	time.AfterFunc(endLimit, c.end)
}
