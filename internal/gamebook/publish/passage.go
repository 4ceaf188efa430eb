package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// This file turns each section into one or more passages.
//
// A page cannot hide anything. So a writer goes down the section, and at each "@if" does one of three things with
// each side of it:
//
//   - If that holds only changes, it is said where it stands: "If you have the Rope, lose 1 Honor."
//   - If it leaves the section, or only a few rules and choices follow it, it goes to a passage of its own, an aside,
//     along with a copy of what follows. The reader turns there and goes on from there.
//   - Otherwise it goes to an aside alone, which the reader reads and comes back from.
//
// Choices come last, as they do in play, however early their links stand.

// A composer turns a book's sections into passages.
type composer struct {
	*Paper
	words  *book.Wording
	looped []bool // by index, the sections that a reader can come to twice

	section *book.Section // that is being written
	asides  int           // of that section
}

func compose(e *book.Edition) (*Paper, error) {
	if e.Unwritten != nil {
		return nil, e.Unwritten
	}
	c := &composer{
		Paper:  &Paper{Edition: e},
		words:  &book.Wording{Book: e.Book, Number: func(s *book.Section) string { return number(s.Index) }},
		looped: make([]bool, len(e.Sections())),
	}
	outline := e.Outline()
	for part := range graph.Components(len(e.Sections()), outline.Onward) {
		for _, i := range part {
			c.looped[i] = outline.Loops(part)
		}
	}
	for _, s := range e.Sections() {
		c.Passages = append(c.Passages, &Passage{Key: s.Name, Title: s.Title})
	}
	for _, s := range e.Sections() {
		c.write(s)
	}
	c.front()
	return c.Paper, nil
}

func (c *composer) write(s *book.Section) {
	c.section = s
	c.asides = 0
	w := &writer{composer: c, at: s.Index, tickLast: asksIfVisited(s)}
	if s.Watched && !w.tickLast {
		w.say(Rule, "Tick %s.", w.visitBox())
	}
	w.finish(s.Body)
}

func asksIfVisited(s *book.Section) bool {
	for _, touch := range s.Touches() {
		if touch.Fact == (book.Fact{Kind: book.VisitFact, Name: s.Name}) {
			return true
		}
	}
	return false
}

// A writer writes one way down a section.
type writer struct {
	*composer
	at       int // the passage being written
	choices  []choice
	last     *book.Rule // the test or ending that has been passed, after which no rule runs
	returns  bool       // the reader will go back from this aside
	tickLast bool       // the section asks if it was visited, so its box is ticked on the way out
}

func (w *writer) visitBox() string { return w.words.VisitBox(w.section.Name) }

func (w *writer) add(blocks ...Block) {
	passage := w.Passages[w.at]
	passage.Blocks = append(passage.Blocks, blocks...)
}

// say adds a sentence, unless the author's own paragraph ends in the same words: a reader might then do it twice.
func (w *writer) say(kind prose.Kind, format string, args ...any) {
	b := sentence(kind, fmt.Sprintf(format, args...))
	if blocks := w.Passages[w.at].Blocks; len(blocks) > 0 {
		above := blocks[len(blocks)-1]
		if above.Kind == prose.Paragraph && strings.HasSuffix(". "+above.Text(), ". "+b.Text()) {
			return
		}
	}
	w.add(b)
}

// finish writes the rest of a section, and then its choices.
func (w *writer) finish(nodes []book.Node) {
	stays := w.read(nodes, nil)
	if !stays {
		return
	}
	if w.last != nil && w.last.Kind == book.EndingKind {
		w.say(Rule, "%s.", w.last.Effect.Words(w.words))
		return
	}
	if w.tickLast {
		w.say(Rule, "Pick one of these, and only then tick %s.", w.visitBox())
	}
	for _, c := range w.choices {
		label := c.link.Label
		fits := label.Text == "" || w.last != nil && label.Verb == w.last.Verb
		if fits && !c.shown {
			w.add(sentence(Choice, w.choiceWords(c)))
		}
	}
}

// read writes some nodes, and reports if the reader is still here. after is what follows them in the section.
func (w *writer) read(nodes, after []book.Node) (stays bool) {
	free := false // to leave by a link in the last prose, since nothing below it is left to do
	stays = true
	for i := 0; i < len(nodes) && stays; i++ {
		if drops := leadingDrops(nodes[i:]); len(drops) > 1 && w.last == nil {
			w.say(Rule, "%s.", book.DropWords(w.words, drops...))
			i += len(drops) - 1
			continue
		}
		switch n := nodes[i].(type) {
		case *book.Prose:
			free = !w.returns && !w.tickLast && !slices.ContainsFunc(slices.Concat(nodes[i:], after), isBinding)
			w.add(w.prose(n.Text, free)...)
		case *book.Link:
			w.choices = append(w.choices, choice{link: n, shown: n.Inline && free})
		case *book.Rule:
			if w.last == nil {
				stays = w.rule(n)
			}
		case *book.If:
			stays = w.fork(n, slices.Concat(nodes[i+1:], after))
		}
	}
	return stays
}

