package cost

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"
)

func parse(t *testing.T, text string) *Prices {
	t.Helper()
	prices, err := ParsePrices("models.json", []byte(text))
	if err != nil || prices.Warnings != nil {
		t.Fatal(err, prices)
	}
	return prices
}

// shown spells a quote as its euros, after a ~ if it is an estimate.
func shown(q Quote) string {
	if q.Estimated {
		return "~" + q.Cost.String()
	}
	return q.Cost.String()
}

func TestBuiltinPrices(t *testing.T) {
	dollars := parse(t, `{"eur_per_usd": 1}`)
	day := func(text string) time.Time { at, _ := time.Parse(time.DateOnly, text); return at }
	in, read := Tokens{Input: 1e6}, Tokens{CacheRead: 1e6}
	for _, tc := range []struct {
		use  Use
		want string
	}{
		{Use{Model: "claude-opus-5-5", Tokens: in}, "4"},
		{Use{Model: "claude-opus-5-5", Tokens: Tokens{Output: 1e6}}, "20"},
		{Use{Model: "claude-opus-5-5", Tokens: read}, "0.2"},
		{Use{Model: "claude-opus-5-5", Tokens: Tokens{CacheWrite5m: 1e6}}, "5"},
		{Use{Model: "claude-opus-5-5", Tokens: Tokens{CacheWrite1h: 1e6}}, "8"},
		{Use{Model: "claude-opus-5-5", Tokens: read, Fast: true, USOnly: true}, "0.44"},
		{Use{Model: "claude-opus-5-5", Tokens: in, Fast: true, WebSearches: 3}, "8.03"},
		{Use{Model: "claude-sonnet-5", Tokens: in, Fast: true}, "~2"},
		{Use{Model: "claude-haiku-5-5", Tokens: Tokens{CacheRead: 100_000, Output: 1e6}}, "0.501"},
		{Use{Model: "claude-haiku-5-5", Tokens: Tokens{CacheRead: 100_000, Input: 2, Output: 1e6}}, "2.505001"},
		{Use{Model: "gpt-6.1-sol", Tokens: Tokens{Input: 1e6, Output: 1e6}}, "19"},
		{Use{Model: "claude-sonnet-5-5", Tokens: read, At: day("2026-10-07").Add(-1)}, "0.2"},
		{Use{Model: "claude-sonnet-5-5", Tokens: read, At: day("2026-10-07")}, "0.1"},
		{Use{Model: "gemini-3.8-flash", Tokens: in}, "0.75"},
		{Use{Model: "gemini-3.8-flash", Tokens: in, At: day("2027-01-01")}, "1.5"},
		{Use{Model: "gemini-4-neon", Tokens: read}, "~0.3"},
		{Use{Model: "claude-opus-5", Tokens: Tokens{Input: -9, Output: 1}, WebSearches: -1}, "0.000025"},
		{Use{Model: "claude-opus-5", Tokens: Tokens{Input: math.MaxInt64, Output: math.MaxInt64}}, "9223372036.854775807"},
	} {
		if got := shown(dollars.Quote(tc.use)); got != tc.want {
			t.Errorf("%+v: got %s, want %s", tc.use, got, tc.want)
		}
	}
}

func TestModelNames(t *testing.T) {
	var shipped *Prices
	for model, want := range map[string]string{ // euros for a million output tokens
		"claude-opus-5":                                        "22.5",
		" Claude-Opus-5-5[1m] ":                                "18",
		"claude-opus-4-20250514":                               "67.5",
		"claude-opus-4-0":                                      "67.5",
		"us.anthropic.claude-opus-4-5-20251101-v1:0":           "22.5",
		"global.anthropic.claude-opus-4-6-v1[1m]":              "22.5",
		"publishers/anthropic/models/claude-opus-4-5@20251101": "22.5",
		"anthropic/claude-opus-4.5":                            "22.5",
		"gpt-4o-mini-2024-07-18":                               "0.54",
		"claude-opus-5-9":                                      "~22.5",
		"claude-opus-5-55":                                     "~22.5",
		"gpt-5-nano":                                           "~9",
		"gpt-5.9":                                              "~9",
		"claude-opus-6":                                        "~5",
		"echo3":                                                "~5",
		"opus":                                                 "~5",
		"":                                                     "~5",
	} {
		if got := shown(shipped.Quote(Use{Model: model, Tokens: Tokens{Output: 1e6}})); got != want {
			t.Errorf("%q: got %s, want %s", model, got, want)
		}
	}
	if shipped.Rate() != 0.9 || Date() != "2026-12-25" {
		t.Errorf("got the rate %v of %s", shipped.Rate(), Date())
	}
}

// A slip in the table, such as two columns swapped, breaks one of these.
func TestBuiltinTableIsConsistent(t *testing.T) {
	if builtin().Warnings != nil {
		t.Error(builtin().Warnings)
	}
	for _, m := range builtin().models {
		if found := findBuiltin(m.key); found.price != m || !found.certain {
			t.Errorf("%s is not found by its own name", m.key)
		}
		all := []rates{m.rates}
		for _, c := range m.changes {
			all = append(all, c.rates)
		}
		if m.longOver > 0 {
			all = append(all, m.longRates)
		}
		for _, r := range all {
			if m.key == "jev" { // a judge: it writes no tokens, and has no cache
				continue
			}
			if r.output.Cmp(r.input) <= 0 || r.cacheRead != nil && r.cacheRead.Cmp(r.input) >= 0 || r.cacheWrite5m.Cmp(r.input) < 0 {
				t.Errorf("%s has implausible rates", m.key)
			}
			if strings.HasPrefix(m.key, "claude") &&
				(r.cacheWrite5m.Cmp(times(r.input, big.NewRat(5, 4))) != 0 || r.cacheWrite1h.Cmp(times(r.input, big.NewRat(2, 1))) != 0) {
				t.Errorf("%s: cache writes are not 1.25 and 2 times input", m.key)
			}
		}
	}
}

