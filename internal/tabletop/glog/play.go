package glog

import (
	"cmp"
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// playCommands are a character's rolls and turns.
var playCommands = []command{
	forCharacter("check", "Roll a stat.", rollStat),
	define("answer", "Make a roll that was asked for, or a dodge.", answer),
	forCharacter("attack", "Attack a monster.", attack),
	forCharacter("extra", "Declare an extra action or a reaction, which can be out of turn.", extra),
	forCharacter("reload", "Reload a mechanical weapon.", reload),
	forCharacter("end-turn", "End a turn that was spent on anything else.", endTurn),
	forCharacter("stabilize", "Try to stop someone dying.", stabilize),
	forCharacter("ability", "Use an ability that helps no roll.", useAbility),
	forCharacter("cast", "Cast a spell.", cast),
}

type checkArgs struct {
	table.Actor
	Stat       rules.Stat       `json:"stat" enum:"Fortitude,Dexterity,Willpower"`
	Difficulty rules.Difficulty `json:"difficulty,omitempty" enum:"easy,normal,hard"`
	rules.Approach
}

func rollStat(t *turn, c *rules.Character, args checkArgs) error {
	trial := rules.Trial{Stat: args.Stat, Difficulty: cmp.Or(args.Difficulty, rules.Normal)}
	return t.RollStat(c, trial, args.Approach)
}

type answerArgs struct {
	Ask scene.ID `json:"ask" doc:"The id of the roll that waits."`
	rules.Approach
}

var errNoAsk = errors.New("that roll has been made already, or called off")

func answer(t *turn, args answerArgs) error {
	asked := t.Asks.Get(args.Ask)
	if asked == nil {
		return errNoAsk
	}
	if _, err := t.ownCharacter(asked.Who); err != nil {
		return err
	}
	return t.Answer(asked, args.Approach)
}

type attackArgs struct {
	table.Actor
	Item   string   `json:"item,omitempty" doc:"The weapon; bare hands without one."`
	Target scene.ID `json:"target" doc:"Pick a monster."`
	Thrown bool     `json:"thrown,omitempty"`

	Difficulty rules.Difficulty `json:"difficulty,omitempty" enum:"easy,normal,hard" doc:"In place of the monster's."`
	rules.Approach
}

func attack(t *turn, c *rules.Character, args attackArgs) error {
	target, err := t.monster(args.Target)
	if err != nil {
		return err
	}
	args.ToHit = args.Difficulty
	return t.Attack(c, args.Item, target, args.Thrown, args.Approach)
}

type extraArgs struct {
	table.Actor
	As  string `json:"as,omitempty" enum:"action,reaction" doc:"An action by default."`
	Why string `json:"why,omitempty"`
}

func extra(t *turn, c *rules.Character, args extraArgs) error {
	return t.DeclareExtra(c, args.As == "reaction", args.Why)
}

func reload(t *turn, c *rules.Character, _ table.Actor) error {
	return t.Reload(c)
}

func endTurn(t *turn, c *rules.Character, _ table.Actor) error {
	return t.Wait(c)
}

type stabilizeArgs struct {
	table.Actor
	To scene.ID `json:"to,omitempty" doc:"The dying ally, if it is not the character."`
	rules.Approach
}

func stabilize(t *turn, c *rules.Character, args stabilizeArgs) error {
	patient, err := t.characterOr(args.To, c)
	if err != nil {
		return err
	}
	return t.Stabilize(c, patient, args.Approach)
}

type abilityArgs struct {
	table.Actor
	Ability string   `json:"ability"`
	To      scene.ID `json:"to,omitempty" doc:"Who is healed, if it is not the character."`

	Targets []scene.ID `json:"targets,omitempty" doc:"Those at whom it is aimed."`
}

func useAbility(t *turn, c *rules.Character, args abilityArgs) error {
	target, err := t.characterOr(args.To, c)
	if err != nil {
		return err
	}
	return t.UseAbility(c, args.Ability, target, args.Targets...)
}

type castArgs struct {
	table.Actor
	Spell   string     `json:"spell"`
	Invest  int        `json:"invest" range:"1,6" doc:"How many Spell Dice."`
	Targets []scene.ID `json:"targets,omitempty"`
	Target  scene.ID   `json:"target,omitempty" doc:"One more, named as an attack names it."`
	Sigil   bool       `json:"sigil,omitempty"`
}

func cast(t *turn, c *rules.Character, args castArgs) error {
	if args.Target != 0 {
		args.Targets = append(args.Targets, args.Target)
	}
	return t.Cast(c, args.Spell, args.Invest, args.Targets, args.Sigil)
}
