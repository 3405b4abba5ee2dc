//go:build e2e

package e2e

import (
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

var shots = flag.String("shots", "", "a folder for screenshots, in both themes")

const askingPolicy = `{"rules": [{"tool": "Bash", "command": "git push", "decision": "ask"}, {"tool": "Edit", "decision": "ask"}]}`

// A tlsTeam is a team's server that ends TLS itself.
type tlsTeam struct {
	*rig.Rig
	t         *testing.T
	cert, key string
}

func serveTeam(t *testing.T, config string) *tlsTeam {
	r := rig.New(t)
	s := &tlsTeam{r, t, filepath.Join(r.Project, "cert.pem"), filepath.Join(r.Project, "key.pem")}
	writeCertificate(r, s.cert, s.key)
	r.Configure("policy.json", askingPolicy)
	r.Configure("config.json", config)
	r.Serve(asTeam, "AGENT_BOARD_TLS_CERT="+s.cert, "AGENT_BOARD_TLS_KEY="+s.key)
	return s
}

// join starts a machine with an agent at work, and has it join.
func (s *tlsTeam) join(name, job string, more ...any) *rig.Rig {
	m := rig.Start(s.t)
	m.Write("token", issue(s.t, s.Rig, name, "agent", more...))
	m.Run("join", s.URL(), "--ca", s.cert, "--token-file", "token")
	m.Hook("UserPromptSubmit", fields{"prompt": job}).Output()
	return m
}

// browse opens a browser that accepts the server's key, and no other that lacks an authority.
func (s *tlsTeam) browse(url string, tolerated ...string) *tab {
	pair, err := tls.LoadX509KeyPair(s.cert, s.key)
	s.Must(err)
	pin := sha256.Sum256(pair.Leaf.RawSubjectPublicKeyInfo)
	flags := []chromedp.ExecAllocatorOption{chromedp.Flag("ignore-certificate-errors-spki-list", base64.StdEncoding.EncodeToString(pin[:]))}
	return openBrowserWith(s.t, flags, url, tolerated...)
}

// run returns all that a command prints for a person on another machine.
func (s *tlsTeam) run(token string, args ...string) string {
	cmd := s.Command(args...)
	cmd.Env = append(cmd.Env, "AGENT_BOARD_BROKER="+s.URL(), "AGENT_BOARD_CA_FILE="+s.cert, "AGENT_BOARD_OP_TOKEN="+token)
	output, _ := cmd.CombinedOutput() // the output says
	return string(output)
}

func (s *tlsTeam) link(token string) string {
	return strings.TrimSpace(s.run(token, "board", "--print"))
}

func (b *tab) asPhone() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.until(`matchMedia("(pointer: coarse)").matches && innerWidth === 390`)
}

