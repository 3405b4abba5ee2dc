package toolbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/internal/apiclient"
	"agentboard/internal/hub"
)

const (
	catalogCheck = 2 * time.Second
	listLimit    = 15 * time.Second
)

// refreshing has each listing look at the catalog first.
func (b *Box) refreshing(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "tools/list" {
			_ = b.refresh(ctx, b.Broker) // the last list stands, and a call will say what is wrong
		}
		return next(ctx, method, request)
	}
}

// follow tells the client of changes. It polls, since /events would also bring every step of every decision.
func (b *Box) follow(ctx context.Context) {
	for check := time.Tick(catalogCheck); ; {
		select {
		case <-ctx.Done():
			return
		case <-check:
			_ = b.refresh(ctx, b.Running) // as above
		}
	}
}

// refresh touches only the tools that have changed, since the client is told of each.
func (b *Box) refresh(ctx context.Context, broker *apiclient.Client) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, listLimit)
	defer cancel()
	var catalog struct{ Capabilities map[string]hub.Capability }
	if err := broker.Get(ctx, "/v1/hub/capabilities", &catalog); err != nil {
		return err
	}
	digests := map[string]string{}
	for name, capability := range catalog.Capabilities {
		if digests[name] = capability.Digest; capability.Digest == b.digests[name] {
			continue
		}
		if err := b.offerCapability(name, capability); err != nil {
			b.Warn("the capability %s is not offered: %v", name, err)
		}
	}
	for name := range b.digests {
		if digests[name] == "" && !b.fixed[toolName(name)] {
			b.server.RemoveTools(toolName(name))
		}
	}
	b.digests = digests
	return nil
}

// toolName gives each capability a name of its own, since none has an underscore.
func toolName(capability string) string { return strings.ReplaceAll(capability, ".", "_") }

func (b *Box) offerCapability(name string, capability hub.Capability) (err error) {
	if b.fixed[toolName(name)] {
		return fmt.Errorf("%s is the name of another tool", toolName(name))
	}
	defer func() { // the SDK panics at a schema that it dislikes, and this one is a user's
		if objection := recover(); objection != nil {
			b.server.RemoveTools(toolName(name))
			err = fmt.Errorf("%v", objection)
		}
	}()
	schema, wrapped := objectSchema(capability.InputSchema)
	b.server.AddTool(&mcp.Tool{Name: toolName(name), Description: cmp.Or(capability.Description, "Ask the capability "+name), InputSchema: schema},
		handler(func(ctx context.Context, given arguments) (json.RawMessage, error) {
			if wrapped {
				return b.ask(ctx, name, capability.Version, given["input"])
			}
			return b.ask(ctx, name, capability.Version, given)
		}))
	return nil
}

// objectSchema returns the schema of a tool's arguments, which are always an
// object. Any other input is wrapped in one, as the argument "input".
func objectSchema(input any) (schema fields, wrapped bool) {
	if given, ok := input.(fields); ok {
		schema = maps.Clone(given)
		if given["type"] == "object" || given["type"] == nil && given["properties"] != nil {
			schema["type"] = "object"
			return schema, false
		}
		schema["$id"] = cmp.Or[any](schema["$id"], "urn:agentboard:input") // so that each $ref still starts from it
		input = schema
	}
	return fields{"type": "object", "properties": fields{"input": input}, "required": []string{"input"}}, true
}

// ask fails only for the status error. An abstention, or a decision to deny, is an answer.
func (b *Box) ask(ctx context.Context, name, version string, input any) (json.RawMessage, error) {
	reply, err := b.post(ctx, "/v1/hub", fields{
		"protocol_version": hub.Protocol, "request_id": rand.Text(), "capability": name, "capability_version": version, "input": input,
	})
	var response struct{ Error *hub.Failure }
	if err == nil && json.Unmarshal(reply, &response) == nil && response.Error != nil {
		err = response.Error
	}
	return reply, err
}
