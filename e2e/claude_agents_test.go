//go:build e2e

package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/cost"
	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
	"agentboard/internal/roster"
)

// Each subagent marks its start and end in one file, which shows how many were
// at work at once whatever the broker says.
func TestClaudeSubagentsKeepToTheLimitWithTrueUsage(t *testing.T) {
	r := rig.Start(t)
	r.Configure("config.json", `{"wip_limit": 2, "preset": "standard"}`)
	scripts := map[string]fakeapi.Script{mainKey: {nil}}
	for _, letter := range "abcdef" {
		key := "script-sub-" + string(letter)
		scripts[mainKey][0] = append(scripts[mainKey][0], delegates(key))
		scripts[key] = fakeapi.Script{{runs("echo +1 >> marks")}, {runs("sleep 1")}, {runs("echo -1 >> marks")}}
	}
	c := newClaude(t, r, scripts)
	wait := c.headless("default")
	mostWorking, sawQueue := 0, false
	r.Until("every subagent to finish", func() bool {
		count := map[string]int{}
		for _, card := range r.Cards() {
			if card.ParentSid != "" {
				count[card.Column]++
			}
		}
		mostWorking, sawQueue = max(mostWorking, count["working"]), sawQueue || count["queued"] > 0
		return count["review"] == 6
	})
	wait()
	equal(t, "most subagents in Working, and whether any was queued", fmt.Sprint(mostWorking, sawQueue), "2 true")
	atWork, most := 0, 0
	for mark := range strings.FieldsSeq(c.read("marks")) {
		step, _ := strconv.Atoi(mark)
		atWork += step
		most = max(most, atWork)
	}
	equal(t, "marks, and most at work by them", fmt.Sprint(len(strings.Fields(c.read("marks"))), most), "12 2")

	equal(t, "cards", len(r.Cards()), 7)
	r.Until("each card to have the tokens that the API reported", func() bool {
		for _, card := range r.Cards() {
			n := int64(c.api.Responses(strings.TrimPrefix(card.Job, "Do ")))
			want := cost.Tokens{Input: n * fakeapi.InputTokens, Output: n * fakeapi.OutputTokens, CacheRead: n * fakeapi.CacheReadTokens, CacheWrite5m: n * fakeapi.CacheWriteTokens}
			if n == 0 || card.Usage != want || card.Cost == 0 || card.Estimated {
				return false
			}
		}
		return true
	})
}

func TestClaudeNestedSubagentsDoNotDeadlock(t *testing.T) {
	r := rig.Start(t)
	r.Configure("config.json", `{"wip_limit": 1}`)
	waitsFor := func(key string) fakeapi.Use {
		use := delegates(key)
		use.Input["run_in_background"] = false
		return use
	}
	scripts := doing(waitsFor("script-middle"))
	scripts["script-middle"], scripts["script-inner"] = fakeapi.Script{{waitsFor("script-inner")}}, fakeapi.Script{{runs("echo innermost")}}
	c := newClaude(t, r, scripts)
	c.headless("default")()
	c.expectTold("script-inner", 0, "innermost")
	byJob := map[string]roster.Card{}
	for _, card := range r.Cards() {
		byJob[card.Job] = card
	}
	equal(t, "the inner one's parent", byJob["Do script-inner"].ParentSid, byJob["Do script-middle"].Sid)
}

func TestClaudeStoppedAgentEndsItsTurn(t *testing.T) {
	r := rig.Start(t)
	term := newClaude(t, r, doing(writes(r, "one.txt"), writes(r, "two.txt"), writes(r, "three.txt"))).interactive("acceptEdits")
	term.submit(mainKey)
	term.await(dialog)
	r.Post("/api/control", fields{"sid": r.AwaitPending(1)[0].Sid, "action": "stop"})
	term.await("Resume it on the board")
	_, reachedThird := term.api.Result(mainKey, 2, 0)
	equal(t, "a file was written, or it went on", term.exists("one.txt") || term.exists("two.txt") || reachedThird, false)
}

func TestClaudeLeavesNoGhosts(t *testing.T) {
	r := rig.Start(t)
	term := newClaude(t, r, doing(runs("sleep 20; echo"))).interactive("default")
	awaitCards := func(want string) {
		t.Helper()
		r.Until("the cards "+want, func() bool {
			states := map[string]int{}
			for _, card := range r.Cards() {
				states[card.State]++
			}
			return fmt.Sprint(states) == want
		})
	}
	startSleeping := func() {
		before := len(r.Chain())
		term.submit(mainKey)
		r.Until("its call", func() bool { return len(r.Chain()) > before })
		term.await("sleep 20")
	}
	startSleeping()
	awaitCards("map[working:1]")
	term.run("send-keys", "Escape")
	term.await("Interrupted")
	awaitCards("map[idle:1]")

	term.submit("/compact")
	term.await("Compacted")
	awaitCards("map[idle:1]")

	term.submit("/clear")
	awaitCards("map[finished:1 idle:1]")

	startSleeping()
	r.Must(syscall.Kill(term.pid, syscall.SIGKILL))
	awaitCards("map[finished:2]")

	resumed := term.interactive("default", "--continue")
	awaitCards("map[finished:1 idle:1]")
	resumed.submit("/exit")
	awaitCards("map[finished:2]")
}

func TestClaudeRunInAShellDoesNotDeadlock(t *testing.T) {
	r := rig.Start(t)
	r.Configure("config.json", `{"wip_limit": 1}`)
	r.Configure("policy.json", `{"rules": [{"tool": "Bash", "decision": "allow"}]}`)
	scripts := doing(runs("sh inner.sh"))
	scripts["script-inner"] = fakeapi.Script{{runs("echo innermost")}}
	c := newClaude(t, r, scripts)
	r.Write("inner.sh", fmt.Sprintf("ANTHROPIC_API_KEY=%s '%s' -p script-inner --permission-mode default --plugin-dir '%s' </dev/null\n", dummyKey, c.path, c.plugin))
	c.headless("default")()
	c.expectTold("script-inner", 0, "innermost")
	byJob := map[string]roster.Card{}
	for _, card := range r.Cards() {
		byJob[card.Job] = card
	}
	equal(t, "cards", len(byJob), 2)
	equal(t, "the inner one's parent", byJob["script-inner"].ParentSid, byJob[mainKey].Sid)
}
