package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"agentboard"
	"agentboard/internal/canon"
	"agentboard/internal/jsonedit"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
	"agentboard/internal/settings"
)

// Blank is the template with no specialists.
const Blank = "blank"

// Templates lists the templates, the usual one first.
func Templates() []string {
	return []string{"development", "legal", "finance", "it-support", "biocomputing", Blank}
}

// formerNames are what Q Agent Board calls the templates.
var formerNames = map[string]string{"dev": "development", "finanzas": "finance", "soporte-it": "it-support", "biocomputacion": "biocomputing"}

// A Profile is a team as config.json holds it.
type Profile struct {
	Name        string       `json:"-"`
	Label       string       `json:"label,omitempty"`
	Short       string       `json:"short,omitempty"`
	Units       []string     `json:"units,omitempty"`
	Specialists []Specialist `json:"specialists"`
}

// A Specialist is one kind of agent of a profile.
type Specialist struct {
	ID    string   `json:"id"`
	Label string   `json:"label,omitempty"`
	Color string   `json:"color,omitempty"`
	Role  string   `json:"role"`
	Unit  string   `json:"unit,omitempty"`
	Model string   `json:"model,omitempty"`
	Jobs  []string `json:"jobs,omitempty"`
}

func template(name string) (Profile, error) {
	chosen, ok := jsonfile.Choose(cmp.Or(formerNames[strings.ToLower(name)], name), Templates())
	if !ok {
		return Profile{}, fmt.Errorf("there is no template %s; %s", jsonfile.Quote(name), jsonfile.Suggest(name, Templates()))
	} else if chosen == Blank {
		return Profile{Name: "custom", Label: "Custom"}, nil
	}
	data, err := agentboard.Files.ReadFile("profiles/" + chosen + ".json")
	profile := Profile{Name: chosen}
	if err == nil {
		err = json.Unmarshal(data, &profile)
	}
	return profile, err
}

// A Team is the choices that make a profile. Without a template they amend the
// project's active profile, or else the usual template.
type Team struct {
	Template string
	Add      []string          // each ID:ROLE or ID:ROLE:UNIT
	Without  []string          // ids
	Models   map[string]string // by role or id
}

// In returns the profile that the choices would give a project.
func (t Team) In(p project.Project) (Profile, error) {
	data, err := Read(filepath.Join(p.Folder(), "config.json"))
	if err != nil {
		return Profile{}, err
	}
	doc, err := jsonedit.Open("config.json", data)
	if err != nil {
		return Profile{}, err
	}
	return t.in(doc)
}

// in starts from the config's own profile of the template's name, if it has one,
// so that choosing a template again loses no edits.
func (t Team) in(doc *jsonedit.Doc) (profile Profile, err error) {
	if profile = activeProfile(doc); profile.Specialists == nil || t.Template != "" {
		if profile, err = template(cmp.Or(t.Template, Templates()[0])); err != nil {
			return profile, err
		}
		if kept := profileNamed(doc, profile.Name); kept.Specialists != nil {
			profile = kept
		}
	}
	err = t.amend(&profile)
	return profile, err
}

// apply returns the specialists that it put in a config. One that is not new gets
// a team only if one was chosen.
func (t Team) apply(doc *jsonedit.Doc, isNew bool) ([]Specialist, error) {
	if t.Template == "" && len(t.Add)+len(t.Without)+len(t.Models) == 0 && !isNew {
		return nil, nil
	}
	profile, err := t.in(doc)
	if err != nil {
		return nil, err
	}
	doc.Set(profile.Name, "active_profile")
	if before := profileNamed(doc, profile.Name); before.Specialists == nil {
		doc.Set(profile, "profiles", profile.Name)
	} else {
		for _, unit := range profile.Units {
			doc.Add(unit, "profiles", profile.Name, "units")
		}
		profile.mergeSpecialists(doc, "profiles", profile.Name, "specialists")
	}
	return profile.Specialists, nil
}

// mergeSpecialists changes a list key by key, which keeps a person's notes in it.
func (p *Profile) mergeSpecialists(doc *jsonedit.Doc, path ...string) {
	idOf := func(item canon.Value) string { return item.(*canon.Object).GetString("id") }
	doc.RemoveItems(func(item canon.Value) bool { return p.find(idOf(item)) == nil }, path...)
	kept := doc.Get(path...).([]canon.Value)
	for _, s := range p.Specialists {
		at := slices.IndexFunc(kept, func(item canon.Value) bool { return idOf(item) == s.ID })
		if at < 0 {
			doc.Add(s, path...)
			continue
		}
		for _, field := range [][2]string{{"role", s.Role}, {"unit", s.Unit}, {"model", s.Model}} {
			if field[1] != "" {
				doc.Set(field[1], slices.Concat(path, []string{fmt.Sprint(at), field[0]})...)
			}
		}
	}
}

