package quill

import (
	"cmp"
	"errors"
	"fmt"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// playerCommands are those that any seat can send, for its own Adventurers.
var playerCommands = []command{
	define("create", "Make an Adventurer. Whatever is left out is drawn by lot.", create),
	forAdventurer("write", "Change a name or notes.", write),
	forAdventurer("health", "Take damage, or heal.", changeHealth),
	define("answer", "Bump and roll a Challenge.", answer),
	forAdventurer("ready", "Declare bumps for the next initiative that is rolled without any.", ready),
	forAdventurer("join-fight", "Bump and roll initiative, when a fight starts or later.", joinFight),
	forAdventurer("attack", "Spend a Turn on an attack, which is a Challenge.", attack),
	forAdventurer("end-turn", "End a Turn that was spent on anything else.", endTurn),
}

type createArgs struct {
	Name    string   `json:"name,omitempty"`
	Calling string   `json:"calling,omitempty"`
	Best    []string `json:"best,omitempty" doc:"Traits that get the best dice, in place of the calling's."`
	Seat    int      `json:"seat,omitempty" doc:"Whose it is, if the Game Master makes it."`
}

func create(t *turn, args createArgs) error {
	seat, err := t.act.SeatFor(args.Seat)
	if err != nil {
		return err
	}
	playing := t.Adventurers.Where(func(a *rules.Adventurer) bool { return a.Seat == seat })
	if len(playing) > 0 && !t.Overrule {
		return fmt.Errorf("you are playing %s; the Game Master can seat another", playing[0].Name)
	}
	return t.Create(seat, args.Name, args.Calling, args.Best)
}

type writeArgs struct {
	table.Actor
	Name  string  `json:"name,omitempty"`
	Notes *string `json:"notes,omitempty" range:"0,4000" doc:"Seen by its player and the Game Master."`
}

func write(t *turn, a *rules.Adventurer, args writeArgs) error {
	a.Name = cmp.Or(args.Name, a.Name)
	if args.Notes != nil {
		a.Notes = *args.Notes
	}
	t.Say(scene.Neutral, "%s's sheet is saved.", a.Name)
	return nil
}

type healthArgs struct {
	table.Actor
	Change int `json:"change" range:"-999,999"`
}

func changeHealth(t *turn, a *rules.Adventurer, args healthArgs) error {
	return t.ChangeHealth(a, args.Change)
}

type answerArgs struct {
	Challenge scene.ID `json:"challenge" doc:"The id of the Challenge that waits."`
	rules.Bid
	Succeeds *bool `json:"succeeds,omitempty" doc:"The Game Master's word, whatever the dice say."`
}

func answer(t *turn, args answerArgs) error {
	challenge := t.Challenges.Get(args.Challenge)
	if challenge == nil {
		return errors.New("that Challenge has been rolled already, or called off")
	}
	if _, err := t.ownAdventurer(challenge.Who); err != nil {
		return err
	}
	return t.Answer(challenge, args.Bid, args.Succeeds)
}

type attackArgs struct {
	table.Actor
	Trait     string   `json:"trait"`
	Target    scene.ID `json:"target" doc:"Pick an NPC."`
	Spend     *int     `json:"spend,omitempty" range:"0,99" doc:"Roll at once, with so many points at most."`
	Skill     string   `json:"skill,omitempty" doc:"A Skill that fits. It needs spend."`
	Abilities []string `json:"abilities,omitempty" doc:"Abilities and spells that bump. They need spend."`
}

func attack(t *turn, a *rules.Adventurer, args attackArgs) error {
	target, err := t.npc(args.Target)
	if err != nil {
		return err
	}
	if args.Spend != nil {
		bid := rules.Bid{Skill: args.Skill, Abilities: args.Abilities}
		return t.AttackAndRoll(a, args.Trait, target, bid, *args.Spend)
	}
	if args.Skill != "" || len(args.Abilities) > 0 {
		return errors.New("say how many points to spend, even 0, or leave the Skill and abilities for the roll")
	}
	return t.Attack(a, args.Trait, target)
}

func endTurn(t *turn, a *rules.Adventurer, _ table.Actor) error {
	if err := t.TakeTurn(a); err != nil {
		return err
	}
	t.Say(scene.Neutral, "%s's Turn ends.", a.Name)
	return nil
}
