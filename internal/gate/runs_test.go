package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/grant"
	"agentboard/internal/roster"
	"agentboard/internal/spool"
	"agentboard/internal/store"
)

const allowAll = `{"rules": [{"tool": "*", "decision": "allow"}]}`

func (b bench) write(path, text string) {
	b.must(os.MkdirAll(filepath.Dir(path), 0o700))
	b.must(os.WriteFile(path, []byte(text), 0o600))
}

// startRun returns a run in a new worktree of a project.
func (b bench) startRun(project string, role backlog.Role) *backlog.Run {
	run := &backlog.Run{ID: backlog.NewRunID(), Project: project, Role: role}
	run.Task = run.ID[:8]
	run.Dir = filepath.Join(project, ".agentboard-worktrees", run.Task)
	admin := filepath.Join(project, ".git/worktrees", run.Task)
	b.write(run.Dir+"/.git", "gitdir: "+admin)
	b.write(admin+"/gitdir", run.Dir+"/.git")
	b.must(b.store.Update(func(tx *store.Tx) error {
		return tx.SaveTask(&backlog.Task{ID: run.Task, Project: project, Priority: backlog.Medium})
	}))
	b.save(run)
	return run
}

func (b bench) newProject() string {
	dir, err := filepath.EvalSymlinks(b.t.TempDir())
	b.must(err)
	return dir
}

func (b bench) save(run *backlog.Run) {
	b.must(b.store.Update(func(tx *store.Tx) error { return tx.SaveRun(run) }))
}

// attemptOf reads "Write NAME", the bare name of a tool, or a command.
func attemptOf(sid, dir, text string) Attempt {
	c := call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", text), Cwd: dir, Project: dir}
	if name, ok := strings.CutPrefix(text, "Write "); ok {
		c.Tool, c.Input = "Write", new(canon.Object).Set("file_path", name)
	} else if text[0] < 'a' {
		c.Tool, c.Input = text, new(canon.Object)
	}
	return Attempt{Agent: roster.Identity{Sid: sid}, Call: c, Seat: Headless, Ticket: newID(), Waiting: func(time.Duration) {}}
}

// put starts a hook's call, and returns once it is answered or waits.
func (b bench) put(a Attempt) <-chan Answer {
	answered := make(chan Answer, 1)
	go func() {
		answer, _ := b.Before(b.t.Context(), a) // it fails only when the test ends
		answered <- answer
	}()
	synctest.Wait()
	return answered
}

func (b bench) onlyPending() *store.Request {
	b.t.Helper()
	pending, err := b.store.Read().PendingRequests()
	if len(pending) != 1 {
		b.t.Fatalf("%d requests are pending (%v), want 1", len(pending), err)
	}
	return pending[0]
}

