package analysis

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"agentboard/internal/cost"
	"agentboard/internal/reference"
)

func TestWhatAnEntryCountsAs(t *testing.T) {
	for members, want := range map[string]Figures{
		`"event":"call","decision":"allow","source":"preset"`:                          {Calls: 1, AutoAllowed: 1},
		`"event":"call","decision":"pass","source":"preset"`:                           {Calls: 1, AutoAllowed: 1},
		`"event":"call","decision":"deny","source":"guard","payload":{}`:               {Calls: 1, AutoDenied: 1},
		`"event":"call","decision":"ask","source":"policy"`:                            {Calls: 1, Prompts: 1},
		`"event":"call","decision":"ask","source":"host"`:                              {Prompts: 1},
		`"event":"call","decision":"ask","source":"policy","mode":"shadow"`:            {Calls: 1},
		`"event":"decision","decision":"allow","source":"operator","cost_eur":3`:       {HumanAllowed: 1},
		`"event":"decision","decision":"deny","source":"terminal","payload":{}`:        {HumanDenied: 1, WithPayload: 1},
		`"event":"decision","decision":"allow","source":"grant","waited_ms":20`:        {AutoAllowed: 1, Waits: 1, Waited: 20},
		`"event":"expiry","decision":"deny","source":"gate","waited_ms":5`:             {AutoDenied: 1, Waits: 1, Waited: 5},
		`"event":"expiry","decision":"ask","source":"gate","waited_ms":5`:              {Waits: 1, Waited: 5},
		`"event":"withdrawn","decision":"deny","source":"gate","waited_ms":5`:          {Waits: 1, Waited: 5},
		`"event":"outcome","decision":"allow","source":"terminal"`:                     {},
		`"event":"login","decision":"allow","source":"gate"`:                           {},
		`"event":"usage","decision":"allow","class":"local","tokens":7,"tasks":1`:      {LocalTokens: 7, Tasks: 1},
		`"event":"usage","tokens":7,"spent_eur":2.0,"estimated_eur":1.0`:               {FoundationalTokens: 7, Cost: 2e9, FoundationalCost: 2e9, Estimated: 1e9},
		`"event":"usage","tokens":-7,"spent_eur":NaN,"tasks":[1],"waited_ms":-1`:       {},
		`"payload":{"event":"usage","tokens":9},"decision":"deny","source":"operator"`: {Calls: 1, Prompts: 1, HumanDenied: 1, WithPayload: 1},
		`"decision":"deny","source":"human"`:                                           {},
		`"decision":"allow","source":"fail-open"`:                                      {Calls: 1, AutoAllowed: 1},
	} {
		if diff := cmp.Diff(want, new(Reader).Read([]byte("{"+members+"}")).Figures); diff != "" {
			t.Errorf("%s:\n%s", members, diff)
		}
	}
}

func TestRunningTotalsCountOnce(t *testing.T) {
	var r Reader
	for i, step := range []struct {
		sid         string
		total, want float64
	}{{"a", 1, 1}, {"b", 5, 5}, {"a", 1, 0}, {"a", 3, 2}, {"a", 0, 0}, {"a", 4, 1}, {"b", 2, 2}, {"b", 2.5, 0.5}} {
		e := r.Read(fmt.Appendf(nil, `{"source":"operator","decision":"allow","sid":%q,"cost_eur":%v}`, step.sid, step.total))
		if e.Cost != cost.FromFloat(step.want) {
			t.Errorf("step %d costs %v, want %v", i, e.Cost, step.want)
		}
	}
}

