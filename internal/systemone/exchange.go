package systemone

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"syscall"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/endpoint"
	"agentboard/internal/settings"
	"agentboard/internal/wire"
)

// A shorter key is a placeholder, such as "x" or "ollama", and hiding it would damage replies.
const shortestSecret = 8

var client = &http.Client{
	Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 32, IdleConnTimeout: time.Minute},
	// The key and the input go only where the user has said.
	CheckRedirect: endpoint.NoRedirect,
}

// exchange asks one backend, as often as the policy allows, and pays for its answer.
func (c Call) exchange(ctx context.Context, member settings.Member, body []byte, questions int, policy retrying) (reply Reply, err error) {
	backend, start := c.Config.Backends[member.Backend], time.Now()
	c.emit(bus.BackendRequest{Backend: member.Backend, Model: shown(member.Model), Questions: questions})
	for attempt := 0; ; attempt++ {
		began := time.Now()
		reply, err = c.attempt(ctx, member.Backend, http.MethodPost, backend.Path, body)
		if attempt >= policy.times || !policy.covers(reply, err) || !pause(ctx, delay(attempt, reply.Header), time.Since(began)) {
			break
		}
	}
	reply.Model = member.Model
	response := bus.BackendResponse{Backend: member.Backend, OK: err == nil && reply.OK(), Status: reply.Status, DurationMS: time.Since(start).Milliseconds()}
	if reply.OK() {
		if reply.Usage = usageOf(backend, reply, len(body)); !reply.Usage.Estimated {
			response.InputTokens = &reply.Usage.Input
		}
		if c.Payer != nil {
			c.Payer.Pay(reply.Usage)
		}
	}
	c.emit(response)
	return reply, err
}

func (c Call) emit(payload bus.Payload) {
	if c.Emit != nil {
		c.Emit(payload)
	}
}

func (c Call) attempt(ctx context.Context, name, method, path string, body []byte) (Reply, error) {
	backend, reply := c.Config.Backends[name], Reply{Backend: name}
	key, err := c.Config.Key(name)
	if err != nil {
		return reply, err
	}
	ctx, cancel := context.WithTimeout(ctx, backend.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, backend.URL+path, bytes.NewReader(body))
	if err != nil {
		return reply, fmt.Errorf("the url and path of the backend %s do not make an address", name)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "agentboard/"+wire.Version)
	if c.Images != "" {
		request.Header.Set(ImagesHeader, c.Images)
	}
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := client.Do(request)
	if err != nil {
		return reply, unanswered(name, err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, MaxBody+1))
	if err != nil {
		return reply, unanswered(name, err)
	}
	if reply.Status, reply.Header = response.StatusCode, response.Header; len(data) > MaxBody {
		return reply, fmt.Errorf("the backend %s answered with more than %d MiB", name, MaxBody>>20)
	}
	if reply.Body = data; len(key) >= shortestSecret { // a server may quote the key, above all one that it turns down
		reply.Body = bytes.ReplaceAll(data, []byte(key), []byte("[REDACTED]"))
	}
	return reply, nil
}

// unanswered gives the cause in words of its own, since those of net/http hold the address.
func unanswered(backend string, err error) error {
	_, noSuchHost := errors.AsType[*net.DNSError](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	cause := "the connection failed"
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		cause = "its time ran out"
	case errors.Is(err, context.Canceled):
		cause = "the caller stopped waiting"
	case errors.Is(err, syscall.ECONNREFUSED):
		cause = "nothing listens at its url"
	case noSuchHost:
		cause = "its host was not found"
	case badCertificate:
		cause = "its certificate is not trusted"
	}
	return fmt.Errorf("the backend %s %w: %s", backend, ErrNoAnswer, cause)
}
