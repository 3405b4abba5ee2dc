package call

import (
	"slices"
	"strings"
)

// A Part is one thing that a call does: one command of a shell line, or the
// whole of any other call. Each part is judged alone and the strictest wins.
type Part struct {
	// Start and End are the part's byte offsets in the shell command. A command
	// inside a quoted script, as of sh -c, has the span of the outer command.
	Start, End int

	// Words is the command as rules see it: the program's name, its
	// subcommands, then its other arguments in order. Assignments, wrappers
	// and the flags before a subcommand are gone, so `CC=clang git -C x commit
	// -m hi` gives git, commit, -m, hi. A word whose value is only known when
	// it runs keeps its source text.
	Words []string
	// Named is how many of the Words name the program and its subcommands.
	Named int
	// Wrappers are the programs that run this one, outermost first: sudo and
	// timeout for `sudo timeout 5 make`, or "uv run" for `uv run pytest`.
	Wrappers []string
	// Head is how the command starts, if that is more than its Named words: its
	// variables, the wrappers that matter with their own arguments, and the flags
	// before a subcommand.
	Head []string

	// Altered says that something which Words leaves out can change what runs:
	// a variable, or a flag before the subcommand.
	Altered bool
	// Fed says that its input is a pipe, a file or a here-document.
	Fed bool
	// Supplied says that a wrapper such as xargs adds or replaces arguments.
	Supplied bool
	// Dirs are the folders that it may run in, as written. One that is not
	// known is not absolute or has a control character.
	Dirs []string

	Effects     Effects
	Destructive bool // loses data for good
	Routine     bool // local version-control work that loses nothing
	Paths       []Path
	// Filters are patterns for the names of the files that it looks for.
	Filters []string

	// Why says in a few words what makes the part more than a read.
	Why string
}

// Arguments returns the words after the program and its subcommands.
func (p Part) Arguments() []string { return p.Words[min(max(p.Named, 1), len(p.Words)):] }

// InFull returns the command with its Head.
func (p Part) InFull() []string {
	if p.Head == nil {
		return p.Words
	}
	return slices.Concat(p.Head, p.Arguments())
}

// OnlyReads reports whether the part changes nothing and reveals no secret.
// A query through a service's own client counts, though it uses the network.
func (p Part) OnlyReads() bool {
	return !p.Destructive && (p.Effects.Only(Read) || p.Effects == Read|Network)
}

// Elevates reports whether a wrapper runs its command as another user.
func Elevates(wrapper string) bool {
	return slices.Contains([]string{"sudo", "doas", "su", "runuser", "pkexec", "run0"}, wrapper)
}

// Within reports whether a clean path is dir or lies beneath it. Nothing is
// within the empty dir.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || rest[0] == '/' || dir == "/")
}

// A Path is a file or folder that a part touches.
type Path struct {
	// Name is absolute and clean, with symbolic links resolved. If Open is
	// set it is as much as is known, with * for the rest, and may be relative.
	Name   string
	Access Effects // Read, Write or Delete
	Open   bool    // not fully known until the command runs
	Tree   bool    // everything beneath it is touched too
	Listed bool    // only names and metadata are read, not contents
	// Replaced says that a write leaves nothing of what the file held.
	Replaced bool

	// Alias is the absolute name as it was written, where a link makes it
	// differ from Name. A guard on either name holds.
	Alias string
	// Source is the shell word behind an Open name, such as "$f". Within one
	// pipeline, the same word is the same file.
	Source string
}

// Files is the view of the file system that describing a call needs. It is
// handed in, so that judging stays a function of its arguments.
type Files interface {
	// Resolve returns an absolute path cleaned and with its links followed as
	// the kernel would, for as much of it as exists.
	Resolve(path string) string
	// Stat says what is at an absolute path, following links.
	Stat(path string) FileKind
	// List returns the names in a folder, and false if it cannot list them all.
	List(dir string) ([]string, bool)
}

// A FileKind is what a path names.
type FileKind uint8

// The kinds of file.
const (
	Missing FileKind = iota
	File
	Folder
)

// Relative returns a clean path as seen from a folder that it is [Within], and ""
// for the folder itself.
func Relative(path, dir string) (string, bool) {
	if !Within(path, dir) {
		return "", false
	}
	return strings.TrimPrefix(path[len(dir):], "/"), true
}
