package backlog

import "time"

// A Presence is a worker process, as people are shown it.
type Presence struct {
	ID        string    `json:"worker_id"`
	Host      string    `json:"host"`
	Pid       int       `json:"pid"`
	Project   string    `json:"project"` // the one that it serves, or "" for all that are not shared
	Started   time.Time `json:"started_at"`
	Heartbeat time.Time `json:"heartbeat_at"`
}

// Serves reports whether the worker takes a project's tasks. Those of a shared project need a clone.
func (p Presence) Serves(project string) bool {
	return p.Project == project || p.Project == "" && !IsShared(project)
}

// A Claim asks for work. Sent again with the same id, it gets the same assignment.
type Claim struct {
	Run    string `json:"run"`            // from [NewRunID]
	Task   string `json:"task,omitempty"` // the full id of the only one that will do
	WaitMS int64  `json:"wait_ms"`        // how long to wait for work; the broker may answer sooner
	// UntilIdle ends the wait as soon as the offer is idle.
	UntilIdle bool `json:"until_idle,omitempty"`
	// Machine is the name under which the worker's machine has joined. A shared project needs it.
	Machine string `json:"machine,omitempty"`
}

// An Offer answers a claim.
type Offer struct {
	Assignment *Assignment `json:"assignment"` // nil if there is no work now
	// Idle says that none will come unless a person acts: nothing runs, and no retry is due.
	Idle bool `json:"idle"`
}

// An Assignment is all that a worker needs for a run.
type Assignment struct {
	Run  Run  `json:"run"`
	Task Task `json:"task"`

	Dependencies []Dependency `json:"dependencies,omitempty"` // those that have work in git
	Setup        string       `json:"setup,omitempty"`
	Checks       []Check      `json:"checks,omitempty"`
	// Checked says that Task.Commit has passed Checks.
	Checked bool `json:"checked"`

	// Earlier is how the task's last run in this role was routed, so that the router is not asked twice.
	Earlier Routing `json:"earlier,omitzero"`

	BudgetUSD float64 `json:"budget_usd,omitempty"` // what is left of the task's, if it has one
	// Files are the texts of the prompts and profiles in force. A key is "user/" or "project/", and then
	// "profiles.yaml", ".kanban/agent_profiles.yaml", ".agentao/acp.json", "prompts/<role>.md" or
	// ".agentao/agents/kanban-<role>.md", where the role may also be "router". The user's are in agentboard's
	// home. A project's are in .agentboard/, or beside it if they start with a dot, and are as they were trusted.
	Files map[string]string `json:"files,omitempty"`
}

// A Dependency says where the work of a task that is done can be found.
type Dependency struct {
	ID         string `json:"id"`
	Branch     string `json:"branch"`
	Target     string `json:"target_branch"`
	BaseCommit string `json:"base_commit"`
	Commit     string `json:"commit"`
	Landed     string `json:"landed_commit"` // "" if it was closed by hand, or changed nothing
}

// The keys of Assignment.Files that are no files.
const (
	FileProblems = "problems" // which of them cannot be read, if any
	FileNotice   = "notice"   // that the project has others, which wait for trust
)

// A Beat renews a run's lease.
type Beat struct {
	Dir      string    `json:"dir,omitempty"`      // sets Run.Dir
	Checkout *Checkout `json:"checkout,omitempty"` // as soon as there is one, so that a crash does not lose it
	Routing  *Routing  `json:"routing,omitempty"`
	// Wait has the broker answer only when the next beat is due, or the run is to stop.
	Wait bool `json:"wait,omitempty"`
	// Commit asks for leave to move the target branch. An order with no Stop gives it.
	Commit bool `json:"commit,omitempty"`
}

// An Order answers a beat.
type Order struct {
	Stop    string `json:"stop,omitempty"` // why the worker is to end the run's processes, and then report
	Waiting bool   `json:"waiting"`        // for a person
}

// The kinds of file that a run leaves.
const (
	Transcript = "transcript" // plain text
	Diff       = "diff"       // from the base commit to the task's commit
	SavedFile  = "saved"      // one that git ignores
)

// MaxFile is the size of the largest file that is kept.
const MaxFile = 8 << 20

