package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/refusal"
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

// Step is part of [reader.Keeper].
func (s *Store) Step(ctx context.Context, save reader.Save, no int) (reader.Step, json.RawMessage, error) {
	type row struct {
		step  reader.Step
		state json.RawMessage
	}
	columns := func(r *row) []any { return []any{asJSON{&r.step}, asJSON{&r.state}} }
	found, err := one(ctx, s, columns, `SELECT step, state FROM steps WHERE save = ? AND no = ?`, save.ID, no)
	return found.step, found.state, err
}

// Steps is part of [reader.Keeper].
func (s *Store) Steps(ctx context.Context, save reader.Save) ([]reader.Step, error) {
	return all(ctx, s, decoded[reader.Step], `SELECT step FROM steps WHERE save = ? ORDER BY no`, save.ID)
}

// The room that guests have, in saves and in bytes. There is a limit for each of them, and one for all together,
// since a guest can come back as another.
const (
	guestSaves     = 200
	guestBytes     = 64 << 20
	allGuestsSaves = 10_000
	allGuestsBytes = 512 << 20
)

// A Usage counts saves.
type Usage struct{ Saves, Bytes int }

// GuestUsage counts the saves of all guests.
func (s *Store) GuestUsage(ctx context.Context) (Usage, error) {
	columns := func(u *Usage) []any { return []any{&u.Saves, &u.Bytes} }
	return one(ctx, s, columns, `SELECT count(*), coalesce(sum(size), 0) FROM saves WHERE owner != ?`, Host)
}

// DeleteGuestSaves deletes the saves of all guests, one at a time so that other writes can come between.
func (s *Store) DeleteGuestSaves(ctx context.Context) error {
	ids, err := all(ctx, s, plain[string], `SELECT id FROM saves WHERE owner != ?`, Host)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := s.exec(ctx, `DELETE FROM saves WHERE id = ?`, id); err != nil {
			return err
		}
	}
	return nil
}

// checkRoom refuses a guest who is over a limit.
func checkRoom(ctx context.Context, tx *sql.Tx, owner string) error {
	var own, all Usage
	err := tx.QueryRowContext(ctx, `
		SELECT count(*) FILTER (WHERE owner = ?1), coalesce(sum(size) FILTER (WHERE owner = ?1), 0),
			count(*), coalesce(sum(size), 0)
		FROM saves WHERE owner != ?2`, owner, Host).Scan(&own.Saves, &own.Bytes, &all.Saves, &all.Bytes)
	switch {
	case err != nil:
		return err
	case own.Saves > guestSaves || own.Bytes > guestBytes:
		return refusal.New(refusal.Invalid,
			"your games take up all the room that a guest has; delete one in the library")
	case all.Saves > allGuestsSaves || all.Bytes > allGuestsBytes:
		return refusal.New(refusal.Invalid,
			"guests' games take up all the room that they have here; ask the host to clear them")
	}
	return nil
}

// Keep is part of [reader.Keeper].
func (s *Store) Keep(ctx context.Context, save reader.Save, step *reader.Step, state json.RawMessage) error {
	stepText, _ := json.Marshal(step) // it is plain data
	size := 0
	if step != nil {
		size = len(stepText) + len(state)
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		query := `
			UPDATE saves SET version = ?3, save = ?4, size = size + ?5
			WHERE id = ?1 AND owner = ?2 AND version = ?3 - 1`
		if save.Version == 1 {
			query = `INSERT OR IGNORE INTO saves VALUES (?1, ?2, ?3, ?4, ?5)`
		}
		result, err := tx.ExecContext(ctx, query, save.ID, save.Owner, save.Version, asJSON{save}, size)
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n == 0 {
			return reader.ErrStale
		}
		if step == nil {
			return nil
		}
		if save.Owner != Host {
			if err := checkRoom(ctx, tx, save.Owner); err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO steps VALUES (?, ?, ?, ?, ?)`,
			save.ID, step.No, step.Parent, string(stepText), string(state))
		return err
	})
}
