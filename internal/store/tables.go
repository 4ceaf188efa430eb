package store

import (
	"context"
	"database/sql"
	"encoding/json"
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
func (s *Store) Table(ctx context.Context, id string) (table.Record, table.Stack, error) {
	var stack table.Stack
	columns := func(r *table.Record) []any { return []any{&r.ID, &r.Invite, asJSON{r}, asJSON{&stack}} }
	record, err := one(ctx, s, columns, `
		SELECT id, invite, record, pack FROM tables JOIN packs ON "table" = id WHERE id = ? AND seq > 0`, id)
	return record, stack, err
}

// Knows is part of [table.Keeper].
func (s *Store) Knows(ctx context.Context, id string) (bool, error) {
	return one(ctx, s, plain[bool], `SELECT EXISTS (SELECT 1 FROM tables WHERE id = ?)`, id)
}

// Commit is part of [table.Keeper].
func (s *Store) Commit(ctx context.Context, c table.Commit) error {
	if c.Entries[0].Seq == 1 {
		return s.addTable(ctx, c)
	}
	var entries []encodedEntry
	for _, entry := range c.Entries {
		encoded, err := encodeEntry(entry)
		if err != nil {
			return err
		}
		entries = append(entries, encoded)
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := putTable(ctx, tx, c, c.Entries[0].Seq-1); err != nil {
			return err
		}
		return addEntries(ctx, tx, c, entries)
	})
}

// putTable stores all of a commit but its entries. It gives [table.ErrBehind] unless the table was at lastSeq.
func putTable(ctx context.Context, tx *sql.Tx, c table.Commit, lastSeq int) error {
	const update = `UPDATE tables SET invite = ?, seq = ?, record = ? WHERE id = ? AND seq = ?`
	err := changeRow(ctx, tx, table.ErrBehind, update, c.Invite, c.Seq, asJSON{c.Record}, c.ID, lastSeq)
	if err != nil {
		return err
	}
	if c.Stack != nil {
		_, err := tx.ExecContext(ctx, `INSERT OR REPLACE INTO packs VALUES (?, ?)`, c.ID, asJSON{c.Stack})
		if err != nil {
			return err
		}
	}
	if c.Grant != nil {
		return addGrant(ctx, tx, *c.Grant)
	}
	return nil
}

// An encodedEntry is an entry with its JSON, which is made before the transaction so that nobody waits for it.
type encodedEntry struct {
	table.Entry
	text string
}

func encodeEntry(e table.Entry) (encodedEntry, error) {
	data, err := json.Marshal(e)
	return encodedEntry{Entry: e, text: string(data)}, err
}

func addEntries(ctx context.Context, tx *sql.Tx, c table.Commit, entries []encodedEntry) error {
	for _, e := range entries {
		if err := addEntry(ctx, tx, c, e); err != nil {
			return err
		}
	}
	return nil
}

// addEntry adds one of a commit's entries to the log, and marks those that it undoes.
func addEntry(ctx context.Context, tx *sql.Tx, c table.Commit, e encodedEntry) error {
	key := sql.NullString{String: token.Hash(c.Key), Valid: c.Key != ""}
	_, err := tx.ExecContext(ctx, `INSERT INTO entries VALUES (?, ?, ?, ?, ?)`, c.ID, e.Seq, e.Seat, key, e.text)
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
