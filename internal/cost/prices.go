package cost

import (
	"cmp"
	_ "embed" // for the built-in table
	"math/big"
	"slices"
	"strings"
	"sync"
	"time"

	"agentboard/internal/jsonfile"
)

// The classes of model.
const (
	Local        = "local"        // runs on your own machines
	Foundational = "foundational" // a paid API
)

// Classes lists the classes of model.
func Classes() []string { return []string{Local, Foundational} }

// Prices is a user's table of model prices, which lies over the built-in one.
// A nil *Prices is the built-in table alone.
type Prices struct {
	Warnings jsonfile.Problems

	// What the file leaves out is nil or zero. The numbers are never changed.
	models      []*price // longest key first
	fallback    *price
	eurPerUSD   *big.Rat
	searchPrice *big.Rat // dollars for 1,000 web searches
	date        time.Time
}

// A price is either flat, in euros, or by kind of token, in dollars.
type price struct {
	key, class string

	flat *big.Rat

	rates     rates
	changes   []change // oldest first
	longOver  int64    // a longer prompt is billed at longRates; 0 for never
	longRates rates

	fastFactor, usOnlyFactor *big.Rat
}

// rates are prices per million tokens. A cache rate that is not known is nil.
type rates struct{ input, output, cacheRead, cacheWrite5m, cacheWrite1h *big.Rat }

type change struct {
	from  time.Time
	rates rates
}

// assumedEuros is the flat price, per million tokens, where none is given.
const assumedEuros = 5

//go:embed models.json
var builtinFile []byte

var builtin = sync.OnceValue(func() *Prices {
	p, err := ParsePrices("built-in models.json", builtinFile)
	if err != nil {
		panic(err) // the file is compiled in, and a test reads it
	}
	return p
})

// Date returns the day on which the built-in table was compiled, as YYYY-MM-DD.
func Date() string { return builtin().date.Format(time.DateOnly) }

// ParsePrices reads a models.json. Its error is a [jsonfile.Problems].
func ParsePrices(name string, data []byte) (*Prices, error) {
	file := jsonfile.Read(name, data)
	p := new(Prices)
	if root := file.Root; root.Object("default", "models", "eur_per_usd", "usd_per_1000_searches", "as_of") {
		p.date = readDate(root.Get("as_of").Optional())
		p.eurPerUSD = readNumber(root.Get("eur_per_usd").Optional(), 0.001, 1000)
		p.searchPrice = readNumber(root.Get("usd_per_1000_searches").Optional(), 0, MaxEuros)
		p.models = readModels(root.Get("models").Optional())
		if fallback := root.Get("default").Optional(); fallback.Present() {
			p.fallback = readPrice(fallback)
		} else if !p.amendsBuiltin() {
			root.Warn(`add "default"`, "no default price, so a model that is not listed costs %d EUR per million tokens", assumedEuros)
		}
	}
	if err := file.Problems().Err(); err != nil {
		return nil, err
	}
	p.Warnings = file.Problems()
	return p, nil
}

// amendsBuiltin reports whether the file corrects the built-in table, as opposed
// to being a table of flat prices, whose author expects it to be complete.
func (p *Prices) amendsBuiltin() bool {
	return p.eurPerUSD != nil || p.searchPrice != nil || slices.ContainsFunc(p.models, func(m *price) bool { return m.flat == nil })
}

func readModels(n jsonfile.Node) []*price {
	var models []*price
	seen := map[string]bool{}
	for _, model := range n.Members() {
		entry := readPrice(model.Value)
		if _, ok := model.Key.Name(); !ok {
			continue
		}
		if entry.key = normalize(model.Name); seen[entry.key] {
			model.Key.Fail("letter case does not count in a model's name", "model %s is listed twice", jsonfile.Quote(entry.key))
		}
		seen[entry.key] = true
		models = append(models, entry)
	}
	slices.SortStableFunc(models, func(a, b *price) int { return cmp.Compare(len(b.key), len(a.key)) })
	return models
}

