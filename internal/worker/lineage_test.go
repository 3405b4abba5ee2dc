package worker_test

import (
	"strings"
	"testing"

	"agentboard/internal/backlog"
)

func (b *bench) dependOn(id, other string) {
	b.t.Helper()
	_, err := b.Tasks().Edit(b.t.Context(), id, backlog.Patch{DependsOn: &[]string{other}})
	b.Must(err)
}

// child adds a task that depends on another.
func (b *bench) child(parent, script string) string {
	id := b.add(script)
	b.dependOn(id, parent)
	return id
}

// setAside returns a task that has delivered, and whose worktree has been put away.
func (b *bench) setAside(script string) string {
	id := b.reviewed(script)
	b.ActOn(id, backlog.Action{Name: "block", Reason: "I will finish it"})
	b.work()
	return id
}

func (b *bench) close(id string) { b.ActOn(id, backlog.Action{Name: "move", To: "done"}) }

func TestCommitsThatTheTargetHasDroppedStayOut(t *testing.T) {
	for name, check := range map[string]string{
		"before the landing": "true",
		"during its checks":  `test ! -e later || test ! -e "$PROJECT/oops" || git -C "$PROJECT" reset -q --hard HEAD~2`,
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, manualLand)
			b.commit("oops", "a secret")
			id := b.reviewed("touch new.txt", strings.ReplaceAll(check, "$PROJECT", b.Project))
			if b.commit("later", ""); check == "true" {
				b.Git("reset", "--quiet", "--hard", "HEAD~2")
			}
			b.land(id)
			b.expect(id, backlog.Landing, "main no longer has the commit", "it is reviewed again")
			b.land(id)
			b.expect(id, backlog.Done)
			equal(t, "main", b.files("main"), ".gitignore new.txt shared.txt")
			equal(t, "its history", b.Git("log", "--format=%s", "main", "--", "oops"), "")
		})
	}
}

func TestAmendedTargetThatConflictsIsResolvedOnce(t *testing.T) {
	b := newBench(t, manualLand)
	b.commit("shared.txt", "draft\n")
	parent := b.setAside("echo parent > lib")
	b.close(parent)
	id := b.child(parent, `case $ROUND in 0) echo child > lib; echo theirs > shared.txt ;; 1) grep '<<<<<<<' shared.txt; echo both > shared.txt ;; esac`)
	b.work()
	b.Write("shared.txt", "final\n")
	b.Git("commit", "--quiet", "--all", "--amend", "--no-edit")
	b.land(id)
	equal(t, "rounds of rework", b.expect(id, backlog.Landing, "it conflicts with main, in shared.txt").Rework, 1)
	b.land(id)
	equal(t, "the files", b.read("lib")+b.read("shared.txt"), "child\nboth\n")
	equal(t, "the draft or markers in the history", b.Git("log", "-m", "-Gdraft|<<<<<<<", "main"), "")
}

func TestDependantBringsNoDroppedCommitBack(t *testing.T) {
	b := newBench(t, autoLand)
	b.commit("oops", "a secret")
	parent := b.add("touch lib")
	b.work()
	b.Git("rebase", "--quiet", "--onto", "HEAD~2", "HEAD~1")
	id := b.child(parent, "test -e lib; touch new.txt")
	b.work()
	b.expect(id, backlog.Done)
	equal(t, "the history of main", b.Git("log", "--format=%s", "main", "--", "oops"), "")
}

func TestDependantStartsFromWhatAPersonHasMended(t *testing.T) {
	b := newBench(t, manualLand)
	parent := b.setAside("echo buggy > lib")
	b.Git("switch", "--quiet", "agentboard/"+parent)
	b.commit("lib", "fixed\n")
	b.Git("switch", "--quiet", "main")
	b.close(parent)
	id := b.child(parent, "cp lib copy")
	b.work()
	equal(t, "what it saw", b.Git("show", "agentboard/"+id+":copy"), "fixed")
}

func TestDependencyThatOnlyAPersonCanPlaceBlocks(t *testing.T) {
	b := newBench(t, manualLand)
	redone, lost := b.setAside("echo buggy > lib"), b.setAside("touch other")
	b.commit("lib", "fixed\n")
	b.Git("branch", "--quiet", "--delete", "--force", "agentboard/"+lost)
	b.Git("reflog", "expire", "--expire=now", "--all")
	b.Git("prune")
	for parent, want := range map[string]string{redone: "is not on main, and conflicts with it in lib", lost: "is no longer in the repository"} {
		b.close(parent)
		id := b.child(parent, "touch new.txt")
		b.work()
		equal(t, "rounds of rework", b.expect(id, backlog.Blocked, want, "--remove-depends "+backlog.Short(parent)).Rework, 0)
	}
}

func TestDependencyAddedLateIsMergedIn(t *testing.T) {
	b := newBench(t, manualLand)
	parent, id := b.setAside("touch lib"), b.reviewed("touch new.txt")
	b.dependOn(id, parent)
	b.close(parent)
	b.work()
	b.land(id)
	b.expect(id, backlog.Done)
	equal(t, "main", b.files("main"), ".gitignore lib new.txt shared.txt")
}
