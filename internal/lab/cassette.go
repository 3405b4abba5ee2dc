package lab

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"agentboard/internal/flow"
	"agentboard/internal/hub"
	"agentboard/internal/jsonfile"
)

// A cassette is what one target replied to one fixture. It holds no request, header or key.
type cassette struct {
	RecordedAt     string        `json:"recorded_at"`
	FixtureVersion int           `json:"fixture_version"`
	InputHash      string        `json:"input_hash"`
	Target         string        `json:"target"`
	Backend        string        `json:"backend"`
	Model          string        `json:"model"`
	Replies        flow.Cassette `json:"replies"`
}

// cassettePath starts at the lab's folder.
func cassettePath(f *fixture, t Target) string {
	return filepath.Join("cassettes", f.of, f.id, t.Name+".json")
}

// readCassette returns nil if there is none.
func readCassette(path string) (c *cassette, _ error) {
	data, err := hub.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(jsonfile.Decode(data), &c); err != nil {
		return nil, err
	}
	if c == nil || c.InputHash == "" || c.Replies == nil {
		return nil, errors.New("it lacks input_hash or replies")
	}
	return c, nil
}

func unreadable(path string, err error) jsonfile.Problem {
	return jsonfile.Problem{File: path, Msg: "the cassette cannot be read: " + err.Error(), Hint: "delete it, or record it again"}
}

// staleness says why a cassette no longer speaks for a fixture, or "".
func (c *cassette) staleness(f *fixture) string {
	switch {
	case c.FixtureVersion != f.version:
		return fmt.Sprintf("the cassette is of version %d, and the fixture is at %d; record it again", c.FixtureVersion, f.version)
	case c.InputHash != inputHash(f.input):
		return "the input has changed since the cassette was made; record it again"
	}
	return ""
}

// writeCassette follows no link out of the lab's folder.
func (l *Lab) writeCassette(path string, c cassette) error {
	root, err := os.OpenRoot(l.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), ".new-"+rand.Text())
	defer func() { _ = root.Remove(draft) }() // it is gone unless something failed
	if err := root.WriteFile(draft, encode(c, "  "), 0o644); err != nil {
		return err
	}
	return root.Rename(draft, path)
}

// encode ends the text with a line break.
func encode(value any, indent string) []byte {
	text, _ := jsonfile.Marshal(value, indent) // it is plain data
	return append(text, '\n')
}

func hash(data []byte) string {
	h := fnv.New64a()
	h.Write(data)
	return fmt.Sprintf("%016x", h.Sum64())
}

// inputHash is over the input as Jevalan spells it, so that its cassettes stay good.
func inputHash(input any) string {
	text := strings.TrimSuffix(string(encode(respelt(input), "")), "\n")
	return hash([]byte(strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029").Replace(text)))
}

// respelt writes fractions as Rust's serde_json does: 1.0, 0.00001, 1e-6, 1e16.
func respelt(value any) any {
	switch v := value.(type) {
	case float64:
		if size := math.Abs(v); size != 0 && (size < 1e-5 || size >= 1e16) {
			return json.Number(strings.NewReplacer("e-0", "e-", "e+", "e").Replace(strconv.FormatFloat(v, 'e', -1, 64)))
		} else if v == math.Trunc(v) {
			return json.Number(strconv.FormatFloat(v, 'f', 1, 64))
		}
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = respelt(item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, member := range v {
			object[key] = respelt(member)
		}
		return object
	}
	return value
}
