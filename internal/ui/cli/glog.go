package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

func glogCommand() *cobra.Command {
	return group("glog", "Rolls and odds for the GLOG",
		glogCheck(), glogCast(), glogDying(), glogCharacter(), glogEncounter())
}

// sceneFor gives an empty scene with the command's dice.
func sceneFor(cmd *cobra.Command) *scene.Scene { return &scene.Scene{Dice: diceFor(cmd)} }

// reportOdds prints some chances, whose names are their JSON keys.
func reportOdds(cmd *cobra.Command, rows ...chance) error {
	odds := map[string]float64{}
	for _, row := range rows {
		odds[strings.ToLower(row.of)] = row.value
	}
	return report(cmd, map[string]any{"odds": odds}, func() string { return chances(rows...) })
}

// reportScene prints what happened, and in JSON a result with it.
func reportScene(cmd *cobra.Command, sc *scene.Scene, result map[string]any) error {
	result["lines"] = sc.Lines()
	return report(cmd, result, func() string {
		var lines []string
		for _, l := range sc.Lines() {
			text := prose.Printable(l.Text)
			for _, die := range l.Dice {
				text += faint.Render(fmt.Sprintf(" [d%d: %d]", die.Sides, die.Face))
			}
			lines = append(lines, text)
		}
		return strings.Join(lines, "\n")
	})
}

func glogCheck() *cobra.Command {
	var c glog.Check
	cmd := &cobra.Command{
		Use:     "check",
		Short:   "Roll d20 + a stat, or show the odds",
		Example: "rollbook glog check --stat 5 --difficulty hard --skill --odds",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !slices.Contains(glog.Difficulties, c.Difficulty) {
				return usage("--difficulty takes easy, normal or hard, not %q", c.Difficulty)
			}
			if wantsOdds(cmd) {
				return reportOdds(cmd, chance{"Success", c.Chance()}, chance{"Failure", max(0, 1-c.Chance())})
			}
			sc := sceneFor(cmd)
			r := c.Roll(sc)
			sc.Say(scene.GoodIf(r.Success), "%s: %v.", prose.Either(r.Success, "Success", "Failure"), r)
			return reportScene(cmd, sc, map[string]any{"success": r.Success, "total": r.Total})
		},
	}
	number(cmd, &c.Stat, "stat", 0, glog.MaxStat, "the stat's score")
	cmd.Flags().StringVar((*string)(&c.Difficulty), "difficulty", string(glog.Normal), "easy, normal or hard")
	cmd.Flags().BoolVar(&c.Skill, "skill", false, "a Skill fits")
	cmd.Flags().BoolVar(&c.Advantage, "advantage", false, "keep the better of two")
	cmd.Flags().BoolVar(&c.Disadvantage, "disadvantage", false, "keep the worse of two")
	return required(withOdds(cmd), "stat")
}

func glogCast() *cobra.Command {
	spellDice := 1
	doom := 0
	cmd := &cobra.Command{
		Use:     "cast",
		Short:   "Roll Spell Dice, or show the odds of a Catastrophe",
		Example: "rollbook glog cast --dice 4 --doom 3 --odds",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if wantsOdds(cmd) {
				return reportOdds(cmd, chance{"Catastrophe", glog.CatastropheChance(spellDice, doom)})
			}
			sc := sceneFor(cmd)
			cast := glog.RollCast(sc, spellDice)
			sc.Say(scene.Neutral, "The sum is %d. Dice kept: %d. Doom gained: %d.", cast.Sum, cast.Kept, cast.Doom)
			struck := cast.Catastrophe(sc, doom)
			sc.Say(scene.GoodIf(!struck), "%s", prose.Either(struck, "A Catastrophe!", "No Catastrophe."))
			return reportScene(cmd, sc, map[string]any{
				"sum":         cast.Sum,
				"kept":        cast.Kept,
				"doom":        doom + cast.Doom,
				"catastrophe": struck,
			})
		},
	}
	number(cmd, &spellDice, "dice", 1, glog.MaxSpellDice, "how many Spell Dice are invested")
	number(cmd, &doom, "doom", 0, 999, "the caster's Doom before the cast")
	return withOdds(cmd)
}

func glogDying() *cobra.Command {
	c := glog.Character{Name: "The character", MaxHP: 1, Dexterity: 1, Willpower: 1}
	cmd := &cobra.Command{
		Use:     "dying",
		Short:   "Roll for a dying character who has no help, or show their odds",
		Example: "rollbook glog dying --fortitude 4 --wounds 7 --odds",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if wantsOdds(cmd) {
				survival := glog.Survival(c)
				return reportOdds(cmd, chance{"Survive", survival}, chance{"Die", 1 - survival})
			}
			g := glog.Game{State: glog.NewState(), Scene: sceneFor(cmd)}
			for c.Dying() {
				if err := g.Stabilize(&c, &c, glog.Approach{}); err != nil {
					return err
				}
			}
			return reportScene(cmd, g.Scene, map[string]any{"survived": !c.Dead, "wounds": c.Wounds})
		},
	}
	number(cmd, &c.Fortitude, "fortitude", 0, glog.MaxStat, "their Fortitude")
	number(cmd, &c.Wounds, "wounds", 0, glog.FatalWounds-1, "the Wounds that they have")
	return required(withOdds(cmd), "fortitude")
}

// glogGame gives an empty table with the pack that --pack names.
func glogGame(cmd *cobra.Command) (glog.Game, error) {
	var text []byte
	file, _ := cmd.Flags().GetString("pack")
	if file != "" {
		var err error
		text, err = source.ReadFile(file)
		if err != nil {
			return glog.Game{}, err
		}
	}
	pack, err := game.ReadPack(file, text)
	if err != nil {
		return glog.Game{}, err
	}
	return glog.Game{State: glog.NewState(), Scene: sceneFor(cmd), Pack: pack, NextID: 1}, nil
}

