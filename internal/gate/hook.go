package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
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

// A route is where an ask goes.
type route uint8

const (
	toNobody route = iota
	toTerminal
	toBoard
	toBoth
)

const nobodyToAsk = ", and no operator is connected to approve it. " +
	"The user can open the board with `agentboard board`, or allow such calls in policy.json"

func (g *Gate) route(a Attempt, routing settings.Routing) route {
	watched, _ := g.presence.Watched()
	switch {
	case a.Seat == Promptless:
		return toBoard
	case routing == settings.RouteHost || a.Dialog:
		return toTerminal
	case routing != settings.RouteBoth:
		return toBoard
	case a.Seat == Main:
		return toBoth
	case a.Seat == Subagent && watched, a.Seat != Subagent && g.presence.Connected():
		return toBoard
	case a.Seat == Headless:
		return toNobody
	}
	return toTerminal
}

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

// Before answers a call that is about to be made, waiting for a person if the
// ask goes to the board alone. It fails only when ctx ends.
func (g *Gate) Before(ctx context.Context, a Attempt) (Answer, error) {
	h, err := g.hearOut(ctx, &a)
	switch {
	case err != nil:
		return Answer{}, err
	case h.request == nil:
		return h.refuseAsk(h.answer, mendTheBroker), nil
	case h.request.RacesTerminal:
		return Answer{Verdict: call.Ask, Reason: h.request.Reason}, nil
	}
	answer, err := g.await(ctx, h)
	return h.refuseAsk(answer, approveNextTime), err
}

func (g *Gate) admit(tx *store.Tx, h *hearing) error {
	if resumed, err := h.resume(tx); resumed || err != nil {
		return err
	}
	if inherited, err := h.inherit(tx); inherited || err != nil {
		return err
	}
	agent, err := roster.Find(tx, h.Agent)
	if err != nil {
		return err
	}
	if over, err := h.limitRun(tx); err != nil {
		return err
	} else if over {
		h.answer = Answer{Verdict: call.Deny, Reason: h.ruling.Reason, Stop: true, ForGood: true}
		return tx.Record(g.entryOf(h, agent))
	}
	if err := g.weigh(h, agent); err != nil {
		return err
	}
	ended := h.wasHeld && agent.State == store.Finished // noting its work would bring back a card that no event ends
	if !ended && h.Call.Input != nil {                  // with no input, it may come from no agent at all
		agent.Delegating = agent.Delegating || h.Call.Tool == "Agent" || h.Call.Tool == "Workflow"
		work := g.Work
		if h.answersAtOnce(agent) {
			work = roster.Touch
		}
		if err := work(tx, agent, action(h.Call.Tool, audit.Detail(h.Call))); err != nil {
			return err
		}
	}
	if err := h.recall(tx); err != nil {
		return err
	}
	if ended {
		h.ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byControl, Rule: "ended", Reason: "this agent ended while its call was held"}
	}
	if err := g.limit(tx, h, agent); err != nil || h.held != nil {
		return err
	}
	if err := g.share(tx, h, agent); err != nil {
		return err
	}
	to := toNobody
	if h.ruling.Verdict == call.Ask {
		to = g.routeInTeam(h)
	}
	entry := g.entryOf(h, agent)
	if h.rules.Settings.Mode != settings.Enforce {
		entry.Mode = string(h.rules.Settings.Mode)
	}
	h.answer = inMode(h.ruling, h.rules.Settings.Mode)
	h.answer.Stop = agent.Hold == store.Stopped
	if h.answer.Verdict == call.Ask && h.Flaw == "" {
		if to == toNobody {
			h.answer = Answer{Verdict: call.Deny, Reason: "this needs approval because " + h.ruling.Reason + nobodyToAsk}
			entry.Decision, entry.Source, entry.Rule = call.Deny, judge.ByGate, "no-operator"
		} else if entry.Request, err = g.ask(tx, h, agent, to, false); err != nil {
			return err
		}
	}
	if h.answer.Verdict > call.Ask {
		err = noteSecret(tx, agent.Sid, h.ruling.Effects)
	}
	if h.answer.Verdict != call.Deny {
		at := tx.Now
		if h.request != nil {
			at = h.request.Expires // so that its share cannot leave the window while it waits
		}
		err = errors.Join(err, spend(tx, h.hits, at, cmp.Or(entry.Request, h.key())), g.noteCounted(tx, h))
		if h.earnsPass() {
			tx.AfterCommit(func() { g.passes.add(h, entry.Request) })
		}
	}
	if h.shadowed {
		g.shadow(tx, h.Agent, h.Call, entry)
	}
	return errors.Join(err, settleShare(tx, h.share, h.ration, h.answer.Verdict != call.Deny), tx.Record(entry))
}

