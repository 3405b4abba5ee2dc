package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"agentboard/internal/config"
	"agentboard/internal/jsonfile"
	"agentboard/internal/lab"
)

func (a *app) lab() *cobra.Command {
	return parent("lab", "Measure capabilities on fixtures", a.labCheck(), a.labOffline(), a.labRecord(), a.labLive())
}

// labFlags are those of every lab command.
type labFlags struct {
	dir, config string
	fixtures    []string
	asJSON      bool
	allowExec   bool
}

func labCommand(name, short, long string) (*cobra.Command, *labFlags) {
	cmd := &cobra.Command{Use: name + " [CAPABILITY]", Short: short, Long: long, Args: cobra.MaximumNArgs(1)}
	f, flags := new(labFlags), cmd.Flags()
	flags.StringVar(&f.dir, "lab-dir", filepath.Join("config", "lab"), "the lab's `DIR`")
	flags.StringVar(&f.config, "config", "", "take backends and flows from `FILE` (default: the lab's config.yaml, or else your config.json)")
	flags.StringVar(&f.config, "flows-config", "", "the same as --config `FILE`")
	flags.StringSliceVar(&f.fixtures, "fixture", nil, "only the fixture with this `ID`; may be repeated")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	return cmd, f
}

func (f *labFlags) selection(args []string) lab.Selection {
	return lab.Selection{Capability: cmp.Or(args...), Fixtures: f.fixtures}
}

func (a *app) openLab(f *labFlags) (*lab.Lab, error) {
	if own := filepath.Join(f.dir, "config.yaml"); f.config == "" && a.getenv(config.FlowsVariable) == "" {
		if _, err := os.Lstat(own); err == nil {
			f.config = own
		}
	}
	flows, err := a.flowsConfig(f.config)
	if err != nil {
		return nil, err
	}
	return lab.Open(lab.Options{Dir: f.dir, Config: flows, AllowExec: f.allowExec})
}

func (a *app) labCheck() *cobra.Command {
	cmd, flags := labCommand("check", "Find mistakes in a lab's files",
		"Check lab.yaml, the fixtures and their cassettes against the catalog. It calls no model.")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		found := lab.Findings{Notes: []string{}}
		l, err := a.openLab(flags)
		if problems, ok := errors.AsType[jsonfile.Problems](err); ok {
			found.Problems = problems
		} else if err != nil {
			return err
		} else {
			found = l.Check(flags.selection(args))
		}
		mistakes := found.Problems.Errors()
		if flags.asJSON {
			err := a.printJSON(map[string]any{"ok": len(mistakes) == 0, "fixtures": found.Fixtures, "errors": mistakes, "notes": found.Notes})
			if err == nil && len(mistakes) > 0 {
				return exit(exitFailure)
			}
			return err
		}
		for _, note := range found.Notes {
			a.warn("note: %s", note)
		}
		if len(mistakes) == 0 {
			a.say("No mistakes in %s.", plural(found.Fixtures, "fixture", "fixtures"))
		}
		return found.Problems.Err()
	}
	return cmd
}
