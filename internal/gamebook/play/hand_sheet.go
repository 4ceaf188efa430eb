package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// maxKept bounds the items and the companions that can be written in by hand.
const maxKept = 100

func (g *Game) sheetTools() []Tool {
	var scores []hero.Box
	for _, box := range hero.Characteristics {
		scores = append(scores, box, box.Max())
	}
	records := []hero.Box{hero.Gold, hero.Coins, hero.Copper, hero.Honor, hero.Infamy, hero.Time}
	for _, c := range g.Hero.Counters.All() {
		records = append(records, c.Name)
	}
	tools := []Tool{
		g.boxTool("scores", "Change scores", scores), g.boxTool("records", "Change money, Honor and Time", records),
		g.marksTool(), g.itemTool(), g.companionTool(-1),
	}
	for i := range g.Hero.Party.Len() {
		tools = append(tools, g.companionTool(i))
	}
	return tools
}

func (g *Game) boxTool(id, title string, boxes []hero.Box) Tool {
	s := &g.Hero
	read := func(box hero.Box) int {
		if box == hero.Copper {
			return int(s.Purse.Loose % hero.Coin) // the rest is shown as Coins
		}
		return s.Read(box)
	}
	before, after := make([]int, len(boxes)), make([]int, len(boxes))
	var fields []form.Field
	for i, box := range boxes {
		before[i], after[i] = read(box), read(box)
		fields = append(fields, score(string(box), &after[i]))
	}
	return Tool{id, title, "Write it in", fields, func(sc *scene.Scene) error {
		// Maximums go first, because they move and bound the scores.
		for i, box := range slices.Backward(boxes) {
			if after[i] == before[i] {
				continue
			}
			delta := after[i] - read(box)
			if box == hero.Coins {
				delta = after[i] - before[i] // Copper may already have carried into them
			}
			if want := s.Read(box) + delta; delta != 0 {
				if s.Change(sc, box, delta); s.Read(box) != want {
					return fmt.Errorf("%s cannot be %d: its limit is %d", box, after[i], read(box))
				}
			}
		}
		return nil
	}}
}

func (g *Game) marksTool() Tool {
	s := &g.Hero
	codes := strings.Join(s.Codes.Names(), " ")
	fields := []form.Field{
		form.Line("Name", &s.Name, MaxName), form.Line("Codes", &codes, maxNotes).Hinted("Race, class and sex are codes too."),
		form.Line("Memorized section", &s.Memorized, MaxName), form.Line("Second section", &s.Recalled, MaxName),
		form.Text("Notes", &s.Notes, maxNotes),
	}
	return Tool{"marks", "Change codes, name and notes", "Write it in", fields, func(sc *scene.Scene) error {
		before := s.Codes
		s.Codes = ""
		for _, word := range strings.FieldsFunc(codes, func(r rune) bool { return r == ' ' || r == ',' }) {
			code, _ := g.Book.Code(word)
			if s.Codes = s.Codes.With(code); !before.Has(code) {
				sc.SayAbout(scene.Neutral, record.CodesBox, "You note %s.", g.Book.CodeLabel(code))
			}
		}
		for _, code := range before.Names() {
			if !s.Codes.Has(code) {
				sc.SayAbout(scene.Neutral, record.CodesBox, "You erase %s.", g.Book.CodeLabel(code))
			}
		}
		return nil
	}}
}

func (g *Game) itemTool() Tool {
	const swordSized hero.Size = "sword-sized"
	blank := hero.Item{Kind: hero.Gear, Size: swordSized}
	item, price := blank, ""
	fields := []form.Field{
		form.Line("Name", &item.Name, MaxName).Hinted("The name is enough for an item that the book describes."),
		form.Choice("Kind", &item.Kind, hero.Kinds...), form.Choice("Size", &item.Size, swordSized, hero.Small, hero.TwoHanded),
	}
	for _, box := range append(slices.Clone(hero.Shared), hero.Armor, hero.MagicArmor) {
		fields = append(fields, score(string(box), item.Bonus.At(box)))
	}
	fields = append(fields, form.Flag("Dwarven", &item.Dwarven),
		form.Line("Use", &item.Use, MaxName).Hinted("Such as: gain 3 endurance"), form.Line("Known price", &price, MaxName))
	return Tool{"item", "Take an item", "Take it", fields, func(sc *scene.Scene) error {
		worth, err := money("Known price", price)
		if item.Use != "" && err == nil {
			_, err = g.Book.Use(item.Use)
		}
		switch {
		case err != nil:
			return err
		case item.Name == "":
			return errors.New("give the item a name")
		case g.Hero.Pack.Len() >= maxKept:
			return errors.New("the sheet has no room for more items")
		}
		blank.Name = item.Name
		if known, ok := g.Book.Items.Get(item.Name); ok && item == blank {
			item = known
		} else if item.Size == swordSized || item.Kind != hero.Weapon {
			item.Size = hero.SwordSized
		}
		if g.Hero.Take(sc, item); worth > 0 {
			g.Hero.Learn(hero.Price{Item: item.Name, Worth: worth})
		}
		return nil
	}}
}

// companionTool changes companion i, or adds one if i is -1.
func (g *Game) companionTool(i int) Tool {
	s := &g.Hero
	c := hero.Companion{Fighter: hero.Fighter{Scores: hero.Scores{Dexterity: 3, Power: 3, Evasion: 3, Endurance: 6}}}
	tool := Tool{ID: "companion", Title: "Add a companion", Button: "Add"}
	if i >= 0 {
		c = s.Party.At(i)
		tool = Tool{ID: fmt.Sprint("companion-", i), Title: "Change " + c.Name, Button: "Write it in"}
	}
	traits, leaves, forced := strings.Join(c.Traits.Names(), ", "), false, false
	tool.Fields = append(fighterFields(&c.Fighter), form.Line("Code", &c.Code, MaxName),
		form.Line("Traits", &traits, MaxName).Hinted("Such as: Assistant, or Non-combatant, Noble"))
	if i >= 0 {
		tool.Fields = append(tool.Fields, count("max Endurance", &c.MaxEndurance), form.Flag("Leaves the party", &leaves))
	} else {
		tool.Fields = append(tool.Fields, form.Flag("Joins even if the party is full", &forced))
	}
	tool.do = func(sc *scene.Scene) error {
		c.Code, c.Traits = strings.ToUpper(c.Code), ""
		for trait := range strings.SplitSeq(traits, ",") {
			c.Traits = c.Traits.With(strings.TrimSpace(trait))
		}
		switch err := checkFighter(&c.Fighter); {
		case leaves:
			s.Part(sc, i)
		case err != nil:
			return err
		case s.Companion(c.Name) >= 0 && s.Companion(c.Name) != i:
			return fmt.Errorf("%s is in your company already", c.Name)
		case i >= 0:
			s.Update(sc, i, c)
		case s.Party.Len() >= maxKept || !s.Recruit(sc, c, forced):
			return errors.New("your company is full")
		}
		return nil
	}
	return tool
}
