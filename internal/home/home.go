// Package home names the files in agentboard's per-user state folder.
//
// The hook links this package, so it keeps to the smallest imports.
package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// Variable is the environment variable that moves the folder.
const Variable = "AGENT_BOARD_HOME"

// A Dir is the folder's absolute path.
type Dir string

// Find returns the folder that the environment names, or the platform's.
func Find(getenv func(string) string) (Dir, error) {
	if dir := getenv(Variable); dir != "" {
		if !filepath.IsAbs(dir) {
			return "", errors.New(Variable + " is " + dir + ", which is relative; set it to an absolute path")
		}
		return Dir(filepath.Clean(dir)), nil
	}
	if state := getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return Dir(filepath.Join(state, "agentboard")), nil
	}
	user := getenv("HOME")
	if !filepath.IsAbs(user) {
		return "", errors.New("HOME is not an absolute path; set it, or set " + Variable)
	}
	return Default(user), nil
}

// Default returns the platform's folder under a user's home.
func Default(userHome string) Dir {
	if runtime.GOOS == "darwin" {
		return Dir(filepath.Join(userHome, "Library", "Application Support", "agentboard"))
	}
	return Dir(filepath.Join(userHome, ".local", "state", "agentboard"))
}

func (d Dir) file(name string) string { return string(d) + "/" + name }

// HookSocket is where hooks reach the broker.
func (d Dir) HookSocket() string { return d.file("hook.sock") }

// APISocket serves the HTTP API to commands on this machine.
func (d Dir) APISocket() string { return d.file("api.sock") }

// Database holds agents, requests and the audit chain.
func (d Dir) Database() string { return d.file("agentboard.db") }

// Audit holds the log's key, its latest checkpoint and its archives.
func (d Dir) Audit() string { return d.file("audit") }

// Rollups is the folder of the chains' daily sums, which can be made again.
func (d Dir) Rollups() string { return d.file("rollups") }

// Federation holds how far the log has been forwarded, and the key of fleet seals.
func (d Dir) Federation() string { return d.file("federation") }

// Team holds the address and the terms of the server that this machine has joined.
func (d Dir) Team() string { return d.file("team.json") }

// TeamToken holds the machine's token. Its ending has the gate treat it as a secret in a backup too.
func (d Dir) TeamToken() string { return d.file("team.key") }

// Discovery tells other programs the running broker's address.
func (d Dir) Discovery() string { return d.file("broker.json") }

// Served holds the variables of an agentboard serve that has not ended cleanly.
func (d Dir) Served() string { return d.file("served.json") }

// Log is where a broker that was started on demand reports trouble.
func (d Dir) Log() string { return d.file("broker.log") }

// BrokerLock is held by the running broker.
func (d Dir) BrokerLock() string { return d.file("broker.lock") }

// StartLock is held by whoever is starting or replacing the broker.
func (d Dir) StartLock() string { return d.file("start.lock") }

// Spool holds decisions made while there was no broker.
func (d Dir) Spool() string { return d.file("spool") }

// LastGood holds the last version of each user file that could be read.
func (d Dir) LastGood() string { return d.file("last-good") }

// Plugins holds the hooks that the agents of tasks are started with.
func (d Dir) Plugins() string { return d.file("plugins") }

// TaskLocks holds a file for each task that a worker has in hand.
func (d Dir) TaskLocks() string { return d.file("task-locks") }

// SavedFiles holds what git ignored in the worktrees that have been put away.
func (d Dir) SavedFiles() string { return d.file("saved") }

// Prepare creates the folder if need be and makes sure that it is private.
func (d Dir) Prepare() error {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return err
	}
	info, err := os.Stat(string(d))
	if err != nil {
		return err
	}
	owner, othersWrite := info.Sys().(*syscall.Stat_t), fs.ModeSticky|0o022
	if owner.Gid == owner.Uid {
		othersWrite &^= 0o020 // a group of one, as a umask of 002 assumes
	}
	switch {
	case int(owner.Uid) != os.Getuid():
		return errors.New(string(d) + " belongs to another user; set " + Variable + " to a folder of your own")
	case info.Mode()&othersWrite != 0:
		// Closing it now would not undo what others may have put there.
		return errors.New(string(d) + " can be written by other users; check its files, then run chmod 700 on it")
	case info.Mode()&0o077 != 0:
		return os.Chmod(string(d), 0o700)
	}
	return nil
}

// CheckOutside refuses a folder that a project could have supplied, with its
// own policy inside. A session that starts in the user's home, or above it, is
// not such a project.
func (d Dir) CheckOutside(project, userHome string, resolve func(string) string) error {
	if !filepath.IsAbs(project) {
		return nil
	}
	inside := func(path string) bool {
		return strings.HasPrefix(resolve(path)+"/", strings.TrimSuffix(resolve(project), "/")+"/")
	}
	if !inside(string(d)) || filepath.IsAbs(userHome) && inside(userHome) {
		return nil
	}
	return errors.New(string(d) + " is inside the project; set " + Variable + " to a folder outside it")
}

// maxSocketPath is what fits in a socket address on every platform.
const maxSocketPath = 103

// WithSocket calls use with a name for the socket at path that is short
// enough to bind or connect to.
func WithSocket(path string, use func(name string) error) error {
	if len(path) <= maxSocketPath {
		return use(path)
	}
	dir, err := os.MkdirTemp("/tmp", "agentboard")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.Symlink(filepath.Dir(path), dir+"/home"); err != nil {
		return err
	}
	return use(dir + "/home/" + filepath.Base(path))
}
