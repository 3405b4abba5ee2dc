package host

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/gate"
	"agentboard/internal/home"
	"agentboard/internal/meter"
	"agentboard/internal/pgtest"
	"agentboard/internal/presence"
	"agentboard/internal/reference"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
	"agentboard/internal/wire"
)

func newDoor(tb testing.TB) *Door {
	dir, changes := home.Dir(tb.TempDir()), new(bus.Bus)
	d := &Door{Book: rulebook.Open(rulebook.AtHome(dir, "/home/dev")), Log: slog.New(slog.NewTextHandler(failOnWrite{tb}, nil))}
	var err error
	if d.Store, err = store.Open(pgtest.Choose(tb, dir.Database()), changes); err == nil {
		d.Gate, err = gate.New(d.Store, changes, d.Book, new(presence.Tracker), d.Log, gate.Options{})
	}
	if err != nil {
		tb.Fatal(err)
	}
	d.Meter = meter.New(d.Store, d.Gate, d.Book, d.Log)
	tb.Cleanup(func() { d.Meter.Close(); d.Gate.Close(); _ = d.Store.Close() })
	return d
}

type failOnWrite struct{ testing.TB }

func (f failOnWrite) Write(p []byte) (int, error) {
	f.Errorf("logged: %s", p)
	return len(p), nil
}

func handle(tb testing.TB, d *Door, event string, input []byte) string {
	reply, err := d.Handle(tb.Context(), &wire.Request{Event: event, Input: input, Ticket: "t"}, func(time.Duration) { tb.Fatal("it waits") })
	if err != nil {
		tb.Fatal(err)
	}
	return string(reply)
}

func captured(t *testing.T, d *Door, name string) string {
	event, _, _ := strings.Cut(name, ".")
	return handle(t, d, event, reference.Read(t, "fixtures/claude-code/"+name+".json"))
}

func TestCapturedCalls(t *testing.T) {
	d := newDoor(t)
	for _, name := range strings.Fields("Bash Bash.subagent Edit Write NotebookEdit mcp mcp-plugin") {
		if reply := captured(t, d, "PreToolUse."+name); !strings.Contains(reply, `"permissionDecision":"ask"`) {
			t.Errorf("%s: got %q, want ask", name, reply)
		}
	}
	for _, name := range strings.Fields("Read Glob Grep Agent Skill Workflow WebFetch") {
		if reply := captured(t, d, "PreToolUse."+name); reply != "" {
			t.Errorf("%s: got %q, want no opinion", name, reply)
		}
	}
}

func TestCardsFollowACapturedSession(t *testing.T) {
	d := newDoor(t)
	for _, step := range [][2]string{
		{"SessionStart.startup", "session idle claude-opus-5-5"},
		{"SubagentStop.internal", "session idle claude-opus-5-5"},
		{"UserPromptSubmit", "session working claude-opus-5-5"},
		{"SubagentStart", "session working claude-opus-5-5; agentboard:reviewer working "},
		{"PostToolUse.Agent", "session working claude-opus-5-5; agentboard:reviewer working claude-haiku-5-5"},
		{"PreToolUse.Bash.subagent", "session working claude-opus-5-5; agentboard:reviewer waiting claude-haiku-5-5"},
		{"Stop.background-running", "session idle claude-opus-5-5; agentboard:reviewer waiting claude-haiku-5-5"},
		{"PostToolUse.Bash.subagent", "session idle claude-opus-5-5; agentboard:reviewer working claude-haiku-5-5"},
		{"SubagentStop", "session idle claude-opus-5-5; agentboard:reviewer finished claude-haiku-5-5"},
	} {
		captured(t, d, step[0])
		cards, err := roster.Cards(d.Store.Read(), nil)
		var got []string
		for _, card := range cards {
			got = append(got, fmt.Sprint(card.Kind, " ", card.State, " ", card.Model))
		}
		if err != nil || strings.Join(got, "; ") != step[1] {
			t.Fatalf("after %s: got %q, %v, want %s", step[0], got, err, step[1])
		}
	}
}

// BenchmarkDoor is the broker's share of a hook: reading, judging and recording.
func BenchmarkDoor(b *testing.B) {
	d := newDoor(b)
	input := fmt.Appendf(nil, `{"session_id": "s", "cwd": %q, "tool_name": "Bash", "tool_input": {"command": "git status && grep -rn TODO src | head -20"}}`, b.TempDir())
	for b.Loop() {
		handle(b, d, preToolUse, input)
	}
}
