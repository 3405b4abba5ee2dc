package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"agentboard/internal/jsonfile"
	"agentboard/internal/settings"
)

// The variables that name Jevalan's configuration file, and the folder that its
// relative paths start at, which is otherwise the working directory.
const (
	FlowsVariable     = "JEVALAN_CONFIG"
	FlowsBaseVariable = "AGENT_BOARD_FLOWS_BASE"
)

// A FlowsSource says where the configuration of decision flows comes from. With
// the zero value it is the user's config.json and keys.env, and nothing else.
type FlowsSource struct {
	File   string              // in Jevalan's format; it replaces those keys of config.json
	Base   string              // for relative paths and .env; by default the working directory
	Getenv func(string) string // the environment of a command that a person started
}

// FlowsFromEnv returns the source of a command that a person started.
func FlowsFromEnv(getenv func(string) string) FlowsSource {
	return FlowsSource{File: getenv(FlowsVariable), Base: getenv(FlowsBaseVariable), Getenv: getenv}
}

// Flows is the configuration of decision flows at one moment. Its folders are
// absolute, and never empty. It is never changed.
type Flows struct {
	settings.Flows

	File    string // Jevalan's configuration file, or "" for config.json
	KeyFile string
	Token   string // that the routes want as a bearer token, or ""
	// Problems are those of File, .env, keys.env and the variables. With an error
	// in File, its last good version is in force, or else there is no backend.
	Problems jsonfile.Problems

	process func(string) string
	files   map[string]string
}

// Getenv looks a variable up in the process, then in .env, then in keys.env.
func (f *Flows) Getenv(name string) string {
	if f.process == nil {
		return f.files[name]
	}
	return cmp.Or(f.process(name), f.files[name])
}

// Key returns a backend's key, which is "" if it needs none.
func (f *Flows) Key(backend string) (string, error) {
	name := f.Backends[backend].KeyEnv
	key := strings.TrimSpace(f.Getenv(name))
	switch {
	case name == "":
		return "", nil
	case key == "":
		return "", fmt.Errorf("the backend %s has no key; add %s=... to %s in agentboard's home", backend, name, keysName)
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return "", fmt.Errorf("the key of the backend %s has a space, a curly quote or the like in it; copy it into %s again", backend, name)
	}
	return key, nil
}

// CheckKeys returns an error for each backend whose key is missing or damaged.
func (f *Flows) CheckKeys() (errs []error) {
	for _, name := range f.BackendNames() {
		if _, err := f.Key(name); err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// A FlowsLoader follows the files of a [FlowsSource]. It is safe for concurrent use.
type FlowsLoader struct {
	source FlowsSource
	home   string

	mu                 sync.Mutex
	yaml, dotenv, keys *file
	user               *Snapshot
	current            *Flows
}

// NewFlowsLoader returns a loader. It reads nothing yet.
func NewFlowsLoader(source FlowsSource, home string) *FlowsLoader {
	dotenv := ""
	if source.Getenv != nil || source.File != "" {
		source.Base = absolute(source.Base)
	}
	// The working directory is often a project, so it counts only with a file that was asked for.
	if source.File != "" {
		source.File, dotenv = source.resolve(source.File), source.resolve(".env")
	}
	return &FlowsLoader{
		source: source, home: home,
		yaml: newFile(source.File, "", ""), dotenv: newFile(dotenv, "", ""), keys: newFile(filepath.Join(home, keysName), "", ""),
	}
}

func (s FlowsSource) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.Base, path)
}

// Dotenv returns the path of the .env that it reads, or "".
func (l *FlowsLoader) Dotenv() string { return l.dotenv.path }

// Current returns the same pointer for as long as user and the files stay the same.
func (l *FlowsLoader) Current(user *Snapshot) *Flows {
	l.mu.Lock()
	defer l.mu.Unlock()
	changed := l.current == nil || l.source.File == "" && user != l.user
	for _, f := range []*file{l.yaml, l.dotenv, l.keys} {
		changed = f.path != "" && f.refresh(clock{time.Now, time.Sleep}) || changed
	}
	if changed {
		l.user, l.current = user, l.build(user.Settings.Flows)
	}
	return l.current
}

func (l *FlowsLoader) build(own settings.Flows) *Flows {
	f := &Flows{Flows: own, File: l.source.File, KeyFile: l.keys.path, process: l.source.Getenv, files: map[string]string{}}
	usual := l.home
	if f.File != "" {
		f.Flows, usual = settings.Flows{}, l.source.resolve("config")
		f.Problems = l.readFile(&f.Flows)
	}
	f.Problems = slices.Concat(f.Problems, l.keys.readVariables(f.files), l.dotenv.readVariables(f.files))

	folder := func(dir *string, variable, name string) {
		*dir = l.source.resolve(cmp.Or(f.Getenv(variable), *dir, filepath.Join(usual, name)))
	}
	folder(&f.FlowsDir, "JEVALAN_FLOWS_DIR", "flows")
	folder(&f.SignalsDir, "JEVALAN_SIGNALS_DIR", "signals")
	folder(&f.CapabilitiesDir, "JEVALAN_CAPABILITIES_DIR", "capabilities")
	f.Sessions.Dir = l.source.resolve(cmp.Or(f.Sessions.Dir, filepath.Join(l.home, "sessions")))
	if allow := strings.TrimSpace(f.Getenv("JEVALAN_ALLOW_EXEC")); allow != "" {
		f.AllowExec = slices.Contains([]string{"1", "true", "yes"}, strings.ToLower(allow))
	}
	if name := strings.TrimSpace(f.Getenv("JEVALAN_DEFAULT_BACKEND")); f.Knows(name) {
		f.DefaultBackend = name
	} else if name != "" {
		f.Problems = append(f.Problems, jsonfile.Problem{
			File: "JEVALAN_DEFAULT_BACKEND", Msg: "unknown backend or route " + jsonfile.Quote(name), Hint: "correct the variable, or unset it",
		})
	}
	if f.Getenv("JEVALAN_ADDR") != "" {
		f.Problems = append(f.Problems, jsonfile.Problem{File: "JEVALAN_ADDR", Msg: "it has no effect", Hint: "set AGENT_BOARD_PORT", Warning: true})
	}
	f.TokenEnv = cmp.Or(f.TokenEnv, "JEVALAN_TOKEN")
	f.Token = strings.TrimSpace(f.Getenv(f.TokenEnv))
	return f
}

func (l *FlowsLoader) readFile(into *settings.Flows) jsonfile.Problems {
	var problems jsonfile.Problems
	switch f := l.yaml; {
	case errors.Is(f.err, fs.ErrNotExist):
		problems = jsonfile.Problems{{File: f.path, Msg: "there is no such file", Hint: "correct --flows-config or " + FlowsVariable}}
	case f.err != nil:
		problems = jsonfile.Problems{unreadable(f.path, f.err)}
	case jsonfile.Blank(f.data) && f.good != nil && !jsonfile.Blank(f.good): // as while it is saved
		problems = jsonfile.Problems{{File: f.path, Msg: "the file is empty", Hint: "write {} for the defaults"}}
	default:
		if _, problems = settings.ParseFlows(f.path, f.data); problems.Err() == nil {
			f.good = f.data
		}
	}
	if l.yaml.good != nil {
		*into, _ = settings.ParseFlows(l.yaml.path, l.yaml.good)
	}
	return problems
}
