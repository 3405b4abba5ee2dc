package doctor

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/disk"
	"agentboard/internal/jsonedit"
	"agentboard/internal/project"
	"agentboard/internal/setup"
	"agentboard/internal/wire"
)

// hostSwitchedOff finds what keeps a host from running hooks that are rightly registered.
func (m *Machine) hostSwitchedOff(ctx context.Context, h setup.Host, file, place string) (Finding, bool) {
	switch h.Name {
	case wire.Codex:
		return m.codexOff(file, place)
	case wire.Gemini:
		return m.geminiOff(file)
	}
	return crushTooOld(ctx)
}

// inProject returns a file's place in each folder from this one up to the top of the checkout.
func (m *Machine) inProject(name string) (paths []string) {
	for dir, top := m.Project, project.Top(m.Project); ; dir = filepath.Dir(dir) {
		if paths = append(paths, filepath.Join(dir, name)); dir == top || dir == "/" {
			return paths
		}
	}
}

var (
	codexHooksOff = regexp.MustCompile(`(?m)^\s*(features\s*(\.|=\s*\{([^#\n]*,)?)\s*)?"?(codex_)?hooks"?\s*=\s*false`)
	codexDisabled = regexp.MustCompile(`enabled\s*=\s*false`)
)

func (m *Machine) codexOff(file, place string) (Finding, bool) {
	user := filepath.Join(filepath.Dir(file), "config.toml")
	for _, path := range append(m.inProject(".codex/config.toml"), user) {
		if config, _ := setup.Read(path); codexHooksOff.Match(config) { // Codex reports a file that it cannot read
			return found(Failure, "remove that setting", "hooks = false in %s switches the gate off", path), true
		}
	}
	config, _ := setup.Read(user) // with none, nothing is trusted
	_, state, _ := strings.Cut(string(config), file+":pre_tool_use:"+place+`"`)
	state, _, _ = strings.Cut(state, "\n[")
	return found(Failure, "start codex, type /hooks and trust them", "Codex skips agentboard's hooks, which are not trusted or are disabled"),
		!strings.Contains(state, "trusted_hash") || codexDisabled.MatchString(state)
}

// geminiFile takes a file that cannot be read for an empty one, since Gemini CLI reports it.
func geminiFile(path string) *canon.Object {
	data, _ := setup.Read(path)
	doc, err := jsonedit.Open(path, data)
	if err != nil {
		return nil
	}
	root, _ := doc.Get().(*canon.Object)
	return root
}

func (m *Machine) geminiOff(file string) (Finding, bool) {
	for _, path := range append(m.inProject(".gemini/settings.json"), file) {
		config, _ := geminiFile(path).Get("hooksConfig").(*canon.Object)
		disabled, _ := config.Get("disabled").([]canon.Value)
		if config.Get("enabled") == false || slices.ContainsFunc(disabled, func(name canon.Value) bool { return canon.Text(name) == "agentboard" }) {
			return found(Failure, "remove that setting", "hooksConfig in %s switches the gate off", path), true
		}
	}
	path := cmp.Or(m.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(filepath.Dir(file), "trustedFolders.json"))
	rules, longest := geminiFile(path), ""
	for _, rule := range rules.SortedKeys() {
		folder := rule
		if rules.GetString(rule) == "TRUST_PARENT" {
			folder = filepath.Dir(rule)
		}
		if call.Within(m.Project, disk.Files{}.Resolve(folder)) && len(rule) > len(longest) {
			longest = rule
		}
	}
	return found(Failure, "trust it with /permissions in gemini, or do not use gemini here", "Gemini CLI runs no hooks in this folder, which %s distrusts", path),
		rules.GetString(longest) == "DO_NOT_TRUST" && m.Getenv("GEMINI_CLI_TRUST_WORKSPACE") != "true"
}

const firstCrushWithHooks = "v0.63.0"

var versionNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

func crushTooOld(ctx context.Context) (Finding, bool) {
	output, _ := exec.CommandContext(ctx, "crush", "--version").Output() // it need not be on this PATH
	version := "v" + string(versionNumber.Find(output))
	return found(Failure, "install "+firstCrushWithHooks+" or later", "Crush %s has no hooks, so its calls run ungated", version),
		semver.IsValid(version) && semver.Compare(version, firstCrushWithHooks) < 0
}
