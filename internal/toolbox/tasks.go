package toolbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/jsonfile"
)

// tasks always has an agent's rights, whoever has started the server.
func (b *Box) tasks() apiclient.Tasks {
	return apiclient.Tasks{Client: b.Broker, Project: b.Project, AsAgent: true}
}

// typed gives an action its arguments as a struct, and makes JSON of its reply.
func typed[In, Out any](act func(context.Context, In) (Out, error)) action {
	return func(ctx context.Context, given arguments) (json.RawMessage, error) {
		var in In
		text, _ := json.Marshal(given) // it came as JSON
		err := json.Unmarshal(text, &in)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("the argument %s cannot take that %s; see the tool's schema", wrong.Field, wrong.Value)
		} else if err != nil {
			return nil, err
		}
		out, err := act(ctx, in)
		if err != nil {
			return nil, err
		}
		return encode(out)
	}
}

func encode(value any) (json.RawMessage, error) { return jsonfile.Marshal(value, "") }

type cardCall struct {
	ID     string `json:"card_id"`
	Status string `json:"status"`
	To     string `json:"to"`
	Reason string `json:"reason"`
}

// offerTasks offers the tools under agentao-kanban's names.
func (b *Box) offerTasks() {
	id := argument("string", "The task's id, or the start of it")
	texts := func(description string) fields {
		return fields{"type": "array", "items": fields{"type": "string"}, "description": description}
	}

	b.offer(tool{
		name: "card_add", description: "Add a task to the project's backlog. Other agents plan, do and review it once the user runs a worker.",
		arguments: fields{
			"title": argument("string", "One line"), "goal": argument("string", "What is wanted, for an agent that knows nothing of this conversation"),
			"priority":   argument("string", "LOW, MEDIUM (the default), HIGH or CRITICAL"),
			"acceptance": texts("Criteria that can be seen to hold"), "depends": texts("The ids of tasks that must be done first"),
			"checks": texts("Shell commands that must exit with 0. Each passes the gate before it is run"),
		},
		required: []string{"title", "goal"},
	}, typed(b.addCard))

	b.offer(tool{
		name: "card_list", description: "List the project's tasks, oldest first. The field waiting says why nothing happens to one.",
		arguments: fields{"status": argument("string", fmt.Sprint("Only those in one of ", backlog.Statuses))}, readOnly: true,
	}, typed(func(ctx context.Context, in cardCall) ([]backlog.Card, error) {
		board, err := b.tasks().List(ctx, in.Status)
		return board.Tasks, err
	}))

	b.offer(tool{
		name: "card_show", description: "Get one task.", arguments: fields{"card_id": id}, required: []string{"card_id"}, readOnly: true,
	}, typed(func(ctx context.Context, in cardCall) (backlog.Card, error) { return b.card(ctx, in.ID) }))

	b.offer(tool{
		name:        "card_move",
		description: "Move a task to inbox, ready or blocked, and stop its run. No tool makes a task done: its checks, its review and the user do.",
		arguments:   fields{"card_id": id, "status": argument("string", "inbox, ready or blocked"), "reason": argument("string", "Why; blocked needs it")},
		required:    []string{"card_id", "status"},
	}, b.acting("move"))

	b.offer(tool{
		name: "card_block", description: "Set a task aside for the user, and stop its run.",
		arguments: fields{"card_id": id, "reason": argument("string", "What the user must do or decide")}, required: []string{"card_id", "reason"},
	}, b.acting("block"))

	b.offer(tool{
		name: "card_unblock", description: "Put a blocked task back to work. Only the user can lift a block of their own, or renew a budget or the rounds of rework.",
		arguments: fields{"card_id": id, "to": argument("string", "inbox (the default) or ready")}, required: []string{"card_id"},
	}, b.acting("unblock"))

	b.offer(tool{
		name: "events_tail", description: "Get the latest events of the project's tasks, oldest first.",
		arguments: fields{
			"limit": argument("integer", "How many; 50 by default"), "card_id": id, "role": argument("string", fmt.Sprint("Only those of one of ", backlog.AgentRoles)),
			"execution_only": argument("boolean", "Only those of runs"),
		},
		readOnly: true,
	}, typed(b.tail))

	b.offerProgress()
	b.offerTaskResources()
}

