package glog

import (
	"cmp"
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type checkArgs struct {
	table.Actor
	Stat       rules.Stat       `json:"stat" enum:"Fortitude,Dexterity,Willpower"`
	Difficulty rules.Difficulty `json:"difficulty,omitempty" enum:"easy,normal,hard"`
	rules.Approach
}

type answerArgs struct {
	Ask scene.ID `json:"ask" doc:"The id of the roll that waits."`
	rules.Approach
}

type attackArgs struct {
	table.Actor
	Item   string   `json:"item,omitempty" doc:"The weapon; bare hands without one."`
	Target scene.ID `json:"target" doc:"Pick a monster."`
	Thrown bool     `json:"thrown,omitempty"`
	rules.Approach
}

type stabilizeArgs struct {
	table.Actor
	To scene.ID `json:"to,omitempty" doc:"The dying ally, if it is not the character."`
	rules.Approach
}

type abilityArgs struct {
	table.Actor
	Ability string   `json:"ability"`
	To      scene.ID `json:"to,omitempty" doc:"Who is healed, if it is not the character."`
}

type castArgs struct {
	table.Actor
	Spell   string     `json:"spell"`
	Invest  int        `json:"invest" range:"1,6" doc:"How many Spell Dice."`
	Targets []scene.ID `json:"targets,omitempty"`
	Sigil   bool       `json:"sigil,omitempty"`
}

var playCommands = []table.Command{
	forCharacter("check", "Roll a stat.", func(t *turn, c *rules.Character, args checkArgs) error {
		return t.RollStat(c, rules.Trial{Stat: args.Stat, Difficulty: cmp.Or(args.Difficulty, rules.Normal)}, args.Approach)
	}),
	define("answer", "Make a roll that was asked for, or a dodge.", func(t *turn, args answerArgs) error {
		ask := t.Asks.Get(args.Ask)
		if ask == nil {
			return errors.New("that roll has been made already")
		}
		c := t.Characters.Get(ask.Who)
		if err := t.act.Owns(c.Seat, c.Name); err != nil {
			return err
		}
		return t.Answer(ask, args.Approach)
	}),
	forCharacter("attack", "Attack a monster.", func(t *turn, c *rules.Character, args attackArgs) error {
		target, err := t.monster(args.Target)
		if err != nil {
			return err
		}
		return t.Attack(c, args.Item, target, args.Thrown, args.Approach)
	}),
	forCharacter("reload", "Reload a mechanical weapon.", func(t *turn, c *rules.Character, _ table.Actor) error { return t.Reload(c) }),
	forCharacter("end-turn", "End a turn that was spent on anything else.", func(t *turn, c *rules.Character, _ table.Actor) error { return t.Wait(c) }),
	forCharacter("stabilize", "Try to stop someone dying.", func(t *turn, c *rules.Character, args stabilizeArgs) error {
		patient, err := t.or(args.To, c)
		if err != nil {
			return err
		}
		return t.Stabilize(c, patient, args.Approach)
	}),
	forCharacter("ability", "Use an ability that helps no roll.", func(t *turn, c *rules.Character, args abilityArgs) error {
		on, err := t.or(args.To, c)
		if err != nil {
			return err
		}
		return t.UseAbility(c, args.Ability, on)
	}),
	forCharacter("cast", "Cast a spell.", func(t *turn, c *rules.Character, args castArgs) error {
		return t.Cast(c, args.Spell, args.Invest, args.Targets, args.Sigil)
	}),
}
