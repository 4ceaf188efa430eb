// Package quill puts Quill & Codex on a table: its pack, its commands, and what players must not see.
package quill

import (
	"errors"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// Game is Quill & Codex, for a table.
var Game = &table.Game{
	ID: "quill", Title: "Quill & Codex", Referee: "Game Master",
	NewState: func() any { return &rules.State{} },
	ReadPack: func(file string, text []byte) (any, error) { return ReadPack(file, text) },
	Hide: func(state, pack any, player table.Seat) any {
		return hide(state.(*rules.State), pack.(*rules.Pack), player)
	},
	Check:    func(state any) error { return check(state.(*rules.State)) },
	Commands: slices.Concat(playerCommands, masterCommands),
}

func hide(s *rules.State, pack *rules.Pack, player table.Seat) *rules.Pack {
	var seen scene.Roster[rules.NPC]
	for _, n := range s.NPCs.Where(func(n *rules.NPC) bool { return !n.Waiting }) {
		// Its health says only whether it stands.
		seen = append(seen, &rules.NPC{Member: n.Member, Named: scene.Named{Name: n.Name}, Kind: n.Kind, Defence: n.Defence, Health: min(n.Health, 1), Acted: n.Acted})
	}
	for _, c := range s.Challenges {
		c.Damage = scene.Dice{}
	}
	for _, a := range s.Adventurers {
		if a.Seat != player.No {
			a.Notes = ""
		}
	}
	s.NPCs = seen
	return &rules.Pack{Name: pack.Name, House: pack.House, Callings: pack.Callings}
}

func check(s *rules.State) error {
	if slices.ContainsFunc(s.Challenges, func(c *rules.Challenge) bool { return s.Adventurers.Get(c.Who) == nil }) {
		return errors.New("a Challenge waits for an Adventurer who is not there")
	}
	return nil
}

// A turn is a command being carried out at a Quill table.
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

// forAdventurer defines a command for one of the sender's own Adventurers.
func forAdventurer[Args table.Acting](name, summary string, run func(*turn, *rules.Adventurer, Args) error) table.Command {
	return define(name, summary, func(t *turn, args Args) error {
		a, err := t.own(args.ActorID())
		if err != nil {
			return err
		}
		return run(t, a, args)
	})
}

func (t *turn) own(id scene.ID) (*rules.Adventurer, error) {
	a := t.Adventurers.Get(id)
	if a == nil {
		return nil, errors.New("that Adventurer is not at the table")
	}
	return a, t.act.Owns(a.Seat, a.Name)
}

func (t *turn) npc(id scene.ID) (*rules.NPC, error) {
	if n := t.NPCs.Get(id); n != nil && (n.Fighting() || t.Overrule) {
		return n, nil
	}
	return nil, errors.New("that NPC is not in the fight")
}
