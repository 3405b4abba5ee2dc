package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/judge"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

const awaitsTrust = "the project's files are not fully in force until you run agentboard trust"

// A checker judges calls with no broker and no record.
type checker struct {
	*app
	book      *rulebook.Book
	stored    *store.Store // for its grants; nil if there is none
	cwd, role string
}

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check ['COMMAND']",
		Short: "Say what the gate would do with a call, and why",
		Long: "Say what the gate would do with a shell command, and why. Nothing is run or recorded.\n\n" +
			"With no command, read one call a line, as JSON with tool_name, tool_input and\n" +
			"optionally cwd, role and agent_type, and print one JSON line for each.",
		Args: cobra.MatchAll(oneQuotedCommand, a.somethingToCheck),
	}
	asJSON := jsonFlag(cmd)
	policyFile := cmd.Flags().String("policy", "", "use this policy `FILE` in place of your own")
	preset := cmd.Flags().String("preset", "", "use the preset `NAME`: careful, standard or follow")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if cmd.Flags().NArg() > 0 {
			return fmt.Errorf("%w; if that belongs to the command, put the command in quotes", err)
		}
		return err
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, err := a.newChecker(*policyFile, *preset)
		if err != nil {
			return err
		}
		defer c.close()
		if len(args) == 0 {
			return c.lines()
		}
		shell := call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", args[0]), Cwd: c.cwd, Role: c.role}
		if *asJSON {
			return a.printJSON(checked(shell, c.judge(shell)))
		}
		if c.book.Standing(c.cwd).Waiting {
			a.warn("%s", awaitsTrust)
		}
		return c.explain(args[0], c.judge(shell))
	}
	return cmd
}

func oneQuotedCommand(_ *cobra.Command, args []string) error {
	if len(args) > 1 {
		return errors.New("put the command in quotes: agentboard check '" + strings.Join(args, " ") + "'")
	}
	return nil
}

func (a *app) somethingToCheck(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && !cmd.Flags().Changed("json") && a.atTerminal() {
		return errors.New("name a command, as in: agentboard check 'rm -rf build'")
	}
	return nil
}

// rules returns where the rules of a command that a person started come from.
func (a *app) rules() (rulebook.Options, error) {
	dir, err := a.home()
	if err != nil {
		return rulebook.Options{}, err
	}
	return rulebook.AtHome(dir, a.getenv("HOME")).WithEnv(a.getenv)
}

// readOnlyBook uses the last good versions of files, but creates no folder for them.
func (a *app) readOnlyBook(o rulebook.Options) *rulebook.Book {
	if _, err := os.Stat(o.Home.LastGood()); err != nil {
		o.Remember = false
	}
	return rulebook.OpenAlone(o)
}

func (a *app) newChecker(policyFile, preset string) (*checker, error) {
	options, err := a.rules()
	if err != nil {
		return nil, err
	}
	c := &checker{app: a, role: a.getenv("MCP_USER_ROLE")}
	if c.cwd, err = os.Getwd(); err != nil {
		return nil, err
	}
	if preset != "" {
		if options.Preset, err = settings.ParsePreset(preset); err != nil {
			return nil, err
		}
	}
	if policyFile != "" {
		if _, err := os.Stat(policyFile); err != nil {
			return nil, err
		}
		options.Files.Policy, options.Remember = policyFile, false
	}
	c.book = a.readOnlyBook(options)
	user := c.book.User()
	for _, problem := range user.Problems {
		if !problem.Warning && problem.File == policyFile {
			return nil, user.Problems
		}
	}
	for _, problem := range append(user.Problems.Errors(), c.book.Standing(c.cwd).Problems...) {
		a.warn("%s", problem)
	}
	if policyFile == "" && preset == "" { // a trial of other rules is about those alone
		c.stored, _ = store.OpenReadOnly(options.Home.Database())
	}
	return c, nil
}

