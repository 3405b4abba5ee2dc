package systemone

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"agentboard/internal/mask"
	"agentboard/internal/settings"
)

const (
	modelWidth   = 100
	messageWidth = 300
)

// An object is JSON whose members stay as they came. It is nil for anything else.
type object map[string]json.RawMessage

func readObject(data []byte) (o object) {
	if json.Unmarshal(data, &o) != nil {
		return nil
	}
	return o
}

func (o object) text(key string) (text string) {
	_ = json.Unmarshal(o[key], &text) // what is no string is ""
	return text
}

func (o object) set(key string, value any) { o[key] = encode(value) }

func encode(value any) []byte {
	data, _ := json.Marshal(value) // it is made of strings and of what was read as JSON
	return data
}

type request object

func readRequest(body []byte) request { return request(readObject(body)) }
func (r request) model() string       { return object(r).text("model") }
func (r request) questions() int      { return len(readObject(r["questions"])) }

// shown makes a model's name, which a client chooses, fit for an event.
func shown(model string) string { return cmp.Or(mask.Clip(model, modelWidth), "?") }

// ShownModel returns the model's name for an event: "?" if the request had none.
func (r Reply) ShownModel() string { return shown(r.Model) }

func isOpenRouter(b settings.Backend) bool {
	return strings.HasSuffix(b.URL+b.Path, "/api/alpha/decisions") || strings.HasSuffix(b.URL+b.Path, "/api/v1/systemone")
}

// rewritten returns the request for another model. OpenRouter wants both of a noul's criteria.
func (r request) rewritten(model string, bothCriteria bool) []byte {
	sent := maps.Clone(object(r))
	sent.set("model", model)
	if questions := readObject(r["questions"]); bothCriteria && questions != nil {
		for name, text := range questions {
			if question := readObject(text); question.text("type") == "noul" {
				criteria := object{"true": encode("Yes"), "false": encode("No")}
				for key, given := range readObject(question["criteria"]) {
					if string(given) != "null" {
						criteria[key] = given
					}
				}
				question.set("criteria", criteria)
				questions.set(name, question)
			}
		}
		sent.set("questions", questions)
	}
	return encode(sent)
}

// refusal words a reply that is not 2xx.
func (c Call) refusal(r Reply) error {
	text := fmt.Sprintf("the backend %s answered %d", r.Backend, r.Status)
	body := readObject(r.Body)
	if message := cmp.Or(messageOf(body["detail"]), messageOf(body["error"]), body.text("message")); message != "" {
		text += ": " + mask.Clip(message, messageWidth)
	}
	switch keyEnv := c.Config.Backends[r.Backend].KeyEnv; {
	case r.Status == http.StatusUnauthorized && keyEnv == "":
		text += " (give it an api_key_env)"
	case r.Status == http.StatusUnauthorized:
		text += " (check the key in " + keyEnv + ")"
	case r.Status == http.StatusNotFound:
		text += " (check its path and the model; Ollama must be 0.35.0 or later)"
	case r.Status/100 == 3:
		text += " (redirects are not followed; correct its url)"
	}
	if id := r.Header.Get(RequestIDHeader); id != "" {
		text += "; request " + mask.Clip(id, modelWidth)
	}
	return errors.New(text)
}

// TypeSafe's own headers.
const (
	RequestIDHeader = "X-Typesafe-Request-Id"       // names a call for its support
	ImagesHeader    = "Typesafe-Danger-Zone-Images" // opts in to images in a request
)

// messageOf reads an error as text (Ollama), an object (OpenRouter) or a list (TypeSafe's 422).
func messageOf(value json.RawMessage) string {
	var list []json.RawMessage
	if json.Unmarshal(value, &list) == nil && len(list) > 0 {
		value = list[0]
	}
	o := readObject(value)
	return cmp.Or(object{"": value}.text(""), o.text("message"), o.text("msg"), o.text("error_type"), o.text("code"))
}
