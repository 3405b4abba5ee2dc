package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

const (
	overHTTPS = "https://build:not-for-the-board@git.example.com/acme/shop"
	overSSH   = "ssh://git@git.example.com:2222/acme/shop.git"
)

func TestEachStepOfATaskRunsOnAnotherMachine(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"land": "manual"`)
	east, west := w.joined("east", overHTTPS), w.joined("west", overSSH)
	start := east.Git("rev-parse", "main")
	east.Write("README.md", "Not committed\n")
	w.person.push("main", "menu.txt", "tea\n") // which neither clone has fetched

	w.script("planner_Greeting", "cat menu.txt", "touch plan.txt")
	w.script("worker_Greeting", "echo 'echo helo' > greet.sh", "touch "+west.Project+"/outside.txt", "git push origin HEAD:main")
	w.script("reviewer_Greeting", "sed -i s/helo/hello/ greet.sh", answerWith+`{"ok": false, "revision_request": {"summary": "hello is misspelt"}}`)
	w.script("worker_Greeting_again", "sed -i s/helo/hello/ greet.sh")
	w.script("worker_Shout", "sh greet.sh | tr a-z A-Z > shout.txt")
	greeting := w.add("Greeting", "--check", "sh greet.sh && ls")
	shout := w.add("Shout", "--depends", greeting, "--acceptance", "It shouts")
	equal(t, "the project", w.Task(greeting).Card.Project, sharedShop)

	for _, s := range []*station{east, west, east, west, east, west, east} {
		s.step()
	}
	w.expect(greeting, backlog.Landing, "tea", "planner is read-only", "reviewer is read-only", "changes nothing outside "+west.Project+"/.agentboard-worktrees/", "git push changes branches")
	equal(t, "main before the landing", w.files("main"), "README.md menu.txt")
	for _, command := range []string{"task", "worktree"} {
		contains(t, command+" diff", w.person.do(command, "diff", greeting), "+echo hello")
	}

	w.person.push("main", "prices.txt", "2\n")
	moved := w.remote("rev-parse", "main")
	w.person.do("task", "land", greeting)
	west.step()
	w.expect(greeting, backlog.Done, "Checking what main would be", "prices.txt")
	equal(t, "its steps", w.steps(greeting), "planner@east worker@west check@east reviewer@west worker@east check@west reviewer@east land@west")
	equal(t, "the first parent of what landed", w.remote("rev-parse", "main^"), moved)

	w.setTasks(`"land": "auto"`)
	east.do("task", "run")
	west.do("worker", "--until-idle")
	w.expect(shout, backlog.Done)
	equal(t, "what the dependant made", w.remote("show", "main:shout.txt"), "HELLO")
	equal(t, "main", w.files("main"), "README.md greet.sh menu.txt prices.txt shout.txt")
	equal(t, "the worktrees that are left", east.worktrees()+west.worktrees(), 0)
	equal(t, "the workers' own checkouts", east.Git("status", "--short")+west.Git("status", "--short")+east.Git("rev-parse", "main"), " M README.md"+start)

	contains(t, "the list by address", east.do("task", "list", "--project", "https://git.example.com/acme/shop.git"), "Shout")
	contains(t, "prune", w.person.do("worktree", "prune"), "deleted")
	equal(t, "the remote's branches", w.remote("for-each-ref", "--format=%(refname)"), "refs/heads/main")
	equal(t, "the log has the remote's password", strings.Contains(w.Run("audit", "export"), "not-for-the-board"), false)
}

func TestAKilledWorkersTaskGoesOnElsewhere(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"land": "auto", "lease_seconds": 2`)
	east, west := w.joined("east", overHTTPS), w.joined("west", overSSH)
	id := w.ready("Notes", "echo stale > stale.txt", "sleep 600")
	worker, wait := east.start("worker")
	stale := east.awaitFile(id, "stale.txt")
	w.Must(worker.Process.Kill())
	wait()
	w.AwaitTask(id, backlog.Ready)
	w.setTasks(`"land": "auto"`)
	session := w.Task(id).Runs[0].ID
	east.Until("the machine's gate to refuse the run", func() bool {
		_, reason := east.Hook("PreToolUse", rig.With(rig.Bash("ls"), "session_id", session, "cwd", filepath.Dir(stale))).Answer()
		return strings.Contains(reason, "run has ended")
	})

	w.script("worker_Notes", "echo fresh > fresh.txt")
	west.step()
	east.Kill() // its worker starts another
	east.do("task", "run")
	w.expect(id, backlog.Done, "Its worker has gone silent", "was set aside")
	equal(t, "its steps", w.steps(id), "worker@east worker@west reviewer@east land@east")
	equal(t, "main", w.files("main"), "README.md fresh.txt")
	equal(t, "what was set aside", east.Git("show", "refs/agentboard/aside/"+id+":stale.txt"), "stale")
}

