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
	eachCommand(new(app).root(), func(name string, cmd *cobra.Command) {
		if cmd.HasSubCommands() {
			return
		}
		if cmd.Example == "" {
			t.Errorf("%s has no example", name)
		}
		if !strings.Contains(string(manual), "`"+name) {
			t.Errorf("docs/cli.md lacks %s", name)
		}
	})
}
