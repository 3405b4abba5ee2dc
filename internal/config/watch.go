package config

import (
	"time"

	"golang.org/x/sys/unix"
)

// coarsestTick is how far apart two writes can be and get the same timestamp,
// on the coarsest file system in use.
const coarsestTick = 2 * time.Second

type clock struct {
	now   func() time.Time
	sleep func(time.Duration)
}

// A watch tells from one stat whether a file or folder needs reading again.
type watch struct {
	path string
	seen stamp
	// settled says that the stamp was a tick old when it was seen, so that any
	// later write must change it. Until then an equal stamp proves nothing.
	settled bool
}

// A stamp holds the change time as well as the modification time, because a
// copy or an editor can set the second back, and nothing can set the first.
type stamp struct {
	inode             uint64
	size              int64
	modified, changed unix.Timespec
	err               error
}

func (w *watch) stale(c clock) bool {
	if w.path == "" {
		return false
	}
	now := c.now()
	var st unix.Stat_t
	err := unix.Stat(w.path, &st)
	current := stamp{st.Ino, st.Size, st.Mtim, st.Ctim, err}
	if current == w.seen && w.settled {
		return false
	}
	w.seen, w.settled = current, now.Sub(time.Unix(st.Ctim.Unix())) > coarsestTick
	return true
}
