//go:build e2e

package e2e

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/apiclient"
	"agentboard/internal/pgtest"
	"agentboard/internal/rig"
	"agentboard/internal/roster"
	"agentboard/internal/store"
	"agentboard/internal/team"
)

// BenchmarkTeam measures a server on a PostgreSQL that syncs each commit. All of it shares this machine.
func BenchmarkTeam(b *testing.B) {
	database := pgtest.Start(b)
	for _, replicas := range []int{1, 2} {
		b.Run(fmt.Sprint("replicas=", replicas), func(b *testing.B) {
			t := rig.StartTeam(b, pgtest.Schema(b, database.URL), replicas, map[string]string{"policy.json": teamPolicy})
			b.Run("decisions", func(b *testing.B) {
				saturate(b, t, func(n int) (string, any) {
					return "/api/v1/gate", rig.Fields{"session_id": "s", "idempotency_key": fmt.Sprint(b.N, " ", n), "tool_name": "Read", "tool_input": rig.Fields{"file_path": "/a"}}
				})
			})
			b.Run("reports", func(b *testing.B) {
				saturate(b, t, func(n int) (string, any) {
					report := team.Report{Now: store.Now()}
					for _, sid := range []string{"a", "b", "c"} {
						report.Cards = append(report.Cards, team.Card{Sid: sid, Card: &roster.Card{State: "working", Last: fmt.Sprint("step ", n), Tokens: int64(n)}})
					}
					return team.ReportRoute, report
				})
			})
			b.Run("delivery", func(b *testing.B) { deliver(b, t) })
		})
	}
}

var tokensMade atomic.Int64

// saturate has 16 callers send messages in turn to each replica, as fast as they are answered.
func saturate(b *testing.B, t *rig.Team, message func(n int) (route string, body any)) {
	const callers = 16
	var tokens, urls []string
	_, key, err := note.GenerateKey(rand.Reader, "bench")
	t.Replicas[0].Must(err)
	for i := range callers {
		tokens = append(tokens, t.Token(fmt.Sprint("caller-", tokensMade.Add(1)), "agent"))
		urls = append(urls, t.Replicas[i%len(t.Replicas)].URL())
		t.Replicas[0].Must(t.As(0, tokens[i]).Post(b.Context(), team.JoinRoute, team.Hello{Key: key}, nil))
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: callers}}
	var sent atomic.Int64
	var all sync.WaitGroup
	b.ResetTimer()
	for i := range callers {
		all.Go(func() {
			for n := sent.Add(1); n <= int64(b.N); n = sent.Add(1) {
				route, body := message(int(n))
				text, _ := json.Marshal(body)
				request, _ := http.NewRequest(http.MethodPost, urls[i]+route, bytes.NewReader(text))
				request.Header.Set("Authorization", "Bearer "+tokens[i])
				reply, err := client.Do(request)
				if err != nil || reply.StatusCode != http.StatusOK {
					b.Error(reply, err)
					return
				}
				_, _ = io.Copy(io.Discard, reply.Body)
				_ = reply.Body.Close()
			}
		})
	}
	all.Wait()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "per-second")
}

// deliver times a joined machine's ask until the last replica lists it, and then its approval
// through the first until the machine's caller has the answer.
func deliver(b *testing.B, t *rig.Team) {
	m := t.Join(fmt.Sprint("laptop-", tokensMade.Add(1)))
	first, last := t.Replicas[0], t.Replicas[len(t.Replicas)-1]
	var up, down []time.Duration
	for b.Loop() {
		start, answered := time.Now(), make(chan error)
		go func() {
			call := rig.With(rig.Bash("git push"), "session_id", "s", "wait", true)
			answered <- apiclient.Local(m.Home, "").Post(b.Context(), "/api/v1/gate", call, nil)
		}()
		pending := last.Pending()
		for ; len(pending) == 0; pending = last.Pending() {
			time.Sleep(500 * time.Microsecond)
		}
		up, start = append(up, time.Since(start)), time.Now()
		first.Decide(pending[0].ID, "allow", "")
		m.Must(<-answered)
		down = append(down, time.Since(start))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(up, 50), "ask-median-ms")
	b.ReportMetric(percentile(up, 99), "ask-p99-ms")
	b.ReportMetric(percentile(down, 50), "answer-median-ms")
	b.ReportMetric(percentile(down, 99), "answer-p99-ms")
}
