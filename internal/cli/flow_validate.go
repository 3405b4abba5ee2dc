package cli

import (
	"path/filepath"
	"slices"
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
	if err != nil {
		return err
	}
	// A file's keys say what it is. One too broken for that is known by its name or its folder.
	root := jsonfile.ReadYAML(path, data).Root
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return root.Get(key).Present() })
	}
	isFlow := has("nodes", "start")
	switch name := stem(path); {
	case !isFlow && (has("type", "instructions", "when") || filepath.Base(filepath.Dir(path)) == "signals"):
		_, err = flow.ParseSignal(name, path, data)
	case !isFlow && (has("manifest_version", "provider") || strings.Contains(name, ".")):
		_, err = catalog.ParseManifest(name, path, data)
	default:
		_, err = catalog.ParseFlow(name, path, data)
	}
	return err
}
