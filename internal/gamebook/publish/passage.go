package publish

// A page cannot hide anything, so what stands in an "@if" block goes to a passage of its own, an aside. The reader either
// reads it and comes back, or, where only rules and choices are left, finds a copy of those there and goes on from it.
// Choices come last, as they do in play, however early their links stand.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A composer turns sections into passages.
type composer struct {
	*Paper
	section *book.Section
	asides  int             // of this section
	again   map[int]bool    // the sections that a reader can come to twice
	boxes   map[string]int  // the sheet's tick boxes, by what they mark
	uses    map[string]bool // the parts of the rules that some sentence has needed
	giving  []string        // the items whose uses are being said
}

func compose(e *book.Edition) (*Paper, error) {
	if e.Unwritten != nil {
		return nil, e.Unwritten
	}
	c := &composer{Paper: &Paper{Edition: e}, again: map[int]bool{}, boxes: map[string]int{}, uses: map[string]bool{}}
	for _, s := range e.Sections() {
		c.Passages = append(c.Passages, &Passage{Key: s.Name, Title: s.Title})
	}
	outline := e.Outline()
	for part := range graph.Components(len(c.Passages), outline.Onward) {
		for _, i := range part {
			c.again[int(i)] = outline.Loops(part)
		}
	}
	for _, c.section = range e.Sections() {
		c.asides = 0
		r := &reading{composer: c, at: c.section.Index}
		if r.tickLast = asksIfVisited(c.section); c.section.Watched && !r.tickLast {
			r.say(Rule, "Tick %s.", r.visit())
		}
		r.finish(c.section.Body)
	}
	return c.Paper, c.front()
}

// A reading is one way down a section.
type reading struct {
	*composer
	at       int // the passage being written
	choices  []choice
	test     book.Effect // or ending; once there is one, no rule runs
	returns  bool        // the reader will go back from this aside
	tickLast bool        // the section asks if it was visited, so its box is ticked on the way out
}

func asksIfVisited(s *book.Section) bool {
	for _, condition := range s.Conditions() {
		if slices.Contains(slices.Collect(book.Leaves(condition)), book.Condition(book.Visited(s.Name))) {
			return true
		}
	}
	return false
}

func (r *reading) visit() string { return r.box("visited " + r.section.Name) }

// plain gives the clause of a rule that needs only one.
func (r *reading) plain(rule *book.Rule) string {
	if _, leaves := rule.Effect.(book.Go); leaves && r.tickLast {
		return "tick " + r.visit() + " and " + r.clause(rule.Effect)
	}
	return r.once(rule)
}

// A choice is a link that the reading has passed.
type choice struct {
	*book.Link
	aside int  // the passage that the reader must have read, or 0
	shown bool // it stands in this passage's prose, and nothing is left to do before it is taken
}

func (r *reading) add(blocks ...Block) {
	r.Passages[r.at].Blocks = append(r.Passages[r.at].Blocks, blocks...)
}

func (r *reading) say(kind prose.Kind, format string, args ...any) {
	b, above := sentence(kind, fmt.Sprintf(format, args...)), r.Passages[r.at].Blocks
	// Where the author's own paragraph ends in the same words, a reader might do it twice.
	if last := len(above) - 1; last < 0 || above[last].Kind != prose.Paragraph || !strings.HasSuffix(". "+above[last].Text(), ". "+b.Text()) {
		r.add(b)
	}
}

// finish writes the rest of a section, and then its choices.
func (r *reading) finish(nodes []book.Node) {
	if !r.read(nodes, nil) {
		return
	}
	if ending, ok := r.test.(book.Ending); ok {
		r.say(Rule, "%s.", r.clause(ending))
		return
	}
	if r.tickLast {
		r.say(Rule, "Pick one of these, and only then tick %s.", r.visit())
	}
	for _, c := range r.choices {
		if !c.shown && (c.Label.Text == "" || c.Label.Fits(r.test)) {
			r.add(sentence(Choice, r.choice(c)))
		}
	}
}

// read writes some nodes, and reports if the reader is still here. after is what follows them in the section.
func (r *reading) read(nodes, after []book.Node) bool {
	free := false // to leave by a link in the last prose, since nothing below it is left to do
	for i := 0; i < len(nodes); i++ {
		if items := drops(nodes[i:]); len(items) > 1 && r.test == nil {
			r.say(Rule, "%s.", dropping(items))
			i += len(items) - 1
			continue
		}
		switch n := nodes[i].(type) {
		case *book.Prose:
			free = !r.returns && !r.tickLast && !slices.ContainsFunc(slices.Concat(nodes[i:], after), isBinding)
			r.add(r.prose(n.Text, free)...)
		case *book.Link:
			r.choices = append(r.choices, choice{Link: n, shown: n.Inline && free})
		case *book.Rule:
			if r.test == nil && !r.rule(n) {
				return false
			}
		case *book.If:
			if !r.fork(n, slices.Concat(nodes[i+1:], after)) {
				return false
			}
		}
	}
	return true
}

