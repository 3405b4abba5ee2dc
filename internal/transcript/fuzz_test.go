package transcript

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Whatever a file holds, a good line after it counts, and no count is negative.
// Nor does it matter how much of the file was there at the first reading.
func FuzzTranscript(f *testing.F) {
	f.Add(responseLine("a", `"input_tokens":5,"cache_creation":{"ephemeral_1h_input_tokens":3}`)+responseLine("a", `"output_tokens":9,"cache_creation_input_tokens":2`), uint16(150))
	f.Add(useLine("a", 1, "/p")+promptLine(`"`+interruptionMark+`]"`)+`{"type":"assistant","message":{"content":[{"type":"tool_use"`, uint16(9))
	path := filepath.Join(f.TempDir(), "s.jsonl")
	f.Fuzz(func(t *testing.T, text string, cut uint16) {
		if strings.Contains(text, "last") {
			t.Skip()
		}
		text += "\n" + responseLine("last", `"output_tokens":7`) + useLine("last", 1, "/p")
		first := batchAt(t, saveAt(t, path, text[:int(cut)%len(text)]), 0)
		outputs := func(batches ...Batch) map[string]int64 {
			most := map[string]int64{}
			for _, batch := range batches {
				for _, r := range batch.Responses {
					if n := r.Use.Tokens; min(n.Input, n.Output, n.CacheRead, n.CacheWrite5m, n.CacheWrite1h, r.Use.WebSearches) < 0 {
						t.Fatalf("a count is negative: %+v", r)
					}
					most[r.ID] = max(most[r.ID], r.Use.Tokens.Output)
				}
			}
			return most
		}
		whole := batchAt(t, saveAt(t, path, text), 0)
		if got, want := outputs(first, batchAt(t, path, first.Offset)), outputs(whole); !whole.More && (!maps.Equal(got, want) || want["last"] != 7) {
			t.Fatalf("in two readings %v, and in one %v", got, want)
		}
		if calls := listCalls(path, time.Time{}, callID); !strings.HasSuffix(calls, "last") {
			t.Fatalf("the calls are %q", calls)
		}
	})
}
