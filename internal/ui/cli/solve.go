package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/chart"
)

// withBudget adds the flags that [solverFor] reads.
func withBudget(cmd *cobra.Command, budget solve.Budget) *cobra.Command {
	cmd.Flags().Duration("time", budget.Time, "the most time for one hero")
	cmd.Flags().Uint("memory", uint(budget.Memory>>20), "the most memory for one hero, in `MB`")
	return cmd
}

func solverFor(cmd *cobra.Command, b *book.Book) *solve.Solver {
	s := solve.New(b)
	if memory, err := cmd.Flags().GetUint("memory"); err == nil {
		s.Budget.Time, _ = cmd.Flags().GetDuration("time")
		s.Budget.Memory = int(min(memory, 1<<20)) << 20
	}
	return s
}

// progress gives a function that counts a hero as done, on a terminal, and one that clears the line.
func progress(total int) (step, finish func()) {
	if !isTerminal(os.Stderr) {
		return func() {}, func() {}
	}
	var mu sync.Mutex
	done := -1
	step = func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		fmt.Fprintf(os.Stderr, "\rSolving %s%s %d of %d heroes. Ctrl-C stops.", strings.Repeat("█", done), strings.Repeat("░", total-done), done, total)
	}
	step()
	return step, func() { fmt.Fprint(os.Stderr, "\r\x1b[K") }
}

func solveCommand() *cobra.Command {
	var who string
	var scores hero.Scores
	var showSizes bool
	boxes := append(slices.Clone(hero.Shared), hero.Endurance, hero.Magic)
	cmd := &cobra.Command{
		Use: "solve BOOK", Short: "Find the exact chance of winning a book with best play", Args: cobra.ExactArgs(1),
		Long: "Find the exact chance of winning a book with best play, for all 18 quick-made heroes. For one hero it also shows where\n" +
			"the book ends, where heroes die, and a best route. Past its budget it gives lower and upper bounds, and says why.",
		Example: "rollbook solve sample\nrollbook solve sample --hero \"elf thief\" --power 1 --endurance 8",
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := loadBook(args[0])
			if err != nil {
				return err
			}
			solver := solverFor(cmd, e.Book)
			sheets := solver.QuickHeroes()
			if who != "" {
				recipe, err := hero.ParseRecipe(who)
				if sheets = []hero.Sheet{solver.Quick(recipe)}; err != nil {
					return err
				}
			}
			for i := range sheets {
				for _, box := range boxes {
					if cmd.Flags().Changed(strings.ToLower(string(box))) {
						sheets[i].Change(&scene.Scene{Quiet: true}, box.Max(), *scores.At(box)-sheets[i].Read(box))
					}
				}
			}
			var sizes map[string]int
			step, finish := progress(len(sheets))
			results, err := solver.Each(cmd.Context(), sheets, func(s *solve.Solution) {
				if len(sheets) == 1 {
					s.Describe(cmd.Context())
					sizes = s.Sizes()
				}
				step()
			})
			if finish(); err != nil {
				return err
			}
			return report(cmd, map[string]any{"heroes": results}, func() string {
				if len(results) > 1 {
					return heroTable(results)
				} else if showSizes {
					return describeResult(results[0]) + "\n\n" + describeSizes(sizes)
				}
				return describeResult(results[0])
			})
		},
	}
	cmd.Flags().StringVar(&who, "hero", "", heroHelp)
	cmd.Flags().BoolVar(&showSizes, "sizes", false, "with --hero, list the sections that have most states")
	for _, box := range boxes {
		number(cmd, scores.At(box), strings.ToLower(string(box)), map[hero.Box]int{hero.Endurance: 1}[box], 99, "start with this "+string(box)+", race and class included")
	}
	return withBudget(withJSON(cmd), solve.DefaultBudget)
}

func heroTable(results []solve.Result) string {
	width := 8
	for _, r := range results {
		width = max(width, len(r.Figure())+1)
	}
	text := fmt.Sprintf("%s\n\n%-11s", bold.Render("The chance of victory with best play"), "")
	for _, race := range hero.Races {
		text += fmt.Sprintf(" %*s", width, race.Name)
	}
	for c, class := range hero.Classes {
		text += fmt.Sprintf("\n%-11s", class.Name)
		for race := range hero.Races {
			text += fmt.Sprintf(" %*s", width, results[race*len(hero.Classes)+c].Figure())
		}
	}
	if i := slices.IndexFunc(results, func(r solve.Result) bool { return !r.Exact }); i >= 0 {
		return text + "\n\n" + tooLarge(results[i])
	}
	return text + "\n\nAll are exact. Add --hero for one hero's endings, deaths and best route."
}

