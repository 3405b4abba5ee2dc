package capital

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"agentboard/internal/disk"
	"agentboard/internal/wire"
)

// cacheName is different in each release, which may count entries otherwise.
func (c *chain) cacheName() string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(wire.Version+" "+c.log.key())))
}

// load returns the saved reading, or an empty one if there is none that is whole.
func (c *chain) load() *reading {
	data, _ := os.ReadFile(filepath.Join(c.shelf.cache, c.cacheName()))
	r := new(reading)
	body := data[:max(len(data)-sha256.Size, 0)]
	if sum := sha256.Sum256(body); !bytes.HasSuffix(data, sum[:]) || gob.NewDecoder(bytes.NewReader(body)).Decode(r) != nil {
		return new(reading)
	}
	return r
}

func (c *chain) save() {
	c.shown.Saved = c.shown.Entries
	var body bytes.Buffer
	err := gob.NewEncoder(&body).Encode(c.shown)
	if err == nil {
		err = os.MkdirAll(c.shelf.cache, 0o700)
	}
	if err == nil {
		sum := sha256.Sum256(body.Bytes())
		err = disk.WriteFile(filepath.Join(c.shelf.cache, c.cacheName()), append(body.Bytes(), sum[:]...), 0o600)
	}
	if err != nil {
		c.shelf.log.Warn("save a rollup", "chain", c.name, "error", err) // the next broker reads the chain again
	}
}

// prune deletes the saved readings of logs that have gone.
func (s *shelf) prune(chains []*chain) {
	wanted := make(map[string]bool)
	for _, c := range chains {
		wanted[c.cacheName()] = true
	}
	saved, _ := os.ReadDir(s.cache)
	for _, entry := range saved {
		if !wanted[entry.Name()] {
			_ = os.Remove(filepath.Join(s.cache, entry.Name())) // at worst it takes a little room
		}
	}
}
