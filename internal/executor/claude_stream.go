package executor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"agentboard/internal/mask"
)

// resultWidth bounds a tool's result in the transcript, which would otherwise hold every file that was read.
const resultWidth = 4000

// A claudeLine is what we read of a line of stream-json. Each type has a few of these fields.
type claudeLine struct {
	Type, Subtype string
	Model, Error  string
	Version       string `json:"claude_code_version"`
	Attempt       int
	Parent        string `json:"parent_tool_use_id"`
	Message       struct{ Content []claudeBlock }

	HookEvent string `json:"hook_event"`
	Stdout    string

	Result         string
	Errors         []string
	IsError        bool            `json:"is_error"`
	TerminalReason string          `json:"terminal_reason"`
	APIStatus      int             `json:"api_error_status"`
	Answer         json.RawMessage `json:"structured_output"`
	USD            float64         `json:"total_cost_usd"`
	ModelUsage     map[string]struct{ InputTokens, OutputTokens, CacheReadInputTokens, CacheCreationInputTokens int64 }
}

type claudeBlock struct {
	Type, Text, Thinking, Name string
	Input                      map[string]json.RawMessage
	Content                    json.RawMessage // text, or blocks
	IsError                    bool            `json:"is_error"`
}

// notice returns what a hook of the session's start has told the user, if that is what the line says.
func (l *claudeLine) notice() string {
	var reply struct{ SystemMessage string }
	if l.Subtype == "hook_response" && l.HookEvent == "SessionStart" {
		_ = json.Unmarshal([]byte(l.Stdout), &reply) // other hooks print what they like
	}
	return reply.SystemMessage
}

// next reads a line of JSON, and puts it and all before it in the transcript.
func (s *claudeSession) next() (claudeLine, error) {
	for {
		data, err := s.output.ReadBytes('\n')
		var line claudeLine
		// A field of another type than we know leaves the others as they should be.
		if _, broken := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &line)); !broken && line.Type != "" {
			s.transcribe(&line)
			return line, nil
		}
		if text := string(bytes.TrimSpace(data)); text != "" {
			s.stray = text
			s.say("[claude]", mask.Clip(text, resultWidth))
		}
		if err != nil {
			return claudeLine{}, err
		}
	}
}

func (s *claudeSession) transcribe(line *claudeLine) {
	switch {
	case line.Subtype == "init":
		s.say("[claude]", "version "+line.Version+", with "+line.Model)
	case line.Subtype == "api_retry":
		s.say("[claude]", fmt.Sprintf("the model's API has failed (%s); retry %d", line.Error, line.Attempt))
	case line.Type == "assistant" && line.Parent == "":
		s.apiError = line.Error
	}
	who := ""
	if line.Parent != "" {
		who = "subagent "
	}
	for _, block := range line.Message.Content {
		switch {
		case block.Type == "text" && line.Type == "user":
			s.say("["+who+"prompt]", block.Text)
		case block.Type == "text":
			s.say("["+who+"says]", block.Text)
		case block.Type == "thinking":
			s.say("["+who+"thinks]", block.Thinking)
		case block.Type == "tool_use":
			s.say("["+who+"calls "+block.Name+"]", inputText(block.Input))
		case block.Type == "tool_result" && block.IsError:
			s.say("["+who+"error]", resultText(block.Content))
		case block.Type == "tool_result":
			s.say("["+who+"result]", resultText(block.Content))
		}
	}
}

// say indents all lines but the first, so that no text can pass for a label.
func (s *claudeSession) say(label, text string) {
	if text = strings.TrimSpace(text); s.job.Transcript != nil && (text != "" || strings.Contains(label, "calls")) {
		_, _ = fmt.Fprintf(s.job.Transcript, "%s %s\n", label, strings.ReplaceAll(text, "\n", "\n    ")) // a transcript never fails a run
	}
}

func inputText(input map[string]json.RawMessage) string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(input)) {
		text := string(input[key])
		_ = json.Unmarshal(input[key], &text) // what is no string stays JSON
		lines = append(lines, key+": "+mask.Field(key, strings.TrimSuffix(text, "\n")))
	}
	return strings.Join(lines, "\n")
}

func resultText(content json.RawMessage) (text string) {
	var blocks []claudeBlock
	if json.Unmarshal(content, &text) != nil && json.Unmarshal(content, &blocks) == nil {
		for _, block := range blocks {
			if block.Type != "text" {
				block.Text = "(" + block.Type + ")"
			}
			text += block.Text + "\n"
		}
	}
	// Masked before it is cut, which could leave half of a secret.
	if text = mask.Text(text); len(text) > resultWidth {
		return fmt.Sprintf("%s\n(and %d bytes more)", strings.ToValidUTF8(text[:resultWidth], ""), len(text)-resultWidth)
	}
	return text
}
