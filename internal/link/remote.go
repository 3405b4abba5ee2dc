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
	"time"

	"agentboard/internal/endpoint"
	"agentboard/internal/mask"
)

const (
	maxReply = 32 << 20
	// slowestUpload is what a message's time limit grows by, in bytes a second.
	slowestUpload = 100 << 10
)

// A remote is a team's server.
type remote struct {
	url, token string
	http       *http.Client
}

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
	return &remote{address, token, client}, err
}

func (r *remote) post(ctx context.Context, route string, limit time.Duration, message, answer any) error {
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
		return errUnwelcome
	} else if response.StatusCode != http.StatusOK {
		var refusal struct{ Error string }
		_ = reply.Decode(&refusal) // a proxy's is not JSON
		return errors.New(strings.TrimSuffix(fmt.Sprintf("the server answered %d: %s", response.StatusCode, mask.Clip(refusal.Error, 300)), ": "))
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
