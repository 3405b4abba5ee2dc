package cli

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"

	"agentboard/internal/config"
	"agentboard/internal/disk"
	"agentboard/internal/home"
)

// servedVariables are what agentboard serve passes on if it dies, so that a
// crash does not swap a person's rules for the defaults.
var servedVariables = []string{
	"AGENT_BOARD_PORT", "AGENT_BOARD_GATED", "AGENT_BOARD_GATE_TIMEOUT", "AGENT_BOARD_REQUEST_TTL",
	"AGENT_BOARD_DEPLOYMENT", "AGENT_BOARD_AUDIT_FULL_PAYLOAD", "MCP_USER_ROLE",
	config.FlowsVariable, "JEVALAN_DEFAULT_BACKEND", "JEVALAN_FLOWS_DIR", "JEVALAN_SIGNALS_DIR", "JEVALAN_CAPABILITIES_DIR", "JEVALAN_ALLOW_EXEC",
}

// bequeath keeps serve's variables in the home, until the returned function is called.
func (a *app) bequeath(dir home.Dir, flows *config.Flows, team bool) (forget func(), err error) {
	kept := make(map[string]string)
	for _, name := range servedVariables {
		kept[name] = a.getenv(name)
	}
	for _, name := range []string{"AGENT_BOARD_CONFIG", "AGENT_BOARD_POLICY", "AGENT_BOARD_PRICES"} {
		if path := a.getenv(name); path != "" {
			if kept[name], err = filepath.Abs(path); err != nil {
				return nil, err
			}
		}
	}
	if kept[config.FlowsBaseVariable], err = filepath.Abs(a.getenv(config.FlowsBaseVariable)); err != nil {
		return nil, err
	}
	if team {
		kept[teamVariable] = "1"
	}
	// The token is not written down. One that nobody knows keeps its routes shut.
	if a.getenv(flows.TokenEnv) != "" {
		kept[flows.TokenEnv] = rand.Text()
	}
	data, _ := json.Marshal(kept) // only strings
	return func() { _ = os.Remove(dir.Served()) }, disk.WriteFile(dir.Served(), data, 0o600)
}

// heir returns the app of a process that a hook has started. Of the hook's
// environment, only the homes and the port count.
func (a *app) heir(dir home.Dir) *app {
	env := map[string]string{home.Variable: string(dir), "HOME": a.getenv("HOME"), "AGENT_BOARD_PORT": a.getenv("AGENT_BOARD_PORT")}
	if data, err := os.ReadFile(dir.Served()); err == nil {
		_ = json.Unmarshal(data, &env) // it is written whole or not at all
	}
	heir := *a
	heir.getenv = func(name string) string { return env[name] }
	return &heir
}
