package host

import (
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/wire"
)

// signature tells the person and the model who is speaking.
const signature = "agentboard: "

func object() *canon.Object { return new(canon.Object) }

func line(reply *canon.Object) []byte { return append(canon.Append(nil, reply), '\n') }

// decisionReply returns an answer in the form that its event takes.
func decisionReply(req *wire.Request, a gate.Answer) []byte {
	if req.Host == wire.ACP {
		return acpReply(a)
	} else if req.Host != wire.Claude && req.Event == preToolUse {
		return otherHostReply(req.Host, a)
	}
	specific := object().Set("hookEventName", req.Event)
	switch {
	case a.Verdict == call.Pass:
		return nil
	case req.Event == preToolUse:
		specific.Set("permissionDecision", a.Verdict.String()).Set("permissionDecisionReason", signature+a.Reason)
	case a.Verdict == call.Allow:
		specific.Set("decision", object().Set("behavior", "allow"))
	case a.Verdict == call.Deny:
		specific.Set("decision", object().Set("behavior", "deny").Set("message", signature+a.Reason))
	default:
		return nil // the prompt that is due is the ask
	}
	reply := object().Set("hookSpecificOutput", specific)
	if a.Stop && req.Host == wire.Claude {
		reply.Set("continue", false).Set("stopReason", stopReason(a))
	}
	return line(reply)
}

func stopReason(a gate.Answer) string {
	if a.ForGood {
		return signature + a.Reason
	}
	return signature + "the operator has stopped this agent. Resume it on the board."
}

// otherHostReply never asks: Codex and Crush would run the call, and a headless
// Gemini CLI would hang. Codex runs it too after any field that it does not know.
func otherHostReply(host string, a gate.Answer) []byte {
	switch {
	case a.Verdict == call.Allow && host == wire.Crush: // the only one whose own prompt this spares
		return line(object().Set("decision", "allow"))
	case a.Verdict == call.Allow, a.Verdict == call.Pass:
		return nil
	case host == wire.Codex:
		specific := object().Set("hookEventName", preToolUse).Set("permissionDecision", "deny").Set("permissionDecisionReason", signature+a.Reason)
		return line(object().Set("hookSpecificOutput", specific))
	}
	reply := object().Set("decision", "deny").Set("reason", signature+a.Reason)
	if a.Stop && host == wire.Crush {
		reply.Set("halt", true)
	} else if a.Stop {
		reply.Set("continue", false).Set("stopReason", stopReason(a))
	}
	return line(reply)
}

// noticeReply tells the person something that the model does not see.
func noticeReply(text string) []byte { return line(object().Set("systemMessage", signature+text)) }

// commandReply answers a slash command, which then never reaches the model, or refuses a stop.
func commandReply(text string) []byte {
	return line(object().Set("decision", "block").Set("reason", text))
}

// troubleReply answers an event that could not be judged at all.
func troubleReply(req *wire.Request, why string) []byte {
	if req.Event != preToolUse {
		return nil
	}
	return decisionReply(req, gate.Answer{Verdict: call.Ask, Reason: why})
}

// programReply tells the model, for /setup, where the program is. Only some kinds
// of install put it on the PATH of the model's shell.
func programReply() []byte {
	specific := object().Set("hookEventName", promptExpansion).Set("additionalContext", "The agentboard program is "+operatorCommand())
	return line(object().Set("hookSpecificOutput", specific))
}
