package doctor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"agentboard/internal/backlog"
	"agentboard/internal/jsonfile"
	"agentboard/internal/kanban"
	"agentboard/internal/process"
)

// An oldProject is a folder with an agentao-kanban board. Repairs go through a root, and so cannot leave it.
type oldProject string

// oldBoard examines the nearest folder with a .kanban, if there is one.
func (m *Machine) oldBoard() ([]Finding, []card) {
	for dir := m.Project; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, kanban.Marker)); err == nil && info.IsDir() {
			return oldProject(dir).examine()
		} else if dir == filepath.Dir(dir) {
			return nil, nil
		}
	}
}

func (p oldProject) found(level Level, rule, fix, name, format string, args ...any) Finding {
	f := found(level, fix, "%s "+format, append([]any{filepath.Join(string(p), name)}, args...)...)
	f.Rule = rule
	return f
}

func (p oldProject) repair(change func(*os.Root) error) func(context.Context) error {
	return func(context.Context) error {
		root, err := os.OpenRoot(string(p))
		if err != nil {
			return err
		}
		defer root.Close()
		return change(root)
	}
}

const orForget = ", or delete .kanban/config.yaml and the board once it is imported"

func (p oldProject) examine() (findings []Finding, cards []card) {
	root, err := os.OpenRoot(string(p))
	if err != nil {
		return []Finding{p.found(Warning, "", "make it readable", "", "cannot be examined: %v", err)}, nil
	}
	defer root.Close()
	dir, err := kanban.Configured(root.FS())
	info, noBoard := root.Stat(cmp.Or(dir, kanban.DefaultDir))
	_, noProfiles := root.Stat(kanban.Marker + "/agent_profiles.yaml")
	setDefault := "set board_dir: " + kanban.DefaultDir + " in it"
	switch noConfig := errors.Is(err, fs.ErrNotExist); {
	case noConfig && noBoard != nil && noProfiles == nil: // the folder stays for the profiles, which agentboard reads
		return nil, nil
	case noConfig:
		findings = append(findings, p.found(Warning, "cwd-marker-no-config", setDefault, kanban.Config, "is missing").repairedBy(p.repair(addDefaultDir)))
	case errors.Is(err, kanban.ErrOutside):
		return []Finding{p.found(OK, "", "", kanban.Config, "names a board outside the project, which is not examined")}, nil
	case err != nil:
		return []Finding{p.found(Warning, "cwd-config-no-board-dir", "mend it", "", "has no usable board_dir: %v", err)}, nil
	case dir == "":
		findings = append(findings, p.found(Warning, "cwd-config-no-board-dir", setDefault, kanban.Config, "has no board_dir").repairedBy(p.repair(addDefaultDir)))
	}
	switch dir = cmp.Or(dir, kanban.DefaultDir); {
	case errors.Is(noBoard, fs.ErrNotExist):
		create := p.repair(func(root *os.Root) error { return root.MkdirAll(dir, 0o777) })
		return append(findings, p.found(Failure, "cwd-board-missing", "create it"+orForget, dir, "is missing").repairedBy(create)), nil
	case noBoard != nil:
		return append(findings, p.found(Failure, "cwd-board-not-a-dir", "mend the path"+orForget, dir, "is no folder in the project: %v", noBoard)), nil
	case !info.IsDir():
		return append(findings, p.found(Failure, "cwd-board-not-a-dir", "move that file away"+orForget, dir, "is not a folder")), nil
	}
	more, cards := p.cards(root, dir)
	return slices.Concat(findings, p.lock(root, dir), more), cards
}

// addDefaultDir keeps what else the file says.
func addDefaultDir(root *os.Root) error {
	text, err := root.ReadFile(kanban.Config)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return root.WriteFile(kanban.Config, kanban.WithDefaultDir(jsonfile.Decode(text)), 0o666)
}

func (p oldProject) lock(root *os.Root, dir string) []Finding {
	name := path.Join(dir, kanban.Lock)
	remove := p.repair(func(root *os.Root) error { return root.Remove(name) })
	switch pid, err := kanban.Daemon(root.FS(), dir); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return []Finding{p.found(Warning, "cwd-malformed-lock", "remove it", name, "cannot be read: %v", err).repairedBy(remove)}
	case !process.Exists(pid):
		return []Finding{p.found(Warning, "cwd-stale-lock", "remove it", name, "is held by process %d, which has ended", pid).repairedBy(remove)}
	}
	return nil
}

func (p oldProject) cards(root *os.Root, dir string) (findings []Finding, cards []card) {
	board, err := kanban.ReadCards(root.FS(), dir)
	if err != nil {
		return []Finding{p.found(Failure, "cwd-board-not-a-dir", "mend the path"+orForget, dir, "cannot be read: %v", err)}, nil
	}
	for _, problem := range board.Unreadable {
		f := p.found(Failure, "unparseable-card", "mend it and import the board, or delete it", problem.File, "cannot be read: %s", problem.Reason)
		f.Card = path.Base(problem.File)
		findings = append(findings, f)
	}
	for _, r := range board.Records {
		cards = append(cards, card{Task: &r.Task, old: true, claimed: slices.ContainsFunc(r.Runs, func(run *backlog.Run) bool { return run.Ended == nil })})
	}
	return findings, cards
}
