package roster

import (
	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// LabelRun names the agent of a task's run after its role and its task. Any other is left as it is.
func LabelRun(tx *store.Tx, a *store.Agent) error {
	id, ok := backlog.RunOf(a.Sid)
	if !ok {
		return nil
	}
	run, err := tx.Run(id)
	if run == nil {
		return err
	}
	var title string
	if run.Guest != nil {
		title = run.Guest.Title
	} else if t, err := tx.Task(run.Task); t != nil {
		title = t.Title
	} else {
		return err
	}
	role := string(run.Role)
	if a.Sid == backlog.Session(id, backlog.RouterSession) {
		role = "router"
	}
	Relabel(a, Identity{Kind: role, Job: title})
	return nil
}
