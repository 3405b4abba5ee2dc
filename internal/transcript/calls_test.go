package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/reference"
)

func useLine(id string, minute int, cwd string) string {
	return fmt.Sprintf(`{"type":"assistant","sessionId":"s","cwd":%q,"timestamp":"2026-01-01T10:%02d:00.5Z","message":{"content":[`+
		`{"type":"text","text":"so"},{"type":"tool_use","id":%q,"name":"Bash","input":{"command":"ls"}}]}}`+"\n", cwd, minute, id)
}

func writeTranscripts(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func listCalls(root string, since time.Time, show func(ToolCall) string) string {
	var all []string
	for c, err := range Calls(root, since) {
		if err != nil {
			all = append(all, "error")
		} else {
			all = append(all, show(c))
		}
	}
	return strings.Join(all, " ")
}

func callID(c ToolCall) string { return c.ID }

func TestCalls(t *testing.T) {
	a, b, c := useLine("a", 1, "/p"), useLine("b", 2, "/p"), useLine("c", 3, "/p")
	for _, test := range []struct {
		name  string
		files map[string]string
		want  string
	}{
		{"a resumed session", map[string]string{"p/1.jsonl": a + b, "p/2.jsonl": a + b + c}, "a b c"},
		{"subagents in order of time", map[string]string{
			"p/1.jsonl": a + useLine("d", 4, "/p"), "p/1/subagents/agent-x.jsonl": c, "p/1/subagents/workflows/w/agent-y.jsonl": b,
		}, "a b c d"},
		{"a subagent whose parent is gone", map[string]string{"p/1/subagents/agent-x.jsonl": a}, "a"},
		{"a torn line", map[string]string{"1.jsonl": a + b[:len(b)-20] + "\n" + c + a[:len(a)-20]}, "a error c error"},
		{"a long line", map[string]string{"1.jsonl": strings.Replace(a, `"ls"`, `"`+strings.Repeat("x", 1<<20)+`"`, 1) + b}, "a b"},
		{"a line beyond the limit", map[string]string{"1.jsonl": a + strings.Repeat("x", maxCallLine+1) + "\n" + b}, "a error b"},
		{"BOM, CRLF and no last newline", map[string]string{"1.jsonl": "\uFEFF" + strings.TrimSpace(a) + "\r\n\r\n" + strings.TrimSpace(b)}, "a b"},
		{"other lines and files", map[string]string{"notes.txt": b, "empty.jsonl": "", "1.jsonl": `{"type":"system","message":"tool_use"}` + "\n" +
			strings.Replace(c, "assistant", "user", 1) + `{"type":"assistant","message":{"content":"tool_use"}}` + "\n" + a}, "a"},
	} {
		if got := listCalls(writeTranscripts(t, test.files), time.Time{}, callID); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestCallsKnowWhereTheyWereMade(t *testing.T) {
	root := writeTranscripts(t, map[string]string{
		"p/1.jsonl":                       `{"type":"summary"}` + "\n" + `{"type":"user","cwd":"/p"}` + "\n" + useLine("a", 1, "/p/web"),
		"p/1/subagents/agent-x.jsonl":     useLine("b", 2, "/p/lib"),
		"p/1/subagents/agent-x.meta.json": `{"agentType":"Explore"}`,
	})
	got := listCalls(root, time.Time{}, func(c ToolCall) string { return c.Project + "," + c.Cwd + "," + c.AgentType })
	if want := "/p,/p/web, /p,/p/lib,Explore"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCallsSkipOldFilesAndStopWhenTold(t *testing.T) {
	root := writeTranscripts(t, map[string]string{"1.jsonl": useLine("a", 1, "/p"), "2.jsonl": useLine("b", 2, "/p")})
	for _, err := range Calls(root, time.Time{}) {
		if err != nil {
			t.Fatal(err)
		}
		break // going on after this would panic
	}
	if err := os.Chtimes(filepath.Join(root, "1.jsonl"), time.Time{}, time.Unix(1000, 0)); err != nil {
		t.Fatal(err)
	}
	if got := listCalls(root, time.Unix(2000, 0), callID); got != "b" {
		t.Errorf("got %q, want b", got)
	}
}

func TestCallsOfRealTranscripts(t *testing.T) {
	read := func(name string) string { return string(reference.Read(t, "fixtures/claude-code/transcript."+name)) }
	root := writeTranscripts(t, map[string]string{
		"s.jsonl": read("main.jsonl"), "s/subagents/agent-x.jsonl": read("subagent.jsonl"), "s/subagents/agent-x.meta.json": read("subagent.meta.json"),
	})
	got := listCalls(root, time.Time{}, func(c ToolCall) string { return c.Tool + "(" + c.AgentType + ")" })
	if want := "Bash() Read() Read() Agent() Bash(agentboard:reviewer)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
