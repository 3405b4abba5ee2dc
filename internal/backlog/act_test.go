package backlog

import (
	"encoding/json"
	"errors"
	"testing"
)

var agent = Actor{Name: "agent"}

func TestWorkInNoCommitIsCheckedAgainAfterItHasWaited(t *testing.T) {
	for _, actions := range [][]Action{
		{{Name: "block", Reason: "wait"}, {Name: "move", To: "review"}}, {{Name: "move", To: "review"}}, {{Name: "pause"}, {Name: "resume"}},
	} {
		c := drafted(t)
		play(c, Result{Answer: json.RawMessage(planned)}, Result{Answer: json.RawMessage(built)}, Result{Checks: checks(true).Checks})
		c.By = person
		for _, action := range actions {
			if err := c.Act(action); err != nil {
				t.Fatal(err)
			}
		}
		if next := c.Task.Next(c.Settings); next != Checker {
			t.Errorf("after %v it needs %q", actions, next)
		}
	}
}

func TestAnAgentLiftsNoBlockThatIsAPersonsToLift(t *testing.T) {
	for name, tc := range map[string]struct {
		block func(*Change)
		want  error
	}{
		"a person's": {func(c *Change) { c.By = person; _ = c.Act(Action{Name: "block", Reason: "do not run"}) }, ErrForbidden},
		"for spent rework": {func(c *Change) {
			c.Settings.MaxRework = 0
			play(c, Result{Answer: json.RawMessage(planned)}, says(built), checks(false))
		}, ErrForbidden},
		"for a failure": {func(c *Change) { play(c, fails(Configuration)) }, nil},
	} {
		for _, action := range []Action{{Name: "unblock"}, {Name: "move", To: "ready"}, {Name: "block", Reason: "mine now"}} {
			c := drafted(t)
			tc.block(c)
			if c.By = agent; !errors.Is(c.Act(action), tc.want) {
				t.Errorf("a block that is %s, and %s: want %v", name, action.Name, tc.want)
			}
		}
	}
}

func TestAnAgentChoosesNeitherReviewerNorTarget(t *testing.T) {
	c := &Change{By: agent}
	if err := c.Create("/p", Patch{Title: new("t"), Target: new("release")}); !errors.Is(err, ErrForbidden) {
		t.Errorf("a target: %v", err)
	}
	if err := c.Create("/p", Patch{Title: new("t"), Profile: new("lenient")}); err != nil || c.Task.ProfileSource != "planner" {
		t.Errorf("a profile counts as %q (%v)", c.Task.ProfileSource, err)
	}
}

func TestEditKeepsAGoalAndATargetThatCanBe(t *testing.T) {
	for target, fits := range map[string]bool{"release/1.2": true, "é@x": true, "a..b~": false, "ma*": false, "a/": false, "a/.b": false, "a.lock": false} {
		c := drafted(t)
		c.By = person
		if err := c.Edit(Patch{Goal: new(""), Target: &target}); (err == nil) != fits || c.Task.Goal != "Greet" {
			t.Errorf("%s: %v, and the goal is %q", target, err, c.Task.Goal)
		}
	}
}

func TestAnAgentCannotHaveATaskTriedForEver(t *testing.T) {
	for name, tc := range map[string]struct {
		results []Result
		action  Action
	}{
		"from review":          {[]Result{says(built)}, Action{Name: "move", To: "ready"}},
		"from landing":         {[]Result{says(built), checks(true), says(approved)}, Action{Name: "move", To: "ready"}},
		"from a block":         {[]Result{says(gaveUp)}, Action{Name: "unblock", To: "ready"}},
		"between retries":      {[]Result{fails(Infrastructure)}, Action{Name: "move", To: "ready"}},
		"back to its planning": {[]Result{{Answer: json.RawMessage(planned)}}, Action{Name: "move", To: "inbox"}},
	} {
		c := drafted(t)
		c.Task.Status = Status(tc.action.To)
		for round := range c.Settings.MaxRework + 1 {
			c.By = Actor{}
			play(c, tc.results...)
			c.By = agent
			if err := c.Act(tc.action); errors.Is(err, ErrForbidden) != (round == c.Settings.MaxRework) {
				t.Errorf("%s, after %d rounds: %v", name, round, err)
			}
		}
		if c.By = person; c.Act(tc.action) != nil {
			t.Errorf("%s: a person is refused too", name)
		}
	}
}

func TestAnAgentsMoveThatRepeatsNoRunIsFree(t *testing.T) {
	c := drafted(t)
	c.Settings.MaxRework = 0
	act := func(actions ...Action) {
		for _, action := range actions {
			if c.By = agent; c.Act(action) != nil {
				t.Errorf("%v is refused", action)
			}
		}
		c.By = Actor{}
	}
	ready := Action{Name: "move", To: "ready"}
	act(ready, Action{Name: "block", Reason: "not yet"}, Action{Name: "unblock"})
	play(c, Result{Answer: json.RawMessage(planned)})
	act(ready)
}
