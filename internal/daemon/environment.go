package daemon

import (
	"path/filepath"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/home"
)

// PortVariable names the broker's port.
const PortVariable = "AGENT_BOARD_PORT"

// kept are the variables that a broker needs to find its port and the desktop.
// None of them names a rule, a credential or a program.
var kept = []string{
	PortVariable, "HOME", "USER", "LOGNAME", "LANG", "TZ",
	"XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS",
	"SSH_CONNECTION", "WSL_DISTRO_NAME", "WSL_INTEROP",
}

// CleanEnv returns the environment of a broker that is started on demand. That
// of a hook holds API keys and can be set by the project, and the broker
// outlives the project to serve all the others.
func CleanEnv(getenv func(string) string, dir home.Dir, project string) []string {
	path := slices.DeleteFunc(filepath.SplitList(getenv("PATH")), func(entry string) bool {
		return !filepath.IsAbs(entry) || project != "/" && call.Within(filepath.Clean(entry), project)
	})
	env := []string{home.Variable + "=" + string(dir), "PATH=" + strings.Join(path, ":")}
	for _, key := range kept {
		if value := getenv(key); value != "" {
			env = append(env, key+"="+value)
		}
	}
	return env
}
