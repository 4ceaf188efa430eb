package cli

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	herobook "github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/tui"
)

// fightFlags are a fight as the command line describes it.
type fightFlags struct {
	who          string
	scores       hero.Scores
	foes, allies []string
	bow          int
	unarmed      bool
	encounter    hero.Encounter
}

var fightScores = []hero.Box{hero.Dexterity, hero.Power, hero.Evasion, hero.Armor, hero.Endurance, hero.Magic}

func heroFightCommand() *cobra.Command {
	var f fightFlags
	cmd := &cobra.Command{
		Use:   "fight",
		Short: "Fight, or show a fight's exact odds",
		Long: "Fight, or show a fight's exact odds with the best use of Magic.\n\n" +
			"A foe or ally is a list of name, dexterity, power, evasion, armor, magic-armor, endurance, and ranged, " +
			"the Power of a\nranged weapon. A foe can have a count, and an ally traits. " +
			"Scores that are left out are 3, 3, 3, 0, 0 and 6.",
		Example: "rollbook hero fight --hero \"elf wizard\" --foe name=Ogre,power=5,armor=1,endurance=9 --odds\n" +
			"rollbook hero fight --endurance 12 --foe name=Rat,count=2,endurance=2 " +
			"--ally name=Mira --escape 9 --seed 1",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			sc := &scene.Scene{Dice: diceFor(cmd)}
			state, err := f.setUp(cmd, sc)
			if err != nil {
				return err
			}
			if wantsOdds(cmd) {
				return reportFightOdds(cmd, state)
			}
			sc.Account = nil
			return fightItOut(cmd, sc, state)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.who, "hero", herobook.Usual, heroHelp)
	for _, box := range fightScores {
		anyNumber(cmd, f.scores.At(box), flagOf(box), "the hero's "+string(box)+", in place of their own")
	}
	anyNumber(cmd, &f.bow, "ranged", "give the hero a ranged weapon of this Power")
	flags.BoolVar(&f.unarmed, "unarmed", false, "the hero has no weapon")
	flags.StringArrayVar(&f.foes, "foe", []string{"name=Foe"}, "a kind of foe; repeat it for others")
	flags.StringArrayVar(&f.allies, "ally", nil, "a companion; repeat it for others")
	flags.BoolVar(&f.encounter.Surprised, "surprised", false, "the foes attack first")
	flags.BoolVar(&f.encounter.Confined, "confined", false, "nobody can shoot")
	number(cmd, &f.encounter.Escape, "escape", 0, record.MaxNumber, "allow escape, at this difficulty")
	number(cmd, &f.encounter.Assistants, "assistants", 0, record.MaxNumber, "bystanders who assist")
	number(cmd, &f.encounter.NonCombatants, "non-combatants", 0, record.MaxNumber, "bystanders to protect")
	return withOdds(cmd)
}

// setUp sets the fight up as a reader of a printed book would, with the by-hand tools.
func (f *fightFlags) setUp(cmd *cobra.Command, sc *scene.Scene) (*herobook.State, error) {
	paper := book.Paper(herobook.System)
	recipe, err := play.RulesOf(paper).Recipe(f.who)
	if err != nil {
		return nil, err
	}
	g, err := play.Start(sc, paper, recipe)
	if err != nil {
		return nil, err
	}
	state := herobook.StateOf(g)
	if err := f.changeHero(cmd, sc, &state.Hero); err != nil {
		return nil, err
	}
	state.Fight = hero.NewFight(f.encounter)
	for _, text := range f.foes {
		if err := addFighter(sc, g, "foe", "Foe", text); err != nil {
			return nil, fmt.Errorf("--foe %s: %w", text, err)
		}
	}
	for i, text := range f.allies {
		if err := addFighter(sc, g, "companion", fmt.Sprint("Ally ", i+1), text); err != nil {
			return nil, fmt.Errorf("--ally %s: %w", text, err)
		}
	}
	return state, nil
}

