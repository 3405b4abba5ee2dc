//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

// column waits for a text among the cards of a status.
func (b *tab) column(status backlog.Status, text string) {
	b.t.Helper()
	b.sees("[data-column=task-"+string(status)+"] .card", text)
}

// opensTask waits until the panel shows a task and has the focus.
func (b *tab) opensTask(title string) {
	b.t.Helper()
	b.sees(".task-panel h2", title)
	b.until(`document.activeElement.matches(".task-panel .panel-body")`)
}

func (b *tab) openTask(title string) {
	b.t.Helper()
	b.sees(".task-column .card-open", title)
	b.eval(`[...document.querySelectorAll(".task-column .card-open")].find((e) => e.textContent.includes(%s)).click()`, title)
	b.opensTask(title)
}

// startAction presses a key of the task's panel once it applies, and waits for its dialog.
func (b *tab) startAction(key string) {
	b.t.Helper()
	b.pressOnceOffered(key)
	b.counts("dialog[open]", 1)
}

func (b *tab) pressOnceOffered(key string) {
	b.t.Helper()
	b.until(`!document.querySelector("dialog") && document.querySelector(%s).ariaDisabled === "false"`, ".task-controls [aria-keyshortcuts="+key+"]")
	b.press(key)
}

func (b *tab) typeIn(name, text string) {
	b.t.Helper()
	b.eval(`((e) => (e.focus(), e.select()))(document.querySelector(%s))`, "dialog [name="+name+"]")
	b.press(text)
}

func (b *tab) confirmDialog() {
	b.t.Helper()
	b.until(`document.querySelector("dialog [name=confirm]").ariaDisabled !== "true"`)
	b.click("dialog [name=confirm]")
}

func TestBrowserTakesTheDemosTasksToLanded(t *testing.T) {
	t.Parallel()
	stage, b := openDemo(t)
	stage.Project = filepath.Join(filepath.Dir(string(stage.Home)), "projects", "notes")
	b.click(".tabs [name=tasks]")
	b.column(backlog.Done, "Add a --version flag")
	b.column(backlog.Blocked, "The goal names no server")
	b.column(backlog.Inbox, "Waits for 2 tasks")
	b.column(backlog.Doing, "A request waits for you")
	b.column(backlog.Landing, "Simulated")
	b.sees(".tabs [name=tasks] .count", "2")
	b.click("[name=workers]")
	b.sees(".crew", "Worker: Search the notes")
	b.press(kb.Escape)

	b.click(".tabs [name=agents]")
	b.sees(".row", "notes · Search the notes")
	b.until(`((column) => (column.scrollBy(0, 100), column.querySelector("[name=task]")))(document.querySelector("[data-column=needs]"))`)
	b.eval(`document.querySelector("[data-column=needs] [name=task]").click()`)
	b.opensTask("Search the notes")
	b.click(".task-panel [name=answer]")
	b.offers("sample-notes.txt")
	b.click(".task-panel [name=close]")
	b.click(".request [name=task]")
	b.opensTask("Search the notes")
	b.press("]]")
	b.sees(".run[open] .transcript", "Simulated: a script plays the worker")
	b.click("#approve")
	b.sees(".run[open] .transcript", "Added notes-search")
	b.sees(".run .cost", "€")

	b.openTask("Add a --version flag")
	b.click(".task-panel [name=saved]")
	b.click(".task-panel .file summary")
	b.sees(".task-panel .file .code", "Simulated report")

	b.openTask("Document the flag")
	b.sees(".revision", "does not mention NOTES_FILE")
	b.press("]")
	b.lists(".task-panel .diff-file .mono", "docs/storage.md", "docs/usage.md")
	b.startAction("c")
	b.press("Give an example")
	b.confirmDialog()
	b.sees(".task-panel [name=newer]", "")
	b.sees(".task-controls [name=land][aria-disabled=false]", "") // each run until then replaces the diff
	b.click(".task-panel [name=newer]")
	b.sees(".task-panel .line-added", "Asked for: Give an example")
	b.startAction("l")
	b.press(kb.End)
	b.confirmDialog()
	b.column(backlog.Done, "Document the flag")
	contains(t, "main", stage.Git("show", "main:docs/storage.md"), "NOTES_FILE")
}

