package store

// SQLite has one writer, so a transaction that stored or deleted a long log would hold up every other table. Such a log
// is written and deleted in short transactions, between which others take their turn.
//
// Meanwhile the table's row has a seq of 0, which means that there is no such table. An import sets the real number
// last, and a deletion sets 0 first, so each still happens all at once. A deleted table keeps that empty row, by which
// its seats' cookies are known to be dead, and not those of another Rollbook on the same machine.

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// The most that one transaction writes or deletes of a long log.
const (
	batchEntries = 500
	batchBytes   = 256 << 10
)

// addTable stores a new table, with a log of any length.
func (s *Store) addTable(ctx context.Context, c table.Commit) error {
	if err := s.exec(ctx, `INSERT INTO tables VALUES (?, '', 0, '{}')`, c.ID); err != nil {
		return err
	}
	err := s.addLog(ctx, c)
	if err == nil {
		err = s.write(ctx, func(tx *sql.Tx) error { return putTable(ctx, tx, c, 0) })
	}
	if err != nil {
		s.clearLog(context.WithoutCancel(ctx), c.ID)
	}
	return err
}

// addLog stores a commit's entries, a batch at a time.
func (s *Store) addLog(ctx context.Context, c table.Commit) error {
	for rest := c.Entries; len(rest) > 0; {
		batch, err := nextBatch(rest)
		if err != nil {
			return err
		}
		if err := s.write(ctx, func(tx *sql.Tx) error { return addEntries(ctx, tx, c, batch) }); err != nil {
			return err
		}
		rest = rest[len(batch):]
	}
	return nil
}

// nextBatch encodes as many of the first entries as one transaction may write.
func nextBatch(entries []table.Entry) ([]encodedEntry, error) {
	var batch []encodedEntry
	size := 0
	for _, entry := range entries {
		encoded, err := encodeEntry(entry)
		if err != nil {
			return nil, err
		}
		batch = append(batch, encoded)
		size += len(encoded.text)
		if len(batch) == batchEntries || size >= batchBytes {
			break
		}
	}
	return batch, nil
}

// DeleteTable is part of [table.Keeper].
func (s *Store) DeleteTable(ctx context.Context, id string) error {
	err := s.write(ctx, func(tx *sql.Tx) error {
		const empty = `UPDATE tables SET invite = '', seq = 0, record = '{}' WHERE id = ? AND seq > 0`
		if err := changeRow(ctx, tx, ErrNotFound, empty, id); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM table_pictures WHERE "table" = ?`, id); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM grants WHERE "table" = ?1; DELETE FROM packs WHERE "table" = ?1`, id)
		return err
	})
	if err == nil {
		s.clearLog(context.WithoutCancel(ctx), id)
	}
	return err
}

// clearLog deletes the entries of a table that is not there. If that fails, [Store.ClearAbandonedLogs] does it later.
func (s *Store) clearLog(ctx context.Context, id string) {
	const query = `DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE "table" = ? LIMIT ?)`
	var err error
	for err == nil {
		err = s.write(ctx, func(tx *sql.Tx) error { return changeRow(ctx, tx, ErrNotFound, query, id, batchEntries) })
	}
	if !errors.Is(err, ErrNotFound) && ctx.Err() == nil {
		slog.Error("a log that is no longer needed could not be deleted", "error", err)
	}
}

// ClearAbandonedLogs deletes what an interrupted import or deletion has left. It is for the holder of the [ServerLock],
// before it serves, when no import can be under way.
func (s *Store) ClearAbandonedLogs(ctx context.Context) error {
	const query = `SELECT id FROM tables WHERE seq = 0 AND EXISTS (SELECT 1 FROM entries WHERE "table" = id)`
	ids, err := all(ctx, s, plain[string], query)
	for _, id := range ids {
		s.clearLog(ctx, id)
	}
	return err
}
