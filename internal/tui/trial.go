package tui

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// checkLimit bounds the one call that the screen waits for, so that what it
// says about a draft is never about an earlier one.
const checkLimit = 3 * time.Second

// check has the broker validate a draft, as only it knows its backends and signals.
func (e *editor) check(text []byte) error {
	ctx, cancel := context.WithTimeout(e.ctx, checkLimit)
	defer cancel()
	var reply struct {
		OK    bool
		Error string
	}
	if err := e.Client.Post(ctx, "/v1/flows/validate", map[string]any{"flow": e.Name, "yaml": string(text)}, &reply); err != nil {
		return fmt.Errorf("not validated: %w", err)
	} else if !reply.OK {
		return errors.New("invalid: " + reply.Error)
	}
	return nil
}

func (e *editor) try() {
	if e.refresh(); e.invalid != nil {
		e.say("Not tried: a draft must be valid first.")
		return
	}
	e.ask("Try the draft on this JSON input. Its model calls are real:", "run", e.input, func(input string) error {
		var value json.RawMessage
		if err := json.Unmarshal([]byte(input), &value); err != nil {
			return fmt.Errorf("that is not JSON: %w", err)
		}
		e.input = input
		e.run(value)
		return nil
	})
}

func (e *editor) run(input json.RawMessage) {
	var reply struct {
		Outcome string
		Data    json.RawMessage
		Path    []visit
	}
	text, flow := e.Draft.Text(), graphOfDraft(e.parts)
	body := map[string]any{"flow": e.Name, "yaml": text, "input": input, "transport": "live"}
	e.say("Trying…")
	e.work(func() error { return e.Client.Post(e.ctx, "/v1/flows/draft/run", body, &reply) }, func(err error) {
		if err != nil {
			e.complain(err)
			return
		}
		if e.notice, e.tried = "", text; e.top() != view(e) {
			return
		}
		e.push(&page{title: "Trial of " + e.Name, lines: func(width int) []string {
			return slices.Concat(facts(width, "Input", string(input), "Outcome", reply.Outcome, "Data", string(reply.Data)),
				[]string{""}, (&trace{visits: reply.Path}).path(flow, width))
		}})
	})
}
