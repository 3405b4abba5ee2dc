package e2e

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"agentboard/internal/rig"
	"agentboard/internal/store"
)

// A run is a program that was started as a host starts a hook: with pipes.
type run struct {
	process *os.Process
	output  *os.File
}

func startRun(r *rig.Rig, program string, input []byte, env ...string) run {
	stdin, feed, err := os.Pipe()
	r.Must(err)
	output, stdout, err := os.Pipe()
	r.Must(err)
	_, err = feed.Write(input)
	r.Must(err)
	r.Must(feed.Close())
	process, err := os.StartProcess(program, []string{program, "PreToolUse"}, &os.ProcAttr{
		Env: slices.Concat(r.Env, env), Files: []*os.File{stdin, stdout, os.Stderr},
	})
	r.Must(err)
	r.Must(stdin.Close())
	r.Must(stdout.Close())
	return run{process, output}
}

func (p run) wait(r *rig.Rig) string {
	defer p.output.Close()
	output, err := io.ReadAll(p.output)
	r.Must(err)
	_, err = p.process.Wait()
	r.Must(err)
	return string(output)
}

const benchSession = "9e5ee62c-ffca-410a-8bb0-4b42ff31f6ea"

func hookInput(r *rig.Rig, call fields) []byte {
	input, err := json.Marshal(rig.With(call,
		"session_id", benchSession, "cwd", r.Project, "hook_event_name", "PreToolUse",
		"transcript_path", r.UserHome+"/.claude/projects/project/"+benchSession+".jsonl",
		"permission_mode", "default", "tool_use_id", "toolu_5f4bd891_003"))
	r.Must(err)
	return input
}

func percentile(times []time.Duration, p int) float64 {
	slices.Sort(times)
	return float64(times[(len(times)-1)*p/100]) / float64(time.Millisecond)
}

func chainLength(r *rig.Rig) int64 {
	s, err := store.OpenReadOnly(r.Home.Database())
	r.Must(err)
	length, err := s.Read().ChainLength()
	r.Must(errors.Join(err, s.Close()))
	return length
}

// BenchmarkHook times the whole hook, from its start to its exit, with a broker
// that judges and records the call. An empty Go program runs between each two.
func BenchmarkHook(b *testing.B) { timeHooks(b, rig.Start(b)) }

func timeHooks(b *testing.B, r *rig.Rig) {
	empty := filepath.Join(rig.Build(b, "", "./e2e/testdata/empty"), "empty")
	for name, call := range map[string]fields{
		"shell": rig.Bash("git status && grep -rn TODO src | head -20"),
		"read":  rig.Tool("Read", fields{"file_path": "src/main.go"}),
	} {
		b.Run(name, func(b *testing.B) {
			before := chainLength(r)
			input, times := hookInput(r, call), map[string][]time.Duration{}
			hook, launcher := filepath.Join(r.Bin, "agentboard-hook"), filepath.Join(r.Bin, "../hooks/launch")
			for b.Loop() {
				for range 500 {
					for _, program := range []string{empty, hook, launcher} {
						start := time.Now()
						startRun(r, program, input).wait(r)
						times[program] = append(times[program], time.Since(start))
					}
				}
			}
			equal(b, "every call is recorded", chainLength(r)-before >= int64(2*len(times[hook])), true)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(times[empty], 50), "empty-ms")
			b.ReportMetric(percentile(times[hook], 50), "hook-ms")
			b.ReportMetric(percentile(times[hook], 50)/percentile(times[empty], 50), "times-empty")
			b.ReportMetric(percentile(times[launcher], 50)/percentile(times[empty], 50), "times-with-launcher")
		})
	}
}
