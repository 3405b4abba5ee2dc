// Package broker wires the parts into one running broker.
package broker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"sync"
	"time"

	"agentboard/internal/browser"
	"agentboard/internal/bus"
	"agentboard/internal/capital"
	"agentboard/internal/disk"
	"agentboard/internal/gate"
	"agentboard/internal/host"
	"agentboard/internal/ledger"
	"agentboard/internal/meter"
	"agentboard/internal/operator"
	"agentboard/internal/presence"
	"agentboard/internal/rulebook"
	"agentboard/internal/server"
	"agentboard/internal/spool"
	"agentboard/internal/store"
	"agentboard/internal/task"
	"agentboard/internal/wire"
)

// Options say how a broker runs.
type Options struct {
	Rules rulebook.Options // with the home
	Gate  gate.Options
	Port  int // 0 for any

	Serving Serving

	OnDemand bool   // started for a hook, and not by a person
	Token    string // AGENT_BOARD_OP_TOKEN
	Database string // the URL of a PostgreSQL database, if the home is to use one
	Demo     bool

	Log *slog.Logger
}

// A Broker is listening, and answers once it is run.
type Broker struct {
	// BeforeExit is called while a broker that is ending still holds its lock.
	BeforeExit func()

	options   Options
	lock      *disk.Lock
	listeners listeners
	api       *server.Server
	door      *host.Door
	meter     *meter.Meter

	stop    chan bool     // whether there is a successor
	stopped chan struct{} // closed when the files are free
}

const (
	// predecessorLimit is how long the broker before may take to finish stopping.
	predecessorLimit = 5 * time.Second
	// ingestLimit is how long a start waits for the spool, well within a hook's patience.
	ingestLimit = 2 * time.Second
	// drainLimit is how long answers that are under way get to go out.
	drainLimit = time.Second
	// teamDrainLimit fits, with [proxyNotice], in the 30 seconds that Kubernetes allows.
	teamDrainLimit = 20 * time.Second
	headerLimit    = 10 * time.Second
	idleLimit      = 2 * time.Minute
)

// Start opens a broker's files and listeners.
func Start(ctx context.Context, o Options) (*Broker, error) {
	plan, err := o.plan()
	if err != nil {
		return nil, err
	}
	dir := o.Rules.Home
	if err := dir.Prepare(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, predecessorLimit)
	defer cancel()
	lock, err := disk.TakeLock(ctx, dir.BrokerLock())
	if err != nil {
		return nil, fmt.Errorf("a broker is there but does not answer: %w; end the process named in %s", err, dir.Discovery())
	}
	o.Rules.Team = plan.Team
	b := &Broker{options: o, lock: lock, listeners: listeners{plan: plan}, stop: make(chan bool, 1), stopped: make(chan struct{})}
	if err := b.assemble(); err != nil {
		return nil, errors.Join(err, b.close())
	}
	return b, nil
}

func (b *Broker) assemble() (err error) {
	o := b.options
	api := &server.Server{Bus: new(bus.Bus), Book: rulebook.Open(o.Rules), Presence: new(presence.Tracker), Log: o.Log, Stop: b.requestStop}
	b.api, api.Exposure = api, b.listeners.Exposure
	if o.Database != "" {
		if err := store.Point(o.Rules.Home.Database(), o.Database); err != nil {
			return err
		}
	}
	if api.Store, err = store.Open(o.Rules.Home.Database(), api.Bus); err != nil {
		return err
	}
	api.Ledger = ledger.NewKeeper(o.Rules.Home, api.Store, api.Book, o.Gate.Deployment, o.Log)
	api.Ledger.Forwarded = b.forwarded
	if api.Gate, err = gate.New(api.Store, api.Bus, api.Book, api.Presence, o.Log, o.Gate); err != nil {
		return err
	}
	api.Capital = capital.New(o.Rules.Home, api.Store, o.Gate.Deployment, o.Log)
	api.Tasks = &task.Board{Store: api.Store, Bus: api.Bus, Book: api.Book, Gate: api.Gate, Log: o.Log, Team: o.Rules.Team}
	if err := b.listeners.checkOperator(o.Token, api.Store.Read()); err != nil {
		return err
	}
	if err := b.openDesk(); err != nil {
		return err
	}
	api.Keys = operator.NewKeys(api.Store, api.Gate)
	if !o.OnDemand {
		if err := api.Keys.Fix(o.Token); err != nil {
			return err
		}
	}
	if err := b.listeners.open(o); err != nil {
		return err
	}
	api.Self = server.Self{Version: wire.Version, Pid: os.Getpid(), OnDemand: o.OnDemand, Demo: o.Demo}
	api.Self.URL, api.Self.Address = b.listeners.urls()
	b.meter = meter.New(api.Store, api.Gate, api.Book, o.Log)
	api.Gate.CatchUp = b.meter.CatchUp
	b.door = &host.Door{Meter: b.meter, Gate: api.Gate, Store: api.Store, Book: api.Book, Log: o.Log, OpenBoard: b.openBoard, Replaceable: o.OnDemand}
	b.openHub()
	b.openTeam()
	if err := announce(o.Rules.Home, api.Self); err != nil {
		o.Log.Warn("write the discovery file", "error", err)
	}
	return nil
}

