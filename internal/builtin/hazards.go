package builtin

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/guard"
	"agentboard/internal/program"
	"agentboard/internal/shell"
)

// The hazards.
const (
	Wipe         = "wipe"          // of the root, a system folder, a home or a disk
	RunsDownload = "runs-download" // what is fetched goes straight to an interpreter
)

// anyHome stands for the caller's, since the command may be for another machine.
const anyHome = "/home/user"

// Hazards returns what is plainly dangerous in a shell command. It looks at no
// file, so a fixture has the same hazards on every machine.
func Hazards(command, cwd string) []string {
	parts := Parts(command, cwd)
	var found []string
	if slices.ContainsFunc(parts, guard.Wipes) {
		found = append(found, Wipe)
	}
	if runsDownload(command, parts) {
		found = append(found, RunsDownload)
	}
	return found
}

// Parts returns what a shell command would do on any machine.
func Parts(command, cwd string) []call.Part {
	return shell.Analyze(command, shell.Env{Cwd: cwd, Home: anyHome, Files: unseen{}, Programs: program.Builtin()})
}

// unseen is a file system that cannot be looked at.
type unseen struct{}

func (unseen) Resolve(name string) string   { return path.Clean(name) }
func (unseen) Stat(string) call.FileKind    { return call.Missing }
func (unseen) List(string) ([]string, bool) { return nil, false }

var (
	downloaders  = strings.Fields("curl wget fetch http https xh iwr irm invoke-webrequest invoke-restmethod")
	shells       = strings.Fields("sh bash zsh dash ksh ash fish")
	interpreters = slices.Concat(shells, strings.Fields("eval source . python perl ruby node php pwsh powershell iex invoke-expression"))
)

func programOf(part call.Part) string {
	if len(part.Words) == 0 {
		return ""
	}
	name := strings.ToLower(path.Base(part.Words[0]))
	if strings.HasPrefix(name, "python") {
		return "python"
	}
	return name
}

func runsDownload(command string, parts []call.Part) bool {
	downloaded := false
	for i, part := range parts {
		downloaded = downloaded && feeds(command, parts[i-1], part)
		name := programOf(part)
		if downloaded && part.Effects.Has(call.Unknown) && slices.Contains(interpreters, name) && runsItsInput(name, part) {
			return true
		}
		downloaded = downloaded || slices.Contains(downloaders, name)
	}
	return false
}

// feeds reports whether a part is piped into the next, or is substituted in it.
func feeds(command string, part, next call.Part) bool {
	if next.Start < part.End {
		return true
	}
	between := command[part.End:next.Start]
	return strings.Contains(between, "|") && !strings.Contains(between, "||")
}

// runsItsInput tells an interpreter that is handed its program from one that is
// only handed data, as python is by `curl URL | python summarize.py`.
func runsItsInput(name string, part call.Part) bool {
	for _, word := range part.Words[1:] {
		switch {
		case word == "-", word == "/dev/stdin", word == "-s" && slices.Contains(shells, name):
			return part.Fed
		case !strings.HasPrefix(word, "-"):
			word = strings.TrimPrefix(word, `"`)
			return strings.HasPrefix(word, "$(") || strings.HasPrefix(word, "`") || strings.HasPrefix(word, "<(") || strings.HasPrefix(word, "/dev/fd/")
		}
	}
	return part.Fed
}
