// Package config keeps the user's files loaded: config.json, policy.json,
// models.json and programs/*.yaml.
//
// There is no watcher and no delay. [Loader.Current] looks at each file, so the
// call after a save is judged by what was saved. A mistake never loosens the
// gate: a file that is broken, unreadable or half written leaves its last good
// version in force, and a copy of that version outlasts a restart.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
	"agentboard/internal/policy"
	"agentboard/internal/program"
	"agentboard/internal/settings"
)

// A Snapshot is the configuration at one moment. It is never changed.
type Snapshot struct {
	Settings settings.Settings
	Policy   *policy.Policy // never nil
	Prices   *cost.Prices   // nil, which is usable, when there is no file
	Programs *program.Set

	// Sources is the text of the files that are in force.
	Sources Sources

	// Problems are the errors and warnings of the files as they are on disk.
	Problems jsonfile.Problems
	// Unreliable says that the policy or the settings are broken and have no
	// good version, so what the user meant to forbid is not known.
	Unreliable bool
}

// A Loader follows the files at some paths. It is safe for concurrent use.
type Loader struct {
	keepDir string
	clock   clock

	mu                     sync.Mutex
	config, policy, prices *file
	folder                 watch
	folderProblem          jsonfile.Problems
	programs               []*file // by name
	snapshot               atomic.Pointer[Snapshot]
}

// NewLoader returns a loader that keeps the last good version of each file in
// keepDir, or only in memory if keepDir is empty. It reads nothing yet.
func NewLoader(paths Paths, keepDir string) *Loader {
	l := &Loader{keepDir: keepDir, clock: clock{time.Now, time.Sleep}, folder: watch{path: paths.Programs}}
	l.config = newFile(paths.Config, paths.configVar, keepDir)
	l.policy = newFile(paths.Policy, paths.policyVar, keepDir)
	l.prices = newFile(paths.Prices, paths.pricesVar, keepDir)
	return l
}

// Current returns the configuration as it is now. It returns the same pointer
// for as long as no file's content changes.
func (l *Loader) Current() *Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	changed := l.listPrograms() || l.Last() == nil
	for _, files := range [][]*file{{l.config, l.policy, l.prices}, l.programs} {
		for _, f := range files {
			changed = f.refresh(l.clock) || changed
		}
	}
	if changed {
		l.snapshot.Store(l.build())
	}
	return l.Last()
}

// Last returns what Current last returned, or nil. It looks at no file.
func (l *Loader) Last() *Snapshot { return l.snapshot.Load() }

// listPrograms starts to follow the new files of the programs folder, and
// reports whether the folder's own problem has changed. A file that has gone
// stays on the list until it has been seen to be missing.
func (l *Loader) listPrograms() bool {
	l.programs = slices.DeleteFunc(l.programs, func(f *file) bool { return errors.Is(f.err, fs.ErrNotExist) })
	if !l.folder.stale(l.clock) {
		return false
	}
	before := l.folderProblem
	l.folderProblem = nil
	entries, err := os.ReadDir(l.folder.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.folderProblem = jsonfile.Problems{unreadable(l.folder.path, err)}
		l.folder.settled = false
	}
	for _, entry := range entries {
		path := filepath.Join(l.folder.path, entry.Name())
		at, known := slices.BinarySearchFunc(l.programs, path, func(f *file, path string) int { return strings.Compare(f.path, path) })
		if !known && isProgramFile(path) {
			l.programs = slices.Insert(l.programs, at, newFile(path, "", l.keepDir))
		}
	}
	return !slices.Equal(before, l.folderProblem)
}

// isProgramFile passes over the hidden files that editors leave beside one.
func isProgramFile(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	return (ext == ".yaml" || ext == ".yml") && !strings.HasPrefix(filepath.Base(path), ".")
}

func (l *Loader) build() *Snapshot {
	s := &Snapshot{Settings: settings.Default(), Policy: policy.Empty(), Programs: program.Builtin(), Sources: Sources{}}
	load := func(name string, f *file, use parser) bool {
		problems, ok := f.load(use)
		if ok && f.good != nil {
			s.Sources[name] = string(jsonfile.Decode(f.good))
		}
		s.Problems = append(s.Problems, problems...)
		return ok
	}
	haveConfig := load(configName, l.config, s.useConfig)
	havePolicy := load(policyName, l.policy, s.usePolicy)
	s.Unreliable = !haveConfig || !havePolicy
	if load("models.json", l.prices, s.usePrices); s.Prices != nil {
		s.Problems = append(s.Problems, s.Settings.Unpriced(s.Prices)...)
	}
	s.Problems = append(s.Problems, l.folderProblem...)
	for _, f := range l.programs {
		load(programsDir+filepath.Base(f.path), f, s.usePrograms)
	}
	return s
}
