package ledger

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/config"
	"agentboard/internal/judge"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// A ruleRecorder puts a change to the user's files in the chain, ahead of the
// first call that is judged by it. It records hashes, since files hold secrets.
type ruleRecorder struct {
	book       *rulebook.Book
	deployment string
	recorded   *config.Snapshot // only transactions use it, and they take turns
}

func (r *ruleRecorder) record(tx *store.Tx) error {
	user := r.book.LastRead()
	if user == r.recorded {
		return nil
	}
	known, err := tx.RuleFiles()
	before, now := map[string]string{}, map[string]string{}
	for _, f := range known {
		before[f.Name], now[f.Name] = f.Hash, ""
	}
	for name, text := range user.Sources {
		now[name] = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text)))
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if now[name] != before[name] {
			err = errors.Join(err, tx.SaveRuleFile(&store.RuleFile{Name: name, Hash: now[name]}), tx.Record(r.entry(name, before[name], now[name])))
		}
	}
	tx.AfterCommit(func() { r.recorded = user })
	return err
}

func (r *ruleRecorder) entry(name, before, now string) audit.Entry {
	what := " has changed"
	if before == "" {
		what = " is in force"
	} else if now == "" {
		what = " is no longer in force"
	}
	e := ownEntry(audit.Policy, name+what, r.deployment)
	e.Rule, e.Detail = name, cmp.Or(before, "none")+" -> "+cmp.Or(now, "none")
	return e
}

// ownEntry returns an entry that is about no call.
func ownEntry(event audit.Event, summary, deployment string) audit.Entry {
	tool := "agentboard:" + string(event)
	return audit.Entry{
		Event: event, Decision: call.Pass, Source: judge.ByGate, Tool: tool, Summary: summary, PayloadHash: canon.Hash(tool, nil), Deployment: deployment,
	}
}
