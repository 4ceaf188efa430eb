package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
)

// write runs a transaction. It is on disk when write returns nil.
func (s *Store) write(ctx context.Context, do func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return explain(err)
	}
	if err := do(tx); err != nil {
		_ = tx.Rollback() // the first error says more
		return explain(err)
	}
	return explain(tx.Commit())
}

// exec runs a statement as a transaction of its own.
func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, query, args...)
		return err
	})
}

// changeRow runs a statement, and gives ifNone if that changed no row.
func changeRow(ctx context.Context, tx *sql.Tx, ifNone error, query string, args ...any) error {
	result, err := tx.ExecContext(ctx, query, args...)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err != nil {
		return err
	}
	if changed == 0 {
		return ifNone
	}
	return nil
}

// all reads every row of a query. columns gives the places in a T that a row fills.
func all[T any](ctx context.Context, s *Store, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.readers.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, explain(err)
	}
	return scanAll(rows, columns)
}

// scanAll reads some rows, and closes them.
func scanAll[T any](rows *sql.Rows, columns func(*T) []any) ([]T, error) {
	defer rows.Close()
	var list []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		list = append(list, row)
	}
	return list, explain(rows.Err())
}

// one reads the first row of a query, or gives ErrNotFound.
func one[T any](ctx context.Context, s *Store, columns func(*T) []any, query string, args ...any) (T, error) {
	var row T
	err := s.readers.QueryRowContext(ctx, query, args...).Scan(columns(&row)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return row, explain(err)
}

// plain is the columns of a row that is one value.
func plain[T any](row *T) []any { return []any{row} }

// decoded is the columns of a row that is one value, stored as JSON.
func decoded[T any](row *T) []any { return []any{asJSON{row}} }

// asJSON stores a value, or reads one, as a JSON column.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	data, err := json.Marshal(j.value)
	return string(data), err
}

func (j asJSON) Scan(column any) error {
	text, _ := column.(string)
	return json.Unmarshal([]byte(text), j.value)
}
