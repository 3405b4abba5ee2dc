//go:build e2e

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

func TestBrowserDecidesSeveralTogether(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "one", "two", "three", "four")
	b.offers("touch one")
	b.press("xjjx")
	b.lists("[aria-checked=true] .mono", "touch one", "touch three")
	b.press("a")
	b.lists("dialog .line", "touch one", "touch three")
	late := queueUp(r, b, "late")[0]
	b.canConfirm()
	b.press("a")
	hooks[0].Expect("allow", "")
	hooks[2].Expect("allow", "")
	b.lists(".row .mono", "touch two", "touch four", "touch late")

	b.press("X" + "d" + "one at a")
	later := queueUp(r, b, "later")[0] // it takes neither the focus nor a place in the selection
	b.press(" time" + kb.Enter)
	for _, hook := range []*rig.Hook{hooks[1], hooks[3], late} {
		hook.Expect("deny", "one at a time")
	}

	// A denial that was meant for a selection must not fall on the open request.
	gone := queueUp(r, b, "gone")[0]
	b.offers("touch later")
	b.click(".row:last-child .row-box")
	b.sees("#deny", "Deny 1")
	b.press("d" + "too late")
	gone.Cancel()
	b.sees(".answer-message", "None of them")
	b.press(kb.Enter + kb.Escape)
	b.counts("[aria-checked]", 0)
	b.offers("touch later")
	b.click("#approve")
	later.Expect("allow", "")
}

func TestBrowserKeepsAReasonTypedBeforeTheNextFrame(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hook := queueUp(r, b, "one")[0]
	b.offers("touch one")
	b.eval(`["X", "d"].forEach((key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}))) ??
		document.execCommand("insertText", false, "not so")`)
	b.sees("#deny", "Deny 1")
	b.press(" fast" + kb.Enter)
	hook.Expect("deny", "not so fast")
}

func TestBrowserKeepsADenialWhileRequestsArrive(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	first := queueUp(r, b, "first")[0]
	b.offers("touch first")
	b.press("d")
	words := []string{"use ", "a ", "draft ", "and ", "ask ", "again"}
	for i, word := range words {
		r.Ask(word, "deploy", fields{"step": i})
		b.press(word)
	}
	b.counts(".row", 1+len(words))
	b.press(kb.Enter)
	first.Expect("deny", "use a draft and ask again")
	equal(t, "requests left", len(r.Pending()), len(words))
}

func TestBrowserOpensTheRequestOfALink(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	older, wanted := r.Ask("a", "deploy", fields{"to": "staging"}), r.Ask("b", "deploy", fields{"to": "production"})
	b := openBrowser(t, r.URL()+"/#request="+wanted)
	b.click("#secret")
	b.press(rig.Token + kb.Enter)
	b.offers("production")

	b.eval(`location.hash = "request=" + %s`, older)
	b.offers("staging")
	r.Decide(wanted, "deny", "")
	b.counts(".row", 1)
	b.eval(`location.hash = "request=" + %s`, wanted)
	b.sees(".toast-urgent", "no longer waiting: Denied")
}
