package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/roster"
)

type cardList struct {
	Agents []roster.Card `json:"agents"`
}

// name returns an agent's number and kind, and its task. A session's subagents have sids that start alike.
func (l cardList) name(sid string) (name, job string) {
	for _, c := range l.Agents {
		if c.Sid == sid {
			return fmt.Sprintf("#%d %s", c.ID, c.Kind), c.Job
		}
	}
	return sid, ""
}

func (a *app) agents() *cobra.Command {
	cmd := &cobra.Command{Use: "agents", Short: "List agents, or pause, resume or stop one", Args: listOrNothing}
	asJSON := jsonFlag(cmd)
	search := cmd.Flags().String("search", "", "list the latest agents with this `TEXT`, archived ones too")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		path := "/api/state"
		if cmd.Flags().Changed("search") {
			path = "/api/agents?q=" + url.QueryEscape(*search)
		}
		var list cardList
		if err := a.get(cmd, path, &list); err != nil {
			return err
		}
		if *asJSON {
			return a.printJSON(list)
		}
		return a.printCards(list.Agents)
	}
	cmd.AddCommand(
		a.control("pause", "Hold an agent and its descendants at their next call", "Paused"),
		a.control("resume", "Let a paused or stopped agent go on", "Resumed"),
		a.control("stop", "Refuse every call of an agent and its descendants", "Stopped"),
	)
	return cmd
}

func (a *app) printCards(cards []roster.Card) error {
	if len(cards) == 0 {
		a.say("There are no agents.")
		return nil
	}
	rows := [][]string{{"ID", "STATE", "PROJECT", "KIND", "TOKENS", "COST", "TASK"}}
	for _, c := range cards {
		state := cmp.Or(string(c.Hold), map[string]string{"review": "to review", "capped": "out of budget"}[c.Column], c.State)
		spent := cents(c.Cost)
		if c.Estimated {
			spent = "~" + spent
		}
		rows = append(rows, []string{
			strconv.FormatInt(c.ID, 10), state, strings.Trim(filepath.Base(c.Project), "."), clip(c.Kind, 20),
			strconv.FormatInt(c.Tokens, 10), spent, clip(c.Job, 60),
		})
	}
	return a.printTable(rows)
}

func (a *app) control(action, short, done string) *cobra.Command {
	return &cobra.Command{
		Use: action + " ID", Short: short, Long: short + ". ID is its number in agentboard agents, or its sid.", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sid := args[0]
			if id, err := strconv.ParseInt(sid, 10, 32); err == nil && id > 0 {
				var list cardList
				if err := a.get(cmd, fmt.Sprintf("/api/agents?limit=1&before=%d", id+1), &list); err != nil {
					return err
				}
				if len(list.Agents) == 1 && list.Agents[0].ID == id {
					sid = list.Agents[0].Sid
				}
			}
			if err := a.post(cmd, "/api/control", map[string]string{"sid": sid, "action": action}, nil); err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			a.say("%s %s.", done, oneLine(sid))
			return nil
		},
	}
}

func (a *app) halt() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "halt",
		Short: "Refuse every side effect of every agent",
		Long:  "Refuse every side effect of every agent, and deny what is waiting. Reads go on.\nCommands that are already running are not ended.",
		Args:  cobra.NoArgs,
	}
	off := cmd.Flags().Bool("off", false, "let side effects through the gate again")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := a.post(cmd, "/api/halt", map[string]bool{"halted": !*off}, nil); err != nil {
			return err
		}
		if *off {
			a.say("Side effects go through the gate again.")
		} else {
			a.say("Every side effect is refused, until agentboard halt --off.")
		}
		return nil
	}
	return cmd
}
