package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/executor"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
)

var coverages = map[string]string{"full": "every call", "asks": "what it asks about"}

// A profileView is a profile as it is listed.
type profileView struct {
	*executor.Profile
	DefaultFor []backlog.Role `json:"default_for"`
	Coverage   string         `json:"gate_coverage"`
	Command    string         `json:"command,omitempty"`
	Variables  []string       `json:"env,omitempty"` // only their names, since a value may be a key
}

func viewOfProfile(ps *executor.Profiles, p *executor.Profile) profileView {
	v := profileView{Profile: p, DefaultFor: []backlog.Role{}, Coverage: p.Coverage()}
	for _, role := range backlog.AgentRoles {
		if ps.Defaults[role] == p.Name {
			v.DefaultFor = append(v.DefaultFor, role)
		}
	}
	if server, ok := ps.Servers[p.Target]; ok {
		v.Command, v.Variables = server.Shown(), slices.Sorted(maps.Keys(server.Env))
	}
	return v
}

func (v profileView) backend() string { return strings.TrimSpace(v.Backend + " " + v.Target) }

func rolesText(roles []backlog.Role) string {
	if len(roles) == len(backlog.AgentRoles) {
		return "all"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(roles), "[]"), " ", ", ")
}

func (a *app) profiles() *cobra.Command {
	cmd := parent("profiles", "Show which agents play the roles of tasks")
	projectFlag(cmd)
	cmd.AddCommand(a.profilesList(), a.profilesShow())
	return cmd
}

func (a *app) profilesList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the profiles in force", Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ps, err := a.profilesInForce(cmd)
		if err != nil {
			return err
		}
		views, rows := []profileView{}, [][]string{{"PROFILE", "ROLES", "DEFAULT FOR", "BACKEND", "FALLBACK", "THE GATE SEES"}}
		for _, p := range ps.All() {
			v := viewOfProfile(ps, p)
			views = append(views, v)
			rows = append(rows, []string{p.Name, rolesText(p.Roles), cmp.Or(rolesText(v.DefaultFor), "-"), v.backend(), cmp.Or(p.Fallback, "-"), coverages[v.Coverage]})
		}
		if *asJSON {
			return a.printJSON(map[string]any{"profiles": views, "router": map[string]any{
				"enabled_roles": append([]backlog.Role{}, ps.RoutedRoles...), "profile": ps.RouterProfile, "timeout_s": ps.RouterTimeout.Seconds(),
			}})
		}
		return a.printTable(rows)
	}
	return cmd
}

func (a *app) profilesShow() *cobra.Command {
	cmd := &cobra.Command{Use: "show NAME", Short: "Show one profile", Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeProfile}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ps, err := a.profilesInForce(cmd)
		if err != nil {
			return err
		} else if ps.Named[args[0]] == nil {
			return fmt.Errorf("there is no profile %s; %s", jsonfile.Quote(args[0]), jsonfile.Suggest(args[0], slices.Sorted(maps.Keys(ps.Named))))
		}
		v := viewOfProfile(ps, ps.Named[args[0]])
		if *asJSON {
			return a.printJSON(v)
		}
		return a.printTable(slices.DeleteFunc([][]string{
			{"Profile", v.Name}, {"Description", v.Description}, {"Capabilities", strings.Join(v.Capabilities, ", ")},
			{"Roles", rolesText(v.Roles)}, {"Default for", rolesText(v.DefaultFor)}, {"Backend", v.backend()},
			{"Command", v.Command}, {"Variables", strings.Join(v.Variables, ", ")}, {"Model", v.Model},
			{"Fallback", v.Fallback}, {"The gate sees", coverages[v.Coverage]}, {"File", cmp.Or(v.File, "built in")},
		}, func(row []string) bool { return row[1] == "" }))
	}
	return cmd
}

func (a *app) completeProfile(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if ps, err := a.profilesInForce(cmd); err == nil && len(args) == 0 {
		names = slices.Sorted(maps.Keys(ps.Named))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// profilesInForce reads what a run would be given now. It needs no broker.
func (a *app) profilesInForce(cmd *cobra.Command) (*executor.Profiles, error) {
	dir, err := projectOf(cmd)
	if err != nil {
		return nil, err
	}
	options, err := a.rules()
	if err != nil {
		return nil, err
	}
	files := a.readOnlyBook(options).TaskFiles(dir)
	if notice := files[backlog.FileNotice]; notice != "" {
		a.warn("%s", notice)
	}
	if problems := files[backlog.FileProblems]; problems != "" {
		return nil, errors.New(problems)
	}
	ps, problems := executor.LoadProfiles(files, executor.Places{Home: string(options.Home), Folder: project.Find(dir).Folder()}.Path)
	if problems.Err() == nil {
		a.warnOf(problems)
	}
	return ps, problems.Err()
}
