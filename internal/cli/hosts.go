package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"agentboard/internal/jsonedit"
	"agentboard/internal/setup"
)

// A hostChoice is what setup's --host and --remove say.
type hostChoice struct {
	setup.Host // with no name if none is chosen
	remove     bool
}

// flags adds them to a command, whose other flags are for a project.
func (c *hostChoice) flags(cmd *cobra.Command, forProject *pflag.FlagSet) {
	cmd.Flags().Func("host", "register the hook with the agent of this `NAME`: "+strings.Join(setup.HostNames(), ", "), func(name string) (err error) {
		c.Host, err = setup.FindHost(name)
		return err
	})
	cmd.Flags().BoolVar(&c.remove, "remove", false, "with --host, take the hook out again")
	completeWith(cmd, "host", setup.HostNames()...)
	cmd.Args = cobra.MatchAll(cmd.Args, func(_ *cobra.Command, folders []string) error {
		mixed := len(folders) > 0
		forProject.VisitAll(func(f *pflag.Flag) { mixed = mixed || f.Changed })
		switch {
		case c.Name == "" && c.remove:
			return errors.New("--remove needs --host")
		case c.Name != "" && mixed:
			return errors.New("--host is for all your projects; set up a project in a command of its own")
		}
		return nil
	})
}

// setUpHost registers the hook in another host's settings, or takes it out.
func (a *app) setUpHost(host hostChoice, how writing) error {
	file := host.File(a.getenv)
	if !filepath.IsAbs(file) {
		return fmt.Errorf("the settings of %s would be at %s, which is no absolute path; set HOME", host.Title, file)
	}
	edit, lasting := func(doc *jsonedit.Doc) error { host.Unregister(doc); return nil }, true
	if !host.remove {
		self, noSelf := ownPath()
		hook, outlives, err := setup.HookPath(self)
		if err := errors.Join(noSelf, err); err != nil {
			return err
		}
		lasting = outlives
		edit = func(doc *jsonedit.Doc) error {
			host.Register(doc, hook)
			after, err := doc.Bytes()
			if err != nil {
				return err
			}
			if err := host.Reads(file, after); err != nil {
				return fmt.Errorf("%w; mend that, and run this again", err)
			}
			return nil
		}
	}
	var changes setup.Changes
	if err := changes.Edit(file, edit); err != nil {
		return err
	}
	written, err := a.write(changes, how)
	switch {
	case err != nil || !written && len(changes) > 0:
		return err
	case host.remove:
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
