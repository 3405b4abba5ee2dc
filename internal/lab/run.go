package lab

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"agentboard/internal/flow"
	"agentboard/internal/hub"
	"agentboard/internal/wire"
)

// A Result is one fixture on one target, once. Its JSON is a line of results.jsonl.
type Result struct {
	Fixture        string `json:"fixture"`
	FixtureVersion int    `json:"fixture_version"`
	Capability     string `json:"capability"`
	Target         string `json:"target"`
	Repeat         int    `json:"repeat"` // from 1
	Source         string `json:"source"` // live, replay, cassette or none

	Status       string          `json:"status"` // the hub's, or skipped
	Code         string          `json:"code,omitempty"`
	ErrorMessage string          `json:"error_message,omitempty"`
	Decision     json.RawMessage `json:"decision,omitempty"`

	Passed        bool     `json:"passed"`
	FailedAsserts []Failed `json:"failed_asserts"`
	Skipped       string   `json:"skipped,omitempty"` // why

	ElapsedMS    int64    `json:"elapsed_ms"`
	Confidence   *float64 `json:"confidence,omitempty"`
	InputTokens  *int64   `json:"input_tokens,omitempty"`
	OutputTokens *int64   `json:"output_tokens,omitempty"`
	Cost         *USD     `json:"cost_usd"`
	Calls        int      `json:"calls"`
	// CallError is the first failure of a call, which a flow's error port would otherwise hide.
	CallError string `json:"call_error,omitempty"`
	Recorded  bool   `json:"recorded,omitempty"`
}

// Failed is an assertion that does not hold.
type Failed struct {
	Why    string `json:"why"`
	Reason string `json:"reason,omitempty"` // that it cannot be evaluated
}

func newResult(f *fixture, t Target, source string) Result {
	return Result{
		Fixture: f.id, FixtureVersion: f.version, Capability: f.of, Target: t.Name, Repeat: 1, Source: source,
		FailedAsserts: []Failed{}, Cost: new(USD),
	}
}

// try puts a fixture to the hub, and judges the answer.
func (l *Lab) try(ctx context.Context, f *fixture, caller hub.Caller, r *Result) {
	caller.Client = "lab"
	response := l.hub.Call(ctx, caller, hub.Request{ID: f.id, Capability: f.of, Version: f.capability.Version, Input: f.input})
	r.Status, r.Decision, r.ElapsedMS, r.Confidence = response.Status, response.Decision, response.Trace.ElapsedMS, response.Confidence
	if response.Error != nil {
		r.Code, r.ErrorMessage = response.Error.Code, response.Error.Message
	}
	value, _ := flow.DecodeJSON(encode(response, "")) // it has just been encoded
	seen, _ := value.(map[string]any)
	for _, name := range []string{"decision", "abstain", "error"} {
		if seen[name] == nil {
			seen[name] = map[string]any{}
		}
	}
	for _, a := range f.expect {
		if holds, err := a.condition.Holds(ctx, seen); err != nil {
			r.FailedAsserts = append(r.FailedAsserts, Failed{a.why, err.Error()})
		} else if !holds {
			r.FailedAsserts = append(r.FailedAsserts, Failed{Why: a.why})
		}
	}
	r.Passed = len(r.FailedAsserts) == 0
}

// Answer says in a line what the capability answered.
func (r Result) Answer() string {
	answer := r.Status
	if r.Decision != nil {
		answer = string(r.Decision)
	} else if r.Code != "" {
		answer = r.Code + ": " + r.ErrorMessage
	}
	if r.CallError != "" && !strings.Contains(answer, r.CallError) {
		answer += ", since " + r.CallError
	}
	return answer
}

// A Run is the results of one command. Its JSON is manifest.json.
type Run struct {
	ID        string   `json:"run_id"`
	Mode      Mode     `json:"mode"`
	StartedAt string   `json:"started_at_utc"`
	GitCommit *string  `json:"git_commit"`
	Version   string   `json:"jevalan_version"` // agentboard's, under the name that readers of the format know
	LabHash   string   `json:"lab_yaml_hash"`
	Targets   []Target `json:"targets"`
	Budget    *Budget  `json:"budget"`
	Calls     int      `json:"calls"`
	Cost      *USD     `json:"cost_usd"`
	Repeat    int      `json:"repeat,omitempty"`
	Stopped   string   `json:"stopped,omitempty"` // why it ended early

	Results []Result `json:"-"`
	Dir     string   `json:"-"`

	lines    *os.File
	progress func(Result)
}

// Output says where a run goes.
type Output struct {
	Dir      string       // gets a folder for each run
	Progress func(Result) // if set, it is told of each result at once
}

const interrupted = "it was interrupted"

// start makes the run's folder first, so that nothing is paid for that cannot be kept.
func (l *Lab) start(ctx context.Context, mode Mode, targets []Target, to Output) (_ *Run, err error) {
	now, suffix := time.Now().UTC(), make([]byte, 2)
	rand.Read(suffix)
	r := &Run{
		ID: fmt.Sprintf("%s-%x", now.Format("20060102-150405"), suffix), Mode: mode, StartedAt: now.Format(time.RFC3339),
		GitCommit: commitOf(ctx, l.dir), Version: wire.Version, LabHash: l.settings.hash, Targets: targets, Budget: l.settings.budget,
		progress: to.Progress,
	}
	r.Dir = filepath.Join(to.Dir, r.ID)
	if err = os.MkdirAll(r.Dir, 0o700); err == nil {
		r.lines, err = os.OpenFile(filepath.Join(r.Dir, "results.jsonl"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("write the results: %w; name another folder with --runs-dir", err)
	}
	return r, nil
}

func commitOf(ctx context.Context, dir string) *string {
	output, err := exec.CommandContext(ctx, "git", "-C", dir, "rev-parse", "--verify", "HEAD").Output()
	if err != nil {
		return nil
	}
	return new(strings.TrimSpace(string(output)))
}

func (r *Run) add(result Result) error {
	r.Results, r.Calls = append(r.Results, result), r.Calls+result.Calls
	if r.progress != nil {
		r.progress(result)
	}
	if _, err := r.lines.Write(encode(result, "")); err != nil {
		return fmt.Errorf("write the results: %w", err)
	}
	return nil
}

func (r *Run) finish() error {
	r.Cost = costOfAll(r.Results)
	return errors.Join(
		r.lines.Close(),
		os.WriteFile(filepath.Join(r.Dir, "manifest.json"), encode(r, "  "), 0o600),
		os.WriteFile(r.ReportPath(), []byte(r.report()), 0o600))
}

// ReportPath returns where the run's report is.
func (r *Run) ReportPath() string { return filepath.Join(r.Dir, "report.md") }

func costOfAll(results []Result) *USD { return total(results, func(r Result) *USD { return r.Cost }) }
