package relay

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"agentboard/internal/wire"
)

// handoverLimit is above the time that a handover gives a broker to start.
const handoverLimit = 30 * time.Second

// handOver gives the request to the agentboard binary. That is looked for
// beside this one and never on PATH, which a repository can set.
func handOver(req *wire.Request) (wire.Kind, []byte, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return 0, nil, err
	}
	childIn, toChild, err := os.Pipe()
	if err != nil {
		return 0, nil, err
	}
	defer toChild.Close()
	fromChild, childOut, err := os.Pipe()
	if err != nil {
		return 0, nil, err
	}
	defer fromChild.Close()

	path := filepath.Join(filepath.Dir(self), "agentboard")
	child, err := os.StartProcess(path, []string{path, "handover"}, &os.ProcAttr{
		Files: []*os.File{childIn, childOut, os.Stderr},
	})
	if err = errors.Join(err, childIn.Close(), childOut.Close()); err != nil {
		return 0, nil, err
	}
	defer func() {
		_ = child.Kill()
		_, _ = child.Wait()
	}()

	deadline := time.Now().Add(handoverLimit)
	if err := errors.Join(toChild.SetDeadline(deadline), fromChild.SetDeadline(deadline)); err != nil {
		return 0, nil, err
	}
	if _, err := toChild.Write(req.Encode()); err != nil {
		return 0, nil, err
	}
	return wire.ReadFrame(fromChild)
}
