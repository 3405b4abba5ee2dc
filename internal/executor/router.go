package executor

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/mask"
)

const (
	// routerRole is the role of the router's job, which needs no tools.
	routerRole backlog.Role = "router"
	// summaryWidth bounds each text that the router is shown, since its call should be small.
	summaryWidth = 2000
)

// routerSwitches turn the router off. The second is agentao-kanban's.
var routerSwitches = []string{"AGENT_BOARD_ROUTER", "KANBAN_ROUTER"}

// A choice is the router's answer.
type choice struct {
	Profile    *string  `json:"profile"`
	Reason     string   `json:"reason"`
	Confidence *float64 `json:"confidence"`
}

// route returns the router's choice, or nil for the default, and the reason if the router had a say.
func (p *performance) route(ctx context.Context) (_ *Profile, reason string) {
	a := p.part.Assignment
	candidates := p.profiles.candidates(a.Run.Role)
	if len(candidates) < 2 || !slices.Contains(p.profiles.RoutedRoles, a.Run.Role) || routerIsOff(p.Env) {
		return nil, ""
	}
	job, version, err := routerJob(p.part, candidates)
	if err != nil {
		return nil, "the router cannot run: " + err.Error()
	}
	p.result.RouterVersion = version
	sum := sha256.Sum256([]byte(version + job.Brief))
	input := fmt.Sprintf("%x", sum[:8])
	if before := a.Earlier; before.RouterInput == input {
		if p.result.RouterInput = input; before.Source != "policy" {
			return nil, before.Reason
		} else if before.FallbackFrom != "" {
			return p.profiles.Named[before.FallbackFrom], before.Reason
		}
		return p.profiles.Named[before.Profile], before.Reason
	}

	chosen, err := p.consult(ctx, job, candidates)
	if err != nil {
		p.note("The router has failed, so the default profile plays: %v", err)
		return nil, "the router has failed: " + err.Error()
	}
	if p.result.RouterInput = input; chosen.Profile == nil {
		return nil, "the router has no preference: " + chosen.Reason
	}
	return p.profiles.Named[*chosen.Profile], fmt.Sprintf("the router chose it, with confidence %.2f: %s", *chosen.Confidence, chosen.Reason)
}

func (p *performance) consult(ctx context.Context, job Job, candidates []*Profile) (choice, error) {
	name := p.profiles.RouterProfile
	if name == "" {
		name = p.profiles.Defaults[p.part.Assignment.Run.Role]
	}
	ctx, cancel := context.WithTimeout(ctx, p.profiles.RouterTimeout)
	defer cancel()
	p.note("The router, played by %s, chooses a profile", name)
	outcome, err := p.run(ctx, p.profiles.Named[name], job, routerSession)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return choice{}, fmt.Errorf("it gave no answer in %v; router.timeout_s sets that", p.profiles.RouterTimeout)
	} else if err != nil {
		return choice{}, err
	}
	return parseChoice(outcome.Answer, candidates)
}

func routerIsOff(env []string) bool {
	return slices.ContainsFunc(routerSwitches, func(name string) bool {
		return slices.Contains([]string{"off", "0", "false", "no"}, strings.ToLower(strings.TrimSpace(variable(env, name))))
	})
}

// variable returns a variable's value as a started program would see it.
func variable(env []string, name string) string {
	for _, pair := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

func routerJob(part Part, candidates []*Profile) (_ Job, promptVersion string, _ error) {
	a, names := part.Assignment, []any{nil}
	for _, profile := range candidates {
		names = append(names, profile.Name)
	}
	type object = map[string]any
	schema, _ := json.Marshal(object{ // only text and numbers
		"type": "object", "required": []string{"profile", "reason", "confidence"}, "additionalProperties": false,
		"properties": object{
			"profile":    object{"enum": names},
			"reason":     object{"type": "string"},
			"confidence": object{"type": "number", "minimum": 0, "maximum": 1},
		},
	})
	prompt, err := promptFor(a.Files, string(routerRole))
	return Job{
		Role: routerRole, Dir: part.Dir,
		Instructions: prompt.Text, Brief: routerBrief(a, candidates), Schema: schema,
		Check: func(answer json.RawMessage) error {
			_, err := parseChoice(answer, candidates)
			return err
		},
		Model: prompt.Model, MaxTurns: prompt.MaxTurns, BudgetUSD: a.BudgetUSD,
		Transcript: part.Transcript, Spawned: part.Spawned,
	}, prompt.Version, err
}

// routerBrief is all that a choice depends on, so the choice stands for as long as this is the same.
func routerBrief(a *backlog.Assignment, candidates []*Profile) string {
	t := &a.Task
	brief := fmt.Sprintf("# router: %s\n\nChoose the %s.\n\n## Goal\n\n%s\n\n## Acceptance criteria\n\n%s\n",
		t.Title, a.Run.Role, mask.Clip(t.Goal, summaryWidth), mask.Clip(strings.Join(t.Criteria, "; "), summaryWidth))
	if n := len(t.Revisions); n > 0 {
		brief += fmt.Sprintf("\n## Request for rework %d\n\n%s\n", n, mask.Clip(t.Revisions[n-1].Summary, summaryWidth))
	}
	return brief + "\n## Profiles\n\n" + describeProfiles(candidates)
}

func describeProfiles(profiles []*Profile) string {
	lines := make([]string, len(profiles))
	for i, p := range profiles {
		if lines[i] = strings.TrimSuffix(p.Name+": "+p.Description, ": "); len(p.Capabilities) > 0 {
			lines[i] += " (capabilities: " + strings.Join(p.Capabilities, ", ") + ")"
		}
	}
	return strings.Join(bullets("", lines), "\n") + "\n"
}

func parseChoice(answer json.RawMessage, candidates []*Profile) (c choice, _ error) {
	switch {
	case len(answer) == 0:
		return c, errors.New("the reply does not end in a JSON answer")
	case json.Unmarshal(answer, &c) != nil || c.Confidence == nil || *c.Confidence < 0 || *c.Confidence > 1:
		return c, errors.New("the answer needs a profile or null, a reason, and a confidence from 0 to 1")
	case c.Profile != nil && !slices.ContainsFunc(candidates, func(p *Profile) bool { return p.Name == *c.Profile }):
		return c, fmt.Errorf("the answer names %.64q, which is not one of the profiles", *c.Profile)
	}
	return c, nil
}
