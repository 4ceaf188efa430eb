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
	return withCopyLock(ctx, s.path, func(tempName string) error { return s.copyTo(ctx, tempName, to) })
}

// copyTo writes a backup. The caller has the turn to copy.
func (s *Store) copyTo(ctx context.Context, tempName, to string) error {
	temp := filepath.Join(filepath.Dir(to), tempName)
	defer removeCopy(temp)
	if err := writeCopy(ctx, s.path, "", temp); err != nil {
		return fmt.Errorf("cannot write %s: %w", to, err)
	}
	return rename(temp, to)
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
		SELECT EXISTS (SELECT 1 FROM saves) OR EXISTS (SELECT 1 FROM books)
			OR EXISTS (SELECT 1 FROM tables WHERE seq > 0)`)
	if err != nil || !used {
		return err
	}
	return withCopyLock(ctx, s.path, func(tempName string) error {
		today := backupPath(s.path, dailyPrefix+now.Format(time.DateOnly))
		if fileExists(today) {
			return nil
		}
		if err := s.copyTo(ctx, tempName, today); err != nil {
			return err
		}
		return removeOldBackups(filepath.Dir(today))
	})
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
	noServer, err := LockServer(ctx, dir) // nor can one start meanwhile
	if err != nil {
		return "", fmt.Errorf("cannot restore %s: %w", from, err)
	}
	defer noServer.Unlock()
	options := immutable
	if hasLog(from) {
		options = readOnly
	}
	err = withCopyLock(ctx, path, func(tempName string) error {
		temp := filepath.Join(filepath.Dir(path), tempName)
		defer removeCopy(temp)
		if err := writeCopy(ctx, from, options, temp); err != nil {
			return err
		}
		kept, err = replaceDatabase(ctx, path, temp)
		return err
	})
	if err != nil {
		return "", fmt.Errorf("cannot restore %s: %w", from, err)
	}
	return kept, nil
}

// replaceDatabase moves a database among the backups, if there is one, and another into its place.
func replaceDatabase(ctx context.Context, path, replacement string) (kept string, err error) {
	if fileExists(path) {
		if inUse(context.WithoutCancel(ctx), path) { // a check that was cut short would say no
			return "", ErrInUse
		}
		kept = backupPath(path, "before-restore-"+timestamp())
		if err := rename(path, kept); err != nil {
			return "", err
		}
		_ = os.Rename(path+logSuffix, kept+logSuffix) // it may have none
	}
	// A log that stayed behind would be played into the restored database.
	_ = os.Remove(path + logSuffix)
	_ = os.Remove(path + logIndexSuffix)
	return kept, rename(replacement, path)
}

// checkBackup gives an error unless a file is a sound database that this program can read.
func checkBackup(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return errors.New("it is a folder; name a backup's file, which ends in .db")
	}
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
