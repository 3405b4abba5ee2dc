package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"agentboard/internal/policy"
)

// The names of files among [Sources].
const (
	configName  = "config.json"
	policyName  = "policy.json"
	programsDir = "programs/"
)

// Sources is the text of some files, by their usual names in a folder. The
// encoding and line endings that they were saved with are gone.
type Sources map[string]string

// Names returns the names in order.
func (s Sources) Names() []string { return slices.Sorted(maps.Keys(s)) }

// Hash identifies the exact content.
func (s Sources) Hash() string {
	h := sha256.New()
	for _, name := range s.Names() {
		_, _ = fmt.Fprintf(h, "%d:%s%d:%s", len(name), name, len(s[name]), s[name])
	}
	return hex.EncodeToString(h.Sum(nil))
}

// Over returns the snapshot of sources from a folder, with their settings and
// programs laid over base's. Its policy is theirs alone.
func (s Sources) Over(base *Snapshot, folder string) *Snapshot {
	over := &Snapshot{Settings: base.Settings, Policy: policy.Empty(), Prices: base.Prices, Programs: base.Programs, Sources: s}
	for _, name := range s.Names() {
		use := map[string]parser{configName: over.useConfig, policyName: over.usePolicy}[name]
		if strings.HasPrefix(name, programsDir) {
			use = over.usePrograms
		}
		if use != nil {
			over.Problems = append(over.Problems, use(folder+"/"+name, []byte(s[name]))...)
		}
	}
	over.Unreliable = over.Problems.Err() != nil
	return over
}

// HasSettings reports whether the sources' folder holds more than a policy.
func (s Sources) HasSettings() bool {
	return slices.ContainsFunc(s.Names(), func(name string) bool { return name != policyName && !strings.HasPrefix(name, Beside) })
}
