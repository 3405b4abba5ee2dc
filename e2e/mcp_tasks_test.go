package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

func TestMCPTaskToolsHaveOnlyAnAgentsRights(t *testing.T) {
	t.Parallel()
	for _, era := range []string{oldEra, newEra} {
		t.Run(era, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t)
			serve := r.Command("mcp", "serve")
			serve.Env = append(serve.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token) // which must not count
			c := connectTo(t, r, era, serve)
			var card backlog.Card
			added := c.call(t.Context(), "card_add", fields{"title": "Parse", "goal": "a < b", "priority": "high", "acceptance": []string{"it works"}, "checks": []string{"make"}})()
			r.Must(json.Unmarshal([]byte(added), &card))
			id, foreign := backlog.Short(card.ID), strings.TrimSpace(r.Run("task", "add", "Foreign", "--project", r.UserHome))
			for _, step := range []struct {
				tool      string
				arguments fields
				want      string
				fails     bool
			}{
				{"card_show", fields{"card_id": id}, `"goal":"a < b","status":"inbox","priority":"HIGH","owner_role":null`, false},
				{"card_show", fields{"card_id": id}, `{"command":"make","proposed":true}`, false},
				{"card_add", fields{"title": "Next", "goal": "g", "priority": 1, "depends": []string{id}}, `"waiting":"it depends on ` + id, false},
				{"card_add", fields{"title": "x", "goal": "g", "acceptance": "one"}, "cannot take that string", true},
				{"card_add", fields{"title": "x", "goal": "g", "priority": "urgent"}, "unknown priority", true},
				{"card_move", fields{"card_id": id, "status": "done"}, "an agent may only", true},
				{"card_move", fields{"card_id": id, "status": "review"}, "an agent may only", true},
				{"card_block", fields{"card_id": id, "reason": "no key"}, `"blocked_reason":"no key"`, false},
				{"card_unblock", fields{"card_id": id, "to": "done"}, "an agent may only", true},
				{"card_unblock", fields{"card_id": id}, `"status":"inbox"`, false},
				{"card_move", fields{"card_id": id, "status": "READY"}, `"status":"ready"`, false},
				{"card_list", fields{"status": "ready"}, `[{"id":"` + card.ID, false},
				{"card_list", fields{"status": "done"}, `[]`, false},
				{"card_show", fields{"card_id": ".."}, "card_id must be", true},
				{"card_block", fields{"card_id": foreign, "reason": "r"}, "has no task", true},
				{"events_tail", fields{"card_id": foreign}, "has no task", true},
				{"events_tail", fields{"card_id": id, "limit": 1}, `"message":"Status changed to ready","by":"agent"}]`, false},
				{"events_tail", fields{"execution_only": true}, `[]`, false},
				{"tick", nil, `{"idle":true,"workers":0,"note":"No worker is running`, false},
				{"run", fields{"max_steps": 3}, `{"steps":0,"idle":true`, false},
			} {
				told := c.call(t.Context(), step.tool, step.arguments)()
				contains(t, step.tool, told, step.want)
				equal(t, "failed: "+told, strings.HasPrefix(told, "refused"), step.fails)
			}
			equal(t, "runs started", len(r.Task(id).Runs), 0)

			for uri, want := range map[string]string{
				"kanban://board/snapshot": `{"inbox":["Next"],"ready":["Parse"]}`, "kanban://card/" + id: `"title":"Parse"`, "kanban://events/recent": `"message":"Created"`,
			} {
				read, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
				r.Must(err)
				contains(t, uri, read.Contents[0].Text, want)
			}
			for _, unknown := range []string{"x", foreign} {
				_, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "kanban://card/" + unknown})
				contains(t, "an unknown card", fmt.Sprint(err), "Resource not found")
			}
		})
	}
}

func TestMCPTickAndRunReportOnWorkers(t *testing.T) {
	t.Parallel()
	r, ctx := rig.Start(t), t.Context()
	c := connectTo(t, r, "", r.Command("mcp", "serve"))
	id := r.AddTask("Parse", backlog.Patch{})
	worker, err := r.Operator().Enlist(ctx, backlog.Presence{})
	r.Must(err)
	claim := func() string {
		run := backlog.NewRunID()
		_, err := worker.Claim(ctx, backlog.Claim{Run: run})
		r.Must(err)
		return run
	}
	run := claim()
	contains(t, "tick", c.call(ctx, "tick", nil)(), `{"idle":false,"card":{"id":"`+id)

	// Runs keep ending, since nothing says when the tool has begun to watch.
	told := make(chan string, 1)
	go func() { told <- c.call(ctx, "run", fields{"max_steps": 2})() }()
	r.Until("run to return", func() bool {
		_, err := worker.Submit(ctx, run, backlog.Result{Failure: backlog.Fail(backlog.Interrupted, "shut down")})
		r.Must(err)
		run = claim()
		return len(told) > 0
	})
	var watched struct{ Steps int }
	r.Must(json.Unmarshal([]byte(<-told), &watched))
	equal(t, "the steps were counted", watched.Steps >= 2, true)
}
