package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// maxDiceShown bounds all the dice of one command, which are held until they are printed.
const maxDiceShown = 2_000_000

func rollCommand() *cobra.Command {
	var times int
	cmd := &cobra.Command{
		Use:   "roll EXPR",
		Short: "Roll dice",
		Long: "Roll dice, in the notation of Roll20, Foundry and Avrae. " +
			"Quote an expression that holds ! < > * # or brackets.",
		Example: "rollbook roll d20+5\n" +
			"rollbook roll 4d6kh3 --times 6\n" +
			"rollbook roll '2d6![fire] + 1d4' --seed 7 --json",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if times < 1 || times > maxDiceShown/2 {
				return usage("--times takes a number from 1 to %d", maxDiceShown/2)
			}
			expr, err := dice.Parse(strings.Join(args, " "))
			if err != nil {
				return pointAt(err)
			}
			rolls, err := rollTimes(expr, diceFor(cmd), times)
			if err != nil {
				return err
			}
			warn(expr)
			result := map[string]any{
				"expr":    expr.String(),
				"read":    expr.Explain(),
				"comment": expr.Comment(),
				"rolls":   rolls,
			}
			return report(cmd, result, func() string {
				lines := []string{heading(expr)}
				for _, roll := range rolls {
					lines = append(lines, describeRoll(roll))
				}
				return strings.Join(lines, "\n")
			})
		},
	}
	cmd.Flags().IntVar(&times, "times", 1, "how many times to roll")
	return withSeed(withJSON(cmd))
}

func rollTimes(expr *dice.Expr, source dice.Source, times int) ([]dice.Roll, error) {
	rolls := make([]dice.Roll, 0, times)
	shown := 0
	for range times {
		roll, err := expr.Roll(source)
		if err != nil {
			return nil, pointAt(err)
		}
		for _, pool := range roll.Pools {
			shown += len(pool.Dice) + 1
		}
		if shown > maxDiceShown {
			return nil, fmt.Errorf("that is more than %d dice in all; roll fewer times", maxDiceShown)
		}
		rolls = append(rolls, roll)
	}
	return rolls, nil
}

// pointAt shows the place of a fault in an expression.
func pointAt(err error) error {
	fault, ok := errors.AsType[*dice.Error](err)
	if !ok {
		return err
	}
	const shown = 35 // characters, on each side
	before := []rune(fault.Input[:fault.Offset])
	after := []rune(fault.Input[fault.Offset:])
	left := string(before[max(0, len(before)-shown):])
	left = strings.ReplaceAll(left, "\n", " ")
	right := string(after[:min(len(after), shown)])
	indent := strings.Repeat(" ", lipgloss.Width(left))
	return fmt.Errorf("%w\n  %s%s\n  %s^", err, left, right, indent)
}

// warn prints an expression's warnings.
func warn(expr *dice.Expr) {
	for _, warning := range expr.Warnings() {
		fmt.Fprintln(os.Stderr, "Note:", prose.Printable(warning))
	}
}

// heading says how an expression was read.
func heading(expr *dice.Expr) string {
	text := prose.Printable(expr.Explain())
	if expr.Comment() != "" {
		text += "  # " + prose.Printable(expr.Comment())
	}
	return bold.Render(text)
}

// describeRoll gives a line such as "14   4d6kh3 [5, 1 dropped, 6, 3]".
func describeRoll(roll dice.Roll) string {
	var pools []string
	for _, pool := range roll.Pools {
		pools = append(pools, describePool(pool))
	}
	total := accent.Bold(true).Render(fmt.Sprintf("%-3d", roll.Total))
	return strings.TrimSpace(total + "  " + strings.Join(pools, "; "))
}

func describePool(pool dice.Pool) string {
	var faces []string
	for _, d := range pool.Dice {
		face := strconv.FormatInt(d.Face, 10)
		if note := d.Note(); note != "" {
			face += " " + note
		}
		if d.Dropped || d.Rerolled {
			face = faint.Render(face)
		}
		faces = append(faces, face)
	}
	text := prose.Printable(pool.Expr) + " [" + strings.Join(faces, ", ") + "] " + prose.Printable(pool.Label)
	text = strings.TrimSpace(text)
	if pool.Rerolled {
		text += " rolled again"
	}
	return text
}
