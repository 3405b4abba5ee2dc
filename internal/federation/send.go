package federation

import (
	"bytes"
	"context"
	"fmt"
	"iter"
)

// batchBytes is the most that is sent at once, unless one entry is larger.
const batchBytes = 1 << 20

// A Destination keeps one deployment's copy.
type Destination interface {
	// Tip returns the end of the copy.
	Tip(ctx context.Context) (Tip, error)
	// Append offers the lines that follow so many entries, and returns the new end.
	Append(ctx context.Context, after int64, lines []byte) (Tip, error)
}

// Send brings a copy up to date, and returns its end and how many entries were sent.
func Send(ctx context.Context, log Source, to Destination) (tip Tip, sent int64, err error) {
	if tip, err = to.Tip(ctx); err != nil {
		return tip, 0, err
	}
	tip, sent, err = sendFrom(ctx, log, to, tip)
	if causeOf(err) == Gap {
		return sendFrom(ctx, log, to, tip) // the copy has lost entries, and has said where it ends
	}
	return tip, sent, err
}

func sendFrom(ctx context.Context, log Source, to Destination, start Tip) (tip Tip, sent int64, err error) {
	tip, after := start, start.Entries
	for batch, err := range batches(log(after)) {
		if err != nil {
			return tip, sent, err
		}
		// Only a new copy may start where retention has left the log.
		before := numberBefore(batch[:bytes.IndexByte(batch, '\n')], after)
		if before > after && after > 0 {
			return tip, sent, fmt.Errorf("the log no longer has entries %d to %d, which its copy lacks; forward an export that has them, or go on under a new name", after+1, before)
		}
		if tip, err = to.Append(ctx, after, batch); err != nil {
			return tip, sent, err
		}
		count := int64(bytes.Count(batch, []byte("\n")))
		after, sent = before+count, sent+count
	}
	if sent == 0 {
		return tip, 0, compareEnds(ctx, log, to, tip)
	}
	return tip, sent, nil
}

// batches joins lines, each with its newline. A batch is valid until the next.
func batches(lines iter.Seq2[[]byte, error]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		var batch []byte
		for line, err := range lines {
			if err != nil {
				yield(nil, err)
				return
			}
			if len(batch) > 0 && len(batch)+len(line) >= batchBytes {
				if !yield(batch, nil) {
					return
				}
				batch = batch[:0]
			}
			batch = append(append(batch, line...), '\n')
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

// compareEnds makes sure that a log with nothing new is the one that was copied.
// If not it offers the log's last entry, so that the keeper learns of a fork too.
func compareEnds(ctx context.Context, log Source, to Destination, tip Tip) error {
	if tip.Entries == 0 {
		return nil
	}
	number, last, err := lastEntry(log, tip.Entries-1, tip.Entries)
	if err != nil || field(last, "hash") == tip.Head {
		return err
	}
	if last == nil {
		if number, last, err = lastEntry(log, 0, tip.Entries); err != nil {
			return err
		}
	}
	if last != nil {
		if _, err := to.Append(ctx, number-1, append(last, '\n')); err != nil {
			return err
		}
	}
	return fmt.Errorf("the log ends at entry %d and its copy at %d, so the copy was kept as it is; the log is an older version, or was cut", number, tip.Entries)
}

// lastEntry returns the last entry that a log has after one number and up to another.
func lastEntry(log Source, after, upTo int64) (number int64, last []byte, err error) {
	number = after
	for line, err := range log(after) {
		if err != nil {
			return 0, nil, err
		}
		if last == nil {
			number = numberBefore(line, after)
		}
		if number, last = number+1, append(last[:0], line...); number >= upTo {
			break
		}
	}
	return number, last, nil
}
