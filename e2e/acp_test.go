package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"agentboard/internal/backlog"
	"agentboard/internal/executor"
	"agentboard/internal/process"
	"agentboard/internal/rig"
)

// An acpRun is a run of a real broker, played by the scripted ACP agent.
type acpRun struct {
	*rig.Rig
	part       executor.Part
	script     string
	transcript strings.Builder
	groups     []int
}

func claimForACP(t *testing.T, role backlog.Role) *acpRun {
	r := &acpRun{Rig: rig.New(t)}
	r.Configure("config.json", `{"tasks": {"lease_seconds": 600}}`) // nothing renews it
	r.Serve()
	id := r.AddTask("Tidy the notes", backlog.Patch{})
	if role == backlog.Worker {
		r.Run("task", "acceptance", "add", id, "--item", "They are tidy")
		r.Run("task", "move", id, "ready")
	}
	w, err := r.Operator().Enlist(t.Context(), backlog.Presence{ID: "test", Project: r.Project})
	r.Must(err)
	offer, err := w.Claim(t.Context(), backlog.Claim{Run: backlog.NewRunID()})
	r.Must(err)
	_, err = w.Beat(t.Context(), offer.Assignment.Run.ID, backlog.Beat{Dir: r.Project})
	r.Must(err)
	equal(t, "the role", offer.Assignment.Run.Role, role)
	r.script = filepath.Join(r.UserHome, "script.json")
	r.part = executor.Part{Assignment: offer.Assignment, Root: r.Project, Dir: r.Project, Transcript: &r.transcript, Spawned: func(group int) { r.groups = append(r.groups, group) }}
	return r
}

// start plays the run, with more keys for its server. What it returns waits for the end.
func (r *acpRun) start(ctx context.Context, script acpScript, server, profile fields) func() backlog.Result {
	self, err := os.Executable()
	r.Must(err)
	entry, actor := fields{"command": self, "env": fields{actorVariable: "${HOME}/script.json"}}, fields{"backend": fields{"type": "acp", "target": "actor"}}
	maps.Copy(entry, server)
	maps.Copy(actor, profile)
	steps, _ := json.Marshal(script)
	profiles, _ := json.Marshal(fields{
		"servers": fields{"actor": entry}, "profiles": fields{"actor": actor}, "roles": fields{string(r.part.Assignment.Run.Role): fields{"default_profile": "actor"}},
	})
	r.Write(r.script, string(steps))
	r.part.Assignment.Files = map[string]string{"user/profiles.yaml": string(profiles)}
	result := make(chan backlog.Result, 1)
	go func() {
		result <- executor.Agents{Home: r.Home, Env: append([]string{"AGENT_BOARD_OP_TOKEN=" + rig.Token}, r.Env...)}.Play(ctx, r.part)
	}()
	return func() backlog.Result { return <-result }
}

func (r *acpRun) play(t *testing.T, turns ...[]acpStep) func() backlog.Result {
	return r.start(t.Context(), acpScript{Turns: turns}, nil, nil)
}

// heard returns all that the agent was told, and in short the answers to its requests.
func (r *acpRun) heard() (all string, answers []string) {
	data, _ := os.ReadFile(r.script + ".log")
	for line := range strings.Lines(string(data)) {
		if m := gjson.Parse(line); m.Get("id").Exists() && !m.Get("method").Exists() {
			answers = append(answers, m.Get(`[result.outcome.optionId,result.content,result.output,result.exitCode,error.message].0`).String())
		}
	}
	return string(data), answers
}

func (r *acpRun) file(name string) string {
	data, err := os.ReadFile(filepath.Join(r.Project, name))
	if err != nil {
		return "missing"
	}
	return string(data)
}

// decide answers the next request, and returns its tool and reason.
func (r *acpRun) decide(decision string) string {
	request := r.AwaitPending(1)[0]
	r.Decide(request.ID, decision, "not that one")
	return request.Tool + ": " + request.Reason
}

var acpAnswer = acpStep{Say: "Done.\n```json\n{\"ok\": false, \"blocked_reason\": \"that is all\"}\n```"}

func permission(id string, call fields, kinds ...string) acpStep {
	if kinds == nil {
		kinds = []string{"allow_always", "reject_always", "allow_once", "reject_once"}
	}
	var options []fields
	for _, kind := range kinds {
		options = append(options, fields{"optionId": kind, "name": "Yes", "kind": kind})
	}
	return acpStep{Method: "session/request_permission", Params: fields{"toolCall": rig.With(call, "toolCallId", id), "options": options}}
}

func execute(command string) fields {
	return fields{"kind": "execute", "rawInput": fields{"command": command}}
}

func editOf(path, before, after string) fields {
	return fields{"kind": "edit", "content": []fields{{"type": "diff", "path": path, "oldText": before, "newText": after}}}
}

