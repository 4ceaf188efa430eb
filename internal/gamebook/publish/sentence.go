package publish

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// sentence makes a block of our own Markdown, which is one paragraph whatever name it starts with.
func sentence(kind prose.Kind, md string) Block {
	b := prose.Blocks(pending + " " + capital(md))[0]
	if b.Kind, b.Spans[0].Text = kind, strings.TrimPrefix(b.Spans[0].Text, pending+" "); b.Spans[0].Text == "" {
		b.Spans = b.Spans[1:]
	}
	return Block{Block: b}
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func bold(name string) string { return "**" + prose.Escape(name) + "**" }

// number links to a passage.
func number(place int) string { return fmt.Sprintf("[**%s**](#%d)", pending, place) }

func isRemembered(target string) bool {
	return source.Fold(target) == book.Memorized || source.Fold(target) == book.Recalled
}

func (c *composer) turnTo(target string) string {
	if s := c.Section(target); s != nil {
		return "turn to " + number(s.Index)
	}
	c.uses["memory"] = true
	return "turn to the number that you " + prose.Either(source.Fold(target) == book.Memorized, "memorized", "are keeping in mind")
}

// box names the tick box that stands for a mark.
func (c *composer) box(mark string) string {
	if c.boxes[mark] == 0 {
		c.boxes[mark] = len(c.boxes) + 1
	}
	return fmt.Sprint("box ", TickBox, c.boxes[mark])
}

// ticks reports if a rule needs a box. A find that no reader can come back to has none.
func (c *composer) ticks(rule *book.Rule) bool {
	return rule.Mark != "" && (rule.Once || c.again[c.section.Index])
}

// isPlain reports if an effect can be said in one clause.
func isPlain(effect book.Effect) bool {
	switch effect.(type) {
	case book.Check, book.Roll, book.Fight, book.Recruit, book.Shop, book.Sells, book.Buys, book.Ending:
		return false
	}
	return true
}

// once gives a plain rule's clause, with its tick box.
func (c *composer) once(rule *book.Rule) string {
	if c.ticks(rule) {
		return fmt.Sprintf("unless %s is ticked, tick it and %s", c.box(rule.Mark), c.clause(rule.Effect))
	}
	return c.clause(rule.Effect)
}

// clause says what an effect has the reader do.
func (c *composer) clause(effect book.Effect) string {
	switch e := effect.(type) {
	case book.Note:
		return prose.Either(e.Erase, "erase ", "note ") + c.code(e.Code)
	case book.Change:
		return c.change(e)
	case book.Set:
		return fmt.Sprintf("set %s to %d", c.named(e.Box), e.Value)
	case book.Take:
		if e.Loot {
			return "take " + c.loot(e.Item)
		}
		return "take the " + c.item(e.Item)
	case book.Drop:
		return dropping([]string{e.Item})
	case book.Rest:
		return "rest: " + c.rest(e.Rest)
	case book.Recruit:
		return c.recruit(e)
	case book.Part:
		if who, _ := c.Companions.Get(e.Name); who.Code != "" {
			return "if " + prose.Escape(e.Name) + " is with you, cross off that name and " + c.code(who.Code)
		}
		return "if " + prose.Escape(e.Name) + " is with you, cross off that name"
	case book.Memorize:
		c.uses["memory"] = true
		return fmt.Sprintf(prose.Either(e.Second, "keep the number %s in mind", "memorize the number %s"), number(c.Section(e.Section).Index))
	case book.Pay:
		return strings.TrimSuffix("pay "+c.money(e.Price)+" to "+prose.Escape(e.To), " to ")
	case book.Go:
		return c.turnTo(e.Target)
	case book.Ending:
		return map[book.Ending]string{book.Victory: "**You have won.** Your adventure is over", book.Defeat: "**You have lost.** Your adventure is over", book.Neutral: "**Your adventure ends here**"}[e]
	}
	panic(fmt.Sprintf("no words for %T", effect)) // a test says every rule
}

func dropping(items []string) string {
	for i, name := range items {
		items[i] = "the " + prose.Escape(name)
	}
	return "cross off " + prose.List(items, "and") + prose.Either(len(items) == 1, " if you have it", ", if you have them")
}

func (c *composer) isCounter(box hero.Box) bool {
	return slices.ContainsFunc(c.Counters, func(counter record.Counter) bool { return counter.Name == box })
}

func (c *composer) code(code string) string {
	c.uses["codes"] = true
	return "code " + prose.Escape(code)
}

func (c *composer) named(box hero.Box) string {
	c.uses[string(box)] = true
	return prose.Escape(strings.Replace(string(box), "max ", "maximum ", 1))
}

func (c *composer) money(m hero.Money) string {
	c.uses[string(hero.Copper)] = c.uses[string(hero.Copper)] || m%hero.Coin != 0
	return m.String()
}

func (c *composer) change(e book.Change) string {
	amount, name, _ := strings.Cut(hero.Amount(e.Amount, e.Box), " ")
	if e.Dice != nil {
		amount = e.Dice.Spaced()
	}
	text := amount + " " + strings.Replace(name, string(e.Box), c.named(e.Box), 1)
	switch {
	case c.isCounter(e.Box):
		return prose.Either(e.Lose, "lower ", "raise ") + c.named(e.Box) + " by " + amount
	case e.Nonlethal:
		return "lose " + text + " (but keep at least 1)"
	case e.Lose:
		return "lose " + text
	case e.Box == hero.Time:
		return "mark " + text
	}
	return "gain " + text
}

func (c *composer) rest(r hero.Rest) string {
	text := fmt.Sprintf("recover %d Endurance", r.Endurance)
	if c.uses["rest"] = true; r.Magic > 0 {
		text += fmt.Sprintf(" and %d Magic", r.Magic)
	}
	if r.Time > 0 {
		text += fmt.Sprintf(", and mark %d %s", r.Time, c.named(hero.Time))
	}
	return text
}

// item gives all that a reader must copy to the sheet.
func (c *composer) item(item hero.Item, more ...string) string {
	use, _ := c.Use(item.Use)
	item.Use, c.uses[string(item.Kind)] = "", true
	notes := []string{prose.Escape(item.Summary())}
	if item.AddsPower {
		notes = append(notes, "its Power adds to yours")
	}
	if item.Remains && item.Price > 0 {
		notes = append(notes, "remains, worth "+c.money(item.Price))
	}
	if use != nil && !slices.Contains(c.giving, item.Name) { // two items could give each other for ever
		c.giving = append(c.giving, item.Name)
		notes, c.uses["use"] = append(notes, "use it up to "+c.clause(use)), true
		c.giving = c.giving[:len(c.giving)-1]
	}
	return strings.TrimSuffix(bold(item.Name)+" ("+strings.TrimPrefix(strings.Join(append(notes, more...), "; "), "; ")+")", " ()")
}

func (c *composer) loot(item hero.Item) string {
	if item.Price > 0 && !item.Remains {
		return "the " + c.item(item, "you know it to be worth "+c.money(item.Price))
	}
	return "the " + c.item(item)
}

func (c *composer) recruit(e book.Recruit) string {
	who, notes := e.Companion, []string{scores(e.Companion.Fighter)}
	c.uses["companions"], c.uses["helpers"] = true, c.uses["helpers"] || !who.Fights()
	c.uses[string(hero.Ranged)] = c.uses[string(hero.Ranged)] || who.Shoots
	if traits := who.Traits.Names(); len(traits) > 0 {
		notes = append(notes, prose.Escape(strings.Join(traits, ", ")))
	}
	for _, item := range who.Gear.All() {
		notes = append(notes, "owns the "+c.item(item))
	}
	if who.Code != "" {
		notes = append(notes, "note "+c.code(who.Code))
	}
	return fmt.Sprintf("add %s to your company%s (%s)", bold(who.Name), prose.Either(e.Forced, ", even if it is full", " if there is room"), strings.Join(notes, "; "))
}

func scores(f hero.Fighter) string {
	var parts []string
	rows := statBlock(f)
	for i, name := range rows[0][1:] {
		parts = append(parts, name+" "+rows[1][i+1])
	}
	return strings.Join(parts, ", ")
}