func TestBrowserAddsAndSteersATask(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	b := openBrowser(t, r.Link(), "400 (Bad Request)")
	first := r.AddTask("Lay the <b>floor</b>\u202e", backlog.Patch{})
	queueUp(r, b, "untouched")
	b.click(".tabs [name=tasks]")
	b.column(backlog.Inbox, "Lay the <b>floor</b>⟨U+202E⟩")
	b.column(backlog.Inbox, "No worker is running")
	b.press("n")
	b.press("Paint" + kb.Tab + "In green" + kb.Tab + "It is dry" + kb.Enter + "It is even" + kb.Escape)
	b.sees(".toast", "Not saved")
	b.click("[name=new]")
	b.typeIn("depends_on", "floor")
	b.sees(".suggestions", "Lay the")
	b.press(kb.Enter)
	b.confirmDialog()
	b.opensTask("Paint")
	b.sees(".task-head", "Waits for “Lay the")
	board, err := r.Tasks().List(t.Context(), "")
	r.Must(err)
	added := board.Tasks[1]
	equal(t, "the task", fmt.Sprint(added.Goal, added.Criteria, added.DependsOn), "In green[It is dry It is even] ["+first+"]")

	b.click(".task-panel .family button")
	b.opensTask("Lay the")
	b.startAction("e")
	b.typeIn("depends_on", "paint")
	b.click(".suggestions button")
	b.confirmDialog()
	b.sees("dialog .problem", "would go in a circle")
	b.click("dialog [name=cancel]")

	b.startAction("b")
	b.press("No tiles")
	b.confirmDialog()
	b.column(backlog.Blocked, "No tiles")
	b.startAction("r")
	b.confirmDialog()
	b.column(backlog.Ready, "Lay the")
	b.opensTask("Lay the")
	b.pressOnceOffered("p")
	b.column(backlog.Ready, "Paused")
	b.startAction("C")
	b.confirmDialog()
	b.column(backlog.Cancelled, "Lay the")
	b.click(".task-panel [name=history]")
	b.sees(".task-events", "Blocked: No tiles")

	b.offers("untouched")
	b.press("a" + kb.Escape)
	b.counts(".task-panel:not([hidden])", 0)
	equal(t, "requests after an a in the panel", len(r.Pending()), 1)
}

func TestBrowserLosesNoEditOfATask(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	const script = "true\r\ntrue"
	card, err := apiclient.Tasks{Client: r.Operator(), Project: r.Project, AsAgent: true}.Add(t.Context(),
		backlog.Patch{Title: new("Old"), Goal: new("Two\r\nlines"), Checks: &[]string{script}})
	r.Must(err)
	b.eval(`location.hash = %s`, "task="+card.ID)
	b.opensTask("Old")
	b.startAction("e")
	b.typeIn("title", "Mine")
	b.eval(`[...document.querySelectorAll("[name=checks]")].at(-1).focus()`)
	b.press("make")
	_, err = r.Tasks().Edit(t.Context(), card.ID, backlog.Patch{Title: new("Theirs"), Criteria: &[]string{"Added meanwhile"}})
	r.Must(err)

	b.confirmDialog()
	b.sees("[data-field=title] .clash", "Theirs")
	equal(t, "the title while it is in dispute", r.Task(card.ID).Card.Title, "Theirs")
	b.confirmDialog()
	b.opensTask("Mine")
	saved := r.Task(card.ID).Card
	equal(t, "what was not edited here", fmt.Sprint(saved.Goal, saved.Criteria), "Two\r\nlines[Added meanwhile]")
	equal(t, "the checks", fmt.Sprint(saved.Checks), fmt.Sprint([]backlog.Check{{Command: script, Proposed: true}, {Command: "make"}}))
}

// A hand is a worker whose every step the test takes.
type hand struct {
	*apiclient.Worker
	t *testing.T
	r *rig.Rig
}

func (h hand) claim() string {
	offer, err := h.Claim(h.t.Context(), backlog.Claim{Run: backlog.NewRunID()})
	h.r.Must(err)
	return offer.Assignment.Run.ID
}

func (h hand) keep(run, kind, text string) {
	h.r.Must(h.Keep(h.t.Context(), run, backlog.File{Kind: kind, Name: kind, Data: []byte(text)}))
}

// deliver ends a worker's run with a commit, and has a reviewer approve that.
func (h hand) deliver(run, commit string) {
	for i, output := range []string{`{"status": "ready_for_review"}`, `{"status": "approved", "criteria_review": [{"criterion": "1", "result": "pass"}]}`} {
		if i > 0 {
			run = h.claim()
		}
		h.keep(run, backlog.Diff, "diff --git a/x b/x\nold mode 100644\nnew mode 100755\n--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+"+commit+"\n")
		_, err := h.Submit(h.t.Context(), run, backlog.Result{
			Answer:   json.RawMessage(`{"ok": true, "output": ` + output + `}`),
			Checkout: &backlog.Checkout{Branch: "work", Target: "main", Commit: commit},
			Routing:  backlog.Routing{Profile: "gemini", Backend: "acp", Coverage: "asks", Source: "policy", Reason: "it knows Go"},
		})
		h.r.Must(err)
	}
}

