// Package audit is the format of the hash-chained log.
//
// The log is UTF-8 with one JSON object a line. Each has "prev", the hash of
// the line before or GENESIS, and "hash": the hex SHA-256 of prev's text
// followed by the canonical form (package canon) of the object without "hash".
// This is Q Agent Board's format, so each program verifies the other's logs.
//
// Checkpoints are entries too. Each holds a signed [Note] over the [Tree] of all
// entries before it. Start with [Known.Verify], or with [Verifier] to go line by line.
package audit

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/mask"
)

// Genesis is the prev of a chain's first entry.
const Genesis = "GENESIS"

// An Event is the kind of thing that an entry records.
type Event string

// The events.
const (
	Call      Event = "call"      // the gate's verdict on a call
	Decision  Event = "decision"  // a person's answer
	Endorsed  Event = "endorsed"  // the first of two people's approvals
	Expiry    Event = "expiry"    // nobody answered in time
	Withdrawn Event = "withdrawn" // the caller went away
	Handoff   Event = "handoff"   // the question went to the host's own prompt
	Outcome   Event = "outcome"   // what later events showed to have happened
	Grant     Event = "grant"
	Trust     Event = "trust"
	Revoke    Event = "revoke"  // of a grant, or of trust
	Control   Event = "control" // a pause, stop, resume, halt or raised limit
	Review    Event = "review"
	Redefined Event = "redefined" // an MCP tool's description or schema has changed
	Risk      Event = "risk"      // what tool.risk, in shadow, made of an earlier call
	SentBack  Event = "sent-back" // agent.stop has kept an agent at work
	Task      Event = "task"      // a step of a task, or an act on one
	Login     Event = "login"
	Token     Event = "token"  // a named token was issued or revoked
	Joined    Event = "joined" // a machine has joined a team's server, left it or been removed
	Reset     Event = "reset"

	Policy     Event = "policy"     // the user's rules or settings have changed
	Usage      Event = "usage"      // what an agent has spent since its last such entry
	Checkpoint Event = "checkpoint" // a signature over all the entries before it
)

// An Entry is one line of the log before it is chained. Whoever fills it in
// masks the secrets, except in Payload.
type Entry struct {
	Event    Event        `json:"event"`
	Time     time.Time    `json:"time"`
	Decision call.Verdict `json:"decision"`
	// Source is who or what decided: operator, terminal, guard, policy, preset,
	// grant, risk, quota or gate. Rule and Operator say which.
	Source   string `json:"source"`
	Rule     string `json:"rule,omitempty"`
	Operator string `json:"operator,omitempty"`
	Reason   string `json:"reason,omitempty"`

	Tool        string       `json:"tool"`
	Role        string       `json:"role,omitempty"`
	Summary     string       `json:"summary"`
	Detail      string       `json:"detail,omitempty"` // the command or path
	PayloadHash string       `json:"payload_hash"`
	Payload     canon.Value  `json:"-"` // only when full payloads are asked for
	Effects     call.Effects `json:"effects,omitempty"`
	Destructive bool         `json:"destructive,omitempty"`
	Risk        *call.Risk   `json:"risk,omitempty"`

	Request string `json:"req_id,omitempty"`
	Attempt string `json:"attempt,omitempty"` // the run of a hook that put the call
	Outcome string `json:"outcome,omitempty"`
	Machine string `json:"machine,omitempty"` // on a team's server, the joined machine whose request it is
	Mode    string `json:"mode,omitempty"`
	Offline bool   `json:"offline,omitempty"` // decided with no broker, and recorded later

	Sid        string      `json:"sid,omitempty"`
	Kind       string      `json:"kind,omitempty"`
	Model      string      `json:"model,omitempty"`
	Unit       string      `json:"unit,omitempty"`
	Profile    string      `json:"profile,omitempty"`
	Project    string      `json:"project,omitempty"`
	Cwd        string      `json:"cwd,omitempty"` // if it is not the project
	AgentType  string      `json:"agent_type,omitempty"`
	CostEUR    canon.Value `json:"-"` // the agent's running total
	Deployment string      `json:"deployment,omitempty"`

	WaitedMillis int64 `json:"waited_ms,omitempty"` // where a request is settled

	// A usage entry's, each since the last one for the agent and model.
	Class        string  `json:"class,omitempty"`
	Tokens       int64   `json:"tokens,omitempty"`
	Tasks        int64   `json:"tasks,omitempty"`
	SpentEUR     float64 `json:"spent_eur,omitempty"`
	EstimatedEUR float64 `json:"estimated_eur,omitempty"`
}

