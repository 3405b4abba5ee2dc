package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"agentboard/internal/backlog"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

type finding struct {
	Severity, Rule string
	Card           string `json:"card_id"`
}

func taskFindings(r *rig.Rig) (findings []finding, status int) {
	cmd := r.Command("doctor", "--json")
	output, _ := cmd.Output() // its status is returned
	var diagnosis struct{ Checks []finding }
	r.Must(json.Unmarshal(output, &diagnosis))
	slices.SortFunc(diagnosis.Checks, func(a, b finding) int { return strings.Compare(a.Rule, b.Rule) })
	return diagnosis.Checks, cmd.ProcessState.ExitCode()
}

// sameInstant has two spellings of a time count as equal.
var sameInstant = cmpopts.AcyclicTransformer("time", func(text string) string {
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return at.UTC().Format(time.RFC3339Nano)
	}
	return text
})

func TestReferenceBoardImportsAsExpectedAndOnlyOnce(t *testing.T) {
	t.Parallel()
	var want struct {
		Cards       []fields
		Unreadable  []string `json:"unreadable_card_files"`
		Events      int      `json:"readable_events"`
		Transcripts int
		Artifacts   int `json:"artifact_files"`
		Claims      int
		Orphans     int `json:"orphan_results"`
		Doctor      struct {
			Status   int `json:"exit_code"`
			Findings []finding
		}
	}
	expected, r := reference.Read(t, "fixtures/kanban-board/expected.json"), rig.Start(t)
	r.Must(json.Unmarshal(expected, &want))
	r.Must(os.CopyFS(r.Project, os.DirFS(reference.Path(t, "fixtures/kanban-board"))))
	r.InitRepository()

	var exports []string
	for round := range 2 {
		findings, status := taskFindings(r)
		equal(t, "doctor's findings", cmp.Diff(want.Doctor.Findings, findings), "")
		equal(t, "doctor's status", status, want.Doctor.Status)

		var report struct {
			Added, Known []string
			Unreadable   []struct{ File, Reason string }
		}
		r.Must(json.Unmarshal([]byte(r.Run("task", "import", ".", "--json")), &report))
		equal(t, "added and known", [2]int{len(report.Added), len(report.Known)}, [2]int{len(want.Cards) * (1 - round), len(want.Cards) * round})
		equal(t, "unreadable", fmt.Sprint(report.Unreadable), "[{workspace/board/cards/"+want.Unreadable[0]+" line 5: it holds a merge conflict}]")
		exports = append(exports, r.Run("task", "export"))
	}
	equal(t, "what the second import changed", cmp.Diff(exports[0], exports[1]), "")
	equal(t, "what changed in the source", r.Git("status", "--porcelain"), "")

	var cards []fields
	r.Must(json.Unmarshal([]byte(r.Run("task", "list", "--json")), &cards))
	equal(t, "cards", len(cards), len(want.Cards))
	emptyHints := cmpopts.IgnoreMapEntries(func(key string, value any) bool { return key == "hints" && len(value.([]any)) == 0 })
	for i, card := range want.Cards {
		if card["status"] == "doing" { // the one repair
			card["status"], card["updated_at"] = "ready", cards[i]["updated_at"]
			card["history"] = append(card["history"].([]any), "[system] On import, it went from doing back to ready")
		}
		maps.DeleteFunc(cards[i], func(key string, _ any) bool { _, theirs := card[key]; return !theirs })
		equal(t, "a card", cmp.Diff(card, cards[i], sameInstant, emptyHints), "")
	}
	for text, count := range map[string]int{
		`"seq":`:              want.Events, // less that of the unreadable card, and with that of the repair
		`"kind":"transcript"`: want.Transcripts, `"kind":"saved"`: want.Artifacts, `"category":"interrupted"`: want.Claims, `"orphaned":true`: want.Orphans,
	} {
		equal(t, text, strings.Count(exports[0], text), count)
	}
	equal(t, "live claims", r.Run("task", "claims", "--json"), "[]\n")
}

func TestAnExportComesBackWhole(t *testing.T) {
	t.Parallel()
	r, ctx := rig.Start(t), t.Context()
	first := r.AddTask("Tides \x00\x1b 潮 <b>", backlog.Patch{Goal: new("one\r\n+++\n"), Checks: &[]string{"make"}, Context: &[]backlog.Reference{{Path: "a.md"}}})
	var steps backlog.Import
	for i := range 120 { // more than a page, and than a batch
		steps.Records = append(steps.Records, &backlog.Record{Task: backlog.Task{ID: fmt.Sprint("step-", i), Title: "Step", Priority: backlog.Low, DependsOn: []string{first}}})
	}
	_, err := r.Tasks().Import(ctx, steps)
	r.Must(err)
	worker, err := r.Operator().Enlist(ctx, backlog.Presence{})
	r.Must(err)
	run := backlog.NewRunID()
	_, err = worker.Claim(ctx, backlog.Claim{Run: run})
	r.Must(err)
	contains(t, "claims", r.Run("task", "claims", first), "planner  1        "+worker.ID)
	contains(t, "workers", r.Run("task", "workers"), "all      "+backlog.Short(first))
	for _, name := range []string{"a.bin", "b.bin", "c.bin"} { // more than one request can hold
		r.Must(worker.Keep(ctx, run, backlog.File{Kind: backlog.SavedFile, Name: name, Data: bytes.Repeat([]byte{0xff, 0}, 2<<20)}))
	}
	_, err = worker.Submit(ctx, run, backlog.Result{Failure: backlog.Fail(backlog.Functional, "no"), USD: 0.25, Tokens: 9})
	r.Must(err)
	export := filepath.Join(t.TempDir(), "tasks.json")
	r.Run("task", "export", export)

	other := rig.Start(t)
	contains(t, "the import", other.Run("task", "import", export, "--trust", "--project", r.Project), "Imported 121 tasks")
	before, after := r.Run("task", "export"), other.Run("task", "export", "--project", r.Project)
	if seq := regexp.MustCompile(`"seq":\d+`); seq.ReplaceAllString(before, "") != seq.ReplaceAllString(after, "") {
		t.Errorf("the exports differ:\n%.3000s\n%.3000s", before, after)
	}
	equal(t, "files", len(other.Task(first).Files), 3)

	r.Write("more.json", `{"format": "agentboard-tasks", "tasks": [{"task": {"id": "new", "title": "New"}}]}`)
	contains(t, "an import while a worker runs", r.Run("task", "import", "more.json"), "Paused 1 task")
	offer, err := worker.Claim(ctx, backlog.Claim{Run: backlog.NewRunID()})
	r.Must(err)
	equal(t, "work started by the import", offer.Assignment, nil)
}
