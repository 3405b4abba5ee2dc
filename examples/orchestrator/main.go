// Command orchestrator has a team of models write some files, with every one of
// them on the board, and every write behind the gate.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"agentboard/client"
	"agentboard/client/llm"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, new(client.Client), os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "orchestrator:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, board *client.Client, args []string, out io.Writer) (err error) {
	t := &team{board: board, out: out, models: make(map[role]*string)}
	flags := flag.NewFlagSet("orchestrator [flags] FILE...", flag.ContinueOnError)
	flags.StringVar(&t.goal, "goal", "", "what the files are for")
	flags.StringVar(&t.dir, "dir", ".", "the folder to write in, whose project's rules apply")
	for _, r := range roles {
		t.models[r] = flags.String(r.name, r.model, "the model of the "+r.name)
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	if t.dir, err = filepath.Abs(t.dir); err != nil {
		return err
	}
	if err := t.check(flags.Args()); err != nil {
		return err
	}
	return t.work(ctx, flags.Args())
}

// check finds a mistake in the command before anything is paid for.
func (t *team) check(files []string) error {
	if t.goal == "" || len(files) == 0 {
		return errors.New(`give a goal and files, as in -goal "A haiku for each season" spring.txt autumn.txt`)
	}
	if info, err := os.Stat(t.dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder; create it, or give another -dir", t.dir)
	}
	for _, name := range files {
		if !filepath.IsLocal(name) || name == notesFile {
			return fmt.Errorf("%s must be a relative path inside the folder, and not %s", name, notesFile)
		}
	}
	providers := make(map[role]llm.Provider)
	for _, r := range roles {
		var err error
		if providers[r], _, err = llm.Resolve(*t.models[r]); err != nil {
			return fmt.Errorf("-%s: %w", r.name, err)
		}
	}
	if providers[verifier] == providers[implementer] {
		return fmt.Errorf("%s would verify its own work; give -verifier a model of another provider", providers[verifier])
	}
	return nil
}