// withPack adds the flag that [glogGame] reads.
func withPack(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String("pack", "", "a pack `FILE` to use over the built-in one")
	return cmd
}

func glogCharacter() *cobra.Command {
	var name, class string
	cmd := &cobra.Command{
		Use:     "character",
		Short:   "Roll up a character",
		Example: "rollbook glog character --class Poacher --seed 1",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			g, err := glogGame(cmd)
			if err != nil {
				return err
			}
			c, err := g.Create(0, name, class, "")
			if err != nil {
				return err
			}
			return report(cmd, map[string]any{"character": c}, func() string { return describeGlogCharacter(c) })
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "drawn by lot if left out")
	cmd.Flags().StringVar(&class, "class", "", "drawn by lot if left out")
	return withPack(withSeed(withJSON(cmd)))
}

func describeGlogCharacter(c *glog.Character) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, %s\n", c.Name, c.Calling())
	fmt.Fprintf(&b, "Fortitude %d, Dexterity %d, Willpower %d, ", c.Fortitude, c.Dexterity, c.Willpower)
	fmt.Fprintf(&b, "HP %d, Armor %d, Spell Dice %d", c.HP, c.Armor(), c.Magic.Dice)
	fmt.Fprintf(&b, "\n\nInventory, %d slots", c.Slots())
	for i, item := range c.Inventory {
		fmt.Fprintf(&b, "\n%3d. %v", i+1, item)
	}
	fmt.Fprintf(&b, "\n\nPsyche, %d slots", c.PsycheSlots())
	for i, t := range c.Psyche {
		fmt.Fprintf(&b, "\n%3d. %s: %s", i+1, t.Kind, t.Name)
	}
	for _, a := range c.Abilities {
		fmt.Fprintf(&b, "\n\n%s. %s", a.Name, a.Text)
	}
	return prose.Printable(b.String())
}

func glogEncounter() *cobra.Command {
	var monsters, classes []string
	var surprised bool
	size := 4
	cmd := &cobra.Command{
		Use:   "encounter",
		Short: "Show the odds of a fight for a new party",
		Long:  "Roll up a party and some monsters, and show the odds of their fight.\n\n" + glog.Tactics,
		Example: "rollbook glog encounter --characters 5 --monster '8 Blue Fur' --seed 1\n" +
			"rollbook glog encounter --class Poacher --monster 'Cheese Mite' --odds",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			g, err := glogGame(cmd)
			if err != nil {
				return err
			}
			if classes == nil {
				classes = make([]string, size) // a class that is left empty is drawn by lot
			}
			if err := addCombatants(&g, classes, monsters); err != nil {
				return err
			}
			f := g.Foresee(surprised, g.Dice, g.Pack.Conditions...)
			result := map[string]any{
				"odds":       map[string]float64{"win": f.Win, "falls": f.Falls, "dies": f.Dies},
				"exact":      f.Runs == 0,
				"margin":     f.Margin,
				"runs":       f.Runs,
				"tactics":    glog.Tactics,
				"characters": []*glog.Character(g.Characters),
				"monsters":   []*glog.Monster(g.Monsters),
			}
			return report(cmd, result, func() string { return describeForecast(&g, f) })
		},
	}
	number(cmd, &size, "characters", 1, 20, "how many are in the party")
	cmd.Flags().StringArrayVar(&classes, "class", nil,
		"a character's class, in place of --characters; repeat it for others")
	cmd.Flags().StringArrayVar(&monsters, "monster", nil, "such as '2 Cheese Mite'; repeat it for others")
	cmd.Flags().BoolVar(&surprised, "surprised", false, "the monsters act first")
	return withPack(withOdds(cmd))
}

// addCombatants rolls up a character of each class, and then the monsters. If none is named, it draws one by lot.
func addCombatants(g *glog.Game, classes, monsters []string) error {
	for _, class := range classes {
		if _, err := g.Create(0, "", class, ""); err != nil {
			return err
		}
	}
	for _, text := range monsters {
		if err := g.SummonLots([]glog.Lot{game.ParseLot(text)}); err != nil {
			return err
		}
	}
	if monsters == nil {
		_ = g.Summon(scene.Draw(g.Scene, g.Pack.Monsters), 1) // one always fits
	}
	return nil
}

func describeForecast(g *glog.Game, f glog.Forecast) string {
	var sides strings.Builder
	for _, c := range g.Characters {
		fmt.Fprintf(&sides, "%s, %s: %d HP, Dexterity %d, Armor %d\n",
			c.Name, c.Calling(), c.HP, c.Dexterity, c.Armor())
	}
	for _, m := range g.Monsters {
		fmt.Fprintf(&sides, "%s: %d HP, %s to hit\n", m.Name, m.HP, m.Hit)
	}
	rows := []chance{{"The party wins", f.Win}, {"Someone falls", f.Falls}, {"Someone dies", f.Dies}}
	method := "Exact."
	if f.Runs > 0 {
		method = fmt.Sprintf("From %d simulated fights, each within %s.", f.Runs, chart.Percent(f.Margin))
		for i, row := range rows {
			rows[i].value = max(1e-9, min(1-1e-9, row.value)) // what never happened in a simulation is not impossible
		}
	}
	return prose.Printable(sides.String()) + "\n" + chances(rows...) + "\n\n" + wrapped(method+" "+glog.Tactics)
}
