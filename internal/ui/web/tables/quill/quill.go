// Package quill draws a Quill & Codex table.
package quill

import (
	"embed"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

//go:embed templates
var files embed.FS

// Screen is the game's pages.
var Screen = tables.NewScreen(game.Rules, files, newView)

// A view is what the templates draw: the page, and the rules' constants, which a template cannot name.
type view struct {
	tables.Page[rules.State, rules.Pack]

	House   rules.House // the house rules that are in force
	Content *rules.Pack // the pack, with the Traits that are in force
	Ladder  []rules.Die
	Phases  []rules.Phase
}

func newView(p tables.Page[rules.State, rules.Pack]) *view {
	house := p.State.House.Over(p.Pack.House)
	return &view{
		Page:    p,
		House:   house,
		Content: p.Pack.WithTraits(house.Traits),
		Ladder:  rules.Ladder,
		Phases:  rules.Phases,
	}
}

// Mine lists the Adventurers that this seat plays.
func (v *view) Mine() scene.Roster[rules.Adventurer] {
	return v.State.Adventurers.Where(func(a *rules.Adventurer) bool { return a.Seat == v.Me.No })
}

// Sheet gives the Adventurer that was asked for, if this seat can open their sheet, or else a player's first. It can
// be nil.
func (v *view) Sheet() *rules.Adventurer {
	asked := v.State.Adventurers.Get(v.As)
	if v.Me.Referee() || asked != nil && asked.Seat == v.Me.No {
		return asked
	}
	mine := v.Mine()
	if len(mine) == 0 {
		return nil
	}
	return mine[0]
}

// Listed writes some dice with commas between.
func (*view) Listed(dice []rules.Die) string { return rules.ListDice(dice) }
