// Package agentboard embeds the files at the root of the plugin that the
// programs need too, so that each exists once.
package agentboard

import _ "embed" // for go:embed

// DefaultConfig is config.json, the built-in settings.
//
//go:embed config.json
var DefaultConfig []byte
