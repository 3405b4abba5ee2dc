package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"strconv"

	"github.com/fsnotify/fsnotify"

	"agentboard/internal/disk"
	"agentboard/internal/home"
)

type listeners struct {
	hook, api net.Listener
	port      net.Listener // nil if no port could be had
	plan
}

func (l *listeners) open(o Options) (err error) {
	if l.hook, err = listenSocket(o.Rules.Home.HookSocket()); err != nil {
		return err
	}
	if l.api, err = listenSocket(o.Rules.Home.APISocket()); err != nil {
		return err
	}
	// Others have been given this address, so no other will do.
	if l.listen != "" || l.Team && !o.OnDemand {
		if l.port, err = net.Listen("tcp", cmp.Or(l.listen, "127.0.0.1:"+strconv.Itoa(o.Port))); err != nil {
			return fmt.Errorf("%w; free that address, or choose another with --listen", err)
		}
		return nil
	}
	ports := []int{o.Port, 0}
	if last := lastPort(o.Rules.Home); o.OnDemand && last != 0 {
		ports = []int{cmp.Or(o.Port, last), last, 0} // where open boards are trying to reconnect
	}
	for _, port := range ports {
		if l.port, err = net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)); err == nil {
			break
		}
		o.Log.Warn("a port cannot be used, so another is tried", "error", err)
	}
	return nil // the gate works without a port
}

// listenSocket needs the broker's lock, which makes any file at path stale.
func listenSocket(path string) (listener net.Listener, err error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	err = home.WithSocket(path, func(name string) error {
		listener, err = net.Listen("unix", name)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("listen on %s: %w", path, err)
	}
	// By then the name may be a successor's, if the home was deleted.
	listener.(*net.UnixListener).SetUnlinkOnClose(false)
	return listener, nil
}

// urls returns where the broker is reached and, if that is by a public URL, where it listens.
func (l *listeners) urls() (url, address string) {
	switch {
	case l.port == nil:
		return "", ""
	case l.PublicURL != nil:
		return l.PublicURL.String(), l.port.Addr().String()
	case l.certificate != nil:
		return "https://" + l.port.Addr().String(), ""
	}
	return "http://" + l.port.Addr().String(), ""
}

// serve answers until the listeners are closed.
func (l *listeners) serve(web *http.Server) {
	web.TLSConfig = l.certificate.config()
	go func() { _ = web.Serve(l.api) }()
	if l.port != nil && l.certificate != nil {
		go func() { _ = web.ServeTLS(l.port, "", "") }()
	} else if l.port != nil {
		go func() { _ = web.Serve(l.port) }()
	}
}

func (l *listeners) close() {
	for _, listener := range []net.Listener{l.api, l.port, l.hook} {
		if listener != nil {
			_ = listener.Close() // a second close fails, and does no harm
		}
	}
}

func baseContext(ctx context.Context) func(net.Listener) context.Context {
	return func(net.Listener) context.Context { return ctx }
}

// lost returns a channel that is closed if the lock's file is deleted. Nothing
// could reach or stop the broker after that, so it must end by itself.
func lost(ctx context.Context, lock *disk.Lock, path string) <-chan struct{} {
	gone := make(chan struct{})
	go func() {
		watcher, err := fsnotify.NewWatcher()
		if err != nil {
			return
		}
		defer watcher.Close()
		_ = watcher.Add(path) // if it is gone already, the loop says so
		for !lock.Lost() {
			select {
			case <-watcher.Events:
			case <-watcher.Errors: //nolint:errcheck // it means that events were dropped, so look again
			case <-ctx.Done():
				return
			}
		}
		if ctx.Err() == nil {
			close(gone)
		}
	}()
	return gone
}
