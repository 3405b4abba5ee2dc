//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"agentboard/internal/rig"
)

const (
	benchCards      = 1000
	eventsPerSecond = 100
	benchRequests   = 40
)

// watchFrames notes the time between every two frames. seen(selector, text) gives the time, in Unix milliseconds, at
// which the first frame with that text had been drawn.
const watchFrames = `(() => {
	window.gaps = [];
	let last = performance.now();
	const frame = () => { gaps.push(performance.now() - last); last = performance.now(); requestAnimationFrame(frame) };
	requestAnimationFrame(frame);
	window.seen = (selector, text) => new Promise((done) => {
		const node = document.querySelector(selector);
		new MutationObserver((_, observer) => {
			if (!node.textContent.includes(text)) return;
			observer.disconnect();
			// The page changes only inside a frame, so the next task runs when that has been laid out and painted.
			const { port1, port2 } = new MessageChannel();
			port1.onmessage = () => done(Date.now());
			port2.postMessage(null);
		}).observe(node, { childList: true, subtree: true, characterData: true });
	});
})()`

// BenchmarkBoard measures the page while the real broker streams it 100 events a second about 1,000 cards. A request's
// time runs from before it is sent to the broker until its row, and then its whole call, has been painted.
func BenchmarkBoard(b *testing.B) {
	for _, view := range []struct{ name, query, act string }{
		{"columns", "", "null"},
		{"lanes", "?lanes=unit", "null"},
		{"scrolling", "", `setInterval(() => document.querySelector("[data-column=working]").scrollBy(0, 300), 250)`},
	} {
		b.Run(view.name, func(b *testing.B) {
			r := rig.Start(b)
			for i := range benchCards {
				kind := []string{"explorer", "implementer", "verifier", "documenter"}[i%4]
				var parent any // six subagents to each session
				if i%7 > 0 {
					parent = fmt.Sprint("a", i-i%7)
				}
				start(r, fmt.Sprint("a", i), fmt.Sprintf("Move module %d to the new storage interface", i),
					"kind", kind, "model", "claude-sonnet-5", "parent_id", parent)
			}
			page := openBrowser(b, r.URL()+"/"+view.query+"#token="+rig.Token)
			page.sees(".column-titles [title=Working]", "1,000")
			page.sees(".card", "Move module")
			page.eval(view.act)
			measureBoard(b, r, page)
		})
	}
}

func measureBoard(b *testing.B, r *rig.Rig, page *tab) {
	// An operator's browser does not report every event of the stream to a debugger.
	devtools(page, chromedp.Call, network.Disable, cdp.Empty{})
	defer devtools(page, chromedp.Call, network.Enable, network.EnableParams{})
	ctx, stop := context.WithCancel(b.Context())
	var load sync.WaitGroup
	var sent int
	began := time.Now()
	load.Go(func() { sent = sendEvents(ctx, b, r) })
	var stall time.Duration
	load.Go(func() { stall = longestStall(ctx) })
	page.eval(watchFrames)

	var rows, calls []time.Duration
	client := r.Operator()
	for b.Loop() {
		for range benchRequests {
			mark := fmt.Sprintf("target-%d-", len(rows))
			page.eval(`void (window.shown = Promise.all([seen(".queue", %[1]s), seen(".evidence", %[1]s)]))`, mark)
			request := fields{"session_id": fmt.Sprint("a", len(rows)%benchCards), "tool_name": "deploy", "tool_input": fields{"to": mark}}
			asked := time.Now()
			r.Must(client.Post(ctx, "/api/request", request, nil))
			var at [2]int64
			r.Must(json.Unmarshal([]byte(page.eval("shown.then(JSON.stringify)")), &at))
			rows, calls = append(rows, time.UnixMilli(at[0]).Sub(asked)), append(calls, time.UnixMilli(at[1]).Sub(asked))
			page.offers(mark)
			page.press("a")
			page.counts(".row", 0)
		}
	}
	var gaps []float64
	r.Must(json.Unmarshal([]byte(page.eval("JSON.stringify(gaps)")), &gaps))
	stop()
	load.Wait()

	slices.Sort(gaps)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(sent)/time.Since(began).Seconds(), "events/s")
	for name, times := range map[string][]time.Duration{"row": rows, "call": calls} {
		b.ReportMetric(percentile(times, 50), name+"-p50-ms")
		b.ReportMetric(percentile(times, 100), name+"-max-ms")
	}
	b.ReportMetric(gaps[len(gaps)*99/100], "frame-p99-ms")
	b.ReportMetric(slices.Max(gaps), "frame-max-ms")
	b.ReportMetric(float64(stall.Milliseconds()), "machine-stall-ms")
}

// longestStall returns how late an idle goroutine was woken at worst. If that is large, the machine was too busy for the
// other maxima to say much about the page.
func longestStall(ctx context.Context) (longest time.Duration) {
	const nap = 5 * time.Millisecond
	for ctx.Err() == nil {
		before := time.Now()
		time.Sleep(nap)
		longest = max(longest, time.Since(before)-nap)
	}
	return longest
}

// sendEvents changes cards all over the board until ctx ends. One event in five moves a card to another column.
func sendEvents(ctx context.Context, b *testing.B, r *rig.Rig) (sent int) {
	client, began := r.Operator(), time.Now()
	for ; ctx.Err() == nil; sent++ {
		time.Sleep(time.Until(began.Add(time.Duration(sent) * time.Second / eventsPerSecond)))
		sid := func(event int) string { return fmt.Sprint("a", event*37%benchCards) }
		event := fields{"event": "Usage", "session_id": sid(sent), "tokens": 900, "action": fmt.Sprint("Read: file-", sent)}
		switch sent % 10 {
		case 0:
			event["event"] = "Stop"
		case 5:
			event = fields{"event": "PreToolUse", "session_id": sid(max(sent-105, 0)), "tool_name": "Grep"}
		}
		if err := client.Post(ctx, "/api/event", event, nil); err != nil && ctx.Err() == nil {
			b.Error(err)
			break
		}
	}
	return sent
}
