package hub

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"agentboard/internal/builtin"
	"agentboard/internal/disk"
	"agentboard/internal/jsonfile"
)

// A file is a flow, a signal or a manifest as it was read.
type file struct {
	path    string
	data    []byte
	err     error
	builtin bool
}

// A reading is one look at the folders. It notes where it looked, so that those places can be watched.
type reading struct {
	flows, signals, manifests map[string]file // by name
	places                    map[string]bool
}

// folder returns the built-in files of a kind, and over them those of dir.
func (r *reading) folder(kind, dir string) map[string]file {
	files := map[string]file{}
	entries, _ := builtin.Files.ReadDir(kind) // embedded, so it cannot fail
	for _, entry := range entries {
		if name, ok := itemName(entry); ok {
			data, err := builtin.Files.ReadFile(path.Join(kind, entry.Name()))
			files[name] = file{"built-in " + entry.Name(), data, err, true}
		}
	}
	if dir == "" {
		return files
	}
	r.places[dir] = true
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		files[kind+"/"] = file{path: dir, err: err}
	}
	for _, entry := range entries {
		name, ok := itemName(entry)
		if !ok {
			continue
		}
		f := file{path: filepath.Join(dir, entry.Name())}
		if twin, taken := files[name]; taken && !twin.builtin {
			f.err = fmt.Errorf("%s has the same name as %s; remove one", f.path, filepath.Base(twin.path))
		} else {
			f.data, f.err = r.read(f.path)
		}
		files[name] = f
	}
	return files
}

// itemName passes over what editors and file managers leave beside a file.
func itemName(entry fs.DirEntry) (string, bool) {
	name := entry.Name()
	extension := filepath.Ext(name)
	isYAML := strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
	return strings.TrimSuffix(name, extension), isYAML && !entry.IsDir() && !strings.HasPrefix(name, ".")
}

func (r *reading) read(name string) ([]byte, error) {
	r.places[filepath.Dir(name)] = true
	if target, err := os.Readlink(name); err == nil { // a save happens where the link leads
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(name), target)
		}
		resolved, _ := filepath.EvalSymlinks(name) // there is none during a save
		r.places[filepath.Dir(cmp.Or(resolved, target))] = true
	}
	return ReadFile(name)
}

// ReadFile reads a flow, a signal, a manifest or a schema. It refuses what is too large or is not a plain file.
func ReadFile(name string) ([]byte, error) {
	data, err := disk.ReadFile(name, jsonfile.MaxSize)
	switch {
	case errors.Is(err, disk.ErrNotRegular):
		return nil, fmt.Errorf("%s is %w", name, err)
	case errors.Is(err, disk.ErrTooLarge):
		return nil, fmt.Errorf("%s is larger than %d MiB; check that it is the right file", name, jsonfile.MaxSize>>20)
	}
	return data, err
}

// midSave reports whether a file of an earlier reading has gone or been emptied, as happens for a moment while an editor saves.
func (r *reading) midSave(before *reading) bool {
	lost := func(then, now map[string]file) bool {
		for name, old := range then {
			if f := now[name]; len(old.data) > 0 && (len(f.data) == 0 || f.builtin && !old.builtin) {
				return true
			}
		}
		return false
	}
	return lost(before.flows, r.flows) || lost(before.signals, r.signals) || lost(before.manifests, r.manifests)
}
