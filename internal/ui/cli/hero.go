package cli

import (
	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/ui/tui"
)

func heroCommand() *cobra.Command {
	return group("hero", "Checks and fights under the hero rules", heroCheckCommand(), heroFightCommand())
}

func heroCheckCommand() *cobra.Command {
	var check hero.Check
	var magic bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Roll a check, or show its odds",
		Example: "rollbook hero check --score 4 --difficulty 11\n" +
			"rollbook hero check --score 3 --difficulty 13 --magic --odds",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			sheet := hero.Sheet{Now: hero.Scores{Magic: 1}}
			if wantsOdds(cmd) {
				return reportCheckOdds(cmd, tactics.Check(check, sheet, magic))
			}
			sc := &scene.Scene{Dice: diceFor(cmd)}
			result := map[string]any{"result": check.Roll(sc, &sheet, magic)}
			result["account"] = sc.Account
			return report(cmd, result, func() string { return tui.Account(sc.Account) })
		},
	}
	anyNumber(cmd, &check.Bonus, "score", "the scores and bonuses that are added to 2d6")
	anyNumber(cmd, &check.Difficulty, "difficulty", "the check's difficulty")
	cmd.Flags().BoolVar(&magic, "magic", false, "spend a point of Magic")
	return required(withOdds(cmd), "score", "difficulty")
}

// anyNumber adds a flag for any number that a sheet can hold.
func anyNumber(cmd *cobra.Command, n *int, name, help string) {
	number(cmd, n, name, -record.MaxNumber, record.MaxNumber, help)
}

func reportCheckOdds(cmd *cobra.Command, odds map[hero.Grade]float64) error {
	return report(cmd, map[string]any{"odds": odds}, func() string {
		return chances(
			chance{"Great", odds[hero.Great]},
			chance{"Moderate", odds[hero.Moderate]},
			chance{"Fail", odds[hero.Fail]},
		)
	})
}
