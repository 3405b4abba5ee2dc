package worker_test

import (
	"os"
	"strings"
	"testing"

	"agentboard/internal/backlog"
)

func TestWorkOnAFileOfTheSetupLands(t *testing.T) {
	b := newBench(t, autoLand+`, "setup": "echo v1 | tee lock.json cache.db same.txt"`)
	id := b.add("echo v2 > lock.json; echo v1 > same.txt; echo $ROUND > round", "grep v2 lock.json && grep v1 cache.db && echo used >> cache.db && grep 1 round")
	b.work()
	b.expect(id, backlog.Done)
	equal(t, "main", b.files("main")+": "+b.read("lock.json"), ".gitignore lock.json round shared.txt: v2\n")
}

func TestChecksDoNotSeeIgnoredFilesThatTheAgentAdded(t *testing.T) {
	b := newBench(t, autoLand+`, "setup": "mkdir -p gen/empty; touch gen/made.sh"`)
	b.commit(".gitignore", "lib/\ngen/\nnode_modules/\n*.lnk\n")
	id := b.add(`case $ROUND in
		0) mkdir lib node_modules; echo true > lib/h.sh; touch gen/added.sh node_modules/x.js; ln -s lib h.lnk; echo '. lib/h.sh' > main.sh ;;
		1) test -L h.lnk; test -e gen/added.sh; mv lib/h.sh h.sh; echo '. ./h.sh' > main.sh ;;
	esac`, "ls gen/made.sh gen/empty node_modules/x.js && test ! -e gen/added.sh && test ! -L h.lnk", "sh main.sh")
	b.work()
	card := b.expect(id, backlog.Done, "the check `sh main.sh` fails")
	contains(t, "what the agent is told", card.Revisions[0].Hints[0], "since those do not land: gen/added.sh, h.lnk, lib")
	equal(t, "main", b.files("main"), ".gitignore h.sh main.sh shared.txt")
}

func TestVerifierDoesNotSeeIgnoredFilesThatTheAgentAdded(t *testing.T) {
	b := newBench(t, manualLand+`, "verifier": true, "setup": "touch setup.log"`)
	b.scripts = map[backlog.Role]string{backlog.Verifier: "ls -d .env *.log node_modules/* > $HOME/seen || true"}
	id := b.add("mkdir node_modules; touch new.txt own.log node_modules/x.js; echo KEY=1 > .env")
	b.work()
	equal(t, "what the verifier saw", b.read(b.UserHome+"/seen"), "node_modules/x.js\nsetup.log\n")
	card := b.expect(id, backlog.Landing, "since those do not land: .env, own.log")
	equal(t, "the agent's file afterwards", b.read(string(card.Worktree)+"/.env"), "KEY=1\n")
}

func TestBlockedTaskKeepsItsIgnoredFiles(t *testing.T) {
	b := newBench(t, manualLand)
	id := b.setAside("test $ROUND = 1 || echo KEY=1 > .env; cp .env seen-$ROUND")
	b.expect(id, backlog.Blocked, "Its worktree stays", ".env")
	b.ActOn(id, backlog.Action{Name: "request-changes", Reason: "go on"})
	b.work()
	b.expect(id, backlog.Landing)
}

func TestIgnoredRepositoryIsNotDeleted(t *testing.T) {
	b := newBench(t, autoLand)
	b.commit(".gitignore", "ext/\nnode_modules/\n")
	id := b.add("touch new.txt; git init -q node_modules/x; git init -q ext/lib; git -C ext/lib -c user.name=A -c user.email=a@example.com commit -qm Mine --allow-empty", "true")
	b.work()
	card := b.expect(id, backlog.Done, "the repository ext/lib may hold work")
	equal(t, "its commit", b.Git("-C", string(card.Worktree)+"/ext/lib", "log", "--format=%s"), "Mine")
}

func TestWorkThatChangesNothingClaimsNoLanding(t *testing.T) {
	b := newBench(t, manualLand)
	for _, script := range []string{"true", "git -c user.name=A -c user.email=a@example.com commit -qm Empty --allow-empty"} {
		id, before := b.reviewed(script), b.Git("rev-parse", "main")
		b.land(id)
		card := b.expect(id, backlog.Done, "Its work changes nothing", "so nothing has landed")
		equal(t, "what has landed, and main", string(card.Landed)+b.Git("rev-parse", "main"), before)
	}
}

func TestCheckThatHangsSendsTheWorkBack(t *testing.T) {
	b := newBench(t, manualLand+`, "time_limit_seconds": {"check": 3}, "retries": {"timeout": 9}`)
	id := b.reviewed("rm -f hang; touch new-$ROUND; test $ROUND != 0 || touch hang", "test ! -e hang || { echo waiting; sleep 600; }")
	contains(t, "what the agent is told", b.expect(id, backlog.Landing, "does not end within its time limit").Revisions[0].Hints[0], "waiting")
	b.commit("hang", "")
	b.land(id)
	b.expect(id, backlog.Landing, "time limit once the target branch is merged in")
	b.land(id)
	equal(t, "main", b.files("main"), ".gitignore new-0 new-1 new-2 shared.txt")
}

func TestDoctorNamesTheTaskThatHoldsTheFolder(t *testing.T) {
	b := newBench(t, `"worktrees": "off"`)
	first, second := b.add("touch first"), b.add("touch second")
	b.work(1)
	b.ActOn(first, backlog.Action{Name: "pause"})
	b.work()
	b.expect(second, backlog.Ready)
	report, _ := b.Command("doctor").Output() // it may find more
	contains(t, "doctor", string(report), backlog.Short(first)+" stands still")
}

func TestTasksFollowAProjectThatIsMoved(t *testing.T) {
	b := newBench(t, manualLand)
	id, old := b.reviewed("touch new.txt"), b.Project
	b.ActOn(id, backlog.Action{Name: "land"})
	b.Project += "-renamed"
	b.Must(os.Rename(old, b.Project))
	t.Cleanup(func() { _ = os.Rename(b.Project, old) })

	all := b.options()
	all.Project = ""
	b.start(t.Context(), all)()
	contains(t, "why it waits", string(b.expect(id, backlog.Landing).Waiting), "folder is gone")
	contains(t, "the export", b.Run("task", "export", "--project", old), id)
	report, _ := b.Command("doctor", "--json").Output() // it may find more
	contains(t, "doctor", string(report), "project-gone")

	contains(t, "the move", b.Run("task", "move-project", old), "Moved 1 task to")
	equal(t, "its worktree", b.Git("-C", string(b.Task(id).Card.Worktree), "branch", "--show-current"), "agentboard/"+id)
	contains(t, "its events", b.Run("task", "events"), "Created")
	b.work()
	b.expect(id, backlog.Done, "put away")
	equal(t, "main, and the worktrees", b.files("main")+strings.Repeat("+", strings.Count(b.Git("worktree", "list"), "\n")), ".gitignore new.txt shared.txt")
}
