// Package transfer carries tasks between a broker and files: out as an export, and
// in from an export or a board of agentao-kanban.
//
// A source is only read. An import can be repeated, and reports whatever it leaves
// out. A fault of the file or its name is a [backlog.ErrInvalid].
package transfer

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/disk"
)

const (
	exportFormat  = "agentboard-tasks"
	exportVersion = 1
	exportEnd     = "\n]}\n"
	maxExport     = 1 << 30 // that can be imported, since it is checked whole before anything is changed
)

var exportStart = fmt.Sprintf(`{"format":%q,"version":%d,"tasks":[`, exportFormat, exportVersion)

// ExportFile writes an export to a file, and replaces nothing but an earlier one.
func ExportFile(ctx context.Context, tasks apiclient.Tasks, path string, warn func(string, ...any)) error {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isExport(path)) {
		return invalid("%s exists, and is not an export; give another name", path)
	}
	return disk.WriteStream(path, 0o600, func(w io.Writer) error { return Export(ctx, tasks, w, warn) })
}

func isExport(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(exportStart)))) // what cannot be read is no export
	return string(start) == exportStart
}

// Export writes a project's tasks, one a line.
func Export(ctx context.Context, tasks apiclient.Tasks, to io.Writer, warn func(string, ...any)) error {
	w, before, size := bufio.NewWriter(to), "\n", len(exportStart)
	_, _ = w.WriteString(exportStart) // Flush reports the errors
	for page := (backlog.Export{}); ; {
		var err error
		if page, err = tasks.Export(ctx, page.Next); err != nil {
			return err
		}
		for _, record := range page.Records {
			err := fetchFiles(ctx, tasks, record)
			line, badRecord := json.Marshal(record)
			if err := cmp.Or(err, badRecord); err != nil {
				return err
			}
			_, _ = fmt.Fprintf(w, "%s%s", before, line)
			before, size, record.Files = ",\n", size+len(before)+len(line), nil
		}
		if page.Next == "" {
			break
		}
	}
	if _, _ = w.WriteString(exportEnd); size+len(exportEnd) > maxExport {
		warn("%v", exportTooLarge("the export"))
	}
	return w.Flush()
}

// fetchFiles fills in a record's files, but for those that newer ones have replaced meanwhile.
func fetchFiles(ctx context.Context, tasks apiclient.Tasks, record *backlog.Record) error {
	var files []*backlog.File
	for _, listed := range record.Files {
		f, err := tasks.File(ctx, record.Task.ID, listed.ID)
		if err == nil {
			files = append(files, &f)
		} else if !apiclient.HasStatus(err, http.StatusNotFound) {
			return err
		}
	}
	record.Files = files
	return nil
}

func invalid(format string, args ...any) error {
	return backlog.Refuse(backlog.ErrInvalid, format, args...)
}
