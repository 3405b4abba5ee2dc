package gate

import (
	"errors"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// A Seat is how an agent stands to its host's own prompt.
type Seat uint8

// The seats.
const (
	Unsure     Seat = iota // the host does not say whether a person is there
	Main                   // its prompt shows while the board is asked too
	Subagent               // its prompt shows only once the hook has ended
	Headless               // it has no prompt, and an ask is a refusal
	Promptless             // its hooks cannot ask, so they wait for the board and then refuse
)

// An Attempt is a call that a host is about to make.
type Attempt struct {
	Agent  roster.Identity
	Call   call.Call
	CallID string // the host's id for the call
	Outer  string // the id of the call that the host has made this one of, if any
	Under  string // the session of a task's run from whose shell the host was started, if any
	Seat   Seat
	// Dialog says that the call is itself a question that only the host's own
	// prompt can put.
	Dialog bool

	// Flaw says why Call is not exactly what the host sent, if it is not. Such a
	// call can be denied, but only the host's own prompt can approve it.
	Flaw string
	// Doubt says why the call may do more than Call says. Unless it is denied, a person is asked.
	Doubt string

	Ticket  string
	Resumed bool // the same ticket has been here before
	// Waiting is told for how long at most a person will be waited for.
	Waiting func(time.Duration)

	query  *Query     // if it comes from a client, and not from a host
	risk   *call.Risk // once it has been assessed
	share  Share
	ration *Ration // once the team's server has been asked about share
}

// ErrCallerGone is the cause with which a door ends the context of a caller
// that has hung up. Any other cause leaves its request pending.
var ErrCallerGone = errors.New("the caller went away")

// A hearing is an attempt on its way through the gate.
type hearing struct {
	Attempt
	rules  judge.Rules
	ruling judge.Ruling
	hash   string

	shadowed bool  // it is to be assessed after it is answered
	counted  bool  // quotas have counted it already
	forTeam  bool  // only the team's server can approve it
	due      Share // what that server is to be asked about

	answer  Answer
	request *store.Request // to wait on, if not nil
	hits    []quota.Hit    // to count if the call goes ahead

	since, heldUntil time.Time
	wasHeld          bool
	held             func(*store.Agent) bool // if the call is held back, for as long as this holds

	failure   error         // why it could not be recorded
	kept      *store.Answer // of a query
	lost      *lostAnswer   // of a hook that has reconnected
	redefined *store.Pin
}

func (g *Gate) hear(a Attempt) *hearing {
	if a.Call.Role == "" {
		a.Call.Role = g.options.Role
	}
	rules := g.rulesFor(&a)
	a.Agent = a.Agent.As(rules.Shown)
	h := &hearing{Attempt: a, rules: rules, ruling: a.judge(rules), hash: a.Call.Hash(), since: time.Now()}
	if a.query != nil {
		a.query.adapt(h)
	}
	if a.Doubt != "" {
		h.askFirmly("unclear", a.Doubt)
	}
	return h
}

func (a Attempt) judge(rules judge.Rules) judge.Ruling {
	ruling := judge.Call(a.Call, rules)
	if a.Flaw != "" && (ruling.Verdict != call.Deny || a.Call.Input == nil) {
		finding := judge.Finding{Verdict: call.Ask, Source: judge.ByGate, Rule: "unreadable", Reason: a.Flaw, Firm: true}
		if a.Seat == Promptless {
			finding.Verdict = call.Deny
		}
		unknown := judge.PartFinding{Part: call.Part{Effects: call.Unknown}, Finding: finding} // with no parts it would pass for a read
		return judge.Ruling{Finding: finding, ByTeam: ruling.ByTeam, Effects: call.Unknown, Parts: []judge.PartFinding{unknown}}
	}
	return ruling
}

// key stands for a call that has no request, in case the host's own prompt opens one.
func (h *hearing) key() string { return callKey(h.Agent.Sid, h.hash) }

func callKey(sid, hash string) string { return sid + " " + hash }

func (h *hearing) recall(tx *store.Tx) error {
	return Recall(tx.Reader, &h.ruling, h.Call, h.rules.Project.Key, h.Agent.Sid)
}
