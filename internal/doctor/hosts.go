package doctor

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"time"

	"agentboard/internal/jsonedit"
	"agentboard/internal/setup"
	"agentboard/internal/wire"
)

// hosts checks each other host that agentboard is registered with, and says whether there is any.
func (m *Machine) hosts(ctx context.Context) (findings []Finding, registered bool) {
	for _, h := range setup.Hosts {
		path := h.File(m.Getenv)
		data, err := setup.Read(path)
		var doc *jsonedit.Doc
		if err == nil {
			doc, err = jsonedit.Open(path, data)
		}
		if err != nil {
			findings = append(findings, found(Warning, "mend it, so that it can be checked", "%v", err))
		} else if entry, ok := h.Registered(doc); ok {
			findings, registered = append(findings, m.host(ctx, h, doc, entry)), true
		}
	}
	return findings, registered
}

func (m *Machine) host(ctx context.Context, h setup.Host, doc *jsonedit.Doc, entry setup.Entry) Finding {
	again, file, hook := "run agentboard setup --host "+h.Name, h.File(m.Getenv), entry.Hook
	before, _ := doc.Bytes() // nothing is edited yet
	if err := h.Reads(file, before); err != nil {
		return found(Failure, "mend that", "%v", err)
	}
	h.Register(doc, hook)
	if after, err := doc.Bytes(); err != nil || !bytes.Equal(before, after) {
		return found(Failure, again, "agentboard's hooks in %s are incomplete or edited, so calls may run ungated", file)
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, hook, "--version").Output()
	if err != nil {
		return found(Failure, again, "%s refuses every call, because its hook does not run: %v", h.Title, err)
	}
	if off, isOff := m.hostSwitchedOff(ctx, h, file, entry.Place); isOff {
		return off
	}
	if strings.TrimSpace(string(output)) != "agentboard-hook "+wire.Version {
		return found(Warning, again, "%s runs %s, which is not version %s", h.Title, hook, wire.Version)
	}
	return fine("%s is set to run %s", h.Title, hook)
}
