// Package store keeps everything in one SQLite file, which the server and the terminal can have open at once.
// Migrations are only ever appended.
package store

import (
	"context"
	"database/sql"
	"embed"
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
	path, err := makeDataFolder(dir)
	if err != nil {
		return nil, err
	}
	version, err := inspect(ctx, path)
	if wasEmptied(path) {
		err = ErrDamaged
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	s := &Store{
		path:    path,
		writer:  connect(path, writerOptions, 1),
		readers: connect(path, readerOptions, 4),
	}
	if err := s.prepare(ctx, version); err != nil {
		err = fmt.Errorf("cannot open %s: %w", path, explain(err))
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// makeDataFolder makes a data folder if need be, and gives its database's path.
func makeDataFolder(dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot make the data folder %s: %w; name another with --data", dir, errors.Unwrap(err))
	}
	return filepath.Abs(filepath.Join(dir, FileName))
}

const (
	writerOptions = "_txlock=immediate" + // wait for the lock at the start of a transaction, not fail halfway
		"&_pragma=journal_mode(WAL)" + // readers and the writer do not block one another
		"&_pragma=synchronous(FULL)" + // a commit survives a power cut
		"&_pragma=foreign_keys(ON)"
	readerOptions = "_pragma=query_only(ON)"
)

// connect gives a pool of connections. It does not touch the file: any fault shows at the first query.
func connect(path, options string, connections int) *sql.DB {
	path, _ = filepath.Abs(path)
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), // a Windows path has no slash of its own
		RawQuery: "_pragma=busy_timeout(10000)&" + options,
	}
	db, _ := sql.Open("sqlite", address.String()) // it fails only for an unknown driver
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// prepare brings a database of some version up to date, after a backup if it is an older one.
func (s *Store) prepare(ctx context.Context, version int) error {
	if version > 0 && version < newestVersion() {
		name := fmt.Sprintf("before-format-%d-%s", newestVersion(), timestamp())
		if err := s.Backup(ctx, backupPath(s.path, name)); err != nil {
			return err
		}
	}
	if err := s.migrate(ctx); err != nil {
		return err
	}
	// A read-only file opens with no error, so try a write that changes nothing.
	return s.exec(ctx, `DELETE FROM host_tokens WHERE false`)
}

func (s *Store) migrate(ctx context.Context) error {
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files)
	if err != nil {
		return err
	}
	// Two programs that start together both try. The one that loses tries again, and finds the work done.
	for try := range 5 {
		_, err = provider.Up(ctx)
		if err == nil {
			return nil
		}
		time.Sleep(time.Duration(try) * 30 * time.Millisecond)
	}
	return err
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }
