package doctor

import (
	"bytes"
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"agentboard/internal/canon"
	"agentboard/internal/jsonedit"
	"agentboard/internal/project"
	"agentboard/internal/setup"
	"agentboard/internal/wire"
)

// hosts checks each other host that agentboard is registered with.
func (m *Machine) hosts(ctx context.Context) (findings []Finding) {
	for _, h := range setup.Hosts {
		path := h.File(m.Getenv)
		data, err := setup.Read(path)
		var doc *jsonedit.Doc
		if err == nil {
			doc, err = jsonedit.Open(path, data)
		}
		if err != nil {
			findings = append(findings, found(Warning, "mend it, so that it can be checked", "%v", err))
		} else if entry, ok := h.Registered(doc); ok {
			findings = append(findings, m.host(ctx, h, doc, entry))
		}
	}
	return findings
}

func (m *Machine) host(ctx context.Context, h setup.Host, doc *jsonedit.Doc, entry setup.Entry) Finding {
	again, file, hook := "run agentboard setup --host "+h.Name, h.File(m.Getenv), entry.Hook
	before, _ := doc.Bytes() // nothing is edited yet
	h.Register(doc, hook)
	if after, err := doc.Bytes(); err != nil || !bytes.Equal(before, after) {
		return found(Failure, again, "agentboard's hooks in %s are incomplete or edited, so calls may run ungated", file)
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, hook, "--version").Output()
	if err != nil {
		return found(Failure, again, "%s refuses every call, because its hook does not run: %v", h.Title, err)
	}
	if off, isOff := m.hostSwitchedOff(h, file, entry.Place); isOff {
		return off
	}
	if strings.TrimSpace(string(output)) != "agentboard-hook "+wire.Version {
		return found(Warning, again, "%s runs %s, which is not version %s", h.Title, hook, wire.Version)
	}
	return fine("%s is set to run %s", h.Title, hook)
}

var (
	codexHooksOff = regexp.MustCompile(`(?m)^\s*(features\.)?(codex_)?hooks\s*=\s*false`)
	codexDisabled = regexp.MustCompile(`enabled\s*=\s*false`)
)

func (m *Machine) hostSwitchedOff(h setup.Host, file, place string) (Finding, bool) {
	switch h.Name {
	case wire.Codex:
		path := filepath.Join(filepath.Dir(file), "config.toml")
		config, _ := setup.Read(path) // with none, nothing is trusted
		if codexHooksOff.Match(config) {
			return found(Failure, "remove that line", "hooks = false in %s switches the gate off", path), true
		}
		_, state, _ := strings.Cut(string(config), file+":pre_tool_use:"+place+`"`)
		if state, _, _ = strings.Cut(state, "\n["); !strings.Contains(state, "trusted_hash") || codexDisabled.MatchString(state) {
			return found(Failure, "start codex, type /hooks and trust them", "Codex skips agentboard's hooks, which are not trusted or are disabled"), true
		}
	case wire.Gemini:
		for _, path := range []string{filepath.Join(project.Top(m.Project), ".gemini", "settings.json"), filepath.Join(m.Project, ".gemini", "settings.json"), file} {
			data, _ := setup.Read(path) // Gemini CLI reports a file that it cannot read
			doc, err := jsonedit.Open(path, data)
			if err != nil {
				continue
			}
			disabled, _ := doc.Get("hooksConfig", "disabled").([]canon.Value)
			if doc.Get("hooksConfig", "enabled") == false || slices.ContainsFunc(disabled, func(name canon.Value) bool { return canon.Text(name) == "agentboard" }) {
				return found(Failure, "remove that setting", "hooksConfig in %s switches the gate off", path), true
			}
		}
	}
	return Finding{}, false
}
