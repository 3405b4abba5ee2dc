package cost

import (
	"cmp"
	"math/big"
	"regexp"
	"strings"
)

// A match is the price found for a model's name.
type match struct {
	*price       // nil if no key fits
	certain bool // the key names this very model, and not just a relative
}

var (
	// decoration is what may follow a model's name in an id of the same model:
	// a release date, Bedrock's or Vertex's revision, the size of the context.
	decoration = regexp.MustCompile(`^(-0|-latest|[-@]\d{8}|-\d{4}-\d\d-\d\d|@default|-v\d+(:\d+)?|\[\w+\])*$`)
	// furtherVersion is what makes another version of a name that ends in a number.
	furtherVersion = regexp.MustCompile(`^(\d|[-.][1-9]\d?($|[^0-9a-z]))`)
)

// Lists reports whether the model has a price other than the default.
func (p *Prices) Lists(model string) bool { return p.find(model).price != nil }

// find prefers the user's price. But a key with a number in it names one
// model, so it leaves alone the models that have a longer built-in key:
// "claude-opus-5" does not reprice claude-opus-5-5, while "opus" does.
func (p *Prices) find(model string) match {
	own, shipped := p.findOwn(model), findBuiltin(model)
	if own.price == nil {
		return shipped
	}
	if shipped.certain && strings.ContainsAny(own.key, "0123456789") {
		if _, rest, found := strings.Cut(shipped.key, own.key); found && rest != "" {
			return shipped
		}
	}
	return own
}

// findOwn returns the longest of the user's keys that the name contains.
func (p *Prices) findOwn(model string) match {
	model = normalize(model)
	for _, entry := range p.own().models {
		if _, rest, found := strings.Cut(model, entry.key); found {
			numbered := isDigit(entry.key[len(entry.key)-1])
			return match{entry, !numbered || !furtherVersion.MatchString(rest)}
		}
	}
	if strings.HasPrefix(model, ownMachine.key) {
		return match{ownMachine, true}
	}
	return match{}
}

// ownMachine is the price of a model whose name says that it runs locally.
var ownMachine = &price{key: "local/", class: Local, flat: new(big.Rat)}

// findBuiltin returns the longest built-in key that the name contains as whole
// words. Gateways write claude-opus-4-5 as claude-opus-4.5, so both are taken.
func findBuiltin(model string) match {
	model = strings.ReplaceAll(normalize(model), ".", "-")
	for _, entry := range builtin().models {
		before, rest, found := strings.Cut(model, strings.ReplaceAll(entry.key, ".", "-"))
		if found && (before == "" || !inWord(before[len(before)-1])) && (rest == "" || !inWord(rest[0])) {
			return match{entry, decoration.MatchString(rest)}
		}
	}
	return match{}
}

// orDefault gives a model that no key fits the default price.
func (p *Prices) orDefault(m match) match {
	m.price = cmp.Or(m.price, p.own().fallback, builtin().fallback)
	return m
}

// own returns the user's table, which may be empty.
func (p *Prices) own() *Prices {
	if p == nil {
		return new(Prices)
	}
	return p
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func inWord(c byte) bool  { return isDigit(c) || 'a' <= c && c <= 'z' }
