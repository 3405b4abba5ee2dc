package client

import (
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestTokenGoesOverTLSAndWaitsOutARateLimit(t *testing.T) {
	var calls atomic.Int32
	broker := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.Header.Get("Authorization") != "Bearer secret" || !strings.Contains(string(body), "pay") {
			t.Errorf("got %v %s", r.Header, body)
		} else if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = io.WriteString(w, `{"decision": "allow"}`)
	}))
	broker.Config.ErrorLog = log.New(io.Discard, "", 0)
	broker.StartTLS()
	defer broker.Close()
	t.Setenv("AGENT_BOARD_BROKER", broker.URL)
	t.Setenv("AGENT_BOARD_TOKEN", "secret\n")
	pay := func() error { return new(Client).Server("shop", Job{}).Gate(t.Context(), Call{Tool: "pay"}) }

	t.Setenv("AGENT_BOARD_CA_FILE", "")
	if err := pay(); err == nil || errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "AGENT_BOARD_CA_FILE") {
		t.Errorf("with an unknown authority: %v", err)
	}
	ca := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: broker.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("AGENT_BOARD_CA_FILE", ca)
	if err := pay(); err != nil || calls.Load() != 2 {
		t.Errorf("got %v after %d calls", err, calls.Load())
	}
}

func TestNoRouteTakesATokenOverPlainHTTP(t *testing.T) {
	c := &Client{URL: "http://board.example.com", Token: "secret", HTTP: new(http.Client)}
	if err := c.find(func(string) string { return "" }).err; err == nil {
		t.Error("there is one")
	}
}
