package kanban

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"agentboard/internal/backlog"
)

var (
	fence    = regexp.MustCompile(`(?m)^\+\+\+[ \t]*$`)
	conflict = regexp.MustCompile(`(?m)^<{7} `)
)

// frontMatter returns the TOML between a card's fences. A goal may hold a line that looks like one.
func frontMatter(text []byte) (fields map[string]any, first error) {
	const mostFences = 20
	fences := fence.FindAllIndex(text, mostFences)
	if len(fences) < 2 || len(bytes.TrimSpace(text[:fences[0][0]])) > 0 {
		return nil, errors.New("it must start with TOML between two +++ lines")
	}
	start := fences[0][1]
	for _, end := range fences[1:] {
		fields = nil
		err := toml.Unmarshal(text[start:end[0]], &fields)
		if err == nil {
			return fields, nil
		}
		first = cmp.Or(first, err)
	}
	reason := strings.TrimPrefix(first.Error(), "toml: ")
	if conflict.Match(text) {
		reason = "it holds a merge conflict"
	}
	if place, ok := errors.AsType[*toml.DecodeError](first); ok {
		line, _ := place.Position()
		return nil, fmt.Errorf("line %d: %.300s", line+bytes.Count(text[:start], []byte("\n")), reason)
	}
	return nil, fmt.Errorf("%.300s", reason)
}

// A table reads TOML values, and keeps the first mistake.
type table struct {
	fields map[string]any
	err    error
}

func (t *table) fail(format string, args ...any) { t.err = cmp.Or(t.err, fmt.Errorf(format, args...)) }

func field[T any](t *table, key, kind string) T {
	value, ok := t.fields[key].(T)
	if !ok && t.fields[key] != nil {
		t.fail("%s must be %s", key, kind)
	}
	return value
}

func (t *table) text(key string) string { return field[string](t, key, "a string") }

func (t *table) optional(key string) backlog.Optional { return backlog.Optional(t.text(key)) }

func (t *table) number(key string) int { return int(field[int64](t, key, "a whole number")) }

func (t *table) list(key string) []any { return field[[]any](t, key, "an array") }

func (t *table) texts(key string) (texts []string) {
	for _, item := range t.list(key) {
		text, ok := item.(string)
		if texts = append(texts, text); !ok {
			t.fail("%s must hold only strings", key)
		}
	}
	return texts
}

func (t *table) time(key string) time.Time {
	var at time.Time
	switch value := t.fields[key].(type) {
	case nil:
		return at
	case time.Time:
		at = value
	case toml.LocalDateTime: // the board only writes UTC
		at = value.AsTime(time.UTC)
	case string:
		at, _ = time.Parse(time.RFC3339, value)
	}
	if at = at.UTC(); !isTime(at) {
		t.fail("%s must be a date and time, such as 2026-06-08T09:00:00Z", key)
	}
	return at
}

// isTime also refuses what JSON could not write again.
func isTime(at time.Time) bool { return at.UTC().Year() >= 1970 && at.UTC().Year() <= 9999 }

var statuses = []backlog.Status{backlog.Inbox, backlog.Ready, backlog.Doing, backlog.Review, backlog.Done, backlog.Blocked}

// parseCard tells dropped of each entry that it leaves out.
func parseCard(text []byte, dropped func(string)) (backlog.Task, error) {
	fields, err := frontMatter(text)
	if err != nil {
		return backlog.Task{}, err
	}
	c := &table{fields: fields}
	t := backlog.Task{
		ID: c.text("id"), Title: c.text("title"), Goal: c.text("goal"), Priority: backlog.Medium,
		Status: backlog.Status(strings.ToLower(cmp.Or(c.text("status"), string(backlog.Inbox)))),
		Owner:  backlog.Optional(strings.ToLower(c.text("owner_role"))), BlockedReason: c.optional("blocked_reason"),
		Created: c.time("created_at"), Updated: c.time("updated_at"),
		DependsOn: c.texts("depends_on"), Criteria: c.texts("acceptance_criteria"), History: c.texts("history"),
		Context: references(c.list("context_refs"), dropped), Revisions: revisions(c.list("revision_requests"), dropped),
		Profile: c.optional("agent_profile"), ProfileSource: c.optional("agent_profile_source"),
		Branch: c.optional("worktree_branch"), BaseCommit: c.optional("worktree_base_commit"), Rework: c.number("rework_iteration"),
	}
	if t.Fill(); t.Status == backlog.Verify { // as its own later versions read it
		t.Status = backlog.Review
	}
	if at := c.time("blocked_at"); !at.IsZero() {
		t.BlockedAt = &at
	}
	if fields["priority"] != nil {
		t.Priority = backlog.Priority(c.number("priority"))
	}
	for key, value := range field[map[string]any](c, "outputs", "a table") {
		if t.Outputs[key], err = json.Marshal(c.forJSON(value, 0)); err != nil {
			c.fail("outputs.%.80s: %w", key, err)
		}
	}
	switch {
	case fields["title"] == nil || fields["goal"] == nil:
		c.fail("it needs a title and a goal")
	case !slices.Contains(statuses, t.Status):
		c.fail("unknown status %.40q; use one of %v", t.Status, statuses)
	case t.Priority < backlog.Low || t.Priority > backlog.Critical:
		c.fail("priority must be from 1 to 4")
	case t.Owner != "" && !slices.Contains(backlog.AgentRoles, backlog.Role(t.Owner)):
		c.fail("unknown owner_role %.40q; use one of %v", t.Owner, backlog.AgentRoles)
	}
	return t, c.err
}

// forJSON spells out the numbers that TOML has and JSON lacks.
func (t *table) forJSON(value any, depth int) any {
	const deepest = 100
	if depth > deepest {
		t.fail("outputs are nested more than %d deep", deepest)
		return nil
	}
	switch value := value.(type) {
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Sprint(value)
		}
	case []any:
		for i := range value {
			value[i] = t.forJSON(value[i], depth+1)
		}
	case map[string]any:
		for key := range value {
			value[key] = t.forJSON(value[key], depth+1)
		}
	}
	return value
}

func entryOf(item any) *table {
	fields, _ := item.(map[string]any) // what is no table has no fields
	return &table{fields: fields}
}

func references(items []any, dropped func(string)) (kept []backlog.Reference) {
	for i, item := range items {
		e := entryOf(item)
		bare, _ := item.(string)
		r := backlog.Reference{Path: cmp.Or(bare, e.text("path")), Kind: cmp.Or(e.text("kind"), "optional"), Note: e.text("note")}
		if strings.TrimSpace(r.Path) == "" {
			e.fail("it has no path")
		}
		if e.err != nil {
			dropped(fmt.Sprintf("entry %d of context_refs: %v", i+1, e.err))
		} else {
			kept = append(kept, r)
		}
	}
	return kept
}

func revisions(items []any, dropped func(string)) (kept []backlog.Revision) {
	for i, item := range items {
		e := entryOf(item)
		r := backlog.Revision{
			Iteration: e.number("iteration"), From: e.text("from_role"), At: e.time("at"), Summary: e.text("summary"),
			Hints: e.texts("hints"), Failing: e.texts("failing_criteria"),
		}
		if r.At.IsZero() || r.From == "" {
			e.fail("it needs at and from_role")
		}
		if e.err != nil {
			dropped(fmt.Sprintf("entry %d of revision_requests: %v", i+1, e.err))
		} else {
			kept = append(kept, r)
		}
	}
	return kept
}
