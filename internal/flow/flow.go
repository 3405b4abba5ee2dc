// Package flow compiles and runs decision flows: graphs in which a model gives
// probabilities, and rules turn them into an outcome.
//
// [Compile] checks a whole graph, so a [Flow] has no cycle and no loose end, and
// a run visits each node at most once. [Flow.Run] is handed the way to ask a
// model. Whatever goes wrong in a node takes its error port or fails the run:
// no other port is ever taken by default.
package flow

import (
	"encoding/json"
	"maps"
	"slices"
)

// The ports that do not depend on an answer.
const (
	ErrorPort         = "error"
	LowConfidencePort = "low-confidence"
)

// A Flow is valid and never changes. Its JSON is its definition.
type Flow struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Start       string             `json:"start"`
	Nodes       map[string]*Node   `json:"nodes"`
	Outputs     map[string]Output  `json:"outputs"`
	Signals     map[string]*Signal `json:"signals,omitempty"` // those that it uses
}

// A Node is a step of a flow, with the flow's defaults filled in.
type Node struct {
	Type          string              `json:"type"`
	Instructions  any                 `json:"instructions"`
	When          Condition           `json:"when,omitzero"`
	Criteria      any                 `json:"criteria"`
	Threshold     float64             `json:"threshold"`
	Backend       string              `json:"backend"`
	Model         string              `json:"model"`
	MinConfidence float64             `json:"min_confidence"`
	Out           map[string]string   `json:"out"`
	Ranges        []Range             `json:"ranges"` // lowest first
	Questions     map[string]Question `json:"questions"`
	Routes        []Route             `json:"route"`
	Else          *string             `json:"else_branch"`
}

// A Range is a port for answers from From up to To. Only the last one includes To.
type Range struct {
	From, To float64
	Port     string
}

// MarshalJSON writes [from, to, port].
func (r Range) MarshalJSON() ([]byte, error) { return json.Marshal([]any{r.From, r.To, r.Port}) }

// A Route is where a batch goes if a condition holds.
type Route struct {
	When Condition
	To   string
}

// MarshalJSON writes [when, to].
func (r Route) MarshalJSON() ([]byte, error) { return json.Marshal([]any{r.When, r.To}) }

// An Output ends a flow.
type Output struct {
	Outcome string `json:"outcome"`
	Data    any    `json:"data,omitempty"`
}

// targets returns every node or output that can come next.
func (n *Node) targets() []string {
	targets := slices.Sorted(maps.Values(n.Out))
	for _, route := range n.Routes {
		targets = append(targets, route.To)
	}
	if n.Else != nil {
		targets = append(targets, *n.Else)
	}
	return targets
}

// asked returns a node's questions by the names that they are sent under.
func (n *Node) asked(name string) map[string]Question {
	if n.Type != Batch {
		return map[string]Question{name: {n.Type, n.Instructions, n.Criteria}}
	}
	questions := make(map[string]Question, len(n.Questions))
	for key, question := range n.Questions {
		questions[name+"."+key] = question
	}
	return questions
}

// MostCalls returns how many model calls the longest path makes.
func (f *Flow) MostCalls() int {
	known := map[string]int{}
	var from func(string) int
	from = func(name string) int {
		most, seen := known[name]
		if node := f.Nodes[name]; node != nil && !seen {
			for _, target := range node.targets() {
				most = max(most, from(target))
			}
			if node.Type != Rule {
				most++
			}
			known[name] = most
		}
		return most
	}
	return from(f.Start)
}

// ReplayKeys returns the names that a [Cassette] for this flow may hold, in order.
func (f *Flow) ReplayKeys() (keys []string) {
	for name, node := range f.Nodes {
		if node.Type != Rule {
			keys = slices.AppendSeq(append(keys, name), maps.Keys(node.asked(name)))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
