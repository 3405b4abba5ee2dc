//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
)

func TestClaudeWorksOnAnotherMachineUnderItsGate(t *testing.T) {
	w := newWorkshop(t, `"land": "auto"`)
	east := w.joined("east", overSSH)
	east.Configure("policy.json", `{}`)
	east.Configure("config.json", `{"preset": "standard"}`)
	c := newTaskClaude(t, east.Rig, map[string]fakeapi.Script{
		"planner_Greeting":  oneByOne(saves("plan.txt", "A plan\n"), plansIt),
		"worker_Greeting":   oneByOne(writes(east.Rig, "outside.txt"), saves("greet.sh", "echo hello\n"), runs("sh greet.sh"), deliversIt),
		"reviewer_Greeting": oneByOne(runs("rm greet.sh"), approvesIt),
	})
	east.access = slices.Concat(east.access, c.env, []string{"AGENT_BOARD_OP_TOKEN="}) // which leaves it the worker's token
	id := w.add("Greeting", "--check", "sh greet.sh")
	_, wait := east.start("worker", "--until-idle")

	asked := w.AwaitPending(1)[0]
	card := w.Cards()[asked.Sid]
	equal(t, "who asks what", card.Kind+" of "+card.Job+" on "+asked.Machine+": "+asked.Detail, "worker of Greeting on east: sh greet.sh")
	w.person.do("approve", asked.ID)
	w.AwaitTask(id, backlog.Done)
	wait()

	c.expectTold("planner_Greeting", 0, "planner is read-only")
	c.expectTold("worker_Greeting", 0, "changes nothing outside "+filepath.Join(east.Project, ".agentboard-worktrees", id))
	c.expectTold("worker_Greeting", 2, "hello")
	c.expectTold("reviewer_Greeting", 0, "reviewer is read-only")
	_, err := os.Stat(filepath.Join(east.Project, "outside.txt"))
	equal(t, "the file outside is missing", os.IsNotExist(err), true)
	equal(t, "main", w.files("main"), "README.md greet.sh")
	equal(t, "the machine's log names who approved", slices.ContainsFunc(east.Chain(), func(e rig.Entry) bool { return e.Request == asked.ID && e.Operator == "on-call" }), true)
	for _, run := range w.Task(id).Runs {
		if backlog.Schema(run.Role) != nil && (run.Tokens == 0 || run.Cost == 0 || run.Coverage != "full" || (run.WaitedMS > 0) != (run.Role == backlog.Worker)) {
			t.Errorf("a run: %+v", run)
		}
	}
}
