package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestAServerThatIsStoppingIsWaitedForAndNotOpened(t *testing.T) {
	dir := t.TempDir()
	first, err := LockServer(t.Context(), dir)
	must(t, err)
	info := ServerInfo{Own: "http://localhost:1"}
	must(t, first.Publish(info))
	_, err = LockServer(t.Context(), dir)
	if served, ok := errors.AsType[*ServedError](err); !ok || served.ServerInfo != info {
		t.Fatalf("a second server got %v", err)
	}

	first.Withdraw()
	time.AfterFunc(3*lockRetry, first.Unlock)
	second, err := LockServer(t.Context(), dir)
	must(t, err)
	second.Unlock()
}

func TestTheNextBackupClearsWhatAKilledOneLeft(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	backups := filepath.Join(dir, backupFolder)
	s := open(t, dir)
	must(t, keep(t, s, Host, "a", 1))
	day := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	must(t, s.BackUpDaily(t.Context(), day))

	const anotherFolders = unfinishedPrefix + "0.tmp" // which may be in the making
	must(t, withCopyLock(t.Context(), s.path, func(tempName string) error {
		for _, path := range []string{
			filepath.Join(backups, tempName),
			filepath.Join(backups, ".rollbook-123-journal"),
			filepath.Join(elsewhere, tempName),
			filepath.Join(elsewhere, tempName+journalSuffix),
			filepath.Join(elsewhere, anotherFolders),
		} {
			must(t, os.WriteFile(path, []byte("half"), 0o600))
		}
		// Until that copy ends, no other starts, and none of its files is touched.
		impatient, cancel := context.WithTimeout(t.Context(), 3*lockRetry)
		defer cancel()
		if s.BackUpDaily(impatient, day) == nil || !slices.Contains(fileNames(backups), tempName) {
			t.Error("a second copy did not wait")
		}
		return nil
	}))

	must(t, s.BackUpDaily(t.Context(), day))
	must(t, s.Backup(t.Context(), filepath.Join(elsewhere, "b.db")))
	want := []string{"daily-2026-01-01.db", "b.db", anotherFolders}
	if diff := cmp.Diff(want, append(fileNames(backups), fileNames(elsewhere)...)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
