// Package rulebook gathers the rules that are in force for a call, from the
// user's files, the project's, and the environment of a command that a person
// started.
package rulebook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/config"
	"agentboard/internal/describe"
	"agentboard/internal/disk"
	"agentboard/internal/guard"
	"agentboard/internal/home"
	"agentboard/internal/judge"
	"agentboard/internal/project"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// Options say where the rules come from.
type Options struct {
	Home     home.Dir
	UserHome string
	Files    config.Paths
	Flows    config.FlowsSource
	// Remember keeps the last good version of each file in Home.
	Remember bool
	// ForHooks says that a hook's environment has named Home, so that a project
	// which holds Home may have supplied it.
	ForHooks bool
	// Team says that projects are on other machines; see [Book.IsElsewhere].
	Team bool

	// These replace the settings of the same name, if set.
	GatedTools  []string
	GateTimeout time.Duration
	Preset      settings.Preset
}

// AtHome returns the options of a hook, or of a broker that a hook starts. A
// repository can set a hook's environment, so that has no say in them.
func AtHome(dir home.Dir, userHome string) Options {
	return Options{Home: dir, UserHome: userHome, Files: config.HomePaths(string(dir)), Remember: true}
}

// WithEnv applies the variables of a command that a person started.
func (o Options) WithEnv(getenv func(string) string) (Options, error) {
	atHome := o.Files
	o.Files, o.Flows = o.Files.WithEnv(getenv), config.FlowsFromEnv(getenv)
	// Another file's last good version must not stand in for the home's.
	o.Remember = o.Remember && o.Files == atHome
	if list := getenv("AGENT_BOARD_GATED"); list != "" {
		o.GatedTools = strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	}
	var err error
	o.GateTimeout, err = Seconds(getenv, "AGENT_BOARD_GATE_TIMEOUT")
	return o, err
}

// maxSeconds stays under the time that the plugin gives its hooks.
const maxSeconds = 86_000

// Seconds reads a variable that holds a length of time. Unset, it is zero.
func Seconds(getenv func(string) string, name string) (time.Duration, error) {
	text := strings.TrimSpace(getenv(name))
	if text == "" {
		return 0, nil
	}
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 && seconds <= maxSeconds {
		return time.Duration(seconds * float64(time.Second)), nil
	}
	return 0, fmt.Errorf("%s is %q; set it to a number of seconds up to %d", name, text, maxSeconds)
}

// A Book is the rules as the files stand. It is safe for concurrent use.
type Book struct {
	options Options
	loader  *config.Loader
	flows   *config.FlowsLoader
	places  guard.Places
	keep    string // the folder of last good versions
	team    atomic.Pointer[judge.Team]
	charter atomic.Pointer[Charter]

	mu      sync.Mutex
	shelves map[string]*shelf       // by folder
	trusts  map[string]*store.Trust // by project
}

// Open returns a book. But for a team's terms, it reads nothing until it is asked.
func Open(o Options) *Book {
	keep := ""
	if o.Remember {
		keep = o.Home.LastGood()
	}
	resolve := func(path string) string {
		if path == "" {
			return ""
		}
		return disk.Files{}.Resolve(path)
	}
	b := &Book{options: o, keep: keep, shelves: make(map[string]*shelf), loader: config.NewLoader(o.Files, keep), flows: config.NewFlowsLoader(o.Flows, string(o.Home)), places: guard.Places{
		Home:  resolve(o.UserHome),
		State: resolve(string(o.Home)),
		Rules: []string{resolve(o.Files.Config), resolve(o.Files.Policy), resolve(o.Files.Prices)},
	}}
	b.team.Store(readTeam(o.Home))
	return b
}

// Database returns the path of the database in the same home.
func (b *Book) Database() string { return b.options.Home.Database() }

// User returns the user's own files.
func (b *Book) User() *config.Snapshot { return b.loader.Current() }

// Flows returns the configuration of decision flows, as the same pointer for as
// long as no file changes. It is never nil. No project has a say in it.
func (b *Book) Flows() *config.Flows { return b.flows.Current(b.User()) }

