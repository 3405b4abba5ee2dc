package cli

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/server"
	"agentboard/internal/sleep"
)

// A progress prints what happens to tasks while a worker runs.
type progress struct {
	asJSON bool
	// attended says that a person is watching, who is told of requests and counts as a connected operator.
	attended bool
	silent   bool // about events

	*app
	output *sync.Mutex
	tasks  apiclient.Tasks
	only   string // a task's id

	after  int64
	titled map[string]bool
	told   map[string]bool // requests
}

// follow begins at the present, and goes on until the function that it returns is called.
func (p *progress) follow(ctx context.Context) (end func()) {
	const pause, lastLook = 400 * time.Millisecond, 2 * time.Second
	p.titled, p.told = map[string]bool{}, map[string]bool{}
	if latest, _ := p.tasks.Events(ctx, backlog.EventQuery{Limit: 1}); len(latest) > 0 { // the worker will meet the same error
		p.after = latest[0].Seq
	}
	following, stop := context.WithCancel(ctx)
	var looking sync.WaitGroup
	looking.Go(func() {
		for following.Err() == nil {
			if err := cmp.Or(p.showEvents(following), p.showRequests(following)); apiclient.HasStatus(err, http.StatusForbidden) {
				p.show(func() { p.warn("the work goes on, but its progress cannot be shown: %v", err) })
				return
			}
			sleep.For(following, pause)
		}
	})
	return func() {
		stop()
		looking.Wait()
		ctx, cancel := context.WithTimeout(ctx, lastLook)
		defer cancel()
		_ = p.showEvents(ctx) // the log has them
	}
}

func (p *progress) show(write func()) {
	p.output.Lock()
	defer p.output.Unlock()
	write()
}

func (p *progress) showEvents(ctx context.Context) error {
	const page = 1000
	for !p.silent {
		events, err := p.tasks.Events(ctx, backlog.EventQuery{Task: p.only, After: p.after, Limit: page})
		for _, e := range events {
			p.showEvent(ctx, e)
			p.after = e.Seq
		}
		if len(events) < page {
			return err
		}
	}
	return nil
}

func (p *progress) showEvent(ctx context.Context, e backlog.Event) {
	if p.asJSON {
		p.show(func() { _ = p.printJSON(e) }) // nobody may be reading
		return
	}
	line := func(by, text string) {
		const width = 200
		p.show(func() {
			p.say("%s  %-8s  %-8s  %s", e.At.Local().Format(time.TimeOnly), backlog.Short(e.Task), clip(oneLine(by), 8), oneLine(clip(text, width)))
		})
	}
	if !p.titled[e.Task] {
		if d, err := p.tasks.Show(ctx, e.Task); err == nil {
			p.titled[e.Task] = true
			line("title", d.Card.Title)
		}
	}
	if e.Backend == backlog.Scripted {
		e.Message = "(simulated) " + e.Message
	}
	line(string(e.Role), e.Message)
}

func (p *progress) showRequests(ctx context.Context) error {
	if !p.attended {
		return nil
	}
	var list struct{ Requests []server.Request }
	err := p.tasks.Get(ctx, "/api/requests", &list)
	if apiclient.HasStatus(err, http.StatusForbidden) { // a worker's token sees no requests
		p.attended = false
		return nil
	}
	for _, r := range list.Requests {
		session, _, _ := strings.Cut(r.Sid, "@")
		if _, ofTask := backlog.RunOf(session); ofTask && !p.told[r.ID] {
			p.told[r.ID] = true
			p.show(func() {
				p.warn("a call waits for you: %s %s", oneLine(clip(r.Tool, 30)), oneLine(clip(r.Detail, 100)))
				p.warn("hint: answer it on the board, or in another terminal: agentboard pending %s", r.ID)
			})
		}
	}
	return err
}
