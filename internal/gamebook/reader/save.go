// Package reader keeps a game over time, and lays it out for a front end to draw.
//
// A save is a tree of steps. Each stores the state that it led to and the account of how, so opening a save never runs
// a rule. Stepping back only moves the save's head, so no play is ever lost, and a bookmark is a step's number.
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
	Ahead     []int      `json:"ahead,omitempty"` // the steps that the reader has gone back over, the furthest first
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

	// Answers says how the section's "@if" blocks went, for reading it again after an edit.
	Answers []play.Answer `json:"answers,omitzero"`
	// Retold is the section as it was read again just before this step, if it had been edited.
	Retold []scene.Event `json:"retold,omitempty"`
	// Page lists the earlier steps that told this page's story, so that it can be drawn without those between.
	Page []int `json:"page,omitempty"`
	// Watched is a digest of the names of the sections whose visits the book then asked about.
	Watched string `json:"watched,omitempty"`
	// Request is a digest of the form of a step by hand, so that the same form is known if it comes again.
	Request string `json:"request,omitempty"`
}

func (s Step) tellsStory() bool { return s.Retold != nil || slices.ContainsFunc(s.Account, isStory) }

func (s Step) turnsPage() bool {
	return slices.ContainsFunc(s.Account, func(e scene.Event) bool { return e.Kind == play.Arrival })
}

// A Keeper stores saves.
type Keeper interface {
	// Step gives one of a save's steps, and the game after it as it was stored.
	Step(ctx context.Context, save Save, no int) (Step, json.RawMessage, error)
	// Steps gives all of a save's steps, in the order of their numbers.
	Steps(ctx context.Context, save Save) ([]Step, error)
	// Keep stores a save, and with it a new step and the game after it unless step is nil. It gives [ErrStale] unless
	// the save's version is one more than the stored one.
	Keep(ctx context.Context, save Save, step *Step, state json.RawMessage) error
}

// ErrStale refuses a move that was chosen on a page which the game has left.
var ErrStale = errors.New("the game has moved on since that page, so nothing was done twice")
