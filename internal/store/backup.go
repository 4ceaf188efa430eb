package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Backup writes the whole database to one file, or nothing. Others can go on writing meanwhile.
func (s *Store) Backup(ctx context.Context, to string) error {
	return copyDatabase(ctx, s.path, "", to)
}

// copyDatabase writes a consistent copy beside its destination, and renames it once it is safely on disk.
func copyDatabase(ctx context.Context, from, options, to string) error {
	temp, err := os.CreateTemp(filepath.Dir(to), ".rollbook-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", to, errors.Unwrap(err))
	}
	defer os.Remove(temp.Name())
	db := connect(from, options, 1)
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, temp.Name())
	err = errors.Join(explain(err), db.Close(), temp.Sync(), temp.Close())
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", to, err)
	}
	if err := os.Rename(temp.Name(), to); err != nil {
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

// timestamp gives the time, for a file's name.
func timestamp() string { return time.Now().Format("2006-01-02-150405.000") }

// The automatic backups that are kept: the last few, and the first of each of the last few months.
const (
	keptDays   = 7
	keptMonths = 12
)

// A daily backup is named for its date, as in daily-2026-01-31.db.
const dailyPrefix = "daily-"

// BackUpDaily makes that day's backup, if there is none and there is anything to keep. Then it thins out the old ones.
func (s *Store) BackUpDaily(ctx context.Context, now time.Time) error {
	used, err := one(ctx, s, plain[bool], `
		SELECT EXISTS (SELECT 1 FROM saves) OR EXISTS (SELECT 1 FROM tables) OR EXISTS (SELECT 1 FROM books)`)
	if err != nil || !used {
		return err
	}
	today := backupPath(s.path, dailyPrefix+now.Format(time.DateOnly))
	if fileExists(today) {
		return nil
	}
	if err := s.Backup(ctx, today); err != nil {
		return err
	}
	return removeOldBackups(filepath.Dir(today))
}

// removeOldBackups removes the daily backups in a folder that are not among those that are kept.
func removeOldBackups(dir string) error {
	names, _ := fs.Glob(os.DirFS(dir), dailyPrefix+"????-??-??.db") // oldest first
	month := func(name string) string { return name[:len(dailyPrefix+"2006-01")] }
	var failures []error
	months := 0
	for i, name := range slices.Backward(names) {
		firstOfMonth := i == 0 || month(names[i-1]) != month(name)
		recent := i >= len(names)-keptDays
		if firstOfMonth && months < keptMonths {
			months++
		} else if !recent {
			failures = append(failures, os.Remove(filepath.Join(dir, name)))
		}
	}
	return errors.Join(failures...)
}

// Restore puts a backup in place of a data folder's database. It gives the path at which the old one is kept, if there
// was one.
func Restore(ctx context.Context, dir, from string) (kept string, err error) {
	if err := checkBackup(ctx, from); err != nil {
		return "", fmt.Errorf("cannot restore %s: %w", from, err)
	}
	path, err := makeDataFolder(dir)
	if err != nil {
		return "", err
	}
	options := immutable
	if hasLog(from) {
		options = readOnly
	}
	restored := path + ".restored"
	defer os.Remove(restored)
	if err := copyDatabase(ctx, from, options, restored); err != nil {
		return "", err
	}
	if fileExists(path) {
		if inUse(ctx, path) {
			return "", fmt.Errorf("cannot restore %s: %w", from, ErrInUse)
		}
		kept = backupPath(path, "before-restore-"+timestamp())
		if err := os.Rename(path, kept); err != nil {
			return "", err
		}
		_ = os.Rename(path+logSuffix, kept+logSuffix) // it may have none
	}
	// A log that stayed behind would be played into the restored database.
	_ = os.Remove(path + logSuffix)
	_ = os.Remove(path + logIndexSuffix)
	return kept, os.Rename(restored, path)
}

// checkBackup gives an error unless a file is a sound database that this program can read.
func checkBackup(ctx context.Context, path string) error {
	version, err := inspect(ctx, path)
	isEmpty := err == nil && version == 0
	if isEmpty || errors.Is(err, ErrDamaged) {
		return errors.New("it is missing or damaged, or is no Rollbook backup")
	}
	return err
}

// inUse tries for a lock that SQLite refuses while anyone has the database open.
func inUse(ctx context.Context, path string) bool {
	db := connect(path, "_pragma=locking_mode(EXCLUSIVE)", 1)
	defer db.Close()
	_, err := db.ExecContext(ctx, `PRAGMA busy_timeout = 0; BEGIN EXCLUSIVE; COMMIT`)
	return errors.Is(explain(err), ErrInUse)
}
