// Package hero is the system "rules: hero". It joins the rules in package rules/hero to books:
//
//   - their words in a book: front.go, boxes.go, condition.go, and the effects in change.go, check.go, fight.go and
//     shop.go. Each effect says there how it is read, what it touches, what it does and how it is printed;
//   - a game under them: creation.go, state.go, contest.go, and the by-hand tools in hand*.go;
//   - what a reader sees: view_*.go, and in print manual.go.
//
// Package solver, below this one, is a tuned way to solve such books.
package hero

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Rules are the hero rules as one book sets them up.
type Rules struct {
	Honor, Infamy record.Bar

	rest       rules.Rest
	items      source.Names[rules.Item]
	foes       source.Names[rules.Foe]
	companions source.Names[rules.Companion]

	// Foes and companions name items, so their entries wait until the whole front matter has been seen.
	foeEntries, companionEntries []source.Value
}

// System is the hero rules, for the list of systems.
var System = book.System{Name: book.DefaultSystem, New: newRules}

func newRules(source.Value) book.Rules {
	r := &Rules{Honor: rules.DefaultBar, Infamy: rules.DefaultBar, rest: rules.DefaultRest}
	for _, item := range rules.StartingGear {
		r.items.Add(item.Name, item)
	}
	return r
}

// RulesOf gives the rules of a book that is under this system.
func RulesOf(b *book.Book) *Rules { return b.Rules.(interface{ self() *Rules }).self() }

// self lets RulesOf find the rules inside any value that embeds them.
func (r *Rules) self() *Rules { return r }

// The facts that the system's effects and conditions touch, beside those of every book.
var (
	Money   = number(rules.Copper)                              // loose money, counted in Copper
	Fights  = book.Fact{Kind: book.SystemFact, Name: "fights"}  // whatever counts in a fight
	Checks  = book.Fact{Kind: book.SystemFact, Name: "checks"}  // whatever counts in a check
	Company = book.Fact{Kind: book.SystemFact, Name: "company"} // who is in the party
	Resale  = book.Fact{Kind: book.SystemFact, Name: "resale"}  // the prices that the hero knows
)

// Vocabulary is part of [book.Rules].
func (r *Rules) Vocabulary() book.Vocabulary {
	var items []book.Item
	for _, item := range rules.StartingGear {
		items = append(items, bookItem(item))
	}
	return book.Vocabulary{
		Keys:       r.frontKeys(),
		ReadItem:   r.readItem,
		ReadStarts: readStarts,
		Resolve:    r.readFighters,
		Items:      items,
		Boxes:      boxes(),
		Codes:      originCodes(),
		Labels:     slices.Concat(checkLabels, fightLabels),
		Verbs: map[string]book.Verb{
			"loot":    {Places: book.Anywhere, Read: readLoot},
			"rest":    {Places: book.Anywhere, Read: r.readRest},
			"recruit": {Places: book.Anywhere, Read: r.readRecruit},
			"part":    {Places: book.Anywhere, Read: r.readPart},
			"pay":     {Places: book.OnLink, Read: readPay},
			"check":   {Kind: book.TestKind, Places: book.InSection, Read: readCheck},
			"fight":   {Kind: book.TestKind, Places: book.InSection, Read: r.readFight},
			"shop":    {Kind: book.OfferKind, Places: book.InSection, Read: readMerchant, NeverOnce: true},
			"sells":   {Kind: book.OfferKind, Places: book.InSection, Read: readSells},
			"buys":    {Kind: book.OfferKind, Places: book.InSection, Read: readBuys, NeverOnce: true},
		},
		LinkWords:  map[string]book.Condition{"special": special{}},
		Conditions: map[string]func(*book.Parser, string) book.Condition{"with": r.readWith},
		Respell:    boxSpellings,
		Advice: book.Advice{
			Box: "endurance",
			Boxes: "use a characteristic, coins, gold, copper, honor, infamy or time, " +
				"or add it under counters in the front matter",
			Conditions: "K1, Dwarf, has Rope, with Mira or coins >= 5",
			ForName:    r.adviceForName,
		},
	}
}

func (r *Rules) adviceForName(name string) string {
	if _, isCompanion := r.companions.Get(name); isCompanion {
		return "write with " + name
	}
	return ""
}

// Noun is part of [play.Rules].
func (*Rules) Noun() string { return "hero" }

// Blank is part of [play.Rules].
func (*Rules) Blank() play.State { return &State{} }
