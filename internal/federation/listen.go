package federation

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const (
	collectHeaderLimit  = 10 * time.Second
	collectRequestLimit = 20 * time.Minute // for the largest request on a slow line
	collectIdleLimit    = 2 * time.Minute
	collectDrainLimit   = 5 * time.Second
)

// Serve takes in logs until ctx ends.
func (c *Collector) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: c, ErrorLog: slog.NewLogLogger(c.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: collectHeaderLimit, ReadTimeout: collectRequestLimit, IdleTimeout: collectIdleLimit,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), collectDrainLimit)
	defer cancel()
	if web.Shutdown(draining) != nil {
		return web.Close() // whoever was cut off sends again
	}
	return nil
}