// LastRead returns the user's files as they were last looked at, or nil.
func (b *Book) LastRead() *config.Snapshot { return b.loader.Last() }

// For returns the rules that apply to a call.
func (b *Book) For(c call.Call) judge.Rules {
	// With no tool, it is a question about a project.
	if c.Elsewhere || c.Tool == "" && b.IsElsewhere(c.Root()) {
		return b.elsewhere(c)
	}
	if c.Root() == "" {
		return b.withTeam(b.rulesOf(b.User()))
	}
	p := project.Find(c.Root())
	user := b.User()
	rules := b.forCall(user, p, c)
	for _, outer := range p.Outer() {
		rules = within(rules, b.forCall(user, outer, c))
	}
	supplied := func(dir string) bool { return call.Within(b.places.State, dir) && !call.Within(b.places.Home, dir) }
	if b.options.ForHooks && (supplied(p.Root) || c.Cwd != c.Root() && supplied(c.Cwd)) {
		rules.Unreliable, rules.Settings.Mode = "agentboard's home is inside the project", settings.Enforce
	}
	return b.withTeam(rules)
}

func (b *Book) forCall(user *config.Snapshot, p project.Project, c call.Call) judge.Rules {
	rules := b.inProject(user, p)
	rules.Project.Roots, rules.Project.RootAt = []string{p.Root}, p.RootAt
	if c.Cwd != "" && c.Cwd != c.Root() {
		if root, ok := p.RootAt(disk.Files{}.Resolve(c.Cwd)); ok && root != p.Root {
			rules.Project.Roots = append(rules.Project.Roots, root)
		}
	}
	return rules
}

// within adds what a project further up the repository forbids, so that a folder
// with files of its own hides nothing.
func within(rules, outer judge.Rules) judge.Rules {
	rules.Project.Outer = append(rules.Project.Outer, outer.Project)
	rules.Unreliable = cmp.Or(rules.Unreliable, outer.Unreliable)
	rules.Project.AlsoGated = slices.Concat(rules.Project.AlsoGated, outer.Project.AlsoGated)
	if outer.Project.Trusted != nil {
		rules.Project.AlsoGated = append(rules.Project.AlsoGated, outer.Settings.GatedTools...)
	}
	for _, q := range outer.Quotas {
		if q.Owner != "" {
			rules.Quotas = append(slices.Clip(rules.Quotas), q)
		}
	}
	isReadOnly := rules.Project.AlsoReadOnly
	rules.Project.AlsoReadOnly = func(agentType string) bool { return isReadOnly(agentType) || outer.IsReadOnly(agentType) }
	return rules
}

func (b *Book) rulesOf(user *config.Snapshot) judge.Rules {
	return judge.Rules{
		Settings:   b.overridden(user.Settings),
		Shown:      &user.Settings,
		Policy:     user.Policy,
		Quotas:     user.Policy.Quotas,
		Unreliable: broken(user),
		Machine:    describe.Env{Home: b.places.Home, Files: disk.Files{}, Programs: user.Programs},
		Places:     b.placesWithFlows(user),
	}
}

func broken(s *config.Snapshot) string {
	if !s.Unreliable {
		return ""
	}
	return "a policy or settings file is broken (run agentboard validate)"
}

func (b *Book) overridden(s settings.Settings) settings.Settings {
	if b.options.GatedTools != nil {
		s.GatedTools = b.options.GatedTools
	}
	s.GateTimeout = cmp.Or(b.options.GateTimeout, s.GateTimeout)
	s.Preset = cmp.Or(b.options.Preset, s.Preset)
	return s
}

// OpenAlone returns the book of a command that works without a broker. If the
// database cannot be read, no project is trusted.
func OpenAlone(o Options) *Book {
	b := Open(o)
	if s, err := store.OpenReadOnly(o.Home.Database()); err == nil {
		defer s.Close()
		trusts, _ := s.Read().Trusts()
		b.SetTrusts(trusts)
	}
	return b
}
