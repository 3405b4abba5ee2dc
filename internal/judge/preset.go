package judge

import (
	"cmp"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/describe"
	"agentboard/internal/fnmatch"
	"agentboard/internal/settings"
)

// preset judges a part that no guard or rule speaks of.
func (h *hearing) preset(part call.Part) (call.Verdict, string) {
	why := cmp.Or(part.Why, "its effects are "+part.Effects.String())
	following := h.Settings.Preset == settings.Follow
	_, isShell := h.call.Command()
	foreign := !describe.IsHostTool(h.call.Tool)
	switch {
	case foreign && !following && h.byDefault(part) == call.Deny:
		return call.Deny, "no rule covers this tool, and the policy's default is deny"
	case part.Destructive || part.Effects.Has(call.Secret):
		return call.Ask, why
	case following:
		return call.Pass, "left to the host"
	case part.OnlyReads() && isShell && part.Effects.Only(call.Read) && h.inProject(part):
		return call.Allow, "it only reads inside the project"
	case part.OnlyReads():
		return call.Pass, "it changes nothing"
	case foreign && (h.gated(h.Settings.GatedTools) || h.gated(h.Project.AlsoGated)):
		return call.Ask, h.call.Tool + " is in gated_tools"
	case foreign && h.byDefault(part) == call.Allow && h.call.Tool != "PowerShell":
		return call.Allow, "no rule covers this tool, and the policy's default is allow"
	case foreign:
		return call.Ask, "no rule covers this tool"
	}
	gated, everyday := h.gated(h.Settings.GatedTools), h.Settings.Preset == settings.Standard && h.everyday(part)
	switch {
	case gated && everyday:
		return call.Allow, "it is everyday work inside the project"
	case gated, h.gated(h.Project.AlsoGated) && !everyday:
		return call.Ask, why
	}
	return call.Pass, h.call.Tool + " is not in gated_tools"
}

func (h *hearing) gated(tools []string) bool {
	return slices.ContainsFunc(tools, func(text string) bool {
		if !strings.ContainsAny(text, "*?[") {
			return text == h.call.Tool || text == call.Family(h.call.Tool)
		}
		pattern := fnmatch.Compile(text)
		return pattern.Match(h.call.Tool) || pattern.Match(call.Family(h.call.Tool))
	})
}

// inProject reports whether everything that a part touches is in the project.
func (h *hearing) inProject(part call.Part) bool {
	return h.project != "" && !slices.ContainsFunc(part.Paths, func(p call.Path) bool {
		return p.Open || !call.Within(p.Name, h.project)
	})
}

// everyday reports whether a part is an edit inside the project, a build, or
// local git work that loses nothing.
func (h *hearing) everyday(part call.Part) bool {
	// A session in the home folder or above has no project to stay inside.
	if h.project == "" || call.Within(h.Machine.Home, h.project) {
		return false
	}
	changed := 0
	for _, p := range part.Paths {
		if !p.Access.Has(call.Write | call.Delete) {
			continue
		}
		inside := strings.ToLower(strings.TrimPrefix(p.Name, h.project)) + "/"
		if p.Open || !call.Within(p.Name, h.project) || strings.Contains(inside, "/.git/") {
			return false
		}
		changed++
	}
	switch {
	case part.Effects.Has(call.Unknown | call.Network):
		return false
	case part.Routine && part.Head == nil:
		// Whatever git add is given, it lists nothing outside the repository that it runs in.
		part.Paths = slices.DeleteFunc(slices.Clone(part.Paths), func(p call.Path) bool { return p.Open && p.Listed })
		return h.inProject(part)
	case part.Routine || part.Effects.Has(call.Build) && part.Effects.Only(call.Build|call.Read|call.Write):
		return h.inProject(part)
	}
	return changed > 0 && part.Effects.Only(call.Read|call.Write)
}