func TestRolesAreConfinedWhateverTheRules(t *testing.T) {
	const deny, ask, allow = call.Deny, call.Ask, call.Allow
	cases := []struct {
		role backlog.Role
		call string
		want call.Verdict
	}{
		{backlog.Planner, "git log --oneline | head", allow},
		{backlog.Planner, "Write a.txt", deny},
		{backlog.Planner, "agentboard task list", allow},
		{backlog.Planner, "agentboard task add More", deny},
		{backlog.Reviewer, "git branch --list", allow},
		{backlog.Reviewer, "Agent", allow},
		{backlog.Reviewer, "StructuredOutput", allow},
		{backlog.Reviewer, "go test ./...", deny},
		{backlog.Reviewer, "ls > list", deny},
		{backlog.Reviewer, "./script", deny},
		{backlog.Verifier, "go test ./... 2>&1 >/dev/null", allow},
		{backlog.Verifier, "go build -o ../../tool .", deny},
		{backlog.Verifier, "Write a.txt", deny},
		{backlog.Verifier, "git commit -am x", deny},
		{backlog.Worker, "Write src/a.txt", allow},
		{backlog.Worker, "mkdir -p src && cd src && touch a *.go && go test ./... 2>/dev/null", allow},
		{backlog.Worker, "git add -A && git commit -m x && git checkout -- a.txt", allow},
		{backlog.Worker, "cd ../.. && git log && cat README.md", allow},
		{backlog.Worker, "cp ../../README.md .", allow},
		{backlog.Worker, "Write ../../a.txt", deny},
		{backlog.Worker, "Write ../other/a.txt", deny},
		{backlog.Worker, "Write out/a.txt", deny}, // a link
		{backlog.Worker, "mv ../../README.md .", deny},
		{backlog.Worker, "echo x > /tmp/x-$$", deny},
		{backlog.Worker, "rm ../../src/*.go", deny},
		{backlog.Worker, "cd ../.. && make", deny},
		{backlog.Worker, "git -C ../.. commit -am x", deny},
		{backlog.Worker, "git checkout main", deny},
		{backlog.Worker, "git branch -f main", deny},
		{backlog.Worker, "git stash", deny},
		{backlog.Worker, "git push", deny},
		{backlog.Worker, "git --git-dir=../../.git commit -m x", deny},
		{backlog.Worker, "true; GIT_DIR=../../.git git commit -m x", deny},
		{backlog.Worker, "export GIT_WORK_TREE=../..; git restore .", deny},
		{backlog.Worker, "git fetch . HEAD:release", deny},
		{backlog.Worker, "git fetch git@example.com:a/b.git main && git rebase --onto main HEAD~2", allow},
		{backlog.Worker, "git fetch --depth 1 https://example.com/a.git", allow},
		{backlog.Worker, "ln -s /etc/hosts a..b", deny},
		{backlog.Worker, "git rebase HEAD other", deny},
		{backlog.Worker, "git rebase --root other", deny},
		{backlog.Worker, "ln ../../README.md hard", deny},
		{backlog.Worker, "cp -al ../../src .", deny},
		{backlog.Worker, "ln -s /etc up && touch up/a", deny},
		{backlog.Worker, "ln -s ../.. up && touch up/a", ask},
		{backlog.Worker, "ln -s a.txt b.txt", allow},
		{backlog.Worker, `echo x > "$(cat name)"`, ask},
		{backlog.Worker, `cd "$(cat name)" && make`, ask},
		{backlog.Checker, "go test ./...", allow},
		{backlog.Checker, "touch ../../a.txt", deny},
	}
	for _, mode := range []string{"enforce", "tighten", "shadow"} {
		onBench(t, func(b bench) {
			b.configure("config.json", `{"mode": "`+mode+`", "approval_routing": "claude-code"}`)
			b.configure("policy.json", allowAll)
			project := b.newProject()
			for _, c := range cases {
				run := b.startRun(project, c.role)
				b.must(os.Symlink(project, run.Dir+"/out"))
				nested := attemptOf("another-session", run.Dir, c.call)
				nested.Under = run.ID
				for door, a := range map[string]Attempt{
					"hook": attemptOf(run.ID, run.Dir, c.call), "subagent": attemptOf(run.ID+"/a1", run.Dir, c.call),
					"fallback": attemptOf(backlog.Session(run.ID, 1), run.Dir, c.call), "nested": nested,
				} {
					got := Answer{Verdict: ask}
					select {
					case got = <-b.put(a):
					default:
					}
					if min(got.Verdict, call.Pass) != min(c.want, call.Pass) {
						t.Errorf("%s, %s of a %s: %s: got %s (%s), want %s", mode, door, c.role, c.call, got.Verdict, got.Reason, c.want)
					}
				}
				a := attemptOf(run.ID, run.Dir, c.call)
				a.Call.Project = project // which a client is free to say
				r, err := b.Open(a.Agent, a.Call, "")
				if b.must(err); (r.Status == store.Denied) != (c.want == deny) {
					t.Errorf("%s, request of a %s: %s: got %s, want %s", mode, c.role, c.call, r.Status, c.want)
				}
				if c.want != ask {
					got, err := b.Query(b.t.Context(), Query{Agent: a.Agent, Call: a.Call, Key: "k"})
					if b.must(err); got.Verdict != c.want {
						t.Errorf("%s, query of a %s: %s: got %s, want %s", mode, c.role, c.call, got.Verdict, c.want)
					}
				}
			}
		})
	}
}

func (b bench) expect(a Attempt, want call.Verdict, inReason string) Answer {
	b.t.Helper()
	got := <-b.put(a)
	if got.Verdict != want || !strings.Contains(got.Reason, inReason) {
		b.t.Errorf("got %s %q, want %s with %q", got.Verdict, got.Reason, want, inReason)
	}
	return got
}

func TestWorkersRunReadsWhileItIsRouted(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("policy.json", allowAll)
		run := b.startRun(b.newProject(), backlog.Worker)
		b.expect(attemptOf(backlog.Session(run.ID, backlog.RouterSession), run.Dir, "Write a"), call.Deny, "router is read-only")

		dir := run.Dir
		run.Dir = "" // until its worker says
		b.save(run)
		b.expect(attemptOf(run.ID, dir, "Write a"), call.Deny, "read-only")

		run.Dir = run.Project
		b.save(run)
		b.expect(attemptOf(run.ID, run.Dir, "Write a"), call.Allow, "")
		b.expect(attemptOf(run.ID, run.Dir, "Write "+dir+"/a"), call.Deny, "changes nothing outside")
	})
}

