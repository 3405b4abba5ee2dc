// Package transcript reads the files in which Claude Code records a session:
// one JSON object a line, in one file for the main thread and one for each
// subagent.
//
// A transcript grows while it is read, and may be hundreds of megabytes long.
// [ReadUsage] therefore goes on from an offset and returns a bounded batch. The
// format is the host's own and changes between its releases, so a line that is
// not understood is skipped.
//
// A response is written as one line for each block of its content, and a
// resumed or forked session repeats earlier lines in another file. So the same
// [Response.ID] can come in several batches. Count it once, with the largest
// of its counts.
package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/disk"
)

const (
	maxBatchResponses = 500
	maxBatchBytes     = 16 << 20
	// maxUsageLine is far above the longest response that a model can write.
	// Longer lines hold images or the results of tools.
	maxUsageLine = 8 << 20
)

// A Response is one answer of a model.
type Response struct {
	ID  string
	Use cost.Use
}

// A Batch is what a stretch of a transcript says.
type Batch struct {
	Responses []Response // in the order of their first lines, each id once
	// Interrupted is when the user interrupted the agent, if that is the last
	// message of the batch.
	Interrupted time.Time
	Offset      int64 // where to go on
	More        bool  // the batch was cut short, so read on at once
}

// ReadUsage reads the whole lines of a transcript from offset on, or from the
// start if the file has become shorter than that. A line that is still being
// written is left for the next call. A missing file gives an empty batch.
func ReadUsage(path string, offset int64) (Batch, error) {
	file, size, err := disk.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Batch{Offset: offset}, nil
	} else if errors.Is(err, disk.ErrNotRegular) {
		err = fmt.Errorf("%s is %w", path, err)
	}
	if err != nil {
		return Batch{Offset: offset}, fmt.Errorf("open transcript: %w", err)
	}
	defer file.Close()
	start := offset
	if start < 0 || start > size {
		start = 0
	}
	if start == size {
		return Batch{Offset: start}, nil
	}

	lines := boundedLines{reader: bufio.NewReaderSize(io.NewSectionReader(file, start, size-start), int(min(size-start, 64<<10)))}
	seen := usageTally{index: map[string]int{}}
	end := start
	for end-start < maxBatchBytes {
		line, length, err := lines.next()
		if errors.Is(err, io.EOF) {
			return seen.batch(end, false), nil
		}
		if err != nil {
			return Batch{Offset: offset}, fmt.Errorf("read transcript: %w", err)
		}
		if length > maxUsageLine {
			seen.interrupted = time.Time{} // only a message gets this long
		} else if !seen.add(bytes.TrimPrefix(line, []byte("\ufeff"))) {
			break
		}
		end += length
	}
	return seen.batch(end, end < size), nil
}

// boundedLines reads lines, and keeps no more than maxUsageLine bytes of one.
type boundedLines struct {
	reader *bufio.Reader
	line   []byte
}

// next returns a line, valid until the next call, and its length in the file.
// A last line with no newline gives io.EOF.
func (b *boundedLines) next() (line []byte, length int64, err error) {
	b.line = b.line[:0]
	for {
		piece, err := b.reader.ReadSlice('\n')
		if length += int64(len(piece)); length <= maxUsageLine {
			b.line = append(b.line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return b.line, length, err
		}
	}
}
