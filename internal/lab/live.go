package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"agentboard/internal/flow"
	"agentboard/internal/hub"
)

// Run asks the models, one call at a time. A run may come with an error.
func (p *Plan) Run(ctx context.Context, to Output) (*Run, error) {
	run, err := p.lab.start(ctx, p.options.Mode, p.Targets, to)
	if err != nil {
		return nil, err
	}
	if run.Mode == Live {
		run.Repeat = p.Repeat
	}
	err = p.fill(ctx, run)
	return run, errors.Join(err, run.finish())
}

// fill takes every fixture once before it repeats any, so that a run which is stopped is still a fair sample.
func (p *Plan) fill(ctx context.Context, run *Run) error {
	var purse purse
	for repeat := 1; repeat <= p.Repeat; repeat++ {
		for _, f := range p.fixtures {
			for _, t := range p.Targets {
				if !p.affords(t, purse.after(p.lab.mostCalls(f.capability))) {
					run.Stopped = fmt.Sprintf("%v is spent, and the next fixture could take that past max_cost_usd, %v", purse.spent, p.Budget.MaxCost)
					return nil
				}
				result, heard := p.lab.ask(ctx, f, t)
				if ctx.Err() != nil {
					run.Stopped, run.Calls = interrupted, run.Calls+result.Calls
					return nil
				}
				for _, call := range heard.calls {
					purse.pay(p.lab.settings.costOf(t, call))
				}
				result.Repeat = repeat
				unwritten := p.record(f, t, heard.replies, &result)
				if err := errors.Join(unwritten, run.add(result)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// affords has nothing to project from before the first call, but a budget of 0 needs no projection.
func (p *Plan) affords(t Target, projected USD) bool {
	free := p.lab.settings.prices[t.Model] == price{}
	return t.Local || projected <= p.Budget.MaxCost && (free || p.Budget.MaxCost > 0)
}

// record keeps a failure from replacing a good cassette.
func (p *Plan) record(f *fixture, t Target, replies flow.Cassette, r *Result) error {
	if p.options.Mode != Record || !p.options.Force && (r.CallError != "" || r.Status == hub.Failed) {
		return nil
	}
	err := p.lab.writeCassette(cassettePath(f, t), cassette{
		time.Now().UTC().Format(time.RFC3339), f.version, inputHash(f.input), t.Name, t.Backend, t.Model, replies,
	})
	if r.Recorded = err == nil; err != nil {
		return fmt.Errorf("write a cassette in %s: %w", p.lab.dir, err)
	}
	return nil
}

// A tape is what was heard in one run of a fixture.
type tape struct {
	replies flow.Cassette
	calls   []usage
	failure error // the first
}

func (t *tape) note(reply []byte, err error) {
	t.calls, t.failure = append(t.calls, usageOf(reply)), cmp.Or(t.failure, err)
}

func (l *Lab) ask(ctx context.Context, f *fixture, t Target) (Result, *tape) {
	result, heard := newResult(f, t, string(Live)), &tape{replies: flow.Cassette{}}
	l.try(ctx, f, hub.Caller{
		Model: func(ctx context.Context, q flow.Query, live flow.Ask) (flow.Reply, error) {
			q.Backend, q.Model = t.Backend, t.Model
			reply, err := live(ctx, q)
			heard.replies.Record(q, reply)
			heard.note(reply.Body, err)
			return reply, err
		},
		Specialist: func(ctx context.Context, provider string, live func(context.Context) ([]byte, error)) ([]byte, error) {
			if live == nil {
				return nil, errors.New("exec providers are off")
			}
			reply, err := live(ctx)
			if heard.note(reply, err); json.Valid(reply) {
				heard.replies[provider] = reply
			}
			return reply, err
		},
	}, &result)
	result.Calls, result.Cost = len(heard.calls), l.settings.costOf(t, heard.calls...)
	result.InputTokens = tokens(heard.calls, func(u usage) *int64 { return u.input })
	result.OutputTokens = tokens(heard.calls, func(u usage) *int64 { return u.output })
	if heard.failure != nil {
		result.CallError = heard.failure.Error()
	}
	return result, heard
}
