package store

import (
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"
)

// SaveAgent writes only two columns if it can. Whatever is read, changed and saved in
// whatever order, the store must hold what was saved last.
func TestTheAgentThatWasSavedLastIsStored(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	must(t, s.Update(func(tx *Tx) error { return tx.SaveAgent(&Agent{Sid: "a"}) }))
	edits := []func(*Agent){
		func(a *Agent) { a.Action += "x" },
		func(a *Agent) { a.LastActivity++ },
		func(a *Agent) { a.Capped = !a.Capped },
		func(a *Agent) {
			if a.HeldBy == nil {
				a.HeldBy = new(Limit)
			} else if a.HeldBy.Window++; a.HeldBy.Window > 1 {
				a.HeldBy = nil
			}
		},
	}
	random := rand.New(rand.NewPCG(1, 1))
	must(t, s.Update(func(tx *Tx) (err error) {
		var copies [2]*Agent
		for step := range 1000 {
			n := random.IntN(len(copies))
			if copies[n] == nil || random.IntN(2) == 0 {
				copies[n], err = tx.Agent("a")
				must(t, err)
			}
			edits[random.IntN(len(edits))](copies[n])
			must(t, tx.SaveAgent(copies[n]))
			if got, err := tx.Reader.Agent("a"); !reflect.DeepEqual(got, copies[n]) {
				t.Fatalf("step %d: got %+v, %v, want %+v", step, got, err, copies[n])
			}
		}
		return nil
	}))
}
