package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
)

// A role is what an operand or a flag's value is to the program.
type role struct {
	apply func(l *line, t traits, arg Arg)
	rest  func(l *line, args []Arg) // instead of apply: it takes the remaining words

	mild   bool         // at most a read, whatever the value
	access call.Effects // or at most this, on a path
	reads  bool         // the contents of a file
}

var roles = map[string]*role{
	"text": {mild: true, apply: func(*line, traits, Arg) {}},

	"read-file":    pathRole(Use{Access: call.Read}),
	"read-tree":    pathRole(Use{Access: call.Read, Tree: true}),
	"list-file":    pathRole(Use{Access: call.Read, Listed: true}),
	"list-tree":    pathRole(Use{Access: call.Read, Listed: true, Tree: true}),
	"write-file":   pathRole(Use{Access: call.Write}),
	"replace-file": pathRole(Use{Access: call.Write, Replaces: true}),
	"write-tree":   pathRole(Use{Access: call.Write, Tree: true}),
	"delete-file":  pathRole(Use{Access: call.Delete}),
	"delete-tree":  pathRole(Use{Access: call.Delete, Tree: true}),

	"file-list":       {mild: true, reads: true, apply: (*line).fileList},
	"packed-file":     {access: call.Write, apply: (*line).packedFile},
	"destination":     {apply: (*line).destination},
	"discard-if-file": {apply: (*line).discardIfFile},
	"delete-found":    {apply: (*line).deleteFound},
	"dir":             {mild: true, apply: func(l *line, _ traits, arg Arg) { l.Dirs = append(l.Dirs, arg) }},
	"name-filter":     {mild: true, apply: (*line).filterByName},
	"name-pattern":    {mild: true, apply: (*line).lookFor},
	"placeholder":     {apply: func(l *line, _ traits, arg Arg) { l.placeholder = cmp.Or(arg.Text, "{}") }},
	"variable":        {apply: (*line).variable},

	"command":       {rest: (*line).command},
	"env-command":   {rest: (*line).envCommand},
	"found-command": {rest: (*line).foundCommand},
	"each-command":  {rest: (*line).eachCommand},
	"shell-words":   {rest: (*line).shellWords},
	"shell-params":  {rest: (*line).shellParams},
	"shell":         {apply: func(l *line, _ traits, arg Arg) { l.shellWords([]Arg{arg}) }},

	"jq":      {mild: true, apply: func(l *line, _ traits, arg Arg) { scanJQ(l, arg.Text) }},
	"sed":     languageRole(scanSed),
	"awk":     languageRole(scanAwk),
	"sql":     languageRole(scanSQL),
	"graphql": languageRole(scanGraphQL),
	"target":  languageRole(scanTarget),
	"code":    languageRole(scanCode),
}

func pathRole(use Use) *role {
	return &role{
		mild:   use.Access == call.Read,
		access: use.Access,
		reads:  use.Access == call.Read && !use.Listed,
		apply: func(l *line, t traits, arg Arg) {
			use := use
			use.Arg, use.EitherDir = arg, t.marks&eitherDir != 0
			l.use(use, t.why)
		},
	}
}

func (l *line) use(use Use, why string) {
	if l.dry && l.subject == "" && use.Access != call.Read {
		use.Access, use.Listed = call.Read, true
	}
	if use.Text == "" || use.Access != call.Delete && !use.Tree && IsStream(use.Text, use.Access == call.Write) {
		l.ReadsInput = l.ReadsInput || use.Access == call.Read
		return
	}
	l.add(use.Access, why)
	l.Uses = append(l.Uses, use)
}

// fileList is a file that names more files to read.
func (l *line) fileList(_ traits, arg Arg) {
	l.use(Use{Arg: arg, Access: call.Read}, "")
	l.use(Use{Arg: Arg{Text: AnyText}, Access: call.Read}, "")
}

// packedFile is unpacked to its own name without the ending.
func (l *line) packedFile(t traits, arg Arg) {
	if ending := path.Ext(arg.Text); slices.Contains([]string{".gz", ".bz2", ".xz", ".lzma", ".zst"}, ending) {
		l.use(Use{Arg: Arg{Text: strings.TrimSuffix(arg.Text, ending)}, Access: call.Write}, t.why)
	}
}

// destination is where the other operands are copied or moved to.
func (l *line) destination(t traits, arg Arg) {
	from := l.operands
	if l.subject == "" && len(from) > 0 {
		from = from[:len(from)-1]
	}
	l.use(Use{Arg: arg, Access: call.Write, From: from, Replaces: l.marks&(keepsFiles|widens) != keepsFiles}, t.why)
}

func (l *line) discardIfFile(_ traits, arg Arg) {
	l.Uses = append(l.Uses, Use{Arg: arg, Access: call.Write, Tree: true, IfExists: true})
}

// lookFor notes a pattern for names, unless find's operators make it an exception.
func (l *line) lookFor(_ traits, arg Arg) {
	named := func(i int, names ...string) bool {
		return i >= 0 && i < len(l.given) && slices.Contains(names, l.given[i].name)
	}
	if l.subject == "" || !named(l.current-1, "!", "-not") && !named(l.current+1, "-prune") {
		l.Filters = append(l.Filters, Fill(arg.Text, "*"))
	}
}

