package quota

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"agentboard/internal/canon"
	"agentboard/internal/cost"
)

// An Amount is what a quota counts (calls, rows, euros) in billionths.
type Amount int64

const (
	// One is what a call counts for when it has no amount.
	One Amount = 1e9
	// Unlimited is the limit of a quota that only counts. In JSON it is null.
	Unlimited Amount = -1
)

// Add returns a + other, saturating.
func (a Amount) Add(other Amount) Amount { return Amount(cost.Nanos(a).Add(cost.Nanos(other))) }

func (a Amount) String() string {
	if a == Unlimited {
		return "unlimited"
	}
	return cost.Nanos(a).String()
}

// MarshalJSON writes the amount as a plain number.
func (a Amount) MarshalJSON() ([]byte, error) {
	if a == Unlimited {
		return []byte("null"), nil
	}
	return cost.Nanos(a).MarshalJSON()
}

// UnmarshalJSON reads what MarshalJSON writes.
func (a *Amount) UnmarshalJSON(data []byte) error {
	*a = Unlimited
	return (*cost.Nanos)(a).UnmarshalJSON(data)
}

// amountOf reads a call's amount. What is no number counts as one call.
func amountOf(v canon.Value) Amount {
	switch v.(type) {
	case string, canon.Int, float64:
	default:
		return One
	}
	// A tool written in Python reads "5_000" as five thousand.
	f, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(canon.Text(v)), "_", ""), 64)
	if errors.Is(err, strconv.ErrSyntax) || math.IsNaN(f) {
		return One
	}
	return Amount(cost.FromFloat(max(f, 0)))
}
