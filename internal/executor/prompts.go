package executor

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/backlog"
	"agentboard/internal/jsonfile"
)

// maxPrompt fits in one argument of a command.
const maxPrompt = 64 << 10

//go:embed prompts
var builtinPrompts embed.FS

// A prompt tells an agent what its role is.
type prompt struct {
	Text string `yaml:"-"`
	// Version is such as worker@1, or project/worker@2+1f0c9a3e for an override, whose text may change unannounced.
	Version  string `yaml:"version"`
	Model    string `yaml:"model"`
	MaxTurns int    `yaml:"max_turns"`
}

// promptFor returns the prompt of a role, or of the router: the project's, or else the user's, or else ours.
func promptFor(files map[string]string, role string) (prompt, error) {
	text, err := builtinPrompts.ReadFile("prompts/" + role + ".md")
	if err != nil {
		return prompt{}, backlog.Fail(backlog.Configuration, "no agent plays the role %q", role)
	}
	builtin, err := parsePrompt(text)
	for _, owner := range []string{"project/", "user/"} {
		for _, name := range []string{"prompts/" + role + ".md", ".agentao/agents/kanban-" + role + ".md"} {
			text, ok := files[owner+name]
			if !ok {
				continue
			}
			p, err := parsePrompt([]byte(text))
			if err != nil {
				return prompt{}, backlog.Fail(backlog.Configuration, "the %s's %s cannot be used: %v; mend or delete it", strings.TrimSuffix(owner, "/"), name, err)
			}
			sum := sha256.Sum256([]byte(p.Text))
			p.Version, p.MaxTurns = fmt.Sprintf("%s%s@%s+%x", owner, role, cmp.Or(p.Version, "0"), sum[:4]), cmp.Or(p.MaxTurns, builtin.MaxTurns)
			return p, nil
		}
	}
	builtin.Version = role + "@" + builtin.Version
	return builtin, err
}

// parsePrompt reads Markdown, which may start with YAML between two lines of three dashes.
func parsePrompt(data []byte) (p prompt, _ error) {
	lines := strings.Split(strings.TrimSpace(string(jsonfile.Decode(data))), "\n")
	if isFence := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }; isFence(lines[0]) {
		end := 1
		for end < len(lines) && !isFence(lines[end]) {
			end++
		}
		if end == len(lines) {
			return p, errors.New("its front matter has no closing --- line")
		} else if err := yaml.Unmarshal([]byte(strings.Join(lines[:end], "\n")), &p); err != nil {
			return p, errors.New(strings.Join(strings.Fields(err.Error()), " "))
		}
		lines = lines[end+1:]
	}
	switch p.Text = strings.TrimSpace(strings.Join(lines, "\n")); {
	case p.Text == "":
		return p, errors.New("it has no text")
	case len(p.Text) > maxPrompt, strings.ContainsRune(p.Text, 0):
		return p, fmt.Errorf("it must be text of up to %d KiB", maxPrompt>>10)
	case p.MaxTurns < 0:
		return p, errors.New("max_turns is below 0")
	}
	return p, nil
}
