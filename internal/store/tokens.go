package store

import (
	"context"
	"errors"

	"github.com/rollbook/rollbook/internal/token"
)

// Host owns the saves of whoever runs the program.
const Host = "host"

// NewHostToken makes a token that proves its holder to be the host. The last 50 stay good.
func (s *Store) NewHostToken(ctx context.Context) (string, error) {
	secret := token.New()
	err := s.exec(ctx, `
		INSERT INTO host_tokens VALUES (?);
		DELETE FROM host_tokens WHERE rowid <= (SELECT max(rowid) FROM host_tokens) - 50`, token.Hash(secret))
	return secret, err
}

// IsHostToken reports if the token is one of the host's.
func (s *Store) IsHostToken(ctx context.Context, secret string) (bool, error) {
	_, err := one(ctx, s, plain[string], `SELECT hash FROM host_tokens WHERE hash = ?`, token.Hash(secret))
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
