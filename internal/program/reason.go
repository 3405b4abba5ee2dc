package program

import (
	"cmp"
	"strings"

	"agentboard/internal/call"
)

// reasons lists the effects from mild to grave. The gravest one explains a
// command, in these words unless its description has better ones.
var reasons = []struct {
	effect call.Effects
	why    string
}{
	{call.Network, "uses the network"},
	{call.Build, "runs the project's code"},
	{call.Write, "writes files"},
	{call.Exec, "does more than read"},
	{call.Delete, "deletes something"},
	{call.Secret, "prints credentials"},
	{call.Unknown, "runs code that cannot be checked"},
}

// add records effects. why continues a sentence that starts with the command.
func (l *line) add(effects call.Effects, why string) {
	l.Effects |= effects
	for i := len(reasons) - 1; i >= 0; i-- {
		if effects.Has(reasons[i].effect) {
			l.explain(i+1, why, reasons[i].why)
			return
		}
	}
}

func (l *line) unknown(why string) { l.add(call.Unknown, why) }

func (l *line) destroy(why string) {
	l.Destructive = true
	l.explain(len(reasons)+1, why, "loses data for good")
}

func (l *line) explain(gravity int, why, fallback string) {
	rank := 2 * gravity
	if why != "" {
		rank++
	}
	if rank <= l.rank {
		return
	}
	subject := Clip(strings.Join(l.Words[:l.Named], " "))
	if l.subject != "" {
		subject += " " + l.subject
	}
	l.rank, l.Why = rank, subject+" "+cmp.Or(why, fallback)
}
