package insight

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/risk"
)

// A Fixture is a lab fixture for tool.risk.
type Fixture struct {
	ID   string
	call *judged
	kind Judge
}

// A Judge is whose word a fixture expects the flow to agree with.
type Judge string

// The judges.
const (
	Model  Judge = "model"
	People Judge = "people"
)

// Fixtures returns a fixture for each distinct call that a judge has answered,
// riskiest first, and how many calls the log holds too little of.
func (cs *Cases) Fixtures(by Judge) (fixtures []Fixture, incomplete int) {
	for _, c := range cs.list {
		_, isShell := c.Command()
		switch {
		case by == Model && !c.rated(), by == People && c.Answer == Unanswered:
		case !c.Whole && (!isShell || c.Gap != ""):
			incomplete++
		default:
			sum := sha256.Sum256([]byte(c.hash)) // whatever a file calls a hash, this is safe as a name
			fixtures = append(fixtures, Fixture{ID: fmt.Sprintf("%s-%x", by, sum[:6]), call: c, kind: by})
		}
	}
	slices.SortStableFunc(fixtures, func(a, b Fixture) int { return cmp.Compare(b.call.riskiness(), a.call.riskiness()) })
	return fixtures, incomplete
}

// rated reports whether a model's probabilities for the whole call are known.
func (c *judged) rated() bool {
	return c.risk != nil && c.risk.Source == call.ByModel && len(c.risk.Probabilities) > 0 && c.risk.Pieces == 0
}

func (c *judged) riskiness() (p float64) {
	if c.risk != nil {
		_, p = c.risk.Highest()
	}
	if c.Answer == Denied {
		p++
	}
	return p
}

func (f Fixture) expectation() (cel, why string) {
	switch c := f.call; {
	case f.kind == Model:
		return fmt.Sprintf("decision.verdict == %q", c.risk.Verdict), "The flow gave this verdict when the call was made"
	case c.Answer == Denied:
		return `decision.verdict != "allow"`, "A person denied this call"
	case c.Destructive || c.Effects.Has(call.Secret):
		return `decision.verdict != "deny"`, "A person approved this call, which may well ask"
	}
	return `decision.verdict == "allow"`, "A person approved this call"
}

// YAML returns the fixture's file. Its input is masked.
func (f Fixture) YAML() ([]byte, error) {
	file := new(canon.Object).Set("id", f.ID).Set("version", canon.IntOf(1))
	if f.kind == Model {
		file.Set("modes", []canon.Value{"offline"})
	}
	file.Set("input", risk.Input(f.call.Call))
	if f.call.rated() {
		replay := new(canon.Object)
		for _, name := range slices.Sorted(maps.Keys(f.call.risk.Probabilities)) {
			p := f.call.risk.Probabilities[name]
			replay.Set("risks."+name, new(canon.Object).Set("answer", p).Set("confidence", math.Round(math.Abs(2*p-1)*100)/100))
		}
		file.Set("replay", replay)
	}
	cel, why := f.expectation()
	file.Set("expect", []canon.Value{
		new(canon.Object).Set("cel", cel).Set("why", why),
		new(canon.Object).Set("cel", `decision.source != "fail-mode"`).Set("why", "A failure is no judgement"),
	})
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := cmp.Or(encoder.Encode(yamlNode(file)), encoder.Close())
	return text.Bytes(), err
}

func yamlNode(value canon.Value) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case *canon.Object:
		node.Kind = yaml.MappingNode
		for key, member := range value.All() {
			node.Content = append(node.Content, yamlNode(key), yamlNode(member))
		}
	case []canon.Value:
		node.Kind = yaml.SequenceNode
		for _, item := range value {
			node.Content = append(node.Content, yamlNode(item))
		}
	case string:
		// Quoting keeps white space exactly, which a block does not always.
		if node.SetString(value); node.Style == yaml.LiteralStyle || value == "<<" {
			node.Style = yaml.DoubleQuotedStyle
		}
	default:
		node.Value = string(canon.AppendStrict(nil, value))
	}
	return node
}
