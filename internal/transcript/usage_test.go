package transcript

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/reference"
)

var usageTime = time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)

func responseLine(id, usage string) string {
	return `{"type":"assistant","timestamp":"2030-01-02T03:04:05Z","message":{"id":"` + id + `","model":"owl","usage":{` + usage + "}}}\n"
}

func promptLine(content string) string {
	return `{"type":"user","timestamp":"2030-01-02T03:04:05Z","message":{"content":` + content + "}}\n"
}

func saveAt(tb testing.TB, path, text string) string {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func saveUsage(tb testing.TB, text string) string {
	return saveAt(tb, filepath.Join(tb.TempDir(), "s.jsonl"), text)
}

func batchAt(tb testing.TB, path string, offset int64) Batch {
	tb.Helper()
	batch, err := ReadUsage(path, offset)
	if err != nil {
		tb.Fatal(err)
	}
	return batch
}

// The host's own sums, which it writes at a clean exit, judge both the reading and the prices.
func TestUsageOfRecordedSession(t *testing.T) {
	var host struct {
		ModelUsage map[string]struct{ CostUSD float64 }
	}
	for _, line := range reference.Lines(t, "fixtures/claude-code/transcript.main.jsonl") {
		if bytes.Contains(line, []byte(`"cost-state"`)) && json.Unmarshal(line, &host) != nil {
			t.Fatal("the host's sums cannot be read")
		}
	}
	dollars, err := cost.ParsePrices("models.json", []byte(`{"eur_per_usd": 1}`))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]struct{ ids, output int64 }{"main": {5, 200}, "subagent": {2, 80}} {
		batch := batchAt(t, saveUsage(t, string(reference.Read(t, "fixtures/claude-code/transcript."+name+".jsonl"))), 0)
		var tokens cost.Tokens
		var spent cost.Nanos
		for _, r := range batch.Responses {
			tokens, spent = tokens.Add(r.Use.Tokens), spent.Add(dollars.Quote(r.Use).Cost)
		}
		if int64(len(batch.Responses)) != want.ids || tokens.Output != want.output {
			t.Fatalf("%s: got %d responses with %+v, want %+v", name, len(batch.Responses), tokens, want)
		}
		if billed := cost.FromFloat(host.ModelUsage[batch.Responses[0].Use.Model].CostUSD); spent != billed {
			t.Errorf("%s: got $%v, and the host says $%v", name, spent, billed)
		}
	}
	dir := t.TempDir()
	saveAt(t, filepath.Join(dir, "agent-a.meta.json"), string(reference.Read(t, "fixtures/claude-code/transcript.subagent.meta.json")))
	if meta, ok := ReadMeta(filepath.Join(dir, "agent-a.jsonl")); !ok || meta != (Meta{AgentType: "agentboard:reviewer", Description: "Review the notes", Model: "claude-haiku-5-5"}) {
		t.Errorf("got %+v, %v", meta, ok)
	}
}

