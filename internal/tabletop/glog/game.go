// Package glog puts the GLOG rules on a table: its pack, its commands, and what players must not see.
package glog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// Game is the GLOG, for a table.
var Game = &table.Game{
	ID: "glog", Title: "GLOG", Referee: "Referee",
	NewState: func() any { return rules.NewState() },
	ReadPack: func(file string, text []byte) (any, error) { return ReadPack(file, text) },
	Hide: func(state, pack any, player table.Seat) any {
		return hide(state.(*rules.State), pack.(*rules.Pack), player)
	},
	Check:    func(state any) error { return check(state.(*rules.State)) },
	Commands: slices.Concat(sheetCommands, playCommands, refereeCommands, worldCommands),
}

func hide(s *rules.State, pack *rules.Pack, player table.Seat) *rules.Pack {
	var seen scene.Roster[rules.Monster]
	for _, m := range s.Monsters.Where(func(m *rules.Monster) bool { return !m.Waiting }) {
		// Its HP say only whether it lives.
		seen = append(seen, &rules.Monster{Member: m.Member, Named: scene.Named{Name: m.Name}, Kind: m.Kind, Hit: m.Hit, HP: min(m.HP, 1)})
	}
	for _, ask := range s.Asks {
		ask.Damage = scene.Dice{}
	}
	for _, c := range s.Characters {
		if c.Seat != player.No {
			c.Notes = ""
		}
	}
	for spot, hex := range s.Map.Hexes {
		if hex.Note = ""; hex.Seen {
			s.Map.Hexes[spot] = hex
		} else {
			delete(s.Map.Hexes, spot)
		}
	}
	s.Monsters, s.Clock = seen, rules.Clock{Minutes: s.Clock.Minutes, Place: s.Clock.Place}
	return &rules.Pack{Name: pack.Name, Items: pack.Items, Classes: pack.Classes, Carousing: pack.Carousing}
}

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
		if len(c.Templates) > rules.MaxTemplates || c.Wounds < 0 || min(c.Magic.Catastrophes, c.Magic.Dice) < 0 || max(c.Fortitude, c.Willpower) > rules.MaxStat {
			return fmt.Errorf("the sheet of %s has numbers that cannot be", c.Name)
		}
	}
	return nil
}

// A turn is a command being carried out at a GLOG table.
type turn struct {
	rules.Game
	act *table.Act
}

func define[Args any](name, summary string, run func(*turn, Args) error) table.Command {
	return table.Define(name, summary, func(a *table.Act, args Args) error {
		t := &turn{rules.Game{State: a.State.(*rules.State), Scene: a.Scene, Pack: a.Pack.(*rules.Pack), NextID: a.FirstID, Overrule: a.Seat.Referee()}, a}
		if err := run(t, args); err != nil {
			return err
		}
		t.Settle()
		return nil
	})
}

// forCharacter defines a command for one of the sender's own characters.
func forCharacter[Args table.Acting](name, summary string, run func(*turn, *rules.Character, Args) error) table.Command {
	return define(name, summary, func(t *turn, args Args) error {
		c, err := t.character(args.ActorID())
		if err == nil {
			err = t.act.Owns(c.Seat, c.Name)
		}
		if err != nil {
			return err
		}
		return run(t, c, args)
	})
}

func (t *turn) character(id scene.ID) (*rules.Character, error) {
	if c := t.Characters.Get(id); c != nil {
		return c, nil
	}
	return nil, errors.New("that character is not at the table")
}

// or gives the character with an id, or c if it is 0.
func (t *turn) or(id scene.ID, c *rules.Character) (*rules.Character, error) {
	return t.character(cmp.Or(id, c.ID))
}

func (t *turn) monster(id scene.ID) (*rules.Monster, error) {
	if m := t.Monsters.Get(id); m != nil && (!m.Waiting || t.Overrule) {
		return m, nil
	}
	return nil, errors.New("that monster is not in the fight")
}
