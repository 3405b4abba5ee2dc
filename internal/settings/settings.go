package settings

import (
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
)

type Mode string
type Preset string
type Routing string

const (
	Enforce Mode = "enforce"
	Tighten Mode = "tighten"
	Shadow  Mode = "shadow"

	Careful  Preset = "careful"
	Standard Preset = "standard"
	Follow   Preset = "follow"

	RouteBoth    Routing = "both"
	RouteBoard   Routing = "board"
	RouteHost    Routing = "claude-code"
	RouteWebhook Routing = "webhook"
)

type Settings struct {
	Mode        Mode
	Preset      Preset
	Routing     Routing
	GatedTools  []string
	GateTimeout time.Duration
	WIP         WIP
	Display     Display
	Warnings    jsonfile.Problems
}

type WIP struct {
	Agents                 int
	Cost, FoundationalCost cost.Nanos
}

type Display struct{}

type Specialist struct{ ID, Label, Role, Unit, Model string }

func ParsePreset(name string) (Preset, error) { return Preset(name), nil }

func Default() Settings {
	return Settings{Mode: Enforce, Preset: Careful, Routing: RouteBoth, GatedTools: []string{"Write", "Edit", "Bash"}, GateTimeout: 300 * time.Second}
}

func Parse(_ string, _ []byte, base Settings) (Settings, error) { return base, nil }

func (s Settings) Specialist(_ string) (Specialist, bool) { return Specialist{}, false }
