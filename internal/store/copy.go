package store

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"
)

// CopyInto copies a SQLite database into an empty PostgreSQL one, all or nothing, and
// returns how many rows each table has there. older are the entries that have left the
// chain for archives, and key is the one that signs it.
func (s *Store) CopyInto(to *Store, older iter.Seq2[Archived, error], key string) (counts map[string]int64, _ error) {
	ctx := context.Background()
	conn, err := to.pg.session(ctx, "BEGIN; SELECT FROM turn FOR UPDATE")
	if err != nil {
		return nil, err
	}
	defer hangUp(conn) // which rolls back
	counts = map[string]int64{}
	err = s.View(func(r Reader) error {
		tables, err := values[string](r, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
		for _, table := range tables {
			if err == nil {
				err = checkEmpty(ctx, conn, table)
			}
		}
		for _, table := range tables {
			if err == nil {
				counts[table], err = copyTable(ctx, r, conn, table)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	next, stop := iter.Pull2(older)
	defer stop()
	restored, err := conn.CopyFrom(ctx, pgx.Identifier{"audit"}, []string{"seq", "hash", "sid", "notable", "line"}, pgx.CopyFromFunc(func() ([]any, error) {
		if e, err, more := next(); more {
			return plain([]any{e.Seq, e.Hash, e.Sid, e.Notable, e.Line}), err
		}
		return nil, nil
	}))
	if counts["audit"] += restored; err == nil && key != "" {
		_, err = conn.Exec(ctx, "INSERT INTO signing_key (pair) VALUES ($1)", key)
	}
	if err == nil {
		_, err = conn.Exec(ctx, "UPDATE turn SET standing = standing + 1; ANALYZE audit; COMMIT")
	}
	return counts, err
}

// An Archived is an entry of the chain that is no longer in the database.
type Archived struct {
	Seq             int64
	Hash, Sid, Line string
	Notable         bool
}

// startWithARow are the tables that a new database has one row in.
var startWithARow = []string{"totals", "forgotten"}

func checkEmpty(ctx context.Context, conn *pgx.Conn, table string) error {
	var used bool
	if err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+table+")").Scan(&used); err != nil {
		return err
	} else if used && !slices.Contains(startWithARow, table) {
		return fmt.Errorf("the database is in use already (its table %s has rows); copy into an empty one", table)
	}
	return nil
}

func copyTable(ctx context.Context, from Reader, to *pgx.Conn, table string) (int64, error) {
	// What triggers keep is copied as it is.
	if _, err := to.Exec(ctx, fmt.Sprintf("DELETE FROM %s; ALTER TABLE %[1]s DISABLE TRIGGER USER", table)); err != nil {
		return 0, err
	}
	flags, err := values[string](from, "SELECT name FROM pragma_table_info(?) WHERE type = 'BOOLEAN'", table)
	if err != nil {
		return 0, err
	}
	rows, err := from.q.QueryContext(ctx, "SELECT * FROM "+table)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, _ := rows.Columns() // fails only once they are closed
	fields := make([]any, len(columns))
	for i, name := range columns {
		if fields[i] = new(any); slices.Contains(flags, name) {
			fields[i] = new(bool)
		}
	}
	count, err := to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		err := rows.Scan(fields...)
		return plain(fields), err
	}))
	if err == nil {
		_, err = to.Exec(ctx, "ALTER TABLE "+table+" ENABLE TRIGGER USER")
	}
	if err != nil {
		return 0, fmt.Errorf("copy the table %s: %w", table, err)
	}
	return count, nil
}
