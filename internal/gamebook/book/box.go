package book

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A Box is a number that rules can change and compare: a counter of the author's, or one of a system's own.
type Box struct {
	Name   scene.Box
	Read   func(s Sheet) int
	Change func(sc *scene.Scene, s Sheet, delta int)
	// Bruise takes an amount but never the last point. Only a box that has it allows "nonlethal".
	Bruise func(sc *scene.Scene, s Sheet, amount int)

	// Kept is the box in which this one is really counted, if it is another, and Unit how many of that make one.
	Kept scene.Box
	Unit int
	// AlsoReads is what else decides how a comparison with it comes out.
	AlsoReads []Touch

	IsCounter bool
	Hurts     bool   // losing it can kill
	Fatal     int    // a loss that kills anyone who has just begun, or 0
	Repeats   bool   // a gain is no find, and happens on every visit
	CannotSet string // why "@set" is refused, or ""

	Words BoxWords
}

// BoxWords are a box's words in print, where they are not the usual ones.
type BoxWords struct {
	Name      string // usually the box's own
	One, Many string // after an amount; usually Name
	Gain      string // usually "gain"
	Compared  string // before what it is compared with; usually "your NAME is"
}

// counterBox gives the box of one of the author's counters.
func counterBox(name scene.Box) *Box {
	return &Box{
		Name:      name,
		IsCounter: true,
		Read:      func(s Sheet) int { return s.Common().Counter(name) },
		Change:    func(sc *scene.Scene, s Sheet, delta int) { s.Common().MoveCounter(sc, name, delta) },
		Words:     BoxWords{Compared: prose.Escape(string(name)) + " is"},
	}
}

// touch gives a touch of an amount of the box, in the box where that is counted.
func (b *Box) touch(how How, amount int) Touch {
	fact := Fact{NumberFact, string(cmp.Or(b.Kept, b.Name))}
	return fact.Touch(how, amount*max(1, b.Unit))
}

// printed gives the box's name in print, and notes that the book uses it.
func (b *Box) printed(w *Wording) string {
	w.Use(string(b.Name))
	return prose.Escape(cmp.Or(b.Words.Name, string(b.Name)))
}

// Gain is "@gain" or "@lose".
type Gain struct {
	Box       *Box
	Lose      bool
	Amount    scene.Dice // a number, or plain dice
	Nonlethal bool
}

var amountAndName = regexp.MustCompile(`^(\S+(?: ?[+-] ?\d+)?) (.+)$`)

func (p *Parser) gain(args string, lose bool) Effect {
	parts := Split(args, ",")
	e := Gain{Lose: lose, Box: &Box{}}
	example := p.book.vocabulary.Advice.Box
	if _, isItem := p.book.Items.Get(Unquote(parts[0])); isItem {
		p.Fail("%s is an item; write @%s %[1]s", parts[0], prose.Either(lose, "drop", "take"))
		return e
	}
	match := amountAndName.FindStringSubmatch(parts[0])
	if match == nil {
		p.Fail("found %q where an amount and a score should be, as in 2 %s or 1d6 %[2]s", parts[0], example)
		return e
	}
	amount, name := match[1], match[2]
	if rolled, ok := ParseDice(amount); ok {
		e.Amount = rolled
	} else {
		e.Amount.Plus = p.Number(amount, 0, fmt.Sprintf("2 %s, or plain dice as in 1d6 %[1]s", example))
	}
	e.Box = p.Box(name)
	p.Options("lose", parts[1:], Options{"nonlethal": p.Flag(&e.Nonlethal)})
	if e.Nonlethal && (!lose || e.Box.Bruise == nil) {
		p.Fail("nonlethal is only for losing %s; remove it", p.book.lifeName())
	}
	return e
}

// lifeName names the box that a nonlethal loss can come from.
func (b *Book) lifeName() string {
	for _, box := range b.Boxes.Values() {
		if box.Bruise != nil {
			return string(box.Name)
		}
	}
	return "life, which these rules do not count"
}

// Subject is part of [Effect].
func (e Gain) Subject() string { return string(e.Box.Name) }

// CountsOnce is part of [Find].
func (e Gain) CountsOnce() bool { return !e.Lose && !e.Box.Repeats }

// Kills reports if the loss is sure to kill anyone who has not grown since they began.
func (e Gain) Kills() bool {
	return e.Lose && !e.Nonlethal && e.Box.Fatal > 0 && e.Amount.Sides == 0 && e.Amount.Plus >= e.Box.Fatal
}

// Touches is part of [Effect].
func (e Gain) Touches() []Touch {
	most := max(0, e.Amount.Most())
	switch {
	case !e.Lose:
		return []Touch{e.Box.touch(Gives, most)}
	case e.Box.Hurts:
		return []Touch{e.Box.touch(Spends, most), Life.Touch(Spends, most)}
	}
	return []Touch{e.Box.touch(Spends, most)}
}

// Apply is part of [Change].
func (e Gain) Apply(sc *scene.Scene, s Sheet) bool {
	amount := e.Amount.Plus
	var roll scene.Sum
	if e.Amount.Sides > 0 {
		roll = sc.ThrowSum(e.Amount, string(e.Box.Name))
		amount = max(0, roll.Total())
	}
	switch {
	case e.Nonlethal:
		e.Box.Bruise(sc, s, amount)
	case e.Lose:
		e.Box.Change(sc, s, -amount)
	default:
		e.Box.Change(sc, s, amount)
	}
	if roll != nil && !sc.Quiet {
		sc.Show(e.Amount.Spaced(), roll, nil)
	}
	return true
}

// Words is part of [Effect].
func (e Gain) Words(w *Wording) string {
	name, amount := e.Box.printed(w), w.Dice(e.Amount)
	if e.Box.IsCounter {
		return prose.Either(e.Lose, "lower ", "raise ") + name + " by " + amount
	}
	unit := prose.Either(amount == "1", e.Box.Words.One, e.Box.Words.Many)
	text := amount + " " + cmp.Or(unit, name)
	switch {
	case e.Nonlethal:
		return "lose " + text + " (but keep at least 1)"
	case e.Lose:
		return "lose " + text
	}
	return cmp.Or(e.Box.Words.Gain, "gain") + " " + text
}

// Set is "@set".
type Set struct {
	Box   *Box
	Value int
}

func (p *Parser) set(args string) Effect {
	i := strings.LastIndex(args, " ")
	if i < 0 {
		p.Fail("@set takes a counter and a number, as in @set Alarm 0")
		return Set{Box: &Box{}}
	}
	name := strings.TrimSuffix(strings.TrimSuffix(args[:i], " to"), " =")
	box := p.Box(name)
	if box.CannotSet != "" {
		p.Fail("%s", box.CannotSet)
	}
	return Set{box, p.Number(args[i+1:], -record.MaxNumber, "@set Alarm 0")}
}

// Subject is part of [Effect].
func (e Set) Subject() string { return string(e.Box.Name) }

// Touches is part of [Effect].
func (e Set) Touches() []Touch {
	if e.Box.Hurts {
		return []Touch{e.Box.touch(Overwrites, 0), Life.Touch(Spends, Unbounded)}
	}
	return []Touch{e.Box.touch(Overwrites, 0)}
}

// Apply is part of [Change].
func (e Set) Apply(sc *scene.Scene, s Sheet) bool {
	if delta := e.Value - e.Box.Read(s); delta != 0 {
		e.Box.Change(sc, s, delta)
	}
	return true
}

// Words is part of [Effect].
func (e Set) Words(w *Wording) string { return fmt.Sprintf("set %s to %d", e.Box.printed(w), e.Value) }
