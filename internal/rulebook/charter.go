package rulebook

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"agentboard/internal/config"
	"agentboard/internal/program"
	"agentboard/internal/quota"
	"agentboard/internal/settings"
)

// A Charter is the part of a server's files that binds the whole team. The one in force
// is kept in the database, so that every replica holds machines to the same. It is never changed.
type Charter struct {
	Files    config.Sources `json:"files"` // the policy, and the programs that it is read with
	Settings settings.Team  `json:"settings"`

	quotas []quota.Quota
}

// CharterOf returns the charter in a server's own files.
func CharterOf(user *config.Snapshot) *Charter {
	c := &Charter{Files: config.Sources{}, Settings: user.Settings.Team, quotas: user.Policy.Quotas}
	maps.Copy(c.Files, user.Sources)
	// The other files may hold secrets.
	maps.DeleteFunc(c.Files, func(name, _ string) bool { return name != "policy.json" && !strings.HasPrefix(name, "programs/") })
	return c
}

// ParseCharter reads one as the database has it. For "" it returns nil.
func ParseCharter(body string) (c *Charter, _ error) {
	if body == "" {
		return c, nil
	} else if err := json.Unmarshal([]byte(body), &c); err != nil {
		return nil, fmt.Errorf("read the team's files in the database: %w", err)
	}
	c.quotas = readTeamFiles(c.Files).Policy.Quotas
	return c, nil
}

func readTeamFiles(files config.Sources) *config.Snapshot {
	return files.Over(&config.Snapshot{Programs: program.Builtin()}, "the team's server")
}

// Quotas returns those of its policy.
func (c *Charter) Quotas() []quota.Quota { return c.quotas }

// SetCharter says which is in force.
func (b *Book) SetCharter(c *Charter) { b.charter.Store(c) }

// Charter returns the one in force, which for one person's broker is that of its own files.
func (b *Book) Charter() *Charter {
	if c := b.charter.Load(); c != nil {
		return c
	}
	return CharterOf(b.User())
}
