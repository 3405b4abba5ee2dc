package operator

import (
	"errors"
	"fmt"
	"os"
	"os/user"
	"slices"
	"strconv"

	"agentboard/internal/process"
)

// agentPrograms are recognised even when they run without the plugin.
var agentPrograms = []string{"claude", "claude.exe", "codex", "gemini", "crush", "opencode", "aider", "cursor-agent"}

// agentMarks are set for the commands that Claude Code, Codex, Gemini CLI and
// Crush run. A command keeps its mark when it detaches from its ancestors.
var agentMarks = []string{"CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "GEMINI_CLI", "CRUSH"}

// maxAncestors ends the walk if process ids are reused while it goes on.
const maxAncestors = 256

// AtTerminal returns the name of the person behind a local command, or says why
// the command is not taken for a person's.
func (k *Keys) AtTerminal(peer process.Peer) (string, error) {
	if peer.UID != os.Getuid() {
		return "", errors.New("the command belongs to another user")
	}
	p, err := process.Find(peer.Pid)
	switch {
	case err != nil:
		return "", fmt.Errorf("the command's process cannot be inspected: %w", err)
	case !p.Terminal:
		return "", errors.New("the command has no terminal")
	}
	for _, mark := range agentMarks {
		if process.StartedWith(peer.Pid, mark) {
			return "", errors.New("the command was started by an agent (" + mark + " is set)")
		}
	}
	for range maxAncestors {
		if p.Parent == 0 {
			return "cli-" + userName(peer.UID), nil
		}
		if p, err = process.Find(p.Parent); errors.Is(err, os.ErrNotExist) || errors.Is(err, os.ErrPermission) {
			p = process.Info{} // hidden, so another user's: the end of this user's processes
			continue
		} else if err != nil {
			return "", fmt.Errorf("the command's ancestors cannot be inspected: %w", err)
		}
		if hosts, err := k.store.Read().HostsAgent(p.Pid); err != nil {
			return "", err
		} else if hosts || slices.Contains(agentPrograms, p.Name) {
			return "", fmt.Errorf("the command was started by an agent (%q, process %d)", p.Name, p.Pid)
		}
	}
	return "", errors.New("the command has too many ancestors")
}

func userName(uid int) string {
	if u, err := user.LookupId(strconv.Itoa(uid)); err == nil {
		return u.Username
	}
	return strconv.Itoa(uid)
}
