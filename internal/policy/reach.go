package policy

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
)

// stopsShortOf reports whether a part that r selects does more than r speaks of.
// Allowing cat is not meant for cat .env, git push for git push --force, or find
// for find -exec.
func (r *Rule) stopsShortOf(part call.Part, places Places) bool {
	if part.Effects.Only(call.Read) && !part.Destructive {
		return false
	}
	secret := r.effects.empty() && part.Effects.Has(call.Secret) && !r.namesFiles(part, places)
	if len(r.commands) == 0 {
		return secret
	}
	return !slices.ContainsFunc(r.commands, func(c command) bool {
		wrappers, ok := c.covers(part)
		if !ok {
			return false
		}
		m := meant{part: part, places: places, wrappers: wrappers, n: max(c.spelled()-len(wrappers), 0)}
		switch {
		case len(r.paths) == 0 && m.strays():
			return false
		case !r.effects.empty():
			return true // coversEffects has seen to the rest
		case len(r.paths) > 0:
			m.permitted = fileAccess
		}
		return m.holdsLoss(secret) && m.holdsEffects()
	})
}

// spelled returns how many words the selector has before any closing stars, which
// name nothing.
func (c command) spelled() int {
	n := len(c.words)
	for n > 1 && c.words[n-1].String() == "*" {
		n--
	}
	return n
}

// meant compares a part with the start of it that a selector spells out.
type meant struct {
	part      call.Part
	places    Places
	wrappers  []string     // those that the selector starts with
	n         int          // how many of the part's words it names
	permitted call.Effects // whatever those words do
}

// operands returns the arguments that the selector names, but for flags.
func (m meant) operands() []string {
	args := m.part.Arguments()
	named := max(m.n-(len(m.part.Words)-len(args)), 0)
	return slices.DeleteFunc(slices.Clone(args[:named]), isFlag)
}

// strays reports whether the selector's words mean something else here: dist
// in another folder, or dist and whatever xargs adds.
func (m meant) strays() bool {
	operands := m.operands()
	if len(operands) > 0 && m.part.Destructive && m.part.Supplied {
		return true
	}
	if m.n > 0 && strings.Contains(m.part.Words[0], "/") {
		operands = append(operands, m.part.Words[0])
	}
	relative := slices.ContainsFunc(operands, func(word string) bool { return !path.IsAbs(word) })
	return relative && !m.part.OnlyReads() && m.places.RunsInside != nil && !m.places.RunsInside(m.part)
}

// anyOperand stands for the operands that a selector leaves open. It is harmless
// as a file's name and as a script for sed or awk.
const anyOperand = "p"

// holdsLoss reports whether the selector's own words are as destructive as the
// part, and as secret.
func (m meant) holdsLoss(secret bool) bool {
	words := m.part.Words
	switch {
	case !secret && !m.part.Destructive:
		return true
	case m.n == 0 || m.places.Describe == nil:
		return false
	case m.n > m.part.Named && !isFlag(words[m.n-1]) && m.n < len(words):
		return false // it names its victim, and this has more
	case m.n < len(words):
		words = append(words[:m.n:m.n], anyOperand)
	}
	alone := m.places.Describe(words)
	return (!secret || alone.Effects.Has(call.Secret)) && (!m.part.Destructive || alone.Destructive)
}

// holdsEffects reports whether the further arguments add no effect to what the
// subcommand does anyway. Nothing can add to one that already runs any code.
func (m meant) holdsEffects() bool {
	words := m.wrappers
	if m.n > 0 {
		if words = m.part.Words[:max(m.n, m.part.Named)]; len(words) == len(m.part.Words) && !m.part.Supplied {
			return true
		}
	}
	if m.places.Describe == nil {
		return true
	}
	usual := m.places.Describe(append(slices.Clip(words), anyOperand)).Effects
	return usual.Has(call.Build|call.Exec|call.Unknown) || m.part.Effects.Only(usual|m.permitted|call.Read|call.Secret)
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
