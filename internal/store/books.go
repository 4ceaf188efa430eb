package store

import (
	"context"
	"database/sql"
)

// A Book is a book's file, as it was added.
type Book struct {
	ID, File string
	Path     string // "" if it was uploaded
	Source   []byte
}

// BookIDs lists the books in the order in which they were first added.
func (s *Store) BookIDs(ctx context.Context) ([]string, error) {
	return all(ctx, s, plain[string], `SELECT id FROM books ORDER BY rowid`)
}

// Book finds a book.
func (s *Store) Book(ctx context.Context, id string) (Book, error) {
	columns := func(b *Book) []any { return []any{&b.ID, &b.File, &b.Path, &b.Source} }
	return one(ctx, s, columns, `SELECT id, file, path, source FROM books WHERE id = ?`, id)
}

// Picture finds one of a book's pictures.
func (s *Store) Picture(ctx context.Context, book, path string) ([]byte, error) {
	return one(ctx, s, plain[[]byte], `SELECT data FROM pictures WHERE book = ? AND path = ?`, book, path)
}

// PutBook stores a book and its pictures, in place of any edition with the same id.
func (s *Store) PutBook(ctx context.Context, b Book, pictures map[string][]byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		const upsert = `
			INSERT INTO books VALUES (?1, ?2, ?3, ?4)
			ON CONFLICT DO UPDATE SET file = ?2, path = ?3, source = ?4`
		if _, err := tx.ExecContext(ctx, upsert, b.ID, b.File, b.Path, b.Source); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM pictures WHERE book = ?`, b.ID); err != nil {
			return err
		}
		for path, data := range pictures {
			if _, err := tx.ExecContext(ctx, `INSERT INTO pictures VALUES (?, ?, ?)`, b.ID, path, data); err != nil {
				return err
			}
		}
		return nil
	})
}

// DeleteBook takes a book off the shelf. Its saves stay.
func (s *Store) DeleteBook(ctx context.Context, id string) error {
	return s.exec(ctx, `DELETE FROM books WHERE id = ?`, id)
}
