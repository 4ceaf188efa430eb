package store

import (
	"context"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// Accounts is part of [table.Keeper].
func (s *Store) Accounts(ctx context.Context, id string, before, limit int) ([]table.Entry, error) {
	const query = `
		SELECT json_remove(entry, '$.changes') FROM entries
		WHERE "table" = ? AND seq < ? ORDER BY seq DESC LIMIT ?`
	return all(ctx, s, decoded[table.Entry], query, id, before, limit)
}
