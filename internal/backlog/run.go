package backlog

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"agentboard/internal/cost"
)

// A Category is the kind of a run's failure. Each has its own number of retries.
type Category string

// The categories.
const (
	Infrastructure Category = "infrastructure" // a crash, or an error of the model or the transport
	LeaseExpiry    Category = "lease_expiry"
	Timeout        Category = "timeout"
	Malformed      Category = "malformed"     // no answer that fits the schema, even after one request for a repair
	Functional     Category = "functional"    // the agent gave up
	Configuration  Category = "configuration" // a person must mend something; never retried
	Interrupted    Category = "interrupted"   // the worker was shut down; always retried, and not counted
)

// Why a run is told to stop.
const (
	StopTimeout   = "timeout"
	StopBudget    = "budget"
	StopWithdrawn = "withdrawn" // someone has moved, paused or cancelled its task
	StopFenced    = "fenced"    // it is no longer this worker's
)

// A Run is one claim of a task by a worker, in one role.
type Run struct {
	ID      string `json:"id"`
	Task    string `json:"card_id"`
	Project string `json:"project"`
	Role    Role   `json:"role"`
	Worker  string `json:"worker_id"`
	Attempt int    `json:"attempt"`
	RetryOf string `json:"retry_of_claim_id,omitempty"`
	Version int    `json:"task_version"`
	// Worktree says that it happens in the task's worktree, and not in the project's folder.
	Worktree bool `json:"worktree"`
	// Dir is where its agent works, and all that it may write to. The worker says so before the agent starts.
	Dir string `json:"dir,omitempty"`
	// Machine is the joined machine whose broker gates it, if its project is shared. That broker keeps a copy, with Guest.
	Machine string `json:"machine,omitempty"`
	Guest   *Guest `json:"guest,omitempty"`

	Started   time.Time  `json:"claimed_at"`
	Heartbeat time.Time  `json:"heartbeat_at"`
	Expires   time.Time  `json:"lease_expires_at"`
	Ended     *time.Time `json:"ended_at"`

	// The time limit applies to the time that it has lived, less the time that it has waited for a person.
	LivedMS  int64 `json:"lived_ms"`
	WaitedMS int64 `json:"waited_ms"`

	Stop      string `json:"stop,omitempty"`
	Committed bool   `json:"committed,omitempty"` // it has leave to move the target branch, and cannot be stopped
	Reported  bool   `json:"reported,omitempty"`  // its worker's result has come, in time or not
	Orphaned  bool   `json:"orphaned,omitempty"`  // it came too late

	Failure *Failure      `json:"failure,omitempty"`
	Summary string        `json:"summary,omitempty"`
	Checks  []CheckResult `json:"checks,omitempty"`
	Routing
	Tokens int64      `json:"tokens"`
	Cost   cost.Nanos `json:"cost_eur"`
}

// A Guest is what a gate needs to know of a task that is kept on the team's server.
type Guest struct {
	Title  string     `json:"title"`
	Budget cost.Nanos `json:"budget_eur"` // what the run may spend; 0 for no limit
}

// Live reports whether the run may still act.
func (r *Run) Live() bool { return r.Ended == nil && r.Stop == "" }

// Routing says who played a role, and why.
type Routing struct {
	PromptVersion string `json:"prompt_version,omitempty"`
	Profile       string `json:"agent_profile,omitempty"`
	Backend       string `json:"backend_type,omitempty"` // claude, acp or Scripted
	BackendTarget string `json:"backend_target,omitempty"`
	Coverage      string `json:"gate_coverage,omitempty"`  // full, or asks if the gate sees only what the agent asks about
	Source        string `json:"routing_source,omitempty"` // card, planner, policy or default
	Reason        string `json:"routing_reason,omitempty"`
	FallbackFrom  string `json:"fallback_from_profile,omitempty"`
	RouterVersion string `json:"router_prompt_version,omitempty"`
	RouterInput   string `json:"router_input,omitempty"` // a digest of what the router has answered
	Session       string `json:"session_id,omitempty"`   // its agent's sid
}

