package play

import (
	"iter"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A section is read in two halves. On arrival it is read from the top: each "@if" is decided, each change is made, and
// the reading stops at the first test, "@go" or ending. Once a test has its result, what stands below it is read, for
// its prose and links. How each "@if" went is kept in Progress.Branches, so the section stays as it was read however
// the sheet changes afterwards.

// maxHops bounds a run of "@go" rules, which a faulty book can make endless.
const maxHops = 1000

// turnTo leaves the section for another, and goes on for as long as the book does so unasked.
func (g *Game) turnTo(sc *scene.Scene, name string) {
	for range maxHops {
		name = g.enter(sc, name)
		if name == "" {
			return
		}
	}
	sc.Say(scene.Bad, "These sections lead to one another for ever.")
}

// goOn is turnTo, unless there is nowhere to go or nobody left to go there.
func (g *Game) goOn(sc *scene.Scene, next string) {
	if next != "" && !g.State.Dead() {
		g.turnTo(sc, next)
	}
}

// enter runs one section's rules from the top, and gives the section that "@go" leads to, if any.
func (g *Game) enter(sc *scene.Scene, name string) (next string) {
	last := g.Here()
	if last != nil && last.Watched {
		g.Visited = g.Visited.With(last.Name)
	}
	g.Progress = Progress{Section: name, Visited: g.Visited, Done: g.Done}
	here := g.Book.Section(name)
	g.entered = here
	g.announce(sc, last)
	if here != nil && g.Watch != nil {
		g.Watch.Entered(here)
	}
	g.State.Arrive(sc, g)
	if here == nil {
		return ""
	}
	for n := range here.Walk(g.decide) {
		switch n := n.(type) {
		case *book.Prose:
			if !sc.Quiet && !g.State.Dead() {
				tell(sc, Prose, n.Text)
			}
		case *book.Rule:
			if g.State.Dead() {
				continue // the blocks are still decided, in case the reader overrules the death
			}
			if n.IsLast() {
				return g.runLast(sc, n)
			}
			g.run(sc, n)
		}
	}
	return ""
}

func tell(sc *scene.Scene, kind scene.Kind, text string) {
	if !sc.Quiet && text != "" {
		sc.Say(kind, "%s", text)
	}
}

// announce gives the section's name and title, and its chapter if that is not the last section's.
func (g *Game) announce(sc *scene.Scene, last *book.Section) {
	tell(sc, Arrival, g.Section)
	here := g.Here()
	if here == nil {
		return
	}
	if last == nil || last.Chapter != here.Chapter {
		tell(sc, Chapter, here.Chapter)
	}
	tell(sc, Title, here.Title)
}

// run runs a rule, unless it counts once and has done so.
func (g *Game) run(sc *scene.Scene, rule *book.Rule) {
	if g.Done.Has(rule.Mark) {
		return
	}
	made := g.apply(sc, rule)
	if made {
		g.Done = g.Done.With(rule.Mark)
	}
}

// apply makes a rule's change to the sheet. It reports false if that is still to be had, as an offer always is.
func (g *Game) apply(sc *scene.Scene, rule *book.Rule) bool {
	change, ok := rule.Effect.(book.Change)
	return ok && change.Apply(sc, g.State)
}

// runLast runs a test, an ending or a "@go", and gives the section that the last leads to.
func (g *Game) runLast(sc *scene.Scene, rule *book.Rule) (next string) {
	switch e := rule.Effect.(type) {
	case book.Go:
		return g.target(e.Target)
	case book.Ending:
		g.Ending = e
		g.readOn(sc)
	default:
		g.PrepareTest(sc)
	}
	return ""
}

// PrepareTest sets up the section's test, or gives one that counts once the result that it had.
func (g *Game) PrepareTest(sc *scene.Scene) {
	test := g.Test()
	if test == nil || g.State.Stage() != Idle || g.Outcome() != "" {
		return
	}
	result, settled := g.Done.Result(test.Mark)
	if !settled {
		g.State.Prepare(test)
		return
	}
	sc.Say(scene.Neutral, "This was settled when you were last here.")
	g.Result = result
	g.readOn(sc)
}

// Settle gives the section's test its result.
func (g *Game) Settle(sc *scene.Scene, result book.Result) {
	test := g.Test()
	if test != nil && test.Mark != "" && (test.Once || result == book.Win) {
		g.Done = g.Done.WithResult(test.Mark, result)
	}
	g.Result = result
	g.readOn(sc)
}

// readOn reads what stands below the last rule to run.
func (g *Game) readOn(sc *scene.Scene) {
	below := false
	holds := func(block *book.If) bool {
		if below {
			return g.decide(block)
		}
		return g.held(block)
	}
	for n := range g.Here().Walk(holds) {
		switch n := n.(type) {
		case *book.Prose:
			if below {
				tell(sc, Prose, n.Text)
			}
		case *book.Rule:
			below = below || n.IsLast()
		}
	}
}

// decide tests an "@if" and records the answer.
func (g *Game) decide(block *book.If) bool { return g.answer(block, g.Holds(block.Condition)) }

func (g *Game) answer(block *book.If, holds bool) bool {
	g.Branches &^= 1 << block.Index
	if holds {
		g.Branches |= 1 << block.Index
	}
	return holds
}

func (g *Game) held(block *book.If) bool { return g.Branches&(1<<block.Index) != 0 }

// nodes yields what stands on the reader's way through the section's "@if" blocks.
func (g *Game) nodes() iter.Seq[book.Node] {
	return func(yield func(book.Node) bool) {
		if here := g.Here(); here != nil {
			here.Walk(g.held)(yield)
		}
	}
}

// Rules yields the section's rules that ran, the last one included.
func (g *Game) Rules() iter.Seq[*book.Rule] {
	return func(yield func(*book.Rule) bool) {
		for n := range g.nodes() {
			rule, ok := n.(*book.Rule)
			if ok && (!yield(rule) || rule.IsLast()) {
				return
			}
		}
	}
}

// Test gives the section's test if it is still to be made, or else nil.
func (g *Game) Test() *book.Rule {
	here := g.Here()
	if g.Result != "" || here == nil || !here.Tests {
		return nil
	}
	for rule := range g.Rules() {
		if rule.Kind == book.TestKind {
			return rule
		}
	}
	return nil
}
