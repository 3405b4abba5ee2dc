//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

func TestBrowserLinkSignsInOnce(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Ask("s", "deploy", fields{"to": "staging"})
	link := r.Link()
	b := openBrowser(t, link, "403")
	b.offers("staging")
	equal(t, "address", b.eval("location.href"), r.URL()+"/")
	equal(t, "cookies", b.eval("document.cookie"), "")
	b.do(chromedp.Reload())
	b.offers("staging")

	stranger := openBrowser(t, link, "403")
	stranger.sees(".sign-in-error", "already used")
	stranger.counts(".card, .row", 0)
	equal(t, "address after a refusal", stranger.eval("location.href"), r.URL()+"/")

	token := b.eval(`localStorage.getItem("agentboard.token")`)
	second := b.another(r.URL() + "/")
	second.offers("staging")
	second.click("[popovertarget=menu]")
	second.click("[name=sign-out]")
	b.sees(".sign-in", "Sign in")
	b.counts(".card, .row", 0)
	status, _ := r.Send("GET", "/api/state", nil, "X-Operator-Token", token)
	equal(t, "status with the token of a browser that signed out", status, 403)
}

func TestBrowserSignsInByToken(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	id := r.Ask("s", "deploy", fields{"to": "staging"})
	b := openBrowser(t, r.URL()+"/#token="+rig.Token)
	b.offers("staging")
	equal(t, "address", b.eval("location.href"), r.URL()+"/")
	b.click("#approve")
	b.sees(".decision", "Approved")
	equal(t, "what the client hears", r.Poll(id), "allow")
}

func TestBrowserWithoutTheTokenSeesAndDecidesNothing(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	id := r.Ask("s", "ship_release", fields{"to": "staging"})
	b := openBrowser(t, r.URL()+"/", "403")
	shutOut := func(token string) {
		t.Helper()
		if page := b.eval("document.documentElement.outerHTML"); strings.Contains(page, "ship_release") || strings.Contains(page, id) {
			t.Errorf("with token %q the page holds the request:\n%s", token, page)
		}
		b.press("a")
		const send = `fetch(%s, {headers: {"X-Operator-Token": %s}, ...%s}).then((reply) => reply.status)`
		for _, path := range []string{"/api/events", "/api/state", "/api/requests", "/api/requests/" + id} {
			equal(t, "status of "+path, b.eval(send, path, token, nil), "403")
		}
		approval := fields{"method": "POST", "body": `{"req_id": "` + id + `", "decision": "allow"}`}
		equal(t, "status of an approval", b.eval(send, "/api/decide", token, approval), "403")
		equal(t, "the request", r.Poll(id), "pending")
	}
	b.sees(".sign-in", "Sign in")
	shutOut("")

	b.eval(`location.hash = "token=wrong"`)
	b.sees(".sign-in-error", "not valid")
	shutOut("wrong")

	b.click("#secret")
	b.press(rig.Token + kb.Enter)
	b.offers("staging")
}

func TestBrowserShowsMarkupAsText(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	call := func(call fields) *rig.Hook {
		return r.Hook("PreToolUse", rig.With(call, "session_id", markup("session")), rig.Interactive)
	}
	deny := func(hook *rig.Hook) {
		t.Helper()
		b.isInert()
		b.press("d" + markup("reason") + kb.Enter)
		hook.Expect("deny", markup("reason"))
	}

	r.Hook("UserPromptSubmit", fields{"session_id": markup("session"), "prompt": markup("job")}).Output()
	b.sees(".card h3", markup("job"))
	equal(t, "the card's session", b.eval(`document.querySelector(".card").dataset.sid`), markup("session"))

	hook := call(rig.Tool("Bash", fields{"command": "touch '" + markup("command") + "'", "description": markup("note")}))
	b.offers(markup("command"))
	b.sees(".facts", markup("note"))
	b.sees(".facts", markup("job"))
	b.sees(".row", markup("command"))
	b.sees(".card-action", markup("command"))
	deny(hook)

	content := "</div><script data-planted>ran = 1</script>"
	hook = call(rig.Tool("Write", fields{"file_path": r.Project + "/" + markup("path"), "content": content}))
	b.offers(content)
	b.sees(".block-label", markup("path"))
	deny(hook)

	hook = call(rig.Tool("mcp__x__"+markup("tool"), fields{"html": "<i data-planted>argument</i>"}))
	b.offers("<i data-planted>argument</i>")
	b.sees(".request h3", markup("tool"))
	deny(hook)

	b.counts(".decision", 3)
	for _, name := range []string{"tool", "command", "reason", "job"} {
		b.sees(".decision", markup(name))
	}
	b.isInert()
}
