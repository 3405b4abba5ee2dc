package gate

import (
	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/store"
)

// The sources of a decision, besides those of package judge.
const (
	byOperator = "operator"
	byTerminal = "terminal" // a person, at the host's own prompt
	byHost     = "host"
	byControl  = "control" // an operator's stop or halt
	byVerifier = "verifier"
	byQuota    = "quota"
)

func verdictEntry(c call.Call, hash string, ruling judge.Ruling) audit.Entry {
	entry := audit.Entry{
		Event: audit.Call, Decision: ruling.Verdict, Source: ruling.Source, Rule: ruling.Rule,
		Reason: mask.Clip(ruling.Reason, reasonWidth),
		Tool:   c.Tool, Role: c.Role, Summary: audit.Summary(c), Detail: audit.Detail(c), PayloadHash: hash,
		Effects: ruling.Effects, Destructive: ruling.Destructive, AgentType: c.AgentType,
	}
	if c.Cwd != c.Project {
		entry.Cwd = c.Cwd
	}
	return entry
}

func (g *Gate) callEntry(agent *store.Agent, c call.Call, hash string, ruling judge.Ruling) audit.Entry {
	entry := verdictEntry(c, hash, ruling)
	if g.options.FullPayloads {
		entry.Payload = c.Input
	}
	return g.aboutAgent(entry, agent)
}

func (g *Gate) entryOf(h *hearing, agent *store.Agent) audit.Entry {
	entry := g.callEntry(agent, h.Call, h.hash, h.ruling)
	entry.Risk, entry.Attempt = h.risk, h.id()
	return entry
}

func (g *Gate) aboutRequest(entry audit.Entry, r *store.Request, agent *store.Agent) audit.Entry {
	entry.Request, entry.Tool, entry.PayloadHash = r.ID, r.Tool, r.PayloadHash
	entry.Summary, entry.Detail, entry.Effects, entry.Destructive = r.Summary, r.Detail, r.Effects, r.Destructive
	entry.Outcome, entry.Machine = string(r.Outcome), r.Machine
	return g.aboutAgent(entry, agent)
}

func (g *Gate) aboutAgent(entry audit.Entry, a *store.Agent) audit.Entry {
	entry.Sid, entry.Kind, entry.Model, entry.Unit, entry.Profile = a.Sid, a.Kind, a.Model, a.Unit, a.Profile
	entry.Project, entry.Deployment = a.Project, g.options.Deployment
	return entry
}

// OperatorEntry returns the record of something that an operator did to the
// broker. Its source is not "operator", which analysers count as an approval.
func (g *Gate) OperatorEntry(event audit.Event, operator, summary string) audit.Entry {
	tool := "agentboard:" + string(event)
	return audit.Entry{
		Event: event, Decision: call.Allow, Source: judge.ByGate, Role: byOperator, Operator: operator,
		Tool: tool, Summary: summary, PayloadHash: canon.Hash(tool, nil), Deployment: g.options.Deployment,
	}
}
