package settings

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/reference"
)

func mustParse(t *testing.T, text string, base Settings) Settings {
	t.Helper()
	s, err := Parse("config.json", []byte(text), base)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var noFlows = Flows{Routes: map[string][]Member{}, Sessions: Sessions{RetentionDays: 30}}

var usualTasks = Tasks{
	WIP: 2, MaxRework: 3, Worktrees: "auto", Checks: []string{}, Lease: time.Minute, Backoff: 5 * time.Second,
	Retries: map[string]int{"infrastructure": 2, "lease_expiry": 1, "timeout": 1, "malformed": 0, "functional": 0},
	TimeLimits: map[string]time.Duration{
		"planner": 5 * time.Minute, "worker": 30 * time.Minute, "reviewer": 10 * time.Minute, "verifier": 10 * time.Minute, "check": 30 * time.Minute,
	},
}

func TestDefault(t *testing.T) {
	got := Default()
	if s, ok := got.Specialist("agent-board:auditor"); !ok || s.Role != RoleRead {
		t.Errorf("the plugin's auditor is %+v", s)
	}
	got.Display = Display{}
	want := Settings{Mode: Enforce, Preset: Careful, Routing: RouteBoth, GatedTools: []string{"Write", "Edit", "Bash"}, GateTimeout: 5 * time.Minute}
	want.Retention = Retention{Agents: 90 * 24 * time.Hour, LiveEntries: 200_000}
	want.Flows, want.Risk, want.StopCheck = noFlows, Risk{Mode: RiskOff}, StopCheck{MaxBlocks: 3}
	want.Tasks = usualTasks
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLayers(t *testing.T) {
	user := mustParse(t, `{"mode": "Shadow", "gated_tools": [], "wip_limit": {"agents": 3, "cost_eur": 0.1, "foundational_cost_eur": 2}}`, Default())
	if want := (WIP{3, cost.Euro / 10, 2 * cost.Euro}); user.WIP != want {
		t.Errorf("got %+v, want %+v", user.WIP, want)
	}
	got := mustParse(t, `{"preset": "follow", "approval_routing": "claude-code", "gate_timeout_seconds": 1.5, "wip_limit": 4, "retention": {"archive_mb": 5}}`, user)
	got.Display = Display{}
	want := Settings{Mode: Shadow, Preset: Follow, Routing: RouteHost, GatedTools: []string{}, GateTimeout: 1500 * time.Millisecond, WIP: WIP{Agents: 4}}
	want.Retention = Retention{Agents: 90 * 24 * time.Hour, LiveEntries: 200_000, ArchiveBytes: 5e6}
	want.Flows, want.Risk, want.StopCheck = noFlows, Risk{Mode: RiskOff}, StopCheck{MaxBlocks: 3}
	want.Tasks = usualTasks
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, err := Parse("config.json", []byte(`{"mode": "shadow", "preset": 1}`), Default()); err == nil || got.Mode != Enforce {
		t.Errorf("a broken file was half applied: %s, %v", got.Mode, err)
	}
}

func TestProfiles(t *testing.T) {
	s := mustParse(t, `{"project": "Atlas", "profiles": {
		"_comment": "two teams",
		"maps":  {"specialists": [{"id": "scout", "role": "READ", "model": "owl"}, {"id": "p:scout", "role": "write"}]},
		"notes": {"specialists": [{"id": "scribe", "role": "write"}]}}}`, Default())
	for agentType, role := range map[string]string{"scout": RoleRead, "q:scout": RoleRead, "p:scout": RoleWrite, "scribe": "", "auditor": "", "": ""} {
		if got, ok := s.Specialist(agentType); got.Role != role || ok != (role != "") {
			t.Errorf("%q: got %+v, %v", agentType, got, ok)
		}
	}
	if _, ok := mustParse(t, `{"active_profile": "notes"}`, s).Specialist("scribe"); !ok {
		t.Error("a later layer could not choose a profile of its base")
	}
	if got := s.Unpriced(nil); len(got) != 1 || !strings.HasPrefix(got.Error(), `config.json:3:70: model "owl" has no price`) {
		t.Errorf("got %v", got)
	}
}

func TestDisplayJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{}`: `{"active_profile":null,"columns":null,"profiles":{},"project":null,"wip_limit":null}`,
		`{"project": "P", "wip_limit": 2, "columns": ["done"], "profiles": {"a": {"specialists": [{"id": "x", "role": "Read"}]}}}`: `{"active_profile":"a","columns":["done"],"profiles":{"a":{"specialists":[{"id":"x","role":"read"}]}},"project":"P","wip_limit":2}`,
	} {
		if got, _ := json.Marshal(mustParse(t, text, Settings{}).Display); string(got) != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestProblems(t *testing.T) {
	team := func(specialists string) string {
		return `{"profiles": {"p": {"units": ["Maps"], "specialists": [` + specialists + `]}}}`
	}
	const warning, failure = true, false
	for _, tc := range []struct {
		text  string
		loads bool
		want  string
	}{
		{`[]`, failure, "the file must be an object, not a list"},
		{`{"mode": "enforced"}`, failure, `did you mean "enforce"?`},
		{`{"gated_tool": []}`, failure, `did you mean "gated_tools"?`},
		{`{"gated_tools": "Bash"}`, failure, "must be a list"},
		{`{"gated_tools": null}`, failure, "must be a list"},
		{`{"gate_timeout_seconds": 0}`, failure, "must be from 1 to 86000"},
		{`{"gate_timeout_seconds": 86001}`, failure, "must be from 1 to 86000"},
		{`{"wip_limit": "5"}`, failure, "must be a number or an object"},
		{`{"wip_limit": 1.5}`, failure, "whole number"},
		{`{"columns": ["todo"]}`, failure, `unknown column "todo"`},
		{`{"active_profile": "defualt"}`, failure, `did you mean "default"?`},
		{team(``), failure, "no specialists"},
		{team(`{"role": "read"}`), failure, `this specialist has no "id"`},
		{team(`{"id": "a", "role": "read"}, {"id": "a", "role": "read"}`), failure, "used twice"},
		{team(`{"id": "a", "role": "boss"}`), failure, `unknown role "boss"`},
		{team(`{"id": "a", "role": "read", "unit": "Mpas"}`), failure, `did you mean "Maps"?`},
		{team(`{"id": "a", "role": "read"}`), warning, `has no "label"`},
		{team(`{"id": "a", "role": "read"}`), warning, `has no "color"`},
		{team(`{"id": "a", "role": "effect"}`), warning, "none to verify"},
		{`{"profiles": {}}`, warning, "no profiles"},
		{`{"wip_limit": {"cost_eur": 1}}`, warning, "number of agents"},
		{`{"gated_tools": ["bash"]}`, warning, `did you mean "Bash"?`},
		{`{"gated_tools": ["Write,Edit"]}`, warning, "the name of one tool"},
		{`{"broker_url": "http://127.0.0.1:9"}`, warning, "broker_url has no effect"},
	} {
		s, err := Parse("config.json", []byte(tc.text), Default())
		got := s.Warnings.Error()
		if err != nil {
			got = err.Error()
		}
		if (err == nil) != tc.loads || !strings.Contains(got, tc.want) {
			t.Errorf("%s: got %q (error: %v), want %s", tc.text, got, err != nil, tc.want)
		}
	}
}

func TestParsePreset(t *testing.T) {
	if got, err := ParsePreset("Standard"); got != Standard || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := ParsePreset("carefull"); err == nil || !strings.Contains(err.Error(), `did you mean "careful"?`) {
		t.Errorf("got %v", err)
	}
}

func TestReferenceFiles(t *testing.T) {
	data := reference.Read(t, "fixtures/agent-board/config.json")
	s := mustParse(t, string(data), Default())
	if s.Warnings != nil || s.Routing != RouteBoard || s.WIP.Agents != 5 {
		t.Errorf("got %+v", s)
	}
	var file, reply map[string]any
	text, _ := json.Marshal(s.Display)
	if json.Unmarshal(data, &file) != nil || json.Unmarshal(text, &reply) != nil || len(reply) != 5 {
		t.Fatalf("got the reply %s", text)
	}
	for key, got := range reply {
		if !reflect.DeepEqual(got, file[key]) {
			t.Errorf("%s: got %v, want %v", key, got, file[key])
		}
	}
	for _, name := range []string{"dev", "legal", "finanzas", "soporte-it"} {
		if problems := CheckProfile(name, reference.Read(t, "fixtures/agent-board/profiles/"+name+".json")); problems != nil {
			t.Error(problems)
		}
	}
}
