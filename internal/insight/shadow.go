package insight

import (
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
)

// A Shadowed is what the gate would have done while it only watched.
type Shadowed struct {
	Period
	Calls  int    `json:"calls"`
	Totals Totals `json:"totals"`

	Sessions          int     `json:"sessions"`
	PromptsPerSession float64 `json:"prompts_per_session"`
	MostPrompts       int     `json:"most_prompts"` // in one session

	Reasons  []Group `json:"reasons"`  // for asking
	Commands []Group `json:"commands"` // that would ask
	Denials  []Group `json:"denials"`
	// Destructive is the calls that can lose data for good, but for the denials.
	Destructive []Group `json:"destructive"`

	Risk *Risks `json:"risk,omitempty"` // from [Cases.Risks], in whatever mode the calls were made
}

// Shadow sums up the verdicts that were recorded in shadow mode. It needs the
// rules only to find which command of a line to name.
func Shadow(records Records, filter Filter, book Rulebook) (Shadowed, error) {
	var (
		report                                  Shadowed
		reasons, commands, denials, destructive tally
	)
	prompts := make(map[string]int) // by session
	for r, err := range records {
		if err != nil {
			return report, err
		}
		if !r.Shadow || !filter.selects(r) {
			continue
		}
		report.Calls++
		report.add(r.Time)
		report.Totals.add(r.Verdict)
		asked := prompts[r.Session]
		if r.Verdict == call.Ask {
			asked++
			reasons.add(mask.Clip(r.Reason, exampleWidth), r, "")
			commands.add(askedAbout(r, book), r, r.Reason)
		}
		prompts[r.Session], report.MostPrompts = asked, max(report.MostPrompts, asked)
		if r.Verdict == call.Deny {
			denials.add(wholeCall(r), r, r.Reason)
		} else if r.Destructive {
			destructive.add(wholeCall(r), r, r.Verdict.String()+": "+r.Reason)
		}
	}
	if report.Sessions = len(prompts); report.Sessions > 0 {
		report.PromptsPerSession = float64(report.Totals.Ask) / float64(report.Sessions)
	}
	report.Reasons, report.Commands, report.Denials, report.Destructive = reasons.sorted(), commands.sorted(), denials.sorted(), destructive.sorted()
	return report, nil
}

func askedAbout(r *Record, book Rulebook) string {
	if _, isShell := r.Command(); !isShell || r.Gap != "" {
		return mask.Clip(r.Tool, subjectWidth)
	}
	return subject(r.Call, judge.Call(r.Call, book(r.Call)))
}
