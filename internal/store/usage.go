package store

import "agentboard/internal/cost"

// Usage is what an agent has spent.
type Usage struct {
	Sid    string
	ReadTo int64 // how much of its transcript has been counted
	Turn   Time  // the start of its last turn that used a model

	Total                  int64 // tokens, which a client may report without their kinds
	Tokens                 cost.Tokens
	Cost, FoundationalCost cost.Nanos
	Estimated              bool  // some of the cost is
	Simulated              int64 // tokens that no model produced, which are in no other figure
}

// Add counts more tokens at a price.
func (u *Usage) Add(total int64, quote cost.Quote) {
	u.Total, u.Cost, u.Estimated = u.Total+total, u.Cost.Add(quote.Cost), u.Estimated || quote.Estimated && total > 0
	if quote.Class != cost.Local {
		u.FoundationalCost = u.FoundationalCost.Add(quote.Cost)
	}
}

var usages = newTable("usage", 1, func(u *Usage) []column {
	return []column{
		{"sid", &u.Sid}, {"read_to", &u.ReadTo}, {"turn", &u.Turn}, {"total", &u.Total}, {"tokens", asJSON{&u.Tokens}},
		{"cost", &u.Cost}, {"foundational_cost", &u.FoundationalCost}, {"estimated", &u.Estimated}, {"simulated", &u.Simulated},
	}
})

// Usage returns what an agent has spent. It is never nil.
func (r Reader) Usage(sid string) (*Usage, error) {
	u, err := usages.first(r, "WHERE sid = ?", sid)
	if u == nil {
		u = &Usage{Sid: sid}
	}
	return u, err
}

// SaveUsage stores what an agent has spent.
func (tx *Tx) SaveUsage(u *Usage) error {
	tx.changes.Agent(u.Sid)
	return usages.put(tx, u)
}

// A Response is one response of a model, as far as it has been counted.
type Response struct {
	ID, Sid string
	Tokens  cost.Tokens
	Cost    cost.Nanos
}

var responses = newTable("responses", 2, func(r *Response) []column {
	return []column{{"id", &r.ID}, {"sid", &r.Sid}, {"tokens", asJSON{&r.Tokens}}, {"cost", &r.Cost}}
})

// Response returns a response that has been counted, or nil.
func (r Reader) Response(id string) (*Response, error) { return responses.first(r, "WHERE id = ?", id) }

// SaveResponse stores a response.
func (tx *Tx) SaveResponse(r *Response) error { return responses.put(tx, r) }
