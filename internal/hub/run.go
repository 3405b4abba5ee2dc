package hub

import (
	"context"
	"encoding/json"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
	"agentboard/internal/flow"
	"agentboard/internal/systemone"
)

// run runs a flow, and tells the bus of each step. The label is its name in events.
func (r *request) run(ctx context.Context, label string, f *flow.Flow, input any) Result {
	end := f.Run(ctx, input, flow.Host{
		Ask: r.ask, Now: time.Now,
		Enter: func(name string, n *flow.Node) {
			r.emit(bus.NodeStart{Flow: label, Node: name, Type: n.Type, Backend: n.Backend, Model: n.Model})
		},
		Leave: func(step flow.Step) { r.emitStep(label, step) },
	})
	if end.Err == nil {
		r.emit(bus.DecisionMade{Flow: label, Outcome: end.Outcome, PathLen: len(end.Path), DurationMS: r.elapsed()})
	} else {
		r.emit(bus.Failure{Stage: end.Stage, Message: failedAt[end.Stage]})
	}
	return Result{label, end.Outcome, end.Data, textOf(end.Err), r.trace.ID, end.Path, end.Confidence}
}

// failedAt is what all but the caller are told, since a rule's or a backend's own error may quote the input.
var failedAt = map[string]string{
	flow.RuleStage:    "a condition could not be evaluated",
	flow.BackendStage: "no usable answer came from a model",
}

func (r *request) emitStep(label string, step flow.Step) {
	ended := bus.NodeEnd{Flow: label, Node: step.Node, Answer: step.Answer, Port: step.Port}
	if step.Confidence != nil {
		ended.Confidence = *step.Confidence
	}
	r.emit(ended)
	if step.Signals != nil || step.Rule != nil {
		r.emit(bus.NodeAudit{Flow: label, Node: step.Node, Signals: step.Signals, Rule: step.Rule})
	}
}

func (r *request) ask(ctx context.Context, q flow.Query) (flow.Reply, error) {
	if r.caller.Model != nil {
		return r.caller.Model(ctx, q, r.askBackend)
	}
	return r.askBackend(ctx, q)
}

func (r *request) askBackend(ctx context.Context, q flow.Query) (flow.Reply, error) {
	call := systemone.Call{Config: r.catalog.config, Backend: q.Backend, Emit: r.emit}
	if payerOf := r.hub.options.Payer; payerOf != nil {
		call.Payer = payerOf(r.caller)
	}
	reply, err := systemone.Ask(ctx, call, q)
	if r.catalog.capture != nil {
		var response any = string(reply.Body)
		if json.Valid(reply.Body) {
			response = json.RawMessage(reply.Body)
		}
		r.keep(capture.Line{Type: capture.BackendCall, Backend: reply.Backend, Request: q, Response: response, Error: textOf(err)})
	}
	return flow.Reply{Backend: reply.Backend, Model: reply.Model, Tried: reply.Tried, Status: reply.Status, Body: reply.Body}, err
}
