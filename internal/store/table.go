package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

// A Reader asks the database questions.
type Reader struct{ q querier }

// Statements take no context: each is short, and a change must not be cut off
// because the client that asked for it has gone.
func (r Reader) exec(statement string, args ...any) error {
	_, err := r.q.ExecContext(context.Background(), statement, args...)
	return err
}

func (r Reader) row(query string, args ...any) *sql.Row {
	return r.q.QueryRowContext(context.Background(), query, args...)
}

// scan reads a row that may hold text.
func (r Reader) scan(row interface{ Scan(...any) error }, fields ...any) error {
	err := row.Scan(fields...)
	if _, escaped := r.q.(pgQuerier); escaped {
		unescapeAll(fields)
	}
	return err
}

// scalar returns a query's one value, or the zero value if it has no rows.
func scalar[T any](r Reader, query string, args ...any) (T, error) {
	var value T
	err := r.scan(r.row(query, args...), &value)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return value, err
}

// values returns a query's one column.
func values[T any](r Reader, query string, args ...any) (found []T, _ error) {
	rows, err := (&table[T]{columns: func(value *T) []column { return []column{{field: value}} }}).list(r, query, args...)
	for _, value := range rows {
		found = append(found, *value)
	}
	return found, err
}

// A column pairs a column's name with the field that holds it.
type column struct {
	name  string
	field any // a pointer
}

// A table maps rows to a struct. Its first fixed columns, starting with the
// key, never change after the insert; leaving them out of updates spares
// their indexes.
type table[T any] struct {
	columns                    func(*T) []column
	fixed                      int
	selectSQL, insert, updates string
	onConflict                 string
}

func newTable[T any](name string, fixed int, columns func(*T) []column) *table[T] {
	var names []string
	for _, c := range columns(new(T)) {
		names = append(names, c.name)
	}
	all := strings.Join(names, ", ")
	var replacements []string
	for _, name := range names[fixed:] {
		replacements = append(replacements, name+" = excluded."+name)
	}
	return &table[T]{
		columns:    columns,
		fixed:      fixed,
		selectSQL:  "SELECT " + all + " FROM " + name + " ",
		insert:     "INSERT INTO " + name + " (" + all + ") VALUES (?" + strings.Repeat(", ?", len(names)-1) + ")",
		updates:    "UPDATE " + name + " SET " + strings.Join(names[fixed:], " = ?, ") + " = ? WHERE " + names[0] + " = ?",
		onConflict: " ON CONFLICT (" + names[0] + ") DO UPDATE SET " + strings.Join(replacements, ", "),
	}
}

func (t *table[T]) fields(row *T) []any {
	columns := t.columns(row)
	fields := make([]any, len(columns), len(columns)+1)
	for i, c := range columns {
		fields[i] = c.field
	}
	return fields
}

func (t *table[T]) add(tx *Tx, row *T) error { return tx.exec(t.insert, t.fields(row)...) }

// put adds a row, or updates the one with its key.
func (t *table[T]) put(tx *Tx, row *T) error { return tx.exec(t.insert+t.onConflict, t.fields(row)...) }

func (t *table[T]) update(tx *Tx, row *T) error {
	fields := t.fields(row)
	return tx.exec(t.updates, append(fields[t.fixed:], fields[0])...)
}

func (t *table[T]) list(r Reader, clauses string, args ...any) ([]*T, error) {
	rows, err := r.q.QueryContext(context.Background(), t.selectSQL+clauses, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []*T
	for rows.Next() {
		row := new(T)
		if err := r.scan(rows, t.fields(row)...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

// first returns nil if there is no such row.
func (t *table[T]) first(r Reader, clauses string, args ...any) (*T, error) {
	found, err := t.list(r, clauses, args...)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// containing returns a pattern for LIKE with the escape character !. It is in
// lower case as far as LOWER goes, which is ASCII.
func containing(text string) string {
	text = strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToLower(r)
		}
		return r
	}, text)
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(text) + "%"
}
