package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// proviso opens a sentence with a condition.
func (c *composer) proviso(condition book.Condition) string {
	text := c.fact(condition, true, 0)
	for start, short := range map[string]string{"you have code ": "With code ", "you do not have code ": "Without code "} {
		if code, ok := strings.CutPrefix(text, start); ok && !strings.Contains(code, " ") {
			return short + code
		}
	}
	return "If " + text
}

// fact says that a condition holds, or that it does not.
func (c *composer) fact(condition book.Condition, holds bool, depth int) string {
	either := func(yes, no string) string { return prose.Either(holds, yes, no) }
	switch f := condition.(type) {
	case book.Code:
		if i := slices.IndexFunc(hero.Origins, func(o hero.Origin) bool { return o.Code == string(f) }); i >= 0 {
			return either("you are ", "you are not ") + hero.Origins[i].Someone()
		}
		return either("you have ", "you do not have ") + c.code(string(f))
	case book.Has:
		return either("you have the ", "you do not have the ") + prose.Escape(string(f))
	case book.With:
		if _, named := c.Companions.Get(string(f)); named {
			return prose.Escape(string(f)) + either(" is with you", " is not with you")
		}
		return either("any ", "no ") + prose.Escape(string(f)) + " is in your company"
	case book.Visited:
		return c.box("visited "+string(f)) + either(" is ticked", " is not ticked")
	case book.Compare:
		return c.comparison(f.As(holds))
	case book.Not:
		return c.fact(f.Condition, !holds, depth)
	case book.All:
		return c.facts(f, holds, either("and", "or"), depth)
	case book.Any:
		return c.facts(f, holds, either("or", "and"), depth)
	}
	return ""
}

func (c *composer) facts(parts []book.Condition, holds bool, joint string, depth int) string {
	if len(parts) == 1 {
		return c.fact(parts[0], holds, depth)
	}
	var facts []string
	for _, part := range parts {
		facts = append(facts, c.fact(part, holds, depth+1))
	}
	if depth > 0 {
		return "(" + prose.List(facts, joint) + ")"
	}
	return prose.List(facts, joint)
}

var relations = map[string]string{"=": "exactly %d", "!=": "anything but %d", ">=": "%d or more", "<": "under %d", "<=": "%d or less", ">": "over %d"}

func (c *composer) comparison(f book.Compare) string {
	amount := fmt.Sprintf(relations[f.Relation], f.Value)
	switch name := c.named(f.Box); {
	case f.Box == hero.Coins || f.Box == hero.Gold:
		return "your " + name + prose.Either(f.Box == hero.Gold, " Coins", "") + " come to " + amount
	case f.Box == hero.Copper:
		return "your money, counted in Copper, is " + amount
	case f.Box == hero.Time || c.isCounter(f.Box):
		return name + " is " + amount
	default:
		return "your " + name + " is " + amount
	}
}
