package e2e

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/rig"
	"agentboard/internal/server"
)

// What any input may cost a process. Work that grew with the square of a limit would be far beyond them.
const (
	memoryCapMB = 1024
	cpuCap      = 30 * time.Second
)

// An edge is a limit of docs/limits.md. try returns what the product says to an input of size n.
type edge struct {
	name            string
	limit           int
	passes, refuses string
	try             func(n int) string
}

func tryEdges(t *testing.T, edges []edge, after func(t *testing.T)) {
	for _, e := range edges {
		t.Run(e.name, func(t *testing.T) {
			if got := e.try(e.limit); !strings.Contains(got, e.passes) || strings.Contains(got, e.refuses) {
				t.Errorf("at %d: got %.400s, want %q", e.limit, got, e.passes)
			}
			if got := e.try(e.limit + 1); !strings.Contains(got, e.refuses) || strings.Contains(got, e.passes) {
				t.Errorf("at %d: got %.400s, want %q", e.limit+1, got, e.refuses)
			}
			after(t)
		})
	}
}

// capped runs a command that the kernel ends at the caps, and returns all that it prints and its exit status.
func capped(r *rig.Rig, input string, args ...string) string {
	cmd := r.Command(args...)
	cmd.Env = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token)
	limits := fmt.Sprintf(`ulimit -d %d; ulimit -t %.0f; "$@"; echo "status $?"`, memoryCapMB<<10, cpuCap.Seconds())
	cmd.Path, cmd.Args, cmd.Stdin = "/bin/sh", append([]string{"sh", "-c", limits, "sh"}, cmd.Args...), strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	r.Must(err)
	return string(output)
}

// numbered joins n copies of a format, each with its number.
func numbered(n int, format, separator string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, separator)
}

// padded fills the place of the § in a text, up to n bytes in all.
func padded(text string, n int) string {
	before, after, _ := strings.Cut(text, "§")
	return before + strings.Repeat("a", n-len(before)-len(after)) + after
}

func nest(open, inside, shut string, n int) string {
	return strings.Repeat(open, n) + inside + strings.Repeat(shut, n)
}

func TestLimitsOfACall(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("policy.json", `{"rules": [{"tool": "mcp__files__*", "decision": "allow"}]}`)
	r.Configure("config.json", `{"preset": "standard"}`)
	check := func(tool fields) string { return capped(r, asJSON(tool), "check", "--json") }
	command := func(of func(n int) string) func(int) string {
		return func(n int) string { return check(rig.Bash(of(n))) }
	}
	const allowed, unknown = `"decision":"allow"`, `"unknown"`
	tryEdges(t, []edge{
		{"length", 1 << 20, allowed, "longer than 1 MiB", command(func(n int) string { return padded("echo §", n) })},
		{"nesting", 24, allowed, unknown, command(func(n int) string { return nest("echo $(", "ls", ")", n) })},
		{"words", 2048, allowed, unknown, command(func(n int) string { return "ls" + strings.Repeat(" a", n-1) })},
		{"variables", 128, allowed, unknown, command(func(n int) string { return numbered(n, "v%d=ls", "; ") + fmt.Sprintf("; $v%d", n-1) })},
		{"glob", 256, allowed, `"decision":"pass"`, command(func(n int) string {
			for i := range n {
				r.Write(fmt.Sprint("many/", i), "")
			}
			return "cat many/*"
		})},
		{"secret in a large glob", 300, `"decision":"pass"`, "key.pem, which may hold secrets", command(func(n int) string {
			for i := range 300 {
				r.Write(fmt.Sprint("more/", i), "")
			}
			if n > 300 {
				r.Write("more/key.pem", "")
			}
			return "cat more/*"
		})},
		{"named files", 1000, allowed, "more than 1000 files", func(n int) string {
			return check(rig.Tool("mcp__files__read", fields{"paths": strings.Fields(numbered(n, "f%d", " "))}))
		}},
		{"patched files", 1000, allowed, "beyond the first 1000", func(n int) string {
			return check(rig.Tool(call.Patch, fields{"dir": r.Project, "patch": "*** Begin Patch\n" + numbered(n, "*** Add File: f%d\n+a\n", "") + "*** End Patch"}))
		}},
	}, func(*testing.T) {})
}

