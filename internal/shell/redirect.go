package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// redirections are what a statement's redirections do.
type redirections struct {
	call.Part
	movesOutput bool // what it prints is not the command's own output
}

// redirect follows redirections, and gives the scope its new input. empty says
// that the command prints nothing.
func (x *expander) redirect(redirects []*syntax.Redirect, empty bool) (r redirections) {
	for _, redirect := range redirects {
		fd := ""
		if redirect.N != nil {
			if fd = redirect.N.Value; !madeOf(fd, digits) {
				x.refuse("it keeps a file open in a variable")
			}
		}
		x.checkDescriptor(redirect, fd)
		if redirect.Op == syntax.RdrAll || redirect.Op == syntax.AppAll {
			x.bashism(x.scope, "&>")
		}
		input := program.Input{Piped: true}
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			input.Known, input.Text = true, x.hereDocument(redirect)
		case syntax.WordHdoc:
			input.Known, input.Text = true, x.value(redirect.Word)
		case syntax.RdrIn:
			x.printedNames = false
			x.open(&r, redirect.Word, call.Read, false, false)
			_, isProcess := redirect.Word.Parts[0].(*syntax.ProcSubst)
			input.Names = isProcess && x.printedNames
		case syntax.RdrInOut:
			x.open(&r, redirect.Word, call.Read|call.Write, false, false)
		case syntax.DplIn, syntax.DplOut:
			r.movesOutput = true
			if !madeOf(redirect.Word.Lit(), digits+"-") || redirect.Word.Lit() == "" {
				x.open(&r, redirect.Word, call.Write, true, empty)
			}
			if redirect.Op == syntax.DplOut && fd != "0" {
				continue
			}
		default:
			r.movesOutput = r.movesOutput || fd != "2" || redirect.Word.Lit() != "/dev/null"
			x.open(&r, redirect.Word, call.Write, redirect.Op != syntax.AppOut && redirect.Op != syntax.AppAll, empty && fd != "2")
			continue
		}
		if isSecret(input.Text) {
			absorb(&r.Part, call.Part{Effects: call.Secret, Why: "it is given a variable that may hold a secret"})
		}
		if fd == "" || fd == "0" {
			// Given two inputs, zsh reads both.
			if x.scope.input.Piped && !x.scope.ownInput {
				input = program.Input{Piped: true}
			}
			x.scope.input, x.scope.ownInput = input, false
		}
	}
	return r
}

// checkDescriptor refuses to make an input the standard output. On Linux,
// writing to /dev/stdout would then write to the file behind it.
func (x *expander) checkDescriptor(redirect *syntax.Redirect, fd string) {
	from := redirect.Word.Lit()
	fromInput := from == "0" || x.inputs && madeOf(from, digits) && from != "1" && from != "2"
	switch op := redirect.Op; {
	case op == syntax.DplOut && !fromInput:
	case op != syntax.DplOut && op != syntax.DplIn && op != syntax.RdrIn:
	case fd == "0" || fd == "" && op != syntax.DplOut:
	case len(fd) == 1 && fd > "2":
		x.inputs = true
	default:
		x.refuse("it makes an input its output")
	}
}

// mayBeSocket reports whether a name could be bash's /dev/tcp/host/port.
func mayBeSocket(name string) bool {
	name = program.Skip(name, program.SomePath+program.OneWord+program.Number) // which may be empty
	known := program.Known(name)
	for _, prefix := range []string{"/dev/tcp/", "/dev/udp/"} {
		if strings.HasPrefix(known, prefix) || known != name && strings.HasPrefix(prefix, known) {
			return true
		}
	}
	return false
}

func (x *expander) open(r *redirections, word *syntax.Word, access call.Effects, truncates, empty bool) {
	if strings.HasPrefix(x.scope.text(word), "!") {
		x.refuse("zsh takes >! to mean the word after it")
	}
	writing := access.Has(call.Write)
	targets := x.words([]*syntax.Word{word})
	if x.wasSplit {
		targets = append(targets, x.unsplit([]*syntax.Word{word})...)
	}
	for _, target := range targets {
		switch {
		case target.Text != "-" && program.IsStream(target.Text, writing):
			continue
		case !mayBeSocket(target.Text):
		case program.IsOpen(target.Text[:min(len(target.Text), len("/dev/tcp/"))]):
			absorb(&r.Part, unknown("it opens a name that is only known when it runs"))
		default:
			absorb(&r.Part, call.Part{Effects: call.Network | call.Exec, Why: "it opens a network connection"})
			continue
		}
		opened := call.Part{Effects: access}
		if writing {
			opened.Why = "it writes to " + program.Clip(target.Text)
		}
		use := program.Use{Arg: target, Access: access}
		x.touch(&opened, &program.Action{Uses: []program.Use{use}}, x.state.dirs)
		for i := 0; truncates && i < len(opened.Paths); i++ {
			opened.Paths[i].Replaced = true
			if p := opened.Paths[i]; empty && (x.stale || x.mayBeFile(p)) || path.IsAbs(p.Name) && x.isPrecious(p) {
				absorb(&opened, overwrites(p))
			}
		}
		absorb(&r.Part, opened)
	}
}

// hereDocument returns the text of a here-document.
func (x *expander) hereDocument(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	written := x.scope.text(redirect.Word)
	delimiter := dropQuotes.Replace(written)
	f := fields{single: true}
	if delimiter != written {
		f.quoted(redirect.Hdoc.Lit())
	} else {
		for _, part := range redirect.Hdoc.Parts {
			if lit, ok := part.(*syntax.Lit); ok {
				// Unlike in double quotes, \" stays as it is.
				part = &syntax.Lit{Value: keepQuotes.Replace(lit.Value)}
				if strings.HasPrefix(lit.Value, "[") && len(f.text) > 0 {
					x.zshSuffix("", lit.Value)
				}
			}
			x.parts(&f, []syntax.WordPart{part}, true)
		}
	}
	source := x.scope.text(redirect.Hdoc)
	if x.spend(len(source)) && endsEarly(source, delimiter, delimiter == written, x.scope.depth > 0) {
		x.refuse("shells disagree on where its here-document ends")
	}
	if redirect.Op == syntax.Hdoc {
		return string(f.text)
	}
	var b strings.Builder
	for line := range strings.Lines(string(f.text)) {
		b.WriteString(strings.TrimLeft(line, "\t"))
	}
	return b.String()
}

var (
	keepQuotes = strings.NewReplacer(`\\`, `\\`, `\"`, `\\"`)
	dropQuotes = strings.NewReplacer(`'`, "", `"`, "", `\`, "")
)

// endsEarly reports whether a shell could end a here-document before the parser
// did: at a delimiter inside a substitution, or one split by a backslash.
func endsEarly(body, delimiter string, expands, nested bool) bool {
	if strings.Contains(delimiter, "$") {
		return true
	}
	if expands {
		body = strings.ReplaceAll(body, "\\\n", "")
	}
	for line := range strings.Lines(body) {
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, "\t"), delimiter)
		if ok && (rest == "\n" || nested && strings.Contains(rest, ")")) {
			return true
		}
	}
	return false
}
