package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
)

// A listEdit changes one of a task's lists. It may alter the task that it is given.
type listEdit func(context.Context, backlog.Task) (backlog.Patch, error)

// onList has a command apply an edit, if there is one, and then print a list of the task's.
func (a *app) onList(use, short string, edit listEdit, list func(backlog.Task) (value any, lines []string)) *cobra.Command {
	return a.onTasks(&cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1)}, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		if err == nil && edit != nil {
			var p backlog.Patch
			if p, err = edit(ctx, d.Card.Task); err == nil {
				p.Version = &d.Card.Schedule.Version
				d.Card, err = c.Edit(ctx, d.Card.ID, p)
			}
		}
		if err != nil {
			return err
		}
		value, lines := list(d.Card.Task)
		if c.asJSON {
			return a.printJSON(value)
		}
		a.say("%s", cmp.Or(strings.Join(mapped(lines, oneLine), "\n"), "There are none."))
		return nil
	})
}

func (a *app) taskContext() *cobra.Command {
	list := func(t backlog.Task) (any, []string) { return t.Context, mapped(t.Context, referenceLine) }
	var given backlog.Reference
	indexIn := func(t backlog.Task) int {
		return slices.IndexFunc(t.Context, func(r backlog.Reference) bool { return r.Path == given.Path })
	}

	var add *cobra.Command
	add = a.onList("add ID --path PATH", "Point agents at a path, or change what is said of one", func(_ context.Context, t backlog.Task) (backlog.Patch, error) {
		if given.Kind != "" && given.Kind != "required" && given.Kind != "optional" {
			return backlog.Patch{}, badInput("--kind takes required or optional")
		}
		if i := indexIn(t); i < 0 {
			t.Context = append(t.Context, given)
		} else if t.Context[i].Kind = cmp.Or(given.Kind, t.Context[i].Kind); add.Flags().Changed("note") {
			t.Context[i].Note = given.Note
		}
		return backlog.Patch{Context: &t.Context}, nil
	}, list)
	add.Flags().StringVar(&given.Kind, "kind", "", "the `KIND`: required, or optional as a new one is")
	add.Flags().StringVar(&given.Note, "note", "", "a `TEXT` on what to look for there")
	completeWith(add, "kind", "required", "optional")

	remove := a.onList("rm ID --path PATH", "Remove a path", func(_ context.Context, t backlog.Task) (backlog.Patch, error) {
		i := indexIn(t)
		if i < 0 {
			return backlog.Patch{}, badInput("the task has no reference to %q; agentboard task context list names them", given.Path)
		}
		return backlog.Patch{Context: new(slices.Delete(t.Context, i, i+1))}, nil
	}, list)

	for _, cmd := range []*cobra.Command{add, remove} {
		cmd.Flags().StringVar(&given.Path, "path", "", "a `PATH`, from the project's folder")
		requireFlag(cmd, "path")
	}
	return parent("context", "List and change the paths that a task's agents are pointed at", a.onList("list ID", "List the paths", nil, list), add, remove)
}

// requireFlag makes a missing flag bad usage. Cobra's own check comes too late for that.
func requireFlag(cmd *cobra.Command, name string) {
	cmd.Args = cobra.MatchAll(cmd.Args, func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is missing", name)
		}
		return nil
	})
}

