package llm

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var addresses = []string{"ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "AGENT_BOARD_LOCAL_URL"}

// TestMain takes away every key, and leaves no address that leads to a real model.
func TestMain(m *testing.M) {
	stray := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { log.Fatal("a stray request for ", r.URL) }))
	defer stray.Close()
	os.Clearenv()
	for _, name := range addresses {
		_ = os.Setenv(name, stray.URL)
	}
	usualLocalURL = stray.URL
	m.Run()
}

type reply struct {
	status int
	body   string
}

type received struct {
	path   string
	header http.Header
	body   string
}

// A vendor gives its replies in turn, and then repeats the last.
type vendor struct {
	*httptest.Server
	mu       sync.Mutex
	requests []received
}

func newVendor(t *testing.T, replies ...reply) *vendor {
	v := new(vendor)
	v.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		v.mu.Lock()
		defer v.mu.Unlock()
		next := replies[min(len(v.requests), len(replies)-1)]
		v.requests = append(v.requests, received{r.URL.Path, r.Header, string(body)})
		if strings.HasPrefix(next.body, "{") {
			w.Header().Set("Content-Type", "application/json")
		}
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	}))
	t.Cleanup(v.Close)
	for _, name := range addresses {
		t.Setenv(name, v.URL)
	}
	for _, name := range []string{"ANTHROPIC", "OPENAI", "GEMINI"} {
		t.Setenv(name+"_API_KEY", strings.ToLower(name)+"-key")
	}
	return v
}

func (v *vendor) got() []received {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.requests
}

func (r received) expect(t *testing.T, path, body string) {
	t.Helper()
	var got, want any
	if json.Unmarshal([]byte(r.body), &got) != nil || json.Unmarshal([]byte(body), &want) != nil {
		t.Fatalf("one is not JSON:\n%s\n%s", r.body, body)
	}
	if diff := cmp.Diff(want, got); diff != "" || r.path != path {
		t.Errorf("the request went to %s, want %s; its body (-want +got):\n%s", r.path, path, diff)
	}
}
