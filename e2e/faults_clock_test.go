package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"agentboard/internal/rig"
)

func TestClockJumpEndsALoginLink(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for jump, want := range map[time.Duration]int{time.Hour: 403, -time.Hour: 403, -5 * time.Second: 200} {
		link := r.Link()
		alterDatabase(r, fmt.Sprintf("PRAGMA busy_timeout = 60000; UPDATE codes SET expires = expires - (%d); SELECT 0", jump.Microseconds()))
		status, _ := r.Send("POST", "/api/login", fields{"code": link[strings.LastIndex(link, "=")+1:]})
		equal(t, fmt.Sprint("a login after a jump of ", jump), status, want)
	}
}
