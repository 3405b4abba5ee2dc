package gate

import "sync/atomic"

// A crowd counts the callers that wait for a person.
type crowd struct{ atomic.Int32 }

const largeCrowd = 256

// aside runs work that needs a deep stack, for a caller that may then wait. In a large crowd it
// lends work another goroutine, since each caller would keep its grown stack, some 32 KiB, while it
// waits. Otherwise it saves the time that this takes.
func (c *crowd) aside(work func()) {
	if c.Load() < largeCrowd {
		work()
		return
	}
	failure := make(chan any)
	go func() {
		defer func() { failure <- recover() }()
		work()
	}()
	if failed := <-failure; failed != nil {
		panic(failed) // where the door can answer for it
	}
}