func TestLimitsOfFiles(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	file := func(name string, of func(n int) string) func(int) string {
		return func(n int) string {
			r.Write(name, of(n))
			return capped(r, "", "validate", name)
		}
	}
	filled := func(name, format string) func(int) string {
		return file(name, func(n int) string { return fmt.Sprintf(format, n) })
	}
	flow := func(of func(n int) string) func(int) string {
		return func(n int) string {
			r.Write("flows/f.yaml", of(n))
			return capped(r, "", "flow", "validate", "flows/f.yaml")
		}
	}
	flowWith := func(data string) string {
		return `{start: n, nodes: {n: {type: rule, when: "true", out: {"true": o, "false": o}}}, outputs: {o: {outcome: o, data: ` + data + `}}}`
	}
	const valid = "status 0"
	tryEdges(t, []edge{
		{"size", 2 << 20, valid, "larger than 2 MiB", file("config.json", func(n int) string { return padded(`{"notes": "§"}`, n) })},
		{"nesting", 64, valid, "deeper than 64", file("config.json", func(n int) string { return `{"notes":` + nest("[", "", "]", n) + "}" })},
		{"brackets", 50_000, valid, "more than 50000", file("config.json", func(n int) string { return `{"notes": [` + strings.Repeat("[],", n-2) + "]}" })},
		{"wait", 86_000, valid, "86000", filled("config.json", `{"gate_timeout_seconds": %d}`)},
		{"webhooks", 20, valid, "more than 20", file("config.json", func(n int) string {
			return `{"webhooks": [` + numbered(n, `{"url": "https://example.com/%d"}`, ",") + "]}"
		})},
		{"rules", 5000, valid, "more than 5000", file("policy.json", func(n int) string {
			return `{"rules": [` + numbered(n, `{"tool": "t%d*x", "decision": "deny"}`, ",") + "]}"
		})},
		{"wildcards", 6, valid, "at most 6", file("policy.json", func(n int) string {
			return `{"rules": [{"path": "` + strings.Repeat("a*", n) + `", "decision": "deny"}]}`
		})},
		{"window", 366, valid, "366", filled("policy.json", `{"quotas": [{"name": "q", "tool": "t", "window": "%dd", "limit": 1, "on_exceed": "deny"}]}`)},
		{"quota", 9_000_000_000, valid, "status 1", filled("policy.json", `{"quotas": [{"name": "q", "tool": "t", "window": "1h", "limit": %d, "on_exceed": "deny"}]}`)},
		{"backend's time", 600_000, valid, "600000", filled("config.json", `{"backends": {"b": {"url": "https://example.com", "timeout_ms": %d}}}`)},
		{"deadline", 3_600_000, valid, "to 3600000", func(n int) string {
			r.Write("capabilities/a.b.yaml", fmt.Sprintf(`{manifest_version: "2", namespace: a, version: "1", input_schema: {}, decision_schema: {},
				provider: {id: p, http: {url: "https://example.com"}}, defaults: {deadline_ms: %d}}`, n))
			return capped(r, "", "flow", "validate", "capabilities/a.b.yaml")
		}},
		{"flow's size", 2 << 20, valid, "larger than 2 MiB", flow(func(n int) string { return padded(flowWith("0")+"\n#§", n) })},
		{"flow's nesting", 64, valid, "deeper than 64", flow(func(n int) string { return flowWith(nest("[", "", "]", n-2)) })},
		{"flow's values", 20_000, valid, "more than 20000", flow(func(n int) string { return flowWith("[" + padded("§,", 1<<20) + strings.Repeat("0,", n-26) + "]") })}, // far along one line
		{"programs", 1 << 20, valid, "larger than 1 MiB", file("programs/mine.yaml", func(n int) string { return padded("mine: read\n#§", n) })},
	}, func(*testing.T) {})

	// A collector and a team's server read such lines from others.
	keys := strings.Split(numbered(300_000, `"%06d":1`, ","), ",")
	slices.Reverse(keys)
	r.Write("wide.log", "{"+strings.Join(keys, ",")+"}\n")
	contains(t, "a log line of many keys", capped(r, "", "audit", "verify", filepath.Join(r.Project, "wide.log")), "wrong prev")
}

