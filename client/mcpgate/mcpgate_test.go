package mcpgate_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/client"
	"agentboard/client/mcpgate"
	"agentboard/internal/home"
	"agentboard/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const oldEra, newEra = "2025-11-25", "2026-07-28"

// A bank is a gated server, and the broker that governs it.
type bank struct {
	*rig.Rig
	t      *testing.T
	server *mcp.Server
	runs   atomic.Int32
}

func newBank(t *testing.T, board *client.Client) *bank {
	b := &bank{Rig: rig.New(t), t: t, server: mcp.NewServer(&mcp.Implementation{Name: "bank"}, nil)}
	b.Configure("policy.json", `{"rules": [{"tool": "mcp__bank__balance", "decision": "allow"},
		{"tool": "mcp__bank__pay", "deny_if": [{"field": "eur", "op": ">", "value": 100}], "reason": "Too much."}]}`)
	if b.Serve(); board == nil {
		board = &client.Client{URL: b.URL()}
	}
	b.server.AddReceivingMiddleware(mcpgate.Middleware(board, "bank", client.Job{Dir: b.Project}))
	for _, name := range []string{"balance", "pay", "confirm"} {
		b.server.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type": "object"}`)}, b.handle)
	}
	return b
}

// handle echoes its arguments. As confirm, it first asks its client two questions.
func (b *bank) handle(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if state := req.Params.RequestState; req.Params.Name == "confirm" && state != "a:a:" {
		question := &mcp.ElicitParams{Message: "Sure?", RequestedSchema: rig.Fields{"type": "object", "properties": rig.Fields{}}}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"sure": question}, RequestState: state + "a:"}, nil
	}
	b.runs.Add(1)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "ran " + string(req.Params.Arguments)}}}, nil
}

func (b *bank) connect(era string, overHTTP bool, options mcp.ClientOptions) *mcp.ClientSession {
	var transport mcp.Transport
	if overHTTP {
		web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return b.server },
			&mcp.StreamableHTTPOptions{Stateless: era == newEra, PropagateRequestCancellation: true}))
		b.t.Cleanup(web.Close)
		transport = &mcp.StreamableClientTransport{Endpoint: web.URL}
	} else {
		near, far := mcp.NewInMemoryTransports()
		_, err := b.server.Connect(context.Background(), far, nil)
		b.Must(err)
		transport = near
	}
	options.ElicitationHandler = func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: "accept", Content: rig.Fields{}}, nil
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "host"}, &options).Connect(b.t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: era})
	b.Must(err)
	b.t.Cleanup(func() { _ = session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != era {
		b.t.Fatalf("the session speaks %s, want %s", got, era)
	}
	return session
}

func tool(name, arguments string) *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)}
}

// call starts a call, and returns a function that waits for its result.
func (b *bank) call(ctx context.Context, session *mcp.ClientSession, params *mcp.CallToolParams) func() *mcp.CallToolResult {
	var result *mcp.CallToolResult
	ended := make(chan error, 1)
	ctx, cancel := context.WithTimeout(ctx, rig.Patience)
	go func() {
		defer cancel()
		var err error
		result, err = session.CallTool(ctx, params)
		ended <- err
	}()
	return func() *mcp.CallToolResult {
		b.t.Helper()
		b.Must(<-ended)
		return result
	}
}

func (b *bank) decided(session *mcp.ClientSession, params *mcp.CallToolParams, decision string) *mcp.CallToolResult {
	b.t.Helper()
	result := b.call(b.t.Context(), session, params)
	request := b.AwaitPending(1)[0]
	if request.Tool != "mcp__bank__"+params.Name {
		b.t.Errorf("the request is for %s", request.Tool)
	}
	b.Decide(request.ID, decision, "Because.")
	return result()
}

func (b *bank) expect(result *mcp.CallToolResult, isError bool, inText string, runs int32) {
	b.t.Helper()
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != isError || !strings.Contains(text, inText) || b.runs.Load() != runs {
		b.t.Errorf("got %q, error %v, after %d runs; want %q, %v, %d", text, result.IsError, b.runs.Load(), inText, isError, runs)
	}
}

func everyWay(t *testing.T, test func(t *testing.T, b *bank, era string, overHTTP bool)) {
	t.Parallel()
	for _, era := range []string{oldEra, newEra} {
		for name, overHTTP := range map[string]bool{"pipe": false, "http": true} {
			t.Run(era+" "+name, func(t *testing.T) { test(t, newBank(t, nil), era, overHTTP) })
		}
	}
}

