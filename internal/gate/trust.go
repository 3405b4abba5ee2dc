package gate

import (
	"errors"
	"fmt"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// The ways in which trust is refused.
var (
	ErrOtherFiles = errors.New("the project's files have changed since you read them; look at them again")
	ErrNoTrust    = errors.New("nothing to do")
)

// Trust brings a project's files into force, if they still have the given hash,
// and approves the pending requests that they allow.
func (g *Gate) Trust(dir, hash, operator string) error {
	st := g.book.Standing(dir)
	switch {
	case len(st.Problems) > 0:
		return fmt.Errorf("%w until this is mended: %s", ErrNoTrust, st.Problems[0])
	case st.State == rulebook.NoFiles:
		return fmt.Errorf("%w: %s holds no files", ErrNoTrust, st.Folder)
	case st.Hash != hash:
		return ErrOtherFiles
	}
	trust := &store.Trust{Project: st.Project, Folder: st.Folder, Hash: st.Hash, Files: st.Files, Operator: operator, Created: store.Now()}
	if err := g.setTrust(st.Project, trust, g.OperatorEntry(audit.Trust, operator, st.Folder+" with hash "+st.Hash)); err != nil {
		return err
	}
	if err := g.clear(st.Project, allowedByRules); err != nil {
		g.log.Error("apply a trusted project's rules", "error", err) // those requests stay pending
	}
	return nil
}

// allowedByRules reports whether a new call would be sent an allow with nobody asked.
func allowedByRules(ruling *judge.Ruling, rules judge.Rules) bool {
	return inMode(*ruling, rules.Settings.Mode).Verdict == call.Allow
}

// Distrust takes a project's trust back.
func (g *Gate) Distrust(dir, operator string) error {
	st := g.book.Standing(dir)
	if st.State != rulebook.Trusted && st.State != rulebook.Changed {
		return fmt.Errorf("%w: %s is not trusted", ErrNoTrust, st.Folder)
	}
	return g.setTrust(st.Project, nil, g.OperatorEntry(audit.Revoke, operator, "trust in "+st.Folder))
}

func (g *Gate) setTrust(project string, trust *store.Trust, entry audit.Entry) error {
	entry.Project = project
	return g.store.UpdateDurably(func(tx *store.Tx) error {
		if err := errors.Join(tx.SetTrust(project, trust), tx.Record(entry)); err != nil {
			return err
		}
		trusts, err := tx.Trusts()
		tx.AfterCommit(func() { g.book.SetTrusts(trusts) })
		return err
	})
}
