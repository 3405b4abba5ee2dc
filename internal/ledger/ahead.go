package ledger

import "iter"

// A batch is some lines, end to end, and the error that came after them.
type batch struct {
	text []byte
	ends []int
	err  error
}

const batchBytes = 256 << 10

// ahead reads lines on another core, since unpacking an archive takes about as
// long as verifying it.
func ahead(lines iter.Seq2[[]byte, error]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		// Two batches take turns: one is filled while the other is read.
		full, empty := make(chan *batch, 2), make(chan *batch, 2)
		empty <- new(batch)
		go fill(lines, full, empty)
		defer func() {
			close(empty)
			for range full { // until the reader has let go of its files
				continue
			}
		}()
		for b := range full {
			start := 0
			for _, end := range b.ends {
				if !yield(b.text[start:end], nil) {
					return
				}
				start = end
			}
			if b.err != nil {
				yield(nil, b.err)
				return
			}
			empty <- &batch{text: b.text[:0], ends: b.ends[:0]}
		}
	}
}

func fill(lines iter.Seq2[[]byte, error], full chan<- *batch, empty <-chan *batch) {
	defer close(full)
	b := new(batch)
	for line, err := range lines {
		if b.err = err; err != nil {
			break
		}
		b.text = append(b.text, line...)
		if b.ends = append(b.ends, len(b.text)); len(b.text) >= batchBytes {
			full <- b
			if b = <-empty; b == nil {
				return
			}
		}
	}
	full <- b
}
