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
func contestOf(cmd *cobra.Command, trait string, against quill.Die) (quill.Contest, error) {
	ties, _ := cmd.Flags().GetString("ties")
	c := quill.Contest{Against: against, Ties: quill.Ties(ties)}
	if c.Ties != quill.ToAdventurer && c.Ties != quill.ToGameMaster {
		return c, usage("--ties takes adventurer or gm, not %q", ties)
	}
	trait = strings.ReplaceAll(trait, " ", "")
	die := trait
	if sign := strings.IndexAny(trait, "+-"); sign >= 0 {
		bonus, err := strconv.Atoi(trait[sign:])
		if err != nil || bonus < -999 || bonus > 999 {
			return c, fmt.Errorf("%q is not a die and a bonus, such as d12+2", trait)
		}
		die = trait[:sign]
		c.Bonus = bonus
	}
	err := c.Trait.UnmarshalText([]byte(die))
	return c, err
}

// withTies adds the flag that [contestOf] reads, and those of [withOdds].
func withTies(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String("ties", string(quill.ToAdventurer), "who wins ties: adventurer or gm")
	return withOdds(cmd)
}

func quillChallenge() *cobra.Command {
	var points int
	cmd := &cobra.Command{
		Use:     "challenge TRAIT CHALLENGE",
		Short:   "Roll a Challenge, or show its odds",
		Example: "rollbook quill challenge d12+2 d20 --points 2 --odds\nrollbook quill challenge d8 d10 --ties gm",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			var against quill.Die
			if err := against.UnmarshalText([]byte(args[1])); err != nil {
				return err
			}
			contest, err := contestOf(cmd, args[0], against)
			if err != nil {
				return err
			}
			return reportChallenge(cmd, contest, points)
		},
	}
	number(cmd, &points, "points", 0, 999, "spend at most so many Adventure Points, in the best way")
	return withTies(cmd)
}

// reportChallenge spends up to so many Adventure Points in the best way. It rolls, or gives the odds for each amount.
func reportChallenge(cmd *cobra.Command, contest quill.Contest, points int) error {
	advice := contest.Advise(points)
	best := advice[len(advice)-1]
	result := map[string]any{"points": best.Cost(), "trait": best.Trait, "challenge": best.Against}
	if wantsOdds(cmd) {
		var rows []chance
		for _, a := range advice {
			name := fmt.Sprintf("%s: %v", quill.Points(a.Cost()), a.Contest)
			rows = append(rows, chance{name, a.Odds})
		}
		result["odds"] = map[string]float64{"success": best.Odds, "failure": max(0, 1-best.Odds)}
		return report(cmd, result, func() string { return chances(rows...) })
	}
	sc := sceneFor(cmd)
	total, against, success := best.Roll(sc)
	result["success"] = success
	result["total"] = total
	result["against"] = against
	sc.Say(scene.GoodIf(success), "%s: %d against %d, rolling %v for %s.",
		prose.Either(success, "Success", "Failure"), total, against, best.Contest, quill.Points(best.Cost()))
	return reportScene(cmd, sc, result)
}

func quillInitiative() *cobra.Command {
	return withTies(&cobra.Command{
		Use:     "initiative AGILITY...",
		Short:   "Roll initiative for some Adventurers, or show each one's odds of acting Before",
		Example: "rollbook quill initiative d12+2 d8 d6\nrollbook quill initiative d10 --odds",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, agilities []string) error {
			var contests []quill.Contest
			for _, agility := range agilities {
				c, err := contestOf(cmd, agility, quill.InitiativeDie)
				if err != nil {
					return err
				}
				contests = append(contests, c)
			}
			if wantsOdds(cmd) {
				return reportInitiativeOdds(cmd, agilities, contests)
			}
			return rollInitiative(cmd, agilities, contests)
		},
	})
}

// reportInitiativeOdds takes each Agility as it was typed, and its contest. The JSON's "odds" are the first one's.
func reportInitiativeOdds(cmd *cobra.Command, agilities []string, contests []quill.Contest) error {
	var rows []chance
	var adventurers []map[string]any
	for i, c := range contests {
		rows = append(rows, chance{agilities[i] + " acts Before", c.Chance()})
		adventurers = append(adventurers, map[string]any{"agility": agilities[i], "before": c.Chance()})
	}
	first := contests[0].Chance()
	result := map[string]any{
		"odds":        map[string]float64{"before": first, "after": max(0, 1-first)},
		"adventurers": adventurers,
	}
	return report(cmd, result, func() string { return chances(rows...) })
}

// rollInitiative rolls each Adventurer against one roll of the Game Master's.
func rollInitiative(cmd *cobra.Command, agilities []string, contests []quill.Contest) error {
	sc := sceneFor(cmd)
	against := sc.Roll(int(quill.InitiativeDie))
	sc.Say(scene.Neutral, "The Game Master rolls %d.", against)
	var adventurers []map[string]any
	for i, c := range contests {
		total, phase := c.Initiative(sc, against)
		sc.Say(scene.Neutral, "%s rolls %d, and acts in the %s phase.", agilities[i], total, phase)
		adventurers = append(adventurers, map[string]any{"agility": agilities[i], "total": total, "phase": phase})
	}
	return reportScene(cmd, sc, map[string]any{"against": against, "adventurers": adventurers})
}
