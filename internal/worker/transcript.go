package worker

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/sleep"
)

const (
	// A transcript that is too long keeps its start and its end.
	transcriptHead, transcriptTail = 1 << 20, 3 << 20
	gap                            = "\n[agentboard] The transcript is too long, and a part of it is left out here.\n"

	streamPause = time.Second
	streamRate  = 256 << 10 // bytes a second, since it is sent whole each time
)

// A transcript collects what a run says. It is safe for concurrent use.
type transcript struct {
	mu    sync.Mutex
	head  []byte
	tail  ending
	fresh bool
}

// An ending keeps the last transcriptTail bytes that are written to it.
type ending struct {
	data []byte
	cut  bool
}

func (e *ending) Write(p []byte) (int, error) {
	if e.data = append(e.data, p...); len(e.data) > 2*transcriptTail {
		e.data, e.cut = slices.Clone(e.data[len(e.data)-transcriptTail:]), true
	}
	return len(p), nil
}

// last returns up to n bytes, and whether more went before. Where it can it starts at a line,
// since half a secret would not be recognised and masked.
func (e *ending) last(n int) (text []byte, cut bool) {
	if len(e.data) <= n && !e.cut {
		return e.data, false
	}
	text = e.data[max(0, len(e.data)-n):]
	if _, lines, _ := bytes.Cut(text, []byte("\n")); len(bytes.TrimSpace(lines)) > 0 {
		text = lines
	}
	return text, true
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := min(len(p), transcriptHead-len(t.head))
	t.head, t.fresh = append(t.head, p[:n]...), true
	_, err := t.tail.Write(p[n:])
	return len(p), err
}

// take returns the text, or nil if nothing is new. Until the end it holds back a line that is not whole.
func (t *transcript) take(final bool) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.fresh && !final {
		return nil
	}
	t.fresh = false
	tail, cut := t.tail.last(transcriptTail)
	text := slices.Concat(t.head, tail)
	if cut {
		text = slices.Concat(wholeLines(t.head), []byte(gap), tail)
	}
	if !final {
		return wholeLines(text)
	}
	return text
}

func wholeLines(text []byte) []byte { return text[:bytes.LastIndexByte(text, '\n')+1] }

// streamTranscript lets people follow a run, and keeps most of one whose worker is killed.
func (r *run) streamTranscript(ctx context.Context) {
	for pause := streamPause; ; {
		if !sleep.For(ctx, pause) {
			return
		}
		text := r.transcript.take(false)
		r.sendTranscript(text)
		pause = streamPause + time.Duration(len(text)/streamRate)*time.Second
	}
}

func (r *run) sendTranscript(text []byte) {
	if len(text) == 0 {
		return
	}
	if err := r.keep(r.reporting, backlog.Transcript, string(r.a.Run.Role)+".txt", text); err != nil && r.reporting.Err() == nil {
		r.Warn("task %s: keep its transcript: %v", backlog.Short(r.a.Task.ID), err)
	}
}
