// Package glog draws a GLOG table.
package glog

import (
	"embed"
	"fmt"
	"math"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

//go:embed templates
var files embed.FS

// Screen is the GLOG's pages.
var Screen = tables.NewScreen(game.Rules, files, newView)

// A view is what the templates draw: the page, and the rules' constants, which a template cannot name.
type view struct {
	tables.Page[rules.State, rules.Pack]

	Stats                      []rules.Stat
	Difficulties               []rules.Difficulty
	Worths                     []rules.Worth
	Weapons                    []rules.Weapon
	Places                     []rules.Place
	Tactics                    string
	StatDice                   scene.Dice
	FatalWounds, TreasureValue int
}

func newView(p tables.Page[rules.State, rules.Pack]) *view {
	return &view{
		Page:          p,
		Stats:         rules.Stats,
		Difficulties:  rules.Difficulties,
		Worths:        rules.Worths,
		Weapons:       rules.Weapons,
		Places:        rules.Places,
		Tactics:       rules.Tactics,
		StatDice:      rules.StatDice,
		FatalWounds:   rules.FatalWounds,
		TreasureValue: rules.TreasureValue,
	}
}

// Mine lists the characters that this seat plays, those still in play first.
func (v *view) Mine() scene.Roster[rules.Character] {
	mine := v.State.Characters.Where(func(c *rules.Character) bool { return c.Seat == v.Me.No })
	inPlay := mine.Where((*rules.Character).InPlay)
	outOfPlay := mine.Where(func(c *rules.Character) bool { return !c.InPlay() })
	return append(inPlay, outOfPlay...)
}

func (v *view) canOpen(c *rules.Character) bool { return v.Me.Referee() || c.Seat == v.Me.No }

// Sheet gives the sheet that was asked for, if this seat can open it, or else a player's first. It can be nil.
func (v *view) Sheet() *sheet {
	asked := v.State.Characters.Get(v.As)
	if asked != nil && v.canOpen(asked) {
		return &sheet{Character: asked, View: v}
	}
	mine := v.Mine()
	if v.Me.Referee() || len(mine) == 0 {
		return nil
	}
	return &sheet{Character: mine[0], View: v}
}

// A memberRow is a character's row in the party.
type memberRow struct {
	*rules.Character
	Path         string // of the page, or empty if this seat cannot open the sheet
	Player       string
	Owes         string // what the table waits for them to do
	Referee      bool   // is looking
	Difficulties []rules.Difficulty
}

// Member gives a character's row in the party.
func (v *view) Member(c *rules.Character) memberRow {
	row := memberRow{
		Character:    c,
		Player:       v.SeatName(c.Seat),
		Owes:         v.owes(c),
		Referee:      v.Me.Referee(),
		Difficulties: v.Difficulties,
	}
	if v.canOpen(c) {
		row.Path = v.Path
	}
	return row
}

// NeedsCharacter reports if a player has nobody of their own in play. A Follower does not count.
func (v *view) NeedsCharacter() bool {
	playable := func(c *rules.Character) bool { return c.InPlay() && c.Leader == 0 }
	return !v.Me.Referee() && !slices.ContainsFunc(v.Mine(), playable)
}

// Foes lists the monsters that can be attacked.
func (v *view) Foes() scene.Roster[rules.Monster] {
	return v.State.Monsters.Where((*rules.Monster).Fighting)
}

// Living lists the monsters here that are alive, in the fight or not.
func (v *view) Living() scene.Roster[rules.Monster] {
	return v.State.Present().Where((*rules.Monster).Alive)
}

// Waiting reports if any monster is set out for a fight here.
func (v *view) Waiting() bool {
	return slices.ContainsFunc(v.State.Present(), func(m *rules.Monster) bool { return m.Waiting })
}

// Forecasts gives the odds of the fight that is set out, by how it starts.
func (v *view) Forecasts() map[string]rules.Forecast {
	if v.State.Fight.On() || !v.Waiting() || len(v.State.Party()) == 0 {
		return nil
	}
	forecasts := game.Foresee(v.State, v.Pack.Conditions...)
	return map[string]rules.Forecast{"Ready": forecasts.Ready, "Surprised": forecasts.Surprised}
}

// WholePercent writes a chance with no more precision than a simulation has.
func (*view) WholePercent(chance float64) string {
	rounded := math.Round(100 * chance)
	switch {
	case rounded <= 0:
		return "<1%"
	case rounded >= 100:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", rounded)
}

// percent writes an exact chance, or nothing for one below 0, which is not known.
func percent(chance float64) string {
	if chance < 0 {
		return ""
	}
	return strings.Replace(chart.Percent(chance), ".00", "", 1)
}
