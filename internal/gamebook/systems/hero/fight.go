package hero

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// Fight is "@fight".
type Fight struct{ Encounter rules.Encounter }

var fightLabels = []book.Label{
	fightLabel(book.Win, "If you win"),
	fightLabel(book.Flee, "If you flee"),
	fightLabel(book.Lose, "If you lose"),
}

func fightLabel(result book.Result, printed string) book.Label {
	return book.Label{Text: string(result), Verb: "fight", Printed: printed, Results: []book.Result{result}}
}

func (r *Rules) readFight(p *book.Parser, args string) book.Effect {
	var e rules.Encounter
	parts := book.Split(args, ",")
	for _, name := range book.Split(parts[0], " and ") {
		r.addFoes(p, &e, name)
	}
	for _, part := range parts[1:] {
		if _, isFoe := r.foes.Get(strings.TrimLeft(part, "0123456789 ")); isFoe {
			p.Fail("%s is a foe, not an option; join foes with and, as in @fight %s and %[1]s", part, parts[0])
		} else {
			p.Options("fight", []string{part}, fightOptions(p, &e))
		}
	}
	for _, foe := range e.Foes.All() {
		if e.Yields && foe.Alive() && !e.Standing(foe) {
			p.Fail("%s has %d Endurance, and would yield before the first blow; lower the number after yields",
				foe.Name, foe.Endurance)
		}
	}
	return Fight{e}
}

func fightOptions(p *book.Parser, e *rules.Encounter) book.Options {
	numberInto := func(n *int, low int, example string) func(string) {
		return func(text string) { *n = p.Number(text, low, example) }
	}
	return book.Options{
		"surprised":      p.Flag(&e.Surprised),
		"confined":       p.Flag(&e.Confined),
		"duel":           p.Flag(&e.Duel),
		"ranged":         p.Flag(&e.Ranged),
		"engage":         numberInto(&e.Engage, 1, "engage 1"),
		"escape":         numberInto(&e.Escape, 1, "escape 9"),
		"retreat":        numberInto(&e.Retreat, 1, "retreat 3"),
		"assistants":     numberInto(&e.Assistants, 0, "assistants 2"),
		"non-combatants": numberInto(&e.NonCombatants, 0, "non-combatants 1"),
		"yields": func(text string) {
			e.Yields = true
			e.YieldAt = p.Number(text, 0, "yields 2")
		},
	}
}

// addFoes reads "Wolf" or "2 Rat".
func (r *Rules) addFoes(p *book.Parser, e *rules.Encounter, text string) {
	count := 1
	_, isName := r.foes.Get(text)
	word, rest := book.FirstWord(text)
	if _, err := strconv.Atoi(word); err == nil && rest != "" && !isName {
		count = p.Number(word, 1, "@fight 2 Rat")
		text = rest
	}
	foe := book.LookUp(p, &r.foes, "foe", text, "add it under foes in the front matter")
	if err := e.Add(foe, count); err != nil {
		p.Fail("%v; split this one", err)
	}
}

// Subject is part of [book.Effect].
func (Fight) Subject() string { return "" }

// CountsOnce is part of [book.Find]: a fight that was won stays won.
func (Fight) CountsOnce() bool { return true }

// Touches is part of [book.Effect].
func (e Fight) Touches() []book.Touch {
	touches := []book.Touch{
		Fights.Touch(book.Reads, 1),
		Company.Touch(book.Reads, 1),
		book.Life.Touch(book.Spends, book.Unbounded),
	}
	if e.Encounter.Escape > 0 { // the hero can try again in every turn
		touches = append(touches, number(rules.Honor).Touch(book.Spends, book.Unbounded))
	}
	for _, foe := range e.Encounter.Foes.All() {
		touches = append(touches, Money.Touch(book.Gives, int(foe.Loose)))
		touches = append(touches, number(rules.Gold).Touch(book.Gives, foe.Gold))
		for _, item := range foe.Loot.All() {
			touches = append(touches, bookItem(item).Touches(book.Gives)...)
		}
	}
	return touches
}

// Results is part of [book.Test]. Losing needs no link.
func (e Fight) Results() []book.Result {
	if e.Encounter.Escape > 0 || e.Encounter.Retreat > 0 {
		return []book.Result{book.Win, book.Flee}
	}
	return []book.Result{book.Win}
}

// Words is part of [book.Effect].
func (e Fight) Words(w *book.Wording) string {
	fight := e.Encounter
	w.Use(fightTopic)
	if fight.Escape > 0 {
		w.Use(escapeTopic)
	}
	if fight.Assistants+fight.NonCombatants > 0 {
		w.Use(helpersTopic)
	}
	if fight.Foes.Any(func(foe rules.Foe) bool { return foe.Shoots }) {
		w.Use(string(rules.Ranged))
	}
	loot := e.lootWords(w)
	words := "**Fight.**"
	add := func(applies bool, format string, args ...any) {
		if applies {
			words += " " + fmt.Sprintf(format, args...)
		}
	}
	add(fight.Surprised, "You are surprised, so the other side attacks first.")
	add(fight.Duel, "It is a duel: you fight alone.")
	add(!fight.AllowsShooting(), "Nobody can shoot.")
	add(fight.Engage > 0, "There is time for no more than %s.", prose.Count(fight.Engage, "volley"))
	add(fight.Assistants > 0, "Count %s among the bystanders.", prose.Count(fight.Assistants, rules.Assistant))
	add(fight.NonCombatants > 0, "Count %s among the bystanders.", prose.Count(fight.NonCombatants, rules.NonCombatant))
	add(fight.Escape > 0, "You may try to escape, against **%d**.", fight.Escape)
	turns := prose.Count(fight.Retreat, "turn")
	add(fight.Retreat > 0, "If it is not over after %s, you flee, at no cost in Honor.", turns)
	add(fight.Yields, "A foe is beaten at %d Endurance or less.", fight.YieldAt)
	add(loot != nil && !fight.Yields, "If you win, take %s.", prose.List(loot, "and"))
	return words
}

func (e Fight) lootWords(w *book.Wording) (loot []string) {
	var loose rules.Money
	var gold int
	for _, foe := range e.Encounter.Foes.All() {
		loose += foe.Loose
		gold += foe.Gold
		for _, item := range foe.Loot.All() {
			loot = append(loot, lootWords(w, item))
		}
	}
	if gold > 0 {
		w.Use(string(rules.Gold))
		loot = append(loot, rules.Amount(gold, rules.Gold))
	}
	if loose > 0 {
		loot = append(loot, moneyWords(w, loose))
	}
	return loot
}

// Table is part of [book.Tabled].
func (e Fight) Table() book.Table {
	var fighters []rules.Fighter
	for _, foe := range e.Encounter.Foes.All() {
		fighters = append(fighters, foe.Fighter)
	}
	return statBlock(fighters...)
}
