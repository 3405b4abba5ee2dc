package insight

import (
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
)

// A Replayed is what other rules would have changed.
type Replayed struct {
	Period
	Calls   int     `json:"calls"` // that were replayed
	Before  Totals  `json:"before"`
	Current *Totals `json:"current,omitempty"`
	After   Totals  `json:"after"`

	// Denied are the calls that a person denied and that would run unasked.
	// Dismissed is the same for prompts that closed without their calls running.
	Denied    []Group `json:"denied_would_run"`
	Dismissed []Group `json:"dismissed_would_run"`

	Changes       []Change `json:"changes"` // loosenings first
	NotReplayable []Group  `json:"not_replayable"`
	// DeniedUnknown is how many of those a person denied.
	DeniedUnknown int `json:"denied_not_replayable"`
}

// A Change is the calls that go from one verdict to another.
type Change struct {
	From    call.Verdict `json:"from"`
	To      call.Verdict `json:"to"`
	Loosens bool         `json:"loosens"`
	Calls   int          `json:"calls"`
	Groups  []Group      `json:"groups"` // by command or tool
}

type direction struct{ from, to call.Verdict }

// directions are in the order in which a person should hear of them.
var directions = []direction{
	{call.Deny, call.Allow}, {call.Deny, call.Pass}, {call.Deny, call.Ask},
	{call.Ask, call.Allow}, {call.Ask, call.Pass}, {call.Pass, call.Allow},
	{call.Allow, call.Deny}, {call.Pass, call.Deny}, {call.Ask, call.Deny},
	{call.Allow, call.Ask}, {call.Pass, call.Ask}, {call.Allow, call.Pass},
}

// Replay judges calls by a candidate's rules. If current is not nil, it totals
// them by those rules too.
func Replay(records Records, filter Filter, candidate, current Rulebook) (Replayed, error) {
	var (
		report                  Replayed
		denied, dismissed, gaps tally
		changes                 [call.Allow + 1][call.Allow + 1]tally
	)
	after, now := sitting{book: candidate}, sitting{book: current}
	if current != nil {
		report.Current = new(Totals)
	}
	for r, err := range records {
		if err != nil {
			return report, err
		}
		if !filter.selects(r) {
			continue
		}
		ruling, gap := after.judge(r)
		switch {
		case gap != "" && r.Answer == Denied:
			report.DeniedUnknown++
		case gap != "" || !runsUnasked(r, ruling):
		case r.Answer == Denied:
			denied.add(wholeCall(r), r, ruling.Reason)
		case r.Answer == Dismissed:
			dismissed.add(wholeCall(r), r, ruling.Reason)
		}
		if r.HostAsked {
			continue
		}
		if report.add(r.Time); gap != "" {
			gaps.add(string(gap), r, "")
			continue
		}
		report.Calls++
		report.Before.add(r.Verdict)
		report.After.add(ruling.Verdict)
		if current != nil {
			ruling, _ := now.judge(r)
			report.Current.add(ruling.Verdict)
		}
		if ruling.Verdict != r.Verdict {
			changes[r.Verdict][ruling.Verdict].add(subject(r.Call, ruling), r, ruling.Reason)
		}
	}
	report.Denied, report.Dismissed, report.NotReplayable, report.Changes = denied.sorted(), dismissed.sorted(), gaps.sorted(), []Change{}
	for _, d := range directions {
		if groups := changes[d.from][d.to].sorted(); len(groups) > 0 {
			report.Changes = append(report.Changes, Change{d.from, d.to, d.to > d.from, Sum(groups), groups})
		}
	}
	return report, nil
}

// runsUnasked reports whether a ruling does away with the prompt that a call
// had. Only an allow does that to the host's own.
func runsUnasked(r *Record, ruling judge.Ruling) bool {
	return ruling.Verdict > max(r.Verdict, call.Ask)
}

// wholeCall names a call in a list that does not merge different ones.
func wholeCall(r *Record) string {
	if _, isShell := r.Command(); isShell && r.Detail != "" {
		return mask.Clip(r.Detail, detailWidth)
	}
	return mask.Clip(r.Tool, subjectWidth) + " " + example(r)
}
