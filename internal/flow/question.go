package flow

import (
	"maps"
	"slices"
	"strings"

	"agentboard/internal/jsonfile"
)

const (
	maxLabels = 255
	maxLevels = 26
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	digits    = "0123456789"
)

const questionNameHint = "use a-z, 0-9 and _, and do not start with a digit"

func isQuestionName(name string) bool {
	return name != "" && strings.Trim(name, lowercase+digits+"_") == "" && !strings.Contains(digits, name[:1])
}

// A Signal is a rule or a question that flows share.
type Signal struct {
	Question
	When Condition `json:"when,omitzero"`
}

// ParseSignal reads a signal's file. The path is for messages.
func ParseSignal(name, path string, data []byte) (*Signal, error) {
	file, s := jsonfile.ReadYAML(path, data), new(Signal)
	if root := file.Root; isDocument(file, "signal") && root.Object("type", "instructions", "criteria", "when") {
		if !isQuestionName(name) {
			root.Fail(questionNameHint, "%s cannot be a signal's name", jsonfile.Quote(name))
		}
		if s.Type, _ = root.Need("signal", "type").Choice("type", Rule, Noul, Choice, Score); s.Type == Rule {
			s.When = readCondition(root.Need("rule", "when"), "input")
			forbid(root, Rule, "criteria")
		} else if s.Type != "" {
			s.Question = readQuestion(root, s.Type)
			forbid(root, s.Type, "when")
		}
	}
	return s, file.Problems().Err()
}

// isDocument reports whether there is anything to read.
func isDocument(file *jsonfile.File, noun string) bool {
	if !file.Root.Present() && len(file.Problems()) == 0 {
		file.Root.Fail("", "the file holds no %s", noun)
	}
	return file.Root.Present()
}

// forbid reports the keys that mean nothing to a type.
func forbid(n jsonfile.Node, kind string, keys ...string) {
	for _, key := range keys {
		if value := n.Get(key).Optional(); value.Present() {
			value.Fail("remove it", "a %s takes no %q", kind, key)
		}
	}
}

func readQuestion(n jsonfile.Node, kind string) Question {
	instructions, criteria := n.Need(kind, "instructions"), n.Get("criteria").Optional()
	q := Question{Type: kind, Instructions: Plain(instructions)}
	switch q.Instructions.(type) {
	case map[string]any, []any:
	default:
		instructions.Name()
	}
	switch kind {
	case Noul:
		if criteria.Present() {
			q.Criteria = readLabels(criteria, func(label string) bool { return label == "true" || label == "false" })
		}
	case Choice:
		q.Criteria = readLabels(criteria, func(label string) bool { return label != "" && label != ErrorPort && label != LowConfidencePort })
		if count := len(q.labels()); count < 2 || count > maxLabels {
			criteria.Fail("write label: description for each", "a choice needs criteria with 2 to %d labels, not %d", maxLabels, count)
		}
	case Score:
		levels := []any{}
		for _, level := range criteria.List() {
			levels = append(levels, Plain(level))
		}
		if q.Criteria = levels; len(levels) < 2 || len(levels) > maxLevels {
			criteria.Fail("list them, lowest first", "a score needs criteria with 2 to %d levels, not %d", maxLevels, len(levels))
		}
	}
	return q
}

func readLabels(criteria jsonfile.Node, allowed func(string) bool) map[string]any {
	labels := map[string]any{}
	for _, m := range criteria.AllMembers() {
		if labels[m.Name] = Plain(m.Value); !allowed(m.Name) {
			m.Key.Fail(`a noul has "true" and "false"; a choice may have any but error and low-confidence`, "%s cannot be a label here", jsonfile.Quote(m.Name))
		}
	}
	return labels
}

// labels returns a choice's labels in order.
func (q Question) labels() []string {
	labels, _ := q.Criteria.(map[string]any)
	return slices.Sorted(maps.Keys(labels))
}

// top returns the highest answer of a noul or a score.
func (q Question) top() float64 {
	if levels, ok := q.Criteria.([]any); ok {
		return float64(len(levels) - 1)
	}
	return 1
}
