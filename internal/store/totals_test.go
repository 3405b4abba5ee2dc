package store

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/quota"
)

func TestStatsAgreeWithCountingAfresh(t *testing.T) {
	s, random := open(t, filepath.Join(t.TempDir(), "db")), rand.New(rand.NewPCG(1, 2))
	must(t, s.Update(func(tx *Tx) error {
		for step := range 400 {
			if step == 200 {
				must(t, tx.Reset())
			}
			sid := strconv.Itoa(random.IntN(12))
			a, err := tx.Agent(sid)
			must(t, err)
			if a == nil {
				a = &Agent{Sid: sid}
			}
			a.State, a.Verdict = []State{Working, Idle, Finished}[random.IntN(3)], []string{"", "ok", "fail"}[random.IntN(3)]
			a.Unreviewed = random.Int64N(2)
			must(t, tx.SaveAgent(a))
			must(t, tx.SaveUsage(&Usage{Sid: sid, Total: random.Int64N(99), Cost: cost.Nanos(random.Int64N(99)), Estimated: random.IntN(12) == 0}))

			var want Stats
			must(t, tx.row(`SELECT COUNT(*), COUNT(*) FILTER (WHERE state <> 'working' AND verdict <> 'fail' AND unreviewed = 0),
				COUNT(*) FILTER (WHERE verdict = 'fail'), SUM(total), SUM(cost), COUNT(*) FILTER (WHERE estimated) > 0 FROM agents JOIN usage USING (sid)`).
				Scan(&want.Spawned, &want.Done, &want.Failed, &want.Tokens, &want.Cost, &want.Estimated))
			if got, err := tx.Stats(); got != want || err != nil {
				t.Fatalf("step %d: got %+v, %v, want %+v", step, got, err, want)
			}
		}
		return nil
	}))
}

func TestSpentAgreesWithAddingAfresh(t *testing.T) {
	type use struct {
		quota.Hit
		at      Time
		counted bool
	}
	s, random := open(t, filepath.Join(t.TempDir(), "db")), rand.New(rand.NewPCG(3, 4))
	var uses []use
	must(t, s.Update(func(tx *Tx) error {
		for step := range 600 {
			tx.Now = tx.Now.Add(time.Duration(random.IntN(5)) * time.Second)
			hit := quota.Hit{Key: strconv.Itoa(random.IntN(3)), Amount: quota.Amount(random.Int64N(1 << 40)), Window: time.Minute}
			switch {
			case step == 300:
				uses = nil
				must(t, tx.Reset())
			case len(uses) > 0 && random.IntN(3) == 0:
				i := max(len(uses)-1-random.IntN(20), 0)
				uses[i].counted = random.IntN(2) == 0
				must(t, tx.Count(strconv.Itoa(i), uses[i].counted))
			default:
				must(t, tx.Spend(hit, tx.Now, strconv.Itoa(len(uses))))
				uses = append(uses, use{hit, tx.Now, true})
			}
			bucket, want := strconv.Itoa(random.IntN(3)), quota.Amount(0)
			for _, u := range uses {
				if u.counted && u.Key == bucket && tx.Now.Sub(u.at) <= time.Minute {
					want += u.Amount
				}
			}
			if got, err := tx.Spent(bucket, time.Minute); got != want || err != nil {
				t.Fatalf("step %d: got %d, %v, want %d", step, got, err, want)
			}
		}
		return nil
	}))
}
