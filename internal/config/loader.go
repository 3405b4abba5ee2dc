package config

import (
	"agentboard/internal/call"
	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
	"agentboard/internal/policy"
	"agentboard/internal/program"
	"agentboard/internal/settings"
)

type Paths struct{ Config, Policy, Prices, Programs string }

func HomePaths(_ string) Paths { return Paths{} }

func (p Paths) WithEnv(_ func(string) string) Paths { return p }

type Snapshot struct {
	Settings   settings.Settings
	Policy     *policy.Policy
	Prices     *cost.Prices
	Programs   *program.Set
	Problems   jsonfile.Problems
	Unreliable bool
}

type Loader struct{ s *Snapshot }

func NewLoader(_ Paths, _ string) *Loader {
	return &Loader{&Snapshot{Settings: settings.Default(), Policy: &policy.Policy{Default: call.Ask}, Programs: program.Builtin()}}
}

func (l *Loader) Current() *Snapshot { return l.s }

func Validate(_ string) jsonfile.Problems { return nil }