// activeProfile returns the profile that a valid config defines and uses, if any.
func activeProfile(doc *jsonedit.Doc) Profile {
	data, _ := doc.Bytes()
	s, _ := settings.Parse("", data, settings.Default())
	return profileNamed(doc, s.Display.Active())
}

func profileNamed(doc *jsonedit.Doc, name string) Profile {
	profile := Profile{Name: name}
	_ = json.Unmarshal(canon.AppendStrict(nil, doc.Get("profiles", name)), &profile) // the config has been checked
	return profile
}

func (p *Profile) find(id string) *Specialist {
	if i := slices.IndexFunc(p.Specialists, func(s Specialist) bool { return s.ID == id }); i >= 0 {
		return &p.Specialists[i]
	}
	return nil
}

func (p *Profile) ids() (ids []string) {
	for _, s := range p.Specialists {
		ids = append(ids, s.ID)
	}
	return ids
}

var (
	roles  = []string{settings.RoleRead, settings.RoleEffect, settings.RoleVerify, settings.RoleWrite}
	colors = []string{"#d9932f", "#2bb3a3", "#9277e8", "#d473a8"} // of the roles
	// agentName is what Claude Code takes for an agent's name. It is also safe as a file's.
	agentName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,63}$`)
)

func (t Team) amend(p *Profile) error {
	for _, id := range t.Without {
		if p.find(id) == nil {
			return fmt.Errorf("there is no specialist %s to leave out; %s", jsonfile.Quote(id), jsonfile.Suggest(id, p.ids()))
		}
		p.Specialists = slices.DeleteFunc(p.Specialists, func(s Specialist) bool { return s.ID == id })
	}
	for _, text := range t.Add {
		if err := p.add(text); err != nil {
			return err
		}
	}
	known := append(p.ids(), roles...)
	for _, key := range slices.Sorted(maps.Keys(t.Models)) {
		if !slices.Contains(known, key) {
			return fmt.Errorf("%s is neither a role nor a specialist; %s", jsonfile.Quote(key), jsonfile.Suggest(key, known))
		}
		if meant := jsonfile.Nearest(t.Models[key], []string{"haiku", "sonnet", "opus"}); meant != "" && meant != t.Models[key] {
			return fmt.Errorf("there is no model %s; did you mean %q?", jsonfile.Quote(t.Models[key]), meant)
		}
	}
	for i, s := range p.Specialists {
		p.Specialists[i].Model = cmp.Or(t.Models[s.ID], t.Models[s.Role], s.Model)
	}
	if len(p.Specialists) == 0 {
		return errors.New("the team has no specialists; add one as ID:ROLE, such as reviewer:read")
	}
	return nil
}

func (p *Profile) add(text string) error {
	parts := append(strings.SplitN(text, ":", 3), "", "")
	id, word, unit := strings.TrimSpace(parts[0]), strings.TrimSpace(parts[1]), strings.TrimSpace(parts[2])
	role, ok := jsonfile.Choose(word, roles)
	switch {
	case !agentName.MatchString(id):
		return fmt.Errorf("%s cannot name a specialist; use lower-case letters, digits and hyphens", jsonfile.Quote(id))
	case !ok:
		return fmt.Errorf("%s has no valid role; write ID:ROLE or ID:ROLE:UNIT, and %s", jsonfile.Quote(text), jsonfile.Suggest(word, roles))
	}
	if p.find(id) == nil {
		label := strings.ToUpper(id[:1]) + strings.ReplaceAll(id[1:], "-", " ")
		p.Specialists = append(p.Specialists, Specialist{ID: id, Label: label, Color: colors[slices.Index(roles, role)]})
	}
	s := p.find(id)
	s.Role, s.Unit = role, cmp.Or(unit, s.Unit)
	// A profile that lists no units accepts any, so the first one to be listed brings in the others.
	for _, other := range p.Specialists {
		if unit != "" && other.Unit != "" && !slices.Contains(p.Units, other.Unit) {
			p.Units = append(p.Units, other.Unit)
		}
	}
	return nil
}
