package systemone

import (
	"cmp"
	"encoding/json"

	"agentboard/internal/cost"
	"agentboard/internal/settings"
)

// A Payer is whoever a call is charged to.
type Payer interface {
	// Admit says why no call may be made to a local or a paid model, such as a budget that is spent.
	Admit(local bool) error
	// Pay is told of each call that was answered with 2xx.
	Pay(Usage)
}

// Usage is what one answer took.
type Usage struct {
	Model         string
	Input, Output int64    // tokens
	Estimated     bool     // the backend did not count them, so Input goes by the request's size
	USD           *float64 // if the backend states a cost
	Local         bool     // the backend is on this machine, needs no key and is not marked as cloud
}

const (
	bytesPerToken = 4
	maxTokens     = 1e9
)

func isLocal(b settings.Backend) bool { return !b.Remote() && !b.Cloud && b.KeyEnv == "" }

func usageOf(backend settings.Backend, reply Reply, requestSize int) Usage {
	body := readObject(reply.Body)
	stated := readObject(body["usage"])
	number := func(key string, most float64) (value *float64) {
		if json.Unmarshal(stated[key], &value) != nil || value == nil || *value < 0 || *value > most {
			return nil
		}
		return value
	}
	u := Usage{
		Model: shown(cmp.Or(body.text("model"), reply.Model)), USD: number("cost", cost.MaxEuros),
		Local: isLocal(backend),
	}
	if input := number("input_tokens", maxTokens); input != nil {
		u.Input = int64(*input)
	} else {
		u.Input, u.Estimated = int64(requestSize/bytesPerToken+1), true
	}
	if output := number("output_tokens", maxTokens); output != nil {
		u.Output = int64(*output)
	}
	return u
}

// Tokens returns the counts by kind.
func (u Usage) Tokens() cost.Tokens { return cost.Tokens{Input: u.Input, Output: u.Output} }

// Quote prefers the backend's own figure to the price table.
func (u Usage) Quote(prices *cost.Prices) cost.Quote {
	switch {
	case u.USD != nil && (*u.USD > 0 || !u.Local):
		return cost.Quote{Cost: cost.FromFloat(*u.USD * prices.Rate()), Class: cost.Foundational}
	case u.Local:
		return cost.Quote{Class: cost.Local}
	}
	quote := prices.Quote(cost.Use{Model: u.Model, Tokens: u.Tokens()})
	quote.Estimated = quote.Estimated || u.Estimated
	return quote
}
