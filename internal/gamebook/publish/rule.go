package publish

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// Each effect has its own words. This file only adds the tick boxes of what counts once.

// ticks reports if a rule needs a box. A find that no reader can come back to has none.
func (c *composer) ticks(rule *book.Rule) bool {
	return rule.Mark != "" && (rule.Once || c.looped[c.section.Index])
}

// isClause reports if a rule can be said in one clause of a longer sentence, box and all.
func isClause(rule *book.Rule) bool {
	_, hasOwnSentences := rule.Effect.(book.Ticked)
	return rule.Kind == book.GoKind || rule.Kind == book.ChangeKind && !hasOwnSentences
}

// clause gives the words of a rule that can be said in one.
func (w *writer) clause(rule *book.Rule) string {
	switch {
	case rule.Kind == book.GoKind && w.tickLast:
		return "tick " + w.visitBox() + " and " + rule.Effect.Words(w.words)
	case w.ticks(rule):
		box := w.words.TickBox(rule.Mark)
		return fmt.Sprintf("unless %s is ticked, tick it and %s", box, rule.Effect.Words(w.words))
	}
	return rule.Effect.Words(w.words)
}

// rule writes a rule that stands in a section, and reports if the reader is still there.
func (w *writer) rule(rule *book.Rule) bool {
	ticked, hasOwnSentences := rule.Effect.(book.Ticked)
	switch {
	case rule.Kind == book.GoKind:
		w.say(Choice, "%s.", w.clause(rule))
		return false
	case rule.Kind == book.EndingKind: // it is said last
	case rule.Kind == book.TestKind:
		w.test(rule)
	case hasOwnSentences && w.ticks(rule):
		w.say(Rule, "%s", ticked.TickedWords(w.words, w.words.TickBox(rule.Mark)))
	case rule.Kind == book.OfferKind:
		w.say(Rule, "%s", rule.Effect.Words(w.words))
	default:
		w.say(Rule, "%s.", w.clause(rule))
	}
	if rule.IsLast() {
		w.last = rule
	}
	return true
}

func (w *writer) test(rule *book.Rule) {
	switch {
	case !w.ticks(rule):
	case rule.Once:
		w.say(Rule, "If %s is ticked, keep the result that you wrote beside it, roll nothing and take nothing. "+
			"Otherwise tick it, and write your result beside it.", w.words.TickBox(rule.Mark))
	default:
		w.say(Rule, "If %s is ticked, you have won this fight already, and there is no loot. "+
			"Otherwise tick it if you win.", w.words.TickBox(rule.Mark))
	}
	w.say(Rule, "%s", rule.Effect.Words(w.words))
	if tabled, ok := rule.Effect.(book.Tabled); ok {
		w.add(Block{prose.Block{Kind: Table}, tabled.Table()})
	}
}

// leadingDrops lists the drops that some nodes start with, which one sentence can say.
func leadingDrops(nodes []book.Node) (drops []book.Drop) {
	for _, n := range nodes {
		rule, isRule := n.(*book.Rule)
		if !isRule || rule.Mark != "" {
			break
		}
		drop, isDrop := rule.Effect.(book.Drop)
		if !isDrop {
			break
		}
		drops = append(drops, drop)
	}
	return drops
}
