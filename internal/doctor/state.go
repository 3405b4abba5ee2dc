package doctor

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/ledger"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// read looks into the database, if there is one yet.
func (m *Machine) read(look func(store.Reader) error) error {
	s, err := store.OpenReadOnly(m.Home.Database())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer s.Close()
	return look(s.Read())
}

func (m *Machine) files() (findings []Finding) {
	for _, p := range m.Book.User().Problems {
		level := Failure
		if p.Warning {
			level = Warning
		}
		findings = append(findings, found(level, cmp.Or(p.Hint, "edit it, and check it with agentboard validate"), "%v", p))
	}
	if m.Book.For(call.Call{Project: m.Project}).Settings.Mode == settings.Shadow {
		findings = append(findings, found(Warning, `when you have seen enough in agentboard shadow report, set "mode" to "enforce"`, "the mode is shadow, so nothing is enforced"))
	}
	return findings
}

func (m *Machine) trust() Finding {
	const review = "run agentboard trust to review them"
	switch p := m.Book.Standing(m.Project); {
	case len(p.Problems) > 0:
		return found(Failure, "edit it, and check it with agentboard validate", "%s", p.Problems[0])
	case p.State == rulebook.NoFiles:
		return fine("it has no files of its own; agentboard setup writes them")
	case p.State == rulebook.Changed:
		return found(Warning, review, "the files in %s have changed, so the version that you trusted stays in force", p.Folder)
	case p.Waiting:
		return found(Warning, review, "the files in %s are not trusted, so they can only ask and deny", p.Folder)
	default:
		return fine("the files in %s are in force", p.Folder)
	}
}

func (m *Machine) chain() Finding {
	report, err := ledger.Verify(m.Home, audit.Known{})
	remedy := ledger.Remedy
	if m.sharesDatabase() {
		remedy = sharedRemedy
	}
	switch {
	case errors.Is(err, ledger.ErrNoLog):
	case err != nil:
		return found(Failure, remedy, "the log cannot be verified: %v", err)
	case !report.Intact:
		return found(Failure, remedy, "the log is broken at %v", report.Break)
	}
	return fine("intact; entries: %d", report.Entries)
}

// With no room for its record, no call is allowed.
const scarceBytes, lowBytes = 50 << 20, 500 << 20

func (m *Machine) disk() Finding {
	var usage unix.Statfs_t
	dir := string(m.Home)
	for unix.Statfs(dir, &usage) != nil && dir != "/" {
		dir = filepath.Dir(dir)
	}
	return room(dir, usage.Bavail*uint64(usage.Bsize))
}

func room(dir string, free uint64) Finding {
	const fix = "free some space, since a call that cannot be recorded is not allowed"
	f := fine("%s free under %s", humanize.IBytes(free), dir)
	if free < scarceBytes {
		f.Level, f.Fix = Failure, fix
	} else if free < lowBytes {
		f.Level, f.Fix = Warning, fix
	}
	return f
}
