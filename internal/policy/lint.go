package policy

import (
	"fmt"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/fnmatch"
	"agentboard/internal/jsonfile"
)

// lint warns about rules that are valid but cannot do what their author hopes.
func lint(rules []Rule, nodes []jsonfile.Node) {
	for i, n := range nodes {
		r := &rules[i]
		for j := range i {
			if rules[j].hides(r) {
				n.Warn(fmt.Sprintf("the first match wins, so move it above rule %d or remove it", j+1), "rule %d is hidden by rule %d", i+1, j+1)
				break
			}
		}
		tool := r.tool.String()
		if tool == "Bash" && r.Decision == call.Ask && r.broad() && len(r.agentTypes)+len(r.units) == 0 {
			n.Warn("remove it: the preset already asks about commands that have effects", "this rule asks about every shell command, even ls")
		}
		if strings.Contains(tool, "(") && strings.HasSuffix(tool, ")") {
			n.Get("tool").Warn(`use "command" or "path" for what is in the brackets`, "no tool is called %s", jsonfile.Quote(tool))
		} else if len(r.commands) > 0 && !r.matchesTool("Monitor") {
			n.Get("tool").Warn(`use "Bash", or leave "tool" out`, "only a shell has commands, so this rule never matches")
		}
		if len(r.askIf) > 0 && r.Decision != call.Allow {
			n.Get("ask_if").Warn("", "ask_if has no effect in a rule whose decision is %s", r.Decision)
		}
	}
}

// hides reports whether r takes the calls that a later rule is meant for.
func (r *Rule) hides(later *Rule) bool {
	if !r.tool.Covers(later.tool) && r.tool.String() != call.Family(later.tool.String()) {
		return false
	}
	// A rule that allows needs all of a part to match, so it leaves a later
	// rule the parts that have other effects as well.
	wide, narrow := r.effects, later.effects
	sameReach := r.Decision != call.Allow || later.Decision == call.Allow
	if !wide.empty() && (narrow.empty() || !sameReach || !narrow.effects.Only(wide.effects) || narrow.destructive && !wide.destructive) {
		return false
	}
	if r.Decision == call.Allow && wide.empty() && len(r.paths) > 0 && len(r.commands) == 0 &&
		(len(later.commands) > 0 || !narrow.effects.Only(fileAccess|call.Secret)) {
		return false
	}
	return coversAll(r.agentTypes, later.agentTypes, fnmatch.Pattern.Covers) &&
		coversAll(r.units, later.units, fnmatch.Pattern.Covers) &&
		coversAll(r.commands, later.commands, command.includes) &&
		coversAll(r.paths, later.paths, pathPattern.includes)
}

// coversAll compares two selectors. An empty one matches everything.
func coversAll[T any](wide, narrow []T, covers func(wide, narrow T) bool) bool {
	uncovered := func(n T) bool { return !slices.ContainsFunc(wide, func(w T) bool { return covers(w, n) }) }
	return len(wide) == 0 || len(narrow) > 0 && !slices.ContainsFunc(narrow, uncovered)
}

func (c command) includes(other command) bool {
	return len(c.words) <= len(other.words) && slices.EqualFunc(c.words, other.words[:len(c.words)], fnmatch.Pattern.Covers)
}

func (p pathPattern) includes(other pathPattern) bool {
	folder := strings.TrimSuffix(p.source, "**")
	return p.source == other.source || strings.HasSuffix(folder, "/") && strings.HasPrefix(other.source, folder)
}
