package cli

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/flow"
	"agentboard/internal/hub"
	"agentboard/internal/jsonfile"
)

func (a *app) validateFlows() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate [FILE...]",
		Short: "Find mistakes in flows, signals and manifests",
		Long:  "Check the catalog's folders, or the named files against the catalog. It needs no broker and calls no model.",
	}
	asJSON, configFile := jsonFlag(cmd), flowsConfigFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		config, err := a.flowsConfig(*configFile)
		if err != nil {
			return err
		}
		catalog := hub.Open(hub.Options{Config: func() *hub.Config { return config }}).Catalog()
		var mistakes []string
		checked := plural(len(paths), "file", "files")
		if len(paths) == 0 {
			mistakes = catalog.Mistakes()
			checked = plural(len(catalog.Flows.Served), "flow", "flows") + ", " + plural(len(catalog.Signals.Served), "signal", "signals") +
				" and " + plural(len(catalog.Capabilities.Served), "capability", "capabilities")
		}
		for _, path := range paths {
			if err := checkFlowFile(catalog, path); err != nil {
				mistakes = append(mistakes, err.Error())
			}
		}
		switch {
		case *asJSON:
			err = a.printJSON(map[string]any{"ok": len(mistakes) == 0, "errors": append([]string{}, mistakes...)})
		case len(mistakes) == 0:
			a.say("No mistakes in %s.", checked)
		default:
			for _, mistake := range mistakes {
				a.warn("%s", mistake)
			}
		}
		if err == nil && len(mistakes) > 0 {
			return exit(exitFailure)
		}
		return err
	}
	return cmd
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func checkFlowFile(catalog *hub.Catalog, path string) error {
	data, err := hub.ReadFile(path)
	switch name := stem(path); {
	case err != nil:
	case filepath.Base(filepath.Dir(path)) == "signals":
		_, err = flow.ParseSignal(name, path, data)
	case strings.Contains(name, ".") && !bytes.Contains(jsonfile.Decode(data), []byte("\nnodes:")):
		_, err = catalog.ParseManifest(name, path, data)
	default:
		_, err = catalog.ParseFlow(name, path, data)
	}
	return err
}
