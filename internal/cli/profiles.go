package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/config"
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
	ps, problems := executor.LoadProfiles(files, taskPlaces{string(options.Home), project.Find(dir).Folder()}.path)
	if problems.Err() == nil {
		a.warnOf(problems)
	}
	return ps, problems.Err()
}

// taskPlaces are the home and a project's folder, where prompts and profiles are kept.
type taskPlaces struct{ home, folder string }

// path returns the file of a key of [backlog.Assignment.Files].
func (p taskPlaces) path(key string) string {
	switch owner, name, _ := strings.Cut(key, "/"); {
	case owner == "user":
		return filepath.Join(p.home, name)
	case strings.HasPrefix(name, "."):
		return filepath.Join(filepath.Dir(p.folder), name)
	default:
		return filepath.Join(p.folder, name)
	}
}

// read returns the files as they stand, trusted or not, and the problems of those that cannot be read.
func (p taskPlaces) read() (map[string]string, jsonfile.Problems) {
	users, problems := config.HomeTaskFiles(p.home)
	projects, more := config.ProjectTaskFiles(p.folder)
	files := map[string]string{}
	for owner, sources := range map[string]config.Sources{"user/": users, "project/": projects} {
		for name, text := range sources {
			files[owner+strings.TrimPrefix(name, config.Beside)] = text
		}
	}
	return files, append(problems, more...)
}

// paths returns the files that are there.
func (p taskPlaces) paths() (paths []string) {
	files, unread := p.read()
	for key := range files {
		paths = append(paths, p.path(key))
	}
	for _, problem := range unread {
		paths = append(paths, problem.File)
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// problemsOfTaskFile checks a file of profiles or a prompt, and reports whether it is one. A profile
// may name what another file defines, so it is checked in the place of its kind, among the others.
func (a *app) problemsOfTaskFile(file string) (_ jsonfile.Problems, is bool) {
	data, err := config.ReadFile(file)
	if err != nil {
		return nil, false // which is said alike of every kind of file
	} else if strings.EqualFold(filepath.Ext(file), ".md") {
		return executor.CheckPrompt(file, data), true
	}
	kind := executor.ProfileKind(filepath.Base(file), data)
	if kind == "" {
		return nil, false
	}
	options, _ := a.rules() // with no home, the file stands alone
	whole, _ := filepath.Abs(file)
	dir := filepath.Dir(whole)
	if !slices.Contains([]string{project.FolderName, ".kanban", ".agentao"}, filepath.Base(dir)) {
		cwd, _ := os.Getwd()
		dir = project.Find(cwd).Folder()
	}
	places, own := taskPlaces{string(options.Home), filepath.Join(filepath.Dir(dir), project.FolderName)}, "project/"+kind
	files, _ := places.read()
	if whole == places.path("user/"+kind) { // it must hold in every project
		own = "user/" + kind
		maps.DeleteFunc(files, func(key, _ string) bool { return strings.HasPrefix(key, "project/") })
	}
	files[own] = string(data)
	_, all := executor.LoadProfiles(files, func(key string) string {
		if key == own {
			return file
		}
		return places.path(key)
	})
	problems := slices.DeleteFunc(slices.Clone(all), func(p jsonfile.Problem) bool { return p.File != file })
	if i := slices.IndexFunc(all, func(p jsonfile.Problem) bool { return !p.Warning }); i >= 0 && problems.Err() == nil {
		problems = append(problems, jsonfile.Problem{File: file, Msg: "its names cannot be checked until " + all[i].File + " is mended", Hint: "validate that file", Warning: true})
	}
	return problems, true
}
