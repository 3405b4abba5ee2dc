package broker

import (
	"context"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/flow"
	"agentboard/internal/hub"
	"agentboard/internal/risk"
	"agentboard/internal/roster"
	"agentboard/internal/systemone"
)

// openHub plugs the hub into the gate and the Stop hook. It does no work until one of them, or a route, asks.
func (b *Broker) openHub() {
	b.api.Hub = hub.Open(hub.Options{Config: b.api.Book.Flows, Payer: b.payerOf, Bus: b.api.Bus, Log: b.options.Log, Watch: true})
	b.api.Gate.Assessor = risk.Assessor{Call: b.callCapability}
	b.door.StopCheck = &risk.StopCheck{Call: b.callCapability}
}

func (b *Broker) payerOf(caller hub.Caller) systemone.Payer {
	if caller.Agent != nil {
		return b.api.Gate.Payer(*caller.Agent)
	}
	return b.api.Gate.ClientPayer(caller.Client)
}

func (b *Broker) callCapability(ctx context.Context, who roster.Identity, capability string, input *canon.Object) (risk.Reply, error) {
	value, err := flow.DecodeJSON(canon.AppendStrict(nil, input))
	if err != nil {
		return risk.Reply{}, err
	}
	response := b.api.Hub.Call(ctx, hub.Caller{Client: "gate", Agent: &who}, hub.Request{ID: who.Sid, Capability: capability, Version: "1", Input: value})
	reply := risk.Reply{Decision: response.Decision, Abstained: response.Status == hub.Abstained, TraceID: response.Trace.ID}
	for _, step := range response.Trace.Path {
		if step.Backend == "-" {
			step.Backend, step.Model = "", ""
		}
		if step.Stage == flow.BackendStage {
			reply.Trouble = step.Error
		}
		reply.Path = append(reply.Path, call.RiskStep{Node: step.Node, Port: step.Port, Backend: step.Backend, Model: step.Model})
	}
	if response.Error != nil {
		return reply, response.Error
	}
	return reply, nil
}
