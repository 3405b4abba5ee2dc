// Package agentboard embeds the files at the root of the plugin that the
// programs need too, so that each exists once.
package agentboard

import "embed"

// DefaultConfig is config.json, the built-in settings.
//
//go:embed config.json
var DefaultConfig []byte

// ClaudeSettings is settings.json, which setup offers to merge into Claude Code's.
//
//go:embed settings.json
var ClaudeSettings []byte

// Files holds the profile templates, the JSON Schemas and the plugin's agents.
//
//go:embed profiles schemas agents
var Files embed.FS

// Hooks is hooks/hooks.json, which the agents of tasks are started with too.
//
//go:embed hooks/hooks.json
var Hooks []byte
