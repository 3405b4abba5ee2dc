package backlog

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"agentboard/internal/canon"
	"agentboard/internal/mask"
)

const maxAnswer = 256 << 10

//go:embed schemas
var schemaFiles embed.FS

// An Answer is an agent's last word in a run. It succeeds, asks for rework, or gives up.
type Answer struct {
	OK            bool            `json:"ok"`
	Summary       string          `json:"summary"`
	Output        json.RawMessage `json:"output"`
	BlockedReason string          `json:"blocked_reason"`
	Revision      *Revision       `json:"revision_request"`

	// A planner's.
	Criteria []string `json:"acceptance_criteria"`
	Checks   []string `json:"checks"`
	Profile  string   `json:"agent_profile"`
}

// Schema returns the JSON Schema of an agent's answer. It has no conditions at its top,
// which models' APIs refuse; [ParseAnswer] checks those.
func Schema(role Role) []byte {
	data, _ := schemaFiles.ReadFile("schemas/" + string(role) + ".json") // nil for a role with no agent
	return data
}

var schemas = sync.OnceValue(func() map[Role]*jsonschema.Schema {
	compiled, compiler := map[Role]*jsonschema.Schema{}, jsonschema.NewCompiler()
	for _, role := range AgentRoles {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema(role)))
		if err := cmp.Or(err, compiler.AddResource("urn:answer:"+string(role), document)); err != nil {
			panic(err) // the files are compiled in, and a test reads them
		}
		compiled[role] = compiler.MustCompile("urn:answer:" + string(role))
	}
	return compiled
})

// ParseAnswer checks an answer, and masks its secrets. Its error can be shown to the agent for a repair.
func ParseAnswer(role Role, data []byte) (Answer, error) {
	if len(data) == 0 || string(data) == "null" {
		return Answer{}, errors.New("the reply does not end in a JSON answer")
	} else if len(data) > maxAnswer {
		return Answer{}, fmt.Errorf("the answer is longer than %d KiB", maxAnswer>>10)
	}
	value, err := canon.Parse(data)
	if err != nil {
		return Answer{}, fmt.Errorf("the answer is not JSON: %w", err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err == nil {
		err = schemas()[role].Validate(document)
	}
	var a, exact Answer
	if err := cmp.Or(err, json.Unmarshal(canon.AppendStrict(nil, mask.Value(value)), &a), json.Unmarshal(data, &exact)); err != nil {
		_, reasons, _ := strings.Cut(err.Error(), "\n")
		return Answer{}, fmt.Errorf("the answer does not fit its schema: %s", strings.Join(strings.Fields(cmp.Or(reasons, err.Error())), " "))
	}
	// A masked command would be another command, and a masked criterion would count as dropped.
	a.Checks, a.Criteria = exact.Checks, exact.Criteria
	return a, a.settle(role)
}

// settle refuses an answer that says two things.
func (a *Answer) settle(role Role) error {
	if a.Revision != nil {
		if a.Revision.From = string(role); strings.TrimSpace(a.Revision.Summary) == "" && !a.OK {
			a.Revision, a.BlockedReason = nil, cmp.Or(a.BlockedReason, "the "+string(role)+" rejected the work and did not say why")
		}
	}
	var verdict struct {
		Status    string
		Review    []struct{ Result string } `json:"criteria_review"`
		Checklist []struct{ Result string }
	}
	_ = json.Unmarshal(a.Output, &verdict) // it fits the schema, or there is none
	switch want := map[Role]string{Worker: "ready_for_review", Reviewer: "approved", Verifier: "verified"}[role]; {
	case !a.OK && a.Revision == nil && strings.TrimSpace(a.BlockedReason) == "":
		return errors.New("an answer with ok: false needs a blocked_reason or, from a reviewer or verifier, a revision_request")
	case !a.OK:
		return nil
	case a.Revision != nil || a.BlockedReason != "":
		return errors.New("an answer with ok: true has no blocked_reason or revision_request")
	case want != "" && verdict.Status != want:
		return fmt.Errorf("an answer with ok: true needs output.status: %q", want)
	}
	for _, each := range append(verdict.Review, verdict.Checklist...) {
		if each.Result != "pass" {
			return errors.New("an answer with ok: true has no criterion that fails; ask for rework with ok: false")
		}
	}
	return nil
}

// AnswerIn returns the last fenced JSON object of a reply, or the reply if it is one, or nil.
// A reviewer's or verifier's approval must end the reply, since what follows could take it back.
func AnswerIn(role Role, reply string) json.RawMessage {
	const fence = "```"
	if reply = strings.TrimSpace(reply); strings.HasPrefix(reply, "{") && json.Valid([]byte(reply)) {
		return json.RawMessage(reply)
	}
	reply = reply[max(0, len(reply)-2*maxAnswer):]
	for end := len(reply); ; {
		if end = strings.LastIndex(reply[:end], fence+"json"); end < 0 {
			return nil
		}
		// A decoder finds the object's end, even if one of its strings holds a fence.
		body, object := reply[end+len(fence+"json"):], json.RawMessage(nil)
		decoder := json.NewDecoder(strings.NewReader(body))
		var a struct{ OK any }
		if decoder.Decode(&object) != nil || object[0] != '{' || json.Unmarshal(object, &a) != nil {
			continue
		}
		if a.OK == true && (role == Reviewer || role == Verifier) && strings.TrimSpace(body[decoder.InputOffset():]) != fence {
			return nil
		}
		return object
	}
}
