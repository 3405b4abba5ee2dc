package analysis

import (
	"slices"
	"strings"
	"time"
)

// A Day is a number of days since 1970, in UTC, so that no figure depends on where it is computed.
type Day int32

const (
	daySeconds = 24 * 60 * 60
	lastDay    = 2_932_896 // of the year 9999
)

// DayOf returns the day of a time in Unix seconds.
func DayOf(seconds int64) Day { return Day(min(max(seconds/daySeconds, 0), lastDay)) }

func (d Day) String() string { return time.Unix(int64(d)*daySeconds, 0).UTC().Format(time.DateOnly) }

// A Rollup is a chain, added up by day. It can be saved, and taken further later.
// The zero Rollup is empty.
type Rollup struct {
	Reader   Reader
	Names    []string // of its models and units
	Days     map[Day]*Daily
	Latest   int64 // the time of the latest entry
	Original bool  // some entry is Q Agent Board's
}

// A Daily is one day of a rollup.
type Daily struct {
	Figures       Figures
	Models, Units []Part
	Original      bool
}

// A Part is what one model or unit adds to a day.
type Part struct {
	Name    int // its place in Names, so that adding days up hashes no text
	Figures Figures
}

const (
	// Agents choose the names, so there are limits. Further names count as Others.
	maxNames  = 1000
	nameBytes = 500
	// Others stands for the names that are beyond a limit.
	Others = "(others)"
)

// Add takes in the chain's next line.
func (r *Rollup) Add(line []byte) {
	e := r.Reader.Read(line)
	r.Latest, r.Original = max(r.Latest, e.Time), r.Original || e.Original
	if e.Figures == (Figures{}) {
		return
	}
	if r.Days == nil {
		r.Days = make(map[Day]*Daily)
	}
	day := r.Days[DayOf(e.Time)]
	if day == nil {
		day = new(Daily)
		r.Days[DayOf(e.Time)] = day
	}
	day.Figures.Add(&e.Figures)
	day.Original = day.Original || e.Original
	day.Models = addPart(day.Models, r.place(e.Model), &e.Figures)
	day.Units = addPart(day.Units, r.place(e.Unit), &e.Figures)
}

// place returns where a name is in Names, which it may join.
func (r *Rollup) place(name string) int {
	name = name[:min(len(name), nameBytes)]
	if i := slices.Index(r.Names, name); i >= 0 {
		return i
	} else if len(r.Names) >= maxNames && name != Others {
		return r.place(Others)
	}
	r.Names = append(r.Names, strings.Clone(name))
	return len(r.Names) - 1
}

func addPart(parts []Part, name int, more *Figures) []Part {
	for i := range parts {
		if parts[i].Name == name {
			parts[i].Figures.Add(more)
			return parts
		}
	}
	return append(parts, Part{name, *more})
}
