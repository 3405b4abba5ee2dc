package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"agentboard/internal/daemon"
	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/host"
	"agentboard/internal/project"
	"agentboard/internal/rulebook"
	"agentboard/internal/spool"
	"agentboard/internal/wire"
)

// handover is run by a hook that found no broker. It starts one, or else
// answers the hook itself.
func (a *app) handover() *cobra.Command {
	return &cobra.Command{
		Use: "handover", Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			req, err := wire.ReadRequest(a.in)
			if err != nil {
				return err
			}
			kind, body := a.takeCall(cmd.Context(), req)
			_, err = a.out.Write(wire.AppendFrame(nil, kind, body))
			return err
		},
	}
}

func (a *app) takeCall(ctx context.Context, req *wire.Request) (wire.Kind, []byte) {
	if !host.NeedsBroker(req) {
		return wire.Answer, nil
	}
	root, userHome := host.Project(req), a.getenv("HOME")
	if root != "" {
		root = project.Top(root)
	}
	dir, err := a.homeOutside(root)
	if err != nil {
		dir = home.Default(userHome) // whose rules stand in for those that cannot be trusted
	} else {
		err = dir.Prepare()
	}
	if err != nil {
		rules := rulebook.AtHome(dir, userHome)
		rules.Remember, rules.ForHooks = false, true
		return wire.Answer, host.Offline(req, rulebook.Open(rules), spool.Dir(dir.Spool()), err.Error())
	}

	if req.Offline != "" {
		err = errors.New(req.Offline)
	} else if err = a.ensureBroker(ctx, dir, root, req.Replace); err == nil {
		return wire.Ready, nil
	}
	rules, _ := a.heir(dir).rules() // serve has already checked its variables
	return wire.Answer, host.Offline(req, rulebook.OpenAlone(rules), spool.Dir(dir.Spool()), err.Error())
}

// homeOutside returns the home, unless the project at root could have supplied it.
func (a *app) homeOutside(root string) (home.Dir, error) {
	dir, err := a.home()
	if err != nil {
		return dir, err
	}
	return dir, dir.CheckOutside(root, a.getenv("HOME"), disk.Files{}.Resolve)
}

func (a *app) ensureBroker(ctx context.Context, dir home.Dir, root string, replace bool) error {
	if err := dir.Prepare(); err != nil {
		return err
	}
	return daemon.Ensure(ctx, daemon.Launch{
		Home:     dir,
		Env:      daemon.CleanEnv(a.getenv, dir, root),
		Outdated: func(version string) bool { return replace && host.Newer(wire.Version, version) },
	})
}
