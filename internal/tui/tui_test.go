package tui

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"agentboard/internal/apiclient"
	"agentboard/internal/call"
	"agentboard/internal/evidence"
	"agentboard/internal/operator"
	"agentboard/internal/roster"
	"agentboard/internal/server"
	"agentboard/internal/store"
)

// A desk is a screen with a clock that is moved by hand, before a broker that notes what it is sent.
type desk struct {
	*screen
	t        *testing.T
	clock    time.Time
	commands map[string]string // by request
	sent     []string
	watching []any

	firstOfTwo bool // what the broker says of an approval
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, clock: time.Unix(1e9, 0), commands: make(map[string]string)}
	broker := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body map[string]any
		_ = json.NewDecoder(r.Body).Decode(&body)
		switch id, _ := strings.CutPrefix(r.URL.Path, "/api/requests/"); id {
		case "/api/presence":
			d.watching = append(d.watching, body["watching"])
		case "/v1/flows/validate":
			_ = json.NewEncoder(w).Encode(map[string]any{"ok": !strings.Contains(body["yaml"].(string), "oops"), "error": "no such thing"})
		case "/api/decide":
			d.sent = append(d.sent, fmt.Sprint(body["decision"], " ", body["req_id"]))
			_ = json.NewEncoder(w).Encode(map[string]any{"ok": true, "awaits_second": d.firstOfTwo})
		default:
			_ = json.NewEncoder(w).Encode(server.Request{Evidence: []evidence.Item{{Kind: evidence.Command, Label: "Command", Text: d.commands[id]}}})
		}
	}))
	t.Cleanup(broker.Close)
	client, _ := apiclient.Remote(broker.URL, "", "") // the address is good
	d.screen = newScreen(t.Context(), Options{Client: client})
	d.now, d.ticking = func() time.Time { return d.clock }, true // so that no real timer starts
	d.take(tea.WindowSizeMsg{Width: 80, Height: 24})
	d.take(step(func() { d.hear(news{}, true) }))
	return d
}

// take handles a message and all that comes of it, drawing after each as bubbletea does.
func (d *desk) take(msg tea.Msg) {
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, cmd := range batch {
			d.take(cmd())
		}
		return
	}
	_, cmd := d.Update(msg)
	if d.View(); cmd != nil {
		d.take(cmd())
	}
}

func (d *desk) wait(delay time.Duration) {
	d.clock = d.clock.Add(delay)
	d.take(step(func() {}))
}

// keys waits before each key.
func (d *desk) keys(gap time.Duration, keys string) {
	for _, r := range keys {
		if d.wait(gap); r == '\r' {
			d.take(tea.KeyPressMsg{Code: tea.KeyEnter})
		} else {
			d.take(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
}

func (d *desk) tell(n news) { d.take(step(func() { d.hear(n, false) })) }

func (d *desk) arrive(ids ...string) {
	for _, id := range ids {
		d.tell(news{Requests: []*store.Request{{ID: id, Tool: "Bash", Status: store.Pending, Created: store.Time(id[0])}}})
	}
}

func (d *desk) expectSent(want ...string) {
	d.t.Helper()
	if !slices.Equal(d.sent, want) {
		d.t.Errorf("sent %q, want %q\n%s", d.sent, want, d.text())
	}
}

func (d *desk) text() string { return ansi.Strip(d.View().Content) }

func (d *desk) expectShown(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(d.text()), " "), text) {
			d.t.Errorf("the screen lacks %q:\n%s", text, d.text())
		}
	}
}

func TestOneGestureDecidesOneRequestAtMost(t *testing.T) {
	for name, c := range map[string]struct {
		gesture func(*desk)
		want    []string
	}{
		"two presses": {func(d *desk) { d.keys(time.Second, "aa") }, []string{"allow 1", "allow 2"}},
		"a held key": {func(d *desk) {
			d.keys(0, "a")
			d.keys(660*time.Millisecond, "a")
			d.keys(33*time.Millisecond, strings.Repeat("a", 60))
		}, []string{"allow 1"}},
		"a paste":       {func(d *desk) { d.take(tea.PasteMsg{Content: "a\rd\r"}) }, nil},
		"a bare paste":  {func(d *desk) { d.keys(time.Millisecond, "ad\rjajd\rHy") }, []string{"allow 1"}},
		"stray typing":  {func(d *desk) { d.keys(200*time.Millisecond, "cat data\r") }, nil},
		"typing java":   {func(d *desk) { d.keys(200*time.Millisecond, "java") }, nil},
		"a typed cause": {func(d *desk) { d.keys(200*time.Millisecond, "dbad, quit\r") }, []string{"deny 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.arrive("1", "2", "3")
			d.wait(time.Second)
			c.gesture(d)
			d.expectSent(c.want...)
		})
	}
}

