package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"agentboard/internal/released"
)

func eachCommand(cmd *cobra.Command, visit func(name string, cmd *cobra.Command)) {
	for _, child := range cmd.Commands() {
		if !child.Hidden {
			visit(strings.TrimPrefix(child.CommandPath(), "agentboard "), child)
		}
		eachCommand(child, visit)
	}
}

func TestReleasedCommandsStay(t *testing.T) {
	var lines []string
	eachCommand(new(app).root(), func(name string, cmd *cobra.Command) {
		lines = append(lines, name)
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if lines = append(lines, name+" --"+f.Name+" "+f.Value.Type()+" ("+f.DefValue+")"); f.Shorthand != "" {
				lines = append(lines, name+" -"+f.Shorthand+" is --"+f.Name)
			}
		})
	})
	released.Keep(t, "commands.txt", lines)
}

func TestFlagsAreTheSameEverywhere(t *testing.T) {
	letters := map[string]string{"yes": "y", "reason": "m", "limit": "n"}
	eachCommand(new(app).root(), func(name string, cmd *cobra.Command) {
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if f.Hidden {
				return
			}
			if f.Shorthand != letters[f.Name] {
				t.Errorf("%s --%s has the letter %q, want %q", name, f.Name, f.Shorthand, letters[f.Name])
			}
			if value, _ := pflag.UnquoteUsage(f); regexp.MustCompile(`[a-z]|FOLDER`).MatchString(value) {
				t.Errorf("%s --%s calls its value %q; use a word in capitals, and DIR for a folder", name, f.Name, value)
			}
		})
	})
}
