package e2e

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"testing"

	"agentboard/internal/rig"
)

// BenchmarkVerify runs audit verify on a million entries, with a checkpoint after
// each thousand: as an export, and as the home holds them with the default retention.
func BenchmarkVerify(b *testing.B) {
	r := rig.New(b)
	writeHistory(b, r, 1_000_000)
	export, err := os.Create(b.TempDir() + "/export.log")
	r.Must(err)
	cmd := r.Command("audit", "export")
	cmd.Stdout = export
	r.Must(errors.Join(cmd.Run(), export.Close()))
	for name, file := range map[string]string{"export": export.Name(), "home": ""} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				cmd := r.Command("audit", "verify", file)
				r.Must(cmd.Run())
				peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
				if runtime.GOOS != "darwin" {
					peak *= 1024
				}
				b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
				b.ReportMetric(peak/1e6, "peak-MB")
			}
		})
	}
}
