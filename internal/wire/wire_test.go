package wire

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRequestSurvivesOnlyWhole(t *testing.T) {
	sent := &Request{Version: "1.2.3", Event: "Stop", Ticket: "t", Parent: 7, Env: []string{"A=b=c"}, Input: []byte("\x00{}"), Resumed: true, Offline: "why"}
	frames := sent.Encode()
	got, err := ReadRequest(bytes.NewReader(frames))
	if diff := cmp.Diff(sent, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for n := range frames {
		if _, err := ReadRequest(bytes.NewReader(frames[:n])); err == nil {
			t.Errorf("its first %d bytes were taken for a request", n)
		}
	}
}

func TestOversizedFrameIsRefusedUnread(t *testing.T) {
	if _, _, err := ReadFrame(bytes.NewReader([]byte("I\xff\xff\xff\xff"))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
