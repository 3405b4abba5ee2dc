package task

import (
	"errors"
	"slices"
	"testing"

	"agentboard/internal/backlog"
)

func TestListSearchesBeyondItsLimit(t *testing.T) {
	b := newBench(t, `{}`)
	b.add("Paint the door", backlog.Patch{})
	b.add("Paint the wall", backlog.Patch{Goal: new("In GREEN")})
	last := b.add("Sweep", backlog.Patch{})
	for words, want := range map[string]struct {
		title string
		count int
	}{"": {"Paint the door", 3}, "paint": {"Paint the door", 2}, " green PAINT": {"Paint the wall", 1}, last[:8]: {"Sweep", 1}} {
		board, err := b.List(backlog.Query{Words: words, Limit: 1, Brief: true})
		b.must(err)
		if len(board.Tasks) != 1 || board.Tasks[0].Title != want.title || board.Counts[backlog.Inbox] != want.count {
			t.Errorf("%q finds %+v, want %+v", words, board, want)
		} else if c := board.Tasks[0]; c.Goal != "" || len(c.History) > 0 || c.Cause != "worker" {
			t.Errorf("a brief card is %+v", c)
		}
	}
}

func TestARunLeadsToItsTask(t *testing.T) {
	b := newBench(t, `{}`)
	id := b.add("a", backlog.Patch{})
	if sid := backlog.Session(b.claim("w").Run.ID, 1) + "/helper"; b.card(sid).ID != id {
		t.Errorf("%s does not lead to %s", sid, id)
	}
}

func TestAnEditOfAnOldTitleIsRefused(t *testing.T) {
	b := newBench(t, `{}`)
	id := b.add("a", backlog.Patch{})
	read := b.card(id).Updated
	_, err := b.Edit(operator, id, backlog.Patch{Title: new("b"), Updated: &read})
	b.must(err)
	if _, err := b.Edit(operator, id, backlog.Patch{Title: new("c"), Updated: &read}); !errors.Is(err, backlog.ErrConflict) || b.card(id).Title != "b" {
		t.Errorf("the second edit gave %v, and left the title %q", err, b.card(id).Title)
	}
}

func TestABlockIsAnnouncedUnlessItIsTheOperators(t *testing.T) {
	b := newBench(t, `{}`)
	news := b.Bus.SubscribeAsks()
	defer news.Close()
	own, other := b.add("a", backlog.Patch{}), b.add("b", backlog.Patch{})
	for id, by := range map[string]backlog.Actor{own: operator, other: {Name: "agent"}} {
		for range 2 {
			_, err := b.Act(by, id, backlog.Action{Name: "block", Reason: "no key"})
			b.must(err)
		}
	}
	var told []string
	for _, notice := range news.Take().Notices {
		told = append(told, notice.Kind+" "+notice.Text)
	}
	if want := []string{"task " + other}; !slices.Equal(told, want) {
		t.Errorf("told of %q, want %q", told, want)
	}
}