func TestUsageLines(t *testing.T) {
	good := responseLine("a", `"output_tokens":7`)
	seven := cost.Use{Tokens: cost.Tokens{Output: 7}}
	const split = `"cache_creation":{"ephemeral_5m_input_tokens":10,"ephemeral_1h_input_tokens":30}`
	for name, tc := range map[string]struct {
		text string
		want cost.Use
	}{
		"largest counts": {
			responseLine("a", `"input_tokens":5,"output_tokens":1`) + responseLine("a", `"input_tokens":2,"output_tokens":9,"cache_read_input_tokens":3`),
			cost.Use{Tokens: cost.Tokens{Input: 5, Output: 9, CacheRead: 3}},
		},
		"writes beyond the split": {responseLine("a", `"cache_creation_input_tokens":50,`+split), cost.Use{Tokens: cost.Tokens{CacheWrite5m: 20, CacheWrite1h: 30}}},
		"only a split":            {responseLine("a", split), cost.Use{Tokens: cost.Tokens{CacheWrite5m: 10, CacheWrite1h: 30}}},
		"a late split": {
			responseLine("a", `"cache_creation_input_tokens":40`) + responseLine("a", `"cache_creation_input_tokens":40,`+split),
			cost.Use{Tokens: cost.Tokens{CacheWrite5m: 10, CacheWrite1h: 30}},
		},
		"extras": {
			responseLine("a", "") + responseLine("a", `"speed":"fast","inference_geo":"us","server_tool_use":{"web_search_requests":2}`),
			cost.Use{Fast: true, USOnly: true, WebSearches: 2},
		},
		"nulls":        {responseLine("a", `"output_tokens":7,"input_tokens":null,"cache_creation":null,"speed":null`), seven},
		"BOM and CRLF": {"\ufeff" + strings.Replace(good, "\n", "\r\n", 1), seven},
		"junk":         {"\n\x00\xff\n{\"usage\"\n[\"usage\"]\n" + responseLine("", `"output_tokens":1`) + good, seven},
		"synthetic":    {strings.Replace(responseLine("b", ""), "owl", "<synthetic>", 1) + good, seven},
		"other types":  {strings.Replace(responseLine("b", `"output_tokens":1`), "assistant", "progress", 1) + good, seven},
		"bad counts": {
			good + responseLine("b", `"input_tokens":-1`) + responseLine("a", `"output_tokens":9000000000000`) +
				responseLine("c", `"output_tokens":1e99`) + responseLine("d", `"output_tokens":"4"`), seven,
		},
		"a long response": {strings.Replace(good, `"model"`, `"content":"`+strings.Repeat("x", 1<<20)+`","model"`, 1), seven},
		"a giant line":    {promptLine(`"`+strings.Repeat("x", maxUsageLine)+`"`) + good, seven},
	} {
		tc.want.Model, tc.want.At = "owl", usageTime
		got := batchAt(t, saveUsage(t, tc.text), 0)
		if !slices.Equal(got.Responses, []Response{{"a", tc.want}}) || got.Offset != int64(len(tc.text)) || got.More {
			t.Errorf("%s: got %+v, want %+v", name, got, tc.want)
		}
	}
}

