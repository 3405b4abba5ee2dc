package cli

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"agentboard/internal/rulebook"
)

type projectList struct {
	Projects []rulebook.Standing `json:"projects"`
}

func (a *app) trust() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trust [DIR]",
		Short: "Review a project's .agentboard files, and bring them into force",
		Long: "Review a project's .agentboard files, and bring them into force. Until then they\n" +
			"can only ask and deny. After an edit, the version that you trusted stays in force.",
		Args: cobra.MaximumNArgs(1),
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask to confirm")
	revoke := cmd.Flags().Bool("revoke", false, "take the trust back")
	list := cmd.Flags().Bool("list", false, "list the projects that are trusted or have been seen")
	asJSON := cmd.Flags().Bool("json", false, "with --list, print JSON")
	cmd.MarkFlagsMutuallyExclusive("revoke", "list")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *list {
			return a.listTrust(cmd, *asJSON)
		}
		dir, err := filepath.Abs(cmp.Or(args...))
		if err != nil {
			return err
		}
		if *revoke { // which a deleted folder needs too
			if err := a.post(cmd, "/api/trust/revoke", map[string]string{"dir": dir}, nil); err != nil {
				return err
			}
			a.say("The project's files can now only ask and deny.")
			return nil
		}
		if _, err := os.Stat(dir); err != nil {
			return err
		}
		return a.reviewTrust(cmd, dir, *yes)
	}
	return cmd
}

func (a *app) listTrust(cmd *cobra.Command, asJSON bool) error {
	var list projectList
	if err := a.get(cmd, "/api/trust", &list); err != nil {
		return err
	}
	if asJSON {
		return a.printJSON(list)
	}
	if len(list.Projects) == 0 {
		a.say("No project with .agentboard files has been seen.")
	}
	var rows [][]string
	for _, p := range list.Projects {
		rows = append(rows, []string{string(p.State), p.Folder})
	}
	return a.printTable(rows)
}

func (a *app) reviewTrust(cmd *cobra.Command, dir string, yes bool) error {
	var list projectList
	if err := a.get(cmd, "/api/trust?dir="+url.QueryEscape(dir), &list); err != nil || len(list.Projects) == 0 {
		return err
	}
	p := list.Projects[0]
	switch {
	case len(p.Problems) > 0:
		return fmt.Errorf("mend this first: %s", p.Problems[0])
	case p.State == rulebook.NoFiles:
		return fmt.Errorf("there is nothing to trust; a project's rules go in %s", filepath.Join(p.Folder, "policy.json"))
	case p.State == rulebook.Trusted:
		a.say("%s is already trusted as it is.", oneLine(p.Folder))
		return nil
	}
	a.printFiles(p)
	if err := a.confirm("Let these files allow calls and change the gate's settings?", yes); err != nil {
		return err
	}
	if err := a.post(cmd, "/api/trust", map[string]string{"dir": dir, "hash": p.Hash}, nil); err != nil {
		return err
	}
	a.say("Trusted %s.", oneLine(p.Folder))
	return nil
}

// printFiles shows a project's files, or what has changed since they were trusted.
func (a *app) printFiles(p rulebook.Standing) {
	all := maps.Clone(p.Files)
	maps.Copy(all, p.Before)
	for _, name := range all.Names() {
		text := p.Files[name]
		if p.State == rulebook.Changed {
			text = udiff.Unified("trusted", "now", p.Before[name], text)
		}
		if text != "" {
			a.say("%s\n%s\n", oneLine(filepath.Join(p.Folder, name)), quoted(text))
		}
	}
}
