package store

// A copy of a database is written beside its destination under a temporary name, and renamed once it is on disk. A
// program that is killed meanwhile leaves that file behind. So a data folder makes one copy at a time, always under
// the same name, and whoever gets the turn next knows that a file of that name is a leftover.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/token"
)

const (
	unfinishedPrefix = "rollbook-unfinished-"
	journalSuffix    = "-journal" // SQLite keeps one beside a copy that it is writing
)

// leftovers match the unfinished copies of this release, and of earlier ones.
var leftovers = []string{unfinishedPrefix + "*", ".rollbook-[0-9]*", FileName + ".restored"}

// withCopyLock waits for the turn to copy a database, clears its data folder of leftovers, and does some work. The work
// gets the name for an unfinished copy, which is this folder's own, since others may copy to the same place.
func withCopyLock(ctx context.Context, database string, work func(tempName string) error) error {
	dir := filepath.Dir(database)
	lock := lockFile(dir, backupLockName)
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return lockError(dir, err)
	}
	defer lock.Close()
	removeLeftovers(dir)
	removeLeftovers(filepath.Join(dir, backupFolder))
	return work(unfinishedPrefix + token.Hash(database)[:8] + ".tmp")
}

func removeLeftovers(dir string) {
	for _, pattern := range leftovers {
		names, _ := fs.Glob(os.DirFS(dir), pattern)
		for _, name := range names {
			_ = os.Remove(filepath.Join(dir, name)) // or else the next time
		}
	}
}

// writeCopy writes a consistent copy of a database, and syncs it. The caller removes it with [removeCopy].
func writeCopy(ctx context.Context, from, options, to string) error {
	removeCopy(to)
	file, err := os.OpenFile(to, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return source.Cause(err)
	}
	db := connect(from, options, 1)
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	return errors.Join(explain(err), db.Close(), source.Cause(file.Sync()), source.Cause(file.Close()))
}

// removeCopy removes an unfinished copy, if it is there.
func removeCopy(path string) {
	_ = os.Remove(path)
	_ = os.Remove(path + journalSuffix)
}

// rename is [os.Rename] with an error in plain words.
func rename(from, to string) error {
	err := os.Rename(from, to)
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", to, failed.Err)
	}
	return err
}