func TestBrowserFollowsARunAndLandsOnlyWhatItShowed(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.InitRepository()
	b.eval(`(window.notes = [], document.hasFocus = () => false, dispatchEvent(new Event("blur")), localStorage.setItem("agentboard.notifications", "on"),
		window.Notification = class extends EventTarget { static permission = "granted"; close() {} constructor(title, {body}) { super(); notes.push(title + ": " + body) } })`)
	id := r.AddTask("Work", backlog.Patch{Criteria: &[]string{"it works"}})
	r.ActOn(id, backlog.Action{Name: "move", To: "ready"})
	worker, err := r.Operator().Enlist(t.Context(), backlog.Presence{})
	r.Must(err)
	h := hand{worker, t, r}
	run, long := h.claim(), "first\n"+strings.Repeat("more\n", 2000)
	h.keep(run, backlog.Transcript, long)
	b.eval(`location.hash = %s`, "task="+run)
	b.opensTask("Work")
	b.press("]]")
	b.sees(".transcript", "End of the transcript")
	h.keep(run, backlog.Transcript, long+"\x1b[2J<i>last</i>\n")
	b.sees(".transcript", "ESC[2J<i>last</i>")
	b.click("[name=whole]")
	b.sees(".transcript", "first")

	h.deliver(run, "aaaa")
	b.sees(".run", "Partly gated")
	b.sees(".run .facts", "The router · it knows Go")
	b.until(`notes.join() === "A task waits to be landed: Work"`)
	b.startAction("l")
	b.sees("dialog .line-added", "aaaa")
	b.sees("dialog .line-header", "new mode 100755")
	r.ActOn(id, backlog.Action{Name: "request-changes", Reason: "again"})
	h.deliver(h.claim(), "bbbb")
	b.until(`notes.length === 2`)
	b.sees("dialog .review-message", "has changed meanwhile")
	b.press("l" + kb.Escape)
	equal(t, "approved on an old diff", r.Task(id).Card.Schedule.Approved, false)
	b.startAction("l")
	b.sees("dialog .line-added", "bbbb")
	b.confirmDialog()
	r.Until("the approval", func() bool { return r.Task(id).Card.Schedule.Approved })
}

func TestBrowserShowsALongBacklogInSpanishOnAPhone(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	for i := range 45 {
		r.AddTask(fmt.Sprint("Tarea ", i, " ", strings.Repeat("x", 200)), backlog.Patch{})
	}
	b.eval(`localStorage.setItem("agentboard.language", "es")`)
	b.do(chromedp.EmulateViewport(390, 800), chromedp.Navigate(r.URL()+"/?view=tasks"))
	b.column(backlog.Inbox, "No hay ningún worker")
	b.counts(".task-column .card", 30)
	b.eval(`document.querySelector("[data-view=tasks] .search").focus()`)
	b.press("44")
	b.counts(".task-column .card", 1)
	b.press(kb.Backspace + kb.Backspace)
	b.sees(".task-column [name=more]", "15 más")
	b.eval(`document.querySelector(".task-column [name=more]").click()`)
	b.counts(".task-column .card", 45)
	b.press(kb.Escape + kb.ArrowDown + kb.ArrowDown + kb.Enter)
	b.opensTask("Tarea 1 ")
	b.click(".task-controls [name=edit]")
	b.sees("dialog", "Criterios de aceptación")
	const overflows = `[...document.querySelectorAll("html, .task-columns, .task-panel, .task-panel .panel-body, dialog, .form-parts")]
		.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.className || e.tagName)`
	equal(t, "what scrolls sideways", b.eval(overflows), "")
}

// BenchmarkTaskView measures, among 10,000 tasks, the time until the view, a change and a search have been painted.
func BenchmarkTaskView(b *testing.B) {
	r, page := openBoard(b)
	var records []*backlog.Record
	for i := range 10_000 {
		status := []backlog.Status{backlog.Inbox, backlog.Ready, backlog.Blocked, backlog.Done}[i%4]
		task := backlog.Task{ID: fmt.Sprint("t", i), Title: fmt.Sprint("Move module ", i), Goal: strings.Repeat("word ", 100), Status: status, Priority: backlog.Low}
		records = append(records, &backlog.Record{Task: task})
	}
	for batch := range slices.Chunk(records, 200) {
		_, err := r.Tasks().Import(b.Context(), backlog.Import{Project: r.Project, Records: batch})
		r.Must(err)
	}
	page.eval(watchFrames)
	timed := func(text string, act func()) float64 {
		page.eval(`void (window.painted = seen(".task-columns", %s))`, text)
		began := time.Now()
		act()
		page.eval("painted")
		return float64(time.Since(began).Milliseconds())
	}
	opening := timed("Move module", func() { page.press("2") })
	var changing float64
	for b.Loop() {
		title := fmt.Sprint("Urgent ", changing)
		changing += timed(title, func() { r.AddTask(title, backlog.Patch{Priority: new(backlog.Critical)}) })
	}
	page.press("/")
	page.until(`document.activeElement.matches(".search")`)
	b.ReportMetric(timed("module 5000", func() { page.press("5000") }), "search-ms")
	b.ReportMetric(opening, "open-ms")
	b.ReportMetric(changing/float64(b.N), "change-ms")
}
