package settings

import (
	"maps"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
)

// Whether tasks get worktrees.
const (
	WorktreesAuto     = "auto" // in a git repository
	WorktreesRequired = "required"
	WorktreesOff      = "off"
)

// Tasks is how a project's backlog is worked off.
type Tasks struct {
	WIP       int // tasks that are being done, reviewed or verified
	MaxRuns   int // at once; 0 for as many as there are workers
	MaxRework int
	Verifier  bool
	AutoLand  bool
	Budget    cost.Nanos // for each task; 0 for none

	Worktrees string
	Setup     string   // a command for each new worktree
	Checks    []string // commands that every task must pass

	Lease, Backoff time.Duration
	Retries        map[string]int           // by the category of failure
	TimeLimits     map[string]time.Duration // by role
}

const daySeconds = 86_400

// read keeps the base's value of a key that is left out.
func (t *Tasks) read(n jsonfile.Node) {
	if !n.Object("wip", "max_runs", "max_rework", "verifier", "land", "budget_eur", "worktrees", "setup", "checks",
		"lease_seconds", "backoff_seconds", "retries", "time_limit_seconds") {
		return
	}
	readCount(n.Get("wip"), 1, &t.WIP)
	readCount(n.Get("max_runs"), 0, &t.MaxRuns)
	readCount(n.Get("max_rework"), 0, &t.MaxRework)
	if verifier, ok := n.Get("verifier").Bool(); ok {
		t.Verifier = verifier
	}
	if land, ok := n.Get("land").Choice("way to land", "manual", "auto"); ok {
		t.AutoLand = land == "auto"
	}
	if budget := n.Get("budget_eur"); budget.Present() {
		t.Budget = readEuros(budget)
	}
	if mode, ok := n.Get("worktrees").Choice("worktree mode", WorktreesAuto, WorktreesRequired, WorktreesOff); ok {
		t.Worktrees = mode
	}
	if setup := n.Get("setup"); setup.Present() {
		t.Setup, _ = setup.Optional().Text()
	}
	if checks := n.Get("checks"); checks.Present() {
		t.Checks = checks.Names()
	}
	readSeconds(n.Get("lease_seconds"), 1, &t.Lease)
	readSeconds(n.Get("backoff_seconds"), 0, &t.Backoff)
	t.Retries = readEach(n.Get("retries"), t.Retries, func(n jsonfile.Node, into *int) { readCount(n, 0, into) },
		"infrastructure", "lease_expiry", "timeout", "malformed", "functional")
	t.TimeLimits = readEach(n.Get("time_limit_seconds"), t.TimeLimits, func(n jsonfile.Node, into *time.Duration) { readSeconds(n, 1, into) },
		"planner", "worker", "reviewer", "verifier", "check")
}

func readCount(n jsonfile.Node, least float64, into *int) {
	if count, ok := whole(n, least, 1000); ok {
		*into = int(count)
	}
}

func readSeconds(n jsonfile.Node, least float64, into *time.Duration) {
	if seconds, ok := n.Number(least, daySeconds); ok {
		*into = time.Duration(seconds * float64(time.Second))
	}
}

// readEach lays an object over a copy of base.
func readEach[T any](n jsonfile.Node, base map[string]T, read func(jsonfile.Node, *T), keys ...string) map[string]T {
	if !n.Object(keys...) {
		return base
	}
	values := map[string]T{}
	maps.Copy(values, base)
	for _, key := range keys {
		value := values[key]
		read(n.Get(key), &value)
		values[key] = value
	}
	return values
}
