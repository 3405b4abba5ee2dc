package store

import (
	"context"
	"database/sql"
)

// A writer is the one connection that changes the database. It keeps each
// statement prepared, since parsing one costs more than running it.
type writer struct {
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
}

// statement returns nil if the text cannot be prepared. Running it unprepared
// then gives the error.
func (w *writer) statement(ctx context.Context, text string) *sql.Stmt {
	statement, ok := w.prepared[text]
	if !ok {
		var err error
		if statement, err = w.conn.PrepareContext(ctx, text); err != nil {
			return nil
		}
		w.prepared[text] = statement
	}
	return statement
}

func (w *writer) ExecContext(ctx context.Context, text string, args ...any) (sql.Result, error) {
	if statement := w.statement(ctx, text); statement != nil {
		return statement.ExecContext(ctx, args...)
	}
	return w.conn.ExecContext(ctx, text, args...)
}

func (w *writer) QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	if statement := w.statement(ctx, text); statement != nil {
		return statement.QueryContext(ctx, args...)
	}
	return w.conn.QueryContext(ctx, text, args...)
}

func (w *writer) QueryRowContext(ctx context.Context, text string, args ...any) *sql.Row {
	if statement := w.statement(ctx, text); statement != nil {
		return statement.QueryRowContext(ctx, args...)
	}
	return w.conn.QueryRowContext(ctx, text, args...)
}

// close only returns the connection to the pool, whose own Close reports errors.
func (w *writer) close() {
	for _, statement := range w.prepared {
		_ = statement.Close()
	}
	_ = w.conn.Close()
}
