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
	return group("glog", "Rolls and odds for the GLOG", glogCheck(), glogCast(), glogDying(), glogCharacter(), glogEncounter())
}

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
		Use: "check", Short: "Roll d20 + a stat, or show the odds", Args: cobra.NoArgs,
		Example: "rollbook glog check --stat 5 --difficulty hard --skill --odds",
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
	n, doom := 1, 0
	cmd := &cobra.Command{
		Use: "cast", Short: "Roll Spell Dice, or show the odds of a Catastrophe", Args: cobra.NoArgs,
		Example: "rollbook glog cast --dice 4 --doom 3 --odds",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if wantsOdds(cmd) {
				return reportOdds(cmd, chance{"Catastrophe", glog.CatastropheChance(n, doom)})
			}
			sc := sceneFor(cmd)
			cast := glog.RollCast(sc, n)
			sc.Say(scene.Neutral, "The sum is %d. Dice kept: %d. Doom gained: %d.", cast.Sum, cast.Kept, cast.Doom)
			struck := cast.Catastrophe(sc, doom)
			sc.Say(scene.GoodIf(!struck), "%s", prose.Either(struck, "A Catastrophe!", "No Catastrophe."))
			return reportScene(cmd, sc, map[string]any{"sum": cast.Sum, "kept": cast.Kept, "doom": doom + cast.Doom, "catastrophe": struck})
		},
	}
	number(cmd, &n, "dice", 1, glog.MaxSpellDice, "how many Spell Dice are invested")
	number(cmd, &doom, "doom", 0, 999, "the caster's Doom before the cast")
	return withOdds(cmd)
}

func glogDying() *cobra.Command {
	c := glog.Character{Name: "The character", MaxHP: 1, Dexterity: 1, Willpower: 1}
	cmd := &cobra.Command{
		Use: "dying", Short: "Roll for a dying character who has no help, or show their odds", Args: cobra.NoArgs,
		Example: "rollbook glog dying --fortitude 4 --wounds 7 --odds",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if wantsOdds(cmd) {
				return reportOdds(cmd, chance{"Survive", glog.Survival(c)}, chance{"Die", 1 - glog.Survival(c)})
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
func glogGame(cmd *cobra.Command) (g glog.Game, err error) {
	var text []byte
	file, _ := cmd.Flags().GetString("pack")
	if file != "" {
		if text, err = source.ReadFile(file); err != nil {
			return g, err
		}
	}
	pack, err := game.ReadPack(file, text)
	return glog.Game{State: glog.NewState(), Scene: sceneFor(cmd), Pack: pack, NextID: 1}, err
}

func withPack(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String("pack", "", "a pack `FILE` to use over the built-in one")
	return cmd
}

func glogCharacter() *cobra.Command {
	var name, class string
	cmd := &cobra.Command{
		Use: "character", Short: "Roll up a character", Args: cobra.NoArgs, Example: "rollbook glog character --class Poacher --seed 1",
		RunE: func(cmd *cobra.Command, _ []string) error {
			g, err := glogGame(cmd)
			if err != nil {
				return err
			}
			c, err := g.Create(0, name, class, "")
			if err != nil {
				return err
			}
			return report(cmd, map[string]any{"character": c}, func() string {
				text := fmt.Sprintf("%s, %s\nFortitude %d, Dexterity %d, Willpower %d, HP %d, Armor %d, Spell Dice %d\n\nInventory, %d slots",
					c.Name, c.Calling(), c.Fortitude, c.Dexterity, c.Willpower, c.HP, c.Armor(), c.Magic.Dice, c.Slots())
				for i, item := range c.Inventory {
					text += fmt.Sprintf("\n%3d. %v", i+1, item)
				}
				text += fmt.Sprintf("\n\nPsyche, %d slots", c.PsycheSlots())
				for i, t := range c.Psyche {
					text += fmt.Sprintf("\n%3d. %s: %s", i+1, t.Kind, t.Name)
				}
				for _, a := range c.Abilities {
					text += fmt.Sprintf("\n\n%s. %s", a.Name, a.Text)
				}
				return prose.Printable(text)
			})
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "drawn by lot if left out")
	cmd.Flags().StringVar(&class, "class", "", "drawn by lot if left out")
	return withPack(withSeed(withJSON(cmd)))
}

func glogEncounter() *cobra.Command {
	var monsters, classes []string
	var surprised bool
	size := 4
	cmd := &cobra.Command{
		Use: "encounter", Short: "Show the odds of a fight for a new party", Args: cobra.NoArgs,
		Long:    "Roll up a party and some monsters, and show the odds of their fight.\n\n" + glog.Tactics,
		Example: "rollbook glog encounter --characters 5 --monster '8 Blue Fur' --seed 1\nrollbook glog encounter --class Poacher --monster 'Cheese Mite' --odds",
		RunE: func(cmd *cobra.Command, _ []string) error {
			g, err := glogGame(cmd)
			if classes == nil {
				classes = make([]string, size)
			}
			for i := 0; err == nil && i < len(classes); i++ {
				_, err = g.Create(0, "", classes[i], "")
			}
			for i := 0; err == nil && i < len(monsters); i++ {
				err = g.SummonLots([]glog.Lot{game.ParseLot(monsters[i])})
			}
			if err != nil {
				return err
			}
			if monsters == nil {
				_ = g.Summon(scene.Draw(g.Scene, g.Pack.Monsters), 1) // one always fits
			}
			f := g.Foresee(surprised, g.Dice)
			odds := map[string]float64{"win": f.Win, "falls": f.Falls, "dies": f.Dies}
			result := map[string]any{"odds": odds, "exact": f.Runs == 0, "margin": f.Margin, "runs": f.Runs, "tactics": glog.Tactics, "characters": []*glog.Character(g.Characters), "monsters": []*glog.Monster(g.Monsters)}
			return report(cmd, result, func() string { return describeForecast(&g, f) })
		},
	}
	number(cmd, &size, "characters", 1, 20, "how many are in the party")
	cmd.Flags().StringArrayVar(&classes, "class", nil, "a character's class, in place of --characters; repeat it for others")
	cmd.Flags().StringArrayVar(&monsters, "monster", nil, "such as '2 Cheese Mite'; repeat it for others")
	cmd.Flags().BoolVar(&surprised, "surprised", false, "the monsters act first")
	return withPack(withOdds(cmd))
}

func describeForecast(g *glog.Game, f glog.Forecast) string {
	var sides string
	for _, c := range g.Characters {
		sides += fmt.Sprintf("%s, %s: %d HP, Dexterity %d, Armor %d\n", c.Name, c.Calling(), c.HP, c.Dexterity, c.Armor())
	}
	for _, m := range g.Monsters {
		sides += fmt.Sprintf("%s: %d HP, %s to hit\n", m.Name, m.HP, m.Hit)
	}
	method := "Exact."
	if f.Runs > 0 {
		method = fmt.Sprintf("From %d simulated fights, each within %s.", f.Runs, chart.Percent(f.Margin))
	}
	if f.Runs > 0 { // what never happened in a simulation is not impossible
		for _, p := range []*float64{&f.Win, &f.Falls, &f.Dies} {
			*p = max(1e-9, min(1-1e-9, *p))
		}
	}
	odds := chances(chance{"The party wins", f.Win}, chance{"Someone falls", f.Falls}, chance{"Someone dies", f.Dies})
	return prose.Printable(sides) + "\n" + odds + "\n\n" + wrapped(method+" "+glog.Tactics)
}