// tap puts a finger on an element, which must be on the screen and large enough for one.
func (b *tab) tap(selector string) {
	b.t.Helper()
	b.sees(selector, "")
	x, y := b.middle(selector)
	equal(b.t, selector+" can be touched", b.eval(`((e) => e.offsetHeight >= 40 && e.contains(document.elementFromPoint(%s, %s)))(document.querySelector(%s))`, x, y, selector), "true")
	devtools(b, chromedp.Call, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}})
	devtools(b, chromedp.Call, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

func (b *tab) paste(secret string) {
	b.t.Helper()
	b.tap("#secret")
	b.until(`document.activeElement.id === "secret"`)
	devtools(b, chromedp.Call, input.InsertText, input.InsertTextParams{Text: secret})
	b.tap(".sign-in button")
}

// shown returns the texts of the visible elements that match selector.
func (b *tab) shown(selector string) string {
	b.t.Helper()
	return b.eval(`[...document.querySelectorAll(%s)].filter((e) => e.checkVisibility()).map((e) => e.name || e.id || e.textContent).join(" ")`, selector)
}

// fits checks that nothing runs off to the side, and with -shots saves what is on the screen.
func (b *tab) fits(name string) {
	b.t.Helper()
	const overflows = `[...document.querySelectorAll("html, .top, .request-body, .line, .answer-message, .panel-body, .listing, dialog")]
		.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.className || e.tagName)`
	equal(b.t, "what runs off to the side in "+name, b.eval(overflows), "")
	if *shots == "" {
		return
	}
	for _, theme := range []string{"dark", "light"} {
		b.choose("theme", theme)
		b.middle("body") // two frames later, it is painted
		image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		if err == nil {
			err = os.WriteFile(filepath.Join(*shots, name+"-"+theme+".png"), image, 0o600)
		}
		if err != nil {
			b.t.Fatal(err)
		}
	}
}

func namesApprover(t *testing.T, r *rig.Rig, request, person string) {
	t.Helper()
	if !slices.ContainsFunc(r.Chain(), func(e rig.Entry) bool { return e.Request == request && e.Operator == person && e.Decision == "allow" }) {
		t.Errorf("the log does not name %s: %+v", person, r.Chain())
	}
}

func TestBrowserApprovesFromAPhone(t *testing.T) {
	t.Parallel()
	s := serveTeam(t, `{}`)
	m := s.join("build-01", "Release the billing fix")
	token := issue(t, s.Rig, "on-call", "operator")
	b := s.browse(s.URL()+"/", "403")
	b.asPhone()
	equal(t, "protocol", b.eval("location.protocol"), "https:")
	b.sees(".sign-in", "your team's board")
	b.paste(issue(t, s.Rig, "build-02", "agent"))
	b.sees(".sign-in-error", "an agent's")
	b.fits("phone-sign-in")
	b.paste(token)
	b.sees(".person", "on-call")
	if kept := b.eval("JSON.stringify(localStorage)"); strings.Contains(kept, token) {
		t.Error("the browser keeps the person's own token")
	}

	approve := func(hook *rig.Hook) {
		t.Helper()
		id := s.AwaitPending(1)[0].ID
		b.tap("#approve")
		hook.Expect("allow", "approved")
		namesApprover(t, s.Rig, id, "on-call")
		namesApprover(t, m, id, "on-call")
	}
	command := "git push origin release/2.4 --push-option=ci.variable=DEPLOY_TARGET=production-europe-west && echo pushed"
	hook := m.Hook("PreToolUse", rig.Bash(command), rig.Interactive)
	b.offers(command)
	equal(t, "command", b.lines("[data-kind=command] .line"), command)
	b.sees(".row .machine-label", "build-01")
	b.fits("phone-command")
	approve(hook)

	m.Write("rates.py", "VAT = 0.19\n\ndef gross(net):\n    return net * (1 + VAT)\n")
	const rounded = "return round(net * (1 + VAT), 2)  # an invoice has no fractions of a cent"
	hook = m.Hook("PreToolUse", rig.Tool("Edit", fields{"file_path": m.Project + "/rates.py", "old_string": "return net * (1 + VAT)", "new_string": rounded}), rig.Interactive)
	b.offers(rounded)
	equal(t, "diff", b.lines(".line-removed, .line-added"), "-    return net * (1 + VAT)\n+    "+rounded)
	b.fits("phone-diff")
	approve(hook)

	b.tap(".tabs [name=agents]")
	b.sees(".card .machine-label", "build-01")
	b.fits("phone-agents")
	b.tap("[popovertarget=menu]")
	b.sees(".menu", "Signed in as on-call")
	b.fits("phone-menu")
	kept := b.eval(`localStorage.getItem("agentboard.token")`)
	b.tap("[name=sign-out]")
	b.sees(".sign-in", "Sign in")
	contains(t, "the browser's token afterwards", s.run(kept, "pending"), "is wrong")

	b.paste(s.link(token))
	b.sees(".link", "Live")
	s.Run("token", "revoke", "on-call")
	m.Hook("UserPromptSubmit", fields{"prompt": "Not for a revoked token"}).Output()
	b.sees(".sign-in-error", "the token of on-call was revoked")
	b.counts(".card, .row", 0)
	b.fits("phone-revoked")
}

func TestBrowserNeedsTwoApprovers(t *testing.T) {
	t.Parallel()
	s := serveTeam(t, `{"team": {"two_approvers": true, "grace_seconds": 2}}`)
	m := s.join("build-01", "Clean up the release branch")
	first, second := issue(t, s.Rig, "on-call", "operator"), issue(t, s.Rig, "release", "operator")
	b, local := s.browse(s.link(first)), openBrowser(t, m.Link())
	b.asPhone()
	reset := func() (*rig.Hook, string) {
		hook := m.Hook("PreToolUse", rig.Bash("git reset --hard origin/main"), rig.Interactive)
		return hook, s.AwaitPending(1)[0].ID
	}

	hook, id := reset()
	local.sees(".awaited", "Here it can only be denied")
	local.sees(".uplink", "Team: linked")
	local.until(`document.querySelector("#deny").ariaDisabled === "false"`)
	equal(t, "Approve is off on the machine", local.eval(`document.querySelector("#approve").ariaDisabled`), "true")
	local.fits("machine-team-ask")
	contains(t, "pending on the machine", m.Run("pending", id), "the team; here it can only be denied")
	b.offers("git reset")
	b.sees(".awaited", "0 of 2")
	b.tap("#approve")
	b.sees(".awaited", "You gave the first")
	b.fits("phone-first-of-two")
	equal(t, "Approve is off", b.eval(`document.querySelector("#approve").ariaDisabled`), "true")
	equal(t, "the page says Approved", b.eval(`document.body.textContent.includes("Approved")`), "false")
	equal(t, "the hook waits", hook.Waiting(), true)
	contains(t, "pending", s.run(second, "pending"), "[1 of 2] DESTRUCTIVE git reset")
	contains(t, "the second approval", s.run(second, "approve", id), "Approved")
	hook.Expect("allow", "approved")

	b.do(chromedp.EmulateViewport(1440, 900))
	b.sees(".decision", "by on-call and release")
	hook, id = reset()
	equal(t, "the first approval", s.run(second, "approve", id), fmt.Sprintf("Yours is the first of two approvals of %s. The call waits for a second person.\n", id))
	b.sees(".awaited", "release gave the first")
	b.offers("git reset")
	b.fits("desktop-second-of-two")
	b.click("#approve")
	hook.Expect("allow", "approved")

	hook, _ = reset()
	b.offers("git reset")
	b.press("x")
	b.sees("#approve", "Approve 1")
	b.press("a")
	b.sees("dialog", "the first of two")
	b.confirmDialog()
	b.sees(".toast", "waits for a second person")
	b.sees(".row-awaited", "1 of 2")
	b.sees(".row-danger", "Destructive")
	local.until(`document.querySelector("#deny").ariaDisabled === "false"`)
	local.click("#deny")
	hook.Expect("deny", "")

	b.eval("location.hash = %s", "token="+rig.Token)
	b.sees(".person", "administrator")
	b.sees(".tabs [name=projects]", "")
	reset()
	b.sees(".answer-message", "sign in with a named token")
}

func TestBrowserShowsAMachinesLink(t *testing.T) {
	t.Parallel()
	team, _ := smallTeam(t, `{}`, shortGrace)
	m := team.Join("build-01")
	b := openBrowser(t, m.Link())
	m.Cut(true)
	m.Hook("UserPromptSubmit", fields{"prompt": "Work on the train"}).Output()
	b.sees(".uplink", "not linked")
	b.sees(".banner", "to be sent")
	b.fits("machine-link-down")
	m.Cut(false)
	b.sees(".uplink", "Team: linked")
	b.counts(".banner", 0)
}

func TestBrowserShowsWhatBecameOfATeamsMachines(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, `{}`)
	forked, left := team.Join("build-01"), team.Join("build-02")
	team.Join("build-03")
	left.Run("leave")
	at.Run("token", "revoke", "build-03")
	copied := strings.Count(awaitDelivery(t, at, forked), "\n")
	rewritten := fields{"after": forked.Broker().Entries, "lines": []byte(`{"seq": 1}`)}
	if status, _ := at.Send("POST", "/api/team/entries", rewritten, "Authorization", "Bearer "+forked.Token); status != 409 {
		t.Fatalf("an entry that does not follow the %d in the copy got %d", copied, status)
	}
	b := openBrowser(t, at.Link())
	b.click(".tabs [name=machines]")
	b.lists(".machine .entry-facts", "build-01LinkedLog forked", "build-02Left", "build-03No token")
	b.sees(".machine", "a token of a new name")
	b.fits("desktop-machines-gone")
}

