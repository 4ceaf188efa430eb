package reader

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/text/chart"
)

// thinking lets one hint be worked out at a time, so that readers cannot fill a server with them.
var thinking = make(chan struct{}, 1)

var hintBudget = solve.Budget{Time: 20 * time.Second, Memory: 200 << 20}

// Hint says what best play would do now.
func (r *Reading) Hint(ctx context.Context) string {
	g := r.Game
	if g.Here() == nil || len(g.Ways()) == 0 && g.Situation().Burden == nil {
		return "There is no choice to give a hint about."
	}
	if g.State.Improvised() {
		return "The book does not know this check or fight, so there is no hint."
	}
	select {
	case thinking <- struct{}{}:
		defer func() { <-thinking }()
	default:
		return "Another hint is being worked out. Ask again in a moment."
	}
	solver := solve.New(g.Book)
	solver.Budget = hintBudget
	hint, err := solver.Hint(ctx, g)
	if err != nil {
		return "From here the book can go too many ways for a hint."
	}
	if hint.Victory == 0 {
		return "No way from here leads to victory."
	}
	choice := g.Describe(hint.Move)
	advice := strings.TrimSuffix(choice.Text, ".")
	if choice.About != "" {
		advice = choice.About + ", " + advice
	}
	const format = "Hint: %s. With best play from here, you win the whole book %s of the time."
	return fmt.Sprintf(format, advice, chart.Percent(hint.Victory))
}
