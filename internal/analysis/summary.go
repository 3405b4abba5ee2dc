package analysis

import (
	"cmp"
	"slices"
)

const (
	maxPoints = 120
	maxRows   = 50
)

// A Summary is some chains over a period.
type Summary struct {
	From     string   `json:"from"`
	To       string   `json:"to"`
	Totals   Totals   `json:"totals"`
	Previous *Totals  `json:"previous"`
	StepDays int      `json:"step_days"`
	Series   []Point  `json:"series"`
	Models   []Named  `json:"models"`
	Units    []Named  `json:"units"`
	Missing  []string `json:"missing"` // the figures that some of the entries cannot give

	Each []Totals `json:"-"` // of each rollup
}

// A Point is the totals of some days, named after the first.
type Point struct {
	Day string `json:"day"`
	Totals
}

// Named is the totals of one model, unit or chain.
type Named struct {
	Name string `json:"name"`
	Totals
}

// notInOriginal lists what Q Agent Board's entries cannot give. Its calls are
// incomplete, since it logs none that its hook decides alone.
var notInOriginal = []string{"tokens", "tasks", "calls", "waits"}

// Summarize adds rollups up over so many days that end with today, or for 0 over all their days.
func Summarize(rollups []*Rollup, today Day, days int) Summary {
	from, to := today-Day(days)+1, today
	if days == 0 {
		from, to = span(rollups, today)
	}
	step := stepFor(to - from + 1)
	s := Summary{From: from.String(), To: to.String(), StepDays: int(step), Missing: []string{}}
	var total, previous Figures
	points, models, units := make([]Figures, (to-from)/step+1), make(sums), make(sums)
	for _, rollup := range rollups {
		var own Figures
		byModel, byUnit := make([]Figures, len(rollup.Names)), make([]Figures, len(rollup.Names))
		for day, daily := range rollup.Days {
			switch {
			case day > to || day < from-Day(days):
			case day < from:
				previous.Add(&daily.Figures)
			default:
				own.Add(&daily.Figures)
				points[(day-from)/step].Add(&daily.Figures)
				addParts(byModel, daily.Models)
				addParts(byUnit, daily.Units)
				if daily.Original {
					s.Missing = notInOriginal
				}
			}
		}
		total.Add(&own)
		models.add(rollup.Names, byModel)
		units.add(rollup.Names, byUnit)
		s.Each = append(s.Each, own.Totals())
	}
	if s.Totals = total.Totals(); days > 0 {
		s.Previous = new(previous.Totals())
	}
	for i := range points {
		s.Series = append(s.Series, Point{(from + Day(i)*step).String(), points[i].Totals()})
	}
	s.Models = models.ranked(func(a, b *Figures) int {
		return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(b.tokens(), a.tokens()))
	})
	s.Units = units.ranked(func(a, b *Figures) int { return cmp.Compare(b.Human()+b.Automatic(), a.Human()+a.Automatic()) })
	return s
}

func span(rollups []*Rollup, today Day) (from, to Day) {
	from, to = today, today
	for _, rollup := range rollups {
		for day := range rollup.Days {
			from, to = min(from, day), max(to, day)
		}
	}
	return from, to
}

// stepFor returns a day, or else as few whole weeks as keep the series short.
func stepFor(days Day) Day {
	if days <= maxPoints {
		return 1
	}
	return ((days-1)/(7*maxPoints) + 1) * 7
}

type sums map[string]*Figures

func addParts(byPlace []Figures, parts []Part) {
	for i := range parts {
		byPlace[parts[i].Name].Add(&parts[i].Figures)
	}
}

func (s sums) add(names []string, byPlace []Figures) {
	for i, name := range names {
		if sum := s[name]; sum != nil {
			sum.Add(&byPlace[i])
		} else if byPlace[i] != (Figures{}) {
			s[name] = &byPlace[i]
		}
	}
}

func (s sums) ranked(order func(a, b *Figures) int) []Named {
	var names []string
	for name := range s {
		if name != Others {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(order(s[a], s[b]), cmp.Compare(a, b)) })
	rows, rest := []Named{}, *cmp.Or(s[Others], new(Figures))
	for i, name := range names {
		if i < maxRows {
			rows = append(rows, Named{name, s[name].Totals()})
		} else {
			rest.Add(s[name])
		}
	}
	if rest != (Figures{}) {
		rows = append(rows, Named{Others, rest.Totals()})
	}
	return rows
}
