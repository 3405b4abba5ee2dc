package insight

import (
	"bytes"
	"cmp"
	"container/list"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/grant"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
)

// Words of the log that package gate writes.
const (
	byOperator, byTerminal, byHost, byQuota = "operator", "terminal", "host", "quota"
	noOperator, afterSecret, unreadable     = "no-operator", "after-secret", "unreadable"
	unconfirmed, ran, unknown               = "unconfirmed", "ran", "unknown"
)

const (
	// maxWaiting bounds the bytes of the calls that are held for their answers.
	// Some never get one.
	maxWaiting = 4 << 20
	// maxRecent is how many calls may come between one and the host's prompt about it.
	maxRecent = 256
)

// An entry is a line of the log.
type entry struct {
	audit.Entry
	Seconds float64         `json:"ts"`
	Input   json.RawMessage `json:"payload"`
}

// A standingGrant is a grant as the log tells of it.
type standingGrant struct {
	id, text, project, sid string
	expires                time.Time
}

type waiter struct {
	*Record
	request string
	size    int
}

// A logReader joins calls with their answers, and follows the history that the
// gate had in its database.
type logReader struct {
	ready []*Record

	queue   list.List // of waiter, oldest first
	waiting map[string]*list.Element
	size    int

	allowed    []string // the hashes of the latest calls that were allowed
	readSecret map[string]bool
	grants     []standingGrant
}

// FromLog returns the calls in the lines of an audit log. One that asked comes
// once its answer is known. It tells skipped of each line that is no entry.
func FromLog(lines iter.Seq2[[]byte, error], skipped func(error)) Records {
	return func(yield func(*Record, error) bool) {
		l := &logReader{waiting: make(map[string]*list.Element), readSecret: make(map[string]bool)}
		flush := func(keep int) bool {
			for l.size > keep {
				l.release(l.queue.Front())
			}
			ready := l.ready
			l.ready = nil
			return !slices.ContainsFunc(ready, func(r *Record) bool { return !yield(r, nil) })
		}
		number := 0
		for line, err := range lines {
			if number++; err != nil {
				yield(nil, err)
				return
			}
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			var e entry
			if err := json.Unmarshal(line, &e); err != nil {
				skipped(fmt.Errorf("line %d: %w", number, err))
				continue
			}
			e.Time = time.Unix(int64(e.Seconds), 0)
			if l.read(&e, len(line)); !flush(maxWaiting) {
				return
			}
		}
		flush(0)
	}
}

func (l *logReader) read(e *entry, size int) {
	switch e.Event {
	case audit.Call:
		l.call(e, size)
	case audit.Decision, audit.Outcome, audit.Withdrawn:
		l.answer(e)
	case audit.Grant:
		l.grant(e)
	case audit.Revoke:
		l.grants = slices.DeleteFunc(l.grants, func(g standingGrant) bool { return g.id == e.Rule })
	}
}

func (l *logReader) record(e *entry) *Record {
	r := &Record{
		Call:    call.Call{Tool: e.Tool, Cwd: cmp.Or(e.Cwd, e.Project), Project: e.Project, Role: e.Role, AgentType: e.AgentType},
		Session: roster.Session(e.Sid), Time: e.Time, Detail: e.Detail,
		Finding: judge.Finding{Verdict: e.Decision, Source: e.Source, Rule: e.Rule, Reason: e.Reason},
		Effects: e.Effects, Destructive: e.Destructive, Shadow: e.Mode == string(settings.Shadow), Offline: e.Offline,
	}
	r.Input, r.Whole, r.Gap = rebuild(e)
	if e.Offline {
		return r // judged with no history
	}
	r.afterSecret = l.readSecret[r.Session]
	for _, g := range l.grants {
		if (g.sid == "" || g.sid == e.Sid) && !g.endedBy(e.Time) {
			r.grants = append(r.grants, g)
		}
	}
	return r
}

func (l *logReader) call(e *entry, size int) {
	r := l.record(e)
	switch {
	case e.Source == byHost:
		if r.HostAsked, r.Verdict = true, call.Pass; slices.Contains(l.allowed, e.PayloadHash) {
			r.Verdict = call.Allow
		}
	case e.Source == judge.ByGate && e.Rule == noOperator:
		r.Verdict = call.Ask // the rules asked, and there was nobody to answer
	case e.Source == judge.ByGate && e.Rule == unreadable:
		r.Gap = NoInput
	case e.Source == byQuota, e.Source == judge.ByRisk, e.Source == judge.ByGate && e.Rule == "", e.Project == "" && e.Request != "":
		r.Gap = NotByRules
	case e.Decision == call.Allow:
		l.allowed = append(l.allowed[max(len(l.allowed)+1-maxRecent, 0):], e.PayloadHash)
	}
	if e.Decision > call.Ask || r.Shadow || e.Offline && e.Decision == call.Ask {
		l.letThrough(e)
	}
	if e.Request == "" || e.Decision == call.Deny || l.waiting[e.Request] != nil {
		l.ready = append(l.ready, r)
		return
	}
	l.waiting[e.Request] = l.queue.PushBack(waiter{r, e.Request, size})
	l.size += size
}

func (l *logReader) letThrough(e *entry) {
	if e.Effects.Has(call.Secret) {
		l.readSecret[roster.Session(e.Sid)] = true
	}
}

func (l *logReader) answer(e *entry) {
	if e.Decision == call.Allow || e.Outcome == unknown {
		l.letThrough(e)
	}
	byPerson := e.Event == audit.Decision && (e.Source == byOperator || e.Source == byTerminal)
	element := l.waiting[e.Request]
	if element == nil {
		// Its call was given up on, or is before the start of an excerpt. A
		// denial matters too much to lose, and says most of what the call was.
		if byPerson && e.Decision == call.Deny {
			r := l.record(e)
			r.Role, r.Finding, r.HostAsked, r.Answer = "", judge.Finding{Verdict: call.Ask}, true, Denied
			l.ready = append(l.ready, r)
		}
		return
	}
	switch r := element.Value.(waiter); {
	case byPerson && e.Decision == call.Allow:
		r.Answer = Approved
	case byPerson:
		r.Answer = Denied
	case e.Event == audit.Withdrawn && e.Decision == call.Deny,
		e.Event == audit.Outcome && e.Outcome != ran && r.Answer == Approved:
		r.Answer = Dismissed
	}
	if e.Event != audit.Withdrawn && e.Outcome != unconfirmed { // or else the terminal may yet be heard from
		l.release(element)
	}
}

func (l *logReader) release(element *list.Element) {
	w := l.queue.Remove(element).(waiter)
	delete(l.waiting, w.request)
	l.ready, l.size = append(l.ready, w.Record), l.size-w.size
}

func (l *logReader) grant(e *entry) {
	const joint = ", for the scope "
	i := strings.LastIndex(e.Summary, joint)
	if i < 0 {
		return
	}
	g := standingGrant{id: e.Rule, text: e.Summary[:i], project: e.Project, sid: e.Sid}
	scope, _ := strconv.Unquote(e.Summary[i+len(joint):])
	life, ok := grant.Scope(scope).Life()
	if life > 0 {
		g.expires = e.Time.Add(life)
	}
	if l.grants = slices.DeleteFunc(l.grants, func(g standingGrant) bool { return g.endedBy(e.Time) }); ok {
		l.grants = append(l.grants, g)
	}
}

func (g standingGrant) endedBy(t time.Time) bool { return !g.expires.IsZero() && t.After(g.expires) }
