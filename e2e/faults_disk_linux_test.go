package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	"agentboard/internal/rig"
)

const meteredTouch = `{"rules": [{"command": "touch", "decision": "allow"}, {"command": "git push", "decision": "deny"}],
	"quotas": [{"name": "all", "tool": "Bash", "window": "1h", "limit": 1000000}]}`

// rideOutFullDisk lets the room run out in the middle of the broker's work, and then makes more.
func rideOutFullDisk(t *testing.T, r *rig.Rig, leaveLittle, whileFull, makeRoom func()) {
	const fix = "free some space"
	r.Configure("policy.json", meteredTouch)
	r.Serve()
	r.Hook("PreToolUse", touch).Expect("allow", "")
	r.Post("/api/checkpoint", nil)
	request, allowed := r.Ask("a", "deploy", nil), 1

	leaveLittle()
	r.Until("the disk to be full", func() bool {
		decision, _ := r.Hook("PreToolUse", touch).Answer()
		if decision == "allow" {
			allowed++
		}
		return decision != "allow"
	})
	whileFull()
	r.Until("the smallest change to fail", func() bool { return r.Operator().Post(t.Context(), "/api/link", fields{}, nil) != nil })
	expectNothingAllowed(r, fix)
	for path, body := range map[string]fields{
		"/api/decide":  {"req_id": request, "decision": "allow"},
		"/api/v1/gate": rig.With(touch, "session_id", "b"),
		"/api/account": touch,
	} {
		status, reply := r.Send("POST", path, body, "X-Operator-Token", rig.Token)
		equal(t, path, status, 500)
		contains(t, path, reply, fix)
	}
	equal(t, "the request", r.Poll(request), "pending")

	makeRoom()
	r.Hook("PreToolUse", touch).Expect("allow", "")
	r.Decide(request, "allow", "")
	equal(t, "the request", r.Poll(request), "allow")
	equal(t, "calls that the quota has counted", counted(r, "Bash"), allowed+1)
	equal(t, "entries: the allowed calls, the request and its decision", len(r.Chain()), allowed+3)
}

func TestFileSizeLimitAllowsNothingUnrecorded(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	limitTo := func(size uint64) {
		var limit unix.Rlimit
		r.Must(unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
		limit.Cur = min(size, limit.Max)
		r.Must(unix.Prlimit(r.Broker().Pid, unix.RLIMIT_FSIZE, &limit, nil))
	}
	rideOutFullDisk(t, r, func() {
		journal, err := os.Stat(r.Home.Database() + "-wal")
		r.Must(err)
		limitTo(uint64(journal.Size()) + 150_000)
	}, func() { limitTo(1) }, func() { limitTo(unix.RLIM_INFINITY) })
}

func TestFullDiskAllowsNothingUnrecorded(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	if err := unix.Mount("tmpfs", string(r.Home), "tmpfs", 0, "size=8m,mode=0700"); err != nil {
		t.Skipf("a small disk cannot be mounted: %v", err)
	}
	t.Cleanup(func() { _ = r.Command("stop").Run(); r.Must(unix.Unmount(string(r.Home), unix.MNT_DETACH)) })
	fill := func(name string, leaving int) {
		var room unix.Statfs_t
		r.Must(unix.Statfs(string(r.Home), &room))
		r.Must(os.WriteFile(filepath.Join(string(r.Home), name), make([]byte, int(room.Bavail)*int(room.Bsize)-leaving), 0o600))
	}
	makeRoom := func() { r.Must(os.Remove(string(r.Home) + "/filler")) }
	rideOutFullDisk(t, r, func() { fill("filler", 150_000) }, func() { fill("rest", 0) }, makeRoom)

	r.Run("stop")
	fill("filler", 0)
	expectNothingAllowed(r, "free some space") // by a broker that cannot start
	makeRoom()
	r.Hook("PreToolUse", touch).Expect("allow", "")
	r.Chain()
}

// obeyFileModes has the programs that this goroutine starts obey file modes, even as root.
func obeyFileModes(t *testing.T) {
	runtime.LockOSThread() // for good, so that the thread ends with the test
	err := unix.Prctl(unix.PR_CAPBSET_DROP, unix.CAP_DAC_OVERRIDE, 0, 0, 0)
	probe := t.TempDir() + "/probe"
	if err := errors.Join(err, os.WriteFile(probe, nil, 0o400)); exec.Command("/bin/sh", "-c", `: >> "$0"`, probe).Run() == nil {
		t.Skipf("this user can write to any file: %v", err)
	}
}

func TestReadOnlyDatabaseAllowsNothing(t *testing.T) {
	t.Parallel()
	r := usedHome(t)
	obeyFileModes(t)
	r.Must(os.Chmod(r.Home.Database(), 0o400))
	r.Configure("policy.json", meteredTouch)
	before, fix := stateOf(r, r.Home.Database()), "make "+r.Home.Database()+"* writable"
	expectNothingAllowed(r, fix)
	contains(t, "serve", failure(t, r, "serve"), fix)
	contains(t, "doctor", failure(t, r, "doctor"), fix)
	equal(t, "the file", stateOf(r, r.Home.Database()), before)

	files, err := filepath.Glob(r.Home.Database() + "*")
	for _, file := range files {
		err = errors.Join(err, os.Chmod(file, 0o600))
	}
	r.Must(err)
	r.Hook("PreToolUse", touch).Expect("allow", "")
	r.Until("the calls of the meantime to be in the log", func() bool { return len(r.Chain()) == 6 })
}
