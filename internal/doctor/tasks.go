package doctor

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/project"
	"agentboard/internal/store"
)

// A card is a task that is examined: one of the project's, or one of an old board that is not imported yet.
type card struct {
	*backlog.Task
	claimed bool
	old     bool
}

// tasks examines the project's tasks, and the agentao-kanban board that it may have.
func (m *Machine) tasks() []Finding {
	var cards []card
	var stranded []Finding
	err := m.read(func(r store.Reader) error {
		dir := project.Find(m.Project).Main
		open, err := r.OpenRuns(dir)
		for after := ""; err == nil; {
			const page = 1000
			var tasks []*backlog.Task
			tasks, err = r.TasksAfter(dir, after, page)
			for _, t := range tasks {
				cards, after = append(cards, card{Task: t, claimed: slices.ContainsFunc(open, func(run *backlog.Run) bool { return run.Task == t.ID })}), t.ID
			}
			if len(tasks) < page {
				break
			}
		}
		if err == nil {
			stranded, err = strandedTasks(r)
		}
		return err
	})
	if err != nil {
		return []Finding{found(Warning, "start the broker, which brings the database up to date", "the tasks cannot be read: %v", err)}
	}
	findings, old := m.oldBoard()
	byID := map[string]card{}
	for _, c := range cards {
		byID[c.ID] = c
	}
	imported := len(cards)
	for _, c := range old {
		if _, known := byID[c.ID]; !known {
			byID[c.ID], cards = c, append(cards, c)
		}
	}
	if len(cards) > imported {
		findings = append(findings, fine("cards of the old board that agentboard task import has yet to bring in: %d", len(cards)-imported))
	}
	circling := inCircles(cards, byID)
	for _, c := range cards {
		findings = append(findings, c.examine(byID, circling[c.ID])...)
	}
	return slices.Concat(findings, heldFolder(cards, byID), stranded)
}

// strandedTasks finds the open tasks of projects whose folders are gone, and which no project's listing shows.
func strandedTasks(r store.Reader) (findings []Finding, _ error) {
	projects, err := r.TaskProjects()
	for _, dir := range projects {
		if _, err := os.Stat(dir); backlog.IsShared(dir) || !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		open := 0
		for _, status := range backlog.Statuses {
			if count, countErr := r.CountTasks(dir, status); status != backlog.Done && status != backlog.Cancelled {
				open, err = open+count, cmp.Or(err, countErr)
			}
		}
		if open > 0 {
			f := found(Warning, "if it has moved, run agentboard task move-project there; if not, cancel them", "the folder %q is gone, and has open tasks: %d", dir, open)
			f.Rule = "project-gone"
			findings = append(findings, f)
		}
	}
	return findings, err
}

// heldFolder finds a task that keeps others out of the project's folder, and goes on only when a person acts.
func heldFolder(cards []card, byID map[string]card) (findings []Finding) {
	stands := func(id string) bool { return byID[id].Task == nil || byID[id].Paused || byID[id].Status.AtRest() }
	for _, c := range cards {
		if c.HoldsFolder() && (stands(c.ID) || slices.ContainsFunc(c.Schedule.Unmet, stands)) &&
			slices.ContainsFunc(cards, func(other card) bool {
				return other.Status == backlog.Ready && other.Claimable() && !other.HoldsFolder()
			}) {
			id := backlog.Short(c.ID)
			f := found(Warning, "let it go on, or set it aside: agentboard task block "+id+" REASON", "task %s stands still with its work in the project's folder, so no other can start", id)
			f.Rule, f.Card = "folder-held", c.ID
			findings = append(findings, f)
		}
	}
	return findings
}

func (c card) examine(byID map[string]card, circles bool) (findings []Finding) {
	id := backlog.Short(c.ID)
	report := func(level Level, rule, fix, format string, args ...any) {
		f := found(level, "agentboard task "+strings.ReplaceAll(fix, " ID", " "+id), "task %s %s", id, fmt.Sprintf(format, args...))
		if f.Rule, f.Card = rule, c.ID; c.old {
			f.Fix = "mend its card, or import the board and then run " + f.Fix
		}
		findings = append(findings, f)
	}
	for _, need := range c.DependsOn {
		remove := "edit ID --remove-depends " + backlog.Short(need)
		if !backlog.IsID(need) { // people paste a fix
			remove = "show ID"
		}
		if other, known := byID[need]; !known && c.Status != backlog.Cancelled {
			report(Failure, "dep-missing", remove, "depends on %.80q, which is no task", need)
		} else if known && other.Status == backlog.Cancelled && !c.Status.AtRest() {
			report(Warning, "dep-cancelled", remove, "depends on %s, which is cancelled", backlog.Short(need))
		}
	}
	if circles {
		report(Failure, "dep-cycle", "show ID", "waits for dependencies that go in a circle")
	}
	switch {
	case c.Status == backlog.Doing && !c.claimed:
		report(Failure, "doing-no-claim", "requeue ID --to ready", "is doing, and no worker has it")
	case (c.Status == backlog.Review || c.Status == backlog.Verify) && !c.has("implementation"):
		report(Failure, "stage-missing-upstream", "requeue ID --to ready", "is in %s, and no worker has delivered it", c.Status)
	case c.Status == backlog.Verify && !c.has("review"):
		report(Failure, "stage-missing-upstream", "move ID review", "is in verify, and has not been reviewed")
	case c.Status == backlog.Blocked && strings.TrimSpace(string(c.BlockedReason)) == "":
		report(Warning, "blocked-no-reason", "block ID REASON", "is blocked, and does not say why")
	case c.Status == backlog.Done && !c.verified():
		report(Warning, "done-no-verification", "requeue ID, if it is still to be done", "is done, and nothing has verified it")
	}
	for _, r := range c.Context {
		if r.Kind != "required" && r.Kind != "optional" {
			report(Warning, "invalid-context-kind", "context add ID --path PATH --kind optional", "has the kind %.40q for %.200q", r.Kind, r.Path)
		}
	}
	return findings
}

func (c card) has(output string) bool {
	return !slices.Contains([]string{"", "null", `""`, "{}", "[]"}, string(c.Outputs[output]))
}

// verified also takes a reviewer's approval, since a verifier is optional here.
func (c card) verified() bool {
	var review struct{ Status string }
	_ = json.Unmarshal(c.Outputs["review"], &review) // what is no object approves nothing
	return c.has("verification") || c.Landed != "" || !c.old && review.Status == "approved"
}

// inCircles returns the tasks that lie in a circle of dependencies, or behind one.
func inCircles(cards []card, byID map[string]card) map[string]bool {
	unmet, dependants := map[string]int{}, map[string][]string{}
	var free []string
	for _, c := range cards {
		for _, need := range c.DependsOn {
			if status := cmp.Or(byID[need].Task, &backlog.Task{Status: backlog.Done}).Status; status != backlog.Done && c.Status != backlog.Done {
				unmet[c.ID], dependants[need] = unmet[c.ID]+1, append(dependants[need], c.ID)
			}
		}
		if unmet[c.ID] == 0 {
			free = append(free, c.ID)
		}
	}
	for ; len(free) > 0; free = free[1:] {
		for _, id := range dependants[free[0]] {
			if unmet[id]--; unmet[id] == 0 {
				free = append(free, id)
			}
		}
	}
	stuck := map[string]bool{}
	for id, count := range unmet {
		stuck[id] = count > 0
	}
	return stuck
}
