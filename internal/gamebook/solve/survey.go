package solve

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// A Survey is what holds for every hero: of either sex, with any instrument and with any starting scores.
type Survey struct {
	Whole  bool         // if it is not, the budget ran out, and Closed is empty
	Large  string       // what made the book too large
	Closed []ClosedLink // in the sections that some hero can come to
	Farms  []Snag
}

// A ClosedLink is one that no hero can take.
type ClosedLink struct {
	Section *book.Section
	*book.Link
}

// Survey searches the book loosely, for all heroes at once.
func (s *Solver) Survey(ctx context.Context) Survey {
	e, sheets := newExplorer(s.chart, true), []hero.Sheet{}
	for _, recipe := range hero.QuickHeroes() {
		for _, recipe.Sex = range hero.Sexes {
			for _, recipe.Instrument = range hero.Instruments {
				sheets = append(sheets, s.Quick(recipe))
				e.begin(sheets[len(sheets)-1])
			}
		}
	}
	ctx, cancel := context.WithTimeout(ctx, s.Budget.Time)
	defer cancel()
	survey := Survey{Whole: e.explore(ctx, s.Budget.Memory), Farms: e.farms(sheets)}
	if !survey.Whole {
		survey.Large = e.largeness()
		return survey
	}
	entered, taken := map[*book.Section]bool{}, map[*book.Link]bool{}
	for _, p := range e.passages {
		for _, section := range p.sections {
			entered[section] = true
		}
	}
	for _, n := range e.nodes[1:] {
		for _, o := range n.options {
			if m := o.move.unpack(); m.Verb == play.Follow {
				taken[n.Links[m.Index]] = true
			}
		}
	}
	for _, section := range s.chart.Sections() {
		for _, link := range section.Links {
			if entered[section] && !taken[link] {
				survey.Closed = append(survey.Closed, ClosedLink{section, link})
			}
		}
	}
	return survey
}

// riches are what can grow without end: money, maximum scores and belongings.
type riches [3]int

func richesOf(s *hero.Sheet) riches {
	return riches{int(s.Purse.Loose) + s.Purse.Gold*int(hero.GoldCoin), s.Max.Total(), s.Pack.Len()}
}

func (r riches) less(other riches) riches {
	return riches{r[0] - other[0], r[1] - other[1], r[2] - other[2]}
}

// A hop is an edge inside a loop.
type hop struct {
	from, to int32
	move     play.Move
	*passage
}

func (h *hop) gain(kind int) int {
	if h.move.Verb == play.Drop { // what is thrown away was still had
		return max(0, h.gains[kind])
	}
	return h.gains[kind]
}

// farms finds the loops that leave a hero richer each time round, one for each rule that gives.
func (e *explorer) farms(sheets []hero.Sheet) (farms []Snag) {
	for part := range graph.Components(len(e.nodes), e.next) {
		if !e.loops(part) {
			continue
		}
		hops := e.hops(part)
		for kind := range len(riches{}) {
			for rest := slices.Clone(hops); ; {
				round := gainfulRound(rest, kind)
				if round == nil {
					break
				}
				best := slices.MaxFunc(round, func(a, b *hop) int { return a.gain(kind) - b.gain(kind) })
				section, line := e.giver(best)
				rest = slices.DeleteFunc(rest, func(h *hop) bool { return h.gain(kind) > 0 && lineOf(e.giver(h)) == line })
				if !slices.ContainsFunc(farms, func(f Snag) bool { return f.Line == line }) {
					farms = append(farms, e.farm(round, sheets))
					farms[len(farms)-1].Section, farms[len(farms)-1].Line = section, line
				}
			}
		}
	}
	return farms
}

func lineOf(_ *book.Section, line int) int { return line }

func (e *explorer) hops(part []int32) (hops []*hop) {
	part = slices.Sorted(slices.Values(part))
	for _, from := range part {
		for _, o := range e.nodes[from].options {
			for _, edge := range o.edges {
				if _, inside := slices.BinarySearch(part, e.follow(from, edge.arrival)); inside {
					hops = append(hops, &hop{from, e.follow(from, edge.arrival), o.move.unpack(), edge.passage})
				}
			}
		}
	}
	return hops
}

// gainfulRound finds a round whose gains of one kind add up to more than 0 (Bellman and Ford), or gives nil.
func gainfulRound(hops []*hop, kind int) []*hop {
	most, by := map[int32]int{}, map[int32]*hop{}
	for {
		var last *hop
		for _, h := range hops {
			if sum := most[h.from] + h.gain(kind); sum > most[h.to] {
				most[h.to], by[h.to], last = sum, h, h
			}
		}
		if last == nil {
			return nil
		}
		var way []*hop
		for h, seen := last, map[*hop]int{}; h != nil; h = by[h.from] {
			if at, again := seen[h]; again {
				slices.Reverse(way[at:])
				return way[at:]
			}
			seen[h], way = len(way), append(way, h)
		}
	}
}

// giver finds the rule that makes a hop gainful.
func (e *explorer) giver(h *hop) (*book.Section, int) {
	gives := func(rule *book.Rule) bool {
		_, takes := rule.Effect.(book.Take)
		change, changes := rule.Effect.(book.Change)
		f, _ := boxOf(change.Box)
		return rule.Mark == "" && (takes || changes && !change.Lose && (f == money || change.Box == hero.Gold || isScore(change.Box) && !slices.Contains(hero.Characteristics, change.Box)))
	}
	n := e.nodes[h.from]
	if h.move.Verb == play.Follow && slices.ContainsFunc(n.Links[h.move.Index].Rules, gives) {
		return n.Section, n.Links[h.move.Index].Line
	}
	for _, s := range h.sections {
		for body := range book.Nodes(s.Body) {
			if rule, ok := body.(*book.Rule); ok && gives(rule) {
				return s, rule.Line
			}
		}
	}
	if g := e.game(n); g.Test() != nil {
		return n.Section, g.Test().Line
	}
	return n.Section, n.Line
}

// farm describes the way to a round, and once round it.
func (e *explorer) farm(round []*hop, sheets []hero.Sheet) Snag {
	nearest := slices.Index(round, slices.MinFunc(round, func(a, b *hop) int { return int(a.from - b.from) }))
	var path []int32
	for i := round[nearest].from; i != 0; i = e.nodes[i].parent {
		path = append(path, i)
	}
	slices.Reverse(path)
	who := slices.IndexFunc(e.nodes[0].options, func(o option) bool {
		return slices.ContainsFunc(o.edges, func(edge edge) bool { return e.follow(0, edge.arrival) == path[0] })
	})
	snag := e.snag(Farming, path, sheets[who])
	for _, h := range slices.Concat(round[nearest:], round[:nearest]) {
		for _, s := range h.sections {
			snag.Route = append(snag.Route, s.Name)
		}
	}
	return snag
}
