package worker_test

import (
	"context"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/backlog"
)

// lingers starts a child that ignores SIGTERM the first time, and afterwards fails if that still runs.
const lingers = `if [ -e $HOME/pid ]; then test -z "$(ps -o stat= -p "$(cat $HOME/pid)" | grep -v Z)"; test -e half-done; exit; fi
	touch half-done; echo so far so good
	sh -c 'trap "" TERM; echo $$ > $HOME/pid; exec sleep 120' & wait`

// waits runs until the test makes $HOME/go.
const waits = `echo $$ > $HOME/pid; until [ -e $HOME/go ]; do sleep 0.02; done; touch new.txt`

func (b *bench) categories(id string) (names string) {
	for _, run := range b.Task(id).Runs {
		if run.Failure != nil {
			names += string(run.Failure.Category) + " "
		}
	}
	return strings.TrimSpace(names)
}

func TestTimedOutRunIsEndedBeforeItsRetry(t *testing.T) {
	b := newBench(t, autoLand+`, "time_limit_seconds": {"worker": 3}, "retries": {"timeout": 9}`)
	id := b.add(lingers)
	o := b.options()
	o.Slots = 2
	b.start(t.Context(), o)()
	b.expect(id, backlog.Done, "it ran past its time limit")
	equal(t, "it found its predecessor", strings.Contains(b.categories(id), "infrastructure"), false)
}

func TestCancelledRunIsEndedAndItsWorkKept(t *testing.T) {
	b := newBench(t, autoLand)
	id := b.add(lingers)
	wait := b.start(t.Context(), b.options())
	pid := b.awaitPid()
	b.Until("the transcript of a run that goes on", func() bool { return strings.Contains(b.kept(id, backlog.Transcript), "so far so good") })
	b.ActOn(id, backlog.Action{Name: "cancel"})
	wait()
	b.expect(id, backlog.Cancelled, "put away")
	equal(t, "its child runs", runs(pid), false)
	contains(t, "its branch", b.files("agentboard/"+id), "half-done")
}

func TestWhatAKilledWorkerLeftIsEnded(t *testing.T) {
	b := newBench(t, autoLand+`, "lease_seconds": 2, "retries": {"lease_expiry": 9}`)
	id := b.add(lingers)
	first := b.spawn()
	pid := b.awaitPid()
	wait := b.start(t.Context(), b.options())
	b.Until("the second worker", func() bool { crew, _ := b.Tasks().Crew(t.Context()); return len(crew.Workers) == 2 })
	kill(first)
	wait()
	b.expect(id, backlog.Done, "Its worker has gone silent")
	equal(t, "the orphan runs", runs(pid), false)
	equal(t, "the retry found it", strings.Contains(b.categories(id), "infrastructure"), false)
}

func TestLateResultIsSetAside(t *testing.T) {
	b := newBench(t, autoLand+`, "lease_seconds": 2, "retries": {"lease_expiry": 0}`)
	id := b.add(waits)
	sleeper := b.spawn()
	b.awaitPid()
	b.Must(sleeper.Process.Signal(syscall.SIGSTOP))
	b.AwaitTask(id, backlog.Blocked)
	b.Write(b.UserHome+"/go", "")
	b.Must(sleeper.Process.Signal(syscall.SIGCONT))
	b.Until("its result", func() bool { return b.Task(id).Runs[0].Orphaned })
	b.expect(id, backlog.Blocked, "was set aside")
}

func TestDrainLetsARunEndAndAStopCostsNoRetry(t *testing.T) {
	b := newBench(t, autoLand+`, "retries": {"infrastructure": 0}`)
	id := b.add(waits)
	ctx, stop := context.WithCancel(t.Context())
	wait := b.start(ctx, b.options())
	pid := b.awaitPid()
	stop()
	wait()
	b.expect(id, backlog.Ready, "its worker was shut down")
	equal(t, "its script runs", runs(pid), false)

	b.Write(b.UserHome+"/pid", "")
	o, drain := b.options(), make(chan struct{})
	o.Drain = drain
	wait = b.start(t.Context(), o)
	b.awaitPid()
	close(drain)
	b.Write(b.UserHome+"/go", "")
	wait()
	b.expect(id, backlog.Review)
	crew, err := b.Tasks().Crew(t.Context())
	b.Must(err)
	equal(t, "workers and claims left", len(crew.Workers)+len(crew.Claims), 0)
}

func TestRunOutlastsTheBroker(t *testing.T) {
	b := newBench(t, autoLand)
	id := b.add(waits)
	o, missed := b.options(), make(chan bool, 1)
	o.Revive = func(context.Context) error {
		select {
		case missed <- true:
		default:
		}
		return nil
	}
	wait := b.start(t.Context(), o)
	b.awaitPid()
	b.Kill()
	b.Write(b.UserHome+"/go", "")
	<-missed
	b.Serve()
	wait()
	b.expect(id, backlog.Done)
	equal(t, "failures", b.categories(id), "")
}
