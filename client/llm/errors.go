package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// ErrRefused says that a model or its filter would not answer. That is paid for,
// so the response that comes with it has its usage.
var ErrRefused = errors.New("the model refused to answer")

// An APIError is a provider's refusal of a request, after any retries.
type APIError struct {
	Status  int // of HTTP, such as 429 for a rate limit
	Message string
}

func (e *APIError) Error() string { return fmt.Sprintf("status %d: %s", e.Status, e.Message) }

// errNotSetUp is the only error that leads to a simulation.
var errNotSetUp = errors.New("not set up")

var errNoAnswer = errors.New("the reply holds no answer; check the provider's address")

// apiError finds the message in any provider's error, or in a gateway's plain text.
func apiError(status int, body []byte) *APIError {
	var nested struct{ Error struct{ Message string } }
	var flat struct{ Error string }
	_, _ = json.Unmarshal(body, &nested), json.Unmarshal(body, &flat) // at most one fits
	message := cmp.Or(nested.Error.Message, flat.Error, strings.TrimSpace(string(body)), http.StatusText(status))
	return &APIError{status, fmt.Sprintf("%.1000s", message)}
}
