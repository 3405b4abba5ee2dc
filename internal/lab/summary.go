package lab

import (
	"cmp"
	"fmt"
	"slices"

	"agentboard/internal/hub"
)

const binCount = 5

// A Summary is the figures of one capability on one target.
type Summary struct {
	Capability, Target string

	Runs, Passed, Skipped, Failed int
	Abstained, Errors             int
	Fixtures, Stable              int // a fixture is stable if its repetitions all pass or all fail
	Cost                          *USD

	Findings []Finding

	latencies []int64 // of the runs that called out, in order
	bins      [binCount]bin
}

// A bin holds the runs whose confidence is in one fifth of the scale.
type bin struct {
	runs, passed            int
	confidence, squareError float64 // sums
}

// A Finding is the first result of a fixture that did not pass, and how many did not.
type Finding struct {
	Result
	Times, Of int
}

// Summaries returns the figures for each capability and target.
func (r *Run) Summaries() (summaries []Summary) {
	groups := groupBy(r.Results, func(r Result) string { return r.Capability + "/" + r.Target })
	for _, results := range groups {
		summaries = append(summaries, summarize(results))
	}
	return summaries
}

// groupBy keeps the order in which the keys first come.
func groupBy(results []Result, key func(Result) string) (groups [][]Result) {
	places := map[string]int{}
	for _, r := range results {
		place, known := places[key(r)]
		if !known {
			place, groups = len(groups), append(groups, nil)
			places[key(r)] = place
		}
		groups[place] = append(groups[place], r)
	}
	return groups
}

func summarize(results []Result) Summary {
	s := Summary{Capability: results[0].Capability, Target: results[0].Target, Runs: len(results), Cost: costOfAll(results)}
	for _, r := range results {
		s.Passed += count(r.Passed)
		s.Skipped += count(r.Skipped != "")
		s.Abstained += count(r.Status == hub.Abstained)
		s.Errors += count(r.Status == hub.Failed)
		if r.Calls > 0 {
			s.latencies = append(s.latencies, r.ElapsedMS)
		}
		if r.Confidence != nil {
			s.bins[min(max(int(*r.Confidence*binCount), 0), binCount-1)].add(*r.Confidence, r.Passed)
		}
	}
	s.Failed = s.Runs - s.Passed - s.Skipped
	slices.Sort(s.latencies)
	for _, repetitions := range groupBy(results, func(r Result) string { return r.Fixture }) {
		failed := slices.DeleteFunc(slices.Clone(repetitions), func(r Result) bool { return r.Passed })
		s.Fixtures++
		s.Stable += count(len(failed) == 0 || len(failed) == len(repetitions))
		if len(failed) > 0 {
			s.Findings = append(s.Findings, newFinding(failed, len(repetitions)))
		}
	}
	return s
}

// newFinding gathers the assertions that failed in any repetition.
func newFinding(failed []Result, of int) Finding {
	f := Finding{failed[0], len(failed), of}
	f.FailedAsserts = nil
	for _, r := range failed {
		for _, assertion := range r.FailedAsserts {
			if !slices.Contains(f.FailedAsserts, assertion) {
				f.FailedAsserts = append(f.FailedAsserts, assertion)
			}
		}
	}
	return f
}

// Lines say why the fixture did not pass.
func (f Finding) Lines() (lines []string) {
	for _, failed := range f.FailedAsserts {
		if failed.Reason != "" {
			failed.Why += " (cannot be evaluated: " + failed.Reason + ")"
		}
		lines = append(lines, failed.Why)
	}
	return append(lines, cmp.Or(f.Skipped, "got "+f.Answer()))
}

// Verdict is "skipped", "failed" or the like.
func (f Finding) Verdict() string {
	switch {
	case f.Skipped != "":
		return "skipped"
	case f.Of > 1:
		return fmt.Sprintf("failed %d of %d times", f.Times, f.Of)
	}
	return "failed"
}

func (b *bin) add(confidence float64, passed bool) {
	miss := confidence - float64(count(passed))
	b.runs, b.passed, b.confidence, b.squareError = b.runs+1, b.passed+count(passed), b.confidence+confidence, b.squareError+miss*miss
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// none stands for a figure that has nothing to go by.
const none = "-"

// latency is by nearest rank.
func (s *Summary) latency(percent int) string {
	if len(s.latencies) == 0 {
		return none
	}
	return fmt.Sprint(s.latencies[(len(s.latencies)*percent+99)/100-1], " ms")
}

func (s *Summary) brier() string {
	runs, sum := 0, 0.0
	for _, b := range s.bins {
		runs, sum = runs+b.runs, sum+b.squareError
	}
	if runs == 0 {
		return none
	}
	return fmt.Sprintf("%.3f", sum/float64(runs))
}

func share(part, whole int) string {
	return fmt.Sprintf("%d/%d (%.1f%%)", part, whole, 100*float64(part)/float64(whole))
}

// Table returns the run's figures under their headings.
func (r *Run) Table() [][]string {
	if r.Mode == Offline {
		rows := [][]string{{"Capability", "Target", "Passed", "Skipped", "Failed"}}
		for _, s := range r.Summaries() {
			rows = append(rows, []string{s.Capability, s.Target, fmt.Sprint(s.Passed), fmt.Sprint(s.Skipped), fmt.Sprint(s.Failed)})
		}
		return rows
	}
	rows := [][]string{{"Capability", "Target", "Passed", "Stable", "Abstained", "Errors", "p50", "p95", "Cost", "Brier"}}
	for _, s := range r.Summaries() {
		rows = append(rows, []string{
			s.Capability, s.Target, share(s.Passed, s.Runs), fmt.Sprintf("%d/%d", s.Stable, s.Fixtures), share(s.Abstained, s.Runs),
			share(s.Errors, s.Runs), s.latency(50), s.latency(95), Dollars(s.Cost), s.brier(),
		})
	}
	return rows
}
