package evidence

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
)

func TestOf(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "f"), []byte("one\ntwo\ntwo\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mkfifo(filepath.Join(dir, "fifo"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		tool, input string
		want        []Item
	}{
		{"Write", `{"file_path": "new", "content": "a\n"}`, []Item{{Kind: Diff, Label: "new (new file)", Text: "@@ -0,0 +1 @@\n+a\n"}}},
		{"Write", `{"file_path": "f", "content": ""}`, []Item{{Kind: Diff, Label: "f", Text: "@@ -1,3 +0,0 @@\n-one\n-two\n-two\n"}}},
		{"Write", `{"file_path": "fifo", "content": "a"}`, []Item{{Kind: Text, Label: "fifo (its whole new content; " + errNotCompared.Error() + ")", Text: "a"}}},
		{"Write", `{"file_path": "f", "content": 1}`, []Item{{Kind: JSON, Label: "Arguments", Text: "{\n  \"content\": 1,\n  \"file_path\": \"f\"\n}"}}},
		{"Edit", `{"file_path": "f", "old_string": "one", "new_string": "1", "replace_all": false}`, []Item{
			{Kind: Diff, Label: "f", Text: "@@ -1,3 +1,3 @@\n-one\n+1\n two\n two\n"},
		}},
		{"Edit", `{"file_path": "f", "old_string": "two", "new_string": "2"}`, []Item{
			{Kind: Text, Label: "f (text to replace)", Text: "two"}, {Kind: Text, Label: "f (replacement)", Text: "2"},
		}},
		{"MultiEdit", `{"file_path": "f", "edits": [{"old_string": "one\n"}]}`, []Item{
			{Kind: Diff, Label: "f", Text: "@@ -1,3 +1,2 @@\n-one\n two\n two\n"},
			{Kind: JSON, Label: "Other arguments", Text: "{\n  \"edits\": [\n    {\n      \"old_string\": \"one\\n\"\n    }\n  ]\n}"},
		}},
		{call.Patch, `{"dir": "", "patch": "*** Begin Patch\n*** Delete File: f\n*** Update File: g\n*** Move to: h\n-a\n*** End Patch"}`, []Item{
			{Kind: Diff, Label: "f (deleted)", Text: "@@ -1,3 +0,0 @@\n-one\n-two\n-two\n"},
			{Kind: Diff, Label: "g (moved to h) (its line numbers are not known)", Text: "@@ -1,1 +1,0 @@\n-a\n"},
		}},
		{"Bash", `{"command": "ls", "dangerouslyDisableSandbox": true}`, []Item{
			{Kind: Command, Label: "Command", Text: "ls"}, {Kind: JSON, Label: "Other arguments", Text: "{\n  \"dangerouslyDisableSandbox\": true\n}"},
		}},
	} {
		input, _ := canon.Parse([]byte(c.input))
		if diff := cmp.Diff(c.want, Of(call.Call{Tool: c.tool, Input: input, Cwd: dir}, judge.Ruling{})); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", c.tool, c.input, diff)
		}
	}
}

func TestMarksCountAsJavaScriptDoes(t *testing.T) {
	got := marks("echo 😀; rm é", judge.Ruling{Parts: []judge.PartFinding{
		{Part: call.Part{End: 9}, Finding: judge.Finding{Verdict: call.Allow}},
		{Part: call.Part{Start: 11, End: 16}, Finding: judge.Finding{Verdict: call.Ask, Reason: "why"}},
	}})
	if diff := cmp.Diff([]Mark{{9, 13, "why"}}, got); diff != "" {
		t.Error(diff)
	}
}
