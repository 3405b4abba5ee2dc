package cost

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"agentboard/internal/jsonfile"
)

// The classes of model.
const (
	Local        = "local"        // runs on your own machines
	Foundational = "foundational" // a paid API
)

// Classes lists the classes of model.
func Classes() []string { return []string{Local, Foundational} }

// Prices is a table of model prices. A nil *Prices gives every model the
// built-in price.
type Prices struct {
	Warnings jsonfile.Problems

	models   []price // longest key first
	fallback price
}

type price struct {
	key     string
	perMtok Nanos
	class   string
}

var builtinPrice = price{perMtok: 5 * Euro, class: Foundational}

// ParsePrices reads a models.json. Its error is a [jsonfile.Problems].
func ParsePrices(name string, data []byte) (*Prices, error) {
	file := jsonfile.Read(name, data)
	p := &Prices{fallback: builtinPrice}
	if root := file.Root; root.Object("default", "models") {
		if fallback := root.Get("default").Optional(); fallback.Present() {
			p.fallback = readPrice(fallback)
		} else {
			root.Warn(`add "default"`, "no default price, so a model that is not listed costs %s EUR per million tokens", builtinPrice.perMtok)
		}
		seen := map[string]bool{}
		for _, model := range root.Get("models").Optional().Members() {
			entry := readPrice(model.Value)
			if _, ok := model.Key.Name(); !ok {
				continue
			}
			if entry.key = normalize(model.Name); seen[entry.key] {
				model.Key.Fail("letter case does not count in a model's name", "model %s is listed twice", jsonfile.Quote(entry.key))
			}
			seen[entry.key] = true
			p.models = append(p.models, entry)
		}
	}
	if err := file.Problems().Err(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(p.models, func(a, b price) int { return cmp.Compare(len(b.key), len(a.key)) })
	p.Warnings = file.Problems()
	return p, nil
}

func readPrice(n jsonfile.Node) price {
	p := builtinPrice
	if !n.Object("price_eur_per_mtok", "class") {
		return p
	}
	if euros := n.Get("price_eur_per_mtok"); !euros.Present() {
		n.Assume(`add "price_eur_per_mtok"`, "no price, so %s EUR per million tokens is assumed", p.perMtok)
	} else if f, ok := euros.Number(0, MaxEuros); ok {
		p.perMtok = FromFloat(f)
	}
	if class := n.Get("class"); !class.Present() {
		n.Assume(`add "class"`, "no class, so %s is assumed", p.class)
	} else {
		p.class, _ = class.Choice("class", Classes()...)
	}
	return p
}

func normalize(model string) string { return strings.ToLower(strings.TrimSpace(model)) }

func (p *Prices) find(model string) (entry price, listed bool) {
	if p == nil {
		return builtinPrice, false
	}
	model = normalize(model)
	for _, entry := range p.models {
		if strings.Contains(model, entry.key) {
			return entry, true
		}
	}
	return p.fallback, false
}

// Lists reports whether the model has a price other than the default.
func (p *Prices) Lists(model string) bool {
	_, listed := p.find(model)
	return listed
}

// Of returns what tokens of a model cost, and the model's class. The price is
// that of the longest key in the model's name, so gpt-4o-mini-2024-07-18 is
// priced as gpt-4o-mini and not as gpt-4o.
func (p *Prices) Of(model string, tokens int64) (Nanos, string) {
	const mtok = 1_000_000
	entry, _ := p.find(model)
	high, low := bits.Mul64(uint64(max(tokens, 0)), uint64(entry.perMtok))
	if high >= mtok/2 {
		return math.MaxInt64, entry.class
	}
	whole, rest := bits.Div64(high, low, mtok)
	return Nanos(whole).Add(Nanos(2 * rest / mtok)), entry.class
}
