package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// withBudget adds the flags that [solverFor] reads.
func withBudget(cmd *cobra.Command, budget solve.Budget) *cobra.Command {
	cmd.Flags().Duration("time", budget.Time, "the most time for one hero")
	cmd.Flags().Uint("memory", uint(budget.Memory>>20), "the most memory for one hero, in `MB`")
	return cmd
}

// solverFor gives a solver with as much of a budget as the command has flags for.
func solverFor(cmd *cobra.Command, b *book.Book) *solve.Solver {
	started := time.Now()
	s := solve.New(b) // which can take a while, in a vast book
	if limit, err := cmd.Flags().GetDuration("time"); err == nil {
		s.Budget.Time = limit - time.Since(started)
	}
	if memory, err := cmd.Flags().GetUint("memory"); err == nil {
		s.Budget.Memory = int(min(memory, 1<<20)) << 20
	}
	return s
}

type solveFlags struct {
	who       string
	scores    startingScores
	showSizes bool
}

func solveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve BOOK",
		Short: "Find the exact chance of winning a book with best play",
		Long: "Find the exact chance of winning a book with best play: " +
			"for all 18 quick-made heroes under the hero rules,\n" +
			"and for the reader under none. For one it also shows where the book ends, and a best route.\n" +
			"Past its budget it gives lower and upper bounds, and says why.",
		Example: "rollbook solve sample\nrollbook solve sample --hero \"elf thief\" --power 1 --endurance 8",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	cmd.Flags().StringVar(&flags.who, "hero", "", heroHelp)
	cmd.Flags().BoolVar(&flags.showSizes, "sizes", false, "for one hero, list the sections that have most states")
	flags.scores.addFlags(cmd)
	return withBudget(withJSON(cmd), solve.DefaultBudget)
}

func (f *solveFlags) run(cmd *cobra.Command, name string) error {
	b, recipe, err := loadWithHero(name, f.who)
	if err != nil {
		return err
	}
	starts := []play.State{recipe.Typical()}
	if f.who == "" {
		starts = solve.Starts(b)
	}
	for _, start := range starts {
		if err := f.scores.apply(cmd, start); err != nil {
			return err
		}
	}
	var sizes map[string]int
	bar := newProgress(len(starts))
	solver := solverFor(cmd, b)
	describing, cancel := context.WithTimeout(cmd.Context(), solver.Budget.Time) // so solving counts toward it
	defer cancel()
	results, err := solver.Each(cmd.Context(), starts, func(s *solve.Solution) {
		if len(starts) == 1 {
			s.Describe(describing)
			sizes = s.Search.Sizes()
		}
		bar.step()
	})
	bar.clear()
	if err != nil {
		return err
	}
	return report(cmd, map[string]any{"heroes": results}, func() string {
		if len(results) > 1 {
			return presetTable(play.RulesOf(b).Presets(), results)
		}
		text := describeResult(b, results[0])
		if f.showSizes {
			text += "\n\n" + describeSizes(sizes)
		}
		return text
	})
}

func presetTable(presets play.Presets, results []solve.Result) string {
	width := 8
	for _, r := range results {
		width = max(width, len(r.Figure())+1)
	}
	text := fmt.Sprintf("%s\n\n%-11s", bold.Render("The chance of victory with best play"), "")
	for _, heading := range presets.Columns {
		text += fmt.Sprintf(" %*s", width, heading)
	}
	for row, heading := range presets.Rows {
		text += fmt.Sprintf("\n%-11s", heading)
		for column := range presets.Columns {
			text += fmt.Sprintf(" %*s", width, results[presets.At(row, column)].Figure())
		}
	}
	if i := slices.IndexFunc(results, func(r solve.Result) bool { return !r.Exact }); i >= 0 {
		return text + "\n\n" + tooLarge(results[i])
	}
	return text + "\n\nAll are exact. Add --hero for one hero's endings, deaths and best route."
}

func tooLarge(r solve.Result) string {
	return wrapped(fmt.Sprintf("A range is a lower and an upper bound, because the budget ran out. For the %s, %s. "+
		"Keep what the book tracks local to a chapter, or raise --time and --memory.", r.Hero, r.Large))
}

func describeResult(b *book.Book, r solve.Result) string {
	text := bold.Render(fmt.Sprintf("The %s wins %s of the time with best play.", r.Hero, r.Figure()))
	if !r.Exact {
		return text + "\n" + tooLarge(r)
	}
	text += fmt.Sprintf(" That is exact, from %s.", prose.Count(r.States, "state"))
	if r.Endings == nil {
		return text + "\nThere was no time left for its endings and route. Raise --time."
	}
	if !b.CanBeWon() {
		text += "\n" + wrapped("The book has no @ending victory, so best play only takes a short way to some ending.")
	}
	const most = 20
	var rows []chance
	for _, e := range r.Endings[:min(most, len(r.Endings))] {
		rows = append(rows, chance{fmt.Sprintf("%s in %s", e.Outcome, e.Section), e.Chance})
	}
	text += "\n\n" + chances(rows...)
	if len(r.Endings) > most {
		text += fmt.Sprintf("\nand %d rarer endings, which --json lists", len(r.Endings)-most)
	}
	if r.Route != nil {
		text += "\n\n" + wrapped("A best route: "+strings.Join(r.Route, ", "))
	}
	return text
}

func describeSizes(sizes map[string]int) string {
	const most = 40
	largestFirst := func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) }
	names := slices.SortedFunc(maps.Keys(sizes), largestFirst)
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, fmt.Sprintf("%s %d", name, sizes[name]))
	}
	return wrapped("Most states: " + strings.Join(parts, ", "))
}