func isBinding(n book.Node) bool {
	switch n.(type) {
	case *book.Rule, *book.If:
		return true
	}
	return false
}

// drops lists the items that the first few nodes take away, which one sentence can say.
func drops(nodes []book.Node) (items []string) {
	for _, n := range nodes {
		rule, _ := n.(*book.Rule)
		if rule == nil || rule.Mark != "" {
			break
		}
		drop, ok := rule.Effect.(book.Drop)
		if !ok {
			break
		}
		items = append(items, drop.Item)
	}
	return items
}

// open reports if nodes can stand where every reader sees them: they are plain changes, and perhaps a "@go".
func open(nodes []book.Node) bool {
	return !slices.ContainsFunc(nodes, func(n book.Node) bool {
		rule, ok := n.(*book.Rule)
		return !ok || !isPlain(rule.Effect) || rule.Mark != "" && len(nodes) > 1
	})
}

func hasLast(nodes []book.Node) bool {
	return slices.ContainsFunc(nodes, func(n book.Node) bool { rule, ok := n.(*book.Rule); return ok && book.IsLast(rule.Effect) })
}

// brief reports if nodes hold no prose and need no aside, so that they can be printed twice.
func brief(nodes []book.Node) bool {
	return !slices.ContainsFunc(nodes, func(n book.Node) bool {
		block, forks := n.(*book.If)
		_, tells := n.(*book.Prose)
		return tells || forks && (!open(block.Then) || !open(block.Else))
	})
}

// fork writes an "@if", and reports if any reader is still here after it.
func (r *reading) fork(block *book.If, rest []book.Node) bool {
	before := *r
	then, thenStays := r.branch(before, block.Then, rest)
	otherwise, elseStays := r.branch(before, block.Else, rest)
	switch {
	case then == "" && otherwise == "":
	case then == "":
		r.say(Rule, "%s, %s.", r.proviso(book.Not{Condition: block.Condition}), otherwise)
	case otherwise == "" && thenStays:
		r.say(Rule, "%s, %s.", r.proviso(block.Condition), then)
	case otherwise == "":
		r.say(Rule, "%s, %s. Otherwise read on.", r.proviso(block.Condition), then)
	default:
		r.say(Rule, "%s, %s. %s.", r.proviso(block.Condition), then, strings.Replace("Otherwise "+otherwise, "Otherwise unless", "Otherwise, unless", 1))
	}
	return thenStays || elseStays
}

// branch gives the words that send a reader down one side of an "@if", and reports if they come back.
func (r *reading) branch(aside reading, nodes, rest []book.Node) (words string, stays bool) {
	leaves := r.test == nil && hasLast(nodes)
	if open(nodes) {
		var clauses []string
		for _, n := range nodes {
			if rule := n.(*book.Rule); r.test == nil {
				clauses = append(clauses, r.plain(rule))
			}
		}
		return prose.List(clauses, "and"), !leaves
	}
	r.asides++
	aside.at, aside.choices = len(r.Passages), slices.Clone(aside.choices)
	r.Passages = append(r.Passages, &Passage{Key: fmt.Sprint(r.section.Name, " ", r.asides)})
	if leaves || brief(rest) && len(r.choices) == len(aside.choices) && r.mayCopy(rest) {
		aside.returns = false
		aside.finish(slices.Concat(nodes, rest))
		return "turn to " + number(aside.at), false
	}
	known := len(aside.choices)
	if aside.returns = true; !aside.read(nodes, rest) {
		return "turn to " + number(aside.at), false
	}
	for _, c := range aside.choices[known:] {
		if c.aside == 0 {
			c.aside = aside.at
			aside.say(Rule, "Among the choices back there will be this one: *%s*", stopped(c.Text))
		}
		r.choices = append(r.choices, c)
	}
	aside.say(Choice, "Go back to %s, and read on from where you were.", number(r.at))
	return "read " + number(aside.at) + " and come back", true
}

// mayCopy keeps the copies of a section's end from multiplying.
func (r *reading) mayCopy(rest []book.Node) bool { return len(rest) < 30 && r.asides < 2*book.MaxIfs }
