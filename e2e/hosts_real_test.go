//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

const hostPrompt = "tidy the notes"

// A realHost is Codex CLI or Gemini CLI with its own checks off, so that only
// the gate can stop a call.
type realHost struct {
	otherHost
	// prepare returns the arguments and the variables for an API at url.
	prepare func(r *rig.Rig, url string) (args, env []string)
	shell   func(command, dir string) fakeapi.Use
}

var realCodex = realHost{
	codexHost,
	func(_ *rig.Rig, url string) (args, env []string) {
		return []string{
			"exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access", "--model", "gpt-5.5",
			"-c", "model_provider=scripted", "-c", "model_providers.scripted={name='scripted',base_url='" + url + "/v1',env_key='DUMMY_KEY'}",
			"-c", "analytics.enabled=false", "-c", "features.plugins=false", hostPrompt,
		}, []string{"DUMMY_KEY=dummy"}
	},
	func(command, dir string) fakeapi.Use {
		return fakeapi.Use{Tool: "exec_command", Input: fields{"cmd": command, "workdir": dir, "login": false}}
	},
}

var realGemini = realHost{
	geminiHost,
	func(r *rig.Rig, url string) (args, env []string) {
		r.Write(filepath.Join(r.UserHome, geminiHost.file), `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false}}`)
		return []string{"--yolo", "--model", "gemini-2.5-flash", "--prompt", hostPrompt},
			[]string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_CLI_TRUST_WORKSPACE=true"}
	},
	func(command, dir string) fakeapi.Use {
		return fakeapi.Use{Tool: "run_shell_command", Input: fields{"command": command, "dir_path": dir}}
	},
}

// start sets the host up and runs it. What it returns waits for the end.
func (h realHost) start(t *testing.T, r *rig.Rig, uses ...fakeapi.Use) func() *fakeapi.Solo {
	program := rig.Need(t, filepath.Join(reference.Root(t), ".tools/hosts/node_modules/.bin", h.name))
	model := &fakeapi.Solo{Uses: uses}
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	args, env := h.prepare(r, server.URL)
	h.setUp(r)

	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, rig.Need(t, "node"), append([]string{program}, args...)...)
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = r.Project, &output, &output, &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // node starts the real program
	// Anything that it sends elsewhere ends at the scripted API too.
	cmd.Env = append(append(env, "HTTPS_PROXY="+server.URL, "NO_PROXY=127.0.0.1"), r.Env...)
	r.Must(cmd.Start())
	return func() *fakeapi.Solo {
		t.Helper()
		if err := cmd.Wait(); err != nil || !strings.Contains(output.String(), fakeapi.Finished) {
			t.Fatalf("%s ended with %v\n%s", h.name, err, &output)
		}
		return model
	}
}

func inProject(r *rig.Rig, name string) string {
	data, err := os.ReadFile(filepath.Join(r.Project, name))
	if err != nil {
		return "missing"
	}
	return string(data)
}

// decideNext answers the next request, and returns its first piece of evidence.
func decideNext(r *rig.Rig, decision string) string {
	request := r.Request(r.AwaitPending(1)[0].ID)
	r.Decide(request.ID, decision, "not that one")
	return request.Evidence[0].Text
}

func forEachRealHost(t *testing.T, test func(*testing.T, realHost)) {
	for _, h := range []realHost{realCodex, realGemini} {
		t.Run(h.name, func(t *testing.T) { test(t, h) })
	}
}

