package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"agentboard/internal/flow"
	"agentboard/internal/hub"
	"agentboard/internal/jsonfile"
)

// noTarget stands in while no target's backend is configured.
const noTarget = "-"

// Offline runs fixtures on their own replies and a target's cassettes. It calls no backend and no provider.
// The target is by default the first whose backend is configured. A run may come with an error.
func (l *Lab) Offline(ctx context.Context, only Selection, target string, to Output) (*Run, error) {
	fixtures, err := l.choose(only, Offline)
	if err != nil {
		return nil, err
	}
	t, targets := Target{Name: noTarget}, []Target{}
	if target != "" {
		if t, err = l.target(target); err != nil {
			return nil, err
		}
	} else if i := slices.IndexFunc(l.settings.targets, l.configured); i >= 0 {
		t = l.settings.targets[i]
	}
	if t.Backend != "" {
		targets = append(targets, t)
	}
	run, err := l.start(ctx, Offline, targets, to)
	if err != nil {
		return nil, err
	}
	for _, f := range fixtures {
		result := l.replay(ctx, f, t)
		if ctx.Err() != nil {
			run.Stopped = interrupted
			break
		}
		if err = run.add(result); err != nil {
			break
		}
	}
	return run, errors.Join(err, run.finish())
}

func (l *Lab) target(name string) (Target, error) {
	var names []string
	for _, t := range l.settings.targets {
		if names = append(names, t.Name); t.Name == name {
			return t, nil
		}
	}
	hint := jsonfile.Suggest(name, names)
	if hint == "" {
		hint = "add it under targets"
	}
	return Target{}, fmt.Errorf("%s has no target %s (%s)", l.settings.path, jsonfile.Quote(name), hint)
}

func (l *Lab) replay(ctx context.Context, f *fixture, t Target) Result {
	source, replies := "none", flow.Cassette{}
	skipped := func(why string) Result {
		r := newResult(f, t, source)
		r.Status, r.Skipped = "skipped", why
		return r
	}
	path := filepath.Join(l.dir, cassettePath(f, t))
	c, err := readCassette(path)
	if err != nil {
		r := newResult(f, t, "cassette")
		r.Status, r.Code, r.ErrorMessage = hub.Failed, "unreadable_cassette", jsonfile.Problems{unreadable(path, err)}.Error()
		return r
	}
	if c != nil {
		if source, replies = "cassette", c.Replies; c.staleness(f) != "" {
			return skipped(c.staleness(f))
		}
	}
	if maps.Copy(replies, f.replay); len(f.replay) > 0 {
		source = "replay"
	}

	var gap error
	result := newResult(f, t, source)
	l.try(ctx, f, hub.Caller{
		Model: func(_ context.Context, q flow.Query, _ flow.Ask) (flow.Reply, error) {
			reply, err := replies.Replay(q)
			if errors.Is(err, flow.ErrNotRecorded) {
				gap = err
			}
			reply.Backend, reply.Model = t.Backend, t.Model
			return reply, err
		},
		Specialist: func(_ context.Context, provider string, _ func(context.Context) ([]byte, error)) ([]byte, error) {
			if replies[provider] == nil {
				gap = fmt.Errorf("%w for %s", flow.ErrNotRecorded, provider)
			}
			return replies[provider], gap
		},
	}, &result)
	switch {
	case gap == nil:
		return result
	case t.Backend == "" && len(l.settings.targets) > 0:
		return skipped(gap.Error() + "; no target's backend is configured, so choose the cassettes with --target")
	}
	return skipped(gap.Error() + "; add it under replay, or run agentboard lab record")
}
