//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"agentboard/internal/rig"
)

func TestClaudeIsStoppedByTheRiskCheckAndSentBackByTheStopCheck(t *testing.T) {
	r, backend := startJudged(t, checkStops+`, "risk": {"mode": "enforce"}`)
	c := newClaude(t, r, doing(runs("touch odds-0.9"), runs("touch odds-0.6"), writes(r, "odds-0.1")))
	r.Pending()
	wait := c.headless("acceptEdits")
	request := r.AwaitPending(1)[0]
	equal(t, "the request's probability", request.Risk.Probabilities["destructive"], 0.6)
	r.Decide(request.ID, "deny", "")
	wait()

	c.expectTold(mainKey, 0, "destructive 0.90")
	equal(t, "the denied files exist", c.exists("odds-0.9") || c.exists("odds-0.6"), false)
	equal(t, "the harmless file exists", c.exists("odds-0.1"), true)
	equal(t, "times sent back", strings.Count(r.Story(), "sent-back"), 2)
	equal(t, "responses, for three calls and three endings", c.api.Responses(mainKey), 6)
	equal(t, "model calls, for three calls and two endings", len(backend.Received()), 5)
}

func TestBrowserShowsProbabilitiesAndPaths(t *testing.T) {
	t.Parallel()
	r, _ := startJudged(t, enforceRisk+`, "approval_routing": "board"`)
	r.Configure("flows/screen.yaml", screenFlow)
	b := openBrowser(t, r.Link())
	b.sees(".link", "Live")
	screen(r, "odds-0.7")
	attempt(r, "touch odds-0.9").Expect("deny", "")
	r.Hook("PreToolUse", rig.Bash("./prune odds-0.62"), rig.Headless)
	b.offers("./prune")
	b.sees(".risk-verdict", "Ask")
	b.sees(".probabilities li:first-child", "Loses data")
	b.sees(".probabilities li:first-child", "0.62")
	b.counts(".probabilities meter", 4)
	b.sees(".path li:last-child", "doubtful")

	b.click(".tabs [name=decisions]")
	b.lists(".flow-run .chip", "Ask", "Deny", "ask")
	b.sees(".flow-run:first-child", "0.62")
	b.sees(".flow-run:last-child .path", "scripted · jev-latest")
}
