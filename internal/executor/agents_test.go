package executor

import (
	"context"
	"errors"
	"strings"
	"testing"

	"agentboard/internal/backlog"
)

const troupeProfiles = `
servers: {s: {command: x}}
profiles:
  docs: {role: worker, backend: {type: acp, target: s}, fallback: spare, description: Writes manuals, capabilities: [markdown]}
  spare: {role: worker, backend: {type: claude}, fallback: claude}
  critic: {role: reviewer, backend: {type: claude}}
  anyone: {backend: {type: claude}}
`

// A troupe stands in for every backend. By default a profile gives up, which fits each role.
type troupe struct {
	router string           // its answer; "" to wait until it is ended
	errs   map[string]error // by profile, or for "router"
	played []string
	jobs   []Job
}

type backendFunc func(context.Context, Job) (Outcome, error)

func (f backendFunc) Run(ctx context.Context, job Job) (Outcome, error) { return f(ctx, job) }

func (tr *troupe) play(ctx context.Context, a *backlog.Assignment, env ...string) backlog.Result {
	return Agents{Env: append([]string{}, env...), backend: func(_ *Profiles, p *Profile) Backend {
		return backendFunc(func(ctx context.Context, job Job) (Outcome, error) {
			name, answer := p.Name, `{"ok": false, "blocked_reason": "no"}`
			if job.Role == routerRole {
				name, answer = "router", tr.router
			}
			if tr.played, tr.jobs = append(tr.played, name), append(tr.jobs, job); answer == "" {
				<-ctx.Done()
				return Outcome{}, ctx.Err()
			}
			return Outcome{Answer: []byte(answer), Tokens: 10, USD: 1}, tr.errs[name]
		})
	}}.Play(ctx, Part{Assignment: a})
}

func castFor(role backlog.Role, profile, source string) *backlog.Assignment {
	return &backlog.Assignment{
		Run:   backlog.Run{ID: backlog.NewRunID(), Role: role},
		Task:  backlog.Task{Title: "Write the manual", Profile: backlog.Optional(profile), ProfileSource: backlog.Optional(source)},
		Files: map[string]string{"user/profiles.yaml": troupeProfiles},
	}
}

const choosesDocs = `{"profile": "docs", "reason": "it is a manual", "confidence": 0.9}`

func TestWhoPlays(t *testing.T) {
	for _, c := range []struct {
		role                   backlog.Role
		pin, by, router, env   string
		played, source, reason string
	}{
		{backlog.Worker, "spare", "manual", choosesDocs, "", "spare", "card", "pinned"},
		{backlog.Reviewer, "anyone", "manual", choosesDocs, "", "anyone", "card", "pinned"},
		{backlog.Reviewer, "spare", "manual", choosesDocs, "", "claude", "default", "default"},
		{backlog.Worker, "spare", "planner", choosesDocs, "", "spare", "planner", "recommends"},
		{backlog.Reviewer, "anyone", "planner", choosesDocs, "", "claude", "default", "default"},
		{backlog.Worker, "invented", "planner", choosesDocs, "", "router docs", "policy", `recommends "invented"`},
		{backlog.Worker, "", "", choosesDocs, "", "router docs", "policy", "0.90: it is a manual"},
		{backlog.Worker, "", "", choosesDocs, "KANBAN_ROUTER=off", "claude", "default", "default"},
		{backlog.Worker, "", "", choosesDocs, "AGENT_BOARD_ROUTER=OFF", "claude", "default", "default"},
		{backlog.Worker, "", "", `{"profile": null, "reason": "alike", "confidence": 0}`, "", "router claude", "default", "no preference: alike"},
		{backlog.Worker, "", "", `{"profile": "critic", "reason": "", "confidence": 1}`, "", "router claude", "default", "not one of the profiles"},
		{backlog.Worker, "", "", `{"profile": "docs", "reason": "", "confidence": 7}`, "", "router claude", "default", "from 0 to 1"},
		{backlog.Worker, "", "", `"docs"`, "", "router claude", "default", "has failed"},
	} {
		tr := &troupe{router: c.router}
		r := tr.play(t.Context(), castFor(c.role, c.pin, c.by), c.env)
		played := strings.Join(tr.played, " ")
		if r.Failure != nil || played != c.played || !strings.HasSuffix(played, r.Profile) || r.Source != c.source || !strings.Contains(r.Reason, c.reason) {
			t.Errorf("%+v\n%s played, with %+v and %v", c, played, r.Routing, r.Failure)
		}
	}
}

