package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"agentboard/internal/cost"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// agents lists the board's cards, in the order in which they came.
type agents struct {
	*screen
	list list
}

func (a *agents) cards() ([]roster.Card, []string) {
	cards := slices.SortedFunc(maps.Values(a.board.agents), func(x, y roster.Card) int { return cmp.Compare(x.ID, y.ID) })
	return cards, idsOf(cards, func(c roster.Card) string { return c.Sid })
}

func stateOf(c roster.Card) (string, ink) {
	switch {
	case c.Hold != "":
		return string(c.Hold), red
	case c.Column == "needs":
		return "needs you", yellow
	case c.Column == "capped":
		return "at a limit", yellow
	case c.Column == "review":
		return "to review", cyan
	case c.State == "working":
		return c.State, green
	}
	return c.State, ink{}
}

func euros(amount cost.Nanos, estimated bool) string {
	text := fmt.Sprintf("€%.2f", amount.Float())
	if estimated {
		return "~" + text
	}
	return text
}

func (a *agents) draw(width, height int) []string {
	cards, ids := a.cards()
	if len(cards) == 0 {
		return empty("There are no agents. Each session appears here with its first prompt.", width)
	}
	columns := func(name, state, spent, task string) string {
		return fmt.Sprintf("%s %s %8s  %s", pad(name, width/3), pad(state, 10), spent, task)
	}
	card, stats := cards[a.list.find(ids)], a.board.stats
	below := min(8, height/2)
	rows := a.list.draw(ids, height-below-1, func(i int) string {
		c := cards[i]
		state, color := stateOf(c)
		return columns(onMachine(c.Machine, a.board.agentName(c.Sid)), color.on(plain(state)), euros(c.Cost, c.Estimated), plain(cmp.Or(c.Job, c.Last)))
	})
	total := fmt.Sprintf("%d on the board · %s in all", len(cards), euros(stats.Cost, stats.Estimated))
	return slices.Concat([]string{dim.on("  " + columns("AGENT", "STATE", "COST", "TASK"))}, fill(rows, height-below-1),
		[]string{ruled(a.board.agentName(card.Sid), dim.on(total), width)}, a.describe(card, width))
}

func (a *agents) describe(c roster.Card, width int) []string {
	var tokens, parent, limit string
	if c.Tokens > 0 {
		tokens = humanize.Comma(c.Tokens) + " tokens"
	}
	if c.ParentSid != "" {
		parent = a.board.agentName(c.ParentSid)
	}
	if c.HeldBy != nil {
		limit = c.HeldBy.Name
	}
	return facts(width, "Now", c.Last, "Held by", limit, "Machine", c.Machine, "Project", dotted(c.Project, c.Branch), "Runs on", dotted(c.Host, c.Model, tokens),
		"Active", c.LastActivity.Time().Local().Format(time.DateTime), "Parent", parent, "Task", c.Job, "Note", c.Note, "Id", c.Sid)
}

func (a *agents) keys() []binding {
	cards, ids := a.cards()
	if len(cards) == 0 {
		return nil
	}
	card := cards[a.list.find(ids)]
	name := a.board.agentName(card.Sid)
	control := func(action, done string) func() {
		return func() {
			a.post("/api/control", map[string]any{"sid": card.Sid, "action": action}, a.report(done+" "+name+"."))
		}
	}
	action, done := "pause", "Paused"
	if card.Hold != "" {
		action, done = "resume", "Resumed"
	}
	keys := []binding{
		a.needing(binding{keys: "p", help: action, do: func() {
			if a.deliberate() {
				control(action, done)()
			} else {
				a.say("Too quick, so nothing was sent.")
			}
		}}, toDecide),
		a.needing(binding{keys: "s", help: "stop", do: func() { a.confirm("Refuse every call of "+name+" and its subagents?", control("stop", "Stopped")) }}, toDecide),
		{keys: "enter", help: "details", do: func() {
			a.push(&page{title: name, lines: func(width int) []string { return a.describe(card, width) }})
		}},
	}
	if at := slices.IndexFunc(a.board.pending, func(r *store.Request) bool { return r.Sid == card.Sid }); at >= 0 {
		keys = append(keys, binding{keys: "i", help: "its request", do: func() {
			a.inbox.list.id = a.board.pending[at].ID
			a.show(0)
		}})
	}
	return append(keys, a.list.keys(ids)...)
}
