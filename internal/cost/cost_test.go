package cost

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"agentboard/internal/reference"
)

func TestNanos(t *testing.T) {
	for euros, want := range map[float64]string{
		0: "0", 100: "100", 0.1: "0.1", -2.5: "-2.5", 1e-9: "0.000000001", 4e-10: "0", 5e-10: "0.000000001",
		8000000000.1: "8000000000.1", 1e300: "9223372036.854775807", math.Inf(-1): "-9223372036.854775807",
	} {
		text, _ := json.Marshal(FromFloat(euros))
		var back Nanos
		if err := json.Unmarshal(text, &back); string(text) != want || err != nil || back != FromFloat(euros) {
			t.Errorf("%v: got %s, read back as %v, %v; want %s", euros, text, back, err, want)
		}
	}
	if FromFloat(0.1).Add(FromFloat(0.2)) != FromFloat(0.3) {
		t.Error("0.1 + 0.2 is not 0.3")
	}
	if got := Nanos(math.MaxInt64 - 1).Add(5); got != math.MaxInt64 {
		t.Errorf("the sum wrapped round to %d", got)
	}
}

func TestOf(t *testing.T) {
	prices, err := ParsePrices("models.json", []byte(`{
		"default": {"price_eur_per_mtok": 7, "class": "foundational"},
		"models": {
			"_comment": "made-up models",
			"fox":      {"price_eur_per_mtok": 2, "class": "foundational"},
			"owl":      {"price_eur_per_mtok": 0.0005, "class": "foundational"},
			"Fox-Mini": {"price_eur_per_mtok": 0.15, "class": "Local"}
		}}`))
	if err != nil || prices.Warnings != nil {
		t.Fatal(err, prices)
	}
	for _, tc := range []struct {
		prices *Prices
		model  string
		tokens int64
		want   string
	}{
		{prices, "fox", 1_500_000, "3 foundational"},
		{prices, " FOX-mini-2031 ", 1000, "0.00015 local"},
		{prices, "owl-fox", 1_000_000, "2 foundational"}, // of equal keys, the first
		{prices, "owl", 1, "0.000000001 foundational"},
		{prices, "badger", 1_000_000, "7 foundational"},
		{prices, "fox", -5, "0 foundational"},
		{prices, "fox", math.MaxInt64, "9223372036.854775807 foundational"},
		{nil, "fox", 1_000_000, "5 foundational"},
	} {
		q := tc.prices.QuoteTotal(tc.model, tc.tokens)
		if got := q.Cost.String() + " " + q.Class; got != tc.want {
			t.Errorf("%d of %q: got %s, want %s", tc.tokens, tc.model, got, tc.want)
		}
	}
}

func TestPriceProblems(t *testing.T) {
	for text, want := range map[string]string{
		`{"model": {}}`:                            `did you mean "models"?`,
		`{"models": {"a": 3}}`:                     `"a" must be an object, not a number`,
		`{"default": {"price_eur_per_mtok": -1}}`:  "must be from 0 to 9000000000",
		`{"default": {"price_eur_per_mtok": "1"}}`: "must be a number",
		`{"default": {"class": "locl"}}`:           `did you mean "local"?`,
		`{"models": {"a": {}, "A": {}}}`:           "listed twice",
		`{"models": {" ": {}}}`:                    "must not be empty",
	} {
		if _, err := ParsePrices("models.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	prices, err := ParsePrices("models.json", []byte(`{"models": {"a": {}}}`))
	if q := prices.QuoteTotal("a", 1e6); err != nil || q.Cost != 5*Euro || q.Class != Foundational || len(prices.Warnings) != 3 {
		t.Errorf("missing parts: got %v, %s, %v, %v", q.Cost, q.Class, prices, err)
	}
}

func TestReferencePrices(t *testing.T) {
	prices, err := ParsePrices("models.json", reference.Read(t, "fixtures/agent-board/models.json"))
	if err != nil || prices.Warnings != nil {
		t.Fatal(err, prices)
	}
	if got := prices.QuoteTotal("gpt-4o-mini-2024-07-18", 1e6).Cost; got != Euro/2 {
		t.Errorf("got %v, want 0.5", got)
	}
}
