// Package grant turns one approval into a rule for the calls like it.
//
// A rule is made from the parsed call, never from its text, so it cannot hold a
// shell keyword or a second command. It is as narrow as is still useful, and
// covers no more effects than the call that it was made from.
package grant

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/describe"
	"agentboard/internal/program"
)

// A Scope says whom a grant covers, and for how long. All stay in one project.
type Scope string

// The scopes.
const (
	Once    Scope = "once" // no grant
	Agent   Scope = "agent"
	Hour    Scope = "hour"
	Project Scope = "project"
)

// Life returns how long a grant lasts, 0 for until it is revoked, and false if
// s makes no grant.
func (s Scope) Life() (time.Duration, bool) {
	life, ok := map[Scope]time.Duration{Agent: 24 * time.Hour, Hour: time.Hour, Project: 0}[s]
	return life, ok
}

// A Rule is what a grant covers. It has a Command, a Path, or a Tool.
type Rule struct {
	Command []string `json:"command,omitempty"` // with its variables, leading flags and any wrapper that matters
	Path    string   `json:"path,omitempty"`    // relative if in the project; a folder ends in /
	Tool    string   `json:"tool,omitempty"`
	Host    string   `json:"host,omitempty"` // of a WebFetch

	Exact   bool         `json:"exact,omitempty"` // nothing may follow the command
	Effects call.Effects `json:"effects"`
	Outside []string     `json:"outside,omitempty"` // what the command may use outside the project

	Dirs    []string `json:"dirs,omitempty"`    // where it may run; anywhere in the project if empty
	Writes  []string `json:"writes,omitempty"`  // what further arguments may make it write, each like Path
	Routine bool     `json:"routine,omitempty"` // only in a form that loses nothing and skips no checks
}

// String says in full what the rule covers.
func (r Rule) String() string {
	switch {
	case r.Host != "":
		return "WebFetch from " + r.Host
	case r.Tool != "":
		return r.Tool + " with any arguments"
	case strings.HasSuffix(r.Path, "/"):
		return "writing any file under " + r.Path
	case r.Path != "" && r.Effects.Has(call.Write):
		return "writing " + r.Path
	case r.Path != "":
		return "reading " + r.Path
	}
	words := make([]string, len(r.Command))
	for i, word := range r.Command {
		words[i] = quote(word)
	}
	if !r.Exact {
		words = append(words, "…")
	}
	text := fmt.Sprintf("%s (%s)", strings.Join(words, " "), r.Effects)
	if r.Routine {
		text += ", in its routine forms"
	}
	if len(r.Dirs) > 0 && !slices.Equal(r.Dirs, []string{"./"}) {
		text += ", run in " + strings.Join(r.Dirs, " or ")
	}
	if len(r.Writes) > 0 {
		text += ", writing only " + strings.Join(r.Writes, ", ")
	}
	if len(r.Outside) > 0 {
		text += ", also using " + strings.Join(r.Outside, ", ")
	}
	return text
}

// quote writes a word as a person would, who puts no quotes around NAME=value.
func quote(word string) string {
	pieces := strings.Split(word, "=")
	for i, piece := range pieces {
		if piece != "" || word == "" {
			pieces[i], _ = syntax.Quote(piece, syntax.LangBash) // fails only on a NUL, which no rule has
		}
	}
	return strings.Join(pieces, "=")
}

// A Place is the project that a call is made in.
type Place struct {
	Root  string // with its links resolved; empty if there is none to stay inside
	Files call.Files
}

// Covers reports whether the rule allows one part of a call.
func (r Rule) Covers(c call.Call, part call.Part, at Place) bool {
	switch {
	case refuses(c, part) != "" || !part.Effects.Only(r.Effects|call.Read):
		return false
	case r.Tool != "":
		return r.Tool == c.Tool && r.Host == hostOf(c) && at.keepsTo(part, nil)
	case r.Path != "":
		return len(part.Words) == 0 && len(part.Paths) > 0 && !slices.ContainsFunc(part.Paths, func(p call.Path) bool { return !at.reaches(r.Path, p) })
	}
	words := part.InFull()
	return len(r.Command) > 0 && len(words) >= len(r.Command) && slices.Equal(words[:len(r.Command)], r.Command) &&
		(!r.Exact || len(words) == len(r.Command)) && r.runsWhereGranted(part, at) && r.writesAsGranted(part, at) && at.keepsTo(part, r.Outside)
}

