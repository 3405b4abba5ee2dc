package daemon

import (
	"io"
	"os"

	"golang.org/x/sys/unix"

	"agentboard/internal/home"
)

const maxLog = 4 << 20

// openLog keeps one earlier log beside the current one.
func openLog(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxLog {
		_ = os.Rename(path, path+".old")
	}
	return os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
}

// Log returns the standard error of a broker that [Ensure] has started. It moves on to a new file
// whenever the log is full, and takes the descriptors along, so that a crash is reported there too.
func Log(dir home.Dir) io.Writer { return logFile(dir.Log()) }

type logFile string

func (path logFile) Write(line []byte) (int, error) {
	if info, err := os.Stderr.Stat(); err == nil && info.Size() > maxLog {
		if next, err := openLog(string(path)); err == nil { // or else the line goes to the full one
			_, _ = unix.Dup2(int(next.Fd()), unix.Stderr), unix.Dup2(int(next.Fd()), unix.Stdout)
			_ = next.Close()
		}
	}
	return os.Stderr.Write(line)
}
