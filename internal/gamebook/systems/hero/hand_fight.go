package hero

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// This file holds the tools for fights.

func (s *State) fightTools(g *play.Game) []play.Tool {
	if !s.Fighting() {
		return []play.Tool{s.told(g, s.fightTool())}
	}
	tools := []play.Tool{s.told(g, s.foeTool()), s.endFightTool(g), s.woundTool(g)}
	if s.Fight.AtRange() && s.Fight.Stage == rules.HeroTurn { // not while a shot is in the air
		tools = append(tools, s.meleeTool())
	}
	return tools
}

// ordinaryScores are what a form for a new foe or companion starts with.
var ordinaryScores = rules.Scores{Dexterity: 3, Power: 3, Evasion: 3, Endurance: 6}

// fighterFields asks for the scores that foes and companions share, with some of the form's own after them.
func fighterFields(f *rules.Fighter, own ...form.Field) []form.Field {
	scores := []form.Field{
		form.Line("Name", &f.Name, play.MaxName),
		play.NumberField("Dexterity", &f.Dexterity),
		play.NumberField("Power", &f.Power),
		play.NumberField("Evasion", &f.Evasion),
		play.NumberField("Armor", &f.Armor),
		countField("Endurance", &f.Endurance),
	}
	return slices.Concat(scores, own, form.Folded("Ranged weapon, magic Armor",
		form.Flag("Has a ranged weapon", &f.Shoots),
		play.NumberField("Its Power", &f.ShotPower),
		play.NumberField("Magic Armor", &f.MagicArmor),
	))
}

// asPrinted is the note on a form for a new foe or companion.
const asPrinted = "Type their scores as printed, with their own gear counted in."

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
	fields = fighterFields(&foe.Fighter, form.Number("How many", &count, 1, rules.MaxFoes))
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
	fields = slices.Concat(fields,
		form.Folded("Escape and yielding",
			countField("Escape difficulty", &e.Escape).Hinted("0 for no escape"),
			countField("Flee after turns", &e.Retreat).Hinted("0 for never"),
			countField("Foes yield at", &e.YieldAt).Hinted("Endurance; 0 for a fight to the death"),
		),
		form.Folded("Surprise, duel, volleys",
			form.Flag("Surprised", &e.Surprised),
			form.Flag("Confined space", &e.Confined),
			form.Flag("Duel", &e.Duel),
			form.Flag("Shooting is allowed anyway", &e.Ranged),
			countField("Most volleys", &e.Engage).Hinted("Then someone closes to melee; 0 for no limit"),
		),
		form.Folded("Bystanders",
			countField("Assistants", &e.Assistants),
			countField("Non-combatants", &e.NonCombatants),
		),
	)
	return play.NewTool("fight", "Start a fight", "Set it up", fields, func(sc *scene.Scene) error {
		e.Yields = e.YieldAt > 0
		if err := addFoes(); err != nil {
			return err
		}
		s.Fight = rules.NewFight(e)
		s.OwnFight = true
		if terms := e.Circumstances(); terms != nil {
			sc.Say(scene.Neutral, "%s.", book.Capital(strings.Join(terms, "; ")))
		}
		return nil
	}).Noted(asPrinted + " Your own gear is added for you.")
}

func (s *State) foeTool() play.Tool {
	fields, addFoes := foeFields(&s.Fight.Encounter)
	add := func(*scene.Scene) error { return addFoes() }
	return play.NewTool("foe", "Add a foe to the fight", "Add", fields, add).Noted(asPrinted)
}

func (s *State) woundTool(g *play.Game) play.Tool {
	var names []string
	places := map[string]int{}
	for i, foe := range s.Fight.Foes.All() {
		if s.Fight.Standing(foe) {
			names = append(names, foe.Name)
			places[foe.Name] = i
		}
	}
	var chosen string
	if len(names) > 0 {
		chosen = names[0]
	}
	damage := 1
	fields := []form.Field{form.Choice("Foe", &chosen, names...), form.Number("Damage", &damage, 1, record.MaxNumber)}
	tool := play.NewTool("wound", "Wound a foe", "Wound", fields, func(sc *scene.Scene) error {
		s.Fight.Wound(sc, &s.Hero, places[chosen], damage)
		return nil
	}).Noted("For a special power or a trap. Armor does not count, and it takes nobody's turn.")
	return s.told(g, tool).Then(func(sc *scene.Scene) {
		if s.Fight.Over() {
			s.EndFight(sc, g, s.Fight.Stage)
		}
	})
}

func (s *State) meleeTool() play.Tool {
	return play.NewTool("melee", "Close to melee now", "End the shooting", nil, func(sc *scene.Scene) error {
		s.Fight.ComeToMelee(sc)
		return nil
	}).Noted("For a page that says that someone is engaged in melee. The shooting ends at once, and it is your turn.")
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
