package play

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// Holds tests a condition. The nil condition holds.
func (g *Game) Holds(condition book.Condition) bool {
	switch c := condition.(type) {
	case book.Code:
		return g.Hero.Codes.Has(string(c))
	case book.Has:
		return g.Hero.Find(string(c)) >= 0
	case book.With:
		return g.Hero.With(string(c))
	case book.Visited:
		return g.Visited.Has(string(c))
	case book.Compare:
		if g.Watch != nil && g.Watch.Compared != nil {
			if passes, answered := g.Watch.Compared(c); answered {
				return passes
			}
		}
		return c.Passes(g.Hero.Read(c.Box))
	case book.Not:
		return !g.Holds(c.Condition)
	case book.All:
		return !slices.ContainsFunc(c, func(part book.Condition) bool { return !g.Holds(part) })
	case book.Any:
		return slices.ContainsFunc(c, g.Holds)
	}
	return true
}

// lack says what the hero would need for a condition to come out as wanted. It never names a code.
func (g *Game) lack(condition book.Condition, want bool) string {
	either := func(yes, no string) string { return prose.Either(want, yes, no) }
	switch c := condition.(type) {
	case book.Code:
		if i := slices.IndexFunc(hero.Origins, func(o hero.Origin) bool { return o.Code == string(c) }); i >= 0 {
			return either("", "anyone but ") + hero.Origins[i].Someone()
		}
	case book.Has:
		return either("the ", "you to be without the ") + string(c)
	case book.With:
		return either("", "no ") + string(c) + " in your company"
	case book.Compare:
		words := map[string]string{"=": "of exactly %d", "!=": "other than %d", ">=": "of %d or more", "<": "under %d", "<=": "of %d or less", ">": "over %d"}
		return string(c.Box) + " " + fmt.Sprintf(words[c.As(want).Relation], c.Value)
	case book.Not:
		return g.lack(c.Condition, !want)
	case book.All:
		return g.lacks(c, want, either(" and ", " or "))
	case book.Any:
		return g.lacks(c, want, either(" or ", " and "))
	}
	return either("something that you have not learned or done", "things to have gone another way")
}

func (g *Game) lacks(parts []book.Condition, want bool, joint string) string {
	var list []string
	for _, part := range parts {
		if text := g.lack(part, want); g.Holds(part) != want && !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return strings.Join(list, joint)
}
