// Package insight learns from past calls what the rules should be.
//
// Calls come as a stream of [Record], from the audit log ([FromLog]) or from
// Claude Code's transcripts ([FromTranscripts]). [Replay] judges them again,
// [Suggest] proposes rules and [Shadow] sums up a trial. None of them changes
// anything, and each keeps counts and a bounded number of examples, never the
// calls. All of an agent's text in a report is masked.
package insight

import (
	"iter"
	"os"
	"path/filepath"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/disk"
	"agentboard/internal/judge"
	"agentboard/internal/project"
	"agentboard/internal/transcript"
)

// Rulebook returns the rules for a call, as rulebook.Book.For does.
type Rulebook func(call.Call) judge.Rules

// Records is a stream of calls. An error ends it.
type Records = iter.Seq2[*Record, error]

// An Answer is what a person made of a call that asked.
type Answer uint8

// The answers.
const (
	Unanswered Answer = iota
	Approved
	Denied
	// Dismissed is a prompt that closed without its call running. No and Esc in
	// the terminal look like this, and so does a session that was killed.
	Dismissed
)

// A Gap is the reason why a call cannot be judged again.
type Gap string

// The gaps.
const (
	CutShort   Gap = "the command or path was too long to record"
	Masked     Gap = "masking a secret changed what it does"
	NoInput    Gap = "its verdict depends on input that was not kept"
	NotByRules Gap = "an API client, a quota or the risk check decided, not the rules"
)

// A Record is one call, and what became of it.
type Record struct {
	call.Call // as far as it could be rebuilt
	Session   string
	Time      time.Time
	Detail    string

	Whole bool // Input is exactly the call's
	Gap   Gap  // if not empty, Input is not fit to be judged

	judge.Finding // the rules' verdict at the time; pass if there was no gate
	Effects       call.Effects
	Destructive   bool
	Answer        Answer

	// HostAsked marks the host's own prompt about a call that an earlier record
	// has counted. Verdict is then what the gate had said.
	HostAsked       bool
	Shadow, Offline bool

	ungated     bool // from a transcript
	afterSecret bool
	grants      []standingGrant
}

// A Filter selects calls. The zero Filter selects all.
type Filter struct {
	Since   time.Time
	Project func(dir string) bool // whether a call made there counts
}

// NarrowTo selects the calls of the project in a folder, its worktrees included, and
// returns the project's root. The folder need not exist any more.
func (f *Filter) NarrowTo(folder string) (root string, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return "", err
	}
	wanted := project.Find(folder)
	if _, err := os.Stat(folder); err != nil {
		wanted.Root = disk.Files{}.Resolve(folder) // and not the repository around it
		wanted.Key = wanted.Root
	}
	f.Project = func(dir string) bool {
		return call.Within(disk.Files{}.Resolve(dir), wanted.Root) || project.Find(dir).Key == wanted.Key
	}
	return wanted.Root, nil
}

func (f Filter) selects(r *Record) bool {
	return !r.Time.Before(f.Since) && (f.Project == nil || r.Root() != "" && f.Project(r.Root()))
}

// A Period is the times of the first and the last call.
type Period struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

func (p *Period) add(t time.Time) {
	if p.From.IsZero() || !t.IsZero() && t.Before(p.From) {
		p.From = t
	}
	if t.After(p.To) {
		p.To = t
	}
}

// Totals counts calls by verdict.
type Totals struct {
	Deny  int `json:"deny"`
	Ask   int `json:"ask"`
	Pass  int `json:"pass"`
	Allow int `json:"allow"`
}

func (t *Totals) add(v call.Verdict) {
	*[]*int{call.Deny: &t.Deny, call.Ask: &t.Ask, call.Pass: &t.Pass, call.Allow: &t.Allow}[v]++
}

// FromTranscripts returns calls that met no gate. It tells skipped of each line
// or file that cannot be read.
func FromTranscripts(calls iter.Seq2[transcript.ToolCall, error], skipped func(error)) Records {
	return func(yield func(*Record, error) bool) {
		for c, err := range calls {
			if err != nil {
				skipped(err)
				continue
			}
			r := &Record{Call: c.Call, Session: c.Session, Time: c.Time, Whole: true, Finding: judge.Finding{Verdict: call.Pass}, ungated: true}
			if !yield(r, nil) {
				return
			}
		}
	}
}
