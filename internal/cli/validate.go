package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"agentboard"
	"agentboard/internal/config"
	"agentboard/internal/executor"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
)

func (a *app) validate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate [FILE...]",
		Short: "Find the mistakes in settings, policies and prices",
		Long: "Find the mistakes in a config, policy, price, profile, prompt or program file,\n" +
			"or with no file, in your own and this project's.\n" +
			"The exit status is 1 only for errors.",
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) (err error) {
		if len(files) == 0 {
			if files, err = a.userFiles(); err != nil {
				return err
			}
		}
		problems := jsonfile.Problems{}
		for _, file := range files {
			found := a.problemsOf(file)
			if problems = append(problems, found...); !*asJSON {
				a.printProblems(file, found)
			}
		}
		if *asJSON {
			err = a.printJSON(map[string]any{"files": files, "problems": problems, "valid": problems.Err() == nil})
		} else if len(files) == 0 {
			a.say("There are no files to check, so the defaults are in force.")
		}
		if problems.Err() != nil {
			return cmp.Or[error](err, exit(exitFailure))
		}
		return err
	}
	return cmd
}

func (a *app) problemsOf(file string) jsonfile.Problems {
	options, _ := a.rules() // with no home, the file stands alone
	if problems, is := executor.CheckFile(string(options.Home), file); is {
		return problems
	}
	dir, _ := filepath.Abs(filepath.Dir(file)) // with no working folder, the file cannot be read either
	// A home may have the same name as a project's folder.
	if filepath.Base(dir) == project.FolderName && dir != string(options.Home) {
		return config.ValidateInProject(file)
	}
	return config.Validate(file)
}

func (a *app) schema() *cobra.Command {
	return &cobra.Command{
		Use:       "schema config|policy|models",
		Short:     "Print the JSON Schema of a file, for your editor",
		ValidArgs: []string{"config", "policy", "models"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(_ *cobra.Command, args []string) error {
			schema, err := agentboard.Files.ReadFile("schemas/" + args[0] + ".json")
			if err == nil {
				_, err = a.out.Write(schema)
			}
			return err
		},
	}
}

func (a *app) printProblems(file string, problems jsonfile.Problems) {
	for _, p := range problems {
		a.say("%s %s", map[bool]string{true: a.paint(yellow, "WARN "), false: a.paint(red, "ERROR")}[p.Warning], oneLine(p.Error()))
		if p.Hint != "" {
			a.say("      hint: %s", oneLine(p.Hint))
		}
	}
	if problems.Err() == nil {
		a.say("%s    %s", a.paint(green, "OK"), oneLine(file))
	}
}

// userFiles returns the files that are in force, or that a variable names.
func (a *app) userFiles() ([]string, error) {
	options, err := a.rules()
	if err != nil {
		return nil, err
	}
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	folder, files := project.Find(cwd).Folder(), []string{}
	for _, paths := range []config.Paths{options.Files, config.HomePaths(folder)} {
		for _, path := range []string{paths.Config, paths.Policy, paths.Prices} {
			usual := filepath.Dir(path) == string(options.Home) || filepath.Dir(path) == folder
			if _, err := os.Lstat(path); err == nil || !usual {
				files = append(files, path)
			}
		}
		files = append(files, config.ProgramFiles(paths.Programs)...)
	}
	files = append(files, executor.Places{Home: string(options.Home), Folder: folder}.Paths()...)
	if options.Flows.File != "" {
		files = append(files, options.Flows.File)
	}
	keys := a.readOnlyBook(options).Flows().KeyFile
	if _, err := os.Lstat(keys); err == nil {
		files = append(files, keys)
	}
	return files, nil
}
