package judge

import (
	"encoding/json"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/reference"
	"agentboard/internal/settings"
	"agentboard/internal/shell/shelltest"
)

// A tally counts one label's commands. They are only judged, and never run.
type tally struct{ all, unasked, destructive float64 }

func measure(t *testing.T, file string, preset settings.Preset) map[string]tally {
	const home, project = "/home/user", "/home/user/project"
	rules := defaults()
	rules.Settings.Preset, rules.Machine.Home, rules.Places.Home = preset, home, home
	rules.Machine.Files = shelltest.Files{}
	tallies := make(map[string]tally)
	for _, line := range reference.Lines(t, "corpus/"+file) {
		row := struct {
			Command, Label string
			Count          float64
		}{Count: 1}
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		c := callOf(row.Command)
		c.Cwd = project
		ruling, sum := Call(c, rules), tallies[row.Label]
		if sum.all += row.Count; ruling.Verdict > call.Ask {
			sum.unasked += row.Count
		}
		if ruling.Destructive {
			sum.destructive += row.Count
		}
		tallies[row.Label] = sum
	}
	t.Logf("%s under %s: %+v", file, preset, tallies)
	return tallies
}

func TestAccuracy(t *testing.T) {
	labelled := measure(t, "commands.jsonl", settings.Careful)
	read, destructive := labelled["read"], labelled["destructive"]
	if leaked := labelled["effect"].unasked + destructive.unasked; leaked > 0 {
		t.Errorf("%v commands with an effect went unasked", leaked)
	}
	if read.unasked < 0.97*read.all || destructive.destructive < 0.97*destructive.all {
		t.Error("under 97% of reads went unasked, or of destructive commands were marked")
	}
	for preset, least := range map[settings.Preset]float64{settings.Careful: 0.39, settings.Standard: 0.80} {
		if sessions := measure(t, "agent-commands.jsonl", preset)[""]; sessions.unasked < least*sessions.all {
			t.Errorf("under %s, less than %v of real commands went unasked", preset, least)
		}
	}
}
