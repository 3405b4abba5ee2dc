package toolbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
)

// offerFlows offers the tools under Jevalan's names. None of their routes saves a flow.
func (b *Box) offerFlows() {
	name, text := argument("string", "The flow's name"), argument("string", "The whole flow, as YAML")
	input := fields{"description": "The flow's input: any JSON, usually an object"}
	transport := argument("string", "With replay, the default, the cassette answers for the models")
	if transport["enum"] = []string{"replay"}; b.AllowLive {
		transport["enum"] = []string{"replay", "live", "record"}
	}

	b.offer(tool{
		name: "jevalan_list_flows", description: "List the decision flows with their definitions, and say why any file is invalid.",
		arguments: fields{}, readOnly: true,
	}, func(ctx context.Context, _ arguments) (json.RawMessage, error) { return b.get(ctx, "/v1/flows") })

	b.offer(tool{
		name: "jevalan_run_flow", description: "Run a decision flow, and get its outcome and the path to it. Its models are really asked.",
		arguments: fields{"flow": name, "state": input}, required: []string{"flow", "state"},
	}, b.runFlow)

	b.offer(tool{
		name: "jevalan_validate_flow", description: "Check the YAML of a flow, and get its definition or its first mistake. Nothing is saved.",
		arguments: fields{"flow": name, "yaml": text}, required: []string{"flow", "yaml"}, readOnly: true,
	}, func(ctx context.Context, given arguments) (json.RawMessage, error) {
		return b.post(ctx, "/v1/flows/validate", given)
	})

	b.offer(tool{
		name: "jevalan_try_draft", description: "Run the YAML of a flow on an input, and get its outcome and the path to it. Nothing is saved.",
		arguments: fields{
			"flow": name, "yaml": text, "input": input, "transport": transport,
			"cassette": argument("object", `An {"answer", "confidence"} for each model node, or for each NODE.QUESTION of a batch`),
		},
		required: []string{"flow", "yaml", "input"}, readOnly: !b.AllowLive,
	}, b.tryDraft)
}

func (b *Box) runFlow(ctx context.Context, given arguments) (json.RawMessage, error) {
	if given.text("flow") == "" {
		return nil, errors.New("flow must be one of the names that jevalan_list_flows gives")
	}
	return b.post(ctx, "/v1/decide/"+url.PathEscape(given.text("flow")), fields{"state": given["state"]})
}

func (b *Box) tryDraft(ctx context.Context, given arguments) (json.RawMessage, error) {
	transport := cmp.Or(given.text("transport"), "replay")
	if transport != "replay" && !b.AllowLive {
		return nil, errors.New("drafts can only be replayed; give a cassette, or ask the user to start this server with --allow-live")
	}
	return b.post(ctx, "/v1/flows/draft/run", fields{
		"flow": given["flow"], "yaml": given["yaml"], "input": given["input"], "transport": transport, "cassette": given["cassette"],
	})
}
