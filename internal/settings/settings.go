// Package settings reads config.json: how the gate behaves where no rule
// speaks, and how the board shows a project's agents.
//
// Settings come in layers. [Default] is the config.json at the root of the
// repository, and [Parse] lays a file over a base: a key that the file has
// replaces the base's value, and the others are kept. Sections such as tasks
// and risk are laid over key by key in the same way.
package settings

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"agentboard"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
)

// A Mode says how much of the gate's verdict reaches the host.
type Mode string

// The modes.
const (
	Enforce Mode = "enforce" // all of it
	Tighten Mode = "tighten" // only a person's approval lifts the host's own checks
	Shadow  Mode = "shadow"  // none: verdicts are only recorded
)

// A Preset decides the calls that no rule matches.
type Preset string

// The presets.
const (
	Careful  Preset = "careful"  // effects of gated tools ask
	Standard Preset = "standard" // everyday work inside the project is allowed
	Follow   Preset = "follow"   // the host's own rules decide
)

// A Routing says where a person is asked.
type Routing string

// The routings.
const (
	RouteBoth    Routing = "both"
	RouteBoard   Routing = "board"
	RouteHost    Routing = "claude-code"
	RouteWebhook Routing = "webhook"
)

// maxGateSeconds leaves the gate time to answer before its hook's day is up.
const maxGateSeconds = 86000

// Settings is the content of config.json. Treat its slices as read-only.
type Settings struct {
	Mode        Mode
	Preset      Preset
	Routing     Routing
	GatedTools  []string
	GateTimeout time.Duration
	WIP         WIP
	Retention   Retention
	Display     Display
	Webhooks    []Webhook // only those of the user's own file may be used
	ChainsDir   string    // a folder of deployments' logs; only the user's own is used
	Forward     Forward   // likewise
	Flows       Flows     // likewise
	Risk        Risk
	StopCheck   StopCheck
	Tasks       Tasks
	Team        Team // only the user's own is used

	// Warnings are those of the file that was read last.
	Warnings jsonfile.Problems
}

// WIP is the limits on work in progress. Zero means no limit.
type WIP struct {
	Agents                 int
	Cost, FoundationalCost cost.Nanos
}

var presets = []string{string(Careful), string(Standard), string(Follow)}

// ParsePreset returns the preset with the given name.
func ParsePreset(name string) (Preset, error) {
	choice, ok := jsonfile.Choose(name, presets)
	if !ok {
		return "", fmt.Errorf("unknown preset %s (%s)", jsonfile.Quote(name), jsonfile.Suggest(name, presets))
	}
	return Preset(choice), nil
}

var builtin = sync.OnceValue(func() Settings {
	s, err := Parse("config.json", agentboard.DefaultConfig, Settings{})
	if err != nil {
		panic(err) // the file is compiled in, and a test reads it
	}
	return s
})

// Default returns the built-in settings.
func Default() Settings {
	s := builtin()
	s.GatedTools = slices.Clone(s.GatedTools)
	return s
}

// Parse lays a config.json over base. With an error, which is a
// [jsonfile.Problems], it returns base unchanged.
func Parse(name string, data []byte, base Settings) (Settings, error) {
	file := jsonfile.Read(name, data)
	s := base
	if file.Root.Object(
		"mode", "preset", "gated_tools", "approval_routing", "gate_timeout_seconds", "wip_limit", "retention", "webhooks", "forward",
		"chains_dir", "project", "active_profile", "profiles", "columns", "broker_url", "board_state_path", "risk", "stop_check", "tasks", "team",
		"server", "backends", "routes", "default_backend", "flows_dir", "hub", "sessions",
	) {
		s.Flows.read(file.Root, true)
		s.Risk.read(file.Root.Get("risk"))
		s.StopCheck.read(file.Root.Get("stop_check"))
		s.Tasks.read(file.Root.Get("tasks"))
		s.Team.read(file.Root.Get("team"))
		s.readGate(file.Root)
		s.readWIP(file.Root.Get("wip_limit"))
		s.readWebhooks(file.Root)
		s.readForward(file.Root.Get("forward"))
		s.readChainsDir(file.Root.Get("chains_dir"))
		s.Retention.read(file.Root.Get("retention"))
		s.Display.read(file.Root)
		warnUnused(file.Root)
	}
	if err := file.Problems().Err(); err != nil {
		return base, err
	}
	s.Warnings = file.Problems()
	return s, nil
}

