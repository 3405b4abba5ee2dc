package setup

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"agentboard/internal/jsonfile"
	"agentboard/internal/wire"
)

// ClaudeReads fails for a file of settings that agentboard can read, but that
// Claude Code leaves out whole.
func ClaudeReads(path string, data []byte) error {
	if jsonfile.Blank(data) || json.Valid(jsonfile.Decode(data)) {
		return nil
	}
	return fmt.Errorf("%s has comments or trailing commas, so Claude Code ignores all of it", path)
}

// Reads fails for a file of hooks that agentboard can read, but that the host
// leaves out. Only Codex then carries on without them.
func (h Host) Reads(path string, data []byte) error {
	if h.Name != wire.Codex {
		return nil
	}
	var keys map[string]json.RawMessage
	if !utf8.Valid(data) || json.Unmarshal(data, &keys) != nil {
		return fmt.Errorf("%s is not plain JSON (UTF-8 with no BOM, comments or trailing commas), so Codex skips all its hooks", path)
	}
	for key := range keys {
		if key != "hooks" && key != "description" {
			return fmt.Errorf("%s has the key %s, so Codex skips all its hooks", path, jsonfile.Quote(key))
		}
	}
	return nil
}
