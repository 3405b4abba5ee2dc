package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/capture"
)

func (a *app) captures() *cobra.Command {
	return parent("captures", "Read the decisions that were captured in full", a.listCaptures(), a.showCapture())
}

func (a *app) readCaptures(configFile string, use func(capture.Line, json.RawMessage)) error {
	config, err := a.flowsConfig(configFile)
	if err != nil {
		return err
	}
	damaged, err := capture.Read(config.Sessions.Dir, use)
	if damaged > 0 {
		a.warn("skipped %s in %s", plural(damaged, "damaged line", "damaged lines"), config.Sessions.Dir)
	}
	return err
}

func (a *app) listCaptures() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the latest captured decisions", Args: cobra.NoArgs}
	asJSON, configFile := jsonFlag(cmd), flowsConfigFlag(cmd)
	most := cmd.Flags().UintP("limit", "n", 50, "list at most `N`")
	cmd.RunE = func(*cobra.Command, []string) error {
		latest := []capture.Line{}
		err := a.readCaptures(*configFile, func(line capture.Line, _ json.RawMessage) {
			if line.Response = nil; line.Type == capture.Decision {
				latest = append(latest, line)
			}
			if uint(len(latest)) > *most {
				latest = latest[1:]
			}
		})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(map[string]any{"captures": latest})
		case len(latest) == 0:
			a.say("Nothing has been captured. The setting sessions.enabled turns capture on.")
			return nil
		}
		rows := [][]string{{"TRACE", "TIME", "CLIENT", "ASKED", "OUTCOME"}}
		for _, line := range latest {
			rows = append(rows, []string{line.TraceID, line.Time.Local().Format(time.DateTime), line.Client, cmp.Or(line.Capability, line.Flow), line.Outcome})
		}
		return a.printTable(rows)
	}
	return cmd
}

func (a *app) showCapture() *cobra.Command {
	cmd := &cobra.Command{Use: "show TRACE", Short: "Print all that was captured of one decision", Args: cobra.ExactArgs(1)}
	asJSON, configFile := jsonFlag(cmd), flowsConfigFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var lines []capture.Line
		var texts []json.RawMessage
		traces := map[string]bool{}
		err := a.readCaptures(*configFile, func(line capture.Line, text json.RawMessage) {
			if !strings.HasPrefix(line.TraceID, args[0]) {
				return
			}
			if traces[line.TraceID] = true; len(traces) == 1 {
				lines, texts = append(lines, line), append(texts, text)
			}
		})
		switch {
		case err != nil:
			return err
		case len(traces) != 1:
			return fmt.Errorf("%d captured traces start with %q; agentboard flow captures list names them", len(traces), args[0])
		case *asJSON:
			return a.printJSON(map[string]any{"lines": texts})
		}
		for i, line := range lines {
			if line.Type != capture.Event {
				a.showCaptured(line, texts[i])
			}
		}
		return nil
	}
	return cmd
}

func (a *app) showCaptured(line capture.Line, text json.RawMessage) {
	a.say("%s %s", line.Time.Local().Format(time.TimeOnly), oneLine(line.Type+" "+cmp.Or(line.Backend, line.Capability, line.Flow)))
	var members map[string]json.RawMessage
	_ = json.Unmarshal(text, &members) // it has been read once
	for _, name := range []string{"input", "request", "response", "error"} {
		if members[name] != nil {
			a.say("  %s: %s", name, oneLine(string(members[name])))
		}
	}
}
