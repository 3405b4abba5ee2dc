package shell

import (
	"slices"
	"strings"

	"agentboard/internal/program"
)

// maxDirs is how many possible working folders are told apart.
const maxDirs = 4

// A state is what is known of a shell at one point. Its slices are never
// changed in place, so a copy is a subshell.
type state struct {
	dirs     []string // where it may be; these may hold holes
	previous []string // where cd - leads, if that is known
	vars     []variable
	exited   bool
}

// A variable is a shell variable, the parameters (named @), or a function
// (whose name ends in brackets).
type variable struct {
	name     string
	text     string
	list     *[]program.Arg // an array's items, if they are known
	function *function

	array    bool
	exported bool
	lasting  bool // set by a statement, and not just for one command
	veiled   bool // a file's name from a glob, which rules see as the variable
}

func (st state) find(name string) (variable, bool) {
	for _, v := range st.vars {
		if v.name == name {
			return v, true
		}
	}
	return variable{name: name, text: inherited(name)}, false
}

var (
	// counters are integers that the shell keeps. It evaluates what is assigned to one.
	counters = strings.Fields(`? # $ ! RANDOM SRANDOM SECONDS EPOCHSECONDS LINENO UID EUID GID EGID PPID BASHPID SHLVL OPTIND
		COLUMNS LINES HISTCMD HISTSIZE SAVEHIST MAILCHECK TMOUT FUNCNEST KEYTIMEOUT LISTMAX ERRNO TRY_BLOCK_ERROR
		TRY_BLOCK_INTERRUPT PIPESTATUS`)
	// volatile variables are set by the shell, whatever was assigned before.
	volatile = strings.Fields("_ REPLY reply OPTARG MATCH match MBEGIN MEND mbegin mend status pipestatus")
)

// inherited returns what a variable holds when the command has not set it.
func inherited(name string) string {
	switch {
	case slices.Contains(counters, name):
		return program.Number
	case name == "USER" || name == "LOGNAME" || name == "HOSTNAME":
		return program.OneWord
	case name == "TMPDIR" || name == "SHELL":
		return program.SomePath
	case program.IsSecretVariable(name):
		return program.SecretText
	}
	return program.AnyText
}

func (st state) with(v variable) state {
	vars := make([]variable, 0, len(st.vars)+1)
	for _, old := range st.vars {
		if old.name != v.name {
			vars = append(vars, old)
		}
	}
	st.vars = append(vars, v)
	return st
}

func (st state) withParams(params []program.Arg) state {
	return st.with(variable{name: "@", text: program.AnyText, array: true, list: &params})
}

func (st state) withUnknownParams() state {
	return st.with(variable{name: "@", text: program.AnyText, array: true})
}

// child returns the state of a new shell. Whether it is handed the exported
// values depends on what starts it, so it knows none of them.
func (st state) child(env []variable) state {
	child := state{dirs: st.dirs}
	for _, v := range slices.Concat(st.vars, env) {
		if strings.Contains(v.text, program.SecretText) {
			child = child.with(variable{name: v.name, text: program.SecretText})
		}
	}
	return child
}

func (st state) exports() (vars []variable) {
	for _, v := range st.vars {
		if v.exported {
			vars = append(vars, v)
		}
	}
	return vars
}

func (st state) equal(other state) bool {
	return st.exited == other.exited && slices.Equal(st.dirs, other.dirs) &&
		slices.Equal(st.previous, other.previous) && slices.Equal(st.vars, other.vars)
}

// join returns a state that covers both.
func (st state) join(other state) state {
	switch {
	case st.exited && !other.exited:
		return other
	case other.exited && !st.exited, st.equal(other):
		return st
	}
	joined := state{dirs: union(st.dirs, other.dirs), exited: st.exited}
	if st.previous != nil && other.previous != nil {
		joined.previous = union(st.previous, other.previous)
	}
	for _, v := range st.vars {
		w, _ := other.find(v.name)
		joined.vars = append(joined.vars, v.join(w))
	}
	for _, w := range other.vars {
		if v, ok := st.find(w.name); !ok {
			joined.vars = append(joined.vars, v.join(w))
		}
	}
	return joined
}

func (v variable) join(w variable) variable {
	if v == w {
		return v
	}
	return variable{name: v.name, text: eitherText(v.text, w.text), array: v.array || w.array, exported: v.exported || w.exported, lasting: v.lasting || w.lasting}
}

func union(dirs, more []string) []string {
	for _, dir := range more {
		if len(dirs) >= maxDirs && !slices.Contains(dirs, dir) {
			dir = program.SomePath
		}
		if !slices.Contains(dirs, dir) {
			dirs = append(slices.Clip(dirs), dir)
		}
	}
	return dirs
}

// eitherText returns text that stands for both x and y.
func eitherText(x, y string) string {
	switch {
	case x == y:
		return x
	case isNumber(x) && isNumber(y):
		return program.Number
	case isWord(x) && isWord(y):
		return program.OneWord
	case isAbsolute(x) && isAbsolute(y) && !mayBeSocket(x) && !mayBeSocket(y):
		return program.SomePath
	}
	return anyText(x, y)
}

// anyText returns the hole for something made from texts.
func anyText(texts ...string) string {
	if slices.ContainsFunc(texts, isSecret) {
		return program.SecretText
	}
	return program.AnyText
}

func isSecret(text string) bool { return strings.Contains(text, program.SecretText) }

func isAbsolute(text string) bool {
	return (strings.HasPrefix(text, "/") || strings.HasPrefix(text, program.SomePath)) && !isSecret(text)
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
)

// madeOf reports whether each byte of text is in set.
func madeOf(text, set string) bool { return program.Skip(text, set) == "" }

// isShort keeps the joining of states from reading long values again and again.
func isShort(text string) bool { return text != "" && len(text) <= 256 }

func isNumber(text string) bool {
	return isShort(text) && madeOf(strings.TrimPrefix(text, "-"), digits+program.Number)
}

func isWord(text string) bool {
	return isShort(text) && madeOf(text[:1], letters+digits+program.OneWord) && madeOf(text, letters+digits+program.OneWord+"./-")
}

// An outcome is the states after a command has succeeded or failed, and what it
// printed.
type outcome struct {
	ok, failed state
	output     string
	names      bool // as in [program.Input]
}

func either(st state) outcome { return outcomeOf(st, st) }

func outcomeOf(ok, failed state) outcome {
	return outcome{ok: ok, failed: failed, output: program.AnyText}
}

func (o outcome) state() state { return o.ok.join(o.failed) }
