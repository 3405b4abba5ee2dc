package bus

import (
	"encoding/json"
	"testing"
)

func TestSlowReaderLosesTheOldestAndIsTold(t *testing.T) {
	var b Bus
	stream, trace := b.Stream(), b.Trace()
	for range maxLag + 7 {
		trace.Emit(NodeEnd{Node: "n"})
	}
	events := stream.Take()
	if len(events) != maxLag+1 || events[0].Payload != (Lagged{7}) || events[1].Seq != 8 {
		t.Fatalf("got %d events, starting with %+v", len(events), events[:2])
	}
	trace.Emit(FlowRemoved{"f"})
	text, _ := json.Marshal(stream.Take())
	if err := json.Unmarshal(text, &events); err != nil || len(events) != 1 || events[0].Payload != (FlowRemoved{"f"}) {
		t.Errorf("after catching up: %s, %v", text, err)
	}
}
