package roster

import (
	"cmp"
	"encoding/json"

	"agentboard/internal/cost"
	"agentboard/internal/store"
)

// shownDone is how many agents stay on the board after their work.
const shownDone = 50

// A Card is an agent as the board shows it. Its first fields are Q Agent
// Board's; where that made a value up, here it is empty or zero.
type Card struct {
	Sid          string          `json:"sid"`
	ID           int64           `json:"id"`
	Order        int64           `json:"order"`
	Kind         string          `json:"kind"`
	Column       string          `json:"col"`
	Job          string          `json:"job"`
	Model        string          `json:"model"`
	Worktree     string          `json:"wt"`
	Tokens       int64           `json:"tokens"`
	Target       int64           `json:"target"`
	Elapsed      int64           `json:"elapsed"`
	Mutating     bool            `json:"mut"`
	ParentID     json.RawMessage `json:"parentId"`
	Last         string          `json:"last"`
	Verdict      *string         `json:"verdict"`
	Unit         *string         `json:"unit"`
	Profile      *string         `json:"profile"`
	RequestID    *string         `json:"reqId"`
	PayloadHash  *string         `json:"payloadHash"`
	Note         string          `json:"note"`
	Capped       bool            `json:"capped"`
	Created      store.Time      `json:"created_at"`
	LastActivity store.Time      `json:"last_activity"`

	State       string       `json:"state"`
	Host        string       `json:"host"`
	Machine     string       `json:"machine,omitempty"` // on a team's server
	Project     string       `json:"project"`
	ParentSid   string       `json:"parent_sid"`
	Pending     int          `json:"pending"`
	InTerminal  bool         `json:"in_terminal"`
	Branch      string       `json:"branch"`
	Own         bool         `json:"own"`
	Hold        store.Hold   `json:"hold"`
	HeldBy      *store.Limit `json:"held_by"`
	Unreviewed  int64        `json:"unreviewed"`
	ReviewNote  string       `json:"review_note"`
	TurnStarted store.Time   `json:"turn_started"`

	Usage     cost.Tokens `json:"usage"`
	Cost      cost.Nanos  `json:"cost_eur"`
	Estimated bool        `json:"estimated"`
	Simulated int64       `json:"simulated_tokens"`
}

// Blank reports whether a session ended without ever doing anything, as one
// does that is opened only to resume another.
func (c Card) Blank() bool {
	return c.State == string(store.Finished) && c.Host != API && Session(c.Sid) == c.Sid && c.Job == "" && c.Last == "" && c.Tokens == 0
}

// progressScale is what old pages divide tokens by, so it cannot be zero.
const progressScale = 20_000

// CardOf returns an agent's card.
func CardOf(r store.Reader, a *store.Agent) (Card, error) {
	open, err := r.OpenRequests(a.Sid)
	if err != nil {
		return Card{}, err
	}
	return newCard(r, a, open)
}

func newCard(r store.Reader, a *store.Agent, requests []*store.Request) (Card, error) {
	spent, err := r.Usage(a.Sid)
	card := Card{
		Sid: a.Sid, ID: a.ID, Order: a.ID - 1, Kind: a.Kind, Job: a.Job, Model: a.Model,
		Tokens: spent.Total, Usage: spent.Tokens, Cost: spent.Cost, Estimated: spent.Estimated, Simulated: spent.Simulated,
		Target: progressScale, ParentID: json.RawMessage(cmp.Or(a.ParentID, "null")),
		Last: a.Action, Verdict: orNull(a.Verdict), Unit: orNull(a.Unit), Profile: orNull(a.Profile),
		Capped: a.Capped, Created: a.Created, LastActivity: a.LastActivity,
		Host: a.Host, Machine: a.Machine, Project: a.Project, ParentSid: a.ParentSid, InTerminal: a.InTerminal, Branch: a.Branch,
		Own: a.Own, Hold: a.Hold, HeldBy: a.HeldBy, Unreviewed: a.Unreviewed, ReviewNote: a.ReviewNote, TurnStarted: a.TurnStarted,
	}
	for _, request := range requests {
		if request.Status != store.Pending {
			continue
		}
		// Old pages show one request a card: the oldest, so that none is hidden for good.
		if card.Pending++; card.Pending == 1 {
			card.Mutating, card.Last, card.Note = true, request.Summary, request.Note
			card.RequestID, card.PayloadHash = &request.ID, &request.PayloadHash
		}
	}
	end := store.Now()
	switch {
	case card.Pending > 0 || a.InTerminal:
		card.Column, card.State = "needs", "waiting"
	case a.State != store.Working && a.Unreviewed > 0:
		card.Column, card.State, end = "review", string(a.State), a.LastActivity
	case a.State != store.Working:
		card.Column, card.State, end = "done", string(a.State), a.LastActivity
	case a.Capped:
		card.Column, card.State = "capped", "capped"
	case a.Queued():
		card.Column, card.State = "queued", "queued"
	default:
		card.Column, card.State = "working", "working"
	}
	card.Elapsed = int64(end.Sub(a.Created).Seconds())
	return card, err
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// Cards returns the cards on the board, given all pending requests.
func Cards(r store.Reader, pending []*store.Request) ([]Card, error) {
	agents, err := r.CurrentAgents(shownDone)
	if err != nil {
		return nil, err
	}
	byAgent := make(map[string][]*store.Request)
	for _, request := range pending {
		byAgent[request.Sid] = append(byAgent[request.Sid], request)
	}
	cards := make([]Card, 0, len(agents))
	for _, a := range agents {
		if card, err := newCard(r, a, byAgent[a.Sid]); err != nil {
			return nil, err
		} else if !card.Blank() {
			cards = append(cards, card)
		}
	}
	return cards, nil
}
