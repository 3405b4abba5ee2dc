package ledger

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestReadingAheadKeepsOrderAndErrors(t *testing.T) {
	const count = 50
	text := func(i int) string { return strings.Repeat(string(rune('A'+i)), i*batchBytes/100) }
	for _, stopAt := range []int{0, 20, count} {
		closed, read := false, 0
		lines := func(yield func([]byte, error) bool) {
			defer func() { closed = true }()
			for i := range count {
				if !yield([]byte(text(i)), nil) {
					return
				}
			}
			yield(nil, io.ErrUnexpectedEOF)
		}
		for line, err := range ahead(lines) {
			if read < count && (err != nil || string(line) != text(read)) || read == count && !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("line %d: got %d bytes and %v", read, len(line), err)
			}
			if read++; read > stopAt {
				break
			}
		}
		if !closed || read != stopAt+1 {
			t.Errorf("stopping at %d: read %d, and the source ended: %v", stopAt, read, closed)
		}
	}
}
