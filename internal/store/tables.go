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
		SELECT id, record ->> 'rules', record ->> 'name', row_number() OVER (PARTITION BY record ->> 'name' ORDER BY t.rowid), t.seq, entry -> 'at'
		FROM tables t JOIN entries e ON e."table" = id AND e.seq = t.seq ORDER BY t.rowid DESC`)
}

// Table is part of [table.Keeper].
func (s *Store) Table(ctx context.Context, id string) (table.Record, table.Pack, error) {
	var pack table.Pack
	columns := func(r *table.Record) []any { return []any{&r.ID, &r.Invite, asJSON{r}, asJSON{&pack}} }
	record, err := one(ctx, s, columns, `SELECT id, invite, record, pack FROM tables JOIN packs ON "table" = id WHERE id = ?`, id)
	return record, pack, err
}

// DeleteTable is part of [table.Keeper].
func (s *Store) DeleteTable(ctx context.Context, id string) error {
	return s.exec(ctx, `DELETE FROM tables WHERE id = ?`, id)
}

// Commit is part of [table.Keeper].
func (s *Store) Commit(ctx context.Context, c table.Commit) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		query := `UPDATE tables SET invite = ?2, seq = ?3, record = ?4 WHERE id = ?1 AND seq = ?3 - 1`
		if c.Entries[0].Seq == 1 {
			query = `INSERT INTO tables VALUES (?1, ?2, ?3, ?4)`
		}
		result, err := tx.ExecContext(ctx, query, c.ID, c.Invite, c.Seq, asJSON{c.Record})
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n == 0 {
			return table.ErrBehind
		}
		exec := func(query string, args ...any) {
			if err == nil {
				_, err = tx.ExecContext(ctx, query, args...)
			}
		}
		for _, e := range c.Entries {
			exec(`INSERT INTO entries VALUES (?, ?, ?, ?, ?)`, c.ID, e.Seq, e.Seat, sql.NullString{String: token.Hash(c.Key), Valid: c.Key != ""}, asJSON{e})
			for _, seq := range e.Undoes {
				exec(`UPDATE entries SET entry = json_set(entry, '$.undone', json('true')) WHERE "table" = ? AND seq = ?`, c.ID, seq)
			}
		}
		if c.Pack != nil {
			exec(`INSERT OR REPLACE INTO packs VALUES (?, ?)`, c.ID, asJSON{c.Pack})
		}
		if g := c.Grant; g != nil {
			exec(insertGrant, g.Hash, g.Table, g.Seat, g.Once)
		}
		return err
	})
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
	return one(ctx, s, plain[int], `SELECT seq FROM entries WHERE "table" = ? AND seat = ? AND key = ?`, id, seat, token.Hash(key))
}

const insertGrant = `INSERT INTO grants VALUES (?, ?, ?, ?)`

// AddGrant is part of [table.Keeper].
func (s *Store) AddGrant(ctx context.Context, g table.Grant) error {
	return s.exec(ctx, insertGrant, g.Hash, g.Table, g.Seat, g.Once)
}

// UseGrant is part of [table.Keeper].
func (s *Store) UseGrant(ctx context.Context, hash string, once bool) (table.Grant, error) {
	columns := func(g *table.Grant) []any { return []any{&g.Hash, &g.Table, &g.Seat, &g.Once} }
	g, err := one(ctx, s, columns, `SELECT hash, "table", seat, once FROM grants WHERE hash = ? AND once = ?`, hash, once)
	if err != nil || !once {
		return g, err
	}
	return g, s.write(ctx, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, `DELETE FROM grants WHERE hash = ?`, hash)
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n == 0 {
			return ErrNotFound // someone else was quicker
		}
		return nil
	})
}
