package settings

import (
	"math"
	"time"

	"agentboard/internal/jsonfile"
)

// Retention bounds what the home keeps. Only the user's own file sets it.
type Retention struct {
	Agents       time.Duration // after which settled requests and resting agents are forgotten
	LiveEntries  int64         // of the log that stay in the database; older ones are archived
	ArchiveBytes int64         // beyond which the oldest archives are deleted; zero keeps them all
}

// read keeps the base's value of a key that is left out.
func (r *Retention) read(n jsonfile.Node) {
	const day, megabyte = 24 * time.Hour, 1e6
	if !n.Present() || !n.Object("agent_days", "live_entries", "archive_mb") {
		return
	}
	if days, ok := whole(n.Get("agent_days"), 2, 36_500); ok {
		r.Agents = time.Duration(days) * day
	}
	if entries, ok := whole(n.Get("live_entries"), 100, 1e9); ok {
		r.LiveEntries = entries
	}
	if size, ok := whole(n.Get("archive_mb").Optional(), 1, 1e9); ok {
		r.ArchiveBytes = size * megabyte
	}
}

func whole(n jsonfile.Node, least, most float64) (int64, bool) {
	value, ok := n.Number(least, most)
	if ok && value != math.Trunc(value) {
		n.Fail("", "this must be a whole number")
	}
	return int64(value), ok
}