func (s *Settings) readGate(root jsonfile.Node) {
	if mode, ok := root.Get("mode").Choice("mode", string(Enforce), string(Tighten), string(Shadow)); ok {
		s.Mode = Mode(mode)
	}
	if preset, ok := root.Get("preset").Choice("preset", presets...); ok {
		s.Preset = Preset(preset)
	}
	routings := []string{string(RouteBoth), string(RouteBoard), string(RouteHost), string(RouteWebhook)}
	if routing, ok := root.Get("approval_routing").Choice("approval routing", routings...); ok {
		s.Routing = Routing(routing)
	}
	if seconds, ok := root.Get("gate_timeout_seconds").Number(1, maxGateSeconds); ok {
		s.GateTimeout = time.Duration(seconds * float64(time.Second))
	}
	if tools := root.Get("gated_tools"); tools.Present() {
		s.GatedTools = tools.Names()
		warnMisspeltTools(tools)
	}
}

func (s *Settings) readChainsDir(n jsonfile.Node) {
	dir, ok := n.Optional().Text()
	if ok && dir != "" && !strings.HasPrefix(dir, "/") {
		n.Fail("start it with /, and spell out ~", "chains_dir must be an absolute path")
	} else if n.Present() {
		s.ChainsDir = dir
	}
}

// warnMisspeltTools catches "bash" and "Write,Edit", which would gate nothing.
func warnMisspeltTools(list jsonfile.Node) {
	if _, ok := list.Value.([]canon.Value); !ok {
		return
	}
	for _, item := range list.List() {
		name, _ := item.Value.(string)
		if meant, ok := MisspeltTool(name); ok {
			item.Warn(fmt.Sprintf("did you mean %q?", meant), "tool names are exact, so %s does not gate %s", jsonfile.Quote(name), meant)
		} else if strings.ContainsAny(name, ", ") {
			item.Warn("give each tool a string of its own", "%s is taken as the name of one tool", jsonfile.Quote(name))
		}
	}
}

// MisspeltTool returns the tool that an entry of gated_tools narrowly misses.
func MisspeltTool(name string) (meant string, ok bool) {
	meant = jsonfile.Nearest(strings.TrimSpace(name), []string{"Write", "Edit", "Bash", "WebFetch", "WebSearch"})
	return meant, meant != "" && meant != name && !strings.ContainsAny(name, "*?[")
}

func (s *Settings) readWIP(n jsonfile.Node) {
	if !n.Present() {
		return
	}
	s.WIP, s.Display.wipLimit = WIP{}, n.Value
	switch n.Value.(type) {
	case nil:
	case canon.Int, float64:
		s.WIP.Agents = readAgents(n)
	case *canon.Object:
		n.Object("agents", "cost_eur", "foundational_cost_eur")
		agents := n.Get("agents").Optional()
		if !agents.Present() {
			n.Warn(`add "agents"`, "wip_limit does not limit the number of agents")
		}
		s.WIP = WIP{readAgents(agents), readEuros(n.Get("cost_eur")), readEuros(n.Get("foundational_cost_eur"))}
	default:
		n.Mistyped("a number or an object")
	}
}

func readAgents(n jsonfile.Node) int {
	count, _ := n.Number(0, 1e6)
	if count != math.Trunc(count) {
		n.Fail("", "the limit on agents must be a whole number")
	}
	return int(count)
}

func readEuros(n jsonfile.Node) cost.Nanos {
	euros, _ := n.Optional().Number(0, cost.MaxEuros)
	return cost.FromFloat(euros)
}

// warnUnused speaks up when a key that only Q Agent Board knows has been
// changed from the value that it ships with, since someone expects an effect.
func warnUnused(root jsonfile.Node) {
	for _, unused := range []struct{ key, shipped, hint string }{
		{"broker_url", "http://127.0.0.1:8787", "set AGENT_BOARD_PORT for the broker and AGENT_BOARD_BROKER for its clients"},
		{"board_state_path", "board/board-state.json", "the state is in a database in AGENT_BOARD_HOME"},
	} {
		n := root.Get(unused.key).Optional()
		if value, ok := n.Text(); ok && value != unused.shipped {
			n.Warn(unused.hint, "%s has no effect", unused.key)
		}
	}
}
