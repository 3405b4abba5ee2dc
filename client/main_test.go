package client_test

import (
	"context"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"agentboard/internal/broker"
	"agentboard/internal/home"
	"agentboard/internal/rig"
	"agentboard/internal/rulebook"
)

const policy = `{"rules": [
	{"tool": "look", "decision": "allow"},
	{"tool": "refund", "decision": "allow", "deny_if": [{"field": "eur", "op": ">", "value": 100}], "reason": "Refunds end at 100 euros."},
	{"tool": "deploy", "decision": "allow", "roles": ["admin"]}
]}`

// TestMain runs a broker for the examples, where the zero Client finds it.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "agentboard-examples-")
	must(err)
	defer os.RemoveAll(dir)
	must(os.WriteFile(filepath.Join(dir, "policy.json"), []byte(policy), 0o600))
	must(os.Setenv(home.Variable, dir))
	for _, name := range []string{"AGENT_BOARD_BROKER", "AGENT_BOARD_WORKFLOW", "MCP_USER_ROLE"} {
		must(os.Unsetenv(name))
	}

	ctx, stop := context.WithCancel(context.Background())
	b, err := broker.Start(ctx, broker.Options{Rules: rulebook.AtHome(home.Dir(dir), os.Getenv("HOME")), Log: slog.New(slog.DiscardHandler)})
	must(err)
	ended := make(chan error)
	go func() { ended <- b.Run(ctx) }()
	rig.Main(m)
	stop()
	must(<-ended)
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
