// Package quota limits how much of something may be used in a sliding window,
// so that a forbidden amount cannot be reached in many small calls.
//
// The package keeps no counters. [Check] is told what each bucket holds and
// returns a [Hit] for each quota that applies; the caller records the hits if
// the call goes ahead, in the same transaction.
package quota

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/cost"
	"agentboard/internal/fnmatch"
	"agentboard/internal/jsonfile"
)

// MaxWindow is the longest window. Older use never counts.
const MaxWindow = 366 * day

const day = 24 * time.Hour

// A Quota is one limit of a policy.
type Quota struct {
	// Owner keeps its counts apart from those of a namesake in another file.
	Owner       string
	Name        string
	Tool        fnmatch.Pattern
	Key         []string // of agent, workflow and tool: what has a bucket of its own
	Window      time.Duration
	Limit       Amount
	AmountField string // empty to count calls
	MatchClass  string // the class of model that it is for; empty for any call
	OnExceed    call.Verdict
}

// Read reads the "quotas" of a policy file, and records its problems there.
func Read(list jsonfile.Node) []Quota {
	var quotas []Quota
	named := map[string]bool{}
	for _, n := range list.List() {
		if !n.Object("name", "tool", "key", "window", "limit", "amount_field", "match_class", "on_exceed") {
			continue
		}
		q := read(n)
		if named[q.Name] {
			n.Get("name").Warn("give each quota its own name", "two quotas are named %s, so they can add to one count", jsonfile.Quote(q.Name))
		}
		named[q.Name] = true
		quotas = append(quotas, q)
	}
	return quotas
}

func read(n jsonfile.Node) Quota {
	expect := func(key, otherwise string) jsonfile.Node {
		value := n.Get(key).Optional()
		if !value.Present() {
			n.Assume("add "+strconv.Quote(key), "this quota has no %s, so %s", key, otherwise)
		}
		return value
	}
	tool, _ := expect("tool", "it applies to every tool").Name()
	name, _ := expect("name", "it is named after its tool").Name()
	q := Quota{
		Name:     cmp.Or(name, tool, "*"),
		Tool:     fnmatch.Compile(cmp.Or(tool, "*")),
		Window:   readWindow(expect("window", "one hour is assumed")),
		Limit:    Unlimited,
		OnExceed: readOnExceed(n.Get("on_exceed").Optional()),
	}
	if limit, ok := expect("limit", "it only counts").Number(0, cost.MaxEuros); ok {
		q.Limit = Amount(cost.FromFloat(limit))
	}
	for _, item := range n.Get("key").Optional().List() {
		dimension, _ := item.Choice("quota key", "agent", "workflow", "tool")
		q.Key = append(q.Key, dimension)
	}
	q.AmountField, _ = n.Get("amount_field").Optional().Name()
	q.MatchClass, _ = n.Get("match_class").Optional().Choice("class", cost.Classes()...)
	return q
}

func readOnExceed(n jsonfile.Node) call.Verdict {
	word, ok := n.Text()
	if !ok {
		return call.Ask
	}
	switch choice, known := jsonfile.Choose(word, []string{"ask", "deny"}); {
	case choice == "ask":
		return call.Ask
	case !known:
		n.Assume("use ask or deny", "unknown on_exceed %s, so deny is assumed", jsonfile.Quote(word))
	}
	return call.Deny
}

func readWindow(n jsonfile.Node) time.Duration {
	text, isText := n.Value.(string)
	if !isText {
		seconds, ok := n.Number(0.001, MaxWindow.Seconds())
		if !ok {
			return time.Hour
		}
		return time.Duration(seconds * float64(time.Second))
	}
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	window, err := time.ParseDuration(text)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		window, err = time.ParseDuration(days + "h")
		window = 24 * min(max(window, 0), MaxWindow) // bounded, so that it cannot overflow
	} else if err != nil {
		window, err = time.ParseDuration(text + "s")
	}
	if err != nil || window <= 0 || window > MaxWindow {
		n.Fail(`give seconds, or a time such as "90s", "15m", "1h" or "7d", up to 366 days`, "%s is not a window", jsonfile.Quote(text))
	}
	return window
}