func (f *fightFlags) changeHero(cmd *cobra.Command, sc *scene.Scene, s *hero.Sheet) error {
	for _, box := range fightScores {
		if cmd.Flags().Changed(flagOf(box)) {
			now := s.Scores()
			s.Change(sc, box.Max(), *f.scores.At(box)-*now.At(box))
		}
	}
	if s.Dead() {
		return usage("--endurance must be at least 1")
	}
	if f.unarmed {
		s.Remove(sc, 0, "drop") // the weapon comes first in a pack
	}
	if cmd.Flags().Changed("ranged") {
		s.Take(sc, hero.Item{Name: "Bow", Kind: hero.Ranged, Bonus: hero.Scores{Power: f.bow}})
	}
	return nil
}

var fighterKeys = []string{
	"name", "dexterity", "power", "evasion", "armor", "magic-armor", "endurance", "ranged", "count", "traits",
}

// addFighter fills a tool's form from a text such as "name=Rat,count=2", and sends it.
func addFighter(sc *scene.Scene, g *play.Game, tool, name, text string) error {
	values := url.Values{"name": {name}}
	for part := range strings.SplitSeq(text, ",") {
		key, value, _ := strings.Cut(part, "=")
		key = source.Fold(key)
		switch {
		case !slices.Contains(fighterKeys, key) || value == "":
			advice := source.OneOf(key, fighterKeys)
			return fmt.Errorf("found %q where a score such as power=2 should be; %s", part, advice)
		case key == "ranged":
			values.Set("has-a-ranged-weapon", "yes")
			key = "its-power"
		case key == "count":
			key = "how-many"
		}
		values.Set(key, value)
	}
	_, err := g.ByHand(sc, tool, values)
	return err
}

func fightItOut(cmd *cobra.Command, sc *scene.Scene, state *herobook.State) error {
	fight, sheet := &state.Fight, &state.Hero
	for i := 0; !fight.Over() && i < herobook.MaxBlows; i++ {
		fight.Act(sc, sheet, fight.Plain(sheet, true))
	}
	result := map[string]any{"result": fight.Stage, "endurance": sheet.Now.Endurance, "account": sc.Account}
	return report(cmd, result, func() string {
		return fmt.Sprintf("%s\n\nEndurance left: %d", tui.Account(sc.Account), sheet.Now.Endurance)
	})
}

func reportFightOdds(cmd *cobra.Command, state *herobook.State) error {
	forecast, err := tactics.Fight(cmd.Context(), state.Fight, state.Hero, tactics.MostMemory)
	if errors.Is(err, tactics.ErrTooLarge) {
		return fmt.Errorf("%w; use fewer foes or allies, or less Endurance or Magic", err)
	}
	if err != nil {
		return err
	}
	result := map[string]any{"odds": outcomeKeys(forecast.Best), "without_magic": outcomeKeys(forecast.NoMagic)}
	parts := []string{outcomeTable("Fighting to win", forecast.Best)}
	if state.Hero.HasMagic() {
		parts = append(parts, outcomeTable("With no Magic", forecast.NoMagic))
	}
	if safest := forecast.Surviving; safest != nil {
		result["to_survive"] = outcomeKeys(*safest)
		parts = append(parts, outcomeTable("Fighting to survive", *safest))
	}
	left := map[string]float64{}
	var rows []chance
	for endurance, p := range slices.Backward(forecast.Best.Endurance) {
		if p > 0 {
			left[strconv.Itoa(endurance)] = p
			rows = append(rows, chance{strconv.Itoa(endurance), p})
		}
	}
	result["endurance_left"] = left
	parts = append(parts, bold.Render("Endurance left")+"\n"+chances(rows...))
	return report(cmd, result, func() string { return strings.Join(parts, "\n\n") })
}

func outcomeKeys(o tactics.FightOdds) map[string]float64 {
	return map[string]float64{"win": o.Win, "flee": o.Flee, "die": o.Lose}
}

func outcomeTable(title string, o tactics.FightOdds) string {
	return bold.Render(title) + "\n" + chances(chance{"Win", o.Win}, chance{"Flee", o.Flee}, chance{"Die", o.Lose})
}