func (c *checker) close() {
	if c.stored != nil {
		_ = c.stored.Close() // it was only read
	}
}

func (c *checker) judge(it call.Call) judge.Ruling {
	rules := c.book.For(it)
	ruling := judge.Call(it, rules)
	if c.stored != nil {
		_ = gate.Recall(c.stored.Read(), &ruling, it, rules.Project.Key, "") // without its grants it only asks more
	}
	return ruling
}

// A result is one line of check --json.
type result struct {
	Decision    call.Verdict `json:"decision"`
	Reason      string       `json:"reason"`
	Effects     call.Effects `json:"effects"`
	Destructive bool         `json:"destructive"`
	PayloadHash string       `json:"payload_hash"`
	Source      string       `json:"source,omitempty"`
	Rule        string       `json:"rule,omitempty"`
	Error       string       `json:"error,omitempty"`
}

func checked(c call.Call, r judge.Ruling) result {
	return result{
		Decision: r.Verdict, Reason: r.Reason, Effects: r.Effects, Destructive: r.Destructive,
		PayloadHash: c.Hash(), Source: r.Source, Rule: r.Rule,
	}
}

// lines answers a line that it cannot read with ask, as a hook would, so that
// the output stays in step with the input.
func (c *checker) lines() (failure error) {
	number := 0
	for line, err := range audit.Lines(c.in) {
		if number++; err != nil {
			return fmt.Errorf("read line %d: %w", number, err)
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var out result
		if it, err := c.read(line); err != nil {
			out = result{Decision: call.Ask, Reason: "the call cannot be read", Effects: call.Unknown, Error: err.Error()}
			c.warn("line %d: %v", number, err)
			failure = exit(exitFailure)
		} else {
			out = checked(it, c.judge(it))
		}
		if err := c.printJSON(out); err != nil {
			return err
		}
	}
	return failure
}

func (c *checker) read(line []byte) (call.Call, error) {
	value, err := canon.Parse(line)
	if err != nil {
		return call.Call{}, err
	}
	fields, _ := value.(*canon.Object)
	if _, ok := fields.Lookup("tool_name"); !ok {
		return call.Call{}, errors.New("expected an object with tool_name and tool_input")
	}
	for _, key := range []string{"tool_name", "cwd", "role", "agent_type", "unit"} {
		if _, ok := fields.Get(key).(string); !ok && fields.Get(key) != nil {
			return call.Call{}, fmt.Errorf("%s is %s, not a string", key, canon.Kind(fields.Get(key)))
		}
	}
	cwd := fields.GetString("cwd")
	if !filepath.IsAbs(cwd) {
		cwd = filepath.Join(c.cwd, cwd)
	}
	return call.Call{
		Tool: fields.GetString("tool_name"), Input: fields.Get("tool_input"), Cwd: filepath.Clean(cwd),
		Role: cmp.Or(fields.GetString("role"), c.role), AgentType: fields.GetString("agent_type"), Unit: fields.GetString("unit"),
	}, nil
}

func (c *checker) explain(command string, ruling judge.Ruling) error {
	c.say("%s: %s\n", ruling.Verdict, oneLine(ruling.Reason))
	rows := [][]string{{"PART", "EFFECTS", "VERDICT", "DECIDED BY"}}
	for _, part := range ruling.Parts {
		effects := cmp.Or(part.Effects.String(), "none")
		if part.Destructive {
			effects += ", destructive"
		}
		rows = append(rows, []string{clip(partText(command, part.Part), 60), effects, part.Verdict.String(), part.Source + " " + part.Rule})
	}
	return c.printTable(rows)
}

func partText(command string, part call.Part) string {
	switch {
	case len(part.Words) > 0:
		return strings.Join(slices.Concat(part.Wrappers, part.Words), " ")
	case len(part.Paths) == 1 && part.Effects.Has(call.Write):
		return "> " + filepath.Base(part.Paths[0].Name)
	}
	return command[part.Start:part.End]
}
