//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

var browserNames = []string{
	"chromium-headless-shell", // which starts in a fraction of the time
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
}

// A tab is a page in a real browser. Any console error, policy violations included, fails its test, and so does any
// request to another origin.
type tab struct {
	t   testing.TB
	ctx context.Context
	// tolerated holds parts of the network errors that the test provokes on purpose.
	tolerated []string
}

// openBoard starts a broker at which every ask waits for the board, and a browser that is signed in to it.
func openBoard(t testing.TB) (*rig.Rig, *tab) {
	t.Helper()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	b := openBrowser(t, r.Link())
	b.sees(".link", "Live")
	return r, b
}

// openBrowser starts a browser with a fresh profile and loads url.
func openBrowser(t testing.TB, url string, tolerated ...string) *tab {
	t.Helper()
	return openBrowserWith(t, nil, url, tolerated...)
}

// openBrowserWith is openBrowser with more of the browser's flags.
func openBrowserWith(t testing.TB, flags []chromedp.ExecAllocatorOption, url string, tolerated ...string) *tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(rig.Need(t, browserNames...)),
		chromedp.StartTimeout(rig.Patience),
		chromedp.DisableGPU,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("accept-lang", "en"),
		chromedp.WindowSize(1440, 900),
	)
	// The test's own context ends before the cleanups, which still need the browser.
	ctx, cancel := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(options, flags...)...)
	t.Cleanup(cancel)
	return (&tab{t: t, ctx: ctx, tolerated: tolerated}).another(url)
}

// another loads url in a new tab of the same browser, in a window of its own.
func (b *tab) another(url string) *tab {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatalf("open a tab: %v", err)
	}
	opened := &tab{t: b.t, ctx: ctx, tolerated: b.tolerated}
	opened.watchConsole()
	page := url[:strings.IndexAny(url+"#", "?#")]
	opened.watchRequests(page[:strings.LastIndex(page, "/")+1])
	opened.do(chromedp.Navigate(url))
	return opened
}

// watchConsole reads the console when the test ends, up to a last message of its own, so that none is missed.
func (b *tab) watchConsole() {
	const last = "end of test"
	messages := chromedp.Console(b.ctx)
	b.t.Cleanup(func() {
		b.eval("console.log(%s)", last)
		for message, err := range messages {
			if err != nil || message.Text == last {
				return
			}
			provoked := slices.ContainsFunc(b.tolerated, func(part string) bool { return strings.Contains(message.Text, part) })
			if message.Type != "debug" && (message.Source != "network" || !provoked) {
				b.t.Errorf("browser console: %s (%s)", message, message.URL)
			}
		}
	})
}

// watchRequests does the same for requests, which must all be under root.
func (b *tab) watchRequests(root string) {
	last := root + "healthz?last"
	requests := chromedp.Events(b.ctx, network.RequestWillBeSent)
	b.t.Cleanup(func() {
		b.eval("fetch(%s).then((reply) => reply.text())", last)
		for sent, err := range requests {
			if err != nil {
				b.t.Errorf("read the browser's requests: %v", err)
				return
			}
			if sent.Request.URL == last {
				return
			}
			if !strings.HasPrefix(sent.Request.URL, root) {
				b.t.Errorf("the page asked for %s, which is not under %s", sent.Request.URL, root)
			}
		}
	})
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, rig.Patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// script fills each %s of a JavaScript template with a value as a literal.
func script(template string, values ...any) string {
	literals := make([]any, len(values))
	for i, value := range values {
		literal, _ := json.Marshal(value)
		literals[i] = literal
	}
	return fmt.Sprintf(template, literals...)
}

func (b *tab) run(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(b.ctx, rig.Patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
}

// eval returns the awaited value of a script, as text.
func (b *tab) eval(template string, values ...any) string {
	b.t.Helper()
	result, err := b.run(script(template, values...))
	if err != nil {
		b.t.Fatalf("%s: %v", script(template, values...), err)
	}
	return result
}

// until waits for a script to be true.
func (b *tab) until(template string, values ...any) {
	b.t.Helper()
	condition := script(template, values...)
	wait := "new Promise((done) => { const check = () => (" + condition + ") ? done() : setTimeout(check, 10); check() })"
	_, err := b.run(wait)
	if err != nil && strings.Contains(err.Error(), "target navigated") { // it began on the page before
		_, err = b.run(wait)
	}
	if err != nil {
		b.t.Fatalf("waiting for %s: %v\nthe page says:\n%s", condition, err, b.eval("document.body.innerText.slice(0, 3000)"))
	}
}

// sees waits for a visible element that matches selector and holds text.
func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.until("[...document.querySelectorAll(%s)].some((e) => e.checkVisibility() && e.textContent.includes(%s))", selector, text)
}

// counts waits until exactly n elements match selector.
func (b *tab) counts(selector string, n int) {
	b.t.Helper()
	b.until("document.querySelectorAll(%s).length === %s", selector, n)
}

// lines returns the text of the elements that match selector, one to a line.
func (b *tab) lines(selector string) string {
	b.t.Helper()
	return b.eval(`[...document.querySelectorAll(%s)].map((e) => e.textContent).join("\n")`, selector)
}

// offers waits until the open request shows text and can be approved.
func (b *tab) offers(text string) {
	b.t.Helper()
	b.until(`document.querySelector(".evidence").textContent.includes(%s) && document.querySelector("#approve").ariaDisabled === "false"`, text)
}

// press types keys one after another. As from a real keyboard, a key that the page takes as a shortcut types nothing.
func (b *tab) press(keys string) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		if len(events) == 3 { // down, its character, and up
			events[0].Text = events[1].Text
			events = slices.Delete(events, 1, 2)
		}
		for _, event := range events {
			devtools(b, chromedp.Call, input.DispatchKeyEvent, *event)
		}
	}
}

// hold sends what a keyboard sends while a key stays down.
func (b *tab) hold(key string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(key, func(p *input.DispatchKeyEventParams) { p.AutoRepeat = new(true) }))
}

// click presses the mouse on the middle of an element; chromedp.ClickCount(2) makes it the second half of a double click.
func (b *tab) click(selector string, options ...chromedp.MouseOption) {
	b.t.Helper()
	b.sees(selector, "")
	x, y := b.middle(selector)
	b.do(chromedp.MouseClickXY(x, y, options...))
}

// choose picks an option of the select with a name, once it is there.
func (b *tab) choose(name, value string) {
	b.t.Helper()
	b.until(`((e) => [...e.options].some((o) => o.value === %[2]s) && (e.value = %[2]s, e.dispatchEvent(new Event("change"))))(document.querySelector(%[1]s))`,
		"select[name="+name+"]", value)
}

// lists waits until the elements that match selector hold exactly these texts, in order.
func (b *tab) lists(selector string, texts ...string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%s)].map((e) => e.textContent).join("|") === %s`, selector, strings.Join(texts, "|"))
}

// devtools sends one command of the DevTools protocol.
func devtools[P, R any](b *tab, send func(context.Context, cdp.Command[P, R], P) (R, error), command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := send(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

// middle waits until the element has stopped moving, as it may not have after a scroll.
func (b *tab) middle(selector string) (x, y float64) {
	b.t.Helper()
	at := b.eval(`(async () => {
		const place = () => ((r) => [r.x + r.width / 2, r.y + r.height / 2].join(" "))(document.querySelector(%s).getBoundingClientRect());
		for (let before; before !== place(); await new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)))) before = place();
		return place();
	})()`, selector)
	if _, err := fmt.Sscan(at, &x, &y); err != nil {
		b.t.Fatalf("locate %s: %v", selector, err)
	}
	return x, y
}
