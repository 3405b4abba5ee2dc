package mcp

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
	"sync"
	"time"

	"agentboard/internal/canon"
	"agentboard/internal/endpoint"
	"agentboard/internal/sleep"
)

const (
	sessionHeader = "Mcp-Session-Id"
	// noticeLimit is how long a server may take to accept what needs no reply.
	noticeLimit = 30 * time.Second
	resumePause = time.Second
	maxResumes  = 5 // in a row, with nothing new
)

var errSessionLost = errors.New("the server has ended the session")

// A remote is a server on streamable HTTP.
type remote struct {
	url    *url.URL
	header http.Header
	http   *http.Client

	running context.Context
	end     context.CancelCauseFunc
	deliver func([]byte)
	replies sync.WaitGroup

	mu               sync.Mutex
	session, version string // of the handshake, if there was one
	lastVersion      string // of the last request, if there was none
	streams          calls
}

// Remote returns a server at a URL. The headers go with every request.
func Remote(address string, header http.Header) (Server, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the server's URL must start with https:// or http://")
	}
	// A redirect would take the headers elsewhere.
	direct := &http.Client{CheckRedirect: endpoint.NoRedirect}
	return &remote{url: u, header: header, http: direct, streams: calls{}}, nil
}

func (r *remote) source() string { return canon.Hash(r.url.Host+r.url.Path, nil) }

func (r *remote) start(ctx context.Context, deliver func([]byte)) (func() error, error) {
	r.running, r.end = context.WithCancelCause(ctx)
	r.deliver = deliver
	return func() error {
		if <-r.running.Done(); errors.Is(context.Cause(r.running), errSessionLost) {
			return errSessionLost
		}
		parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), endLimit)
		defer cancel()
		if req := r.request(parting, http.MethodDelete, new(message)); req.Header.Get(sessionHeader) != "" {
			if resp, err := r.http.Do(req); err == nil { // a session also ends by itself
				_ = resp.Body.Close()
			}
		}
		return nil
	}, nil
}

func (r *remote) hangUp() {
	time.AfterFunc(endLimit, func() { r.end(nil) })
	r.replies.Wait()
	r.end(nil)
}

func (r *remote) request(ctx context.Context, method string, m *message) *http.Request {
	req, _ := http.NewRequestWithContext(ctx, method, r.url.String(), bytes.NewReader(bytes.TrimSpace(m.line))) // the URL has been parsed
	req.Header = r.header.Clone()
	req.Header.Set("Accept", "application/json, text/event-stream")
	req.Header.Set("Content-Type", "application/json")
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.isRequest() {
		r.lastVersion = m.meta.text(versionKey)
	}
	for name, value := range map[string]string{sessionHeader: r.session, versionHeader: cmp.Or(r.lastVersion, r.version)} {
		if value != "" {
			req.Header.Set(name, value)
		}
	}
	return req
}

// send keeps the order of what needs no reply, by waiting until it is accepted.
func (r *remote) send(m *message, t *tool) {
	ctx, cancel := context.WithCancel(r.running)
	req := r.request(ctx, http.MethodPost, m)
	sessionless := mirror(req.Header, m, t)
	if m.isRequest() || batchOf(m.line) != nil {
		untrack := r.track(m, cancel)
		r.replies.Go(func() { defer untrack(); r.exchange(req, m) })
		return
	}
	defer cancel()
	defer time.AfterFunc(noticeLimit, cancel).Stop()
	if m.method == cancelMethod {
		defer r.closeStream(idKey(m.params["requestId"]))
		if sessionless {
			return // closing its stream is the cancellation
		}
	}
	if r.exchange(req, m); m.method == "notifications/initialized" {
		go r.listen()
	}
}

// track notes how to close a request's stream, until it has ended.
func (r *remote) track(m *message, cancel context.CancelFunc) (untrack func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.streams[m] = cancel
	return func() {
		cancel()
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.streams, m)
	}
}

