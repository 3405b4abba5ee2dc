package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// topology shows who calls which capability or flow, and what that asks in turn.
type topology struct {
	*activity
	list list
}

func flowID(name string) string       { return "flow " + name }
func capabilityID(name string) string { return "capability " + name }

// services returns the ids of what can be called, broken ones included.
func (t *topology) services() []string {
	ids := slices.Collect(maps.Keys(t.invalid))
	for name := range t.capabilities {
		ids = append(ids, capabilityID(name))
	}
	for name := range t.flows {
		ids = append(ids, flowID(name))
	}
	slices.Sort(ids)
	if len(t.configured.Backends) > 0 {
		ids = append(ids, " "+passthrough)
	}
	return slices.Compact(ids)
}

func (t *topology) callsOf(id string) []*trace {
	return slices.DeleteFunc(slices.Clone(t.traces), func(one *trace) bool {
		return id != flowID(one.flow) && id != capabilityID(one.capability) && id != " "+one.service()
	})
}

func distinct(names []string) string {
	slices.Sort(names)
	return strings.Join(slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" }), ", ")
}

// asks says what a service turns to.
func (t *topology) asks(kind, name string, calls []*trace) string {
	switch c := t.capabilities[name]; kind {
	case "capability":
		return c.ProviderType + " " + cmp.Or(c.Flow, c.Provider)
	case "flow":
		return cmp.Or(distinct(idsOf(slices.Collect(maps.Values(t.flows[name].parts)), func(v vertex) string { return v.backend })), "rules only")
	}
	return distinct(idsOf(calls, func(one *trace) string { return one.backend }))
}

func (t *topology) draw(width, height int) []string {
	ids, top := t.services(), t.trouble(width)
	if len(ids) == 0 {
		return append(top, empty("There are no flows yet.", width)...)
	}
	columns := func(clients, service, calls, asks string) string {
		return fmt.Sprintf("%s %s %5s  %s", pad(clients, width/5), pad(service, min(width/3, 44)), calls, asks)
	}
	backends := t.backends(width)
	above := max(min(len(ids), height-len(top)-len(backends)-2), height/2)
	rows := t.list.draw(ids, above, func(i int) string {
		kind, name, _ := strings.Cut(ids[i], " ")
		calls := t.callsOf(ids[i])
		clients, asks := plain(distinct(idsOf(calls, func(one *trace) string { return one.client }))), plain(t.asks(kind, name, calls))
		if clients != "" {
			clients = pad(clients, width/5-2) + " →"
		}
		if reason, broken := t.invalid[ids[i]]; broken {
			asks = red.on("INVALID " + plain(reason))
		} else if asks != "" {
			asks = "→ " + asks
		}
		return columns(clients, plain(name)+" "+dim.on(kind), fmt.Sprint(len(calls)), asks)
	})
	return slices.Concat(top, []string{dim.on("  " + columns("CLIENTS", "CAPABILITY OR FLOW", "CALLS", "ASKS"))}, rows, []string{""}, backends)
}

func (t *topology) backends(width int) []string {
	lines := []string{rule("Backends", width)}
	for _, name := range t.configured.Backends {
		h, place, state := t.health[name], "local", dim.on("no call seen yet")
		if slices.Contains(t.configured.Remote, name) {
			place = "remote"
		}
		if figures := fmt.Sprintf("  last %s · %d of %d failed", millis(h.lastMS), h.failures, h.calls); h.failing >= downAfter {
			state = red.on("DOWN") + figures
		} else if h.failing > 0 {
			state = yellow.on("failing") + figures
		} else if h.calls > 0 {
			state = green.on("up") + figures
		}
		lines = append(lines, fmt.Sprintf("  %s %-7s %s", pad(plain(name), 16), place, state))
	}
	if len(lines) == 1 {
		lines = append(lines, dim.on("  None is configured, so only rules can decide."))
	}
	return append(lines, facts(width, "  Routes", strings.Join(t.configured.Routes, ", "))...)
}

func (t *topology) keys() []binding {
	ids := t.services()
	at := t.list.find(ids)
	if at < 0 {
		return nil
	}
	id := ids[at]
	kind, name, _ := strings.Cut(id, " ")
	var edit []binding
	if flow := map[string]string{"flow": name, "capability": t.capabilities[name].Flow}[kind]; flow != "" {
		edit = []binding{t.needing(binding{keys: "e", help: "edit the flow", do: func() { t.edit(flow) }}, toDecide)}
	}
	open := func() {
		t.push(&page{title: strings.TrimSpace(id), more: edit, lines: func(width int) []string { return t.describe(id, width) }})
	}
	return slices.Concat([]binding{{keys: "enter", help: "open", do: open}}, edit, t.list.keys(ids))
}

func (t *topology) describe(id string, width int) []string {
	const latest = 10
	kind, name, _ := strings.Cut(id, " ")
	calls := t.callsOf(id)
	lines := append(t.trouble(width), paint(red, facts(width, "Invalid", t.invalid[id]))...)
	if c, ok := t.capabilities[name]; ok && kind == "capability" {
		lines = append(lines, facts(width, "About", c.Description, "Version", c.Version, "Provider", t.asks(kind, name, nil),
			"Input", strings.Join(c.InputFields, ", "), "Decision", strings.Join(c.DecisionFields, ", "))...)
	}
	if g, ok := t.flows[name]; ok && kind == "flow" {
		visits := make(map[string]int)
		for _, call := range calls {
			for _, v := range call.visits {
				visits[v.Node]++
			}
		}
		lines = slices.Concat(lines, facts(width, "About", g.about), []string{""}, g.lines(func(node string) string {
			if visits[node] == 0 {
				return ""
			}
			return cyan.on(fmt.Sprintf("  ×%d", visits[node]))
		}))
	}
	if len(calls) == 0 {
		return append(lines, "", dim.on("No call has been seen yet."))
	}
	return slices.Concat(lines, []string{"", rule("Latest calls", width)}, metrics(calls, width),
		idsOf(calls[:min(len(calls), latest)], func(one *trace) string { return traceRow(one, width) }))
}
