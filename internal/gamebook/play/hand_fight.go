package play

import (
	"errors"
	"fmt"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

func (g *Game) fightTools() []Tool {
	if g.Fighting() {
		return []Tool{g.foeTool(), g.endFightTool()}
	}
	return []Tool{g.fightTool()}
}

// fighterFields asks for the scores that foes and companions share.
func fighterFields(f *hero.Fighter) []form.Field {
	return []form.Field{
		form.Line("Name", &f.Name, MaxName), score("Dexterity", &f.Dexterity), score("Power", &f.Power), score("Evasion", &f.Evasion),
		score("Armor", &f.Armor), score("Magic Armor", &f.MagicArmor), count("Endurance", &f.Endurance),
		form.Flag("Has a ranged weapon", &f.Shoots), score("Its Power", &f.ShotPower),
	}
}

func checkFighter(f *hero.Fighter) error {
	if f.Name == "" || f.Name == scene.You {
		return errors.New("give them a name of their own")
	}
	if f.MaxEndurance = max(f.MaxEndurance, f.Endurance); f.MaxEndurance == 0 {
		return fmt.Errorf("%s needs at least 1 Endurance", f.Name)
	}
	return nil
}

// foeFields asks for foes of one kind, and gives the function that adds them to e.
func foeFields(e *hero.Encounter) ([]form.Field, func() error) {
	foe, n := hero.Foe{Fighter: hero.Fighter{Name: "Foe", Scores: hero.Scores{Dexterity: 3, Power: 3, Evasion: 3, Endurance: 6}}}, 1
	return append(fighterFields(&foe.Fighter), form.Number("How many", &n, 1, hero.MaxFoes)), func() error {
		if err := checkFighter(&foe.Fighter); err != nil {
			return err
		}
		if !e.Standing(foe) {
			return fmt.Errorf("%s would yield before the first blow; give them more Endurance", foe.Name)
		}
		return e.Add(foe, n)
	}
}

func (g *Game) fightTool() Tool {
	var e hero.Encounter
	fields, addFoes := foeFields(&e)
	fields = append(fields,
		count("Escape difficulty", &e.Escape).Hinted("0 for no escape"),
		count("Assistants", &e.Assistants), count("Non-combatants", &e.NonCombatants),
		form.Flag("Surprised", &e.Surprised), form.Flag("Confined space", &e.Confined), form.Flag("Duel", &e.Duel),
		form.Flag("Shooting is allowed anyway", &e.Ranged),
	)
	return Tool{"fight", "Start a fight", "Set it up", fields, func(*scene.Scene) error {
		err := addFoes()
		g.Fight, g.OwnFight = hero.NewFight(e), true
		return err
	}}
}

func (g *Game) foeTool() Tool {
	fields, addFoes := foeFields(&g.Fight.Encounter)
	return Tool{"foe", "Add a foe to the fight", "Add", fields, func(*scene.Scene) error { return addFoes() }}
}

func (g *Game) endFightTool() Tool {
	how := hero.Won
	return Tool{"end", "End the fight", "End it", []form.Field{form.Choice("Count it as", &how, hero.Won, hero.Fled, hero.Lost)}, func(sc *scene.Scene) error {
		sc.Say(scene.Neutral, "The fight counts as %s.", how)
		g.EndFight(sc, how)
		return nil
	}}
}
