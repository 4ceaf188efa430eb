// Package store keeps everything in one SQLite file, which the server and the terminal can have open at once.
// Migrations are only ever appended.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// FileName is the database's name in the data folder.
const FileName = "rollbook.db"

//go:embed migrations
var migrations embed.FS

// ErrNotFound is the answer for anything that is not stored.
var ErrNotFound = table.ErrNotFound

// A Store is an open database.
type Store struct {
	// SQLite takes one writer at a time. One connection makes the others queue here, in order, and not poll there.
	writer  *sql.DB
	readers *sql.DB
	path    string
}

// Open opens the database in a data folder, and makes both if need be. One that is damaged or too new is not touched.
func Open(ctx context.Context, dir string) (*Store, error) {
	path, err := place(dir)
	if err != nil {
		return nil, err
	}
	version, err := inspect(ctx, path)
	if emptied(path) {
		err = ErrDamaged
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	s := &Store{
		path:    path,
		writer:  connect(path, "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)", 1),
		readers: connect(path, "_pragma=query_only(ON)", 4),
	}
	if version > 0 && version < newest() {
		err = s.Backup(ctx, backupPath(path, fmt.Sprintf("before-format-%d-%s", newest(), time.Now().Format(moment))))
	}
	if err == nil {
		err = s.migrate(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, explain(err)), s.Close())
	}
	return s, nil
}

// place makes a data folder, and gives its database's path.
func place(dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot make the data folder %s: %w; name another with --data", dir, errors.Unwrap(err))
	}
	return filepath.Abs(filepath.Join(dir, FileName))
}

func connect(path, options string, connections int) *sql.DB {
	path, _ = filepath.Abs(path) // opening it says if that failed
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=busy_timeout(10000)&" + options}
	db, _ := sql.Open("sqlite", address.String()) // it fails only for an unknown driver
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func (s *Store) migrate(ctx context.Context) error {
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files)
	if err != nil {
		return err
	}
	// Two programs that start together both try, and the one that loses finds the work done.
	for try := range 5 {
		if _, err = provider.Up(ctx); err == nil {
			// A file that can only be read opens without a word, and would fail at the first step.
			return s.exec(ctx, `DELETE FROM host_tokens WHERE false`)
		}
		time.Sleep(time.Duration(try) * 30 * time.Millisecond)
	}
	return err
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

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

func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, query, args...)
		return err
	})
}

// all reads every row of a query. columns gives the places in a T that a row fills.
func all[T any](ctx context.Context, s *Store, columns func(*T) []any, query string, args ...any) (list []T, err error) {
	rows, err := s.readers.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, explain(err)
	}
	defer rows.Close()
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
func one[T any](ctx context.Context, s *Store, columns func(*T) []any, query string, args ...any) (row T, err error) {
	err = s.readers.QueryRowContext(ctx, query, args...).Scan(columns(&row)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return row, explain(err)
}

func plain[T any](row *T) []any   { return []any{row} }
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
