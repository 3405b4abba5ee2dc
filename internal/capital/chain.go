package capital

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"agentboard/internal/analysis"
	"agentboard/internal/audit"
)

const (
	// recheckAge is how long a change to entries that were read already can go unseen.
	recheckAge = 24 * time.Hour
	// brokenPause is how often a broken chain that keeps growing is read again.
	brokenPause = time.Minute
	// saveEvery is how many entries are quicker to read again than to save.
	saveEvery = 1000
)

// A reading is a chain as far as it has been verified and added up.
type reading struct {
	Rollup  analysis.Rollup
	Chain   audit.State // since the last restart
	Entries int64
	First   int64 // the number of the first entry
	Head    string
	// KeptFrom is Chain's, which is not brought up to date line by line.
	KeptFrom int64

	Offset int64 // in its log's own unit
	Line   int
	End    end   // of its log, when it was last read
	Saved  int64 // Entries, when it was last saved

	Checked   int64 // when it first reached the end
	Break     *audit.Break
	RestartAt int // the line of the first restart
}

// A chain is one log on a shelf. Only the shelf's goroutine changes it, under the shelf's lock.
type chain struct {
	source
	shelf *shelf

	shown   *reading
	work    *reading // what is being read on: shown, or its replacement, or nil
	end     end
	failure error
	loaded  bool
	reached bool // its end, since the broker started
}

func (c *chain) locked(change func()) {
	c.shelf.mu.Lock()
	defer c.shelf.mu.Unlock()
	change()
}

// plan decides where the log must be read from, if at all.
func (c *chain) plan() {
	r := c.shown
	if !c.loaded && c.shelf.running.Err() == nil {
		r, c.loaded = c.load(), true
	}
	last, continues, err := c.log.look(r)
	age := c.shelf.now().Sub(time.Unix(r.Checked, 0))
	c.locked(func() {
		c.shown, c.work, c.end, c.failure = r, nil, last, err
		switch {
		case err != nil:
		case !continues:
			c.shown = new(reading)
			c.work = c.shown
		case r.Checked != 0 && age > recheckAge, r.Break != nil && last != r.End && age > brokenPause:
			c.work = new(reading)
		case r.Break == nil:
			c.work = r
		}
	})
}

func (c *chain) catchUp() {
	if c.work == nil {
		return
	}
	resumed := c.work.Offset > 0
	err := c.advance(c.work)
	if err == nil && resumed && c.work.Break != nil { // it may be another chain now, and a sound one
		c.locked(func() { c.work = new(reading) })
		err = c.advance(c.work)
	}
	r := c.work
	finished := err == nil && c.shelf.running.Err() == nil
	c.locked(func() {
		if c.work, c.failure = nil, err; finished {
			c.shown, c.reached, r.Checked = r, true, cmp.Or(r.Checked, c.shelf.now().Unix())
		}
	})
	if r == c.shown && (r.Entries >= r.Saved+saveEvery || !resumed && r.Entries > 0) {
		c.save()
	}
}

// advance reads on to the end of the log, its first bad line or the tracker's stop.
func (c *chain) advance(r *reading) error {
	v := audit.Verifier{State: r.Chain, Midway: true}
	v.Key = cmp.Or(v.Key, c.end.Key)
	defer func() { r.Chain, r.End = v.State, c.end }()
	if r.Offset >= c.end.Extent || c.shelf.running.Err() != nil {
		return nil
	}
	return c.log.read(r, c.end, func(line []byte, offset int64) bool {
		blank := len(bytes.TrimSpace(line)) == 0
		var broken *audit.Break
		if !blank {
			broken = v.Add(line)
		}
		// Only Q Agent Board's writer starts again. In any other chain that is a break.
		restarted := broken != nil && broken.Fault == audit.Restart && r.Rollup.Original && v.Signed == 0
		if restarted {
			v.State = audit.State{}
			broken = v.Add(line)
		}
		if broken == nil && v.Size == c.end.Signed && v.Head != c.end.SignedHead && !blank {
			broken = &audit.Break{Entry: v.Size, Fault: audit.Rewritten, Why: "rewritten history: this is not the checkpoint that was kept"}
		}
		c.shelf.mu.Lock()
		defer c.shelf.mu.Unlock()
		if r.Line++; broken != nil {
			broken.Line, r.Break = r.Line, broken
			return false
		}
		if r.Offset = offset; restarted {
			r.RestartAt = cmp.Or(r.RestartAt, r.Line)
		}
		if !blank {
			r.Rollup.Reader.AmongOthers = c.shelf.fleet
			r.Rollup.Add(line)
			r.Entries, r.Head, r.First, r.KeptFrom = r.Entries+1, v.Head, cmp.Or(r.First, v.Size), v.KeptFrom
		}
		return c.shelf.running.Err() == nil
	})
}

// state needs the shelf's lock.
func (c *chain) state() (State, string) {
	switch r := c.shown; {
	case c.failure != nil:
		return Unreadable, c.failure.Error()
	case r.Break != nil:
		return Broken, r.Break.Error()
	case r.Checked == 0, !c.reached:
		return Reading, ""
	case r.First > max(r.KeptFrom, 1):
		return Broken, fmt.Sprintf("cut head: the entries before %d are missing, and no checkpoint says that retention deleted them", r.First)
	case c.end.Signed > c.end.Extent:
		return Broken, fmt.Sprintf("cut tail: the log ends at entry %d, but the checkpoint that was kept is entry %d", c.end.Extent, c.end.Signed)
	case r.RestartAt > 0:
		return Restarted, fmt.Sprintf("line %d: the chain restarts at GENESIS, so nothing ties its parts together", r.RestartAt)
	}
	return Intact, ""
}