func TestAWorkerThatWakesLateOverwritesNothing(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"lease_seconds": 2`)
	east, west := w.joined("east", overHTTPS), w.joined("west", overSSH)
	// Its push is held up on the way, after the server has last said that the run may go on.
	east.Write(east.UserHome+"/slow", "#!/bin/sh\ntouch pushing; while [ ! -e go ]; do sleep 0.05; done; git receive-pack \"$@\"; touch pushed\n")
	w.Must(os.Chmod(east.UserHome+"/slow", 0o700))
	east.Git("config", "remote.origin.receivepack", east.UserHome+"/slow")
	t.Cleanup(func() { east.Write("go", "") })
	id := w.ready("Notes", "echo stale > stale.txt")
	worker, wait := east.start("worker", "--max-steps", "1")
	east.awaitFile("..", "pushing")
	w.Must(worker.Process.Signal(syscall.SIGSTOP))
	w.AwaitTask(id, backlog.Ready)

	w.setTasks(`"lease_seconds": 60`)
	w.script("worker_Notes", "echo fresh > fresh.txt")
	west.step()
	east.Write("go", "")
	east.awaitFile("..", "pushed")
	w.Must(worker.Process.Signal(syscall.SIGCONT))
	wait()
	w.expect(id, backlog.Review, "A result came after its run had ended")
	equal(t, "the task's branch", w.files("agentboard/"+id), "README.md fresh.txt")
}

func TestARemoteThatIsAwayOrRefuses(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"land": "auto"`)
	east := w.joined("east", overHTTPS)
	id := w.ready("Notes", "echo notes > notes.txt")
	w.Must(os.Rename(w.bare, w.bare+".away"))
	east.step()
	w.expect(id, backlog.Ready, "the remote origin cannot be reached", "Will be tried again")
	w.Must(os.Rename(w.bare+".away", w.bare))

	hook := filepath.Join(w.bare, "hooks", "update")
	w.Write(hook, "#!/bin/sh\n[ $1 != refs/heads/main ] || { echo main takes only pull requests; exit 1; }\n")
	w.Must(os.Chmod(hook, 0o700))
	east.do("worker", "--until-idle")
	w.expect(id, backlog.Blocked, "refuses a push to main (hook declined) and says: main takes only pull requests")
	equal(t, "main, and the work", w.files("main")+", "+w.files("agentboard/"+id), "README.md, README.md notes.txt")

	// A person mends the work on its branch, and meanwhile main gets a file of the same name.
	w.Must(os.Remove(hook))
	w.person.push("agentboard/"+id, "mended.txt", "by hand\n")
	w.person.push("main", "notes.txt", "other notes\n")
	w.script("worker_Notes_again", "echo both notes > notes.txt")
	w.person.do("task", "move", id, "review")
	east.do("task", "run")
	w.expect(id, backlog.Done, "it conflicts with main, in notes.txt")
	equal(t, "main", w.files("main")+": "+w.remote("show", "main:notes.txt"), "README.md mended.txt notes.txt: both notes")
	equal(t, "its history holds the conflict", strings.Contains(w.remote("log", "--patch", "-m", "main"), "<<<<<<<"), false)
}

