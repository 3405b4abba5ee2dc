package guard

import (
	"cmp"

	"agentboard/internal/call"
	"agentboard/internal/describe"
)

// ReadOnly returns the guard that a part runs into when its agent may only
// read. isReadOnly says the same of the agents that it might start.
func ReadOnly(c call.Call, part call.Part, isReadOnly func(agentType string) bool) (Finding, bool) {
	why := cmp.Or(part.Why, "its effects are "+part.Effects.String())
	switch {
	case c.Tool == "Workflow", (c.Tool == "Agent" || c.Tool == "Task") && !isReadOnly(c.Fields().GetString("subagent_type")):
		why = "it starts an agent that is not"
	case !describe.IsHostTool(c.Tool) && describe.SoundsLikeRead(c.Tool):
		return Finding{}, false // it still needs a rule or a person
	case !part.Destructive && part.Effects.Only(call.Read|call.Network|call.Secret):
		return Finding{}, false
	}
	return Finding{call.Deny, "read-only", "this agent is read-only, and " + why + "; report what should be done instead"}, true
}
