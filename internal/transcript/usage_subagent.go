package transcript

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"agentboard/internal/disk"
)

const (
	maxMetaBytes = 1 << 20
	maxAgentID   = 200
)

var plainAgentID = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.@-]*$`)

// Meta is what the host notes about a subagent when it starts one.
type Meta struct {
	AgentType   string `json:"agentType"`
	Description string `json:"description"`
	Model       string `json:"model"`
	ParentID    string `json:"parentAgentId"` // empty for a child of the main thread
}

// SubagentPath returns the transcript of a subagent of the session whose own
// transcript is at mainPath. That is the usual place unless the file is found
// among a workflow's, so ask again while it does not exist. An id that is not
// a plain name, or no mainPath, gives "".
func SubagentPath(mainPath, agentID string) string {
	if mainPath == "" || len(agentID) > maxAgentID || !plainAgentID.MatchString(agentID) {
		return ""
	}
	dir, name := filepath.Join(strings.TrimSuffix(mainPath, ".jsonl"), "subagents"), "agent-"+agentID+".jsonl"
	usual := filepath.Join(dir, name)
	if _, err := os.Stat(usual); err == nil {
		return usual
	}
	runs, _ := os.ReadDir(filepath.Join(dir, "workflows")) // most sessions have none
	for _, run := range slices.Backward(runs) {
		path := filepath.Join(dir, "workflows", run.Name(), name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return usual
}

// ReadMeta reads the file beside a subagent's transcript, if it is there and whole.
func ReadMeta(subagentPath string) (Meta, bool) {
	base, ok := strings.CutSuffix(subagentPath, ".jsonl")
	if !ok {
		return Meta{}, false
	}
	data, err := disk.ReadFile(base+".meta.json", maxMetaBytes)
	var meta Meta
	if err != nil || json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &meta) != nil {
		return Meta{}, false
	}
	return meta, true
}
