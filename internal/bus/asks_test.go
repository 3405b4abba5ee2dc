package bus

import "testing"

func TestAsksAreNotWokenByAgents(t *testing.T) {
	var b Bus
	s := b.SubscribeAsks()
	defer s.Close()
	var call, ask Changes
	call.Agent("a")
	ask.Agent("a")
	ask.Request("r")
	for name, tc := range map[string]struct {
		changes Changes
		wakes   bool
	}{
		"a call":    {call, false},
		"a request": {ask, true},
		"a notice":  {Changes{Notices: []Notice{{Kind: "held"}}}, true},
		"a reset":   {Changes{All: true}, true},
	} {
		b.Publish(tc.changes)
		woken := false
		select {
		case <-s.Woken():
			woken = true
		default:
		}
		got := s.Take()
		if woken != tc.wakes || got.Agents != nil || got.All != tc.changes.All ||
			len(got.Requests) != len(tc.changes.Requests) || len(got.Notices) != len(tc.changes.Notices) {
			t.Errorf("%s: woken %v with %+v", name, woken, got)
		}
	}
}
