// Package token makes the random strings that name things, and the secrets that prove who someone is.
package token

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// New gives a secret of 130 bits.
func New() string { return strings.ToLower(rand.Text()) }

// ID gives a shorter name, of 60 bits, for something that is no secret.
func ID() string { return New()[:12] }

// Hash gives what is stored in place of a secret, so that a copy of the database lets nobody in.
func Hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
