package settings

import (
	"slices"

	"agentboard/internal/canon"
	"agentboard/internal/jsonfile"
)

// Display is what the board needs of the settings. It marshals to the reply of
// GET /api/config, where values appear as the file has them.
type Display struct {
	project, wipLimit, columns canon.Value

	// Dir is the project that it belongs to, if it is not the user's.
	Dir string

	active   string
	profiles []profile
}

var columns = []string{"queued", "capped", "working", "needs", "review", "done"}

// MarshalJSON returns the reply of GET /api/config.
func (d Display) MarshalJSON() ([]byte, error) {
	profiles := new(canon.Object)
	for _, p := range d.profiles {
		profiles.Set(p.name, p.source)
	}
	var active canon.Value
	if d.active != "" {
		active = d.active
	}
	reply := new(canon.Object).Set("project", d.project).Set("active_profile", active).
		Set("profiles", profiles).Set("wip_limit", d.wipLimit).Set("columns", d.columns)
	if d.Dir != "" {
		reply.Set("dir", d.Dir)
	}
	return canon.AppendStrict(nil, reply), nil
}

// Active returns the name of the profile in use.
func (d Display) Active() string { return d.active }

func (d *Display) read(root jsonfile.Node) {
	if project, ok := root.Get("project").Optional().Text(); ok {
		d.project = project
	}
	if list := root.Get("columns").Optional(); list.Present() {
		names := []canon.Value{}
		for _, item := range list.List() {
			name, _ := item.Choice("column", columns...)
			names = append(names, name)
		}
		d.columns = names
	}
	if profiles := root.Get("profiles").Optional(); profiles.Present() {
		d.profiles = nil
		for _, m := range profiles.Members() {
			d.profiles = append(d.profiles, readProfile(m.Name, m.Value))
		}
		if len(d.profiles) == 0 {
			profiles.Warn("add one, or remove the key to use the built-in profile", "there are no profiles")
		}
	}
	d.readActive(root.Get("active_profile").Optional())
}

func (d *Display) readActive(n jsonfile.Node) {
	var names []string
	for _, p := range d.profiles {
		names = append(names, p.name)
	}
	switch name, given := n.Text(); {
	case given && !slices.Contains(names, name):
		n.Fail(jsonfile.Suggest(name, names), "unknown profile %s", jsonfile.Quote(name))
	case given:
		d.active = name
	case len(names) == 0:
		d.active = ""
	case !slices.Contains(names, d.active):
		d.active = names[0]
	}
}
