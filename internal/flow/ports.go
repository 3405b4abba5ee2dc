package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"agentboard/internal/jsonfile"
)

// readPorts checks that every answer a node can get has exactly one way out.
func (c *compiler) readPorts(n jsonfile.Node, node *Node) {
	out, question := n.Get("out").Optional(), Question{Type: node.Type, Criteria: node.Criteria}
	ports := out.AllMembers()
	for _, m := range ports {
		node.Out[m.Name] = c.target(m.Value)
		if r, ok := parseRange(m.Name); ok && (node.Type == Noul || node.Type == Score) {
			node.Ranges = append(node.Ranges, r)
		}
	}

	var needed []string
	switch {
	case node.Type == Batch:
	case node.Type == Choice:
		needed = question.labels()
		forbid(n, Choice, "threshold")
	case node.Type == Score || len(node.Ranges) > 0:
		needed = tile(out, node.Ranges, question.top())
		forbid(n, node.Type+" with ranges", "threshold")
	default:
		needed = []string{"true", "false"}
		if threshold, ok := n.Get("threshold").Optional().Number(0, 1); ok {
			node.Threshold = threshold
		}
	}
	known := append(slices.Clone(needed), ErrorPort)
	if node.Type != Rule && node.Type != Batch {
		known = append(known, LowConfidencePort)
	}
	for _, m := range ports {
		if !slices.Contains(known, m.Name) {
			m.Key.Fail(jsonfile.Suggest(m.Name, known), "this %s has no port %s", node.Type, jsonfile.Quote(m.Name))
		}
	}
	for _, port := range needed {
		if _, wired := node.Out[port]; !wired {
			out.Fail("add it to out", "the port %s leads nowhere", jsonfile.Quote(port))
		}
	}
}

func parseRange(port string) (Range, bool) {
	low, high, _ := strings.Cut(port, "..")
	from, badLow := strconv.ParseFloat(strings.TrimSpace(low), 64)
	to, badHigh := strconv.ParseFloat(strings.TrimSpace(high), 64)
	return Range{from, to, port}, badLow == nil && badHigh == nil && from < to
}

// tile sorts ranges, checks that they cover 0..top exactly, and returns their ports.
func tile(out jsonfile.Node, ranges []Range, top float64) (ports []string) {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.From, b.From) })
	reached, exact := 0.0, true
	for _, r := range ranges {
		exact, reached, ports = exact && r.From == reached, r.To, append(ports, r.Port)
	}
	if !exact || reached != top {
		out.Fail(`write each port as "a..b", starting where the one before ends`, "the ranges must cover 0..%g with no gap or overlap", top)
	}
	return ports
}

// portFor returns the port that a model's answer takes.
func (n *Node) portFor(a answer) string {
	if _, wired := n.Out[LowConfidencePort]; wired && a.confidence < n.MinConfidence {
		return LowConfidencePort
	}
	if label, ok := a.value.(string); ok {
		return label
	}
	number, _ := a.value.(float64)
	for _, r := range slices.Backward(n.Ranges) {
		if number >= r.From {
			return r.Port
		}
	}
	return strconv.FormatBool(number >= n.Threshold)
}
