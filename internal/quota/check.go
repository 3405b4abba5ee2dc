package quota

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf16"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
)

const costField = "cost_eur"

// A Use is a call, as quotas see it.
type Use struct {
	Tool    string
	Payload canon.Value
	Ctx     *canon.Object // what the client says: agent, workflow, and any amounts

	// Priced says that Cost and Class were worked out from a model and its
	// tokens. Nothing in Payload or Ctx overrides them then.
	Priced bool
	Cost   cost.Nanos
	Class  string
}

// A Result is what the quotas say to a use.
type Result struct {
	Verdict    call.Verdict // the strictest of the hits; Allow if there are none
	Hits       []Hit        // never nil
	OverBudget bool         // a quota on cost denied
}

// A Hit is one quota's view of a use.
type Hit struct {
	Name     string        `json:"name"`
	Limit    Amount        `json:"limit"`
	Current  Amount        `json:"current"` // without this use
	Amount   Amount        `json:"amount"`
	Decision call.Verdict  `json:"decision"`
	Key      string        `json:"key"` // the bucket to record Amount in
	Window   time.Duration `json:"-"`
	Unit     string        `json:"-"` // eur, tokens or calls
	Budget   bool          `json:"-"` // it is about what models cost
}

// Check judges a use by every quota that applies to it. The function spent
// returns the sum recorded in a bucket during the window that ends now; if it
// fails, the result denies.
func Check(quotas []Quota, use Use, spent func(bucket string, window time.Duration) (Amount, error)) (Result, error) {
	result := Result{Verdict: call.Allow, Hits: []Hit{}}
	for _, q := range quotas {
		if !q.Applies(use) {
			continue
		}
		if err := result.add(q, use, q.amount(use), spent); err != nil {
			return result, err
		}
	}
	return result, nil
}

func (r *Result) add(q Quota, use Use, amount Amount, spent func(string, time.Duration) (Amount, error)) error {
	hit := Hit{Name: q.Name, Limit: q.Limit, Amount: amount, Decision: call.Allow, Key: q.bucket(use), Window: q.Window}
	hit.Unit, hit.Budget = q.Unit(), q.AmountField == costField || q.MatchClass != ""
	var err error
	if hit.Current, err = spent(hit.Key, q.Window); err != nil {
		*r = Result{Verdict: call.Deny, Hits: []Hit{}}
		return fmt.Errorf("read quota %s: %w", q.Name, err)
	}
	if q.Limit != Unlimited && hit.Current.Add(hit.Amount) > q.Limit {
		hit.Decision = q.OnExceed
	}
	if hit.Decision == call.Deny && hit.Budget {
		r.OverBudget = true
	}
	r.Verdict = min(r.Verdict, hit.Decision)
	r.Hits = append(r.Hits, hit)
	return nil
}

// Raise judges the hits again, with their limits raised by what raised returns.
func (r *Result) Raise(raised func(bucket string) (Amount, error)) error {
	r.Verdict, r.OverBudget = call.Allow, false
	for i := range r.Hits {
		hit := &r.Hits[i]
		if hit.Decision == call.Allow {
			continue
		}
		more, err := raised(hit.Key)
		if err != nil {
			r.Verdict = call.Deny
			return err
		}
		if hit.Limit = hit.Limit.Add(more); hit.Current.Add(hit.Amount) <= hit.Limit {
			hit.Decision = call.Allow
		}
		r.Verdict, r.OverBudget = min(r.Verdict, hit.Decision), r.OverBudget || hit.Budget && hit.Decision == call.Deny
	}
	return nil
}

// Worst returns the first hit that gave the verdict. There must be one.
func (r *Result) Worst() Hit {
	return r.Hits[slices.IndexFunc(r.Hits, func(hit Hit) bool { return hit.Decision == r.Verdict })]
}

// ModelTool is the tool that a model's response counts as a call of.
const ModelTool = "llm_call"

// IsBudget reports whether q limits the use of models, and not of tools.
func (q Quota) IsBudget() bool {
	return q.Tool.Match(ModelTool) && (q.Unit() != "calls" || q.MatchClass != "" || q.Tool.String() == ModelTool)
}

// Unit returns what q counts: eur, tokens or calls.
func (q Quota) Unit() string {
	return cmp.Or(map[string]string{costField: "eur", "tokens": "tokens"}[q.AmountField], "calls")
}

// Applies reports whether q counts a use. It needs no counters, so a gate that
// cannot reach them can still tell which calls they are nothing to.
func (q Quota) Applies(use Use) bool {
	class := use.Class
	if !use.Priced {
		class = use.Ctx.GetString("model_class")
	}
	return (q.MatchClass == "" || q.MatchClass == class) &&
		(q.Tool.Match(use.Tool) || q.Tool.Match(call.Family(use.Tool)))
}

func (q Quota) amount(use Use) Amount {
	payload, _ := use.Payload.(*canon.Object)
	first, second := payload, use.Ctx
	switch q.AmountField {
	case "":
		return One
	case costField:
		if use.Priced {
			return Amount(max(use.Cost, 0))
		}
		// The model writes the payload, and must not set its own price.
		first, second = second, first
	}
	if v := first.Get(q.AmountField); v != nil {
		return amountOf(v)
	}
	return amountOf(second.Get(q.AmountField))
}

// bucket names the counter, as Q Agent Board does: sorted JSON, all in ASCII.
func (q Quota) bucket(use Use) string {
	values := new(canon.Object)
	for _, dimension := range q.Key {
		switch v := use.Ctx.Get(dimension); {
		case dimension == "tool":
			values.Set(dimension, use.Tool)
		case v == nil:
			values.Set(dimension, "")
		default:
			values.Set(dimension, canon.Text(v))
		}
	}
	bucket := new(canon.Object).Set("k", values).Set("q", q.Name)
	if q.Owner != "" {
		bucket.Set("p", q.Owner)
	}
	var key []byte
	for _, r := range string(canon.Append(nil, bucket)) {
		if r <= '~' {
			key = append(key, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			key = fmt.Appendf(key, `\u%04x`, unit)
		}
	}
	return string(key)
}
