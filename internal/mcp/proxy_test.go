package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"agentboard/client"
)

// A listGate allows the tool ok, and notes what it is asked.
type listGate struct {
	mu    sync.Mutex
	asked []string
}

func (g *listGate) Gate(_ context.Context, c client.Call) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch g.asked = append(g.asked, c.Tool); c.Tool {
	case "mcp__my_files__ok":
		return nil
	case "mcp__my_files__down":
		return client.ErrUnavailable
	}
	return &client.DeniedError{Tool: c.Tool, Reason: "no"}
}

func (*listGate) Declare(context.Context, map[string]*client.Definition) ([]string, error) {
	return nil, nil
}

// through returns what the client hears from a server that repeats what it is sent.
func through(t testing.TB, input string) string {
	var out bytes.Buffer
	p := &Proxy{Name: "my.files", Gate: new(listGate), Server: Command([]string{"cat"}, io.Discard), Warn: t.Errorf}
	if err := p.Run(t.Context(), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAllElseIsRelayedByteForByte(t *testing.T) {
	for _, line := range []string{
		`{ "id":0, "method":"server/discover", "x":123456789012345678901234567890, "jsonrpc":"2.0"}` + "\r\n",
		`{"id":"a","result":{"a":1,"a":1.0e400,"b":"\ud800<"}}` + "\n",
		`[{"id":1,"method":"ping"}, {"method":"future/thing"}]` + "\n",
		`{"method":"notifications/cancelled","params":{"requestId":7}}` + "\n",
		`{"id":0,"method":"tools\/call","params":{"name":"ok","arguments":{"text":"` + strings.Repeat("é", 5<<20) + `"}}}` + "\n",
	} {
		if got := through(t, line); got != line {
			t.Errorf("got %.200q, want %.200q", got, line)
		}
	}
}

func TestNoCallSlipsPast(t *testing.T) {
	for line, want := range map[string]string{
		`{"id":0,"method":"tools/call","params":{"name":"MARK"}}`:                                    `{"id":0,"jsonrpc":"2.0","result":{"content":[{"text":"agentboard denied`,
		`{"id":"x","method":"tools/call","params":{"name":"down","arguments":{"a":"MARK"}}}`:         "was not run",
		`{"id":1,"method":"tools/call","params":{"name":"MARK","_meta":{"` + versionKey + `":"x"}}}`: `"resultType":"complete"`,
		`{"id":1,"method":"tools/call","params":{"name":"MARK","requestState":"made up"}}`:           "denied",
		`[{"id":1,"method":"ping"},{"id":2,"method":"tools/call","params":{"name":"MARK"}}]`:         "denied",
		`[[{"id":2,"method":"tools/call","params":{"name":"MARK"}}]]`:                                "denied",
		`{"method":"tools/call","params":{"name":"ok","arguments":"MARK"}}`:                          "needs an id",
		`{"id":1,"method":"tools/call","method":"ping","params":{"name":"MARK"}}`:                    "twice",
		`{"id":1,"method":"tools/call","params":{"name":"ok","arguments":{"a":"MARK","a":1}}}`:       "twice",
		`{"id":1,"method":"ping","Method":"tools/call","params":{"name":"MARK"}}`:                    "misspelt",
		`{"id":1,"method":"tools/call","params":{"name":"ok","Arguments":{"a":"MARK"}}}`:             "misspelt",
		`{"id":1,"method":["tools/call"],"params":{"name":"MARK"}}`:                                  "not a name",
		`{"id":1,"method":"ping"} {"id":2,"method":"tools/call","params":{"name":"MARK"}}`:           "not a JSON object",
		"{\"a\":\r" + `{"id":2,"method":"tools/call","params":{"name":"MARK"}}` + "\r}":              "carriage return",
	} {
		got := through(t, line)
		if strings.Contains(got, `"MARK"`) || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want a refusal with %s", line, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"id":1,"method":"tools/call","params":{"name":"x","arguments":{"a":[{"b":1}]}}}`))
	f.Add([]byte(`{"id":1,"method":"ping","methods":"tools/call","params":{"name":"x","Name":"y"}}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		m, err := parse(line)
		if err == nil && m.method == callMethod && objectOf(refusalOf(m, "no"))["result"] == nil {
			t.Errorf("%q cannot be refused", line)
		}
		if err != nil {
			return
		}
		// Go's decoder ignores case and takes the last of two keys. gjson takes the first.
		var theirs struct{ Method string }
		var theirCall struct {
			Params struct {
				Name      string
				Arguments json.RawMessage
			}
		}
		_, _ = json.Unmarshal(line, &theirs), json.Unmarshal(line, &theirCall) // what is mistyped stays empty
		if (theirs.Method == callMethod) != (m.method == callMethod) || (gjson.GetBytes(line, "method").Str == callMethod) != (m.method == callMethod) {
			t.Errorf("a server may not agree on whether %q is a call", line)
		}
		if p := theirCall.Params; m.method == callMethod && (p.Name != m.params.text("name") || !bytes.Equal(p.Arguments, m.params["arguments"]) ||
			gjson.GetBytes(line, "params.arguments").Raw != string(p.Arguments)) {
			t.Errorf("a server may take %q for another call", line)
		}
	})
}

func TestAServerThatReadsNothingHoldsUpNeitherRefusalsNorTheEnd(t *testing.T) {
	t.Parallel()
	input := `{"method":"big","params":"` + strings.Repeat("x", 1<<20) + `"}` + "\n" + `{"id":1,"method":"tools/call","params":{"name":"no"}}`
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	var out bytes.Buffer
	p := &Proxy{Gate: new(listGate), Server: Command([]string{"sleep", "60"}, io.Discard)}
	if err := p.Run(ctx, strings.NewReader(input), &out); err != nil || ctx.Err() != nil || !strings.Contains(out.String(), "denied") {
		t.Errorf("got %q (%v, %v), want a denial and the end", &out, err, ctx.Err())
	}
}

func TestMessagesHaveALimit(t *testing.T) {
	defer func(usual int) { maxMessage = usual }(maxMessage)
	maxMessage = 100_000
	atLimit := `{"method":"ping"` + strings.Repeat(" ", maxMessage-18) + "}\n"
	if got := through(t, atLimit); got != atLimit {
		t.Errorf("at the limit: got %.200q", got)
	}
	if got := through(t, " "+atLimit); !strings.Contains(got, errTooLong.Error()) || strings.Contains(got, "ping") {
		t.Errorf("beyond it: got %.200q", got)
	}
	endless := &Proxy{Name: "n", Gate: new(listGate), Server: Command([]string{"cat", "/dev/zero"}, io.Discard), Warn: t.Errorf}
	if err := endless.Run(t.Context(), strings.NewReader(""), io.Discard); !errors.Is(err, errTooLong) {
		t.Errorf("with a server that never ends its line: got %v", err)
	}
}
