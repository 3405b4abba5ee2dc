package lab

import (
	"fmt"
	"path/filepath"
	"slices"

	"agentboard/internal/jsonfile"
)

// Findings are what a check has found.
type Findings struct {
	Fixtures int
	Problems jsonfile.Problems
	Notes    []string // nothing that is wrong with the lab itself
}

// Check holds the selected fixtures and their cassettes against the catalog. It calls nobody.
func (l *Lab) Check(only Selection) Findings {
	fixtures, problems := l.fixtures(only)
	found := Findings{Fixtures: len(fixtures), Problems: problems, Notes: []string{}}
	if len(fixtures)+len(problems) == 0 {
		found.Problems = jsonfile.Problems{{
			File: filepath.Join(l.dir, "fixtures", only.Capability), Msg: "there are no fixtures",
			Hint: "agentboard shadow fixtures makes some from recorded calls",
		}}
	}
	for _, t := range l.settings.targets {
		if !l.configured(t) {
			found.Notes = append(found.Notes, l.whyUnusable(t))
		}
	}
	for _, f := range fixtures {
		if err := f.capability.CheckInput(f.input); err != nil {
			f.file.Root.Get("input").Fail("", "the input does not fit the input_schema of %s: %v", f.of, err)
		}
		l.checkReplay(f)
		found.Problems = append(found.Problems, f.file.Problems()...)
		for _, t := range l.settings.targets {
			path := filepath.Join(l.dir, cassettePath(f, t))
			if c, err := readCassette(path); err != nil {
				found.Problems = append(found.Problems, unreadable(path, err))
			} else if c != nil && c.staleness(f) != "" {
				found.Notes = append(found.Notes, fmt.Sprintf("%s: %s", path, c.staleness(f)))
			}
		}
	}
	return found
}

// checkReplay lets any answer pass, since a fixture may well try a model's nonsense.
func (l *Lab) checkReplay(f *fixture) {
	keys := l.replayKeys(f.capability)
	for _, m := range f.file.Root.Get("replay").Optional().Members() {
		switch {
		case !slices.Contains(keys, m.Name):
			m.Key.Fail(jsonfile.Suggest(m.Name, keys), "%s asks nothing called %s", f.of, jsonfile.Quote(m.Name))
		case f.capability.Flow() == "":
		case m.Value.Get("status").Present():
			m.Value.Object("status", "body")
			whole(m.Value.Get("status"), 100, 599)
		case m.Value.Object("answer", "confidence"):
			m.Value.Need("reply", "answer")
			m.Value.Get("confidence").Number(0, 1)
		}
	}
}