func (b *Box) addCard(ctx context.Context, in struct {
	Title, Goal                 string
	Priority                    any // models also send its number
	Acceptance, Depends, Checks []string
},
) (backlog.Card, error) {
	priority := backlog.Medium
	if in.Priority != nil {
		if err := priority.UnmarshalText(fmt.Append(nil, in.Priority)); err != nil {
			return backlog.Card{}, err
		}
	}
	return b.tasks().Add(ctx, backlog.Patch{Title: &in.Title, Goal: &in.Goal, Priority: &priority, Criteria: &in.Acceptance, DependsOn: &in.Depends, Checks: &in.Checks})
}

// card finds only the project's own tasks.
func (b *Box) card(ctx context.Context, id string) (backlog.Card, error) {
	if !backlog.IsID(id) {
		return backlog.Card{}, backlog.Refuse(backlog.ErrNotFound, "card_id must be one of the ids that card_list gives")
	}
	d, err := b.tasks().Show(ctx, id)
	if err == nil && d.Card.Project != b.Project {
		return backlog.Card{}, backlog.Refuse(backlog.ErrNotFound, "the project %s has no task %q; card_list names its tasks", b.Project, id)
	}
	return d.Card, err
}

func (b *Box) acting(name string) action {
	return typed(func(ctx context.Context, in cardCall) (backlog.Card, error) {
		card, err := b.card(ctx, in.ID)
		if err != nil {
			return card, err
		}
		return b.tasks().Act(ctx, card.ID, backlog.Action{Name: name, To: cmp.Or(in.Status, in.To), Reason: in.Reason})
	})
}

type tailCall struct {
	Limit      *int         `json:"limit"`
	ID         string       `json:"card_id"`
	Role       backlog.Role `json:"role"`
	Executions bool         `json:"execution_only"`
}

func (b *Box) tail(ctx context.Context, in tailCall) ([]backlog.Event, error) {
	q := backlog.EventQuery{Role: backlog.Role(strings.ToLower(string(in.Role))), Executions: in.Executions, Limit: *cmp.Or(in.Limit, new(50))}
	if in.ID != "" {
		card, err := b.card(ctx, in.ID)
		if q.Task = card.ID; err != nil {
			return nil, err
		}
	}
	return b.tasks().Events(ctx, q)
}

const cardURI = "kanban://card/"

func (b *Box) offerTaskResources() {
	b.server.AddResource(&mcp.Resource{URI: "kanban://board/snapshot", Name: "board", Description: "The titles of the tasks in each status", MIMEType: jsonType},
		reading(b.snapshot))
	b.server.AddResource(&mcp.Resource{URI: "kanban://events/recent", Name: "events", Description: "The latest 50 events of the tasks", MIMEType: jsonType},
		reading(func(ctx context.Context, _ string) ([]backlog.Event, error) { return b.tail(ctx, tailCall{}) }))
	b.server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: cardURI + "{card_id}", Name: "card", Description: "One task", MIMEType: jsonType},
		reading(func(ctx context.Context, uri string) (backlog.Card, error) {
			return b.card(ctx, strings.TrimPrefix(uri, cardURI))
		}))
}

func (b *Box) snapshot(ctx context.Context, _ string) (map[backlog.Status][]string, error) {
	board, err := b.tasks().List(ctx, "")
	titles := map[backlog.Status][]string{}
	for _, card := range board.Tasks {
		titles[card.Status] = append(titles[card.Status], card.Title)
	}
	return titles, err
}

const jsonType = "application/json"

func reading[T any](read func(ctx context.Context, uri string) (T, error)) mcp.ResourceHandler {
	return func(ctx context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		value, err := read(ctx, request.Params.URI)
		if errors.Is(err, backlog.ErrNotFound) || apiclient.HasStatus(err, http.StatusNotFound) {
			return nil, mcp.ResourceNotFoundError(request.Params.URI)
		} else if err != nil {
			return nil, err
		}
		text, err := encode(value)
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: request.Params.URI, MIMEType: jsonType, Text: string(text)}}}, err
	}
}
