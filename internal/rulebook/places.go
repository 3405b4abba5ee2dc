package rulebook

import (
	"path/filepath"
	"slices"

	"agentboard/internal/config"
	"agentboard/internal/disk"
	"agentboard/internal/guard"
	"agentboard/internal/settings"
)

// placesWithFlows adds the files of decision flows to what the guards protect,
// since whoever edits those edits the gate. With none in use it looks at no file.
func (b *Book) placesWithFlows(user *config.Snapshot) guard.Places {
	s := &user.Settings
	if b.options.Flows.File == "" && len(s.Flows.Backends) == 0 && s.Flows.FlowsDir+s.Flows.SignalsDir+s.Flows.CapabilitiesDir == "" && s.Risk.Mode == settings.RiskOff {
		return b.places
	}
	flows, places := b.flows.Current(user), b.places
	places.Rules = slices.Clip(places.Rules)
	for _, path := range []string{flows.FlowsDir, flows.SignalsDir, flows.CapabilitiesDir, flows.File, b.flows.Dotenv()} {
		if path != "" && filepath.Dir(path) != string(b.options.Home) { // the home has a guard of its own
			places.Rules = append(places.Rules, disk.Files{}.Resolve(path))
		}
	}
	return places
}
