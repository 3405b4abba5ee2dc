package backlog

import (
	"errors"
	"fmt"
)

// The kinds of refusal. An error that is one of them has a message of its own.
var (
	ErrInvalid   = errors.New("invalid input")
	ErrNotFound  = errors.New("not found")
	ErrForbidden = errors.New("only an operator may do that")
	ErrConflict  = errors.New("not in this state")
)

type refusal struct {
	kind error
	text string
}

func (r refusal) Error() string { return r.text }
func (r refusal) Unwrap() error { return r.kind }

// Refuse returns an error of a kind.
func Refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}

func invalid(format string, args ...any) error { return Refuse(ErrInvalid, format, args...) }
