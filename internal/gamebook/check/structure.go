package check

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// structure makes the checks that need no play. Each takes time in proportion to the book.
func (r *Report) structure() {
	b, outline := r.Draft, r.Draft.Outline()
	r.Sections = len(b.Sections())
	for _, p := range b.Unwritten {
		r.add(book.BrokenLink, b.SectionAt(p.Line), p.Line, "%s", p.Message)
	}
	// What a line that cannot be read was meant to do is unknown, so its section gets the benefit of the doubt.
	unclear := map[string]bool{}
	for _, f := range r.Findings {
		unclear[f.Section] = unclear[f.Section] || f.Kind == syntax || f.Kind == book.BrokenLink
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
	for part := range graph.Components(r.Sections, outline.Onward) {
		var sections []*book.Section
		for _, i := range slices.Sorted(slices.Values(part)) {
			sections = append(sections, b.Sections()[i])
		}
		// An item that leads somewhere is a way out for whoever has it, which only play can tell.
		if outline.Jumps == nil && !slices.ContainsFunc(sections, func(s *book.Section) bool { return unclear[s.Name] }) {
			r.wayOut(outline, sections)
		}
	}
	r.codes()
	r.sort()
}

func has[E book.Effect](s *book.Section, match func(E) bool) bool {
	return slices.ContainsFunc(s.Rules(), func(rule *book.Rule) bool { e, ok := rule.Effect.(E); return ok && (match == nil || match(e)) })
}

// wayOut looks at a section, or at some that all lead to one another.
func (r *Report) wayOut(outline *book.Outline, part []*book.Section) {
	const deadly = 17 // more Endurance than any hero starts with
	inside, loops := map[*book.Section]bool{}, false
	for _, s := range part {
		inside[s] = true
	}
	for _, s := range part {
		next := outline.Next(s)
		if loops = loops || next != nil; has[book.Ending](s, nil) || slices.ContainsFunc(next, func(to *book.Section) bool { return !inside[to] }) ||
			has(s, func(c book.Change) bool {
				return c.Lose && c.Box == hero.Endurance && c.Amount >= deadly && !c.Nonlethal
			}) {
			return
		}
	}
	switch s := part[0]; {
	case loops:
		r.add(string(solve.Trap), s, s.Line, "nothing leads out of the loop through %s; add a link that leaves it, or an @ending", list(names(part)))
	case s.Links == nil && !s.Tests:
		r.add(string(solve.DeadEnd), s, s.Line, "section %s leads nowhere; add a link, or end the book there with @ending victory, defeat or neutral", s.Name)
	}
}

func names(sections []*book.Section) (list []string) {
	for _, s := range sections {
		list = append(list, s.Name)
	}
	return list
}

func list(words []string) string {
	const most = 18
	if len(words) > most {
		words = append(slices.Clone(words[:most]), fmt.Sprint(len(words)-most, " more"))
	}
	return prose.List(words, "and")
}

// outcomes looks for results of a section's check, roll or fight that open no link.
func (r *Report) outcomes(s *book.Section) {
	for _, rule := range s.Rules() {
		var missing []string
		for _, result := range results(rule.Effect) {
			if !slices.ContainsFunc(s.Links, func(l *book.Link) bool { return l.Label.Selects(result) }) {
				missing = append(missing, string(result))
			}
		}
		if missing != nil {
			r.add(missingOutcome, s, rule.Line, "no link is given for %s; add one such as - %s: [Go on](#section)", list(missing), missing[0])
		}
	}
}

// results lists those that need a link. Losing a fight needs none.
func results(test book.Effect) (list []book.Result) {
	switch e := test.(type) {
	case book.Check:
		for _, grade := range slices.Backward(hero.Grades) {
			list = append(list, book.Result(grade))
		}
	case book.Roll:
		if e.Dice != nil {
			for _, total := range new(scene.Chance).Totals(*e.Dice) {
				list = append(list, book.Result(strconv.Itoa(total.Result)))
			}
		}
	case book.Fight:
		if list = append(list, book.Win); e.Escape > 0 || e.Retreat > 0 {
			list = append(list, book.Flee)
		}
	}
	return list
}

// codes looks for those that are tested and never noted.
func (r *Report) codes() {
	noted := map[book.Code]bool{}
	for _, o := range hero.Origins {
		noted[book.Code(o.Code)] = true
	}
	for _, effect := range r.Draft.Effects() {
		if e, ok := effect.(book.Note); ok && !e.Erase {
			noted[book.Code(e.Code)] = true
		} else if e, ok := effect.(book.Recruit); ok {
			noted[book.Code(e.Companion.Code)], noted[book.Code(e.Companion.DeathCode())] = true, true
		}
	}
	for _, s := range r.Draft.Sections() {
		for line, condition := range s.Conditions() {
			for leaf := range book.Leaves(condition) {
				if code, ok := leaf.(book.Code); ok && !noted[code] {
					if _, known := r.Draft.Code(string(code)); known {
						r.add(neverSet, s, line, "code %s is tested here, and nothing notes it; add @note %[1]s where it is earned, or correct the code", code)
					}
				}
			}
		}
	}
}
