package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestOnlySmallRegularFilesAreRead(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "full"), []byte("1234"), 0o600), os.WriteFile(filepath.Join(dir, "over"), []byte("12345"), 0o600),
		os.Symlink("full", filepath.Join(dir, "link")), syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]error{
		"full": nil, "link": nil, "over": ErrTooLarge, "pipe": ErrNotRegular, ".": ErrNotRegular, "missing": fs.ErrNotExist,
	} {
		if data, err := ReadFile(filepath.Join(dir, name), 4); !errors.Is(err, want) || (string(data) == "1234") != (want == nil) {
			t.Errorf("%s: got %q and %v, want the error %v", name, data, err, want)
		}
	}
}
