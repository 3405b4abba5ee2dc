//go:build e2e

package e2e

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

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

func TestBrowserTabsAgree(t *testing.T) {
	t.Parallel()
	r, first := openBoard(t)
	second := first.another(r.URL() + "/agent-board.html?feed=/api/state")
	hooks := queueUp(r, second, "one", "two")
	first.offers("touch one")
	second.offers("touch one")
	second.press("d" + "half a thou")
	first.click("#approve")
	hooks[0].Expect("allow", "")
	second.sees(".answer-message", "Approved")
	second.press(kb.Enter + kb.Escape) // too late, and not for the next

	second.offers("touch two")
	second.press("d" + "not now" + kb.Enter)
	hooks[1].Expect("deny", "not now")
	for _, b := range []*tab{first, second} {
		b.lists(".decision .decision-verdict", "Denied", "Approved")
		b.counts(".row", 0)
		b.until(`document.title === "agentboard"`)
	}
}

// openThroughTunnel opens a board that can be cut off while the broker lives on, so only the page can miss something.
func openThroughTunnel(t *testing.T, r *rig.Rig) (b *tab, setCut func(bool)) {
	t.Helper()
	target, err := url.Parse(r.URL())
	r.Must(err)
	var cut atomic.Bool
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	tunnel := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if cut.Load() {
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(w, req)
	}))
	t.Cleanup(tunnel.Close)
	return openBrowser(t, tunnel.URL+"/#token="+rig.Token, "net::ERR_"), func(off bool) {
		cut.Store(off)
		if off {
			tunnel.CloseClientConnections()
		}
	}
}

func TestBrowserClaimsNoOutcomeThatItMissed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b, setCut := openThroughTunnel(t, r)
	approved := r.Ask("asks", "deploy", fields{"to": "staging"})
	b.offers("staging")
	b.press("d") // which keeps the request open
	setCut(true)
	b.sees(".banner-lost", "out of date")
	r.Decide(approved, "allow", "")
	for i := range 60 { // more than a snapshot holds
		r.Decide(r.Ask("asks", "deploy", fields{"to": i}), "deny", "")
	}
	setCut(false)
	b.sees(".answer-message", "No longer waiting")
}

func TestBrowserResumesWithoutGaps(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b, setCut := openThroughTunnel(t, r)
	start(r, "ends", "Ends meanwhile")
	settled := r.Ask("asks", "deploy", fields{"to": "staging"})
	b.offers("staging")
	b.press("5")
	b.sees(".past", "No decision matches")

	setCut(true)
	b.sees(".banner-lost", "out of date")
	r.Decide(settled, "deny", "answered elsewhere")
	r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": "ends"})
	start(r, "begins", "Begins meanwhile")
	r.Ask("asks", "deploy", fields{"to": "production"})
	setCut(false)

	b.offers("production")
	b.counts(".row, .banner", 1)
	b.sees(".history .record", "answered elsewhere")
	b.press("1")
	b.sees(".decision", "answered elsewhere")
	b.lists("[data-column=working] h3", "Begins meanwhile")
	b.lists("[data-column=done] h3", "Ends meanwhile")
}

func TestBrowserTellsAnOperatorWhoIsAway(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	whole := chromedp.ExecPath(rig.Need(t, browserNames[1:]...)) // the headless shell has no notifications
	b := openBrowserWith(t, []chromedp.ExecAllocatorOption{whole}, r.Link())
	b.sees(".link", "Live")
	devtools(b, chromedp.CallBrowser, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "notifications"}, Setting: browser.PermissionSettingGranted,
	})
	// A headless browser has no desktop and no speaker, so the test listens in on the calls.
	b.eval(`(window.notes = [], window.tones = 0,
		window.Notification = class extends Notification { constructor(...given) { super(...given); notes.push(this) } },
		window.OscillatorNode = class extends OscillatorNode { start(at) { super.start(at); tones++ } },
		document.hasFocus = () => false, dispatchEvent(new Event("blur")))`)
	queueUp(r, b, "unannounced")
	b.until(`document.querySelector("link[rel=icon]").href.endsWith("/count/1.svg")`)
	equal(t, "notifications and tones before they are asked for", b.eval("[notes.length, tones]"), "0,0")

	b.click("[popovertarget=menu]")
	b.click("[name=notifications]")
	b.click("[name=sound]")
	b.until(`tones === 2 && localStorage.getItem("agentboard.notifications") === "on"`)
	b.press(kb.Escape)
	queueUp(r, b, "announced")
	b.until(`notes.length === 1 && tones === 4 && notes[0].body.startsWith("Bash: touch announced")`)
	b.eval(`notes[0].dispatchEvent(new Event("click"))`)
	b.offers("touch announced")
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
