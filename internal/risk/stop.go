package risk

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/mask"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// Together these keep agent.stop's input within one request.
const (
	taskWidth    = 3000
	claimWidth   = 2000
	commandWidth = 200
	outputWidth  = 500
	maxCommands  = 8
	maxFiles     = 40
	// maxTurns bounds the sessions that are followed, since some never end.
	maxTurns = 1000
	// stopLimit stays within the time that a hook waits for the broker.
	stopLimit = 8 * time.Second
)

// A StopCheck follows each session's turn, and asks agent.stop whether it may end.
// It keeps turns in memory, so one that began under another broker ends freely.
type StopCheck struct {
	Call Caller

	mu    sync.Mutex
	turns map[string]*turn // by session
}

type turn struct {
	task     string
	began    time.Time
	files    []string      // the first few
	commands []canon.Value // the latest
	// opaque says that a call may have changed files without naming them.
	opaque       bool
	checksFailed bool // and no file has changed since
	blocked      int
}

// Begin notes the prompt that starts a turn.
func (s *StopCheck) Begin(session, prompt string) {
	t := &turn{task: mask.Clip(prompt, taskWidth), began: time.Now()}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.turns == nil {
		s.turns = make(map[string]*turn)
	}
	if s.turns[session] = t; len(s.turns) > maxTurns {
		oldest := session
		for other, t := range s.turns {
			if t.began.Before(s.turns[oldest].began) {
				oldest = other
			}
		}
		delete(s.turns, oldest)
	}
}

// Follows reports whether a session is in a turn that has been begun here.
func (s *StopCheck) Follows(session string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.turns[session] != nil
}

// Forget ends a session's turn.
func (s *StopCheck) Forget(session string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.turns, session)
}

// Ran notes a call of the session or one of its subagents.
func (s *StopCheck) Ran(session string, c call.Call, effects call.Effects, changes []store.Change, output string, failed bool) {
	var ran *canon.Object
	if command, ok := c.Command(); ok {
		if effects.Has(call.Secret) {
			output = mask.Hidden
		}
		ran = new(canon.Object).Set("command", mask.Clip(command, commandWidth)).Set("failed", failed).Set("end_of_output", ending(output))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.turns[session]
	if t == nil {
		return
	}
	for _, change := range changes {
		if name := mask.Clip(change.Path, commandWidth); len(t.files) < maxFiles && !slices.Contains(t.files, name) {
			t.files = append(t.files, name)
		}
	}
	if ran != nil {
		t.commands = append(t.commands[max(len(t.commands)+1-maxCommands, 0):], ran)
	}
	t.opaque = t.opaque || effects.Has(call.Unknown|call.Write|call.Delete)
	if effects.Has(call.Build) {
		t.checksFailed = failed
	} else if len(changes) > 0 {
		t.checksFailed = false
	}
}

// ending masks before it cuts, since a cut secret would not be recognised.
func ending(output string) string {
	output = mask.Text(strings.TrimSpace(output))
	return output[runeStart(output, max(len(output)-outputWidth, 0)):]
}

func (t *turn) input(claim string, maxBlocks int) *canon.Object {
	files := make([]canon.Value, len(t.files))
	for i, name := range t.files {
		files[i] = name
	}
	input := new(canon.Object).Set("task", t.task).Set("claim", mask.Clip(claim, claimWidth)).
		Set("evidence", new(canon.Object).Set("changed_files", files).Set("latest_commands", append([]canon.Value{}, t.commands...))).
		Set("blocked", canon.IntOf(int64(t.blocked))).Set("max_blocks", canon.IntOf(int64(maxBlocks)))
	if len(files) > 0 && len(files) < maxFiles || len(files) == 0 && !t.opaque {
		input.Set("files_changed", canon.IntOf(int64(len(files))))
	}
	if t.checksFailed { // success proves less: a pipe can hide a failure
		input.Set("tests_passed", false)
	}
	return input
}

var objections = map[string]string{
	"tests-failed": "the last build or test failed. Mend it, or tell the user why it cannot pass",
	"unverified":   "nothing that you ran shows that the task is done. Check your work, or tell the user what is left",
	"unsure":       "it is not clear that the task is done. Check your work, or tell the user what is left",
}

// Objection returns why an agent must go on, or "" if it may stop.
func (s *StopCheck) Objection(ctx context.Context, who roster.Identity, claim string, maxBlocks int) string {
	s.mu.Lock()
	t := s.turns[who.Sid]
	if t == nil {
		s.mu.Unlock()
		return ""
	}
	input, spent := t.input(claim, maxBlocks), t.blocked >= maxBlocks
	t.blocked++
	s.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, stopLimit)
	defer cancel()
	reply, err := s.Call(ctx, who, "agent.stop", input)
	decision := struct {
		Stop   bool
		Reason string
	}{Stop: true}
	// The limit holds here too, whatever a user's own flow says.
	if err != nil || spent || json.Unmarshal(reply.Decision, &decision) != nil || decision.Stop {
		s.Forget(who.Sid)
		return ""
	}
	if text, ok := objections[decision.Reason]; ok {
		return text
	}
	return "the task does not look done: " + mask.Clip(decision.Reason, reasonWidth)
}
