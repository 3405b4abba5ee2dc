//go:build e2e

package e2e

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"agentboard/internal/rig"
)

var record = flag.Bool("record", false, "save the demo as board/assets/demo.json and the pictures in docs/img")

// openDemo starts the demo, and returns a rig for its broker and a browser that shows it.
func openDemo(t *testing.T) (*rig.Rig, *tab) {
	r, stage := rig.New(t), rig.New(t)
	scratch, pace := t.TempDir(), "100ms"
	if *record {
		scratch, pace = "/tmp", "1500ms" // the folder's name shows in the pictures
	}
	others, _ := filepath.Glob(scratch + "/agentboard-demo-*/home")
	demo := r.Command("demo", "--print", "--pace", pace)
	demo.Env = append(demo.Env, "TMPDIR="+scratch, "AGENT_BOARD_OP_TOKEN="+rig.Token)
	r.Must(demo.Start())
	t.Cleanup(func() { _ = demo.Process.Signal(os.Interrupt); _ = demo.Wait() })
	r.Until("the demo's home", func() bool {
		homes, _ := filepath.Glob(scratch + "/agentboard-demo-*/home")
		homes = slices.DeleteFunc(homes, func(home string) bool { return slices.Contains(others, home) })
		return len(homes) == 1 && stage.UseHome(homes[0])
	})
	return stage, openBrowser(t, stage.URL()+"/#token="+rig.Token)
}

func TestBrowserDemoFillsEveryColumn(t *testing.T) {
	t.Parallel()
	stage, b := openDemo(t)
	b.counts(".row", 5)
	b.counts("[data-column=review] .card", 2)
	b.showsSixColumns()
	b.sees(".nested .card-role", "Research")
	b.sees(".nested .cost", "€")
	b.sees(".card .estimate", "≈")
	if *record {
		recordDemo(stage, b)
	}
	b.click(".tabs [name=tasks]")
	b.sees("[data-column=task-landing]", "Simulated")
	if *record {
		b.choose("theme", "light")
		picture(stage, b, "tasks.png")
	}
	b.click(".tabs [name=capital]")
	b.sees(".capital .chip", "Simulated figures")
	b.sees("[data-chart=prompts] .marks rect", "")
	b.click("[name=fleet]")
	b.lists(".chains .decision-verdict", "Intact", "Intact", "Intact")
	b.counts(".chart-empty:not([hidden])", 0)
	if *record {
		b.choose("theme", "light")
		b.do(chromedp.EmulateViewport(1600, 1130, chromedp.EmulateScale(1.5)))
		picture(stage, b, "capital.png")
	}
}

func picture(stage *rig.Rig, b *tab, name string) {
	b.eval(`new Promise((shown) => setTimeout(shown, 1200))`) // for the totals to catch up
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	stage.Must(err)
	stage.Write(repository(stage, "docs/img/"+name), string(image))
}

func recordDemo(stage *rig.Rig, b *tab) {
	b.do(chromedp.EmulateViewport(1600, 900, chromedp.EmulateScale(1.5)))
	b.until(`document.querySelectorAll("[data-column=done] .card").length >= 3`)
	b.eval(`[...document.querySelectorAll(".row")].find((e) => e.textContent.includes("git push")).click()`)
	b.offers("git push")
	picture(stage, b, "board.png")
	saveDemo(stage)
	b.eval(`[...document.querySelectorAll("[data-column=review] .card")].find((e) => e.textContent.includes("2 files")).click()`)
	b.choose("theme", "dark")
	b.choose("lanes", "unit")
	picture(stage, b, "agent.png")
}

func repository(r *rig.Rig, name string) string {
	path, err := filepath.Abs(filepath.Join("..", name))
	r.Must(err)
	return path
}

// saveDemo writes what the page shows when it has no broker.
func saveDemo(stage *rig.Rig) {
	get := func(path string) (reply fields) {
		stage.Get(path, &reply)
		return reply
	}
	board := get("/api/state")
	var requests, changes []any
	for _, request := range stage.Pending() {
		requests = append(requests, get("/api/requests/"+request.ID))
	}
	for sid := range stage.Cards() {
		for _, change := range get("/api/agent?sid=" + sid)["changes"].([]any) {
			changes = append(changes, rig.With(change.(fields), "sid", sid))
		}
	}
	entries := get("/api/history?all=1&limit=500")["entries"].([]any)
	for _, entry := range entries {
		for _, unused := range []string{"hash", "prev", "payload_hash", "deployment", "effects", "role", "model", "unit", "profile", "agent_type", "kind"} {
			delete(entry.(fields), unused)
		}
	}
	text, err := json.Marshal(rig.With(board, "demo", true, "now", time.Now().Unix(), "requests", requests, "changes", changes, "entries", entries, "configs", get("/api/profiles")["configs"]))
	stage.Must(err)
	stage.Write(repository(stage, "board/assets/demo.json"), strings.ReplaceAll(string(text), filepath.Dir(string(stage.Home)), "/demo")+"\n")
}