func TestARemoteRunAsksWaitsAndPays(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"budget_eur": 0.5`)
	east := w.joined("east", overHTTPS)
	east.Configure("policy.json", `{}`)
	id := w.ready("Notes", "touch notes.txt", spendsAMillion, "touch late.txt")
	_, wait := east.start("task", "tick")
	asked := w.AwaitPending(1)[0]
	equal(t, "who asks what", w.Cards()[asked.Sid].Job+" on "+asked.Machine+": "+asked.Detail, "Notes on east: touch notes.txt")
	card := w.Task(asked.Sid).Card
	equal(t, "the agent's task, and what it waits for", card.ID+" "+card.Cause, id+" request")
	w.person.do("approve", asked.ID)
	wait()
	w.expect(id, backlog.Blocked, "spent its budget of €0.5")
	contains(t, "the machine's log", east.Story(), "call deny quota")
	east.do("worker", "--until-idle") // if the run was stopped before it ended by itself, tidying pushes its work
	equal(t, "the unfinished work", w.files("agentboard/"+id), "README.md notes.txt")
	if run := w.Task(id).Runs[0]; run.Tokens != 1e6 || run.Cost == 0 || run.WaitedMS == 0 {
		t.Errorf("the run: %+v", run)
	}

	// A check that an agent proposes is judged by this machine's files, in which a link leads out of the worktree.
	east.Configure("policy.json", allowAll)
	w.script("planner_Checked", answerWith+`{"ok": true, "acceptance_criteria": ["It works"], "checks": ["touch out/escaped.txt"]}`)
	w.Must(os.Symlink(east.UserHome, filepath.Join(w.person.Project, "out")))
	w.person.Git("add", "out")
	w.person.push("main", "menu.txt", "tea\n")
	checked := w.add("Checked")
	east.do("worker", "--until-idle")
	w.expect(checked, backlog.Blocked, "which an agent proposed, was not run", "this changes "+east.UserHome+"/escaped.txt")
}

func TestAWorkerWithNoGateTakesNoWork(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"land": "auto"`)
	id := w.ready("Notes", "touch notes.txt")
	stranger := w.machine("stranger", overSSH)
	stranger.refuses("run agentboard join "+w.URL(), "worker")
	stranger.refuses("leave out --all", "worker", "--all")
	stranger.Git("remote", "remove", "origin")
	stranger.refuses("git remote add origin", "worker")
	stranger.refuses("git remote add origin", "task", "add", "Lost")
	contains(t, "a task, from a folder that is no clone", stranger.do("task", "show", id), "Notes")

	// Nor does the server hand any to one that skips those checks, or to a worker of its own for every project.
	for project, want := range map[string]string{sharedShop: "has not joined", "": ""} {
		worker, err := w.Operator().Enlist(t.Context(), backlog.Presence{Project: project})
		w.Must(err)
		offer, err := worker.Claim(t.Context(), backlog.Claim{Run: backlog.NewRunID(), Machine: "stranger"})
		if offer.Assignment != nil || (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("a worker of %q got %+v, %v", project, offer, err)
		}
	}

	// A machine gates only its own runs, and takes nobody's word for them but the server's.
	east, west := w.joined("east", overHTTPS), w.joined("west", overSSH)
	east.step()
	run := fields{"run": w.Task(id).Runs[0].ID}
	for s, want := range map[*station]string{east: "it is over", west: "has no run", stranger: "has not joined"} {
		if err := apiclient.Local(s.Home, "").Post(t.Context(), "/api/guests", run, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s answers %v, want %q", s.name, err, want)
		}
	}
}

func TestOnePersonsBrokerPushesNothing(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"land": "auto"`)
	alone := w.machine("alone", overSSH)
	alone.Configure("config.json", `{"tasks": {"land": "auto"}}`)
	alone.Serve()
	alone.access = append(alone.access, "AGENT_BOARD_BROKER="+alone.URL(), "AGENT_BOARD_OP_TOKEN="+rig.Token)
	before := w.remote("for-each-ref")
	w.script("worker_Notes", "touch notes.txt")
	id := strings.TrimSpace(alone.do("task", "add", "Notes"))
	alone.do("task", "run")
	card := alone.Task(id).Card
	equal(t, "the task", card.Project+" "+string(card.Status), alone.Project+" done")
	equal(t, "its work is on the checkout's branch", slices.Contains(strings.Fields(alone.Git("ls-files")), "notes.txt"), true)
	equal(t, "the remote", w.remote("for-each-ref"), before)
}

func TestRemoteWorkHasItsDependencyAndNothingThatWasDropped(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, `"land": "manual"`)
	east, west := w.joined("east", overHTTPS), w.joined("west", overSSH)
	w.person.push("main", ".gitignore", "*.env\n")
	clean := w.remote("rev-parse", "main")
	w.person.push("main", "oops.txt", "a secret\n")
	parent := w.ready("Library", "echo buggy > lib.txt")
	east.do("worker", "--until-idle")
	w.person.push("agentboard/"+parent, "lib.txt", "fixed\n")
	w.person.do("task", "move", parent, "done")

	w.script("worker_Copy", "cp lib.txt copy.env")
	w.script("worker_Copy_again", "cp lib.txt copy.txt")
	id := w.add("Copy", "--depends", parent, "--check", "grep fixed copy.*")
	east.do("worker", "--until-idle")
	w.expect(id, backlog.Landing, "Rework requested by check")
	w.script("worker_Later", "touch later.txt")
	later := w.add("Later")
	east.step() // its planner leaves a worktree at the commit that is dropped

	w.remote("update-ref", "refs/heads/main", clean)
	w.person.do("task", "land", id)
	west.step()
	w.expect(id, backlog.Review, "main no longer has the commit")
	w.setTasks(`"land": "auto"`)
	east.do("worker", "--until-idle")
	w.expect(later, backlog.Done)
	equal(t, "main", w.files("main")+": "+w.remote("show", "main:copy.txt"), ".gitignore README.md copy.txt later.txt lib.txt: fixed")
	equal(t, "its history", w.remote("log", "--format=%s", "main", "--", "oops.txt"), "")
}