func tooLarge(r solve.Result) string {
	return wrapped(fmt.Sprintf("A range is a lower and an upper bound, because the budget ran out. For the %s, %s. Keep what the book tracks "+
		"local to a chapter, or raise --time and --memory.", r.Hero, r.Large))
}

func describeResult(r solve.Result) string {
	text := bold.Render(fmt.Sprintf("The %s wins %s of the time with best play.", r.Hero, r.Figure()))
	if !r.Exact {
		return text + "\n" + tooLarge(r)
	}
	var rows []chance
	const most = 20
	for _, e := range r.Endings[:min(most, len(r.Endings))] {
		rows = append(rows, chance{fmt.Sprintf("%s in %s", e.Outcome, e.Section), e.Chance})
	}
	if text += fmt.Sprintf(" That is exact, from %d states.\n\n%s", r.States, chances(rows...)); len(r.Endings) > most {
		text += fmt.Sprintf("\nand %d rarer endings, which --json lists", len(r.Endings)-most)
	}
	if r.Route != nil {
		text += "\n\n" + wrapped("A best route: "+strings.Join(r.Route, ", "))
	}
	return text
}

func describeSizes(sizes map[string]int) string {
	names := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) })
	var parts []string
	for _, name := range names[:min(len(names), 40)] {
		parts = append(parts, fmt.Sprintf("%s %d", name, sizes[name]))
	}
	return wrapped("Most states: " + strings.Join(parts, ", "))
}

// bestPlay solves a book for a hero who is about to play it.
func bestPlay(cmd *cobra.Command, b *book.Book, sheet hero.Sheet) (*solve.Solution, error) {
	step, finish := progress(1)
	defer finish()
	best, err := solverFor(cmd, b).Solve(cmd.Context(), sheet)
	if step(); err == nil && !best.Exact {
		err = fmt.Errorf("best play is not known, because the book is too large to solve: %s", best.Large)
	}
	return best, err
}

func simulateCommand() *cobra.Command {
	who, policy, runs := defaultHero, "random", 10_000
	cmd := &cobra.Command{
		Use: "simulate BOOK", Short: "Play a book many times, and see how much of it is reached", Args: cobra.ExactArgs(1),
		Example: "rollbook simulate sample --seed 1\nrollbook simulate sample --hero \"dwarf knight\" --policy best --runs 500",
		RunE: func(cmd *cobra.Command, args []string) error {
			recipe, err := hero.ParseRecipe(who)
			switch {
			case err != nil:
				return err
			case policy != "random" && policy != "best":
				return usage("--policy takes random or best, not %q", policy)
			case recipe.Method == hero.Points || recipe.Method == hero.Rolled && policy == "best":
				return usage("a simulated hero is quick-made, or rolled if play is random")
			}
			e, err := loadBook(args[0])
			var best *solve.Solution
			if err == nil && policy == "best" {
				best, err = bestPlay(cmd, e.Book, solve.New(e.Book).Quick(recipe))
			}
			if err != nil {
				return err
			}
			s, err := solve.Simulate(cmd.Context(), e.Book, recipe, runs, seed(cmd), best)
			if err != nil {
				return err
			}
			return report(cmd, s, func() string { return describeSimulation(s, recipe.String()+", with "+policy+" play") })
		},
	}
	cmd.Flags().StringVar(&who, "hero", who, heroHelp)
	cmd.Flags().StringVar(&policy, "policy", policy, "random or best")
	number(cmd, &runs, "runs", 1, 1_000_000_000, "how many games")
	return withSeed(withJSON(cmd))
}

func describeSimulation(s solve.Simulation, who string) string {
	var rows []chance
	for _, outcome := range slices.Sorted(maps.Keys(s.Outcomes)) {
		rows = append(rows, chance{string(outcome), float64(s.Outcomes[outcome]) / float64(s.Runs)})
	}
	text := fmt.Sprintf("%s\n\n%s\n", bold.Render(fmt.Sprintf("%d games of the %s: victory is %s, within %s.", s.Runs, who, chart.Percent(s.Victory), chart.Percent(s.Margin))), chances(rows...))
	for i, c := range []solve.Coverage{s.Sections, s.Links} {
		line := fmt.Sprintf("%s reached: %d of %d.", []string{"Sections", "Links"}[i], c.Reached, c.Total)
		if shown := c.Missed[:min(len(c.Missed), 30)]; len(shown) > 0 {
			line += " Missed, by line: " + strings.Trim(fmt.Sprint(shown), "[]") + strings.Repeat(" …", min(1, len(c.Missed)-len(shown)))
		}
		text += "\n" + wrapped(line)
	}
	return text
}
