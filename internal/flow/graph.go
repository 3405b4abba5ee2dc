package flow

import (
	"maps"
	"slices"
	"strings"

	"agentboard/internal/jsonfile"
)

const (
	inputReference  = "$input"
	answerReference = "$answer"
)

// checkNames checks that whatever is pointed at exists.
func (c *compiler) checkNames(root jsonfile.Node) {
	f := c.flow
	for _, target := range c.targets {
		name, _ := target.Value.(string)
		if _, isOutput := f.Outputs[name]; !isOutput && f.Nodes[name] == nil {
			known := slices.Concat(slices.Sorted(maps.Keys(f.Nodes)), slices.Sorted(maps.Keys(f.Outputs)))
			target.Fail(jsonfile.Suggest(name, known), "there is no node or output %s", jsonfile.Quote(name))
		}
	}
	for _, m := range root.Get("outputs").AllMembers() {
		mapText(f.Outputs[m.Name].Data, func(text string) any {
			if rest, ok := strings.CutPrefix(text, answerReference+"/"); ok && !f.hasAnswer(rest) {
				m.Value.Get("data").Fail("write $answer/NODE, or $answer/NODE/QUESTION for a batch", "%s names no answer", jsonfile.Quote(text))
			}
			return nil
		})
	}
}

func (f *Flow) hasAnswer(reference string) bool {
	name, question, ofQuestion := strings.Cut(reference, "/")
	node := f.Nodes[pointerEscapes.Replace(name)]
	return node != nil && (!ofQuestion || node.Questions[question].Type != "")
}

// checkPaths finds cycles and nodes that no path reaches, by ports, routes and else alike.
func (c *compiler) checkPaths(nodes jsonfile.Node) {
	reached := map[string]bool{}
	var visit func(name string, path []string)
	visit = func(name string, path []string) {
		if i := slices.Index(path, name); i >= 0 {
			nodes.Get(name).Fail("a run may visit each node once", "the flow goes in a circle: %s → %s", strings.Join(path[i:], " → "), name)
		} else if node := c.flow.Nodes[name]; node != nil && !reached[name] {
			reached[name] = true
			for _, target := range slices.Compact(node.targets()) {
				visit(target, append(path, name))
			}
		}
	}
	visit(c.flow.Start, nil)
	for _, m := range nodes.Optional().AllMembers() {
		if !reached[m.Name] {
			m.Key.Fail("wire a port to it, or remove it", "nothing leads to the node %s", jsonfile.Quote(m.Name))
		}
	}
}
