package store

import (
	"context"
	"errors"

	"github.com/rollbook/rollbook/internal/token"
)

// Host owns the saves of whoever runs the program.
const Host = "host"

// NewHostToken makes a token that proves its holder to be the host, until it is revoked.
func (s *Store) NewHostToken(ctx context.Context) (string, error) {
	secret := token.New()
	return secret, s.exec(ctx, `INSERT INTO host_tokens VALUES (?)`, token.Hash(secret))
}

// RevokeHostTokens ends every one of the host's tokens, and gives a new one.
func (s *Store) RevokeHostTokens(ctx context.Context) (string, error) {
	secret := token.New()
	return secret, s.exec(ctx, `DELETE FROM host_tokens; INSERT INTO host_tokens VALUES (?)`, token.Hash(secret))
}

// IsHostToken reports if the token is one of the host's.
func (s *Store) IsHostToken(ctx context.Context, secret string) (bool, error) {
	_, err := one(ctx, s, plain[string], `SELECT hash FROM host_tokens WHERE hash = ?`, token.Hash(secret))
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
