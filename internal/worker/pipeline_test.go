package worker_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
)

const autoLand = `"land": "auto"`

func TestTaskGoesFromInboxToItsBranch(t *testing.T) {
	b := newBench(t, autoLand+`, "verifier": true, "setup": "echo once >> $HOME/setups; ln -s $HOME tools"`)
	b.scripts = map[backlog.Role]string{backlog.Verifier: "touch proof.txt"}
	id := b.AddTask("Greet", backlog.Patch{
		Goal:   new("test -L tools; echo hello > hello.txt; echo at work"),
		Checks: &[]string{"grep hello hello.txt && test -L tools && touch coverage.out && echo spoilt >> shared.txt"},
	})
	b.work()
	card := b.expect(id, backlog.Done, "1 of 1 checks pass", "Its worktree was put away")
	equal(t, "landed", string(card.Landed), b.Git("rev-parse", "main"))
	equal(t, "what was reviewed", card.Commit, card.Landed)
	equal(t, "the change", b.Git("show", "--format=%an: %s", "--name-only", "main"), "agentboard: Greet\n\nhello.txt")
	equal(t, "the user's checkout", b.read("hello.txt")+b.Git("status", "--porcelain"), "hello\n")
	equal(t, "setups", b.read(b.UserHome+"/setups"), "once\n")
	equal(t, "worktrees", strings.Count(b.Git("worktree", "list"), "\n"), 0)
	contains(t, "the diff", b.kept(id, backlog.Diff), "+hello")
	contains(t, "the transcripts", b.kept(id, backlog.Transcript), "at work\ncheck.txt: $ grep hello")
	contains(t, "what was set aside", b.Git("log", "-g", "--name-only", "refs/agentboard/aside/"+id), "coverage.out")
}

func TestRejectionInProseNeverMarksATaskDone(t *testing.T) {
	b := newBench(t, autoLand)
	before := b.Git("rev-parse", "main")
	for _, reply := range []string{
		"This does not meet the criteria. I reject it.",
		"```json\n" + agreements[backlog.Reviewer] + "\n```\nOn second thought, it is wrong. Rejected.",
		`{"ok": true, "summary": "Rejected: it is wrong"}`,
		`{"ok": true, "output": {"status": "approved", "criteria_review": []}}`,
		`{"ok": true, "output": {"status": "approved", "criteria_review": [{"criterion": "it works", "result": "fail"}]}}`,
	} {
		b.lines = map[backlog.Role]string{backlog.Reviewer: reply}
		id := b.add("echo wrong > new.txt")
		b.work()
		b.expect(id, backlog.Blocked, "category=malformed")
		contains(t, "its branch", b.files("agentboard/"+id), "new.txt")
	}
	equal(t, "main", b.Git("rev-parse", "main"), before)
}

func TestFailingCheckNeverLands(t *testing.T) {
	b := newBench(t, autoLand+`, "max_rework": 1`)
	before := b.Git("rev-parse", "main")
	never := b.add("echo $ROUND > new.txt", "true", "echo it is broken; exit 3", "touch $HOME/third")
	b.work()
	card := b.expect(never, backlog.Blocked, "rounds of rework are spent")
	equal(t, "what the agent is told", card.Revisions[0].Hints[0], "it is broken\nexit status 3")
	equal(t, "main", b.Git("rev-parse", "main"), before)
	if _, err := b.Tasks().Act(t.Context(), never, backlog.Action{Name: "land"}); err == nil {
		t.Error("a person could land it")
	}
	if _, err := os.Stat(b.UserHome + "/third"); err == nil {
		t.Error("a check ran after one had failed")
	}

	mended := b.add("echo $ROUND > new.txt", "grep 1 new.txt")
	b.work()
	b.expect(mended, backlog.Done, "Rework requested by check")
	equal(t, "what has landed", b.read("new.txt"), "1\n")
}

func TestProposedChecksPassTheGate(t *testing.T) {
	b := newBench(t, autoLand)
	propose := func(check string) string {
		agent := apiclient.Tasks{Client: b.Operator(), Project: b.Project, AsAgent: true}
		card, err := agent.Add(t.Context(), backlog.Patch{Title: new("Do it"), Goal: new("echo $ROUND > new.txt"), Checks: &[]string{check}})
		b.Must(err)
		return card.ID
	}
	b.Write(b.UserHome+"/mark", `echo ran >> "$HOME/ran"; grep 1 new.txt`)
	const check = "sh ~/mark"
	for _, decision := range []string{"deny", "allow"} {
		id := propose(check)
		b.Pending()
		wait := b.start(t.Context(), b.options())
		request := b.AwaitPending(1)[0]
		contains(t, "the request", request.Detail, check)
		equal(t, "runs before the answer", b.read(b.UserHome+"/ran"), "")
		b.Decide(request.ID, decision, "because I say so")
		if wait(); decision == "deny" {
			b.expect(id, backlog.Blocked, "was not run", "because I say so")
		} else {
			b.expect(id, backlog.Done, "Rework requested by check")
		}
	}
	equal(t, "runs with one approval", b.read(b.UserHome+"/ran"), "ran\nran\n")
}

func TestChecksAreNoOperators(t *testing.T) {
	b := newBench(t, autoLand)
	id := b.add("touch new.txt", `test -z "$AGENT_BOARD_OP_TOKEN$GIT_DIR"`, "! "+b.Bin+"/agentboard halt")
	o := b.options()
	o.Env = append(o.Env, "AGENT_BOARD_OP_TOKEN=rig-operator-token", "GIT_DIR=/nowhere")
	b.start(t.Context(), o)()
	b.expect(id, backlog.Done)
}

