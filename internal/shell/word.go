package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/program"
)

// maxBraces is how many words one brace expansion is followed to.
const maxBraces = 1024

// An expander turns the words of one statement into arguments. Expanding can
// run commands and assign variables, so it has a state of its own.
type expander struct {
	*analysis
	scope scope
	state state

	wasSplit     bool // a variable's known value was split or globbed
	whole        bool // leave such values whole, as zsh does
	veiled       bool // the word uses a veiled variable
	printedNames bool // the last <(…) did, as in [program.Input]
	inQuotes     bool // inside a ${…} that is itself in double quotes
}

func (x *expander) refuse(why string) { x.unknown(x.scope, why) }

// A field is one argument being put together.
type field struct {
	text    []byte
	pattern []byte // text, with its quoted wildcards escaped

	globs, kept bool
	many, loose bool
}

// fields collects the arguments that one word expands to.
type fields struct {
	done []field
	field
	single bool // nothing is split or globbed, as in an assignment
}

func (f *fields) quoted(text string) {
	f.text, f.kept = append(f.text, text...), true
	for i := 0; i < len(text) && !f.single; i++ {
		if strings.IndexByte(`*?[]\`, text[i]) >= 0 {
			f.pattern = append(f.pattern, '\\')
		}
		f.pattern = append(f.pattern, text[i])
	}
}

func (f *fields) bare(text string) {
	f.text, f.pattern = append(f.text, text...), append(f.pattern, text...)
	f.globs = f.globs || strings.ContainsAny(text, "*?[")
}

func (f *fields) next() {
	if f.kept || len(f.text) > 0 {
		f.done = append(f.done, f.field)
	}
	f.field = field{}
}

// words expands the words of a command.
func (x *expander) words(words []*syntax.Word) []program.Arg {
	args := make([]program.Arg, 0, len(words))
	for _, word := range words {
		if !x.spend(stepCost / 4) {
			break
		}
		if text, ok := plain(word); ok {
			args = append(args, program.Arg{Text: text})
			continue
		}
		source := x.scope.text(word)
		braced := &syntax.Word{Parts: slices.Clone(word.Parts)}
		if !syntax.SplitBraces(braced) {
			args = x.word(args, word, source)
			continue
		}
		x.bashism(x.scope, "{a,b}")
		x.repeated = true
		count := 0
		for each, err := range expand.BracesSeq(nil, braced) {
			if count++; err != nil || count > maxBraces || !x.spend(stepCost/4+len(source)) {
				x.refuse("a brace expansion is too large to follow")
				break
			}
			args = x.word(args, each, source)
		}
	}
	return args
}

// plain returns the text of a word that needs no expansion, as most do not.
func plain(word *syntax.Word) (string, bool) {
	if len(word.Parts) == 1 {
		switch part := word.Parts[0].(type) {
		case *syntax.Lit:
			return part.Value, !strings.ContainsAny(part.Value, `\*?[{~$`) && !strings.HasPrefix(part.Value, "=")
		case *syntax.SglQuoted:
			return part.Value, !part.Dollar
		}
	}
	return "", false
}

// unsplit expands words again as zsh would.
func (x *expander) unsplit(words []*syntax.Word) []program.Arg {
	zsh := expander{analysis: x.analysis, scope: x.scope, state: x.state, whole: true}
	x.repeated = true
	return zsh.words(words)
}

func (x *expander) word(args []program.Arg, word *syntax.Word, source string) []program.Arg {
	var f fields
	x.veiled = false
	x.parts(&f, word.Parts, false)
	f.next()
	first := len(args)
	for _, field := range f.done {
		arg := program.Arg{Text: string(field.text), Many: field.many || field.loose, Loose: field.loose}
		if field.globs && !field.loose {
			args = x.glob(args, arg, string(field.pattern))
		} else {
			args = append(args, arg)
		}
	}
	for i := first; i < len(args); i++ {
		if arg := &args[i]; x.veiled || arg.Glob != "" && !arg.Unmatched || program.IsOpen(arg.Text) {
			arg.Source, arg.Hidden = source, i > first
		}
	}
	return args
}

// value expands a word that is neither split nor globbed. It may be nil.
func (x *expander) value(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	f := fields{single: true}
	x.parts(&f, word.Parts, false)
	return string(f.text)
}

// quotedValue is value for places where single quotes do not quote.
func (x *expander) quotedValue(word *syntax.Word) string {
	outer := x.inQuotes
	x.inQuotes = true
	text := x.value(word)
	x.inQuotes = outer
	return text
}

func (x *expander) parts(f *fields, parts []syntax.WordPart, quoted bool) {
	for i, part := range parts {
		if !x.spend(stepCost / 16) {
			return
		}
		following := ""
		if i+1 < len(parts) {
			if lit, ok := parts[i+1].(*syntax.Lit); ok {
				following = lit.Value
			}
		}
		switch part := part.(type) {
		case *syntax.Lit:
			x.literal(f, part.Value, following, quoted, i == 0, len(parts) == 1)
		case *syntax.SglQuoted:
			if x.inQuotes && strings.ContainsAny(part.Value, "$`") {
				x.refuse("it has single quotes where they may not quote")
			}
			if part.Dollar {
				x.bashism(x.scope, "$'")
				f.quoted(unescape(part.Value))
			} else {
				f.quoted(part.Value)
			}
		case *syntax.DblQuoted:
			if part.Dollar {
				f.quoted(program.AnyText) // zsh keeps the $, and bash may translate the text
			}
			f.kept = f.kept || len(part.Parts) == 0
			x.parts(f, part.Parts, true)
		case *syntax.ParamExp:
			x.parameter(f, part, following, quoted)
		case *syntax.CmdSubst:
			x.insert(f, x.substitute(part), quoted, false)
		case *syntax.ArithmExp:
			if x.arithmetic(part.X); part.Bracket {
				x.bashism(x.scope, "$[")
			}
			f.quoted(program.Number)
		case *syntax.ProcSubst:
			if sc, ok := x.descend(x.scope.shared()); ok {
				if part.Op == syntax.CmdOut {
					sc.input = program.Input{Piped: true}
				}
				x.printedNames = x.list(part.Stmts, sc, x.state).names && part.Op == syntax.CmdIn && len(parts) == 1
			}
			f.quoted(program.Pipe)
		default:
			// To zsh, bash's *(…) is a glob qualifier, which can run code.
			x.refuse("it has a pattern that can run code in zsh")
			f.quoted(program.AnyText)
		}
	}
}

func (x *expander) literal(f *fields, text, following string, quoted, first, alone bool) {
	if !x.spend(len(text)) {
		return
	}
	if hasZshExpansion(text + following[:min(2, len(following))]) {
		x.refuse("it has an expansion that can run code in zsh")
	}
	switch {
	case quoted:
	case first && strings.HasPrefix(text, "~"):
		if user, _, slash := strings.Cut(text[1:], "/"); slash || alone {
			f.quoted(x.tilde(user))
			text = text[1+len(user):]
		}
	case first && len(text) > 1 && text[0] == '=' && madeOf(text[1:2], letters):
		f.quoted(program.SomePath) // zsh's =name is the path of a program
		return
	case first && strings.Contains(text, "=~/"):
		if name, rest, _ := strings.Cut(text, "=~/"); program.IsName(name) {
			f.quoted(name + "=" + x.home())
			text = "/" + rest
		}
	}
	put := f.bare
	if quoted {
		put = f.quoted
	}
	for {
		before, after, found := strings.Cut(text, `\`)
		if put(before); !found {
			return
		}
		switch {
		case after == "" || quoted && strings.IndexByte("$`\"\\\n", after[0]) < 0:
			f.quoted(`\`)
			text = after
		case after[0] == '\n':
			text = after[1:]
		default:
			f.quoted(after[:1])
			text = after[1:]
		}
	}
}

// hasZshExpansion finds $~x, $=x, $^x and $+x, which are plain text to bash.
func hasZshExpansion(text string) bool {
	for i := 0; i+2 < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == '$' && madeOf(text[i+1:i+2], "~=^+") && madeOf(text[i+2:i+3], letters+digits+"~=^+#@*") {
			return true
		}
	}
	return false
}

func (x *expander) tilde(user string) string {
	switch {
	case user == "":
		return x.lookup("HOME").text
	case user == "+":
		return x.workingDir()
	case user == "root":
		return "/root"
	case program.IsName(user) && strings.Count(x.Home, "/") > 1:
		return path.Join(path.Dir(x.Home), user) // homes lie side by side
	case program.IsName(user):
		return "/home/" + user
	}
	return program.SomePath
}

// insert adds the result of an expansion, which is split unless it is quoted.
func (x *expander) insert(f *fields, text string, quoted, isVariable bool) {
	switch {
	case !x.spend(len(text)):
	case quoted || f.single:
		f.quoted(text)
	case program.IsArbitrary(text):
		f.quoted(text)
		f.loose = true
	case isVariable && x.whole:
		if text != "" {
			f.quoted(text)
		}
	default:
		x.wasSplit = x.wasSplit || isVariable && strings.ContainsAny(text, " \t\n*?[")
		for x.spend(stepCost / 4) {
			end := strings.IndexAny(text, " \t\n")
			if end < 0 {
				f.bare(text)
				return
			}
			f.bare(text[:end])
			f.next()
			text = strings.TrimLeft(text[end:], " \t\n")
		}
	}
}

// substitute follows $(…) and returns what it prints.
func (x *expander) substitute(subst *syntax.CmdSubst) string {
	source := x.scope.text(subst)
	sc, ok := x.descend(x.scope.shared())
	if !ok || !x.spend(len(source)) {
		return program.AnyText
	}
	if subst.TempFile || subst.ReplyVar {
		x.refuse("it uses syntax that is not understood")
	}
	if subst.Backquotes && len(source) > 2 {
		// Shells find the end of backquotes before they look at the quotes inside.
		if inside := source[1 : len(source)-1]; strings.Contains(inside, "`") || strings.Contains(inside, `\\`) || strings.Contains(inside, `\$`) || strings.Contains(inside, `\"`) {
			x.refuse("it has escapes inside backquotes; use $(…)")
		}
	}
	return trimNewlines(x.list(subst.Stmts, sc, x.state).output)
}

func trimNewlines(text string) string { return strings.TrimRight(text, "\n") }

// unescape returns the value of $'text'. Rare escapes make it a hole.
func unescape(text string) string {
	if text == `\0` {
		return "" // as in read -d $'\0'
	}
	var b strings.Builder
	for text != "" {
		if rest, ok := strings.CutPrefix(text, `\e`); ok {
			b.WriteByte('\033')
			text = rest
			continue
		}
		if strings.HasPrefix(text, `\"`) {
			text = text[1:]
		}
		r, multibyte, rest, err := strconv.UnquoteChar(text, '\'')
		if err != nil || r == 0 || r >= utf8.RuneSelf && !multibyte {
			return b.String() + program.AnyText
		}
		b.WriteRune(r)
		text = rest
	}
	return b.String()
}
