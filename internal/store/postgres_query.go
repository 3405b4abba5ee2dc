package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A pgQuerier puts the store's statements as PostgreSQL takes them.
type pgQuerier struct {
	q        querier
	deadline context.Context // of a transaction that writes
}

func (p pgQuerier) ExecContext(ctx context.Context, text string, args ...any) (sql.Result, error) {
	return p.q.ExecContext(cmp.Or(p.deadline, ctx), numbered(text), plain(args)...)
}

func (p pgQuerier) QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	return p.q.QueryContext(cmp.Or(p.deadline, ctx), numbered(text), plain(args)...)
}

func (p pgQuerier) QueryRowContext(ctx context.Context, text string, args ...any) *sql.Row {
	return p.q.QueryRowContext(cmp.Or(p.deadline, ctx), numbered(text), plain(args)...)
}

var (
	placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\?\d*`) })
	statements  sync.Map // as written, to as numbered
)

// numbered turns ? and ?1 into $1. No statement has a question mark in quotes.
func numbered(text string) string {
	if known, ok := statements.Load(text); ok {
		return known.(string)
	}
	n := 0
	result := placeholder().ReplaceAllStringFunc(text, func(mark string) string {
		n++
		return "$" + cmp.Or(mark[1:], strconv.Itoa(n))
	})
	statements.Store(text, result)
	return result
}

// plain converts arguments as for SQLite. Left to itself, pgx would use their String methods.
func plain(args []any) []any {
	converted := make([]any, len(args))
	for i, arg := range args {
		value, err := driver.DefaultParameterConverter.ConvertValue(arg)
		if text, ok := value.(string); ok {
			value = escape(text)
		}
		if converted[i] = value; err != nil {
			converted[i] = arg // the driver says what is wrong with it
		}
	}
	return converted
}

// escapeMark and two hex digits stand for a byte that PostgreSQL takes in no text:
// a NUL, or one that is not UTF-8. Unicode sets this code point aside for such uses.
const escapeMark = "\uFDD0"

func escape(text string) string {
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") && !strings.Contains(text, escapeMark) {
		return text
	}
	var escaped []byte
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r != 0 && (r != utf8.RuneError || size > 1) && text[:size] != escapeMark {
			escaped = append(escaped, text[:size]...)
		} else {
			for _, b := range []byte(text[:size]) {
				escaped = fmt.Appendf(escaped, "%s%02x", escapeMark, b)
			}
		}
		text = text[size:]
	}
	return string(escaped)
}

func unescape(text string) string {
	pieces := strings.Split(text, escapeMark)
	for i, piece := range pieces[1:] {
		if b, err := strconv.ParseUint(piece[:min(2, len(piece))], 16, 8); err == nil && len(piece) >= 2 {
			pieces[i+1] = string([]byte{byte(b)}) + piece[2:]
		}
	}
	return strings.Join(pieces, "")
}

// unescapeAll restores the texts among a row's fields.
func unescapeAll(fields []any) {
	for _, field := range fields {
		if raw, ok := field.(*sql.RawBytes); ok && bytes.Contains(*raw, []byte(escapeMark)) {
			*raw = sql.RawBytes(unescape(string(*raw)))
		} else if v := reflect.Indirect(reflect.ValueOf(field)); v.Kind() == reflect.String && strings.Contains(v.String(), escapeMark) {
			v.SetString(unescape(v.String()))
		}
	}
}