func readPrice(n jsonfile.Node) *price {
	p := &price{class: Foundational}
	if !n.Object("price_eur_per_mtok", "usd_per_mtok", "class", "changes", "long_prompt", "fast_factor", "us_only_factor") {
		return p
	}
	p.fastFactor = readNumber(n.Get("fast_factor").Optional(), 1, 1000)
	p.usOnlyFactor = readNumber(n.Get("us_only_factor").Optional(), 1, 1000)
	if n.Get("usd_per_mtok").Present() {
		p.readByKind(n)
	} else {
		p.readFlat(n)
	}
	if class, ok := n.Get("class").Choice("class", Classes()...); ok {
		p.class = class
	}
	return p
}

func (p *price) readFlat(n jsonfile.Node) {
	euros := n.Get("price_eur_per_mtok")
	if !euros.Present() {
		n.Assume(`add "price_eur_per_mtok" or "usd_per_mtok"`, "no price, so %d EUR per million tokens is assumed", assumedEuros)
	}
	p.flat = cmp.Or(readNumber(euros, 0, MaxEuros), big.NewRat(assumedEuros, 1))
	if !n.Get("class").Present() {
		n.Assume(`add "class"`, "no class, so %s is assumed", p.class)
	}
	for _, key := range []string{"changes", "long_prompt"} {
		if extra := n.Get(key); extra.Present() {
			extra.Fail(`give the price as "usd_per_mtok"`, "a flat price cannot have %q", key)
		}
	}
}

func (p *price) readByKind(n jsonfile.Node) {
	if flat := n.Get("price_eur_per_mtok"); flat.Present() {
		flat.Fail("remove one of them", `this model has both "price_eur_per_mtok" and "usd_per_mtok"`)
	}
	p.rates = readRates(n.Get("usd_per_mtok"))
	for _, item := range n.Get("changes").Optional().List() {
		if item.Object("from", "usd_per_mtok") {
			p.changes = append(p.changes, change{readDate(item.Need("change", "from")), readRates(item.Need("change", "usd_per_mtok"))})
		}
	}
	slices.SortStableFunc(p.changes, func(a, b change) int { return a.from.Compare(b.from) })
	if long := n.Get("long_prompt").Optional(); long.Object("over_tokens", "usd_per_mtok") {
		over, _ := long.Need("tier", "over_tokens").Number(1, 1e12)
		p.longOver, p.longRates = int64(over), readRates(long.Need("tier", "usd_per_mtok"))
	}
}

func readRates(n jsonfile.Node) rates {
	if !n.Object("input", "output", "cache_read", "cache_write_5m", "cache_write_1h") {
		return rates{}
	}
	return rates{
		input:        readNumber(n.Need("price", "input"), 0, MaxEuros),
		output:       readNumber(n.Need("price", "output"), 0, MaxEuros),
		cacheRead:    readNumber(n.Get("cache_read").Optional(), 0, MaxEuros),
		cacheWrite5m: readNumber(n.Get("cache_write_5m").Optional(), 0, MaxEuros),
		cacheWrite1h: readNumber(n.Get("cache_write_1h").Optional(), 0, MaxEuros),
	}
}

// readNumber returns the decimal that was typed, to nine places, or nil.
func readNumber(n jsonfile.Node, low, high float64) *big.Rat {
	f, ok := n.Number(low, high)
	if !ok {
		return nil
	}
	return big.NewRat(int64(FromFloat(f)), int64(Euro))
}

func readDate(n jsonfile.Node) time.Time {
	text, ok := n.Text()
	date, err := time.Parse(time.DateOnly, text)
	if ok && err != nil {
		n.Fail("write it as YYYY-MM-DD", "%s is not a date", jsonfile.Quote(text))
	}
	return date
}

func normalize(model string) string { return strings.ToLower(strings.TrimSpace(model)) }
