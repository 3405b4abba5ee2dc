//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"agentboard/internal/rig"
)

// queueUp makes one agent wait on "touch NAME" for each name, in order.
func queueUp(r *rig.Rig, b *tab, names ...string) []*rig.Hook {
	hooks := make([]*rig.Hook, len(names))
	for i, name := range names {
		hooks[i] = r.Hook("PreToolUse", rig.With(rig.Bash("touch "+name), "tool_use_id", name), rig.Interactive)
		b.sees(".row", "touch "+name)
	}
	return hooks
}

func TestBrowserApprovesAndDenies(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hook := queueUp(r, b, "first")[0]
	b.offers("touch first")
	equal(t, "title", b.eval("document.title"), "(1) agentboard")
	equal(t, "row", b.lines(".row-what .mono"), "touch first")
	equal(t, "the hook waits", hook.Waiting(), true)
	b.click("#approve")
	hook.Expect("allow", "")
	b.sees(".decision", "Approved")

	hook = queueUp(r, b, "second")[0]
	b.offers("touch second")
	b.press("d" + "add a draft and ask again" + kb.Enter) // the reason's letters are no shortcuts
	hook.Expect("deny", "add a draft and ask again")
	b.sees(".decision", "add a draft and ask again")
	b.sees(".inbox", "No requests waiting")
	b.counts(".row", 0)
	equal(t, "title", b.eval("document.title"), "agentboard")
	equal(t, "log", r.Story(), "login allow gate, call ask preset, decision allow operator, call ask preset, decision deny operator")
}

func TestBrowserShowsTheWholeCall(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	show := func(call fields, text string) *rig.Hook {
		t.Helper()
		hook := r.Hook("PreToolUse", call, rig.Interactive)
		b.offers(text)
		return hook
	}
	deny := func(hook *rig.Hook) {
		t.Helper()
		b.click("#deny")
		hook.Expect("deny", "")
	}

	// The emoji takes two UTF-16 units and four bytes, so a highlight counted in any other way is misplaced.
	command := "echo 🙂 " + strings.Repeat("padding", 500) + "\nls && rm -rf old"
	description := strings.Repeat("longer than a note ", 10)
	hook := show(rig.Tool("Bash", fields{"command": command, "description": description}), "rm -rf old")
	equal(t, "command", b.lines("[data-kind=command] .line"), command)
	equal(t, "highlight", b.lines("mark"), "rm -rf old")
	equal(t, "it runs off to the side", b.eval(`[...document.querySelectorAll(".line")].some((e) => e.scrollWidth > e.clientWidth)`), "false")
	b.sees("[data-kind=json]", description)
	b.sees(".request .chip", "Destructive")
	b.sees(".facts", r.Project)
	b.sees(".more-below", "")
	deny(hook)

	hook = show(rig.Bash("touch 'a\x1b[2Kb\u202ec\u200bd'"), "touch")
	equal(t, "invisible characters", b.lines(".code .invisible"), "ESC\nU+202E\nU+200B")
	deny(hook)

	r.Write("list.txt", "one\ntwo\nthree\n")
	hook = show(rig.Tool("Edit", fields{"file_path": r.Project + "/list.txt", "old_string": "two", "new_string": "2\n2.5"}), "2.5")
	equal(t, "diff", b.lines("[data-kind=diff] .line"), "@@ -1,3 +1,4 @@\n one\n-two\n+2\n+2.5\n three")
	equal(t, "added", b.lines(".line-added"), "+2\n+2.5")
	equal(t, "removed", b.lines(".line-removed"), "-two")
	equal(t, "file", b.lines(".block-label"), r.Project+"/list.txt")
	equal(t, "row", b.lines(".row[aria-selected=true] .mono"), "list.txt")
	deny(hook)

	var script []string
	for i := range 1000 {
		script = append(script, fmt.Sprint("touch file-", i))
	}
	hook = show(rig.Bash(strings.Join(script, "\n")), "file-0")
	var parts []string
	for part := range 3 {
		b.sees(".pager", fmt.Sprintf("Part %d of 3", part+1))
		parts = append(parts, b.lines(".line"))
		b.click(".pager [name=next]")
	}
	equal(t, "the parts make up the script", strings.Join(parts, "\n") == strings.Join(script, "\n"), true)
	deny(hook)
}

