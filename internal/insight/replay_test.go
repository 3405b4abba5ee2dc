package insight

import (
	"strings"
	"testing"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/transcript"
)

// outcome returns the new verdict on a log's one call, or why there is none.
func outcome(r Replayed) string {
	if len(r.NotReplayable) > 0 {
		return r.NotReplayable[0].Name
	}
	return map[Totals]string{{Deny: 1}: "deny", {Ask: 1}: "ask", {Pass: 1}: "pass", {Allow: 1}: "allow"}[r.After]
}

func TestReplayRebuildsOrGivesUp(t *testing.T) {
	const (
		allowMake  = `{"command": "make", "decision": "allow"}`
		denyVault  = `{"path": "vault/**", "decision": "deny"}`
		allowMCP   = `{"tool": "mcp__*", "decision": "allow"}`
		underTen   = `{"tool": "mcp__*", "decision": "allow", "ask_if": [{"field": "count", "op": ">", "value": 10}]}`
		notTimeout = `{"command": "make", "decision": "allow", "ask_if": [{"field": "timeout", "op": ">", "value": 10}]}`
	)
	long := strings.Repeat("word ", 20)
	for _, c := range []struct{ call, rules, want string }{
		{"make test", allowMake, "allow"},
		{`Bash {"command": "make test", "description": "` + long + `"}`, allowMake, "allow"},
		{`Bash {"command": "make test", "description": "` + long + `"}`, notTimeout, string(NoInput)},
		{`Bash {"command": "make test", "timeout": 60}`, notTimeout, "ask"},
		{`Monitor {"description": "make test"}`, allowMake, string(NoInput)},
		{"make test # wait…", allowMake, "allow"},
		{"make test # " + strings.Repeat(long, 30) + "\nrm -r src", allowMake, string(CutShort)},
		{"make test # token=" + strings.Repeat("x", 9000) + "\nrm -r src", allowMake, string(CutShort)},
		{"make test # token=hunter2", allowMake, "allow"},
		{`echo token="a$(rm -r src)"`, "", string(Masked)},
		{`Write {"content": "x · file_path=y", "file_path": "vault/a"}`, denyVault, "deny"},
		{`NotebookEdit {"new_source": "` + long + `", "notebook_path": "vault/a.ipynb"}`, denyVault, "deny"},
		{`Grep {"pattern": "` + long + `", "path": "vault", "-n": true}`, denyVault, "deny"},
		{`Grep {"pattern": "x", "path": "vault/` + long + `"}`, denyVault, string(NoInput)},
		{`Grep {"pattern": "x", "path": "vault", "-A": 1, "-B": 1, "-i": true, "-n": true}`, denyVault, string(NoInput)},
		{`mcp__db__trim {"count": 5, "dry": false}`, underTen, "allow"},
		{`mcp__db__trim {"count": 50}`, underTen, "ask"},
		{`mcp__db__trim {"count": 5, "note": "` + long + `"}`, underTen, string(NoInput)},
		{`mcp__db__trim {"count": 5, "note": "` + long + `"}`, allowMCP, "allow"},
		{`mcp__fs__put {"content": "` + long + `", "path": "vault/` + long + `"}`, denyVault, "deny"},
		{`mcp__fs__put {"paths": ["vault/a"]}`, denyVault, string(NoInput)},
		{`mcp__fs__put {"a": 1, "b": 2, "c": 3, "d": 4, "file": "vault/a"}`, denyVault, string(NoInput)},
	} {
		l := newLog(t)
		l.call(c.call)
		if got := outcome(l.replay(c.rules)); got != c.want {
			t.Errorf("%.80s: got %q, want %q", c.call, got, c.want)
		}
	}
}

func TestReplayKeepsWhatRulesDoNotDecide(t *testing.T) {
	const allowMake = `{"command": "make", "decision": "allow"}`
	granted := func(e *audit.Entry) { e.Decision, e.Source, e.Request = call.Allow, judge.ByGrant, "" }
	for _, c := range []struct {
		name        string
		edit        func(*audit.Entry)
		rules, want string
	}{
		{"a grant", granted, "", "allow"},
		{"a grant under a new denial", granted, `{"command": "make", "decision": "deny"}`, "deny"},
		{"a guard that the log cannot explain", func(e *audit.Entry) { e.Source, e.Rule = judge.ByGuard, "settings" }, allowMake, "ask"},
		{"no broker", func(e *audit.Entry) { e.Offline = true }, allowMake, "pass"},
		{"an API client", func(e *audit.Entry) { e.Project = "" }, allowMake, string(NotByRules)},
		{"a quota", func(e *audit.Entry) { e.Source = byQuota }, allowMake, string(NotByRules)},
	} {
		l := newLog(t)
		c.edit(l.call("make"))
		if got := outcome(l.replay(c.rules)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestReplayFollowsTheLifeOfAGrant(t *testing.T) {
	l := newLog(t)
	grant := func(event audit.Event, id, scope, sid string) {
		l.add(audit.Entry{Event: event, Rule: id, Project: appFolder, Sid: sid, Summary: `make … (read, build), for the scope "` + scope + `"`})
	}
	grant(audit.Grant, "g1", "agent", "another")
	l.call("make")
	grant(audit.Grant, "g2", "project", "")
	l.call("make check")
	grant(audit.Revoke, "g2", "project", "")
	l.call("make")
	grant(audit.Grant, "g3", "hour", "")
	late := l.call("make")
	late.Time = late.Time.Add(2 * time.Hour)
	if got := l.replay(""); got.After != (Totals{Ask: 3, Allow: 1}) || got.Changes[0].Groups[0].Example != "make check" {
		t.Errorf("got %+v", got)
	}
}

func TestReplayAsksAfterASecret(t *testing.T) {
	const allowPush = `{"command": "git push", "decision": "allow"}`
	l := newLog(t)
	l.deny("cat .env")
	l.call("git push origin early") // still waiting when the secret is read
	l.approve("cat .env")
	l.call("git push origin late").Sid = "s/subagent"
	l.call("git push origin apart").Sid = "other"
	if got := l.replay(allowPush).After; got != (Totals{Ask: 3, Allow: 2}) {
		t.Errorf("from the log: got %+v", got)
	}

	calls := func(yield func(transcript.ToolCall, error) bool) {
		for _, line := range []string{"a:git push", "a:cat .env", "a:git push", "b:git push"} {
			session, command, _ := strings.Cut(line, ":")
			yield(transcript.ToolCall{Call: callOf(command), Session: session}, nil)
		}
	}
	got, _ := Replay(FromTranscripts(calls, nil), Filter{}, rulesWith(t, allowPush+`, {"effect": "secret", "decision": "deny"}`), rulesWith(t, allowPush))
	if got.After != (Totals{Deny: 1, Allow: 3}) || *got.Current != (Totals{Ask: 2, Allow: 2}) {
		t.Errorf("from transcripts: got %+v and, for the current rules, %+v", got.After, got.Current)
	}
}

func BenchmarkReplay(b *testing.B) {
	l := newLog(b)
	for range 500 {
		l.approve("go test ./... && git status", `Edit {"file_path": "src/a.go"}`)
	}
	records := l.records()
	for b.Loop() {
		if _, err := Replay(records, Filter{}, l.book, nil); err != nil {
			b.Fatal(err)
		}
	}
}
