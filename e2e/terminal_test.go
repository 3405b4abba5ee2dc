package e2e

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/creack/pty"

	"agentboard/internal/rig"
)

// atTerminal runs a script in a terminal, and returns what it shows. The script
// is cut loose first, since an agent may well be running these tests.
func atTerminal(r *rig.Rig, script string) string {
	r.Write(filepath.Join(r.UserHome, "script"), "until [ -e ~/orphaned ]; do sleep 0.01; done; rm ~/orphaned\n"+script+"\n")
	control, tty, err := pty.Open()
	r.Must(err)
	defer control.Close()
	cmd := r.Command()
	cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", `setsid --ctty sh ~/script <&3 >&3 2>&3 &`}
	cmd.Env, cmd.ExtraFiles = append(cmd.Env, "PATH="+r.Bin+":/usr/bin:/bin"), []*os.File{tty}
	r.Must(cmd.Run())
	r.Must(tty.Close())
	r.Write(filepath.Join(r.UserHome, "orphaned"), "")
	shown, _ := io.ReadAll(control) // it ends in an error when the script does
	return string(shown)
}

func TestOnlyAPersonAtATerminalDecidesWithoutAToken(t *testing.T) {
	t.Parallel()
	rig.Need(t, "setsid")
	r := rig.Start(t)
	id := r.Ask("a", "deploy", nil)
	approve := "agentboard approve " + id
	refused := func(shown, why string) {
		t.Helper()
		if !strings.Contains(shown, why) || r.Poll(id) != "pending" {
			t.Fatalf("got %q, want a refusal with %q", shown, why)
		}
	}

	output, _ := r.Command("approve", id).CombinedOutput()
	refused(string(output), "no terminal")
	for _, mark := range []string{"CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "GEMINI_CLI", "CRUSH"} {
		refused(atTerminal(r, mark+"=1 "+approve), "started by an agent")
	}
	refused(atTerminal(r, "cp /bin/sh ~/claude; ~/claude -c '"+approve+"; true'"), `an agent ("claude"`)
	refused(atTerminal(r, `echo {} | CLAUDE_PID=$$ agentboard-hook SessionStart; `+approve+`; echo {} | agentboard-hook SessionEnd`), `an agent ("sh"`)

	if shown := atTerminal(r, approve); !strings.Contains(shown, "Approved") {
		t.Fatalf("a person was refused: %s", shown)
	}
	if decision := r.Chain()[1]; !strings.HasPrefix(decision.Operator, "cli-") {
		t.Errorf("the log names the operator %s", strconv.Quote(decision.Operator))
	}
}
