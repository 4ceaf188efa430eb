package cli

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/tui"
)

func heroCommand() *cobra.Command {
	return group("hero", "Checks and fights under the hero rules", heroCheckCommand(), heroFightCommand())
}

func heroCheckCommand() *cobra.Command {
	var score, difficulty int
	var magic bool
	cmd := &cobra.Command{
		Use: "check", Short: "Roll a check, or show its odds", Args: cobra.NoArgs,
		Example: "rollbook hero check --score 4 --difficulty 11\nrollbook hero check --score 3 --difficulty 13 --magic --odds",
		RunE: func(cmd *cobra.Command, _ []string) error {
			sheet, check := hero.Sheet{Now: hero.Scores{Magic: 1}}, hero.Check{Bonus: score, Difficulty: difficulty}
			if wantsOdds(cmd) {
				odds := tactics.Check(check, sheet, magic)
				return report(cmd, map[string]any{"odds": odds}, func() string {
					return chances(chance{"Great", odds[hero.Great]}, chance{"Moderate", odds[hero.Moderate]}, chance{"Fail", odds[hero.Fail]})
				})
			}
			sc := &scene.Scene{Dice: diceFor(cmd)}
			grade := check.Roll(sc, &sheet, magic)
			return report(cmd, map[string]any{"result": grade, "account": sc.Account}, func() string { return tui.Account(sc.Account) })
		},
	}
	number(cmd, &score, "score", -record.MaxNumber, record.MaxNumber, "the scores and bonuses that are added to 2d6")
	number(cmd, &difficulty, "difficulty", -record.MaxNumber, record.MaxNumber, "the check's difficulty")
	cmd.Flags().BoolVar(&magic, "magic", false, "spend a point of Magic")
	return required(withOdds(cmd), "score", "difficulty")
}

// A fightLine is a fight as the flags describe it.
type fightLine struct {
	who          string
	scores       hero.Scores
	foes, allies []string
	bow          int
	unarmed      bool
	encounter    hero.Encounter
}

var fightScores = []hero.Box{hero.Dexterity, hero.Power, hero.Evasion, hero.Armor, hero.Endurance, hero.Magic}

func heroFightCommand() *cobra.Command {
	var l fightLine
	cmd := &cobra.Command{
		Use: "fight", Short: "Fight, or show a fight's exact odds", Args: cobra.NoArgs,
		Long: "Fight, or show a fight's exact odds with the best use of Magic.\n\n" +
			"A foe or ally is a list of name, dexterity, power, evasion, armor, magic-armor, endurance, and ranged, the Power of a\n" +
			"ranged weapon. A foe can have a count, and an ally traits. Scores that are left out are 3, 3, 3, 0, 0 and 6.",
		Example: "rollbook hero fight --hero \"elf wizard\" --foe name=Ogre,power=5,armor=1,endurance=9 --odds\n" +
			"rollbook hero fight --endurance 12 --foe name=Rat,count=2,endurance=2 --ally name=Mira --escape 9 --seed 1",
		RunE: func(cmd *cobra.Command, _ []string) error {
			sc := &scene.Scene{Dice: diceFor(cmd)}
			g, err := l.game(cmd, sc)
			if err != nil {
				return err
			}
			if wantsOdds(cmd) {
				return reportFightOdds(cmd, &g)
			}
			sc.Account = nil
			fight := g.Fight
			for i := 0; !fight.Over() && i < play.MaxBlows; i++ {
				fight.Act(sc, &g.Hero, fight.Plain(&g.Hero, true))
			}
			result := map[string]any{"result": fight.Stage, "endurance": g.Hero.Now.Endurance, "account": sc.Account}
			return report(cmd, result, func() string {
				return fmt.Sprintf("%s\n\nEndurance left: %d", tui.Account(sc.Account), g.Hero.Now.Endurance)
			})
		},
	}
	f := cmd.Flags()
	f.StringVar(&l.who, "hero", defaultHero, heroHelp)
	for _, box := range fightScores {
		number(cmd, l.scores.At(box), strings.ToLower(string(box)), -record.MaxNumber, record.MaxNumber, "the hero's "+string(box)+", in place of their own")
	}
	number(cmd, &l.bow, "ranged", -record.MaxNumber, record.MaxNumber, "give the hero a ranged weapon of this Power")
	f.BoolVar(&l.unarmed, "unarmed", false, "the hero has no weapon")
	f.StringArrayVar(&l.foes, "foe", []string{"name=Foe"}, "a kind of foe; repeat it for others")
	f.StringArrayVar(&l.allies, "ally", nil, "a companion; repeat it for others")
	f.BoolVar(&l.encounter.Surprised, "surprised", false, "the foes attack first")
	f.BoolVar(&l.encounter.Confined, "confined", false, "nobody can shoot")
	number(cmd, &l.encounter.Escape, "escape", 0, record.MaxNumber, "allow escape, at this difficulty")
	number(cmd, &l.encounter.Assistants, "assistants", 0, record.MaxNumber, "bystanders who assist")
	number(cmd, &l.encounter.NonCombatants, "non-combatants", 0, record.MaxNumber, "bystanders to protect")
	return withOdds(cmd)
}

