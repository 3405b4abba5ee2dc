package cli

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
)

// roleFlag returns a function that gives the role that was asked for, or "".
func roleFlag(cmd *cobra.Command) func() (backlog.Role, error) {
	roles := slices.Concat(backlog.AgentRoles, []backlog.Role{backlog.Checker, backlog.Lander})
	names := mapped(roles, func(role backlog.Role) string { return string(role) })
	name := cmd.Flags().String("role", "", "only those of a `ROLE`: "+strings.Join(names, ", "))
	completeWith(cmd, "role", names...)
	return func() (backlog.Role, error) {
		role := backlog.Role(strings.ToLower(*name))
		if role != "" && !slices.Contains(roles, role) {
			return "", badInput("--role takes one of %s", strings.Join(names, ", "))
		}
		return role, nil
	}
}

func (a *app) taskEvents() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "events [ID]",
		Short: "Show the latest events of a task, or of the project",
		Long:  "Show the latest events of a task, or of the project, oldest first. --json prints one a line.",
		Args:  cobra.MaximumNArgs(1),
	}
	chosenRole := roleFlag(cmd)
	limit := cmd.Flags().Uint32P("limit", "n", 50, "at most `N`; 0 for all")
	explainRange(cmd, "limit", math.MaxUint32)
	everyProjectFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		role, err := chosenRole()
		if err != nil {
			return err
		}
		events, err := c.Events(ctx, backlog.EventQuery{Task: cmp.Or(c.args...), Role: role, Limit: int(cmp.Or(min(*limit, math.MaxInt32), math.MaxInt32))})
		if err != nil || c.asJSON {
			for _, e := range events {
				err = cmp.Or(err, a.printJSON(e))
			}
			return err
		}
		return a.printRows("There are no events.", []string{"TIME", "TASK", "BY", "EVENT"}, mapped(events, func(e backlog.Event) []string {
			message := e.Message
			if e.Backend == backlog.Scripted {
				message = "(simulated) " + message
			}
			return []string{moment(e.At), backlog.Short(e.Task), cmp.Or(string(e.Role), e.By, "system"), message}
		}))
	})
}

func (a *app) printRows(none string, header []string, rows [][]string) error {
	if len(rows) == 0 {
		a.say("%s", none)
		return nil
	}
	return a.printTable(append([][]string{header}, rows...))
}

// A claim is an open run, with its times as they stand now.
type claim struct {
	*backlog.Run
	LeaseLeft    int64 `json:"lease_remaining_s"`
	HeartbeatAge int64 `json:"heartbeat_age_s"`
	Expired      bool  `json:"expired"`
}

func secondsSince(t time.Time) int64 { return int64(time.Since(t).Round(time.Second) / time.Second) }

func lapse(seconds int64) string { return (time.Duration(seconds) * time.Second).String() }

func (a *app) taskClaims() *cobra.Command {
	cmd := &cobra.Command{Use: "claims [ID]", Short: "List the runs under way, with their leases", Args: cobra.MaximumNArgs(1)}
	everyProjectFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		runs, err := openRuns(ctx, c)
		if err != nil {
			return err
		}
		claims := mapped(runs, func(run *backlog.Run) claim {
			return claim{run, -secondsSince(run.Expires), secondsSince(run.Heartbeat), time.Now().After(run.Expires)}
		})
		if c.asJSON {
			return a.printJSON(claims)
		}
		return a.printRows("No task is claimed.", []string{"TASK", "ROLE", "ATTEMPT", "WORKER", "HEARTBEAT", "LEASE"}, mapped(claims, func(c claim) []string {
			lease := lapse(c.LeaseLeft) + " left"
			if c.Expired {
				lease = "EXPIRED"
			}
			return []string{backlog.Short(c.Task), string(c.Role), strconv.Itoa(c.Attempt), c.Worker, lapse(c.HeartbeatAge) + " ago", lease}
		}))
	})
}

func openRuns(ctx context.Context, c taskCall) ([]*backlog.Run, error) {
	if len(c.args) == 0 {
		crew, err := c.Crew(ctx)
		return crew.Claims, err
	}
	d, err := c.Show(ctx, c.args[0])
	return slices.DeleteFunc(d.Runs, func(run *backlog.Run) bool { return run.Ended != nil }), err
}

func (a *app) taskWorkers() *cobra.Command {
	cmd := &cobra.Command{Use: "workers", Short: "List the workers that serve the project", Args: cobra.NoArgs}
	everyProjectFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		crew, err := c.Crew(ctx)
		if err != nil {
			return err
		} else if c.asJSON {
			return a.printJSON(crew.Workers)
		}
		header := []string{"WORKER", "HOST", "PID", "STARTED", "HEARTBEAT", "PROJECT", "TASKS"}
		return a.printRows("No worker is running. agentboard worker starts one.", header, mapped(crew.Workers, func(w *backlog.Presence) []string {
			var held []string
			for _, run := range crew.Claims {
				if run.Worker == w.ID {
					held = append(held, run.Task)
				}
			}
			return []string{w.ID, w.Host, strconv.Itoa(w.Pid), moment(w.Started), lapse(secondsSince(w.Heartbeat)) + " ago", cmp.Or(w.Project, "all"), shortIDs(held)}
		}))
	})
}

func (a *app) taskRecover() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "recover",
		Short: "End the runs whose leases have run out",
		Long:  "End the runs whose leases have run out, and say whether each task is retried or blocked.\nThe broker also does this by itself.",
		Args:  cobra.NoArgs,
	}
	cmd.Flags().Bool("stale", false, "only those whose leases have run out, as is always the case")
	everyProjectFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		recovered, err := c.Recover(ctx)
		if err != nil {
			return err
		} else if c.asJSON {
			return a.printJSON(recovered)
		}
		return a.printRows("No lease has run out.", []string{"TASK", "OUTCOME"}, mapped(recovered, func(r backlog.Recovery) []string {
			return []string{backlog.Short(r.Task), r.Outcome}
		}))
	})
}