// key stands for a call that has no request, in case the host's own prompt opens one.
func (h *hearing) key() string { return h.Agent.Sid + " " + h.hash }

func (h *hearing) recall(tx *store.Tx) error {
	return Recall(tx.Reader, &h.ruling, h.Call, h.rules.Project.Key, h.Agent.Sid)
}

func action(tool, detail string) string {
	if detail == "" {
		return tool
	}
	return tool + ": " + detail
}

// ask opens a request for the hearing's call, and returns its id.
func (g *Gate) ask(tx *store.Tx, h *hearing, agent *store.Agent, to route, prompted bool) (string, error) {
	r := newRequest(tx, agent, h.Call, h.hash, h.ruling, h.rules.Settings.GateTimeout)
	r.Ticket, r.CallID, r.Prompted, r.RacesTerminal, r.Risk = h.Ticket, h.CallID, prompted, to == toBoth, h.risk
	r.Origin.Headless, r.Origin.Promptless = h.Seat == Headless || h.Seat == Promptless, h.Seat == Promptless
	r.ForTeam, r.Origin.Share = h.forTeam, h.share.Key
	r.Note = mask.Clip(h.Call.Fields().GetString("description"), noteWidth)
	if h.query != nil {
		r.Note, r.Origin.Redefined = mask.Clip(h.query.Note, noteWidth), h.redefined
	}
	if to == toTerminal {
		// Nobody here is asked. The request is kept to learn how the prompt ends.
		r.Status, r.Settled, agent.InTerminal = store.Terminal, tx.Now, h.Seat != Headless
		if err := tx.SaveAgent(agent); err != nil {
			return "", err
		}
	} else {
		r.Offer, h.request = h.offer(), r
		if h.forTeam {
			r.Offer = store.Offer{WhyNot: "it is the team's to approve"}
		}
	}
	return r.ID, g.add(tx, r, h.Call.Input)
}

// inMode returns what a mode lets the host hear of a ruling.
func inMode(r judge.Ruling, mode settings.Mode) Answer {
	if mode == settings.Shadow && r.Source != byControl || mode == settings.Tighten && r.Verdict == call.Allow && !r.Granted() {
		return noOpinion
	}
	return Answer{Verdict: r.Verdict, Reason: r.Reason}
}

// justApproved is how long an approval also covers the host's own prompt for
// the same call, so that nobody approves twice.
const justApproved = 10 * time.Second

// Prompt answers on behalf of the host's own prompt, if a person here answers
// first. Pass leaves the question to that prompt. It fails only when ctx ends.
func (g *Gate) Prompt(ctx context.Context, a Attempt) (Answer, error) {
	h := g.hear(a)
	if h.answer = noOpinion; h.rules.Settings.Mode == settings.Shadow {
		return noOpinion, nil
	}
	attend := func(tx *store.Tx) error { return g.attend(tx, h) }
	err := g.store.Update(attend)
	if errors.Is(err, errUnassessed) {
		if h.risk, err = g.assess(ctx, h, true); err != nil {
			return Answer{}, err
		}
		err = g.store.Update(attend)
	}
	if err != nil {
		g.log.Error("record a prompt", "error", err)
		return noOpinion, nil
	}
	if h.request == nil {
		return h.answer, nil
	}
	answer, err := g.await(ctx, h)
	if answer.Verdict == call.Ask {
		answer = noOpinion
	}
	return answer, err
}

