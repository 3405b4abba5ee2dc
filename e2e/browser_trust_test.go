//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const reviewedFile = ".agentboard/policy.json"

// allowing returns a policy with one line for each command that it allows.
func allowing(commands ...string) string {
	var text strings.Builder
	for _, command := range commands {
		text.WriteString(`{"command": "` + command + `", "decision": "allow"},` + "\n")
	}
	return "{\"rules\": [\n" + text.String() + `{"command": "curl", "decision": "deny"}]}`
}

func TestBrowserTrustsAProject(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	b.tolerated = []string{"409"}
	b.press("4")
	b.sees(".listing .empty", "No project has rules")
	r.Write(reviewedFile, allowing("touch", "mkdir", "tee"))
	r.Hook("SessionStart", nil).Output()
	r.Hook("UserPromptSubmit", fields{"prompt": "Tidy the notes"}).Output()
	b.sees(".tabs [name=projects] .count", "1")
	b.sees(".project", "Not trusted")

	b.press(kb.Tab + kb.Enter)
	b.canConfirm()
	equal(t, "the file", b.lines("dialog .line"), allowing("touch", "mkdir", "tee"))
	b.press(kb.Enter) // the button does not have the focus
	b.canConfirm()
	b.press(kb.Tab + kb.Tab + kb.Enter)
	b.sees(".project .chip", "Trusted")
	equal(t, "the count", b.lines(".tabs [name=projects] .count"), "")
	commandOf(r, "s", "touch first").Expect("allow", "")

	r.Write(reviewedFile, allowing("cp", "mkdir", "mv"))
	r.Write(".agentboard/config.json", `{"preset": "standard"} // `+"\u202eluferac")
	b.click(".tabs [name=projects]")
	b.sees(".project .chip", "Changed")
	b.click("[name=review]")
	b.canConfirm()
	equal(t, "files", b.lines("dialog .block-label"), "config.json (new file)\npolicy.json")
	b.sees("dialog .line-added", "U+202Eluferac")
	equal(t, "changes", b.lines("dialog .block:last-child .line"), `@@ -1,5 +1,5 @@
 {"rules": [
-{"command": "touch", "decision": "allow"},
+{"command": "cp", "decision": "allow"},
 {"command": "mkdir", "decision": "allow"},
-{"command": "tee", "decision": "allow"},
+{"command": "mv", "decision": "allow"},
 {"command": "curl", "decision": "deny"}]}`)

	r.Write(reviewedFile, allowing("unseen"))
	b.click("dialog [name=confirm]")
	b.sees(".toast-urgent", "changed since you read them")
	b.sees(".project .chip", "Changed")
	b.click("[name=review]")
	b.sees("dialog .line-added", "unseen")
	b.press(kb.Escape)

	b.counts("dialog", 0)
	b.click("[name=distrust]")
	b.click("dialog [name=confirm]")
	b.sees(".project .chip", "Not trusted")
	queueUp(r, b, "asks-again")
}

func TestBrowserTrustsOnlyWhatWasShown(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	r.Write(reviewedFile, `{"rules": [`)
	r.Hook("UserPromptSubmit", fields{"prompt": "Tidy the notes"}).Output()
	b.click(".tabs [name=projects]")
	b.sees(".project .problem", "policy.json:1:")
	b.click("[name=review]")
	b.sees(".review-message", "problems are fixed")
	b.press(kb.Escape)
	b.counts("dialog", 0) // a closed one leaves the page only with a later frame

	// Blank lines must not push a rule out of sight, on this part or onto the next.
	r.Write(reviewedFile, strings.Repeat("\n", 600)+allowing("touch"))
	b.click(".tabs [name=projects]")
	b.counts(".project .problem", 0)
	b.click("[name=review]")
	const toTheEnd = `document.querySelector(".review-body").scrollTop = 1e6`
	b.sees(".review-message", "Read to the end")
	b.until(`(` + toTheEnd + `, ((e) => document.elementFromPoint(e.getBoundingClientRect().x + 9, e.getBoundingClientRect().y + 9) === e)(document.querySelector("dialog .block-onward")))`)
	b.click("dialog .block-onward")
	b.sees("dialog .pager", "Part 2 of 2")
	b.eval(`new Promise((done) => setTimeout(done, 700))`) // longer than the dialog's guard
	b.click("dialog [name=confirm]")
	b.sees(".review-message", "Read to the end")
	b.eval(toTheEnd)
	b.canConfirm()
	b.click("dialog [name=confirm]")
	b.sees(".project .chip", "Trusted")

	b.click("[name=review]")
	b.sees("dialog h2", "This project's files")
	b.eval(`document.querySelector("[name=sign-out]").click()`)
	b.counts("dialog, .project", 0)
}
