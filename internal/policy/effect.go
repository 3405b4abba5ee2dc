package policy

import (
	"agentboard/internal/call"
	"agentboard/internal/jsonfile"
)

// fileAccess is the effects that a part has on its paths.
const fileAccess = call.Read | call.Write | call.Delete

// An effectSet is a rule's "effect" selector.
type effectSet struct {
	effects     call.Effects
	destructive bool
}

func readEffects(n jsonfile.Node) effectSet {
	var set effectSet
	for _, item := range n.OneOrMore() {
		name, _ := item.Choice("effect", append((^call.Effects(0)).Names(), "destructive")...)
		effect, _ := call.ParseEffect(name)
		set.effects |= effect
		set.destructive = set.destructive || name == "destructive"
	}
	return set
}

func (s effectSet) empty() bool { return s == effectSet{} }

// catches reports whether a part has any of the effects.
func (s effectSet) catches(part call.Part) bool {
	return s.empty() || part.Effects.Has(s.effects) || s.destructive && part.Destructive
}

// coversEffects reports whether a rule that allows permits all that a part does.
func (r *Rule) coversEffects(part call.Part) bool {
	switch {
	case !r.effects.empty():
		return part.Effects.Only(r.effects.effects|call.Read) && (r.effects.destructive || !part.Destructive)
	case len(r.paths) > 0 && len(r.commands) == 0:
		// Allowing docs/** is about files. It must not allow running docs/x.sh,
		// or any program at all that writes its output there.
		return part.Effects.Only(fileAccess | call.Secret)
	}
	return true
}
