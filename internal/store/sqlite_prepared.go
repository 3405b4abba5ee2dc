package store

import (
	"context"
	"database/sql"
	"strings"
)

// A preparer is a connection that keeps each statement prepared,
// since parsing one costs more than running it.
type preparer struct {
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	// failed refuses all changes but a rollback, as PostgreSQL does. On a full disk SQLite gives
	// up the transaction by itself, and would commit each further statement on its own.
	failed error
}

// statement returns nil if the text cannot be prepared. Running it unprepared
// then gives the error.
func (w *preparer) statement(ctx context.Context, text string) *sql.Stmt {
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

func (w *preparer) ExecContext(ctx context.Context, text string, args ...any) (result sql.Result, _ error) {
	if w.failed != nil && !strings.HasPrefix(text, "ROLLBACK") {
		return nil, w.failed
	}
	if statement := w.statement(ctx, text); statement != nil {
		result, w.failed = statement.ExecContext(ctx, args...)
	} else {
		result, w.failed = w.conn.ExecContext(ctx, text, args...)
	}
	return result, w.failed
}

func (w *preparer) QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	if statement := w.statement(ctx, text); statement != nil {
		return statement.QueryContext(ctx, args...)
	}
	return w.conn.QueryContext(ctx, text, args...)
}

func (w *preparer) QueryRowContext(ctx context.Context, text string, args ...any) *sql.Row {
	if statement := w.statement(ctx, text); statement != nil {
		return statement.QueryRowContext(ctx, args...)
	}
	return w.conn.QueryRowContext(ctx, text, args...)
}

// close only returns the connection to the pool, whose own Close reports errors.
func (w *preparer) close() {
	for _, statement := range w.prepared {
		_ = statement.Close()
	}
	_ = w.conn.Close()
}
