package describe

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"agentboard/internal/call"
)

var (
	bookkeeping = call.Part{}
	scheduling  = call.Part{Effects: call.Exec, Why: "it schedules work for later"}
	publishing  = call.Part{Effects: call.Exec | call.Network, Why: "it sends data to another machine"}
	worktree    = call.Part{Effects: call.Write, Routine: true, Why: "it changes the git worktrees"}
)

// hostTools are Claude Code's tools other than those for files and the shell.
// What an agent started by one of them does comes through the gate itself.
var hostTools = map[string]call.Part{
	"Agent": bookkeeping, "Task": bookkeeping, "Workflow": bookkeeping, "Skill": bookkeeping,
	"ToolSearch": bookkeeping, "StructuredOutput": bookkeeping, "ReportFindings": bookkeeping,
	"AskUserQuestion": bookkeeping, "EnterPlanMode": bookkeeping, "ExitPlanMode": bookkeeping,
	"TodoWrite": bookkeeping, "TaskCreate": bookkeeping, "TaskGet": bookkeeping, "TaskList": bookkeeping,
	"TaskUpdate": bookkeeping, "TaskOutput": bookkeeping, "TaskStop": bookkeeping,
	"SendMessage": bookkeeping, "ListAgents": bookkeeping, "CronList": bookkeeping, "ScheduleWakeup": bookkeeping,

	"ListMcpResourcesTool": {Effects: call.Read},
	"ReadMcpResourceTool":  {Effects: call.Read},
	"LSP":                  {Effects: call.Read},

	"WebFetch":  {Effects: call.Network, Why: "it fetches a web address"},
	"WebSearch": {Effects: call.Network, Why: "it searches the web"},

	"CronCreate": scheduling, "CronDelete": scheduling,
	"RemoteTrigger": publishing, "PushNotification": publishing, "Artifact": publishing,
	"EnterWorktree": worktree, "ExitWorktree": worktree,
}

// IsHostTool reports whether a tool is one of the host's own that this package
// can describe. The others are MCP tools, and any that a host adds later.
func IsHostTool(name string) bool {
	switch call.Family(name) {
	case "Bash", "Read", "Write", "Edit", "Grep", "Glob":
		return true
	}
	_, ok := hostTools[name]
	return ok
}

// SoundsLikeRead reports whether an unknown tool's name says that it only looks.
// That is never enough to let a call through.
func SoundsLikeRead(tool string) bool {
	words := nameWords(tool)
	return len(words) > 0 && slices.Contains(readVerbs, words[0]) && !SoundsDestructive(tool) &&
		!slices.Contains(words, "or") && !slices.Contains(words, "and")
}

// SoundsDestructive reports whether an unknown tool's name says that it destroys.
func SoundsDestructive(tool string) bool {
	return slices.ContainsFunc(nameWords(tool), func(word string) bool { return slices.Contains(destructiveVerbs, word) })
}

var (
	readVerbs        = []string{"read", "get", "list", "search", "find", "describe", "show", "view"}
	destructiveVerbs = []string{"delete", "remove", "drop", "purge", "destroy", "truncate", "wipe", "erase", "terminate"}
	nameWord         = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`) })
)

// nameWords splits a tool's own name, without its server's.
func nameWords(tool string) []string {
	if i := strings.LastIndex(tool, "__"); i >= 0 {
		tool = tool[i+2:]
	}
	return strings.Fields(strings.ToLower(strings.Join(nameWord().FindAllString(tool, -1), " ")))
}
