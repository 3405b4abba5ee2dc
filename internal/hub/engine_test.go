package hub

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

// echoEngine makes of every file a flow that ends as its input says.
type echoEngine struct{}

func (echoEngine) CheckSignal(Source) error { return nil }

func (e echoEngine) Compile(flow Source, _ map[string]Source, _ *Config) (Flow, error) {
	if len(flow.Data) == 0 {
		return nil, errors.New("it is empty")
	}
	return e, nil
}

func (echoEngine) MarshalJSON() ([]byte, error) {
	return []byte(`{"nodes": {"n": {"instructions": "private", "questions": {"q": {"instructions": "private"}}}}}`), nil
}

func (echoEngine) Run(_ context.Context, run Run) Ending {
	end := Ending{Outcome: textAt(run.Input, "outcome"), Data: run.Input, Path: []Step{{Node: "n"}}}
	if end.Outcome == "" {
		end.Err, end.Stage = errors.New("no such key: private"), "rule"
	}
	return end
}

func TestFlowsProvideAndEventsKeepQuiet(t *testing.T) {
	b := open(t, false)
	b.save("a.b.yaml", manifestWith("flow: agent-stop"))
	stream := b.options.Bus.Stream()
	for outcome, want := range map[string]string{"go": OK, "abstain": Abstained, "": Failed} {
		input := map[string]any{"outcome": outcome, "verdict": "private"}
		if got := b.Call(t.Context(), Caller{}, Request{"1", "a.b", "1", input, 0}); got.Status != want || len(got.Trace.Path) != 1 {
			t.Errorf("outcome %q: got %+v, want %s with a path", outcome, got, want)
		}
		if got, err := b.Decide(t.Context(), Caller{}, "agent-stop", input); err != nil || got.Outcome != outcome || (got.Error != "") != (want == Failed) {
			t.Errorf("outcome %q: got %+v, %v", outcome, got, err)
		}
	}
	shown, _ := json.Marshal([]any{b.Catalog().Greeting(), stream.Take(), b.Decisions()})
	if text := string(shown); strings.Contains(text, "private") || !strings.Contains(text, "FLOW_LOADED") || !strings.Contains(text, `"ERROR"`) {
		t.Errorf("got %s", text)
	}
}

func TestDraftsStayOutOfTheCatalog(t *testing.T) {
	b := open(t, false)
	for want, draft := range map[error]Draft{
		ErrTransport:    {Name: "d", YAML: []byte("x"), Transport: "fax"},
		ErrInvalidDraft: {Name: "d", Transport: "live"},
		nil:             {Name: "d", YAML: []byte("x"), Transport: "replay"},
	} {
		if _, err := b.Try(t.Context(), Caller{}, draft); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if _, err := b.Decide(t.Context(), Caller{}, "d", nil); !errors.Is(err, ErrUnknownFlow) {
		t.Errorf("the draft is served: %v", err)
	}
}
