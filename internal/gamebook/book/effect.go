package book

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// This file and box.go hold the effects that every book can have.

// Note is "@note" or "@erase".
type Note struct {
	Code  string
	Label string // as the sheet shows it
	Erase bool
}

func (p *Parser) note(args string, erase bool) Effect {
	code := p.Code(args)
	return Note{Code: code, Label: p.book.CodeLabel(code), Erase: erase}
}

// Subject is part of [Effect].
func (e Note) Subject() string { return e.Code }

// Touches is part of [Effect].
func (e Note) Touches() []Touch {
	code := Fact{CodeFact, e.Code}
	if e.Erase {
		return []Touch{code.Touch(Overwrites, 0)}
	}
	return []Touch{code.Touch(Overwrites, 0), code.Touch(Gives, 1)}
}

// Apply is part of [Change].
func (e Note) Apply(sc *scene.Scene, s Sheet) bool {
	r := s.Common()
	before := r.Codes
	if e.Erase {
		r.Codes = before.Without(e.Code)
	} else {
		r.Codes = before.With(e.Code)
	}
	if !sc.Quiet && r.Codes != before {
		sc.SayAbout(scene.Neutral, record.CodesBox, "You %s %s.", e.verb(), e.Label)
	}
	return true
}

func (e Note) verb() string { return prose.Either(e.Erase, "erase", "note") }

// Words is part of [Effect].
func (e Note) Words(w *Wording) string { return e.verb() + " " + w.Code(e.Code) }

// Take is "@take".
type Take struct{ Item Item }

// Subject is part of [Effect].
func (e Take) Subject() string { return e.Item.Name }

// CountsOnce is part of [Find].
func (Take) CountsOnce() bool { return true }

// Touches is part of [Effect].
func (e Take) Touches() []Touch { return e.Item.Touches(Gives) }

// Apply is part of [Change].
func (e Take) Apply(sc *scene.Scene, s Sheet) bool {
	s.Take(sc, e.Item)
	return true
}

// Words is part of [Effect].
func (e Take) Words(w *Wording) string { return "take the " + w.Book.Rules.ItemWords(w, e.Item) }

// Touches lists what it does to give or spend one of the item.
func (i Item) Touches(how How) []Touch {
	touches := []Touch{Fact{ItemFact, i.Name}.Touch(how, 1)}
	if i.Hurts {
		touches = append(touches, Life.Touch(Spends, Unbounded))
	}
	return touches
}

// Drop is "@drop".
type Drop struct{ Item Item }

// Subject is part of [Effect].
func (e Drop) Subject() string { return e.Item.Name }

// Touches is part of [Effect].
func (e Drop) Touches() []Touch { return e.Item.Touches(Spends) }

// Apply is part of [Change].
func (e Drop) Apply(sc *scene.Scene, s Sheet) bool {
	s.Drop(sc, e.Item.Name)
	return true
}

// Words is part of [Effect].
func (e Drop) Words(w *Wording) string { return DropWords(w, e) }

// DropWords says several drops in one clause.
func DropWords(w *Wording, drops ...Drop) string {
	w.Use(ItemsTopic)
	var items []string
	for _, drop := range drops {
		items = append(items, "the "+prose.Escape(drop.Item.Name))
	}
	ending := prose.Either(len(items) == 1, " if you have it", ", if you have them")
	return "cross off " + prose.List(items, "and") + ending
}

// Memorize is "@memorize", or "@recall" for the second number.
type Memorize struct {
	Section string
	Second  bool
}

// Target gives the link target that leads to the number.
func (e Memorize) Target() string { return prose.Either(e.Second, Recalled, Memorized) }

// Subject is part of [Effect].
func (e Memorize) Subject() string { return e.Section }

// Touches is part of [Effect].
func (e Memorize) Touches() []Touch {
	return []Touch{Fact{MemoryFact, e.Target()}.Touch(Overwrites, 0)}
}

// Apply is part of [Change].
func (e Memorize) Apply(sc *scene.Scene, s Sheet) bool {
	if e.Second {
		s.Common().Recalled = e.Section
	} else {
		s.Common().Memorized = e.Section
	}
	if !sc.Quiet {
		verb := prose.Either(e.Second, "keep in mind", "memorize")
		sc.SayAbout(scene.Neutral, record.MemoryBox, "You %s section %s.", verb, e.Section)
	}
	return true
}

// Words is part of [Effect].
func (e Memorize) Words(w *Wording) string {
	w.Use(MemoryTopic)
	number := w.Number(w.Book.Section(e.Section))
	if e.Second {
		return "keep the number " + number + " in mind"
	}
	return "memorize the number " + number
}

// Roll is "@roll".
type Roll struct{ Dice scene.Dice }

// ParseDice reads plain dice, which a number alone is not.
func ParseDice(text string) (scene.Dice, bool) {
	d, err := scene.ParseDice(text)
	return d, err == nil && d.Sides > 0
}

func (p *Parser) roll(args string) Effect {
	d, ok := ParseDice(args)
	if !ok {
		p.Fail("found %q where plain dice should be, as in @roll 2d6; the most is 20d100", args)
	}
	return Roll{d}
}

// Subject is part of [Effect].
func (Roll) Subject() string { return "" }

// Touches is part of [Effect].
func (Roll) Touches() []Touch { return nil }

// Results is part of [Test].
func (e Roll) Results() (totals []Result) {
	if e.Dice.Sides == 0 { // the dice could not be read
		return nil
	}
	for total := e.Dice.Count + e.Dice.Plus; total <= e.Dice.Most(); total++ {
		totals = append(totals, Total(total))
	}
	return totals
}

// Throw rolls the dice, and says what they show.
func (e Roll) Throw(sc *scene.Scene) Result {
	sum := sc.ThrowSum(e.Dice, "the roll")
	if !sc.Quiet {
		sc.Say(scene.Neutral, "You roll %d.", sum.Total())
		sc.Show(e.Dice.Spaced(), sum, nil)
	}
	return Total(sum.Total())
}

// Words is part of [Effect].
func (e Roll) Words(w *Wording) string { return "Roll " + w.Dice(e.Dice) + "." }

// Go is "@go".
type Go struct{ Target string }

// Subject is part of [Effect].
func (Go) Subject() string { return "" }

// Touches is part of [Effect].
func (e Go) Touches() []Touch { return TargetTouches(e.Target) }

// TargetTouches lists what is read to find where a link or "@go" leads.
func TargetTouches(target string) []Touch {
	if IsRemembered(target) {
		return []Touch{Fact{MemoryFact, target}.Touch(Reads, 1)}
	}
	return nil
}

// Words is part of [Effect].
func (e Go) Words(w *Wording) string { return w.TurnTo(e.Target) }

// An Ending is how a game ends.
type Ending string

// The endings that a book can declare.
const (
	Victory Ending = "victory"
	Defeat  Ending = "defeat"
	Neutral Ending = "neutral"
)

func (p *Parser) ending(args string) Effect {
	kinds := []string{string(Victory), string(Defeat), string(Neutral)}
	if !slices.Contains(kinds, strings.ToLower(args)) {
		p.Fail("no ending named %q; %s", args, source.OneOf(args, kinds))
	}
	return Ending(strings.ToLower(args))
}

// Subject is part of [Effect].
func (Ending) Subject() string { return "" }

// Touches is part of [Effect].
func (Ending) Touches() []Touch { return nil }

// Words is part of [Effect].
func (e Ending) Words(*Wording) string {
	switch e {
	case Victory:
		return "**You have won.** Your adventure is over"
	case Defeat:
		return "**You have lost.** Your adventure is over"
	}
	return "**Your adventure ends here**"
}
