package worker_test

import (
	"testing"

	"agentboard/internal/backlog"
)

// reviewed returns a task that waits to be landed.
func (b *bench) reviewed(script string, checks ...string) string {
	b.t.Helper()
	id := b.add(script, checks...)
	b.work()
	b.expect(id, backlog.Landing)
	return id
}

const manualLand = `"land": "manual"`

func TestMergeIsCheckedBeforeItLands(t *testing.T) {
	b := newBench(t, manualLand)
	id := b.reviewed("touch new.txt; rm -f poison", "git rev-parse HEAD > $HOME/checked; test ! -e poison")
	b.commit("poison", "")
	before := b.Git("rev-parse", "main")
	b.land(id)
	b.expect(id, backlog.Landing, "fails once the target branch is merged in")
	equal(t, "main", b.Git("rev-parse", "main"), before)

	b.commit("other.txt", "")
	b.land(id)
	card := b.expect(id, backlog.Done)
	equal(t, "what has landed", b.Git("rev-parse", "main", "main^2"), string(card.Landed+"\n"+card.Commit))
	equal(t, "what was checked", b.read(b.UserHome+"/checked"), string(card.Landed)+"\n")
	equal(t, "main", b.files("main"), ".gitignore new.txt other.txt shared.txt")
}

func TestCheckAddedAfterTheReviewHoldsTheLanding(t *testing.T) {
	b := newBench(t, manualLand)
	id, before := b.reviewed("touch new.txt"), b.Git("rev-parse", "main")
	b.configure(`"checks": ["false"]`)
	b.Until("the setting", func() bool {
		probe := b.add("true")
		b.ActOn(probe, backlog.Action{Name: "move", To: "review"})
		return b.ActOn(probe, backlog.Action{Name: "pause"}).Next == backlog.Checker
	})
	b.land(id, 1)
	b.expect(id, backlog.Ready, "the check `false` fails")
	equal(t, "main", b.Git("rev-parse", "main"), before)
}

func TestTargetThatMovesDuringTheChecksIsMergedAgain(t *testing.T) {
	b := newBench(t, manualLand)
	id := b.reviewed("touch new.txt", "test ! -e first || test -e second || (cd "+b.Project+" && touch second && git add second && git commit -qm Second)")
	b.commit("first", "")
	b.land(id)
	b.expect(id, backlog.Done)
	equal(t, "main", b.files("main"), ".gitignore first new.txt second shared.txt")
}

func TestConflictGoesBackAndItsMarkersNeverLand(t *testing.T) {
	b := newBench(t, manualLand)
	id := b.reviewed(`case $ROUND in
		0) echo theirs > shared.txt ;;
		1) touch beside-the-point; git add -A; git commit -qm "Call it resolved" ;;
		2) grep -v '^[<=>]' shared.txt > both; mv both shared.txt ;;
	esac`)
	b.commit("shared.txt", "ours\n")
	b.land(id)
	equal(t, "rounds of rework", b.expect(id, backlog.Landing, "it conflicts with main, in shared.txt", "it leaves conflict markers in shared.txt").Rework, 2)
	equal(t, "the user's file", b.read("shared.txt"), "ours\n")
	b.land(id)
	b.expect(id, backlog.Done)
	equal(t, "the resolution", b.read("shared.txt"), "theirs\nours\n")
	equal(t, "markers in the history", b.Git("log", "-m", "-G<<<<<<<", "main"), "")
}

func TestOnlyTheReviewedCommitLands(t *testing.T) {
	b := newBench(t, manualLand)
	id, before := b.reviewed("touch new.txt"), b.Git("rev-parse", "main")
	b.Write(string(b.Task(id).Card.Worktree)+"/late.txt", "unseen\n")
	b.land(id)
	b.expect(id, backlog.Landing, "it is reviewed again")
	equal(t, "main", b.Git("rev-parse", "main"), before)
	contains(t, "the diff", b.kept(id, backlog.Diff), "+unseen")
}

func TestWorkThatIsOnTheTargetAlreadyLandsNoSecondTime(t *testing.T) {
	b := newBench(t, manualLand)
	id := b.reviewed("touch new.txt")
	b.Git("merge", "--quiet", "--no-ff", "--no-edit", "agentboard/"+id)
	merge := b.Git("rev-parse", "main")
	b.commit("later.txt", "")
	b.land(id)
	equal(t, "landed", string(b.expect(id, backlog.Done).Landed), merge)
	equal(t, "main", b.Git("rev-parse", "main^"), merge)
}

func TestChangeInTheWayBlocksTheLanding(t *testing.T) {
	b := newBench(t, manualLand)
	id := b.reviewed("echo theirs > shared.txt")
	b.Write("shared.txt", "mine\n")
	b.land(id)
	b.expect(id, backlog.Blocked, "is in the way", "shared.txt", "task move")
	equal(t, "the user's file", b.read("shared.txt"), "mine\n")

	b.Git("restore", "shared.txt")
	b.ActOn(id, backlog.Action{Name: "move", To: "review"})
	b.work()
	b.land(id)
	equal(t, "the user's file", b.read("shared.txt"), "theirs\n")
}
