package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
)

func quillCommand() *cobra.Command {
	return group("quill", "Rolls and odds for Quill & Codex", quillChallenge(), quillInitiative())
}

// contestOf reads a Trait such as "d12+2", with the flag that says who wins ties.
func contestOf(cmd *cobra.Command, trait string, against quill.Die) (c quill.Contest, err error) {
	ties, _ := cmd.Flags().GetString("ties")
	if c.Against, c.Ties = against, quill.Ties(ties); c.Ties != quill.ToAdventurer && c.Ties != quill.ToGameMaster {
		return c, usage("--ties takes adventurer or gm, not %q", ties)
	}
	trait = strings.ReplaceAll(trait, " ", "")
	if i := strings.IndexAny(trait, "+-"); i >= 0 {
		if c.Bonus, err = strconv.Atoi(trait[i:]); err != nil || max(c.Bonus, -c.Bonus) > 999 {
			return c, fmt.Errorf("%q is not a die and a bonus, such as d12+2", trait)
		}
		trait = trait[:i]
	}
	return c, c.Trait.UnmarshalText([]byte(trait))
}

func withTies(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String("ties", string(quill.ToAdventurer), "who wins ties: adventurer or gm")
	return withOdds(cmd)
}

func quillChallenge() *cobra.Command {
	var points int
	cmd := &cobra.Command{
		Use: "challenge TRAIT CHALLENGE", Short: "Roll a Challenge, or show its odds", Args: cobra.ExactArgs(2),
		Example: "rollbook quill challenge d12+2 d20 --points 2 --odds\nrollbook quill challenge d8 d10 --ties gm",
		RunE: func(cmd *cobra.Command, args []string) error {
			var against quill.Die
			if err := against.UnmarshalText([]byte(args[1])); err != nil {
				return err
			}
			contest, err := contestOf(cmd, args[0], against)
			if err != nil {
				return err
			}
			advice := contest.Advise(points)
			best := advice[len(advice)-1]
			result := map[string]any{"points": best.Cost(), "trait": best.Trait, "challenge": best.Against}
			if wantsOdds(cmd) {
				var rows []chance
				for _, a := range advice {
					rows = append(rows, chance{fmt.Sprintf("%s: %v", quill.Points(a.Cost()), a.Contest), a.Odds})
				}
				result["odds"] = map[string]float64{"success": best.Odds, "failure": max(0, 1-best.Odds)}
				return report(cmd, result, func() string { return chances(rows...) })
			}
			sc := sceneFor(cmd)
			total, rolled, success := best.Roll(sc)
			result["success"], result["total"], result["against"] = success, total, rolled
			sc.Say(scene.GoodIf(success), "%s: %d against %d, rolling %v for %s.",
				prose.Either(success, "Success", "Failure"), total, rolled, best.Contest, quill.Points(best.Cost()))
			return reportScene(cmd, sc, result)
		},
	}
	number(cmd, &points, "points", 0, 999, "spend at most so many Adventure Points, in the best way")
	return withTies(cmd)
}

func quillInitiative() *cobra.Command {
	return withTies(&cobra.Command{
		Use: "initiative AGILITY...", Short: "Roll initiative for some Adventurers, or show each one's odds of acting Before",
		Example: "rollbook quill initiative d12+2 d8 d6\nrollbook quill initiative d10 --odds", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sc := sceneFor(cmd)
			shared := sc.Roll(int(quill.InitiativeDie))
			sc.Say(scene.Neutral, "The Game Master rolls %d.", shared)
			var rows []chance
			var each []map[string]any
			for _, agility := range args {
				c, err := contestOf(cmd, agility, quill.InitiativeDie)
				if err != nil {
					return err
				}
				if wantsOdds(cmd) {
					rows, each = append(rows, chance{agility + " acts Before", c.Chance()}), append(each, map[string]any{"agility": agility, "before": c.Chance()})
					continue
				}
				total, phase := c.Initiative(sc, shared)
				sc.Say(scene.Neutral, "%s rolls %d, and acts in the %s phase.", agility, total, phase)
				each = append(each, map[string]any{"agility": agility, "total": total, "phase": phase})
			}
			if !wantsOdds(cmd) {
				return reportScene(cmd, sc, map[string]any{"against": shared, "adventurers": each})
			}
			first := map[string]float64{"before": rows[0].value, "after": max(0, 1-rows[0].value)}
			return report(cmd, map[string]any{"odds": first, "adventurers": each}, func() string { return chances(rows...) })
		},
	})
}
