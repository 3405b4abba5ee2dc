// Package guard holds the verdicts that no rule or grant can lift: those that
// protect the machine from being wiped and the gate from being switched off.
//
// Paths are compared after [call.Fold], because the file system may ignore case.
package guard

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
)

// Places are the folders that guards protect, with their links resolved.
type Places struct {
	Home   string   // the user's
	State  string   // agentboard's home
	Plugin string   // the installed plugin
	Rules  []string // the user's policy and settings, if they are kept elsewhere
	Roots  []string // the project's, in each checkout that the call may be in
}

// A Finding is a guard's verdict on one part of a call.
type Finding struct {
	Verdict call.Verdict // Deny or Ask
	Name    string
	Reason  string
}

// Check returns the strictest guard that a part runs into.
func Check(part call.Part, at Places) (Finding, bool) {
	command, forOperator := operatorCommand(part.Words)
	if command != "" && !forOperator && part.Altered && slices.ContainsFunc(part.Head, isFlag) {
		// What looks like the command may be that flag's value, with the real command behind it.
		return Finding{call.Deny, "operator-command", "it is unclear which of agentboard's commands this runs; put the flags after the command"}, true
	}
	if forOperator {
		return Finding{call.Deny, "operator-command", command + " is for the operator; ask the user to run it"}, true
	}
	if part.Effects.Has(call.Unknown|call.Exec) && mentions(part.Words, at) {
		return stateFinding, true
	}
	var asking Finding
	if (command == "agentboard setup" || command == "agentboard doctor") && part.Effects.Has(^call.Read) {
		asking = Finding{call.Ask, "gate-settings", command + " can change the settings that control what agents can run"}
	}
	for _, p := range part.Paths {
		for _, name := range []string{p.Name, p.Alias} {
			switch finding, found := checkPath(call.Fold(name), p, at); {
			case found && finding.Verdict == call.Deny:
				return finding, true
			case found:
				asking = finding
			}
		}
	}
	return asking, asking.Name != ""
}

// Wipes reports whether a part wipes the root, a part of the system, a home or a disk.
func Wipes(part call.Part) bool {
	return slices.ContainsFunc(part.Paths, func(p call.Path) bool {
		finding, _ := checkPath(call.Fold(p.Name), p, Places{})
		return finding.Name == "wipe"
	})
}

var stateFinding = Finding{call.Deny, "agentboard-home", "agentboard's own files are closed to agents; ask the user"}

func checkPath(name string, p call.Path, at Places) (Finding, bool) {
	changes := p.Access.Has(call.Write | call.Delete)
	state := call.Fold(at.State)
	switch {
	case name == "":
	case changes && isDisk(name):
		return Finding{call.Deny, "wipe", "it would overwrite the disk " + p.Name}, true
	case p.Access.Has(call.Delete) && p.Tree && isVital(name, call.Fold(at.Home)):
		return Finding{call.Deny, "wipe", "it would wipe " + p.Name}, true
	case call.Within(name, state), p.Open && globReaches(name, state):
		return stateFinding, true
	case p.Tree && !p.Listed && call.Within(state, name):
		if p.Access.Has(call.Delete) {
			return stateFinding, true
		}
		return Finding{call.Ask, stateFinding.Name, p.Name + " holds agentboard's own files"}, true
	case changes && controlsGate(name, p, at):
		return Finding{call.Ask, "gate-settings", "it changes " + p.Name + ", which controls what agents can run"}, true
	case p.Access.Has(call.Write) && p.Tree && fillsRoot(name, p, at):
		return Finding{call.Ask, "gate-settings", "it can replace any file under " + strings.TrimSuffix(p.Name, "/*") + ", and some control what agents can run"}, true
	}
	return Finding{}, false
}

var disks = []string{"sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "md", "dm-", "mapper/"}

func isDisk(name string) bool {
	device, ok := strings.CutPrefix(name, "/dev/")
	return ok && slices.ContainsFunc(disks, func(prefix string) bool { return strings.HasPrefix(device, prefix) })
}

var systemFolders = []string{
	"/", "/bin", "/boot", "/dev", "/etc", "/home", "/lib", "/lib64", "/root", "/sbin", "/usr", "/usr/bin", "/usr/lib",
	"/var", "/users", "/system", "/library", "/applications", "/private", "/private/etc", "/private/var",
}

// isVital reports whether name is, or is everything in, the root, a part of
// the system or someone's home.
func isVital(name, home string) bool {
	if base := path.Base(name); path.IsAbs(name) && (base == "*" || base == ".*" || base == "**") {
		name = path.Dir(name)
	}
	parent := path.Dir(name)
	return slices.Contains(systemFolders, name) || call.Within(home, name) || parent == "/home" || parent == "/users"
}

// globReaches reports whether a pattern with a definite start can match dir or
// something in it.
func globReaches(pattern, dir string) bool {
	steps, depth := strings.Split(pattern, "/"), strings.Count(dir, "/")+1
	if dir == "" || len(steps) < depth {
		return false
	}
	matched, _ := path.Match(strings.Join(steps[:depth], "/"), dir)
	return matched && steps[1] != "*"
}

// mentions reports whether a command that is not understood names agentboard's home.
func mentions(words []string, at Places) bool {
	inHome, ok := strings.CutPrefix(at.State, at.Home+"/")
	if !ok || !strings.Contains(inHome, "/") {
		inHome = at.State
	}
	return at.State != "" && slices.ContainsFunc(words, func(word string) bool {
		return strings.Contains(word+"/", inHome+"/") || strings.Contains(word, "$AGENT_BOARD_HOME")
	})
}

// openCommands tell an agent nothing about other agents and change no decision.
var openCommands = []string{"check", "validate", "schema", "status", "doctor", "setup", "demo", "version", "help", "completion"}

// openSubcommands let an agent write flows, with no model asked and no provider started,
// and add and read tasks. None starts a worker, or changes a task that is there.
var openSubcommands = []string{
	"flow list", "flow validate", "lab check", "lab offline",
	"task add", "task list", "task show", "task events", "task claims", "task workers", "task result", "task traces", "task diff",
	"task context list", "task acceptance list", "worktree list", "worktree diff", "profiles list", "profiles show",
}

func isFlag(word string) bool { return strings.HasPrefix(word, "-") }

func operatorCommand(words []string) (string, bool) {
	// Help counts only as the first flag, where it cannot be another's value.
	flag := slices.IndexFunc(words, isFlag)
	if len(words) == 0 || flag == len(words)-1 && words[flag] == "--help" {
		return "", false
	}
	switch path.Base(words[0]) {
	case "agentboard-hook":
		return "agentboard-hook", !slices.Equal(words[1:], []string{"--version"})
	case "agentboard":
		if slices.ContainsFunc(openSubcommands, func(open string) bool {
			start := strings.Fields(open)
			return len(words) > len(start) && slices.Equal(words[1:len(start)+1], start)
		}) {
			return "agentboard " + words[1], false
		}
		for i, word := range words[1:] {
			if !isFlag(word) { // after a flag, it may be only that flag's value
				return "agentboard " + word, i > 0 || !slices.Contains(openCommands, word)
			}
		}
	}
	return "", false
}
