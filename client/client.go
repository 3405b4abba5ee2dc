// Package client puts a Go program's agents on the board, and their calls
// through the gate.
//
// It fails closed: a call is allowed only when [Agent.Gate] returns nil. Any
// other result, a broker that is down included, means that it must not run.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"sync"
	"time"

	"agentboard/internal/endpoint"
)

const defaultTimeout = 10 * time.Second

// ErrUnavailable says that the broker could not be reached, or could not answer.
var ErrUnavailable = errors.New("agentboard's broker is not available")

// An APIError is the broker's refusal of a request that is malformed, has no good token, or is one too many.
type APIError struct {
	Status  int    `json:"-"`
	Message string `json:"error"`
}

func (e *APIError) Error() string { return "agentboard: " + e.Message }

// A Client is the way to one broker. The zero Client finds this user's. It is
// safe for concurrent use, and must not be changed after its first.
type Client struct {
	// URL is the broker's. If it is empty, that is AGENT_BOARD_BROKER, or else the
	// socket in agentboard's home, or for a user who has no such home, [DefaultURL].
	URL string
	// Token is an agent's, which a team server asks for. If it is empty, that is
	// AGENT_BOARD_TOKEN. Over plain HTTP it is sent only to this machine.
	Token string
	// HTTP, if it is not nil, sends the requests that go to a URL. It must have no
	// Timeout, which would cut off a wait for a person. If it is nil,
	// AGENT_BOARD_CA_FILE may name the authority of the broker's certificate.
	HTTP *http.Client
	// Timeout is how long the broker may take over what needs no person. If it is
	// zero, that is 10 seconds.
	Timeout time.Duration

	found sync.Once // so that no call passes from one broker to another
	route route
}

// post waits for a reply for as long as the broker has been asked to wait, and a little more.
func (c *Client) post(ctx context.Context, path string, body any, wait time.Duration, reply any) error {
	if c.found.Do(func() { c.route = c.find(os.Getenv) }); c.route.err != nil {
		return fmt.Errorf("agentboard: %w", c.route.err)
	}
	data, err := json.Marshal(body)
	if err != nil {
		return fmt.Errorf("agentboard: %w", err)
	}
	limited, cancel := context.WithTimeout(ctx, wait+cmp.Or(c.Timeout, defaultTimeout))
	defer cancel()
	req, err := http.NewRequestWithContext(limited, http.MethodPost, c.route.url+path, bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("agentboard: %w", err)
	}
	req.Header.Set("Content-Type", "application/json")
	if c.route.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.route.token)
	}
	resp, err := send(c.route.http, req)
	if err == nil {
		defer resp.Body.Close()
		err = readReply(resp, reply)
	}
	refusal, refused := errors.AsType[*APIError](err)
	switch {
	case err == nil || refused && refusal.Status < http.StatusInternalServerError:
		return err
	case endpoint.Distrust(err) != nil:
		return fmt.Errorf("agentboard: %w", endpoint.Distrust(err))
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return fmt.Errorf("%w (is `agentboard serve` running?): %v", ErrUnavailable, err) //nolint:errorlint // its deadline must not pass for the caller's
}

// send waits out a rate limit, for as long as the request's context lets it.
func send(client *http.Client, req *http.Request) (*http.Response, error) {
	for {
		resp, err := client.Do(req)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return resp, err
		}
		pause := max(endpoint.RetryAfter(resp), retryPause)
		if deadline, _ := req.Context().Deadline(); time.Until(deadline) <= pause {
			return resp, nil
		}
		_ = resp.Body.Close() // nothing is lost
		select {
		case <-time.After(pause):
		case <-req.Context().Done():
			return nil, req.Context().Err()
		}
		req = req.Clone(req.Context())
		req.Body, _ = req.GetBody() // it is in memory
	}
}

func readReply(resp *http.Response, reply any) error {
	if resp.StatusCode != http.StatusOK {
		refusal := &APIError{resp.StatusCode, "the broker answered " + resp.Status}
		_ = json.NewDecoder(resp.Body).Decode(refusal) // the status will do without it
		return refusal
	}
	if reply == nil {
		reply = new(struct{})
	}
	return json.NewDecoder(resp.Body).Decode(reply)
}
