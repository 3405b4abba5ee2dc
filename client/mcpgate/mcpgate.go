// Package mcpgate puts every tool of a server on the official MCP SDK behind
// agentboard's gate, those that are added later included.
package mcpgate

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/client"
)

// Middleware gates each call of a tool as mcp__NAME__TOOL. Give the server the
// name that it has in its host's configuration, so that the same rules match it
// at the host's hook, and nobody is asked twice.
//
// Add it with [mcp.Server.AddReceivingMiddleware], before any other. It is then
// next to the tools, and nothing changes a call after it has been judged. Over
// HTTP, set [mcp.StreamableHTTPOptions.PropagateRequestCancellation], or the SDK
// does not say when a client has given up on a call that waits.
func Middleware(board *client.Client, name string, job client.Job) mcp.Middleware {
	g := &gate{agent: board.Server(name, job), name: name}
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method != "tools/call" {
				return next(ctx, method, req)
			}
			call, ok := req.(*mcp.CallToolRequest)
			if !ok || call.Params == nil {
				return nil, fmt.Errorf("agentboard cannot judge a tools/call of type %T", req)
			}
			return g.serve(ctx, call, func(call *mcp.CallToolRequest) (mcp.Result, error) { return next(ctx, method, call) })
		}
	}
}

type gate struct {
	agent   *client.Agent
	name    string
	tickets tickets
}

func (g *gate) serve(ctx context.Context, req *mcp.CallToolRequest, run func(*mcp.CallToolRequest) (mcp.Result, error)) (mcp.Result, error) {
	call, params := *req, *req.Params
	call.Params = &params
	key, continues := rand.Text(), g.tickets.redeem(&params)
	if err := g.ask(ctx, &call, key, continues); ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return refusal(err), nil
	}
	allowed := params // a handler may change what it is given
	result, err := run(&call)
	if r, ok := result.(*mcp.CallToolResult); ok && err == nil && r != nil && (r.InputRequests != nil || r.RequestState != "") {
		unfinished := *r
		unfinished.RequestState = g.tickets.issue(key, &allowed, r.RequestState)
		return &unfinished, nil
	}
	return result, err
}

func (g *gate) ask(ctx context.Context, req *mcp.CallToolRequest, key, continues string) error {
	call := client.Call{Tool: client.MCPTool(g.name, req.Params.Name), Key: key, Continues: continues}
	if len(req.Params.Arguments) > 0 {
		call.Input = req.Params.Arguments
	}
	if token := req.Params.GetProgressToken(); token != nil {
		call.Waiting = client.MCPProgress(func(progress float64, text string) {
			note := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: progress, Message: text}
			_ = req.Session.NotifyProgress(ctx, note) // a client that has gone ends ctx
		})
	}
	return g.agent.Gate(ctx, call)
}

// refusal is a result and not a protocol error, so that the model reads it.
func refusal(err error) *mcp.CallToolResult {
	if _, denied := errors.AsType[*client.DeniedError](err); !denied {
		err = fmt.Errorf("the tool did not run: %w", err)
	}
	result := new(mcp.CallToolResult)
	result.SetError(err)
	return result
}
