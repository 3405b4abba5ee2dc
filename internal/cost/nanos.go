// Package cost counts money exactly and prices the use of a model.
//
// Amounts are whole billionths of a euro, so a sum does not depend on its order
// and 0.1 + 0.2 does not exceed a budget of 0.3. Arithmetic saturates instead
// of wrapping round, so an absurd amount can never turn into a small one.
package cost

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Nanos is an amount of money in billionths of a euro.
type Nanos int64

const (
	// Euro is one euro.
	Euro Nanos = 1e9
	// MaxEuros is the largest limit or price that a file may state. It is
	// below what Nanos can hold, so that a saturated sum exceeds any limit.
	MaxEuros = 9e9
)

// FromFloat returns the amount nearest to the shortest decimal that spells
// euros, which is the one that a person typed. NaN gives zero.
func FromFloat(euros float64) Nanos {
	const largest = math.MaxInt64 / int64(Euro)
	switch {
	case math.IsNaN(euros):
		return 0
	case euros >= float64(largest):
		return math.MaxInt64
	case euros <= -float64(largest):
		return -math.MaxInt64
	}
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(euros, 'e', -1, 64))
	n, _ := strconv.ParseInt(exact.Mul(exact, big.NewRat(int64(Euro), 1)).FloatString(0), 10, 64)
	return Nanos(n)
}

// Add returns n + other, saturating.
func (n Nanos) Add(other Nanos) Nanos {
	switch sum := n + other; {
	case other > 0 && sum < n:
		return math.MaxInt64
	case other < 0 && sum > n:
		return -math.MaxInt64
	default:
		return sum
	}
}

// Float returns the amount in euros, for those who take no exact figure.
func (n Nanos) Float() float64 { return float64(n) / float64(Euro) }

// String returns the amount in euros, with no more decimals than it needs.
func (n Nanos) String() string {
	text := big.NewRat(int64(n), int64(Euro)).FloatString(9)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// MarshalJSON writes the amount as a number of euros.
func (n Nanos) MarshalJSON() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalJSON reads a number of euros, to the precision of a float64.
func (n *Nanos) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	euros, err := strconv.ParseFloat(string(data), 64)
	if err != nil {
		return fmt.Errorf("read amount: %w", err)
	}
	*n = FromFloat(euros)
	return nil
}
