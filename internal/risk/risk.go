// Package risk puts the gate's questions to the hub: tool.risk about a call
// ([Assessor]), and agent.stop about the end of a turn ([StopCheck]).
//
// Whatever is sent has its secrets masked, and whatever comes back is doubted.
// A failure of tool.risk asks a person; one of agent.stop lets the agent stop.
package risk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"agentboard/internal/builtin"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/mask"
	"agentboard/internal/roster"
)

// A Reply is a capability's answer.
type Reply struct {
	Decision  json.RawMessage
	Abstained bool
	Path      []call.RiskStep
	TraceID   string
	// Trouble is why the last model that a flow asked gave no usable answer, if it gave none.
	Trouble string
}

// A Caller calls a capability at an agent's expense.
type Caller func(ctx context.Context, who roster.Identity, capability string, input *canon.Object) (Reply, error)

// Bounds on what a provider's answer can add to the log.
const (
	reasonWidth      = 300
	nameWidth        = 60
	maxProbabilities = 32
)

// An Assessor asks tool.risk about calls.
type Assessor struct{ Call Caller }

// Assess returns the worst that tool.risk finds in any piece of a call.
func (a Assessor) Assess(ctx context.Context, who roster.Identity, c call.Call) call.Risk {
	if size := len(canon.AppendStrict(nil, c.Input)); size > maxInput {
		return call.Unrated(fmt.Sprintf("the input has %d KiB, and a model is shown at most %d", (size+1023)>>10, maxInput>>10))
	}
	start, masked := time.Now(), mask.Value(c.Input)
	all := pieces(masked)
	risks := make([]call.Risk, len(all))
	var asking sync.WaitGroup
	for i, piece := range all[1:] {
		asking.Go(func() { risks[i+1] = a.ask(ctx, who, inputWith(c, piece)) })
	}
	risks[0] = a.ask(ctx, who, inputWith(c, all[0]))
	asking.Wait()

	worst := slices.MinFunc(append(risks, unseen(c, masked, len(all) > 1)...), func(a, b call.Risk) int {
		_, pa := a.Highest()
		_, pb := b.Highest()
		return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), cmp.Compare(pb, pa))
	})
	if worst.ElapsedMillis = time.Since(start).Milliseconds(); len(all) > 1 {
		worst.Pieces = len(all)
	}
	return worst
}

// unseen returns the risks of a shell command that masking or cutting keeps from the flow.
func unseen(c call.Call, masked canon.Value, cut bool) (risks []call.Risk) {
	command, _ := c.Command()
	shown, _ := call.Call{Tool: c.Tool, Input: masked}.Command()
	if shown == command && !cut {
		return nil
	}
	if slices.Contains(builtin.Hazards(command, c.Cwd), builtin.RunsDownload) {
		risks = append(risks, call.Risk{Verdict: call.Ask, Source: call.ByStaticRule, Reason: "it runs a download that nobody has read"})
	}
	if len(builtin.Parts(shown, c.Cwd)) < len(builtin.Parts(command, c.Cwd)) {
		risks = append(risks, call.Unrated("masking a secret hides some of the command from the model"))
	}
	return risks
}

func (a Assessor) ask(ctx context.Context, who roster.Identity, input *canon.Object) call.Risk {
	reply, err := a.Call(ctx, who, "tool.risk", input)
	risk := call.Risk{Verdict: call.Pass, Source: "abstain", Reason: "it has no opinion"}
	if err == nil && !reply.Abstained {
		risk, err = read(reply.Decision)
	}
	if err != nil {
		risk = call.Unrated(mask.Clip(err.Error(), reasonWidth))
	} else if risk.Source == call.ByFailure && reply.Trouble != "" {
		risk.Reason = mask.Clip(risk.Reason+": "+reply.Trouble, reasonWidth)
	}
	risk.Path, risk.TraceID = reply.Path, reply.TraceID
	return risk
}

var verdicts = map[string]call.Verdict{"allow": call.Allow, "ask": call.Ask, "deny": call.Deny, "passthrough": call.Pass}

// read checks a decision itself, since a user's manifest may have a looser schema.
func read(decision json.RawMessage) (call.Risk, error) {
	value, _ := canon.Parse(decision) // what is no object has no verdict either
	fields, _ := value.(*canon.Object)
	verdict, ok := verdicts[fields.GetString("verdict")]
	if !ok {
		return call.Risk{}, errors.New("the decision has no verdict of allow, ask or deny")
	}
	risk := call.Risk{
		Verdict: verdict, Source: mask.Clip(fields.GetString("source"), nameWidth),
		Reason: mask.Clip(cmp.Or(fields.GetString("reason"), "it gives no reason"), reasonWidth),
	}
	given, _ := fields.Get("probabilities").(*canon.Object)
	for name, value := range given.All() {
		if p, ok := probability(value); ok && len(risk.Probabilities) < maxProbabilities {
			if risk.Probabilities == nil {
				risk.Probabilities = make(map[string]float64)
			}
			risk.Probabilities[mask.Clip(name, nameWidth)] = p
		}
	}
	return risk, nil
}

func probability(value canon.Value) (float64, bool) {
	p, ok := value.(float64)
	if whole, isWhole := canon.Int64(value); isWhole && !ok {
		p, ok = float64(whole), true
	}
	return p, ok && p >= 0 && p <= 1
}
