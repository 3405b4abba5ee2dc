package flow

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// An answer is usable: it fits its question.
type answer struct {
	value      any // a float64, or a choice's label
	confidence float64
	likelihood float64 // that the model gives to being right, for calibration
}

func answersIn(body []byte) (answers map[string]json.RawMessage) {
	var reply map[string]json.RawMessage
	if json.Unmarshal(body, &reply) != nil || json.Unmarshal(reply["answers"], &answers) != nil {
		return nil
	}
	return answers
}

// readAnswers returns an answer to every question, or none.
func readAnswers(reply Reply, questions map[string]Question) (map[string]answer, error) {
	if reply.Status/100 != 2 {
		return nil, fmt.Errorf("the backend answered %d", reply.Status)
	}
	given, answers := answersIn(reply.Body), make(map[string]answer, len(questions))
	for _, name := range slices.Sorted(maps.Keys(questions)) {
		var fields map[string]any
		if json.Unmarshal(given[name], &fields) != nil || fields == nil {
			return nil, fmt.Errorf("the backend's reply has no answer to %s", name)
		}
		a, err := questions[name].read(fields)
		if err != nil {
			return nil, fmt.Errorf("the answer to %s %w", name, err)
		}
		answers[name] = a
	}
	return answers, nil
}

func (q Question) read(fields map[string]any) (a answer, _ error) {
	if kind := fields["type"]; kind != nil && kind != any(q.Type) {
		return a, fmt.Errorf("is not a %s", q.Type)
	}
	confidence, hasConfidence := within(fields["confidence"], 1)
	if !hasConfidence && (q.Type != Noul || fields["confidence"] != nil) {
		return a, errors.New("has no confidence from 0 to 1")
	}
	a = answer{fields[q.Type], confidence, confidence}
	if q.Type == Choice {
		label, _ := a.value.(string)
		if !slices.Contains(q.labels(), label) {
			return a, errors.New("is none of its labels")
		}
		probabilities, _ := fields["probabilities"].(map[string]any)
		if p, ok := within(probabilities[label], 1); ok {
			a.likelihood = p
		}
		return a, nil
	}
	number, ok := within(a.value, q.top())
	if !ok {
		return a, fmt.Errorf("is not a number from 0 to %g", q.top())
	}
	if q.Type == Noul {
		if a.likelihood = max(number, 1-number); !hasConfidence {
			a.confidence = 1 - entropy(number)
		}
	}
	return a, nil
}

func within(value any, top float64) (float64, bool) {
	number, ok := value.(float64)
	return number, ok && number >= 0 && number <= top
}

// entropy is that of a coin, in bits.
func entropy(p float64) float64 {
	if p == 0 || p == 1 {
		return 0
	}
	return min(1, -p*math.Log2(p)-(1-p)*math.Log2(1-p))
}
