package rig

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

// racing reports whether the tests are built with the race detector. The programs then are too.
func racing() bool {
	info, _ := debug.ReadBuildInfo()
	return info != nil && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// watchForRaces fails the test, once it is over, if one of its programs has reported a race.
func (r *Rig) watchForRaces(dir string) {
	if !racing() {
		return
	}
	reports := filepath.Join(dir, "race")
	r.Env = append(r.Env, "GORACE=atexit_sleep_ms=0 log_path='"+reports+"'")
	r.tb.Cleanup(func() {
		names, _ := filepath.Glob(reports + ".*")
		for _, name := range append(names, r.Home.Log()) { // a broker that a hook starts gets no variables
			if text, _ := os.ReadFile(name); strings.Contains(string(text), "DATA RACE") {
				r.tb.Errorf("%s", text)
			}
		}
	})
}
