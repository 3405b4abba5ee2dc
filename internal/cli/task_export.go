package cli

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

	"github.com/spf13/cobra"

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

func (a *app) taskExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write the project's tasks as JSON, with their events, runs and files",
		Long: "Write the project's tasks as JSON, with their events, runs and files, for agentboard task import.\n" +
			"Their branches stay in git. With no FILE it goes to standard output.",
		Args: cobra.MaximumNArgs(1),
	}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		write := func(w io.Writer) error { return a.export(ctx, c.Tasks, w) }
		if len(c.args) == 0 || c.args[0] == "-" {
			return write(a.exportOut())
		}
		if info, err := os.Stat(c.args[0]); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isExport(c.args[0])) {
			return badInput("%s exists, and is not an export; give another name", c.args[0])
		}
		return disk.WriteStream(c.args[0], 0o600, write)
	})
}

var exportStart = fmt.Sprintf(`{"format":%q,"version":%d,"tasks":[`, exportFormat, exportVersion)

func isExport(path string) bool {
	start, _ := readSaved(path, int64(len(exportStart)))
	return start == exportStart
}

// export writes one task a line.
func (a *app) export(ctx context.Context, tasks apiclient.Tasks, to io.Writer) error {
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
		a.warn("the export is larger than the %d GiB that can be imported at once; split it by its lines", maxExport>>30)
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
		return nil, badInput("%v", err)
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
		return nil, badInput("%s comes from a newer agentboard; update this one", name)
	case err != nil:
		return nil, badInput("%s is not a whole export of agentboard task export: %.300s", name, err.Error())
	case export.Format != exportFormat:
		return nil, badInput("%s is not an export of agentboard task export", name)
	}
	records := slices.DeleteFunc(export.Tasks, func(r *backlog.Record) bool { return r == nil })
	slices.SortStableFunc(records, func(x, y *backlog.Record) int { return x.Task.Created.Compare(y.Task.Created) })
	return records, nil
}

func exportTooLarge(name string) error {
	return badInput("%s is larger than the %d GiB that can be imported at once; split it by its lines", name, maxExport>>30)
}
