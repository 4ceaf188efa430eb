package glog

import (
	"cmp"
	"errors"
	"fmt"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/prose"
)

type askArgs struct {
	Who        scene.ID         `json:"who,omitempty" doc:"A character; everyone standing without one."`
	Stat       rules.Stat       `json:"stat" enum:"Fortitude,Dexterity,Willpower"`
	Difficulty rules.Difficulty `json:"difficulty" enum:"easy,normal,hard"`
	Edge       int              `json:"edge,omitempty" range:"-1,1" doc:"1 for advantage, and -1 for disadvantage."`
	Why        string           `json:"why,omitempty"`
}

type idArgs struct {
	ID scene.ID `json:"id"`
}

type summonArgs struct {
	Monster string `json:"monster" doc:"One in the bestiary."`
	Count   int    `json:"count,omitempty" range:"1,40"`
}

type inventArgs struct {
	Name    string           `json:"name"`
	Count   int              `json:"count,omitempty" range:"1,40"`
	HP      scene.Dice       `json:"hp"`
	Armor   int              `json:"armor,omitempty"`
	Hit     rules.Difficulty `json:"hit" enum:"easy,normal,hard"`
	Dodge   rules.Difficulty `json:"dodge" enum:"easy,normal,hard"`
	Damage  scene.Dice       `json:"damage"`
	Ranged  bool             `json:"ranged,omitempty"`
	PerTurn int              `json:"perTurn,omitempty" range:"1,10"`
}

type fightArgs struct {
	Surprised bool `json:"surprised,omitempty"`
}

type menaceArgs struct {
	Monster scene.ID `json:"monster,omitempty" doc:"Without one, each that has attacks left makes its first."`
	Attack  int      `json:"attack,omitempty" doc:"Which of its attacks, from 0."`
	Target  scene.ID `json:"target,omitempty" doc:"A character; drawn by lot without one."`
}

type setMonsterArgs struct {
	ID     scene.ID         `json:"id"`
	Change int              `json:"change,omitempty" range:"-999,999" doc:"Added to its HP."`
	HP     *int             `json:"hp,omitempty"`
	Armor  *int             `json:"armor,omitempty"`
	Hit    rules.Difficulty `json:"hit,omitempty" enum:"easy,normal,hard"`
}

type setArgs struct {
	table.Actor
	HP           *int  `json:"hp,omitempty"`
	MaxHP        *int  `json:"maxHP,omitempty" range:"1,9999"`
	Wounds       *int  `json:"wounds,omitempty" range:"0,10"`
	Fortitude    *int  `json:"fortitude,omitempty" range:"0,10"`
	Dexterity    *int  `json:"dexterity,omitempty" range:"0,10"`
	Willpower    *int  `json:"willpower,omitempty" range:"0,10"`
	Armor        *int  `json:"armor,omitempty" range:"-99,99" doc:"Besides what is worn."`
	Level        *int  `json:"level,omitempty"`
	Spent        *int  `json:"spent,omitempty" doc:"In 64ths of a treasure."`
	SpellDice    *int  `json:"spellDice,omitempty" range:"0,20"`
	FullDice     *int  `json:"fullDice,omitempty" range:"0,20"`
	Doom         *int  `json:"doom,omitempty"`
	Catastrophes *int  `json:"catastrophes,omitempty"`
	Rewards      *int  `json:"rewards,omitempty"`
	Torches      *int  `json:"torches,omitempty" range:"0,9" doc:"How many are lit."`
	Seat         int   `json:"seat,omitempty" doc:"Who plays it."`
	InPlay       *bool `json:"inPlay,omitempty" doc:"False for death; true to undo death or Doom."`
}

type lootArgs struct {
	Item   string       `json:"item" doc:"One in the pack, or any name."`
	Count  int          `json:"count,omitempty" range:"1,60"`
	To     scene.ID     `json:"to,omitempty" doc:"A character; the ground without one."`
	Worth  rules.Worth  `json:"worth,omitempty" enum:"mundane,useful,valuable,treasure"`
	Weapon rules.Weapon `json:"weapon,omitempty" enum:"improvised,light,medium,heavy,pole,light ranged,medium ranged,heavy ranged,mechanical"`
	Is     string       `json:"is,omitempty" enum:"small,armor,mutation,Scar"`
}

