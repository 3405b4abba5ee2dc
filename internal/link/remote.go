package link

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"agentboard/internal/mask"
	"agentboard/internal/settings"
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

func dial(address, token, ca string) (*remote, error) {
	u, err := url.Parse(strings.TrimRight(strings.TrimSpace(address), "/"))
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" || u.User != nil || u.RawQuery+u.Fragment != "" {
		return nil, errors.New("give the server's address as https://HOST or https://HOST:PORT")
	}
	if err := settings.CheckToken(u, token); err != nil {
		return nil, err
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if ca != "" {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM([]byte(ca)) {
			return nil, errors.New("the CA's file holds no certificate in PEM form")
		}
	}
	return &remote{u.String(), token, &http.Client{
		// No proxy and no redirect, so that the token goes nowhere else.
		Transport:     &http.Transport{DialContext: (&net.Dialer{Timeout: answerLimit}).DialContext, TLSClientConfig: config, MaxIdleConnsPerHost: 4, IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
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
	if response.StatusCode != http.StatusOK {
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
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); unknown {
		return fmt.Errorf("%w; if the team has a CA of its own, join with --ca FILE", err)
	}
	return err
}
