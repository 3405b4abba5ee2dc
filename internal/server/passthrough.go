package server

import (
	"cmp"
	"compress/gzip"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/klauspost/compress/zstd"

	"agentboard/internal/bus"
	"agentboard/internal/mask"
	"agentboard/internal/operator"
	"agentboard/internal/systemone"
)

// ClientHeader names the caller of a flow route, in events and on its card.
const ClientHeader = "X-Jevalan-Client"

const clientWidth = 100

// relayedHeaders are those of a backend's reply that its clients act on.
var relayedHeaders = []string{"Retry-After", "Retry-After-Ms", systemone.RequestIDHeader}

func (s *Server) passthroughRoutes(r chi.Router) {
	r.Use(s.bearer(flowRunners))
	for _, prefix := range []string{"", "/{backend}"} {
		r.Post(prefix+"/v1/systemone", s.passthrough)
		r.Get(prefix+"/v1/models", s.models)
	}
}

// flowRunners may have models asked, which costs money.
var flowRunners = right{slices.Concat(deciders, programs), deciders}

// bearer admits the flow routes' own token, and the tokens that have a right. Where
// the routes have no token, they are as open as those for agents.
func (s *Server) bearer(may right) func(http.Handler) http.Handler {
	holder := func(r *http.Request) (operator.Identity, error) { return s.holder(r, may) }
	return s.admit(func(r *http.Request) (operator.Identity, error) {
		want := s.Book.Flows().Token
		if want == "" {
			return s.orLocal(holder)(r)
		} else if bears(r, want) {
			return operator.Identity{}, nil
		}
		who, err := holder(r)
		if isStranger(err) {
			err = &refusal{status: http.StatusUnauthorized, text: "this route needs the flow routes' token, as Authorization: Bearer TOKEN", stranger: true}
		}
		return who, err
	})
}

func bears(r *http.Request, want string) bool {
	token := bearerOf(r)
	if token == "" && r.URL.Path == "/events" { // a browser's WebSocket cannot set a header
		token = r.URL.Query().Get("token")
	}
	return subtle.ConstantTimeCompare([]byte(strings.TrimSpace(token)), []byte(want)) == 1
}

// clientName ends in a named token's name, so that nobody spends on another's card.
func clientName(r *http.Request, said string) string {
	who, width := identityOf(r), clientWidth
	if who.Named() {
		width -= len("@" + who.Name)
	}
	return who.Sid(cmp.Or(mask.Clip(cmp.Or(said, r.Header.Get(ClientHeader)), width), "unknown"))
}

func (s *Server) passthrough(w http.ResponseWriter, r *http.Request) {
	c := systemone.Call{
		Config: s.Book.Flows(), Backend: chi.URLParam(r, "backend"),
		Images: r.Header.Get(systemone.ImagesHeader), Payer: s.Gate.ClientPayer(clientName(r, "")),
	}
	name, err := c.Resolve()
	if err != nil {
		s.relay(w, systemone.Reply{}, err)
		return
	}
	body, err := unpack(w, r)
	if err != nil {
		s.fail(w, err)
		return
	}
	trace, start := s.Bus.Trace(), time.Now()
	c.Emit = func(payload bus.Payload) { trace.Emit(payload) }
	trace.Emit(bus.RequestReceived{Client: clientName(r, ""), Endpoint: "systemone", Backend: name})
	reply, err := systemone.Relay(whileConnected(r), c, body)
	status := s.relay(w, reply, err)
	trace.Emit(bus.PassthroughDone{Backend: reply.Backend, Model: reply.ShownModel(), Status: status, DurationMS: time.Since(start).Milliseconds()})
}

func (s *Server) models(w http.ResponseWriter, r *http.Request) {
	reply, err := systemone.Models(whileConnected(r), systemone.Call{Config: s.Book.Flows(), Backend: chi.URLParam(r, "backend")})
	s.relay(w, reply, err)
}

// relay answers as the backend did, and returns the status.
func (s *Server) relay(w http.ResponseWriter, reply systemone.Reply, err error) int {
	if err != nil {
		status := http.StatusBadGateway
		switch {
		case errors.Is(err, systemone.ErrUnknownBackend):
			status = http.StatusNotFound
		case errors.Is(err, systemone.ErrRefused):
			status = http.StatusPaymentRequired // which no SDK retries
		}
		s.fail(w, refuse(status, "%v", err))
		return status
	}
	for _, name := range relayedHeaders {
		if value := reply.Header.Get(name); value != "" {
			w.Header().Set(name, value)
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(reply.Status)
	_, _ = w.Write(reply.Body) // a caller that has gone needs no answer
	return reply.Status
}

var errBodyTooLarge = refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d MiB, unpacked", systemone.MaxBody>>20)

// unpack returns the plain body, since only some backends take a compressed one.
func unpack(w http.ResponseWriter, r *http.Request) (data []byte, err error) {
	if r.ContentLength > systemone.MaxBody {
		return nil, errBodyTooLarge
	}
	var body io.Reader = http.MaxBytesReader(w, r.Body, systemone.MaxBody)
	switch encoding := strings.ToLower(r.Header.Get("Content-Encoding")); encoding {
	case "", "identity":
	case "gzip", "x-gzip":
		body, err = gzip.NewReader(body)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(systemone.MaxBody)); err == nil {
			defer decoder.Close()
			body = decoder
		}
	default:
		w.Header().Set("Accept-Encoding", "gzip, zstd")
		return nil, refuse(http.StatusUnsupportedMediaType, "unknown Content-Encoding %.40q; use gzip, zstd or none", encoding)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(body, systemone.MaxBody+1))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || len(data) > systemone.MaxBody {
		return nil, errBodyTooLarge
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "the body cannot be read: %v", err)
	}
	return data, nil
}
