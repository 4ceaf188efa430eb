package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Backup writes the whole database to one file, or nothing. Others can go on writing meanwhile.
func (s *Store) Backup(ctx context.Context, to string) error {
	return copyDatabase(ctx, s.path, "", to)
}

func copyDatabase(ctx context.Context, from, options, to string) error {
	temp, err := os.CreateTemp(filepath.Dir(to), ".rollbook-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", to, errors.Unwrap(err))
	}
	defer os.Remove(temp.Name())
	db := connect(from, options, 1)
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, temp.Name())
	if err = errors.Join(explain(err), db.Close(), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), to)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", to, err)
	}
	return nil
}

const backupFolder = "backups"

// backupPath makes the folder of backups beside a database, and gives a file's path in it.
func backupPath(database, name string) string {
	dir := filepath.Join(filepath.Dir(database), backupFolder)
	_ = os.Mkdir(dir, 0o700) // writing there says if it failed
	return filepath.Join(dir, name+".db")
}

const moment = "2006-01-02-150405.000"

// The automatic backups that are kept: the last few, and the first of each of the last few months.
const (
	keptDays   = 7
	keptMonths = 12
)

// BackUpDaily makes that day's backup, if there is none and there is anything to keep. Then it thins out the old ones.
func (s *Store) BackUpDaily(ctx context.Context, now time.Time) error {
	used, err := one(ctx, s, plain[bool], `SELECT EXISTS (SELECT 1 FROM saves) OR EXISTS (SELECT 1 FROM tables) OR EXISTS (SELECT 1 FROM books)`)
	if err != nil || !used {
		return err
	}
	const prefix = "daily-"
	today := backupPath(s.path, prefix+now.Format(time.DateOnly))
	if _, err := os.Stat(today); err == nil {
		return nil
	}
	if err := s.Backup(ctx, today); err != nil {
		return err
	}
	names, _ := fs.Glob(os.DirFS(filepath.Dir(today)), prefix+"????-??-??.db")
	months := 0
	for i, name := range slices.Backward(names) {
		if first := i == 0 || !strings.HasPrefix(names[i-1], name[:len(prefix+"2006-01")]); first && months < keptMonths {
			months++
		} else if i < len(names)-keptDays {
			err = errors.Join(err, os.Remove(filepath.Join(filepath.Dir(today), name)))
		}
	}
	return err
}

// Restore puts a backup in place of a data folder's database. It gives the path at which the old one is kept, if there was one.
func Restore(ctx context.Context, dir, from string) (kept string, err error) {
	version, err := inspect(ctx, from)
	if errors.Is(err, ErrDamaged) || err == nil && version == 0 {
		err = errors.New("it is missing or damaged, or is no Rollbook backup")
	}
	if err != nil {
		return "", fmt.Errorf("cannot restore %s: %w", from, err)
	}
	path, err := place(dir)
	if err != nil {
		return "", err
	}
	fresh, options := path+".restored", "mode=ro"
	if _, err := os.Stat(from + "-wal"); err != nil {
		options += "&immutable=1"
	}
	defer os.Remove(fresh)
	if err := copyDatabase(ctx, from, options, fresh); err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err == nil {
		if inUse(ctx, path) {
			return "", fmt.Errorf("cannot restore %s: %w", from, ErrInUse)
		}
		kept = backupPath(path, "before-restore-"+time.Now().Format(moment))
		if err := os.Rename(path, kept); err != nil {
			return "", err
		}
	}
	// A log that stayed behind would be played into the restored database.
	if kept == "" || os.Rename(path+"-wal", kept+"-wal") != nil {
		_ = os.Remove(path + "-wal")
	}
	_ = os.Remove(path + "-shm")
	return kept, os.Rename(fresh, path)
}

// inUse tries for a lock that SQLite refuses while anyone has the database open.
func inUse(ctx context.Context, path string) bool {
	db := connect(path, "_pragma=locking_mode(EXCLUSIVE)", 1)
	defer db.Close()
	_, err := db.ExecContext(ctx, `PRAGMA busy_timeout = 0; BEGIN EXCLUSIVE; COMMIT`)
	return errors.Is(explain(err), ErrInUse)
}
