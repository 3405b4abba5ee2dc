package guard

import (
	"cmp"

	"agentboard/internal/call"
	"agentboard/internal/describe"
)

// ReadOnly returns the guard that a part runs into when its agent may only
// read. isReadOnly says the same of the agents that it might start.
func ReadOnly(c call.Call, part call.Part, isReadOnly func(agentType string) bool) (Finding, bool) {
	why, changes := beyondReading(c, part)
	if c.Tool == "Workflow" || (c.Tool == "Agent" || c.Tool == "Task") && !isReadOnly(c.Fields().GetString("subagent_type")) {
		why, changes = "it starts an agent that is not", true
	}
	return Finding{call.Deny, "read-only", "this agent is read-only, and " + why + "; report what should be done instead"}, changes
}

// beyondReading reports whether a part may change something, and why.
func beyondReading(c call.Call, part call.Part) (why string, changes bool) {
	if !describe.IsHostTool(c.Tool) && describe.SoundsLikeRead(c.Tool) {
		return "", false // it still needs a rule or a person
	}
	return cmp.Or(part.Why, "its effects are "+part.Effects.String()), part.Destructive || !part.Effects.Only(call.Read|call.Network|call.Secret)
}
