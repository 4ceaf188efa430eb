package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/chart"
)

func simulateCommand() *cobra.Command {
	var who, policy string
	runs := 10_000
	cmd := &cobra.Command{
		Use:   "simulate BOOK",
		Short: "Play a book many times, and see how much of it is reached",
		Example: "rollbook simulate sample --seed 1\n" +
			"rollbook simulate sample --hero \"dwarf knight\" --policy best --runs 500",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return simulate(cmd, args[0], who, policy, runs) },
	}
	cmd.Flags().StringVar(&who, "hero", "", heroHelp+"; without it, the book's usual one")
	cmd.Flags().StringVar(&policy, "policy", "random", "random or best")
	number(cmd, &runs, "runs", 1, 1_000_000_000, "how many games")
	cmd.Flags().Duration("time", solve.DefaultBudget.Time, "the most time in all; --runs without it has no limit")
	return withSeed(withJSON(cmd))
}

func simulate(cmd *cobra.Command, name, who, policy string, runs int) error {
	if policy != "random" && policy != "best" {
		return usage("--policy takes random or best, not %q", policy)
	}
	b, recipe, err := loadWithHero(name, who)
	if err != nil {
		return err
	}
	start, err := recipe.Make(&scene.Scene{Dice: diceFor(cmd), Quiet: true})
	if err != nil || recipe.Rolls() && policy == "best" {
		return usage("a simulated hero is quick-made, or rolled if play is random")
	}
	ctx, cancel := simulationTime(cmd)
	defer cancel()
	var best *solve.Solution
	if policy == "best" {
		best, err = bestPlay(cmd, b, start)
	}
	if err != nil {
		return err
	}
	s, _ := solve.Simulate(ctx, b, recipe, runs, seed(cmd), best)
	switch {
	case cmd.Context().Err() != nil:
		return cmd.Context().Err()
	case s.Runs == 0:
		return errors.New("the time ran out before any game had ended; raise --time")
	case s.Runs < runs:
		fmt.Fprintf(os.Stderr, "The time ran out after %d of the %d games. Raise --time for more.\n", s.Runs, runs)
	}
	return report(cmd, s, func() string { return describeSimulation(s, play.NameOf(b, start), policy) })
}

// simulationTime gives a context that ends when the games must. Whoever asks only for a number of them gets them all.
func simulationTime(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	if cmd.Flags().Changed("runs") && !cmd.Flags().Changed("time") {
		return context.WithCancel(cmd.Context())
	}
	limit, _ := cmd.Flags().GetDuration("time")
	return context.WithTimeout(cmd.Context(), limit)
}

// bestPlay solves a book for a hero who is about to play it.
func bestPlay(cmd *cobra.Command, b *book.Book, start play.State) (*solve.Solution, error) {
	bar := newProgress(1)
	defer bar.clear()
	best, err := solverFor(cmd, b).Solve(cmd.Context(), start)
	if err == nil && !best.Exact {
		err = fmt.Errorf("best play is not known, because the book is too large to solve: %s", best.Large)
	}
	return best, err
}

func describeSimulation(s solve.Simulation, who, policy string) string {
	headline := fmt.Sprintf("%d games of the %s, with %s play: victory is %s, within %s.",
		s.Runs, who, policy, chart.Percent(s.Victory), chart.Percent(s.Margin))
	var rows []chance
	for _, outcome := range slices.Sorted(maps.Keys(s.Outcomes)) {
		rows = append(rows, chance{string(outcome), float64(s.Outcomes[outcome]) / float64(s.Runs)})
	}
	coverage := describeCoverage("Sections", s.Sections) + "\n" + describeCoverage("Links", s.Links)
	return bold.Render(headline) + "\n\n" + chances(rows...) + "\n\n" + coverage
}

func describeCoverage(of string, c solve.Coverage) string {
	const most = 30
	text := fmt.Sprintf("%s reached: %d of %d.", of, c.Reached, c.Total)
	if len(c.Missed) > 0 {
		text += " Missed, by line:"
	}
	for _, line := range c.Missed[:min(len(c.Missed), most)] {
		text += fmt.Sprint(" ", line)
	}
	if len(c.Missed) > most {
		text += " …"
	}
	return wrapped(text)
}
