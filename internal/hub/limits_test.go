package hub

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"agentboard/internal/flow"
)

func TestLimitOfAProvidersReply(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write([]byte(strings.TrimSpace(string(body))))
	}))
	defer echo.Close()
	for _, provider := range []string{`http: {url: "` + echo.URL + `"}`, `exec: {command: [tr, -d, '\n']}`} {
		b := open(t, true)
		b.save("a.b.yaml", manifestWith(provider))
		for size, want := range map[int]string{1 << 20: "<nil>", 1<<20 + 1: "larger than 1 MiB"} {
			input := map[string]any{"verdict": strings.Repeat("x", size-len(`{"verdict":""}`))}
			if got := b.Call(t.Context(), Caller{}, Request{"1", "a.b", "1", input, 0}).Error; !strings.Contains(fmt.Sprint(got), want) {
				t.Errorf("%s, %d bytes: got %v, want %q", provider, size, got, want)
			}
		}
	}
}

func TestLimitOfARun(t *testing.T) {
	var deadline time.Time
	caller := Caller{Model: func(ctx context.Context, _ flow.Query, _ flow.Ask) (flow.Reply, error) {
		deadline, _ = ctx.Deadline()
		return flow.Reply{}, io.EOF
	}}
	b, before := withBackend(t, nil), time.Now()
	_, err := b.Try(t.Context(), caller, Draft{Name: "d", YAML: []byte(screen), Input: map[string]any{"key": "key"}, Transport: "live"})
	if start := deadline.Add(-time.Minute); err != nil || start.Before(before) || start.After(time.Now()) {
		t.Errorf("a run that began at %v may last until %v: %v", before, deadline, err)
	}
}
