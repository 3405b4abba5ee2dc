package policy

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/fnmatch"
	"agentboard/internal/jsonfile"
	"agentboard/internal/truth"
)

// A command is one entry of a rule's "command" selector.
type command struct {
	words []fnmatch.Pattern
	lead  int // how many words come before the first flag
}

func readCommand(n jsonfile.Node) command {
	var c command
	text, _ := readSelector(n)
	for i, word := range strings.Fields(text) {
		switch {
		case slices.Contains([]string{"|", "||", "&&", "&", ";", ">", ">>", "<"}, word):
			n.Fail("each command of a line is judged alone, so name one", "a command selector cannot hold %q", word)
		case word[0] == '"' || word[0] == '\'':
			n.Fail("leave the quotes out, and write ? for a space inside a word", "a command selector cannot hold quotes")
		case c.lead == i && (i == 0 || !isFlag(word)):
			c.lead++
		}
		c.words = append(c.words, fnmatch.Compile(word))
	}
	return c
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// isDynamic reports whether a word may be source text that stands for another
// value. A part does not say which of its dollar signs were quoted.
func isDynamic(word string) bool { return strings.ContainsAny(word, "$`") }

// coversCommand reports whether a part starts with a command that r allows.
func (r *Rule) coversCommand(part call.Part) bool {
	return len(r.commands) == 0 || slices.ContainsFunc(r.commands, func(c command) bool {
		_, ok := c.covers(part)
		return ok
	})
}

// covers reports whether a part starts with the selector, and from which of its
// wrappers on. It may leave out any that does not run it as another user.
func (c command) covers(part call.Part) (wrappers []string, ok bool) {
	for skipped := 0; !part.Altered && skipped <= len(part.Wrappers); skipped++ {
		wrappers = strings.Fields(strings.Join(part.Wrappers[skipped:], " "))
		if len(wrappers) == 0 && c.starts(part.Words) || len(wrappers) > 0 && c.starts(slices.Concat(wrappers, part.Words)) {
			return wrappers, true
		}
		if skipped < len(part.Wrappers) && call.Elevates(part.Wrappers[skipped]) {
			break
		}
	}
	return nil, false
}

func (c command) starts(words []string) bool {
	return len(words) >= len(c.words) && slices.EqualFunc(c.words, words[:len(c.words)], func(p fnmatch.Pattern, word string) bool {
		return p.Match(word) && (!isDynamic(word) || p.String() == "*")
	})
}

// catchesCommand tests a part against the commands that r denies or asks about.
func (r *Rule) catchesCommand(c call.Call, part call.Part) truth.Value {
	if len(r.commands) == 0 {
		return truth.Yes
	}
	_, isShell := c.Command()
	if len(part.Words) == 0 && isShell && part.Effects.Has(call.Unknown) {
		return truth.Maybe // a line that could not be parsed may hold any command
	}
	caught := truth.No
	for _, selector := range r.commands {
		if caught = max(caught, selector.catches(part.Words)); selector.wraps(part) {
			return truth.Yes
		}
	}
	return caught
}

// wraps catches a wrapper such as sudo, which a part's Words leave out.
func (c command) wraps(part call.Part) bool {
	for i := range part.Wrappers {
		if c.catches(append(strings.Fields(strings.Join(part.Wrappers[i:], " ")), part.Words...)) == truth.Yes {
			return true
		}
	}
	return false
}

// catches looks for the selector's leading words in order, passing over flags,
// and for each of its other words anywhere among the arguments.
func (c command) catches(words []string) truth.Value {
	switch {
	case len(words) == 0:
		return truth.No
	case c.words[0].Match(words[0]) || c.words[0].Match(path.Base(words[0])):
	case isDynamic(path.Base(words[0])):
		return truth.Maybe
	default:
		return truth.No
	}
	args := words[1:]
	caught := findInOrder(c.words[1:c.lead], args)
	for _, p := range c.words[c.lead:] {
		caught = min(caught, findAnywhere(p, args))
	}
	return caught
}

func findInOrder(want []fnmatch.Pattern, args []string) truth.Value {
	missing := truth.No
	for i := 0; i < len(args) && len(want) > 0; i++ {
		switch arg := args[i]; {
		case isFlag(arg):
		case want[0].Match(arg):
			want = want[1:]
		case isDynamic(arg):
			missing = truth.Maybe
		case !followsFlag(args, i):
			return missing
		}
	}
	return max(missing, truth.Of(len(want) == 0))
}

// followsFlag reports whether args[i] could be the value of a flag.
func followsFlag(args []string, i int) bool {
	return i > 0 && isFlag(args[i-1]) && args[i-1] != "--" && !strings.Contains(args[i-1], "=")
}

func findAnywhere(p fnmatch.Pattern, args []string) truth.Value {
	missing, wantFlag := truth.No, isFlag(p.String())
	for i, arg := range args {
		name, value, hasValue := strings.Cut(arg, "=")
		if p.Match(arg) || isFlag(arg) && hasValue && (p.Match(name) || p.Match(value)) {
			return truth.Yes
		}
		if isDynamic(arg) && (!wantFlag || mayBeFlag(args, i)) {
			missing = truth.Maybe
		}
	}
	letters, ok := shortFlags(p.String())
	if !ok || len(letters) > 3 { // a longer one is a word, as in find -delete
		return missing
	}
	for _, letter := range letters {
		if !slices.ContainsFunc(args, func(arg string) bool {
			given, _ := shortFlags(arg)
			return strings.ContainsRune(given, letter)
		}) {
			return missing
		}
	}
	return truth.Yes
}

// mayBeFlag reports whether a dynamic argument could turn out to be a flag. A
// quoted one after a flag is taken for its value, as in -m "$message".
func mayBeFlag(args []string, i int) bool {
	word, quoted := strings.CutPrefix(args[i], `"`)
	name, _, _ := strings.Cut(word, "=")
	return isDynamic(name) && strings.ContainsAny(name[:1], "$`-") && (!quoted || !followsFlag(args, i))
}

// shortFlags returns the letters of a word such as -rf.
func shortFlags(word string) (string, bool) {
	letters, ok := strings.CutPrefix(word, "-")
	notLetter := func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') }
	if !ok || letters == "" || strings.ContainsFunc(letters, notLetter) {
		return "", false
	}
	return letters, true
}
