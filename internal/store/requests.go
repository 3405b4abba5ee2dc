package store

import (
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/grant"
)

// A Status says whether and how a request was settled.
type Status string

// The statuses. Every one but Pending is final.
const (
	Pending   Status = "pending"
	Allowed   Status = "allow"
	Denied    Status = "deny"
	Expired   Status = "expired"
	Withdrawn Status = "withdrawn"
	Terminal  Status = "terminal" // answered at, or left to, the host's own prompt
)

// An Outcome is what became of the call itself, which a host's own prompt can
// make different from the answer given here.
type Outcome string

// The outcomes. The empty one means that nothing is known yet.
const (
	Unconfirmed Outcome = "unconfirmed" // the terminal may have answered first
	Ran         Outcome = "ran"
	Refused     Outcome = "refused"
	Unknown     Outcome = "unknown" // the turn ended without saying
)

// A Request is a question to a person about one call.
type Request struct {
	ID          string       `json:"req_id"`
	Sid         string       `json:"sid"`
	Tool        string       `json:"tool"`
	PayloadHash string       `json:"payload_hash"`
	Summary     string       `json:"summary"`
	Detail      string       `json:"detail"`
	Note        string       `json:"note"`   // the agent's own words
	Reason      string       `json:"reason"` // why the gate asks
	Effects     call.Effects `json:"effects"`
	Destructive bool         `json:"destructive"`
	Cwd         string       `json:"cwd"`
	Origin      Origin       `json:"-"`
	Offer       Offer        `json:"grant"`
	Created     Time         `json:"created"`
	Expires     Time         `json:"expires"`

	ForTeam bool   `json:"for_team,omitempty"` // only a team's server can approve it
	Machine string `json:"machine,omitempty"`  // on that server: the joined machine that has the request itself

	NeedsTwo bool `json:"needs_two,omitempty"` // people to approve it, whatever the settings say by then

	// Risk is nil unless tool.risk was consulted. In shadow it can come after the request.
	Risk *call.Risk `json:"risk,omitempty"`

	Ticket        string `json:"-"` // of the hook that waits on it; empty for an API client's
	CallID        string `json:"-"` // the host's id for the call, if it gave one
	RacesTerminal bool   `json:"races_terminal"`
	Prompted      bool   `json:"-"` // the host's prompt for this call has come by
	Open          bool   `json:"-"` // pending, or its outcome is still to come

	Status       Status  `json:"status"`
	DecidedBy    string  `json:"decided_by"`
	EndorsedBy   string  `json:"endorsed_by,omitempty"` // the first of two people who must approve
	AnswerReason string  `json:"answer_reason"`
	Outcome      Outcome `json:"outcome"`
	Settled      Time    `json:"settled,omitempty"`
	Used         Time    `json:"-"` // when the approval was handed to the caller
}

// An Origin is the rest of what is needed to judge a request's call again.
type Origin struct {
	Project    string `json:"project,omitempty"`
	Plugin     string `json:"plugin,omitempty"`
	Role       string `json:"role,omitempty"`
	AgentType  string `json:"agent_type,omitempty"`
	Unit       string `json:"unit,omitempty"`
	RoleVetted bool   `json:"role_vetted,omitempty"`
	Elsewhere  bool   `json:"elsewhere,omitempty"`
	Headless   bool   `json:"headless,omitempty"`   // its host has no prompt
	Promptless bool   `json:"promptless,omitempty"` // its host is told to refuse it if nobody answers
	Redefined  *Pin   `json:"redefined,omitempty"`  // the tool's new definition, which approving accepts

	Share string `json:"share,omitempty"` // the key under which a team's quotas count it
}

// An Offer is what approving a request can also grant, or else why nothing.
type Offer struct {
	Project string       `json:"project,omitempty"`
	Rules   []grant.Rule `json:"rules,omitempty"`
	Texts   []string     `json:"texts,omitempty"` // the rules in words
	WhyNot  string       `json:"why_not,omitempty"`
}

