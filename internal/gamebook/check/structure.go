package check

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/graph"
)

// structure makes the checks that need no play. Each takes time in proportion to the book.
func (r *Report) structure() {
	b := r.Draft
	outline := b.Outline()
	r.Sections = len(b.Sections())
	for _, p := range b.Unwritten {
		r.add(book.BrokenLink, b.SectionAt(p.Line), p.Line, "%s", p.Message)
	}
	// What a line that cannot be read was meant to do is unknown, so its section gets the benefit of the doubt.
	unclear := map[string]bool{}
	for _, f := range r.Findings {
		if f.Kind == syntax || f.Kind == book.BrokenLink {
			unclear[f.Section] = true
		}
	}
	reached := outline.Reached()
	for _, s := range b.Sections() {
		if !reached[s.Index] {
			r.add(unreachable, s, s.Line, "no way from the start leads to section %s; link to it, or remove it", s.Name)
		}
		if !unclear[s.Name] {
			r.outcomes(s)
		}
	}
	if outline.Jumps == nil { // an item that leads somewhere is a way out for whoever has it, which only play can tell
		r.waysOut(outline, unclear)
	}
	r.codes()
	r.sort()
}

// waysOut looks for a section, or some that all lead to one another, from which nothing leads on.
func (r *Report) waysOut(outline *book.Outline, unclear map[string]bool) {
	for part := range graph.Components(r.Sections, outline.Onward) {
		var sections []*book.Section
		var names []string
		for _, i := range slices.Sorted(slices.Values(part)) {
			s := r.Draft.Sections()[i]
			sections = append(sections, s)
			names = append(names, s.Name)
		}
		if slices.ContainsFunc(names, func(name string) bool { return unclear[name] }) || hasWayOut(outline, sections) {
			continue
		}
		first := sections[0]
		switch {
		case outline.Loops(part):
			r.add(string(solve.Trap), first, first.Line,
				"nothing leads out of the loop through %s; add a link that leaves it, or an @ending", list(names))
		case first.Links == nil && !first.Tests:
			r.add(string(solve.DeadEnd), first, first.Line, "section %s leads nowhere; "+
				"add a link, or end the book there with @ending victory, defeat or neutral", first.Name)
		}
	}
}

// hasWayOut reports if one of some sections ends the game, or leads to a section that is not among them.
func hasWayOut(outline *book.Outline, sections []*book.Section) bool {
	inside := map[*book.Section]bool{}
	for _, s := range sections {
		inside[s] = true
	}
	isOutside := func(to *book.Section) bool { return !inside[to] }
	return slices.ContainsFunc(sections, func(s *book.Section) bool {
		return slices.ContainsFunc(s.Rules(), endsGame) || slices.ContainsFunc(outline.Next(s), isOutside)
	})
}

func endsGame(rule *book.Rule) bool {
	loss, isGain := rule.Effect.(book.Gain)
	return rule.Kind == book.EndingKind || isGain && loss.Kills()
}

// outcomes looks for results of a section's tests that open no link.
func (r *Report) outcomes(s *book.Section) {
	for _, rule := range s.Rules() {
		test, isTest := rule.Effect.(book.Test)
		if !isTest {
			continue
		}
		var missing []string
		for _, result := range test.Results() {
			if !slices.ContainsFunc(s.Links, func(l *book.Link) bool { return l.Label.Selects(result) }) {
				missing = append(missing, string(result))
			}
		}
		if missing != nil {
			r.add(missingOutcome, s, rule.Line,
				"no link is given for %s; add one such as - %s: [Go on](#section)", list(missing), missing[0])
		}
	}
}

// codes looks for those that are tested and never noted.
func (r *Report) codes() {
	b := r.Draft
	given := map[book.Fact]bool{}
	for _, rule := range b.AllRules() {
		for _, touch := range rule.Effect.Touches() {
			if touch.How == book.Gives {
				given[touch.Fact] = true
			}
		}
	}
	for _, s := range b.Sections() {
		for line, touch := range s.Touches() {
			if touch.How != book.Reads || touch.Fact.Kind != book.CodeFact || given[touch.Fact] {
				continue
			}
			code := touch.Fact.Name
			if _, isCode := b.Code(code); isCode && !b.IsSystemCode(code) { // any other name has its own finding
				r.add(neverSet, s, line, "code %s is tested here, and nothing notes it; "+
					"add @note %[1]s where it is earned, or correct the code", code)
			}
		}
	}
}
