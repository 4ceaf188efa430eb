package live

import (
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// A Forgetful state can drop those of its own facts that are not live. One that cannot is merely slower to search.
type Forgetful interface{ Forget(facts Facts) }

// Forget drops from a game that waits in a section all that cannot change how it goes on.
// facts are the section's Waiting facts, or those and more.
func (c *Chart) Forget(g *play.Game, facts Facts) {
	g.Branches &= c.At(g.Here()).Branches
	g.Visited = facts.Keep(book.VisitFact, g.Visited, nil)
	g.Done = facts.KeepMarks(g.Done)

	r := g.State.Common()
	r.Name = ""
	r.Notes = ""
	r.Codes = facts.Keep(book.CodeFact, r.Codes, g.Book.IsSystemCode)
	r.Counters = facts.CapCounters(r.Counters)
	if !facts.Has(book.Fact{Kind: book.MemoryFact, Name: book.Memorized}) {
		r.Memorized = ""
	}
	if !facts.Has(book.Fact{Kind: book.MemoryFact, Name: book.Recalled}) {
		r.Recalled = ""
	}
	if state, ok := g.State.(Forgetful); ok {
		state.Forget(facts)
	}
}

// Keep gives the names in a set that are live, and those that are always wanted. always can be nil.
func (f Facts) Keep(kind book.FactKind, set immutable.Set, always func(name string) bool) immutable.Set {
	var kept []string
	for _, name := range set.Names() {
		if f.Has(book.Fact{Kind: kind, Name: name}) || always != nil && always(name) {
			kept = append(kept, name)
		}
	}
	return immutable.SetOf(kept...)
}

// KeepMarks gives the marks that are live.
func (f Facts) KeepMarks(marks play.Marks) play.Marks {
	return marks.Only(func(mark string) bool { return f.Has(book.Fact{Kind: book.MarkFact, Name: mark}) })
}

// CapCounters lowers each counter to its cap, as far as its limits allow.
func (f Facts) CapCounters(counters immutable.List[record.Counter]) immutable.List[record.Counter] {
	for i, c := range counters.All() {
		capped := c.At(f.Cap(book.Fact{Kind: book.NumberFact, Name: string(c.Name)}, c.Value))
		if capped != c.Bar {
			counters = counters.With(i, record.Counter{Name: c.Name, Bar: capped})
		}
	}
	return counters
}