func (a *app) taskAcceptance() *cobra.Command {
	list := func(t backlog.Task) (any, []string) { return t.Criteria, numbered(t.Criteria) }

	var items []string
	add := a.onList("add ID --item TEXT", "Add a criterion", func(_ context.Context, t backlog.Task) (backlog.Patch, error) {
		return backlog.Patch{Criteria: new(append(t.Criteria, items...))}, nil
	}, list)
	add.Flags().StringArrayVar(&items, "item", nil, "a `TEXT` that can be seen to hold; may be repeated")
	requireFlag(add, "item")

	var index int
	remove := a.onList("rm ID --index N", "Remove a criterion", func(_ context.Context, t backlog.Task) (backlog.Patch, error) {
		if index < 1 || index > len(t.Criteria) {
			return backlog.Patch{}, badInput("there is no criterion %d: the task has %d, counted from 1", index, len(t.Criteria))
		}
		return backlog.Patch{Criteria: new(slices.Delete(t.Criteria, index-1, index))}, nil
	}, list)
	remove.Flags().IntVar(&index, "index", 0, "its `NUMBER`, from 1")
	requireFlag(remove, "index")

	return parent("acceptance", "List and change a task's acceptance criteria", a.onList("list ID", "List the criteria", nil, list), add, remove,
		a.onList("clear ID", "Remove every criterion", func(context.Context, backlog.Task) (backlog.Patch, error) {
			return backlog.Patch{Criteria: &[]string{}}, nil
		}, list),
		a.criteriaEditor())
}

const criteriaHelp = "# One criterion a line. A line that is indented continues the one above.\n# Lines that start with # are ignored, and an empty list changes nothing.\n"

func (a *app) criteriaEditor() *cobra.Command {
	cmd := &cobra.Command{Use: "edit ID", Short: "Edit the criteria in $VISUAL or $EDITOR", Args: cobra.ExactArgs(1)}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		if err != nil {
			return err
		}
		shown := criteriaText(d.Card.Criteria)
		path, text, err := a.inEditor(ctx, criteriaHelp+shown)
		criteria := criteriaIn(text)
		// Saving what was shown must not count as an edit, which would have the work reviewed again.
		if err != nil || len(criteria) == 0 || slices.Equal(criteria, criteriaIn(shown)) {
			_ = os.Remove(path)
			if err == nil {
				a.warn("%v", errUnchanged)
			}
			return a.tell(c, d.Card, err)
		}
		card, err := c.Edit(ctx, d.Card.ID, backlog.Patch{Criteria: &criteria, Version: &d.Card.Schedule.Version})
		if err != nil {
			return fmt.Errorf("%w; your text is in %s", err, path)
		}
		_ = os.Remove(path)
		return a.tell(c, card, nil)
	})
}

func criteriaText(criteria []string) string {
	return strings.Join(mapped(criteria, func(text string) string { return "- " + strings.ReplaceAll(text, "\n", "\n  ") + "\n" }), "")
}

func criteriaIn(text string) (criteria []string) {
	for line := range strings.SplitSeq(text, "\n") {
		switch more, indented := strings.CutPrefix(line, "  "); {
		case indented && len(criteria) > 0:
			criteria[len(criteria)-1] += "\n" + more
		case strings.TrimSpace(line) != "" && line[0] != '#':
			criteria = append(criteria, strings.TrimPrefix(strings.TrimLeft(line, " \t"), "- "))
		}
	}
	return slices.DeleteFunc(mapped(criteria, strings.TrimSpace), func(text string) bool { return text == "" })
}

// inEditor has a person edit a text in a file, which the caller removes.
func (a *app) inEditor(ctx context.Context, text string) (path, edited string, _ error) {
	editor := cmp.Or(a.getenv("VISUAL"), a.getenv("EDITOR"))
	if editor == "" && !a.atTerminal() {
		return "", "", badInput("there is no terminal for an editor; set EDITOR, or use add and rm")
	}
	file, err := os.CreateTemp("", "agentboard-*.txt")
	if err != nil {
		return "", "", err
	}
	_, err = file.WriteString(text)
	if err := cmp.Or(err, file.Close()); err != nil {
		return file.Name(), "", err
	}
	// As for git, the variable is a shell command, and so may hold flags.
	run := exec.CommandContext(ctx, "/bin/sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", file.Name())
	run.Stdin, run.Stdout, run.Stderr = a.in, a.err, a.err
	if err := run.Run(); err != nil {
		return file.Name(), "", fmt.Errorf("%w, since the editor failed: %w", errUnchanged, err)
	}
	edited, err = savedText(file.Name(), nil)
	return file.Name(), edited, err
}