// Neither person's browser may meet a refusal, which the console would report.
func TestBrowserOffersOnlyWhatATokenMayDo(t *testing.T) {
	t.Parallel()
	s := serveTeam(t, `{}`)
	web := s.join("build-01", "Release the new checkout", "units", []string{"Web"})
	data := s.join("build-02", "Backfill the ledger", "units", []string{"Data"})
	hook := web.Hook("PreToolUse", rig.Bash("git push origin checkout"), rig.Interactive)
	id := s.AwaitPending(1)[0].ID
	data.Hook("PreToolUse", rig.Bash("git push origin ledger"), rig.Interactive)
	s.Run("task", "add", "--title", "Rotate the keys")
	const controls = ".answer-bar button, .answer-bar input, [name=halt], [name=pick-all], .panel-controls button, .task-controls button, [name=new], [name=purge], [name=reset]"

	viewer := issue(t, s.Rig, "auditor", "viewer")
	b := s.browse(s.link(viewer))
	b.counts(".row", 2)
	b.sees(".evidence", "git push origin checkout")
	b.sees(".person", "auditor · viewer")
	b.press("adgxXH")
	b.sees(".toast", "can change nothing")
	b.counts("dialog, [aria-checked]", 0)
	b.fits("desktop-viewer")
	equal(t, "a viewer's tabs", b.shown(".top .tabs button"), "agents tasks grants history archive capital decisions machines")
	b.click(".card")
	b.sees(".panel .facts", "build-0")
	b.click("[popovertarget=menu]")
	b.sees(".menu", "Signed in as auditor")
	equal(t, "a viewer's controls", b.shown(controls), "")
	b.press(kb.Escape)
	b.click(".tabs [name=tasks]")
	b.openTask("Rotate the keys")
	equal(t, "a viewer's controls of a task", b.shown(controls), "")
	b.click(".tabs [name=machines]")
	b.lists(".machine .entry-facts", "build-01Linked", "build-02Linked")
	b.fits("desktop-machines")
	contains(t, "a viewer's approve", s.run(viewer, "approve", id), "viewer token cannot answer requests")
	equal(t, "the hook waits", hook.Waiting(), true)

	limited := issue(t, s.Rig, "web-lead", "operator", "units", []string{"Web"})
	b.do(chromedp.Navigate(strings.Replace(s.link(limited), "#", "?view=capital#", 1)))
	b.offers("git push origin checkout")
	b.lists(".card .machine-label", "build-01")
	b.press("gH23")
	b.sees(".toast", "limited to Web")
	b.click("[popovertarget=menu]")
	b.sees(".menu", "web-lead · operator · Web")
	equal(t, "a unit's tabs", b.shown(".top .tabs button"), "agents history archive")
	equal(t, "a unit's controls", b.shown(controls), "reason deny approve")
	b.fits("desktop-unit")
	b.press(kb.Escape)
	b.click("#approve")
	hook.Expect("allow", "approved")
	contains(t, "status", s.run(limited, "status"), "web-lead, operator, limited to Web")
}
