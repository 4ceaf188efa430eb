package play

import (
	"cmp"
	"encoding/json"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/refusal"
)

// A saved game is one JSON object with the keys of its progress and of its state side by side. It also names its
// system under "rules", unless that is the default.

type savedProgress struct {
	Progress
	Rules string `json:"rules,omitempty"`
}

// Save gives the game as a save stores it.
func (g *Game) Save() (json.RawMessage, error) {
	progress := savedProgress{Progress: g.Progress}
	if g.Book.System != book.DefaultSystem {
		progress.Rules = g.Book.System
	}
	keys := map[string]json.RawMessage{}
	for _, part := range []any{g.State, progress} {
		data, err := json.Marshal(part)
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data, &keys); err != nil {
			return nil, err
		}
	}
	return json.Marshal(keys)
}

// Load reads what [Game.Save] gave. It runs no rule.
func Load(b *book.Book, data json.RawMessage) (*Game, error) {
	var saved savedProgress
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	if system := cmp.Or(saved.Rules, book.DefaultSystem); system != b.System {
		return nil, refusal.New(refusal.Invalid,
			"this game was begun under rules: %s, and the book now has rules: %s; "+
				"begin a new game, or change the book back and this one will open again", system, b.System)
	}
	g := &Game{Book: b, Progress: saved.Progress, State: RulesOf(b).Blank()}
	if err := json.Unmarshal(data, g.State); err != nil {
		return nil, err
	}
	return g, nil
}