var refereeCommands = table.ForReferee(
	define("ask", "Ask one character or all for a roll.", func(t *turn, args askArgs) error {
		asked := t.Party().Where(func(c *rules.Character) bool { return c.ID == args.Who || args.Who == 0 && c.Standing() })
		if len(asked) == 0 {
			return errors.New("there is nobody to ask")
		}
		for _, c := range asked {
			t.Call(c, rules.Trial{Stat: args.Stat, Difficulty: args.Difficulty, Edge: args.Edge}, args.Why)
		}
		name := "everyone"
		if args.Who != 0 {
			name = asked[0].Name
		}
		t.Say(scene.Neutral, "The referee asks %s for %s, %s. %s", name, args.Stat, args.Difficulty, args.Why)
		return nil
	}),
	define("summon", "Set out monsters from the bestiary, unseen until the fight starts.", func(t *turn, args summonArgs) error {
		return t.SummonLots([]rules.Lot{{Count: scene.Dice{Plus: args.Count}, Name: args.Monster}})
	}),
	define("invent", "Set out monsters made on the spot.", func(t *turn, args inventArgs) error {
		attack := rules.Attack{Named: scene.Named{Name: "Attack"}, Dodge: args.Dodge, Damage: args.Damage, Ranged: args.Ranged}
		kind := rules.Monster{Named: scene.Named{Name: args.Name}, HitDice: args.HP, Armor: args.Armor, Hit: args.Hit, Attacks: []rules.Attack{attack}, PerTurn: max(1, args.PerTurn)}
		return t.Summon(kind, max(1, args.Count))
	}),
	define("start-fight", "Start a fight with the monsters that are set out, or bring them into this one.", func(t *turn, args fightArgs) error {
		return t.StartFight(args.Surprised)
	}),
	define("menace", "Have a monster attack, or all of them.", menace),
	define("next-side", "End the turns of the side that is acting.", func(t *turn, _ struct{}) error { return t.inFight(t.NextSide) }),
	define("end-fight", "End the fight.", func(t *turn, _ struct{}) error { return t.inFight(t.EndFight) }),
	define("remove", "Take a character, a monster or a waiting roll off the table.", remove),
	define("set-monster", "Change a monster's numbers.", setMonster),
	forCharacter("set", "Change any number on a sheet.", set),
	forCharacter("learn", "Put something in Psyche.", func(t *turn, c *rules.Character, args thoughtArgs) error { return t.Learn(c, args.Kind, args.Name) }),
	define("loot", "Hand out an item, a mutation or a Scar.", loot),
	define("clear-ground", "Leave behind whatever is on the ground.", func(t *turn, _ struct{}) error {
		t.Stash = nil
		t.Say(scene.Neutral, "What was on the ground is left behind.")
		return nil
	}),
)

func (t *turn) inFight(do func()) error {
	if !t.Fight.On() {
		return errors.New("there is no fight")
	}
	do()
	return nil
}

func menace(t *turn, args menaceArgs) error {
	if args.Monster != 0 {
		m, err := t.monster(args.Monster)
		if err != nil {
			return err
		}
		return t.Menace(m, args.Attack, t.Characters.Get(args.Target))
	}
	for _, m := range t.Monsters {
		for m.Due() {
			if err := t.Menace(m, 0, t.Characters.Get(args.Target)); err != nil {
				return err
			}
		}
	}
	if len(t.Account) == 0 {
		return errors.New("no monster has an attack left")
	}
	return nil
}

func remove(t *turn, args idArgs) error {
	c, m := t.Characters.Get(args.ID), t.Monsters.Get(args.ID)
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
	t.Monsters, t.Asks = t.Monsters.Without(args.ID), t.Asks.Without(args.ID)
	return nil
}

