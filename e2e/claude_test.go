//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

const dialog = "Do you want to"

func TestClaudeAcceptsThePlugin(t *testing.T) {
	c := newClaude(t, rig.New(t), nil)
	for _, manifest := range []string{"plugin.json", "marketplace.json"} {
		cmd := exec.Command(c.path, "plugin", "validate", "--strict", filepath.Join(reference.Root(t), ".claude-plugin", manifest))
		cmd.Env = c.env
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", manifest, err, output)
		}
	}
}

func TestClaudeReadsUnaskedAndWritesWhenApproved(t *testing.T) {
	r := rig.Start(t)
	r.Write("notes.txt", "the needle\n")
	c := newClaude(t, r, doing(
		fakeapi.Use{Tool: "Read", Input: fields{"file_path": r.Project + "/notes.txt"}},
		runs("ls && grep -n needle notes.txt | head -1"),
		writes(r, "approved.txt"), writes(r, "denied.txt"),
	))
	wait := c.headless("default")
	request := r.AwaitPending(1)[0]
	equal(t, "the first request", request.Detail, r.Project+"/approved.txt")
	equal(t, "written before the approval", c.exists("approved.txt"), false)
	r.Decide(request.ID, "allow", "")
	r.Decide(r.AwaitPending(1)[0].ID, "deny", "keep notes in the wiki")
	wait()

	c.expectTold(mainKey, 0, "the needle")
	c.expectTold(mainKey, 1, "1:the needle")
	c.expectTold(mainKey, 3, "keep notes in the wiki")
	equal(t, "the approved file exists", c.exists("approved.txt"), true)
	equal(t, "the denied file exists", c.exists("denied.txt"), false)
	equal(t, "log", r.Story(), "call pass preset, call allow preset, call ask preset, decision allow operator, call ask preset, decision deny operator")
	equal(t, "the card's state", r.Cards()[request.Sid].State, "finished")
}

func TestClaudeStartsTheBrokerAndIsRefusedWithNobodyThere(t *testing.T) {
	r := rig.New(t)
	c := newClaude(t, r, doing(writes(r, "new.txt")))
	c.headless("acceptEdits")()
	c.expectTold(mainKey, 0, "no operator is connected")
	equal(t, "the file exists", c.exists("new.txt"), false)
	equal(t, "the broker outlives the session", r.Broker().OnDemand, true)
}

func TestClaudeWithNoBrokerDoesNotWrite(t *testing.T) {
	r := rig.New(t)
	r.Write(r.Home.Database(), "this is no database, so the broker cannot start")
	c := newClaude(t, r, doing(runs("echo still reading"), writes(r, "new.txt")))
	c.headless("acceptEdits")()
	c.expectTold(mainKey, 0, "still reading")
	c.expectTold(mainKey, 1, "the broker is not running")
	equal(t, "the file exists", c.exists("new.txt"), false)
}

func TestClaudeInShadowModeIsUnchanged(t *testing.T) {
	for mode, written := range map[string]bool{"acceptEdits": true, "default": false} {
		r := rig.Start(t)
		r.Configure("config.json", `{"mode": "shadow"}`)
		r.Configure("policy.json", `{"rules": [{"path": "a.txt", "decision": "deny"}, {"path": "b.txt", "decision": "allow"}]}`)
		c := newClaude(t, r, doing(writes(r, "a.txt"), writes(r, "b.txt"), writes(r, "c.txt")))
		c.headless(mode)()
		for _, name := range []string{"a.txt", "b.txt", "c.txt"} {
			equal(t, name+" exists under "+mode, c.exists(name), written)
		}
		equal(t, "log", r.Story(), "call deny policy, call allow policy, call ask preset")
	}
}

func TestClaudeCarriesOnAfterTheBrokerIsKilled(t *testing.T) {
	r := rig.Start(t)
	c := newClaude(t, r, doing(writes(r, "new.txt")))
	wait := c.headless("default")
	id := r.AwaitPending(1)[0].ID
	r.Kill()
	equal(t, "the request", r.AwaitPending(1)[0].ID, id)
	r.Decide(id, "allow", "")
	wait()
	equal(t, "the file exists", c.exists("new.txt"), true)
}