func (r Rule) runsWhereGranted(part call.Part, at Place) bool {
	dirs := at.dirsOf(part)
	return len(dirs) > 0 && (len(r.Dirs) == 0 || !slices.ContainsFunc(dirs, func(dir string) bool { return !slices.Contains(r.Dirs, dir) }))
}

// writesAsGranted reports whether further arguments keep to the work that was approved.
func (r Rule) writesAsGranted(part call.Part, at Place) bool {
	if r.Exact || r.Routine {
		return r.Exact || part.Routine
	}
	return !slices.ContainsFunc(part.Paths, func(p call.Path) bool {
		return p.Access.Has(call.Write) && at.holds(p) && !slices.ContainsFunc(r.Writes, func(name string) bool { return at.reaches(name, p) })
	})
}

// reaches reports whether a path is the file that a rule names, or in its folder.
func (at Place) reaches(name string, p call.Path) bool {
	granted := name
	if !path.IsAbs(granted) {
		if granted = path.Join(at.Root, granted); !at.holds(p) {
			return false
		}
	}
	return !p.Open && (p.Name == granted && !p.Tree || strings.HasSuffix(name, "/") && call.Within(p.Name, granted))
}

// refuses says why no grant can cover a part, or returns "".
func refuses(c call.Call, part call.Part) string {
	switch {
	case part.Destructive, !describe.IsHostTool(c.Tool) && describe.SoundsDestructive(c.Tool):
		return "it can lose data for good"
	case part.Altered:
		return "a variable or a flag changes what it runs"
	case part.Fed && part.Effects.Has(call.Exec|call.Unknown):
		return "what it does depends on its input"
	case slices.ContainsFunc(part.Wrappers, call.Elevates):
		return "it runs as another user"
	}
	return ""
}

func hostOf(c call.Call) string {
	if c.Tool != "WebFetch" {
		return ""
	}
	text := c.Fields().GetString("url")
	address, err := url.Parse(text)
	if err != nil || address.User != nil || strings.Contains(text, `\`) { // where parsers disagree
		return ""
	}
	return strings.ToLower(address.Host)
}

// holds reports whether a path is in the project, and not in git's own folder.
func (at Place) holds(p call.Path) bool {
	return !p.Open && call.Within(p.Name, at.Root) && !strings.Contains(strings.ToLower(p.Name[len(at.Root):])+"/", "/.git/")
}

// keepsTo reports whether a part strays to none but the given paths.
func (at Place) keepsTo(part call.Part, outside []string) bool {
	return !slices.ContainsFunc(at.strays(part), func(p call.Path) bool { return p.Open || !slices.Contains(outside, p.Name) })
}

// strays returns what a part may change, run or send outside the project.
func (at Place) strays(part call.Part) []call.Path {
	return slices.DeleteFunc(slices.Clone(part.Paths), func(p call.Path) bool {
		return at.holds(p) || !p.Access.Has(call.Write|call.Delete) && !part.Effects.Has(call.Unknown|call.Network|call.Build|call.Secret)
	})
}

// dirsOf returns the project's folders that a part may run in, and none if it may
// run anywhere else.
func (at Place) dirsOf(part call.Part) (dirs []string) {
	for _, dir := range part.Dirs {
		if !path.IsAbs(dir) || program.IsOpen(dir) {
			return nil
		}
		if dir = at.Files.Resolve(dir); !call.Within(dir, at.Root) {
			return nil
		}
		dirs = append(dirs, at.relative(dir)+"/")
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func (at Place) relative(name string) string { return path.Clean("./" + name[len(at.Root):]) }
