package disk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
)

// A Lock is an exclusive hold on a file. The kernel lets go of it when its
// process ends, so it is never stale.
type Lock struct{ file *os.File }

// TakeLock waits for the lock at path, until ctx ends.
func TakeLock(ctx context.Context, path string) (*Lock, error) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	taken := make(chan error)
	go func() {
		var err error = syscall.EINTR
		for errors.Is(err, syscall.EINTR) {
			err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX)
		}
		select {
		case taken <- err:
		case <-ctx.Done():
			_ = f.Close()
		}
	}()
	select {
	case err := <-taken:
		if err != nil {
			return nil, errors.Join(fmt.Errorf("lock %s: %w", path, err), f.Close())
		}
		return &Lock{f}, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("another process holds %s", path)
	}
}

// Release lets go of the lock.
func (l *Lock) Release() { _ = l.file.Close() }

// Lost reports whether the locked file has been deleted or replaced, so that
// another process could take the lock too.
func (l *Lock) Lost() bool {
	held, err := l.file.Stat()
	if err != nil {
		return true
	}
	now, err := os.Stat(l.file.Name())
	return errors.Is(err, os.ErrNotExist) || err == nil && !os.SameFile(held, now)
}

// File returns the locked file. A process that inherits it holds the lock too, until it ends.
func (l *Lock) File() *os.File { return l.file }
