package insight

import (
	"bytes"
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/config"
	"agentboard/internal/describe"
	"agentboard/internal/guard"
	"agentboard/internal/judge"
	"agentboard/internal/policy"
)

const appFolder = "/home/u/app"

// rulesWith returns the default settings with some policy rules, on a machine with no files.
func rulesWith(tb testing.TB, rules string) Rulebook {
	tb.Helper()
	parsed, err := policy.Parse("policy.json", []byte(`{"rules": [`+rules+`]}`))
	if err != nil {
		tb.Fatal(err)
	}
	defaults := config.NewLoader(config.HomePaths(tb.TempDir()), "").Current()
	return func(call.Call) judge.Rules {
		return judge.Rules{
			Settings: defaults.Settings, Policy: parsed, Project: judge.Project{Key: appFolder, Roots: []string{appFolder}},
			Machine: describe.Env{Home: "/home/u", Files: cleanFiles{}, Programs: defaults.Programs}, Places: guard.Places{Home: "/home/u"},
		}
	}
}

type cleanFiles struct{ noFiles }

func (cleanFiles) Resolve(name string) string { return path.Clean(name) }

// callOf reads a shell command, or a tool's name followed by its input.
func callOf(text string) call.Call {
	c := call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", text), Cwd: appFolder, Project: appFolder}
	if tool, rest, _ := strings.Cut(text, " "); strings.HasPrefix(rest, `{"`) {
		c.Tool = tool
		c.Input, _ = canon.Parse([]byte(rest))
	}
	return c
}

// A madeLog is a log such as the gate writes under the default rules.
type madeLog struct {
	tb      testing.TB
	book    Rulebook
	entries []audit.Entry
}

func newLog(tb testing.TB) *madeLog { return &madeLog{tb: tb, book: rulesWith(tb, "")} }

func (l *madeLog) add(e audit.Entry) *audit.Entry {
	e.Time = time.Unix(int64(1e9+len(l.entries)), 0)
	l.entries = append(l.entries, e)
	return &l.entries[len(l.entries)-1]
}

func (l *madeLog) call(text string) *audit.Entry {
	c := callOf(text)
	r := judge.Call(c, l.book(c))
	e := audit.Entry{
		Event: audit.Call, Decision: r.Verdict, Source: r.Source, Rule: r.Rule, Reason: r.Reason, Effects: r.Effects, Destructive: r.Destructive,
		Tool: c.Tool, Summary: audit.Summary(c), Detail: audit.Detail(c), PayloadHash: c.Hash(), Sid: "s", Project: appFolder,
	}
	if r.Verdict == call.Ask {
		e.Request = fmt.Sprint("r", len(l.entries))
	}
	return l.add(e)
}

// then adds entries about the last call, each given as "event decision source outcome".
func (l *madeLog) then(events ...string) {
	e := l.entries[len(l.entries)-1]
	for _, event := range events {
		words := append(strings.Fields(event), "")
		e.Event, e.Source, e.Outcome = audit.Event(words[0]), words[2], words[3]
		if err := e.Decision.UnmarshalText([]byte(words[1])); err != nil {
			l.tb.Fatal(err)
		}
		l.add(e)
	}
}

func (l *madeLog) approve(texts ...string) {
	for _, text := range texts {
		l.call(text)
		l.then("decision allow operator")
	}
}

func (l *madeLog) deny(text string) {
	l.call(text)
	l.then("decision deny operator")
}

func (l *madeLog) records() Records {
	var text []byte
	for i, e := range l.entries {
		line, _ := e.Seal(int64(i), audit.Genesis)
		text = append(append(text, line...), '\n')
	}
	return func(yield func(*Record, error) bool) {
		FromLog(audit.Lines(bytes.NewReader(text)), func(err error) { l.tb.Error(err) })(yield)
	}
}

func (l *madeLog) replay(rules string) Replayed {
	report, err := Replay(l.records(), Filter{}, rulesWith(l.tb, rules), nil)
	if err != nil {
		l.tb.Fatal(err)
	}
	return report
}

func TestAnswers(t *testing.T) {
	for events, want := range map[string]Answer{
		"expiry ask gate":                                                Unanswered,
		"decision allow grant":                                           Unanswered,
		"withdrawn ask gate":                                             Unanswered,
		"decision allow operator":                                        Approved,
		"handoff ask gate, decision allow terminal ran":                  Approved,
		"withdrawn deny gate, decision allow terminal ran":               Approved,
		"decision allow operator unconfirmed, outcome allow host ran":    Approved,
		"decision allow operator unconfirmed, outcome deny host refused": Dismissed,
		"withdrawn deny gate":                                            Dismissed,
		"decision deny terminal refused":                                 Denied,
		"decision deny operator unconfirmed, outcome allow terminal ran": Denied,
	} {
		l := newLog(t)
		l.call("make")
		l.then(strings.Split(events, ", ")...)
		var got []Answer
		for r, err := range l.records() {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, r.Answer)
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %v, want %v", events, got, want)
		}
	}
}

func TestADenialOutlivesTheWaitForIt(t *testing.T) {
	l := newLog(t)
	first := *l.call("make")
	for range 17 {
		l.call("go vet").Payload = new(canon.Object).Set("command", "go vet").Set("filler", strings.Repeat("x", maxWaiting/16))
	}
	first.Event, first.Decision, first.Source = audit.Decision, call.Deny, byOperator
	l.add(first)
	if got := l.replay(`{"command": "make", "decision": "allow"}`); got.Calls != 18 || Sum(got.Denied) != 1 {
		t.Errorf("got %d calls and the warnings %v", got.Calls, got.Denied)
	}
}

func TestAFullTallyStillCounts(t *testing.T) {
	var counts tally
	for i := range maxGroups + 5 {
		counts.add(fmt.Sprint(i), &Record{Detail: "x"}, "")
	}
	if got := counts.sorted(); len(got) != maxGroups+1 || got[0].Name != Other || got[0].Calls != 5 {
		t.Errorf("got %d groups, the first %+v", len(got), got[0])
	}
}

func TestShadowListsEachRefusalAndFilters(t *testing.T) {
	l := newLog(t)
	for _, text := range []string{"make old", "rm -rf /", "rm -rf ~", "rm -rf ~", "git clean -fd", "ls"} {
		l.call(text).Mode = "shadow"
	}
	l.call("make enforced")
	got, err := Shadow(l.records(), Filter{Since: l.entries[1].Time}, l.book)
	if err != nil || got.Totals != (Totals{Deny: 3, Ask: 1, Allow: 1}) || len(got.Denials) != 2 || len(got.Destructive) != 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}
