package policy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/fnmatch"
	"agentboard/internal/jsonfile"
	"agentboard/internal/quota"
)

// MaxRules is how many rules a policy may have.
const MaxRules = 5000

var selectorKeys = []string{"tool", "command", "path", "effect", "agent_type", "unit"}

// Parse reads a policy.json. Its error is a [jsonfile.Problems] with every
// mistake in the file: a policy is used whole or not at all.
func Parse(name string, data []byte) (*Policy, error) {
	file := jsonfile.Read(name, data)
	p := Empty()
	if root := file.Root; root.Object("default", "rules", "quotas") {
		p.Default = readDecision(root.Get("default"), call.Ask)
		p.SetsDefault = root.Get("default").Present()
		p.Quotas = quota.Read(root.Get("quotas").Optional())
		nodes := root.Get("rules").Optional().List()
		if len(nodes) > MaxRules {
			nodes[MaxRules].Fail("one rule can list many commands or paths", "more than %d rules", MaxRules)
			nodes = nil
		}
		for i, n := range nodes {
			r := readRule(n, p.Default)
			r.Number, r.title = i+1, fmt.Sprintf("rule %d of %s", i+1, shortName(name))
			p.Rules = append(p.Rules, r)
		}
		if file.Problems().Err() == nil {
			lint(p.Rules, nodes)
		}
	}
	if err := file.Problems().Err(); err != nil {
		return nil, err
	}
	p.Warnings = file.Problems()
	return p, nil
}

// shortName names the file in a reason. That tells a project's policy from the
// user's, and does not hand an agent the path of agentboard's home.
func shortName(name string) string {
	if filepath.Base(filepath.Dir(name)) == ".agentboard" {
		return ".agentboard/" + filepath.Base(name)
	}
	return filepath.Base(name)
}

func readDecision(n jsonfile.Node, absent call.Verdict) call.Verdict {
	verdict := absent
	if word, ok := n.Choice("decision", "allow", "ask", "deny"); ok {
		_ = verdict.UnmarshalText([]byte(word)) // each choice is a verdict's name
	}
	return verdict
}

func readRule(n jsonfile.Node, byDefault call.Verdict) Rule {
	if !n.Object(slices.Concat(selectorKeys, []string{"decision", "reason", "roles", "deny_if", "ask_if"})...) {
		return Rule{}
	}
	if !slices.ContainsFunc(selectorKeys, func(key string) bool { return n.Get(key).Present() }) {
		n.Fail(`add "tool", "command", "path" or "effect"; "tool": "*" matches every call`, "this rule does not say what it is about")
	}
	tool, _ := readSelector(n.Get("tool"))
	advice, _ := n.Get("reason").Optional().Text()
	return Rule{
		Decision:   readDecision(n.Get("decision"), byDefault),
		Advice:     advice,
		tool:       fnmatch.Compile(cmp.Or(tool, "*")),
		agentTypes: readEach(n.Get("agent_type"), readPattern),
		units:      readEach(n.Get("unit"), readPattern),
		commands:   readEach(n.Get("command"), readCommand),
		paths:      readEach(n.Get("path"), readPath),
		effects:    readEffects(n.Get("effect")),
		roles:      readRoles(n.Get("roles").Optional()),
		denyIf:     readCondition(n.Get("deny_if")),
		askIf:      readCondition(n.Get("ask_if")),
		subject:    describe(n),
	}
}

func readEach[T any](n jsonfile.Node, read func(jsonfile.Node) T) []T {
	var all []T
	for _, item := range n.OneOrMore() {
		all = append(all, read(item))
	}
	return all
}

// readSelector refuses what pasting leaves unseen in a pattern, since the rule would then never match.
func readSelector(n jsonfile.Node) (string, bool) {
	text, ok := n.Name()
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r) {
			n.Fail("delete it, or write ? in its place", "this pattern holds the invisible character %U", r)
			return "", false
		}
	}
	return text, ok
}

func readPattern(n jsonfile.Node) fnmatch.Pattern {
	source, _ := readSelector(n)
	return fnmatch.Compile(source)
}

func readRoles(n jsonfile.Node) []string {
	if !n.Present() {
		return nil
	}
	roles := []string{}
	for _, item := range n.List() {
		role, _ := item.Optional().Name() // null is having no role
		roles = append(roles, role)
	}
	return roles
}

// describe puts a rule's selectors into words: command "git push", unit "QA".
func describe(rule jsonfile.Node) string {
	const shown = 3
	var selectors []string
	for _, key := range selectorKeys {
		value := rule.Get(key).Value
		items, isList := value.([]canon.Value)
		if value == nil {
			continue
		} else if !isList {
			items = []canon.Value{value}
		}
		var quoted []string
		for _, item := range items[:min(len(items), shown)] {
			quoted = append(quoted, jsonfile.Quote(canon.Text(item)))
		}
		if len(items) > shown {
			quoted = append(quoted, fmt.Sprintf("%d more", len(items)-shown))
		}
		selectors = append(selectors, strings.ReplaceAll(key, "_", " ")+" "+strings.Join(quoted, " or "))
	}
	return strings.Join(selectors, " with ")
}
