// Package lab measures capabilities on fixtures, through the hub's own code.
//
// Start with [Open]. [Lab.Check] finds mistakes, and [Lab.Offline] replays
// recorded replies. Models are asked only by a [Plan], which can be shown to a
// person first and keeps to a budget. A [Run] holds the results.
//
// A lab often comes with somebody else's repository. So its files alone never
// start a program, and its cassettes are never written outside its folder.
package lab

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"agentboard/internal/hub"
	"agentboard/internal/jsonfile"
)

// Options say which lab to open.
type Options struct {
	Dir    string
	Config *hub.Config
	// AllowExec is the person's own consent to exec providers. Without it, only their config.json can give it.
	AllowExec bool
}

// A Lab is a folder of fixtures, with the catalog that they are run against.
type Lab struct {
	dir      string
	settings settings
	config   *hub.Config
	hub      *hub.Hub
}

// Open reads a lab's settings. Mistakes in them are [jsonfile.Problems].
func Open(o Options) (*Lab, error) {
	if _, err := os.Stat(o.Dir); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no lab in %s; name its folder with --lab-dir, or start one with agentboard shadow fixtures", o.Dir)
	}
	s, err := readSettings(filepath.Join(o.Dir, "lab.yaml"))
	if err != nil {
		return nil, err
	}
	config := *o.Config
	config.AllowExec = o.AllowExec || config.AllowExec && config.File == ""
	config.Sessions.Enabled = false
	config.Backends = maps.Clone(config.Backends)
	for name, backend := range config.Backends {
		backend.Retries = 0 // they would slip past max_calls, and hide how often a backend fails
		config.Backends[name] = backend
	}
	return &Lab{o.Dir, s, &config, hub.Open(hub.Options{Config: func() *hub.Config { return &config }})}, nil
}

// configured leaves routes out, since a figure is only worth having for one model.
func (l *Lab) configured(t Target) bool {
	_, ok := l.config.Backends[t.Backend]
	return ok
}

func (l *Lab) whyUnusable(t Target) string {
	if l.config.Knows(t.Backend) {
		return fmt.Sprintf("the target %s names the route %s, and the lab never fails over; name one of its backends", t.Name, t.Backend)
	}
	return fmt.Sprintf("the target %s names the backend %s, which is not configured", t.Name, t.Backend)
}

func (l *Lab) capability(name string) (*hub.Capability, error) {
	shelf := l.hub.Catalog().Capabilities
	if c := shelf.Served[name]; c != nil {
		return c, nil
	}
	if reason := shelf.Invalid[name]; reason != "" {
		return nil, fmt.Errorf("the capability %s is invalid: %s", name, reason)
	}
	return nil, fmt.Errorf("there is no capability %s (%s)", jsonfile.Quote(name), jsonfile.Suggest(name, shelf.Names()))
}

// mostCalls returns how often one run of a capability can call out.
func (l *Lab) mostCalls(c *hub.Capability) int {
	if c.Flow() == "" {
		return 1
	}
	return l.hub.Catalog().Flows.Served[c.Flow()].MostCalls()
}

func (l *Lab) replayKeys(c *hub.Capability) []string {
	if c.Flow() == "" {
		return []string{c.Provider.ID}
	}
	return slices.Sorted(slices.Values(l.hub.Catalog().Flows.Served[c.Flow()].ReplayKeys()))
}
