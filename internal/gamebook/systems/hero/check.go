package hero

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// Check is "@check".
type Check struct {
	Check   rules.Check // without the bonuses
	Bonuses []Bonus
}

// A Bonus adds to a check, if its condition is nil or holds.
type Bonus struct {
	Value int
	If    book.Condition
}

var checkLabels = []book.Label{
	checkLabel("great", "On a great success", rules.Great),
	checkLabel("moderate", "On a moderate success", rules.Moderate),
	checkLabel("fail", "If you fail", rules.Fail),
	checkLabel("success", "If you succeed", slices.DeleteFunc(slices.Clone(rules.Grades), isFailure)...),
}

func isFailure(grade rules.Grade) bool { return !grade.Success() }

func checkLabel(text, printed string, grades ...rules.Grade) book.Label {
	label := book.Label{Text: text, Verb: "check", Printed: printed}
	for _, grade := range grades {
		label.Results = append(label.Results, book.Result(grade))
	}
	return label
}

func readCheck(p *book.Parser, args string) book.Effect {
	var e Check
	parts := book.Split(args, ",")
	space := strings.LastIndex(parts[0], " ")
	if space < 0 {
		p.Fail("@check takes a score and a difficulty, as in @check Charm 10")
		return e
	}
	e.Check.Difficulty = p.Number(parts[0][space+1:], -record.MaxNumber, "@check Charm 10")
	for _, name := range book.Split(parts[0][:space], "+") {
		box := p.Box(name).Name
		if box != "" && !slices.Contains(rules.Characteristics, box) {
			p.Fail("a check adds characteristics, and %s is none; for a bonus write , +1 if %s >= 1", name, name)
		}
		e.Check.Scores = e.Check.Scores.Append(box)
	}
	for _, part := range parts[1:] {
		if strings.HasPrefix(part, "+") || strings.HasPrefix(part, "-") {
			e.Bonuses = append(e.Bonuses, readBonus(p, part))
		} else {
			p.Options("check", []string{part}, book.Options{"party": p.Flag(&e.Check.Party)})
		}
	}
	return e
}

// readBonus reads "+2" or "-1 if has Rope".
func readBonus(p *book.Parser, text string) Bonus {
	parts := book.Split(text, " if ")
	value := strings.ReplaceAll(parts[0], " ", "")
	bonus := Bonus{Value: p.Number(value, -record.MaxNumber, "+2 if has Rope")}
	if len(parts) > 1 {
		bonus.If = p.Condition(strings.Join(parts[1:], " if "))
	}
	return bonus
}

// Subject is part of [book.Effect].
func (Check) Subject() string { return "" }

// Touches is part of [book.Effect].
func (e Check) Touches() []book.Touch {
	touches := []book.Touch{Checks.Touch(book.Reads, 1)}
	if e.Check.Party {
		touches = append(touches, Company.Touch(book.Reads, 1))
	}
	for _, box := range e.Check.Scores.All() {
		touches = append(touches, number(box).Touch(book.Reads, book.Unbounded))
	}
	for _, bonus := range e.Bonuses {
		touches = append(touches, book.TouchesOf(bonus.If)...)
	}
	return touches
}

// Results is part of [book.Test].
func (Check) Results() (results []book.Result) {
	for _, grade := range slices.Backward(rules.Grades) {
		results = append(results, book.Result(grade))
	}
	return results
}

// in gives the check with the bonuses that apply in a game.
func (e Check) in(g *play.Game) rules.Check {
	check := e.Check
	for _, bonus := range e.Bonuses {
		if g.Holds(bonus.If) {
			check.Bonus += bonus.Value
		}
	}
	return check
}

// Words is part of [book.Effect].
func (e Check) Words(w *book.Wording) string {
	w.Use(checkTopic)
	words := fmt.Sprintf("Make a **check of %s** against **%d**.", e.Check.Name(), e.Check.Difficulty)
	for _, bonus := range e.Bonuses {
		change := fmt.Sprint("add ", bonus.Value)
		if bonus.Value < 0 {
			change = fmt.Sprint("take away ", -bonus.Value)
		}
		switch {
		case bonus.Value == 0:
		case bonus.If == nil:
			words += " " + book.Capital(change) + "."
		default:
			words += " " + w.Proviso(bonus.If) + ", " + change + "."
		}
	}
	if e.Check.Party {
		words += fmt.Sprintf(" Take away 1 for each Non-combatant with you, up to %d.", rules.MaxNonCombatants)
	}
	return words
}
