package play

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Move is one decision of the reader's.
type Move struct {
	Verb  Verb
	Index int  // of the link, foe, ware or item
	Who   int  // the companion that it concerns
	Boost bool // the reader spends something to do better, as a hero does Magic
}

// A Verb says what kind of move it is. A system adds its own to those below.
type Verb string

// The verbs of every book.
const (
	Follow Verb = "follow" // a link
	Roll   Verb = "roll"   // for the test at hand
	Use    Verb = "use"    // an item, which uses it up
)

// String names the move in a form.
func (m Move) String() string { return fmt.Sprintf("%s-%d-%d-%t", m.Verb, m.Index, m.Who, m.Boost) }

// A Purpose says what a chore is good for, so that play by the program can pass over some.
type Purpose uint8

// The purposes.
const (
	Useful      Purpose = iota
	Rearranging         // it can be undone at once, as a change of weapons can
	Wasteful            // it gives something up for nothing, and best play never needs it
)

// Moves lists everything that the rules let the reader do now: the [Game.Ways], then the [Game.Chores].
func (g *Game) Moves() []Move { return append(g.Ways(), g.Chores()...) }

// Ways lists the moves that carry the story on, the plainest first.
func (g *Game) Ways() []Move { return g.appendWays(nil) }

func (g *Game) appendWays(moves []Move) []Move {
	if g.Outcome() != "" {
		return moves
	}
	moves, held := g.State.AppendWays(g, moves)
	if held {
		return moves
	}
	if g.Test() != nil {
		return append(moves, Move{Verb: Roll})
	}
	for link := range g.Links() {
		if g.Open(link) {
			moves = append(moves, Move{Verb: Follow, Index: link.Index})
		}
	}
	return moves
}

// Chores lists the moves that deal with belongings.
func (g *Game) Chores() []Move {
	if g.Outcome() != "" {
		return nil
	}
	return g.State.Chores(g)
}

// Decisions lists the moves that best play must weigh: all but the wasteful chores.
func (g *Game) Decisions() []Move {
	moves := g.Ways()
	for _, chore := range g.Chores() {
		if g.State.Purpose(chore) != Wasteful {
			moves = append(moves, chore)
		}
	}
	return moves
}

// Shortcuts lists the moves that play a test out in one tap.
func (g *Game) Shortcuts() []Move {
	if len(g.Ways()) == 0 {
		return nil
	}
	return g.State.Shortcuts(g)
}

// Do makes a move, and then any that are forced, until the reader has something to decide.
func (g *Game) Do(sc *scene.Scene, m Move) {
	g.Step(sc, m)
	for g.Outcome() == "" {
		next, forced := g.State.Forced()
		if !forced {
			return
		}
		g.Step(sc, next)
	}
}

// Step makes one of the [Game.Moves] or [Game.Shortcuts], and no more.
func (g *Game) Step(sc *scene.Scene, m Move) {
	if m.Verb == Follow {
		g.follow(sc, g.Here().Links[m.Index])
	} else if roll, ok := g.rollFor(m); ok {
		g.Settle(sc, roll.Throw(sc))
	} else {
		g.State.Step(sc, g, m)
	}
}

// rollFor gives the section's "@roll", and reports if that is what the move makes.
func (g *Game) rollFor(m Move) (book.Roll, bool) {
	if m.Verb != Roll || g.State.Improvised() || g.Test() == nil {
		return book.Roll{}, false
	}
	roll, ok := g.Test().Effect.(book.Roll)
	return roll, ok
}

// UseItem does what an item's use says. remove takes the item out of the pack, which is done first.
func (g *Game) UseItem(sc *scene.Scene, name, use string, remove func()) {
	rule, err := g.Book.Use(use)
	if err != nil {
		sc.Say(scene.Neutral, "The %s cannot be used in this edition of the book: %v.", name, err)
		return
	}
	remove()
	if e, leaves := rule.Effect.(book.Go); leaves {
		g.goOn(sc, g.target(e.Target))
	} else if !g.State.Dead() {
		g.apply(sc, rule)
	}
}
