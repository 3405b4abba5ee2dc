package quota

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
)

func parse(text string) ([]Quota, jsonfile.Problems) {
	file := jsonfile.Read("policy.json", []byte("["+text+"]"))
	return Read(file.Root), file.Problems()
}

func object(text string) *canon.Object {
	v, _ := canon.Parse([]byte(text))
	return v.(*canon.Object)
}

func check(t *testing.T, text string, use Use, current Amount) Result {
	t.Helper()
	quotas, problems := parse(text)
	result, err := Check(quotas, use, func(string, time.Duration) (Amount, error) { return current, nil })
	if err = errors.Join(err, problems.Err()); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestVerdicts(t *testing.T) {
	rows := Use{Tool: "drop_rows", Payload: object(`{"n": 0.2, "huge": 1e300}`)}
	paid := Use{Tool: "llm", Priced: true, Cost: 2 * cost.Euro, Class: cost.Foundational, Payload: object(`{"cost_eur": 0}`), Ctx: object(`{"cost_eur": 0, "model_class": "local"}`)}
	for _, tc := range []struct {
		name, quotas string
		use          Use
		current      Amount
		want         call.Verdict
		hits         int
		overBudget   bool
	}{
		{"no quotas", ``, rows, 0, call.Allow, 0, false},
		{"another tool", `{"tool": "get_*", "limit": 0}`, rows, 0, call.Allow, 0, false},
		{"exactly the limit", `{"limit": 0.3, "amount_field": "n"}`, rows, One / 10, call.Allow, 1, false},
		{"just over", `{"limit": 0.3, "amount_field": "n"}`, rows, One/10 + 1, call.Ask, 1, false},
		{"no wrap", `{"limit": 9e9, "amount_field": "huge"}`, rows, One, call.Ask, 1, false},
		{"no limit", `{"amount_field": "huge"}`, rows, One, call.Allow, 1, false},
		{"the worst wins", `{"name": "a", "limit": 0, "on_exceed": "DENY"}, {"name": "b", "limit": 0}`, rows, 0, call.Deny, 2, false},
		{"an unknown word denies", `{"limit": 0, "on_exceed": "allow"}`, rows, 0, call.Deny, 1, false},
		{"a tool's family", `{"tool": "Bash", "limit": 0}`, Use{Tool: "Monitor"}, 0, call.Ask, 1, false},
		{"the computed cost stands", `{"limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}`, paid, 0, call.Deny, 1, true},
		{"the computed class stands", `{"limit": 0, "match_class": "foundational", "on_exceed": "deny"}`, paid, 0, call.Deny, 1, true},
		{"asking is not over budget", `{"limit": 1, "amount_field": "cost_eur"}`, paid, 0, call.Ask, 1, false},
		{"a call with no class", `{"limit": 0, "match_class": "foundational"}`, rows, 0, call.Allow, 0, false},
		{"the client's class", `{"limit": 0, "match_class": "local"}`, Use{Ctx: paid.Ctx}, 0, call.Ask, 1, false},
	} {
		got := check(t, tc.quotas, tc.use, tc.current)
		if got.Verdict != tc.want || got.Hits == nil || len(got.Hits) != tc.hits || got.OverBudget != tc.overBudget {
			t.Errorf("%s: got %+v", tc.name, got)
		}
	}
}

func TestAmounts(t *testing.T) {
	for _, tc := range []struct{ field, payload, ctx, want string }{
		{"n", `{"n": 7}`, `{"n": 8}`, "7"},
		{"n", `{"n": null}`, `{"n": 8}`, "8"},
		{"n", `{}`, `{}`, "1"},
		{"n", `{"n": " 2.5 "}`, `{}`, "2.5"},
		{"n", `{"n": "5_000"}`, `{}`, "5000"},
		{"n", `{"n": -4}`, `{}`, "0"},
		{"n", `{"n": "many"}`, `{}`, "1"},
		{"n", `{"n": [1, 2]}`, `{}`, "1"},
		{"n", `{"n": NaN}`, `{}`, "1"},
		{"n", `{"n": "1e999999999"}`, `{}`, "9223372036.854775807"},
		{"cost_eur", `{"cost_eur": 0}`, `{"cost_eur": 3}`, "3"},
	} {
		got := check(t, `{"amount_field": "`+tc.field+`"}`, Use{Payload: object(tc.payload), Ctx: object(tc.ctx)}, 0).Hits[0].Amount
		if got.String() != tc.want {
			t.Errorf("%s with %s: got %v, want %s", tc.payload, tc.ctx, got, tc.want)
		}
	}
}

func TestHitJSON(t *testing.T) {
	hits := check(t, `{"name": "año", "key": ["workflow", "tool", "agent"], "limit": 2.5}, {"name": "all"}`,
		Use{Tool: "t", Ctx: object(`{"workflow": "🌱", "tool": "other"}`)}, 2*One).Hits
	got, _ := json.Marshal(hits)
	want := `[{"name":"año","limit":2.5,"current":2,"amount":1,"decision":"ask",` +
		`"key":"{\"k\":{\"agent\":\"\",\"tool\":\"t\",\"workflow\":\"\\ud83c\\udf31\"},\"q\":\"a\\u00f1o\"}"},` +
		`{"name":"all","limit":null,"current":2,"amount":1,"decision":"allow","key":"{\"k\":{},\"q\":\"all\"}"}]`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	var back []Hit
	if err := json.Unmarshal(got, &back); err != nil || back[0].Limit != hits[0].Limit || back[1].Limit != Unlimited {
		t.Errorf("read back as %+v, %v", back, err)
	}
}

func TestUnreadableCountersDeny(t *testing.T) {
	quotas, _ := parse(`{"window": "2h"}`)
	broken := errors.New("disk on fire")
	got, err := Check(quotas, Use{}, func(_ string, window time.Duration) (Amount, error) {
		if window != 2*time.Hour {
			t.Errorf("asked about a window of %v", window)
		}
		return 0, broken
	})
	if got.Verdict != call.Deny || !errors.Is(err, broken) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWindows(t *testing.T) {
	const refused = 0
	for text, want := range map[string]time.Duration{
		`90`: 90 * time.Second, `0.5`: time.Second / 2, `"60"`: time.Minute, `"1h"`: time.Hour, `"1H 30m"`: 90 * time.Minute,
		`"7d"`: 7 * day, `null`: time.Hour,
		`0`: refused, `-5`: refused, `1e99`: refused, `"hourly"`: refused, `"-1d"`: refused, `"-200000d"`: refused,
		`"400d"`: refused, `"250000d"`: refused, `true`: refused,
	} {
		quotas, problems := parse(`{"window": ` + text + `}`)
		if err := problems.Err(); (err != nil) != (want == refused) || err == nil && quotas[0].Window != want {
			t.Errorf("%s: got %v, %v; want %v", text, quotas[0].Window, err, want)
		}
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		`{"limt": 5}`:                  `unknown key "limt" (did you mean "limit"?)`,
		`{"limit": "5"}`:               `"limit" must be a number`,
		`{"limit": 1e10}`:              `"limit" must be from 0 to 9000000000`,
		`{"key": "agent"}`:             `"key" must be a list`,
		`{"key": ["agents"]}`:          `did you mean "agent"?`,
		`{"match_class": "paid"}`:      "use local or foundational",
		`{"name": "a"}`:                "this quota has no limit, so it only counts",
		`{"name": "a"}, {"name": "a"}`: `two quotas are named "a"`,
	} {
		if _, problems := parse(text); !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, problems, want)
		}
	}
}
