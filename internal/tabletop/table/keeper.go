package table

import (
	"context"
	"encoding/json"
	"errors"
)

// A Record is a table as it stands.
type Record struct {
	ID     string          `json:"-"`
	Rules  string          `json:"rules"`
	Name   string          `json:"name"`
	Invite string          `json:"-"`
	Seq    int             `json:"seq"` // of the last entry
	Seats  []Seat          `json:"seats"`
	State  json.RawMessage `json:"state"`
}

// A Grant says which seat a token is for. Only the token's hash is stored.
type Grant struct {
	Hash, Table string
	Seat        int
	Once        bool // it is only good for getting a token of one's own
}

// A Revocation names a seat's grants, lasting and one-time alike, but for those that it keeps.
type Revocation struct {
	Table      string
	Seat       int
	KeepHash   string
	KeepNewest bool // a one-time grant that is redeemed is as old as it was
}

// A Commit is all that one step stores.
type Commit struct {
	Record
	Entries []Entry // whose Undoes are marked as undone
	Key     string  // of the last entry
	Stack   *Stack  // if it has changed
	Grant   *Grant  // if a seat was taken
}

// The errors of a [Keeper].
var (
	ErrNotFound = errors.New("not found")
	ErrBehind   = errors.New("another program has changed the table")
)

// A Keeper stores tables.
type Keeper interface {
	PictureKeeper
	LogSearcher

	// Commit stores all of a step or none. It gives [ErrBehind] unless the first entry follows the last one stored.
	Commit(ctx context.Context, c Commit) error
	Table(ctx context.Context, id string) (Record, Stack, error)
	DeleteTable(ctx context.Context, id string) error
	// Knows reports if a table is stored here, or was until it was deleted.
	Knows(ctx context.Context, id string) (bool, error)
	// Entries gives up to limit of the entries between two numbers, both left out: the first ones, or else the last.
	Entries(ctx context.Context, table string, after, before, limit int, last bool) ([]Entry, error)
	// Keyed gives the number of the entry that a seat's key made.
	Keyed(ctx context.Context, table string, seat int, key string) (int, error)
	AddGrant(ctx context.Context, g Grant) error
	// Grant finds a lasting grant.
	Grant(ctx context.Context, hash string) (Grant, error)
	// RedeemGrant turns a one-time grant into a lasting one with another hash. Of two callers, only one succeeds.
	RedeemGrant(ctx context.Context, onceHash, lastingHash string) error
	// RevokeGrants deletes grants, and gives their hashes.
	RevokeGrants(ctx context.Context, r Revocation) ([]string, error)
}
