// Package glog draws a GLOG table.
package glog

import (
	"embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

//go:embed templates
var files embed.FS

// Screen is the GLOG's pages.
var Screen = tables.NewScreen(game.Game, files, func(p tables.Page) any {
	return &view{
		Page: p, S: p.State.(*rules.State), Content: p.Pack.(*rules.Pack),
		Stats: rules.Stats, Difficulties: rules.Difficulties, Worths: rules.Worths, Weapons: rules.Weapons, Places: rules.Places, Tactics: rules.Tactics,
		StatDice: rules.StatDice, FatalWounds: rules.FatalWounds, TreasureValue: rules.TreasureValue,
	}
})

type view struct {
	tables.Page
	S       *rules.State
	Content *rules.Pack

	Stats                      []rules.Stat
	Difficulties               []rules.Difficulty
	Worths                     []rules.Worth
	Weapons                    []rules.Weapon
	Places                     []rules.Place
	Tactics                    string
	StatDice                   scene.Dice
	FatalWounds, TreasureValue int
}

// Mine lists the characters that this seat plays, those still in play first.
func (v *view) Mine() scene.Roster[rules.Character] {
	mine := v.S.Characters.Where(func(c *rules.Character) bool { return c.Seat == v.Me.No })
	return append(mine.Where((*rules.Character).InPlay), mine.Where(func(c *rules.Character) bool { return !c.InPlay() })...)
}

// Sheet gives the sheet on show, or nil.
func (v *view) Sheet() *sheet {
	c := v.S.Characters.Get(v.As)
	if !v.Me.Referee() && (c == nil || c.Seat != v.Me.No) {
		c = append(v.Mine(), nil)[0]
	}
	if c == nil {
		return nil
	}
	return &sheet{c, v}
}

// Member gives a character's row in the party. Its path is empty if this seat cannot open the sheet.
func (v *view) Member(c *rules.Character) any {
	path := ""
	if v.Me.Referee() || c.Seat == v.Me.No {
		path = v.Path
	}
	return struct {
		*rules.Character
		Path, Player string
		Due, Referee bool
	}{c, path, v.SeatName(c.Seat), v.S.Due(c), v.Me.Referee()}
}

// NeedsCharacter reports if a player has nobody of their own in play.
func (v *view) NeedsCharacter() bool {
	return !v.Me.Referee() && !slices.ContainsFunc(v.Mine(), func(c *rules.Character) bool { return c.InPlay() && c.Leader == 0 })
}

// Foes lists the monsters that can be attacked.
func (v *view) Foes() scene.Roster[rules.Monster] {
	return v.S.Monsters.Where((*rules.Monster).Fighting)
}

// Waiting reports if any monster is set out for a fight.
func (v *view) Waiting() bool {
	return slices.ContainsFunc(v.S.Monsters, func(m *rules.Monster) bool { return m.Waiting })
}

// Forecasts gives the odds of the fight that is set out, by how it starts.
func (v *view) Forecasts() map[string]rules.Forecast {
	if v.S.Fight.On() || !v.Waiting() || len(v.S.Party()) == 0 {
		return nil
	}
	ready, surprised := game.Foresee(v.S)
	return map[string]rules.Forecast{"Ready": ready, "Surprised": surprised}
}

// Whole writes a chance with no more precision than a simulation has.
func (*view) Whole(chance float64) string {
	if rounded := math.Round(100 * chance); rounded > 0 && rounded < 100 {
		return fmt.Sprintf("%.0f%%", rounded)
	}
	return prose.Either(chance < 0.5, "<1%", ">99%")
}

// An ask is a roll that waits, with what could help it.
type ask struct {
	*rules.Ask
	C       *rules.Character
	Aids    []rules.Ability
	Chances string // as JSON, by which of a Skill, a Scar and each aid is ticked
	Chance  string
}

// maxAids is how many optional abilities one roll offers, since every mix of them has its chance worked out.
const maxAids = 4

// Asks lists the rolls that this seat can make.
func (v *view) Asks() (list []ask) {
	for _, a := range v.S.Asks {
		c := v.S.Characters.Get(a.Who)
		if c.Seat != v.Me.No && (!v.Me.Referee() || v.As != 0 && v.As != c.ID) {
			continue
		}
		aids := slices.DeleteFunc(slices.Clone(c.Abilities), func(ab rules.Ability) bool { return !ab.Optional() || !ab.Ready() || !ab.Helps(a.Trial) })
		aids = aids[:min(len(aids), maxAids)]
		var chances []string
		for mix := range 4 << len(aids) {
			approach := rules.Approach{Skill: strings.Repeat("any", mix&1), Scar: strings.Repeat("any", mix&2)}
			for i, aid := range aids {
				if mix&(4<<i) != 0 {
					approach.Abilities = append(approach.Abilities, aid.Name)
				}
			}
			chances = append(chances, percent(c.Check(a.Trial, approach).Chance()))
		}
		text, _ := json.Marshal(chances)
		list = append(list, ask{a, c, aids, string(text), chances[0]})
	}
	return list
}

func percent(chance float64) string {
	if chance < 0 {
		return ""
	}
	return strings.Replace(chart.Percent(chance), ".00", "", 1)
}

// Delve gives the dungeon that the referee has open, or nil.
func (v *view) Delve() *rules.Delve {
	if i := v.Content.Dungeons.Index(v.S.Clock.Dungeon); i >= 0 {
		return &v.Content.Dungeons[i]
	}
	return nil
}

// Room gives one of its rooms, from 1, or nil.
func (v *view) Room(no int) *rules.Room {
	if d := v.Delve(); d != nil && no >= 1 && no <= len(d.Rooms) {
		return &d.Rooms[no-1]
	}
	return nil
}

// A cell is a hex on the page.
type cell struct {
	rules.Hex
	rules.Spot
	Here, Next bool
}

// mapReach is how many hexes the map shows each way.
const mapReach = 3

// HexRows gives the land around the party.
func (v *view) HexRows() [][]cell {
	at, rows := v.S.Map.At, make([][]cell, 2*mapReach+1)
	for _, spot := range at.Around(mapReach) {
		row := spot.R - at.R + mapReach
		rows[row] = append(rows[row], cell{v.S.Map.Hexes[spot.String()], spot, spot == at, at.Distance(spot) == 1})
	}
	return rows
}

// Picked gives the hex that the referee has tapped, or else the party's.
func (v *view) Picked() cell {
	at := v.S.Map.At
	spot := at
	_, _ = fmt.Sscanf(v.Query.Get("hex"), "%d,%d", &spot.Q, &spot.R) // without one, it stays
	return cell{v.S.Map.Hexes[spot.String()], spot, spot == at, at.Distance(spot) == 1}
}