func TestVerdictOnChangedWorkDoesNotCount(t *testing.T) {
	b := newBench(t, autoLand+`, "verifier": true`)
	b.scripts = map[backlog.Role]string{backlog.Verifier: "echo mended > new.txt"}
	id := b.add("echo wrong > new.txt", "cat new.txt >> $HOME/checked")
	b.work()
	b.expect(id, backlog.Done, "it is reviewed again")
	equal(t, "what was checked", b.read(b.UserHome+"/checked"), "wrong\nmended\n")
}

func TestDependantsStartFromTheirDependencies(t *testing.T) {
	b := newBench(t, `"wip": 5`)
	b.Git("branch", "release")
	landed, byHand, elsewhere := b.add("touch landed"), b.add("touch by-hand; echo theirs > shared.txt"), b.add("touch elsewhere; echo others > shared.txt")
	_, err := b.Tasks().Edit(t.Context(), elsewhere, backlog.Patch{Target: new("release")})
	b.Must(err)
	child := b.AddTask("Follow", backlog.Patch{
		Goal:      new("ls landed by-hand elsewhere; grep '<<<<<<<' shared.txt; echo both > shared.txt"),
		DependsOn: &[]string{landed, byHand, elsewhere},
	})
	b.work()
	b.ActOn(byHand, backlog.Action{Name: "move", To: "done"})
	b.land(elsewhere)
	b.expect(child, backlog.Inbox)
	b.land(landed)
	b.land(child)
	b.expect(child, backlog.Done)
	equal(t, "main", b.files("main"), ".gitignore by-hand elsewhere landed shared.txt")
	equal(t, "markers in the history", b.Git("log", "-m", "-G<<<<<<<", "main"), "")
}

func TestWithoutWorktrees(t *testing.T) {
	b := newBench(t, `"worktrees": "off"`)
	id := b.add("echo here > new.txt", "grep here new.txt")
	b.work()
	b.expect(id, backlog.Done, "1 of 1 checks pass")
	equal(t, "the checkout", b.Git("status", "--porcelain", "--ignored")+" "+b.Git("branch"), "?? new.txt * main")

	b.Must(os.RemoveAll(b.Project + "/.git"))
	b.configure(`"worktrees": "required"`)
	b.Until("the setting", func() bool {
		id = b.add("touch more.txt")
		return strings.Contains(string(b.Task(id).Card.Waiting), "required")
	})
	b.work()
	b.expect(id, backlog.Ready)
}

func TestProjectInAFolderOfTheRepository(t *testing.T) {
	b := newBench(t, autoLand)
	b.commit("web/.agentboard/config.json", "{}")
	b.Project = filepath.Join(b.Project, "web")
	id := b.add("touch page.html", "test -f page.html")
	b.work()
	b.expect(id, backlog.Done)
	equal(t, "the change", b.Git("show", "--format=", "--name-only", "main"), "web/page.html")
}

func TestTidyingSavesIgnoredFilesWithoutSecrets(t *testing.T) {
	b := newBench(t, `"retries": {"infrastructure": 0}`)
	const secret = "hunter2hunter2"
	b.Write(b.UserHome+"/private", "not for the board")
	id := b.add(`touch half-done.txt; mkdir node_modules; touch node_modules/x.js; ln -s $HOME/private link.log
		echo KEY=` + secret + ` > .env; echo "started with password=` + secret + `" > run.log; exit 1`)
	b.work()
	b.expect(id, backlog.Blocked, "Ignored files were saved")
	b.Must(os.RemoveAll(b.Home.SavedFiles()))
	b.ActOn(id, backlog.Action{Name: "cancel"})
	b.work()
	b.expect(id, backlog.Cancelled, "Not kept, of what git ignores: .env, link.log, node_modules", "put away")
	saved, err := filepath.Glob(filepath.Join(b.Home.SavedFiles(), id, "*", "*"))
	if err != nil || len(saved) != 1 {
		t.Fatal("saved:", saved, err)
	}
	equal(t, "in the home", b.read(saved[0]), "started with password=REDACTED\n")
	equal(t, "on the board", b.kept(id, backlog.SavedFile), strings.Repeat("run.log: started with password=REDACTED\n", 2))
	contains(t, "its branch", b.files("agentboard/"+id), "half-done.txt")
}

func TestTidyingLeavesWhatItCannotKeep(t *testing.T) {
	b := newBench(t, autoLand)
	b.Env = append(b.Env, "KANBAN_ARTIFACTS_MAX_BYTES=4")
	nested, large := b.add("git init --quiet inner; echo work > inner/file"), b.add("echo a long log > run.log")
	b.work()
	card := b.expect(nested, backlog.Blocked, "inner/ in", "is a repository of its own", "Its worktree stays")
	equal(t, "the repository's file", b.read(string(card.Worktree)+"/inner/file"), "work\n")
	card = b.expect(large, backlog.Done, "4 B can be saved")
	equal(t, "the large file", b.read(string(card.Worktree)+"/run.log"), "a long log\n")
}

func TestWhatAPersonMustMendIsSaid(t *testing.T) {
	b := newBench(t, `"retries": {"infrastructure": 0}, "setup": "echo no network; test -f fine"`)
	for target, want := range map[string]string{"": "tasks.setup fails: no network", "ma": "there is no branch ma", "agentboard/x": "nothing lands there"} {
		id := b.AddTask("Do it", backlog.Patch{Target: &target})
		b.work()
		b.expect(id, backlog.Blocked, want)
	}
	b.Git("switch", "--quiet", "--detach")
	id := b.add("true")
	b.work()
	b.expect(id, backlog.Blocked, "is on no branch")
}