func (r *remote) closeStream(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.streams.cancel(id)
}

// exchange sees to it that a request which is not cancelled gets a reply.
func (r *remote) exchange(req *http.Request, m *message) {
	s := &stream{remote: r, request: m}
	err := s.read(req)
	if m.isRequest() && s.lastEvent != "" && !s.answered {
		err = s.resume(req.Context())
	}
	if m.isRequest() && !s.answered && req.Context().Err() == nil {
		r.deliver(errorReply(m.id, internalError, cmp.Or(err, errors.New("the server did not answer")).Error()))
	}
	if errors.Is(err, errSessionLost) {
		r.end(err) // so that the client starts afresh
	}
}

// listen follows the stream on which a server with sessions speaks unasked.
func (r *remote) listen() {
	_ = (&stream{remote: r, request: new(message)}).resume(r.running) // a server need not have one
}

// A stream is the messages that answer one request.
type stream struct {
	*remote
	request   *message
	lastEvent string
	events    int
	answered  bool
}

type statusError struct{ error }

func (s *stream) resume(ctx context.Context) (err error) {
	for tries := 0; tries < maxResumes; tries++ {
		req, before := s.remote.request(ctx, http.MethodGet, new(message)), s.events
		if s.lastEvent != "" {
			req.Header.Set("Last-Event-ID", s.lastEvent)
		}
		err = s.read(req)
		if _, refused := errors.AsType[statusError](err); refused || s.answered {
			break
		} else if s.events > before || err == nil && !s.request.isRequest() {
			tries = 0
		}
		if !sleep.For(ctx, resumePause) {
			return ctx.Err()
		}
	}
	return err
}

func (s *stream) read(req *http.Request) error {
	resp, err := s.http.Do(req)
	if err != nil {
		return fmt.Errorf("reach the server: %w", errors.Unwrap(err)) // without the URL, which may hold a key
	}
	defer resp.Body.Close()
	if s.request.method == "initialize" {
		s.mu.Lock()
		s.session = cmp.Or(resp.Header.Get(sessionHeader), s.session)
		s.mu.Unlock()
	}
	if resp.StatusCode == http.StatusOK && strings.HasPrefix(resp.Header.Get("Content-Type"), "text/event-stream") {
		return eachEvent(resp.Body, func(id string, data []byte) bool {
			s.lastEvent, s.events = cmp.Or(id, s.lastEvent), s.events+1
			s.take(data)
			return !s.answered
		})
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, int64(maxMessage)+1))
	if len(body) > maxMessage {
		return statusError{errTooLong}
	}
	if resp.StatusCode < http.StatusMultipleChoices || s.isReply(objectOf(body)) {
		s.take(body)
		return err
	}
	switch {
	case resp.StatusCode == http.StatusNotFound && req.Header.Get(sessionHeader) != "":
		return statusError{errSessionLost}
	case resp.StatusCode == http.StatusUnauthorized:
		return statusError{errors.New("the server wants a credential; give the proxy one with --header, since it cannot sign in")}
	}
	return statusError{fmt.Errorf("the server answered %s: %.300s", resp.Status, bytes.TrimSpace(body))}
}

func (e statusError) Unwrap() error { return e.error }

func (s *stream) isReply(o object) bool {
	return s.request.isRequest() && o["method"] == nil && idKey(o["id"]) == idKey(s.request.id)
}

func (s *stream) take(data []byte) {
	if data = bytes.TrimSpace(data); !json.Valid(data) {
		return
	}
	if reply := objectOf(data); s.isReply(reply) {
		if s.answered = true; s.request.method == "initialize" {
			s.mu.Lock()
			s.version = objectOf(reply["result"]).text("protocolVersion")
			s.mu.Unlock()
		}
	}
	// In valid JSON a line break is only ever space.
	line := bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r"), nil), []byte("\n"), nil)
	s.deliver(append(line, '\n'))
}
