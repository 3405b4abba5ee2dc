package program

import (
	"path"
	"strings"

	"agentboard/internal/call"
)

// An Action is what one command does, before its paths are resolved and the
// commands inside it are looked at.
type Action struct {
	Words []string // as in [call.Part]
	Named int
	Head  []string // the words up to the last subcommand, if flags are among them

	Effects     call.Effects
	Destructive bool
	Routine     bool
	Why         string

	Dirs []Arg // folders that it moves to first, in order
	Uses []Use
	Runs []Run

	Filters []string // as in [call.Part]

	Prints      string // the hole that stands for its output, if that is plain
	PrintsNames bool   // as in [Input]
	ReadsInput  bool   // it may take bytes from its standard input

	Wrapper bool // it is no more than a way to start its Runs

	env  patterns
	tame bool
}

// A Use is a path as the command names it.
type Use struct {
	Arg
	Access       call.Effects
	Tree, Listed bool

	EitherDir bool  // it may be relative to the folder before Dirs
	From      []Arg // if it is a folder, these are put inside it
	AtHome    bool  // it is relative to the home folder
	Replaces  bool  // what it held is gone
	IfExists  bool  // it is a name of another kind, unless such a file exists
}

// A Run is a command inside another: Args, or else a shell Script.
type Run struct {
	Args   []Arg
	Script string
	Params []Arg // the script's $0, $1 and so on
	Env    []Arg // NAME=value

	Remote      bool // on another machine, or in a container
	Elsewhere   bool // in a folder that is not known
	SharesInput bool // the outer command takes some of the input first
	Supplied    bool // the outer command adds or replaces arguments
	FromInput   bool // the script is the shell's standard input
}

// Input is a command's standard input.
type Input struct {
	Piped bool   // it comes from a pipe or a file
	Names bool   // each line is a path that starts with a folder, as find prints them
	Known bool   // and holds exactly Text
	Text  string // may hold holes
}

var (
	systemFolders  = wordSet("/bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/sbin /opt/homebrew/bin /usr/local/go/bin")
	projectFolders = patternsOf("node_modules/.bin */node_modules/.bin venv/bin */venv/bin .venv/bin */.venv/bin vendor/bin")
	defaultHelp    = patternsOf("--help --version")
)

// Name returns the program that a command's first word stands for: ls for
// /bin/ls. A program in any other folder keeps its path.
func Name(word string) string {
	if i := strings.LastIndexByte(word, '/'); i > 0 && systemFolders[word[:i]] {
		return word[i+1:]
	}
	return word
}

// maxArgs is the most words that a command is read with.
const maxArgs = 2048

// Describe says what the command with these words does. args is not empty.
func (s *Set) Describe(args []Arg, input Input) *Action {
	name := Name(args[0].Text)
	l := line{Action: &Action{Named: 1}, rest: args[1:]}
	e := s.find(name)
	// A project's own copy of a tool is project code, whatever it is called.
	local := e == nil && projectFolders.has(path.Dir(name))
	if local {
		if e = s.find(path.Base(name)); e != nil {
			name = path.Base(name)
		}
	}
	if e != nil && !IsOpen(args[0].Text) && (name[0] != '.' || len(name) == 1 || strings.Contains(name, "/")) {
		l.cmd, _ = e.compile() // a test finds broken built-in entries, and With a user's
	}
	if l.cmd == nil || len(args) > maxArgs {
		if l.Words = Words(args); len(l.Words) == 0 {
			l.Words = []string{"*"}
		} else if !IsOpen(name) {
			l.Words[0] = name
		}
		if l.cmd != nil {
			l.unknown("has too many arguments to follow")
		}
		l.unknown("is not a known program")
		return l.Action
	}

	l.Words = append(make([]string, 0, len(args)), name)
	l.input = input
	arguments := args[len(args)-1:]
	if !l.asksForHelp() {
		arguments = l.read()
		if n := len(args) - len(arguments); n > l.Named {
			l.Head = appendWords([]string{name}, args[1:n])
		}
		l.applyAll()
	}
	if local {
		l.add(call.Build, "is the project's own copy")
		l.Uses = append(l.Uses, Use{Arg: args[0], Access: call.Read, Listed: true, EitherDir: true})
	}
	l.finish()
	l.Words = appendWords(l.Words, arguments)
	return l.Action
}

// asksForHelp reports whether the line is subcommands and then only a flag such
// as --version. Any other word could change its meaning.
func (l *line) asksForHelp() bool {
	n := len(l.rest) - 1
	if n < 0 || !strings.HasPrefix(l.rest[n].Text, "-") {
		return false
	}
	c := l.cmd
	for _, arg := range l.rest[:n] {
		if sub := c.sub(arg.Text); sub != nil {
			c = sub
		} else if !c.groups.has(arg.Text) {
			return false
		}
		if IsOpen(arg.Text) || dashed(arg) {
			return false
		}
	}
	help := c.help
	if help == nil && n == 0 {
		help = defaultHelp
	}
	if !help.has(l.rest[n].Text) {
		return false
	}
	l.Words, l.Named = appendWords(l.Words, l.rest[:n]), 1+n
	return true
}

func (l *line) finish() {
	l.env, l.tame = l.cmd.env, l.cmd.tame
	l.Wrapper = l.marks&wrapper != 0 || l.Effects.Only(call.Read) && len(l.Uses) == 0
	l.Routine = l.marks&routine != 0 && !l.Destructive && l.Effects.Only(call.Read|call.Write)
	switch {
	case l.Routine:
		l.Uses = append(l.Uses, Use{Arg: Arg{Text: "."}, Access: call.Write})
	case l.Effects.Has(call.Build):
		l.Uses = append(l.Uses, Use{Arg: Arg{Text: "."}, Access: call.Read, Listed: true})
	case l.Effects.Only(call.Network):
		l.Effects |= call.Read
	}
	for i := range l.Runs {
		l.Runs[i].Remote, l.Runs[i].Elsewhere = l.marks&remote != 0, l.marks&elsewhere != 0
	}
	switch {
	case l.marks&printsPath != 0 && !l.Effects.Has(call.Unknown):
		l.Prints = SomePath
	case !l.Effects.Only(call.Read | call.Network):
	case l.marks&printsNames != 0, l.marks&keepsLines != 0 && l.input.Names:
		l.PrintsNames = true
	case l.marks&printsNumbered != 0, l.marks&keepsLines != 0 && l.input.Text == Numbered:
		l.Prints = Numbered
	case l.marks&printsNumber != 0:
		l.Prints = Number
	case l.marks&printsWord != 0:
		l.Prints = OneWord
	}
}
