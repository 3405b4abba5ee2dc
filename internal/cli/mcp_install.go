package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/home"
	"agentboard/internal/project"
)

var (
	mcpClients = []string{"claude", "codex", "print"}
	serverName = regexp.MustCompile(`^\w[\w-]*$`)
)

func (a *app) mcpInstall() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Register agentboard's own tools with an MCP client",
		Long: "Print the command that registers agentboard mcp serve, for this project's tasks, with Claude Code\n" +
			"or Codex; or run it. --client print gives an entry for the configuration of any other client.",
	}
	client := cmd.Flags().String("client", "claude", "the `CLIENT`: claude, codex or print")
	name := cmd.Flags().String("name", "agentboard", "the server's `NAME` in the client")
	run := cmd.Flags().Bool("run", false, "run the command")
	projectFlag(cmd)
	completeWith(cmd, "client", mcpClients...)
	cmd.Args = cobra.MatchAll(cobra.NoArgs, func(*cobra.Command, []string) error {
		switch {
		case !slices.Contains(mcpClients, *client):
			return errors.New("--client takes claude, codex or print")
		case !serverName.MatchString(*name):
			return errors.New("--name takes letters, digits, - and _")
		case *run && *client == "print":
			return errors.New("--run needs --client claude or codex")
		}
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir, noProject := projectOf(cmd)
		program, noProgram := ownCommand()
		if err := cmp.Or(noProject, noProgram); err != nil {
			return err
		}
		dir = project.Find(dir).Main
		args, words := []string{"mcp", "serve", "--project", dir}, []string{*client, "mcp", "add", *name}
		entry := map[string]any{"command": program, "args": args}
		if state := a.getenv(home.Variable); state != "" { // a client need not pass its environment on
			words, entry["env"] = append(words, "--env", home.Variable+"="+state), map[string]string{home.Variable: state}
		}
		switch words = slices.Concat(words, []string{"--", program}, args); {
		case *client == "print":
			return a.printJSON(map[string]any{"mcpServers": map[string]any{*name: entry}})
		case !*run:
			a.say("%s", shellLine(words))
			return nil
		}
		register := exec.CommandContext(cmd.Context(), words[0], words[1:]...)
		register.Dir, register.Stdin, register.Stdout, register.Stderr = dir, a.in, a.out, a.err
		if err := register.Run(); err != nil {
			return fmt.Errorf("run %s: %w", shellLine(words), err)
		}
		return nil
	}
	return cmd
}

func shellLine(words []string) string {
	return strings.Join(mapped(words, func(word string) string {
		quoted, _ := syntax.Quote(word, syntax.LangBash) // fails only for a NUL, which no argument holds
		return quoted
	}), " ")
}