func TestLimitsOfTheBroker(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	hook := func(of func(n int) string) func(int) string {
		return func(n int) string {
			decision, reason := r.Hook("PreToolUse", of(n)).Answer()
			return "answer " + decision + ": " + reason
		}
	}
	post := func(path string, of func(n int) any) func(int) string {
		return func(n int) string {
			body, isText := of(n).(string)
			if !isText {
				body = asJSON(of(n))
			}
			req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, r.URL()+path, strings.NewReader(body))
			r.Must(err)
			// A body that is refused by its length is not read, and sending it anyway would break the connection.
			req.Header = http.Header{server.TokenHeader: {rig.Token}, "Expect": {"100-continue"}}
			resp, err := (&http.Transport{ExpectContinueTimeout: rig.Patience, DisableKeepAlives: true}).RoundTrip(req)
			r.Must(err)
			defer resp.Body.Close()
			reply, err := io.ReadAll(resp.Body)
			r.Must(err)
			return fmt.Sprintf("status %d %s", resp.StatusCode, reply)
		}
	}
	task := func(key string, of func(n int) any) func(int) string {
		return func(n int) string {
			var patch backlog.Patch
			r.Must(json.Unmarshal([]byte(asJSON(rig.With(fields{"title": "t"}, key, of(n)))), &patch))
			_, err := r.Tasks().Add(t.Context(), patch)
			return fmt.Sprint(cmp.Or(err, errors.New("added")))
		}
	}
	letters := func(n int) any { return strings.Repeat("a", n) }
	reading := func(more string) string {
		return `{"tool_name":"Read","tool_input":{"file_path":"/a","more":` + more + `}}`
	}
	r.ActOn(r.AddTask("Keep files", backlog.Patch{Criteria: &[]string{"c"}}), backlog.Action{Name: "move", To: "ready"})
	worker, err := r.Operator().Enlist(t.Context(), backlog.Presence{})
	r.Must(err)
	run := backlog.NewRunID()
	_, err = worker.Claim(t.Context(), backlog.Claim{Run: run})
	r.Must(err)
	keep := func(name, size int) string {
		_, err := worker.Beat(t.Context(), run, backlog.Beat{})
		r.Must(err)
		err = worker.Keep(t.Context(), run, backlog.File{Kind: backlog.SavedFile, Name: fmt.Sprint(name), Data: make([]byte, size)})
		return fmt.Sprint(cmp.Or(err, errors.New("kept")))
	}
	kept := 0
	const passed, ok = "answer pass", "status 200"

	pid, spent := r.Broker().Pid, time.Duration(0)
	tryEdges(t, []edge{
		{"saved file", 8 << 20, "kept", "may have 8 MiB", func(n int) string { return keep(0, n) }},
		{"saved files", 200, "kept", "may keep 200", func(n int) (last string) {
			for ; kept < n; kept++ {
				last = keep(kept, 1)
			}
			return last
		}},
		{"hook input", 64 << 20, passed, "larger than 64 MiB", hook(func(n int) string { return padded(reading(`"§"`), n) })},
		{"nesting", 512, passed, "nesting deeper", hook(func(n int) string { return reading(nest("[", "", "]", n-2)) })},
		{"values", 2_000_000, passed, "more than 2000000", hook(func(n int) string { return reading("[0" + strings.Repeat(",0", n-6) + "]") })},
		{"hook name", 1024, passed, "longer than 1024", hook(func(n int) string { return reading(`0},"session_id":"` + strings.Repeat("a", n) + `","more":{`) })},
		{"body", 64 << 20, ok, "larger than 64 MiB", post("/api/event", func(n int) any { return padded(`{"event":"Stop","session_id":"s","more":"§"}`, n) })},
		{"name", 1024, ok, "longer than 1024", post("/api/event", func(n int) any { return fields{"event": "Stop", "session_id": letters(n)} })},
		{"tools", 10_000, ok, "10000 tools", post("/api/v1/tools", func(n int) any {
			return `{"tools": {` + numbered(n, `"t%d": {"source": "s", "hash": "h"}`, ",") + "}}"
		})},
		{"units", 50, ok, "50 units", post("/api/tokens", func(n int) any {
			return fields{"name": "lead", "kind": "operator", "units": strings.Fields(numbered(n, "u%d", " "))}
		})},
		{"flow's body", 32 << 20, "status 404", "larger than 32 MiB", post("/v1/decide/none", func(n int) any { return padded(`{"state":{"a":"§"}}`, n) })},
		{"import's body", 16 << 20, ok, "larger than 16 MiB", post("/api/task-import", func(n int) any {
			start := asJSON(fields{"project": r.Project})
			return strings.Repeat(" ", n-len(start)) + start
		})},
		{"import", 200, ok, "up to 200", post("/api/task-import", func(n int) any {
			return `{"project": ` + asJSON(r.Project) + `, "records": [` + numbered(n, `{"task": {"id": "t%d", "title": "t"}}`, ",") + "]}"
		})},
		{"export", 1 << 30, "not a whole export", "split it", func(n int) string {
			r.Write("sparse.json", "")
			r.Must(os.Truncate(filepath.Join(r.Project, "sparse.json"), int64(n)))
			return capped(r, "", "task", "import", "sparse.json")
		}},
		{"title", 500, "added", "500 characters", task("title", func(n int) any { return strings.Repeat("é", n) })},
		{"goal", 256 << 10, "added", "256 KiB", task("goal", letters)},
		{"criteria", 200, "added", "200 criteria", task("acceptance_criteria", func(n int) any { return strings.Fields(numbered(n, "c%d", " ")) })},
		{"check", 16 << 10, "added", "16 KiB", task("checks", func(n int) any { return []any{letters(n)} })},
	}, func(t *testing.T) {
		if runtime.GOOS != "linux" {
			return
		}
		v := r.Vitals(pid)
		if t.Logf("peak %.0f MB, CPU %v", v.PeakMB, v.CPU-spent); v.PeakMB > memoryCapMB || v.CPU-spent > cpuCap {
			t.Error("the broker is over a cap")
		}
		spent = v.CPU
	})
}

