package link

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"agentboard/internal/endpoint"
	"agentboard/internal/mask"
	"agentboard/internal/team"
)

const (
	maxReply = 32 << 20
	// slowestUpload is what a message's time limit grows by, in bytes a second.
	slowestUpload = 100 << 10
	// unwelcomePause is how long a refused token is not sent again. Each try counts
	// against its address, which a whole office may share.
	unwelcomePause = 3 * time.Minute
)

// A remote is a team's server.
type remote struct {
	url, token string
	http       *http.Client
	refused    atomic.Pointer[time.Time] // when the token last was
}

// A refusal is an answer of the server, or of a proxy before it, other than success.
type refusal struct {
	status int
	text   string
}

func (r *refusal) Error() string {
	return fmt.Sprintf("the server answered %d: %s", r.status, cmp.Or(r.text, http.StatusText(r.status)))
}

// statusOf returns 0 for an error that is no refusal.
func statusOf(err error) int {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status
	}
	return 0
}

// says reports whether the server has refused for one of package team's reasons.
func says(err, reason error) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && strings.HasPrefix(r.text, reason.Error())
}

func isFork(err error) bool { return says(err, team.ErrFork) }

// errUnwelcome marks a token that the server does not take, which waiting will not mend.
var errUnwelcome = errors.New("the server refuses this machine's token, which is wrong, has expired or was revoked")

func dial(address, token, ca string) (*remote, error) {
	address = strings.TrimRight(strings.TrimSpace(address), "/")
	if token == "" {
		return nil, errors.New("there is no token")
	} else if err := endpoint.Check(address, token); err != nil {
		return nil, err
	}
	client, err := endpoint.Trusting(ca)
	return &remote{url: address, token: token, http: client}, err
}

func (r *remote) post(ctx context.Context, route string, limit time.Duration, message, answer any) error {
	if at := r.refused.Load(); at != nil && time.Since(*at) < unwelcomePause {
		return errUnwelcome
	}
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, limit+time.Duration(len(body)/slowestUpload)*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url+route, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+r.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := r.http.Do(request)
	if err != nil {
		r.http.CloseIdleConnections() // after a change of network, they are all dead
		return explain(err)
	}
	defer response.Body.Close()
	reply := json.NewDecoder(io.LimitReader(response.Body, maxReply))
	if response.StatusCode == http.StatusForbidden && response.Header.Get("WWW-Authenticate") != "" {
		r.refused.Store(new(time.Now()))
		return errUnwelcome
	} else if response.StatusCode != http.StatusOK {
		var said struct{ Error string }
		if reply.Decode(&said) != nil && response.StatusCode == http.StatusBadRequest && request.URL.Scheme == "http" { // a proxy's is not JSON
			said.Error = "it may expect TLS; write https://"
		}
		return &refusal{response.StatusCode, mask.Clip(said.Error, 300)}
	}
	if err := reply.Decode(answer); err != nil {
		return fmt.Errorf("read the server's answer: %w", err)
	}
	return nil
}

func explain(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return cmp.Or(endpoint.DistrustWith(err, "join with --ca FILE"), err)
}
