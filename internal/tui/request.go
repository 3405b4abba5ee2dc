package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"agentboard/internal/store"
)

// wide is the width from which a list and its detail stand side by side.
const wide = 120

var endings = map[store.Status]string{
	"allow": "approved", "deny": "denied", "terminal": "answered in its terminal", "gone": "no longer waiting",
}

func (in *inbox) draw(width, height int) []string {
	rows := in.rows()
	ids := idsOf(rows, requestID)
	queue := func(width, height int) []string {
		return in.list.draw(ids, height, func(i int) string { return in.row(rows[i], width-2) })
	}
	switch {
	case in.board.agents == nil:
		return nil
	case in.open == nil:
		return empty("Nothing is waiting. A call that needs you will appear here.", width)
	case in.expanded:
		return in.request(width, height)
	case width >= wide:
		left := width / 3
		return beside(append([]string{rule("Waiting", left)}, queue(left, height-1)...), left, in.request(width-left-3, height), height)
	}
	// The queue's height is fixed, so that an arrival moves nothing that is being read.
	top := max(height/6, 2)
	return append(fill(queue(width, top), top), in.request(width, height-top)...)
}

func (in *inbox) row(r *store.Request, width int) string {
	left, what := in.timeLeft(r), cmp.Or(r.Detail, r.Summary)
	if r.Cwd != "" {
		what = strings.TrimPrefix(what, r.Cwd+"/")
	}
	what = plain(what)
	if r.Status != store.Pending {
		left = "ended"
	}
	if r.Destructive {
		what = red.on("! ") + what
	}
	if mark := Mark(r, in.board.status.TwoApprovers); mark != "" {
		what = yellow.on(mark) + " " + what
	}
	if width < 70 {
		return fmt.Sprintf("%5s %s %s", left, pad(plain(r.Tool), 6), what)
	}
	return fmt.Sprintf("%5s  %s %s %s", left, pad(onMachine(r.Machine, in.board.agentName(r.Sid)), 20), pad(plain(r.Tool), 8), what)
}

func (in *inbox) request(width, height int) []string {
	o := in.open
	if o.shownAt.IsZero() && (o.detail != nil || o.loadError != nil) {
		o.shownAt = in.now()
	}
	if o.lines == nil || o.width != width {
		o.lines, o.width = in.layOut(o, width), width
	}
	title, state := plain(o.Tool), fmt.Sprintf("%d of %d · %s left", in.list.at+1, len(in.rows()), in.timeLeft(o.Request))
	if o.Destructive {
		title = red.on("DESTRUCTIVE") + " " + title
	}
	if o.sending {
		state = "sending…"
	} else if o.Status != store.Pending {
		state = yellow.on(plain(strings.ToUpper(cmp.Or(endings[o.Status], string(o.Status)))))
	}
	lines := o.scroll.draw(o.lines, height-1)
	o.scroll.seenEnd = o.scroll.seenEnd && o.detail != nil
	return append([]string{ruled(title, state, width)}, lines...)
}

func (in *inbox) layOut(o *opened, width int) []string {
	agent := in.board.agentName(o.Sid)
	if parent := in.board.agents[o.Sid].ParentSid; parent != "" {
		agent += ", subagent of " + in.board.agentName(parent)
	}
	lines := facts(width, "Waits for", Awaited(o.Request, in.board.status.TwoApprovers), "Agent", agent, "Machine", o.Machine,
		"Folder", o.Cwd, "Why", o.Reason, "Effects", o.Effects.String())
	switch {
	case o.loadError != nil:
		return slices.Concat(lines, []string{""}, paint(red, prose("The request could not be fetched: "+o.loadError.Error(), width)))
	case o.detail == nil:
		return append(lines, "", dim.on("Fetching…"))
	}
	for _, item := range o.detail.Evidence {
		lines = slices.Concat(lines, []string{""}, paint(bold, prose(item.Label, width)), block(item, width))
	}
	if rest := slices.Concat(riskLines(o.Risk, width), facts(width, "It says", o.Note, "Tool", longTool(o.Tool, width))); rest != nil {
		lines = slices.Concat(lines, []string{""}, rest)
	}
	return lines
}

// longTool returns a tool's name if the title may have clipped it.
func longTool(tool string, width int) string {
	if len(plain(tool)) < width/3 {
		return ""
	}
	return tool
}
