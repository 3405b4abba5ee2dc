package operator

import (
	"slices"
	"strings"

	"agentboard/internal/store"
)

// A Kind says what a token is for.
type Kind string

// The kinds. The empty one is a caller that nobody has named.
const (
	Operator Kind = "operator" // decides
	Viewer   Kind = "viewer"   // only looks
	Agent    Kind = "agent"    // reports and asks
	Worker   Kind = "worker"   // an agent that may also enlist task workers

	// Process is one enlisted worker, named by its id. No token of this kind is issued by hand.
	Process Kind = "process"
)

// An Identity is who is calling. The zero Identity is nobody.
type Identity struct {
	ID    string   `json:"id"` // of the named token; empty for the administrator
	Name  string   `json:"name"`
	Kind  Kind     `json:"kind"`
	Role  string   `json:"role"`  // an agent's, for the policy
	Units []string `json:"units"` // none means all
	Admin bool     `json:"admin"`
}

// Administrator returns the identity of whoever runs the broker, under the name that the log gives them.
func Administrator(name string) Identity { return Identity{Name: name, Kind: Operator, Admin: true} }

func holderOf(t *store.Token) Identity {
	if t == nil || t.Expired(store.Now()) {
		return Identity{}
	}
	return Identity{ID: t.ID, Name: t.Name, Kind: Kind(t.Kind), Role: t.Role, Units: t.Units}
}

// Known reports whether the caller is anybody.
func (id Identity) Known() bool { return id.Kind != "" }

// Named reports whether the caller holds a named token, or a login derived from one.
func (id Identity) Named() bool { return id.ID != "" }

// Limited reports whether the caller is confined to some units.
func (id Identity) Limited() bool { return len(id.Units) > 0 }

// Sees reports whether a unit is the caller's business. What has no unit is only that of callers with no limit.
func (id Identity) Sees(unit string) bool { return !id.Limited() || slices.Contains(id.Units, unit) }

// Unit returns the unit of an agent that claims one. A named token's agents can
// only choose among its units, and have none if it has none.
func (id Identity) Unit(claimed string) string {
	switch {
	case !id.Named(), slices.Contains(id.Units, claimed):
		return claimed
	case id.Limited():
		return id.Units[0]
	}
	return ""
}

// Sid returns the id under which one of the caller's agents is kept. A named token's
// sessions end in @NAME, so a subagent is SESSION@NAME/AGENT and stays in its session.
func (id Identity) Sid(claimed string) string {
	if !id.Named() {
		return claimed
	}
	session, _, _ := strings.Cut(claimed, "/")
	return session + "@" + id.Name + claimed[len(session):]
}

// Owns reports whether [Identity.Sid] could have returned sid.
func (id Identity) Owns(sid string) bool {
	session, _, _ := strings.Cut(sid, "/")
	return !id.Named() || strings.HasSuffix(session, "@"+id.Name)
}
