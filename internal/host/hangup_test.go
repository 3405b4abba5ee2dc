package host

import (
	"net"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"agentboard/internal/home"
)

func connected(t *testing.T) (hook, broker net.Conn) {
	t.Helper()
	err := home.WithSocket(filepath.Join(t.TempDir(), "socket"), func(name string) error {
		listener, err := net.Listen("unix", name)
		if err != nil {
			return err
		}
		defer listener.Close()
		if hook, err = net.Dial("unix", name); err == nil {
			broker, err = listener.Accept()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = hook.Close(), broker.Close() })
	return hook, broker
}

func TestAHangUpIsNoticedInACrowd(t *testing.T) {
	for name, end := range map[string]func(hook, broker net.Conn){
		"the hook ends":                  func(hook, _ net.Conn) { _ = hook.Close() },
		"the hook ends with data unread": func(hook, broker net.Conn) { _, _ = broker.Write([]byte("W")); _ = hook.Close() },
		"the broker has answered":        func(_, broker net.Conn) { _ = broker.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			hook, broker := connected(t)
			synctest.Test(t, func(t *testing.T) {
				crowd, gone := new(hangUps), make(chan struct{})
				crowd.listeners.Store(maxListeners)
				crowd.watch(broker, func() { close(gone) })
				select {
				case <-gone:
					t.Fatal("a hook that waits was taken to be gone")
				case <-time.After(time.Minute + lookEvery/2):
				}
				end(hook, broker)
				select {
				case <-gone:
				case <-time.After(lookEvery):
					t.Error("it was not noticed")
				}
			})
		})
	}
}
