//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

// start gives an API client a card, with more fields as key, value, key, value.
func start(r *rig.Rig, sid, job string, more ...any) {
	r.Agent("POST", "/api/event", rig.With(fields{"event": "SessionStart", "session_id": sid, "prompt": job}, more...))
}

func TestBrowserFiltersAndSortsIntoLanes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("config.json", `{"project": "Acme", "columns": ["working", "needs", "done"], "active_profile": "legal", "profiles": {
		"legal": {"units": ["Litigation", "Contracts"], "specialists": [
			{"id": "drafter", "label": "Drafter", "color": "#ff0000", "role": "write", "unit": "Contracts"},
			{"id": "clerk", "label": "Clerk", "role": "read", "unit": "Litigation"}]},
		"ops": {"label": "Operations", "units": ["Night"], "specialists": [{"id": "clerk", "label": "Watcher", "role": "read", "unit": "Night"}]}}}`)
	r.Serve()
	start(r, "a", "Diseño del contrato", "kind", "drafter", "profile", "legal")
	start(r, "b", "Find precedents", "kind", "clerk")
	start(r, "c", "Of no known kind", "kind", "stranger")
	r.Hook("UserPromptSubmit", fields{"prompt": "In a project"}).Output()
	r.Ask("c", "deploy", fields{"to": "staging"})

	b := openBrowser(t, r.URL()+"/agent-board.html?feed=/api/state&unit=Contracts#token="+rig.Token)
	b.lists(".card-role", "Drafter · Contracts")
	b.offers("staging") // whatever the filter
	b.sees(".brand", "Acme")
	b.lists(".column-titles > :not([hidden]) h2", "Working", "Needs Input", "Done")
	equal(t, "colour", b.eval(`document.querySelector(".dot").style.backgroundColor`), "rgb(255, 0, 0)")
	b.click("[name=clear]")
	b.choose("lanes", "unit")
	b.lists(".lane-toggle .clip", "Litigation", "Contracts", "No unit")
	b.counts(".card", 4)
	b.click(".lane-toggle")
	b.counts(".card", 3)

	b.choose("profile", "ops")
	b.lists(".lane-toggle .clip", "Night", "No unit")
	equal(t, "address", b.eval("location.search"), "?feed=%2Fapi%2Fstate&lanes=unit&profile=ops")
	b.do(chromedp.Reload())
	b.sees("[data-sid=b]", "Watcher · Night")
	b.click("[name=clear]")
	b.choose("lanes", "project")
	b.lists(".lane-toggle .clip", "project", "No project")
	b.choose("project", r.Project)
	b.lists(".card h3", "In a project")
	b.click("[name=clear]")
	b.choose("show", "attention")
	b.lists(".card h3", "Of no known kind")
	b.choose("show", "")
	b.press("/" + "drafter DISENO")
	b.lists(".card h3", "Diseño del contrato")

	b.do(chromedp.Navigate(r.URL() + "/?profile=finanzas"))
	b.sees(".banner", "“finanzas”")
}

func TestBrowserSearchesTheArchiveAndTheHistory(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.Configure("policy.json", `{"rules": [{"command": "git push", "decision": "deny", "reason": "open a pull request"}]}`)
	for i := range 60 {
		start(r, fmt.Sprint("a", i), fmt.Sprintf("Task %d.", i))
		r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": fmt.Sprint("a", i)})
	}
	b.sees("[name=archived]", "10 archived")
	b.sees(".cards:first-child .card:first-child", "Task 59.")
	b.sees(".column-titles [title=Done]", "50")
	b.eval(`document.querySelector("[data-column=done]").scrollTop = 1e6`)
	b.sees(".cards:last-child .card:last-child", "Task 10.")
	b.press("/" + "Task 3.")
	b.sees(".agents", "No agent matches")
	b.click("[name=archived]")
	b.lists(".archive .record-what", "Task 3.")
	b.click(".archive .record-what")
	b.sees(".panel .facts", "a3")
	b.press("/")
	b.until(`document.activeElement.matches("[data-view=archive] .search")`)
	b.eval(`document.activeElement.select()`)
	b.press(kb.Backspace)
	b.counts(".archive .record", 50)
	b.eval(`document.querySelector("[data-view=archive] [name=older]").click()`)
	b.counts(".archive .record", 60)

	b.click(".tabs [name=history]")
	r.Hook("PreToolUse", look).Output()
	r.Hook("PreToolUse", rig.Bash("git push")).Expect("deny", "")
	r.Decide(r.Ask("client", "deploy", nil), "allow", "")
	b.sees(".history .record", "Policy rule 1")
	b.sees(".history .record:first-child .decider", "Operator")
	b.press("/" + "pull request")
	b.lists(".history .record-what", "Bashgit push")
	b.eval(`document.activeElement.select()`)
	b.press("careful")
	b.sees(".past", "No decision matches")
	b.click("[name=all]")
	b.sees(".history .record", "Bashls")
}
