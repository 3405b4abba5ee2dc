package relay

import (
	"errors"
	"io"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"agentboard/internal/home"
	"agentboard/internal/wire"
)

// patience is how long the broker may take over anything but a person.
const patience = 10 * time.Second

var (
	errStalled  = errors.New("the broker does not answer")
	errHostGone = errors.New("the host has gone away")
)

// A socket is a connection to the broker. It is used through system calls,
// since package net would cost more to start than the whole exchange takes.
type socket struct {
	fd       int
	deadline time.Time
	unread   []byte
	buffer   [512]byte
}

func connect(path string) (*socket, error) {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return nil, err
	}
	timeout := unix.NsecToTimeval(int64(patience))
	err = unix.SetsockoptTimeval(fd, unix.SOL_SOCKET, unix.SO_SNDTIMEO, &timeout)
	if err == nil {
		err = home.WithSocket(path, func(name string) error {
			return unix.Connect(fd, &unix.SockaddrUnix{Name: name})
		})
	}
	if err != nil {
		_ = unix.Close(fd)
		return nil, err
	}
	room.socket = socket{fd: fd}
	return &room.socket, nil
}

// exchange sends the request, returns the final reply and closes the socket.
func (s *socket) exchange(req *wire.Request) (wire.Kind, []byte, error) {
	defer unix.Close(s.fd)
	if err := s.write(req.Append(room.frames[:0])); err != nil {
		return 0, nil, err
	}
	for wait := 0; ; {
		s.deadline = time.Now().Add(patience + time.Duration(wait)*time.Second)
		kind, body, err := wire.ReadFrame(s)
		if err != nil || kind != wire.Waiting {
			return kind, body, err
		}
		wait, _ = strconv.Atoi(string(body))
	}
}

func (s *socket) write(data []byte) error {
	for len(data) > 0 {
		switch n, err := unix.Write(s.fd, data); {
		case errors.Is(err, unix.EAGAIN):
			return errStalled
		case err == nil:
			data = data[n:]
		case !errors.Is(err, unix.EINTR):
			return err
		}
	}
	return nil
}

func (s *socket) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		if err := s.fill(); err != nil && !errors.Is(err, unix.EINTR) {
			return 0, err
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// fill waits for the broker. It watches standard output too: a host that is
// killed sends no signal, and its request must not stay on the board.
func (s *socket) fill() error {
	watched := []unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLIN}, {Fd: 1}}
	ready, err := unix.Poll(watched, int(max(time.Until(s.deadline), 0).Milliseconds()))
	switch {
	case err != nil:
		return err
	case ready == 0:
		return errStalled
	case watched[1].Revents&(unix.POLLHUP|unix.POLLERR) != 0:
		return errHostGone
	}
	n, err := unix.Read(s.fd, s.buffer[:])
	if err != nil {
		return err
	}
	if s.unread = s.buffer[:n]; n == 0 {
		return io.EOF
	}
	return nil
}
