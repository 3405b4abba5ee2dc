package describe

import (
	"os"
	"path/filepath"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/disk"
	"agentboard/internal/home"
)

func TestABackupsSettingsAreSecrets(t *testing.T) {
	backup := home.Dir(t.TempDir())
	if err := os.WriteFile(backup.Database(), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		backup.Database(): true,
		filepath.Join(string(backup), "config.json"):    true,
		filepath.Join(backup.LastGood(), "config.json"): true,
		filepath.Join(string(backup), "models.json"):    false,
		filepath.Join(t.TempDir(), "config.json"):       false,
	} {
		if got := HoldsSecrets(call.Path{Name: name}, Env{Home: "/home/user", Files: disk.Files{}}); got != want {
			t.Errorf("%s: got %t, want %t", name, got, want)
		}
	}
}
