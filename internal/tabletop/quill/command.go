package quill

import (
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type (
	act     = table.Act[rules.State, rules.Pack]
	command = table.Command[*act]
)

// A turn is a command being carried out at a Quill table. Its state, its scene and every rule are those of rules.Game.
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

// forAdventurer defines a command for one of the sender's own Adventurers.
func forAdventurer[Args table.Acting](name, summary string, run func(*turn, *rules.Adventurer, Args) error) command {
	return define(name, summary, func(t *turn, args Args) error {
		a, err := t.ownAdventurer(args.ActorID())
		if err != nil {
			return err
		}
		return run(t, a, args)
	})
}

var errNoAdventurer = errors.New("that Adventurer is not at the table")

// ownAdventurer finds an Adventurer that the sender may play.
func (t *turn) ownAdventurer(id scene.ID) (*rules.Adventurer, error) {
	a := t.Adventurers.Get(id)
	if a == nil {
		return nil, errNoAdventurer
	}
	if err := t.act.Owns(a.Seat, a.Name); err != nil {
		return nil, err
	}
	return a, nil
}

// npc finds an NPC. To a player, one that is not fighting is not there.
func (t *turn) npc(id scene.ID) (*rules.NPC, error) {
	npc := t.NPCs.Get(id)
	if npc == nil || !npc.Fighting() && !t.Overrule {
		return nil, errors.New("that NPC is not in the fight")
	}
	return npc, nil
}
