package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The stages at which a node fails.
const (
	RuleStage    = "rule"
	BackendStage = "backend"
)

// A Step is one node of a path.
type Step struct {
	Node       string          `json:"node"`
	Backend    string          `json:"backend"`
	Model      string          `json:"model"`
	Answer     any             `json:"answer"`
	Confidence *float64        `json:"confidence"`
	Port       string          `json:"port"` // for a batch, where it went
	DurationMS int64           `json:"duration_ms"`
	Signals    map[string]bool `json:"signals,omitempty"`
	Rule       *int            `json:"rule,omitempty"`
	Tried      []string        `json:"tried,omitempty"`
	// Error says why the node failed. A rule's may quote the input.
	Error string `json:"error,omitempty"`
	Stage string `json:"-"` // of Error
}

// An Ending is an output or a failure, and the way there.
type Ending struct {
	Output
	Path []Step

	Err   error
	Stage string // of Err

	// Confidence is how likely the last model node took itself to be right, if it got an answer.
	Confidence *float64
}

// A Host is the world that a flow runs in.
type Host struct {
	Ask   Ask
	Now   func() time.Time
	Enter func(name string, node *Node) // before each node
	Leave func(Step)                    // after it
}

type run struct {
	Ending
	flow    *Flow
	host    Host
	input   any
	answers map[string]any
}

// Run takes an input, as from [DecodeJSON], to an output. The end of ctx ends it without taking an error port.
func (f *Flow) Run(ctx context.Context, input any, host Host) Ending {
	r := run{Ending: Ending{Path: []Step{}}, flow: f, host: host, input: input, answers: map[string]any{}}
	name := f.Start
	for node := f.Nodes[name]; node != nil; node = f.Nodes[name] {
		host.Enter(name, node)
		step := Step{Node: name, Backend: node.Backend, Model: node.Model}
		next, err := r.visit(ctx, node, &step)
		if r.answers[name] = step.Answer; err != nil {
			r.answers[name] = nil
			step.Port, step.Error, step.Stage, next = ErrorPort, err.Error(), cmp.Or(step.Stage, RuleStage), node.Out[ErrorPort]
		}
		r.Path = append(r.Path, step)
		host.Leave(step)
		if ctx.Err() != nil {
			err, next = context.Cause(ctx), ""
		}
		if next == "" || errors.Is(err, ErrNotRecorded) {
			r.Err, r.Stage = fmt.Errorf("node %s: %w", name, err), cmp.Or(step.Stage, BackendStage)
			return r.Ending
		}
		name = next
	}
	output := f.Outputs[name]
	r.Output = Output{output.Outcome, mapText(output.Data, r.resolve)}
	return r.Ending
}

// visit fills in a step, and returns what comes next.
func (r *run) visit(ctx context.Context, node *Node, step *Step) (string, error) {
	if node.Type == Rule {
		step.Confidence = new(1.0)
		holds, err := r.holds(ctx, node.When, step)
		if err != nil {
			return "", err
		}
		step.Answer, step.Port = holds, strconv.FormatBool(holds)
		return node.Out[step.Port], nil
	}
	answers, err := r.ask(ctx, node, step)
	if err != nil {
		step.Stage, r.Confidence = BackendStage, nil
		return "", err
	}
	values, confidence, likelihood := map[string]any{}, 0.0, 0.0
	for _, name := range slices.Sorted(maps.Keys(answers)) { // so that the sums are the same on every run
		a := answers[name]
		values[strings.TrimPrefix(name, step.Node+".")] = a.value
		confidence, likelihood = confidence+a.confidence, likelihood+a.likelihood
	}
	count := float64(len(answers))
	step.Confidence, r.Confidence = new(confidence/count), new(likelihood/count)
	if node.Type == Batch {
		step.Answer, r.answers[step.Node] = values, values
		return r.route(ctx, node, step)
	}
	step.Answer, step.Port = answers[step.Node].value, node.portFor(answers[step.Node])
	return node.Out[step.Port], nil
}

func (r *run) ask(ctx context.Context, node *Node, step *Step) (map[string]answer, error) {
	query, start := Query{step.Node, node.Backend, node.Model, r.input, node.asked(step.Node)}, r.host.Now()
	reply, err := r.host.Ask(ctx, query)
	step.DurationMS = r.host.Now().Sub(start).Milliseconds()
	step.Backend, step.Model, step.Tried = cmp.Or(reply.Backend, step.Backend), cmp.Or(reply.Model, step.Model), reply.Tried
	if err != nil {
		return nil, err
	}
	return readAnswers(reply, query.Questions)
}

func (r *run) route(ctx context.Context, node *Node, step *Step) (string, error) {
	for i, route := range node.Routes {
		if holds, err := r.holds(ctx, route.When, step); err != nil {
			return "", fmt.Errorf("route %d: %w", i, err)
		} else if holds {
			step.Rule, step.Port = new(i), route.To
			return route.To, nil
		}
	}
	if node.Else == nil {
		return "", errors.New("no route holds, and there is no else")
	}
	step.Port = *node.Else
	return step.Port, nil
}

// holds evaluates every signal that a condition names, and then the condition.
func (r *run) holds(ctx context.Context, c Condition, step *Step) (bool, error) {
	variables := map[string]any{"input": r.input, "answers": r.answers}
	if step.Signals == nil && len(c.signals) > 0 {
		step.Signals = map[string]bool{}
	}
	for _, name := range c.signals {
		if _, known := step.Signals[name]; !known {
			holds, err := r.flow.Signals[name].When.Holds(ctx, variables)
			if err != nil {
				return false, fmt.Errorf("signal %s: %w", name, err)
			}
			step.Signals[name] = holds
		}
	}
	variables["signals"] = step.Signals
	return c.Holds(ctx, variables)
}

// resolve returns what a string in an output's data stands for.
func (r *run) resolve(text string) any {
	if pointer, ok := strings.CutPrefix(text, inputReference); ok && (pointer == "" || pointer[0] == '/') {
		return follow(r.input, pointer)
	}
	if pointer, ok := strings.CutPrefix(text, answerReference); ok && strings.HasPrefix(pointer, "/") {
		return follow(r.answers, pointer)
	}
	return text
}