func TestEveryCallIsGated(t *testing.T) {
	everyWay(t, func(t *testing.T, b *bank, era string, overHTTP bool) {
		session := b.connect(era, overHTTP, mcp.ClientOptions{})
		b.expect(b.call(t.Context(), session, &mcp.CallToolParams{Name: "balance"})(), false, "ran", 1)
		b.expect(b.call(t.Context(), session, tool("pay", `{"eur":101}`))(), true, "Too much.", 1)
		b.expect(b.decided(session, tool("pay", `{"eur":5}`), "deny"), true, "Because.", 1)
		b.expect(b.decided(session, tool("pay", `{"id":9007199254740993}`), "allow"), false, `{"id":9007199254740993}`, 2)
		b.expect(b.call(t.Context(), session, tool("balance", `[1]`))(), true, "JSON object", 2)
		b.expect(b.decided(session, tool("confirm", `{}`), "allow"), false, "ran", 3) // three rounds, one approval
	})
}

func TestAWaitIsAnnouncedAndCanBeCancelled(t *testing.T) {
	everyWay(t, func(t *testing.T, b *bank, era string, overHTTP bool) {
		notes := make(chan *mcp.ProgressNotificationParams, 10)
		session := b.connect(era, overHTTP, mcp.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) { notes <- req.Params },
		})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		params := tool("pay", `{"eur":5}`)
		params.SetProgressToken("p")
		b.call(ctx, session, params)
		b.Until("a progress notification", func() bool { return len(notes) > 0 })
		if note := <-notes; note.ProgressToken != "p" || note.Progress <= 0 || !strings.Contains(note.Message, "Waiting") {
			t.Errorf("the notification is %+v", note)
		}
		b.AwaitPending(1)
		b.expect(b.call(t.Context(), session, tool("balance", `{}`))(), false, "ran", 1) // others are not held up
		cancel()
		b.AwaitPending(0)
		if story := b.Story(); !strings.Contains(story, "withdraw") || b.runs.Load() != 1 {
			t.Errorf("after %d runs the log is %s", b.runs.Load(), story)
		}
	})
}

func TestOnlyTheSameCallContinuesAndOnlyOnce(t *testing.T) {
	t.Parallel()
	b := newBank(t, nil)
	session := b.connect(newEra, false, mcp.ClientOptions{MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}})
	continued := func(name, arguments, state string) *mcp.CallToolParams {
		params := tool(name, arguments)
		params.RequestState = state
		return params
	}
	begin := func() string { return b.decided(session, tool("confirm", `{"a":1,"b":2}`), "allow").RequestState }

	b.expect(b.decided(session, continued("confirm", `{"a":1,"b":3}`, begin()), "deny"), true, "Because.", 0)
	b.expect(b.decided(session, continued("pay", `{"a":1,"b":2}`, begin()), "deny"), true, "Because.", 0)
	for _, unissued := range []string{"a:a:", "agentboard:", "agentboard:GUESS:a:a:"} {
		b.expect(b.decided(session, continued("confirm", `{"a":1,"b":2}`, unissued), "deny"), true, "Because.", 0)
	}

	second := b.call(t.Context(), session, continued("confirm", `{"b":2,"a":1}`, begin()))()
	last := continued("confirm", `{"b":2,"a":1}`, second.RequestState)
	b.expect(b.call(t.Context(), session, last)(), false, `ran {"a":1,"b":2}`, 1)
	b.expect(b.decided(session, last, "deny"), true, "Because.", 1)
}

func TestWithNoBrokerNoToolRuns(t *testing.T) {
	b := newBank(t, new(client.Client))
	t.Setenv("AGENT_BOARD_BROKER", "")
	t.Setenv(home.Variable, string(b.Home))
	session := b.connect(newEra, false, mcp.ClientOptions{})
	b.expect(b.call(t.Context(), session, tool("balance", `{}`))(), false, "ran", 1)
	b.Kill()
	b.expect(b.call(t.Context(), session, tool("balance", `{}`))(), true, "did not run", 1)
	if list, err := session.ListTools(t.Context(), nil); err != nil || len(list.Tools) != 3 {
		t.Errorf("listing the tools gave %v, %v", list, err)
	}
}

func TestNoCallContinuesAfterAHalt(t *testing.T) {
	t.Parallel()
	b := newBank(t, nil)
	session := b.connect(newEra, false, mcp.ClientOptions{MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}})
	params := tool("confirm", `{}`)
	params.RequestState = b.decided(session, params, "allow").RequestState
	params.RequestState = b.call(t.Context(), session, params)().RequestState
	b.Run("halt")
	b.expect(b.call(t.Context(), session, params)(), true, "switched off", 0)
}

func TestAToolHasTheNameThatItsHostGivesIt(t *testing.T) {
	t.Parallel()
	b := newBank(t, nil)
	b.Configure("policy.json", `{"rules": [{"tool": "mcp__bank__account_close", "decision": "deny", "reason": "Never."}, {"tool": "*", "decision": "allow"}]}`)
	b.server.AddTool(&mcp.Tool{Name: "account.close", InputSchema: json.RawMessage(`{"type": "object"}`)}, b.handle)
	b.expect(b.call(t.Context(), b.connect(newEra, false, mcp.ClientOptions{}), tool("account.close", `{}`))(), true, "Never.", 0)
}
