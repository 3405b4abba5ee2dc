//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
	"agentboard/internal/store"
)

// commandOf makes an agent ask to run a command.
func commandOf(r *rig.Rig, session, command string) *rig.Hook {
	return r.Hook("PreToolUse", rig.With(rig.Bash(command), "session_id", session, "tool_use_id", command), rig.Interactive)
}

func grantsIn(r *rig.Rig) []store.Grant {
	var list struct{ Grants []store.Grant }
	r.Get("/api/grants", &list)
	return list.Grants
}

// canConfirm waits until the open dialog's button works.
func (b *tab) canConfirm() {
	b.t.Helper()
	b.counts("dialog[open] [name=confirm][aria-disabled=false]", 1)
}

func TestBrowserGrantsEachScope(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		scope, key, covers, whom, left string
		others                         bool
	}{
		{"agent", "2", "Only the agent “Tidy the notes”, for up to a day", "Tidy the notes", "23h 5", false},
		{"hour", "3", "Any agent in the project, for an hour", "Any agent", "m left", true},
		{"project", "4", "Any agent in the project, until you revoke it", "Any agent", "Until revoked", true},
	} {
		t.Run(test.scope, func(t *testing.T) {
			t.Parallel()
			r, b := openBoard(t)
			r.Hook("UserPromptSubmit", fields{"prompt": "Tidy the notes"}).Output()
			hooks := queueUp(r, b, "docs/first", "docs/second")
			other := commandOf(r, "other", "touch docs/third")
			b.counts(".row", 3)
			offer := r.Pending()[0].Offer
			b.offers("touch docs/first")

			b.press("g")
			b.canConfirm()
			equal(t, "rules", b.lines("dialog .rule"), strings.Join(offer.Texts, "\n"))
			b.sees("dialog .facts", offer.Project)
			b.sees(".scope:has(:checked)", "This once")
			b.press(test.key)
			b.sees(".scope:has(:checked)", test.covers)
			b.press("a")
			hooks[0].Expect("allow", "")
			hooks[1].Expect("allow", "")
			b.sees(".decision:has([title*=second])", "Approved by a grant")
			equal(t, "the first", b.lines(".decision:has([title*=first]) .decision-verdict"), "Approved")
			if test.others {
				other.Expect("allow", "")
			} else {
				b.offers("touch docs/third")
			}

			made := grantsIn(r)[0]
			equal(t, "scope", string(made.Scope), test.scope)
			b.press("3")
			for _, text := range []string{offer.Texts[0], offer.Project, test.whom, test.left, "Made by " + made.Operator} {
				b.sees(".grant", text)
			}
			b.until(`document.activeElement.dataset.view === "grants"`)
			b.press(kb.Tab + kb.Enter)
			b.sees("dialog .rule", offer.Texts[0])
			b.press(kb.Tab + kb.Enter)
			b.sees(".listing", "No grants")
			b.counts(".grant", 0)
			equal(t, "grants in the broker", len(grantsIn(r)), 0)
			queueUp(r, b, "docs/asks-again")
		})
	}
}

func TestBrowserGrantsNothingUnlessChosen(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hook := commandOf(r, "s", "ls && echo x > out.txt")
	b.offers("out.txt")
	equal(t, "highlight", b.lines("mark"), "echo x > out.txt")
	b.click("#grant")
	b.canConfirm()
	b.click("dialog [name=confirm]")
	hook.Expect("allow", "")

	hook = commandOf(r, "s", "rm -rf old")
	b.offers("rm -rf old")
	b.sees(".no-offer", "None on offer: "+r.Pending()[0].Offer.WhyNot)
	b.click("#grant")
	b.eval(`[..."ga"].forEach((key) => dispatchEvent(new KeyboardEvent("keydown", {key})))`)
	b.counts("dialog", 0)
	b.click("#deny")
	hook.Expect("deny", "")
	equal(t, "grants", len(grantsIn(r)), 0)
}

// Each slip here would make a grant, or approve. That the request can then still be denied shows that it did not.
func TestBrowserSlipMakesNoGrant(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "withdrawn", "next")
	const atOnce = `[...%s].forEach((key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))`
	b.offers("touch withdrawn")

	b.eval(atOnce, "g4a") // before the rules can have been read
	b.canConfirm()
	b.sees(".scope:has(:checked)", "Always")
	b.hold("a")
	b.press(kb.Enter)
	b.click("dialog [name=confirm]", chromedp.ClickCount(2))
	b.eval(atOnce, "cat")
	equal(t, "pending", len(r.Pending()), 2)

	hooks[0].Cancel()
	b.sees(".review-message", "Withdrawn")
	b.click("dialog [name=confirm]")
	b.press(kb.Escape)
	b.offers("touch next")
	b.click("#deny")
	hooks[1].Expect("deny", "")
	equal(t, "grants", len(grantsIn(r)), 0)
}

func TestBrowserGrantsInSpanishOnAPhone(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	b.eval(`localStorage.setItem("agentboard.language", "es")`)
	b.do(chromedp.EmulateViewport(375, 667), chromedp.Reload())
	b.sees(".tabs", "Permisos")
	hook := r.Hook("PreToolUse", rig.Tool("Write", fields{"file_path": r.Project + "/<i>a\u202eb/c.txt", "content": "text"}), rig.Interactive)
	b.offers("text")
	b.click("#grant")
	b.canConfirm()
	b.sees("dialog .rule", "<i>a⟨U+202E⟩b/")
	b.click("[value=hour]")
	b.sees(".scope:has(:checked)", "Cualquier agente del proyecto")
	b.click("dialog [name=confirm]")
	hook.Expect("allow", "")

	hook = commandOf(r, "s", "rm -rf old")
	b.offers("rm -rf old")
	b.click(".tabs [name=grants]")
	b.sees(".grant", "Durante una hora")
	equal(t, "the page runs off to the side", b.eval("document.documentElement.scrollWidth > innerWidth"), "false")
	b.press("a") // the request is out of sight
	b.click(".tabs [name=inbox]")
	b.click("#deny")
	hook.Expect("deny", "")
}

func TestBrowserTabsAgreeOnGrants(t *testing.T) {
	t.Parallel()
	r, first := openBoard(t)
	second := first.another(r.URL() + "/")
	second.click(".tabs [name=grants]")
	second.sees(".listing", "No grants")
	hook := queueUp(r, first, "docs/first")[0]
	first.offers("touch docs/first")
	first.press("g")
	first.canConfirm()
	first.press("3a")
	hook.Expect("allow", "")
	second.counts(".grant", 1)
	r.Post("/api/grants/revoke", fields{"id": grantsIn(r)[0].ID})
	second.counts(".grant", 0)
}