func TestInterrupted(t *testing.T) {
	const words = `"[Request interrupted by user for tool use]"`
	interruption := promptLine(`[{"type":"text","text":` + words + `}]`)
	for text, want := range map[string]bool{
		interruption:      true,
		promptLine(words): true,
		responseLine("a", "") + interruption + `{"type":"file-history-snapshot"}` + "\n":        true,
		interruption + promptLine(`"go on"`):                                                    false,
		interruption + responseLine("a", ""):                                                    false,
		promptLine(`"what does [Request interrupted by user] mean?"`):                           false,
		promptLine(`[{"type":"tool_result","content":` + words + `}]`):                          false,
		promptLine(`[{"type":"tool_result","content":[{"type":"text","text":` + words + `}]}]`): false,
		strings.Replace(interruption, `"user"`, `"assistant"`, 1):                               false,
	} {
		if got := batchAt(t, saveUsage(t, text), 0).Interrupted; got.Equal(usageTime) != want || got.IsZero() == want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestUsageOfGrowingFile(t *testing.T) {
	first := responseLine("a", `"output_tokens":1`)
	text := first + promptLine(`"next"`) + responseLine("b", `"output_tokens":22`)
	path := saveUsage(t, "")
	var offset int64
	var ids []string
	for end := range len(text) + 1 {
		batch := batchAt(t, saveAt(t, path, text[:end]), offset)
		if offset = batch.Offset; offset != int64(strings.LastIndexByte(text[:end], '\n')+1) || batch.More {
			t.Fatalf("after %d bytes: got %+v", end, batch)
		}
		for _, r := range batch.Responses {
			ids = append(ids, r.ID)
		}
	}
	if !slices.Equal(ids, []string{"a", "b"}) {
		t.Errorf("got %v", ids)
	}
	if batch := batchAt(t, saveAt(t, path, first), offset); len(batch.Responses) != 1 || batch.Offset != int64(len(first)) {
		t.Errorf("a file that has become shorter: got %+v", batch)
	}
}

func TestBatchesAreBounded(t *testing.T) {
	var many strings.Builder
	for i := range 1100 {
		many.WriteString(strings.Repeat(responseLine(fmt.Sprint(i), ""), 2))
	}
	large := strings.Repeat(promptLine(`"`+strings.Repeat("x", 1<<20)+`"`), 17) + responseLine("a", "")
	for text, want := range map[string][]int{many.String(): {500, 500, 100}, large: {0, 1}} {
		path := saveUsage(t, text)
		var sizes []int
		for batch := (Batch{More: true}); batch.More; {
			batch = batchAt(t, path, batch.Offset)
			sizes = append(sizes, len(batch.Responses))
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("got batches of %v, want %v", sizes, want)
		}
	}
}

func TestUsageOfWhatIsNoFile(t *testing.T) {
	dir := t.TempDir()
	if batch := batchAt(t, filepath.Join(dir, "missing"), 9); batch.Offset != 9 || batch.Responses != nil || batch.More {
		t.Errorf("a missing file: got %+v", batch)
	}
	fifo := filepath.Join(dir, "a.meta.json")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{fifo, dir} {
		if _, err := ReadUsage(path, 0); err == nil || !strings.Contains(err.Error(), "not a regular file") {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if _, ok := ReadMeta(filepath.Join(dir, "a.jsonl")); ok {
		t.Error("a FIFO was read as metadata")
	}
}

func TestSubagentFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "[project]")
	main := filepath.Join(dir, "s.jsonl")
	inWorkflow := saveAt(t, dir+"/s/subagents/workflows/run-1/agent-w1.jsonl", "")
	for id, want := range map[string]string{
		"a1": dir + "/s/subagents/agent-a1.jsonl", "w1": inWorkflow, "": "", "..": "", "a/../../b": "", "w*": "", "a\n": "",
	} {
		if got := SubagentPath(main, id); got != want {
			t.Errorf("%q: got %q, want %q", id, got, want)
		}
	}
	for text, want := range map[string]Meta{`{"parentAgentId": "a1"}`: {ParentID: "a1"}, `{"model": "owl"`: {}} {
		saveAt(t, strings.TrimSuffix(inWorkflow, ".jsonl")+".meta.json", text)
		if got, ok := ReadMeta(inWorkflow); got != want || ok != (want != Meta{}) {
			t.Errorf("%s: got %+v, %v", text, got, ok)
		}
	}
}

// BenchmarkFollowUsage reads made-up transcripts to their end. The heap, which
// is sampled after each batch and includes garbage, should not grow with the file.
func BenchmarkFollowUsage(b *testing.B) {
	content := `"content":[{"type":"text","text":"` + strings.Repeat("word ", 200) + `"}],"model"`
	result := promptLine(`[{"type":"tool_result","content":"` + strings.Repeat("line of output ", 500) + `"}]`)
	for _, megabytes := range []int{20, 200} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			file, err := os.Create(filepath.Join(b.TempDir(), "s.jsonl"))
			if err != nil {
				b.Fatal(err)
			}
			defer file.Close()
			written, size := 0, 0
			for ; size < megabytes*1e6; written++ {
				line := strings.Replace(responseLine(fmt.Sprint(written), `"output_tokens":40`), `"model"`, content, 1)
				n, err := file.WriteString(line + line + result)
				if size += n; err != nil {
					b.Fatal(err)
				}
			}
			b.SetBytes(int64(size))
			runtime.GC()
			var peak uint64
			var memory runtime.MemStats
			for b.Loop() {
				read := 0
				for batch := (Batch{More: true}); batch.More; read += len(batch.Responses) {
					batch = batchAt(b, file.Name(), batch.Offset)
					runtime.ReadMemStats(&memory)
					peak = max(peak, memory.HeapAlloc)
				}
				if read != written {
					b.Fatalf("read %d of %d responses", read, written)
				}
			}
			b.ReportMetric(float64(peak)/1e6, "peak-heap-MB")
		})
	}
}
