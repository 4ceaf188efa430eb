package glog

import (
	"errors"
	"fmt"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// sheetCommands make a character, and change what is on its sheet.
var sheetCommands = []command{
	define("create", "Make a character. Whatever is left out is drawn by lot.", create),
	forCharacter("write", "Change a name or notes.", write),
	forCharacter("hp", "Take damage, or heal.", changeHP),
	define("damage", "Deal one blow to one or several.", damage),
	define("heal", "Heal one or several.", heal),
	forCharacter("counter", "Start, change or remove a named counter.", counter),
	forCharacter("write-in", "Add an item to a sheet.", writeIn),
	forCharacter("take", "Pick something up from the ground.", take),
	forCharacter("drop", "Put something on the ground.", drop),
	forCharacter("hand", "Hand something to someone.", hand),
	forCharacter("hold", "Take something in hand, or put it away.", hold),
	forCharacter("wear", "Put armor on, or take it off.", wear),
	forCharacter("arrange", "Move a slot of Inventory.", arrange),
	forCharacter("use", "Light a torch, give a potion, or use something up.", use),
	forCharacter("let-go", "Empty a slot of Psyche.", letGo),
	forCharacter("unmark", "Take a Scar or mutation out of Inventory, by magic.", unmark),
	forCharacter("scar", "Place a fresh Scar.", placeScar),
	forCharacter("rename-scar", "Change the danger that a Scar is named for.", renameScar),
	forCharacter("reward", "Pick a Belief reward.", reward),
	forCharacter("carouse", "Spend loot in town.", carouse),
	forCharacter("level", "Take a level that was earned.", level),
	forCharacter("choose", "Make a choice that a class offers. What is not picked is drawn by lot.", choose),
}

type createArgs struct {
	Name   string `json:"name,omitempty"`
	Class  string `json:"class,omitempty"`
	Belief string `json:"belief,omitempty"`
	Seat   int    `json:"seat,omitempty" doc:"Whose it is, if the referee makes it."`

	Beliefs    []string `json:"beliefs,omitempty" range:"0,2000" doc:"More Beliefs, as a list or one a line."`
	OwnBeliefs bool     `json:"ownBeliefs,omitempty" doc:"Draw no Belief, even if none is given."`
}

func create(t *turn, args createArgs) error {
	seat, err := t.act.SeatFor(args.Seat)
	if err != nil {
		return err
	}
	playing := t.Party().Where(func(c *rules.Character) bool { return c.Seat == seat && c.Leader == 0 })
	if len(playing) > 0 && !t.Overrule {
		return fmt.Errorf("you are playing %s; the referee can seat another", playing[0].Name)
	}
	beliefs, err := rules.SplitBeliefs(args.Belief, args.Beliefs)
	if err != nil {
		return err
	}
	if len(beliefs) == 0 && !args.OwnBeliefs {
		beliefs = []string{""} // which is drawn by lot
	}
	_, err = t.Create(seat, args.Name, args.Class, beliefs...)
	return err
}

type writeArgs struct {
	table.Actor
	Name  string  `json:"name,omitempty"`
	Notes *string `json:"notes,omitempty" range:"0,4000" doc:"Seen by its player and the referee."`
}

func write(t *turn, c *rules.Character, args writeArgs) error {
	setIfGiven(&c.Notes, args.Notes)
	if args.Name == "" || args.Name == c.Name {
		t.Say(scene.Neutral, "%s's notes are saved.", c.Name)
		return nil
	}
	t.Say(scene.Neutral, "%s is now called %s.", c.Name, args.Name)
	c.Name = args.Name
	return nil
}

type hpArgs struct {
	table.Actor
	Change int `json:"change" range:"-999,999" doc:"Damage if below 0, and otherwise healing."`
}

func changeHP(t *turn, c *rules.Character, args hpArgs) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	switch {
	case args.Change < 0:
		t.Hurt(c, -args.Change, "")
	case c.HP == c.MaxHP:
		return fmt.Errorf("%s has full HP", c.Name)
	default:
		t.Heal(c, args.Change)
	}
	return nil
}

type itemArgs struct {
	table.Actor
	Item string `json:"item" doc:"The item's name."`
}

func take(t *turn, c *rules.Character, args itemArgs) error {
	return t.PickUp(c, args.Item)
}

