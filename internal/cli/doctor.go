package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/disk"
	"agentboard/internal/doctor"
)

// statusPatience is how long a broker may take to say how it is.
const statusPatience = 5 * time.Second

type diagnosis struct {
	Level    doctor.Level     `json:"level"`
	Findings []doctor.Finding `json:"findings"`
	Fixed    []doctor.Finding `json:"fixed"`

	// The findings about tasks again, in agentao-kanban's form.
	Checks  []taskCheck `json:"checks"`
	Applied []taskFix   `json:"fixes_applied"`
}

type taskCheck struct {
	Severity string `json:"severity"`
	Rule     string `json:"rule"`
	Card     string `json:"card_id"`
	Message  string `json:"message"`
	Fixable  bool   `json:"fixable"`
}

type taskFix struct {
	Rule        string `json:"rule"`
	Description string `json:"description"`
}

func (d *diagnosis) sumUp() {
	d.Checks, d.Applied = []taskCheck{}, []taskFix{}
	for _, f := range d.Findings {
		if d.Level = max(d.Level, f.Level); f.Rule != "" {
			severity := map[doctor.Level]string{doctor.Warning: "warning", doctor.Failure: "error"}[f.Level]
			d.Checks = append(d.Checks, taskCheck{severity, f.Rule, f.Card, f.Message, f.Repair != nil})
		}
	}
	for _, f := range d.Fixed {
		if f.Rule != "" {
			d.Applied = append(d.Applied, taskFix{f.Rule, "mended: " + f.Message})
		}
	}
}

func (a *app) doctor() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that the gate is on, and say how to mend what is not",
		Long: "Check the programs, the broker, Claude Code's hooks and settings, this project's\n" +
			"files and tasks, the log and the disk. The exit status is 1 for warnings and 2 for failures.",
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	fix := cmd.Flags().Bool("fix", false, "make the repairs that loosen nothing")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		d := diagnosis{Findings: a.examine(cmd.Context()), Fixed: []doctor.Finding{}}
		if *fix {
			a.repair(cmd.Context(), &d)
		}
		if d.sumUp(); *asJSON {
			err = a.printJSON(d)
		} else {
			a.printDiagnosis(d)
		}
		return cmp.Or[error](err, exit(d.Level))
	}
	return cmd
}

func (a *app) examine(ctx context.Context) []doctor.Finding {
	options, badVariable := a.rules()
	port, badPort := a.port(defaultPort)
	self, noSelf := ownPath()
	cwd, noFolder := os.Getwd()
	if err := cmp.Or(badVariable, badPort, noSelf, noFolder); err != nil {
		return []doctor.Finding{{Check: "environment", Level: doctor.Failure, Message: err.Error(), Fix: "mend that, so that the rest can be checked"}}
	}
	machine := doctor.Machine{
		Getenv: a.getenv, Self: self, Project: disk.Files{}.Resolve(cwd), Home: options.Home,
		Book: a.readOnlyBook(options), Port: port, ManagedSettings: doctor.ManagedSettings(),
		Broker: func(ctx context.Context) (*doctor.Broker, error) {
			ctx, cancel := context.WithTimeout(ctx, statusPatience)
			defer cancel()
			r, err := apiclient.Local(options.Home, "").Status(ctx)
			if errors.Is(err, apiclient.ErrDown) {
				return nil, nil
			}
			return &doctor.Broker{Version: r.Version, URL: r.URL, OnDemand: r.OnDemand, Halted: r.Halted, Public: r.Address != "", Entries: r.Entries, Link: r.Link}, err
		},
		Start: func(ctx context.Context) error { return a.ensureBroker(ctx, options.Home, "", true) },
	}
	return machine.Examine(ctx)
}

func (a *app) repair(ctx context.Context, d *diagnosis) {
	var failed []doctor.Finding
	for _, f := range d.Findings {
		if f.Repair == nil {
			continue
		}
		if err := f.Repair(ctx); err != nil {
			failed = append(failed, doctor.Finding{Check: f.Check, Level: doctor.Failure, Message: "the repair failed: " + err.Error(), Fix: f.Fix})
		} else {
			d.Fixed = append(d.Fixed, f)
		}
	}
	d.Findings = append(a.examine(ctx), failed...)
}

func (a *app) printDiagnosis(d diagnosis) {
	row := func(c color, mark string, f doctor.Finding) {
		a.say("%s %-9s %s", a.paint(c, fmt.Sprintf("%-5s", mark)), f.Check, oneLine(f.Message))
	}
	for _, f := range d.Fixed {
		row(green, "FIXED", f)
	}
	for _, f := range d.Findings {
		row([]color{green, yellow, red}[f.Level], []string{"OK", "WARN", "FAIL"}[f.Level], f)
		if f.Repair != nil {
			f.Fix += "; or run agentboard doctor --fix"
		}
		if f.Fix != "" {
			a.say("%15s fix: %s", "", oneLine(f.Fix))
		}
	}
}