func completed(id string) acpStep {
	return acpStep{Update: fields{"sessionUpdate": "tool_call_update", "toolCallId": id, "status": "completed"}}
}

func succeeded(t *testing.T, result backlog.Result) backlog.Result {
	t.Helper()
	if result.Failure != nil {
		t.Fatalf("the run failed: %+v", *result.Failure)
	}
	return result
}

func TestTheGateAnswersAnACPAgent(t *testing.T) {
	t.Parallel()
	r := claimForACP(t, backlog.Worker)
	r.Configure("policy.json", `{"default": "allow"}`)
	r.Write("a", "") // for the call that the agent only pretends to make
	wait := r.play(t, []acpStep{
		permission("1", execute("ls")),
		permission("2", execute("ls"), "allow_always", "reject_once"),
		{Update: rig.With(execute("touch a"), "sessionUpdate", "tool_call", "toolCallId", "3", "title", "Make a")},
		permission("3", fields{}), completed("3"),
		permission("4", execute("touch b")),
		permission("5", fields{"title": "ls", "kind": "execute"}),
		permission("6", fields{"kind": "fetch", "rawInput": fields{"url": "https://example.com"}}),
		permission("7", editOf(r.UserHome+"/notes", "", "x")),
		permission("8", fields{"kind": "execute", "rawInput": fields{"command": "touch c", "cwd": r.UserHome}}),
		permission("9", fields{"kind": "read", "locations": []fields{{"path": "notes"}}}),
		acpAnswer,
	})
	sid := r.AwaitPending(1)[0].Sid
	card := r.Cards()[sid]
	equal(t, "the card", fmt.Sprintf("%s %s %s %s %v", sid, card.Host, card.Kind, card.Job, card.Own), r.part.Assignment.Run.ID+" acp worker Tidy the notes false")
	contains(t, "a call that was described earlier", r.decide("allow"), "Bash: ")
	r.decide("deny")
	contains(t, "a title alone", r.decide("deny"), "acp:execute: the agent does not say exactly")
	contains(t, "what the gate passes", r.decide("allow"), "WebFetch: the host's own permission rules ask")
	result := succeeded(t, wait())

	all, answers := r.heard()
	equal(t, "the answers", strings.Join(answers, " "), "allow_once reject_once allow_once reject_once reject_once allow_once reject_once reject_once allow_once")
	equal(t, "the operator's token in its environment", strings.Contains(all, rig.Token), false)
	contains(t, "the transcript", r.transcript.String(), "[gate] refuses Bash touch b: denied by the operator: not that one\n")
	equal(t, "the routing", fmt.Sprintf("%s %s %s %s %d", result.Profile, result.Backend, result.BackendTarget, result.Coverage, result.Tokens), "actor acp actor asks 100")
	card = r.Cards()[sid]
	equal(t, "the card at the end", fmt.Sprintf("%s %d %d", card.State, card.Tokens, card.Unreviewed), "finished 100 1")
}

func TestAnACPAgentsFilesAndTerminalsPassTheGateOnce(t *testing.T) {
	t.Parallel()
	r := claimForACP(t, backlog.Worker)
	r.Write("notes", "one\ntwo\nthree\n")
	r.Write(".env", "KEY=1")
	notes := r.Project + "/notes"
	write := func(path, content string) acpStep {
		return acpStep{Method: "fs/write_text_file", Params: fields{"path": path, "content": content}}
	}
	run := acpStep{Method: "terminal/create", Params: fields{"command": "echo early; touch made; echo late; exit 4", "outputByteLimit": 5}}
	wait := r.play(t, []acpStep{
		{Method: "fs/read_text_file", Params: fields{"path": notes, "line": 2, "limit": 1}},
		{Method: "fs/read_text_file", Params: fields{"path": r.Project + "/none"}},
		{Method: "fs/read_text_file", Params: fields{"path": r.Project + "/.env"}},
		permission("1", editOf(notes, "two", "2")), write(notes, "one\n2\nthree\n"), write(notes, "other"),
		permission("2", editOf(notes, "one", "1")), write(notes, "not what was shown"),
		write(r.Project+"/new/file", "new"), write(r.UserHome+"/outside", "x"),
		permission("3", execute(run.Params["command"].(string))), run, {Method: "terminal/wait_for_exit"}, {Method: "terminal/output"}, run,
		{Method: "terminal/create", Params: fields{"command": "sleep", "args": []string{"600"}}},
		acpAnswer,
	})
	var asked []string
	for _, decision := range strings.Fields("deny allow deny allow deny allow allow deny") {
		tool, _, _ := strings.Cut(r.decide(decision), ":")
		asked = append(asked, tool)
	}
	succeeded(t, wait())
	equal(t, "the requests", strings.Join(asked, " "), "Read Edit Write Edit Write Write Bash Bash")
	_, answers := r.heard()
	const denied = "agentboard: denied by the operator: not that one"
	equal(t, "the reads", strings.Join(answers[:3], "|"), "two\n|Resource not found: "+r.Project+"/none|"+denied)
	contains(t, "the write outside", answers[9], "agentboard: ")
	equal(t, "the command", strings.Join(answers[12:15], "|"), "4|late\n|"+denied)
	equal(t, "the files", r.file("notes")+r.file("new/file")+r.file("made")+r.file("../user/outside"), "one\n2\nthree\nnewmissing")
	equal(t, "process groups", len(r.groups), 3)
	for _, group := range r.groups {
		equal(t, "processes left", len(process.Members(group)), 0)
	}
}

