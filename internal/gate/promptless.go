package gate

import (
	"agentboard/internal/call"
	"agentboard/internal/store"
)

const (
	approveNextTime = ". The user can approve such a call with `agentboard board` or `agentboard approve` while it waits, or allow it in policy.json"
	mendTheBroker   = ". The user can run `agentboard doctor` to mend that"
)

// refuseAsk turns an ask into a denial for a host that has no prompt to put it to.
func (a Attempt) refuseAsk(answer Answer, fix string) Answer {
	if a.Seat == Promptless && answer.Verdict == call.Ask {
		answer.Verdict, answer.Reason = call.Deny, "this needs an approval that it did not get: "+answer.Reason+fix
	}
	return answer
}

// inherit finds the approval that a call had when it came as its outer call,
// and makes it the inner one's, so that it is not used again.
func (h *hearing) inherit(tx *store.Tx) (bool, error) {
	if h.Outer == "" {
		return false, nil
	}
	open, err := tx.OpenRequests(h.Agent.Sid)
	for _, r := range open {
		if r.CallID == h.Outer && r.PayloadHash == h.hash && r.Status == store.Allowed {
			r.CallID, r.Ticket, h.request = h.CallID, h.Ticket, r
			return true, tx.SaveRequest(r)
		}
	}
	return false, err
}
