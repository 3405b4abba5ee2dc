package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"agentboard/internal/jsonfile"
	"agentboard/internal/settings"
)

const (
	defaultThreshold     = 0.5
	defaultMinConfidence = 0.5
)

// A Scope is what a flow may name.
type Scope struct {
	Signals  map[string]*Signal
	Backends *settings.Flows
}

type compiler struct {
	Scope
	flow     *Flow
	defaults jsonfile.Node
	targets  []jsonfile.Node // every place that names a node or an output
}

// Compile reads a flow's file and checks its whole graph. The path is for messages.
func Compile(name, path string, data []byte, scope Scope) (*Flow, error) {
	file := jsonfile.ReadYAML(path, data)
	c := compiler{Scope: scope, flow: &Flow{Name: name, Nodes: map[string]*Node{}, Outputs: map[string]Output{}, Signals: map[string]*Signal{}}}
	if root := file.Root; isDocument(file, "flow") && root.Object("description", "defaults", "start", "nodes", "outputs") {
		c.read(root)
		// One mistake in a node would show up as many in the graph.
		if file.Problems().Err() == nil {
			c.checkNames(root)
		}
		if file.Problems().Err() == nil {
			c.checkPaths(root.Get("nodes"))
		}
	}
	if err := file.Problems().Err(); err != nil {
		return nil, err
	}
	return c.flow, nil
}

func (c *compiler) read(root jsonfile.Node) {
	f := c.flow
	if f.Name == "" || f.Name[0] == '-' || strings.Trim(f.Name, lowercase+digits+"-") != "" || f.Name == "passthrough" {
		root.Fail("name the file with a-z, 0-9 and -, and not passthrough", "%s cannot be a flow's name", jsonfile.Quote(f.Name))
	}
	f.Description, _ = root.Get("description").Optional().Text()
	c.defaults = root.Get("defaults").Optional()
	c.defaults.Object("backend", "model", "min_confidence")
	f.Start = c.target(root.Need("flow", "start"))
	for _, m := range root.Get("nodes").Optional().AllMembers() {
		f.Nodes[m.Name] = c.node(m.Value)
	}
	for _, m := range root.Need("flow", "outputs").AllMembers() {
		if f.Nodes[m.Name] != nil {
			m.Key.Fail("rename one of them", "%s names both a node and an output", jsonfile.Quote(m.Name))
		}
		if m.Value.Object("outcome", "data") {
			outcome, _ := m.Value.Need("output", "outcome").Name()
			f.Outputs[m.Name] = Output{outcome, Plain(m.Value.Get("data"))}
		}
	}
}

func (c *compiler) target(n jsonfile.Node) string {
	name, _ := n.Name()
	c.targets = append(c.targets, n)
	return name
}

func (c *compiler) node(n jsonfile.Node) *Node {
	node := &Node{
		Instructions: "", Threshold: defaultThreshold, MinConfidence: defaultMinConfidence,
		Out: map[string]string{}, Ranges: []Range{}, Questions: map[string]Question{}, Routes: []Route{},
	}
	if !n.Object("type", "instructions", "criteria", "when", "threshold", "backend", "model", "min_confidence", "out", "questions", "signals", "route", "else") {
		return node
	}
	switch node.Type, _ = n.Need("node", "type").Choice("type", Rule, Noul, Choice, Score, Batch); node.Type {
	case "":
		return node
	case Rule:
		forbid(n, Rule, "criteria", "threshold", "backend", "model", "questions", "signals", "route", "else")
		node.When, node.Backend, node.Model = c.condition(n.Need("rule", "when")), "-", "-"
	case Batch:
		forbid(n, Batch, "when", "criteria", "threshold", "min_confidence")
		c.readModel(n, node)
		c.readBatch(n, node)
	default:
		forbid(n, node.Type, "when", "questions", "signals", "route", "else")
		c.readModel(n, node)
		question := readQuestion(n, node.Type)
		node.Instructions, node.Criteria = question.Instructions, question.Criteria
	}
	c.readPorts(n, node)
	return node
}