// filterByName notes a search's test on names. It does not narrow an action
// that comes before it.
func (l *line) filterByName(t traits, arg Arg) {
	l.lookFor(t, arg)
	for _, g := range l.given {
		if g.name == l.subject {
			break
		}
		if g.inner != nil || g.marks&destructive != 0 {
			return
		}
	}
	if l.nameFilter == "" {
		l.nameFilter = Blur(arg.Text)
	}
}

// narrowed reports whether a search only finds files of a certain name.
func (l *line) narrowed() bool {
	return l.marks&widens == 0 && Fill(l.nameFilter, "") != ""
}

// found returns the pattern of the files that a search finds beneath start.
func (l *line) found(start string) string {
	pattern := strings.TrimSuffix(start, "/") + "/" + AnyText
	if l.narrowed() {
		if !isHole(l.nameFilter[0]) {
			pattern += "/"
		}
		pattern += l.nameFilter
	}
	return pattern
}

func (l *line) deleteFound(t traits, arg Arg) {
	if l.narrowed() {
		arg = Arg{Text: l.found(arg.Text)}
	}
	l.use(Use{Arg: arg, Access: call.Delete, Tree: true}, t.why)
}

func (l *line) variable(_ traits, arg Arg) {
	if IsOpen(arg.Text) || IsSecretVariable(arg.Text) {
		l.add(call.Secret, "")
	}
}

func (l *line) command(args []Arg) {
	if l.marks&appends != 0 {
		if IsOpen(l.placeholder) {
			l.unknown("has a placeholder that is only known when it runs")
		}
		if l.input.Known {
			l.Filters = append(l.Filters, strings.Fields(Fill(l.input.Text, "*"))...)
		}
		item := AnyText
		if l.input.Names && len(l.given) == 1 { // other flags may cut the lines differently
			item = SomePath
		}
		args = substitute(args, l.placeholder, item)
		// A later flag can switch the placeholder off again, so both count.
		if l.placeholder == "" || l.marks&widens != 0 {
			args = append(args, Arg{Text: AnyText, Many: true, Hidden: true})
		}
	}
	l.Runs = append(l.Runs, Run{Args: args, SharesInput: l.marks&appends != 0, Supplied: l.marks&appends != 0})
}

func substitute(args []Arg, placeholder, with string) []Arg {
	args = slices.Clone(args)
	for i, arg := range args {
		if placeholder != "" && strings.Contains(arg.Text, placeholder) {
			if len(with) > 2*maxName || strings.Count(arg.Text, placeholder) > 4 {
				with = AnyText // so that the words cannot grow without bound
			}
			args[i].Text = strings.ReplaceAll(arg.Text, placeholder, with)
			if arg.Source == "" {
				args[i].Source = arg.Text
			}
		}
	}
	return args
}

func (l *line) envCommand(args []Arg) {
	n := 0
	for n < len(args) && strings.Contains(Known(args[n].Text), "=") {
		if args[n].Loose {
			l.unknown("has an assignment that may split into a command")
		}
		n++
	}
	if n == len(args) {
		l.add(call.Secret, "prints the environment, with any credentials in it")
		return
	}
	l.Runs = append(l.Runs, Run{Args: args[n:], Env: args[:n]})
}

// maxStarts bounds how many of a search's folders are told apart.
const maxStarts = 8

// foundCommand is run for each file that a search finds, with {} as its name.
func (l *line) foundCommand(args []Arg) {
	starts := l.operands
	if len(starts) == 0 {
		starts = []Arg{{Text: "."}}
	} else if len(starts) > maxStarts {
		starts = []Arg{{Text: SomePath}}
	}
	for _, start := range starts {
		l.Runs = append(l.Runs, Run{Args: substitute(args, "{}", l.found(start.Text)), Supplied: true})
	}
}

// eachCommand is run for files that are not known, which fill {} and its
// relatives, or else are appended.
func (l *line) eachCommand(args []Arg) {
	for _, placeholder := range []string{"{}", "{/}", "{//}", "{.}", "{/.}"} {
		args = substitute(args, placeholder, AnyText)
	}
	l.Runs = append(l.Runs, Run{Args: append(args, Arg{Text: AnyText, Many: true, Hidden: true}), SharesInput: true, Supplied: true})
}

// shellWords is a script made of the words joined by spaces.
func (l *line) shellWords(args []Arg) {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.Text
	}
	l.Runs = append(l.Runs, Run{Script: strings.Join(texts, " ")})
}

// shellParams is a script and its parameters, as after sh -c.
func (l *line) shellParams(args []Arg) {
	l.Runs = append(l.Runs, Run{Script: args[0].Text, Params: args[1:]})
}

// languageRole scans a script. A number cannot change what a script does, but
// any other hole can; the rest is still scanned for what it destroys.
func languageRole(scan func(l *line, script string)) *role {
	return &role{apply: func(l *line, _ traits, arg Arg) {
		script := strings.ReplaceAll(arg.Text, Number, "1")
		if IsOpen(script) || strings.Contains(arg.Text, `\`+Number) {
			l.unknown("has a script that is only known when it runs")
		}
		before := len(l.Uses)
		scan(l, Fill(script, "x"))
		for i := before; i < len(l.Uses) && IsOpen(arg.Text); i++ {
			l.Uses[i].Text = AnyText
		}
	}}
}