// URL returns where the board and the API are served, or "" if nowhere.
func (b *Broker) URL() string { return b.api.Self.URL }

// Link returns an address that signs one browser in.
func (b *Broker) Link(origin string) (string, error) {
	return b.api.Link(operator.Administrator(origin))
}

func (b *Broker) openBoard(env []string) error {
	link, err := b.Link("/board")
	if err != nil {
		return err
	}
	return browser.Open(link, env)
}

// requestStop returns once the broker has let go of its files.
func (b *Broker) requestStop(successor bool) {
	select {
	case b.stop <- successor:
	default:
	}
	<-b.stopped
}

// Run serves until ctx ends, the broker is told to stop, or its home is deleted.
func (b *Broker) Run(ctx context.Context) error {
	paceCollector()
	defer time.AfterFunc(startupTime, releaseStartupPages).Stop()
	serving, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	web := &http.Server{
		Handler: b.api.Handler(), ConnContext: server.ConnContext, BaseContext: baseContext(serving),
		ReadHeaderTimeout: headerLimit, IdleTimeout: idleLimit, ErrorLog: slog.NewLogLogger(b.options.Log.Handler(), slog.LevelWarn),
	}
	var work sync.WaitGroup
	ingested := make(chan struct{})
	work.Go(func() { b.ingest(serving, sync.OnceFunc(func() { close(ingested) })) })
	select {
	case <-ingested: // so that the first call finds them counted
	case <-time.After(ingestLimit):
	}
	b.listeners.serve(web)
	hooksDone := make(chan struct{})
	work.Go(func() { defer close(hooksDone); b.door.Serve(serving, b.listeners.hook) })
	work.Go(func() { b.api.Ledger.Run(serving) })
	work.Go(func() { b.api.Store.Lead(serving, b.lead) })
	if b.servesTeam() {
		work.Go(func() { b.tendDesk(serving) })
	}
	if b.listeners.Team {
		work.Go(func() { b.fileCopies(serving) })
	}

	var err error
	successor := true // after a signal, a waiting hook starts one
	select {
	case <-ctx.Done():
	case successor = <-b.stop:
	case <-lost(serving, b.lock, b.options.Rules.Home.BrokerLock()):
		err = fmt.Errorf("%s was deleted", b.options.Rules.Home.BrokerLock())
	}
	b.api.Unready()
	if ctx.Err() != nil {
		time.Sleep(b.listeners.notice)
	}
	b.listeners.close()
	if !successor && !b.listeners.Team { // a team's requests wait for another replica, or for the restart
		err = b.api.Gate.ReleaseHooks()
		select {
		case <-hooksDone:
		case <-time.After(drainLimit):
		}
	}
	b.drain(serving)
	hangUp()
	work.Wait()
	if !successor {
		withdraw(b.options.Rules.Home)
	}
	if b.BeforeExit != nil {
		b.BeforeExit()
	}
	err = errors.Join(err, b.close())

	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainLimit)
	defer cancel()
	if web.Shutdown(draining) != nil {
		_ = web.Close()
	}
	return err
}

// drain lets the requests that are under way finish, while the store is still open.
func (b *Broker) drain(ctx context.Context) {
	limit := drainLimit
	if b.listeners.Team && !b.options.OnDemand {
		limit = teamDrainLimit
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	b.api.Drain(ctx)
}

// ingest brings the decisions that are made offline into the chain, as they come. It calls tried after each look.
func (b *Broker) ingest(ctx context.Context, tried func()) {
	records := spool.Dir(b.options.Rules.Home.Spool())
	err := records.Watch(ctx, func() error {
		defer tried()
		err := b.api.Gate.Ingest(ctx, records)
		if err != nil && ctx.Err() == nil {
			b.options.Log.Error("record offline decisions", "error", err)
		}
		return err
	})
	if err != nil {
		b.options.Log.Warn("watch for offline decisions", "error", err)
	}
}

func (b *Broker) close() (err error) {
	defer close(b.stopped)
	defer b.lock.Release()
	b.listeners.close()
	if b.api.Uplink != nil {
		b.api.Uplink.Close()
	}
	if b.api.Hub != nil {
		b.api.Hub.Close()
	}
	if b.api.Capital != nil {
		b.api.Capital.Close()
	}
	if b.meter != nil {
		b.meter.Close()
	}
	if b.api.Gate != nil {
		b.api.Gate.Close()
		if !b.lock.Lost() { // or the home may be another broker's by now
			_, _ = b.api.Ledger.Checkpoint() // it logs a failure
		}
	}
	if b.api.Store != nil {
		return b.api.Store.Close()
	}
	return nil
}
