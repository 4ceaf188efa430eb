// Package glog puts the GLOG rules on a table: its pack, its commands, and what players must not see.
package glog

import (
	"slices"

	"github.com/rollbook/rollbook/internal/content"
	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// Rules is the GLOG, for a table.
var Rules = &table.Rules[rules.State, rules.Pack]{
	ID:       "glog",
	Title:    "GLOG",
	Referee:  "Referee",
	NewState: rules.NewState,
	Packs:    packs,
	Hide:     hide,
	Check:    (*rules.State).Check,
	Mend:     func(s *rules.State, _ *rules.Pack) []string { return s.Mend() },
	Campaign: campaign,
	Pictures: content.PackPictures("glog"),
	Depends:  depends,
	Commands: slices.Concat(
		sheetCommands, playCommands, tradeCommands, refereeCommands, worldCommands, conditionCommands,
	),
	FollowPack: followPack,
}

func followPack(a *act, previous *rules.Pack) {
	game := rules.Game{State: a.State, Scene: a.Scene, Pack: a.Pack, NextID: a.FirstID}
	game.FollowPack(previous)
}

// hide takes out the monsters' numbers, other players' notes, the items that are not common, and
// what the referee has planned.
func hide(s *rules.State, pack *rules.Pack, player table.Seat) *rules.Pack {
	s.Monsters = visibleMonsters(s.Monsters)
	for _, ask := range s.Asks {
		ask.Damage = scene.Dice{}
		ask.Threat = scene.Threat{}
		ask.Drain = rules.Drain{}
	}
	for _, c := range s.Characters {
		if c.Seat != player.No {
			c.Notes = ""
		}
	}
	for spot, hex := range s.Map.Hexes {
		if !hex.Seen {
			delete(s.Map.Hexes, spot)
			continue
		}
		hex.Note = ""
		s.Map.Hexes[spot] = hex
	}
	clear(s.Rooms)
	s.Left = nil
	s.Timers = scene.OpenTimers(s.Timers)
	s.Clock = rules.Clock{Minutes: s.Clock.Minutes, Place: s.Clock.Place}
	known := &rules.Pack{Name: pack.Name, Items: pack.CommonItems(), Classes: pack.Classes}
	for _, revel := range pack.Carousing {
		if s.Open(revel) { // the others name finds
			known.Carousing = append(known.Carousing, revel)
		}
	}
	return known
}

// visibleMonsters gives what players know of the monsters that have entered a fight.
func visibleMonsters(monsters scene.Roster[rules.Monster]) scene.Roster[rules.Monster] {
	var visible scene.Roster[rules.Monster]
	for _, m := range monsters {
		if m.Waiting {
			continue
		}
		visible = append(visible, &rules.Monster{
			Member: m.Member,
			Named:  scene.Named{Name: m.Name},
			Kind:   m.Kind,
			Hit:    m.Hit,
			Look:   m.Looks(),
			HP:     min(m.HP, 1), // which says only whether it lives

			Conditions: m.Conditions,
		})
	}
	return visible
}
