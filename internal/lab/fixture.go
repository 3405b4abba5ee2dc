package lab

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"agentboard/internal/flow"
	"agentboard/internal/hub"
	"agentboard/internal/jsonfile"
)

// A Mode is a way to run fixtures.
type Mode string

// The modes. A fixture that can be run live can be recorded.
const (
	Offline Mode = "offline"
	Record  Mode = "record"
	Live    Mode = "live"
)

// A Selection narrows a run. Its zero value takes every fixture.
type Selection struct {
	Capability string
	Fixtures   []string
}

// A fixture is an input of a capability, and what must be true of the answer.
type fixture struct {
	capability *hub.Capability
	of, id     string // of is the capability's name
	version    int
	modes      []Mode
	input      any
	replay     flow.Cassette
	expect     []assertion

	file *jsonfile.File // for the places of mistakes
}

type assertion struct {
	condition flow.Condition
	why       string
}

// fixtures returns the selected fixtures that can be read, in order, and what is wrong with the others.
func (l *Lab) fixtures(only Selection) (found []*fixture, problems jsonfile.Problems) {
	note := func(path string, err error) {
		problems = append(problems, jsonfile.Problem{File: path, Msg: strings.TrimPrefix(err.Error(), "open "+path+": ")})
	}
	list := func(dir string) []fs.DirEntry {
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			note(dir, err)
		}
		return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	}
	root := filepath.Join(l.dir, "fixtures")
	for _, folder := range list(root) {
		name, dir := folder.Name(), filepath.Join(root, folder.Name())
		if _, isYAML := stem(name); isYAML && !isFolder(dir) && only.Capability == "" {
			note(dir, errors.New("a fixture belongs in the folder of its capability, such as fixtures/tool.risk"))
		}
		if !isFolder(dir) || only.Capability != "" && name != only.Capability {
			continue
		}
		seen := map[string]bool{}
		capability, missing := l.capability(name)
		for _, entry := range list(dir) {
			id, isYAML := stem(entry.Name())
			if !isYAML || len(only.Fixtures) > 0 && !slices.Contains(only.Fixtures, id) {
				continue
			}
			if missing != nil {
				note(dir, missing)
				break
			}
			path := filepath.Join(dir, entry.Name())
			data, err := hub.ReadFile(path)
			if seen[id] {
				err = errors.New("another fixture has the same name; remove one")
			}
			if seen[id] = true; err != nil {
				note(path, err)
				continue
			}
			f := &fixture{capability: capability, of: name, id: id, file: jsonfile.ReadYAML(path, data)}
			if f.read(); f.file.Problems().Err() != nil {
				problems = append(problems, f.file.Problems()...)
				continue
			}
			found = append(found, f)
		}
	}
	return found, problems
}

// choose returns the selected fixtures that run in a mode. It fails unless there are some, and all can be read.
func (l *Lab) choose(only Selection, mode Mode) ([]*fixture, error) {
	if only.Capability != "" {
		if _, err := l.capability(only.Capability); err != nil {
			return nil, err
		}
	}
	found, problems := l.fixtures(only)
	if problems != nil {
		return nil, problems
	}
	where := filepath.Join(l.dir, "fixtures", only.Capability)
	for _, id := range only.Fixtures {
		if !slices.ContainsFunc(found, func(f *fixture) bool { return f.id == id }) {
			return nil, fmt.Errorf("there is no fixture %s in %s; give its file's name without .yaml", jsonfile.Quote(id), where)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("there are no fixtures in %s; agentboard shadow fixtures makes some from recorded calls", where)
	}
	if found = slices.DeleteFunc(found, func(f *fixture) bool { return !slices.Contains(f.modes, mode) }); len(found) == 0 {
		return nil, fmt.Errorf("none of those fixtures has %s among its modes", mode)
	}
	return found, nil
}

func stem(name string) (_ string, isYAML bool) {
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension), strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// read leaves its mistakes in f.file.
func (f *fixture) read() {
	root := f.file.Root
	if !root.Present() && f.file.Problems().Err() == nil {
		root.Fail("give it id, version, input and expect", "the fixture is empty")
	}
	if !root.Object("id", "version", "description", "modes", "input", "replay", "expect") {
		return
	}
	switch id, ok := root.Need("fixture", "id").Text(); {
	case ok && !spelt(id, "-"):
		root.Get("id").Fail("use a-z, 0-9 and -", "%s cannot be an id", jsonfile.Quote(id))
	case ok && id != f.id:
		root.Get("id").Fail("change one of them", "the id differs from the file's name, %s", jsonfile.Quote(f.id))
	}
	f.version = whole(root.Need("fixture", "version"), 0, math.MaxInt32)
	for _, n := range root.Get("modes").Optional().OneOrMore() {
		mode, _ := n.Choice("mode", string(Offline), string(Live))
		f.modes = append(f.modes, Mode(mode))
	}
	if f.modes == nil {
		f.modes = []Mode{Offline, Live}
	}
	f.input, f.replay = flow.Plain(root.Need("fixture", "input")), flow.Cassette{}
	for _, m := range root.Get("replay").Optional().Members() {
		f.replay[m.Name] = encode(flow.Plain(m.Value), "")
	}
	expect := root.Need("fixture", "expect")
	if items, isList := expect.Value.([]any); isList && len(items) == 0 {
		expect.Fail("add a {cel, why}", "a fixture must expect something")
	}
	for _, n := range expect.List() {
		if n.Object("cel", "why") {
			f.expect = append(f.expect, readAssertion(n))
		}
	}
}

func readAssertion(n jsonfile.Node) (a assertion) {
	a.why, _ = n.Need("assertion", "why").Name()
	if source, ok := n.Need("assertion", "cel").Name(); ok {
		var err error
		if a.condition, err = flow.CompileCondition(source, "status", "decision", "abstain", "error", "trace"); err != nil {
			n.Get("cel").Fail("an assertion is CEL over status, decision, abstain, error and trace", "%v", err)
		}
	}
	return a
}
