package executor

import (
	"strings"
	"testing"
	"time"

	"agentboard/internal/backlog"
)

func loadProfiles(files map[string]string) (*Profiles, string) {
	ps, problems := LoadProfiles(files, func(key string) string { return key })
	return ps, problems.Error()
}

func TestLaterProfileFilesReplaceWholeEntries(t *testing.T) {
	ps, problems := loadProfiles(map[string]string{
		"user/profiles.yaml": `
servers: {shared: {command: users, args: [-v]}}
profiles:
  mine: {backend: {type: acp, target: shared}}
  both: {backend: {type: claude}, model: opus, description: the user's}
roles: {reviewer: {default_profile: mine}, worker: {default_profile: mine}}
router: {enabled_roles: [], timeout_s: 2.5}`,
		"project/.agentao/acp.json": `{"servers": {"shared": {"command": "projects", "env": {"DEBUG": 1}, "cwd": ".", "autoStart": true, "startupTimeoutMs": 1500}}}`,
		"project/.kanban/agent_profiles.yaml": `
roles: {worker: {default_profile: old}}
profiles:
  old: {role: worker, backend: {type: subagent, target: kanban-worker}, fallback: null, capabilities: [code]}
  both: {role: worker, backend: {type: subagent, target: kanban-worker}, description: the old board's}`,
		"project/profiles.yaml": `profiles: {both: {backend: {type: claude}, description: the project's}}`,
	})
	if problems != "" {
		t.Fatal(problems)
	}
	if both := ps.Named["both"]; both.Description != "the project's" || both.Model != "" || !both.Plays(backlog.Planner) {
		t.Errorf("both is %+v", both)
	}
	if s := ps.Servers["shared"]; s.Shown() != "projects" || s.Env["DEBUG"] != "1" || s.Startup != 1500*time.Millisecond {
		t.Errorf("the server is %+v", s)
	}
	if d := ps.Defaults; d[backlog.Worker] != "old" || d[backlog.Reviewer] != "mine" || d[backlog.Planner] != "claude" {
		t.Errorf("the defaults are %v", d)
	}
	if old := ps.Named["old"]; old.Backend != "claude" || old.Target != "" || old.Coverage() != "full" || ps.Named["mine"].Coverage() != "asks" {
		t.Errorf("old is %+v", old)
	}
	if len(ps.RoutedRoles) != 0 || ps.RouterTimeout != 2500*time.Millisecond {
		t.Errorf("the router has %v and %v", ps.RoutedRoles, ps.RouterTimeout)
	}
}

func TestMistakesInProfiles(t *testing.T) {
	const claude = "backend: {type: claude}"
	for _, c := range []struct{ kind, text, want string }{
		{ProfilesFile, "profile: {}", `1:1: unknown key "profile"`},
		{ProfilesFile, "- a", "must be an object"},
		{ProfilesFile, "profiles: {a: {}}", `this profile has no "backend"`},
		{ProfilesFile, "profiles: {a: }", "must be an object"},
		{ProfilesFile, "profiles: {a: {backend: {type: acb}}}", `unknown backend type "acb"`},
		{ProfilesFile, "profiles: {a: {backend: {type: acp}}}", `has no "target"`},
		{ProfilesFile, "servers: {gemini: {command: g}}\nprofiles: {a: {backend: {type: acp, target: gemni}}}", `2:45: there is no server "gemni"`},
		{ProfilesFile, "profiles: {a b: {" + claude + "}}", "cannot be a profile's name"},
		{ProfilesFile, "profiles: {a: {role: coder, " + claude + "}}", `unknown role "coder"`},
		{ProfilesFile, "profiles: {a: {role: , " + claude + "}}", "not null"},
		{ProfilesFile, "profiles: {a: {role: [], " + claude + "}}", "must not be empty"},
		{ProfilesFile, "profiles: {a: {fallback: b, " + claude + "}}", `there is no profile "b"`},
		{ProfilesFile, "profiles: {a: {fallback: a, " + claude + "}}", "circle: a → a"},
		{ProfilesFile, "profiles: {a: {fallback: b, " + claude + "}, b: {fallback: c, " + claude + "}, c: {fallback: b, " + claude + "}}", "circle: b → c → b"},
		{ProfilesFile, "profiles: {a: {role: worker, fallback: b, " + claude + "}, b: {role: reviewer, " + claude + "}}", `"b" does not play the worker`},
		{ProfilesFile, "roles: {worker: {default_profile: b}}\nprofiles: {b: {role: reviewer, " + claude + "}}", `"b" does not play the worker`},
		{ProfilesFile, "roles: {worker: {default_profile: none}}", `there is no profile "none"`},
		{ProfilesFile, "roles: {worker: }", `the role "worker" has no default`},
		{ProfilesFile, "router: {profile: none}", `there is no profile "none"`},
		{ProfilesFile, "router: {timeout_s: 0}", "must be from"},
		{ProfilesFile, "servers: {s: {command: x, args: [1.10]}}", "put it in quotes"},
		{ProfilesFile, "servers: {s: {command: x, arg: []}}", `unknown key "arg"`},
		{ProfilesFile, "servers: {s: {command: x, env: {A=B: c}}}", "cannot be a variable's name"},
		{KanbanFile, "profiles: {a: {role: worker, " + claude + "}}", `the role "worker" has profiles and no default`},
		{ServersFile, `{"servers": {"s": {"args": []}}}`, `this server has no "command"`},
	} {
		_, problems := LoadProfiles(map[string]string{"user/" + c.kind: c.text}, ownedName)
		if got := problems.Errors(); len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s\n got %q\nwant one error with %q", c.text, got, c.want)
		}
	}
}

func TestKeysOfAgentaoThatHaveNoEffectOnlyWarn(t *testing.T) {
	text := `{"servers": {"s": {"command": "x", "restarts": 3, "nonInteractivePolicy": {"mode": "accept_all"}}}}`
	if _, problems := LoadProfiles(map[string]string{"user/" + ServersFile: text}, ownedName); len(problems) != 2 || problems.Err() != nil {
		t.Errorf("got %v", problems)
	}
}

func FuzzLoadProfiles(f *testing.F) {
	f.Add("roles: {worker: {default_profile: a}}\nprofiles: {a: {role: worker, fallback: claude, backend: {type: acp, target: s}}}\nservers: {s: {command: x}}")
	f.Fuzz(func(t *testing.T, text string) {
		ps, problems := LoadProfiles(map[string]string{"user/" + KanbanFile: text}, ownedName)
		for _, role := range backlog.AgentRoles {
			if p := ps.Named[ps.Defaults[role]]; problems.Err() == nil && (p == nil || !p.Plays(role) || p.Fallback != "" && ps.Named[p.Fallback] == nil) {
				t.Errorf("the %s has the default %+v", role, p)
			}
		}
	})
}
