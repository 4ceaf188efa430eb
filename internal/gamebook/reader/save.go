// Package reader keeps a game over time, and lays it out for a front end to draw.
//
// A save is a tree of steps. Each stores the state that it led to and the account of how, so opening a save never runs
// a rule. Stepping back only moves the save's head, and a bookmark is a step's number.
package reader

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Save is one reader's way through one book.
type Save struct {
	ID      string    `json:"id"`
	Owner   string    `json:"-"`
	Book    string    `json:"book"`    // its id, or "" for a printed book
	Version int       `json:"version"` // counts changes, so that a stale one is refused
	Updated time.Time `json:"updated"`

	Seed      uint64     `json:"seed,string"`
	Steps     int        `json:"steps"`
	Head      int        `json:"head"`
	Bookmarks []Bookmark `json:"bookmarks,omitempty"`
	RealDice  bool       `json:"realDice,omitempty"`
	ShowOdds  bool       `json:"showOdds,omitempty"`

	// What the library shows of the head.
	Hero    string       `json:"hero"` // empty in a book with no hero
	Place   string       `json:"place"`
	Outcome play.Outcome `json:"outcome,omitempty"`
}

// A Bookmark is a step to come back to.
type Bookmark struct {
	Step  int    `json:"step"`
	Place string `json:"place"`
}

// A Step is one thing that the reader did, and what came of it.
type Step struct {
	No      int           `json:"no"`     // from 1
	Parent  int           `json:"parent"` // 0 for the first
	Choice  string        `json:"choice,omitempty"`
	ByHand  bool          `json:"byHand,omitempty"`
	Account []scene.Event `json:"account,omitempty"`
	Section string        `json:"section"`
	Digest  string        `json:"digest,omitempty"` // of the section as it was read
	Rolled  int           `json:"rolled,omitempty"` // seeded dice used so far
}

func (s Step) turnsPage() bool {
	return slices.ContainsFunc(s.Account, func(e scene.Event) bool { return e.Kind == play.Arrival })
}

// A Keeper stores saves.
type Keeper interface {
	// Trail gives the steps from the first to the save's head, and the game at the head, as it was stored.
	Trail(ctx context.Context, save Save) ([]Step, json.RawMessage, error)
	// Keep stores a save, and with it a new step and the game after it unless step is nil. It gives [ErrStale] unless
	// the save's version is one more than the stored one.
	Keep(ctx context.Context, save Save, step *Step, state json.RawMessage) error
}

// ErrStale refuses a move that was chosen on a page which the game has left.
var ErrStale = errors.New("the game has moved on since that page, so nothing was done twice")