func TestBrowserAnswersEachRequestOfAnAgent(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "first", "second", "third")
	b.sees(".card", "3 requests")
	b.counts(".card", 1)
	equal(t, "queue", b.lines(".row-what .mono"), "touch first\ntouch second\ntouch third")
	b.offers("touch first")

	b.press("j")
	b.offers("touch second")
	b.press("a")
	hooks[1].Expect("allow", "")
	b.sees(".card", "2 requests")
	b.offers("touch third")
	b.press("k")
	b.offers("touch first")
	b.press("d" + kb.Enter)
	hooks[0].Expect("deny", "")

	b.offers("touch third")
	hooks[2].Cancel()
	b.sees(".decision", "Withdrawn")
	b.counts(".row", 0)
}

// Each slip here would approve a request. That the request can then still be denied shows that it did not.
func TestBrowserSlipAnswersOneRequest(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	hooks := queueUp(r, b, "clicked", "after-click", "pressed", "after-press", "too-soon", "mid-word")
	stillOpen := func(hook *rig.Hook) {
		t.Helper()
		b.click("#deny")
		hook.Expect("deny", "")
	}

	b.offers("touch clicked")
	b.click("#approve")
	b.offers("touch after-click") // the slowest double click: the next request is ready for an answer
	b.click("#approve", chromedp.ClickCount(2))
	hooks[0].Expect("allow", "")
	stillOpen(hooks[1])

	b.offers("touch pressed")
	b.press("a")
	b.offers("touch after-press")
	b.hold("a")
	hooks[2].Expect("allow", "")
	b.eval(`new MutationObserver((_, observer) => {
		if (!document.querySelector(".evidence").textContent.includes("too-soon")) return;
		observer.disconnect();
		document.querySelector("#approve").click();
	}).observe(document.body, {childList: true, subtree: true})`)
	stillOpen(hooks[3])

	b.offers("touch too-soon")
	stillOpen(hooks[4])

	b.offers("touch mid-word")
	b.eval(`[..."cat"].forEach((key) => dispatchEvent(new KeyboardEvent("keydown", {key})))`) // at once, however busy the machine
	stillOpen(hooks[5])
}

func TestBrowserKeepsTheOperatorsPlace(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	first := queueUp(r, b, "first")[0]
	b.offers("touch first")
	b.press(kb.Enter)
	b.counts("[data-expanded=true]", 1)
	b.press(kb.Escape)
	b.counts("[data-expanded=false]", 1)

	place := func() string {
		return b.eval(`[document.activeElement.id, document.querySelector("#approve").getBoundingClientRect().y]`)
	}
	b.press("d" + "meant for the first")
	before := place()
	second := queueUp(r, b, "second")[0]
	equal(t, "the focus and the button after an arrival", place(), before)

	first.Cancel()
	b.sees(".answer-message", "Withdrawn")
	b.press(kb.Enter + kb.Escape) // too late for the first, and not for the second
	b.offers("touch second")
	equal(t, "reason", b.eval(`document.querySelector("#reason").value`), "")
	b.click("#approve")
	second.Expect("allow", "")
}

func TestBrowserSaysWhenTheTerminalWasFirst(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.Configure("config.json", `{"approval_routing": "both"}`)
	prompt, _ := openDialog(r)
	b.offers("touch notes.txt")
	b.sees(".answer-message", "The first answer wins")
	b.click("#deny")
	prompt.Expect("deny", "")
	b.sees(".decision", "Denied, unconfirmed")
	r.Hook("PostToolUse", touch).Output()
	b.sees(".decision", "Denied, but it ran")
	b.sees(".toast-urgent", "touch notes.txt")
}
