// Package apiclient calls the broker's HTTP API for agentboard's own commands.
package apiclient

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"

	"agentboard/internal/endpoint"
	"agentboard/internal/home"
	"agentboard/internal/server"
)

// ErrDown says that no broker is listening.
var ErrDown = errors.New("the broker is not running")

// answerLimit is how long the broker may take to begin a reply.
const answerLimit = 15 * time.Second

// A Client is one way to one broker.
type Client struct {
	base, token string
	home        home.Dir // of a local broker
	http        *http.Client
	prepare     func(http.Header) // if set, it adds to each request's headers
}

// Local returns a client of the broker in dir, through its socket. With no
// token, the broker looks at who is calling.
func Local(dir home.Dir, token string) *Client {
	c := newClient("http://localhost", token, func(ctx context.Context, _, _ string) (net.Conn, error) { return Dial(ctx, dir) })
	c.home = dir
	return c
}

// Dial connects to the API socket of the broker in dir.
func Dial(ctx context.Context, dir home.Dir) (conn net.Conn, err error) {
	err = home.WithSocket(dir.APISocket(), func(name string) error {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", name)
		return err
	})
	return conn, err
}

// Remote returns a client of the broker at a URL, which keeps its connections open.
// It refuses to send a token in the clear. A caFile names the only authorities to trust.
func Remote(url, token, caFile string) (*Client, error) {
	if err := endpoint.Check(url, token); err != nil {
		return nil, err
	}
	client, err := endpoint.Client(caFile)
	if err != nil {
		return nil, err
	}
	client.Transport.(*http.Transport).ResponseHeaderTimeout = answerLimit
	return &Client{base: strings.TrimRight(url, "/"), token: token, http: client}, nil
}

func newClient(base, token string, dial func(context.Context, string, string) (net.Conn, error)) *Client {
	return &Client{base: base, token: token, http: &http.Client{
		// No proxy and no redirect, so that the token goes nowhere else.
		Transport:     &http.Transport{DialContext: dial, ResponseHeaderTimeout: answerLimit, DisableKeepAlives: true},
		CheckRedirect: endpoint.NoRedirect,
	}}
}

// Patient has the client wait for as long as a reply takes, as for a route with a deadline of its own.
func (c *Client) Patient() *Client {
	c.http.Transport.(*http.Transport).ResponseHeaderTimeout = 0
	return c
}

// A Refusal is a reply other than 200.
type Refusal struct {
	Status int    `json:"-"`
	Text   string `json:"error"`
	Body   []byte `json:"-"`
}

func (r *Refusal) Error() string { return r.Text }

// HasStatus reports whether err is a refusal with that status.
func HasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Status == status
}

// Get reads a route's reply into result.
func (c *Client) Get(ctx context.Context, path string, result any) error {
	return c.do(ctx, http.MethodGet, path, nil, result)
}

// Post sends body as JSON, and reads the reply into result unless that is nil.
func (c *Client) Post(ctx context.Context, path string, body, result any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return c.do(ctx, http.MethodPost, path, bytes.NewReader(data), result)
}

// send returns a reply of 200, whose body the caller closes.
func (c *Client) send(ctx context.Context, method, path string, body io.Reader) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.base+path, body)
	if err != nil {
		return nil, err
	}
	if c.token != "" {
		req.Header.Set(server.TokenHeader, c.token)
	}
	if c.prepare != nil {
		c.prepare(req.Header)
	}
	resp, err := c.http.Do(req)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil && c.home != "" {
		return nil, fmt.Errorf("the broker does not answer; end the process named in %s with kill -9, which loses nothing", c.home.Discovery())
	} else if err != nil {
		return nil, unreachable(err)
	}
	if resp.StatusCode != http.StatusOK {
		defer resp.Body.Close()
		refusal := &Refusal{Status: resp.StatusCode, Text: "the broker answered " + resp.Status}
		refusal.Body, _ = io.ReadAll(resp.Body) // the status will do without it
		if json.Unmarshal(refusal.Body, refusal) != nil && resp.StatusCode == http.StatusUnauthorized {
			refusal.Text += "; set JEVALAN_TOKEN to the token of its flow routes"
		}
		return nil, refusal
	}
	return resp, nil
}

func unreachable(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return ErrDown
	}
	return cmp.Or(endpoint.Distrust(err), fmt.Errorf("reach the broker: %w", err))
}

func (c *Client) do(ctx context.Context, method, path string, body io.Reader, result any) error {
	resp, err := c.send(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if result == nil {
		return nil
	}
	if err := json.NewDecoder(resp.Body).Decode(result); err != nil {
		return fmt.Errorf("read the broker's reply: %w", err)
	}
	return nil
}

// Status asks the broker how it is.
func (c *Client) Status(ctx context.Context) (server.Report, error) {
	var report server.Report
	err := c.Get(ctx, "/api/status", &report)
	return report, err
}
