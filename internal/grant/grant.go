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
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/describe"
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
	Command []string `json:"command,omitempty"` // with any wrapper that matters
	Path    string   `json:"path,omitempty"`    // relative if in the project; a folder ends in /
	Tool    string   `json:"tool,omitempty"`
	Host    string   `json:"host,omitempty"` // of a WebFetch

	Exact   bool         `json:"exact,omitempty"` // nothing may follow the command
	Effects call.Effects `json:"effects"`
	Outside []string     `json:"outside,omitempty"` // what the command may use outside the project
}

// String says in full what the rule covers.
func (r Rule) String() string {
	switch {
	case r.Host != "":
		return "WebFetch from " + r.Host
	case r.Tool != "":
		return r.Tool + " with any arguments"
	case r.Path == "./":
		return "writing any file in the project"
	case strings.HasSuffix(r.Path, "/"):
		return "writing any file under " + r.Path
	case r.Path != "" && r.Effects.Has(call.Write):
		return "writing " + r.Path
	case r.Path != "":
		return "reading " + r.Path
	}
	words := make([]string, len(r.Command))
	for i, word := range r.Command {
		words[i], _ = syntax.Quote(word, syntax.LangBash) // fails only on a NUL, which no rule has
	}
	if !r.Exact {
		words = append(words, "…")
	}
	text := fmt.Sprintf("%s (%s)", strings.Join(words, " "), r.Effects)
	if len(r.Outside) > 0 {
		text += ", also using " + strings.Join(r.Outside, ", ")
	}
	return text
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
		return len(part.Words) == 0 && len(part.Paths) > 0 && !slices.ContainsFunc(part.Paths, func(p call.Path) bool { return !r.holds(p, at) })
	}
	words := commandOf(part)
	return len(r.Command) > 0 && len(words) >= len(r.Command) && slices.Equal(words[:len(r.Command)], r.Command) &&
		(!r.Exact || len(words) == len(r.Command)) && at.runsInside(part) && at.keepsTo(part, r.Outside)
}

func (r Rule) holds(p call.Path, at Place) bool {
	granted := r.Path
	if !path.IsAbs(granted) {
		if granted = path.Join(at.Root, granted); !at.holds(p) {
			return false
		}
	}
	return !p.Open && (p.Name == granted && !p.Tree || strings.HasSuffix(r.Path, "/") && call.Within(p.Name, granted))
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

// commandOf keeps the wrappers of a part that is not understood, since with
// xargs or npx they may be what decides.
func commandOf(part call.Part) []string {
	if len(part.Words) == 0 || !part.Effects.Has(call.Exec|call.Unknown) {
		return part.Words
	}
	wrappers := slices.DeleteFunc(slices.Clone(part.Wrappers), func(w string) bool {
		return slices.Contains([]string{"timeout", "time", "nice", "nohup", "env", "command"}, w)
	})
	return append(strings.Fields(strings.Join(wrappers, " ")), part.Words...)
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

func (at Place) runsInside(part call.Part) bool {
	return len(part.Dirs) > 0 && !slices.ContainsFunc(part.Dirs, func(dir string) bool {
		return !path.IsAbs(dir) || strings.ContainsFunc(dir, unicode.IsControl) || !call.Within(at.Files.Resolve(dir), at.Root)
	})
}
