// Package shell says what a shell command would do, without running it.
//
// [Analyze] walks the syntax tree with a state: the folders that the shell may
// be in and what is known of its variables. Every branch is taken, and where
// two meet their states are joined. Words are expanded as far as they are
// known, with holes for the rest, and package program says what each command
// does with them.
//
// The promise is one-sided: a part that only reads does only read. Whatever is
// not understood is Unknown, and so is syntax that is harmless in bash but not
// in zsh, since the host may run either. The shell's own set-up is trusted: its
// PATH, aliases, functions and options are taken to be ordinary.
package shell

import (
	"cmp"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// Limits, far above real use. They keep the work linear in the command's
// length, and a command beyond one of them is Unknown.
const (
	maxLength    = 1 << 20  // bytes of a command
	maxWork      = 16 << 20 // bytes handled, with the costs below
	stepCost     = 512      // of a statement or a word
	fileCost     = 2048     // of a question to the file system
	maxDepth     = 24       // substitutions, scripts, wrappers and functions inside each other
	maxVariables = 128
)

// Env is where a command would run.
type Env struct {
	Cwd, Home string
	Files     call.Files
	Programs  *program.Set
}

// Analyze returns the parts of a command. It is never empty.
func Analyze(command string, env Env) []call.Part {
	a := &analysis{Env: env, work: maxWork}
	whole := scope{end: len(command)}
	if len(command) > maxLength {
		a.unknown(whole, "the command is longer than 1 MiB")
		return a.parts
	}
	start := state{dirs: []string{program.SomePath}}
	if path.IsAbs(env.Cwd) {
		start.dirs[0] = path.Clean(env.Cwd)
	}
	a.script(command, whole, start)
	a.uncalledFunctions()
	if a.work < 0 {
		a.unknown(whole, "the command is too large to follow")
	}
	if len(a.parts) == 0 {
		return []call.Part{{End: len(command), Effects: call.Read}}
	}
	if a.repeated {
		return mergeRepeats(a.parts)
	}
	return a.parts
}

// An analysis is one command being followed.
type analysis struct {
	Env
	parts []call.Part
	work  int // what is left of maxWork

	doubts
	repeated  bool   // some statement was followed more than once
	escaped   *state // the states at break, continue and return, joined
	functions []*function
}

// doubts are what earlier commands may have done, on any branch.
type doubts struct {
	stale  bool // changed the files
	inputs bool // opened a descriptor above 2 for reading
	torn   bool // read half a line from a list of names
}

// A scope is what a statement inherits from those around it.
type scope struct {
	source     string // the script that the syntax tree came from
	start, end int    // the span of the parts
	quoted     bool   // source is inside the command, so the span stays
	depth      int

	input       program.Input
	ownInput    bool // the input is the script itself
	sharedInput bool // other commands read it too
	posix       bool // the shell may be one without the syntax that bash adds
	background  bool
	remote      bool
	supplied    bool // as in [call.Part]
	wrappers    []string
	via         []string    // the wrappers that matter, with their own arguments
	upstream    []call.Part // the commands before it in a pipeline
	env         []variable  // set for this command alone
}

// at returns the scope of a node.
func (sc scope) at(n syntax.Node) scope {
	if !sc.quoted {
		sc.start, sc.end = sc.span(n)
	}
	return sc
}

func (sc scope) span(n syntax.Node) (start, end int) {
	end = min(int(n.End().Offset()), len(sc.source))
	return min(int(n.Pos().Offset()), end), end
}

func (sc scope) text(n syntax.Node) string {
	start, end := sc.span(n)
	return sc.source[start:end]
}

// shared returns the scope for commands that take turns at one input, so that
// none knows what is left of it.
func (sc scope) shared() scope {
	sc.input = program.Input{Piped: sc.input.Piped, Names: sc.input.Names}
	sc.sharedInput = true
	return sc
}

// spend reports whether there is room for more work.
func (a *analysis) spend(cost int) bool {
	a.work -= cost
	return a.work >= 0
}

// step is spend for a statement, after which states may have to be joined.
func (a *analysis) step(st state) bool { return a.spend(stepCost + len(st.vars)*len(st.vars)) }

// descend returns the scope one level down, and false if that is too deep.
func (a *analysis) descend(sc scope) (scope, bool) {
	if sc.depth++; sc.depth > maxDepth {
		a.unknown(sc, "commands are nested too deeply to follow")
		return sc, false
	}
	return sc, true
}

// bashism refuses syntax that a plain sh reads as something else: to dash,
// [[ a > b ]] writes the file b.
func (a *analysis) bashism(sc scope, form string) {
	if sc.posix {
		a.unknown(sc, form+" means something else to sh; use bash")
	}
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser(syntax.Variant(syntax.LangBash)) }}

// script follows a shell script. The statements before a syntax error count,
// since a shell runs them.
func (a *analysis) script(text string, sc scope, st state) outcome {
	if !a.spend(stepCost + len(text)) {
		return either(st)
	}
	if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r") {
		// The parser takes a carriage return for a space, and shells do not.
		a.unknown(sc, "the command holds a carriage return, a NUL or bytes that are not text")
		text = strings.ToValidUTF8(text, "?")
	}
	sc.source = text
	var stmts []*syntax.Stmt
	var failure error
	parser := parsers.Get().(*syntax.Parser)
	for stmt, err := range parser.StmtsSeq(strings.NewReader(text)) {
		if failure = cmp.Or(failure, err); failure == nil {
			stmts = append(stmts, stmt)
		}
		if len(stmts) > maxWork/stepCost {
			break // following these uses up the budget
		}
	}
	parsers.Put(parser)
	result := a.list(stmts, sc, st)
	if failure != nil {
		a.unknown(sc, "the command cannot be parsed: "+program.Clip(failure.Error()))
	}
	return result
}
