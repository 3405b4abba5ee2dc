package call

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
)

// A Risk is what the capability tool.risk made of a call. The zero Risk denies.
type Risk struct {
	Verdict Verdict `json:"verdict"` // Pass if it abstained
	// Source is static-rule, model or fail-mode, or another provider's own word.
	Source        string             `json:"source"`
	Reason        string             `json:"reason"`
	Probabilities map[string]float64 `json:"probabilities,omitempty"`
	Path          []RiskStep         `json:"path,omitempty"`
	TraceID       string             `json:"trace_id,omitempty"`
	ElapsedMillis int64              `json:"elapsed_ms"`
	// Pieces is how many pieces a large input was judged in. The rest is about the worst.
	Pieces int `json:"pieces,omitempty"`
	// Shadow says that it was only recorded, and changed nothing.
	Shadow bool `json:"shadow,omitempty"`
}

// The sources of the built-in tool.risk.
const (
	ByStaticRule = "static-rule"
	ByModel      = "model"
	ByFailure    = "fail-mode"
)

// Unrated returns the risk of a call that could not be assessed. It asks.
func Unrated(why string) Risk { return Risk{Verdict: Ask, Source: ByFailure, Reason: why} }

// A RiskStep is one node that a flow visited, and the way it left.
type RiskStep struct {
	Node    string `json:"node"`
	Port    string `json:"port"`
	Backend string `json:"backend,omitempty"` // none for a rule
	Model   string `json:"model,omitempty"`
}

// Odds prints a probability. It rounds down, so that one just under a threshold is not shown at it.
func Odds(probability float64) string {
	return strconv.FormatFloat(math.Floor(probability*100+1e-9)/100, 'f', 2, 64)
}

// Highest returns the likeliest of the risks, or "" and 0.
func (r *Risk) Highest() (name string, probability float64) {
	if len(r.Probabilities) == 0 {
		return "", 0
	}
	name = slices.MaxFunc(slices.Sorted(maps.Keys(r.Probabilities)), func(a, b string) int {
		return cmp.Compare(r.Probabilities[a], r.Probabilities[b])
	})
	return name, r.Probabilities[name]
}
