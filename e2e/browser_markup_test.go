//go:build e2e

package e2e

import (
	"testing"

	"agentboard/internal/rig"
)

func markup(name string) string { return `"><img data-planted src=x onerror=ran=1><b>` + name }

// isInert fails if anything was made of a [markup].
func (b *tab) isInert() {
	b.t.Helper()
	equal(b.t, "elements made from an agent's text", b.eval(`document.querySelectorAll("[data-planted]").length`), "0")
	equal(b.t, "what its script set", b.eval("window.ran"), "undefined")
}

func TestBrowserShowsATasksMarkupAsText(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.InitRepository()
	plantTask(t, r, markup)
	b.click(".tabs [name=tasks]")
	b.sees(".task-column .card", markup("reason"))
	b.openTask(markup("title"))
	for _, section := range [][]string{{"goal", "criterion", "check", "reference"}, {"diff"}} {
		for _, field := range section {
			b.sees(".task-panel", markup(field))
		}
		b.isInert()
		b.press("]")
	}
	b.sees(".run", markup("summary"))
	b.eval(`document.querySelectorAll(".run").forEach((run) => (run.open = true))`)
	b.sees(".run .transcript", markup("transcript"))
	b.isInert()
	b.click(".task-panel [name=saved]")
	b.sees(".task-panel .file", markup("saved"))
	b.isInert()
}

func TestBrowserShowsAMachinesMarkupAsText(t *testing.T) {
	t.Parallel()
	s := serveTeam(t, `{}`)
	m := s.join("build-01", markup("job"))
	m.Hook("PreToolUse", rig.Tool("Bash", fields{"command": "git push '" + markup("command") + "'", "description": markup("note")}), rig.Interactive)
	b := s.browse(s.link(issue(t, s.Rig, "on-call", "operator")))
	b.offers(markup("command"))
	b.sees(".facts", markup("note"))
	b.sees(".card h3", markup("job"))
	b.click(".card")
	b.sees(".panel", markup("job"))
	b.isInert()
}
