package policy

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"agentboard/internal/call"
	"agentboard/internal/jsonfile"
	"agentboard/internal/truth"
)

// Where a path pattern starts.
type anchor uint8

const (
	atProject anchor = iota
	atHome
	atRoot
	anywhere // the pattern is a bare name
)

const wildcards = `*?[]{}\`

// maxBranches limits the stars and braces of a path pattern. Each is a place
// where the glob library backtracks, and they multiply.
const maxBranches = 6

// A pathPattern is one entry of a rule's "path" selector, in two halves: a
// literal folder, which may climb out of its anchor with .., and a glob for
// what lies in it. The project's own name is thus never taken for a pattern.
type pathPattern struct {
	source string
	anchor anchor
	folder string
	rest   *glob.Pattern // nil if the pattern has no wildcard
	top    *glob.Pattern // for a rest of X/**, X

	whole  bool         // it ends in **, so a folder's match is a match of all in it
	named  bool         // its last segment has no wildcard
	folded *pathPattern // the same after [call.Fold]
}

func readPath(n jsonfile.Node) pathPattern {
	source, ok := readSelector(n)
	if !ok {
		return pathPattern{}
	}
	if strings.Count(source, "*")-strings.Count(source, "**")+strings.Count(source, "{") > maxBranches {
		n.Fail("list several simpler patterns", "a path pattern may have at most %d of *, ** and {", maxBranches)
		return pathPattern{}
	}
	p, err := compilePath(source)
	if syntax, ok := errors.AsType[*glob.SyntaxError](err); ok {
		n.Fail(`write \\ before a character that is meant literally`, "bad path pattern %s: %s", jsonfile.Quote(source), syntax.Reason)
	} else if err != nil {
		n.Fail("start with ~/ for your home folder or / for the root, and separate folders with /", "bad path pattern %s: %s", jsonfile.Quote(source), err)
	}
	if folded, err := compilePath(call.Fold(source)); err == nil {
		p.folded = &folded
	}
	return p
}

func compilePath(source string) (pathPattern, error) {
	p, text := pathPattern{source: source}, source
	switch {
	case text == "~" || strings.HasPrefix(text, "~/"):
		p.anchor, text = atHome, "."+text[1:]
	case text[0] == '~' && strings.Contains(text, "/"), strings.HasPrefix(text, "$HOME"), strings.HasPrefix(text, "${"):
		return p, errors.New("variables and ~user are not expanded")
	case hasBackslashSeparator(text):
		return p, errors.New("a backslash does not separate folders")
	case text[0] == '/':
		p.anchor = atRoot
	case !strings.Contains(text, "/") && text != "." && text != "..":
		p.anchor, text = anywhere, "**/"+text
	}
	if strings.HasSuffix(text, "/") {
		text += "**"
	}
	text = path.Clean(text)
	p.whole, p.named = path.Base(text) == "**", !strings.ContainsAny(path.Base(text), wildcards)

	first := strings.IndexAny(text, wildcards)
	if first < 0 {
		p.folder = text
		return p, nil
	}
	split := strings.LastIndexByte(text[:first], '/') + 1
	p.folder = text[:split]
	compiler := glob.Compiler{Separators: []rune{'/'}, Globstar: true}
	var err error
	p.rest, err = compiler.Compile(text[split:])
	if top, ok := strings.CutSuffix(text[split:], "/**"); ok && err == nil {
		p.top, err = compiler.Compile(top)
	}
	return p, err
}

// hasBackslashSeparator spots src\main, where the backslash escapes nothing.
func hasBackslashSeparator(text string) bool {
	for i := 0; i < len(text)-1; i++ {
		if text[i] == '\\' {
			if i++; !strings.ContainsRune(wildcards+", -!", rune(text[i])) {
				return true
			}
		}
	}
	return false
}

// base returns the pattern's folder as an absolute path, if its anchor is known.
func (p *pathPattern) base(places Places) (string, bool) {
	start := places.Project
	switch p.anchor {
	case atHome:
		start = places.Home
	case atRoot:
		start = "/"
	}
	return path.Join(start, p.folder), path.IsAbs(start)
}

// matches tests a name that is relative to the pattern's base. X/** matches X too.
func (p *pathPattern) matches(name string) bool {
	switch {
	case p.rest == nil:
		return name == ""
	case name == "":
		return p.rest.String() == "**" || p.rest.String() == "**/**"
	}
	return p.rest.Match(name) || p.top != nil && p.top.Match(name)
}

// coversPaths reports whether all of a part's paths are ones that r allows.
func (r *Rule) coversPaths(part call.Part, places Places) bool {
	if len(r.paths) == 0 {
		return true
	}
	// A rule about where to write does not mind what is read in the project.
	listed := r.effects.effects
	readsFreely := listed.Has(call.Write|call.Delete) && !listed.Has(call.Read|call.Secret)
	covered := false
	for _, file := range part.Paths {
		if file.Open {
			return false
		}
		if slices.ContainsFunc(r.paths, func(p pathPattern) bool { return p.covers(file, places) }) {
			covered = true
		} else if !readsFreely || file.Access != call.Read || !call.Within(file.Name, places.Project) {
			return false
		}
	}
	return covered
}

// covers keeps a bare name to the project: allowing *.md is not meant to open
// every such file on the machine.
func (p *pathPattern) covers(file call.Path, places Places) bool {
	base, known := p.base(places)
	name, inside := call.Relative(file.Name, base)
	return known && inside && p.matches(name) && (p.whole || !file.Tree)
}

// catchesPath tests a part against the paths that r denies or asks about.
func (r *Rule) catchesPath(part call.Part, places Places) truth.Value {
	if len(r.paths) == 0 {
		return truth.Yes
	}
	caught := truth.No
	for _, file := range part.Paths {
		if !r.minds(file, part) {
			continue
		}
		for i := range r.paths {
			caught = max(caught, r.paths[i].catches(file, places))
			if file.Alias != "" {
				alias := file
				alias.Name = file.Alias
				caught = max(caught, r.paths[i].catches(alias, places))
			}
			if caught == truth.Yes {
				return truth.Yes
			}
		}
	}
	return caught
}

// minds reports whether the way a file is touched is one that r is about, so
// that denying writes to a folder does not deny copying a file out of it.
func (r *Rule) minds(file call.Path, part call.Part) bool {
	others := effectSet{r.effects.effects &^ fileAccess, r.effects.destructive && file.Access != call.Read}
	return r.effects.empty() || file.Access.Has(r.effects.effects) || !others.empty() && others.catches(part)
}

func (p *pathPattern) catches(file call.Path, places Places) truth.Value {
	caught := p.catchesExactly(file, places)
	if caught != truth.No || p.folded == nil {
		return caught
	}
	// On macOS .ENV is .env, and from here the two kinds of disk look alike.
	file.Name = call.Fold(file.Name)
	return min(truth.Maybe, p.folded.catchesExactly(file, Places{Project: call.Fold(places.Project), Home: call.Fold(places.Home)}))
}

func (p *pathPattern) catchesExactly(file call.Path, places Places) truth.Value {
	base, known := p.base(places)
	name, inside := call.Relative(file.Name, base)
	if p.anchor == anywhere && (!known || !inside) {
		base, known, name, inside = "/", true, strings.TrimPrefix(file.Name, "/"), true
	}
	switch {
	case !known:
		return truth.Maybe
	case inside && p.holds(name):
		return truth.Yes
	case file.Open:
		return min(truth.Maybe, truth.Of(p.mayHold(base, file)))
	case file.Tree && !file.Listed:
		return min(truth.Maybe, truth.Of(call.Within(base, file.Name) || inside && p.reachesBelow(name)))
	}
	return truth.No
}

// holds is matches, where naming a folder stands for all that is in it.
func (p *pathPattern) holds(name string) bool {
	if p.rest == nil {
		return true
	}
	for p.named && !p.matches(name) && strings.Contains(name, "/") {
		name = name[:strings.LastIndexByte(name, '/')]
	}
	return p.matches(name)
}

// reachesBelow reports whether the pattern is deep enough to match inside a folder.
func (p *pathPattern) reachesBelow(folder string) bool {
	rest := p.rest.String()
	return strings.Contains(rest, "**") || strings.Count(rest, "/") > strings.Count(folder, "/")
}

// mayHold reports whether the known start and end of an open path leave room
// for a match. Its stars may stand for several folders.
func (p *pathPattern) mayHold(base string, file call.Path) bool {
	start := ""
	if path.IsAbs(file.Name) {
		start, _, _ = strings.Cut(file.Name, "*")
	}
	if !call.Within(start, base) && !strings.HasPrefix(base, start) {
		return false
	}
	if p.named || p.whole || file.Tree && !file.Listed {
		return true
	}
	end := func(s string) string { return s[strings.LastIndexAny(s, wildcards)+1:] }
	ours, theirs := end(p.rest.String()), end(file.Name)
	return strings.HasSuffix(ours, theirs) || strings.HasSuffix(theirs, ours)
}
