package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/rollbook/rollbook/internal/play"
	"github.com/rollbook/rollbook/internal/reader"
)

func saveColumns(s *reader.Save) []any { return []any{asJSON{s}, &s.Owner} }

// Saves lists an owner's saves, the last played first.
func (s *Store) Saves(ctx context.Context, owner string) ([]reader.Save, error) {
	saves, err := all(ctx, s, saveColumns, `SELECT save, owner FROM saves WHERE owner = ?`, owner)
	slices.SortFunc(saves, func(a, b reader.Save) int { return b.Updated.Compare(a.Updated) })
	return saves, err
}

// Save finds one of an owner's saves.
func (s *Store) Save(ctx context.Context, owner, id string) (reader.Save, error) {
	return one(ctx, s, saveColumns, `SELECT save, owner FROM saves WHERE owner = ? AND id = ?`, owner, id)
}

// DeleteSave deletes one of an owner's saves.
func (s *Store) DeleteSave(ctx context.Context, owner, id string) error {
	return s.exec(ctx, `DELETE FROM saves WHERE owner = ? AND id = ?`, owner, id)
}

// Trail is part of [reader.Keeper].
func (s *Store) Trail(ctx context.Context, save reader.Save) ([]reader.Step, play.State, error) {
	state, err := one(ctx, s, decoded[play.State], `SELECT state FROM steps WHERE save = ? AND no = ?`, save.ID, save.Head)
	if err != nil {
		return nil, state, err
	}
	steps, err := all(ctx, s, decoded[reader.Step], `
		WITH RECURSIVE trail (no, parent, step) AS (
			SELECT no, parent, step FROM steps WHERE save = ?1 AND no = ?2
			UNION ALL
			SELECT s.no, s.parent, s.step FROM trail JOIN steps s ON s.save = ?1 AND s.no = trail.parent
		)
		SELECT step FROM trail ORDER BY no`, save.ID, save.Head)
	return steps, state, err
}

// Keep is part of [reader.Keeper].
func (s *Store) Keep(ctx context.Context, save reader.Save, step *reader.Step, state play.State) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		query := `UPDATE saves SET version = ?3, save = ?4 WHERE id = ?1 AND owner = ?2 AND version = ?3 - 1`
		if save.Version == 1 {
			query = `INSERT OR IGNORE INTO saves VALUES (?1, ?2, ?3, ?4)`
		}
		result, err := tx.ExecContext(ctx, query, save.ID, save.Owner, save.Version, asJSON{save})
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n == 0 {
			return reader.ErrStale
		}
		if step != nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO steps VALUES (?, ?, ?, ?, ?)`, save.ID, step.No, step.Parent, asJSON{step}, asJSON{state})
		}
		return err
	})
}
