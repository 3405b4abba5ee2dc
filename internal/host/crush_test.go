package host

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestALullStartsAgainWithEachCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l lulls
		var rests atomic.Int32
		for _, step := range []struct {
			quiet time.Duration
			want  int32
		}{{quietSpell - time.Second, 0}, {quietSpell - time.Second, 0}, {3 * quietSpell, 1}, {time.Second, 1}} {
			l.after("s", func() { rests.Add(1) })
			if time.Sleep(step.quiet); rests.Load() != step.want {
				t.Fatalf("after %v of quiet it has rested %d times, want %d", step.quiet, rests.Load(), step.want)
			}
		}
		l.cancel()
		if time.Sleep(quietSpell); rests.Load() != 1 {
			t.Error("it rested after the end")
		}
	})
}
