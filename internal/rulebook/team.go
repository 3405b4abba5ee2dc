package rulebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"agentboard/internal/config"
	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/judge"
	"agentboard/internal/policy"
	"agentboard/internal/program"
	"agentboard/internal/settings"
)

// Terms are what a team's server tells a machine to judge by.
type Terms struct {
	Name  string   `json:"name"` // of the machine
	Role  string   `json:"role,omitempty"`
	Units []string `json:"units,omitempty"`

	Files      config.Sources `json:"files"` // the policy, and the programs that it is read with
	Settings   settings.Team  `json:"settings"`
	Halted     bool           `json:"halted,omitempty"`
	Unreliable bool           `json:"unreliable,omitempty"`
	TooNew     bool           `json:"too_new,omitempty"` // the machine cannot read the server's files, and has kept older ones
}

// After returns the terms that follow a machine's last. Files that cannot be relied on
// never replace good ones: those stay in force, and every effect asks on top.
func (t Terms) After(last Terms) Terms {
	switch {
	case last.Name == "":
	case t.Unreliable:
		t.Files, t.Settings = last.Files, last.Settings
	case readTeamFiles(t.Files).Unreliable:
		t.Files, t.TooNew = last.Files, true
	}
	return t
}

// A Membership is a machine's tie to a team's server. Its token is kept apart.
type Membership struct {
	URL   string `json:"url"`
	CA    string `json:"ca,omitempty"` // certificates to trust, as PEM
	From  int64  `json:"from"`         // the first entry of the log that is the team's business
	Terms Terms  `json:"terms"`
}

// ReadMembership returns a home's, or nil.
func ReadMembership(dir home.Dir) (*Membership, error) {
	data, err := os.ReadFile(dir.Team())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	m := new(Membership)
	if err == nil {
		err = json.Unmarshal(data, m)
	}
	if err != nil || m.URL == "" {
		return nil, fmt.Errorf("%s cannot be read (run agentboard join again)", dir.Team())
	}
	return m, nil
}

// Join brings a team's terms into force, and keeps them for when there is no broker or no link.
func (b *Book) Join(m *Membership) error {
	b.team.Store(m.Terms.layer())
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return disk.WriteFile(b.options.Home.Team(), data, 0o600)
}

// Leave takes them out of force.
func (b *Book) Leave() error {
	if err := os.Remove(b.options.Home.Team()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	b.team.Store(nil)
	return nil
}

// Team returns the layer of the server that this machine has joined, or nil.
func (b *Book) Team() *judge.Team { return b.team.Load() }

// readTeam is called once. While a broker runs, only the server changes the terms.
func readTeam(dir home.Dir) *judge.Team {
	switch m, err := ReadMembership(dir); {
	case dir == "":
	case err != nil:
		return &judge.Team{Policy: policy.Empty(), Programs: program.Builtin(), Unreliable: err.Error()}
	case m != nil:
		return m.Terms.layer()
	}
	return nil
}

func (t Terms) layer() *judge.Team {
	files := readTeamFiles(t.Files)
	layer := &judge.Team{Role: t.Role, Units: t.Units, Policy: files.Policy, Programs: files.Programs, Settings: t.Settings, Halted: t.Halted}
	if t.Unreliable {
		layer.Unreliable = "a file on the team's server is broken"
	} else if files.Unreliable || t.TooNew {
		layer.Unreliable = "this version cannot read the team's policy (upgrade agentboard)"
	}
	return layer
}

// withTeam adds the team's layer, which shadow mode would only record.
func (b *Book) withTeam(rules judge.Rules) judge.Rules {
	if rules.Team = b.Team(); rules.Team != nil && rules.Settings.Mode == settings.Shadow {
		rules.Settings.Mode = settings.Tighten
	}
	return rules
}
