package tui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"agentboard/internal/draft"
)

// A graph is a flow's shape, by the names of its nodes and outputs.
type graph struct {
	start, about string
	parts        map[string]vertex
}

type vertex struct {
	kind    string // a node's type, or empty for an output
	outcome string
	verdict string // that an output's data always holds
	backend string
	edges   []edge
}

type edge struct{ port, to string }

// graphOfDefinition reads the definition in FLOW_LOADED.
func graphOfDefinition(data []byte) (graph, error) {
	var definition struct {
		Start, Description string
		Outputs            map[string]struct {
			Outcome string
			Data    any
		}
		Nodes map[string]struct {
			Type, Backend string
			Out           map[string]string
			Route         [][2]string
			Else          string `json:"else_branch"`
		}
	}
	err := json.Unmarshal(data, &definition)
	g := graph{definition.Start, definition.Description, make(map[string]vertex)}
	for name, output := range definition.Outputs {
		data, _ := output.Data.(map[string]any)
		verdict, _ := data["verdict"].(string)
		if strings.HasPrefix(verdict, "$") {
			verdict = ""
		}
		g.parts[name] = vertex{outcome: output.Outcome, verdict: verdict}
	}
	for name, node := range definition.Nodes {
		v := vertex{kind: node.Type}
		if node.Type != "rule" {
			v.backend = cmp.Or(node.Backend, "no backend")
		}
		for i, route := range node.Route {
			v.edges = append(v.edges, edge{fmt.Sprint("route ", i), route[1]})
		}
		if node.Else != "" {
			v.edges = append(v.edges, edge{"else", node.Else})
		}
		for _, port := range slices.Sorted(maps.Keys(node.Out)) {
			v.edges = append(v.edges, edge{port, node.Out[port]})
		}
		g.parts[name] = v
	}
	return g, err
}

// graphOfDraft reads a draft, which need not be valid.
func graphOfDraft(parts []draft.Part) graph {
	g := graph{parts: make(map[string]vertex)}
	for _, part := range parts {
		var v vertex
		for _, field := range part.Fields {
			switch label := strings.Join(field.Path[len(part.Path):], " "); {
			case label == "start" && field.Port:
				g.start = field.Value
			case field.Port:
				v.edges = append(v.edges, edge{strings.TrimSuffix(strings.TrimPrefix(label, "out "), " to"), field.Value})
			case label == "type":
				v.kind = field.Value
			case label == "outcome":
				v.outcome = field.Value
			case label == "data verdict":
				v.verdict = field.Value
			}
		}
		if part.Path != nil {
			g.parts[part.Path[1]] = v
		}
	}
	return g
}

// after returns where a port leads. A batch gives its target's name for its port.
func (g graph) after(node, port string) vertex {
	for _, e := range g.parts[node].edges {
		if e.port == port {
			return g.parts[e.to]
		}
	}
	return g.parts[port]
}

// lines draws the graph as a tree from its start, each node once, with a note on each.
func (g graph) lines(note func(name string) string) []string {
	var lines []string
	drawn := make(map[string]bool)
	var walk func(lead, indent, name string)
	walk = func(lead, indent, name string) {
		v, known := g.parts[name]
		switch {
		case !known:
			lines = append(lines, lead+red.on(plain(name)+" (missing)"))
		case v.kind == "":
			result := cmp.Or(v.verdict, v.outcome)
			lines = append(lines, lead+plain(name)+dim.on(" = ")+tone(result).on(plain(result))+note(name))
		case drawn[name]:
			lines = append(lines, lead+plain(name)+dim.on(" (above)"))
		default:
			drawn[name] = true
			lines = append(lines, lead+bold.on(plain(name))+" "+dim.on(dotted(v.kind, v.backend))+note(name))
			for i, e := range v.edges {
				branch, trunk := "├ ", "│ "
				if i == len(v.edges)-1 {
					branch, trunk = "└ ", "  "
				}
				walk(dim.on(indent+branch+plain(e.port)+" → "), indent+trunk, e.to)
			}
		}
	}
	walk("", "", g.start)
	for _, name := range slices.Sorted(maps.Keys(g.parts)) {
		if !drawn[name] && g.parts[name].kind != "" {
			walk(red.on("unreachable: "), "", name)
		}
	}
	return lines
}
