package hub

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"agentboard/internal/endpoint"
	"agentboard/internal/mask"
	"agentboard/internal/process"
)

const (
	maxReply  = 1 << 20
	maxStderr = 2 << 10
)

var errLongReply = errors.New("its reply is larger than 1 MiB")

// providerClient follows no redirect, which would send the input somewhere else.
var providerClient = &http.Client{CheckRedirect: endpoint.NoRedirect}

// post asks an http provider. Its errors never hold the URL, which may hold a key.
func post(ctx context.Context, url string, input []byte) (reply []byte, status int, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(input))
	if err != nil {
		return nil, 0, errors.New("its URL cannot be used")
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := providerClient.Do(req)
	if err != nil {
		return nil, 0, unreachable(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return nil, resp.StatusCode, fmt.Errorf("it answered HTTP %d", resp.StatusCode)
	}
	reply, err = io.ReadAll(io.LimitReader(resp.Body, maxReply+1))
	switch {
	case err != nil:
		return nil, resp.StatusCode, errors.New("its reply was cut short")
	case len(reply) > maxReply:
		return nil, resp.StatusCode, errLongReply
	}
	return reply, resp.StatusCode, nil
}

func unreachable(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return fmt.Errorf("it cannot be reached: %w", errno)
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("its host cannot be found")
	}
	return errors.New("it gave no HTTP answer")
}

// launch runs an exec provider in a process group of its own, which ends with the call.
func launch(ctx context.Context, command, env []string, input []byte) ([]byte, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &bounded{limit: maxReply, overflow: stop}, &bounded{limit: maxStderr, overflow: func() {}}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH")}, env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), stdout, stderr
	group, err := process.StartGroup(ctx, cmd)
	if err != nil {
		return nil, fmt.Errorf("it cannot be started: %w", withoutPath(err))
	}
	switch err := group.Wait(); {
	case stdout.overflowed:
		return nil, errLongReply
	case err != nil:
		if said := withoutValues(strings.TrimSpace(string(stderr.data)), env); said != "" {
			return nil, fmt.Errorf("%w: %s", err, said)
		}
		return nil, err
	}
	return stdout.data, nil
}

// withoutPath drops the command from a failure to start it.
func withoutPath(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}

// withoutValues hides the keys that a provider was handed, should it print them.
func withoutValues(text string, env []string) string {
	const shortestKey = 8
	for _, pair := range env {
		if name, value, _ := strings.Cut(pair, "="); len(value) >= shortestKey {
			text = strings.ReplaceAll(text, value, "${"+name+"}")
		}
	}
	return mask.Text(strings.ToValidUTF8(text, ""))
}

// bounded keeps the start of what is written to it.
type bounded struct {
	limit      int
	overflow   func()
	data       []byte
	overflowed bool
}

func (b *bounded) Write(p []byte) (int, error) {
	room := b.limit - len(b.data)
	if b.data = append(b.data, p[:min(room, len(p))]...); len(p) > room {
		b.overflowed = true
		b.overflow()
	}
	return len(p), nil
}
