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
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/ui/web"
	"github.com/rollbook/rollbook/internal/ui/web/writing"
)

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new NAME",
		Short:   "Start a short book, with comments that explain it",
		Example: "rollbook new mybook\nrollbook new \"The Long Stair\"",
		Args:    cobra.ExactArgs(1),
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
	var over []string
	cmd := &cobra.Command{
		Use:   "check BOOK|PACK",
		Short: "Find where a book or a pack breaks",
		Long: "Find where a book breaks: first from its text, then by searching every game that it allows. " +
			"A pack (.yaml, .yml or .zip) is read as a table would read it. It exits with 1 if it finds anything.",
		Example: "rollbook check mybook.md\nrollbook check mybook.md --static --json\nrollbook check mypack.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if packfile.IsPackFile(args[0]) {
				return checkPack(cmd, append(over, args[0]))
			}
			if over != nil {
				return usage("--over is for a pack, and %s is not one", args[0])
			}
			r, err := checkBook(cmd, args[0], static)
			if err != nil {
				return err
			}
			if err := report(cmd, r, func() string { return describeReport(args[0], r) }); err != nil {
				return err
			}
			if len(r.Findings) > 0 {
				return errSaid
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&static, "static", false, "make only the checks that need no play")
	cmd.Flags().StringArrayVar(&over, "over", nil, "a `PACK` whose names it uses; repeat it, the lowest first")
	withBudget(withJSON(cmd), solve.DefaultBudget)
	cmd.Flag("time").Usage = "the most time in all"
	return cmd
}

func checkBook(cmd *cobra.Command, name string, static bool) (r *check.Report, err error) {
	if isSample(name) {
		r = check.Of(content.Sample())
	} else {
		r, err = check.Read(name)
	}
	switch {
	case err != nil:
	case static:
		r.Unchecked = []string{"The checks that depend on play were not asked for."}
	case r.Edition != nil:
		bar := newProgress(len(solve.Starts(r.Draft)))
		defer bar.clear()
		r, _, err = r.Play(cmd.Context(), solverFor(cmd, r.Draft), func(*solve.Solution) { bar.step() })
	}
	return r, err
}

func describeReport(file string, r *check.Report) string {
	const most = 2000
	var lines []string
	for _, f := range r.Findings[:min(most, len(r.Findings))] {
		place := bold.Render(fmt.Sprintf("%s:%d:", file, f.Line))
		kind := accent.Render(f.Severity + ", " + f.Kind + ":")
		lines = append(lines, place+" "+kind+" "+f.Message)
		if f.Route != nil {
			route := fmt.Sprintf("    The %s comes to it by: %s", f.Heroes[0], strings.Join(f.Route, ", "))
			lines = append(lines, faint.Render(route))
		}
	}
	if len(r.Findings) > most {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists", len(r.Findings)-most))
	}
	lines = append(lines, r.Summary())
	for _, note := range r.Unchecked {
		lines = append(lines, wrapped(note))
	}
	return strings.Join(lines, "\n")
}

// mapFormats are the ways to draw a map, by the file's extension.
var mapFormats = map[string]func(storymap.Map) string{
	".svg": storymap.Map.SVG,
	".dot": storymap.Map.DOT,
	".gv":  storymap.Map.DOT,
}

func mapCommand() *cobra.Command {
	var out, colour string
	cmd := &cobra.Command{
		Use:   "map BOOK -o FILE",
		Short: "Draw a book's sections and links",
		Long: "Draw a book's sections and links, as .svg or as .dot for Graphviz.\n" +
			"The colours come from random games.",
		Example: "rollbook map sample -o map.svg\nrollbook map mybook.md -o map.dot --colour traffic",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			draw := mapFormats[extension(out)]
			if draw == nil {
				return usage("a map's file ends in .svg or .dot, and %s does not", out)
			}
			colouring := storymap.Colouring(colour)
			if colouring != storymap.Danger && colouring != storymap.Traffic {
				return usage("--colour takes danger or traffic, not %q", colour)
			}
			e, err := loadBook(args[0])
			if err != nil {
				return err
			}
			m := storymap.Map{Book: e.Book, Crowd: solve.SendCrowd(cmd.Context(), e.Book), Colour: colouring}
			if err := cmd.Context().Err(); err != nil {
				return err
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
		Use:   "write BOOK",
		Short: "Open a page that checks, solves and plays a book each time you save it",
		Long: "Open a page that checks, solves, maps and plays a book each time you save it in your own editor. " +
			"Its games are not kept.",
		Example: "rollbook write mybook.md",
		Args:    cobra.ExactArgs(1),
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
