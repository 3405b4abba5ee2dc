package process

import (
	"context"

	"golang.org/x/sys/unix"
)

const noDevice = -1

// Find describes a process.
func Find(pid int) (Info, error) {
	p, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Info{}, err
	}
	return Info{
		Pid: pid, Parent: int(p.Eproc.Ppid),
		Name: unix.ByteSliceToString(p.Proc.P_comm[:]), Terminal: p.Eproc.Tdev != noDevice,
	}, nil
}

func peerOf(fd int) (Peer, error) {
	cred, err := unix.GetsockoptXucred(fd, unix.SOL_LOCAL, unix.LOCAL_PEERCRED)
	if err != nil {
		return Peer{}, err
	}
	pid, err := unix.GetsockoptInt(fd, unix.SOL_LOCAL, unix.LOCAL_PEERPID)
	return Peer{Pid: pid, UID: int(cred.Uid)}, err
}

// environment returns the arguments too, which macOS keeps in the same block.
func environment(pid int) []byte {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	return data
}

func awaitExit(context.Context, int) bool { return false }
