package rulebook

import (
	"cmp"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"agentboard/internal/config"
	"agentboard/internal/judge"
	"agentboard/internal/policy"
	"agentboard/internal/project"
	"agentboard/internal/quota"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// maxProjects is how many projects' files are kept loaded.
const maxProjects = 256

// A shelf holds one project's files as they are, and the rules last made of them.
type shelf struct {
	project.Project
	loader *config.Loader

	user, current *config.Snapshot // what rules was made of
	trust         *store.Trust
	rules         judge.Rules
}

// SetTrusts says which versions of projects' files an operator has trusted.
func (b *Book) SetTrusts(trusts []*store.Trust) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.trusts = make(map[string]*store.Trust)
	for _, trust := range trusts {
		b.trusts[trust.Project] = trust
	}
}

func (b *Book) shelfOf(p project.Project) *shelf {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.shelves[p.Folder()]
	if s == nil || s.Key != p.Key {
		if len(b.shelves) >= maxProjects {
			clear(b.shelves)
		}
		paths := config.HomePaths(p.Folder())
		paths.Prices = "" // a project does not say what its own work costs
		s = &shelf{Project: p, loader: config.NewLoader(paths, b.keep)}
		b.shelves[p.Folder()] = s
	}
	return s
}

// current returns the project's files as they are now. Most projects have
// none, and then one look at the folder is enough.
func (b *Book) current(s *shelf) *config.Snapshot {
	b.mu.Lock()
	last := s.current
	b.mu.Unlock()
	if last != nil && len(last.Sources)+len(last.Problems) == 0 && !s.HasFolder() {
		return last
	}
	return s.loader.Current()
}

func (b *Book) inProject(user *config.Snapshot, p project.Project) judge.Rules {
	s := b.shelfOf(p)
	current := b.current(s)
	b.mu.Lock()
	defer b.mu.Unlock()
	if trust := b.trusts[p.Key]; s.user != user || s.current != current || s.trust != trust {
		s.user, s.current, s.trust = user, current, trust
		s.rules = b.layered(s)
	}
	return s.rules
}

func (b *Book) layered(s *shelf) judge.Rules {
	rules := b.rulesOf(s.user)
	rules.Project.Key = s.Key
	trusted, trustedRules := s.user, config.Sources(nil)
	if s.trust != nil {
		trustedRules, _ = config.Sources(s.trust.Files).Split()
		trusted = trustedRules.Over(s.user, s.Folder())
		rules.Settings, rules.Machine.Programs, rules.Project.Trusted = b.overridden(trusted.Settings), trusted.Programs, trusted.Policy
		rules.Unreliable = cmp.Or(rules.Unreliable, broken(trusted))
	}
	untrusted := trusted
	if s.trust == nil || !maps.Equal(trustedRules, s.current.Sources) {
		base := *trusted
		base.Settings.GatedTools = nil
		untrusted = s.current.Sources.Over(&base, s.Folder())
		rules.Project.Untrusted, rules.Project.AlsoGated = untrusted.Policy, untrusted.Settings.GatedTools
	}
	if s.trust == nil {
		// After an edit its allow rules stay, as exceptions to the asks below them.
		rules.Project.Untrusted = untrusted.Policy.Tightening()
		rules.Unreliable = cmp.Or(rules.Unreliable, broken(s.current))
	}
	rules.Quotas = slices.Clip(rules.Quotas)
	for _, p := range []*policy.Policy{rules.Project.Trusted, rules.Project.Untrusted} {
		rules.Quotas = appendQuotas(rules.Quotas, p, s.Key)
	}
	rules.Shown = &untrusted.Settings
	user := s.user.Settings
	rules.Project.AlsoReadOnly = func(agentType string) bool {
		shown, _ := untrusted.Settings.Specialist(agentType)
		_, redefined := trusted.Settings.Specialist(agentType)
		own, _ := user.Specialist(agentType)
		return shown.Role == settings.RoleRead || !redefined && own.Role == settings.RoleRead
	}
	return rules
}

