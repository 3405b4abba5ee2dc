package shell

import (
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// head returns a part's Head.
func (a *analysis) head(action *program.Action, env []variable, sc scope, st state) (head []string) {
	if action.Effects.Has(call.Exec | call.Network | call.Unknown) {
		for _, v := range st.vars {
			// The environment may export it already.
			if v.lasting && !v.exported && program.IsName(v.name) && v.name == strings.ToUpper(v.name) {
				head = a.assigned(head, v)
			}
		}
	}
	for _, v := range env {
		head = a.assigned(head, v)
	}
	if a.spend(16 * len(sc.via)) {
		head = append(head, sc.via...)
	}
	if action.Head == nil && head != nil {
		return append(head, action.Words[:action.Named]...)
	}
	return append(head, action.Head...)
}

// maxValue is the longest value that a Head spells out.
const maxValue = 256

func (a *analysis) assigned(head []string, v variable) []string {
	if v.array || len(v.text) > maxValue {
		v.text = program.AnyText
	}
	a.spend(len(v.name) + len(v.text))
	return append(head, program.Fill(v.name+"="+v.text, "*"))
}

// ownWords returns a wrapper's words before its inner command. One that only
// passes the command on, such as timeout, has none that matter.
func ownWords(action *program.Action, run program.Run, args []program.Arg) []string {
	if action.Wrapper && action.Effects.Only(call.Read) && !run.Supplied && !dropsVariables(action) {
		return nil
	}
	words, inner := program.Words(args), program.Words(run.Args)
	if n := len(words) - len(inner); n > 0 && slices.Equal(words[n:], inner) {
		return words[:n]
	}
	return words
}

func dropsVariables(action *program.Action) bool {
	return action.Words[0] == "env" && len(action.Words) > 1 && strings.HasPrefix(action.Words[1], "-")
}
