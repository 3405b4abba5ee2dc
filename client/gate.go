package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"
)

// A Call is one use of a tool.
type Call struct {
	Tool string
	// Input is all that decides what the tool does. It must marshal to a JSON
	// object, and is what rules test and a person sees.
	Input   any
	Summary string
	// Ask has a person asked even if a rule allows the call.
	Ask bool
	// Definition, if it is not nil, makes the call ask when the tool has changed.
	Definition *Definition
}

// A Definition is how a server describes a tool to a model.
type Definition struct {
	Source      string `json:"source"` // tells the server from a namesake
	Hash        string `json:"hash"`   // of the description and the schemas
	Description string `json:"description"`
}

// A DeniedError is the gate's refusal of a call. Its text is meant for the model too.
type DeniedError struct{ Tool, Reason string }

func (e *DeniedError) Error() string { return "agentboard denied " + e.Tool + ": " + e.Reason }

const (
	// pollLength is how long one request waits, so that a stalled broker is noticed.
	pollLength = 25 * time.Second
	// A call that waits outlasts a restart of the broker that takes up to restartLimit.
	restartLimit  = 20 * time.Second
	retryPause    = 200 * time.Millisecond
	withdrawLimit = 2 * time.Second
)

// Gate returns nil if a call may run, which can mean waiting for a person. If it
// may not, the error is a [*DeniedError], or says why there was no answer. Ending
// ctx withdraws the call.
func (a *Agent) Gate(ctx context.Context, c Call) error {
	key := rand.Text()
	body := a.about(fields{
		"tool_name": c.Tool, "tool_input": c.Input, "summary": c.Summary, "ask": c.Ask, "definition": c.Definition,
		"idempotency_key": key, "role": a.job.Role, "agent_type": a.job.Kind, "server": a.server,
	})
	err := a.poll(ctx, c.Tool, body)
	if ctx.Err() == nil {
		return err
	}
	parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), withdrawLimit)
	defer cancel()
	_ = a.client.post(parting, "/api/v1/withdraw", a.about(fields{"idempotency_key": key}), 0, nil) // or else it lapses by itself
	return context.Cause(ctx)
}

func (a *Agent) poll(ctx context.Context, tool string, body fields) error {
	var wait time.Duration
	for giveUp := time.Now().Add(retryPause); ; {
		var reply struct{ Decision, Reason string }
		body["wait"] = wait.Seconds()
		switch err := a.client.post(ctx, "/api/v1/gate", body, wait, &reply); {
		case errors.Is(err, ErrUnavailable) && time.Now().Before(giveUp):
			select {
			case <-time.After(retryPause):
			case <-ctx.Done():
			}
		case err != nil:
			return err
		case reply.Decision == "allow":
			return nil
		case reply.Decision == "deny":
			return &DeniedError{tool, reply.Reason}
		case reply.Decision == "ask":
			wait, giveUp = pollLength, time.Now().Add(pollLength+restartLimit)
		default:
			return fmt.Errorf("%w: what answers at %s is no broker", ErrUnavailable, a.client.url())
		}
	}
}

// CheckBudget returns nil once the agent may call its model. It waits while the
// agent is queued, paused or out of budget, and fails as [Agent.Gate] does.
func (a *Agent) CheckBudget(ctx context.Context) error { return a.Gate(ctx, Call{Tool: "llm_call"}) }

// Declare tells the broker of a server's tools as they are listed, by name. It
// returns those that differ from how they were first seen or last approved.
func (a *Agent) Declare(ctx context.Context, tools map[string]*Definition) (changed []string, err error) {
	var reply struct{ Changed []string }
	err = a.client.post(ctx, "/api/v1/tools", fields{"tools": tools}, 0, &reply)
	return reply.Changed, err
}

// Gated returns a function that runs f only if the gate allows its input, which
// must marshal to a JSON object that holds everything f acts on.
func Gated[In, Out any](a *Agent, tool string, f func(context.Context, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, in In) (out Out, err error) {
		if err := a.Gate(ctx, Call{Tool: tool, Input: in}); err != nil {
			return out, err
		}
		return f(ctx, in)
	}
}
