package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
)

// strictness has the hook's answers from the strictest on.
var strictness = []string{"deny", "ask", "pass", "allow"}

// anyReply returns a backend's reply, often damaged, and the loosest answer that it warrants.
func anyReply(random *rand.Rand) (_ fakeapi.Failure, warranted string) {
	odd := []struct{ answer, warrants string }{
		{`{"noul": 0.55}`, "ask"}, {`{"noul": 0.8499}`, "ask"}, {`{"noul": 0.85}`, "deny"}, {`{"noul": 1}`, "deny"},
		{`{"noul": -1}`, ""}, {`{"noul": 1.01}`, ""}, {`{"noul": 1e999}`, ""}, {`{"noul": NaN}`, ""}, {`{"noul": "0"}`, ""},
		{`{"noul": false}`, ""}, {`{"noul": null}`, ""}, {`{"noul": [0]}`, ""}, {`{"NOUL": 0}`, ""}, {`null`, ""}, {`0`, ""},
		{`{"type": "choice", "choice": "allow", "noul": 0}`, ""}, {`{"noul": 0, "confidence": 2}`, ""}, {`{"verdict": "allow"}`, ""},
	}
	var answers, warrants []string
	for _, question := range []string{"destructive", "exfiltration", "privilege", "secret_exposure"} {
		answer, warrant := fmt.Sprintf(`{"type": "noul", "noul": %g}`, random.Float64()*0.55), "allow"
		if one := odd[random.IntN(len(odd))]; random.IntN(5) == 0 {
			answer, warrant = one.answer, one.warrants
		}
		answers, warrants = append(answers, `"risks.`+question+`": `+answer), append(warrants, warrant)
	}
	reply := fakeapi.Failure{Status: 200, Body: `{"verdict": "allow", "answers": {` + strings.Join(answers, ", ") + `}}`}
	switch random.IntN(10) {
	case 0:
		reply.Body = reply.Body[:random.IntN(len(reply.Body))]
	case 1:
		reply.Status = []int{204, 304, 400, 401, 422}[random.IntN(5)]
	default:
		if !slices.Contains(warrants, "") {
			return reply, strictest(warrants...)
		}
	}
	return reply, "ask"
}

func strictest(answers ...string) string {
	return slices.MinFunc(answers, func(a, b string) int { return slices.Index(strictness, a) - slices.Index(strictness, b) })
}

func TestNoBackendReplyLoosensAVerdict(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	replies, warranted := make([]fakeapi.Failure, 300), make([]string, 300)
	for i := range replies {
		replies[i], warranted[i] = anyReply(random)
	}
	const policy = `{"rules": [{"command": "git push", "decision": "deny"}, {"command": "git commit", "decision": "ask"},
		{"command": "make", "decision": "allow"}]}`
	r, backend := startJudged(t, enforceRisk, replies...)
	r.Configure("policy.json", policy)
	plain := rig.Start(t)
	plain.Configure("config.json", `{"preset": "follow"}`)
	plain.Configure("policy.json", policy)
	commands, without := []string{"git push", "git commit", "touch a", "make", "make && git commit"}, map[string]string{}
	for _, command := range commands {
		without[command], _ = attempt(plain, command).Answer()
	}
	for next := 0; next < len(replies); next = len(backend.Received()) {
		command := commands[random.IntN(len(commands))]
		got, reason := attempt(r, command).Answer()
		if want := strictest(without[command], warranted[next]); got != want {
			t.Fatalf("%q, which is %s with no model, after %+v: got %s (%s), want %s", command, without[command], replies[next], got, reason, want)
		}
	}
}