func (g *Gate) attend(tx *store.Tx, h *hearing) error {
	if resumed, err := h.resume(tx); resumed || err != nil {
		return err
	}
	agent, err := roster.Find(tx, h.Agent)
	if err != nil {
		return err
	}
	if _, err := controlRun(tx.Reader, &h.ruling, h.runSession()); err != nil {
		return err
	}
	if g.control(&h.ruling, agent.Hold); h.ruling.Verdict == call.Deny {
		// Another hook has changed the input, or a rule was added since.
		return g.refusePrompt(tx, h, agent)
	}
	if claimed, err := h.claim(tx); claimed || err != nil {
		return err
	}
	if err := g.weigh(h, agent); err != nil {
		return err
	} else if h.ruling.Verdict == call.Deny {
		return g.refusePrompt(tx, h, agent)
	}
	if err := h.recall(tx); err != nil {
		return err
	}
	to := g.routeInTeam(h)
	switch {
	case h.forTeam || h.ruling.Verdict == call.Deny: // the dialog is showing, and must not answer for the team
		h.ruling.Verdict = call.Deny
		return g.refusePrompt(tx, h, agent)
	case to == toNobody:
		return nil
	case to == toBoard && h.Seat == Main:
		to = toBoth // the dialog is showing, whatever the routing
	}
	if h.ruling.Verdict != call.Ask {
		h.ruling.Finding = judge.Finding{Verdict: call.Ask, Source: byHost, Reason: "the host's own permission rules ask"}
	}
	entry := g.entryOf(h, agent)
	if entry.Request, err = g.ask(tx, h, agent, to, true); err != nil {
		return err
	}
	return errors.Join(tx.Reassign(h.key(), entry.Request), g.Work(tx, agent, ""), tx.Record(entry))
}

func (g *Gate) refusePrompt(tx *store.Tx, h *hearing, agent *store.Agent) error {
	h.answer = Answer{Verdict: call.Deny, Reason: h.ruling.Reason}
	return tx.Record(g.entryOf(h, agent))
}

// claim ties the host's prompt to the request that Before opened for its call.
// The prompt carries no call id, so that is the agent's newest with this hash.
func (h *hearing) claim(tx *store.Tx) (bool, error) {
	open, err := tx.OpenRequests(h.Agent.Sid)
	if err != nil {
		return false, err
	}
	for _, r := range slices.Backward(open) {
		if r.Prompted || r.PayloadHash != h.hash || r.Ticket == "" {
			continue
		}
		stale := r.Status == store.Allowed && r.Used != 0 && tx.Now.Sub(r.Used) > justApproved
		unattended := r.Status == store.Terminal && r.RacesTerminal
		if stale || unattended || r.Status == store.Withdrawn {
			return false, nil
		}
		r.Prompted, r.Ticket, h.request = true, h.Ticket, r
		return true, tx.SaveRequest(r)
	}
	return false, nil
}

// Unrecorded returns the answer to a call whose verdict is in no log. It never
// allows: a denial stands, a read is left to the host, and the rest ask.
func Unrecorded(ruling judge.Ruling, mode settings.Mode, why string) Answer {
	switch answer := inMode(ruling, mode); {
	case mode == settings.Shadow || answer.Verdict == call.Deny:
		return answer
	case answer.Verdict == call.Ask:
		return Answer{Verdict: call.Ask, Reason: answer.Reason + " (" + why + ")"}
	case ruling.OnlyReads():
		return noOpinion
	}
	return Answer{Verdict: call.Ask, Reason: why}
}