// game sets the fight up with the reader's by-hand tools.
func (l *fightLine) game(cmd *cobra.Command, sc *scene.Scene) (play.Game, error) {
	recipe, err := hero.ParseRecipe(l.who)
	if err != nil {
		return play.Game{}, err
	}
	g, err := play.Start(sc, book.Paper(), recipe)
	if err != nil {
		return g, err
	}
	s := &g.Hero
	for _, box := range fightScores {
		if scores := s.Scores(); cmd.Flags().Changed(strings.ToLower(string(box))) {
			s.Change(sc, box.Max(), *l.scores.At(box)-*scores.At(box))
		}
	}
	if s.Dead() {
		return g, usage("--endurance must be at least 1")
	}
	if l.unarmed {
		s.Remove(sc, 0, "drop")
	}
	if cmd.Flags().Changed("ranged") {
		s.Take(sc, hero.Item{Name: "Bow", Kind: hero.Ranged, Bonus: hero.Scores{Power: l.bow}})
	}
	g.Fight = hero.NewFight(l.encounter)
	for i, text := range slices.Concat(l.foes, l.allies) {
		tool, flag, name := "foe", "--foe", "Foe"
		if i >= len(l.foes) {
			tool, flag, name = "companion", "--ally", fmt.Sprint("Ally ", i-len(l.foes)+1)
		}
		values, err := fighterValues(name, text)
		if err == nil {
			_, err = g.ByHand(sc, tool, values)
		}
		if err != nil {
			return g, fmt.Errorf("%s %s: %w", flag, text, err)
		}
	}
	return g, nil
}

func fighterValues(name, text string) (url.Values, error) {
	values := url.Values{"name": {name}}
	known := []string{"name", "dexterity", "power", "evasion", "armor", "magic-armor", "endurance", "ranged", "count", "traits"}
	for part := range strings.SplitSeq(text, ",") {
		key, value, _ := strings.Cut(part, "=")
		switch key = source.Fold(key); {
		case !slices.Contains(known, key) || value == "":
			return nil, fmt.Errorf("found %q where a score such as power=2 should be; %s", part, source.OneOf(key, known))
		case key == "ranged":
			values.Set("has-a-ranged-weapon", "yes")
			key = "its-power"
		case key == "count":
			key = "how-many"
		}
		values.Set(key, value)
	}
	return values, nil
}

func reportFightOdds(cmd *cobra.Command, g *play.Game) error {
	f, err := tactics.Fight(cmd.Context(), g.Fight, g.Hero)
	if err != nil {
		return err
	}
	outcomes := func(o tactics.FightOdds) map[string]float64 {
		return map[string]float64{"win": o.Win, "flee": o.Flee, "die": o.Lose}
	}
	table := func(title string, o tactics.FightOdds) string {
		return bold.Render(title) + "\n" + chances(chance{"Win", o.Win}, chance{"Flee", o.Flee}, chance{"Die", o.Lose})
	}
	result := map[string]any{"odds": outcomes(f.Best), "without_magic": outcomes(f.NoMagic)}
	parts := []string{table("Fighting to win", f.Best)}
	if g.Hero.HasMagic() {
		parts = append(parts, table("With no Magic", f.NoMagic))
	}
	if f.Surviving != nil {
		result["to_survive"], parts = outcomes(*f.Surviving), append(parts, table("Fighting to survive", *f.Surviving))
	}
	left, rows := map[string]float64{}, []chance{}
	for endurance, p := range slices.Backward(f.Best.Endurance) {
		if p > 0 {
			left[strconv.Itoa(endurance)], rows = p, append(rows, chance{strconv.Itoa(endurance), p})
		}
	}
	result["endurance_left"] = left
	return report(cmd, result, func() string {
		return strings.Join(append(parts, bold.Render("Endurance left")+"\n"+chances(rows...)), "\n\n")
	})
}

type chance struct {
	of    string
	value float64
}

func chances(rows ...chance) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row.of))
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = fmt.Sprintf("%-*s %8s  %s", width, row.of, chart.Percent(row.value), bar(row.value))
	}
	return strings.Join(lines, "\n")
}
