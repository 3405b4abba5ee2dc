package setup

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"agentboard"
	"agentboard/internal/settings"
)

var duties = map[string]string{
	settings.RoleRead: "You look and report. agentboard refuses any call of yours that has an effect, so recommend changes and leave\n" +
		"them to others. Give the source of each finding.",
	settings.RoleEffect: "You carry out the one task that you were given. Some of your calls wait for a person. If one is denied, follow\n" +
		"the reason, and do not reach for the same effect by another route. End with what you changed.",
	settings.RoleVerify: "You try to show that another agent's work is wrong, and you mend nothing. End your last message with a verdict,\n" +
		`which agentboard reads: {"passed": false, "summary": "One sentence", "issues": [], "files": ["each file that you checked"]}`,
	settings.RoleWrite: "You write documents, and change nothing else. Take each fact from a source, and say which you could not confirm.",
}

// claudeModel matches the models that Claude Code can give an agent.
var claudeModel = regexp.MustCompile(`^(haiku|sonnet|opus|claude-[\w.-]+)$`)

// addAgents gives Claude Code an agent for each specialist that it lacks. Of an
// agent that exists only the model is changed, and only to one that was just chosen.
func (cs *Changes) addAgents(root string, team []Specialist, models map[string]string) error {
	for _, s := range team {
		if !agentName.MatchString(s.ID) {
			continue
		}
		err := cs.Rewrite(filepath.Join(root, ".claude", "agents", s.ID+".md"), func(before []byte) ([]byte, error) {
			if before != nil {
				return withModel(before, cmp.Or(models[s.ID], models[s.Role])), nil
			}
			return s.agentFile(), nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// agentFile returns nil for one of the plugin's own agents, unless it is to have a model.
func (s Specialist) agentFile() []byte {
	file, err := agentboard.Files.ReadFile("agents/" + s.ID + ".md")
	if err != nil {
		description := strconv.Quote(strings.Join(append([]string{cmp.Or(s.Label, s.ID)}, s.Jobs...), ". ") + ".")
		file = fmt.Appendf(nil, "---\nname: %s\ndescription: %s\n---\n\n%s\n", s.ID, description, duties[strings.ToLower(s.Role)])
	} else if !claudeModel.MatchString(s.Model) {
		return nil
	}
	return withModel(file, s.Model)
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A(\x{FEFF}?---(\r?\n).*?\n)---`)
	modelLine   = regexp.MustCompile(`(?m)^model:[^\r\n]*`)
)

func withModel(file []byte, model string) []byte {
	found := frontMatter.FindSubmatch(file)
	if found == nil || !claudeModel.MatchString(model) {
		return file
	}
	head, line := found[1], []byte("model: "+model)
	if modelLine.Match(head) {
		return slices.Concat(modelLine.ReplaceAllLiteral(head, line), file[len(head):])
	}
	return slices.Concat(head, line, found[2], file[len(head):])
}
