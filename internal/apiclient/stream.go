package apiclient

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"agentboard/internal/server"
)

const (
	// silenceLimit is four of the broker's heartbeats.
	silenceLimit = 22 * time.Second
	maxMessage   = 16 << 20
)

var errSilent = errors.New("the broker has gone silent")

// Follow hands over a route's server-sent events until the stream ends, and
// returns why it did.
func (c *Client) Follow(ctx context.Context, path string, receive func(name string, data []byte) error) error {
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	resp, err := c.send(ctx, http.MethodGet, path, nil)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	watchdog := time.AfterFunc(silenceLimit, func() { hangUp(errSilent) })
	defer watchdog.Stop()

	var name string
	var data []byte
	for lines := bufio.NewReader(resp.Body); ; watchdog.Reset(silenceLimit) {
		line, err := lines.ReadBytes('\n')
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return ErrDown
		case err != nil:
			return fmt.Errorf("read the broker's events: %w", err)
		}
		field, value, _ := bytes.Cut(bytes.TrimSpace(line), []byte(": "))
		switch string(field) {
		case "event":
			name = string(value)
		case "data":
			data = append(data, value...)
		case "":
			if data != nil {
				if err := receive(name, data); err != nil {
					return err
				}
			}
			name, data = "", nil
		}
	}
}

// Listen hands over the messages of a route's WebSocket until it closes, and
// returns why it did.
func (c *Client) Listen(ctx context.Context, path string, receive func(message []byte) error) error {
	options := &websocket.DialOptions{HTTPClient: c.http, HTTPHeader: http.Header{server.TokenHeader: {c.token}}}
	conn, _, err := websocket.Dial(ctx, c.base+path, options) //nolint:bodyclose // Dial closes it
	if err != nil {
		return unreachable(err)
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxMessage)
	for {
		_, message, err := conn.Read(ctx)
		if err != nil {
			return fmt.Errorf("read the broker's events: %w", err)
		}
		if err := receive(message); err != nil {
			return err
		}
	}
}
