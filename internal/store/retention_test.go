package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyWhatIsOldAndSurplusIsForgotten(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	must(t, s.Update(func(tx *Tx) (err error) {
		old := tx.Now.Add(-1000 * time.Hour)
		for i, name := range []string{"gone", "live", "parent", "surplus"} {
			err = errors.Join(err, tx.NoteSecret(name), tx.exec("UPDATE secret_readers SET seen = ? WHERE session = ?", old+Time(i), name))
		}
		return errors.Join(err, tx.NoteSecret("new"), addAgent(tx, "live"), addAgent(tx, "parent/child"), addAgent(tx, "gone-not"),
			tx.SavePin(&Pin{Tool: "changed", Accepted: "1", Flagged: "2", Seen: old}), tx.SavePin(&Pin{Tool: "gone", Accepted: "1", Seen: old}),
			tx.SavePin(&Pin{Tool: "new", Accepted: "1"}), tx.SavePin(&Pin{Tool: "surplus", Accepted: "1", Seen: old + 1}))
	}))
	for _, step := range []struct {
		why  string
		age  time.Duration
		keep int
		want string
	}{
		{"the clock has jumped years ahead", -50_000 * time.Hour, 5, "[gone live new parent surplus] [changed gone new surplus]"},
		{"none is old enough", 2000 * time.Hour, 0, "[gone live new parent surplus] [changed gone new surplus]"},
		{"there is room for four", time.Hour, 4, "[live new parent surplus] [changed gone new surplus]"},
		{"there is no room", time.Hour, 0, "[live new parent] [changed new]"},
	} {
		must(t, s.Update(func(tx *Tx) error { return tx.ForgetUnseen(tx.Now.Add(-step.age), step.keep) }))
		sessions, err := values[string](s.Read(), "SELECT session FROM secret_readers ORDER BY session")
		tools, pinsErr := values[string](s.Read(), "SELECT tool FROM pins ORDER BY tool")
		if got := fmt.Sprint(sessions, tools); got != step.want || errors.Join(err, pinsErr) != nil {
			t.Errorf("when %s: got %s, %v, %v, want %s", step.why, got, err, pinsErr, step.want)
		}
	}
}
