package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"
)

func TestExamplesParse(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(examples)) {
		command, _, _ := strings.Cut(strings.ReplaceAll(line, " < ", " > "), " > ")
		words, err := shell.Fields(command, nil)
		if err != nil {
			t.Fatal(line, err)
		}
		cmd, args, err := new(app).root().Find(words)
		if err == nil {
			err = cmd.ParseFlags(args)
		}
		if err == nil {
			err = cmd.ValidateArgs(cmd.Flags().Args())
		}
		if err != nil {
			t.Errorf("%s: %v", command, err)
		}
	}
}

func TestEveryCommandHasAnExampleAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		for _, child := range cmd.Commands() {
			visit(child)
		}
		if cmd.Hidden || cmd.HasSubCommands() {
			return
		}
		name := strings.TrimPrefix(cmd.CommandPath(), "agentboard ")
		if cmd.Example == "" {
			t.Errorf("%s has no example", name)
		}
		if !strings.Contains(string(manual), "`"+name) {
			t.Errorf("docs/cli.md lacks %s", name)
		}
	}
	visit(new(app).root())
}
