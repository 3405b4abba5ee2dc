package executor

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"agentboard/internal/backlog"
	"agentboard/internal/canon"
	"agentboard/internal/jsonfile"
)

const (
	defaultStartup = time.Minute // an agent that npx starts may have to be fetched first
	longestStartup = time.Hour
)

var (
	profileName  = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	roleNames    = []string{string(backlog.Planner), string(backlog.Worker), string(backlog.Reviewer), string(backlog.Verifier)}
)

// profileKind returns which of the files of profiles a file is, by its name or else by its keys, or "".
func profileKind(name string, data []byte) string {
	for _, kind := range []string{ServersFile, KanbanFile, ProfilesFile} {
		if strings.EqualFold(name, path.Base(kind)) {
			return kind
		}
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		if jsonfile.Read(name, data).Root.Get("servers").Present() {
			return ServersFile
		}
	case ".yaml", ".yml":
		if root := jsonfile.ReadYAML(name, data).Root; root.Get("profiles").Present() || root.Get("roles").Present() || root.Get("servers").Present() {
			return ProfilesFile
		}
	}
	return ""
}

// checkPrompt returns what keeps a role's prompt from being used.
func checkPrompt(name string, data []byte) jsonfile.Problems {
	if _, err := parsePrompt(data); err != nil {
		return jsonfile.Problems{{File: name, Msg: "this prompt cannot be used: " + err.Error(), Hint: "mend it, or delete it for the built-in one"}}
	}
	return nil
}

// A profileReader keeps the places of the names that can only be checked once every file is read.
type profileReader struct {
	*Profiles
	defaults map[backlog.Role]jsonfile.Node
	router   jsonfile.Node
	kanban   []*Profile
}

func (r *profileReader) read(kind, name string, data []byte) *jsonfile.File {
	if kind == ServersFile {
		file := jsonfile.Read(name, data)
		if known(file.Root, true, "servers") {
			r.readServers(file.Root.Get("servers"), true)
		}
		return file
	}
	file := jsonfile.ReadYAML(name, data)
	root := file.Root.Optional()
	if !root.Object("roles", "profiles", "router", "servers") {
		return file
	}
	r.readServers(root.Get("servers"), false)
	for _, m := range root.Get("profiles").Optional().Members() {
		p := readProfile(m, name)
		if r.Named[p.Name] = p; kind == KanbanFile {
			r.kanban = append(r.kanban, p)
		}
	}
	for _, m := range root.Get("roles").Optional().Members() {
		role, _ := m.Key.Choice("role", roleNames...)
		entry := m.Value.Optional()
		if entry.Present() && !entry.Object("default_profile") {
			continue
		} else if given := entry.Get("default_profile").Optional(); !given.Present() {
			m.Key.Fail("add default_profile: NAME under it", "the role %s has no default", jsonfile.Quote(m.Name))
		} else if profile, ok := given.Name(); ok && role != "" {
			r.Defaults[backlog.Role(role)], r.defaults[backlog.Role(role)] = profile, given
		}
	}
	r.readRouter(root.Get("router").Optional())
	return file
}

func readProfile(m jsonfile.Member, file string) *Profile {
	n := m.Value
	p := &Profile{Name: m.Name, Roles: backlog.AgentRoles, File: file, node: n}
	if !profileName.MatchString(m.Name) || utf8.RuneCountInString(m.Name) > 64 {
		m.Key.Fail("use up to 64 letters, digits, dots, dashes and underscores", "%s cannot be a profile's name", jsonfile.Quote(m.Name))
	}
	if !n.Object("role", "backend", "model", "fallback", "capabilities", "description") {
		return p
	}
	if role := n.Get("role"); role.Present() {
		p.Roles = readRoles(role.OneOrMore())
	}
	if backend := n.Need("profile", "backend"); backend.Object("type", "target") {
		// A subagent is agentao-kanban's own agent, for which Claude Code stands in.
		if p.Backend, _ = backend.Need("backend", "type").Choice("backend type", claudeBackend, acpBackend, "subagent"); p.Backend == acpBackend {
			p.Target, _ = backend.Need("acp backend", "target").Name()
		} else {
			p.Backend = claudeBackend
		}
	}
	p.Model, _ = n.Get("model").Optional().Name()
	p.Fallback, _ = n.Get("fallback").Optional().Name()
	p.Description, _ = n.Get("description").Optional().Text()
	p.Description, p.Capabilities = strings.TrimSpace(p.Description), append([]string{}, n.Get("capabilities").Optional().Names()...)
	return p
}

func readRoles(list []jsonfile.Node) (roles []backlog.Role) {
	for _, n := range list {
		if role, ok := n.Choice("role", roleNames...); ok && !slices.Contains(roles, backlog.Role(role)) {
			roles = append(roles, backlog.Role(role))
		}
	}
	return roles
}

func (r *profileReader) readRouter(n jsonfile.Node) {
	if !n.Object("enabled_roles", "timeout_s", "profile") {
		return
	}
	if roles := n.Get("enabled_roles"); roles.Present() {
		r.RoutedRoles = readRoles(roles.Optional().List())
	}
	if seconds, ok := n.Get("timeout_s").Number(0.001, longestStartup.Seconds()); ok {
		r.RouterTimeout = time.Duration(seconds * float64(time.Second))
	}
	if name, ok := n.Get("profile").Optional().Name(); ok {
		r.RouterProfile, r.router = name, n.Get("profile")
	}
}