// A File is kept with a task. One with the same run, kind and name replaces it.
type File struct {
	ID   string    `json:"id"`
	Task string    `json:"card_id"`
	Run  string    `json:"run"`
	Role Role      `json:"role"`
	Kind string    `json:"kind"`
	Name string    `json:"name"`
	Size int64     `json:"size"`
	At   time.Time `json:"at"`
	Data []byte    `json:"data,omitempty"` // left out of listings
}

// An Event is a line of a task's log.
type Event struct {
	Seq     int64     `json:"seq"`
	At      time.Time `json:"at"`
	Task    string    `json:"card_id"`
	Message string    `json:"message"`
	Type    string    `json:"event_type,omitempty"`
	By      string    `json:"by,omitempty"` // a person or an agent

	Role       Role     `json:"role,omitempty"`
	Run        string   `json:"claim_id,omitempty"`
	Worker     string   `json:"worker_id,omitempty"`
	Attempt    int      `json:"attempt,omitempty"`
	DurationMS int64    `json:"duration_ms,omitempty"`
	Failure    string   `json:"failure_reason,omitempty"`
	Category   Category `json:"failure_category,omitempty"`
	RetryOf    string   `json:"retry_of_claim_id,omitempty"`
	Branch     string   `json:"worktree_branch,omitempty"`
	Rework     int      `json:"rework_iteration,omitempty"`
	Routing
}

// An EventQuery selects the latest events. Its empty fields select all.
type EventQuery struct {
	Project, Task string
	Role          Role
	Executions    bool  // only those of runs
	After         int64 // a seq; with it, the earliest after that are returned
	Limit         int
}

// A Card is a task as it is listed.
type Card struct {
	Task
	Next    Role     `json:"next_role,omitempty"`
	Waiting Optional `json:"waiting"`               // why nothing happens to it now
	Cause   string   `json:"waiting_for,omitempty"` // the same in a word, for a page that has its own sentences
}

// A Query selects cards. Its empty fields select all, but for Limit.
type Query struct {
	Project string
	Status  Status
	Words   string // each must be in the id, the title or the goal
	Limit   int    // for each project and status
	Brief   bool   // leaves out the goal, the history and the other long texts
}

// A Board is a list of cards, oldest first.
type Board struct {
	Tasks    []Card         `json:"tasks"`
	Counts   map[Status]int `json:"counts"`   // of all that have the words, listed or not
	Projects []string       `json:"projects"` // every one that has tasks
}

// A Detail is all that is known of a task.
type Detail struct {
	Card       Card     `json:"task"`
	Dependants []string `json:"dependants"`
	Runs       []*Run   `json:"runs"`  // oldest first
	Files      []*File  `json:"files"` // likewise
}

// A Crew is the workers and what they hold.
type Crew struct {
	Workers []*Presence `json:"workers"`
	Claims  []*Run      `json:"claims"`
}

// A Recovery is what became of a task whose lease had run out.
type Recovery struct {
	Task    string `json:"card_id"`
	Run     string `json:"claim_id"`
	Outcome string `json:"outcome"` // retried, blocked or released
}

// A Relocation gives the tasks of a project to the folder that it has been moved to.
type Relocation struct {
	From    string `json:"from"`
	Project string `json:"project"`
}

// A Record is a task with its past, as it is imported and exported.
type Record struct {
	Task   Task    `json:"task"`
	Events []Event `json:"events,omitempty"`
	Runs   []*Run  `json:"runs,omitempty"`
	Files  []*File `json:"files,omitempty"`
}

// An Intake says what an import did, a line for each task.
type Intake struct {
	Added   []string          `json:"added"`
	Known   []string          `json:"known"`   // left as they are
	Refused map[string]string `json:"refused"` // why, by id
	Notes   []string          `json:"notes"`   // what was repaired
	Paused  []string          `json:"paused"`  // so that no agent starts
}

// NewIntake returns one whose lists are not null in JSON.
func NewIntake() Intake {
	return Intake{Added: []string{}, Known: []string{}, Refused: map[string]string{}, Notes: []string{}, Paused: []string{}}
}
