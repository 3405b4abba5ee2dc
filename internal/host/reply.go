package host

import (
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
)

// signature tells the person and the model who is speaking.
const signature = "agentboard: "

func object() *canon.Object { return new(canon.Object) }

func line(reply *canon.Object) []byte { return append(canon.Append(nil, reply), '\n') }

// decisionReply returns an answer in the form that its event takes.
func decisionReply(eventName string, a gate.Answer) []byte {
	specific := object().Set("hookEventName", eventName)
	switch {
	case a.Verdict == call.Pass:
		return nil
	case eventName == preToolUse:
		specific.Set("permissionDecision", a.Verdict.String()).Set("permissionDecisionReason", signature+a.Reason)
	case a.Verdict == call.Allow:
		specific.Set("decision", object().Set("behavior", "allow"))
	case a.Verdict == call.Deny:
		specific.Set("decision", object().Set("behavior", "deny").Set("message", signature+a.Reason))
	default:
		return nil // the prompt that is due is the ask
	}
	reply := object().Set("hookSpecificOutput", specific)
	if a.Stop {
		reply.Set("continue", false).Set("stopReason", signature+"the operator has stopped this agent. Resume it on the board.")
	}
	return line(reply)
}

// noticeReply tells the person something that the model does not see.
func noticeReply(text string) []byte { return line(object().Set("systemMessage", signature+text)) }

// commandReply answers a slash command, which then never reaches the model.
func commandReply(text string) []byte {
	return line(object().Set("decision", "block").Set("reason", text))
}

// troubleReply answers an event that could not be judged at all.
func troubleReply(eventName, why string) []byte {
	if eventName != preToolUse {
		return nil
	}
	return decisionReply(preToolUse, gate.Answer{Verdict: call.Ask, Reason: why})
}

// programReply tells the model, for /setup, where the program is. Only some kinds
// of install put it on the PATH of the model's shell.
func programReply() []byte {
	specific := object().Set("hookEventName", promptExpansion).Set("additionalContext", "The agentboard program is "+operatorCommand())
	return line(object().Set("hookSpecificOutput", specific))
}
