package transfer

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const smallExport = `{"format":"agentboard-tasks","version":1,"tasks":[
{"task":{"title":"Café"},"files":[{"name":"a","data":"b25l"},{"name":"b"}]},
null,
{"task":{"title":"Tea"},"files":[{"name":"c","data":"dHdv"}]}
]}
`

// importOf returns the titles and files of an export, or the error.
func importOf(text string, limit int) (got string) {
	e, err := readExport("x", strings.NewReader(text), int64(limit))
	if err != nil {
		return err.Error()
	}
	defer e.spool.Close()
	for _, record := range e.records {
		got += record.Task.Title
		for _, f := range record.Files {
			data, err := e.dataOf(f)
			got += fmt.Sprintf(" %s=%s,%v,%d", f.Name, data, err, len(f.Data))
		}
	}
	return got
}

func TestAnExportIsReadAsItIsSavedAndWithinItsLimit(t *testing.T) {
	const whole = "Café a=one,<nil>,0 b=,<nil>,0Tea c=two,<nil>,0" // with no data left in memory
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallExport)
	windows, _ := charmap.Windows1252.NewEncoder().String(smallExport)
	for text, want := range map[string]string{
		smallExport: whole, utf16: whole, windows: whole, "\uFEFF" + strings.ReplaceAll(smallExport, "\n", "\r\n"): whole,
		smallExport + smallExport: "one export at a time", "[]": "a { is missing", `{"a": []}`: "is not an export",
		`{"format": "agentboard-tasks", "version": 2, "tasks": {}}`: "newer agentboard",
	} {
		if got := importOf(text, len(text)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := importOf(smallExport, len(smallExport)-1); !strings.Contains(got, "split it") {
		t.Errorf("a byte over the limit: got %q", got)
	}
	for n := range len(smallExport) - 1 {
		if got := importOf(smallExport[:n], maxExport); !strings.Contains(got, "not a whole export") {
			t.Errorf("its first %d bytes: got %q", n, got)
		}
	}
}
