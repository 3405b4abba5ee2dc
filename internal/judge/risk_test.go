package judge

import (
	"math/rand/v2"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/settings"
)

// grantsFor returns what a person could grant after tool.risk has asked about a call.
func grantsFor(c call.Call, rules Rules) (grants []Grant) {
	ruling := Call(c, rules)
	ruling.Assessed(&call.Risk{Verdict: call.Ask})
	offered, _ := ruling.Offer(c)
	for _, rule := range offered {
		grants = append(grants, Grant{Rule: rule})
	}
	return grants
}

func TestNoRiskLoosens(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"command": "git push --force", "decision": "deny"}, {"command": ["git push", "curl", "touch"], "decision": "allow"}`)
	tools := []string{`Read {"file_path": "notes.txt"}`, `Write {"file_path": "main.go"}`, `WebFetch {"url": "https://example.com"}`, `mcp__db__query {}`}
	for range 5000 {
		rules.Settings.Preset = settings.Preset(pick([]string{"careful", "standard", "follow"}))
		text := pick([]string{pick(tools), pick(commands), pick(commands) + " && " + pick(commands)})
		c, readSecret := callOf(text), random.IntN(4) == 0
		grants := grantsFor(callOf(pick([]string{text, pick(commands)})), rules)
		final := func(risk *call.Risk) Ruling {
			ruling := Call(c, rules)
			if ruling.Assessed(risk); readSecret {
				ruling.AfterSecret()
			}
			ruling.Grant(c, grants)
			return ruling
		}
		risk := &call.Risk{Verdict: call.Verdict(random.IntN(4)), Shadow: random.IntN(4) == 0}
		without, with := final(nil), final(risk)
		switch harmless := risk.Shadow || risk.Verdict > call.Ask; {
		case with.Verdict > without.Verdict, with.Granted() && !without.Granted():
			t.Fatalf("%q under %s: %+v has loosened %+v to %+v", text, rules.Settings.Preset, risk, without.Finding, with.Finding)
		case harmless && with.Finding != without.Finding:
			t.Fatalf("%q: %+v has changed %+v to %+v", text, risk, without.Finding, with.Finding)
		case !harmless && with.Verdict > risk.Verdict && (risk.Verdict == call.Deny || len(grants) == 0):
			t.Fatalf("%q: %+v has left it at %s", text, risk, with.Verdict)
		}
	}
}

func TestAGrantLiftsARisksAsk(t *testing.T) {
	rules, c := defaults(), callOf("cd src && make test | tail")
	rules.Settings.Preset = settings.Standard
	ruling := Call(c, rules)
	ruling.Assessed(&call.Risk{Verdict: call.Ask, Reason: "hm", Probabilities: map[string]float64{"a": 0.1, "b": 0.6}})
	if want := "risk check: hm (b 0.60)"; ruling.Verdict != call.Ask || ruling.Source != ByRisk || ruling.Reason != want {
		t.Fatalf("got %+v, want an ask with %q", ruling.Finding, want)
	}
	grants := grantsFor(c, rules)
	if ruling.Grant(c, grants); len(grants) != 1 || ruling.Verdict != call.Allow || !ruling.Covered() {
		t.Errorf("with %v: got %+v, want it allowed by one grant", grants, ruling.Finding)
	}
}
