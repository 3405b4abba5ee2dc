package disk

import (
	"cmp"
	"errors"
	"io"
	"os"
	"syscall"
)

// Why a file that exists is not read.
var (
	ErrNotRegular = errors.New("not a regular file")
	ErrTooLarge   = errors.New("file too large")
)

// Open opens a regular file for reading, and returns its size. It refuses any other
// kind, since opening a device can have effects and a named pipe would hang.
func Open(path string) (*os.File, int64, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, 0, ErrNotRegular
	}
	// The flags and the second look are for a file that is swapped meanwhile.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		f.Close()
		return nil, 0, cmp.Or(err, ErrNotRegular)
	}
	return f, info.Size(), nil
}

// ReadFile reads a regular file of at most limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, _, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, err
	} else if int64(len(data)) > limit {
		return nil, ErrTooLarge
	}
	return data, nil
}