func drop(t *turn, c *rules.Character, args itemArgs) error {
	return t.Hand(c, args.Item, nil)
}

func unmark(t *turn, c *rules.Character, args itemArgs) error {
	return t.Unmark(c, args.Item)
}

type handArgs struct {
	itemArgs
	To scene.ID `json:"to,omitempty" doc:"Another character."`
}

func hand(t *turn, c *rules.Character, args handArgs) error {
	receiver := t.Characters.Get(args.To)
	if receiver == nil || receiver == c {
		return errors.New("pick someone else in the party")
	}
	return t.Hand(c, args.Item, receiver)
}

func use(t *turn, c *rules.Character, args handArgs) error {
	target, err := t.characterOr(args.To, c)
	if err != nil {
		return err
	}
	return t.Use(c, args.Item, target)
}

type holdArgs struct {
	itemArgs
	Grip rules.Grip `json:"grip" enum:"main,off,both,away"`
}

func hold(t *turn, c *rules.Character, args holdArgs) error {
	return t.Hold(c, args.Item, args.Grip)
}

type wearArgs struct {
	itemArgs
	On bool `json:"on,omitempty"`
}

func wear(t *turn, c *rules.Character, args wearArgs) error {
	return t.Wear(c, args.Item, args.On)
}

type arrangeArgs struct {
	table.Actor
	From int `json:"from" range:"1,99" doc:"A slot, from 1."`
	To   int `json:"slot" range:"1,99" doc:"Where it goes."`
}

func arrange(t *turn, c *rules.Character, args arrangeArgs) error {
	return t.Arrange(c, args.From-1, args.To-1)
}

type thoughtArgs struct {
	table.Actor
	Kind rules.ThoughtKind `json:"kind" enum:"Skill,Spell,Follower,Belief,Scar"`
	Name string            `json:"name,omitempty"`
}

func letGo(t *turn, c *rules.Character, args thoughtArgs) error {
	return t.LetGo(c, args.Kind, args.Name)
}

type scarArgs struct {
	table.Actor
	In string `json:"in" enum:"inventory,psyche"`
}

func placeScar(t *turn, c *rules.Character, args scarArgs) error {
	return t.PlaceScar(c, args.In == "psyche")
}

type rewardArgs struct {
	table.Actor
	Kind rules.ThoughtKind `json:"kind" enum:"Skill,Follower,Scar" doc:"What to gain, or for Scar to lose."`
	Name string            `json:"name,omitempty"`
}

func reward(t *turn, c *rules.Character, args rewardArgs) error {
	return t.Reward(c, args.Kind, args.Name)
}

type renameScarArgs struct {
	table.Actor
	Scar string `json:"scar" doc:"Its name now."`
	Name string `json:"name" doc:"The danger that left it."`
}

func renameScar(t *turn, c *rules.Character, args renameScarArgs) error {
	return t.RenameScar(c, args.Scar, args.Name)
}

type counterArgs struct {
	table.Actor
	Name   string `json:"name" doc:"What is counted."`
	Value  *int   `json:"value,omitempty" range:"-9999,9999"`
	Change int    `json:"change,omitempty" range:"-9999,9999" doc:"Added to its value."`
	Remove bool   `json:"remove,omitempty"`
}

func counter(t *turn, c *rules.Character, args counterArgs) error {
	if args.Remove {
		return t.RemoveCounter(c, args.Name)
	}
	value := c.Count(args.Name)
	setIfGiven(&value, args.Value)
	return t.SetCounter(c, args.Name, value+args.Change)
}

type carouseArgs struct {
	table.Actor
	Spend []string `json:"spend" doc:"Pick the loot to spend."`
	Revel string   `json:"revel" doc:"A way to carouse."`
}

func carouse(t *turn, c *rules.Character, args carouseArgs) error {
	return t.Carouse(c, args.Revel, args.Spend)
}

type levelArgs struct {
	table.Actor
	rules.Advance
}

func level(t *turn, c *rules.Character, args levelArgs) error {
	return t.Level(c, args.Advance)
}

type chooseArgs struct {
	table.Actor
	Choice string   `json:"choice" doc:"Its name."`
	Picks  []string `json:"picks,omitempty" doc:"The names of its options."`
}

func choose(t *turn, c *rules.Character, args chooseArgs) error {
	return t.Choose(c, args.Choice, args.Picks)
}
