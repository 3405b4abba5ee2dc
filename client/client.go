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
	"strings"
	"time"

	"agentboard/internal/home"
)

// DefaultURL is where a broker listens unless it is told otherwise.
const DefaultURL = "http://127.0.0.1:8787"

// answerLimit is how long the broker may take over what needs no person.
const answerLimit = 10 * time.Second

// ErrUnavailable says that the broker could not be reached, or could not answer.
var ErrUnavailable = errors.New("agentboard's broker is not available")

// An APIError is the broker's refusal of a request that is malformed.
type APIError struct {
	Status  int    `json:"-"`
	Message string `json:"error"`
}

func (e *APIError) Error() string { return "agentboard: " + e.Message }

// A Client is the way to one broker. The zero Client finds this user's. It is
// safe for concurrent use.
type Client struct {
	// URL is the broker's. If it is empty, that is AGENT_BOARD_BROKER, or else the
	// address of the broker that is running, or else [DefaultURL].
	URL string
	// HTTP sends the requests, if it is not nil. It must have no Timeout.
	HTTP *http.Client
}

// direct uses no proxy and follows no redirect, since calls can hold secrets.
var direct = &http.Client{
	Transport:     &http.Transport{MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func (c *Client) url() string {
	if url := cmp.Or(c.URL, os.Getenv("AGENT_BOARD_BROKER")); url != "" {
		return strings.TrimRight(url, "/")
	}
	var running struct{ URL string }
	if dir, err := home.Find(os.Getenv); err == nil {
		data, _ := os.ReadFile(dir.Discovery()) // absent while there is no broker
		_ = json.Unmarshal(data, &running)
	}
	return cmp.Or(running.URL, DefaultURL)
}

// post waits for a reply for as long as the broker has been asked to wait, and a little more.
func (c *Client) post(ctx context.Context, path string, body any, wait time.Duration, reply any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return fmt.Errorf("agentboard: %w", err)
	}
	limited, cancel := context.WithTimeout(ctx, wait+answerLimit)
	defer cancel()
	req, err := http.NewRequestWithContext(limited, http.MethodPost, c.url()+path, bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("agentboard: %w", err)
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := cmp.Or(c.HTTP, direct).Do(req)
	if err == nil {
		defer resp.Body.Close()
		err = readReply(resp, reply)
	}
	refusal, refused := errors.AsType[*APIError](err)
	switch {
	case err == nil || refused && refusal.Status < http.StatusInternalServerError:
		return err
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return fmt.Errorf("%w: %v", ErrUnavailable, err) //nolint:errorlint // its deadline must not pass for the caller's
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
