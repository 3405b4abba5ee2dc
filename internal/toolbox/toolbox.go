// Package toolbox is agentboard's own MCP server. Each tool is a call to a route
// of the broker that needs no operator.
//
// A file holds one group of tools, and a method that [New] calls to offer them.
package toolbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/internal/apiclient"
	"agentboard/internal/wire"
)

// Options say how a [Box] reaches the broker, and what it allows.
type Options struct {
	Broker  *apiclient.Client // it starts a broker if need be
	Running *apiclient.Client // it never does, so that a stopped broker stays so until a tool is used

	Project   string // whose tasks are offered: its folder in the main checkout
	AllowLive bool   // drafts may ask models
	Warn      func(format string, args ...any)
}

// A Box is a server for one client.
type Box struct {
	Options
	server *mcp.Server
	fixed  map[string]bool // the names that no capability may take

	mu      sync.Mutex
	digests map[string]string // of the capabilities that were last seen, by name
}

// New returns a box with its fixed tools. It has not reached the broker yet.
func New(o Options) *Box {
	b := &Box{Options: o, fixed: map[string]bool{}}
	b.server = mcp.NewServer(&mcp.Implementation{Name: "agentboard", Version: wire.Version},
		&mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{}})
	b.server.AddReceivingMiddleware(b.refreshing)
	b.offerFlows()
	b.offerTasks()
	return b
}

// Run serves until the client goes away or ctx ends.
func (b *Box) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if err := b.refresh(ctx, b.Broker); err != nil {
		b.Warn("list the capabilities: %v", err)
	}
	go b.follow(ctx)
	err := b.server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: leftOpen{out}})
	if ctx.Err() != nil {
		return nil //nolint:nilerr // it was told to end
	}
	return err
}

type leftOpen struct{ io.Writer }

func (leftOpen) Close() error { return nil }

type fields = map[string]any

// arguments stay as the client wrote them, since flows tell 1 from 1.0.
type arguments map[string]json.RawMessage

func (a arguments) text(name string) (text string) {
	_ = json.Unmarshal(a[name], &text) // what is no string is ""
	return text
}

// An action returns what the model is told. With an error the call has failed,
// and the model is told the error unless there is a reply too.
type action func(context.Context, arguments) (json.RawMessage, error)

// A tool is one of the fixed ones.
type tool struct {
	name, description string
	arguments         fields // the schema of each
	required          []string
	readOnly          bool
}

func argument(kind, description string) fields {
	return fields{"type": kind, "description": description}
}

func (b *Box) offer(t tool, act action) {
	b.fixed[t.name] = true
	schema := fields{"type": "object", "properties": t.arguments, "required": append([]string{}, t.required...), "additionalProperties": false}
	b.server.AddTool(&mcp.Tool{Name: t.name, Description: t.description, InputSchema: schema, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.readOnly}},
		handler(func(ctx context.Context, given arguments) (json.RawMessage, error) {
			if err := t.check(given); err != nil {
				return nil, err
			}
			return act(ctx, given)
		}))
}

// check looks only at the names. The broker judges the values.
func (t tool) check(given arguments) error {
	for name := range given {
		if t.arguments[name] == nil {
			return fmt.Errorf("unknown argument %.60q; %s takes (%s)", name, t.name, strings.Join(slices.Sorted(maps.Keys(t.arguments)), ", "))
		}
	}
	for _, name := range t.required {
		if given[name] == nil {
			return fmt.Errorf("the argument %s is missing", name)
		}
	}
	return nil
}

func handler(act action) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		var given arguments
		if raw := request.Params.Arguments; len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
			return result(nil, errors.New("the arguments must be an object")), nil
		}
		if given == nil {
			given = arguments{}
		}
		return result(act(ctx, given)), nil
	}
}

func result(reply json.RawMessage, err error) *mcp.CallToolResult {
	// A refusal's body may say more than its text, such as the path of a run that failed.
	if refusal, ok := errors.AsType[*apiclient.Refusal](err); ok && json.Valid(refusal.Body) {
		reply = refusal.Body
	}
	if reply == nil {
		return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: err.Error()}}}
	}
	var structured any = reply
	if bytes.HasPrefix(reply, []byte("[")) { // older revisions take only an object there
		structured = fields{"result": reply}
	}
	return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: string(reply)}}, StructuredContent: structured}
}

func (b *Box) get(ctx context.Context, path string) (reply json.RawMessage, err error) {
	err = b.Broker.Get(ctx, path, &reply)
	return reply, err
}

func (b *Box) post(ctx context.Context, path string, body any) (reply json.RawMessage, err error) {
	err = b.Broker.Post(ctx, path, body, &reply)
	return reply, err
}