// known is [jsonfile.Node.Object]. In a file that is shared with agentao, whose
// releases add keys of their own, an unknown one is only warned of.
func known(n jsonfile.Node, shared bool, keys ...string) bool {
	if _, isObject := n.Value.(*canon.Object); !shared || !isObject {
		return n.Object(keys...)
	}
	for _, m := range n.Members() {
		if !slices.Contains(keys, m.Name) {
			m.Key.Warn(jsonfile.Suggest(m.Name, keys), "the key %s has no effect here", jsonfile.Quote(m.Name))
		}
	}
	return true
}

func (r *profileReader) readServers(servers jsonfile.Node, shared bool) {
	for _, m := range servers.Optional().Members() {
		n, s := m.Value, Server{Env: map[string]string{}, Startup: defaultStartup}
		if !known(n, shared, "command", "args", "env", "cwd", "mode", "authMethod", "startupTimeoutMs", "description",
			"autoStart", "requestTimeoutMs", "capabilities", "nonInteractivePolicy") {
			continue
		}
		s.Command, _ = n.Need("server", "command").Name()
		for _, arg := range n.Get("args").Optional().List() {
			s.Args = append(s.Args, scalar(arg))
		}
		for _, variable := range n.Get("env").Optional().AllMembers() {
			if s.Env[variable.Name] = scalar(variable.Value); !variableName.MatchString(variable.Name) {
				variable.Key.Fail("use letters, digits and underscores", "%s cannot be a variable's name", jsonfile.Quote(variable.Name))
			}
		}
		s.Cwd, _ = n.Get("cwd").Optional().Text()
		s.Mode, _ = n.Get("mode").Optional().Name()
		s.Auth, _ = n.Get("authMethod").Optional().Name()
		if ms, ok := n.Get("startupTimeoutMs").Optional().Number(1, float64(longestStartup.Milliseconds())); ok {
			s.Startup = time.Duration(ms) * time.Millisecond
		}
		if policy := n.Get("nonInteractivePolicy").Optional(); policy.Present() {
			policy.Warn("write rules in policy.json", "nonInteractivePolicy has no effect, since the gate answers each request")
		}
		r.Servers[m.Name] = s
	}
}

// scalar reads text, for which people also write 1 or true.
func scalar(n jsonfile.Node) string {
	switch value := n.Value.(type) {
	case bool:
		return strconv.FormatBool(value)
	case float64: // 1.10 would become 1.1
		n.Fail("put it in quotes", "a number with a fraction cannot be passed on as it is written")
		return ""
	case canon.Int:
		return canon.Text(value)
	}
	text, _ := n.Text()
	return text
}

// link checks the names by which entries refer to each other.
func (r *profileReader) link() {
	for role, n := range r.defaults {
		r.refer(n, r.Defaults[role], role)
	}
	if r.RouterProfile != "" {
		r.refer(r.router, r.RouterProfile)
	}
	for _, p := range r.kanban {
		if role := p.Roles[0]; len(p.Roles) == 1 && !r.defaults[role].Present() {
			p.node.Get("role").Fail("set roles."+string(role)+".default_profile", "the role %q has profiles and no default", role)
		}
	}
	for _, p := range r.All() {
		if _, ok := r.Servers[p.Target]; p.Backend == acpBackend && !ok {
			hint := "add it under servers, in " + ProfilesFile + " or " + ServersFile
			if near := jsonfile.Nearest(p.Target, slices.Sorted(maps.Keys(r.Servers))); near != "" {
				hint = jsonfile.Suggest(p.Target, []string{near})
			}
			p.node.Get("backend").Get("target").Fail(hint, "there is no server %s", jsonfile.Quote(p.Target))
		}
		if p.Fallback == "" {
			continue
		}
		r.refer(p.node.Get("fallback"), p.Fallback, p.Roles...)
		chain := []string{p.Name}
		for next := r.Named[p.Fallback]; next != nil && !slices.Contains(chain[1:], next.Name); next = r.Named[next.Fallback] {
			if chain = append(chain, next.Name); next == p && slices.Min(chain) == p.Name { // once for each circle
				p.node.Get("fallback").Fail("remove one of these fallbacks", "the fallbacks go in a circle: %s", strings.Join(chain, " → "))
				break
			}
		}
	}
}

// refer checks that a profile exists and plays some roles.
func (r *profileReader) refer(n jsonfile.Node, name string, roles ...backlog.Role) {
	p := r.Named[name]
	if p == nil {
		n.Fail(jsonfile.Suggest(name, slices.Sorted(maps.Keys(r.Named))), "there is no profile %s", jsonfile.Quote(name))
	} else if i := slices.IndexFunc(roles, func(role backlog.Role) bool { return !p.Plays(role) }); i >= 0 {
		n.Fail("name a profile of that role, or add the role to this one", "the profile %q does not play the %s", name, roles[i])
	}
}