// appendQuotas gives a project's quotas counts of their own. An edited one, which
// is in force beside the trusted one, counts apart again.
func appendQuotas(all []quota.Quota, p *policy.Policy, project string) []quota.Quota {
	if p == nil {
		return all
	}
	for _, q := range p.Quotas {
		q.Owner = project
		switch i := slices.IndexFunc(all, func(other quota.Quota) bool { return other.Owner == project && other.Name == q.Name }); {
		case i < 0:
			all = append(all, q)
		case !reflect.DeepEqual(all[i], q):
			q.Owner += " (edited)"
			all = append(all, q)
		}
	}
	return all
}

// Profiles returns the user's settings, and those of the projects that have been seen.
func (b *Book) Profiles() []settings.Display {
	displays := []settings.Display{b.User().Settings.Display}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, folder := range slices.Sorted(maps.Keys(b.shelves)) {
		if s := b.shelves[folder]; s.current != nil && s.current.Sources.HasSettings() {
			display := s.rules.Shown.Display
			display.Dir = filepath.Dir(folder)
			displays = append(displays, display)
		}
	}
	return displays
}

// A TrustState is how a project's files stand to what was trusted.
type TrustState string

// The states.
const (
	NoFiles   TrustState = "none"
	Untrusted TrustState = "untrusted"
	Trusted   TrustState = "trusted"
	Changed   TrustState = "changed" // since they were trusted
)

// A Standing is a project's files, for an operator to decide on.
type Standing struct {
	Project  string         `json:"project"`
	Folder   string         `json:"folder"`
	State    TrustState     `json:"state"`
	Hash     string         `json:"hash"`
	Files    config.Sources `json:"files"`
	Before   config.Sources `json:"trusted_files,omitempty"` // if they have changed
	Problems []string       `json:"problems"`                // any of which bars trust
	// Waiting says that trusting them would change something.
	Waiting bool `json:"waiting"`
}

// Standing returns how the files of a folder's project stand.
func (b *Book) Standing(dir string) Standing { return b.standing(b.shelfOf(project.Find(dir))) }

func (b *Book) standing(s *shelf) Standing {
	current := s.loader.Current()
	files, unread := config.ProjectTaskFiles(s.Folder())
	maps.Copy(files, current.Sources)
	st := Standing{Project: s.Key, Folder: s.Folder(), Hash: files.Hash(), Files: files, Problems: slices.Concat(current.Problems, unread).Errors()}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch trust := b.trusts[s.Key]; {
	case trust == nil && len(st.Files)+len(st.Problems) == 0:
		st.State = NoFiles
	case trust == nil:
		st.State, st.Waiting = Untrusted, current.Policy.Allows() || st.Files.HasSettings()
	case trust.Hash == st.Hash:
		st.State = Trusted
	default:
		st.State, st.Before, st.Waiting = Changed, trust.Files, true
	}
	return st
}

// Standings returns those of the projects that are trusted or have been seen.
func (b *Book) Standings() []Standing {
	b.mu.Lock()
	shelves, trusts := slices.Collect(maps.Values(b.shelves)), slices.Collect(maps.Values(b.trusts))
	b.mu.Unlock()
	for _, trust := range trusts {
		if !slices.ContainsFunc(shelves, func(s *shelf) bool { return s.Key == trust.Project }) {
			main := filepath.Dir(trust.Folder)
			shelves = append(shelves, b.shelfOf(project.Project{Key: trust.Project, Root: main, Main: main}))
		}
	}
	standings := []Standing{}
	for _, s := range shelves {
		if st := b.standing(s); st.State != NoFiles {
			standings = append(standings, st)
		}
	}
	slices.SortFunc(standings, func(a, b Standing) int { return strings.Compare(a.Folder, b.Folder) })
	return standings
}
