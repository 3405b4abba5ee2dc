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
	"slices"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/disk"
	"agentboard/internal/jsonfile"
)

const (
	exportFormat  = "agentboard-tasks"
	exportVersion = 1
	maxExport     = 1 << 30 // that can be imported, since it is read whole before anything is changed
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
	w, before, size := bufio.NewWriter(to), "\n", 0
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
	if _, _ = w.WriteString("\n]}\n"); size > maxExport {
		warn("the export is larger than the %d GiB that can be imported at once; split it by its lines", maxExport>>30)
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

// readExport returns the records of an export, oldest first.
func readExport(name string, from io.Reader) ([]*backlog.Record, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxExport+1))
	if err != nil {
		return nil, invalid("%v", err)
	} else if len(data) > maxExport {
		return nil, exportTooLarge(name)
	}
	var export struct {
		Format  string
		Version int
		Tasks   []*backlog.Record
	}
	err = json.Unmarshal(jsonfile.Decode(data), &export)
	switch {
	case export.Format == exportFormat && export.Version > exportVersion:
		return nil, invalid("%s comes from a newer agentboard; update this one", name)
	case err != nil:
		return nil, invalid("%s is not a whole export of agentboard task export: %.300s", name, err.Error())
	case export.Format != exportFormat:
		return nil, invalid("%s is not an export of agentboard task export", name)
	}
	records := slices.DeleteFunc(export.Tasks, func(r *backlog.Record) bool { return r == nil })
	slices.SortStableFunc(records, func(x, y *backlog.Record) int { return x.Task.Created.Compare(y.Task.Created) })
	return records, nil
}

func exportTooLarge(name string) error {
	return invalid("%s is larger than the %d GiB that can be imported at once; split it by its lines", name, maxExport>>30)
}

func invalid(format string, args ...any) error {
	return backlog.Refuse(backlog.ErrInvalid, format, args...)
}
