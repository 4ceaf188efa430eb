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
	define("summon", "Set out monsters from the bestiary, unseen until the fight starts.", summon),
	define("invent", "Set out monsters made on the spot.", invent),
	define("start-fight", "Start a fight with the monsters that are set out, or bring them into this one.", startFight),
	define("menace", "Have a monster attack, or all of them.", menace),
	define("next-side", "End the turns of the side that is acting.", nextSide),
	define("end-fight", "End the fight.", endFight),
	define("remove", "Take a character, a monster or a waiting roll off the table.", remove),
	define("set-monster", "Change a monster's numbers.", setMonster),
	forCharacter("set", "Change any number on a sheet.", setSheet),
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
}

func ask(t *turn, args askArgs) error {
	asked := t.Party().Where((*rules.Character).Standing)
	if args.Who != 0 {
		asked = t.Party().Where(func(c *rules.Character) bool { return c.ID == args.Who })
	}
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
	Damage  scene.Dice       `json:"damage"`
	Ranged  bool             `json:"ranged,omitempty"`
	PerTurn int              `json:"perTurn,omitempty" range:"1,10"`
}

func invent(t *turn, args inventArgs) error {
	onlyAttack := rules.Attack{
		Named:  scene.Named{Name: "Attack"},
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
}

func menace(t *turn, args menaceArgs) error {
	target := t.Characters.Get(args.Target)
	if target == nil && args.Target != 0 {
		return errNoCharacter
	}
	if args.Monster == 0 {
		return t.MenaceAll(target)
	}
	m, err := t.monster(args.Monster)
	if err != nil {
		return err
	}
	return t.Menace(m, args.Attack, target)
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

type lootArgs struct {
	Item   string       `json:"item" doc:"One in the pack, or any name."`
	Count  int          `json:"count,omitempty" range:"1,60"`
	To     scene.ID     `json:"to,omitempty" doc:"A character; the ground without one."`
	Worth  rules.Worth  `json:"worth,omitempty" enum:"mundane,useful,valuable,treasure"`
	Weapon rules.Weapon `json:"weapon,omitempty" enum:"improvised,light,medium,heavy,pole,light ranged,medium ranged,heavy ranged,mechanical"`
	Is     string       `json:"is,omitempty" enum:"small,armor,mutation,Scar"`
}

func loot(t *turn, args lootArgs) error {
	item := lootItem(t.Pack, args)
	if args.To == 0 && item.Mark == "" {
		t.Find(item)
		return nil
	}
	receiver := t.Characters.Get(args.To)
	if receiver == nil {
		return errors.New("pick who gets it")
	}
	return t.Receive(receiver, item)
}

// lootItem gives the pack's item of that name, or makes one up if there is none. What the referee says of it is added.
func lootItem(pack *rules.Pack, args lootArgs) rules.Item {
	count := max(1, args.Count)
	mark := rules.Mark(args.Is)
	if mark == rules.Mutation || mark == rules.BodyScar {
		return rules.Item{Named: scene.Named{Name: args.Item}, Count: count, Weapon: args.Weapon, Mark: mark}
	}
	item, err := pack.Items.Find("item", args.Item)
	if err != nil {
		item = rules.Item{Named: scene.Named{Name: args.Item}, Worth: rules.Mundane}
	}
	item.Count = count
	item.Worth = cmp.Or(args.Worth, item.Worth)
	item.Weapon = cmp.Or(args.Weapon, item.Weapon)
	item.Small = item.Small || args.Is == "small"
	item.Armor = item.Armor || args.Is == "armor"
	return item
}

func clearGround(t *turn, _ struct{}) error {
	t.Stash = nil
	t.Say(scene.Neutral, "What was on the ground is left behind.")
	return nil
}
