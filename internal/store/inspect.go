package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// newest gives the version of the database that this program writes.
func newest() int {
	files, _ := migrations.ReadDir("migrations")
	return len(files)
}

// The faults that a person can do something about.
var (
	ErrDamaged  = errors.New("it is damaged, or is no Rollbook database, and has been left as it was; rollbook restore brings a backup back")
	ErrNewer    = errors.New("a newer Rollbook made it, and it has been left as it was; use that Rollbook")
	ErrDiskFull = errors.New("the disk is full, or is failing; make room on it, and try again")
	ErrReadOnly = errors.New("the data folder is read-only; make it writable, or name another with --data")
	ErrInUse    = errors.New("another program is using the database; stop it, or try again when it has finished")
)

// explain puts SQLite's errors, and the system's, in plain words.
func explain(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch cause.Code() & 0xff {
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

// inspect reads a whole database without changing it, and gives its version: 0 if there is none yet.
func inspect(ctx context.Context, path string) (version int, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, errors.Unwrap(err)
	}
	_ = file.Close()
	// With no log beside it, nobody has it open. Reading it as immutable then leaves no files behind.
	_, noLog := os.Stat(path + "-wal")
	if noLog != nil {
		if version, err = inspectAs(ctx, path, "mode=ro&immutable=1"); err == nil {
			return version, nil
		}
		if _, noLog = os.Stat(path + "-wal"); noLog != nil {
			return 0, err
		}
	}
	return inspectAs(ctx, path, "mode=ro")
}

func inspectAs(ctx context.Context, path, options string) (int, error) {
	db := connect(path, options, 1)
	defer db.Close()
	var tables, ours int
	var verdict string
	var version sql.NullInt64
	err := db.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE name = 'goose_db_version') FROM sqlite_schema`).Scan(&tables, &ours)
	if err == nil && ours > 0 {
		err = db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version)
	}
	if err == nil && int(version.Int64) > newest() {
		return 0, fmt.Errorf("%w (it is in format %d, and this one reads %d)", ErrNewer, version.Int64, newest())
	} else if err == nil {
		err = db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict)
	}
	if err == nil && (verdict != "ok" || tables > 0 && ours == 0) {
		err = ErrDamaged
	}
	return int(version.Int64), explain(err)
}

// emptied reports if a database that once had something to back up has been cut to nothing.
func emptied(path string) bool {
	info, err := os.Stat(path)
	backups, _ := os.ReadDir(filepath.Join(filepath.Dir(path), backupFolder))
	return err == nil && info.Size() == 0 && len(backups) > 0
}
