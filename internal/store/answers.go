package store

import (
	"time"

	"agentboard/internal/call"
)

// An Answer is what a client was told about a call, kept so that its retry is
// told the same.
type Answer struct {
	Key, PayloadHash string
	Created          Time

	Request string       // that was opened for it, if any
	Verdict call.Verdict // Ask until it is final
	Reason  string
	Given   Time // when it became final

	Caller string // the agent on whose behalf a tool server asked, if it is known
}

// AnswerLife is how long an idempotency key is remembered.
const AnswerLife = 25 * time.Hour

var answers = newTable("answers", 3, func(a *Answer) []column {
	return []column{
		{"id", &a.Key}, {"payload_hash", &a.PayloadHash}, {"created", &a.Created},
		{"request", &a.Request}, {"verdict", &a.Verdict}, {"reason", &a.Reason}, {"given", &a.Given}, {"caller", &a.Caller},
	}
})

// Answer returns what is kept under a key, or nil.
func (r Reader) Answer(key string) (*Answer, error) { return answers.first(r, "WHERE id = ?", key) }

// SaveAnswer stores an answer.
func (tx *Tx) SaveAnswer(a *Answer) error { return answers.put(tx, a) }

// ForgetOldAnswers deletes those that have outlived [AnswerLife].
func (tx *Tx) ForgetOldAnswers() error {
	return tx.exec("DELETE FROM answers WHERE created < ?", tx.Now.Add(-AnswerLife))
}

// A Pin is the definition with which a server's tool is known.
type Pin struct {
	Tool     string // with what identifies its server
	Accepted string // the hash that was seen first, or approved last
	Flagged  string // the last other hash that operators were told of
	Seen     Time   // when it was last listed or called, to within a day
}

var pins = newTable("pins", 1, func(p *Pin) []column {
	return []column{{"tool", &p.Tool}, {"accepted", &p.Accepted}, {"flagged", &p.Flagged}, {"seen", &p.Seen}}
})

// Pin returns a tool's pin, or nil.
func (r Reader) Pin(tool string) (*Pin, error) { return pins.first(r, "WHERE tool = ?", tool) }

// SavePin stores a pin.
func (tx *Tx) SavePin(p *Pin) error { return pins.put(tx, p) }
