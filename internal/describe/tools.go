package describe

import "agentboard/internal/call"

var (
	bookkeeping = call.Part{}
	scheduling  = call.Part{Effects: call.Exec, Why: "it schedules work for later"}
	publishing  = call.Part{Effects: call.Exec | call.Network, Why: "it sends data to another machine"}
	worktree    = call.Part{Effects: call.Write, Routine: true, Why: "it changes the git worktrees"}
)

// hostTools are Claude Code's tools that name no file and run no POSIX shell.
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
