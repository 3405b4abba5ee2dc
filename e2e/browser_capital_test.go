//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/audit"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

// figure waits for a tile of the capital view to show value.
func (b *tab) figure(name, value string) {
	b.t.Helper()
	b.lists("[data-figure="+name+"] .tile-value", value)
}

func (b *tab) hover(selector string) {
	b.t.Helper()
	x, y := b.middle(selector)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

// spending returns a chain with one task for each of some days ago, at so many euros.
func spending(model string, daysAndEuros ...[2]int) string {
	text, head := []byte{}, audit.Genesis
	for i, each := range daysAndEuros {
		e := audit.Entry{Event: audit.Usage, Time: time.Now().UTC().AddDate(0, 0, -each[0]), Model: model, Tasks: 1, Tokens: 1000, SpentEUR: float64(each[1])}
		var line []byte
		line, head = e.Seal(int64(i+1), head)
		text = append(append(text, line...), '\n')
	}
	return string(text)
}

// openFleet opens the view of a folder, which it returns.
func openFleet(t *testing.T) (*rig.Rig, *tab, string) {
	t.Helper()
	r, folder := rig.New(t), t.TempDir()
	r.Configure("config.json", fmt.Sprintf(`{"chains_dir": %q}`, folder))
	r.Serve()
	b := openBrowser(t, r.Link())
	b.sees(".link", "Live")
	b.do(chromedp.Navigate(r.URL() + "/capital-central.en.html"))
	b.sees(".capital .empty", "The folder holds no chains")
	return r, b, folder
}

func TestBrowserCapitalOfThisDeployment(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("models.json", `{"default": {"price_eur_per_mtok": 9, "class": "foundational"}, "models": {
		"paid": {"price_eur_per_mtok": 2, "class": "foundational"}, "own": {"price_eur_per_mtok": 0, "class": "local"}}}`)
	r.Serve()
	b := openBrowser(t, r.Link())
	b.sees(".link", "Live")
	b.do(chromedp.Navigate(r.URL() + "/capital-board.html"))
	b.sees(".capital .empty", "Nothing in this period")
	b.sees(".chains", "Intact")
	b.counts(".capital .toolbar .chip:not([hidden])", 0)
	b.click("[name=fleet]")
	b.sees(".capital .empty", "chains_dir")
	b.click("[name=local]")

	const unit = `<img data-planted src=x>QA`
	start(r, "a", "Deploy", "unit", unit, "model", "paid")
	r.Agent("POST", "/api/event", fields{"event": "Usage", "session_id": "a", "tokens": 3_000_000})
	r.Agent("POST", "/api/event", fields{"event": "Usage", "session_id": "a", "tokens": 1_000_000, "model": "own"})
	for i, decision := range []string{"allow", "allow", "allow", "deny"} {
		r.Decide(r.Ask("a", "deploy", fields{"n": i}), decision, "")
	}
	r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": "a"})
	b.figure("cost_eur", "€6.00") // with no reload
	for name, value := range map[string]string{"cost_per_task_eur": "€6.00", "local_share": "25%", "calls": "4", "allow_share": "75%", "coverage": "0%"} {
		b.figure(name, value)
	}
	b.lists("[data-chart=models] .slot span", "paid", "€6.00", "own", "€0.00")
	b.lists("[data-chart=human] .slot span", unit, "3 / 1")
	b.sees("[data-chart=automatic]", "Nothing was settled automatically")
	b.counts("[data-planted]", 0)

	b.press("1")
	b.until(`location.search === ""`)
	b.press("7")
	b.until(`location.search === "?view=capital"`)
	b.click("[popovertarget=menu]")
	b.click("[name=sign-out]")
	b.counts(".tile, .chart", 0)
}

func TestBrowserCapitalChartsCanBeRead(t *testing.T) {
	t.Parallel()
	r, b, folder := openFleet(t)
	r.Write(filepath.Join(folder, "lab.log"), spending("paid", [2]int{200, 100}, [2]int{10, 5}, [2]int{3, 8}, [2]int{1, 2}))
	b.choose("days", "7")
	b.figure("cost_eur", "€10.00")
	b.sees("[data-figure=cost_eur]", "Period before: €5.00")
	b.figure("allow_share", "—")
	equal(t, "address", b.eval("location.search"), "?view=capital&scope=fleet&days=7")

	const cost = "[data-chart=cost] "
	b.lists(cost+"text[text-anchor=end]", "€0", "€2", "€4", "€6", "€8")
	equal(t, "the columns", b.eval(`[...document.querySelectorAll(%s)].map((e) => e.height.baseVal.valueInSpecifiedUnits)`, cost+".marks rect"), "100,25")
	b.counts("[data-chart=perTask] circle", 2)
	b.counts("[data-chart=perTask] .trend", 0) // the day between them has no task

	b.click(cost + "header p") // a window with no focus has no focus events
	b.eval(`document.querySelector(%s).focus()`, cost+"[name=table]")
	b.press(kb.Tab)
	b.sees(cost+".tip", "Cost€0.00")
	b.press(kb.ArrowLeft)
	b.sees(cost+".tip", "Cost€2.00")
	b.until(`document.activeElement.ariaValueText.includes("Cost: €2.00")`)
	b.press(kb.Escape)
	b.counts(".tip:not([hidden])", 0)
	b.hover(cost + ".slot:nth-child(4)")
	b.sees(cost+".tip", "Cost€8.00")
	b.click(cost + "[name=table]")
	b.sees(cost+"table", "Foundational")
	b.lists(cost+"td:nth-child(4)", "€0.00", "€2.00", "€0.00", "€8.00", "€0.00", "€0.00", "€0.00")

	b.choose("days", "0")
	b.figure("cost_eur", "€115.00")
	b.sees(".capital-range", "each point is 7 days")

	b.eval(`localStorage.setItem("agentboard.language", "es")`)
	b.do(chromedp.EmulateViewport(360, 740), chromedp.Reload())
	b.figure("cost_eur", "115,00\u00a0€")
	b.sees(".definitions", "Qué significan")
	equal(t, "what scrolls sideways", b.eval(`[...document.querySelectorAll("html, .capital-page")].filter((e) => e.scrollWidth > e.clientWidth).length`), "0")
}

func TestBrowserCapitalSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	r, b, folder := openFleet(t)
	r.Write(filepath.Join(folder, "edited.log"), strings.Replace(spending("paid", [2]int{2, 3}, [2]int{1, 40}), `"spent_eur":40`, `"spent_eur":41`, 1))
	b.choose("days", "0")
	b.sees(".caveats", "only up to its fault: edited")
	b.sees(".chains [data-tone=bad]", "wrong hash")
	b.figure("cost_eur", "€3.00")

	r.Must(os.RemoveAll(folder))
	b.click("[name=fleet]")
	b.sees(".caveats", "The folder cannot be read")
	b.counts(".capital .empty:not([hidden])", 0)

	// No chain of a test's size is read slowly enough to be seen, so the page is given an altered answer, and then none.
	b.eval(`(window.real = fetch, window.fetch = (path, init) => path.startsWith("/api/capital")
		? real(path, init).then(async (reply) => Response.json({...await reply.json(), progress: 0.4})) : real(path, init))`)
	b.click("[name=local]")
	b.sees(".caveats", "(40%), so these figures are partial")
	b.counts(".capital .empty:not([hidden])", 0)
	b.eval(`window.fetch = () => Promise.reject(new TypeError())`)
	b.sees(".capital [role=alert]", "could not be brought up to date")
	b.eval(`window.fetch = real`)
	b.click(".capital [role=alert] button")
	b.sees(".capital .empty", "Nothing in this period")

	b.do(chromedp.Navigate(r.URL() + "/?demo&view=capital"))
	b.sees(".capital", "need a running broker")
}