func TestAnAnswerGoesToTheRequestThatWasRead(t *testing.T) {
	d := newDesk(t)
	d.arrive("2")
	d.keys(100*time.Millisecond, "a")
	d.expectSent()

	d.wait(time.Second)
	d.arrive("1", "3")
	d.keys(0, "a")
	d.expectSent("allow 2")

	d.wait(time.Second)
	d.tell(news{Requests: []*store.Request{{ID: "3", Status: "expired"}}})
	d.keys(time.Second, "a")
	d.expectSent("allow 2")
	d.expectShown("EXPIRED")
	d.wait(linger)
	d.keys(time.Second, "a")
	d.expectSent("allow 2", "allow 1")
}

func TestARequestThatLoadsLateTakesNoAnswerAtOnce(t *testing.T) {
	d := newDesk(t)
	d.arrive("1")
	d.inbox.open.detail, d.inbox.open.loadError = nil, errors.New("it failed")
	d.keys(time.Second, "r")
	d.keys(100*time.Millisecond, "a") // as in "rather"
	d.expectSent()
	d.keys(time.Second, "a")
	d.expectSent("allow 1")
}

func TestApprovingWhatIsOffTheScreenTakesASecondKey(t *testing.T) {
	d := newDesk(t)
	d.commands["1"] = "ls" + strings.Repeat("\n", 25) + "rm notes"
	d.arrive("1")
	d.keys(time.Second, "a")
	d.expectShown("more below", "not scrolled to the end")
	d.keys(time.Second, "n   ")
	d.expectShown("rm notes")
	d.expectSent()
	d.keys(time.Second, "a")
	d.expectSent("allow 1")
}

func TestALostConnectionTakesNoAnswerAndRecovers(t *testing.T) {
	d := newDesk(t)
	d.arrive("1")
	d.take(step(func() { d.lose(errors.New("it went")) }))
	d.keys(time.Second, "a")
	d.expectShown("CONNECTION LOST", "it went")
	d.take(step(func() { d.hear(news{}, true) }))
	d.expectShown("NO LONGER WAITING")
	d.wait(linger)
	d.expectShown("Nothing is waiting")
	d.expectSent()
}

func TestOnlyAPersonRenewsTheWatch(t *testing.T) {
	d := newDesk(t)
	d.keys(time.Second, "jk")
	d.wait(time.Hour)
	d.keys(0, "j")
	d.take(tea.BlurMsg{})
	if want := []any{true, true, false}; !slices.Equal(d.watching, want) {
		t.Errorf("told the broker %v, want %v", d.watching, want)
	}
}

func TestEvidenceIsWholeAndInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab +界é\n\r\x1b\a\u202e\u200b\ufe0f\u009b😀"))).Draw(t, "text")
		width := rapid.IntRange(minWidth, 50).Draw(t, "width")
		text = strings.Repeat(text, 5) + "."
		var read string
		for _, line := range block(evidence.Item{Kind: evidence.Diff, Text: text, Marks: []evidence.Mark{{Start: 3, End: 70}}}, width) {
			if line = ansi.Strip(line); ansi.StringWidth(line) > width || strings.ContainsFunc(line, hidden) {
				t.Fatalf("%q is too wide or hides something", line)
			}
			read += strings.NewReplacer("│ ", `\n`, "┆ ", "").Replace(line)
		}
		if read != plain("\n"+text) {
			t.Fatalf("read %q", read)
		}
	})
}

func TestNoViewLetsAnAgentDriveTheTerminal(t *testing.T) {
	const text = "x\x1b]0;title\a\x1b[2J\ny"
	d := newDesk(t)
	d.commands["1"], d.me = text, operator.Identity{ID: "1", Name: text, Kind: operator.Operator}
	risk := &call.Risk{Source: text, Reason: text, Probabilities: map[string]float64{text: 2}, Path: []call.RiskStep{{Node: text}}}
	d.tell(news{
		Status:   &server.Status{Problems: []string{text}, TwoApprovers: true},
		Agents:   []roster.Card{{Sid: text, Kind: text, Job: text, Last: text, Project: text, Machine: text, Model: text, Note: text, State: text}},
		Requests: []*store.Request{{ID: "1", Sid: text, Tool: text, Detail: text, Note: text, Reason: text, Cwd: text, Machine: text, Destructive: true, EndorsedBy: text + "2", Status: store.Pending, Risk: risk}},
	})
	for _, size := range []tea.WindowSizeMsg{{Width: minWidth, Height: minHeight}, {Width: 80, Height: 24}, {Width: 200, Height: 60}} {
		d.take(size)
		for _, key := range "1\r\rg?2sn\r" {
			d.keys(time.Second, string(key))
			lines := d.frame()
			if all := strings.Join(lines, ""); len(lines) != size.Height || strings.ContainsAny(all, "\a\n") || strings.Contains(all, "\x1b[2J") {
				t.Fatalf("after %q at %v: %q", key, size, lines)
			}
		}
	}
}
