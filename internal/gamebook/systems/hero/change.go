package hero

import (
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// Loot is "@loot": a find whose worth the hero knows.
type Loot struct{ Item book.Item }

func readLoot(p *book.Parser, args string) book.Effect { return Loot{p.Item(args)} }

// Subject is part of [book.Effect].
func (e Loot) Subject() string { return e.Item.Name }

// CountsOnce is part of [book.Find].
func (Loot) CountsOnce() bool { return true }

// Touches is part of [book.Effect].
func (e Loot) Touches() []book.Touch { return e.Item.Touches(book.Gives) }

// Apply is part of [book.Change].
func (e Loot) Apply(sc *scene.Scene, s book.Sheet) bool {
	sheetOf(s).Loot(sc, details(e.Item))
	return true
}

// Words is part of [book.Effect].
func (e Loot) Words(w *book.Wording) string { return "take " + lootWords(w, details(e.Item)) }

// Rest is "@rest".
type Rest rules.Rest

func (r *Rules) readRest(p *book.Parser, args string) book.Effect {
	e := Rest(r.rest)
	if args == "" {
		return e
	}
	amounts := map[string]*int{"endurance": &e.Endurance, "magic": &e.Magic, "time": &e.Time}
	for _, part := range book.Split(args, ",") {
		number, name := book.FirstWord(part)
		if amount, known := amounts[strings.ToLower(name)]; known {
			*amount = p.Number(number, 0, "@rest 4 endurance")
		} else {
			p.Fail("a rest cannot give %q; write amounts such as @rest 4 endurance, 2 magic, 0 time", part)
		}
	}
	return e
}

// Subject is part of [book.Effect].
func (Rest) Subject() string { return "" }

// Touches is part of [book.Effect].
func (e Rest) Touches() []book.Touch {
	return []book.Touch{
		number(rules.Endurance).Touch(book.Gives, e.Endurance),
		number(rules.Magic).Touch(book.Gives, e.Magic),
		number(rules.Time).Touch(book.Gives, e.Time),
		Company.Touch(book.Gives, 0), // they recover too
	}
}

// Apply is part of [book.Change].
func (e Rest) Apply(sc *scene.Scene, s book.Sheet) bool {
	sheetOf(s).Rest(sc, rules.Rest(e))
	return true
}

// Words is part of [book.Effect].
func (e Rest) Words(w *book.Wording) string {
	w.Use(restTopic)
	words := fmt.Sprintf("rest: recover %d Endurance", e.Endurance)
	if e.Magic > 0 {
		words += fmt.Sprintf(" and %d Magic", e.Magic)
	}
	if e.Time > 0 {
		w.Use(string(rules.Time))
		words += fmt.Sprintf(", and mark %d Time", e.Time)
	}
	return words
}

// Recruit is "@recruit".
type Recruit struct {
	Companion rules.Companion
	Forced    bool
}

func (r *Rules) companion(p *book.Parser, name string) rules.Companion {
	return book.LookUp(p, &r.companions, "companion", name, "add them under companions in the front matter")
}

func (r *Rules) readRecruit(p *book.Parser, args string) book.Effect {
	parts := book.Split(args, ",")
	e := Recruit{Companion: r.companion(p, parts[0])}
	p.Options("recruit", parts[1:], book.Options{"forced": p.Flag(&e.Forced)})
	return e
}

// Subject is part of [book.Effect].
func (e Recruit) Subject() string { return e.Companion.Name }

// CountsOnce is part of [book.Find].
func (Recruit) CountsOnce() bool { return true }

// Touches is part of [book.Effect]. It counts in what the companion's death would give.
func (e Recruit) Touches() []book.Touch {
	touches := []book.Touch{Company.Touch(book.Reads, 1)} // who is there decides if there is room
	for _, code := range []string{e.Companion.Code, e.Companion.DeathCode()} {
		if code != "" {
			touches = append(touches, book.Fact{Kind: book.CodeFact, Name: code}.Touch(book.Gives, 1))
		}
	}
	for _, item := range e.Companion.Gear.All() {
		touches = append(touches, bookItem(item).Touches(book.Gives)...)
	}
	return touches
}

// Apply is part of [book.Change].
func (e Recruit) Apply(sc *scene.Scene, s book.Sheet) bool {
	return sheetOf(s).Recruit(sc, e.Companion, e.Forced)
}

// Words is part of [book.Effect].
func (e Recruit) Words(w *book.Wording) string {
	who := e.Companion
	w.Use(companionsTopic)
	if !who.Fights() {
		w.Use(helpersTopic)
	}
	if who.Shoots {
		w.Use(string(rules.Ranged))
	}
	notes := []string{scoreWords(who.Fighter)}
	if traits := who.Traits.Names(); len(traits) > 0 {
		notes = append(notes, prose.Escape(strings.Join(traits, ", ")))
	}
	for _, item := range who.Gear.All() {
		notes = append(notes, "owns the "+itemWords(w, item))
	}
	if who.Code != "" {
		notes = append(notes, "note "+w.Code(who.Code))
	}
	room := prose.Either(e.Forced, ", even if it is full", " if there is room")
	return fmt.Sprintf("add %s to your company%s (%s)", book.Bold(who.Name), room, strings.Join(notes, "; "))
}

// TickedWords is part of [book.Ticked].
func (e Recruit) TickedWords(w *book.Wording, box string) string {
	return fmt.Sprintf("Unless %s is ticked, %s. Tick the box if they join.", box, e.Words(w))
}

// Part is "@part", which lets a living companion go.
type Part struct{ Companion rules.Companion }

func (r *Rules) readPart(p *book.Parser, args string) book.Effect { return Part{r.companion(p, args)} }

// Subject is part of [book.Effect].
func (e Part) Subject() string { return e.Companion.Name }

// Touches is part of [book.Effect].
func (e Part) Touches() []book.Touch {
	code := book.Fact{Kind: book.CodeFact, Name: e.Companion.Code}
	return []book.Touch{Company.Touch(book.Reads, 1), code.Touch(book.Spends, 1)}
}

// Apply is part of [book.Change].
func (e Part) Apply(sc *scene.Scene, s book.Sheet) bool {
	sheet := sheetOf(s)
	if i := sheet.Companion(e.Companion.Name); i >= 0 && sheet.Party.At(i).Alive() {
		sheet.Part(sc, i)
	}
	return true
}

// Words is part of [book.Effect].
func (e Part) Words(w *book.Wording) string {
	words := "if " + prose.Escape(e.Companion.Name) + " is with you, cross off that name"
	if e.Companion.Code != "" {
		words += " and " + w.Code(e.Companion.Code)
	}
	return words
}