func TestBrowserCapitalOfTheOriginalsChains(t *testing.T) {
	t.Parallel()
	chains := map[string][]byte{
		"old.log":       reference.Read(t, "fixtures/agent-board/audit-chain.log"),
		"restarted.log": reference.Read(t, "fixtures/agent-board/audit-chain-restarted.log"),
	}
	r, b, folder := openFleet(t)
	for name, text := range chains {
		r.Write(filepath.Join(folder, name), string(text))
	}
	b.choose("days", "0")
	b.lists(".chains .decision-verdict", "Intact", "Restarted")
	b.figure("waited_seconds", "—")
	b.sees("[data-figure=waited_seconds]", "Not in Q Agent Board's entries")
	b.sees("[data-figure=calls] .chip", "Incomplete")
	b.sees("[data-chart=cost] .chart-key", "No class")
	b.sees("[data-chart=models] .plot [data-ink=unclassed]", "")
}

func TestBrowserTotalStaysAnEstimateOnceItsCardIsArchived(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for i := range 51 {
		sid := fmt.Sprint("a", i)
		start(r, sid, "Task", "model", "unlisted")
		if i == 0 {
			r.Agent("POST", "/api/event", fields{"event": "Usage", "session_id": sid, "tokens": 1_000_000})
		}
		r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": sid})
	}
	b := openBrowser(t, r.Link())
	b.sees("[name=archived]", "1 archived")
	b.sees(".totals .estimate", "≈")
}
