package toolbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/sleep"
)

const (
	// longestWatch is under the minute after which clients give up on a call.
	longestWatch = 45 * time.Second
	glance       = 500 * time.Millisecond
)

// progress is how the workers are getting on. An agent that could start one would spend the user's money unasked.
type progress struct {
	Idle    bool          `json:"idle"`
	Card    *backlog.Card `json:"card,omitempty"` // one that is being worked on
	Workers int           `json:"workers"`
	Note    string        `json:"note,omitempty"`
}

func (b *Box) offerProgress() {
	b.offer(tool{
		name: "tick", description: "Say whether the user's workers are idle, and if not, give a task that they are working on. It starts nothing.",
		arguments: fields{}, readOnly: true,
	}, typed(func(ctx context.Context, _ struct{}) (progress, error) { return b.progress(ctx) }))

	b.offer(tool{
		name: "run", description: "Watch the user's workers until they are idle, for up to 45 seconds, and count the runs that end. It starts nothing.",
		arguments: fields{"max_steps": argument("integer", "Return once this many runs have ended; 100 by default")}, readOnly: true,
	}, typed(b.watch))
}

func (b *Box) progress(ctx context.Context) (progress, error) {
	crew, err := b.tasks().Crew(ctx)
	p := progress{Idle: len(crew.Claims) == 0, Workers: len(crew.Workers)}
	switch {
	case err != nil:
	case !p.Idle:
		p.Card = new(backlog.Card)
		*p.Card, err = b.card(ctx, crew.Claims[0].Task)
	case p.Workers == 0:
		p.Note = "No worker is running, and only a person can start one. Ask the user to run: agentboard task run"
	}
	return p, err
}

type watched struct {
	Steps int `json:"steps"`
	progress
}

// runEnds are the types of the events that end a run.
var runEnds = []string{"execution.finished", "execution.failed", "execution.cancelled", "execution.claim_recovered"}

func (b *Box) watch(ctx context.Context, in struct {
	Most *int `json:"max_steps"`
},
) (w watched, _ error) {
	const page = 1000
	most := *cmp.Or(in.Most, new(100))
	if most < 1 {
		return w, errors.New("max_steps must be 1 or more")
	}
	events, err := b.tasks().Events(ctx, backlog.EventQuery{Limit: 1})
	if err != nil {
		return w, err
	}
	// A worker is also idle for a moment between two runs, so that must be seen twice.
	for seen, wasIdle, end := int64(0), false, time.Now().Add(longestWatch); ; wasIdle = w.Idle {
		if len(events) > 0 {
			seen = events[len(events)-1].Seq
		}
		if w.progress, err = b.progress(ctx); err != nil {
			return w, err
		}
		events, err = b.tasks().Events(ctx, backlog.EventQuery{After: seen, Limit: page})
		for _, e := range events {
			if slices.Contains(runEnds, e.Type) {
				w.Steps++
			}
		}
		if err != nil || w.Steps >= most || w.Idle && (w.Workers == 0 || wasIdle && len(events) == 0) || time.Now().After(end) {
			return w, err
		}
		if !sleep.For(ctx, glance) {
			return w, ctx.Err()
		}
	}
}
