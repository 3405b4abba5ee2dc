package executor

import (
	"maps"
	"slices"
	"strings"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/jsonfile"
	"agentboard/internal/mask"
)

// The kinds of backend, and the name of the profile that needs no file.
const (
	claudeBackend  = "claude"
	acpBackend     = "acp"
	builtinProfile = "claude"
)

// The files that hold profiles, in the order in which they replace each other's entries.
const (
	ServersFile      = ".agentao/acp.json"
	KanbanFile       = ".kanban/agent_profiles.yaml"
	ProfilesFile     = "profiles.yaml"
	defaultRouteTime = 30 * time.Second // an agent has to start, and then to answer
)

// A Profile says which agent plays a role.
type Profile struct {
	Name         string         `json:"name"`
	Roles        []backlog.Role `json:"roles"`
	Backend      string         `json:"backend_type"`
	Target       string         `json:"backend_target"` // the name of an ACP server
	Model        string         `json:"model"`
	Fallback     string         `json:"fallback"`
	Capabilities []string       `json:"capabilities"`
	Description  string         `json:"description"`
	File         string         `json:"file"` // "" for the built-in one

	node jsonfile.Node
}

// Plays reports whether the profile may be chosen for a role.
func (p *Profile) Plays(role backlog.Role) bool { return slices.Contains(p.Roles, role) }

// Coverage is "full" if the gate sees every call, and "asks" if it sees those that the agent asks about.
func (p *Profile) Coverage() string {
	if p.Backend == claudeBackend {
		return "full"
	}
	return "asks"
}

// A Server is how an ACP agent is started.
type Server struct {
	Command string
	Args    []string
	Env     map[string]string // $NAME is expanded at launch
	Cwd     string            // of the process, from the job's folder
	Mode    string            // in which it asks, if that has no usual name
	Auth    string            // the method to use if it demands one

	Startup time.Duration
}

// Shown returns its command and arguments as a shell would take them, with secrets masked.
func (s Server) Shown() string { return mask.Text(commandLine(append([]string{s.Command}, s.Args...))) }

// Profiles are those in force, and how one is chosen.
type Profiles struct {
	Named    map[string]*Profile
	Servers  map[string]Server
	Defaults map[backlog.Role]string

	RoutedRoles   []backlog.Role
	RouterProfile string // "" for the role's default
	RouterTimeout time.Duration
}

// All returns the profiles by name.
func (ps *Profiles) All() []*Profile {
	return slices.SortedFunc(maps.Values(ps.Named), func(a, b *Profile) int { return strings.Compare(a.Name, b.Name) })
}

// candidates returns what a planner or the router may choose from. Claude Code need not be
// installed, so the built-in profile is among them only as the default.
func (ps *Profiles) candidates(role backlog.Role) []*Profile {
	return slices.DeleteFunc(ps.All(), func(p *Profile) bool {
		return !p.Plays(role) || p.File == "" && ps.Defaults[role] != p.Name
	})
}

// LoadProfiles reads the profiles among an assignment's files. In problems and profiles, a file
// is called what name makes of its key.
func LoadProfiles(files map[string]string, name func(key string) string) (*Profiles, jsonfile.Problems) {
	r := profileReader{defaults: map[backlog.Role]jsonfile.Node{}, Profiles: &Profiles{
		Named: map[string]*Profile{builtinProfile: {
			Name: builtinProfile, Roles: backlog.AgentRoles, Backend: claudeBackend, Capabilities: []string{},
			Description: "Headless Claude Code, with agentboard's hooks",
		}},
		Servers: map[string]Server{}, Defaults: map[backlog.Role]string{},
		RoutedRoles: []backlog.Role{backlog.Worker}, RouterTimeout: defaultRouteTime,
	}}
	for _, role := range backlog.AgentRoles {
		r.Defaults[role] = builtinProfile
	}
	var read []*jsonfile.File
	problems := func() (all jsonfile.Problems) {
		for _, file := range read {
			all = append(all, file.Problems()...)
		}
		return all
	}
	for _, layer := range []string{"user/", "project/"} {
		for _, kind := range []string{ServersFile, KanbanFile, ProfilesFile} {
			if text, ok := files[layer+kind]; ok {
				read = append(read, r.read(kind, name(layer+kind), []byte(text)))
			}
		}
	}
	if problems().Err() == nil { // or else one slip would be reported at every place that names its entry
		r.link()
	}
	return r.Profiles, problems()
}
