package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/token"
)

// A TableName is a table in a list.
type TableName struct {
	ID, Rules, Name string
	Namesake        int // 1 for the first table of its name, 2 for the second
	Steps           int
	Played          time.Time
}

// Title gives the name, numbered if an earlier table has the same, as an import of it does.
func (t TableName) Title() string {
	if t.Namesake > 1 {
		return fmt.Sprintf("%s (%d)", t.Name, t.Namesake)
	}
	return t.Name
}

// Tables lists the tables, the newest first.
func (s *Store) Tables(ctx context.Context) ([]TableName, error) {
	columns := func(t *TableName) []any {
		return []any{&t.ID, &t.Rules, &t.Name, &t.Namesake, &t.Steps, asJSON{&t.Played}}
	}
	return all(ctx, s, columns, `
		SELECT id, record ->> 'rules', record ->> 'name',
			row_number() OVER (PARTITION BY record ->> 'name' ORDER BY t.rowid),
			t.seq, entry -> 'at'
		FROM tables t JOIN entries e ON e."table" = id AND e.seq = t.seq
		ORDER BY t.rowid DESC`)
}

// Table is part of [table.Keeper].
func (s *Store) Table(ctx context.Context, id string) (table.Record, table.Pack, error) {
	var pack table.Pack
	columns := func(r *table.Record) []any { return []any{&r.ID, &r.Invite, asJSON{r}, asJSON{&pack}} }
	record, err := one(ctx, s, columns, `
		SELECT id, invite, record, pack FROM tables JOIN packs ON "table" = id WHERE id = ?`, id)
	return record, pack, err
}

// DeleteTable is part of [table.Keeper].
func (s *Store) DeleteTable(ctx context.Context, id string) error {
	return s.exec(ctx, `DELETE FROM tables WHERE id = ?`, id)
}

// Commit is part of [table.Keeper].
func (s *Store) Commit(ctx context.Context, c table.Commit) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := putRecord(ctx, tx, c); err != nil {
			return err
		}
		for _, e := range c.Entries {
			if err := addEntry(ctx, tx, c, e); err != nil {
				return err
			}
		}
		if c.Pack != nil {
			_, err := tx.ExecContext(ctx, `INSERT OR REPLACE INTO packs VALUES (?, ?)`, c.ID, asJSON{c.Pack})
			if err != nil {
				return err
			}
		}
		if c.Grant != nil {
			return addGrant(ctx, tx, *c.Grant)
		}
		return nil
	})
}

// putRecord stores a new table, or the next step of one. It gives [table.ErrBehind] if another program has stored that
// step already.
func putRecord(ctx context.Context, tx *sql.Tx, c table.Commit) error {
	query := `UPDATE tables SET invite = ?2, seq = ?3, record = ?4 WHERE id = ?1 AND seq = ?3 - 1`
	if c.Entries[0].Seq == 1 {
		query = `INSERT INTO tables VALUES (?1, ?2, ?3, ?4)`
	}
	return changeRow(ctx, tx, table.ErrBehind, query, c.ID, c.Invite, c.Seq, asJSON{c.Record})
}

// addEntry adds one of a commit's entries to the log, and marks those that it undoes.
func addEntry(ctx context.Context, tx *sql.Tx, c table.Commit, e table.Entry) error {
	key := sql.NullString{String: token.Hash(c.Key), Valid: c.Key != ""}
	_, err := tx.ExecContext(ctx, `INSERT INTO entries VALUES (?, ?, ?, ?, ?)`, c.ID, e.Seq, e.Seat, key, asJSON{e})
	if err != nil {
		return err
	}
	const markUndone = `
		UPDATE entries SET entry = json_set(entry, '$.undone', json('true'))
		WHERE "table" = ? AND seq = ?`
	for _, seq := range e.Undoes {
		if _, err := tx.ExecContext(ctx, markUndone, c.ID, seq); err != nil {
			return err
		}
	}
	return nil
}

// Entries is part of [table.Keeper].
func (s *Store) Entries(ctx context.Context, id string, after, before, limit int, last bool) ([]table.Entry, error) {
	query := `SELECT entry FROM entries WHERE "table" = ? AND seq > ? AND seq < ? ORDER BY seq LIMIT ?`
	if last {
		query = `SELECT entry FROM entries WHERE "table" = ? AND seq > ? AND seq < ? ORDER BY seq DESC LIMIT ?`
	}
	entries, err := all(ctx, s, decoded[table.Entry], query, id, after, before, limit)
	if last {
		slices.Reverse(entries)
	}
	return entries, err
}

// Keyed is part of [table.Keeper].
func (s *Store) Keyed(ctx context.Context, id string, seat int, key string) (int, error) {
	const query = `SELECT seq FROM entries WHERE "table" = ? AND seat = ? AND key = ?`
	return one(ctx, s, plain[int], query, id, seat, token.Hash(key))
}

// AddGrant is part of [table.Keeper].
func (s *Store) AddGrant(ctx context.Context, g table.Grant) error {
	return s.write(ctx, func(tx *sql.Tx) error { return addGrant(ctx, tx, g) })
}

func addGrant(ctx context.Context, tx *sql.Tx, g table.Grant) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO grants VALUES (?, ?, ?, ?)`, g.Hash, g.Table, g.Seat, g.Once)
	return err
}

// UseGrant is part of [table.Keeper].
func (s *Store) UseGrant(ctx context.Context, hash string, once bool) (table.Grant, error) {
	columns := func(g *table.Grant) []any { return []any{&g.Hash, &g.Table, &g.Seat, &g.Once} }
	const query = `SELECT hash, "table", seat, once FROM grants WHERE hash = ? AND once = ?`
	g, err := one(ctx, s, columns, query, hash, once)
	if err != nil || !once {
		return g, err
	}
	// If two visitors use a one-time grant together, it goes to the one who deletes it.
	err = s.write(ctx, func(tx *sql.Tx) error {
		return changeRow(ctx, tx, ErrNotFound, `DELETE FROM grants WHERE hash = ?`, hash)
	})
	return g, err
}
