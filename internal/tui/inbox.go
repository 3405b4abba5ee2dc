package tui

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"agentboard/internal/grant"
	"agentboard/internal/server"
	"agentboard/internal/store"
)

const (
	// guardTime is how long a request must be on the screen before it takes an answer.
	guardTime = 500 * time.Millisecond
	// linger is how long a request that was settled elsewhere keeps its place, so
	// that an answer meant for it does not go to the next.
	linger = 2 * time.Second
)

// The inbox lists the pending requests, and shows one in full.
type inbox struct {
	*screen
	list     list
	open     *opened
	expanded bool
}

// An opened request is the one in front of the operator.
type opened struct {
	*store.Request
	detail    *server.Request
	loadError error
	shownAt   time.Time // when its evidence reached the screen
	settledAt time.Time
	sending   bool
	scroll    scroll

	lines []string // laid out for width
	width int
}

// rows returns the pending requests, with the open one in its place even if it is settled.
func (in *inbox) rows() []*store.Request {
	rows := in.board.pending
	if o := in.open; o != nil && o.Status != store.Pending {
		rows = slices.Insert(slices.Clone(rows), min(in.list.at, len(rows)), o.Request)
	}
	return rows
}

func requestID(r *store.Request) string { return r.ID }

func (in *inbox) hear(request *store.Request) {
	if o := in.open; o != nil && o.ID == request.ID {
		if o.Request, o.lines = request, nil; request.Status != store.Pending && o.settledAt.IsZero() {
			o.settledAt = in.now()
		}
	}
}

// resume catches up with what happened to the open request while the broker was away.
func (in *inbox) resume() {
	switch o := in.open; {
	case o == nil:
	case o.Status == store.Pending && !slices.Contains(idsOf(in.board.pending, requestID), o.ID):
		gone := *o.Request
		gone.Status = "gone"
		in.hear(&gone)
	case o.loadError != nil:
		in.load(o)
	}
	in.guard()
}

// advance opens the selected request, or the next once the open one is done with.
func (in *inbox) advance() {
	if o := in.open; o != nil && !o.settledAt.IsZero() && !o.sending && in.now().Sub(o.settledAt) >= linger && in.dialog == nil {
		in.open = nil
	}
	rows := in.rows()
	if at := in.list.find(idsOf(rows, requestID)); at < 0 {
		in.expanded = false
	} else if in.open == nil || in.open.ID != rows[at].ID {
		in.open = &opened{Request: rows[at]}
		in.load(in.open)
	}
}

func (in *inbox) load(o *opened) {
	detail := new(server.Request)
	in.get("/api/requests/"+url.PathEscape(o.ID), detail, func(err error) {
		if o.loadError, o.lines = err, nil; err == nil {
			o.detail, o.shownAt = detail, time.Time{} // a failure may have stood in its place
		}
	})
}

// guard makes the open request wait anew for its answer, as the operator has only now come to it.
func (in *inbox) guard() {
	if in.open != nil {
		in.open.shownAt = time.Time{}
	}
}

func (in *inbox) keys() []binding {
	o := in.open
	if o == nil {
		return nil
	}
	whyNot := in.whyNotApprove(o.Request)
	keys := []binding{
		in.needing(in.barred(binding{keys: "a", help: "approve", do: in.answering(func() { in.approve(o, grant.Once) })}, whyNot), toDecide),
		in.needing(binding{keys: "d", help: "deny", do: in.answering(func() { in.deny(o) })}, toDecide),
		in.needing(in.barred(binding{keys: "g", help: "grant", do: in.answering(func() { in.offer(o) })}, whyNot), toDecide, toOversee),
	}
	if o.loadError != nil {
		keys = append(keys, binding{keys: "r", help: "retry", do: func() { in.load(o) }})
	}
	toggle := func() { in.expanded = !in.expanded }
	if in.expanded {
		return slices.Concat(keys, []binding{{keys: "esc enter", help: "back", do: toggle}}, o.scroll.keys("j down", "k up"))
	}
	return slices.Concat(keys, in.list.keys(idsOf(in.rows(), requestID))[:2],
		[]binding{{keys: "enter", help: "full screen", do: toggle}}, o.scroll.keys("J", "K"))
}

// answering lets an answer through only if it can have been meant for the open request.
func (in *inbox) answering(answer func()) func() {
	return func() {
		switch o := in.open; {
		case !in.board.live:
			in.say("Nothing was sent: the connection is lost.")
		case o.Status != store.Pending || o.sending:
			in.say("This request has its answer already.")
		case o.shownAt.IsZero() || in.now().Sub(o.shownAt) < guardTime || !in.deliberate():
			in.strayAt = in.now()
			in.say("Too quick, so nothing was sent. Wait a moment and press it again.")
		default:
			answer()
		}
	}
}

func (in *inbox) approve(o *opened, scope grant.Scope) {
	send := func() { in.decide(o, map[string]any{"decision": "allow", "grant": scope}, "Approved") }
	switch {
	case o.detail == nil:
		in.say("It cannot be approved before it has been shown.")
	case !o.scroll.seenEnd:
		in.confirm("You have not scrolled to the end of this request. Approve it anyway?", send)
	default:
		send()
	}
}

func (in *inbox) deny(o *opened) {
	in.ask("Deny "+o.Tool+". The agent is told your reason, if you give one:", "deny", "", func(reason string) error {
		in.decide(o, map[string]any{"decision": "deny", "reason": reason}, "Denied")
		return nil
	})
}

func (in *inbox) offer(o *opened) {
	if len(o.Offer.Texts) == 0 {
		in.say("No grant can cover this: " + cmp.Or(o.Offer.WhyNot, "it can only be approved once"))
		return
	}
	scopes := []grant.Scope{grant.Agent, grant.Hour, grant.Project}
	choices := []string{"for this agent", "for any agent, for an hour", "for any agent, until you revoke it"}
	in.choose("Approve, and also allow calls like it:", choices, "", func(i int) {
		rules := strings.Join(o.Offer.Texts, "; ")
		in.confirm(fmt.Sprintf("In %s, %s, allow: %s?", o.Offer.Project, choices[i], rules), func() { in.approve(o, scopes[i]) })
	})
}

// decide names the request by its id and hash, and claims nothing until the broker has answered.
func (in *inbox) decide(o *opened, body map[string]any, done string) {
	body["req_id"], body["payload_hash"], o.sending = o.ID, o.PayloadHash, true
	var reply struct {
		AwaitsSecond bool `json:"awaits_second"`
	}
	in.work(func() error { return in.Client.Post(in.ctx, "/api/decide", body, &reply) }, func(err error) {
		if o.sending = false; reply.AwaitsSecond {
			in.say("Yours is the first of two approvals. The call waits for a second person.")
			return
		}
		if done == "Approved" && o.RacesTerminal {
			done = "Approved, unless its terminal answered first"
		}
		in.report(done + ": " + pad(plain(cmp.Or(o.Detail, o.Tool)), in.width-len(done)-3))(err)
		if err == nil {
			in.board.pending = slices.DeleteFunc(in.board.pending, func(r *store.Request) bool { return r.ID == o.ID })
			if in.open == o {
				in.open = nil
			}
		}
	})
}
