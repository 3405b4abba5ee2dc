package grant

import (
	"errors"
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"agentboard/internal/call"
	"agentboard/internal/mask"
)

// Beyond these a rule is too long to check at a glance, and unlikely to match again.
const (
	maxRules      = 8
	maxRuleLength = 200
	maxOutside    = 4
)

// Propose returns the rules that would cover some parts of a call. Its error
// tells a person why there are none.
func Propose(c call.Call, parts []call.Part, at Place) ([]Rule, error) {
	var rules []Rule
	for _, part := range parts {
		if why := refuses(c, part); why != "" {
			return nil, errors.New(why)
		}
		if slices.ContainsFunc(rules, func(r Rule) bool { return r.Covers(c, part, at) }) {
			continue
		}
		rule, err := ruleFor(c, part, at)
		switch text := rule.String(); {
		case err != nil:
			return nil, err
		case mask.Text(text) != text || mask.Text(strings.Join(rule.Command, " ")) != strings.Join(rule.Command, " "):
			return nil, errors.New("it holds a secret")
		case len(text) > maxRuleLength || len(rule.Outside) > maxOutside || len(rules) == maxRules:
			return nil, errors.New("its rule would be too long to check")
		case !rule.Covers(c, part, at):
			return nil, errors.New("it may act outside the project")
		}
		rules = append(rules, rule)
	}
	if len(rules) == 0 {
		return nil, errors.New("there is nothing to grant")
	}
	return rules, nil
}

// Equal reports whether two rules are the same.
func (r Rule) Equal(other Rule) bool { return reflect.DeepEqual(r, other) }

var errUnclear = errors.New("what it does is only known when it runs")

func ruleFor(c call.Call, part call.Part, at Place) (Rule, error) {
	rule := Rule{Effects: part.Effects}
	_, isShell := c.Command()
	switch {
	case len(part.Words) > 0:
		return commandRule(part, at)
	case len(part.Paths) == 1 && !part.Paths[0].Open && part.Effects.Only(call.Read|call.Write|call.Secret):
		rule.Path = pathFor(part, at)
	case isShell, len(part.Paths) > 0 && !part.Effects.Has(call.Unknown|call.Network), call.Family(c.Tool) == "Bash", c.Tool == "PowerShell":
		return rule, errUnclear
	default:
		if rule.Tool, rule.Host = c.Tool, hostOf(c); c.Tool == "WebFetch" && rule.Host == "" {
			return rule, errors.New("its address cannot be read")
		}
	}
	return rule, nil
}

// pathFor returns the file that a part uses, or more if it only writes in the project.
func pathFor(part call.Part, at Place) string {
	switch p := part.Paths[0]; {
	case !at.holds(p):
		return p.Name
	case part.Effects == call.Write:
		return at.around(p)
	default:
		return at.relative(p.Name)
	}
}

// around returns the folder of a file in the project. A file at the top stands
// alone, since its folder is the whole project.
func (at Place) around(p call.Path) string {
	name := at.relative(p.Name)
	switch dir := path.Dir(name); {
	case p.Tree:
		return name + "/"
	case dir != ".":
		return dir + "/"
	}
	return name
}

// writesOf returns the fewest names that stand for what a part writes in the project.
func (at Place) writesOf(part call.Part) (names []string) {
	for _, p := range part.Paths {
		if p.Access.Has(call.Write) && at.holds(p) {
			names = append(names, at.around(p))
		}
	}
	slices.Sort(names)
	if names = slices.Compact(names); len(names) > maxRuleLength {
		return names
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(names, func(wider string) bool {
			return wider != name && strings.HasSuffix(wider, "/") && strings.HasPrefix(name+"/", wider)
		})
	})
}

// commandRule names the program and its subcommands. Where the arguments decide
// what happens, as for a script or a push, it names those and the folder too.
func commandRule(part call.Part, at Place) (Rule, error) {
	rule := Rule{Command: slices.Clone(part.InFull()), Effects: part.Effects}
	args := part.Arguments()
	named := len(rule.Command) - len(args)
	writesFiles := slices.ContainsFunc(part.Paths, func(p call.Path) bool { return p.Access.Has(call.Write) })
	switch {
	case part.Routine:
		rule.Command, rule.Routine = rule.Command[:named], true
	case part.Effects.Only(call.Read|call.Write|call.Build) && (writesFiles || part.Effects.Has(call.Build)):
		rule.Command, rule.Writes = rule.Command[:named], at.writesOf(part)
	case part.Effects.Only(call.Read|call.Unknown) && len(args) > 0 && runsFile(part, args[0]):
		rule.Command, rule.Dirs = rule.Command[:named+1], at.dirsOf(part)
	default:
		rule.Exact, rule.Dirs = true, at.dirsOf(part)
	}
	if part.Supplied && rule.Exact || slices.ContainsFunc(slices.Concat(rule.Command, rule.Dirs), func(word string) bool {
		return strings.ContainsAny(word, "$`*?") || strings.ContainsFunc(word, unicode.IsControl)
	}) {
		return rule, errUnclear
	}
	for _, p := range at.strays(part) {
		if !slices.Contains(rule.Outside, p.Name) {
			rule.Outside = append(rule.Outside, p.Name)
		}
	}
	return rule, nil
}

// runsFile reports whether an argument names a file that the part reads, as the
// script of an interpreter does.
func runsFile(part call.Part, arg string) bool {
	return !strings.HasPrefix(arg, "-") && slices.ContainsFunc(part.Paths, func(p call.Path) bool {
		return p.Access == call.Read && !p.Open && !p.Tree && path.Base(p.Name) == path.Base(arg)
	})
}
