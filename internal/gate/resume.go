package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// lookBack is how many of an agent's entries may have followed that of a call whose answer was lost.
const lookBack = 500

// id names one run of a hook in the log. The ticket itself stays out, since it collects an approval.
func (a Attempt) id() string {
	if a.Ticket == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(a.Ticket))
	return hex.EncodeToString(sum[:8])
}

// A lostAnswer is what the log has of a call whose hook has heard nothing.
type lostAnswer struct {
	Seconds     int64         `json:"ts"`
	Decision    call.Verdict  `json:"decision"`
	PayloadHash string        `json:"payload_hash"`
	Request     string        `json:"req_id"`
	Mode        settings.Mode `json:"mode"`
}

// findLostAnswer returns nil if no broker got as far as recording the attempt. Looking
// in the log spares all other calls a record of their own for this.
func findLostAnswer(r store.Reader, sid, attempt, hash string) (*lostAnswer, error) {
	if attempt == "" {
		return nil, nil
	}
	lines, err := r.History(store.Query{Sid: sid, Before: math.MaxInt64, Limit: lookBack})
	for _, line := range lines {
		var entry struct {
			lostAnswer
			Event   audit.Event `json:"event"` // a shadow rating names the attempt too
			Attempt string      `json:"attempt"`
		}
		if !strings.Contains(line, attempt) || json.Unmarshal([]byte(line), &entry) != nil {
			continue
		} else if entry.Event == audit.Call && entry.Attempt == attempt && entry.PayloadHash == hash {
			return &entry.lostAnswer, err
		}
	}
	return nil, err
}

// staysCounted reports whether quotas have counted the call, and will not give that back.
func (l *lostAnswer) staysCounted(r store.Reader) (bool, error) {
	if l == nil || l.Request == "" {
		return l != nil && (l.Decision != call.Deny || l.Mode == settings.Shadow), nil
	}
	request, err := r.Request(l.Request)
	// One that waits for the board alone is withdrawn, now that its hook has gone.
	return request != nil && mayHaveRun(request) && (request.Status != store.Pending || request.RacesTerminal), err
}

// resume finds the request that a reconnecting hook already has. With none, its call is
// heard again, but not counted again if only the answer was lost.
func (h *hearing) resume(tx *store.Tx) (bool, error) {
	if !h.Resumed || h.Ticket == "" {
		return false, nil
	}
	r, err := tx.RequestOfTicket(h.Agent.Sid, h.Ticket)
	if err != nil {
		return false, err
	} else if r != nil && r.PayloadHash == h.hash {
		h.request = r
		return true, nil
	}
	if h.lost, err = findLostAnswer(tx.Reader, h.Agent.Sid, h.id(), h.hash); err != nil {
		return false, err
	} else if h.lost != nil && tx.Now.Time().Sub(time.Unix(h.lost.Seconds, 0)).Abs() > replayWindow {
		h.lost = nil
	}
	counted, err := h.lost.staysCounted(tx.Reader)
	if counted {
		h.rules.Quotas, _ = splitQuotas(h.rules.Quotas)
		h.counted = true
	}
	return false, err
}

// record logs a hearing's verdict, unless the log has it from before the hook reconnected.
func (h *hearing) record(tx *store.Tx, entry audit.Entry) error {
	if h.lost != nil && h.lost.Decision == entry.Decision && entry.Request == "" {
		return nil
	}
	return tx.Record(entry)
}
