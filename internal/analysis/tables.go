package analysis

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"agentboard/internal/cost"
)

// Dimensions are what the tables are by.
var Dimensions = [...]string{"deployment", "unit", "agent", "model", "tool"}

// ByTool is the one dimension with no cost, which is spent on models and not on tools.
const ByTool = "tool"

// A Row is the decisions and the cost under one name, which is empty where entries give none.
type Row struct {
	Name      string     `json:"name"`
	Decisions int64      `json:"decisions"`
	Allowed   int64      `json:"allowed"`
	Denied    int64      `json:"denied"`
	Cost      cost.Nanos `json:"cost_eur"`
}

type table struct {
	rows  []Row // in order of first appearance
	index map[string]int
}

func (t *table) add(more Row) {
	if more.Decisions == 0 && more.Cost == 0 {
		return
	}
	i, ok := t.index[more.Name]
	if !ok {
		if t.index == nil {
			t.index = make(map[string]int)
		}
		i, t.rows = len(t.rows), append(t.rows, Row{Name: strings.Clone(more.Name)})
		t.index[t.rows[i].Name] = i
	}
	row := &t.rows[i]
	row.Decisions, row.Allowed, row.Denied = row.Decisions+more.Decisions, row.Allowed+more.Allowed, row.Denied+more.Denied
	row.Cost = row.Cost.Add(more.Cost)
}

// Tables count decisions and cost by each of the [Dimensions].
type Tables struct {
	All     bool // count automatic decisions as well as people's
	Entries int64
	Figures Figures
	tables  [len(Dimensions)]table
}

// Add counts an entry, and reports whether it is one of the decisions that are counted.
func (t *Tables) Add(e *Entry) bool {
	t.Entries++
	t.Figures.Add(&e.Figures)
	row := Row{Allowed: e.HumanAllowed, Denied: e.HumanDenied, Cost: e.Cost}
	if t.All {
		row.Allowed, row.Denied = row.Allowed+e.AutoAllowed, row.Denied+e.AutoDenied
	}
	row.Decisions = row.Allowed + row.Denied
	for i, name := range [len(Dimensions)]string{e.Deployment, e.Unit, e.Agent, e.Model, e.Tool} {
		if row.Name = name; Dimensions[i] == ByTool {
			row.Cost = 0
		}
		t.tables[i].add(row)
	}
	return row.Decisions > 0
}

// Merge adds another chain's tables.
func (t *Tables) Merge(more *Tables) {
	t.Entries += more.Entries
	t.Figures.Add(&more.Figures)
	for i := range more.tables {
		for _, row := range more.tables[i].rows {
			t.tables[i].add(row)
		}
	}
}

// By returns the rows of one of the [Dimensions]: the most decisions first, and ties by first appearance.
func (t *Tables) By(dimension string) []Row {
	rows := append([]Row{}, t.tables[slices.Index(Dimensions[:], dimension)].rows...)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Decisions, a.Decisions) })
	return rows
}

// formula matches where a spreadsheet could start one, also if it splits cells at semicolons.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}"]*[-=+@－＝＋＠])`)

// visible replaces what could drive a terminal or go unseen.
func visible(r rune) rune {
	if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
		return r
	}
	return unicode.ReplacementChar
}

// WriteCSV writes all the tables as one.
func (t *Tables) WriteCSV(w io.Writer) error {
	records := [][]string{{"by", "name", "decisions", "allowed", "denied", "cost_eur"}}
	for _, dimension := range Dimensions {
		for _, row := range t.By(dimension) {
			record := []string{dimension, formula.ReplaceAllString(strings.Map(visible, row.Name), "$1'$2")}
			for _, n := range []int64{row.Decisions, row.Allowed, row.Denied} {
				record = append(record, strconv.FormatInt(n, 10))
			}
			spent := row.Cost.String()
			if dimension == ByTool {
				spent = ""
			}
			records = append(records, append(record, spent))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}