// isBinding reports if a reader must not leave before they have come to the node.
func isBinding(n book.Node) bool {
	switch n.(type) {
	case *book.Rule, *book.If:
		return true
	}
	return false
}

// fork writes an "@if", and reports if any reader is still here after it. rest is what follows it in the section.
func (w *writer) fork(block *book.If, rest []book.Node) bool {
	before := *w
	then, thenStays := w.branch(before, block.Then, rest)
	otherwise, elseStays := w.branch(before, block.Else, rest)
	switch {
	case then == "" && otherwise == "":
	case then == "":
		w.say(Rule, "%s, %s.", w.words.Proviso(book.Not{Of: block.Condition}), otherwise)
	case otherwise == "" && thenStays:
		w.say(Rule, "%s, %s.", w.words.Proviso(block.Condition), then)
	case otherwise == "":
		w.say(Rule, "%s, %s. Otherwise read on.", w.words.Proviso(block.Condition), then)
	default:
		comma := prose.Either(strings.HasPrefix(otherwise, "unless"), ",", "")
		w.say(Rule, "%s, %s. Otherwise%s %s.", w.words.Proviso(block.Condition), then, comma, otherwise)
	}
	return thenStays || elseStays
}

// branch gives the words that send a reader down one side of an "@if", and reports if they come back.
// aside is a copy of the writer as it stood above the "@if".
func (w *writer) branch(aside writer, nodes, rest []book.Node) (words string, stays bool) {
	leaves := w.last == nil && slices.ContainsFunc(nodes, isLastRule)
	if areClauses(nodes) {
		return w.clauses(nodes), !leaves
	}
	w.asides++
	aside.at = len(w.Passages)
	aside.choices = slices.Clone(aside.choices)
	w.Passages = append(w.Passages, &Passage{Key: fmt.Sprint(w.section.Name, " ", w.asides)})

	known := len(aside.choices)
	if leaves || len(w.choices) == known && w.mayCopy(rest) {
		aside.returns = false
		aside.finish(slices.Concat(nodes, rest))
		return "turn to " + number(aside.at), false
	}
	aside.returns = true
	stays = aside.read(nodes, rest)
	if !stays {
		return "turn to " + number(aside.at), false
	}
	for _, c := range aside.choices[known:] {
		if c.aside == 0 {
			c.aside = aside.at
			aside.say(Rule, "Among the choices back there will be this one: *%s*", stopped(c.link.Text))
		}
		w.choices = append(w.choices, c)
	}
	aside.say(Choice, "Go back to %s, and read on from where you were.", number(w.at))
	return "read " + number(aside.at) + " and come back", true
}

func isLastRule(n book.Node) bool {
	rule, isRule := n.(*book.Rule)
	return isRule && rule.IsLast()
}

// areClauses reports if nodes can stand in one sentence where every reader sees them: they are plain changes, and
// perhaps a "@go". One that counts once must be alone, or its "unless" would seem to cover the others.
func areClauses(nodes []book.Node) bool {
	return !slices.ContainsFunc(nodes, func(n book.Node) bool {
		rule, isRule := n.(*book.Rule)
		return !isRule || !isClause(rule) || rule.Mark != "" && len(nodes) > 1
	})
}

// clauses words some nodes for which areClauses holds.
func (w *writer) clauses(nodes []book.Node) string {
	if w.last != nil {
		return ""
	}
	var clauses []string
	for _, n := range nodes {
		clauses = append(clauses, w.clause(n.(*book.Rule)))
	}
	return prose.List(clauses, "and")
}

// mayCopy reports if the end of a section can be printed twice: it is short, holds no prose and needs no aside.
func (w *writer) mayCopy(rest []book.Node) bool {
	const longest = 30
	if len(rest) >= longest || w.asides >= 2*book.MaxIfs { // or the copies could multiply
		return false
	}
	return !slices.ContainsFunc(rest, func(n book.Node) bool {
		switch n := n.(type) {
		case *book.Prose:
			return true
		case *book.If:
			return !areClauses(n.Then) || !areClauses(n.Else)
		}
		return false
	})
}
