package quota

import (
	"slices"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
)

// A Draw is what a use takes from a quota that is counted elsewhere. It holds no
// payload, and only the dimensions that the quota has buckets for.
type Draw struct {
	Quota    string `json:"quota"`
	Tool     string `json:"tool,omitempty"`
	Agent    string `json:"agent,omitempty"`
	Workflow string `json:"workflow,omitempty"`
	Amount   Amount `json:"amount"`
}

// Draws returns what a use takes from each quota that applies to it.
func Draws(quotas []Quota, use Use) (draws []Draw) {
	for _, q := range quotas {
		if !q.Applies(use) || slices.ContainsFunc(draws, func(d Draw) bool { return d.Quota == q.Name }) {
			continue
		}
		d := Draw{Quota: q.Name, Amount: q.amount(use)}
		for dimension, field := range map[string]*string{"agent": &d.Agent, "workflow": &d.Workflow} {
			if v := use.Ctx.Get(dimension); v != nil && slices.Contains(q.Key, dimension) {
				*field = canon.Text(v)
			}
		}
		if slices.Contains(q.Key, "tool") {
			d.Tool = use.Tool
		}
		draws = append(draws, d)
	}
	return draws
}

// Bucket tells a draw's counter from others.
func (d Draw) Bucket() string {
	return string(canon.Append(nil, []canon.Value{d.Quota, d.Tool, d.Agent, d.Workflow}))
}

// CheckDraws is [Check] for draws. One on a quota that is no more counts for nothing.
func CheckDraws(quotas []Quota, draws []Draw, spent func(bucket string, window time.Duration) (Amount, error)) (Result, error) {
	result := Result{Verdict: call.Allow, Hits: []Hit{}}
	for _, d := range draws {
		use := Use{Tool: d.Tool, Ctx: new(canon.Object).Set("agent", d.Agent).Set("workflow", d.Workflow)}
		for _, q := range quotas {
			if q.Name != d.Quota {
				continue
			}
			if err := result.add(q, use, max(d.Amount, 0), spent); err != nil {
				return result, err
			}
		}
	}
	return result, nil
}
