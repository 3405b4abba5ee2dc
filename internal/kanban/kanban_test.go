package kanban

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"agentboard/internal/backlog"
)

const sample = `+++
id = "one"
title = "Café"
goal = """
First
+++
Last"""
status = "Verify"
priority = 3
created_at = 2026-06-08T11:00:00+02:00
context_refs = ["a.md", { path = "b.md", kind = "vital", note = "n" }, { note = "no path" }]
revision_requests = [{ at = 2026-06-08T09:00:00, from_role = "reviewer", iteration = 1, summary = "s" }, 7]
unknown = true
[outputs]
"odd key" = { deep = [{ ratio = nan, day = 2026-06-08 }] }
+++

# Café
`

func boardOf(t *testing.T, texts map[string]string) *Board {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	b, err := Read(files, "board")
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestACardReadsTheSameHoweverItIsSaved(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for name, text := range map[string]string{
		"clean": sample, "CRLF": strings.ReplaceAll(sample, "\n", "\r\n"), "BOM": "\uFEFF" + sample, "UTF-16": wide,
		"Windows-1252": strings.ReplaceAll(sample, "é", "\xe9"), "blank first line": "\n" + sample,
	} {
		b := boardOf(t, map[string]string{"board/cards/other.md": text, "board/cards/one.md.tmp": "x"})
		if len(b.Records) != 1 || len(b.Unreadable) != 0 || len(b.Skipped) != 2 {
			t.Fatalf("%s: got %d cards, unreadable %v, skipped %v", name, len(b.Records), b.Unreadable, b.Skipped)
		}
		c := b.Records[0].Task
		got := fmt.Sprintf("%s %s %q %s %s %s %v %d %s", c.ID, c.Title, c.Goal, c.Status, c.Priority, c.Created, c.Context, len(c.Revisions), c.Outputs["odd key"])
		want := `one Café "First\n+++\nLast" review HIGH 2026-06-08 09:00:00 +0000 UTC [{a.md optional } {b.md vital n}] 1 {"deep":[{"day":"2026-06-08","ratio":"NaN"}]}`
		if got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
}

func TestABadCardCostsOnlyItself(t *testing.T) {
	const needed = "+++\ntitle = 't'\ngoal = 'g'\n"
	for text, want := range map[string]string{
		"":                                      "two +++ lines",
		needed:                                  "two +++ lines",
		"+++\ntitle = 't'\n+++":                 "needs a title and a goal",
		needed + "status = 'landing'\n+++":      "unknown status",
		needed + "priority = 0\n+++":            "from 1 to 4",
		needed + "priority = 'high'\n+++":       "priority must be a whole number",
		needed + "owner_role = 'boss'\n+++":     "unknown owner_role",
		needed + "depends_on = [1]\n+++":        "only strings",
		needed + "created_at = 'Monday'\n+++":   "created_at must be a date",
		needed + "<<<<<<< ours\n+++":            "line 4: it holds a merge conflict",
		needed + "id = 'good'\n+++":             `another card has the id "good"`,
		strings.Repeat("\n", maxText) + "+++\n": "larger than 4 MiB",
		needed + "outputs.a = " + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "\n+++": "nested",
	} {
		b := boardOf(t, map[string]string{"board/cards/bad.md": text, "board/cards/good.md": needed + "+++"})
		if len(b.Records) != 1 || len(b.Unreadable) != 1 || b.Unreadable[0].File != "board/cards/bad.md" || !strings.Contains(b.Unreadable[0].Reason, want) {
			t.Errorf("%.80q: got %d cards and %v, want %q", text, len(b.Records), b.Unreadable, want)
		}
	}
}

func TestThePastIsReadOrReported(t *testing.T) {
	const key = "ghp_abcdefghijklmnopqrstuvwxyz0123456789"
	b := boardOf(t, map[string]string{
		"board/cards/one.md": "+++\ntitle = 't'\ngoal = 'g'\n+++",
		"board/events.log": "2026-06-08T08:55:00+00:00\tone\ta\tb\r\n\n{broken\n" +
			`{"at": "2026-06-08T09:00:00+00:00", "card_id": "gone"}` + "\n" + `{"at": "2026-06-08T09:00:00+00:00", "card_id": "one", "role": null, "raw_path": "../../x"}`,
		"board/runtime/claims/one.json":                        `{"card_id": "one", "claim_id": "c1", "claimed_at": "2026-06-08T09:00:00+00:00"}`,
		"board/runtime/results/one-c1.json":                    `{"card_id": "one", "claim_id": "c1", "finished_at": "2026-06-08T09:01:00+00:00", "agent_result": {"summary": "s"}}`,
		"raw/one/artifacts-20260608T090000000001Z/out/log.txt": "token " + key,
		"raw/one/artifacts-20260608T090000000001Z/.ssh/id_rsa": "x",
		"raw/one/notes.txt":                                    "x",
	})
	r := b.Records[0]
	if len(r.Events) != 2 || r.Events[0].Message != "a\tb" || b.Events != 3 {
		t.Errorf("got the events %v, of %d", r.Events, b.Events)
	}
	if len(r.Runs) != 1 || r.Runs[0].Summary != "s" {
		t.Errorf("got the runs %v", r.Runs)
	}
	if data, err := b.Data(r.Files[0]); len(r.Files) != 1 || r.Files[0].Name != "out/log.txt" || err != nil || strings.Contains(string(data), key) {
		t.Errorf("got the files %v, with %q, %v", r.Files, data, err)
	}
	for _, want := range []string{"the first is line 3", `"gone"`, "id_rsa by its name", "notes.txt it is neither"} {
		if !strings.Contains(fmt.Sprint(b.Skipped), want) {
			t.Errorf("%q is not among %v", want, b.Skipped)
		}
	}
}

func TestConfigured(t *testing.T) {
	for text, want := range map[string]string{
		"board_dir: a/b # here": "a/b", "\uFEFFboard_dir: \"./a b/\"\r\n": "a b", `board_dir: a\b`: "a/b", "other: 1": "", "board_dir: ''\nother: 1": "", "{}": "", "": "",
		"board_dir: ../up": "error", "board_dir: /srv": "error", "board_dir: [": "error",
	} {
		got, err := Configured(fstest.MapFS{Config: {Data: []byte(text)}})
		if err != nil {
			got = "error"
		}
		if got != want {
			t.Errorf("%q: got %q (%v), want %q", text, got, err, want)
		}
		if got, err := Configured(fstest.MapFS{Config: {Data: WithDefaultDir([]byte(text))}}); want == "" && got != DefaultDir {
			t.Errorf("%q with the default: got %q (%v)", text, got, err)
		}
	}
}

// FuzzRead checks that any card is read or reported, and that what is read can be sent to the broker.
func FuzzRead(f *testing.F) {
	f.Add(sample, `{"at": "2026-06-08T09:00:00+00:00", "card_id": "one", "message": "m", "attempt": 1}`, `{"card_id": "one", "claim_id": "c", "claimed_at": "2026-06-08T09:00:00+00:00"}`)
	f.Add("+++\ntitle = 't'\ngoal = ''\nblocked_at = 9999-12-31T23:59:59-01:00\n+++", "0000-01-01T00:00:00+01:00\tone\tm", `{"card_id": "one", "started_at": "2026-06-08T09:00:00+24:00"}`)
	f.Fuzz(func(t *testing.T, card, events, claim string) {
		b := boardOf(t, map[string]string{"board/cards/one.md": card, "board/events.log": events, "board/runtime/claims/one.json": claim})
		if len(b.Records)+len(b.Unreadable) != 1 {
			t.Fatalf("got %d cards and %v", len(b.Records), b.Unreadable)
		}
		var sent []*backlog.Record
		text, err := json.Marshal(b.Records)
		if err == nil {
			err = json.Unmarshal(text, &sent)
		}
		if err != nil || len(sent) == 1 && (sent[0].Task.Goal != b.Records[0].Task.Goal || sent[0].Task.Title != b.Records[0].Task.Title) {
			t.Fatalf("it does not survive JSON: %v: %s", err, text)
		}
	})
}

func TestLinksAreNotFollowed(t *testing.T) {
	b, err := Read(fstest.MapFS{
		"board/cards/one.md": {Data: []byte("+++\ntitle = 't'\ngoal = 'g'\n+++")}, "private": {Data: []byte("x")},
		"raw/one/worker-20260608T090000000001Z.md": {Data: []byte("../../private"), Mode: fs.ModeSymlink},
		"raw/one/artifacts-20260608T090000000001Z": {Data: []byte("../.."), Mode: fs.ModeSymlink},
	}, "board")
	if err != nil || len(b.Records[0].Files) != 0 || len(b.Skipped) != 2 {
		t.Errorf("got %v, skipped %v (%v)", b.Records[0].Files, b.Skipped, err)
	}
}
