package doctor

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"agentboard/internal/project"
	"agentboard/internal/store"
)

// hooksFire holds Claude Code's own record against the broker's: a session that
// left a transcript and no card ran without the gate.
func (m *Machine) hooksFire(otherUse bool) Finding {
	if otherUse && !m.usesClaude() {
		return fine("Claude Code is not used here")
	}
	session, which, at := m.Getenv("CLAUDE_CODE_SESSION_ID"), "this session", time.Now()
	if session == "" {
		session, at = m.latestSession()
		which = "the latest session here, at " + at.Format("2006-01-02 15:04")
	}
	var card *store.Agent
	_ = m.read(func(r store.Reader) (err error) { // the check of the chain reports a database that cannot be read
		card, err = r.Agent(session)
		return err
	})
	if installed, err := os.Stat(m.Self); card == nil && (err != nil || at.Before(installed.ModTime())) {
		return found(Warning, "start Claude Code here, send a prompt, and run this again",
			"Claude Code has not run here since agentboard was installed, so there is no sign yet that hooks fire")
	}
	if card == nil {
		return found(Failure, "check that /plugin lists agent-board as enabled, and start a new session without --bare or --safe-mode",
			"the broker heard nothing of %s", which)
	}
	return fine("they reached the broker from %s", which)
}

func (m *Machine) usesClaude() bool {
	_, err := os.Stat(m.claudeFolder())
	return err == nil
}

var punctuation = regexp.MustCompile(`[^A-Za-z0-9]`)

func (m *Machine) latestSession() (id string, at time.Time) {
	for _, dir := range []string{m.Project, project.Top(m.Project)} {
		entries, _ := os.ReadDir(filepath.Join(m.claudeFolder(), "projects", punctuation.ReplaceAllString(dir, "-"))) // absent until a first session
		for _, entry := range entries {
			name, isTranscript := strings.CutSuffix(entry.Name(), ".jsonl")
			if info, err := entry.Info(); err == nil && isTranscript && info.ModTime().After(at) {
				id, at = name, info.ModTime()
			}
		}
	}
	return id, at
}
