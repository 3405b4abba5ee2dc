package tui

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"agentboard/internal/backlog"
)

const tasksAStatus = "100"

// taskOrder puts first what needs a person, and then what is nearest to done.
var taskOrder = []backlog.Status{
	backlog.Blocked, backlog.Landing, backlog.Verify, backlog.Review, backlog.Doing, backlog.Ready, backlog.Inbox, backlog.Done, backlog.Cancelled,
}

// tasks lists the backlog. The stream only says that it has changed, so it is fetched.
type tasks struct {
	*screen
	all    backlog.Board
	failed error
	words  string
	list   list

	loading, stale bool // so that a burst of changes costs one more fetch
}

func (t *tasks) refresh() {
	if t.tabs[t.tab].view == view(t) {
		t.load()
	}
}

func (t *tasks) load() {
	if t.stale = t.loading; t.loading {
		return
	}
	t.loading = true
	var reply backlog.Board
	t.get("/api/tasks?"+url.Values{"brief": {"true"}, "limit": {tasksAStatus}, "q": {t.words}}.Encode(), &reply, func(err error) {
		slices.SortStableFunc(reply.Tasks, func(a, b backlog.Card) int {
			return cmp.Or(slices.Index(taskOrder, a.Status)-slices.Index(taskOrder, b.Status), cmp.Compare(b.Priority, a.Priority))
		})
		if t.all, t.failed, t.loading = reply, err, false; t.stale {
			t.load()
		}
	})
}

func (t *tasks) fetch(id string, then func(backlog.Detail)) {
	var d backlog.Detail
	t.get("/api/tasks/"+url.PathEscape(id), &d, func(err error) {
		if err != nil {
			t.complain(err)
		} else {
			then(d)
		}
	})
}

// announce tells of a task that has come to need a person.
func (t *tasks) announce(id string) {
	t.fetch(id, func(d backlog.Detail) {
		if d.Card.Waiting != "" {
			t.notice = yellow.on(pad(plain(fmt.Sprintf("Task “%.40s” waits: %s", d.Card.Title, d.Card.Waiting)), t.width))
		}
	})
}

func (t *tasks) ids() []string {
	return idsOf(t.all.Tasks, func(c backlog.Card) string { return c.ID })
}

func taskTone(c backlog.Card) ink {
	switch {
	case c.Status == backlog.Blocked:
		return red
	case c.Cause == "landing", c.Cause == "request":
		return yellow
	case c.Schedule.Run != "":
		return green
	}
	return ink{}
}

func taskTitle(c backlog.Card) string {
	if c.Schedule.Simulated {
		return c.Title + " (simulated)"
	}
	return c.Title
}

func (t *tasks) draw(width, height int) []string {
	cards, ids := t.all.Tasks, t.ids()
	switch {
	case t.failed != nil:
		return empty("The tasks could not be fetched: "+t.failed.Error(), width)
	case len(cards) == 0 && t.words != "":
		return empty("No task has the words “"+t.words+"”. / searches again.", width)
	case len(cards) == 0:
		return empty("There are no tasks. Add one with agentboard task add, or on the web board.", width)
	}
	columns := func(id, status, spent, title, why string) string {
		return fmt.Sprintf("%s %s %7s  %s %s", pad(id, 8), pad(status, 9), spent, pad(title, (width-30)*3/5), why)
	}
	card, total, below := cards[t.list.find(ids)], 0, min(6, height/2)
	for _, count := range t.all.Counts {
		total += count
	}
	rows := t.list.draw(ids, height-below-1, func(i int) string {
		c := cards[i]
		return columns(plain(backlog.Short(c.ID)), taskTone(c).on(plain(string(c.Status))), euros(c.Cost, false), plain(taskTitle(c)), plain(string(c.Waiting)))
	})
	note := dotted(t.words, fmt.Sprintf("%d of %d", len(cards), total))
	return slices.Concat([]string{dim.on("  " + columns("ID", "STATUS", "COST", "TASK", "WHY IT WAITS"))}, fill(rows, height-below-1),
		[]string{ruled(plain(backlog.Short(card.ID)), dim.on(note), width)}, describeTask(card, width))
}

func describeTask(c backlog.Card, width int) []string {
	return facts(width, "Task", taskTitle(c), "Waits", string(c.Waiting), "Now", string(c.Owner),
		"Priority", strings.ToLower(c.Priority.String()), "Project", dotted(c.Project, string(c.Branch)))
}

func taskInFull(d backlog.Detail, width int) []string {
	lines := describeTask(d.Card, width)
	section := func(title string, items []string) {
		if len(items) > 0 {
			lines = append(lines, "", rule(title, width))
		}
		for _, item := range items {
			lines = append(lines, prose(item, width)...)
		}
	}
	lines = append(lines, "", rule("Goal", width))
	for paragraph := range strings.SplitSeq(d.Card.Goal, "\n") {
		for _, line := range prose(paragraph, width-2) {
			lines = append(lines, dim.on("│ ")+line) // so that it cannot pass for a section of ours
		}
	}
	section("Criteria", d.Card.Criteria)
	section("Checks", idsOf(d.Card.Checks, func(c backlog.Check) string { return c.Command }))
	section("Runs", idsOf(d.Runs, func(r *backlog.Run) string {
		outcome := r.Summary
		if r.Failure != nil {
			outcome = r.Failure.Reason
		}
		return dotted(string(r.Role), r.Profile, r.Backend, euros(r.Cost, false), outcome)
	}))
	section("History", d.Card.History)
	return lines
}

func (t *tasks) keys() []binding {
	var keys []binding
	if at := t.list.find(t.ids()); at >= 0 {
		id := t.all.Tasks[at].ID
		keys = append(keys, binding{keys: "enter", help: "details", do: func() {
			t.fetch(id, func(d backlog.Detail) {
				if t.top() == view(t) { // or else the operator has gone on
					t.push(&page{title: backlog.Short(id), lines: func(width int) []string { return taskInFull(d, width) }})
				}
			})
		}})
	}
	keys = append(keys, binding{keys: "/", help: "search", do: func() {
		t.ask("Show the tasks that have these words:", "search", t.words, func(words string) error {
			t.words = strings.TrimSpace(words)
			t.load()
			return nil
		})
	}})
	return append(keys, t.list.keys(t.ids())...)
}
