package rulebook

import (
	"testing"

	"agentboard/internal/config"
	"agentboard/internal/settings"
)

func TestTermsThatCannotBeReliedOnReplaceNoGoodOnes(t *testing.T) {
	const good, newer, tooNew = `{"rules": [{"tool": "deploy", "decision": "deny"}]}`, `{}`, `{"rules": [{"tool": "deploy", "decision": "defer"}]}`
	last := Terms{Name: "laptop", Files: config.Sources{"policy.json": good}, Settings: settings.Team{TwoApprovers: true}}
	for name, c := range map[string]struct {
		next      Terms
		policy    string
		two, asks bool
	}{
		"good":    {Terms{Files: config.Sources{"policy.json": newer}}, newer, false, false},
		"broken":  {Terms{Unreliable: true}, good, true, true},
		"too new": {Terms{Files: config.Sources{"policy.json": tooNew}, Settings: last.Settings}, good, true, true},
	} {
		c.next.Halted = true
		got := c.next.After(last)
		if layer := got.layer(); got.Files["policy.json"] != c.policy || layer.Settings.TwoApprovers != c.two || (layer.Unreliable != "") != c.asks || !layer.Halted {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
