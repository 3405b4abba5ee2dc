package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// decisions is the feed of traces, under what they add up to.
type decisions struct {
	*activity
	list     list
	riskOnly bool
	paused   []*trace // what is shown while the feed stands still
}

func traceID(t *trace) string { return t.id }

func (d *decisions) shown() []*trace {
	traces := d.traces
	if d.paused != nil {
		traces = d.paused
	}
	return slices.DeleteFunc(slices.Clone(traces), func(t *trace) bool { return d.riskOnly && t.capability != riskCapability })
}

// metrics sums up traces, the latest first.
func metrics(traces []*trace, width int) []string {
	if len(traces) == 0 {
		return nil
	}
	times, counts := make([]int64, len(traces)), make(map[string]int)
	for i, t := range traces {
		times[i] = t.ms
		counts[t.result()]++
	}
	slices.Sort(times)
	rank := func(percent int) string { return millis(times[(len(times)*percent+99)/100-1]) }
	since := traces[len(traces)-1].at
	minutes := max(traces[0].at.Sub(since).Minutes(), 1)
	var shares []string
	for _, result := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		shares = append(shares, fmt.Sprintf("%s %d (%d%%)", tone(result).on(plain(result)), counts[result], (200*counts[result]/len(traces)+1)/2))
	}
	return []string{
		pad(fmt.Sprintf("%d since %s · %.1f a minute · p50 %s · p95 %s",
			len(traces), since.Local().Format(time.TimeOnly), float64(len(traces))/minutes, rank(50), rank(95)), width),
		strings.Join(shares, "   "),
	}
}

func traceRow(t *trace, width int) string {
	row := fmt.Sprintf("%s %s %s %8s", t.at.Local().Format(time.TimeOnly), pad(plain(t.service()), min(width/4, 22)),
		pad(tone(t.result()).on(plain(t.result())), 8), millis(t.ms))
	return row + "  " + dim.on(plain(t.client))
}

func (d *decisions) draw(width, height int) []string {
	traces, top := d.shown(), d.trouble(width)
	ids := idsOf(traces, traceID)
	if len(traces) == 0 {
		what := "No decision has been made yet. Each call to a flow or a capability will appear here."
		if d.riskOnly {
			what = "tool.risk has rated no call yet. r shows every decision again."
		}
		return append(top, empty(what, width)...)
	}
	title, note := "Decisions", ""
	if d.riskOnly {
		title = "Risk decisions"
	}
	if d.paused != nil {
		note = yellow.on("paused")
	}
	top = slices.Concat(top, metrics(traces, width))
	height -= len(top)
	feed := func(width, height int) []string {
		return append([]string{ruled(title, note, width)}, d.list.draw(ids, height-1, func(i int) string { return traceRow(traces[i], width) })...)
	}
	path := func(width int) []string {
		t := traces[d.list.find(ids)]
		return append([]string{rule("Path", width)}, t.lines(d.flows[t.flow], width)...)
	}
	if width >= wide {
		left := width * 2 / 5
		return append(top, beside(feed(left, height), left, path(width-left-3), height)...)
	}
	above := max(height-12, height/3)
	return slices.Concat(top, fill(feed(width, above), above), path(width))
}

func (d *decisions) keys() []binding {
	traces := d.shown()
	ids := idsOf(traces, traceID)
	var keys []binding
	if at := d.list.find(ids); at >= 0 {
		keys = append(keys, binding{keys: "enter", help: "trace", do: func() { d.openTrace(traces[at]) }})
	}
	return slices.Concat(keys, []binding{
		{keys: "r", help: "risk only", do: func() { d.riskOnly = !d.riskOnly }},
		{keys: "p", help: "pause", do: func() {
			if d.paused == nil {
				d.paused = slices.Clone(d.traces)
			} else {
				d.paused = nil
			}
		}},
	}, d.list.keys(ids))
}
