package book

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// This file holds the conditions that every book can have.

// secretLack is what a closed link needs, where saying more would give the story away.
func secretLack(want bool) string {
	return prose.Either(want, "something that you have not learned or done", "things to have gone another way")
}

// Code holds if the code is on the sheet.
type Code string

// Holds is part of [Condition].
func (c Code) Holds(g Game) bool { return g.Sheet().Common().Codes.Has(string(c)) }

// Touches is part of [Condition].
func (c Code) Touches() []Touch { return []Touch{Fact{CodeFact, string(c)}.Touch(Reads, 1)} }

// Words is part of [Condition].
func (c Code) Words(w *Wording, holds bool) string {
	return prose.Either(holds, "you have ", "you do not have ") + w.Code(string(c))
}

// Lack is part of [Condition].
func (Code) Lack(_ Game, want bool) string { return secretLack(want) }

// Has holds if the item is carried.
type Has string

// Holds is part of [Condition].
func (c Has) Holds(g Game) bool { return g.Sheet().Count(string(c)) > 0 }

// Touches is part of [Condition].
func (c Has) Touches() []Touch { return []Touch{Fact{ItemFact, string(c)}.Touch(Reads, 1)} }

// Words is part of [Condition].
func (c Has) Words(w *Wording, holds bool) string {
	w.Use(ItemsTopic)
	return prose.Either(holds, "you have the ", "you do not have the ") + prose.Escape(string(c))
}

// Lack is part of [Condition].
func (c Has) Lack(_ Game, want bool) string {
	return prose.Either(want, "the ", "you to be without the ") + string(c)
}

// Visited holds if the reader has been in the section.
type Visited string

// Holds is part of [Condition].
func (c Visited) Holds(g Game) bool { return g.HasVisited(string(c)) }

// Touches is part of [Condition].
func (c Visited) Touches() []Touch { return []Touch{Fact{VisitFact, string(c)}.Touch(Reads, 1)} }

// Words is part of [Condition].
func (c Visited) Words(w *Wording, holds bool) string {
	return w.VisitBox(string(c)) + prose.Either(holds, " is ticked", " is not ticked")
}

// Lack is part of [Condition].
func (Visited) Lack(_ Game, want bool) string { return secretLack(want) }

// Compare tests the number in a box.
type Compare struct {
	Box      *Box
	Relation string
	Value    int
}

// A relation is one way to compare: its opposite, and its words in print and on a closed link.
type relation struct{ opposite, printed, needed string }

var relations = map[string]relation{
	"=":  {"!=", "exactly %d", "of exactly %d"},
	"!=": {"=", "anything but %d", "other than %d"},
	"<":  {">=", "under %d", "under %d"},
	"<=": {">", "%d or less", "of %d or less"},
	">":  {"<=", "over %d", "over %d"},
	">=": {"<", "%d or more", "of %d or more"},
}

// as gives the relation that passes when the comparison comes out as wanted.
func (c *Compare) as(want bool) relation {
	if want {
		return relations[c.Relation]
	}
	return relations[relations[c.Relation].opposite]
}

// Passes reports if n stands in the relation to the value.
func (c *Compare) Passes(n int) bool {
	switch {
	case n < c.Value:
		return c.Relation == "<" || c.Relation == "<=" || c.Relation == "!="
	case n > c.Value:
		return c.Relation == ">" || c.Relation == ">=" || c.Relation == "!="
	}
	return c.Relation == "=" || c.Relation == "<=" || c.Relation == ">="
}

// Holds is part of [Condition].
func (c *Compare) Holds(g Game) bool { return g.Passes(c) }

// Touches is part of [Condition].
func (c *Compare) Touches() []Touch {
	alikeFrom := c.Value + 1
	if c.Relation == ">=" || c.Relation == "<" {
		alikeFrom = c.Value
	}
	return append([]Touch{c.Box.touch(Reads, alikeFrom)}, c.Box.AlsoReads...)
}

// Words is part of [Condition].
func (c *Compare) Words(w *Wording, holds bool) string {
	subject := cmp.Or(c.Box.Words.Compared, "your "+c.Box.printed(w)+" is")
	return subject + " " + fmt.Sprintf(c.as(holds).printed, c.Value)
}

// Lack is part of [Condition].
func (c *Compare) Lack(_ Game, want bool) string {
	return string(c.Box.Name) + " " + fmt.Sprintf(c.as(want).needed, c.Value)
}

// Not holds if its condition does not.
type Not struct{ Of Condition }

// Holds is part of [Condition].
func (c Not) Holds(g Game) bool { return !c.Of.Holds(g) }

// Touches is part of [Condition].
func (c Not) Touches() []Touch { return c.Of.Touches() }

// Words is part of [Condition].
func (c Not) Words(w *Wording, holds bool) string { return c.Of.Words(w, !holds) }

// Lack is part of [Condition].
func (c Not) Lack(g Game, want bool) string { return c.Of.Lack(g, !want) }

// All holds if each of its conditions does.
type All []Condition

// Holds is part of [Condition].
func (c All) Holds(g Game) bool {
	for _, part := range c {
		if !part.Holds(g) {
			return false
		}
	}
	return true
}

// Touches is part of [Condition].
func (c All) Touches() []Touch { return TouchesOf(c...) }

// Words is part of [Condition].
func (c All) Words(w *Wording, holds bool) string {
	return joinWords(w, c, holds, prose.Either(holds, "and", "or"))
}

// Lack is part of [Condition].
func (c All) Lack(g Game, want bool) string {
	return joinLacks(g, c, want, prose.Either(want, " and ", " or "))
}

// Any holds if one of its conditions does.
type Any []Condition

// Holds is part of [Condition].
func (c Any) Holds(g Game) bool {
	for _, part := range c {
		if part.Holds(g) {
			return true
		}
	}
	return false
}

// Touches is part of [Condition].
func (c Any) Touches() []Touch { return TouchesOf(c...) }

// Words is part of [Condition].
func (c Any) Words(w *Wording, holds bool) string {
	return joinWords(w, c, holds, prose.Either(holds, "or", "and"))
}

// Lack is part of [Condition].
func (c Any) Lack(g Game, want bool) string {
	return joinLacks(g, c, want, prose.Either(want, " or ", " and "))
}

// joinWords lists some conditions, with brackets round any that is a list itself.
func joinWords(w *Wording, parts []Condition, holds bool, joint string) string {
	var texts []string
	for _, part := range parts {
		text := part.Words(w, holds)
		if len(parts) > 1 && isList(part) {
			text = "(" + text + ")"
		}
		texts = append(texts, text)
	}
	return prose.List(texts, joint)
}

func isList(c Condition) bool {
	switch c := c.(type) {
	case Not:
		return isList(c.Of)
	case All, Any:
		return true
	}
	return false
}

// joinLacks lists, once each, the parts that do not come out as wanted.
func joinLacks(g Game, parts []Condition, want bool, joint string) string {
	var texts []string
	for _, part := range parts {
		text := part.Lack(g, want)
		if part.Holds(g) != want && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, joint)
}
