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

	"github.com/google/go-cmp/cmp"
	"github.com/pressly/goose/v3"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/refusal"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// keep stores a new save whose state has about the given size.
func keep(t *testing.T, s *Store, owner, id string, size int) error {
	save := reader.Save{ID: id, Owner: owner, Version: 1, Head: 1}
	return s.Keep(t.Context(), save, &reader.Step{No: 1}, []byte(`"`+strings.Repeat("a", size)+`"`))
}

func fileNames(dir string) []string {
	list, _ := fs.Glob(os.DirFS(dir), "*")
	return list
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// runSQL changes a database file behind the store's back.
func runSQL(t *testing.T, path, query string) {
	t.Helper()
	db := connect(path, "", 1)
	_, err := db.ExecContext(t.Context(), query)
	must(t, err)
	must(t, db.Close())
}

var spoiledDatabases = []struct {
	name  string
	spoil func(t *testing.T, path string)
	want  error
}{
	{"no database", func(t *testing.T, path string) {
		must(t, os.WriteFile(path, []byte(strings.Repeat("Dear diary. ", 99)), 0o600))
	}, ErrDamaged},
	{"cut short", func(t *testing.T, path string) {
		must(t, os.Truncate(path, int64(len(readFile(t, path))/2)))
	}, ErrDamaged},
	{"a hole", func(t *testing.T, path string) {
		data := readFile(t, path)
		start := len(data) - 9000
		clear(data[start : start+4096])
		must(t, os.WriteFile(path, data, 0o600))
	}, ErrDamaged},
	{"another program's", func(t *testing.T, path string) {
		runSQL(t, path, `DROP TABLE goose_db_version`)
	}, ErrDamaged},
	{"newer", func(t *testing.T, path string) {
		runSQL(t, path, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	}, ErrNewer},
}

func TestADamagedOrNewerDatabaseIsNamedAndLeftUntouched(t *testing.T) {
	for _, c := range spoiledDatabases {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, FileName)
			s := open(t, dir)
			must(t, keep(t, s, Host, "a", 100_000))
			must(t, s.Close())
			c.spoil(t, path)
			spoiled := readFile(t, path)

			_, err := Open(t.Context(), dir)
			if !errors.Is(err, c.want) {
				t.Fatalf("got %v, want %v", err, c.want)
			}
			if !strings.Contains(err.Error(), path) {
				t.Errorf("the error does not name the file: %v", err)
			}
			if !bytes.Equal(readFile(t, path), spoiled) {
				t.Error("the file was changed")
			}
			if diff := cmp.Diff([]string{FileName}, fileNames(dir)); diff != "" {
				t.Errorf("the folder's files, -want +got:\n%s", diff)
			}
			if _, err := Restore(t.Context(), t.TempDir(), path); err == nil {
				t.Error("it was accepted as a backup")
			}

			backup := filepath.Join(t.TempDir(), "b.db")
			must(t, open(t, t.TempDir()).Backup(t.Context(), backup))
			displaced, err := Restore(t.Context(), dir, backup)
			must(t, err)
			if !bytes.Equal(readFile(t, displaced), spoiled) {
				t.Error("restoring a backup over it did not keep it")
			}
			open(t, dir)
		})
	}
}

func TestABackupIsMadeBeforeAMigration(t *testing.T) {
	const oldVersion = 2
	dir := t.TempDir()
	path := filepath.Join(dir, FileName)
	db := connect(path, "", 1)
	files, err := fs.Sub(migrations, "migrations")
	must(t, err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	must(t, err)
	_, err = provider.UpTo(t.Context(), oldVersion)
	must(t, err)
	must(t, db.Close())
	runSQL(t, path, `INSERT INTO saves VALUES ('a', 'guest', 1, '{}')`)
	runSQL(t, path, `INSERT INTO steps VALUES ('a', 1, 0, '{}', '{"a":1}')`)

	usage, err := open(t, dir).GuestUsage(t.Context())
	must(t, err)
	if want := (Usage{Saves: 1, Bytes: 9}); usage != want {
		t.Errorf("after the migration guests use %+v, want %+v", usage, want)
	}

	open(t, dir) // with nothing left to migrate, this makes no backup
	backups := fileNames(filepath.Join(dir, "backups"))
	if len(backups) != 1 {
		t.Fatalf("got the backups %v, want one", backups)
	}
	version, err := inspect(t.Context(), filepath.Join(dir, "backups", backups[0]))
	must(t, err)
	if version != oldVersion {
		t.Errorf("the backup is in format %d, want %d", version, oldVersion)
	}
}

func TestDailyBackupsKeepAWeekAndAYearOfMonths(t *testing.T) {
	dir := t.TempDir()
	backups := filepath.Join(dir, "backups")
	s := open(t, dir)
	firstDay := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	must(t, s.BackUpDaily(t.Context(), firstDay))
	if fileNames(backups) != nil {
		t.Error("an empty database was backed up")
	}

	must(t, keep(t, s, Host, "a", 1))
	for i := range 45 {
		must(t, s.BackUpDaily(t.Context(), firstDay.AddDate(0, 0, 10*i)))
	}
	var want []string
	for _, day := range []string{
		"2026-04-01", "2026-05-01", "2026-06-10", "2026-07-10", "2026-08-09", "2026-09-08", "2026-10-08",
		"2026-11-07", "2026-12-07", "2027-01-06",
		"2027-01-16", "2027-01-26", "2027-02-05", "2027-02-15", "2027-02-25", "2027-03-07", "2027-03-17",
	} {
		want = append(want, "daily-"+day+".db")
	}
	if diff := cmp.Diff(want, fileNames(backups)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}

	must(t, s.Close())
	must(t, os.Truncate(filepath.Join(dir, FileName), 0))
	if _, err := Open(t.Context(), dir); !errors.Is(err, ErrDamaged) {
		t.Errorf("an emptied database with backups gives %v", err)
	}
}

func TestGuestsCannotFillTheDisk(t *testing.T) {
	s := open(t, t.TempDir())
	refused := func(err error, want string) {
		t.Helper()
		if _, ok := refusal.As(err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
	for i := range guestSaves {
		must(t, keep(t, s, "ann", fmt.Sprint(i), 1))
	}
	refused(keep(t, s, "ann", "more", 1), "delete one")

	must(t, s.exec(t.Context(), `INSERT INTO saves VALUES ('big', 'bob', 1, '{}', ?)`, guestBytes))
	refused(keep(t, s, "bob", "more", 1), "delete one")

	must(t, s.exec(t.Context(), `UPDATE saves SET size = ? WHERE id = 'big'`, allGuestsBytes))
	refused(keep(t, s, "a stranger", "more", 1), "ask the host")

	// The host has no limit, and can make room without losing a save.
	must(t, keep(t, s, Host, "mine", 1))
	must(t, s.DeleteGuestSaves(t.Context()))
	must(t, keep(t, s, "a stranger", "more", 1))
	saves, err := s.Saves(t.Context(), Host)
	must(t, err)
	if len(saves) != 1 || saves[0].ID != "mine" {
		t.Errorf("the host's saves are %+v", saves)
	}
}