func TestUsersPrices(t *testing.T) {
	prices := parse(t, `{"eur_per_usd": 0.5, "usd_per_1000_searches": 20,
		"default": {"price_eur_per_mtok": 7, "class": "foundational"},
		"models": {
			"sonnet":        {"price_eur_per_mtok": 3, "class": "foundational"},
			"llama":         {"price_eur_per_mtok": 0, "class": "local"},
			"gpt-4o":        {"price_eur_per_mtok": 9, "class": "foundational"},
			"claude-opus-5": {"usd_per_mtok": {"input": 2, "output": 6}}
		}}`)
	in := Tokens{Input: 1e6}
	for _, tc := range []struct {
		use         Use
		want, total string // the total is of a million tokens
	}{
		{Use{Model: "claude-sonnet-5-5", Tokens: Tokens{Input: 1e6, Output: 1e6, CacheWrite5m: 1e6, CacheWrite1h: 1e6}}, "12", "3"},
		{Use{Model: "claude-sonnet-5-5", Tokens: Tokens{CacheRead: 1e6}}, "~0.3", "3"},
		{Use{Model: "llama3", Tokens: Tokens{CacheRead: 1e6}, WebSearches: 1}, "0", "0"},
		{Use{Model: "claude-opus-5-20260101", Tokens: in, WebSearches: 100}, "2", "~1.5"},
		{Use{Model: "claude-opus-5", Tokens: Tokens{CacheWrite5m: 1e6, CacheWrite1h: 1e6}}, "~3.25", "~1.5"},
		{Use{Model: "claude-opus-5-5", Tokens: in}, "2", "~4"},
		{Use{Model: "claude-opus-5-9", Tokens: in}, "~1", "~1.5"},
		{Use{Model: "gpt-4o-mini", Tokens: in}, "0.075", "9"},
		{Use{Model: "claude-haiku-4-5", Tokens: in}, "0.5", "~7"},
		{Use{Model: "badger", Tokens: in}, "~7", "~7"},
	} {
		if got, total := shown(prices.Quote(tc.use)), shown(prices.QuoteTotal(tc.use.Model, 1e6)); got != tc.want || total != tc.total {
			t.Errorf("%+v: got %s and %s, want %s and %s", tc.use, got, total, tc.want, tc.total)
		}
	}
	if got := shown((*Prices)(nil).QuoteTotal("claude-haiku-4-5", 1e6)); got != "~1.8" {
		t.Errorf("a total at the built-in price: got %s", got)
	}
}

func TestProblemsOfPricesByKind(t *testing.T) {
	const rates = `"usd_per_mtok": {"input": 1, "output": 2}`
	for entry, want := range map[string]string{
		`"usd_per_mtok": 3`:                            "must be an object",
		`"usd_per_mtok": {"input": 1}`:                 `this price has no "output"`,
		`"usd_per_mtok": {"input": 1, "ouput": 1}`:     `did you mean "output"?`,
		rates + `, "price_eur_per_mtok": 1`:            "has both",
		rates + `, "fast_factor": 0`:                   "must be from 1",
		rates + `, "changes": [{"from": "1 May"}]`:     "is not a date",
		rates + `, "long_prompt": {"over_tokens": 10}`: `this tier has no "usd_per_mtok"`,
		`"price_eur_per_mtok": 1, "changes": []`:       "a flat price cannot have",
	} {
		if _, err := ParsePrices("models.json", fmt.Appendf(nil, `{"models": {"a": {%s}}}`, entry)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
	if _, err := ParsePrices("models.json", []byte(`{"eur_per_usd": 0}`)); err == nil {
		t.Error("a rate of 0, which makes every model free, was accepted")
	}
}

func TestTokens(t *testing.T) {
	a, b := Tokens{1, 20, 3, 40, 5}, Tokens{10, 2, 30, 4, 50}
	if a.Total() != 69 || a.Add(b) != (Tokens{11, 22, 33, 44, 55}) || a.Sub(b) != (Tokens{-9, 18, -27, 36, -45}) || a.Max(b) != (Tokens{10, 20, 30, 40, 50}) {
		t.Error(a.Total(), a.Add(b), a.Sub(b), a.Max(b))
	}
	if got := (Tokens{Input: math.MaxInt64, Output: 1}).Total(); got != math.MaxInt64 {
		t.Errorf("the total wrapped round to %d", got)
	}
}

func BenchmarkQuote(b *testing.B) {
	use := Use{Model: "claude-opus-5-5", Tokens: Tokens{100, 40, 30_000, 20, 0}}
	for b.Loop() {
		(*Prices)(nil).Quote(use)
	}
}

func TestLocalModelsAreFree(t *testing.T) {
	var none *Prices
	for _, got := range []Quote{none.Quote(Use{Model: "local/gpt-4o", Tokens: Tokens{Input: 1e6}}), none.QuoteTotal("local/llama3", 1e6)} {
		if want := (Quote{Class: Local}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
