package risk

import (
	"strings"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/canon"
)

func TestLimitOfTheInput(t *testing.T) {
	room := 192<<10 - len(canon.AppendStrict(nil, write("").Input))
	if got := saying(allows).assess(write(strings.Repeat("x", room))); got.Verdict != call.Allow {
		t.Errorf("at the limit: got %+v", got)
	}
	p := saying(allows)
	if got := p.assess(write(strings.Repeat("x", room+1))); got.Verdict != call.Ask || !strings.Contains(got.Reason, "has 193 KiB") || len(p.inputs) > 0 {
		t.Errorf("beyond it: got %+v after %d requests", got, len(p.inputs))
	}
}
