package policy

import (
	"path"
	"slices"
	"strings"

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

// stopsShortOf reports whether a part that r allows reads a secret or destroys
// something that r does not speak of. Allowing cat is not meant for cat .env,
// nor git push for git push --force.
func (r *Rule) stopsShortOf(part call.Part, places Places) bool {
	secret := part.Effects.Has(call.Secret)
	switch {
	case !r.effects.empty(), !secret && !part.Destructive:
		return false // coversEffects has seen to it
	case len(r.commands) == 0:
		return secret && !r.namesFiles(part, places)
	}
	secret = secret && !r.namesFiles(part, places)
	return !slices.ContainsFunc(r.commands, func(c command) bool {
		n := c.covers(part)
		if n <= 0 || places.Describe == nil {
			return false
		}
		words := slices.Clone(part.Words[:n])
		if n > part.Named && !isFlag(words[n-1]) && n < len(part.Words) {
			return false // it names its victim, and this has more
		}
		if n < len(part.Words) {
			words = append(words, "operand")
		}
		alone := places.Describe(words)
		return (!secret || alone.Effects.Has(call.Secret)) && (!part.Destructive || alone.Destructive)
	})
}

// namesFiles reports whether r matches a part's paths by their names, and not
// only by the folder that they are in.
func (r *Rule) namesFiles(part call.Part, places Places) bool {
	named := *r
	named.paths = slices.DeleteFunc(slices.Clone(r.paths), func(p pathPattern) bool {
		return p.whole || strings.Trim(path.Base(p.source), "*") == ""
	})
	return len(named.paths) > 0 && named.coversPaths(part, places)
}
