package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"agentboard/internal/draft"
)

// An Editing is the draft of a flow with some name.
type Editing struct {
	Name  string
	Draft *draft.Draft
}

// Edit shows only the editor, until the operator leaves.
func Edit(ctx context.Context, options Options, editing *Editing) error {
	return run(ctx, options, func(s *screen) { s.tabs = []tab{{view: newEditor(s, editing)}} })
}

// An editor shows a draft as an outline: each part's name, and under it its fields.
type editor struct {
	*screen
	*Editing
	parts      []draft.Part
	rows       []outlineRow
	list       list
	unreadable error
	invalid    error
	input      string // of the last trial
	tried      string // the text that was last tried
}

// An outlineRow is a field, or without one the name of its part.
type outlineRow struct {
	part  draft.Part
	field *draft.Field
}

func (r outlineRow) path() []string {
	if r.field != nil {
		return r.field.Path
	}
	return r.part.Path
}

func (r outlineRow) label() string { return strings.Join(r.path()[len(r.part.Path):], ".") }

func rowID(path []string) string { return "/" + strings.Join(path, "/") }

func (e *editor) ids() []string {
	return idsOf(e.rows, func(r outlineRow) string { return rowID(r.path()) })
}

func newEditor(s *screen, editing *Editing) *editor {
	e := &editor{screen: s, Editing: editing, input: "{}"}
	e.refresh()
	return e
}

func (s *screen) edit(flow string) {
	var editing *Editing
	from := s.top()
	s.work(func() (err error) {
		editing, err = s.Editor(flow)
		return err
	}, func(err error) {
		if err != nil {
			s.complain(err)
		} else if s.top() == from {
			s.push(newEditor(s, editing))
		}
	})
}

func (e *editor) refresh() {
	e.parts, e.unreadable = e.Draft.Outline()
	e.rows, e.invalid = nil, e.check([]byte(e.Draft.Text()))
	for _, part := range e.parts {
		e.rows = append(e.rows, outlineRow{part: part})
		for _, field := range part.Fields {
			e.rows = append(e.rows, outlineRow{part, &field})
		}
	}
}

// applied takes the result of a change to the draft.
func (e *editor) applied(err error) error {
	e.refresh()
	return err
}

func (e *editor) keys() []binding {
	reload := binding{"r", "read the file again", func() { e.leave(e.reload) }, e.unreadable == nil}
	if e.unreadable != nil {
		return []binding{reload}
	}
	row := e.rows[e.list.find(e.ids())]
	keys := []binding{
		{keys: "e enter", help: "edit", do: func() { e.change(row) }},
		{keys: "c", help: "rewire", do: func() { e.rewire(row) }},
		{keys: "a", help: "add", do: func() { e.add(row) }},
		{keys: "d", help: "delete", do: func() { e.remove(row) }},
		{keys: "u", help: "undo", do: func() {
			if e.Draft.Undo() {
				e.refresh()
			}
		}},
		{keys: "t", help: "try", do: e.try},
		{keys: "s", help: "save", do: e.save},
		{"G", "show the graph", func() {
			e.push(&page{title: e.Name, lines: func(int) []string { return e.graph() }})
		}, true},
		{"D", "show the changes", e.showChanges, true},
		reload,
	}
	if len(e.pages) > 0 {
		keys = append(keys, binding{keys: "esc", help: "back", do: func() { e.leave(e.pop) }})
	}
	return append(keys, e.list.keys(e.ids())...)
}

func (e *editor) reload() {
	if err := e.applied(e.Draft.Reload()); err != nil {
		e.complain(err)
	}
}

func (e *editor) change(row outlineRow) {
	if row.field == nil {
		e.addField(row)
		return
	}
	e.ask(strings.Join(row.path(), "."), "set", row.field.Value, func(value string) error {
		return e.applied(e.Draft.Set(row.path(), value))
	})
}

func (e *editor) addField(row outlineRow) {
	e.ask("New field of "+partTitle(row.part)+", as YAML, such as out: {error: hold}", "add", "", func(text string) error {
		return e.applied(e.Draft.Add(row.part.Path, text))
	})
}

// targets returns the names that a port of some part can lead to.
func (e *editor) targets(from draft.Part) []string {
	var names []string
	for _, part := range e.parts[1:] {
		if !slices.Equal(part.Path, from.Path) {
			names = append(names, part.Path[1])
		}
	}
	return names
}

func (e *editor) rewire(row outlineRow) {
	if row.field != nil && row.field.Port {
		names := e.targets(row.part)
		e.choose("Lead "+row.label()+" of "+partTitle(row.part)+" to:", names, row.field.Value, func(i int) {
			e.list.id = rowID(row.path())
			if err := e.applied(e.Draft.Set(row.path(), names[i])); err != nil {
				e.complain(err)
			}
		})
		return
	}
	ports := slices.DeleteFunc(slices.Clone(e.rows), func(r outlineRow) bool {
		return r.field == nil || !r.field.Port || !slices.Equal(r.part.Path, row.part.Path)
	})
	if len(ports) == 0 {
		e.say("There is no port here. Select a node.")
		return
	}
	labels := idsOf(ports, func(r outlineRow) string { return r.label() + " → " + r.field.Value })
	e.choose("Rewire which port?", labels, "", func(i int) { e.rewire(ports[i]) })
}

func (e *editor) add(row outlineRow) {
	choices := append([]string{"a field of " + partTitle(row.part)}, draft.Kinds...)
	e.choose("Add:", choices, "", func(i int) {
		if i == 0 {
			e.addField(row)
			return
		}
		kind, next := choices[i], "missing"
		if at := slices.IndexFunc(e.parts[1:], func(p draft.Part) bool { return p.Path[0] == "outputs" }); at >= 0 {
			next = e.parts[1+at].Path[1]
		}
		e.ask("Name of the new "+kind+":", "add", "", func(name string) error {
			err := e.applied(e.Draft.AddPart(kind, name, next))
			if at := slices.IndexFunc(e.parts[1:], func(p draft.Part) bool { return p.Path[1] == name }); err == nil && at >= 0 {
				e.list.id = rowID(e.parts[1+at].Path)
			}
			return err
		})
	})
}

func (e *editor) remove(row outlineRow) {
	path := row.path()
	if path == nil {
		e.say("Select a node, an output or a field to delete.")
		return
	}
	if len(path) == 5 && path[2] == "route" {
		path = path[:4] // half a route is no use
	}
	e.confirm("Delete "+strings.Join(path, ".")+"?", func() {
		if err := e.applied(e.Draft.Delete(path)); err != nil {
			e.complain(err)
		}
	})
}

func (e *editor) save() {
	e.refresh() // the broker, or a signal, may have changed
	write := func() {
		err := e.Draft.Save(e.check)
		if !errors.Is(err, draft.ErrChanged) {
			e.report("Saved " + e.Draft.Path)(err)
			return
		}
		e.confirm("The file has changed since you opened it, so it was left alone. Save your draft beside it?", func() {
			path, err := e.Draft.SaveAside(e.check)
			e.report("Your draft is in " + path + ". r reads the other version.")(err)
		})
	}
	switch {
	case e.invalid != nil:
		e.say("Not saved: a draft must be valid first.")
	case !e.Draft.Changed() && e.Draft.Exists():
		e.say("There is nothing to save.")
	case e.tried != e.Draft.Text():
		e.confirm("You have not tried this draft (t). Save it anyway?", write)
	default:
		write()
	}
}
