package play

import (
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// MaxBlows bounds a fight that is resolved in one tap. One that lasts longer is handed back to the reader.
const MaxBlows = 2000

// Shortcuts lists the moves that play a fight out in one tap, without Magic and with it.
func (g *Game) Shortcuts() (moves []Move) {
	if _, checking := g.Check(); !g.Fighting() || checking || len(g.Ways()) == 0 {
		return nil
	}
	if moves = append(moves, Move{Verb: Resolve}); g.Hero.HasMagic() {
		moves = append(moves, Move{Verb: Resolve, Magic: true})
	}
	return moves
}

func (g *Game) resolve(sc *scene.Scene, magic bool) {
	for i := 0; i < MaxBlows && g.Fighting(); i++ {
		g.act(sc, g.Fight.Plain(&g.Hero, magic))
	}
}

func (g *Game) act(sc *scene.Scene, a hero.Action) {
	if g.Fight.Act(sc, &g.Hero, a); g.Fight.Over() {
		g.EndFight(sc, g.Fight.Stage)
	}
}

// EndFight closes the fight as won, fled or lost.
func (g *Game) EndFight(sc *scene.Scene, how hero.Stage) {
	own := g.OwnFight || g.Test() == nil
	g.Fight, g.OwnFight = hero.Fight{}, false
	switch {
	case own:
		g.prepare(sc)
	case how == hero.Won:
		g.Settle(sc, book.Win)
	case how == hero.Fled:
		g.Settle(sc, book.Flee)
	case g.Spared():
		g.Hero.Spare(sc)
		g.Settle(sc, book.Lose)
	case g.Hero.Dead():
		g.Result = book.Lose
	default:
		g.Result, g.Ending = book.Lose, book.Defeat // rule 36
	}
}

// Spared reports if losing the section's fight would leave the hero alive, with a "lose" link to follow.
func (g *Game) Spared() bool {
	if g.OwnFight || g.Test() == nil {
		return false
	}
	after, quiet := *g, &scene.Scene{Quiet: true}
	after.Hero.Spare(quiet)
	after.Settle(quiet, book.Lose)
	for link := range after.Links() {
		if link.Label.Text == string(book.Lose) && after.Open(link) {
			return true
		}
	}
	return false
}
