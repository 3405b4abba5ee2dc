package cost

// Nanos is an amount of money in billionths of a euro.
type Nanos int64

// Prices is a table of model prices.
type Prices struct{}

// ParsePrices reads a models.json.
func ParsePrices(_ string, _ []byte) (*Prices, error) { return &Prices{}, nil }

// Of returns the cost of tokens of a model, and the model's class.
func (p *Prices) Of(_ string, tokens int64) (Nanos, string) {
	return Nanos(tokens * 5000), "foundational"
}
