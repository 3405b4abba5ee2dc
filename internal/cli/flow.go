package cli

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"agentboard/internal/hub"
)

func (a *app) flow() *cobra.Command {
	return parent("flow", "List, check and run decision flows", a.listFlows(), a.validateFlows(), a.runFlow(), a.flowEdit(), a.captures())
}

func flowsConfigFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("flows-config", "", "read Jevalan's configuration `FILE` in place of config.json")
}

// flowsConfig returns the configuration that serve would use, given that file or none.
func (a *app) flowsConfig(file string) (_ *hub.Config, err error) {
	o, err := a.rules()
	if err == nil && file != "" {
		o.Flows.File, err = filepath.Abs(file)
	}
	if err != nil {
		return nil, err
	}
	flows := a.readOnlyBook(o).Flows()
	return flows, flows.Problems.Err()
}

type capabilityList struct {
	Capabilities map[string]hub.Capability `json:"capabilities"`
	Invalid      map[string]string         `json:"invalid"`
}

// A catalogItem is a flow or a capability in a listing.
type catalogItem struct {
	Name        string `json:"name"`
	Kind        string `json:"kind"`
	Description string `json:"description,omitempty"`
	Served      bool   `json:"served"`
	Error       string `json:"error,omitempty"`
}

func listItems[T any](kind string, served map[string]T, invalid map[string]string, describe func(T) string) (items []catalogItem) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(served)), maps.Keys(invalid))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		item, ok := served[name]
		items = append(items, catalogItem{name, kind, describe(item), ok, invalid[name]})
	}
	return items
}

func (a *app) listFlows() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the broker's flows and capabilities", Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		type described struct{ Description string }
		var flows struct {
			Flows   map[string]described
			Invalid map[string]string
		}
		var capabilities capabilityList
		if err := a.get(cmd, "/v1/flows", &flows); err != nil {
			return err
		}
		if err := a.get(cmd, "/v1/hub/capabilities", &capabilities); err != nil {
			return err
		}
		items := slices.Concat(
			listItems("flow", flows.Flows, flows.Invalid, func(f described) string { return f.Description }),
			listItems("capability", capabilities.Capabilities, capabilities.Invalid, func(c hub.Capability) string { return c.Description }))
		if *asJSON {
			return a.printJSON(map[string]any{"items": items})
		}
		rows := [][]string{{"NAME", "KIND", "STATE", "DESCRIPTION"}}
		for _, item := range items {
			state := "invalid"
			if item.Error == "" {
				state = "ok"
			} else if item.Served {
				state = "last good version"
			}
			rows = append(rows, []string{item.Name, item.Kind, state, cmp.Or(item.Error, clip(item.Description, 80))})
		}
		return a.printTable(rows)
	}
	return cmd
}
