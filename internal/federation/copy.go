package federation

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"agentboard/internal/audit"
)

// A mark says how much of a copy is verified and on disk, so that it need not be
// read again. No sender is told of an entry until the mark is past it.
type mark struct {
	Chain   chain  `json:"chain"`
	Bytes   int64  `json:"bytes"`
	TailSum string `json:"tail_sha256"` // shows that the file is still the same one
	// Lost is how far the copy had come before it was cut, deleted or replaced,
	// until it has that entry again.
	Lost Tip `json:"lost,omitzero"`
}

func (m *mark) add(line []byte) *audit.Break {
	broken := m.Chain.add(line)
	if m.Chain.tip() == m.Lost {
		m.Lost = Tip{}
	}
	return broken
}

// received returns the furthest that the copy has ever come.
func (m *mark) received() Tip {
	if tip := m.Chain.tip(); tip.Entries > m.Lost.Entries {
		return tip
	}
	return m.Lost
}

const (
	tailBytes = 256 // enough to hold the last entry's hash
	lockRetry = 10 * time.Millisecond
)

// An openCopy is a copy that is locked, and ends in a whole entry.
type openCopy struct {
	mark
	folder Folder
	name   string
	file   *os.File
}

// lock opens a copy, but not through a link, which could lead out of the folder.
func (f Folder) lock(ctx context.Context, name string, flags, how int) (*os.File, error) {
	file, err := os.OpenFile(f.Path(name), flags|syscall.O_NOFOLLOW, 0o640)
	if errors.Is(err, syscall.ELOOP) {
		return nil, fmt.Errorf("%s is a link; a copy must be a plain file", f.Path(name))
	} else if err != nil {
		return nil, err
	}
	for {
		if err = syscall.Flock(int(file.Fd()), how|syscall.LOCK_NB); err == nil {
			return file, nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) || ctx.Err() != nil {
			return nil, errors.Join(fmt.Errorf("lock %s: %w", file.Name(), err), file.Close())
		}
		time.Sleep(lockRetry)
	}
}

func (f Folder) open(ctx context.Context, name string, flags int) (*openCopy, error) {
	file, err := f.lock(ctx, name, os.O_RDWR|flags, syscall.LOCK_EX)
	if err != nil {
		return nil, err
	}
	c := &openCopy{folder: f, name: name, file: file}
	if err := c.recover(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return c, nil
}

// recover verifies what lies beyond the mark, which a crash may have torn.
func (c *openCopy) recover() error {
	info, err := c.file.Stat()
	if err != nil {
		return err
	}
	marked := readJSON(c.folder.aside(c.name, markSuffix), &c.mark) == nil && c.Bytes >= 0 && c.TailSum == c.tailSum()
	if !marked {
		c.mark = mark{Lost: cmp.Or(c.Lost, c.received())}
	} else if c.Bytes == info.Size() {
		return nil
	}
	rest := bufio.NewReader(io.NewSectionReader(c.file, c.Bytes, info.Size()-c.Bytes))
	for c.Bytes < info.Size() {
		line, err := rest.ReadBytes('\n')
		whole := err == nil
		if !whole && (len(line) == 0 || !errors.Is(err, io.EOF)) {
			return fmt.Errorf("read %s: %w", c.file.Name(), err)
		}
		if entry := trimmed(line); len(entry) > 0 {
			if broken := c.add(entry); broken != nil && whole && !marked {
				return fmt.Errorf("%s is broken at %w; move it away, and it is sent again from the start", c.file.Name(), broken)
			} else if broken != nil {
				return c.cutTorn(info.Size())
			}
		}
		if c.Bytes += int64(len(line)); !whole {
			return c.write([]byte("\n"))
		}
	}
	return c.write(nil)
}

// cutTorn moves the end of the file aside. Its sender has had no answer, and sends it again.
func (c *openCopy) cutTorn(size int64) error {
	torn, err := os.OpenFile(c.folder.aside(c.name, tornSuffix), os.O_WRONLY|os.O_CREATE|os.O_APPEND|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(torn, io.MultiReader(io.NewSectionReader(c.file, c.Bytes, size-c.Bytes), bytes.NewBufferString("\n")))
	if err := errors.Join(err, torn.Sync(), torn.Close()); err != nil {
		return err
	}
	if err := c.file.Truncate(c.Bytes); err != nil {
		return err
	}
	return c.write(nil)
}

// write appends lines that the chain has taken, and moves the mark past them.
func (c *openCopy) write(lines []byte) error {
	if _, err := c.file.WriteAt(lines, c.Bytes); err != nil {
		return errors.Join(err, c.file.Truncate(c.Bytes))
	}
	if err := c.file.Sync(); err != nil {
		return errors.Join(err, c.file.Truncate(c.Bytes))
	}
	c.Bytes += int64(len(lines))
	c.TailSum = c.tailSum()
	return saveJSON(c.folder.aside(c.name, markSuffix), &c.mark) // which also syncs the folder
}

// tailSum hashes the bytes before the mark, as far as the file has them.
func (c *openCopy) tailSum() string {
	tail := make([]byte, min(c.Bytes, tailBytes))
	n, _ := c.file.ReadAt(tail, c.Bytes-int64(len(tail)))
	return fmt.Sprintf("%x", sha256.Sum256(tail[:n]))
}
