package play

import (
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// maxHops bounds a run of "@go" rules, which a faulty book can make endless.
const maxHops = 1000

// turnTo leaves the section for another, and goes on for as long as the book does so unasked.
func (g *Game) turnTo(sc *scene.Scene, name string) {
	for range maxHops {
		if name = g.enter(sc, name); name == "" {
			return
		}
	}
	sc.Say(scene.Bad, "These sections lead to one another for ever.")
}

// enter runs one section's rules from the top, and gives the section that "@go" leads to, if any.
func (g *Game) enter(sc *scene.Scene, name string) (next string) {
	last := g.Here()
	if last != nil && last.Watched {
		g.Visited = g.Visited.With(last.Name)
	}
	g.Hero.Purse.MoveOn()
	g.State = State{Hero: g.Hero, Section: name, Visited: g.Visited, Done: g.Done}
	here := g.Book.Section(name)
	g.entered = here
	g.announce(sc, last)
	if here == nil {
		return ""
	}
	if g.Watch != nil {
		g.Watch.Entered(here)
	}
	for n := range here.Walk(g.decide) {
		if g.Hero.Dead() {
			continue // the blocks are still decided, in case the reader overrules the death
		}
		switch n := n.(type) {
		case *book.Prose:
			tell(sc, Prose, n.Text)
		case *book.Rule:
			if book.IsLast(n.Effect) {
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

func (g *Game) announce(sc *scene.Scene, last *book.Section) {
	tell(sc, Arrival, g.Section)
	if here := g.Here(); here != nil {
		if last == nil || last.Chapter != here.Chapter {
			tell(sc, Chapter, here.Chapter)
		}
		tell(sc, Title, here.Title)
	}
}

func (g *Game) runLast(sc *scene.Scene, rule *book.Rule) (next string) {
	switch e := rule.Effect.(type) {
	case book.Go:
		return g.target(e.Target)
	case book.Ending:
		g.Ending = e
		g.readOn(sc)
	default:
		g.prepare(sc)
	}
	return ""
}

// prepare sets up the section's fight, or gives a test that counts once the result that it had (rule 23).
func (g *Game) prepare(sc *scene.Scene) {
	test := g.Test()
	if test == nil || g.Fighting() || g.Outcome() != "" {
		return
	}
	if result, done := g.Done.After(test.Mark + "="); done {
		sc.Say(scene.Neutral, "This was settled when you were last here.")
		g.Result = book.Result(result)
		g.readOn(sc)
	} else if fight, ok := test.Effect.(book.Fight); ok {
		g.Fight = hero.NewFight(fight.Encounter)
	}
}

// Settle gives the section's check, roll or fight its result.
func (g *Game) Settle(sc *scene.Scene, result book.Result) {
	if test := g.Test(); test != nil && test.Mark != "" && (test.Once || result == book.Win) {
		g.Done = g.Done.With(test.Mark + "=" + string(result))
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
			below = below || book.IsLast(n.Effect)
		}
	}
}

// Reread reads a section that was edited while the reader was in it. Its changes to the sheet do not run again, and
// neither does a check, roll or fight that has a result or has begun.
func (g *Game) Reread(sc *scene.Scene) {
	g.announce(sc, g.Here())
	if !g.Fight.Begun() && !g.OwnFight {
		g.Fight = hero.Fight{}
	}
	result := g.Result
	g.Result, g.Ending = "", ""
	for n := range g.Here().Walk(g.decide) {
		switch n := n.(type) {
		case *book.Prose:
			tell(sc, Prose, n.Text)
		case *book.Rule:
			if book.IsTest(n.Effect) && result != "" {
				g.Result = result
				g.readOn(sc)
				return
			}
			if book.IsLast(n.Effect) {
				g.goOn(sc, g.runLast(sc, n))
				return
			}
		}
	}
}

func (g *Game) goOn(sc *scene.Scene, next string) {
	if next != "" && !g.Hero.Dead() {
		g.turnTo(sc, next)
	}
}

// target gives the section that a link or "@go" leads to, or "" if it leads to a number that is not remembered.
func (g *Game) target(name string) string {
	switch name {
	case book.Memorized:
		name = g.Hero.Memorized
	case book.Recalled:
		name = g.Hero.Recalled
	default:
		return name
	}
	if section := g.Book.Section(name); section != nil {
		return section.Name
	}
	return ""
}
