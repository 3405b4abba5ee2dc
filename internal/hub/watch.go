package hub

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle lets the steps of one save become one reload.
	settle = 30 * time.Millisecond
	// comeback is how long a file that has gone or is empty gets to be written again.
	comeback = 200 * time.Millisecond
	// unwatchedLife is how long a catalog is trusted if its folders cannot be watched.
	unwatchedLife = time.Second
)

// folders says which folder each path led to, or nil for none.
//
// A missing folder is looked for at each use, and not watched for from above: above
// it is the home, where each write to the database would wake the watcher.
type folders map[string]os.FileInfo

// moved reports whether a folder has appeared, gone or been swapped.
func (f folders) moved() bool {
	for path, was := range f {
		if !sameFolder(was, folderAt(path)) {
			return true
		}
	}
	return false
}

func folderAt(path string) os.FileInfo {
	info, _ := os.Stat(path) // reading it reports why not
	return info
}

func sameFolder(a, b os.FileInfo) bool { return a == nil && b == nil || os.SameFile(a, b) }

// A watcher calls back when a file in one of its folders is saved.
type watcher struct {
	notify  *fsnotify.Watcher // nil if the system has none left
	log     *slog.Logger
	watched folders
	blind   bool // some folder is not watched
	done    chan struct{}
}

func newWatcher(saved func(), log *slog.Logger) *watcher {
	w := &watcher{log: log, done: make(chan struct{})}
	var err error
	if w.notify, err = fsnotify.NewWatcher(); err != nil {
		w.goBlind(err)
		close(w.done)
		return w
	}
	go w.run(saved)
	return w
}

func (w *watcher) goBlind(err error) {
	if !w.blind {
		w.log.Warn("flows cannot be watched, so they are read again when they are used", "error", err)
	}
	w.blind = true
}

func (w *watcher) run(saved func()) {
	defer close(w.done)
	var due <-chan time.Time
	for {
		select {
		case <-due:
			due = nil
			saved()
			continue
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			isOurs := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(event.Name)))
			if !isOurs && !event.Has(fsnotify.Remove|fsnotify.Rename) {
				continue
			}
		case _, open := <-w.notify.Errors: // events were lost
			if !open {
				return
			}
		}
		if due == nil {
			due = time.After(settle)
		}
	}
}

// follow watches exactly these places. If one is new, a save there may have been missed, and it reports true.
func (w *watcher) follow(places map[string]bool) (added bool) {
	var active []string
	if w.notify != nil {
		active = w.notify.WatchList()
	}
	now := folders{}
	for path := range places {
		now[path] = folderAt(path)
	}
	for _, path := range active {
		if !sameFolder(w.watched[path], now[path]) {
			_ = w.notify.Remove(path) // the system may have dropped it already
		}
	}
	for path, info := range now {
		// A new folder can get the inode of one that was just deleted, but not its watch.
		if info == nil || w.notify == nil || sameFolder(w.watched[path], info) && slices.Contains(active, path) {
			continue
		}
		if err := w.notify.Add(path); err != nil {
			w.goBlind(err)
		}
		added = true
	}
	w.watched = now
	return added
}

func (w *watcher) close() {
	if w.notify != nil {
		_ = w.notify.Close() // it was only read
	}
	<-w.done
}
