package server

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"path/filepath"
	"strconv"

	"agentboard/internal/canon"
	"agentboard/internal/wire"
)

// maxName bounds the ids and names that become keys in the store.
const maxName = 1024

// A body is a request's JSON object. Its getters return a zero value for a
// field that is absent or wrong, and err says what was wrong first.
type body struct {
	*canon.Object
	err error
}

var errTooLarge = refuse(http.StatusRequestEntityTooLarge, "%v", wire.ErrTooLarge)

func readBody(r *http.Request) *body {
	if r.ContentLength > wire.MaxInput {
		return &body{err: errTooLarge}
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, wire.MaxInput+1))
	switch data = bytes.TrimPrefix(data, []byte("\uFEFF")); {
	case err != nil:
		return &body{err: refuse(http.StatusBadRequest, "the body cannot be read: %v", err)}
	case len(data) > wire.MaxInput:
		return &body{err: errTooLarge}
	case len(bytes.TrimSpace(data)) == 0:
		return new(body)
	}
	value, err := canon.Parse(data)
	if err != nil {
		return &body{err: refuse(http.StatusBadRequest, "the body is not valid JSON: %v", err)}
	}
	object, ok := value.(*canon.Object)
	if !ok {
		return &body{err: refuse(http.StatusBadRequest, "the body is %s; send a JSON object", canon.Kind(value))}
	}
	return &body{Object: object}
}

func (b *body) reject(format string, args ...any) {
	if b.err == nil {
		b.err = refuse(http.StatusBadRequest, format, args...)
	}
}

func (b *body) mistyped(key, want string) {
	b.reject("%s is %s; send %s", key, canon.Kind(b.Get(key)), want)
}

func (b *body) text(key string) string {
	text, ok := b.Get(key).(string)
	if !ok && !canon.Falsy(b.Get(key)) {
		b.mistyped(key, "a string")
	}
	return text
}

// name reads a short text. Q Agent Board's clients may send a number for one.
func (b *body) name(key string) string {
	switch value := b.Get(key).(type) {
	case canon.Int, float64:
		if !canon.Falsy(value) {
			b.Set(key, canon.Text(value))
		}
	}
	name := b.text(key)
	if len(name) > maxName {
		b.reject("%s is longer than %d bytes", key, maxName)
	}
	return name
}

// names reads a list of short texts.
func (b *body) names(key string) []string {
	items, ok := b.Get(key).([]canon.Value)
	names := make([]string, len(items))
	for i, item := range items {
		names[i], _ = item.(string)
		ok = ok && names[i] != "" && len(names[i]) <= maxName
	}
	if !ok && b.Get(key) != nil {
		b.reject("%s must be a list of strings, each of 1 to %d bytes", key, maxName)
	}
	return names
}

// object reads the first of the keys that holds anything. It is never nil.
func (b *body) object(keys ...string) *canon.Object {
	for _, key := range keys {
		if canon.Falsy(b.Get(key)) {
			continue
		}
		if object, ok := b.Get(key).(*canon.Object); ok {
			return object
		}
		b.mistyped(key, "an object")
	}
	return new(canon.Object)
}

// maxCount is far above any real count, and far below where sums overflow.
const maxCount = 1e12

func (b *body) count(key string, absent int64) int64 {
	if b.Get(key) == nil {
		return absent
	}
	n, ok := canon.Int64(b.Get(key))
	if !ok || n < 0 || n > maxCount {
		b.reject("%s must be a number from 0 to %d", key, int64(maxCount))
	}
	return n
}

func (b *body) flag(key string) bool {
	value, ok := b.Get(key).(bool)
	if !ok {
		b.mistyped(key, "true or false")
	}
	return value
}

func (b *body) option(key string) bool { return b.Get(key) != nil && b.flag(key) }

func (b *body) required(key string) string {
	name := b.name(key)
	if name == "" {
		b.reject("%s is missing", key)
	}
	return name
}

// folder reads an optional absolute path.
func (b *body) folder(key string) string {
	path := b.text(key)
	if path != "" && !filepath.IsAbs(path) {
		b.reject("%s must be an absolute path", key)
	}
	return path
}

// within reads a nested object, whose mistakes are the body's.
func (b *body) within(object *canon.Object, read func(*body)) {
	inner := &body{Object: object}
	read(inner)
	b.err = cmp.Or(b.err, inner.err)
}

// number reads one above 0, which may be sent as a string, and reports whether it is in range.
func (b *body) number(key string, most float64) (float64, bool) {
	n, err := strconv.ParseFloat(canon.Text(b.Get(key)), 64)
	return n, err == nil && n > 0 && n <= most
}

func (b *body) positive(key string, most float64) float64 {
	n, ok := b.number(key, most)
	if !ok {
		b.reject("%s must be a number above 0 and up to %.0f", key, most)
	}
	return n
}
