// Package call is the gate's vocabulary: a tool call, what it would do, and
// the verdict on it. Every door builds the same [Call].
package call

import (
	"cmp"
	"strings"

	"agentboard/internal/canon"
)

// A Call is one use of a tool by an agent.
type Call struct {
	Tool  string
	Input canon.Value

	Cwd     string // absolute, or empty when the door does not know
	Project string // the project's root; Cwd stands in when it is empty
	Plugin  string // where the host has agentboard's plugin, if it says

	Role      string // the caller's role in policy rules; empty for none
	AgentType string
	Unit      string

	// RoleVetted says that the client has applied the rules' roles itself and
	// does not report its role, as Q Agent Board's clients do.
	RoleVetted bool
	// Elsewhere says that its paths are another machine's, so that no file here is to be looked at for it.
	Elsewhere bool
}

// Hash returns the payload hash, which an approval is bound to.
func (c Call) Hash() string { return canon.Hash(c.Tool, c.Input) }

// Root returns the folder that counts as the project.
func (c Call) Root() string { return cmp.Or(c.Project, c.Cwd) }

// Fields returns the input's members. It is empty if the input is no object.
func (c Call) Fields() *canon.Object {
	fields, _ := c.Input.(*canon.Object)
	return fields
}

// Command returns the shell command that c runs, if its tool is a shell.
func (c Call) Command() (string, bool) {
	if Family(c.Tool) != "Bash" {
		return "", false
	}
	command, ok := c.Fields().Get("command").(string)
	return command, ok
}

// The tools of other hosts that work on several files at once.
const (
	Patch    = "ApplyPatch" // its input is the patch, and the dir that its names start from
	ReadMany = "ReadMany"   // its input is the patterns to include
)

// Quote returns text as one word of a command, in a way that every shell reads alike.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Family returns the tool that stands for tool in rules and settings, so that
// gating Bash or Edit leaves no sibling open.
func Family(tool string) string {
	switch tool {
	case "Monitor":
		return "Bash"
	case "NotebookEdit", "MultiEdit", Patch:
		return "Edit"
	case ReadMany:
		return "Read"
	}
	return tool
}
