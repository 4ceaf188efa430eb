package reader

import (
	"context"
	"fmt"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/text/chart"
)

// thinking lets one hint be worked out at a time, so that readers cannot fill a server with them.
var thinking = make(chan struct{}, 1)

// Hint says what best play would do now.
func (r *Reading) Hint(ctx context.Context) string {
	g := &r.Game
	if g.Here() == nil || len(g.Ways()) == 0 && !g.Hero.Overloaded() {
		return "There is no choice to give a hint about."
	}
	select {
	case thinking <- struct{}{}:
		defer func() { <-thinking }()
	default:
		return "Another hint is being worked out. Ask again in a moment."
	}
	solver := solve.New(g.Book)
	solver.Budget = solve.Budget{Time: 20 * time.Second, Memory: 400 << 20}
	hint, err := solver.Hint(ctx, *g)
	switch {
	case err != nil && (g.OwnFight || g.OwnCheck.Difficulty != 0):
		return "The book does not know this check or fight, so there is no hint."
	case err != nil:
		return "From here the book can go too many ways for a hint."
	case hint.Victory == 0:
		return "No way from here leads to victory."
	}
	return fmt.Sprintf("Hint: %s%s. Best play wins %s of games from here.", about(g, hint.Move), Describe(g, hint.Move), chart.Percent(hint.Victory))
}

// about names the item that a move's button stands beside.
func about(g *play.Game, m play.Move) string {
	switch m.Verb {
	case play.Buy:
		return g.Shop().Wares[m.Index].Item.Name + ", "
	case play.Equip, play.Use, play.Drop, play.Give, play.Sell:
		return g.Hero.Pack.At(m.Index).Name + ", "
	}
	return ""
}
