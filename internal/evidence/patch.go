package evidence

import (
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/patch"
)

// patched returns the evidence on a patch: an item for each file.
func patched(c call.Call) (items []Item) {
	text := c.Fields().GetString("patch")
	files, err := patch.Parse(text)
	if err != nil {
		return []Item{{Kind: Text, Label: "A patch for " + c.Fields().GetString("dir") + " that cannot be read (" + err.Error() + ")", Text: text}}
	}
	for _, f := range files {
		path := describe.PatchedPath(c, f.Path)
		switch f.Action {
		case patch.Add:
			items = append(items, written(c, path, f.Side('+'))...)
		case patch.Delete:
			before, _ := read(c, path) // its name is enough, if it cannot be shown
			item := compare(path, before, "")
			item.Label = path + " (deleted)"
			items = append(items, item)
		default:
			items = append(items, updated(c, f))
		}
	}
	return items
}

func updated(c call.Call, f patch.File) Item {
	label := describe.PatchedPath(c, f.Path)
	before, _ := read(c, label) // it only gives the line numbers
	diff, numbered := f.Diff(before, '-')
	if f.MoveTo != "" {
		label += " (moved to " + describe.PatchedPath(c, f.MoveTo) + ")"
	}
	if !numbered {
		label += " (its line numbers are not known)"
	}
	return Item{Kind: Diff, Label: label, Text: diff}
}

// editedInTurn returns the diff of a MultiEdit, or nil unless each edit applies cleanly.
func editedInTurn(c call.Call, path string) []Item {
	edits, _ := c.Fields().Get("edits").([]canon.Value)
	before, err := read(c, path)
	if err != nil || len(edits) > maxEdits {
		return nil
	}
	after := before
	for _, value := range edits {
		edit, _ := value.(*canon.Object)
		old, replacement := edit.GetString("old_string"), edit.GetString("new_string")
		count := strings.Count(after, old)
		if old == "" || count == 0 || count > 1 && edit.Get("replace_all") != true || len(after)+count*len(replacement) > maxCompared {
			return nil
		}
		after = strings.ReplaceAll(after, old, replacement)
	}
	return []Item{compare(path, before, after)}
}

const maxEdits = 200
