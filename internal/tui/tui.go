// Package tui is the board in a terminal. Like the web board it only shows what
// the broker says and carries the operator's answers back.
//
// A [view] draws itself and lists its keys; the screen makes the tabs, the key
// line and the help from that. To add a view, add it to the tabs in [newScreen].
//
// All state belongs to bubbletea's loop. Other goroutines change it by sending
// a [step]. No timer runs unless something on the screen is counting down.
//
// Text from agents, files and the broker reaches the terminal only through
// plain, prose or block, which spell out control characters.
package tui

import (
	"context"
	"crypto/rand"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"agentboard/internal/apiclient"
	"agentboard/internal/link"
	"agentboard/internal/operator"
)

// Options are what a terminal UI is handed.
type Options struct {
	Client *apiclient.Client
	In     io.Reader
	Out    io.Writer
	// Editor opens the draft of a flow, by its name.
	Editor func(flow string) (*Editing, error)
}

// Run shows the board until the operator leaves.
func Run(ctx context.Context, options Options) error {
	return run(ctx, options, func(s *screen) { s.followBoard() })
}

func run(ctx context.Context, options Options, start func(*screen)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := newScreen(ctx, options)
	program := tea.NewProgram(s, tea.WithContext(ctx), tea.WithInput(options.In), tea.WithOutput(options.Out))
	s.send = func(change step) { program.Send(change) }
	start(s)
	_, err := program.Run()
	return err
}

// A step is a message that changes the screen's state.
type step func()

// A view fills the space between the tabs and the key line.
type view interface {
	// draw returns lines, of which what exceeds the size is cut.
	draw(width, height int) []string
	// keys returns what can be done now, the most useful first.
	keys() []binding
}

// A binding is what some keys do.
type binding struct {
	keys  string // separated by spaces; the first is shown
	help  string
	do    func()
	minor bool // only in the help
}

// A tab is a view that has a number.
type tab struct {
	title string
	view
	opened func()
	whole  bool // it spans all units
}

// A screen is the whole terminal.
type screen struct {
	Options
	ctx    context.Context
	viewer string
	now    func() time.Time
	send   func(step)
	queued []tea.Cmd

	width, height int
	tabs          []tab
	tab           int
	pages         []view // opened over the tab, the latest last
	dialog        dialog
	notice        string
	ticking       bool

	me            operator.Identity
	link          *link.Status // nil unless this machine has joined a team
	followingLink bool

	board board
	inbox *inbox
	hub   *activity
	tasks *tasks

	pressed   press     // the key that is being handled
	strayAt   time.Time // when a key last did nothing
	watchedAt time.Time // when the broker was last told that a person is here
}

func newScreen(ctx context.Context, options Options) *screen {
	s := &screen{Options: options, ctx: ctx, viewer: rand.Text(), now: time.Now}
	s.inbox, s.hub = &inbox{screen: s}, &activity{screen: s}
	s.tasks = &tasks{screen: s}
	grants := &grants{screen: s}
	s.tabs = []tab{
		{"Inbox", s.inbox, s.inbox.guard, false},
		{"Agents", &agents{screen: s}, func() {}, false},
		{"Grants", grants, grants.load, true},
		{"Decisions", &decisions{activity: s.hub}, s.hub.follow, true},
		{"Flows", &topology{activity: s.hub, list: list{atTop: true}}, s.hub.follow, true},
		{"Tasks", s.tasks, s.tasks.load, true},
	}
	return s
}

// hides reports whether the person's token may not see a tab.
func (s *screen) hides(t tab) bool {
	return t.whole && s.me.Limited()
}

func (s *screen) Init() tea.Cmd { return s.flush() }

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case step:
		msg()
	case tea.WindowSizeMsg:
		s.width, s.height = msg.Width, msg.Height
	case tea.FocusMsg:
		s.inbox.guard()
		s.watch(true)
	case tea.BlurMsg:
		s.watch(false)
	case tea.KeyPressMsg:
		s.press(msg)
	case tea.PasteMsg:
		if field, ok := s.dialog.(*question); ok {
			field.input, _ = field.input.Update(msg)
		} else {
			s.say("Pasted text is ignored here.")
		}
	}
	s.inbox.advance()
	s.countDown()
	return s, s.flush()
}

func (s *screen) flush() tea.Cmd {
	cmd := tea.Batch(s.queued...)
	s.queued = nil
	return cmd
}

// countDown redraws each second while the open request is on the screen.
func (s *screen) countDown() {
	if !s.ticking && s.top() == view(s.inbox) && s.inbox.open != nil && s.board.live {
		s.ticking = true
		s.after(time.Second, func() { s.ticking = false })
	}
}

func (s *screen) after(delay time.Duration, then step) {
	s.queued = append(s.queued, tea.Tick(delay, func(time.Time) tea.Msg { return then }))
}

// work runs slow outside the loop, and then done inside it.
func (s *screen) work(slow func() error, done func(error)) {
	s.queued = append(s.queued, func() tea.Msg {
		err := slow()
		return step(func() { done(err) })
	})
}

func (s *screen) get(path string, result any, done func(error)) {
	s.work(func() error { return s.Client.Get(s.ctx, path, result) }, done)
}

func (s *screen) post(path string, body map[string]any, done func(error)) {
	s.work(func() error { return s.Client.Post(s.ctx, path, body, nil) }, done)
}

// report says how something ended, once it has.
func (s *screen) report(success string) func(error) {
	return func(err error) {
		if err != nil {
			s.complain(err)
		} else {
			s.notice = green.on(plain(success))
		}
	}
}

// say shows a notice until the next key.
func (s *screen) say(text string) { s.notice = yellow.on(plain(text)) }

func (s *screen) complain(err error) { s.notice = red.on("Failed: " + plain(err.Error())) }

func (s *screen) top() view {
	if len(s.pages) > 0 {
		return s.pages[len(s.pages)-1]
	}
	return s.tabs[s.tab].view
}

func (s *screen) push(page view) { s.pages = append(s.pages, page) }

func (s *screen) pop() {
	s.pages = s.pages[:len(s.pages)-1]
	s.inbox.guard()
}

func (s *screen) quit() { s.queued = append(s.queued, tea.Quit) }
