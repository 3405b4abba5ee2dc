package flow

import (
	"encoding/json"
	"errors"
	"fmt"
)

// ErrNotRecorded ends a run, and never takes an error port: a gap in a cassette is not a backend's failure.
var ErrNotRecorded = errors.New("no reply is recorded")

// A Cassette stands in for the models. Under a node's name it holds a whole
// reply, {status, body}. Under a question's name it holds {answer, confidence},
// which replaces that answer in the reply.
type Cassette map[string]json.RawMessage

type recording struct {
	Status     int             `json:"status,omitempty"`
	Body       json.RawMessage `json:"body,omitempty"`
	Answer     json.RawMessage `json:"answer,omitempty"`
	Confidence json.RawMessage `json:"confidence,omitempty"`
}

// Record keeps a reply. A backend that gave none leaves nothing to keep.
func (c Cassette) Record(q Query, r Reply) {
	if r.Status == 0 {
		return
	}
	body := json.RawMessage(r.Body)
	if !json.Valid(body) {
		body = encode(string(r.Body))
	}
	c[q.Node] = encode(recording{Status: r.Status, Body: body})
}

// Replay answers a query.
func (c Cassette) Replay(q Query) (Reply, error) {
	whole, err := c.read(q.Node)
	if err != nil {
		return Reply{}, err
	}
	answers, missing := map[string]any{}, ""
	for name, question := range q.Questions {
		switch one, err := c.read(name); {
		case err != nil:
			return Reply{}, err
		case one.Answer != nil:
			answers[name] = map[string]any{"type": question.Type, question.Type: one.Answer, "confidence": one.Confidence}
		case missing == "" || name < missing:
			missing = name
		}
	}
	switch {
	case missing != "" && whole.Status == 0:
		return Reply{}, fmt.Errorf("%w for %s", ErrNotRecorded, missing)
	case len(answers) == 0, missing != "" && whole.Status/100 != 2:
		return Reply{Status: whole.Status, Body: whole.Body}, nil
	}
	for name, answer := range answersIn(whole.Body) {
		if answers[name] == nil {
			answers[name] = answer
		}
	}
	return Reply{Status: 200, Body: encode(map[string]any{"answers": answers})}, nil
}

func (c Cassette) read(name string) (r recording, _ error) {
	if c[name] != nil && json.Unmarshal(c[name], &r) != nil {
		return r, fmt.Errorf("%w for %s that is {answer, confidence} or {status, body}", ErrNotRecorded, name)
	}
	return r, nil
}

func encode(value any) []byte {
	data, _ := json.Marshal(value) // it was read from JSON or YAML
	return data
}
