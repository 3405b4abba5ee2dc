package hub

import (
	"context"
	"encoding/json"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"agentboard/internal/fakeapi"
	"agentboard/internal/flow"
	"agentboard/internal/settings"
)

const screen = `
defaults: {model: m}
start: known
nodes:
  known: {type: rule, when: 'input[input.key] == 1', out: {"true": skip, "false": odd}}
  odd: {type: noul, instructions: private words, out: {"true": hold, "false": go}}
outputs:
  skip: {outcome: abstain, data: {reason: known}}
  hold: {outcome: held, data: {verdict: $input/key}}
  go: {outcome: go}
`

func withBackend(t *testing.T, backend *fakeapi.SystemOne) bench {
	b, server := open(t, false), httptest.NewServer(backend)
	t.Cleanup(server.Close)
	config := b.Config()
	config.FlowsDir, config.DefaultBackend = t.TempDir(), "mock"
	config.Backends = map[string]settings.Backend{"mock": {URL: server.URL, Path: "/v1/systemone", Timeout: time.Minute}}
	if err := os.WriteFile(filepath.Join(config.FlowsDir, "screen.yaml"), []byte(screen), 0o600); err != nil {
		t.Fatal(err)
	}
	b.save("a.b.yaml", manifestWith("flow: screen"))
	return b
}

func yes(string, json.RawMessage) any { return 0.9 }

func TestFlowsProvideAndEventsKeepQuiet(t *testing.T) {
	b := withBackend(t, &fakeapi.SystemOne{Answer: yes})
	stream, shown := b.options.Bus.Stream(), []any{b.Catalog().Greeting()}
	for _, c := range []struct {
		value          any
		status, events string
	}{
		{int64(1), Abstained, "HUB_REQUEST NODE_START NODE_END DECISION_MADE HUB_RESPONSE"},
		{int64(2), OK, "HUB_REQUEST NODE_START NODE_END NODE_START BACKEND_REQUEST BACKEND_RESPONSE NODE_END DECISION_MADE HUB_RESPONSE"},
		{nil, Failed, "HUB_REQUEST NODE_START NODE_END ERROR HUB_RESPONSE"},
	} {
		input := map[string]any{"key": "private"}
		if c.value != nil {
			input["private"] = c.value
		}
		if got := b.Call(t.Context(), Caller{}, Request{"1", "a.b", "1", input, 0}); got.Status != c.status || got.Trace.Path[0].Node != "known" {
			t.Errorf("%v: got %+v, want %s with a path", c.value, got, c.status)
		}
		var types []string
		for _, event := range stream.Take() {
			types, shown = append(types, event.Payload.EventType()), append(shown, event)
		}
		if !slices.Equal(types, strings.Fields(c.events)) {
			t.Errorf("%v: got %v, want %s", c.value, types, c.events)
		}
	}
	if text := string(encode(append(shown, b.Decisions()))); strings.Contains(text, "private") || !strings.Contains(text, "FLOW_LOADED") {
		t.Errorf("got %s", text)
	}
}

func TestADeadlineTakesNoErrorPort(t *testing.T) {
	b := open(t, false)
	stalls := Caller{Model: func(ctx context.Context, _ flow.Query, _ flow.Ask) (flow.Reply, error) {
		<-ctx.Done()
		return flow.Reply{}, ctx.Err()
	}}
	got := b.Call(t.Context(), stalls, Request{"1", "agent.stop", "1", map[string]any{"task": "t", "blocked": int64(0)}, time.Millisecond})
	if got.Error == nil || got.Error.Code != DeadlineExceeded || got.Trace.Path != nil {
		t.Errorf("got %+v", got)
	}
}

func TestDraftsRecordAndReplay(t *testing.T) {
	backend := &fakeapi.SystemOne{Answer: yes}
	b := withBackend(t, backend)
	draft := Draft{Name: "d", YAML: []byte(screen), Input: map[string]any{"key": "key"}, Transport: "record"}
	recorded, err := b.Try(t.Context(), Caller{}, draft)
	if err != nil || recorded.Outcome != "held" || *recorded.Confidence != 0.9 {
		t.Fatalf("got %+v, %v", recorded, err)
	}
	draft.Transport, draft.Cassette = "replay", recorded.Cassette
	if got, err := b.Try(t.Context(), Caller{}, draft); err != nil || got.Outcome != "held" || len(backend.Received()) != 1 {
		t.Errorf("got %+v, %v after %d calls", got, err, len(backend.Received()))
	}
	for want, draft := range map[error]Draft{
		ErrTransport:    {Name: "d", YAML: []byte(screen), Transport: "fax"},
		ErrInvalidDraft: {Name: "d", Transport: "live"},
	} {
		if _, err := b.Try(t.Context(), Caller{}, draft); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if _, err := b.Decide(t.Context(), Caller{}, "d", nil); !errors.Is(err, ErrUnknownFlow) {
		t.Errorf("the draft is served: %v", err)
	}
}