// answerDialog presses a key until the dialog takes it. A new one ignores keys for a moment.
func (term *terminal) answerDialog(key, about string) {
	term.t.Helper()
	term.Until("the dialog to close", func() bool {
		term.run("send-keys", key)
		for range 100 {
			if time.Sleep(20 * time.Millisecond); !term.shows(dialog + " " + about) {
				return true
			}
		}
		return false
	})
}

func TestClaudeTerminalAndBoardRace(t *testing.T) {
	r := rig.Start(t)
	term := newClaude(t, r, doing(writes(r, "one.txt"), writes(r, "two.txt"), writes(r, "three.txt"), writes(r, "four.txt"))).interactive("acceptEdits")
	term.submit(mainKey)
	both := func(name string) string {
		term.await(dialog + " create " + name)
		return r.AwaitPending(1)[0].ID
	}

	r.Decide(both("one.txt"), "allow", "")
	r.Decide(both("two.txt"), "deny", "one file is enough")
	term.expectTold(mainKey, 1, "one file is enough")

	third := both("three.txt")
	term.answerDialog("1", "create three.txt")
	r.Until("the board to clear", func() bool { return r.Request(third).Status == "terminal" })

	both("four.txt")
	term.answerDialog("Escape", "create four.txt")
	r.AwaitPending(0)

	for name, want := range map[string]bool{"one.txt": true, "two.txt": false, "three.txt": true, "four.txt": false} {
		equal(t, name+" exists", term.exists(name), want)
	}
	const story = "call ask preset, decision allow operator, outcome allow host, call ask preset, decision deny operator, outcome deny host, " +
		"call ask preset, decision allow terminal, call ask preset, "
	if got := r.Story(); !strings.HasPrefix(got, story) {
		t.Errorf("log:\n got %s\nwant %s...", got, story)
	}
}

func TestClaudeSubagentWaitsForTheBoardThenTheTerminal(t *testing.T) {
	r := rig.Start(t)
	scripts := doing(delegates("script-helper"))
	scripts["script-helper"] = fakeapi.Script{{writes(r, "one.txt")}, {writes(r, "two.txt")}}
	term := newClaude(t, r, scripts).interactive("default")
	r.Post("/api/presence", fields{"viewer": "v", "watching": true})
	term.submit(mainKey)

	request := r.AwaitPending(1)[0]
	r.Until("the subagent's task", func() bool { return r.Cards()[request.Sid].Job == "Do script-helper" })
	equal(t, "a dialog while the board is watched", term.shows(dialog), false)
	r.Decide(request.ID, "allow", "")
	r.AwaitPending(1)
	r.Post("/api/presence", fields{"viewer": "v", "watching": false})
	term.await(dialog + " create two.txt")
	term.answerDialog("1", "create two.txt")
	r.Until("the subagent to finish", func() bool { return r.Cards()[request.Sid].State == "finished" })
	equal(t, "both files exist", term.exists("one.txt") && term.exists("two.txt"), true)
}

func TestClaudeBoardCommand(t *testing.T) {
	r := rig.New(t)
	opened, opener := filepath.Join(t.TempDir(), "opened"), filepath.Join(t.TempDir(), "browser")
	r.Write(opener, "#!/bin/sh\nprintf %s \"$1\" > '"+opened+"'\n")
	r.Must(os.Chmod(opener, 0o700))
	r.Serve("BROWSER=" + opener)
	term := newClaude(t, r, nil).interactive("default")
	term.submit("/board")
	term.await("The board is opening")

	link, err := os.ReadFile(opened)
	r.Must(err)
	_, code, _ := strings.Cut(string(link), "/#code=")
	token := r.Agent("POST", "/api/login", fields{"code": code})["token"].(string)
	status, _ := r.Send("GET", "/api/state", nil, "X-Operator-Token", token)
	equal(t, "status with the browser's token", status, 200)
	equal(t, "calls to the model", term.api.Responses(""), 0)
	r.Must(filepath.WalkDir(r.UserHome, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.Type().IsRegular() {
			if content, _ := os.ReadFile(path); strings.Contains(string(content), code) {
				t.Errorf("the code is in %s", path)
			}
		}
		return nil
	}))

	r.Must(os.Remove(opener))
	term.submit("/board")
	term.await("in another terminal")
}