func TestRunThatIsOverIsRefused(t *testing.T) {
	for name, end := range map[string]func(*backlog.Run){
		"ended":   func(run *backlog.Run) { run.Ended = new(time.Now()) },
		"stopped": func(run *backlog.Run) { run.Stop = backlog.StopWithdrawn },
	} {
		onBench(t, func(b bench) {
			run := b.startRun(b.newProject(), backlog.Worker)
			read, write := attemptOf(run.ID, run.Dir, "ls"), attemptOf(run.ID, run.Dir, "Write a")
			query := Query{Agent: read.Agent, Call: read.Call, Key: "k"}
			if got, _ := b.Query(b.t.Context(), query); got.Verdict != call.Allow || !b.Gates(run.ID) {
				t.Fatalf("a live run's read: %+v", got)
			}
			waiting := b.put(write)
			end(run)
			b.save(run)

			b.must(b.Decide(Decision{Request: b.onlyPending().ID, Word: "allow"}))
			replayed, err := b.Query(b.t.Context(), query)
			b.must(err)
			prompted, err := b.Prompt(b.t.Context(), read)
			b.must(err)
			opened, err := b.Open(read.Agent, read.Call, "")
			b.must(err)
			for door, got := range map[string]Answer{
				"approval": <-waiting, "replay": replayed.Answer, "prompt": prompted, "request": {Reason: opened.AnswerReason},
				"hook": <-b.put(read), "subagent": <-b.put(attemptOf(run.ID+"/a1", run.Dir, "ls")), "unknown run": <-b.put(attemptOf(backlog.NewRunID(), run.Dir, "ls")),
			} {
				if got.Verdict != call.Deny || got.Reason != runOver {
					t.Errorf("%s, %s: got %s %q", name, door, got.Verdict, got.Reason)
				}
			}
			if working, _ := b.store.Read().WorkingAgents(); len(working) > 0 || b.Gates(run.ID) {
				t.Errorf("%s: its calls have brought back %d cards", name, len(working))
			}
		})
	}
}

func TestRunWaitsForHoursWithNobodyThere(t *testing.T) {
	onBench(t, func(b bench) {
		project := b.newProject()
		run := b.startRun(project, backlog.Worker)
		waiting := b.put(attemptOf(run.ID, run.Dir, "Write src/a.go"))
		time.Sleep(11 * time.Hour)
		b.must(b.Decide(Decision{Request: b.onlyPending().ID, Word: "allow", Scope: grant.Hour}))
		if got := <-waiting; got.Verdict != call.Allow {
			t.Errorf("after 11 hours: got %+v", got)
		}
		// The grant is the project's, so another task in another worktree does not ask again.
		other := b.startRun(project, backlog.Worker)
		b.expect(attemptOf(other.ID, other.Dir, "Write src/b.go"), call.Allow, "granted")
		b.expect(attemptOf(other.ID, other.Dir, "Write "+project+"/src/b.go"), call.Deny, "changes nothing outside")
		b.expect(attemptOf(other.ID, other.Dir, "Write docs/a.md"), call.Deny, noAnswer)
	})
}

func TestTaskBudgetStopsTheRun(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("config.json", `{"mode": "shadow", "tasks": {"budget_eur": 3}}`)
		run := b.startRun(b.newProject(), backlog.Worker)
		b.must(b.store.Update(func(tx *store.Tx) error {
			return tx.SaveTask(&backlog.Task{ID: run.Task, Project: run.Project, Priority: backlog.Medium, Cost: cost.Euro})
		}))
		spend := func(sid string, euros cost.Nanos) {
			b.expect(attemptOf(sid, run.Dir, "ls"), call.Pass, "")
			b.must(b.store.Update(func(tx *store.Tx) error {
				usage, err := tx.Usage(sid)
				b.must(err)
				usage.Cost = euros * cost.Euro
				return tx.SaveUsage(usage)
			}))
		}
		spend(run.ID, 2)
		spend(run.ID+"/a1", 1)
		b.expect(attemptOf(run.ID, run.Dir, answerTool), call.Pass, "")
		got := b.expect(attemptOf(run.ID, run.Dir, "ls"), call.Deny, budgetSpent)
		if stored, _ := b.store.Read().Run(run.ID); !got.Stop || stored.Stop != backlog.StopBudget {
			t.Errorf("the agent is stopped: %v; the run: %q", got.Stop, stored.Stop)
		}
	})
}

func TestRunOnlyReadsWithNoBroker(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("config.json", `{"mode": "shadow"}`)
		b.configure("policy.json", allowAll)
		dir := b.newProject()
		for text, want := range map[string]call.Verdict{"ls": call.Pass, "Write a": call.Deny} {
			if got := Offline(attemptOf(backlog.NewRunID(), dir, text), b.book, spool.Dir(t.TempDir()), "it is down"); got.Verdict != want {
				t.Errorf("%s: got %+v, want %s", text, got, want)
			}
		}
	})
}
