package client

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"agentboard/internal/endpoint"
	"agentboard/internal/home"
)

// DefaultURL is where a broker listens unless it is told otherwise.
const DefaultURL = "http://127.0.0.1:8787"

// A route is how a broker is reached, or why none can be.
type route struct {
	url, token string
	http       *http.Client
	err        error
}

// find prefers the home's socket to the usual port, where another user's broker
// can be listening. The socket also outlasts a change of port, and shows the
// broker which host started a server.
func (c *Client) find(getenv func(string) string) route {
	url, token := cmp.Or(c.URL, getenv(endpoint.URLVariable)), strings.TrimSpace(cmp.Or(c.Token, getenv(endpoint.TokenVariable)))
	if url == "" {
		dir, err := home.Find(getenv)
		if getenv(home.Variable) != "" || err == nil && exists(dir) {
			return route{"http://localhost", token, direct(socketOf(dir)), err}
		}
	}
	r := route{url: strings.TrimRight(cmp.Or(url, DefaultURL), "/"), token: token, http: c.HTTP}
	if r.err = endpoint.Check(r.url, token); r.err == nil && r.http == nil {
		r.http, r.err = endpoint.Client(getenv(endpoint.CAVariable))
	}
	return r
}

func exists(dir home.Dir) bool {
	_, err := os.Stat(string(dir))
	return err == nil
}

type dialer = func(ctx context.Context, network, address string) (net.Conn, error)

func socketOf(dir home.Dir) dialer {
	return func(ctx context.Context, _, _ string) (conn net.Conn, err error) {
		err = home.WithSocket(dir.APISocket(), func(name string) error {
			conn, err = new(net.Dialer).DialContext(ctx, "unix", name)
			return err
		})
		return conn, err
	}
}

// direct uses no proxy and follows no redirect, since calls can hold secrets.
func direct(dial dialer) *http.Client {
	return &http.Client{
		Transport:     &http.Transport{DialContext: dial, MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute},
		CheckRedirect: endpoint.NoRedirect,
	}
}
