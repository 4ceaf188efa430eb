package store

import (
	"context"
	"database/sql"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// AddTablePicture is part of [table.PictureKeeper].
func (s *Store) AddTablePicture(ctx context.Context, tableID string, file table.StoredPicture) error {
	const insert = `INSERT INTO table_pictures SELECT id, ?, ? FROM tables WHERE id = ? AND seq > 0`
	return s.write(ctx, func(tx *sql.Tx) error {
		return changeRow(ctx, tx, ErrNotFound, insert, file.ID, file.Data, tableID)
	})
}

// TablePicture is part of [table.PictureKeeper].
func (s *Store) TablePicture(ctx context.Context, tableID, id string) ([]byte, error) {
	return one(ctx, s, plain[[]byte], `SELECT data FROM table_pictures WHERE "table" = ? AND id = ?`, tableID, id)
}

// DeleteTablePictures is part of [table.PictureKeeper].
func (s *Store) DeleteTablePictures(ctx context.Context, tableID string, ids []string) error {
	const query = `DELETE FROM table_pictures WHERE "table" = ? AND id IN (SELECT value FROM json_each(?))`
	return s.exec(ctx, query, tableID, asJSON{ids})
}
