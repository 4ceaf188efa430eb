package hero

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// This file holds the tools for fights and companions.

func (s *State) fightTools(g *play.Game) []play.Tool {
	if s.Fighting() {
		return []play.Tool{s.foeTool(), s.endFightTool(g)}
	}
	return []play.Tool{s.fightTool()}
}

// ordinaryScores are what a form for a new foe or companion starts with.
var ordinaryScores = rules.Scores{Dexterity: 3, Power: 3, Evasion: 3, Endurance: 6}

// fighterFields asks for the scores that foes and companions share.
func fighterFields(f *rules.Fighter) []form.Field {
	return []form.Field{
		form.Line("Name", &f.Name, play.MaxName),
		play.NumberField("Dexterity", &f.Dexterity),
		play.NumberField("Power", &f.Power),
		play.NumberField("Evasion", &f.Evasion),
		play.NumberField("Armor", &f.Armor),
		play.NumberField("Magic Armor", &f.MagicArmor),
		countField("Endurance", &f.Endurance),
		form.Flag("Has a ranged weapon", &f.Shoots),
		play.NumberField("Its Power", &f.ShotPower),
	}
}

// finishFighter checks what was typed, and gives the fighter a maximum Endurance.
func finishFighter(f *rules.Fighter) error {
	if f.Name == "" || f.Name == scene.You {
		return errors.New("give them a name of their own")
	}
	f.MaxEndurance = max(f.MaxEndurance, f.Endurance)
	if f.MaxEndurance == 0 {
		return fmt.Errorf("%s needs at least 1 Endurance", f.Name)
	}
	return nil
}

// foeFields asks for foes of one kind, and gives the function that adds them to e.
func foeFields(e *rules.Encounter) (fields []form.Field, add func() error) {
	foe := rules.Foe{Fighter: rules.Fighter{Name: "Foe", Scores: ordinaryScores}}
	count := 1
	fields = append(fighterFields(&foe.Fighter), form.Number("How many", &count, 1, rules.MaxFoes))
	return fields, func() error {
		if err := finishFighter(&foe.Fighter); err != nil {
			return err
		}
		if !e.Standing(foe) {
			return fmt.Errorf("%s would yield before the first blow; give them more Endurance", foe.Name)
		}
		return e.Add(foe, count)
	}
}

func (s *State) fightTool() play.Tool {
	var e rules.Encounter
	fields, addFoes := foeFields(&e)
	fields = append(fields,
		countField("Escape difficulty", &e.Escape).Hinted("0 for no escape"),
		countField("Assistants", &e.Assistants),
		countField("Non-combatants", &e.NonCombatants),
		form.Flag("Surprised", &e.Surprised),
		form.Flag("Confined space", &e.Confined),
		form.Flag("Duel", &e.Duel),
		form.Flag("Shooting is allowed anyway", &e.Ranged),
	)
	return play.NewTool("fight", "Start a fight", "Set it up", fields, func(*scene.Scene) error {
		if err := addFoes(); err != nil {
			return err
		}
		s.Fight = rules.NewFight(e)
		s.OwnFight = true
		return nil
	})
}

func (s *State) foeTool() play.Tool {
	fields, addFoes := foeFields(&s.Fight.Encounter)
	return play.NewTool("foe", "Add a foe to the fight", "Add", fields, func(*scene.Scene) error { return addFoes() })
}

func (s *State) endFightTool(g *play.Game) play.Tool {
	how := rules.Won
	fields := []form.Field{form.Choice("Count it as", &how, rules.Won, rules.Fled, rules.Lost)}
	return play.NewTool("end", "End the fight", "End it", fields, func(sc *scene.Scene) error {
		sc.Say(scene.Neutral, "The fight counts as %s.", how)
		s.EndFight(sc, g, how)
		return nil
	})
}

// A companionForm is a companion as the reader types one in.
type companionForm struct {
	companion rules.Companion
	traits    string
}

func (f *companionForm) fields() []form.Field {
	f.traits = strings.Join(f.companion.Traits.Names(), ", ")
	return append(fighterFields(&f.companion.Fighter),
		form.Line("Code", &f.companion.Code, play.MaxName),
		form.Line("Traits", &f.traits, play.MaxName).Hinted("Such as: Assistant, or Non-combatant, Noble"),
	)
}

// finish checks what was typed. place is the companion's in the party, or -1 for a new one.
func (f *companionForm) finish(sheet *rules.Sheet, place int) error {
	c := &f.companion
	c.Code = strings.ToUpper(c.Code)
	c.Traits = ""
	for trait := range strings.SplitSeq(f.traits, ",") {
		c.Traits = c.Traits.With(strings.TrimSpace(trait))
	}
	if err := finishFighter(&c.Fighter); err != nil {
		return err
	}
	if namesake := sheet.Companion(c.Name); namesake >= 0 && namesake != place {
		return fmt.Errorf("%s is in your company already", c.Name)
	}
	return nil
}

func (s *State) newCompanionTool() play.Tool {
	var f companionForm
	var forced bool
	f.companion.Scores = ordinaryScores
	fields := append(f.fields(), form.Flag("Joins even if the party is full", &forced))
	return play.NewTool("companion", "Add a companion", "Add", fields, func(sc *scene.Scene) error {
		if err := f.finish(&s.Hero, -1); err != nil {
			return err
		}
		if s.Hero.Party.Len() < play.MaxKept && s.Hero.Recruit(sc, f.companion, forced) {
			return nil
		}
		return errors.New("your company is full")
	})
}

func (s *State) companionTool(place int) play.Tool {
	f := companionForm{companion: s.Hero.Party.At(place)}
	var leaves bool
	fields := append(f.fields(),
		countField("max Endurance", &f.companion.MaxEndurance),
		form.Flag("Leaves the party", &leaves),
	)
	id := fmt.Sprint("companion-", place)
	return play.NewTool(id, "Change "+f.companion.Name, "Write it in", fields, func(sc *scene.Scene) error {
		if leaves {
			s.Hero.Part(sc, place)
		} else if err := f.finish(&s.Hero, place); err != nil {
			return err
		} else {
			s.Hero.Update(sc, place, f.companion)
		}
		s.Fight.Regroup(sc, &s.Hero)
		return nil
	})
}
