// Package browser shows a page in the person's browser.
package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// ErrNone says that there is no browser to show anything in.
var ErrNone = errors.New("no browser is at hand")

// launchTime is how long an opener has to fail. Some only end with the browser.
const launchTime = 2 * time.Second

// Open shows url. Of the variables in session, only those that name a display
// count, so a repository cannot choose the program that is given the link.
func Open(url string, session []string) error {
	displays := slices.DeleteFunc(slices.Clone(session), func(pair string) bool {
		return !strings.HasPrefix(pair, "DISPLAY=") && !strings.HasPrefix(pair, "WAYLAND_DISPLAY=")
	})
	for _, name := range openers(len(displays) > 0) {
		if path, err := exec.LookPath(name); err == nil {
			return launch(path, url, displays)
		}
	}
	return ErrNone
}

func openers(hasDisplay bool) []string {
	names := []string{os.Getenv("BROWSER")}
	switch {
	case runtime.GOOS == "darwin":
		if os.Getenv("SSH_CONNECTION") == "" {
			names = append(names, "/usr/bin/open")
		}
	case os.Getenv("WSL_DISTRO_NAME") != "":
		names = append(names, "wslview", "xdg-open")
	case hasDisplay:
		names = append(names, "xdg-open")
	}
	return names
}

func launch(path, url string, displays []string) error {
	cmd := exec.Command(path, url)
	cmd.Env = append(os.Environ(), displays...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // so Ctrl-C here does not close it
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	case <-time.After(launchTime):
	}
	return nil
}
