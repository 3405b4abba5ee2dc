// Package setup writes a project's first settings and rules, or amends those
// that it has.
//
// [Plan] turns a person's choices into [Changes], which are shown before they
// are written. Only what was chosen is touched, and a plan whose files would not
// validate is refused.
package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"agentboard"
	"agentboard/internal/canon"
	"agentboard/internal/jsonedit"
	"agentboard/internal/jsonfile"
	"agentboard/internal/policy"
	"agentboard/internal/project"
	"agentboard/internal/settings"
)

// Choices are what a person asked for. What is empty is left as it is.
type Choices struct {
	Name string
	Team Team

	Preset, Mode string
	GatedTools   []string
	WIP          map[string]float64 // by the keys of wip_limit

	DailyBudget *float64 // in euros; 0 takes it away
	Quotas      []string // each TOOL=CALLS/WINDOW
	AllowChecks bool     // of the stack that is detected

	MergeSettings, Schemas bool
}

// Plan returns what the choices change in a project.
func Plan(p project.Project, c Choices) (Changes, error) {
	var changes Changes
	var team []Specialist
	if err := checkGatedTools(c.GatedTools); err != nil {
		return nil, err
	}
	err := changes.editChecked(p, "config", c.Schemas, checkConfig, func(doc *jsonedit.Doc) (err error) {
		c.setGate(doc)
		team, err = c.Team.apply(doc, !p.HasFolder())
		return err
	})
	if err != nil {
		return nil, err
	}
	err = changes.editChecked(p, "policy", c.Schemas, checkPolicy, func(doc *jsonedit.Doc) error {
		Detect(p.Main).addRules(doc, c.AllowChecks)
		return c.addQuotas(doc)
	})
	if err == nil {
		err = changes.addAgents(p.Root, team, c.Team.Models)
	}
	if err == nil && c.MergeSettings {
		err = changes.Edit(filepath.Join(p.Root, ".claude", "settings.json"), mergeSettings)
	}
	if err != nil {
		return nil, err
	}
	return changes, changes.Inside(project.Top(p.Main), project.Top(p.Root))
}

// checkGatedTools refuses a slip, which would take a tool out of the gate.
func checkGatedTools(names []string) error {
	for _, name := range names {
		if meant, ok := settings.MisspeltTool(name); ok {
			return fmt.Errorf("there is no tool %s to gate; did you mean %q?", jsonfile.Quote(name), meant)
		}
	}
	return nil
}

func checkConfig(name string, data []byte) error {
	_, err := settings.Parse(name, data, settings.Default())
	return err
}

func checkPolicy(name string, data []byte) error {
	_, err := policy.Parse(name, data)
	return err
}

// editChecked edits one of the project's files, which must be valid before and after.
func (cs *Changes) editChecked(p project.Project, kind string, withSchema bool, check func(string, []byte) error, edit func(*jsonedit.Doc) error) error {
	path, schema := filepath.Join(p.Folder(), kind+".json"), "schemas/"+kind+".json"
	before, err := Read(path)
	if err = cmp.Or(err, check(path, before)); err != nil {
		return err
	}
	err = cs.Edit(path, func(doc *jsonedit.Doc) error {
		if withSchema {
			doc.Set(schema, "$schema")
		}
		if err := edit(doc); err != nil {
			return err
		}
		after, err := doc.Bytes()
		return cmp.Or(err, unplaced(check(path, after)))
	})
	if err != nil || !withSchema {
		return err
	}
	return cs.Rewrite(filepath.Join(p.Folder(), schema), func([]byte) ([]byte, error) { return agentboard.Files.ReadFile(schema) })
}

// unplaced drops the line and column of a problem in a file that was never written.
func unplaced(err error) error {
	problems, _ := errors.AsType[jsonfile.Problems](err)
	for _, p := range problems {
		if !p.Warning {
			return errors.New(strings.TrimSuffix(p.Msg+"; "+p.Hint, "; "))
		}
	}
	return err
}

func (c Choices) setGate(doc *jsonedit.Doc) {
	for _, setting := range [][2]string{{"project", c.Name}, {"preset", strings.ToLower(c.Preset)}, {"mode", strings.ToLower(c.Mode)}} {
		if setting[1] != "" {
			doc.Set(setting[1], setting[0])
		}
	}
	if len(c.GatedTools) > 0 {
		doc.Set(c.GatedTools, "gated_tools")
	}
	if agents, bare := doc.Get("wip_limit").(canon.Int); bare && len(c.WIP) > 0 {
		doc.Set(map[string]json.Number{"agents": json.Number(agents)}, "wip_limit")
	}
	for _, key := range []string{"agents", "cost_eur", "foundational_cost_eur"} {
		if limit, ok := c.WIP[key]; ok {
			doc.Set(limit, "wip_limit", key)
		}
	}
}

func mergeSettings(doc *jsonedit.Doc) error {
	var ours struct{ Permissions struct{ Deny []string } }
	if err := json.Unmarshal(agentboard.ClaudeSettings, &ours); err != nil {
		return err
	}
	for _, rule := range ours.Permissions.Deny {
		doc.Add(rule, "permissions", "deny")
	}
	merged, err := doc.Bytes()
	if err != nil {
		return err
	}
	if err := ClaudeReads(".claude/settings.json", merged); err != nil {
		return fmt.Errorf("%w; remove them, and run this again", err)
	}
	return nil
}
