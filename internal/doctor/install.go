package doctor

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"agentboard/internal/disk"
	"agentboard/internal/project"
	"agentboard/internal/wire"
)

func (m *Machine) binaries(ctx context.Context) Finding {
	const reinstall = "install both programs again, into one folder"
	hook := filepath.Join(filepath.Dir(m.Self), "agentboard-hook")
	info, err := os.Stat(hook)
	if err != nil {
		return found(Failure, reinstall, "%s is missing", hook)
	} else if info.Mode()&0o100 == 0 {
		return found(Failure, "run chmod +x on it", "%s is not executable", hook).
			repairedBy(func(context.Context) error { return os.Chmod(hook, info.Mode()|0o111) })
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, hook, "--version").Output()
	if err != nil {
		return found(Failure, reinstall, "%s does not run: %v", hook, err)
	} else if version := strings.TrimPrefix(strings.TrimSpace(string(output)), "agentboard-hook "); version != wire.Version {
		return found(Failure, reinstall, "agentboard is version %s, but %s is %.40s", wire.Version, hook, version)
	}
	return fine("version %s, in %s", wire.Version, filepath.Dir(m.Self))
}

func (m *Machine) home() Finding {
	if err := m.Home.CheckOutside(project.Top(m.Project), m.Getenv("HOME"), disk.Files{}.Resolve); err != nil {
		return found(Failure, "move it, or unset AGENT_BOARD_HOME", "%v", err)
	}
	switch info, err := os.Stat(string(m.Home)); {
	case errors.Is(err, fs.ErrNotExist):
		return fine("%s will be made when the broker first starts", m.Home)
	case err != nil || !info.IsDir():
		return found(Failure, "move away what is there, or set AGENT_BOARD_HOME", "%s cannot be used as a folder", m.Home)
	case info.Mode()&0o002 != 0:
		return found(Failure, "check its files, then run chmod 700 on it", "other users can write to %s", m.Home)
	case info.Mode()&0o077 != 0:
		return found(Warning, "run chmod 700 on it", "other users can read %s", m.Home).repairedBy(func(context.Context) error { return m.Home.Prepare() })
	}
	return fine("%s", m.Home)
}

func (m *Machine) broker(b *Broker, err error, hasDatabase bool) Finding {
	switch {
	case err != nil && !hasDatabase:
		return found(Failure, "mend the database; a running broker finds it again by itself", "it cannot say how it is: %v", err)
	case err != nil:
		return found(Failure, "see "+m.Home.Log()+", and end the process that "+m.Home.Discovery()+" names", "it does not answer: %v", err)
	case b == nil && m.isServer(b): // one started on demand would serve no other machine
		return found(Warning, "start agentboard serve, or its service", "it is not running")
	case b == nil:
		return found(Warning, "run agentboard board, or start a Claude Code session", "it is not running").repairedBy(m.Start)
	case semver.Compare("v"+b.Version, "v"+wire.Version) < 0:
		older := found(Warning, "run agentboard stop, and the next hook starts the new one", "it is version %s, older than this %s", b.Version, wire.Version)
		if b.OnDemand {
			older.Repair = m.Start
		} else if m.isServer(b) {
			older.Fix = "restart agentboard serve, or its service"
		}
		return older
	case b.Halted:
		return found(Warning, "run agentboard halt --off", "it is halted, so every side effect is refused")
	}
	return fine("running, version %s", b.Version)
}

func (m *Machine) port(b *Broker) Finding {
	const fix = "end the program that holds it, or set AGENT_BOARD_PORT; then run agentboard stop"
	port := strconv.Itoa(m.Port)
	if b != nil && b.URL != "" && (m.Port == 0 || !b.OnDemand || strings.HasSuffix(b.URL, ":"+port)) {
		return fine("the board is at %s", b.URL)
	} else if b != nil && b.URL != "" {
		return found(Warning, fix, "the board is at %s, where clients that expect port %s will not find it", b.URL, port)
	} else if b != nil {
		return found(Warning, fix, "the broker could get no port, so there is no board")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err != nil {
		return found(Warning, fix, "port %s is taken", port)
	}
	_ = listener.Close() // nothing was sent
	return fine("it is free")
}
