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
	case isShell, len(part.Paths) > 0 && !part.Effects.Has(call.Unknown), call.Family(c.Tool) == "Bash", c.Tool == "PowerShell":
		return rule, errUnclear
	default:
		if rule.Tool, rule.Host = c.Tool, hostOf(c); c.Tool == "WebFetch" && rule.Host == "" {
			return rule, errors.New("its address cannot be read")
		}
	}
	return rule, nil
}

// pathFor returns the folder of a file that is written in the project, and
// otherwise the file.
func pathFor(part call.Part, at Place) string {
	p := part.Paths[0]
	if !at.holds(p) {
		return p.Name
	}
	name := strings.TrimPrefix(p.Name, at.Root+"/")
	if part.Effects == call.Write {
		return path.Dir(name) + "/"
	}
	return name
}

// commandRule names the program and its subcommands. Where the arguments decide
// what happens, as for a script or a push, it names those too.
func commandRule(part call.Part, at Place) (Rule, error) {
	rule := Rule{Command: slices.Clone(commandOf(part)), Effects: part.Effects}
	args := part.Words[min(max(part.Named, 1), len(part.Words)):]
	switch {
	case part.Effects.Only(call.Read | call.Write | call.Build):
		rule.Command = rule.Command[:len(rule.Command)-len(args)]
	case part.Effects.Only(call.Read|call.Unknown) && len(args) > 0 && runsFile(part, args[0]):
		rule.Command = rule.Command[:len(rule.Command)-len(args)+1]
	default:
		rule.Exact = true
	}
	if slices.Contains(part.Wrappers, "xargs") && rule.Exact || slices.ContainsFunc(rule.Command, func(word string) bool {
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
