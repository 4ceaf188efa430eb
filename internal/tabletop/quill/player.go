package quill

import (
	"cmp"
	"errors"
	"fmt"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type createArgs struct {
	Name    string   `json:"name,omitempty"`
	Calling string   `json:"calling,omitempty"`
	Best    []string `json:"best,omitempty" doc:"Traits that get the best dice, in place of the calling's."`
	Seat    int      `json:"seat,omitempty" doc:"Whose it is, if the Game Master makes it."`
}

type writeArgs struct {
	table.Actor
	Name  string  `json:"name,omitempty"`
	Notes *string `json:"notes,omitempty" range:"0,4000" doc:"Seen by its player and the Game Master."`
}

type healthArgs struct {
	table.Actor
	Change int `json:"change" range:"-999,999"`
}

// An Answer is a player's bid for a Challenge.
type Answer struct {
	Challenge scene.ID `json:"challenge" doc:"The id of the Challenge that waits."`
	rules.Bid
	Succeeds *bool `json:"succeeds,omitempty" doc:"The Game Master's word, whatever the dice say."`
}

type readyArgs struct {
	table.Actor
	rules.Bid
}

type joinArgs struct {
	table.Actor
	Modifier int `json:"modifier,omitempty" range:"-20,20" doc:"Set by the Game Master."`
}

type attackArgs struct {
	table.Actor
	Trait  string   `json:"trait"`
	Target scene.ID `json:"target" doc:"Pick an NPC."`
}

var playerCommands = []table.Command{
	define("create", "Make an Adventurer. Whatever is left out is drawn by lot.", func(t *turn, args createArgs) error {
		seat, err := t.act.SeatFor(args.Seat)
		if err != nil {
			return err
		}
		if own := t.Adventurers.Where(func(a *rules.Adventurer) bool { return a.Seat == seat }); len(own) > 0 && !t.Overrule {
			return fmt.Errorf("you are playing %s; the Game Master can seat another", own[0].Name)
		}
		return t.Create(seat, args.Name, args.Calling, args.Best)
	}),
	forAdventurer("write", "Change a name or notes.", func(t *turn, a *rules.Adventurer, args writeArgs) error {
		a.Name, a.Notes = cmp.Or(args.Name, a.Name), *cmp.Or(args.Notes, &a.Notes)
		t.Say(scene.Neutral, "%s's sheet is saved.", a.Name)
		return nil
	}),
	forAdventurer("health", "Take damage, or heal.", func(t *turn, a *rules.Adventurer, args healthArgs) error {
		t.ChangeHealth(a, args.Change)
		return nil
	}),
	define("answer", "Bump and roll a Challenge.", func(t *turn, args Answer) error {
		c := t.Challenges.Get(args.Challenge)
		if c == nil {
			return errors.New("that Challenge has been rolled already")
		}
		if _, err := t.own(c.Who); err != nil {
			return err
		}
		return t.Answer(c, args.Bid, args.Succeeds)
	}),
	forAdventurer("ready", "Declare the bumps for the next initiative.", func(t *turn, a *rules.Adventurer, args readyArgs) error { return t.Prepare(a, args.Bid) }),
	forAdventurer("join-fight", "Roll initiative as a latecomer.", func(t *turn, a *rules.Adventurer, args joinArgs) error {
		if args.Modifier != 0 && !t.Overrule {
			return errors.New("only the Game Master gives modifiers")
		}
		return t.Join(a, args.Modifier)
	}),
	forAdventurer("attack", "Spend a Turn on an attack, which is a Challenge.", func(t *turn, a *rules.Adventurer, args attackArgs) error {
		target, err := t.npc(args.Target)
		if err != nil {
			return err
		}
		return t.Attack(a, args.Trait, target)
	}),
	forAdventurer("end-turn", "End a Turn that was spent on anything else.", func(t *turn, a *rules.Adventurer, _ table.Actor) error {
		err := t.TakeTurn(a)
		t.Say(scene.Neutral, "%s's Turn ends.", a.Name)
		return err
	}),
}
