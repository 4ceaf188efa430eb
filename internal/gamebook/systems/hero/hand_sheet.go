package hero

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// This file holds the tools that change the sheet.

func (s *State) sheetTools(g *play.Game) []play.Tool {
	var scores []rules.Box
	for _, box := range rules.Characteristics {
		scores = append(scores, box, box.Max())
	}
	records := []rules.Box{rules.Gold, rules.Coins, rules.Copper, rules.Honor, rules.Infamy, rules.Time}
	for _, c := range s.Hero.Counters.All() {
		records = append(records, c.Name)
	}
	tools := []play.Tool{
		s.boxTool("scores", "Change scores", scores),
		s.boxTool("records", "Change money, Honor and Time", records),
		s.marksTool(g),
		s.itemTool(g),
		s.newCompanionTool(),
	}
	for place := range s.Hero.Party.Len() {
		tools = append(tools, s.companionTool(place))
	}
	return tools
}

// shown gives the number in a box as a form shows it.
func (s *State) shown(box rules.Box) int {
	if box == rules.Copper {
		return int(s.Hero.Purse.Loose % rules.Coin) // the rest is shown as Coins
	}
	return s.Hero.Read(box)
}

func (s *State) boxTool(id, title string, boxes []rules.Box) play.Tool {
	before := make([]int, len(boxes))
	typed := make([]int, len(boxes))
	var fields []form.Field
	for i, box := range boxes {
		before[i] = s.shown(box)
		typed[i] = before[i]
		fields = append(fields, play.NumberField(string(box), &typed[i]))
	}
	return play.NewTool(id, title, "Write it in", fields, func(sc *scene.Scene) error {
		// Maximums go first, because they move and bound the scores.
		for i, box := range slices.Backward(boxes) {
			delta := typed[i] - s.shown(box)
			if box == rules.Coins {
				delta = typed[i] - before[i] // Copper may already have carried into them
			}
			if typed[i] == before[i] || delta == 0 {
				continue
			}
			want := s.Hero.Read(box) + delta
			s.Hero.Change(sc, box, delta)
			if s.Hero.Read(box) != want {
				return fmt.Errorf("%s cannot be %d: its limit is %d", box, typed[i], s.shown(box))
			}
		}
		return nil
	})
}

func (s *State) marksTool(g *play.Game) play.Tool {
	sheet := &s.Hero
	codes := strings.Join(sheet.Codes.Names(), " ")
	fields := []form.Field{
		form.Line("Name", &sheet.Name, play.MaxName),
		form.Line("Codes", &codes, play.MaxNotes).Hinted("Race, class and sex are codes too."),
		form.Line("Memorized section", &sheet.Memorized, play.MaxName),
		form.Line("Second section", &sheet.Recalled, play.MaxName),
		form.Text("Notes", &sheet.Notes, play.MaxNotes),
	}
	return play.NewTool("marks", "Change codes, name and notes", "Write it in", fields, func(sc *scene.Scene) error {
		g.RewriteCodes(sc, codes)
		return nil
	})
}

// swordSized is the name in a form of the size that has none in the rules.
const swordSized rules.Size = "sword-sized"

func itemFields(item *rules.Item, price *string) []form.Field {
	fields := []form.Field{
		form.Line("Name", &item.Name, play.MaxName).Hinted("The name is enough for an item that the book describes."),
		form.Choice("Kind", &item.Kind, rules.Kinds...),
		form.Choice("Size", &item.Size, swordSized, rules.Small, rules.TwoHanded),
	}
	for _, box := range append(slices.Clone(rules.Shared), rules.Armor, rules.MagicArmor) {
		fields = append(fields, play.NumberField(string(box), item.Bonus.At(box)))
	}
	return append(fields,
		form.Flag("Dwarven", &item.Dwarven),
		form.Line("Use", &item.Use, play.MaxName).Hinted("Such as: gain 3 endurance"),
		form.Line("Known price", price, play.MaxName),
	)
}

func (s *State) itemTool(g *play.Game) play.Tool {
	blank := rules.Item{Kind: rules.Gear, Size: swordSized}
	item, price := blank, ""
	return play.NewTool("item", "Take an item", "Take it", itemFields(&item, &price), func(sc *scene.Scene) error {
		worth, err := typedMoney("Known price", price)
		if item.Use != "" && err == nil {
			_, err = g.Book.Use(item.Use)
		}
		switch {
		case err != nil:
			return err
		case item.Name == "":
			return errors.New("give the item a name")
		case s.Hero.Pack.Len() >= play.MaxKept:
			return errors.New("the sheet has no room for more items")
		}
		blank.Name = item.Name
		if known, ok := g.Book.Items.Get(item.Name); ok && item == blank {
			item = details(known)
		} else if item.Size == swordSized || item.Kind != rules.Weapon {
			item.Size = rules.SwordSized
		}
		s.Hero.Take(sc, item)
		if worth > 0 {
			s.Hero.Learn(rules.Price{Item: item.Name, Worth: worth})
		}
		return nil
	})
}
