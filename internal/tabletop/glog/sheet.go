package glog

import (
	"errors"
	"fmt"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type createArgs struct {
	Name   string `json:"name,omitempty"`
	Class  string `json:"class,omitempty"`
	Belief string `json:"belief,omitempty"`
	Seat   int    `json:"seat,omitempty" doc:"Whose it is, if the referee makes it."`
}

type itemArgs struct {
	table.Actor
	Item string `json:"item" doc:"The item's name."`
}

type handArgs struct {
	itemArgs
	To scene.ID `json:"to,omitempty" doc:"Another character."`
}

type holdArgs struct {
	itemArgs
	Grip rules.Grip `json:"grip" enum:"main,off,both,away"`
}

type wearArgs struct {
	itemArgs
	On bool `json:"on,omitempty"`
}

type arrangeArgs struct {
	table.Actor
	From int `json:"from" range:"1,99" doc:"A slot, from 1."`
	To   int `json:"slot" range:"1,99" doc:"Where it goes."`
}

type thoughtArgs struct {
	table.Actor
	Kind rules.ThoughtKind `json:"kind" enum:"Skill,Spell,Follower,Belief,Scar"`
	Name string            `json:"name,omitempty"`
}

type rewardArgs struct {
	table.Actor
	Kind rules.ThoughtKind `json:"kind" enum:"Skill,Follower,Scar" doc:"What to gain, or for Scar to lose."`
	Name string            `json:"name,omitempty"`
}

type scarArgs struct {
	table.Actor
	In string `json:"in" enum:"inventory,psyche"`
}

type hpArgs struct {
	table.Actor
	Change int `json:"change" range:"-999,999" doc:"Damage if below 0, and otherwise healing."`
}

type writeArgs struct {
	table.Actor
	Name  string  `json:"name,omitempty"`
	Notes *string `json:"notes,omitempty" range:"0,4000" doc:"Seen by its player and the referee."`
}

type tradeArgs struct {
	table.Actor
	Spend []string `json:"spend" doc:"Pick the things to give."`
	Want  string   `json:"want" doc:"An item in the pack."`
	Count int      `json:"count,omitempty" range:"1,60"`
}

type carouseArgs struct {
	table.Actor
	Spend []string `json:"spend" doc:"Pick the loot to spend."`
	Revel string   `json:"revel" doc:"A way to carouse."`
}

type levelArgs struct {
	table.Actor
	rules.Advance
}

var sheetCommands = []table.Command{
	define("create", "Make a character. Whatever is left out is drawn by lot.", func(t *turn, args createArgs) error {
		seat, err := t.act.SeatFor(args.Seat)
		if err != nil {
			return err
		}
		if own := t.Party().Where(func(c *rules.Character) bool { return c.Seat == seat && c.Leader == 0 }); len(own) > 0 && !t.Overrule {
			return fmt.Errorf("you are playing %s; the referee can seat another", own[0].Name)
		}
		_, err = t.Create(seat, args.Name, args.Class, args.Belief)
		return err
	}),
	forCharacter("write", "Change a name or notes.", func(t *turn, c *rules.Character, args writeArgs) error {
		if args.Notes != nil {
			c.Notes = *args.Notes
		}
		if args.Name != "" && args.Name != c.Name {
			t.Say(scene.Neutral, "%s is now called %s.", c.Name, args.Name)
			c.Name = args.Name
		} else {
			t.Say(scene.Neutral, "%s's notes are saved.", c.Name)
		}
		return nil
	}),
	forCharacter("hp", "Take damage, or heal.", func(t *turn, c *rules.Character, args hpArgs) error {
		switch {
		case !c.InPlay():
			return fmt.Errorf("%s is %s", c.Name, c.Condition())
		case args.Change < 0:
			t.Hurt(c, -args.Change, "")
		case c.HP == c.MaxHP:
			return fmt.Errorf("%s has full HP", c.Name)
		default:
			t.Heal(c, args.Change)
		}
		return nil
	}),
	forCharacter("take", "Pick something up from the ground.", func(t *turn, c *rules.Character, args itemArgs) error { return t.PickUp(c, args.Item) }),
	forCharacter("drop", "Put something on the ground.", func(t *turn, c *rules.Character, args itemArgs) error { return t.Hand(c, args.Item, nil) }),
	forCharacter("hand", "Hand something to someone.", func(t *turn, c *rules.Character, args handArgs) error {
		to, err := t.character(args.To)
		if err != nil || to == c || !to.InPlay() {
			return errors.New("pick someone else in the party")
		}
		return t.Hand(c, args.Item, to)
	}),
	forCharacter("hold", "Take something in hand, or put it away.", func(t *turn, c *rules.Character, args holdArgs) error { return t.Hold(c, args.Item, args.Grip) }),
	forCharacter("wear", "Put armor on, or take it off.", func(t *turn, c *rules.Character, args wearArgs) error { return t.Wear(c, args.Item, args.On) }),
	forCharacter("arrange", "Move a slot of Inventory.", func(t *turn, c *rules.Character, args arrangeArgs) error { return t.Arrange(c, args.From-1, args.To-1) }),
	forCharacter("use", "Light a torch, give a potion, or use something up.", func(t *turn, c *rules.Character, args handArgs) error {
		on, err := t.or(args.To, c)
		if err != nil {
			return err
		}
		return t.Use(c, args.Item, on)
	}),
	forCharacter("let-go", "Empty a slot of Psyche.", func(t *turn, c *rules.Character, args thoughtArgs) error { return t.LetGo(c, args.Kind, args.Name) }),
	forCharacter("unmark", "Take a Scar or mutation out of Inventory, by magic.", func(t *turn, c *rules.Character, args itemArgs) error { return t.Unmark(c, args.Item) }),
	forCharacter("scar", "Place a fresh Scar.", func(t *turn, c *rules.Character, args scarArgs) error { return t.PlaceScar(c, args.In == "psyche") }),
	forCharacter("reward", "Pick a Belief reward.", func(t *turn, c *rules.Character, args rewardArgs) error { return t.Reward(c, args.Kind, args.Name) }),
	forCharacter("trade", "Trade in town.", func(t *turn, c *rules.Character, args tradeArgs) error {
		return t.Trade(c, args.Spend, args.Want, max(1, args.Count))
	}),
	forCharacter("carouse", "Spend loot in town.", func(t *turn, c *rules.Character, args carouseArgs) error { return t.Carouse(c, args.Revel, args.Spend) }),
	forCharacter("level", "Take a level that was earned.", func(t *turn, c *rules.Character, args levelArgs) error { return t.Level(c, args.Advance) }),
}
