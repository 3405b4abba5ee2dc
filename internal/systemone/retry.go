package systemone

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"agentboard/internal/sleep"
)

// The figures of TypeSafe's SDK.
const (
	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 5 * time.Second
	jitter         = 0.25
	longestAsked   = time.Minute // a server that asks for more gets the backoff
)

type retrying struct {
	times      int
	unanswered bool // a backend that gave no answer is tried again too
}

func (r retrying) covers(reply Reply, err error) bool {
	if err != nil {
		return r.unanswered && errors.Is(err, ErrNoAnswer)
	}
	return reply.Status == http.StatusRequestTimeout || reply.Status == http.StatusTooManyRequests || reply.Status/100 == 5
}

// delay returns how long to wait after an attempt, counted from 0.
func delay(attempt int, header http.Header) time.Duration {
	if seconds, ok := askedSeconds(header); ok && seconds <= longestAsked.Seconds() {
		return time.Duration(seconds * float64(time.Second))
	}
	return time.Duration(float64(min(firstBackoff<<attempt, longestBackoff)) * (1 - jitter*rand.Float64()))
}

func askedSeconds(header http.Header) (float64, bool) {
	if millis, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && millis >= 0 {
		return millis / 1000, true
	}
	if seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		return seconds, seconds >= 0
	}
	date, err := http.ParseTime(header.Get("Retry-After"))
	return max(time.Until(date).Seconds(), 0), err == nil
}

// pause waits, unless an attempt as long as the last would not end in time. A
// flow can then still take its error port before its deadline.
func pause(ctx context.Context, wait, lastTook time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait+lastTook {
		return false
	}
	return sleep.For(ctx, wait) && ctx.Err() == nil
}
