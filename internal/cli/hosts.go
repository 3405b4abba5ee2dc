package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"agentboard/internal/disk"
	"agentboard/internal/jsonedit"
	"agentboard/internal/setup"
)

// setUpHost registers the hook in another host's settings, or takes it out.
func (a *app) setUpHost(name string, folders []string, remove bool, how writing) error {
	host, err := setup.FindHost(name)
	switch {
	case name == "" && remove:
		return errors.New("--remove needs --host")
	case len(folders) > 0:
		return errors.New("--host is for all your projects, so it takes no folder")
	case err != nil:
		return err
	}
	file := host.File(a.getenv)
	if !filepath.IsAbs(file) {
		return fmt.Errorf("the settings of %s would be at %s, which is no absolute path; set HOME", host.Title, file)
	}
	edit, lasting := host.Unregister, true
	if !remove {
		self, noSelf := os.Executable()
		hook, outlives, err := setup.HookPath(disk.Files{}.Resolve(self))
		if err := errors.Join(noSelf, err); err != nil {
			return err
		}
		edit, lasting = func(doc *jsonedit.Doc) { host.Register(doc, hook) }, outlives
	}
	var changes setup.Changes
	if err := changes.Edit(file, func(doc *jsonedit.Doc) error { edit(doc); return nil }); err != nil {
		return err
	}
	written, err := a.write(changes, how)
	switch {
	case err != nil || !written && len(changes) > 0:
		return err
	case remove:
		a.say("New sessions of %s run without agentboard.", host.Title)
		return nil
	}
	for _, advice := range host.Advice {
		a.say("%s", advice)
	}
	a.say("Keep the board open (agentboard board): a call that needs approval waits there, and is refused if nobody answers.")
	if !lasting {
		a.say("An upgrade of the plugin moves the hook. Run this again after one; calls are refused once the old hook is gone.")
	}
	return nil
}
