package insight

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFixtures writes up to most of them to a folder, and keeps those that it has already.
func WriteFixtures(fixtures []Fixture, dir string, most int) (written, kept int, _ error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return written, kept, err
	}
	for _, fixture := range fixtures {
		if written == most {
			break
		}
		text, err := fixture.YAML()
		if err != nil {
			return written, kept, fmt.Errorf("write %s: %w", fixture.ID, err)
		}
		file, err := os.OpenFile(filepath.Join(dir, fixture.ID+".yaml"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			kept++
			continue
		} else if err != nil {
			return written, kept, err
		}
		_, err = file.Write(text)
		if err := errors.Join(err, file.Close()); err != nil {
			return written, kept, errors.Join(err, os.Remove(file.Name())) // or half a file would never be replaced
		}
		written++
	}
	return written, kept, nil
}