func TestRealHostRunsWhatIsApprovedAndNothingElse(t *testing.T) {
	forEachRealHost(t, func(t *testing.T, h realHost) {
		r := rig.Start(t)
		r.Write("sub/notes.txt", "the needle\n")
		edit := fakeapi.Use{Tool: "replace", Input: fields{"file_path": "sub/notes.txt", "old_string": "the needle", "new_string": "the thread", "instruction": "rename"}}
		if h.otherHost == codexHost {
			edit = fakeapi.Use{Tool: "apply_patch", Input: fields{fakeapi.Freeform: "*** Begin Patch\n*** Update File: sub/notes.txt\n-the needle\n+the thread\n*** End Patch\n"}}
		}
		sub := r.Project + "/sub"
		wait := h.start(t, r, h.shell("cat notes.txt", sub), h.shell("touch approved", sub), h.shell("touch denied", sub), edit)
		equal(t, "the folder", r.AwaitPending(1)[0].Cwd, sub)
		equal(t, "the file before the approval", inProject(r, "sub/approved"), "missing")
		equal(t, "the first request", decideNext(r, "allow"), "touch approved")
		equal(t, "the second request", decideNext(r, "deny"), "touch denied")
		contains(t, "the third request", decideNext(r, "allow"), "@@\n-the needle\n+the thread\n")
		model := wait()

		contains(t, "the read", model.Result(0), "the needle")
		contains(t, "the denial", model.Result(2), "not that one")
		equal(t, "the approved file", inProject(r, "sub/approved"), "")
		equal(t, "the denied file", inProject(r, "sub/denied"), "missing")
		equal(t, "the edited file", inProject(r, "sub/notes.txt"), "the thread\n")
		equal(t, "log", r.Story(), "call allow preset, call ask preset, decision allow operator, call ask preset, decision deny operator, call ask preset, decision allow operator")
		equal(t, "cards", len(r.Cards()), 1)
		for _, card := range r.Cards() {
			equal(t, "the card", strings.Join([]string{card.Host, card.Job, card.Project, card.State}, ", "), h.name+", "+hostPrompt+", "+r.Project+", finished")
			equal(t, "changes to review", card.Unreviewed, 2)
		}
	})
}

func TestRealHostIsRefusedWithNobodyThere(t *testing.T) {
	forEachRealHost(t, func(t *testing.T, h realHost) {
		r := rig.New(t)
		r.Configure("config.json", `{"gate_timeout_seconds": 1}`)
		model := h.start(t, r, h.shell("touch new", r.Project))()
		contains(t, "the refusal", model.Result(0), "agentboard board")
		equal(t, "the file", inProject(r, "new"), "missing")
	})
}

func TestRealHostIsRefusedWithoutTheHook(t *testing.T) {
	forEachRealHost(t, func(t *testing.T, h realHost) {
		r := rig.Start(t)
		bin := filepath.Join(r.UserHome, "my bin")
		r.Must(rig.CopyPrograms(bin, r.Bin))
		r.Bin = bin
		wait := h.start(t, r, h.shell("touch first", r.Project), h.shell("touch second", r.Project))
		r.AwaitPending(1)
		r.Must(os.Remove(filepath.Join(bin, "agentboard-hook")))
		decideNext(r, "allow")
		contains(t, "the refusal", wait().Result(1), "agentboard could not run")
		equal(t, "the second file", inProject(r, "second"), "missing")
		r.Until("the card to end with its process", func() bool { return r.Cards()[r.Chain()[0].Sid].State == "finished" })
	})
}

func TestRealCodexAsksOnceForAPatchInACommandAndForLeavingItsSandbox(t *testing.T) {
	r := rig.Start(t)
	r.Write("sub/old.txt", "old\n")
	const command = "cd sub && apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: old.txt\n*** Move to: new.txt\n-old\n+new\n*** End Patch\nEOF\n"
	sandboxed, outside := realCodex, realCodex.shell("touch outside", r.Project)
	sandboxed.prepare = func(r *rig.Rig, url string) (args, env []string) {
		args, env = realCodex.prepare(r, url)
		args[slices.Index(args, "danger-full-access")] = "read-only"
		return args, env
	}
	outside.Input["sandbox_permissions"], outside.Input["justification"] = "require_escalated", "it writes"

	wait := realCodex.start(t, r, realCodex.shell(command, r.Project))
	contains(t, "the request", decideNext(r, "allow"), "-old\n+new\n")
	wait()
	equal(t, "the moved file", inProject(r, "sub/new.txt"), "new\n")

	wait = sandboxed.start(t, r, outside)
	decideNext(r, "allow")
	wait()
	equal(t, "the file", inProject(r, "outside"), "")
	equal(t, "log", r.Story(), "call ask preset, decision allow operator, call ask preset, decision allow operator")
}
