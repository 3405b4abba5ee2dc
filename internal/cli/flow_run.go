package cli

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/hub"
	"agentboard/internal/jsonfile"
)

// A runReply is what is shown of a flow's or a capability's reply.
type runReply struct {
	Outcome, Status         string
	Data, Decision, Abstain json.RawMessage
	Error                   any
	Path                    []runStep
	Trace                   struct{ Path []runStep }
}

type runStep struct {
	Node, Backend, Model, Port, Error string
	Answer                            json.RawMessage
}

func (a *app) runFlow() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run {NAME | FILE} [INPUT]",
		Short: "Run a flow, a capability or a draft, and show the path",
		Long:  "Run a flow, a capability or a draft in a file on the broker. Its models are really asked.\nThe input is JSON, by default from standard input.",
		Args:  cobra.RangeArgs(1, 2),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		input, err := a.flowInput(args[1:])
		if err != nil {
			return err
		}
		route, body, err := a.runRequest(cmd, args[0], input)
		if err != nil {
			return err
		}
		var text json.RawMessage
		err = a.withBroker(cmd, func(c *apiclient.Client) error { return c.Patient().Post(cmd.Context(), route, body, &text) })
		if refusal, ok := errors.AsType[*apiclient.Refusal](err); ok && refusal.Status == http.StatusBadGateway {
			text, err = refusal.Body, nil // a failed run has a path too
		}
		var reply runReply
		if err = cmp.Or(err, json.Unmarshal(text, &reply)); err != nil {
			return err
		}
		if *asJSON {
			err = a.printJSON(text)
		} else {
			err = a.showRun(reply)
		}
		if failure, ok := reply.Error.(map[string]any); ok {
			return fmt.Errorf("%v: %v", failure["code"], failure["message"])
		} else if reply.Error != nil {
			return fmt.Errorf("the run failed: %v", reply.Error)
		}
		return err
	}
	return cmd
}

func (a *app) flowInput(given []string) (input json.RawMessage, err error) {
	if len(given) > 0 && given[0] != "-" {
		input = []byte(given[0])
	} else if input, err = io.ReadAll(a.in); err != nil {
		return nil, err
	}
	input = jsonfile.Decode(input)
	if err := json.Unmarshal(input, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf(`the input is not JSON (%w); give one such as '{"task": "Fix the build"}'`, err)
	}
	return input, nil
}

func (a *app) runRequest(cmd *cobra.Command, name string, input json.RawMessage) (route string, body map[string]any, err error) {
	const client = "agentboard-cli"
	switch {
	case slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(name)):
		text, err := hub.ReadFile(name)
		return "/v1/flows/draft/run", map[string]any{"flow": stem(name), "yaml": string(jsonfile.Decode(text)), "input": input, "transport": "live", "client": client}, err
	case strings.Contains(name, "."):
		var list capabilityList
		err := a.get(cmd, "/v1/hub/capabilities", &list)
		return "/v1/hub", map[string]any{
			"protocol_version": hub.Protocol, "request_id": rand.Text(), "capability": name,
			"capability_version": cmp.Or(list.Capabilities[name].Version, "1"), "input": input, "client": client,
		}, err
	}
	return "/v1/decide/" + url.PathEscape(name), map[string]any{"state": input, "client": client}, nil
}

func (a *app) showRun(reply runReply) error {
	if reply.Error == nil {
		a.say("%s", oneLine(strings.TrimSpace(fmt.Sprintf("%s %s%s%s", cmp.Or(reply.Outcome, reply.Status), reply.Data, reply.Decision, reply.Abstain))))
	}
	rows := [][]string{{"NODE", "ASKED", "ANSWER", "PORT"}}
	path := slices.Concat(reply.Path, reply.Trace.Path)
	for _, step := range path {
		asked := strings.TrimPrefix(step.Backend+"/"+step.Model, "/")
		if step.Backend == "-" {
			asked = "rule"
		}
		rows = append(rows, []string{step.Node, asked, string(step.Answer), step.Port})
	}
	if len(rows) == 1 {
		return nil
	}
	err := a.printTable(rows)
	for _, step := range path {
		if step.Error != "" && reply.Error == nil { // or else that says it
			a.warn("%s took its error port: %s", oneLine(step.Node), oneLine(step.Error))
		}
	}
	return err
}
