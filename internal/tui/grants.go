package tui

import (
	"slices"
	"time"

	"agentboard/internal/store"
)

// grants lists the standing approvals. The stream does not carry them, so they are fetched.
type grants struct {
	*screen
	all    []store.Grant
	failed error
	list   list
}

func (g *grants) load() {
	var reply struct{ Grants []store.Grant }
	g.get("/api/grants", &reply, func(err error) { g.all, g.failed = reply.Grants, err })
}

func (g *grants) ids() []string { return idsOf(g.all, func(one store.Grant) string { return one.ID }) }

func (g *grants) draw(width, height int) []string {
	switch {
	case g.failed != nil:
		return empty("The grants could not be fetched: "+g.failed.Error(), width)
	case len(g.all) == 0:
		return empty("There are no grants. In the inbox, g approves a call and others like it.", width)
	}
	one, agent, until := g.all[g.list.find(g.ids())], "any", "you revoke it"
	if one.Sid != "" {
		agent = g.board.agentName(one.Sid)
	}
	if one.Expires != 0 {
		until = one.Expires.Time().Local().Format(time.DateTime)
	}
	detail := facts(width, "Allows", one.Text, "Project", one.Project, "Agent", agent, "Until", until, "Given by", one.Operator)
	above := max(height-len(detail)-1, height/3)
	rows := g.list.draw(g.ids(), above, func(i int) string {
		return pad(plain(folderName(g.all[i].Project)), 16) + " " + pad(plain(string(g.all[i].Scope)), 8) + " " + plain(g.all[i].Text)
	})
	return slices.Concat(fill(rows, above), []string{rule("Grant", width)}, detail)
}

func (g *grants) keys() []binding {
	keys := []binding{{keys: "r", help: "refresh", do: g.load}}
	if at := g.list.find(g.ids()); at >= 0 {
		one := g.all[at]
		keys = append(keys, g.needing(binding{keys: "x", help: "revoke", do: func() {
			g.confirm("Revoke "+one.Text+"?", func() {
				g.post("/api/grants/revoke", map[string]any{"id": one.ID}, func(err error) {
					g.report("Revoked.")(err)
					g.load()
				})
			})
		}}, toDecide))
	}
	return append(keys, g.list.keys(g.ids())...)
}
