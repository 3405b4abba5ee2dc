package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

var errUnchanged = errors.New("nothing was changed")

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func (a *app) atTerminal() bool { return isTerminal(a.in) }

// line asks for a line of text. The end of input gives up the command.
func (a *app) line(prompt string) (string, error) {
	_, _ = fmt.Fprint(a.err, prompt)
	text, err := a.typed.ReadString('\n')
	if err != nil {
		_, _ = fmt.Fprintln(a.err)
		return "", errUnchanged
	}
	return strings.TrimSpace(text), nil
}

func (a *app) agrees(question string, usually bool) bool {
	answer, err := a.line(question + map[bool]string{true: " [Y/n] ", false: " [y/N] "}[usually])
	return err == nil && answer == "" && usually || strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
}

// confirm fails unless the person agrees, or has agreed with a flag.
func (a *app) confirm(question string, yes bool) error {
	switch {
	case yes:
	case !a.atTerminal():
		return fmt.Errorf("%w; run it in a terminal to confirm, or add --yes", errUnchanged)
	case !a.agrees(question, false):
		return errUnchanged
	}
	return nil
}

// amountForm leaves out "1,000" and "1.000", which mean a thousand to some and one to others.
var amountForm = regexp.MustCompile(`^\d{1,9}([.,]\d{1,2})?$`)

func parseAmount(text string) (float64, error) {
	if text = strings.Trim(text, " €"); !amountForm.MatchString(text) {
		return 0, errors.New("give a number such as 20 or 7.50")
	}
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}

// A color is the number of one of the terminal's own.
type color string

const red, green, yellow color = "31", "32", "33"

// paint colours text that is bound for a terminal, unless NO_COLOR is set.
func (a *app) paint(c color, text string) string {
	if a.getenv("NO_COLOR") != "" || a.getenv("TERM") == "dumb" || !isTerminal(a.out) {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

func (a *app) paintDiff(diff string) string {
	lines := strings.Split(diff, "\n")
	for i, line := range lines {
		if c, ok := map[string]color{"+": green, "-": red}[line[:min(len(line), 1)]]; ok && i > 1 {
			lines[i] = a.paint(c, line)
		}
	}
	return strings.Join(lines, "\n")
}

func completeWith(cmd *cobra.Command, flag string, choices ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // fails only for no such flag
}
