package server

import (
	"bytes"
	"fmt"
	"net/http"
	"runtime"
	"runtime/metrics"

	"agentboard/internal/capital"
	"agentboard/internal/cost"
	"agentboard/internal/store"
)

// An exposition is Prometheus's text format. No label holds an agent's text, so
// the series are few, and none needs escaping.
type exposition struct {
	bytes.Buffer
	name string
}

func (e *exposition) family(kind, name, help string) *exposition {
	e.name = "agentboard_" + name
	fmt.Fprintf(e, "# HELP %s %s\n# TYPE %s %s\n", e.name, help, e.name, kind)
	return e
}

// sample adds one to the latest family. suffix holds its labels.
func (e *exposition) sample(suffix string, value any) *exposition {
	fmt.Fprintf(e, "%s%s %v\n", e.name, suffix, value)
	return e
}

func oneIf(so bool) int {
	if so {
		return 1
	}
	return 0
}

func (s *Server) metrics(w http.ResponseWriter, _ *http.Request) {
	var e exposition
	if err := s.Store.View(func(r store.Reader) error { return s.liveMetrics(&e, r) }); err != nil {
		s.fail(w, err)
		return
	}
	// A count that is still being made would look like a burst.
	if chain := s.Capital.View(capital.Local, "", 0).Chains[0]; chain.State != capital.Reading {
		chainMetrics(&e, chain)
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	_, _ = w.Write(e.Bytes()) // a caller that has gone needs no answer
}

func (s *Server) liveMetrics(e *exposition, r store.Reader) error {
	working, pending, err := r.Load()
	if err != nil {
		return err
	}
	requests, err := r.PendingRequests()
	var oldest float64
	for _, request := range requests {
		oldest = max(oldest, store.Now().Sub(request.Created).Seconds())
	}
	status := s.currentStatus()
	e.family("gauge", "info", "The broker's version, and how its gate is set.").
		sample(fmt.Sprintf(`{version=%q,mode=%q,preset=%q,demo="%t"}`, status.Version, status.Mode, status.Preset, status.Demo), 1)
	e.family("gauge", "agents_working", "Agents that are in the middle of a turn.").sample("", working)
	e.family("gauge", "requests_pending", "Requests that wait for a person.").sample("", pending)
	e.family("gauge", "oldest_request_age_seconds", "How long the oldest of them has waited.").sample("", oldest)
	e.family("gauge", "halted", "Whether every side effect is switched off.").sample("", oneIf(status.Halted))
	e.family("gauge", "config_errors", "Errors in the user's files.").sample("", len(status.Problems))
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	e.family("gauge", "goroutines", "Goroutines of the broker.").sample("", runtime.NumGoroutine())
	e.family("gauge", "heap_bytes", "Memory that was in use after the last collection.").sample("", heap[0].Value.Uint64())
	return err
}

func chainMetrics(e *exposition, c capital.Chain) {
	e.family("gauge", "audit_intact", "Whether the audit chain verifies.").sample("", oneIf(c.State == capital.Intact))
	e.family("counter", "audit_entries_total", "Verified entries of the audit chain.").sample("", c.Entries)
	e.family("counter", "calls_total", "Calls that reached the gate.").sample("", c.Calls)
	e.family("counter", "prompts_total", "Calls about which a person was asked.").sample("", c.Prompts)
	e.family("counter", "decisions_total", "Calls that were allowed or denied.").
		sample(`{by="human",decision="allow"}`, c.HumanAllowed).sample(`{by="human",decision="deny"}`, c.HumanDenied).
		sample(`{by="automatic",decision="allow"}`, c.AutoAllowed).sample(`{by="automatic",decision="deny"}`, c.AutoDenied)
	e.family("summary", "request_wait_seconds", "How long requests waited until they were settled.").
		sample("_sum", c.Waited.Seconds()).sample("_count", c.Waits)
	e.family("counter", "tasks_total", "Turns of an agent that used a model.").sample("", c.Tasks)
	const local, foundational = `{class="` + cost.Local + `"}`, `{class="` + cost.Foundational + `"}`
	e.family("counter", "tokens_total", "Tokens that models used.").sample(local, c.LocalTokens).sample(foundational, c.FoundationalTokens)
	e.family("counter", "cost_euros_total", "What they cost.").sample(local, c.LocalCost).sample(foundational, c.FoundationalCost)
}