func TestReferenceChainGivesItsCounts(t *testing.T) {
	var tables Tables
	var reader Reader
	for _, line := range reference.Lines(t, "fixtures/agent-board/audit-chain.log") {
		tables.Add(new(reader.Read(line)))
	}
	report := string(reference.Read(t, "fixtures/agent-board/audit-chain.analysis.txt"))
	if totals := fmt.Sprintf("totales: %d  ·  decisiones humanas: %d\n", tables.Entries, tables.Figures.Human()); !strings.Contains(report, totals) {
		t.Errorf("the reference does not say %q", totals)
	}
	row := regexp.MustCompile(`(?m)^  (?:\(sin \w+\)|(\S+)) +(\d+)  \(allow (\d+) / deny (\d+)`)
	sections := strings.Split(report, "\n=== ")[1:]
	for i, dimension := range Dimensions {
		var got, want []string
		for _, match := range row.FindAllStringSubmatch(sections[i], -1) {
			want = append(want, strings.Join(match[1:], " "))
		}
		var sum cost.Nanos
		for _, r := range tables.By(dimension) {
			got, sum = append(got, fmt.Sprint(r.Name, " ", r.Decisions, " ", r.Allowed, " ", r.Denied)), sum+r.Cost
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("by %s:\n%s", dimension, diff)
		}
		// The sum of each agent's last running total.
		if dimension != ByTool && sum.String() != "1.88352368" {
			t.Errorf("the cost by %s adds up to %v", dimension, sum)
		}
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "  =1": "'  =1", "\t=1": "'\t=1", "＝1": "'＝1",
		"a;=1": "a;'=1", "a\n=1": "a\n'=1", `a,"=1`: `a,"=1`, "gpt-4o": "gpt-4o",
	} {
		var tables Tables
		var out bytes.Buffer
		tables.Add(&Entry{Deployment: name, Figures: Figures{HumanAllowed: 1}})
		if err := tables.WriteCSV(&out); err != nil {
			t.Fatal(err)
		}
		if records, err := csv.NewReader(&out).ReadAll(); err != nil || records[1][1] != want {
			t.Errorf("%q became %q (%v), want %q", name, records, err, want)
		}
	}
}

func usage(day Day, name string, euros int) []byte {
	return fmt.Appendf(nil, `{"event":"usage","ts":%d,"model":%q,"unit":%[2]q,"tokens":1,"tasks":1,"spent_eur":%d}`, int64(day)*daySeconds+1, name, euros)
}

func TestPeriods(t *testing.T) {
	const today = Day(20000)
	var r Rollup
	for age, euros := range map[Day]int{-1: 1, 0: 2, 6: 4, 7: 8, 13: 16, 14: 32} {
		r.Add(usage(today-age, "m", euros))
	}
	week, all := Summarize([]*Rollup{&r}, today, 7), Summarize([]*Rollup{&r}, today, 0)
	got := fmt.Sprint(week.From, " ", week.To, " ", week.Totals.Cost, " ", week.Previous.Cost, " ", *week.Totals.CostPerTask, " ", week.Series[0].Cost, " ", len(week.Series))
	if want := "2024-09-28 2024-10-04 6 24 3 4 7"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if all.Totals.Cost != 63*cost.Euro || all.Previous != nil || all.Totals.Coverage != nil || len(all.Missing) > 0 {
		t.Errorf("over all time: %+v", all)
	}
}

func TestEveryBreakdownAddsUpAndIsBounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spread := range []int{1, 120, 121, 841, lastDay} {
		rollups := []*Rollup{{}, {}}
		for range 3000 {
			rollups[random.IntN(2)].Add(usage(Day(random.IntN(spread)), fmt.Sprint(random.IntN(6000)), 1))
		}
		s := Summarize(rollups, 0, 0)
		var series, models, units Figures
		for _, p := range s.Series {
			series.Add(&p.Figures)
		}
		for i := range s.Models {
			models.Add(&s.Models[i].Figures)
			units.Add(&s.Units[i].Figures)
		}
		if total := s.Totals.Figures; total.Tasks != 3000 || series != total || models != total || units != total {
			t.Errorf("over %d days: %+v, but by day %+v, by model %+v and by unit %+v", spread, total, series, models, units)
		}
		if len(s.Series) > maxPoints || len(s.Models) != maxRows+1 || len(rollups[0].Names) != maxNames+1 {
			t.Errorf("over %d days: %d points and %d models", spread, len(s.Series), len(s.Models))
		}
	}
}
