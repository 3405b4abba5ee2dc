// Package sleep waits for a time, in a way that a context can cut short.
package sleep

import (
	"context"
	"time"
)

// For waits for d and reports true, or false if ctx ends first.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
