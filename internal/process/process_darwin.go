package process

import (
	"context"
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	noDevice = -1
	zombie   = 5
)

// Find describes a process.
func Find(pid int) (Info, error) {
	p, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Info{}, err
	}
	return Info{
		Pid: pid, Parent: int(p.Eproc.Ppid),
		Name: unix.ByteSliceToString(p.Proc.P_comm[:]), Terminal: p.Eproc.Tdev != noDevice,
		Group: int(p.Eproc.Pgid), Started: fmt.Sprint(p.Proc.P_starttime.Nano()), Ended: p.Proc.P_stat == zombie,
	}, nil
}

// Members returns the processes of a group that still run.
func Members(group int) (pids []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	for i := range all {
		if p := &all[i].Proc; p.P_stat != zombie {
			pids = append(pids, int(p.P_pid))
		}
	}
	return pids
}

// Folder returns where a process works, or "" if that cannot be known.
func Folder(int) string { return "" }

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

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
