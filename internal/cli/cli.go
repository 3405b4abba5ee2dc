// Package cli is the agentboard command. Results go to standard output and
// everything else to standard error.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/disk"
	"agentboard/internal/endpoint"
	"agentboard/internal/home"
	"agentboard/internal/jsonfile"
	"agentboard/internal/wire"
)

// The exit statuses besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
	exitDown    = 3 // the broker is not running
)

// An exit ends a command that has already said why.
type exit int

func (e exit) Error() string { return fmt.Sprint("exit status ", int(e)) }

// An app is what the commands are handed.
type app struct {
	in       io.Reader
	out, err io.Writer
	getenv   func(string) string
	typed    *bufio.Reader // in, for the answers to questions
}

// Main runs a command line and returns its exit status.
func Main(args []string, in io.Reader, out, errs io.Writer, getenv func(string) string) int {
	a := &app{in, out, errs, getenv, bufio.NewReader(in)}
	understood := false
	root := a.root()
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(context.Background())
	if status, ok := errors.AsType[exit](err); ok || err == nil {
		return int(status)
	}
	if problems, ok := errors.AsType[jsonfile.Problems](err); ok {
		a.warnOf(problems)
		return exitFailure
	}
	a.warn("%v", strings.TrimSpace(err.Error()))
	switch {
	case !understood:
		a.warn("hint: see %s --help", cmd.CommandPath())
		return exitUsage
	case errors.Is(err, apiclient.ErrDown) && a.remote() != "":
		a.warn("hint: nothing answers at %s, which %s names", a.remote(), endpoint.URLVariable)
		return exitDown
	case errors.Is(err, apiclient.ErrDown):
		a.warn("hint: it starts with the next Claude Code session, or with agentboard board")
		return exitDown
	}
	return exitFailure
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "agentboard",
		Short:         "Run many AI agents and stay in control",
		Long:          "agentboard gates the tool calls of AI agents: harmless ones go unasked,\nforbidden ones are refused, and the rest wait for you on a live board.",
		Version:       wire.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("agentboard {{.Version}}\n")
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.err)
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Getting started:", []*cobra.Command{a.setup(), a.doctor(), a.demo()}},
		{"The broker:", []*cobra.Command{a.board(), a.tui(), a.serve(), a.status(), a.stop()}},
		{"Agents:", []*cobra.Command{a.agents(), a.halt(), a.mcp()}},
		{"Requests:", []*cobra.Command{a.pending(), a.approve(), a.deny(), a.grants()}},
		{"Tasks:", []*cobra.Command{a.task(), a.worker(), a.worktree(), a.profiles()}},
		{"Teams:", []*cobra.Command{a.token(), a.join(), a.leave(), a.machines(), a.database()}},
		{"Decision flows:", []*cobra.Command{a.flow(), a.lab()}},
		{"Rules and records:", []*cobra.Command{a.check(), a.validate(), a.schema(), a.trust(), a.policy(), a.shadow(), a.audit(), a.backup()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(a.handover(), a.serveOnDemand())
	addExamples(root)
	return root
}

// parent returns a command that only holds others. Unlike cobra's default, it
// fails on a word that is none of them.
func parent(use, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(children...)
	return cmd
}

func (a *app) home() (home.Dir, error) { return home.Find(a.getenv) }

// ownPath returns where this program is, with links followed.
func ownPath() (string, error) {
	self, err := os.Executable()
	return disk.Files{}.Resolve(self), err
}

// remote returns the URL to use in place of the socket, which takes a token.
func (a *app) remote() string {
	if a.getenv(endpoint.OperatorVariable) == "" {
		return ""
	}
	return strings.TrimSpace(a.getenv(endpoint.URLVariable))
}

// asProgram lets an agent's or worker's token stand in for an operator's, with a server at a URL.
func (a *app) asProgram() {
	getenv := a.getenv
	a.getenv = func(name string) string {
		if name == endpoint.OperatorVariable && getenv(name) == "" && getenv(endpoint.URLVariable) != "" {
			name = endpoint.TokenVariable
		}
		return getenv(name)
	}
}

// client returns the way to the broker for a command that a person started.
func (a *app) client() (*apiclient.Client, error) {
	token := strings.TrimSpace(a.getenv(endpoint.OperatorVariable))
	if url := a.remote(); url != "" {
		return apiclient.Remote(url, token, a.getenv(endpoint.CAVariable))
	}
	dir, err := a.home()
	return apiclient.Local(dir, token), err
}

// get and post call a route, and start the broker first if need be.
func (a *app) get(cmd *cobra.Command, path string, result any) error {
	return a.withBroker(cmd, func(c *apiclient.Client) error { return c.Get(cmd.Context(), path, result) })
}

func (a *app) post(cmd *cobra.Command, path string, body, result any) error {
	return a.withBroker(cmd, func(c *apiclient.Client) error { return c.Post(cmd.Context(), path, body, result) })
}

func (a *app) withBroker(cmd *cobra.Command, use func(*apiclient.Client) error) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	if err = use(client); !errors.Is(err, apiclient.ErrDown) || a.remote() != "" {
		return err
	}
	dir, _ := a.home() // the client has found it
	if err := a.ensureBroker(cmd.Context(), dir, "", false); err != nil {
		return err
	}
	return use(client)
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }
