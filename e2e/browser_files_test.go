//go:build e2e

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"agentboard/board"
	"agentboard/internal/rig"
)

// serveStatic serves the page from a folder of a plain web server, with the files of dir under data/.
func serveStatic(t *testing.T, dir string) string {
	mux := http.NewServeMux()
	mux.Handle("/pages/", http.StripPrefix("/pages/", http.FileServerFS(board.Files)))
	mux.Handle("/pages/data/", http.StripPrefix("/pages/data/", http.FileServer(http.Dir(dir))))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/pages/"
}

func (b *tab) showsSixColumns() {
	b.t.Helper()
	b.until(`document.querySelectorAll(".column:has(.card)").length === 6`)
	b.sees(".demo", "simulated")
}

func (b *tab) offersNoControl() {
	b.t.Helper()
	b.sees(".link", "Read-only")
	const controls = "#approve, #deny, [name=halt], [name=raise], [name=pause], [name=accept]"
	equal(b.t, "controls", b.eval(`[...document.querySelectorAll(%s)].filter((e) => e.checkVisibility()).length`, controls), "0")
}

func TestBrowserShowsFilesWithNoBroker(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	root := serveStatic(t, r.Project)
	b := openBrowser(t, root, "404")
	b.showsSixColumns()
	b.sees(".band-file", "Simulated agents")
	b.sees(".evidence .line", "")
	b.click("[data-column=review] .card-open")
	b.sees(".changes .line-added", "")
	b.offersNoControl()

	// As Q Agent Board saves it, and then as Notepad does.
	const old = `{"state": {"agents": [
		{"sid": "a", "id": 1, "kind": "auditor", "col": "working", "job": "Old <b>card", "model": "opus", "tokens": 1200, "parentId": null},
		{"sid": "b", "id": 2, "col": "working", "job": ["no", "text"], "tokens": "many", "parentId": 1, "held_by": 7}, null
	], "stats": {"spawned": 2}}, "requests": {}, "counters": {}}`
	r.Write("state.json", "\ufeff"+strings.ReplaceAll(old, "\n", "\r\n"))
	b.do(chromedp.Navigate(root + "?feed=data/state.json"))
	b.lists(".card h3", "Old <b>card", "Agent 2", "Agent 0")
	b.lists(".nested h3", "Agent 2")
	b.lists("[data-sid=a] .cost", "unpriced")
	b.offersNoControl()
	r.Write("state.json", `{"agents": [`)
	b.sees(".banner", "data/state.json cannot be shown: it is not JSON")
	const again = `{"agents": [{"sid": "a", "col": "done", "job": "Saved again"}]}`
	r.Write("state.json", "\xff\xfe"+strings.Join(strings.Split(again, ""), "\x00")+"\x00") // UTF-16
	b.lists("[data-column=done] h3", "Saved again")
	b.counts(".banner", 0)

	b.do(chromedp.Navigate(root + "?feed=data/missing.json"))
	b.sees(".banner", "HTTP 404")
	b.counts(".card", 0)
}

func TestBrowserExportsABoardAndOpensIt(t *testing.T) {
	t.Parallel()
	r, b := openBoard(t)
	const secret = "hunter2hunter2"
	r.Hook("UserPromptSubmit", fields{"prompt": "Call the service"}).Output()
	r.Hook("PreToolUse", rig.Bash("./send --password="+secret), rig.Interactive)
	b.offers(secret)
	devtools(b, chromedp.CallBrowser, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: r.UserHome})
	b.click("[popovertarget=menu]")
	b.click("[name=export]")
	saved := filepath.Join(r.UserHome, "board-state.json")
	r.Until("the download", func() bool {
		text, _ := os.ReadFile(saved)
		if strings.Contains(string(text), secret) {
			t.Fatalf("the export holds a secret: %s", text)
		}
		return len(text) > 0
	})

	b.do(chromedp.Navigate(r.URL() + "/?feed=board-state.json"))
	b.sees("[data-column=needs] .card", "Call the service")
	b.offersNoControl()

	b.do(chromedp.Navigate(r.URL() + "/?demo"))
	b.showsSixColumns()
	devtools(b, chromedp.Call, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	b.click("[name=choose]")
	b.do(chromedp.SetUploadFiles("input[type=file]", []string{saved}))
	b.lists(".card h3", "Call the service")
	b.sees(".evidence", "./send")
	b.sees(".band-file", "board-state.json")
	b.press("a")
	equal(t, "requests that still wait", len(r.Pending()), 1)
}
