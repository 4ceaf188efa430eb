package publish

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/prose"
)

//go:embed rules.md.tmpl
var rulesText string

// front writes the rules that the passages have needed, a sheet for them, and the way in.
func (c *composer) front() error {
	c.Opening = Passage{Key: "opening", Title: "The beginning", Blocks: append(c.prose(c.Preface, true), c.starts()...)}
	origins, axe := c.origins(), c.gear("Axe")
	data := map[string]any{
		"points": hero.PointsToShare, "floor": hero.EnduranceFloor, "purse": hero.StartingMoney, "pack": hero.PackLimit, "party": hero.PartyLimit,
		"unarmed": hero.UnarmedPenalty, "assistants": hero.MaxAssistants, "burdens": hero.MaxNonCombatants, "coin": int(hero.Coin), "gold": hero.GoldCoin,
		"axe": axe, "boxes": len(c.boxes), "dice": c.needsOtherDice(),
	}
	for part, used := range c.uses {
		if used && data[part] == nil {
			data[part] = true
		}
	}
	var counters []string
	for _, counter := range c.counters() {
		counters = append(counters, fmt.Sprintf("%s starts at %d, and stays between %d and %d.", bold(string(counter.Name)), counter.At(0).Value, counter.Low, counter.High))
	}
	data["counters"] = counters
	var text strings.Builder
	if err := template.Must(template.New("").Parse(rulesText)).Execute(&text, data); err != nil {
		return err
	}
	c.Rules = Passage{Key: "rules", Title: "How to play"}
	for _, b := range prose.Blocks(text.String()) {
		if b.Kind == prose.Break {
			c.Rules.Blocks = append(c.Rules.Blocks, origins...)
		} else {
			c.Rules.Blocks = append(c.Rules.Blocks, Block{Block: b})
		}
	}
	c.Sheet = Passage{Key: "sheet", Title: "Adventure sheet", Blocks: c.sheet()}
	return nil
}

func (c *composer) needsOtherDice() bool {
	return slices.ContainsFunc(c.Effects(), func(effect book.Effect) bool {
		text := ""
		if e, ok := effect.(book.Roll); ok {
			text = e.Dice.Spaced()
		} else if e, ok := effect.(book.Change); ok && e.Dice != nil {
			text = e.Dice.Spaced()
		}
		return strings.Count(text+" ", "d") > strings.Count(text+" ", "d6 ")+strings.Count(text, "d6+")+strings.Count(text, "d6-")
	})
}

func (c *composer) starts() (blocks []Block) {
	if starts := c.Starts(); len(starts) == 1 {
		return []Block{sentence(Choice, "Make your hero, and "+c.turnTo(starts[0].Name)+".")}
	}
	for _, race := range hero.Races {
		blocks = append(blocks, sentence(Choice, c.proviso(book.Code(race.Code))+", "+c.turnTo(c.Start(&hero.Sheet{Record: record.Record{Codes: immutable.SetOf(race.Code)}}))+"."))
	}
	return blocks
}

func (c *composer) gear(name string) string {
	item, _ := c.Items.Get(name)
	return strings.Replace(c.item(item), bold(item.Name), item.Name, 1)
}

func (c *composer) origins() (blocks []Block) {
	for _, o := range slices.Concat(hero.Races, hero.Classes) {
		gear := o.Gear
		o.Gear = nil
		gifts := []string{o.Summary()}
		for _, name := range gear {
			gifts = append(gifts, c.gear(name))
		}
		text := strings.TrimPrefix(strings.Join(gifts, "; "), "; ")
		if text == "" {
			text = "nothing more"
		}
		b := sentence(prose.Item, bold(o.Name)+": "+text+".")
		b.Marker = "•"
		blocks = append(blocks, b)
	}
	return blocks
}

// counters lists the bounded numbers that the book uses.
func (c *composer) counters() (counters []record.Counter) {
	if c.uses[string(hero.Honor)] || c.uses["escape"] {
		counters = append(counters, record.Counter{Name: hero.Honor, Bar: c.Honor})
	}
	if c.uses[string(hero.Infamy)] {
		counters = append(counters, record.Counter{Name: hero.Infamy, Bar: c.Infamy})
	}
	return append(counters, c.Counters...)
}

func (c *composer) sheet() (blocks []Block) {
	form := func(headings []string, rows ...string) {
		b := Block{prose.Block{Kind: Form}, [][]string{headings}}
		for _, first := range rows {
			b.Rows = append(b.Rows, append([]string{first}, make([]string, len(headings)-1)...))
		}
		blocks = append(blocks, b)
	}
	form([]string{"Name", "Race", "Class", "Sex"}, "")
	scores := []string{""}
	for _, box := range hero.Characteristics {
		scores = append(scores, string(box))
	}
	form(scores, "Max", "Now")
	numbers := []string{string(hero.Coins)}
	for _, box := range []hero.Box{hero.Copper, hero.Gold, hero.Time} {
		if c.uses[string(box)] {
			numbers = append(numbers, string(box))
		}
	}
	for _, counter := range c.counters() {
		numbers = append(numbers, string(counter.Name))
	}
	if c.uses["memory"] {
		numbers = append(numbers, "Memorized", "In mind")
	}
	for row := range slices.Chunk(numbers, 6) {
		form(row, "")
	}
	form([]string{"Equipment", "Equipment"}, make([]string, hero.PackLimit/2)...)
	form([]string{"Treasures", prose.Either(c.uses["codes"], "Codes", "Notes")}, "", "")
	if c.uses["companions"] {
		form([]string{"Companion", "Dexterity", "Power", "Evasion", "Armor", "Endurance", "Traits"}, make([]string, hero.PartyLimit)...)
	}
	var boxes []string
	for i := range len(c.boxes) {
		boxes = append(boxes, fmt.Sprint(TickBox, i+1))
	}
	if boxes != nil {
		b := Block{prose.Block{Kind: Form}, [][]string{{"Boxes", "", "", "", "", ""}}}
		for row := range slices.Chunk(boxes, 6) {
			b.Rows = append(b.Rows, append(row, make([]string, 6-len(row))...))
		}
		blocks = append(blocks, b)
	}
	return blocks
}
