package cli

import (
	"cmp"
	"errors"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/federation"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/settings"
)

const forwardTokenVariable = "AGENT_BOARD_FORWARD_TOKEN"

func (a *app) auditForward() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forward [LOG]",
		Short: "Bring a copy of the log up to date, in a folder or at a collector",
		Long: "Send the entries that a copy lacks, from the broker's log or from an exported one.\n" +
			"A copy is never shortened or replaced. With no destination, that of the setting\n" +
			"\"forward\" is used. A collector's token is read from " + forwardTokenVariable + ".",
		Args: cobra.MaximumNArgs(1),
	}
	var flags settings.Forward
	cmd.Flags().StringVar(&flags.Dir, "to-dir", "", "keep the copy in `DIR`, as NAME.log")
	cmd.Flags().StringVar(&flags.URL, "to-url", "", "send it to this `URL`")
	cmd.Flags().StringVar(&flags.Name, "name", "", "the deployment's `NAME` (default: the setting's, AGENT_BOARD_DEPLOYMENT, or the host's)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := a.rules()
		if err != nil {
			return err
		}
		user := a.readOnlyBook(options).User()
		setting := a.forwardSetting(flags, user.Settings.Forward)
		routes := federation.Routes(setting)
		if len(routes) == 0 {
			a.warnOf(user.Problems)
			a.warn("there is no destination; give --to-dir DIR or --to-url URL")
			return exit(exitUsage)
		}
		if setting.URL != "" {
			if exposed, err := settings.CheckCollector(setting.URL, setting.Token); err != nil {
				return err
			} else if exposed {
				a.warn("the log crosses the network unencrypted; use https://")
			}
			if err := options.Home.Prepare(); err != nil {
				return err
			}
		}
		source, err := forwardSource(options.Home, cmp.Or(args...))
		if err != nil {
			return err
		}
		var failed error
		for _, route := range routes {
			if tip, sent, err := route.Send(cmd.Context(), options.Home, source); err != nil {
				a.warn("forward to %s: %v", route, err)
				failed = exit(exitFailure)
			} else {
				a.say("Sent %s to %s, which now ends at entry %d.", plural(sent, "entry", "entries"), oneLine(route.String()), tip.Entries)
			}
		}
		return failed
	}
	return cmd
}

// forwardSetting fills in what the flags leave out.
func (a *app) forwardSetting(flags, configured settings.Forward) settings.Forward {
	if flags.Dir == "" && flags.URL == "" {
		flags.Dir, flags.URL = configured.Dir, configured.URL
	}
	if flags.Token = strings.TrimSpace(a.getenv(forwardTokenVariable)); flags.Token == "" && flags.URL == configured.URL {
		flags.Token = configured.Token
	}
	hostname, _ := os.Hostname() // without one the name is "unit"
	flags.Name = cmp.Or(flags.Name, configured.Name, strings.TrimSpace(a.getenv("AGENT_BOARD_DEPLOYMENT")), hostname)
	return flags
}

// forwardSource fails at once if there is no log, before any destination is touched.
func forwardSource(dir home.Dir, file string) (federation.Source, error) {
	if file != "" {
		info, err := os.Stat(file)
		if err == nil && !info.Mode().IsRegular() {
			err = errors.New(file + " is not a plain file; name an exported log")
		}
		return federation.File(file), err
	}
	for _, err := range ledger.Log(dir, -1) {
		if err != nil {
			return nil, err
		}
	}
	return federation.Own(dir, func(after int64) iter.Seq2[[]byte, error] { return ledger.Log(dir, after) }), nil
}
