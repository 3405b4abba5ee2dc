package cli

import (
	"github.com/spf13/cobra"

	"agentboard/internal/config"
	"agentboard/internal/rulebook"
)

// flowsConfigFlag adds --flows-config. The function that it returns makes the
// flag stand in for its variable, which is where the rules look.
func (a *app) flowsConfigFlag(cmd *cobra.Command) (apply func()) {
	file := cmd.Flags().String("flows-config", "", "take backends and flows from a `FILE` in Jevalan's format, and not from config.json")
	return func() {
		getenv := a.getenv
		a.getenv = func(name string) string {
			if name == config.FlowsVariable && *file != "" {
				return *file
			}
			return getenv(name)
		}
	}
}

// checkedFlows reports what is wrong with the flows' configuration. A file that was
// asked for must be right, but a key that config.json lacks must not keep the gate down.
func (a *app) checkedFlows(o rulebook.Options) (*config.Flows, error) {
	flows := a.readOnlyBook(o).Flows()
	a.warnOf(flows.Problems)
	missing := flows.CheckKeys()
	for _, err := range missing {
		a.warn("%v", err)
	}
	if flows.File != "" && (flows.Problems.Err() != nil || len(missing) > 0) {
		return nil, exit(exitUsage)
	}
	return flows, nil
}
