package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/home"
	"agentboard/internal/mask"
)

// The sessions of a run, by their number in [backlog.Session].
const (
	firstSession    = 0
	fallbackSession = 1
	routerSession   = backlog.RouterSession
)

const (
	reasonWidth = 300 // of a routing's reason
	// leastBudget stands for one that is spent, since a job's budget of 0 is no limit.
	leastBudget = 1e-6
)

// Agents is the [Player] that has real agents play.
type Agents struct {
	Home home.Dir // of the broker that has the run
	Env  []string // of the agents; nil for this process's

	backend func(*Profiles, *Profile) Backend // nil outside of tests
}

// A performance is one part being played, and what has come of it so far.
type performance struct {
	Agents
	part     Part
	profiles *Profiles
	result   backlog.Result
}

// Play implements [Player].
func (a Agents) Play(ctx context.Context, part Part) backlog.Result {
	if a.Env == nil {
		a.Env = os.Environ()
	}
	if part.Transcript == nil {
		part.Transcript = io.Discard
	}
	p := &performance{Agents: a, part: part}
	if err := p.play(ctx); err != nil {
		p.result.Answer, p.result.Failure = nil, failureOf(ctx, err)
	}
	return p.result
}

func (p *performance) play(ctx context.Context) error {
	job, version, err := jobFor(p.part)
	if err != nil {
		return err
	}
	profiles, problems := LoadProfiles(p.part.Assignment.Files, ownedName)
	if problems.Err() != nil {
		return backlog.Fail(backlog.Configuration, "%s; run agentboard validate", problems.Errors()[0])
	}
	p.profiles, p.result.PromptVersion = profiles, version
	profile, err := p.choose(ctx)
	if err != nil {
		return err
	}
	if workers := profiles.candidates(backlog.Worker); job.Role == backlog.Planner && len(workers) > 1 {
		job.Brief += "\n## Profiles that you may name as agent_profile\n\n" + describeProfiles(workers)
	}

	err = p.perform(ctx, profile, job, firstSession)
	if err == nil || profile.Fallback == "" || failureOf(ctx, err).Category != backlog.Infrastructure {
		return err
	}
	p.note("The profile %s has failed, so %s takes over: %v", profile.Name, profile.Fallback, err)
	p.result.FallbackFrom = profile.Name
	if job.Role == backlog.Worker {
		job.Brief += "\n## Before you\n\nAnother agent broke down in this task, and may have left some work half done.\n"
	}
	if second := p.perform(ctx, profiles.Named[profile.Fallback], job, fallbackSession); second != nil {
		return backlog.Fail(failureOf(ctx, second).Category, "%v (as the fallback of %s: %s)", second, profile.Name, mask.Clip(err.Error(), reasonWidth))
	}
	return nil
}

// choose takes the task's pin, the planner's advice, the router's choice or the role's default.
func (p *performance) choose(ctx context.Context) (*Profile, error) {
	task, role := &p.part.Assignment.Task, p.part.Assignment.Run.Role
	name, passedOver := string(task.Profile), ""
	switch named := p.profiles.Named[name]; {
	case name == "":
	case task.ProfileSource != "planner" && named == nil:
		return nil, backlog.Fail(backlog.Configuration, "the task is pinned to the profile %.64q, and there is none of that name; "+
			"see agentboard profiles list, and then edit the task", name)
	case task.ProfileSource != "planner" && named.Plays(role):
		p.result.Source, p.result.Reason = "card", "the task is pinned to it"
		return named, nil
	case task.ProfileSource != "planner", role != backlog.Worker: // an agent does not choose who judges the work
	case slices.Contains(p.profiles.candidates(role), named):
		p.result.Source, p.result.Reason = "planner", "the planner recommends it"
		return named, nil
	default:
		passedOver = fmt.Sprintf("the planner recommends %.64q, which is no worker's profile; ", name)
	}
	profile, reason := p.route(ctx)
	if p.result.Source = "policy"; profile == nil {
		p.result.Source, profile = "default", p.profiles.Named[p.profiles.Defaults[role]]
	}
	p.result.Reason = mask.Clip(passedOver+cmp.Or(reason, "it is the role's default"), reasonWidth)
	return profile, ctx.Err()
}

// perform has a profile play the role, and keeps its answer.
func (p *performance) perform(ctx context.Context, profile *Profile, job Job, session int) error {
	r := &p.result
	r.Profile, r.Backend, r.BackendTarget, r.Coverage = profile.Name, profile.Backend, profile.Target, profile.Coverage()
	if r.Session = backlog.Session(p.part.Assignment.Run.ID, session); p.part.Routed != nil {
		p.part.Routed(r.Routing)
	}
	outcome, err := p.run(ctx, profile, job, session)
	if r.Answer = outcome.Answer; err == nil {
		if flaw := job.Check(outcome.Answer); flaw != nil {
			return backlog.Fail(backlog.Malformed, "%v, even after a request to repair it", flaw)
		}
	}
	return err
}

// run has a profile's backend do a job with what is left of the budget, and counts what it spends.
func (p *performance) run(ctx context.Context, profile *Profile, job Job, session int) (Outcome, error) {
	job.Session, job.Env = backlog.Session(p.part.Assignment.Run.ID, session), p.Env
	if job.Model = modelFor(profile, job.Model); job.BudgetUSD > 0 {
		job.BudgetUSD = max(job.BudgetUSD-p.result.USD, leastBudget)
	}
	outcome, err := p.backendOf(profile).Run(ctx, job)
	p.result.Tokens, p.result.USD = p.result.Tokens+outcome.Tokens, p.result.USD+outcome.USD
	return outcome, err
}

// modelFor keeps a prompt's model from an ACP agent: every backend is given that prompt, and the name is Claude Code's.
func modelFor(profile *Profile, ofPrompt string) string {
	if profile.Backend == acpBackend {
		return profile.Model
	}
	return cmp.Or(profile.Model, ofPrompt)
}

func (p *performance) backendOf(profile *Profile) Backend {
	switch {
	case p.backend != nil:
		return p.backend(p.profiles, profile)
	case profile.Backend == acpBackend:
		return ACP{Home: p.Home, Name: profile.Target, Server: p.profiles.Servers[profile.Target], Root: p.part.Root}
	}
	return Claude{Home: p.Home}
}

func (p *performance) note(format string, args ...any) {
	_, _ = fmt.Fprintf(p.part.Transcript, "[agentboard] "+format+"\n", args...) // a transcript never fails a run
}

func failureOf(ctx context.Context, err error) *backlog.Failure {
	if ctx.Err() != nil {
		return backlog.Fail(backlog.Interrupted, "the agent was stopped")
	} else if failure, ok := errors.AsType[*backlog.Failure](err); ok {
		return backlog.Fail(failure.Category, "%v", err)
	}
	return backlog.Fail(backlog.Infrastructure, "%v", err)
}

// ownedName says what a key of an assignment's files stands for.
func ownedName(key string) string {
	owner, name, _ := strings.Cut(key, "/")
	return "the " + owner + "'s " + name
}
