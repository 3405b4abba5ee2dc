package analysis

import (
	"strconv"

	"agentboard/internal/cost"
)

// Figures are what some entries add up to. docs/insight.md defines each.
type Figures struct {
	Cost               cost.Nanos `json:"cost_eur"`
	Estimated          cost.Nanos `json:"estimated_eur"`
	LocalCost          cost.Nanos `json:"local_eur"`
	FoundationalCost   cost.Nanos `json:"foundational_eur"`
	LocalTokens        int64      `json:"local_tokens"`
	FoundationalTokens int64      `json:"foundational_tokens"`
	Tasks              int64      `json:"tasks"`

	Calls        int64 `json:"calls"`
	Prompts      int64 `json:"prompts"`
	HumanAllowed int64 `json:"human_allowed"`
	HumanDenied  int64 `json:"human_denied"`
	AutoAllowed  int64 `json:"auto_allowed"`
	AutoDenied   int64 `json:"auto_denied"`
	WithPayload  int64 `json:"with_payload"`

	Waits  int64  `json:"waits"`
	Waited Millis `json:"waited_seconds"`
}

// Millis is a length of time in milliseconds, so that sums are exact.
type Millis int64

// Seconds returns the same length in seconds.
func (m Millis) Seconds() float64 { return float64(m) / 1000 }

// MarshalJSON writes a number of seconds.
func (m Millis) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, m.Seconds(), 'f', -1, 64), nil
}

// Add adds more to f.
func (f *Figures) Add(more *Figures) {
	f.Cost, f.Estimated = f.Cost.Add(more.Cost), f.Estimated.Add(more.Estimated)
	f.LocalCost, f.FoundationalCost = f.LocalCost.Add(more.LocalCost), f.FoundationalCost.Add(more.FoundationalCost)
	f.LocalTokens += more.LocalTokens
	f.FoundationalTokens += more.FoundationalTokens
	f.Tasks += more.Tasks
	f.Calls += more.Calls
	f.Prompts += more.Prompts
	f.HumanAllowed += more.HumanAllowed
	f.HumanDenied += more.HumanDenied
	f.AutoAllowed += more.AutoAllowed
	f.AutoDenied += more.AutoDenied
	f.WithPayload += more.WithPayload
	f.Waits += more.Waits
	f.Waited += more.Waited
}

// Human returns the number of people's decisions.
func (f *Figures) Human() int64 { return f.HumanAllowed + f.HumanDenied }

// Automatic returns the number of the other decisions.
func (f *Figures) Automatic() int64 { return f.AutoAllowed + f.AutoDenied }

func (f *Figures) tokens() int64 { return f.LocalTokens + f.FoundationalTokens }

// Totals are figures with their ratios, each nil if there is nothing to divide by.
type Totals struct {
	Figures
	CostPerTask *float64 `json:"cost_per_task_eur"`
	LocalShare  *float64 `json:"local_share"`
	PromptShare *float64 `json:"prompt_share"`
	AllowShare  *float64 `json:"allow_share"`
	Coverage    *float64 `json:"coverage"`
	MeanWait    *float64 `json:"mean_wait_seconds"`
}

// Totals works out the ratios.
func (f *Figures) Totals() Totals {
	return Totals{
		Figures: *f,
		// Cost with no class is Q Agent Board's, which has no tasks to be divided among.
		CostPerTask: ratio(f.LocalCost.Add(f.FoundationalCost).Float(), f.Tasks),
		LocalShare:  ratio(float64(f.LocalTokens), f.tokens()),
		PromptShare: ratio(float64(min(f.Prompts, f.Calls)), f.Calls), // a call and its prompt may fall on different days
		AllowShare:  ratio(float64(f.HumanAllowed), f.Human()),
		Coverage:    ratio(float64(f.WithPayload), f.Human()),
		MeanWait:    ratio(f.Waited.Seconds(), f.Waits),
	}
}

func ratio(part float64, whole int64) *float64 {
	if whole == 0 {
		return nil
	}
	return new(part / float64(whole))
}
