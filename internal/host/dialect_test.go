package host

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/canon"
	"agentboard/internal/home"
	"agentboard/internal/judge"
	"agentboard/internal/rulebook"
	"agentboard/internal/wire"
)

// A desk is a user with a policy, and a project that stands as $P in tables.
type desk struct {
	project string
	book    *rulebook.Book
}

func newDesk(t testing.TB) desk {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("CRUSH_GLOBAL_CONFIG", root)
	for name, content := range map[string]string{
		"p/a.txt": "a\n", "p/sub/.env": "KEY=1\n", "crush.json": `{"mcp": {"git_hub": {}, "db": {}}}`, "p/crush.json": `{"mcp": {"db_admin": {}}}`,
		"state/config.json": `{"preset": "standard"}`,
		"state/policy.json": `{"rules": [
			{"path": "locked/**", "decision": "deny"}, {"tool": "Write", "path": "frozen/**", "decision": "deny"},
			{"command": "./build", "decision": "allow"}, {"tool": "mcp__git_hub__*", "decision": "allow"}, {"tool": "mcp__db__*", "decision": "allow"}]}`,
	} {
		path := filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	if err := os.Symlink("locked/deep", root+"/p/link"); err != nil {
		t.Fatal(err)
	}
	return desk{root + "/p", rulebook.Open(rulebook.AtHome(home.Dir(root+"/state"), root+"/user"))}
}

// read translates a call. Its input may be followed by more of the event's fields.
func (d desk) read(host, tool, input string) (*event, error) {
	text := strings.ReplaceAll(`{"cwd":"$P","tool_name":"`+tool+`","tool_input":`+input+`}`, "$P", d.project)
	return parse(&wire.Request{Host: host, Event: preToolUse, Dir: d.project, Input: []byte(text), Env: []string{"CLAUDE_PROJECT_DIR=/inherited"}})
}

func TestOtherHostsToolsBecomeTheSameCalls(t *testing.T) {
	const eitherFile = `"../a" goes up from a linked folder, so it could be either of two files; give its whole path`
	d := newDesk(t)
	for _, c := range []struct{ host, tool, input, want string }{
		{"gemini", "run_shell_command", `{"command":"ls","dir_path":"sub"}`, `Bash {"command":"ls","dir_path":"sub"} in $P/sub`},
		{"gemini", "run_shell_command", `{"command":"ls","dir_path":"/srv"}`, `Bash {"command":"cd '/srv' || exit\nls","dir_path":"/srv"} in $P`},
		{"gemini", "read_file", `{"file_path":"@sub/%2Eenv"}`, `Read {"file_path":"$P/sub/.env"} in $P`},
		{"gemini", "replace", `{"file_path":"a.txt","old_string":"a","allow_multiple":true}`, `Edit {"file_path":"$P/a.txt","old_string":"a","replace_all":true} in $P`},
		{"gemini", "replace", `{"file_path":"settings.json","old_string":"a"}`, `file_path is not in the working folder, so Gemini CLI would guess at the file; give its whole path`},
		{"gemini", "grep_search", `{"include_pattern":"*.go","path":"a.txt"}`, `Grep {"glob":"*.go","unused_path":"a.txt"} in $P`},
		{"gemini", "list_directory", `{"dir_path":"sub"}`, `Glob {"path":"$P/sub"} in $P`},
		{"gemini", "web_fetch", `{"prompt":"see https://a.test/x"}`, `WebFetch {"prompt":"see https://a.test/x","url":"https://a.test/x"} in $P`},
		{"gemini", "web_fetch", `{"prompt":"https://a.test,https://b.test"}`, `web_fetch {"prompt":"https://a.test,https://b.test"} in $P`},
		{"gemini", "mcp_a_b_c", `{},"mcp_context":{"server_name":"a_b","tool_name":"c"}`, `mcp__a_b__c {} in $P`},
		{"gemini", "Agent", `{}`, `gemini:Agent {} in $P`},
		{"codex", "Bash", `{"command":"ls"},"cwd":"$P/sub"`, `Bash {"command":"ls"} in $P/sub`},
		{"codex", "view_image", `{"path":"~/../a.png"},"cwd":"$P/sub"`, `Read {"file_path":"$P/sub/a.png"} in $P/sub`},
		{"codex", "Bash", `{"command":"cd link && apply_patch '*** Begin Patch\n*** Add File: ../a\n+x\n*** End Patch'"}`, eitherFile},
		{"codex", "apply_patch", `{"command":"*** Begin Patch\n*** Add File: ../a\n+x\n*** End Patch"},"cwd":"$P/link"`, eitherFile},
		{"codex", "view_image", `{"path":"a.png"}`, `Read {"file_path":"$P/a.png"} in $P`},
		{"codex", "collaborationspawn_agent", `{"agent_type":"auditor"}`, `Agent {"subagent_type":"auditor"} in $P`},
		{"codex", "mcp__db__query", `{}`, `mcp__db__query {} in $P`},
		{"codex", "Bash", `{"command":"ls"},"tool_target_is_remote":true`, `codex:Bash {"command":"ls"} in $P`},
		{"crush", "bash", `{"command":"ls","working_dir":"$P/sub"}`, `Bash {"command":"ls","working_dir":"$P/sub"} in $P/sub`},
		{"crush", "bash", `{"command":"ls","Command":"rm a.txt"}`, `the argument "Command" must be in lower case`},
		{"crush", "grep", `{"include":"*.go","path":"sub"}`, `Grep {"glob":"*.go","path":"$P/sub"} in $P`},
		{"crush", "mcp_git_hub_new_issue", `{}`, `mcp__git_hub__new_issue {} in $P`},
		{"crush", "mcp_db_admin_drop", `{}`, `mcp_db_admin_drop {} in $P`},
	} {
		e, err := d.read(c.host, c.tool, c.input)
		got := e.call().Tool + " " + string(canon.Append(nil, e.call().Input)) + " in " + e.call().Cwd
		if err != nil {
			got = err.Error()
		}
		if got = strings.ReplaceAll(got, d.project, "$P"); got != c.want {
			t.Errorf("%s %s %s:\n got %s\nwant %s", c.host, c.tool, c.input, got, c.want)
		}
	}
}

func commandInput(text string) string {
	data, _ := json.Marshal(map[string]string{"command": text})
	return string(data)
}

func TestOnePolicyHoldsForEveryHost(t *testing.T) {
	d := newDesk(t)
	whole := func(body string) string { return "*** Begin Patch\n" + body + "\n*** End Patch\n" }
	patch := func(body string) string { return commandInput(whole(body)) }
	shell := func(before, body string) string {
		return commandInput(before + "apply_patch <<'EOF'\n" + whole(body) + "EOF")
	}
	const add, edit = "*** Add File: new.txt\n+x\n", "*** Update File: a.txt\n-a\n+b\n"
	for _, c := range []struct{ host, tool, input, want string }{
		{"codex", "apply_patch", patch(add + edit + "*** End of File"), "allow preset"},
		{"codex", "apply_patch", patch(add + "*** Update File: locked/a\n-a"), "deny policy"},
		{"codex", "apply_patch", patch(edit + "*** Add File: frozen/a\n+a"), "deny policy"},
		{"codex", "apply_patch", patch("*** Update File: a.txt\n*** Move to: locked/a\n-a"), "deny policy"},
		{"codex", "apply_patch", patch("*** Update File: a.txt\n*** Move to: ../a\n-a"), "ask preset"},
		{"codex", "apply_patch", patch(add + "*** Delete File: a.txt"), "ask preset"},
		{"codex", "apply_patch", patch(add + "*** Add File: .codex/hooks.json\n+{}"), "ask guard"},
		{"codex", "apply_patch", patch("*** Add File: ../state/policy.json\n+{}"), "deny guard"},
		{"codex", "apply_patch", patch(add + "nonsense"), "ask gate"},
		{"codex", "apply_patch", patch(add + " *** Delete File: locked/a"), "deny policy"},
		{"codex", "apply_patch", `{}`, "ask gate"},
		{"codex", "apply_patch", patch(add+"+y") + `,"cwd":"$P/.."`, "ask preset"},
		{"codex", "Bash", shell("", add+"+y"), "allow preset"},
		{"codex", "Bash", shell("cd locked && ", add+"+y"), "deny policy"},
		{"codex", "Bash", shell("cd sub && ", "*** Add File: ../new.txt\n+x"), "allow preset"},
		{"codex", "Bash", shell("cd /srv && ", "*** Add File: ~/../new.txt\n+x"), "ask preset"},
		{"codex", "Bash", `{"command":"touch ../a"},"cwd":"$P/link"`, "deny policy"},
		{"codex", "Bash", shell("ls; ", add+"+y"), "ask preset"},
		{"codex", "Bash", shell("ls; cd locked && ", add+"+y"), "deny policy"},
		{"codex", "Bash", `{"command":"./build"}`, "allow policy"},
		{"codex", "Bash", `{"command":"./build"},"cwd":"$P/.."`, "ask preset"},
		{"codex", "Bash", `{"command":"cat a"},"cwd":"$P/locked"`, "deny policy"},
		{"codex", "Bash", `{"command":"echo > ~/.codex/config.toml"}`, "ask guard"},
		{"codex", "multi_agent_v1wait_agent", `{}`, "pass preset"},
		{"codex", "something_new", `{}`, "ask preset"},

		{"gemini", "write_file", `{"file_path":"new.txt","content":""}`, "allow preset"},
		{"gemini", "write_file", `{"file_path":".gemini/settings.json","content":""}`, "ask guard"},
		{"gemini", "write_file", `{"file_path":"%6Cocked/a","content":""}`, "deny policy"},
		{"gemini", "read_file", `{"file_path":"sub/.env"}`, "ask preset"},
		{"gemini", "read_many_files", `{"include":["a.txt"]}`, "pass preset"},
		{"gemini", "read_many_files", `{"include":["a.txt","sub/.env"]}`, "ask preset"},
		{"gemini", "read_many_files", `{"include":["**/.env*"]}`, "ask"},
		{"gemini", "read_many_files", `{"include":["locked/*.txt"]}`, "deny policy"},
		{"gemini", "run_shell_command", `{"command":"cat .env","dir_path":"sub"}`, "ask preset"},
		{"gemini", "update_topic", `{}`, "pass preset"},

		{"crush", "multiedit", `{"file_path":"locked/a","edits":[]}`, "deny policy"},
		{"crush", "edit", `{"file_path":"crush.json"}`, "ask guard"},
		{"crush", "download", `{"url":"https://a.test","file_path":".crush.json"}`, "ask guard"},
		{"crush", "bash", `{"command":"agentboard approve x"}`, "deny guard"},
		{"crush", "mcp_db_query", `{}`, "allow policy"},
		{"crush", "mcp_db_admin_query", `{}`, "ask preset"},
		{"crush", "agent", `{}`, "ask preset"},
		{"crush", "todos", `{}`, "pass preset"},
	} {
		e, err := d.read(c.host, c.tool, c.input)
		if err != nil {
			t.Fatal(c, err)
		}
		ruling := judge.Call(e.call(), d.book.For(e.call()))
		if got := ruling.Verdict.String() + " " + ruling.Source; !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %s %s: got %s (%s), want %s", c.host, c.tool, c.input, got, ruling.Reason, c.want)
		}
	}
}