// Call returns the request's call, given its payload.
func (r *Request) Call(payload canon.Value) call.Call {
	o := r.Origin
	return call.Call{
		Tool: r.Tool, Input: payload, Cwd: r.Cwd, Project: o.Project, Plugin: o.Plugin,
		Role: o.Role, AgentType: o.AgentType, Unit: o.Unit, RoleVetted: o.RoleVetted, Elsewhere: o.Elsewhere || r.Machine != "",
	}
}

// AtTerminal reports whether the question has gone to the host's own prompt
// and is still unanswered there, as far as is known.
func (r *Request) AtTerminal() bool { return r.Open && (r.Status == Expired || r.Status == Terminal) }

var requests = newTable("requests", 17, func(r *Request) []column {
	return []column{
		{"id", &r.ID}, {"sid", &r.Sid}, {"tool", &r.Tool}, {"payload_hash", &r.PayloadHash},
		{"summary", &r.Summary}, {"detail", &r.Detail}, {"note", &r.Note}, {"reason", &r.Reason},
		{"effects", &r.Effects}, {"destructive", &r.Destructive}, {"cwd", &r.Cwd}, {"origin", asJSON{&r.Origin}},
		{"offer", asJSON{&r.Offer}}, {"for_team", &r.ForTeam}, {"machine", &r.Machine},
		{"created", &r.Created}, {"expires", &r.Expires},
		{"call_id", &r.CallID}, {"ticket", &r.Ticket}, {"races_terminal", &r.RacesTerminal}, {"prompted", &r.Prompted}, {"open", &r.Open},
		{"status", &r.Status}, {"decided_by", &r.DecidedBy}, {"answer_reason", &r.AnswerReason},
		{"outcome", &r.Outcome}, {"settled", &r.Settled}, {"used", &r.Used}, {"risk", asJSON{&r.Risk}},
		{"needs_two", &r.NeedsTwo}, {"endorsed_by", &r.EndorsedBy},
	}
})

// Request returns a request, or nil.
func (r Reader) Request(id string) (*Request, error) { return requests.first(r, "WHERE id = ?", id) }

// RequestOfTicket returns the request that a hook was waiting on, or nil.
func (r Reader) RequestOfTicket(sid, ticket string) (*Request, error) {
	return requests.first(r, "WHERE sid = ? AND ticket = ?", sid, ticket)
}

// OpenRequests returns an agent's open requests, oldest first.
func (r Reader) OpenRequests(sid string) ([]*Request, error) {
	return requests.list(r, "WHERE sid = ? AND open ORDER BY created", sid)
}

// PendingRequests returns all pending requests, oldest first.
func (r Reader) PendingRequests() ([]*Request, error) {
	return requests.list(r, "WHERE settled = 0 ORDER BY created")
}

// SettledRequests returns the latest n settled requests, newest first.
func (r Reader) SettledRequests(n int) ([]*Request, error) {
	return requests.list(r, "WHERE settled > 0 ORDER BY settled DESC LIMIT ?", n)
}

// Payload returns a pending request's input. Once it is settled, that is nil.
func (r Reader) Payload(id string) (canon.Value, error) {
	body, err := scalar[string](r, "SELECT body FROM payloads WHERE request_id = ?", id)
	if len(body) == 0 {
		return nil, err
	}
	return canon.Parse([]byte(body))
}

// AddRequest stores a new request, with its payload if it is pending.
func (tx *Tx) AddRequest(r *Request, payload canon.Value) error {
	tx.changed(r)
	if err := requests.add(tx, r); err != nil || r.Status != Pending {
		return err
	}
	return tx.exec("INSERT INTO payloads (request_id, body) VALUES (?, ?)", r.ID, string(canon.Append(nil, payload)))
}

// SaveRequest stores a change to a request, and drops a settled one's payload.
func (tx *Tx) SaveRequest(r *Request) error {
	tx.changed(r)
	if err := requests.update(tx, r); err != nil || r.Status == Pending {
		return err
	}
	tx.deleted = true
	return tx.exec("DELETE FROM payloads WHERE request_id = ?", r.ID)
}

func (tx *Tx) changed(r *Request) {
	tx.changes.Request(r.ID)
	tx.changes.Agent(r.Sid) // its column follows its requests
}
