package glog

import (
	"cmp"
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type (
	act     = table.Act[rules.State, rules.Pack]
	command = table.Command[*act]
)

// A turn is a command being carried out at a GLOG table. Its state, its scene and every rule are those of rules.Game.
type turn struct {
	rules.Game
	act *act
}

// define makes a command, after which the rules settle whatever follows from it.
func define[Args any](name, summary string, run func(*turn, Args) error) command {
	return table.Define(name, summary, func(a *act, args Args) error {
		game := rules.Game{State: a.State, Scene: a.Scene, Pack: a.Pack, NextID: a.FirstID, Overrule: a.Seat.Referee()}
		t := &turn{Game: game, act: a}
		if err := run(t, args); err != nil {
			return err
		}
		t.Settle()
		return nil
	})
}

// forCharacter defines a command for one of the sender's own characters.
func forCharacter[Args table.Acting](name, summary string, run func(*turn, *rules.Character, Args) error) command {
	return define(name, summary, func(t *turn, args Args) error {
		c, err := t.ownCharacter(args.ActorID())
		if err != nil {
			return err
		}
		return run(t, c, args)
	})
}

var errNoCharacter = errors.New("that character is not at the table")

func (t *turn) character(id scene.ID) (*rules.Character, error) {
	c := t.Characters.Get(id)
	if c == nil {
		return nil, errNoCharacter
	}
	return c, nil
}

// ownCharacter finds a character that the sender may play.
func (t *turn) ownCharacter(id scene.ID) (*rules.Character, error) {
	c, err := t.character(id)
	if err != nil {
		return nil, err
	}
	if err := t.act.Owns(c.Seat, c.Name); err != nil {
		return nil, err
	}
	return c, nil
}

// characterOr gives the character with an id, or the fallback if the id is 0.
func (t *turn) characterOr(id scene.ID, fallback *rules.Character) (*rules.Character, error) {
	return t.character(cmp.Or(id, fallback.ID))
}

// monster finds a monster. To a player, one that is only set out is not there.
func (t *turn) monster(id scene.ID) (*rules.Monster, error) {
	m := t.Monsters.Get(id)
	if m == nil || m.Waiting && !t.Overrule {
		return nil, errors.New("that monster is not in the fight")
	}
	return m, nil
}

// nothingHappened reports if the command has added nothing to the account.
func (t *turn) nothingHappened() bool { return len(t.Account) == 0 }

// setIfGiven stores an optional argument, unless it was left out.
func setIfGiven[T any](dst, given *T) {
	if given != nil {
		*dst = *given
	}
}
