package gate

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/spool"
	"agentboard/internal/store"
)

// Offline answers a call when there is no broker, and leaves the record in the
// spool. It never allows, because it cannot know of a spent budget;
// what would be allowed is left to the host.
func Offline(a Attempt, book *rulebook.Book, records spool.Dir, why string) Answer {
	rules := book.For(a.Call)
	mode, ruling := rules.Settings.Mode, a.judge(rules)
	if ruling.Verdict == call.Allow {
		ruling.Verdict = call.Pass
	}
	if wanted, shadow := riskUse(a.Call, &ruling, rules); wanted && !shadow {
		ruling.Finding = ruling.With(new(call.Unrated("no model can be asked")))
	}
	use := quota.Use{Tool: a.Call.Tool}
	if ruling.Verdict == call.Pass && !ruling.OnlyReads() && slices.ContainsFunc(rules.Quotas, func(q quota.Quota) bool { return !q.IsBudget() && q.Applies(use) }) {
		ruling.Finding = judge.Finding{Verdict: call.Ask, Source: byQuota, Reason: "a quota applies to it and cannot be checked"}
	}
	if !ruling.OnlyReads() || ruling.MaySend() {
		recallAlone(book.Database(), a, &ruling)
	}
	a.withoutBroker(rules.Team, &ruling)
	if a.runSession() != "" { // its role, and whether it has ended, are the broker's to say
		if a.Seat, mode = Promptless, settings.Enforce; !ruling.OnlyReads() && ruling.Verdict != call.Deny {
			ruling.Finding = judge.Finding{Verdict: call.Deny, Source: judge.ByGate, Reason: "a task's agent can only read while " + why}
		}
	}
	entry := verdictEntry(a.Call, a.Call.Hash(), ruling)
	entry.Time, entry.Offline, entry.Attempt = time.Now(), true, a.id()
	entry.Sid, entry.Kind, entry.Project = a.Agent.Sid, a.Agent.Kind, a.Agent.Project
	answer := a.refuseAsk(Unrecorded(ruling, mode, why), mendTheBroker)
	if a.Seat == Promptless && ruling.Verdict == call.Ask && answer.Verdict == call.Deny {
		entry.Decision = call.Deny
	}
	if mode != settings.Enforce {
		entry.Mode = string(mode)
	}
	record := spool.Record{Entry: entry, Sent: a.Resumed}
	if ruling.Verdict == call.Pass || answer.Verdict > call.Ask || answer.Verdict == call.Ask && a.Seat != Headless { // it may run
		record.Amounts, record.Draws = a.takes(rules)
	}
	if records.Put(record) == nil && ruling.Verdict == call.Pass {
		return noOpinion
	}
	return answer
}

// takes returns what a call takes from this machine's quotas, by bucket, and from the team's.
func (a Attempt) takes(rules judge.Rules) (amounts map[string]quota.Amount, draws []quota.Draw) {
	agent := &store.Agent{Sid: a.Agent.Sid}
	roster.Relabel(agent, a.Agent)
	use := quota.Use{Tool: a.Call.Tool, Payload: a.Call.Input, Ctx: dimensions(agent)}
	_, own := splitQuotas(rules.Quotas)
	result, _ := quota.Check(own, use, nothingSpent) // which cannot fail
	amounts = map[string]quota.Amount{}
	for _, hit := range result.Hits {
		amounts[hit.Key] = amounts[hit.Key].Add(hit.Amount)
	}
	if rules.Team != nil {
		_, shared := splitQuotas(rules.Team.Policy.Quotas)
		draws = quota.Draws(shared, use)
	}
	return amounts, draws
}

// recallAlone applies what the last broker knew. If its database cannot be read, the call asks.
func recallAlone(database string, a Attempt, ruling *judge.Ruling) {
	s, err := store.OpenReadOnly(database)
	if errors.Is(err, fs.ErrNotExist) && !errors.Is(err, store.ErrDamaged) {
		return // there has been none
	}
	finding := judge.Finding{Verdict: call.Pass}
	if err == nil {
		defer s.Close()
		if err = Recall(s.Read(), ruling, a.Call, "", a.Agent.Sid); err == nil && !ruling.OnlyReads() {
			finding, err = lastHold(s.Read(), a.Agent)
		}
		err = errors.Join(err, s.CheckIfSmall())
	}
	if err != nil && finding.Verdict > call.Ask {
		finding = judge.Finding{Verdict: call.Ask, Source: judge.ByGate, Reason: "whether this agent was stopped cannot be checked"}
	}
	if finding.Verdict < ruling.Verdict || finding.Source == byControl {
		ruling.Finding = finding
	}
}

// lastHold returns what held an agent. A new subagent stands as its parent does.
func lastHold(r store.Reader, who roster.Identity) (judge.Finding, error) {
	halted, haltErr := r.Halted()
	agent, err := r.Agent(who.Sid)
	if agent == nil && err == nil {
		agent, err = r.Agent(who.ParentSid)
	}
	switch {
	case halted, agent != nil && agent.Hold != "":
		return judge.Finding{Verdict: call.Deny, Source: byControl, Reason: "the operator has paused or stopped this agent, or all side effects"}, nil
	case agent != nil && agent.HeldBy != nil:
		return judge.Finding{Verdict: call.Ask, Source: byQuota, Rule: agent.HeldBy.Name, Reason: fmt.Sprintf("the limit %q held this agent and cannot be checked", agent.HeldBy.Name)}, nil
	}
	return judge.Finding{Verdict: call.Pass}, errors.Join(haltErr, err)
}
