package e2e

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/ledger"
	"agentboard/internal/rig"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// BenchmarkVerify runs audit verify on a million entries, with a checkpoint after
// each thousand: as an export, and as the home holds them with the default retention.
func BenchmarkVerify(b *testing.B) {
	r := rig.New(b)
	r.Must(r.Home.Prepare())
	s, err := store.Open(r.Home.Database(), new(bus.Bus))
	r.Must(err)
	keeper := ledger.NewKeeper(r.Home, s, rulebook.Open(rulebook.AtHome(r.Home, "")), "", slog.Default())
	for i := range 1000 {
		r.Must(s.Update(func(tx *store.Tx) (err error) {
			for j := range 999 {
				command := fmt.Sprintf("grep -rn \"name%d\" src/module%d", j, i)
				err = errors.Join(err, tx.Record(audit.Entry{
					Event: audit.Call, Decision: call.Allow, Source: "preset", Rule: "careful", Reason: "it only reads inside the project",
					Tool: "Bash", Summary: "Bash — command=" + command, Detail: command, PayloadHash: canon.Hash("Bash", command), Effects: call.Read,
					Sid: fmt.Sprintf("3f2a9c1e-0000-4000-8000-%012d", i), Kind: "implementer", Model: "claude-sonnet-4-5", Unit: "Engineering",
					Project: "/home/user/project",
				}))
			}
			return err
		}))
		_, err := keeper.Checkpoint()
		r.Must(err)
	}
	ctx, stop := context.WithCancel(b.Context())
	stopped := make(chan struct{})
	go func() { defer close(stopped); keeper.Run(ctx) }()
	r.Must(s.Update(func(tx *store.Tx) error { return tx.Record(audit.Entry{}) }))
	for start := int64(0); start < 780_000; time.Sleep(time.Second) {
		start, err = s.Read().ChainStart()
		r.Must(err)
	}
	stop()
	<-stopped
	r.Must(s.Close())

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