func TestLimitsOfAnACPAgent(t *testing.T) {
	t.Parallel()
	r := claimForACP(t, backlog.Worker)
	r.Configure("policy.json", allowAll)
	var steps []acpStep
	for over := range 2 {
		file := filepath.Join(r.Project, fmt.Sprint("file", over))
		r.Write(file, padded("first\n§", 8<<20+over))
		steps = append(steps, acpStep{Method: "fs/read_text_file", Params: fields{"path": file, "limit": 1}},
			acpStep{Method: "terminal/create", Params: fields{"command": fmt.Sprint("head -c ", 1<<20+over, " ", file)}},
			acpStep{Method: "terminal/wait_for_exit"}, acpStep{Method: "terminal/output"})
	}
	// Each of these is a line of that size, with its end.
	for over := range 2 {
		around := asJSON(fields{"jsonrpc": "2.0", "id": len(steps), "method": "x", "params": fields{"sessionId": "s", "terminalId": ""}})
		steps = append(steps, acpStep{Method: "x", Params: fields{"terminalId": padded("§", 10<<20+over-len(around)-1)}})
	}
	contains(t, "the run's end", asJSON(r.play(t, steps)()), "more than 10 MiB")
	_, answers := r.heard()
	if len(answers) != len(steps)-1 {
		t.Fatalf("got %.80q, want an answer to all but the last", answers)
	}
	equal(t, "a file at the limit", answers[0], "first\n")
	contains(t, "a file beyond it", answers[4], "up to 8 MiB")
	equal(t, "output at the limit", answers[3] == padded("first\n§", 1<<20), true)
	equal(t, "output beyond it", answers[7] == padded("irst\n§", 1<<20), true)
}
