package quota

import (
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
)

type Amount int64

type Quota struct {
	Name   string
	Window time.Duration
}

type Use struct {
	Tool    string
	Payload canon.Value
	Ctx     *canon.Object
	Priced  bool
	Cost    cost.Nanos
	Class   string
}

type Result struct {
	Verdict    call.Verdict
	Hits       []Hit
	OverBudget bool
}

type Hit struct {
	Name     string        `json:"name"`
	Limit    Amount        `json:"limit"`
	Current  Amount        `json:"current"`
	Amount   Amount        `json:"amount"`
	Decision call.Verdict  `json:"decision"`
	Key      string        `json:"key"`
	Window   time.Duration `json:"-"`
}

func Check(_ []Quota, _ Use, _ func(bucket string, window time.Duration) (Amount, error)) (Result, error) {
	return Result{Verdict: call.Allow, Hits: []Hit{}}, nil
}
