//go:build e2e

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

func TestBrowserUsesAProjectsNameAndColumns(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.Write(".agentboard/config.json", `{"project": "The shop", "columns": ["working", "needs"]}`)
	r.Hook("UserPromptSubmit", fields{"prompt": "Tidy"}).Output()
	b.sees(".card-top", "The shop")
	b.counts(".column:not([hidden])", 6)
	b.do(chromedp.Navigate(r.URL() + "/?project=project"))
	b.counts(".column:not([hidden])", 2)
}

func TestBrowserMarksSimulatedUsage(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.Agent("POST", "/api/event", fields{"event": "SessionStart", "model": "opus"})
	r.Agent("POST", "/api/event", fields{"event": "Usage", "tokens": 1200, "simulated": true})
	b.sees(".card", "Simulated: 1.2K tokens")
	b.lists(".card .cost", "")
}

func TestBrowserShowsUsageAndRaisesALimit(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.Configure("models.json", euroPerThousand)
	r.Configure("policy.json", `{"quotas": [{"name": "spend", "tool": "*", "key": ["agent"], "window": "1d", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`)
	r.Write(".git/HEAD", "ref: refs/heads/fix/totals\n")
	transcript := r.UserHome + "/s.jsonl"
	r.Hook("UserPromptSubmit", fields{"prompt": "Mend the totals", "agent_type": "verifier", "transcript_path": transcript}).Output()
	respond(r, transcript, "m1", "big", 1000, 200)
	held := r.Hook("PreToolUse", rig.With(look, "agent_type", "verifier", "transcript_path", transcript))
	for _, text := range []string{"Mend the totals", "project", "fix/totals", "Verifier · Quality", "big", "Bash: ls", "1.2K", "“spend” is spent: €1.20 of €1.00"} {
		b.sees("[data-column=capped] .card", text)
	}
	b.lists(".card .cost", "€1.20")
	b.sees(".totals", "€1.20 at API prices")

	b.click(".card [name=raise]")
	b.press("0.1")
	b.sees(".raise-outcome", "not enough")
	b.press(kb.Backspace + "5" + kb.Enter)
	held.Expect("allow", "")

	respond(r, transcript, "m2", "unheard-of", 10, 0)
	b.sees("[data-column=working] .estimate", "≈€1.21")
	b.click(".card-action")
	b.lists(".usage dd", "1,210", "1,010", "200", "0", "0", "0")
	b.sees(".panel", "API-equivalent")
	b.sees(".timeline .record", "spend raised by 0.5 eur")

	r.Configure("models.json", `{"default": {"price_eur_per_mtok": 0, "class": "foundational"}}`)
	start(r, "other", "No price", "model", "unheard-of")
	r.Agent("POST", "/api/event", fields{"event": "Usage", "session_id": "other", "tokens": 500})
	b.lists("[data-sid=other] .cost", "unpriced")
}

func TestBrowserPausesStopsAndHalts(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.Hook("UserPromptSubmit", fields{"prompt": "Lead"}).Output()
	r.Hook("SubagentStart", as("a", fields{})).Output()
	bystander := r.Ask("client", "deploy", fields{"to": "staging"})
	b.offers("staging")
	b.counts(".card", 3)

	b.click(".tabs [name=agents]")
	b.until(`document.activeElement.matches(".destination")`)
	b.press(kb.ArrowDown + kb.Enter)
	b.sees(".family", "general-purpose")
	b.press("p")
	b.sees(".callout", "It is paused")
	b.sees("[data-sid='s/a']", "Paused")
	child := r.Hook("PreToolUse", as("a", look))
	b.sees("[data-sid='s/a']", "Bash: ls")
	equal(t, "the subagent waits", child.Waiting(), true)
	b.press("p")
	child.Expect("allow", "")

	b.press("s")
	b.sees("dialog", "Stop this agent")
	b.press(kb.Tab + kb.Enter)
	b.sees("[data-column=done] [data-sid='s/a']", "Stopped")
	r.Hook("PreToolUse", as("a", touch)).Expect("deny", "stopped")
	b.press("a") // in the panel it is no answer
	b.press(kb.Escape)
	b.until(`document.activeElement.closest(".card")?.dataset.sid === "s"`)
	equal(t, "another agent's request", r.Poll(bystander), "pending")

	other := rig.With(touch, "session_id", "other")
	b.click("[name=halt]")
	b.click("dialog [name=confirm]")
	b.sees(".band-halted", "All side effects are halted")
	equal(t, "title", b.eval("document.title"), "Halted · agentboard")
	equal(t, "the request after the halt", r.Poll(bystander), "deny")
	r.Hook("PreToolUse", other).Expect("deny", "all side effects")
	b.click("[name=unhalt]")
	b.click("dialog [name=confirm]")
	b.sees("[name=halt]", "Halt")
	r.Hook("PreToolUse", other)
	b.offers("touch notes.txt")
}

func TestBrowserReviewsOnlyWhatItShowed(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	edits(r, "a", "<i>first.go")
	r.Hook("SubagentStop", as("a", fields{})).Output()
	b.sees("[data-column=review] .card", "1 file changed")
	b.click("[data-column=review] .card-open")
	b.lists(".file summary", "<i>first.go")
	b.lists(".changes :is(.line-removed, .line-added)", "-old", "+new")

	edits(r, "a", "unseen.go")
	b.sees("[name=newer]", "1 newer change")
	b.click("[name=accept]")
	b.sees(".toast", "accepted") // first, since it goes by itself
	b.lists(".file summary", "unseen.go")
	equal(t, "column", columns(r, "s/a"), "review")

	b.click("[name=note]")
	b.press("needs a test" + kb.Tab + kb.Enter)
	b.sees("[data-column=done] [data-sid='s/a']", "Failed")
	b.sees(".panel .facts", "needs a test")
	b.sees(".timeline", "reviewed: fail")
}