func setMonster(t *turn, args setMonsterArgs) error {
	m, err := t.monster(args.ID)
	if err != nil {
		return err
	}
	was := *m
	m.HP, m.Armor, m.Hit = max(0, *cmp.Or(args.HP, &m.HP)+args.Change), *cmp.Or(args.Armor, &m.Armor), cmp.Or(args.Hit, m.Hit)
	m.MaxHP = max(m.MaxHP, m.HP)
	switch t.Whisper("The referee sets %s to %d HP and Armor %d.", m.Name, m.HP, m.Armor); {
	case m.Waiting:
	case was.Alive() != m.Alive():
		t.Say(scene.Neutral, "%s %s.", m.Name, prose.Either(m.Alive(), "gets up again", "dies"))
	case was.Hit != m.Hit:
		t.Say(scene.Neutral, "%s is now %s to hit.", m.Name, m.Hit)
	}
	return nil
}

func set(t *turn, c *rules.Character, args setArgs) (err error) {
	torches, wasInPlay := len(c.Torches), c.InPlay()
	boxes := []struct {
		label     string
		now, want *int
	}{
		{"full HP", &c.MaxHP, args.MaxHP}, {"HP", &c.HP, args.HP}, {"Wounds", &c.Wounds, args.Wounds}, {"Fortitude", &c.Fortitude, args.Fortitude},
		{"Dexterity", &c.Dexterity, args.Dexterity}, {"Willpower", &c.Willpower, args.Willpower}, {"extra Armor", &c.OwnArmor, args.Armor},
		{"level", &c.Level, args.Level}, {"spending", &c.Spent, args.Spent}, {"Spell Dice", &c.Magic.Dice, args.SpellDice},
		{"full Spell Dice", &c.Magic.FullDice, args.FullDice}, {"Doom", &c.Magic.Doom, args.Doom}, {"Catastrophes", &c.Magic.Catastrophes, args.Catastrophes},
		{"Belief rewards", &c.Rewards, args.Rewards}, {"lit torches", &torches, args.Torches},
	}
	for _, box := range boxes {
		if box.want != nil && *box.want != *box.now {
			*box.now = *box.want
			t.Say(scene.Neutral, "The referee sets %s's %s to %d.", c.Name, box.label, *box.now)
		}
	}
	for c.Torches = c.Torches[:min(torches, len(c.Torches))]; len(c.Torches) < torches; {
		c.Torches = append(c.Torches, t.Settings.TorchDie)
	}
	c.Reconcile()
	for _, box := range boxes {
		if box.want != nil && *box.want != *box.now {
			return fmt.Errorf("%s's %s can be %d, but not %d; change the number that bounds it too", c.Name, box.label, *box.now, *box.want)
		}
	}
	if args.InPlay != nil && *args.InPlay != wasInPlay {
		c.SetInPlay(*args.InPlay)
	}
	if c.InPlay() != wasInPlay {
		t.Say(scene.GoodIf(c.InPlay()), "The referee rules that %s is %s.", c.Name, cmp.Or(c.Condition(), "back in play"))
	}
	if args.Seat != 0 && args.Seat != c.Seat {
		for _, own := range t.Characters.Where(func(f *rules.Character) bool { return f == c || f.Leader == c.ID }) {
			own.Seat, err = t.act.SeatFor(args.Seat)
		}
		t.Say(scene.Neutral, "%s has a new player.", c.Name)
	}
	if len(t.Account) == 0 {
		return fmt.Errorf("that changes nothing on %s's sheet", c.Name)
	}
	return err
}

func loot(t *turn, args lootArgs) error {
	item, err := t.Pack.Items.Find("item", args.Item)
	if err != nil || args.Is != "" {
		item = rules.Item{Named: scene.Named{Name: args.Item}, Worth: rules.Mundane, Small: args.Is == "small", Armor: args.Is == "armor"}
	}
	item.Count, item.Worth, item.Weapon = max(1, args.Count), cmp.Or(args.Worth, item.Worth), cmp.Or(args.Weapon, item.Weapon)
	if mark := rules.Mark(args.Is); mark == rules.Mutation || mark == rules.BodyScar {
		item.Mark, item.Worth = mark, ""
	}
	if args.To == 0 && item.Mark == "" {
		t.find(item)
		return nil
	}
	c, err := t.character(args.To)
	if err != nil {
		return errors.New("pick who gets it")
	}
	return t.Receive(c, item)
}

func (t *turn) find(item rules.Item) {
	t.Drop(item)
	t.Say(scene.Good, "The party finds %v.", item)
}
