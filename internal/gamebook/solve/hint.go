package solve

import (
	"context"
	"errors"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
)

// Many moves can be equally likely to win, and a hint must not pick one that gains nothing, such as putting a sword
// away or drinking a potion that will never be missed. Two things see to that, whichever method solves the book:
//
//   - The method counts each chore as costing [ChoreCost], so that its best play has no chore that it can do without.
//   - The method says what each way on is worth as the reader stands. If one is as good as a chore, it is the hint.

// ChoreCost is the share of the chance of victory that a search for a hint takes off for each chore. It is too small
// to show in any figure.
const ChoreCost = 3e-11

// AsGood reports if one chance of victory is no less than the best, but for rounding and the cost of a few chores.
func AsGood(chance, best float64) bool { return chance >= best*(1-10*ChoreCost) }

// A Hint is the best move in a game, and the chance of victory with best play from there.
type Hint struct {
	Move    play.Move
	Victory float64
}

// An Appraisal is what a [Method] has found out for a hint.
type Appraisal struct {
	Best Hint
	// Ways are the moves that go on with the story, each with what it is worth with the gear that is in use. One that
	// may only lead round a loop is left out: it can be worth as much as the best, and never get anywhere.
	Ways []Hint
}

// ErrNoHint is the answer where the book is too large to solve within the budget, or no move is open.
var ErrNoHint = errors.New("there is no hint to give here")

// Hint solves the book from where a game stands. In a fight that has begun it solves the rest of that fight too.
func (s *Solver) Hint(ctx context.Context, g *play.Game) (Hint, error) {
	if g.Here() == nil || g.State.Improvised() || g.Outcome() != "" {
		return Hint{}, ErrNoHint
	}
	ctx, cancel := context.WithTimeout(ctx, s.Budget.Time)
	defer cancel()
	appraisal, found := s.method.Appraise(ctx, g, s.Budget)
	if !found || ctx.Err() != nil {
		return Hint{}, ErrNoHint
	}
	hint := appraisal.Best
	if AsGood(hint.Victory, 1) {
		hint.Victory = 1
	}
	if slices.Contains(g.Ways(), hint.Move) {
		return hint, nil
	}
	for _, way := range appraisal.Ways {
		if AsGood(way.Victory, appraisal.Best.Victory) {
			hint.Move = way.Move
			break
		}
	}
	return hint, nil
}
