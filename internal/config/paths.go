package config

import (
	"os"
	"path/filepath"
)

// Paths says where the user's files are. An empty path means no such file.
type Paths struct {
	Config, Policy, Prices string
	Programs               string // a folder of YAML files

	// The variables that named the first three, which must then exist.
	configVar, policyVar, pricesVar string
}

// HomePaths returns the usual places in agentboard's home.
func HomePaths(home string) Paths {
	return Paths{
		Config:   filepath.Join(home, "config.json"),
		Policy:   filepath.Join(home, "policy.json"),
		Prices:   filepath.Join(home, "models.json"),
		Programs: filepath.Join(home, "programs"),
	}
}

// WithEnv returns p with the files that AGENT_BOARD_CONFIG, AGENT_BOARD_POLICY
// and AGENT_BOARD_PRICES name. It is only for commands that a person starts,
// since a repository can set the environment of its hooks.
func (p Paths) WithEnv(getenv func(string) string) Paths {
	override := func(path, namedBy *string, variable string) {
		if value := getenv(variable); value != "" {
			*path, *namedBy = absolute(value), variable
		}
	}
	override(&p.Config, &p.configVar, "AGENT_BOARD_CONFIG")
	override(&p.Policy, &p.policyVar, "AGENT_BOARD_POLICY")
	override(&p.Prices, &p.pricesVar, "AGENT_BOARD_PRICES")
	return p
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// ProgramFiles lists the files of a programs folder.
func ProgramFiles(folder string) []string {
	var files []string
	entries, _ := os.ReadDir(folder) // the loader reports a folder that cannot be read
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); isProgramFile(path) {
			files = append(files, path)
		}
	}
	return files
}