func TestAnACPAgentsRequestOutlivesTheBroker(t *testing.T) {
	t.Parallel()
	r := claimForACP(t, backlog.Worker)
	wait := r.play(t, []acpStep{permission("1", execute("touch a")), acpAnswer})
	id := r.AwaitPending(1)[0].ID
	r.Kill()
	r.Serve()
	r.Decide(id, "allow", "")
	succeeded(t, wait())
	_, answers := r.heard()
	equal(t, "the answer", answers[0], "allow_once")
}

func TestACancelEndsAnACPAgentsProcessesAndItsRequest(t *testing.T) {
	t.Parallel()
	r := claimForACP(t, backlog.Worker)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	wait := r.start(ctx, acpScript{Turns: [][]acpStep{{{Child: true}, permission("1", execute("touch a")), {Hang: true}}}}, nil, nil)
	r.AwaitPending(1)
	cancel()
	equal(t, "the failure", wait().Failure.Category, backlog.Interrupted)
	equal(t, "processes left", len(process.Members(r.groups[0])), 0)
	all, _ := r.heard()
	contains(t, "what it heard", all, `"outcome":"cancelled"`)
	r.AwaitPending(0)
}

func TestHowAnACPAgentsJobEnds(t *testing.T) {
	t.Parallel()
	r := claimForACP(t, backlog.Planner)
	type turns = [][]acpStep
	answers, prose := turns{{acpAnswer}}, []acpStep{{Say: "Looks good to me."}}
	modes := func(ids ...string) fields {
		var all []fields
		for _, id := range ids {
			all = append(all, fields{"id": id, "name": id})
		}
		return fields{"modes": fields{"currentModeId": ids[0], "availableModes": all}}
	}
	models := fields{"configOptions": []fields{{
		"id": "m", "name": "Model", "type": "select", "category": "model", "currentValue": "small",
		"options": []fields{{"name": "S", "value": "small"}, {"name": "L", "value": "large"}},
	}}}
	unasked := rig.With(editOf(r.Project+"/notes", "", "x"), "sessionUpdate", "tool_call", "toolCallId", "1", "title", "Write", "status", "completed")
	r.part.Assignment.BudgetUSD = 1
	for name, c := range map[string]struct {
		script          acpScript
		server, profile fields
		failure, heard  string
	}{
		"repaired":          {script: acpScript{Turns: turns{prose, {acpAnswer}}}, heard: "Your answer cannot be used"},
		"not repaired":      {script: acpScript{Turns: turns{prose, prose}}, failure: "malformed: the reply does not end in a JSON answer"},
		"a flood":           {script: acpScript{Turns: turns{{{Say: "word ", Times: 3000}, {Update: fields{"sessionUpdate": "new_kind"}}, acpAnswer}}}},
		"ends at a refusal": {script: acpScript{Turns: turns{{permission("1", execute("touch a")), {Stop: "cancelled"}}, {acpAnswer}}}, heard: "refused a call: Bash touch a: "},
		"gives up its turn": {script: acpScript{Turns: turns{{{Stop: "cancelled"}}}}, failure: "infrastructure: the ACP agent actor has cancelled"},
		"refuses":           {script: acpScript{Turns: turns{{{Stop: "refusal"}}}}, failure: "functional: "},
		"crashes":           {script: acpScript{Turns: turns{{{Crash: "out of memory"}}}}, failure: "infrastructure: the ACP agent actor has ended in its turn: exit status 3, after: out of memory"},
		"not installed":     {server: fields{"command": "no-such-agent"}, failure: `infrastructure: the ACP agent actor cannot start: "no-such-agent" is not on`},
		"not an agent":      {server: fields{"command": "sleep", "args": []int{600}, "startupTimeoutMs": 50}, failure: "infrastructure: the ACP agent actor has not started within 50ms"},
		"lacks a key":       {server: fields{"env": fields{"KEY": "$NO_SUCH_KEY"}}, failure: "configuration: the server actor needs $NO_SUCH_KEY"},
		"not logged in":     {script: acpScript{Login: true}, failure: "configuration: the ACP agent actor is not logged in"},
		"logs in":           {script: acpScript{Login: true, Turns: answers}, server: fields{"authMethod": "key"}, heard: `"methodId":"key"`},
		"is made to ask":    {script: acpScript{Session: modes("auto", "default"), Turns: answers}, heard: `"modeId":"default"`},
		"has its own modes": {script: acpScript{Session: modes("build", "careful")}, failure: "configuration: the ACP agent actor has the modes [build, careful]"},
		"is given a mode":   {script: acpScript{Session: modes("build", "careful"), Turns: answers}, server: fields{"mode": "careful"}, heard: `"modeId":"careful"`},
		"stops asking": {
			script:  acpScript{Session: modes("default"), Turns: turns{{{Update: fields{"sessionUpdate": "current_mode_update", "currentModeId": "yolo"}}, acpAnswer}}},
			failure: "configuration: the ACP agent actor has left the mode default",
		},
		"is given a model": {script: acpScript{Session: models, Turns: answers}, profile: fields{"model": "large"}, heard: `"value":"large"`},
		"lacks the model":  {script: acpScript{Session: models}, profile: fields{"model": "huge"}, failure: "it has small, large"},
		"writes unasked":   {script: acpScript{Turns: turns{{{Update: unasked}, acpAnswer}}}, failure: "without asking, which a planner may not"},
		"overspends": {
			script:  acpScript{Turns: turns{{{Update: fields{"sessionUpdate": "usage_update", "used": 1, "size": 9, "cost": fields{"amount": 1.5, "currency": "USD"}}}, acpAnswer}}},
			failure: "configuration: it has spent its budget",
		},
		"wants a person": {
			script: acpScript{Turns: turns{{{Method: "elicitation/create", Params: fields{
				"mode": "form", "message": "Which?", "requestedSchema": fields{"type": "object", "properties": fields{}},
			}}, acpAnswer}}},
			failure: "configuration: the ACP agent actor asks for a person's input",
		},
	} {
		if f := r.start(t.Context(), c.script, c.server, c.profile)().Failure; f != nil && c.failure != "" {
			contains(t, name, string(f.Category)+": "+f.Reason, c.failure)
		} else if f != nil || c.failure != "" {
			t.Errorf("%s: the failure is %+v, want %q", name, f, c.failure)
		}
		all, _ := r.heard()
		contains(t, name, all, c.heard)
	}

	r.part.Assignment.Run.ID = backlog.NewRunID()
	contains(t, "a run that the broker does not know", r.play(t, answers...)().Failure.Reason, "was given no work")
}

