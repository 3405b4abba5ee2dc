//go:build e2e

package e2e

import (
	"testing"

	"agentboard/internal/rig"
)

func TestBrowserMovesCardsLive(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	b.sees(".agents", "No agents yet")
	r.Hook("UserPromptSubmit", fields{"prompt": "Tidy the notes"}).Output()
	b.sees("[data-column=working] .card", "Tidy the notes")
	layout := func() string {
		return b.eval(`[...document.querySelectorAll(".column")].map((e) => e.offsetLeft)`)
	}
	before := layout()

	hook := r.Hook("PreToolUse", touch, rig.Interactive)
	b.sees("[data-column=needs] .card", "Bash: touch notes.txt")
	b.counts("[data-column=working] .card", 0)
	equal(t, "where the columns are", layout(), before)
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	hook.Expect("allow", "")
	b.sees("[data-column=working] .card", "Tidy the notes")

	subagent := fields{"agent_id": "a1", "agent_type": "Explore"}
	r.Hook("SubagentStart", subagent).Output()
	b.sees("[data-column=working] .card + .nested", "Explore")
	r.Hook("SubagentStop", subagent).Output()
	b.sees("[data-column=done] .card:not(.nested)", "Subagent of Tidy the notes")
	r.Hook("Stop", nil).Output()
	b.sees("[data-column=done] [data-sid=s]", "Idle")
	b.counts(".card", 2)

	b.click("[popovertarget=menu]")
	b.click("[name=reset]")
	b.click("[name=confirm]")
	b.counts(".card, .decision", 0)
	equal(t, "cards in the broker", len(r.Cards()), 0)
}

func TestBrowserHoldsASubagentUntilItLeaves(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := openBrowser(t, r.Link())
	b.until(`performance.getEntriesByName(%s).length > 0`, r.URL()+"/api/presence")
	hook := r.Hook("PreToolUse", subTouch, rig.Interactive)
	b.offers("touch notes.txt")
	equal(t, "the subagent waits", hook.Waiting(), true)
	b.click("[popovertarget=menu]")
	b.click("[name=sign-out]")
	hook.Expect("ask", "touch")
}

func TestBrowserShowsModeAndProblems(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("config.json", `{"mode": "shadow"}`)
	r.Configure("policy.json", `{"rules": [`)
	r.Serve()
	b := openBrowser(t, r.Link())
	b.sees(".mode", "Shadow mode")
	b.sees(".banner", "policy.json:1:")
	equal(t, "marked as a demo", b.eval(`document.querySelector(".demo").checkVisibility()`), "false")
	r.Configure("policy.json", `{"rules": []}`)
	b.counts(".banner", 0)
}

func TestBrowserOutlivesAKilledBroker(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	b.tolerated = []string{"net::ERR_"}
	id := r.Ask("client", "deploy", fields{"to": "staging"}) // a waiting hook would start another broker at once
	b.offers("staging")

	r.Kill()
	b.sees(".link", "Disconnected")
	b.sees(".banner-lost", "out of date")
	b.counts("#approve[aria-disabled=true], #deny[aria-disabled=true]", 2)
	equal(t, "title", b.eval("document.title"), "Disconnected · agentboard")
	b.click("#approve")

	r.Hook("UserPromptSubmit", fields{"prompt": "Begun while the page was cut off"}).Output()
	b.sees(".link", "Live")
	b.sees(".card", "Begun while the page was cut off")
	b.counts(".banner", 0)
	b.offers("staging")
	equal(t, "the request after a click while disconnected", r.Poll(id), "pending")
	b.click("#approve")
	b.sees(".decision", "Approved")
	equal(t, "the request", r.Poll(id), "allow")
}
