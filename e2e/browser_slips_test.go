//go:build e2e

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

// pressWhen presses a key in the very frame in which a condition comes true, however busy the machine is.
func (b *tab) pressWhen(key, condition string) {
	b.t.Helper()
	b.eval(`(window.pressed = false, new MutationObserver((_, observer) => {
		if (!(`+condition+`)) return;
		observer.disconnect();
		document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: %s, bubbles: true}));
		pressed = true;
	}).observe(document.body, {childList: true, attributes: true, subtree: true}))`, key)
}

// stillOpen shows that the request for "touch NAME" has not been approved, by denying it.
func (b *tab) stillOpen(name string, hook *rig.Hook) {
	b.t.Helper()
	b.until(`document.querySelector(".decision") || document.querySelector(".evidence").textContent.includes(%s)`, name)
	b.until(`document.querySelector(".decision") || document.querySelector("#deny").ariaDisabled === "false"`)
	b.click("#deny")
	hook.Expect("deny", "")
}

func TestBrowserWordThatStartsWithAMoveApprovesNothing(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "first", "unread")
	b.offers("touch first")
	b.pressWhen("a", `document.querySelector(".evidence").textContent.includes("unread")`) // as in "java"
	b.press("j")
	b.until("pressed")
	b.stillOpen("unread", hooks[1])
}

func TestBrowserKeyStraightAfterAClickApprovesNothing(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "first", "unread")
	b.offers("touch first")
	b.pressWhen("a", `document.querySelector(".evidence").textContent.includes("unread")`)
	b.click(".row:last-child .row-what")
	b.until("pressed")
	b.stillOpen("unread", hooks[1])
}

func TestBrowserKeyAsTheWindowComesUpApprovesNothing(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hook := queueUp(r, b, "unseen")[0]
	b.offers("touch unseen")
	b.eval(`[new FocusEvent("focus"), new KeyboardEvent("keydown", {key: "a"})].map((event) => dispatchEvent(event))`)
	b.stillOpen("unseen", hook)
}

func TestBrowserKeyForALostSelectionApprovesNothing(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "open", "selected")
	b.offers("touch open")
	b.click(".row:last-child .row-box")
	b.sees("#approve", "Approve 1")
	b.pressWhen("a", `!document.querySelector("[aria-checked]")`)
	b.click(".row:last-child .row-box") // as the second half of a double click does
	b.until("pressed")
	b.stillOpen("open", hooks[0])
}

func TestBrowserLinkToASettledRequestApprovesNoOther(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	other := queueUp(r, b, "other")[0]
	b.offers("touch other")
	b.pressWhen("a", `document.querySelector(".toast-urgent")`)
	b.tolerated = []string{"404"}
	b.eval(`location.hash = "request=gone"`)
	b.until("pressed")
	b.stillOpen("other", other)
}

func TestBrowserLinkClosesAJointApproval(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	queueUp(r, b, "one", "two")
	b.offers("touch one")
	b.press("Xa")
	b.canConfirm()
	linked := r.Ask("client", "deploy", fields{"to": "staging"})
	b.eval(`location.hash = "request=" + %s`, linked)
	b.offers("staging")
	b.press("a")
	b.sees(".decision", "Approved")
	equal(t, "the linked request", r.Poll(linked), "allow")
	equal(t, "requests left", len(r.Pending()), 2)
}

func TestBrowserKeepsASelectionMadeWhileAnswersAreSent(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "open", "first", "second")
	b.offers("touch open")
	b.eval(`((send) => window.fetch = async (path, init) => {
		const reply = await send(path, init);
		if (path === "/api/decide") await (window.slow ??= new Promise((go) => window.release = go));
		return reply;
	})(fetch)`)
	b.click(".row:nth-child(2) .row-box")
	b.click("#deny")
	hooks[1].Expect("deny", "")
	b.counts(".row", 2)
	b.click(".row:last-child .row-box")
	b.press("d" + "for the second")
	b.until("window.release")
	b.eval("release()")
	b.sees(".toast", "")
	b.counts("#deny[aria-disabled=false]", 1)
	b.press(kb.Enter)
	b.counts(".decision", 2)
	b.lists(".decision .mono", "touch second", "touch first")
}

func TestBrowserKeyForAPanelApprovesNothing(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hook := queueUp(r, b, "beside")[0]
	b.offers("touch beside")
	b.click(".card-open")
	b.click("#panel-title") // which cannot take the focus
	b.press("a")
	b.stillOpen("beside", hook)
}
