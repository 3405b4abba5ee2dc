package transfer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"agentboard/internal/backlog"
	"agentboard/internal/jsonfile"
)

// An exported is an export that has been read. Its files, which are nearly all of a large one, wait on the disk.
type exported struct {
	format  string
	version int
	records []*backlog.Record // oldest first

	spool   *os.File // it has no name
	spooled int64
	places  map[*backlog.File]*io.SectionReader
}

var errSpool = errors.New("keep the export's files")

// readExport reads an export of up to limit bytes, one task at a time. The caller closes its spool.
func readExport(name string, from io.Reader, limit int64) (*exported, error) {
	spool, err := os.CreateTemp("", "agentboard-import-*")
	if err != nil {
		return nil, fmt.Errorf("%w: %w; set TMPDIR to a folder that you can write to", errSpool, err)
	}
	_ = os.Remove(spool.Name()) // so that no end of this process leaves it behind
	e, rest := &exported{spool: spool, places: map[*backlog.File]*io.SectionReader{}}, &io.LimitedReader{R: from, N: limit + 1}
	err = e.read(json.NewDecoder(transform.NewReader(rest, unicode.BOMOverride(transform.Nop))))
	switch {
	case rest.N == 0:
		err = exportTooLarge(name)
	case errors.Is(err, errSpool):
	case e.format == exportFormat && e.version > exportVersion:
		err = invalid("%s comes from a newer agentboard; update this one", name)
	case err != nil:
		err = invalid("%s is not a whole export of agentboard task export: %.300s", name, err.Error())
	case e.format != exportFormat:
		err = invalid("%s is not an export of agentboard task export", name)
	}
	if err != nil {
		_ = spool.Close()
		return nil, err
	}
	slices.SortStableFunc(e.records, func(x, y *backlog.Record) int { return x.Task.Created.Compare(y.Task.Created) })
	return e, nil
}

func (e *exported) read(d *json.Decoder) error {
	err := eachIn(d, '{', func() error {
		switch key, err := d.Token(); key {
		case nil:
			return err
		case "format":
			return d.Decode(&e.format)
		case "version":
			return d.Decode(&e.version)
		case "tasks":
			return eachIn(d, '[', func() error { return e.readRecord(d) })
		}
		return d.Decode(new(json.RawMessage))
	})
	if err != nil {
		return err
	} else if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errors.New("more follows its end; import one export at a time"))
	}
	return nil
}

// eachIn calls read for each entry of the list or object that comes next.
func eachIn(d *json.Decoder, opening json.Delim, read func() error) error {
	token, err := d.Token()
	if err == nil && token != opening {
		return fmt.Errorf("a %v is missing before byte %d", opening, d.InputOffset())
	}
	for err == nil && d.More() {
		err = read()
	}
	if err == nil {
		_, err = d.Token()
	}
	if errors.Is(err, io.EOF) {
		return errors.New("it breaks off")
	}
	return err
}

func (e *exported) readRecord(d *json.Decoder) error {
	var text json.RawMessage
	if err := d.Decode(&text); err != nil {
		return err
	} else if !utf8.Valid(text) {
		text = jsonfile.Decode(text)
	}
	var record *backlog.Record
	if err := json.Unmarshal(text, &record); err != nil || record == nil {
		return err
	}
	for _, f := range record.Files {
		if f == nil {
			continue
		}
		n, err := e.spool.Write(f.Data)
		if err != nil {
			return fmt.Errorf("%w: %w; free some space, or set TMPDIR to a folder that has it", errSpool, err)
		}
		e.places[f], f.Data = io.NewSectionReader(e.spool, e.spooled, int64(n)), nil
		e.spooled += int64(n)
	}
	e.records = append(e.records, record)
	return nil
}

func (e *exported) dataOf(f *backlog.File) ([]byte, error) { return io.ReadAll(e.places[f]) }

func exportTooLarge(name string) error {
	return invalid("%s is larger than the %d GiB that can be imported at once; split it between its lines, with the first and last in each part and no comma before the last", name, maxExport>>30)
}
