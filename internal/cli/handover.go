package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"agentboard/internal/daemon"
	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/host"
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
	project, userHome := host.Project(req), a.getenv("HOME")
	dir, err := a.home()
	if err == nil {
		err = dir.CheckOutside(project, userHome, disk.Files{}.Resolve)
	}
	if err == nil {
		err = dir.Prepare()
	}
	if err != nil {
		// That home's files are not to be trusted, so the usual home's stand in.
		dir = home.Default(userHome)
		return wire.Answer, host.Offline(req, a.readOnlyBook(rulebook.AtHome(dir, userHome)), spool.Dir(dir.Spool()), err.Error())
	}

	if req.Offline != "" {
		err = errors.New(req.Offline)
	} else if err = a.ensureBroker(ctx, dir, project, req.Replace); err == nil {
		return wire.Ready, nil
	}
	return wire.Answer, host.Offline(req, rulebook.Open(rulebook.AtHome(dir, userHome)), spool.Dir(dir.Spool()), err.Error())
}

func (a *app) ensureBroker(ctx context.Context, dir home.Dir, project string, replace bool) error {
	return daemon.Ensure(ctx, daemon.Launch{
		Home:     dir,
		Env:      daemon.CleanEnv(a.getenv, dir, project),
		Outdated: func(version string) bool { return replace && host.Newer(wire.Version, version) },
	})
}
