package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// Vitals is what a process takes of the machine.
type Vitals struct {
	ResidentMB, PeakMB float64
	PrivateMB          float64 // resident, less the program's own file
	Descriptors        int
	Sockets            int           // of those
	CPU                time.Duration // so far
}

// Vitals measures a process. It skips the test on a system with no /proc.
func (r *Rig) Vitals(pid int) (v Vitals) {
	r.tb.Helper()
	if runtime.GOOS != "linux" {
		r.tb.Skip("this reads /proc")
	}
	dir := fmt.Sprint("/proc/", pid)
	status, err := os.ReadFile(dir + "/status")
	r.Must(err)
	for name, megabytes := range map[string]*float64{"VmRSS": &v.ResidentMB, "VmHWM": &v.PeakMB, "RssAnon": &v.PrivateMB} {
		kibibytes, err := strconv.Atoi(string(regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(status)[1]))
		r.Must(err)
		*megabytes = float64(kibibytes) * 1024 / 1e6
	}
	open, err := os.ReadDir(dir + "/fd")
	r.Must(err)
	v.Descriptors = len(open)
	for _, descriptor := range open {
		if target, _ := os.Readlink(dir + "/fd/" + descriptor.Name()); strings.HasPrefix(target, "socket:") {
			v.Sockets++
		}
	}
	threads, err := filepath.Glob(dir + "/task/*/schedstat")
	r.Must(err)
	for _, name := range threads {
		var nanoseconds int64
		if text, err := os.ReadFile(name); err == nil { // or else the thread has ended
			_, _ = fmt.Sscan(string(text), &nanoseconds)
		}
		v.CPU += time.Duration(nanoseconds)
	}
	return v
}
