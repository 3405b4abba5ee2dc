package federation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"time"

	"agentboard/internal/home"
	"agentboard/internal/settings"
)

const (
	// gatherTime lets one request carry a burst of entries, and is the first wait after a failure.
	gatherTime = 250 * time.Millisecond
	maxBackoff = time.Minute
)

// A Progress is how far a broker has come on a route.
type Progress struct {
	To           string    `json:"to"`
	Entries      int64     `json:"entries"` // that the copy is known to have
	Error        string    `json:"error,omitempty"`
	FailingSince time.Time `json:"failing_since,omitzero"`
}

func (p Progress) String() string {
	if p.Error != "" {
		return fmt.Sprintf("to %s, failing since %s: %s", p.To, p.FailingSince.Local().Format(time.DateTime), p.Error)
	}
	return fmt.Sprintf("to %s, up to entry %d", p.To, p.Entries)
}

func progressFile(dir home.Dir, way Way) string {
	return filepath.Join(dir.Federation(), string(way)+".json")
}

// ProgressAt returns what a home's broker last noted of each route.
func ProgressAt(dir home.Dir) (all []Progress) {
	for _, way := range Ways {
		var p Progress
		if err := readJSON(progressFile(dir, way), &p); err != nil {
			p = Progress{To: "the " + string(way), Error: err.Error(), FailingSince: time.Now()}
		}
		if p.To != "" {
			all = append(all, p)
		}
	}
	return all
}

// Forwarded returns how many entries every copy that a setting names is known to have.
// One that is failing may have lost them, or hold another history, so it counts as none.
func Forwarded(dir home.Dir, setting settings.Forward) int64 {
	least := int64(math.MaxInt64)
	for _, route := range Routes(setting) {
		var p Progress
		if readJSON(progressFile(dir, route.Way), &p) != nil || p.To != route.String() || p.Error != "" {
			return 0
		}
		least = min(least, p.Entries)
	}
	return least
}

// A Follower forwards a running broker's log in one way.
type Follower struct {
	Way     Way
	Home    home.Dir
	Setting func() settings.Forward
	Source  Source
	Grown   <-chan struct{} // receives when the log may have grown
	Log     *slog.Logger

	noted Progress
}

// Run forwards until ctx ends. With nothing to send it only waits for Grown.
func (f *Follower) Run(ctx context.Context) {
	_ = readJSON(progressFile(f.Home, f.Way), &f.noted) // a damaged note is written anew
	for backoff := gatherTime; ; {
		route := Route{f.Way, f.Setting()}
		var retry <-chan time.Time
		if f.forward(ctx, route) {
			backoff = gatherTime
		} else {
			retry, backoff = time.After(backoff), min(2*backoff, maxBackoff)
		}
		if !f.await(ctx, route, retry) {
			return
		}
	}
}

// await returns when there is reason to try again, or false if ctx has ended.
// After a failure new entries are no reason, but a changed setting is.
func (f *Follower) await(ctx context.Context, tried Route, retry <-chan time.Time) bool {
	var gathered <-chan time.Time
	for grown := f.Grown; ; {
		select {
		case <-ctx.Done():
			return false
		case <-retry:
			return true
		case <-grown:
			grown, gathered = nil, time.After(gatherTime)
		case <-gathered:
			if retry == nil || f.Setting() != tried.Setting {
				return true
			}
			grown = f.Grown
		}
	}
}

// forward reports whether the route needs nothing more.
func (f *Follower) forward(ctx context.Context, route Route) bool {
	if route.address() == "" {
		f.note(Progress{})
		return true
	}
	p := Progress{To: route.String()}
	if p.To == f.noted.To {
		p = f.noted
	}
	tip, _, err := route.Send(ctx, f.Home, f.Source)
	switch {
	case ctx.Err() != nil:
		return false
	case err == nil:
		p = Progress{To: p.To, Entries: tip.Entries}
	case p.Error == "":
		f.Log.Warn("forward the audit log", "to", p.To, "error", err)
		p.Error, p.FailingSince = err.Error(), time.Now()
	default:
		p.Error = err.Error()
	}
	f.note(p)
	return err == nil
}

func (f *Follower) note(p Progress) {
	if p == f.noted {
		return
	}
	var err error
	if path := progressFile(f.Home, f.Way); p.To == "" {
		err = os.Remove(path)
	} else {
		err = saveJSON(path, p)
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		f.Log.Warn("note how far the audit log is forwarded", "error", err)
		return
	}
	f.noted = p
}
