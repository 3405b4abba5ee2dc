package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"agentboard/internal/canon"
	"agentboard/internal/jsonedit"
	"agentboard/internal/roster"
	"agentboard/internal/setup"
	"agentboard/internal/store"
	"agentboard/internal/wire"
)

// crushTools leave out agent and agentic_fetch, since no hook sees what those go on to do.
var crushTools = map[string]counterpart{
	"bash": {tool: "Bash"}, "view": {tool: "Read"}, "write": {tool: "Write"}, "edit": {tool: "Edit"}, "multiedit": {tool: "MultiEdit"},
	"grep": {"Grep", map[string]string{"include": "glob"}}, "glob": {tool: "Glob"}, "ls": {tool: "Glob"},
	"fetch": {tool: "WebFetch"}, "web_fetch": {tool: "WebFetch"}, "web_search": {tool: "WebSearch"}, "sourcegraph": {tool: "WebSearch"},

	"lsp_diagnostics": {tool: "LSP"}, "lsp_references": {tool: "LSP"}, "lsp_definition": {tool: "LSP"},
	"lsp_symbols": {tool: "LSP"}, "lsp_call_hierarchy": {tool: "LSP"}, "lsp_restart": {tool: "LSP"},
	"list_mcp_resources": {tool: "ListMcpResourcesTool"}, "read_mcp_resource": {tool: "ReadMcpResourceTool"},

	"todos": {tool: "TodoWrite"}, "question": {tool: "AskUserQuestion"},
	"job_output": {tool: "TaskOutput"}, "job_kill": {tool: "TaskStop"}, "job_list": {tool: "TaskList"},
	"crush_info": {tool: "TaskOutput"}, "crush_logs": {tool: "TaskOutput"},
}

func (e *event) fromCrush(u *use) (bool, error) {
	if name, ok := strings.CutPrefix(u.tool, "mcp_"); ok {
		servers := slices.DeleteFunc(crushServers(u.dir), func(server string) bool { return !strings.HasPrefix(name, server+"_") })
		if len(servers) == 1 {
			u.tool = mcpName(servers[0], name[len(servers[0])+1:])
		}
		return len(servers) == 1, nil
	}
	c, known := crushTools[u.tool]
	if !known {
		return false, nil
	}
	for key := range u.input.All() {
		// Crush takes Command for command, and the last of the two.
		if strings.ContainsFunc(key, func(r rune) bool { return r >= 'A' && r <= 'Z' || r > '~' }) {
			return true, fmt.Errorf("the argument %.40q must be in lower case", key)
		}
	}
	u.become(c)
	u.mapPaths(u.locate)
	if u.tool == "Bash" {
		u.dir = u.locate(u.input.GetString("working_dir"))
	}
	return true, nil
}

// crushServers returns the MCP servers of Crush's settings. It joins a server's
// name to a tool's with an underscore, which either may hold too.
func crushServers(dir string) (names []string) {
	user, _ := setup.FindHost(wire.Crush)
	for _, path := range []string{user.File(os.Getenv), filepath.Join(dir, "crush.json"), filepath.Join(dir, ".crush.json")} {
		data, _ := setup.Read(path) // a tool of a server that is not found asks
		if doc, err := jsonedit.Open(path, data); err == nil {
			servers, _ := doc.Get("mcp").(*canon.Object)
			names = append(names, servers.SortedKeys()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// quietSpell is how long after its last call a Crush agent is taken to be idle.
// No event says that its turn has ended.
const quietSpell = 2 * time.Minute

// lulls are the timers that wait for that, by agent.
type lulls struct {
	mu     sync.Mutex
	timers map[string]*time.Timer
}

// after runs rest once the spell has passed, unless it is called again before.
func (l *lulls) after(sid string, rest func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timers == nil {
		l.timers = map[string]*time.Timer{}
	} else if earlier := l.timers[sid]; earlier != nil {
		earlier.Stop()
	}
	var timer *time.Timer
	timer = time.AfterFunc(quietSpell, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.timers[sid] == timer {
			delete(l.timers, sid)
			rest()
		}
	})
	l.timers[sid] = timer
}

// cancel returns once no timer can do anything more.
func (l *lulls) cancel() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timers = nil
}

func (d *Door) restWhenQuiet(sid string) {
	d.lulls.after(sid, func() {
		err := d.Store.Update(func(tx *store.Tx) error {
			agent, err := tx.Agent(sid)
			open, readErr := tx.OpenRequests(sid)
			waits := slices.ContainsFunc(open, func(r *store.Request) bool { return r.Status == store.Pending })
			if agent == nil || agent.State != store.Working || waits || agent.Queued() || agent.Capped || agent.Hold != "" {
				return errors.Join(err, readErr)
			}
			return errors.Join(readErr, d.Gate.EndTurn(tx, sid), roster.Rest(tx, agent, ""))
		})
		if err != nil {
			d.Log.Error("rest a quiet agent", "error", err)
		}
	})
}
