package tui

import (
	"fmt"
	"testing"
	"time"

	"agentboard/internal/bus"
)

func (d *desk) hubSays(trace string, payloads ...bus.Payload) {
	for i, payload := range payloads {
		d.take(step(func() { d.hub.hear(bus.Event{Time: d.clock, TraceID: trace, Seq: i + 1, Payload: payload}) }))
	}
}

func newHubDesk(t *testing.T) *desk {
	d := newDesk(t)
	d.hub.following = true
	d.take(step(d.hub.connected))
	return d
}

func TestTheFeedSumsUpAndKeepsItsSelection(t *testing.T) {
	d := newHubDesk(t)
	d.keys(0, "4")
	for ms := range int64(20) {
		d.wait(time.Second)
		d.hubSays(fmt.Sprint("t", ms), bus.RequestReceived{Flow: "screen"}, bus.NodeStart{Flow: "screen", Node: fmt.Sprint("n", ms), Backend: "-"},
			bus.NodeEnd{Port: "true"}, bus.DecisionMade{Outcome: []string{"deny", "allow", "allow", "allow"}[ms%4], DurationMS: ms + 1})
	}
	d.expectShown("20 since", "p50 10 ms · p95 19 ms", "allow 15 (75%) deny 5 (25%)", "1. n0 → true")
	d.keys(0, "r")
	d.expectShown("rated no call")
}

func TestABackendIsDownAfterThreeFailuresInARow(t *testing.T) {
	d := newHubDesk(t)
	d.hubSays("catalog", bus.Backends{Backends: []string{"kev"}, Remote: []string{"kev"}}, bus.FlowInvalid{Flow: "screen", Reason: "no start"})
	d.keys(0, "5")
	failed := bus.BackendResponse{Backend: "kev"}
	d.hubSays("t", failed, failed)
	d.expectShown("kev remote failing", "INVALID no start")
	d.hubSays("t", failed)
	d.expectShown("kev remote DOWN")
	d.hubSays("t", bus.BackendResponse{Backend: "kev", OK: true, DurationMS: 7})
	d.expectShown("up last 7 ms · 3 of 4 failed")
}

func TestABarPassesAMarkOnlyBeyondItsThreshold(t *testing.T) {
	d := newDesk(t)
	for p, want := range map[float64]string{
		0.54: "0.54 ██████████·│······│···", 0.55: "0.55 ███████████│······│···", 0.85: "0.85 ███████████│██████│···", 1: "1.00 ███████████│██████│███",
	} {
		d.pages = []view{&page{lines: func(int) []string { return []string{bar("risk", p, 60, true)} }}}
		d.expectShown(want)
	}
}
