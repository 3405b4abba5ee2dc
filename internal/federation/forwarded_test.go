package federation

import (
	"math"
	"testing"

	"agentboard/internal/home"
	"agentboard/internal/settings"
)

func TestOnlyWhatEveryCopyHasCountsAsForwarded(t *testing.T) {
	dir, both := home.Dir(t.TempDir()), settings.Forward{Name: "lab", Dir: "/mnt/audit", URL: "https://audit.example"}
	if got := Forwarded(dir, settings.Forward{}); got != math.MaxInt64 {
		t.Errorf("with no destination: got %d", got)
	}
	must(t, saveJSON(progressFile(dir, ToDir), Progress{To: Route{ToDir, both}.String(), Entries: 9}))
	collector := Route{ToURL, both}.String()
	for p, want := range map[Progress]int64{
		{To: collector, Entries: 5}:                5,
		{To: collector, Entries: 12}:               9,
		{To: collector, Entries: 5, Error: "fork"}: 0,
		{To: "the one before", Entries: 5}:         0,
	} {
		must(t, saveJSON(progressFile(dir, ToURL), p))
		if got := Forwarded(dir, both); got != want {
			t.Errorf("%v: got %d, want %d", p, got, want)
		}
	}
}
