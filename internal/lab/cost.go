package lab

import (
	"encoding/json"
	"math"
	"strconv"
)

// USD is an amount of dollars. A nil *USD is a cost that is not known.
type USD float64

// plus rounds to a trillionth of a dollar, so that a sum meets its budget exactly.
func (d USD) plus(other USD) USD { return USD(math.Round(float64(d+other)*1e12) / 1e12) }

func (d USD) String() string { return "$" + strconv.FormatFloat(float64(d), 'f', -1, 64) }

// Dollars spells a cost that may be unknown.
func Dollars(cost *USD) string {
	if cost == nil {
		return "unknown"
	}
	return cost.String()
}

// A usage is what one reply says that it took. What it does not say is nil.
type usage struct {
	input, output *int64
	cost          *USD
}

func usageOf(reply []byte) usage {
	const maxTokens = 1e9
	var body struct{ Usage map[string]any }
	_ = json.Unmarshal(reply, &body) // any other reply states nothing
	return usage{
		stated[int64](body.Usage["input_tokens"], maxTokens), stated[int64](body.Usage["output_tokens"], maxTokens),
		stated[USD](body.Usage["cost"], maxUSD),
	}
}

func stated[T int64 | USD](value any, most float64) *T {
	if number, ok := value.(float64); ok && number >= 0 && number <= most {
		return new(T(number))
	}
	return nil
}

// total is nil unless every item's cost is known.
func total[T any](items []T, of func(T) *USD) *USD {
	var sum USD
	for _, item := range items {
		cost := of(item)
		if cost == nil {
			return nil
		}
		sum = sum.plus(*cost)
	}
	return &sum
}

// costOf never guesses: it takes the replies' own figures, or else their tokens at the target's price.
func (s *settings) costOf(t Target, calls ...usage) *USD {
	if t.Local {
		return new(USD)
	}
	if sum := total(calls, func(u usage) *USD { return u.cost }); sum != nil {
		return sum
	}
	p, priced := s.prices[t.Model]
	return total(calls, func(u usage) *USD {
		if !priced || u.input == nil || u.output == nil && p.output > 0 {
			return nil
		}
		dollars := float64(*u.input) * p.input
		if u.output != nil {
			dollars += float64(*u.output) * p.output
		}
		return new(USD(dollars / 1e6))
	})
}

// tokens is nil if no reply counted them.
func tokens(calls []usage, of func(usage) *int64) (sum *int64) {
	for _, u := range calls {
		if count := of(u); count != nil && sum == nil {
			sum = new(*count)
		} else if count != nil {
			*sum += *count
		}
	}
	return sum
}

// A purse follows the costs that are known.
type purse struct{ spent, dearest USD }

func (p *purse) pay(cost *USD) {
	if cost != nil {
		p.spent, p.dearest = p.spent.plus(*cost), max(p.dearest, *cost)
	}
}

// after returns what would be spent if some more calls were each as dear as the dearest so far.
func (p *purse) after(calls int) USD { return p.spent.plus(p.dearest * USD(calls)) }
