package glog

// The commands that bring a new item to the table.

import (
	"cmp"
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// itemTraits are what a command can say of an item besides its name.
type itemTraits struct {
	Count  int          `json:"count,omitempty" range:"1,60"`
	Worth  rules.Worth  `json:"worth,omitempty" enum:"mundane,useful,valuable,treasure"`
	Weapon rules.Weapon `json:"weapon,omitempty" enum:"improvised,light,medium,heavy,pole,light ranged,medium ranged,heavy ranged,mechanical"`
	Text   string       `json:"text,omitempty" range:"0,500" doc:"What it is or does."`
}

// makeItem gives the pack's item of that name, or makes one up if the sender knows of none. What the sender says of it
// is added, including that it is "small" or "armor".
func (t *turn) makeItem(name, is string, traits itemTraits) rules.Item {
	item, err := t.KnownItems().Find("item", name)
	if err != nil {
		item = rules.Item{Named: scene.Named{Name: name}, Worth: rules.Mundane}
	}
	item.Count = max(1, traits.Count)
	item.Text = cmp.Or(traits.Text, item.Text)
	item.Worth = cmp.Or(traits.Worth, item.Worth)
	item.Weapon = cmp.Or(traits.Weapon, item.Weapon)
	item.Small = item.Small || is == "small"
	item.Armor = item.Armor || is == "armor"
	return item
}

type lootArgs struct {
	Item string   `json:"item" doc:"One in the pack, or any name."`
	To   scene.ID `json:"to,omitempty" doc:"A character; the ground without one."`
	Is   string   `json:"is,omitempty" enum:"small,armor,mutation,Scar"`
	itemTraits
}

func loot(t *turn, args lootArgs) error {
	item := t.makeItem(args.Item, args.Is, args.itemTraits)
	if mark := rules.Mark(args.Is); mark == rules.Mutation || mark == rules.BodyScar {
		named := scene.Named{Name: args.Item, Text: args.Text}
		item = rules.Item{Named: named, Count: item.Count, Weapon: args.Weapon, Mark: mark}
	}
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

type writeInArgs struct {
	table.Actor
	Item string `json:"item" doc:"A common item, or any name."`
	Is   string `json:"is,omitempty" enum:"small,armor"`
	itemTraits
}

func writeIn(t *turn, c *rules.Character, args writeInArgs) error {
	return t.WriteIn(c, t.makeItem(args.Item, args.Is, args.itemTraits))
}
