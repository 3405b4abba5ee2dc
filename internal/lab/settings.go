package lab

import (
	"errors"
	"io/fs"
	"math"
	"strings"

	"agentboard/internal/hub"
	"agentboard/internal/jsonfile"
)

// Limits, far above real use.
const (
	MaxRepeat = 10_000
	maxCalls  = 10_000_000
	maxUSD    = 1_000_000
	maxName   = 128
)

// A Target is a model that takes the place of every model in a flow.
type Target struct {
	Name    string `json:"name"`
	Backend string `json:"backend"`
	Model   string `json:"model"`
	Local   bool   `json:"local"` // it costs nothing
}

// A Budget bounds one live run.
type Budget struct {
	MaxCalls int `json:"max_calls"`
	MaxCost  USD `json:"max_cost_usd"`
}

// A price is in dollars for a million tokens.
type price struct{ input, output float64 }

// settings is lab.yaml.
type settings struct {
	path    string
	hash    string   // "" without the file
	targets []Target // in the file's order
	budget  *Budget
	repeat  int
	prices  map[string]price // by model
}

// readSettings does not miss the file, since replaying needs nothing from it.
func readSettings(path string) (settings, error) {
	s := settings{path: path, repeat: 1, prices: map[string]price{}}
	data, err := hub.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	s.hash = hash(data)
	file := jsonfile.ReadYAML(path, data)
	file.Root.Object("targets", "budget", "repeat", "prices")
	for _, m := range file.Root.Get("targets").Optional().Members() {
		s.targets = append(s.targets, readTarget(m))
	}
	if n := file.Root.Get("budget").Optional(); n.Object("max_calls", "max_cost_usd") {
		dollars, _ := n.Need("budget", "max_cost_usd").Number(0, maxUSD)
		s.budget = &Budget{whole(n.Need("budget", "max_calls"), 0, maxCalls), USD(dollars)}
	}
	s.repeat = max(1, whole(file.Root.Get("repeat").Optional(), 1, MaxRepeat))
	for _, m := range file.Root.Get("prices").Optional().Members() {
		if m.Value.Object("input_per_mtok", "output_per_mtok") {
			input, _ := m.Value.Need("price", "input_per_mtok").Number(0, maxUSD)
			output, _ := m.Value.Need("price", "output_per_mtok").Number(0, maxUSD)
			s.prices[m.Name] = price{input, output}
		}
	}
	return s, file.Problems().Err()
}

func readTarget(m jsonfile.Member) Target {
	t := Target{Name: m.Name}
	if !spelt(strings.ToLower(m.Name), "._-") {
		m.Key.Fail("use letters, digits, dots, - and _", "%s cannot name a target's cassettes", jsonfile.Quote(m.Name))
	}
	if m.Value.Object("backend", "model", "local") {
		t.Backend, _ = m.Value.Need("target", "backend").Name()
		t.Model, _ = m.Value.Need("target", "model").Name()
		t.Local, _ = m.Value.Get("local").Optional().Bool()
	}
	return t
}

// spelt reports whether a name has only a-z, 0-9 and the marks.
func spelt(name, marks string) bool {
	return name != "" && len(name) <= maxName && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789"+marks) == ""
}

func whole(n jsonfile.Node, low, high float64) int {
	number, _ := n.Number(low, high)
	if number != math.Trunc(number) {
		n.Fail("", "%v is not a whole number", number)
	}
	return int(number)
}
