package rig

import (
	"bytes"
	"encoding/pem"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"agentboard/internal/apiclient"
)

// A Team is a team's server: replicas with homes of their own and the same files.
type Team struct {
	Replicas []*Rig

	tb   testing.TB
	env  []string
	mu   sync.Mutex
	urls []string
}

// StartTeam serves so many replicas of a PostgreSQL database, or for "" one server on SQLite.
func StartTeam(tb testing.TB, database string, replicas int, files map[string]string) *Team {
	tb.Helper()
	t := &Team{tb: tb, env: []string{"AGENT_BOARD_TEAM=1", "AGENT_BOARD_DATABASE_URL=" + database}, urls: make([]string, replicas)}
	for range replicas {
		t.Replicas = append(t.Replicas, New(tb))
	}
	for name, content := range files {
		t.Configure(name, content)
	}
	for i := range replicas {
		t.Serve(i)
	}
	return t
}

// Serve starts a replica, also after it was killed.
func (t *Team) Serve(replica int) {
	t.tb.Helper()
	t.Replicas[replica].Serve(t.env...)
	url := t.Replicas[replica].URL()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.urls[replica] = url
}

// Configure writes one of the server's files.
func (t *Team) Configure(name, content string) {
	for _, r := range t.Replicas {
		r.Configure(name, content)
	}
}

// Token issues one. More fields of the order come as key, value, key, value.
func (t *Team) Token(name, kind string, more ...any) string {
	t.tb.Helper()
	var issued struct{ Token string }
	r := t.Replicas[0]
	r.Must(r.Operator().Post(t.tb.Context(), "/api/tokens", With(Fields{"name": name, "kind": kind}, more...), &issued))
	return issued.Token
}

// As returns a client of one replica that holds a token.
func (t *Team) As(replica int, token string) *apiclient.Client {
	return apiclient.Local(t.Replicas[replica].Home, token)
}

// A Member is a machine that has joined a team, through a front of its own.
type Member struct {
	*Rig
	*Front
	Name, Token string
}

// Join starts a machine and has it join. More fields of its token's order come as key, value, key, value.
func (t *Team) Join(name string, more ...any) *Member {
	t.tb.Helper()
	m := &Member{Start(t.tb), t.Front(), name, t.Token(name, "agent", more...)}
	token := filepath.Join(m.UserHome, "token")
	m.Write(token, m.Token+"\n")
	m.Run("join", m.Address, "--ca", m.CAFile, "--token-file", token)
	return m
}

// A Front is a load balancer with TLS. It takes the replicas in turn, and passes over one that is down.
type Front struct {
	Address, CAFile string
	// LoseReply, if it returns true for a route, has that request carried out and its reply lost.
	LoseReply atomic.Pointer[func(path string) bool]
	// Refuse, if it returns a status for a request, answers with that as a proxy would.
	Refuse atomic.Pointer[func(path string, body []byte) int]

	team   *Team
	server *httptest.Server
	turn   atomic.Int64
	cut    atomic.Bool
}

// Front starts one.
func (t *Team) Front() *Front {
	f := &Front{team: t, CAFile: filepath.Join(t.tb.TempDir(), "ca.pem")}
	f.server = httptest.NewUnstartedServer(f)
	f.server.Config.ErrorLog = log.New(io.Discard, "", 0)
	f.server.StartTLS()
	t.tb.Cleanup(func() { f.Cut(true); f.server.Close() })
	f.Address = f.server.URL
	t.Replicas[0].Write(f.CAFile, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: f.server.Certificate().Raw})))
	return f
}

// Cut breaks the way to the server, or mends it.
func (f *Front) Cut(cut bool) {
	if f.cut.Store(cut); cut {
		f.server.CloseClientConnections()
	}
}

var toReplicas = &http.Transport{MaxIdleConnsPerHost: 256}

func (f *Front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if f.cut.Load() || err != nil {
		panic(http.ErrAbortHandler)
	}
	if refuse := f.Refuse.Load(); refuse != nil {
		if status := (*refuse)(r.URL.Path, body); status != 0 {
			http.Error(w, "<h1>refused</h1>", status)
			return
		}
	}
	f.team.mu.Lock()
	urls := slices.Clone(f.team.urls)
	f.team.mu.Unlock()
	turn := int(f.turn.Add(1))
	for i := range urls {
		onward, _ := http.NewRequestWithContext(r.Context(), r.Method, urls[(turn+i)%len(urls)]+r.URL.RequestURI(), bytes.NewReader(body))
		onward.Header = r.Header.Clone()
		reply, err := toReplicas.RoundTrip(onward)
		if err != nil && strings.Contains(err.Error(), "refused") {
			continue
		} else if err != nil {
			break
		}
		defer reply.Body.Close()
		if lose := f.LoseReply.Load(); lose != nil && (*lose)(r.URL.Path) {
			panic(http.ErrAbortHandler)
		}
		maps.Copy(w.Header(), reply.Header)
		w.WriteHeader(reply.StatusCode)
		_, _ = io.Copy(w, reply.Body) // the client notices a reply that breaks off
		return
	}
	http.Error(w, "no replica answers", http.StatusBadGateway)
}
