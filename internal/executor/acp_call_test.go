package executor

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/coder/acp-go-sdk"
	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"agentboard/internal/patch"
)

func translated(t *testing.T, dialect, members string) gateCall {
	t.Helper()
	var update acp.ToolCallUpdate
	if err := json.Unmarshal([]byte(`{"toolCallId": "1", `+members+`}`), &update); err != nil {
		t.Fatal(members, err)
	}
	var c toolCall
	c.merge(update)
	return c.translate(dialect)
}

func TestTranslation(t *testing.T) {
	const sure, unsure = false, true
	gemini := func(note string) string {
		return `"kind": "execute", "title": "make", "content": [{"type": "content", "content": {"type": "text", "text": "` + note + `"}}]`
	}
	const create, change = `{"type": "diff", "path": "/p/a", "newText": "x\n"}`, `{"type": "diff", "path": "/p/b", "oldText": "x\n", "newText": "y\n"}`
	for _, c := range []struct {
		dialect, members, want, dir string
		doubt                       bool
	}{
		{"", `"kind": "execute", "name": "Bash", "title": "ls", "rawInput": {"command": "rm x", "timeout": 5, "description": "tidy"}`, "Bash rm x", "", sure},
		{"", `"kind": "execute", "rawInput": {"command": ["bash", "-lc", "echo 'a'"], "cwd": "/else"}`, `Bash bash -lc 'echo '\''a'\'''`, "/else", sure},
		{"", `"kind": "execute", "rawInput": {"command": ["A=b", "c"]}`, "Bash 'A=b' c", "", sure},
		{"", `"kind": "read", "locations": [{"path": "/p/a"}], "rawInput": {"command": "cat a; rm b"}`, "Bash cat a; rm b", "", sure},
		{"", `"kind": "execute", "rawInput": {"command": "ls", "env": {"LD_PRELOAD": "x"}}`, "Bash ls", "", unsure},
		{"", `"kind": "execute", "rawInput": {"command": "ls", "args": [";", "rm"]}`, "Bash ls", "", unsure},
		{"", `"kind": "execute", "rawInput": {"command": "ls", "cwd": "a", "workdir": "b"}`, "Bash ls", "a", unsure},
		{"", `"kind": "execute", "rawInput": {"command": ["ls", 1]}`, "Bash", "", unsure},
		{"", gemini("[current working directory /p]"), "acp:execute make", "", unsure},
		{geminiDialect, gemini("[current working directory /p] (build [all])"), "Bash make", "", sure},
		{geminiDialect, gemini("[in sub dir] (build) [background]"), "Bash make", "sub dir", sure},
		{geminiDialect, gemini("[in sub] (/../../etc]"), "Bash make", "", unsure},
		{geminiDialect, `"kind": "execute", "title": "make"`, "Bash make", "", unsure},
		{geminiDialect, gemini("[in .]") + `, "_meta": {"gemini-cli": {"mcp": {"server_name": "s", "tool_name": "t"}}}`, "mcp__s__t make", "", unsure},
		{"", `"kind": "execute", "name": "mcp__db__run", "rawInput": {"command": "ls"}`, "mcp__db__run ls", "", sure},
		{"", `"kind": "edit", "content": [` + create + `]`, "Write /p/a", "", sure},
		{"", `"kind": "edit", "content": [` + change + `], "locations": [{"path": "/p/b"}]`, "Edit /p/b", "", sure},
		{"", `"kind": "edit", "content": [` + change + `], "locations": [{"path": "/p/c"}]`, "Edit /p/b", "", unsure},
		{"", `"kind": "edit", "content": [` + create + `,` + change + `]`, "ApplyPatch /p/a, /p/b", "", sure},
		{"", `"kind": "delete", "content": [` + change + `]`, "ApplyPatch /p/b", "", sure},
		{"", `"kind": "edit", "content": [{"type": "diff", "path": "a\n*** End Patch", "newText": ""}]`, "acp:edit", "", unsure},
		{"", `"kind": "edit", "locations": [{"path": "/p/a"}]`, "Edit /p/a", "", unsure},
		{"", `"kind": "read", "locations": [{"path": "/p/a"}, {"path": "/p/a", "line": 3}]`, "Read /p/a", "", sure},
		{"", `"kind": "read", "locations": [{"path": "/p/a"}, {"path": "/p/.env"}]`, "acp:read", "", unsure},
		{"", `"kind": "search", "locations": [{"path": "/p"}]`, "Grep /p", "", sure},
		{"", `"kind": "delete", "locations": [{"path": "-a b"}]`, "Bash rm -r -- '-a b'", "", sure},
		{"", `"kind": "move", "locations": [{"path": "a"}, {"path": "b"}]`, "Bash mv -- a b", "", unsure},
		{"", `"kind": "fetch", "rawInput": {"url": "https://example.com"}`, "WebFetch https://example.com", "", sure},
		{"", `"kind": "fetch", "title": "Fetch it"`, "acp:fetch Fetch it", "", unsure},
		{"", `"name": "Read", "rawInput": {"a": 1}`, "acp:Read", "", sure},
		{"", `"kind": "think", "name": "Task", "rawInput": {}`, "acp:Task", "", unsure},
		{"", `"kind": "switch_mode"`, "acp:switch_mode", "", unsure},
		{"", `"title": "ls"`, "acp:other ls", "", unsure},
	} {
		if got := translated(t, c.dialect, c.members); got.String() != c.want || got.dir != c.dir || (got.doubt != "") != c.doubt {
			t.Errorf("%s\n got %s in %q, with the doubt %q\nwant %s in %q, doubt %v", c.members, got, got.dir, got.doubt, c.want, c.dir, c.doubt)
		}
	}
}

func TestAnEditOfSeveralFilesIsAPatchOfJustThose(t *testing.T) {
	text := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"a", "", " ", "@@", "\\", "*** End Patch", "*** Delete File: /etc/x", " *** Add File: y"})),
		func(lines []string) string { return strings.Join(lines, "\n") })
	rapid.Check(t, func(t *rapid.T) {
		c := toolCall{kind: acp.ToolKindEdit, content: []acp.ToolCallContent{
			acp.ToolDiffContent("/p/a", text.Draw(t, "new"), text.Draw(t, "old")), acp.ToolDiffContent("/p/b", text.Draw(t, "created")),
		}}
		// One that cannot be parsed asks.
		if files, err := patch.Parse(c.translate("").input["patch"].(string)); err == nil && (len(files) != 2 || files[0].Path != "/p/a" || files[1].Path != "/p/b") {
			t.Fatalf("it patches %+v", files)
		}
	})
}

func TestAShellSplitsACommandLineIntoItsWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringOf(rapid.RuneFrom([]rune("a-=~*$`'\" \n;{,}#é\\"))), 1, 5).Draw(t, "words")
		if got, err := shell.Fields(commandLine(words), func(string) string { return "expanded" }); err != nil || !slices.Equal(got, words) {
			t.Fatalf("%s is split into %q (%v)", commandLine(words), got, err)
		}
	})
}
