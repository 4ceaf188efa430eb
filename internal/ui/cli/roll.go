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
		Use:     "roll EXPR",
		Short:   "Roll dice",
		Long:    "Roll dice, in the notation of Roll20, Foundry and Avrae. Quote an expression that holds ! < > * # or brackets.",
		Example: "rollbook roll d20+5\nrollbook roll 4d6kh3 --times 6\nrollbook roll '2d6![fire] + 1d4' --seed 7 --json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if times < 1 || times > maxDiceShown/2 {
				return usage("--times takes a number from 1 to %d", maxDiceShown/2)
			}
			expr, err := dice.Parse(strings.Join(args, " "))
			if err != nil {
				return pointAt(err)
			}
			rolls, source, shown := make([]dice.Roll, times), diceFor(cmd), 0
			for i := range rolls {
				if rolls[i], err = expr.Roll(source); err != nil {
					return pointAt(err)
				}
				for _, pool := range rolls[i].Pools {
					shown += len(pool.Dice) + 1
				}
				if shown > maxDiceShown {
					return fmt.Errorf("that is more than %d dice in all; roll fewer times", maxDiceShown)
				}
			}
			warn(expr)
			return report(cmd, map[string]any{"expr": expr.String(), "read": expr.Explain(), "comment": expr.Comment(), "rolls": rolls}, func() string {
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

// pointAt shows the place of a fault in an expression.
func pointAt(err error) error {
	fault, ok := errors.AsType[*dice.Error](err)
	if !ok {
		return err
	}
	const context = 35
	before, after := []rune(fault.Input[:fault.Offset]), []rune(fault.Input[fault.Offset:])
	left := strings.Join(strings.Split(string(before[max(0, len(before)-context):]), "\n"), " ")
	return fmt.Errorf("%w\n  %s%s\n  %s^", err, left, string(after[:min(len(after), context)]), strings.Repeat(" ", lipgloss.Width(left)))
}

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

func describeRoll(roll dice.Roll) string {
	var pools []string
	for _, pool := range roll.Pools {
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
		text := strings.TrimSpace(fmt.Sprintf("%s [%s] %s", prose.Printable(pool.Expr), strings.Join(faces, ", "), prose.Printable(pool.Label)))
		if pool.Rerolled {
			text += " rolled again"
		}
		pools = append(pools, text)
	}
	return strings.TrimSpace(accent.Bold(true).Render(fmt.Sprintf("%-3d", roll.Total)) + "  " + strings.Join(pools, "; "))
}
