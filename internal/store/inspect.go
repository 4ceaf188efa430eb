package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/rollbook/rollbook/internal/refusal"
)

// newestVersion gives the version of the database that this program writes.
func newestVersion() int {
	files, _ := migrations.ReadDir("migrations")
	return len(files)
}

// The faults that a person can do something about.
var (
	ErrDamaged = refusal.NewFault("the file is damaged, or is no Rollbook database, and has been left as it was; " +
		"rollbook restore brings a backup back")
	ErrNewer    = refusal.NewFault("a newer Rollbook made it, and it has been left as it was; use that Rollbook")
	ErrDiskFull = refusal.NewFault("the disk is full, or is failing; make room on it, and try again")
	ErrReadOnly = refusal.NewFault("the data folder is read-only; make it writable, or name another with --data")
	ErrInUse    = refusal.NewFault("another program is using the database; stop it, or try again when it has finished")
)

// explain puts SQLite's errors in plain words. It leaves any other as it is.
func explain(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch cause.Code() & 0xff { // the higher bits only add detail
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return ErrDamaged
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return ErrDiskFull
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return ErrReadOnly
	case sqlite3.SQLITE_BUSY:
		return ErrInUse
	}
	return err
}

// While a database is open, SQLite keeps its write-ahead log, and an index of that, in files beside it.
const (
	logSuffix      = "-wal"
	logIndexSuffix = "-shm"
)

// Two ways to open a database without changing it. The second makes no files beside it, but takes no locks and reads no
// log, so it is only for a database that nobody has open.
const (
	readOnly  = "mode=ro"
	immutable = "mode=ro&immutable=1"
)

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func hasLog(path string) bool { return fileExists(path + logSuffix) }

// inspect reads a whole database without changing it, and gives its version: 0 if there is none yet.
func inspect(ctx context.Context, path string) (int, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err != nil {
		return 0, errors.Unwrap(err)
	}
	_ = file.Close()
	if hasLog(path) {
		return inspectAs(ctx, path, readOnly)
	}
	version, err := inspectAs(ctx, path, immutable)
	if err != nil && hasLog(path) { // another program opened it meanwhile, so what was read may have been half written
		return inspectAs(ctx, path, readOnly)
	}
	return version, err
}

func inspectAs(ctx context.Context, path, options string) (int, error) {
	db := connect(path, options, 1)
	defer db.Close()

	var hasTables, isOurs bool
	err := db.QueryRowContext(ctx, `
		SELECT count(*) > 0, count(*) FILTER (WHERE name = 'goose_db_version') > 0
		FROM sqlite_schema`).Scan(&hasTables, &isOurs)
	if err != nil {
		return 0, explain(err)
	}

	version := 0
	if isOurs {
		err := db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
		if err != nil {
			return 0, explain(err)
		}
	}
	if version > newestVersion() {
		return 0, fmt.Errorf("%w (it is in format %d, and this one reads %d)", ErrNewer, version, newestVersion())
	}

	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return 0, explain(err)
	}
	if verdict != "ok" || hasTables && !isOurs {
		return 0, ErrDamaged
	}
	return version, nil
}

// wasEmptied reports if a database that once had something to back up has been cut to nothing. SQLite would take the
// empty file for a new database.
func wasEmptied(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() > 0 {
		return false
	}
	backups, _ := os.ReadDir(filepath.Join(filepath.Dir(path), backupFolder))
	return len(backups) > 0
}
