package settings

import (
	"slices"
	"strings"

	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
)

// The roles of a specialist. They have nothing to do with a rule's "roles".
const (
	RoleRead   = "read"   // has no effects
	RoleEffect = "effect" // changes things, and its work is reviewed
	RoleVerify = "verify" // checks the work of others
	RoleWrite  = "write"  // writes deliverables
)

// A Specialist is a type of agent that a profile knows.
type Specialist struct{ ID, Role, Unit, Model string }

type profile struct {
	name        string
	source      canon.Value
	specialists []Specialist
	models      []jsonfile.Node
}

// Specialist finds an agent type in the active profile. Claude Code calls a
// plugin's agent "plugin:name", which is also found by its name alone.
func (s Settings) Specialist(agentType string) (Specialist, bool) {
	for _, p := range s.Display.profiles {
		if p.name != s.Display.active {
			continue
		}
		for _, id := range []string{agentType, agentType[strings.LastIndexByte(agentType, ':')+1:]} {
			if i := slices.IndexFunc(p.specialists, func(s Specialist) bool { return s.ID == id }); i >= 0 {
				return p.specialists[i], true
			}
		}
	}
	return Specialist{}, false
}

// Unpriced returns a warning for each model of a specialist that prices lacks.
func (s Settings) Unpriced(prices *cost.Prices) jsonfile.Problems {
	var warnings jsonfile.Problems
	warned := map[string]bool{}
	for _, p := range s.Display.profiles {
		for _, n := range p.models {
			if model, _ := n.Text(); !warned[model] && !prices.Lists(model) {
				warned[model] = true
				warnings = append(warnings, n.Locate(jsonfile.Problem{
					Msg:     "model " + jsonfile.Quote(model) + " has no price, so it gets the default one",
					Hint:    "add it to models.json",
					Warning: true,
				}))
			}
		}
	}
	return warnings
}

// CheckProfile returns the problems of a template: a file with one bare profile.
func CheckProfile(name string, data []byte) jsonfile.Problems {
	file := jsonfile.Read(name, data)
	readProfile(name, file.Root)
	return file.Problems()
}

func readProfile(name string, n jsonfile.Node) profile {
	p := profile{name: name, source: n.Value}
	if !n.Object("label", "short", "units", "specialists") {
		return p
	}
	n.Get("label").Optional().Text()
	n.Get("short").Optional().Text()
	units := n.Get("units").Optional().Names()

	list := n.Get("specialists")
	if canon.Falsy(list.Value) {
		list.Fail(`add one to "specialists"`, "this profile has no specialists")
		return p
	}
	ids, roles := map[string]bool{}, map[string]bool{}
	for _, item := range list.List() {
		if !item.Object("id", "label", "color", "role", "unit", "model", "jobs") {
			continue
		}
		s := readSpecialist(item, units)
		item.Value.(*canon.Object).Set("role", s.Role) // the board gets the plain spelling
		if s.ID != "" && ids[s.ID] {
			item.Get("id").Fail("give each specialist its own id", "id %s is used twice", jsonfile.Quote(s.ID))
		}
		if s.Model != "" {
			p.models = append(p.models, item.Get("model"))
		}
		ids[s.ID], roles[s.Role] = true, true
		p.specialists = append(p.specialists, s)
	}
	if roles[RoleEffect] && !roles[RoleVerify] {
		list.Warn(`add a specialist with the role "verify"`, "this profile has specialists with effects, and none to verify their work")
	}
	return p
}

func readSpecialist(n jsonfile.Node, units []string) Specialist {
	shown := func(key string) string {
		text, _ := n.Get(key).Optional().Text()
		if canon.Falsy(n.Get(key).Value) {
			n.Warn("", "this specialist has no %q", key)
		}
		return text
	}
	var s Specialist
	s.ID, _ = n.Need("specialist", "id").Name()
	s.Role, _ = n.Need("specialist", "role").Choice("role", RoleRead, RoleEffect, RoleVerify, RoleWrite)
	shown("label")
	shown("color")
	s.Model, _ = n.Get("model").Optional().Text()
	n.Get("jobs").Optional().Names()

	unit := n.Get("unit").Optional()
	if s.Unit, _ = unit.Text(); s.Unit != "" && len(units) > 0 && !slices.Contains(units, s.Unit) {
		unit.Fail(jsonfile.Suggest(s.Unit, units), "unit %s is not one of the profile's units", jsonfile.Quote(s.Unit))
	}
	return s
}
