package glog

import (
	"cmp"
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// tradeCommands buy common gear, and ask the referee for anything else.
var tradeCommands = append([]command{
	forCharacter("trade", "Trade in town for something on open sale.", trade),
	forCharacter("look-for", "Ask the referee for something that is not on open sale.", lookFor),
	define("buy", "Pay for what the referee has offered.", buy),
	define("stop-looking", "Give up looking for something.", stopLooking),
}, table.ForReferee(
	define("offer", "Answer a player who is looking for something, with an item or a refusal.", offer),
)...)

type tradeArgs struct {
	table.Actor
	rules.Payment
	Want  string `json:"want" doc:"A common item in the pack. The referee can name any."`
	Count int    `json:"count,omitempty" range:"1,60"`
}

func trade(t *turn, c *rules.Character, args tradeArgs) error {
	return t.Trade(c, args.Payment, args.Want, max(1, args.Count))
}

type lookForArgs struct {
	table.Actor
	Text string `json:"text" doc:"Say what you are looking for."`
}

func lookFor(t *turn, c *rules.Character, args lookForArgs) error {
	return t.LookFor(c, args.Text)
}

type wantArgs struct {
	ID scene.ID `json:"id" doc:"The id of the want."`
}

// ownWant finds a want of a character that the sender may play.
func (t *turn) ownWant(id scene.ID) (*rules.Want, error) {
	want := t.Wants.Get(id)
	if want == nil {
		return nil, errors.New("nobody is looking for that any more")
	}
	_, err := t.ownCharacter(want.Who)
	return want, err
}

type offerArgs struct {
	wantArgs
	Item   string `json:"item,omitempty" doc:"One in the pack, or any name. By default, the player's own words."`
	Is     string `json:"is,omitempty" enum:"small,armor"`
	Refuse bool   `json:"refuse,omitempty"`
	Reply  string `json:"reply,omitempty" doc:"A word to the player."`
	itemTraits
}

func offer(t *turn, args offerArgs) error {
	want, err := t.ownWant(args.ID)
	if err != nil {
		return err
	}
	if args.Refuse {
		t.AnswerWant(want, nil, args.Reply)
		return nil
	}
	item := t.makeItem(cmp.Or(args.Item, want.Text), args.Is, args.itemTraits)
	t.AnswerWant(want, &item, args.Reply)
	return nil
}

type buyArgs struct {
	wantArgs
	rules.Payment
}

func buy(t *turn, args buyArgs) error {
	want, err := t.ownWant(args.ID)
	if err != nil {
		return err
	}
	return t.Buy(want, args.Payment)
}

func stopLooking(t *turn, args wantArgs) error {
	want, err := t.ownWant(args.ID)
	if err != nil {
		return err
	}
	t.StopLooking(want)
	return nil
}
