// Package table runs any refereed game for the people around it: seats, commands, the log, secrets and undo.
// It knows no one game.
//
// A table's state is one JSON document. A command runs on a fresh copy, and what it changed is stored with its entry in
// the log before anyone is told. So a refused command changes nothing, opening a table runs no rule, and undoing a step
// is putting its old values back. Whatever leaves this package for a player has passed [Entry.seenBy] or [Rules.Hide].
//
// A game describes itself as [Rules], with its own types for its state and its pack. A [Hall] holds the open tables of
// all games, and gives each person a [Place], through which they see and do everything.
package table

import (
	"slices"
	"sync"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Rules are what a table needs to run a game whose state is an S and whose pack is a P. The state is stored as JSON.
type Rules[S, P any] struct {
	ID, Title string
	Referee   string // what the game calls them
	// NewState gives the state of a new table.
	NewState func() *S
	Packs    Packs[P]
	// Hide takes out of a copy of the state what a player must not see, and gives the part of the pack that they may.
	// It must not change the pack.
	Hide func(state *S, pack *P, player Seat) *P
	// Check refuses a state that the rules could not run and that cannot be mended, as a damaged export might hold.
	Check    func(state *S) error
	Commands []Command[*Act[S, P]]
	Campaign Campaign[S, P]
	// Pictures holds the files of those that the built-in pack names.
	Pictures map[string][]byte

	// The rest can be nil.

	// Mend puts right whatever the rules do not allow in a state, with no dice, and gives a sentence for each fault.
	// Undo avoids a state that would need it. One that was stored or imported is mended before it is seen or played.
	Mend func(state *S, pack *P) []string
	// Depends reports if a later change rests on an earlier one to a different value, so that undo must take both.
	// Their paths start inside the game's state.
	Depends func(later, earlier Change) bool
	// FollowPack fits the state to a new pack, which is the act's.
	FollowPack func(act *Act[S, P], previous *P)
}

// A Game is [Rules] without their types, so that different games can stand in one list.
type Game struct {
	ID, Title string
	Referee   string
	Commands  []CommandInfo   // those of every table, and then the game's own
	Kinds     []packfile.Kind // of the entries in its packs
	// Dice gives the dice for a step. They are random, unless a test puts seeded ones here.
	Dice func() dice.Source

	pictures map[string][]byte

	// builtIn gives the built-in pack as it is written.
	builtIn func() Layer
	// start reads a stack of packs, and gives the contents of a new table that uses it.
	start func(Stack) (contents, error)
}

// Game gives the rules as a [Hall] takes them.
func (r *Rules[S, P]) Game() *Game {
	game := &Game{ID: r.ID, Title: r.Title, Referee: r.Referee, Dice: dice.Random, start: r.start}
	game.pictures = r.Pictures
	game.Kinds = r.Packs.Kinds
	game.builtIn = sync.OnceValue(func() Layer {
		return game.layer(BuiltInPack, r.ID+".yaml", string(r.Packs.BuiltInText))
	})
	for _, command := range commonCommands {
		info := command.CommandInfo
		info.Common = true
		game.Commands = append(game.Commands, info)
	}
	for _, command := range r.Commands {
		game.Commands = append(game.Commands, command.CommandInfo)
	}
	return game
}

// CheckPacks gives the faults for which a table would refuse these packs, the lowest first.
func (g *Game) CheckPacks(packs ...Pack) error {
	_, err := g.start(Stack{Packs: packs})
	return err
}

// command finds a command by its type.
func (g *Game) command(name string) (CommandInfo, error) {
	i := slices.IndexFunc(g.Commands, func(c CommandInfo) bool { return c.Type == name })
	if i >= 0 {
		return g.Commands[i], nil
	}
	var names []string
	for _, command := range g.Commands {
		names = append(names, command.Type)
	}
	advice := source.OneOf(name, names)
	return CommandInfo{}, refusal.New(refusal.Invalid, "there is no command of type %.40q; %s", name, advice)
}
