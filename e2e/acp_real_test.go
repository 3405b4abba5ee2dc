//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

// playWithGemini makes Gemini CLI every role's agent, with a scripted model for each.
func playWithGemini(t *testing.T, r *rig.Rig, models map[backlog.Role]*fakeapi.Solo) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		req.Body = io.NopCloser(bytes.NewReader(body))
		for role, model := range models {
			if bytes.Contains(body, []byte("# "+role+": ")) {
				model.ServeHTTP(w, req)
				return
			}
		}
		http.NotFound(w, req)
	}))
	t.Cleanup(api.Close)
	_, _ = realGemini.prepare(r, api.URL)
	program := rig.Need(t, filepath.Join(reference.Root(t), ".tools/hosts/node_modules/.bin/gemini"))
	// Anything that it sends elsewhere ends at the scripted API too.
	r.Configure("profiles.yaml", fmt.Sprintf(`
servers:
  gemini:
    command: %q
    args: [%q, --acp, --model, gemini-2.5-flash]
    env: {GEMINI_API_KEY: dummy, GOOGLE_GEMINI_BASE_URL: %[3]q, HTTPS_PROXY: %[3]q, NO_PROXY: 127.0.0.1}
profiles:
  gemini: {backend: {type: acp, target: gemini}}
roles:
  planner: {default_profile: gemini}
  worker: {default_profile: gemini}
  reviewer: {default_profile: gemini}
`, rig.Need(t, "node"), program, api.URL))
}

func fencedAnswer(answer fields) string {
	data, _ := json.Marshal(answer)
	return "Here is my answer.\n```json\n" + string(data) + "\n```"
}

func TestRealGeminiTakesATaskFromInboxToLandedOverACP(t *testing.T) {
	r := rig.New(t)
	r.Write("sub/notes.txt", "the needle\n")
	r.InitRepository()
	r.Configure("config.json", `{"tasks": {"checks": ["grep -q thread sub/notes.txt"]}}`)
	const criterion = "The notes speak of the thread"
	planner := &fakeapi.Solo{
		Uses: []fakeapi.Use{{Tool: "read_file", Input: fields{"file_path": "sub/notes.txt"}}},
		Last: fencedAnswer(fields{"ok": true, "summary": "Planned", "acceptance_criteria": []string{criterion}}),
	}
	worker := &fakeapi.Solo{
		Uses: []fakeapi.Use{
			realGemini.shell("touch approved", "sub"), realGemini.shell("touch denied", "sub"),
			{Tool: "replace", Input: fields{"file_path": "sub/notes.txt", "old_string": "the needle", "new_string": "the thread", "instruction": "rename"}},
			{Tool: "write_file", Input: fields{"file_path": "new/file.txt", "content": "new\n"}},
		},
		Last: fencedAnswer(fields{"ok": true, "summary": "Renamed", "output": fields{"status": "ready_for_review"}}),
	}
	reviewer := &fakeapi.Solo{
		Uses: []fakeapi.Use{{Tool: "write_file", Input: fields{"file_path": "review.txt", "content": "mine"}}},
		Last: fencedAnswer(fields{"ok": true, "summary": "Good", "output": fields{
			"status": "approved", "criteria_review": []fields{{"criterion": criterion, "result": "pass", "evidence": "the diff"}},
		}}),
	}
	playWithGemini(t, r, map[backlog.Role]*fakeapi.Solo{backlog.Planner: planner, backlog.Worker: worker, backlog.Reviewer: reviewer})
	r.Serve()

	id := r.AddTask("Rename the needle", backlog.Patch{})
	run, output := r.Command("task", "run"), new(bytes.Buffer)
	run.Env, run.Stdout, run.Stderr = append(run.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token), output, output
	r.Must(run.Start())
	t.Cleanup(func() {
		if _ = run.Process.Kill(); t.Failed() {
			_ = run.Wait()
			t.Log(output, r.Run("task", "traces", id))
		}
	})

	first := r.AwaitPending(1)[0]
	equal(t, "the folder", first.Cwd, filepath.Join(r.Project, ".agentboard-worktrees", id, "sub"))
	card := r.Cards()[first.Sid]
	equal(t, "the card", card.Host+" "+card.Kind+": "+card.Job, "acp worker: Rename the needle")
	equal(t, "the first request", decideNext(r, "allow"), "touch approved")
	equal(t, "the second request", decideNext(r, "deny"), "touch denied")
	contains(t, "the third request", decideNext(r, "allow"), "-the needle\n+the thread\n")
	contains(t, "the fourth request", decideNext(r, "allow"), "+new\n")
	r.AwaitTask(id, backlog.Landing)
	r.Must(run.Wait())
	r.Run("task", "land", id)
	r.Run("task", "run")
	detail := r.AwaitTask(id, backlog.Done)

	equal(t, "the files of main", r.Git("ls-tree", "-r", "--name-only", "main"), "new/file.txt\nsub/approved\nsub/notes.txt")
	equal(t, "the notes", inProject(r, "sub/notes.txt"), "the thread\n")
	contains(t, "the planner's read", planner.Result(0), "the needle")
	contains(t, "the reviewer's write", reviewer.Result(0), "canceled")
	var played, judged []string
	for _, run := range detail.Runs {
		if run.Profile != "" {
			played = append(played, fmt.Sprintf("%s %s %s %d", run.Role, run.Backend, run.Coverage, run.Tokens/(fakeapi.InputTokens+fakeapi.OutputTokens)))
			equal(t, "its tokens have a price", run.Cost > 0, true)
		}
	}
	equal(t, "the runs, and their model's responses", strings.Join(played, ", "), "planner acp asks 2, worker acp asks 5, reviewer acp asks 2")
	for _, e := range r.Chain() {
		if (e.Event == "call" || e.Event == "decision") && e.Tool != "Read" {
			judged = append(judged, e.Tool+" "+e.Decision+" "+e.Source)
		}
	}
	equal(t, "the log", strings.Join(judged, ", "), "Bash ask preset, Bash allow operator, Bash ask preset, Bash deny operator, "+
		"Edit ask preset, Edit allow operator, Write ask preset, Write allow operator, Write deny guard")
	equal(t, "the reads are in the log", strings.Contains(r.Story(), "call pass preset"), true)
}
