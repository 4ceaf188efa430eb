// Package glog puts the GLOG rules on a table: its pack, its commands, and what players must not see.
package glog

import (
	"errors"
	"fmt"
	"slices"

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
	ReadPack: ReadPack,
	Hide:     hide,
	Check:    check,
	Commands: slices.Concat(sheetCommands, playCommands, refereeCommands, worldCommands),
}

// hide takes out the monsters' numbers, other players' notes, and what the referee has planned.
func hide(s *rules.State, pack *rules.Pack, player table.Seat) *rules.Pack {
	s.Monsters = visibleMonsters(s.Monsters)
	for _, ask := range s.Asks {
		ask.Damage = scene.Dice{}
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
	s.Clock = rules.Clock{Minutes: s.Clock.Minutes, Place: s.Clock.Place}
	return &rules.Pack{Name: pack.Name, Items: pack.Items, Classes: pack.Classes, Carousing: pack.Carousing}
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
			HP:     min(m.HP, 1), // which says only whether it lives
		})
	}
	return visible
}

// check refuses what would make the rules or the pages fail.
func check(s *rules.State) error {
	if s.Map.Hexes == nil || s.Settings.TorchDie < 1 {
		return errors.New("the map or the settings are missing")
	}
	for _, ask := range s.Asks {
		if s.Characters.Get(ask.Who) == nil {
			return errors.New("a roll waits for a character who is not there")
		}
	}
	for _, c := range s.Characters {
		tooLow := min(c.Wounds, c.Magic.Catastrophes, c.Magic.Dice) < 0
		tooHigh := len(c.Templates) > rules.MaxTemplates || max(c.Fortitude, c.Willpower) > rules.MaxStat
		if tooLow || tooHigh {
			return fmt.Errorf("the sheet of %s has numbers that cannot be", c.Name)
		}
	}
	return nil
}
