package tui

import (
	"fmt"
	"strings"
	"time"

	"agentboard/internal/link"
	"agentboard/internal/operator"
	"agentboard/internal/store"
)

// linkRenewal is how often a joined machine's broker is asked how its link is, which the stream does not say.
const linkRenewal = 2 * time.Second

// Awaited says whom a pending request waits for, or "" if one approval here settles it.
func Awaited(r *store.Request, twoApprovers bool) string {
	switch {
	case r.Status != store.Pending:
		return ""
	case r.ForTeam && r.Machine == "":
		return "the team; here it can only be denied"
	case !r.NeedsTwo && (!r.Destructive || !twoApprovers):
		return ""
	case r.EndorsedBy != "":
		return "a second person; " + r.EndorsedBy + " gave the first approval"
	}
	return "two people's approvals"
}

// Mark is [Awaited] in short, for a list.
func Mark(r *store.Request, twoApprovers bool) string {
	switch {
	case Awaited(r, twoApprovers) == "":
		return ""
	case r.ForTeam && r.Machine == "":
		return "[team]"
	case r.EndorsedBy != "":
		return "[1 of 2]"
	}
	return "[0 of 2]"
}

// A right says why the person lacks it, or "". The broker enforces rights; the screen only keeps from offering what would be refused.
type right func(operator.Identity) string

func toDecide(who operator.Identity) string {
	if who.Kind == operator.Viewer {
		return "Your token is a viewer's, which can change nothing."
	}
	return ""
}

func toOversee(who operator.Identity) string {
	if who.Limited() {
		return "That concerns every unit, and your token is limited to " + strings.Join(who.Units, ", ") + "."
	}
	return ""
}

// needing returns the binding, or if the person lacks a right, one that only says so.
func (s *screen) needing(b binding, rights ...right) binding {
	for _, lacks := range rights {
		if why := lacks(s.me); why != "" {
			return s.barred(b, why)
		}
	}
	return b
}

func (s *screen) barred(b binding, why string) binding {
	if why == "" {
		return b
	}
	return binding{keys: b.keys, minor: true, do: func() { s.say(why) }}
}

// whyNotApprove is "" unless the broker would refuse this person's approval.
func (s *screen) whyNotApprove(r *store.Request) string {
	switch {
	case Awaited(r, s.board.status.TwoApprovers) == "":
		return ""
	case r.ForTeam && r.Machine == "":
		return "Only the team's board can approve this. Here it can only be denied."
	case !s.me.Named():
		return "Two people must approve this, each with a named token."
	case r.EndorsedBy == s.me.Name:
		return "You gave the first approval. It waits for a second person."
	}
	return ""
}

// identify runs outside the loop, before each connection.
func (s *screen) identify() error {
	var me operator.Identity
	if err := s.Client.Get(s.ctx, "/api/me", &me); err != nil {
		return err
	}
	s.send(func() { s.me = me; s.followLink() })
	return nil
}

func (s *screen) followLink() {
	if s.followingLink {
		return
	}
	s.followingLink = true
	var reply struct{ Link *link.Status }
	s.get("/api/status", &reply, func(error) { // the header shows a lost connection by itself
		if s.link, s.followingLink = reply.Link, reply.Link != nil; s.followingLink {
			s.after(linkRenewal, func() { s.followingLink = false; s.followLink() })
		}
	})
}

// membership names a named token's holder, and a joined machine's link.
func (s *screen) membership() string {
	var name, kind, linked string
	if s.me.Named() {
		name = s.me.Name
	}
	if s.me.Kind == operator.Viewer {
		kind = string(operator.Viewer)
	}
	if s.link != nil && s.link.Up {
		linked = "team"
	}
	return dotted(name, kind, linked)
}

func (s *screen) linkTrouble() string {
	if s.link == nil || s.link.Up || !s.board.live {
		return ""
	}
	return fmt.Sprintf("NOT LINKED to the team, %d to send: %s", s.link.Waiting, s.link.Problem)
}

// onMachine puts a joined machine before the name of one of its agents, which is plain already.
func onMachine(machine, agent string) string {
	if machine == "" {
		return agent
	}
	return plain(machine) + ": " + agent
}
