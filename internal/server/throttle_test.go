package server

import (
	"net/netip"
	"testing"
	"time"

	"agentboard/internal/operator"
)

func TestRatesAtTheirEdges(t *testing.T) {
	throttle, now := newThrottle(Exposure{Rate: 500, Failures: 60}), time.Now()
	from := netip.MustParseAddr("192.0.2.1")
	request := func() error { return throttle.use(operator.Identity{ID: "a"}, "good", now) }
	guess := func() error {
		err := throttle.mayTry(from, "wrong", now)
		if err == nil {
			throttle.fail(from, "wrong", now)
		}
		return err
	}
	for _, step := range []struct{ requests, guesses int }{{2500, 60}, {500, 1}} {
		for want, try := range map[int]func() error{step.requests: request, step.guesses: guess} {
			passed := 0
			for passed <= want && try() == nil {
				passed++
			}
			if passed != want {
				t.Errorf("%d passed, want %d", passed, want)
			}
		}
		now = now.Add(time.Second)
	}
}