// setting returns a node's own key, or else the flow's default.
func (c *compiler) setting(n jsonfile.Node, key string) jsonfile.Node {
	if own := n.Get(key).Optional(); own.Present() {
		return own
	}
	return c.defaults.Get(key).Optional()
}

func (c *compiler) readModel(n jsonfile.Node, node *Node) {
	backend := c.setting(n, "backend")
	named, _ := backend.Name()
	if named != "" && !c.Backends.Knows(named) {
		hint := `add it under "backends" in the configuration`
		if known := slices.Concat(c.Backends.BackendNames(), c.Backends.RouteNames()); len(known) > 0 {
			hint = jsonfile.Suggest(named, known)
		}
		backend.Fail(hint, "unknown backend %s", jsonfile.Quote(named))
	}
	node.Backend = cmp.Or(named, c.Backends.DefaultBackend)
	if node.Model, _ = c.setting(n, "model").Name(); node.Model == "" && c.Backends.Routes[node.Backend] == nil {
		n.Fail("give it one, or the flow's defaults", "this node has no model")
	}
	if least, ok := c.setting(n, "min_confidence").Number(0, 1); ok {
		node.MinConfidence = least
	}
}

func (c *compiler) readBatch(n jsonfile.Node, node *Node) {
	for _, m := range n.Get("questions").Optional().AllMembers() {
		if !isQuestionName(m.Name) {
			m.Key.Fail(questionNameHint, "%s cannot be a question's name", jsonfile.Quote(m.Name))
		}
		node.Questions[m.Name] = Question{}
		if m.Value.Object("type", "instructions", "criteria") {
			if kind, ok := m.Value.Need("question", "type").Choice("type", Noul, Choice, Score); ok {
				node.Questions[m.Name] = readQuestion(m.Value, kind)
			}
		}
	}
	listed := n.Get("signals").Optional().List()
	for _, item := range listed {
		name, _ := item.Name()
		if _, taken := node.Questions[name]; taken {
			item.Fail("remove or rename one", "the batch has two questions called %s", jsonfile.Quote(name))
		} else if signal := c.signal(item, name); signal != nil && signal.Type == Rule {
			item.Fail("read it in a route's when, as signals."+name, "the signal %s is a rule, not a question", name)
		} else if signal != nil {
			node.Questions[name] = signal.Question
		}
	}
	if len(node.Questions)+len(listed) == 0 {
		n.Fail("add questions or signals", "this batch asks nothing")
	}

	for _, route := range n.Get("route").Optional().List() {
		if route.Object("when", "to") {
			node.Routes = append(node.Routes, Route{c.condition(route.Need("route", "when")), c.target(route.Need("route", "to"))})
		}
	}
	if len(node.Routes) == 0 {
		n.Get("route").Fail("list one or more {when, to}", "this batch has no route")
	}
	if otherwise := n.Get("else").Optional(); otherwise.Present() {
		node.Else = new(c.target(otherwise))
	} else if !n.Get("out").Get(ErrorPort).Present() {
		n.Fail("add else, or wire the error port", "this batch has nowhere to go if no route holds")
	}
}

func (c *compiler) condition(n jsonfile.Node) Condition {
	condition := readCondition(n, "input", "answers", "signals")
	for _, name := range condition.signals {
		if signal := c.signal(n, name); signal != nil && signal.Type != Rule {
			n.Fail("list it in a batch's signals, and read the batch's answers", "the signal %s is a question, not a rule", name)
		}
	}
	return condition
}

func (c *compiler) signal(at jsonfile.Node, name string) *Signal {
	signal := c.Signals[name]
	if signal == nil {
		at.Fail(jsonfile.Suggest(name, slices.Sorted(maps.Keys(c.Signals))), "the signal %s is missing or invalid", jsonfile.Quote(name))
	} else {
		c.flow.Signals[name] = signal
	}
	return signal
}