// Seal returns the entry as line seq of a chain that ends in prev, and its hash.
func (e *Entry) Seal(seq int64, prev string) (line []byte, hash string) {
	return seal(e.object(seq, prev), prev)
}

func (e *Entry) object(seq int64, prev string) *canon.Object {
	o := new(canon.Object).
		Set("seq", canon.IntOf(seq)).Set("prev", prev).Set("ts", canon.IntOf(e.Time.Unix())).
		Set("event", string(e.Event)).Set("decision", e.Decision.String()).Set("source", e.Source).
		Set("tool", e.Tool).Set("role", nil).Set("summary", e.Summary).Set("payload_hash", e.PayloadHash)
	for _, field := range []struct {
		key   string
		value canon.Value
	}{
		{"role", e.Role}, {"rule", e.Rule}, {"operator", e.Operator}, {"reason", e.Reason},
		{"detail", e.Detail}, {"effects", list(e.Effects.Names())}, {"destructive", e.Destructive},
		{"req_id", e.Request}, {"attempt", e.Attempt}, {"outcome", e.Outcome}, {"machine", e.Machine}, {"mode", e.Mode}, {"offline", e.Offline},
		{"sid", e.Sid}, {"kind", e.Kind}, {"model", e.Model}, {"unit", e.Unit}, {"profile", e.Profile},
		{"project", e.Project}, {"cwd", e.Cwd}, {"agent_type", e.AgentType}, {"cost_eur", e.CostEUR}, {"deployment", e.Deployment},
		{"waited_ms", canon.IntOf(e.WaitedMillis)}, {"class", e.Class}, {"tokens", canon.IntOf(e.Tokens)}, {"tasks", canon.IntOf(e.Tasks)},
		{"spent_eur", e.SpentEUR}, {"estimated_eur", e.EstimatedEUR},
	} {
		if !canon.Falsy(field.value) {
			o.Set(field.key, field.value)
		}
	}
	if e.Risk != nil {
		if text, err := json.Marshal(e.Risk); err == nil { // only a number that is none could fail
			risk, _ := canon.Parse(text)
			o.Set("risk", risk)
		}
	}
	if e.Payload != nil {
		o.Set("payload", e.Payload)
	}
	return o
}

func seal(o *canon.Object, prev string) (line []byte, hash string) {
	line = canon.Append(make([]byte, 0, 1024), o)
	hash = link(prev, line)
	return append(line[:len(line)-1], `,"hash":"`+hash+`"}`...), hash
}

func list(names []string) []canon.Value {
	values := make([]canon.Value, len(names))
	for i, name := range names {
		values[i] = name
	}
	return values
}

func link(prev string, canonical []byte) string {
	h := sha256.New()
	h.Write([]byte(prev))
	h.Write(canonical)
	return hex.EncodeToString(h.Sum(nil))
}

const (
	summaryKeys  = 4
	summaryWidth = 40
	nameWidth    = 200
	detailWidth  = 2000
)

// Summary describes a call in one masked line, as Q Agent Board does: the
// tool, then the start of its first four fields.
func Summary(c call.Call) string {
	var b strings.Builder
	b.WriteString(mask.Clip(c.Tool, nameWidth))
	separator := " — "
	keys := c.Fields().SortedKeys()
	for _, key := range keys[:min(len(keys), summaryKeys)] {
		text := mask.ClipField(key, canon.Text(c.Fields().Get(key)), summaryWidth)
		b.WriteString(separator + mask.Clip(key, nameWidth) + "=" + strings.ReplaceAll(text, "\n", " "))
		separator = " · "
	}
	return b.String()
}

// Detail returns what a call is about, masked: its command, path or address.
func Detail(c call.Call) string {
	for _, key := range []string{"command", "file_path", "notebook_path", "url", "pattern", "query", "path", "description"} {
		if text := c.Fields().GetString(key); text != "" {
			return mask.Clip(text, detailWidth)
		}
	}
	return ""
}
