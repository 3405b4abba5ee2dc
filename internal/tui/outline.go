package tui

import (
	"slices"
	"strings"

	"agentboard/internal/draft"
	"agentboard/internal/evidence"
)

func partTitle(part draft.Part) string {
	if part.Path == nil {
		return "the flow"
	}
	return strings.TrimSuffix(part.Path[0], "s") + " " + part.Path[1]
}

func (e *editor) graph() []string {
	return graphOfDraft(e.parts).lines(func(string) string { return "" })
}

func (e *editor) draw(width, height int) []string {
	state := dim.on("saved")
	switch {
	case e.unreadable != nil:
		state = red.on("read-only")
	case e.Draft.Changed():
		state = yellow.on("not saved")
	case !e.Draft.Exists():
		state = dim.on("built in: saving makes your own copy")
	}
	title := []string{ruled("Edit "+plain(e.Name), state, width)}
	if e.unreadable != nil {
		why := prose(e.Draft.Path+": "+e.unreadable.Error()+". Mend it in a text editor.", width)
		return slices.Concat(title, paint(red, why), block(evidence.Item{Text: e.Draft.Text()}, width))
	}
	status := e.status(width)
	status = status[:min(len(status), height/2)]
	height -= len(status) + 1
	if width < wide {
		return slices.Concat(title, fill(e.outline(width, height), height), status)
	}
	left := width * 3 / 5
	return slices.Concat(title, beside(e.outline(left, height), left, e.graph(), height), status)
}

func (e *editor) outline(width, height int) []string {
	return e.list.draw(e.ids(), height, func(i int) string {
		row := e.rows[i]
		if row.field == nil {
			return cyan.on(plain(partTitle(row.part)))
		}
		value := plain(row.field.Value)
		if row.field.Port {
			value = "→ " + value
		}
		return "  " + dim.on(pad(plain(row.label()), max(min(len(row.label()), width/2), 18))) + " " + value
	})
}

// status shows whether the draft is valid, and the selected value if its row clips it.
func (e *editor) status(width int) []string {
	lines := []string{rule("", width)}
	switch {
	case e.invalid != nil:
		lines = append(lines, paint(red, prose(e.invalid.Error(), width))...)
	case e.tried == e.Draft.Text():
		lines = append(lines, green.on("Valid, and tried"))
	default:
		lines = append(lines, green.on("Valid"))
	}
	if field := e.rows[e.list.find(e.ids())].field; field != nil && len(field.Value) > width/3 && e.dialog == nil {
		lines = append(lines, prose(field.Value, width)...)
	}
	return lines
}

func (e *editor) showChanges() {
	diff := evidence.Item{Kind: evidence.Diff, Text: e.Draft.Diff()}
	if diff.Text == "" {
		e.say("Nothing has changed.")
		return
	}
	e.push(&page{title: "Changes", lines: func(width int) []string { return block(diff, width) }})
}
