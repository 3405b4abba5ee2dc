package agentboard

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/wire"
)

// layers lists every package. One may import from its own layer or a later one.
var layers = [][]string{
	{"rig", "fakeapi", "pgtest", "shelltest"}, // only for tests
	{"cli", "broker", "daemon", "demo", "tui", "toolbox", "apiclient", "worker", "transfer", "branch"},
	{"server", "mcp", "host", "relay"},
	{"gate", "team", "link", "task", "hub", "lab", "risk", "roster", "meter", "operator", "presence", "evidence", "notify", "insight", "study", "capital", "setup", "doctor", "federation", "ledger"},
	{"store", "executor", "worktree", "project", "bus", "capture", "config", "rulebook", "spool", "draft", "disk", "home", "process", "browser", "reference", "released", "transcript", "kanban", "systemone", "endpoint", "sleep"},
	pure,
}

// pure packages are handed their files and their time.
var pure = []string{
	"wire", "call", "canon", "judge", "guard", "grant", "describe", "shell", "program", "policy", "fnmatch", "truth",
	"settings", "quota", "cost", "audit", "analysis", "mask", "backlog", "flow", "builtin", "jsonfile", "jsonedit", "patch",
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	output, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal("go list:", err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func TestImportsPointDown(t *testing.T) {
	touchSources(t)
	for _, line := range goList(t, "-f", `{{.Name}} {{join .Imports " "}}`, "./internal/...") {
		name, imports, _ := strings.Cut(line, " ")
		if layerOf(name) < 0 {
			t.Errorf("package %s is in no layer", name)
		}
		for imported := range strings.FieldsSeq(imports) {
			if other, ours := strings.CutPrefix(imported, "agentboard/internal/"); ours && layerOf(other) < layerOf(name) {
				t.Errorf("%s imports %s, which is above it", name, other)
			}
			if slices.Contains(pure, name) && slices.Contains([]string{"os", "os/exec", "net", "net/http", "database/sql", "syscall"}, imported) {
				t.Errorf("%s is pure but imports %s", name, imported)
			}
		}
	}
}

// touchSources makes the test cache depend on the files that go list reads.
func touchSources(t *testing.T) {
	for _, dir := range goList(t, "-f", "{{.Dir}}", "./...") {
		if _, err := os.ReadDir(dir); err != nil {
			t.Fatal(err)
		}
	}
}

// The hook starts on every tool call, so each package that it links is chosen.
func TestHookLinksLittle(t *testing.T) {
	touchSources(t)
	allowed := strings.Fields(`agentboard/cmd/agentboard-hook agentboard/internal/home agentboard/internal/relay agentboard/internal/wire
		golang.org/x/sys/unix bytes cmp encoding/binary errors io io/fs iter math math/bits os path path/filepath reflect runtime
		slices sort strconv strings structs sync sync/atomic syscall time unicode unicode/utf8 unsafe`)
	for _, name := range goList(t, "-deps", "./cmd/agentboard-hook") {
		if !strings.HasPrefix(name, "internal/") && !slices.Contains(allowed, name) {
			t.Errorf("the hook links %s", name)
		}
	}
}

// The vendors' SDKs are larger than all the rest, and only the users of client/llm need them.
func TestSDKsStayInTheirPackages(t *testing.T) {
	touchSources(t)
	vendors := []string{"agentboard/client/llm", "github.com/anthropics/", "github.com/openai/", "google.golang.org/genai"}
	for pattern, barred := range map[string][]string{
		"./cmd/...":        vendors,
		"./client/mcpgate": vendors,
		"./client":         append(vendors, "github.com/modelcontextprotocol/"),
	} {
		for _, name := range goList(t, "-deps", pattern) {
			if slices.ContainsFunc(barred, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
				t.Errorf("%s links %s", pattern, name)
			}
		}
	}
}

func readJSON(t *testing.T, path string, value any) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestPluginMatchesThePrograms(t *testing.T) {
	var plugin struct{ Version string }
	if readJSON(t, ".claude-plugin/plugin.json", &plugin); plugin.Version != wire.Version {
		t.Errorf("the plugin is version %s and the programs %s", plugin.Version, wire.Version)
	}

	if launcher, _ := os.ReadFile("hooks/launch"); !strings.Contains(string(launcher), "\nversion="+wire.Version+"\n") {
		t.Errorf("hooks/launch is not version %s", wire.Version)
	}

	type hook struct {
		Args      []string
		Timeout   int
		OnFailure string
	}
	var file struct {
		Hooks map[string][]struct {
			Matcher string
			Hooks   []hook
		}
	}
	readJSON(t, "hooks/hooks.json", &file)
	for event, groups := range file.Hooks {
		if args := groups[0].Hooks[0].Args; !slices.Equal(args, []string{"${CLAUDE_PLUGIN_ROOT}/hooks/launch", event}) {
			t.Errorf("the %s hook is run with %q", event, args)
		}
	}
	const longestWait = 86_000 // the largest gate_timeout_seconds
	for _, event := range []string{"PreToolUse", "PermissionRequest"} {
		if group := file.Hooks[event][0]; group.Matcher != "" || group.Hooks[0].Timeout <= longestWait {
			t.Errorf("the %s hook misses some tools or ends before the gate's wait: %+v", event, group)
		}
	}
	if file.Hooks["PreToolUse"][0].Hooks[0].OnFailure != "block" {
		t.Error("a PreToolUse hook that fails would let the call run")
	}
}
