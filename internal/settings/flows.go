package settings

import (
	"maps"
	"slices"
	"strings"

	"agentboard/internal/jsonfile"
)

// Flows is the settings of decision flows, under the keys that Jevalan gives
// them. A folder or a name that the file leaves out is empty.
type Flows struct {
	Backends       map[string]Backend
	Routes         map[string][]Member // without the members that may not be used
	DefaultBackend string              // a backend or a route

	FlowsDir, SignalsDir, CapabilitiesDir string

	AllowExec bool
	TokenEnv  string // the variable that holds the routes' bearer token
	Sessions  Sessions
}

// Sessions says whether the full inputs of decisions are kept, and where.
type Sessions struct {
	Enabled       bool
	Dir           string
	RetentionDays int // 0 keeps all
}

const (
	impliedBackend       = "ollama"
	defaultRetentionDays = 30
)

// Knows reports whether a name is a backend's or a route's.
func (f *Flows) Knows(name string) bool {
	_, isBackend := f.Backends[name]
	return isBackend || f.Routes[name] != nil
}

// BackendNames returns the backends' names in order.
func (f *Flows) BackendNames() []string { return slices.Sorted(maps.Keys(f.Backends)) }

// RouteNames returns the routes' names in order.
func (f *Flows) RouteNames() []string { return slices.Sorted(maps.Keys(f.Routes)) }

// ParseFlows reads Jevalan's configuration file, which is YAML.
func ParseFlows(name string, data []byte) (Flows, jsonfile.Problems) {
	file := jsonfile.ReadYAML(name, data)
	f := Flows{Backends: map[string]Backend{impliedBackend: {URL: "http://localhost:11434", Path: defaultPath, Timeout: defaultTimeout, Retries: defaultRetries}}}
	file.Root.Object("server", "backends", "routes", "default_backend", "flows_dir", "hub", "sessions")
	f.read(file.Root, false)
	return f, file.Problems()
}

// read wants absolute folders of a config.json, since a broker that a hook
// starts has no working directory to speak of.
func (f *Flows) read(root jsonfile.Node, absolute bool) {
	folder := func(n jsonfile.Node) string {
		dir, ok := n.Optional().Name()
		if ok && absolute && !strings.HasPrefix(dir, "/") {
			n.Fail("start it with /, and spell out ~", "the folder is not an absolute path")
		}
		return dir
	}
	f.readBackends(root.Get("backends").Optional())
	f.readRoutes(root.Get("routes").Optional())
	f.readDefault(root.Get("default_backend").Optional())
	f.FlowsDir = folder(root.Get("flows_dir"))
	if hub := root.Get("hub").Optional(); hub.Object("capabilities_dir", "signals_dir", "allow_exec") {
		f.CapabilitiesDir, f.SignalsDir = folder(hub.Get("capabilities_dir")), folder(hub.Get("signals_dir"))
		f.AllowExec, _ = hub.Get("allow_exec").Bool()
	}
	if server := root.Get("server").Optional(); server.Object("addr", "token_env") {
		f.TokenEnv = readVariable(server.Get("token_env"))
		if _, ok := server.Get("addr").Optional().Text(); ok {
			server.Get("addr").Warn("the routes are on the broker's port, which AGENT_BOARD_PORT sets", "addr has no effect")
		}
	}
	f.Sessions = Sessions{RetentionDays: defaultRetentionDays}
	if n := root.Get("sessions").Optional(); n.Object("enabled", "capture", "dir", "retention_days") {
		enabled, _ := n.Get("enabled").Bool()
		capture, _ := n.Get("capture").Choice("capture", "full", "off")
		f.Sessions.Enabled, f.Sessions.Dir = enabled && capture != "off", folder(n.Get("dir"))
		if days, ok := whole(n.Get("retention_days").Optional(), 0, 36_500); ok {
			f.Sessions.RetentionDays = int(days)
		}
	}
}

func (f *Flows) readDefault(n jsonfile.Node) {
	name, given := n.Name()
	switch {
	case given && !f.Knows(name):
		n.Fail(jsonfile.Suggest(name, append(f.BackendNames(), f.RouteNames()...)), "unknown backend or route %s", jsonfile.Quote(name))
	case given:
		f.DefaultBackend = name
	case f.Knows(impliedBackend):
		f.DefaultBackend = impliedBackend
	case len(f.Backends) == 1:
		f.DefaultBackend = f.BackendNames()[0]
	}
}
