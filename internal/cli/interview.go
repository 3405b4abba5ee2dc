package cli

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/project"
	"agentboard/internal/setup"
)

// An interview gathers the choices of setup. An answer is tried at once, so a
// mistake costs only that answer.
type interview struct {
	*app
	project project.Project
	choices setup.Choices
	err     error
}

func (a *app) interview(p project.Project, stack setup.Stack) (setup.Choices, error) {
	options, err := a.rules()
	if err != nil {
		return setup.Choices{}, err
	}
	if _, err := setup.Plan(p, setup.Choices{}); err != nil {
		return setup.Choices{}, err
	}
	now := a.readOnlyBook(options).For(call.Call{Project: p.Root}).Settings
	v := &interview{app: a, project: p}
	a.say("Press Enter to keep what is in brackets. Nothing is written until you have seen it.\n")
	v.ask("The project's name", "", func(c *setup.Choices, text string) error { c.Name = text; return nil })
	v.askTeam()

	a.say("\ncareful asks for every effect. standard lets edits, builds and tests in the project\nthrough. follow leaves all but destructive calls to Claude Code's own rules.")
	v.ask("Preset", string(now.Preset), func(c *setup.Choices, text string) error { c.Preset = text; return nil })
	a.say("\nenforce applies every verdict. tighten never lifts Claude Code's own checks unless\nyou approve. shadow only records.")
	v.ask("Mode", string(now.Mode), func(c *setup.Choices, text string) error { c.Mode = text; return nil })
	v.ask("Tools whose effects ask", strings.Join(now.GatedTools, ", "), func(c *setup.Choices, text string) error {
		c.GatedTools = words(text)
		return nil
	})
	if len(stack.Checks) > 0 && v.err == nil {
		v.choices.AllowChecks = a.agrees("Let these run unasked: "+strings.Join(stack.Checks, ", ")+"?", false)
	}
	if v.err == nil && a.agrees("\nSet limits on agents, cost or calls?", false) {
		v.askLimits()
	}
	if v.err == nil {
		v.choices.MergeSettings = a.agrees("\nAdd deny rules to .claude/settings.json, as a second fence around agentboard?", false)
	}
	return v.choices, v.err
}

func (v *interview) askTeam() {
	v.say("\nTemplates: %s.", strings.Join(setup.Templates(), ", "))
	v.ask("Template", v.team().Name, func(c *setup.Choices, text string) (err error) {
		c.Team.Template = text
		if strings.EqualFold(text, setup.Blank) {
			first, err := v.line("Its first specialist, as ID:ROLE (read, effect, verify or write): ")
			c.Team.Add, v.err = []string{first}, err
		}
		return v.err
	})
	var rows [][]string
	for _, s := range v.team().Specialists {
		rows = append(rows, []string{"  " + s.ID, s.Role, s.Unit, s.Model})
	}
	v.err = cmp.Or(v.err, v.printTable(rows))
	v.askMany("Add or change a specialist, as ID:ROLE:UNIT", func(c *setup.Choices, text string) error {
		c.Team.Add = append(c.Team.Add, text)
		return nil
	})
	v.ask("Specialists to leave out", "", func(c *setup.Choices, text string) error { c.Team.Without = words(text); return nil })
	v.ask("Models by role or specialist, such as read=haiku effect=opus", "", func(c *setup.Choices, text string) error {
		c.Team.Models = map[string]string{}
		for _, pair := range words(text) {
			who, model, _ := strings.Cut(pair, "=")
			if c.Team.Models[who] = model; model == "" {
				return fmt.Errorf("%q names no model; write ROLE=MODEL", pair)
			}
		}
		return nil
	})
}

// team returns the team as it is chosen so far.
func (v *interview) team() setup.Profile {
	team, err := v.choices.Team.In(v.project)
	v.err = cmp.Or(v.err, err)
	return team
}

func (v *interview) askLimits() {
	for _, limit := range wipLimits {
		v.ask(limit.question, "", limit.set)
	}
	v.ask("Daily budget, in euros", "", setBudget)
	v.askMany("A quota, such as mcp__db__delete_*=50/1h", func(c *setup.Choices, text string) error {
		c.Quotas = append(c.Quotas, text)
		return nil
	})
}

func (v *interview) askMany(question string, take func(*setup.Choices, string) error) {
	for more := true; more; {
		more = v.ask(question, "", take)
	}
}

// ask repeats a question until its answer makes a valid plan, and reports whether one was given.
func (v *interview) ask(question, kept string, take func(*setup.Choices, string) error) bool {
	for v.err == nil {
		var text string
		if text, v.err = v.line(question + " [" + oneLine(cmp.Or(kept, "skip")) + "]: "); text == "" {
			break
		}
		tried := v.choices
		tried.WIP = maps.Clone(tried.WIP)
		err := take(&tried, text)
		if err == nil {
			_, err = setup.Plan(v.project, tried)
		}
		if err == nil {
			v.choices = tried
			return true
		}
		v.warn("%v", err)
	}
	return false
}

func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
