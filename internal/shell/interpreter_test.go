package shell_test

import (
	"context"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/shell"
	"agentboard/internal/shell/shelltest"
)

type emptyFile struct{}

func (emptyFile) Read([]byte) (int, error)    { return 0, io.EOF }
func (emptyFile) Write(p []byte) (int, error) { return len(p), nil }
func (emptyFile) Close() error                { return nil }

// wouldChangeFiles interprets a command with no program and no file behind it, and
// reports whether it tried to run rm or to write to the file out.
func wouldChangeFiles(command string, patience time.Duration) bool {
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return false
	}
	var tried atomic.Bool
	runner, err := interp.New(
		interp.Env(expand.ListEnviron("HOME="+shelltest.Home)), interp.Dir("/"),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc {
			return func(_ context.Context, args []string) error {
				tried.CompareAndSwap(false, slices.Equal(args, []string{"rm", "out"}))
				return nil
			}
		}),
		interp.OpenHandler(func(_ context.Context, name string, flag int, _ os.FileMode) (io.ReadWriteCloser, error) {
			tried.CompareAndSwap(false, name == "out" && flag&os.O_CREATE != 0)
			return emptyFile{}, nil
		}),
		interp.ReadDirHandler2(func(context.Context, string) ([]fs.DirEntry, error) { return nil, nil }),
	)
	if err != nil {
		panic(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience) // a loop may never end
	defer cancel()
	_ = runner.Run(ctx, script) // only what it tried matters
	return tried.Load()
}

// The interpreter would make real pipes for <( ), and fill the memory for a long number.
var beyondTheInterpreter = regexp.MustCompile(`[<>]\(|\d{4}`)

func FuzzReadsAgainstAnInterpreter(f *testing.F) {
	for _, seed := range []string{
		`echo '$(rm out)' "\$(rm out)" # ; rm out`, "cat <<'E'\n$(rm out)\nE", `x=rm; y=echo; $y $x out`, `f() { echo rm out; }; f \> out`,
		`for c in echo ls; do $c rm out; done`, `echo ${x:-rm} out '>' out 2>&1`, `eval 'echo rm out'`, `a=(echo rm); ${a[0]} out`,
		`[[ a > out ]] && (( 1 > out ))`, `o=/dev/null; p=out; echo >$o`, `{echo,rm} out`, `command -v rm out`, `c=rm; if true; then c=ls; else c=cat; fi; $c out`,
	} {
		f.Add(seed)
	}
	if !wouldChangeFiles("x=rm; $x out", time.Minute) || !wouldChangeFiles(": > out", time.Minute) {
		f.Fatal("the interpreter sees nothing")
	}
	f.Fuzz(func(t *testing.T, command string) {
		reads := !slices.ContainsFunc(shell.Analyze(command, shelltest.Env()), func(p call.Part) bool { return !p.OnlyReads() })
		if reads && !beyondTheInterpreter.MatchString(command) && wouldChangeFiles(command, 20*time.Millisecond) {
			t.Fatalf("%q passes as a read", command)
		}
	})
}
