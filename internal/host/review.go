package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/judge"
	"agentboard/internal/patch"
	"agentboard/internal/roster"
	"agentboard/internal/setup"
	"agentboard/internal/store"
	"agentboard/internal/wire"
)

// changes returns the files that a call which has run names as changed. A
// command that fails may have got some of the way; an edit that fails has not.
func (e *event) changes(rules judge.Rules) []store.Change {
	if _, isShell := e.call().Command(); !isShell && e.Event == "PostToolUseFailure" {
		return nil
	}
	switch result, _ := e.fields.Get("tool_response").(*canon.Object); {
	case e.call().Tool == call.Patch:
		return patchChanges(e.call(), rules)
	case e.Host == wire.Gemini && result.Get("error") != nil:
		return nil
	case e.Host == wire.Gemini:
		return roster.Changed(e.call(), rules, geminiDiff(result))
	}
	return roster.Changed(e.call(), rules, e.patch())
}

func patchChanges(c call.Call, rules judge.Rules) (changes []store.Change) {
	files, _ := patch.Parse(c.Fields().GetString("patch")) // with an error, what it changed is not known
	for _, f := range files {
		steps := describe.PatchSteps(c, f)
		after, _ := setup.Read(describe.PatchedPath(c, cmp.Or(f.MoveTo, f.Path))) // it only gives the line numbers
		diff, _ := f.Diff(string(after), '+')
		changes = append(changes, roster.Changed(steps[len(steps)-1], rules, diff)...)
	}
	return changes
}

// patch returns the change that a Write or an Edit reports, as a unified diff.
func (e *event) patch() string {
	result, _ := e.fields.Get("tool_response").(*canon.Object)
	var diff strings.Builder
	if content := result.GetString("content"); result.GetString("type") == "create" && content != "" {
		lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
		return fmt.Sprintf("@@ -0,0 +1,%d @@\n+%s\n", len(lines), strings.Join(lines, "\n+"))
	}
	hunks, _ := result.Get("structuredPatch").([]canon.Value)
	for _, value := range hunks {
		hunk, _ := value.(*canon.Object)
		number := func(key string) int64 { n, _ := canon.Int64(hunk.Get(key)); return n }
		fmt.Fprintf(&diff, "@@ -%d,%d +%d,%d @@\n", number("oldStart"), number("oldLines"), number("newStart"), number("newLines"))
		lines, _ := hunk.Get("lines").([]canon.Value)
		for _, line := range lines {
			diff.WriteString(canon.Text(line) + "\n")
		}
	}
	return diff.String()
}

// A verdict is what a verifier's last message ends with.
type verdict struct {
	Passed  *bool    `json:"passed"`
	Summary string   `json:"summary"`
	Files   []string `json:"files"` // that it checked
}

// maxVerdictTries bounds the search in a message that is full of braces.
const maxVerdictTries = 200

func findVerdict(message string) (v verdict, ok bool) {
	end := len(message)
	for range maxVerdictTries {
		if end = strings.LastIndexByte(message[:end], '{'); end < 0 {
			break
		}
		var found verdict
		var rest json.RawMessage
		// What follows must be no more than the end of a code block, or it is
		// a part of something larger.
		decoder := json.NewDecoder(strings.NewReader(message[end:]))
		if decoder.Decode(&rest) == nil && strings.Trim(message[end+int(decoder.InputOffset()):], "` \r\n") == "" &&
			json.Unmarshal(rest, &found) == nil && found.Passed != nil {
			return found, true
		}
	}
	return v, false
}

// verify applies a verifier's verdict to the agents of its session whose changed
// files it lists in full. With no list, there must be just one that it can mean.
func (s step) verify() error {
	v, ok := findVerdict(s.text("last_assistant_message"))
	if !ok || !s.verifies || s.agent.ID == 0 {
		return nil
	}
	family, err := roster.Subagents(s.tx, s.session())
	main, readErr := s.tx.Agent(s.session())
	if err := errors.Join(err, readErr); err != nil {
		return err
	}
	authors := slices.DeleteFunc(append(family, main), func(a *store.Agent) bool {
		return a == nil || a.Unreviewed == 0 || a.Sid == s.agent.Sid
	})
	for _, author := range authors {
		changes, readErr := s.tx.Changes(author.Sid)
		unlisted := func(c *store.Change) bool {
			return !slices.ContainsFunc(v.Files, func(file string) bool { return file == c.Path || strings.HasSuffix(file, "/"+c.Path) })
		}
		if err = errors.Join(err, readErr); len(v.Files) == 0 && len(authors) == 1 || !slices.ContainsFunc(changes, unlisted) {
			err = errors.Join(err, s.gate.Verify(s.tx, s.agent, author, *v.Passed, v.Summary))
		}
	}
	return err
}