func TestTheRouterIsSkippedWithOneCandidateAndGivenUpWhenSlow(t *testing.T) {
	a, tr := castFor(backlog.Worker, "", ""), &troupe{}
	a.Files["user/profiles.yaml"] += "router: {timeout_s: 0.001}"
	if r := tr.play(t.Context(), a); r.Profile != "claude" || !strings.Contains(r.Reason, "no answer in 1ms") || r.RouterInput != "" {
		t.Errorf("got %+v", r)
	}
	a.Files, tr.played = nil, nil
	if r := tr.play(t.Context(), a); len(tr.played) != 1 || r.RouterVersion != "" || r.Coverage != "full" || r.Session != a.Run.ID {
		t.Errorf("%v played, with %+v", tr.played, r)
	}
}

func TestTheRoutersChoiceStandsUntilItsInputChanges(t *testing.T) {
	a := castFor(backlog.Worker, "", "")
	again := func(what string, errs map[string]error, want string) {
		t.Helper()
		tr := &troupe{router: choosesDocs, errs: errs}
		if a.Earlier = tr.play(t.Context(), a).Routing; strings.Join(tr.played, " ") != want {
			t.Errorf("%s: %v played, want %s", what, tr.played, want)
		}
	}
	again("while it is down", map[string]error{"router": errors.New("down")}, "router claude")
	again("after its failure", map[string]error{"docs": errors.New("down")}, "router docs spare")
	again("after a fallback", nil, "docs")
	again("once more", nil, "docs")
	a.Task.Revisions = []backlog.Revision{{Summary: "Too short"}}
	again("after rework", nil, "router docs")
	a.Task.Goal = "Another"
	again("after an edit", nil, "router docs")
}

func TestOnlyInfrastructureFallsBackAndOnlyOnce(t *testing.T) {
	crash := errors.New("crashed")
	for _, c := range []struct {
		first, second error
		played        string
		category      backlog.Category
	}{
		{crash, nil, "docs spare", ""},
		{backlog.Fail(backlog.Infrastructure, "busy"), crash, "docs spare", backlog.Infrastructure},
		{crash, backlog.Fail(backlog.Configuration, "log in"), "docs spare", backlog.Configuration},
		{backlog.Fail(backlog.Configuration, "log in"), nil, "docs", backlog.Configuration},
		{backlog.Fail(backlog.Malformed, "prose"), nil, "docs", backlog.Malformed},
		{backlog.Fail(backlog.Functional, "refused"), nil, "docs", backlog.Functional},
	} {
		a, tr := castFor(backlog.Worker, "docs", "manual"), &troupe{errs: map[string]error{"docs": c.first, "spare": c.second}}
		a.BudgetUSD = 5
		r := tr.play(t.Context(), a)
		if strings.Join(tr.played, " ") != c.played || (r.Failure == nil) != (c.category == "") || r.Failure != nil && (r.Failure.Category != c.category || r.Answer != nil) {
			t.Fatalf("%+v\n%v played, and failed with %+v", c, tr.played, r.Failure)
		}
		if len(tr.played) == 2 && (r.FallbackFrom != "docs" || r.Profile != "spare" || r.Coverage != "full" || r.BackendTarget != "" ||
			r.Session != backlog.Session(a.Run.ID, 1) || tr.jobs[1].Session != r.Session || tr.jobs[1].BudgetUSD != 4 || r.USD != 2 || r.Tokens != 20) {
			t.Errorf("the fallback is recorded as %+v, and had a budget of %v", r, tr.jobs[1].BudgetUSD)
		}
	}
}

func TestAStoppedRunDoesNotFallBack(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	tr := &troupe{errs: map[string]error{"docs": errors.New("killed")}}
	if r := tr.play(ctx, castFor(backlog.Worker, "docs", "manual")); len(tr.played) != 1 || r.Failure.Category != backlog.Interrupted {
		t.Errorf("%v played, and failed with %+v", tr.played, r.Failure)
	}
}

func TestBadProfilesStartNoAgent(t *testing.T) {
	broken := castFor(backlog.Planner, "", "")
	broken.Files["project/profiles.yaml"] = "roles: {worker: {default_profile: dcos}}"
	for want, a := range map[string]*backlog.Assignment{`the project's profiles.yaml:1:35`: broken, `pinned to the profile "dcos"`: castFor(backlog.Planner, "dcos", "manual")} {
		tr := &troupe{}
		if f := tr.play(t.Context(), a).Failure; f == nil || f.Category != backlog.Configuration || !strings.Contains(f.Reason, want) || tr.played != nil {
			t.Errorf("%v played, and failed with %+v; want %q", tr.played, f, want)
		}
	}
}

func TestThePlannerIsToldTheWorkersProfiles(t *testing.T) {
	tr := &troupe{}
	tr.play(t.Context(), castFor(backlog.Planner, "", ""))
	if brief := tr.jobs[0].Brief; !strings.Contains(brief, "- docs: Writes manuals (capabilities: markdown)") || strings.Contains(brief, "critic") {
		t.Error(brief)
	}
}
