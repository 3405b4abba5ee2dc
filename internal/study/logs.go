package study

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/capital"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
)

// A Log is a chain that a person has pointed at.
type Log struct {
	name       string
	deployment string // for entries that name none
	lines      iter.Seq2[[]byte, error]
	known      audit.Known
	home       home.Dir // if it is a home's own
}

// Named returns the chains of some files, folders and globs, each once. The name - is stdin.
func Named(args []string, stdin io.Reader) (logs []Log, err error) {
	var seen []fs.FileInfo
	for _, arg := range args {
		if arg == "-" {
			logs = append(logs, Log{name: "standard input", lines: ledger.Read(stdin)})
			continue
		}
		paths, err := logFiles(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil { // or else reading it will say why not
				if slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
					continue
				}
				seen = append(seen, info)
			}
			base := strings.TrimSuffix(filepath.Base(path), ".gz")
			logs = append(logs, Log{name: path, deployment: strings.TrimSuffix(base, filepath.Ext(base)), lines: ledger.File(path)})
		}
	}
	return logs, nil
}

// Own returns a home's chain.
func Own(dir home.Dir) (Log, error) {
	latest, err := ledger.Latest(dir)
	own := Log{name: "the broker's log", deployment: capital.Local, lines: ledger.Log(dir, 0), known: audit.Known{Key: latest.Key}, home: dir}
	if note, err := audit.ParseNote(latest.Note); err == nil {
		own.known.Notes = []audit.Note{note}
	}
	return own, err
}

// logFiles expands one argument. A name that exists is never taken for a glob.
func logFiles(arg string) (files []string, err error) {
	matches := []string{arg}
	if _, err := os.Lstat(arg); errors.Is(err, fs.ErrNotExist) {
		if matches, _ = filepath.Glob(arg); len(matches) == 0 {
			return nil, fmt.Errorf("no file or folder matches %s", arg)
		}
	}
	for _, match := range matches {
		if info, err := os.Stat(match); err != nil || !info.IsDir() {
			files = append(files, match)
			continue
		}
		entries, err := os.ReadDir(match)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if capital.IsLog(entry) {
				files = append(files, filepath.Join(match, entry.Name()))
			}
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no *.log file", arg)
	}
	return files, nil
}
