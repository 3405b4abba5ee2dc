package capital

import (
	"cmp"
	"slices"
	"sync"

	"agentboard/internal/analysis"
)

// A shelf holds the chains of one scope. One goroutine at a time reads them.
type shelf struct {
	*Tracker
	cache string // the folder of its saved readings
	fleet bool

	mu     sync.Mutex // guards these, and all that a view shows of a chain
	chains map[source]*chain
	busy   chan struct{} // closed when the reading under way ends; nil with none
}

// refresh starts to read what is new, unless that is under way.
func (s *shelf) refresh(sources []source) (chains []*chain, done <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept, changed := make(map[source]*chain), len(sources) != len(s.chains)
	for _, from := range sources {
		c := s.chains[from]
		if c == nil {
			c, changed = &chain{source: from, shelf: s, shown: new(reading)}, true
		}
		kept[from], chains = c, append(chains, c)
	}
	if s.chains = kept; s.busy == nil && s.running.Err() == nil {
		s.busy = make(chan struct{})
		go s.read(chains, changed)
	}
	return chains, s.busy
}

func (s *shelf) read(chains []*chain, prune bool) {
	for _, c := range chains { // all first, so that the progress has its whole
		c.plan()
	}
	for _, c := range chains {
		c.catchUp()
	}
	if prune && len(chains) > 0 { // with none, the folder may only be unmounted
		s.prune(chains)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.busy)
	s.busy = nil
}

// almostDone is the most progress that an unfinished reading reports.
const almostDone = 0.99

func (s *shelf) describe(v *View, chains []*chain, days int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rollups := make([]*analysis.Rollup, len(chains))
	for i, c := range chains {
		rollups[i] = &c.shown.Rollup
	}
	v.Summary, v.Chains = analysis.Summarize(rollups, analysis.DayOf(s.now().Unix()), days), make([]Chain, len(chains))
	var read, whole float64
	for i, c := range chains {
		r := c.shown
		state, problem := c.state()
		v.Chains[i] = Chain{
			Named: analysis.Named{Name: c.name, Totals: v.Each[i]}, State: state, Problem: problem,
			Entries: r.Entries, Head: r.Head, LastEntry: r.Rollup.Latest, Checked: r.Checked, Original: r.Rollup.Original,
		}
		read, whole = read+float64(cmp.Or(c.work, r).Offset), whole+float64(c.end.Extent)
	}
	if v.Progress = 1; s.busy != nil || slices.ContainsFunc(v.Chains, func(c Chain) bool { return c.State == Reading }) {
		v.Progress = min(read/max(whole, read, 1), almostDone)
	}
}
