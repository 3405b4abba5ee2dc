// Package llm calls a model by its name, at Anthropic, OpenAI, Google or a local
// server, and returns its usage in the form that the board prices.
//
// With no key for a vendor, or no local server, the response is simulated, and
// [client.Usage.Simulated] says so. Nothing else is: a failure is an error.
package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"agentboard/client"
)

const (
	// DefaultMaxTokens leaves a model that reasons some room for its answer.
	DefaultMaxTokens = 4096
	mostTokens       = 1_000_000

	timeLimit = 10 * time.Minute
	retries   = 2 // after a vendor's rate limit or passing failure
)

// A Request is one prompt for one model.
type Request struct {
	Model  string // see [Resolve]
	System string
	Prompt string
	// MaxTokens limits the output, reasoning included. If it is zero, that is [DefaultMaxTokens].
	MaxTokens int
}

// A Response is a model's answer.
type Response struct {
	Provider  Provider
	Text      string
	Truncated bool // it was cut off by MaxTokens
	// Usage is ready for [client.Agent.Report]. Its Output includes reasoning.
	Usage client.Usage
}

var providers = map[Provider]func(context.Context, Request) (Response, error){
	Anthropic: askAnthropic, OpenAI: askOpenAI, Google: askGoogle, Local: askLocal,
}

// Generate sends a request to its model's provider, and waits up to ten minutes.
func Generate(ctx context.Context, req Request) (Response, error) {
	provider, id, err := Resolve(req.Model)
	switch {
	case err != nil:
		return Response{}, err
	case req.MaxTokens < 0 || req.MaxTokens > mostTokens:
		return Response{}, fmt.Errorf("MaxTokens is %d, and must be from 0 to %d", req.MaxTokens, mostTokens)
	case ctx.Err() != nil:
		return Response{}, context.Cause(ctx)
	}
	req.Model, req.MaxTokens = id, cmp.Or(req.MaxTokens, DefaultMaxTokens)
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()

	resp, err := providers[provider](ctx, req)
	if errors.Is(err, errNotSetUp) {
		resp, err = simulate(req, provider), nil
	}
	resp.Provider, resp.Usage.Model = provider, cmp.Or(resp.Usage.Model, id)
	if provider == Local {
		resp.Usage.Model = string(Local) + "/" + id // so that one price can cover them all
	}
	if err != nil {
		return resp, fmt.Errorf("ask %s for %s: %w", provider, id, err)
	}
	return resp, nil
}

func simulate(req Request, provider Provider) Response {
	text := fmt.Sprintf("[simulated: %s is not set up, so %s was not asked]", provider, req.Model)
	tokens := func(text string) int64 { return max(1, int64(utf8.RuneCountInString(text))/4) }
	return Response{Text: text, Usage: client.Usage{Simulated: true, Input: tokens(req.System + req.Prompt), Output: tokens(text)}}
}
