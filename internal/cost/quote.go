package cost

import (
	"cmp"
	"math"
	"math/big"
	"time"
)

// A Quote is what some use of a model costs.
type Quote struct {
	Cost  Nanos
	Class string
	// Estimated says that a price was assumed: the model is not listed, or its
	// entry has no figure for something that was used.
	Estimated bool
}

// The cache rates that are assumed where none is given, as shares of the input rate.
var (
	assumedRead    = big.NewRat(1, 10)
	assumedWrite5m = big.NewRat(5, 4)
	assumedWrite1h = big.NewRat(2, 1)
)

// Rate returns how many euros a dollar counts as.
func (p *Prices) Rate() float64 {
	rate, _ := p.rate().Float64()
	return rate
}

func (p *Prices) rate() *big.Rat { return cmp.Or(p.own().eurPerUSD, builtin().eurPerUSD) }

// Quote prices one response. The sum is exact, and is rounded once, at the end.
// A negative count is taken as zero.
func (p *Prices) Quote(u Use) Quote {
	m := p.orDefault(p.find(u.Model))
	tokens := u.Tokens.Max(Tokens{})
	r := m.ratesFor(u.At, tokens.prompt())
	euros, assumed := r.bill(tokens)
	scale := func(applies bool, factor *big.Rat) {
		if applies && factor != nil {
			euros.Mul(euros, factor)
		}
		assumed = assumed || applies && factor == nil
	}
	scale(u.Fast, m.fastFactor)
	scale(u.USOnly, m.usOnlyFactor)
	scale(m.flat == nil, p.rate())
	estimated := !m.certain || assumed && euros.Sign() > 0 // any share of nothing is nothing

	if u.WebSearches > 0 && m.class != Local {
		dollars := times(cmp.Or(p.own().searchPrice, builtin().searchPrice), big.NewRat(u.WebSearches, 1000))
		euros.Add(euros, times(dollars, p.rate()))
	}
	return Quote{round(euros), m.class, estimated}
}

// QuoteTotal prices tokens whose kinds are not known. A user's flat price or
// default goes before the built-in table, since it was written for totals. A
// price by kind is applied as if one token in four were output.
func (p *Prices) QuoteTotal(model string, tokens int64) Quote {
	m := p.findOwn(model)
	if m.price == nil && p.own().fallback == nil || m.price != nil && m.flat == nil {
		m = p.find(model)
	}
	m = p.orDefault(m)
	perMtok := m.flat
	if perMtok == nil {
		r := m.ratesFor(time.Time{}, 0)
		blend := new(big.Rat).Add(times(r.input, big.NewRat(3, 4)), times(r.output, big.NewRat(1, 4)))
		perMtok = times(blend, p.rate())
	}
	return Quote{round(times(perMtok, millions(max(tokens, 0)))), m.class, !m.certain || m.flat == nil}
}

func (p *price) ratesFor(at time.Time, prompt int64) rates {
	if p.flat != nil {
		// An agent reads its whole context from the cache at each step. At the
		// flat price those reads would overstate its cost many times over.
		return rates{input: p.flat, output: p.flat, cacheWrite5m: p.flat, cacheWrite1h: p.flat}
	}
	if p.longOver > 0 && prompt > p.longOver {
		return p.longRates
	}
	if at.IsZero() {
		at = builtin().date
	}
	r := p.rates
	for _, c := range p.changes {
		if !at.Before(c.from) {
			r = c.rates
		}
	}
	return r
}

// bill returns what the tokens cost, and whether a rate had to be assumed.
func (r rates) bill(t Tokens) (total *big.Rat, assumed bool) {
	total = new(big.Rat)
	for _, kind := range []struct {
		count       int64
		rate, share *big.Rat
	}{
		{t.Input, r.input, nil},
		{t.Output, r.output, nil},
		{t.CacheRead, r.cacheRead, assumedRead},
		{t.CacheWrite5m, r.cacheWrite5m, assumedWrite5m},
		{t.CacheWrite1h, r.cacheWrite1h, assumedWrite1h},
	} {
		if kind.count == 0 {
			continue
		}
		if kind.rate == nil {
			kind.rate, assumed = times(r.input, kind.share), true
		}
		total.Add(total, times(kind.rate, millions(kind.count)))
	}
	return total, assumed
}

func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

func millions(count int64) *big.Rat { return big.NewRat(count, 1e6) }

// round returns the amount nearest to euros, which is not negative, saturating.
func round(euros *big.Rat) Nanos {
	exact := times(euros, big.NewRat(int64(Euro), 1))
	exact.Add(exact, big.NewRat(1, 2))
	if whole := new(big.Int).Quo(exact.Num(), exact.Denom()); whole.IsInt64() {
		return Nanos(whole.Int64())
	}
	return math.MaxInt64
}