func TestAWorkerRoutesOnceAndFallsBack(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	self, err := os.Executable()
	r.Must(err)
	for name, steps := range map[string][]acpStep{
		"router": {permission("1", execute("ls")), {Say: `{"profile": "flaky", "reason": "it suits", "confidence": 1}`}},
		"flaky":  {{Crash: "no model"}},
		"steady": {acpAnswer},
	} {
		script, _ := json.Marshal(acpScript{Turns: [][]acpStep{steps}})
		r.Write(filepath.Join(r.UserHome, name), string(script))
	}
	r.Configure("profiles.yaml", fmt.Sprintf(`
servers:
  router: {command: %[1]q, env: {%[2]s: $HOME/router}}
  flaky: {command: %[1]q, env: {%[2]s: $HOME/flaky}}
  steady: {command: %[1]q, env: {%[2]s: $HOME/steady}}
profiles:
  router: {role: planner, backend: {type: acp, target: router}}
  flaky: {role: worker, backend: {type: acp, target: flaky}, fallback: steady}
  steady: {role: worker, backend: {type: acp, target: steady}}
roles: {worker: {default_profile: steady}}
router: {profile: router}`, self, actorVariable))
	id := r.AddTask("Tidy the notes", backlog.Patch{})
	r.Run("task", "acceptance", "add", id, "--item", "They are tidy")
	for _, wantAsked := range []bool{true, false} {
		r.Run("task", "requeue", id, "--to", "ready")
		r.Run("task", "tick")
		runs := r.AwaitTask(id, backlog.Blocked).Runs
		last := runs[len(runs)-1]
		equal(t, "the routing", strings.Join([]string{last.Source, last.FallbackFrom, last.Profile, last.Coverage, last.Session}, " "),
			"policy flaky steady asks "+backlog.Session(last.ID, 1))
		heard, _ := os.ReadFile(r.UserHome + "/router.log")
		equal(t, "the router was asked, and given no tool", strings.Contains(string(heard), `"optionId":"reject_once"`), wantAsked)
		_ = os.Remove(r.UserHome + "/router.log")
	}
	contains(t, "the events", r.Run("task", "events", id, "--json"), `"fallback_from_profile":"flaky"`)
}
