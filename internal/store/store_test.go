package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/refusal"
)

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func keep(t *testing.T, s *Store, owner, id string, size int) error {
	save := reader.Save{ID: id, Owner: owner, Version: 1, Head: 1}
	return s.Keep(t.Context(), save, &reader.Step{No: 1}, []byte(`"`+strings.Repeat("a", size)+`"`))
}

func names(dir string) []string {
	list, _ := fs.Glob(os.DirFS(dir), "*")
	return list
}

func TestADamagedOrNewerDatabaseIsNamedAndLeftUntouched(t *testing.T) {
	change := func(query string) func(string, []byte) []byte {
		return func(path string, _ []byte) []byte {
			db := connect(path, "", 1)
			_, _ = db.ExecContext(t.Context(), query)
			_ = db.Close()
			data, _ := os.ReadFile(path)
			return data
		}
	}
	for name, c := range map[string]struct {
		harm func(path string, data []byte) []byte
		want error
	}{
		"no database": {func(string, []byte) []byte { return []byte(strings.Repeat("Dear diary. ", 99)) }, ErrDamaged},
		"cut short":   {func(_ string, data []byte) []byte { return data[:len(data)/2] }, ErrDamaged},
		"a hole":      {func(_ string, data []byte) []byte { clear(data[len(data)-9000:][:4096]); return data }, ErrDamaged},
		"another's":   {change(`DROP TABLE goose_db_version`), ErrDamaged},
		"newer":       {change(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`), ErrNewer},
	} {
		dir := t.TempDir()
		s, path := open(t, dir), filepath.Join(dir, FileName)
		_, _ = keep(t, s, Host, "a", 100_000), s.Close()
		data, _ := os.ReadFile(path)
		data = c.harm(path, data)
		_ = os.WriteFile(path, data, 0o600)
		_, err := Open(t.Context(), dir)
		if after, _ := os.ReadFile(path); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) || !bytes.Equal(after, data) || len(names(dir)) != 1 {
			t.Errorf("%s: got %v, and %v", name, err, names(dir))
		}
		if _, err := Restore(t.Context(), t.TempDir(), path); err == nil {
			t.Errorf("%s was restored", name)
		}
		backup := filepath.Join(t.TempDir(), "b.db")
		_ = open(t, t.TempDir()).Backup(t.Context(), backup)
		kept, err := Restore(t.Context(), dir, backup)
		if old, _ := os.ReadFile(kept); err != nil || !bytes.Equal(old, data) {
			t.Errorf("%s: restoring over it gave %v, or did not keep it", name, err)
		}
		open(t, dir)
	}
}

func TestABackupIsMadeBeforeAMigration(t *testing.T) {
	dir := t.TempDir()
	db := connect(filepath.Join(dir, FileName), "", 1)
	files, _ := fs.Sub(migrations, "migrations")
	provider, _ := goose.NewProvider(goose.DialectSQLite3, db, files)
	_, _ = provider.UpTo(t.Context(), 2)
	_, _ = db.ExecContext(t.Context(), `INSERT INTO saves VALUES ('a', 'guest', 1, '{}'); INSERT INTO steps VALUES ('a', 1, 0, '{}', '{"a":1}')`)
	_ = db.Close()
	usage, _ := open(t, dir).GuestUsage(t.Context())
	open(t, dir)
	backups := names(filepath.Join(dir, "backups"))
	if len(backups) != 1 || usage != (Usage{1, 9}) {
		t.Fatalf("got %v and %v", backups, usage)
	}
	if version, err := inspect(t.Context(), filepath.Join(dir, "backups", backups[0])); version != 2 {
		t.Errorf("the backup is in format %d: %v", version, err)
	}
}

func TestDailyBackupsKeepAWeekAndAYearOfMonths(t *testing.T) {
	dir := t.TempDir()
	s, day := open(t, dir), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	if _ = s.BackUpDaily(t.Context(), day); names(filepath.Join(dir, "backups")) != nil {
		t.Error("an empty database was backed up")
	}
	_ = keep(t, s, Host, "a", 1)
	for i := range 45 {
		if err := s.BackUpDaily(t.Context(), day.AddDate(0, 0, 10*i)); err != nil {
			t.Fatal(err)
		}
	}
	got := strings.NewReplacer("daily-202", "", ".db", "").Replace(strings.Join(names(filepath.Join(dir, "backups")), " "))
	if got != "6-04-01 6-05-01 6-06-10 6-07-10 6-08-09 6-09-08 6-10-08 6-11-07 6-12-07 7-01-06 7-01-16 7-01-26 7-02-05 7-02-15 7-02-25 7-03-07 7-03-17" {
		t.Error(got)
	}
	_, _ = s.Close(), os.Truncate(filepath.Join(dir, FileName), 0)
	if _, err := Open(t.Context(), dir); !errors.Is(err, ErrDamaged) {
		t.Errorf("an emptied database with backups gives %v", err)
	}
}

func TestGuestsCannotFillTheDisk(t *testing.T) {
	s := open(t, t.TempDir())
	refused := func(err error, want string) {
		t.Helper()
		if _, ok := refusal.As(err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for i := range guestSaves {
		if err := keep(t, s, "ann", fmt.Sprint(i), 1); err != nil {
			t.Fatal(err)
		}
	}
	refused(keep(t, s, "ann", "more", 1), "delete one")
	_ = s.exec(t.Context(), `INSERT INTO saves VALUES ('big', 'bob', 1, '{}', ?)`, guestBytes)
	refused(keep(t, s, "bob", "more", 1), "delete one")
	_ = s.exec(t.Context(), `UPDATE saves SET size = ? WHERE id = 'big'`, guestsBytes)
	refused(keep(t, s, "a stranger", "more", 1), "ask the host")
	if err := errors.Join(keep(t, s, Host, "mine", 1), s.DeleteGuestSaves(t.Context()), keep(t, s, "a stranger", "more", 1)); err != nil {
		t.Error(err)
	}
	if saves, _ := s.Saves(t.Context(), Host); len(saves) != 1 {
		t.Errorf("the host has %d saves", len(saves))
	}
}
