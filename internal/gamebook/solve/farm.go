package solve

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
)

// A Hop is one way that a move can go, inside a loop of a search's states.
type Hop struct {
	From, To int32
	Gain     int // of one kind of riches

	Section *book.Section // of the state From
	Move    play.Move
	Entered []*book.Section
}

// A Farm is a round of hops that leaves the hero richer, and the rule that makes it so.
type Farm struct {
	Round   []Hop // from its state with the lowest number
	Section *book.Section
	Line    int
}

// FindFarms finds a farm for each rule that has one. isRiches says which facts the hops' gains count.
// If ctx ends, it gives those that it has found.
func FindFarms(ctx context.Context, hops []Hop, isRiches func(book.Fact) bool) (farms []Farm) {
	for {
		var edges []graph.Edge
		for _, h := range hops {
			edges = append(edges, graph.Edge{From: h.From, To: h.To, Weight: h.Gain})
		}
		var round []Hop
		for _, i := range graph.PositiveCycle(ctx, edges) {
			round = append(round, hops[i])
		}
		if round == nil {
			return farms
		}
		richest := slices.MaxFunc(round, func(a, b Hop) int { return a.Gain - b.Gain })
		section, line := richest.giver(isRiches)
		farms = append(farms, Farm{fromNearest(round), section, line})
		hops = slices.DeleteFunc(slices.Clone(hops), func(h Hop) bool {
			if h.Gain <= 0 {
				return false
			}
			_, otherLine := h.giver(isRiches)
			return otherLine == line
		})
	}
}

// fromNearest turns a round to start in its lowest state. Searches number states as they find them, nearest first.
func fromNearest(round []Hop) []Hop {
	first := 0
	for i, h := range round {
		if h.From < round[first].From {
			first = i
		}
	}
	return slices.Concat(round[first:], round[:first])
}

// giver finds the rule that makes a hop gainful.
func (h Hop) giver(isRiches func(book.Fact) bool) (*book.Section, int) {
	gives := func(rule *book.Rule) bool {
		isGift := func(t book.Touch) bool { return t.How == book.Gives && isRiches(t.Fact) }
		return rule.Kind == book.ChangeKind && rule.Mark == "" && slices.ContainsFunc(rule.Effect.Touches(), isGift)
	}
	here := h.Section
	if h.Move.Verb == play.Follow && slices.ContainsFunc(here.Links[h.Move.Index].Rules, gives) {
		return here, here.Links[h.Move.Index].Line
	}
	for _, s := range h.Entered {
		for n := range book.Nodes(s.Body) {
			if rule, ok := n.(*book.Rule); ok && gives(rule) {
				return s, rule.Line
			}
		}
	}
	isTest := func(rule *book.Rule) bool { return rule.Kind == book.TestKind }
	if i := slices.IndexFunc(here.Rules(), isTest); i >= 0 && h.Move.Verb != play.Follow { // such as a fight with loot
		return here, here.Rules()[i].Line
	}
	return here, here.Line
}

// Fault gives the farm as a fault, from one that describes the way to its first state.
func (f Farm) Fault(way Fault) Fault {
	way.Section = f.Section
	way.Line = f.Line
	for _, h := range f.Round {
		way.Route = AppendNames(way.Route, h.Entered)
	}
	return way
}

// LineOf gives the line of what a game waits for: its section's test, or else the section.
func LineOf(g *play.Game) int {
	if test := g.Test(); test != nil {
		return test.Line
	}
	return g.Here().Line
}

// AppendNames adds some sections to a route.
func AppendNames(route []string, sections []*book.Section) []string {
	for _, s := range sections {
		route = append(route, s.Name)
	}
	return route
}