// Scripted is the backend of the demo, where no model works.
const Scripted = "scripted"

// A Failure is why a run has no answer.
type Failure struct {
	Category Category `json:"category"`
	Reason   string   `json:"reason"`
}

func (f *Failure) Error() string { return f.Reason }

// Fail returns a failure, which is an error.
func Fail(category Category, format string, args ...any) *Failure {
	return &Failure{category, fmt.Sprintf(format, args...)}
}

// A CheckResult is one check that was run.
type CheckResult struct {
	Command    string `json:"command"`
	Passed     bool   `json:"passed"`
	Output     string `json:"output"` // its end, and how the command ended
	DurationMS int64  `json:"duration_ms"`
	Approved   bool   `json:"approved,omitempty"` // by a person, so that this task does not ask again
}

// A Checkout is where a task's work stands in git.
type Checkout struct {
	Branch     string `json:"branch"`
	Target     string `json:"target_branch"`
	BaseCommit string `json:"base_commit"`
	Commit     string `json:"commit"` // the branch's tip, with nothing left uncommitted
	Path       string `json:"path"`   // "" once the worktree is put away
}

// A Result is what a worker reports of a run. It decides nothing: the scheduler does.
type Result struct {
	Failure  *Failure        `json:"failure,omitempty"`
	Answer   json.RawMessage `json:"answer,omitempty"`   // of an agent
	Checkout *Checkout       `json:"checkout,omitempty"` // nil if the run had no worktree
	Checks   []CheckResult   `json:"checks,omitempty"`   // in order, up to the first that failed

	Landed    string   `json:"landed,omitempty"`    // the commit of the target branch that holds the work
	Conflicts []string `json:"conflicts,omitempty"` // the files that kept it from landing
	Markers   []string `json:"markers,omitempty"`   // the files to which the work adds conflict markers
	Unchanged bool     `json:"unchanged,omitempty"` // the work changes nothing, so a lander had nothing to land
	Saved     string   `json:"saved,omitempty"`     // the folder that ignored files were saved to
	Notes     []string `json:"notes,omitempty"`     // for the task's history

	Routing
	Tokens int64   `json:"tokens,omitempty"`
	USD    float64 `json:"usd,omitempty"` // as the agent states it
	// Metered is what the gate on the worker's machine has counted, which the server would hear of too late.
	Metered Tally `json:"metered,omitzero"`
}

// A Tally is what a run's agents have spent.
type Tally struct {
	Tokens int64      `json:"tokens"`
	Cost   cost.Nanos `json:"cost_eur"`
}

// A run's id is a UUID with a fixed ending, and is also its agent's session id. So the gate knows a
// task's call without a look-up, even with no broker. The last digit tells the run's sessions apart.
const runMark = "a6e47b0a2d0"

// NewRunID returns an id for a claim.
func NewRunID() string { return uuid.NewString()[:24] + runMark + "0" }

// Session returns the id of a run's session number n, from 0 to 9. Number 0 is the run's own id.
func Session(run string, n int) string { return fmt.Sprint(run[:len(run)-1], n) }

// RouterSession is the number of the session that chooses a profile, and only reads whatever the run's role.
const RouterSession = 2

// RunVariable holds a run's session in its agent's environment, so that an agent started from its shell is confined too.
const RunVariable = "AGENT_BOARD_RUN"

// Attached is what the broker tells a live run's session as it starts. Until it is heard, the agent is given no work.
func Attached(session string) string { return "the gate is attached to " + session }

// RunOf returns the run that a session, or one of its subagents, belongs to.
func RunOf(sid string) (run string, ok bool) {
	if session, _, _ := strings.Cut(sid, "/"); len(session) == 36 && session[24:35] == runMark {
		return Session(session, 0), true
	}
	return "", false
}
