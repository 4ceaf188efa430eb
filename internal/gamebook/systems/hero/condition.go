package hero

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// An origin holds if the hero has that race, class, sex or instrument.
type origin rules.Origin

func originCodes() (codes []book.SystemCode) {
	for _, o := range slices.Concat(rules.Races, rules.Classes, rules.Sexes) {
		codes = append(codes, book.SystemCode{Code: o.Code, Name: o.Name, Condition: origin(o)})
	}
	for _, o := range rules.Instruments { // their names are too common to be kept for them
		codes = append(codes, book.SystemCode{Code: o.Code, Condition: origin(o)})
	}
	return codes
}

func (c origin) Holds(g book.Game) bool { return book.Code(c.Code).Holds(g) }

func (c origin) Touches() []book.Touch { return book.Code(c.Code).Touches() }

func (c origin) Words(_ *book.Wording, holds bool) string {
	return prose.Either(holds, "you are ", "you are not ") + rules.Origin(c).Someone()
}

func (c origin) Lack(_ book.Game, want bool) string {
	return prose.Either(want, "", "anyone but ") + rules.Origin(c).Someone()
}

// with holds if a living companion has the name or trait.
type with struct {
	word   string
	isName bool
}

func (r *Rules) readWith(p *book.Parser, name string) book.Condition {
	var known source.Names[string]
	known.Add(rules.Assistant, rules.Assistant)
	known.Add(rules.NonCombatant, rules.NonCombatant)
	for _, companion := range r.companions.Values() {
		for _, word := range append(companion.Traits.Names(), companion.Name) {
			known.Add(word, word)
		}
	}
	word := book.LookUp(p, &known, "companion or trait", name, "add it under companions in the front matter")
	_, isName := r.companions.Get(word)
	return with{word, isName}
}

func (c with) Holds(g book.Game) bool { return sheetOf(g.Sheet()).With(c.word) }

func (with) Touches() []book.Touch { return []book.Touch{Company.Touch(book.Reads, 1)} }

func (c with) Words(_ *book.Wording, holds bool) string {
	if c.isName {
		return prose.Escape(c.word) + prose.Either(holds, " is with you", " is not with you")
	}
	return prose.Either(holds, "any ", "no ") + prose.Escape(c.word) + " is in your company"
}

func (c with) Lack(_ book.Game, want bool) string {
	return prose.Either(want, "", "no ") + c.word + " in your company"
}

// special is "@special" on a link, which holds if the hero can use a special power.
type special struct{}

func (special) Holds(g book.Game) bool { return sheetOf(g.Sheet()).HasMagic() }

func (special) Touches() []book.Touch { return []book.Touch{number(rules.Magic).Touch(book.Reads, 1)} }

func (special) Words(_ *book.Wording, holds bool) string {
	return prose.Either(holds, "your Magic is 1 or more", "your Magic is under 1")
}

func (special) Lack(_ book.Game, want bool) string {
	return prose.Either(want, "at least 1 Magic", "no Magic")
}
