package cli

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/check"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/storymap"
	"github.com/rollbook/rollbook/internal/ui/web"
	"github.com/rollbook/rollbook/internal/ui/web/writing"
)

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use: "new NAME", Short: "Start a short book, with comments that explain it", Args: cobra.ExactArgs(1),
		Example: "rollbook new mybook\nrollbook new \"The Long Stair\"",
		RunE: func(_ *cobra.Command, args []string) error {
			name := strings.TrimSuffix(args[0], ".md")
			if exists(name + ".md") {
				return fmt.Errorf("%s.md is there already; choose another name", name)
			}
			return writeFile(name+".md", content.Starter(strconv.Quote(filepath.Base(name))))
		},
	}
}

func checkCommand() *cobra.Command {
	var static bool
	cmd := &cobra.Command{
		Use: "check BOOK", Short: "Find where a book breaks", Args: cobra.ExactArgs(1),
		Long:    "Find where a book breaks: first from its text, then by searching every game of every hero. It exits with 1 if it finds anything.",
		Example: "rollbook check mybook.md\nrollbook check mybook.md --static --json",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var r *check.Report
			if isSample(args[0]) {
				r = check.Of(content.Sample())
			} else if r, err = check.Read(args[0]); err != nil {
				return err
			}
			if static {
				r.Unchecked = []string{"The checks that depend on play were not asked for."}
			} else if r.Edition != nil {
				solver := solverFor(cmd, r.Edition.Book)
				step, finish := progress(len(solver.QuickHeroes()))
				r, _, err = r.Play(cmd.Context(), solver, func(*solve.Solution) { step() })
				if finish(); err != nil {
					return err
				}
			}
			if err := report(cmd, r, func() string { return describeReport(args[0], r) }); err != nil || len(r.Findings) == 0 {
				return err
			}
			return errSaid
		},
	}
	cmd.Flags().BoolVar(&static, "static", false, "make only the checks that need no play")
	withBudget(withJSON(cmd), solve.DefaultBudget).Flag("time").Usage = "the most time in all"
	return cmd
}

func describeReport(file string, r *check.Report) string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s", bold.Render(fmt.Sprintf("%s:%d:", file, f.Line)), accent.Render(f.Severity+", "+f.Kind+":"), f.Message))
		if f.Route != nil {
			lines = append(lines, faint.Render(fmt.Sprintf("    The %s comes to it by: %s", f.Heroes[0], strings.Join(f.Route, ", "))))
		}
	}
	lines = append(lines, r.Summary())
	for _, note := range r.Unchecked {
		lines = append(lines, wrapped(note))
	}
	return strings.Join(lines, "\n")
}

func mapCommand() *cobra.Command {
	var out, colour string
	cmd := &cobra.Command{
		Use: "map BOOK -o FILE", Short: "Draw a book's sections and links", Args: cobra.ExactArgs(1),
		Long:    "Draw a book's sections and links, as .svg or as .dot for Graphviz. The colours come from random games of all 18 heroes.",
		Example: "rollbook map sample -o map.svg\nrollbook map mybook.md -o map.dot --colour traffic",
		RunE: func(cmd *cobra.Command, args []string) error {
			m := storymap.Map{Colour: storymap.Colouring(colour)}
			draw := map[string]func(storymap.Map) string{".svg": storymap.Map.SVG, ".dot": storymap.Map.DOT, ".gv": storymap.Map.DOT}[extension(out)]
			if draw == nil {
				return usage("a map's file ends in .svg or .dot, and %s does not", out)
			} else if m.Colour != storymap.Danger && m.Colour != storymap.Traffic {
				return usage("--colour takes danger or traffic, not %q", colour)
			}
			e, err := loadBook(args[0])
			if err != nil {
				return err
			}
			if m.Book, m.Crowd = e.Book, solve.SendCrowd(cmd.Context(), e.Book); cmd.Context().Err() != nil {
				return cmd.Context().Err()
			}
			return writeFile(out, []byte(draw(m)))
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `FILE` to write")
	cmd.Flags().StringVar(&colour, "colour", string(storymap.Danger), "danger or traffic")
	return required(cmd, "output")
}

func writeCommand() *cobra.Command {
	var l listening
	cmd := &cobra.Command{
		Use: "write BOOK", Short: "Open a page that checks, solves and plays a book each time you save it", Args: cobra.ExactArgs(1),
		Long:    "Open a page that checks, solves, maps and plays a book each time you save it in your own editor. Its games are not kept.",
		Example: "rollbook write mybook.md",
		RunE: func(cmd *cobra.Command, args []string) error {
			desk, err := writing.Open(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return l.run(cmd.Context(), web.Local(desk.Handler()), func(own, _ string) (string, error) {
				fmt.Fprintf(stdout(), "The page for %s is at %s/\n", args[0], own)
				return own + "/", nil
			})
		},
	}
	l.flags(cmd)
	return cmd
}
