package glog

import (
	"cmp"
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// refereeCommands run the monsters, ask for rolls, hand out loot, and overrule any number.
var refereeCommands = table.ForReferee(
	define("ask", "Ask one character or all for a roll.", ask),
	define("amend", "Change a roll that waits.", amend),
	forCharacter("next-roll", "Rule on a character's next roll. With nothing, take the ruling back.", ruleNext),
	define("summon", "Set out monsters from the bestiary, unseen until the fight starts.", summon),
	define("invent", "Set out monsters made on the spot.", invent),
	define("start-fight", "Start a fight with the monsters that are set out, or bring them into this one.", startFight),
	define("menace", "Have a monster attack, or all of them.", menace),
	define("next-side", "End the turns of the side that is acting.", nextSide),
	define("end-fight", "End the fight.", endFight),
	define("remove", "Take a character, a monster or a waiting roll off the table.", remove),
	define("set-monster", "Change a monster's numbers.", setMonster),
	forCharacter("set", "Change any number on a sheet.", setSheet),
	forCharacter("fate", "Say that a caster's time is up, or that a quest has lifted their Doom.", fate),
	forCharacter("learn", "Put something in Psyche.", learn),
	define("loot", "Hand out an item, a mutation or a Scar.", loot),
	define("clear-ground", "Leave behind whatever is on the ground.", clearGround),
)

type askArgs struct {
	Who        scene.ID         `json:"who,omitempty" doc:"A character; everyone standing without one."`
	Stat       rules.Stat       `json:"stat" enum:"Fortitude,Dexterity,Willpower"`
	Difficulty rules.Difficulty `json:"difficulty" enum:"easy,normal,hard"`
	Edge       int              `json:"edge,omitempty" range:"-1,1" doc:"1 for advantage, and -1 for disadvantage."`
	Why        string           `json:"why,omitempty"`
	Damage     scene.Dice       `json:"damage,omitempty" doc:"Taken on a failure. Armor does not help."`
	Danger     string           `json:"danger,omitempty" doc:"What it is against, which names a Scar."`
	Inflicts   string           `json:"inflicts,omitempty" doc:"The condition that a failure gives."`
}

func ask(t *turn, args askArgs) error {
	asked := t.Party().Where((*rules.Character).Standing)
	if args.Who != 0 {
		asked = t.Party().Where(func(c *rules.Character) bool { return c.ID == args.Who })
	}
	if len(asked) == 0 {
		return errors.New("there is nobody to ask")
	}
	trial := rules.Trial{Stat: args.Stat, Difficulty: args.Difficulty, Edge: args.Edge, Danger: args.Danger}
	why := cmp.Or(args.Why, args.Danger)
	for _, c := range asked {
		roll := t.Call(c, trial, why, args.Damage)
		roll.Threat.Inflicts = args.Inflicts
	}
	name := "everyone"
	if args.Who != 0 {
		name = asked[0].Name
	}
	t.Say(scene.Neutral, "The referee asks %s for %s, %s. %s", name, args.Stat, args.Difficulty, why)
	return nil
}

type amendArgs struct {
	Ask scene.ID `json:"ask" doc:"The id of the roll that waits."`
	rules.Amendment
}

func amend(t *turn, args amendArgs) error {
	asked := t.Asks.Get(args.Ask)
	if asked == nil {
		return errNoAsk
	}
	return t.Amend(asked, args.Amendment)
}

type nextRollArgs struct {
	table.Actor
	rules.Ruling
}

func ruleNext(t *turn, c *rules.Character, args nextRollArgs) error {
	return t.RuleNext(c, args.Ruling)
}

type fateArgs struct {
	table.Actor
	Outcome string `json:"outcome" enum:"time-up,lifted"`
}

func fate(t *turn, c *rules.Character, args fateArgs) error {
	if args.Outcome == "lifted" {
		return t.LiftDoom(c)
	}
	return t.SealFate(c)
}

type summonArgs struct {
	Monster string `json:"monster" doc:"One in the bestiary."`
	Count   int    `json:"count,omitempty" range:"1,40"`
}

func summon(t *turn, args summonArgs) error {
	return t.SummonLots([]rules.Lot{{Count: scene.Dice{Plus: args.Count}, Name: args.Monster}})
}

type inventArgs struct {
	Name    string           `json:"name"`
	Count   int              `json:"count,omitempty" range:"1,40"`
	HP      scene.Dice       `json:"hp"`
	Armor   int              `json:"armor,omitempty"`
	Hit     rules.Difficulty `json:"hit" enum:"easy,normal,hard"`
	Dodge   rules.Difficulty `json:"dodge" enum:"easy,normal,hard"`
	Damage  scene.Dice       `json:"damage,omitempty" doc:"Without any, the attack does only what its text says."`
	Attack  string           `json:"attack,omitempty" doc:"The attack's name."`
	Text    string           `json:"text,omitempty" range:"0,500" doc:"What else the attack does. Players see it."`
	Resist  rules.Stat       `json:"resist,omitempty" enum:"Fortitude,Dexterity,Willpower" doc:"Else it is dodged."`
	Ranged  bool             `json:"ranged,omitempty"`
	PerTurn int              `json:"perTurn,omitempty" range:"1,10"`
}

func invent(t *turn, args inventArgs) error {
	onlyAttack := rules.Attack{
		Named:  scene.Named{Name: cmp.Or(args.Attack, "Attack"), Text: args.Text},
		Stat:   args.Resist,
		Dodge:  args.Dodge,
		Damage: args.Damage,
		Ranged: args.Ranged,
	}
	kind := rules.Monster{
		Named:   scene.Named{Name: args.Name},
		HitDice: args.HP,
		Armor:   args.Armor,
		Hit:     args.Hit,
		Attacks: []rules.Attack{onlyAttack},
		PerTurn: max(1, args.PerTurn),
	}
	return t.Summon(kind, max(1, args.Count))
}

type fightArgs struct {
	Surprised bool `json:"surprised,omitempty"`
}

func startFight(t *turn, args fightArgs) error {
	return t.StartFight(args.Surprised)
}

type menaceArgs struct {
	Monster scene.ID `json:"monster,omitempty" doc:"Without one, each that has attacks left makes its first."`
	Attack  int      `json:"attack,omitempty" doc:"Which of its attacks, from 0."`
	Target  scene.ID `json:"target,omitempty" doc:"A character; drawn by lot without one."`
	rules.Twist
}

func menace(t *turn, args menaceArgs) error {
	target := t.Characters.Get(args.Target)
	if target == nil && args.Target != 0 {
		return errNoCharacter
	}
	if args.Monster == 0 {
		return t.MenaceAll(target, args.Twist)
	}
	m, err := t.monster(args.Monster)
	if err != nil {
		return err
	}
	return t.Menace(m, args.Attack, target, args.Twist)
}

var errNoFight = errors.New("there is no fight")

func nextSide(t *turn, _ struct{}) error {
	if !t.Fight.On() {
		return errNoFight
	}
	t.NextSide()
	return nil
}

func endFight(t *turn, _ struct{}) error {
	if !t.Fight.On() {
		return errNoFight
	}
	t.EndFight()
	return nil
}

type idArgs struct {
	ID scene.ID `json:"id"`
}

func remove(t *turn, args idArgs) error {
	c := t.Characters.Get(args.ID)
	m := t.Monsters.Get(args.ID)
	switch {
	case c != nil:
		t.Remove(c)
		t.Say(scene.Neutral, "%s is taken off the table.", c.Name)
	case m != nil && m.Waiting:
		t.Whisper("%s is put away.", m.Name)
	case m != nil:
		t.Say(scene.Neutral, "%s leaves the fight.", m.Name)
	case t.Asks.Get(args.ID) != nil:
		t.Say(scene.Neutral, "The referee calls off a roll.")
	default:
		return errors.New("that is gone already")
	}
	t.Monsters = t.Monsters.Without(args.ID)
	t.Asks = t.Asks.Without(args.ID)
	return nil
}

func learn(t *turn, c *rules.Character, args thoughtArgs) error {
	return t.Learn(c, args.Kind, args.Name)
}

func clearGround(t *turn, _ struct{}) error {
	t.Stash = nil
	t.Say(scene.Neutral, "What was on the ground is left behind.")
	return nil
}
