package backlog

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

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
// An approval must have a result for each of the criteria.
func ParseAnswer(role Role, data []byte, criteria ...string) (Answer, error) {
	if len(data) == 0 || string(data) == "null" {
		return Answer{}, errors.New("the reply does not end in a JSON answer")
	} else if len(data) > maxAnswer {
		return Answer{}, fmt.Errorf("the answer is longer than %d KiB; shorten it, and put long text in a file", maxAnswer>>10)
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
	if err := a.settle(role); err != nil || !a.OK {
		return a, err
	}
	return a, covers(role, verdictIn(exact.Output), criteria)
}

// A verdict is the part of an output that judges.
type verdict struct {
	Status    string
	Review    []judgement `json:"criteria_review"`
	Checklist []judgement
}

type judgement struct{ Criterion, Result string }

func verdictIn(output json.RawMessage) (v verdict) {
	_ = json.Unmarshal(output, &v) // it fits the schema, or there is none
	return v
}

var numbered = regexp.MustCompile(`^\s*#?(\d+)(?:[.):]\s|[.):]?$)`)

// covers refuses an approval that leaves out a criterion. One is named by its words, or by its number in the brief.
func covers(role Role, v verdict, criteria []string) error {
	list := map[Role]string{Reviewer: "criteria_review", Verifier: "checklist"}[role]
	if list == "" {
		return nil
	}
	words := make([]string, len(criteria))
	for i, criterion := range criteria {
		words[i] = wordsOf(criterion)
	}
	judged := map[string]bool{}
	for _, each := range slices.Concat(v.Review, v.Checklist) {
		named := wordsOf(each.Criterion)
		if found := numbered.FindStringSubmatch(each.Criterion); found != nil && !slices.Contains(words, named) {
			if n, _ := strconv.Atoi(found[1]); n >= 1 && n <= len(words) {
				named = words[n-1]
			}
		}
		judged[named] = true
	}
	var missing []string
	for i := range criteria {
		if !judged[words[i]] {
			missing = append(missing, strconv.Itoa(i+1))
		}
	}
	if missing != nil {
		return fmt.Errorf("an answer with ok: true needs a result for each acceptance criterion in output.%s, and has none for number %s; "+
			`start each entry's criterion with its number, as in "%s. ..."`, list, strings.Join(missing, ", "), missing[0])
	}
	return nil
}

// wordsOf leaves out what a model changes when it quotes: case, spacing, quotation marks and a full stop.
func wordsOf(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(strings.TrimRight(text, ". \n")), func(r rune) bool {
		return unicode.IsSpace(r) || r == '`' || unicode.Is(unicode.Quotation_Mark, r)
	}), " ")
}

// settle refuses an answer that says two things.
func (a *Answer) settle(role Role) error {
	if a.Revision != nil {
		if a.Revision.From = string(role); strings.TrimSpace(a.Revision.Summary) == "" && !a.OK {
			a.Revision, a.BlockedReason = nil, cmp.Or(a.BlockedReason, "the "+string(role)+" rejected the work and did not say why")
		}
	}
	verdict := verdictIn(a.Output)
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
