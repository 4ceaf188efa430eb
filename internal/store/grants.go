package store

import (
	"context"
	"database/sql"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// AddGrant is part of [table.Keeper].
func (s *Store) AddGrant(ctx context.Context, g table.Grant) error {
	return s.write(ctx, func(tx *sql.Tx) error { return addGrant(ctx, tx, g) })
}

func addGrant(ctx context.Context, tx *sql.Tx, g table.Grant) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO grants VALUES (?, ?, ?, ?)`, g.Hash, g.Table, g.Seat, g.Once)
	return err
}

// Grant is part of [table.Keeper].
func (s *Store) Grant(ctx context.Context, hash string) (table.Grant, error) {
	columns := func(g *table.Grant) []any { return []any{&g.Hash, &g.Table, &g.Seat} }
	return one(ctx, s, columns, `SELECT hash, "table", seat FROM grants WHERE hash = ? AND NOT once`, hash)
}

// RedeemGrant is part of [table.Keeper]. The grant keeps its row, and so its age.
func (s *Store) RedeemGrant(ctx context.Context, onceHash, lastingHash string) error {
	const query = `UPDATE grants SET hash = ?, once = false WHERE hash = ? AND once`
	return s.write(ctx, func(tx *sql.Tx) error { return changeRow(ctx, tx, ErrNotFound, query, lastingHash, onceHash) })
}

// RevokeGrants is part of [table.Keeper].
func (s *Store) RevokeGrants(ctx context.Context, r table.Revocation) (hashes []string, err error) {
	const query = `
		DELETE FROM grants
		WHERE "table" = ?1 AND seat = ?2 AND hash != ?3
			AND NOT (?4 AND rowid = (SELECT max(rowid) FROM grants WHERE "table" = ?1 AND seat = ?2))
		RETURNING hash`
	err = s.write(ctx, func(tx *sql.Tx) error {
		rows, err := tx.QueryContext(ctx, query, r.Table, r.Seat, r.KeepHash, r.KeepNewest)
		if err != nil {
			return err
		}
		hashes, err = scanAll(rows, plain[string])
		return err
	})
	return hashes, err
}
