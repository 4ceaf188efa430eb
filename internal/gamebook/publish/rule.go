package publish

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// rule writes a rule that stands in a section, and reports if the reader is still there.
func (r *reading) rule(rule *book.Rule) bool {
	if book.IsTest(rule.Effect) && r.ticks(rule) {
		if box := r.box(rule.Mark); rule.Once {
			r.say(Rule, "If %s is ticked, keep the result that you wrote beside it, roll nothing and take nothing. Otherwise tick it, and write your result beside it.", box)
		} else {
			r.say(Rule, "If %s is ticked, you have won this fight already, and there is no loot. Otherwise tick it if you win.", box)
		}
	}
	switch e := rule.Effect.(type) {
	case book.Go:
		r.say(Choice, "%s.", r.plain(rule))
		return false
	case book.Check:
		r.check(e)
	case book.Roll:
		r.say(Rule, "Roll %v.", e.Dice.Spaced())
	case book.Fight:
		r.fight(e.Encounter)
	case book.Ending: // it is said last
	case book.Shop:
		r.say(Rule, "You can trade with %s here.", prose.Escape(e.Merchant))
	case book.Sells:
		r.uses["trade"] = true
		if offer := fmt.Sprintf("can buy the %s for %s", r.item(e.Item), r.money(e.Price)); rule.Mark != "" {
			r.say(Rule, "Unless %s is ticked, you %s. There is only one, so tick the box if you do.", r.box(rule.Mark), offer)
		} else {
			r.say(Rule, "You %s.", offer)
		}
	case book.Buys:
		r.buys(e)
	case book.Recruit:
		if r.ticks(rule) {
			r.say(Rule, "Unless %s is ticked, %s. Tick the box if they join.", r.box(rule.Mark), r.clause(e))
		} else {
			r.say(Rule, "%s.", r.clause(e))
		}
	default:
		r.say(Rule, "%s.", r.once(rule))
	}
	if book.IsLast(rule.Effect) {
		r.test = rule.Effect
	}
	return true
}

func (r *reading) buys(e book.Buys) {
	var goods []string
	for _, name := range e.Items {
		goods = append(goods, "the "+bold(name))
	}
	if r.uses["trade"] = true; goods == nil {
		goods = []string{"anything"}
	}
	r.say(Rule, "You can sell %s here, if you know its worth.", prose.List(goods, "or"))
}

func (r *reading) check(e book.Check) {
	r.uses["check"] = true
	text := fmt.Sprintf("Make a **check of %s** against **%d**.", e.Name(), e.Difficulty)
	for _, bonus := range append(slices.Clone(e.Bonuses), book.Bonus{Value: e.Bonus}) {
		switch change := fmt.Sprint(prose.Either(bonus.Value > 0, "add ", "take away "), max(bonus.Value, -bonus.Value)); {
		case bonus.Value == 0:
		case bonus.If == nil:
			text += " " + capital(change) + "."
		default:
			text += " " + r.proviso(bonus.If) + ", " + change + "."
		}
	}
	if e.Party {
		text += fmt.Sprintf(" Take away 1 for each Non-combatant with you, up to %d.", hero.MaxNonCombatants)
	}
	r.say(Rule, "%s", text)
}

func (r *reading) fight(e hero.Encounter) {
	var fighters []hero.Fighter
	var loot []string
	var loose hero.Money
	gold := 0
	for _, foe := range e.Foes.All() {
		fighters, loose, gold = append(fighters, foe.Fighter), loose+foe.Loose, gold+foe.Gold
		r.uses[string(hero.Ranged)] = r.uses[string(hero.Ranged)] || foe.Shoots
		for _, item := range foe.Loot.All() {
			loot = append(loot, r.loot(item))
		}
	}
	if gold > 0 {
		loot, r.uses[string(hero.Gold)] = append(loot, hero.Amount(gold, hero.Gold)), true
	}
	if loose > 0 {
		loot = append(loot, r.money(loose))
	}
	r.uses["fight"], r.uses["escape"] = true, r.uses["escape"] || e.Escape > 0
	r.uses["helpers"] = r.uses["helpers"] || e.Assistants+e.NonCombatants > 0
	text := "**Fight.**"
	add := func(applies bool, format string, args ...any) {
		if applies {
			text += " " + fmt.Sprintf(format, args...)
		}
	}
	add(e.Surprised, "You are surprised, so the other side attacks first.")
	add(e.Duel, "It is a duel: you fight alone.")
	add(!e.AllowsShooting(), "Nobody can shoot.")
	add(e.Engage > 0, "There is time for no more than %s.", prose.Count(e.Engage, "volley"))
	add(e.Assistants > 0, "Count %s among the bystanders.", prose.Count(e.Assistants, hero.Assistant))
	add(e.NonCombatants > 0, "Count %s among the bystanders.", prose.Count(e.NonCombatants, hero.NonCombatant))
	add(e.Escape > 0, "You may try to escape, against **%d**.", e.Escape)
	add(e.Retreat > 0, "If it is not over after %s, you flee, at no cost in Honor.", prose.Count(e.Retreat, "turn"))
	add(e.Yields, "A foe is beaten at %d Endurance or less.", e.YieldAt)
	add(loot != nil && !e.Yields, "If you win, take %s.", prose.List(loot, "and"))
	r.say(Rule, "%s", text)
	r.add(Block{prose.Block{Kind: Table}, statBlock(fighters...)})
}

// statBlock leaves out the columns that none of the fighters needs.
func statBlock(fighters ...hero.Fighter) [][]string {
	rows := [][]string{{""}}
	for _, f := range fighters {
		rows = append(rows, []string{f.Name})
	}
	column := func(name string, needed bool, value func(hero.Fighter) string) {
		if needed {
			rows[0] = append(rows[0], name)
			for i, f := range fighters {
				rows[i+1] = append(rows[i+1], value(f))
			}
		}
	}
	for _, box := range []hero.Box{hero.Dexterity, hero.Power, hero.Evasion, hero.Armor, hero.MagicArmor, hero.Endurance} {
		needed := box != hero.MagicArmor || slices.ContainsFunc(fighters, func(f hero.Fighter) bool { return f.MagicArmor != 0 })
		column(capital(string(box)), needed, func(f hero.Fighter) string { return strconv.Itoa(*f.At(box)) })
	}
	column("Shot Power", slices.ContainsFunc(fighters, func(f hero.Fighter) bool { return f.Shoots }), func(f hero.Fighter) string {
		return prose.Either(f.Shoots, strconv.Itoa(f.ShotPower), "none")
	})
	return rows
}
