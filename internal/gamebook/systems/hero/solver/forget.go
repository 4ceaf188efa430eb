package solver

import (
	"slices"
	"unique"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// A key is a state with nothing in it that cannot matter, and with no loose money, current Endurance or Magic.
type key struct {
	*place
	branches       uint64
	codes, visited immutable.Set
	done           play.Marks
	pack           tactics.Pack
	party          immutable.List[rules.Companion]
	time           int32
	honor, infamy  int16
	seldom         unique.Handle[seldom]
}

// seldom is the parts of a state that take few values.
type seldom struct {
	now, max            rules.Scores
	result              book.Result
	gold                int
	credit              rules.Credit
	prices              immutable.List[rules.Price]
	counters            immutable.List[record.Counter]
	memorized, recalled string
}

// newGame gives a game with an empty state of its own.
func newGame() *play.Game { return &play.Game{State: &hero.State{}} }

// game gives a new game in a node's state, with full Endurance and Magic.
func (e *explorer) game(n node) *play.Game {
	g := newGame()
	e.restore(g, n)
	return g
}

// restore puts a game into a node's state, with full Endurance and Magic.
func (e *explorer) restore(g *play.Game, k node) {
	r := k.seldom.Value()
	g.Book = e.Book
	g.Watch = &e.watch
	g.Progress = play.Progress{Section: k.Name, Branches: k.branches, Result: r.result, Visited: k.visited, Done: k.done}
	s := hero.StateOf(g)
	*s = hero.State{Hero: rules.Sheet{
		Record: record.Record{Codes: k.codes, Counters: r.counters, Memorized: r.memorized, Recalled: r.recalled},
		Now:    r.now,
		Max:    r.max,
		Pack:   k.pack,
		Party:  k.party,
		Prices: r.prices,
		Purse:  rules.Purse{Loose: rules.Money(k.loose), Gold: r.gold, Credit: r.credit},
		Time:   int(k.time),
		Honor:  e.rules.Honor.At(int(k.honor)),
		Infamy: e.rules.Infamy.At(int(k.infamy)),
	}}
	s.Hero.Now.Endurance = r.max.Endurance
	s.Hero.Now.Magic = r.max.Magic
	if test := g.Test(); test != nil {
		s.Prepare(test)
	}
}

// keyOf forgets what nothing ahead reads.
func (e *explorer) keyOf(g *play.Game) key {
	p, s := e.places[g.Here()], &hero.StateOf(g).Hero
	r := seldom{now: s.Now, max: s.Max, result: e.likeResult(p, g.Result), counters: p.facts.CapCounters(s.Counters)}
	r.now.Endurance, r.now.Magic = 0, 0
	if e.loosely {
		r.now, r.max = rules.Scores{}, rules.Scores{Endurance: 1}
	}
	if p.purse {
		if r.gold, r.credit = s.Purse.Gold, s.Purse.Credit; e.loosely {
			r.gold = min(r.gold, max(int(e.ceiling/rules.GoldCoin)+1, p.gold))
		}
	}
	if p.resale {
		r.prices = s.Prices
	}
	if p.memorized {
		r.memorized = s.Memorized
	}
	if p.recalled {
		r.recalled = s.Recalled
	}
	if r != e.lastSeldom.Value() { // far quicker than interning it
		e.lastSeldom = unique.Make(r)
	}
	return key{
		place: p, branches: g.Branches & p.branches, seldom: e.lastSeldom, pack: e.packAt(p, s.Pack), party: e.partyAt(p, s.Party),
		codes: e.keep(s.Codes, p, book.CodeFact), visited: e.keep(g.Visited, p, book.VisitFact), done: e.keepMarks(g.Done, p),
		time:  int32(live.Cap(s.Time, p.time)),
		honor: int16(s.Honor.At(live.Cap(s.Honor.Value, p.honor)).Value), infamy: int16(s.Infamy.At(live.Cap(s.Infamy.Value, p.infamy)).Value),
	}
}

// A sight is something as a place sees it.
type sight[T comparable] struct {
	*place
	of   T
	kind book.FactKind
}

func remember[K comparable, V any](known map[K]V, key K, find func() V) V {
	value, ok := known[key]
	if !ok {
		value = find()
		known[key] = value
	}
	return value
}

// keep gives the names in a set that are read ahead. The rules themselves can ask about any origin, unless the search is
// a loose one, in which every check and fight can go any way.
func (e *explorer) keep(set immutable.Set, p *place, kind book.FactKind) immutable.Set {
	if set == "" {
		return ""
	}
	return remember(e.sets, sight[immutable.Set]{p, set, kind}, func() immutable.Set {
		if kind == book.CodeFact && !e.loosely {
			return p.facts.Keep(kind, set, rules.IsOrigin)
		}
		return p.facts.Keep(kind, set, nil)
	})
}

func (e *explorer) keepMarks(marks play.Marks, p *place) play.Marks {
	if marks == (play.Marks{}) {
		return marks
	}
	return remember(e.doneSets, sight[play.Marks]{place: p, of: marks}, func() play.Marks { return p.facts.KeepMarks(marks) })
}

// mostAlike is how many of one item a loose search counts, so that it ends where a treasure can be farmed.
const mostAlike = rules.PackLimit + 1

// packAt puts all gear away, since it can be changed for free before each check and fight, and leaves out what is of no
// use. That would be the first thing lost when overloaded, unless being overloaded is a way to be rid of something else.
func (e *explorer) packAt(p *place, pack tactics.Pack) tactics.Pack {
	return remember(e.packs, sight[tactics.Pack]{place: p, of: pack}, func() tactics.Pack {
		items := pack.Slice()
		burden := p.anyItem || slices.ContainsFunc(items, func(c rules.Carried) bool { return !c.Equippable() && (c.Bonus.Harms() || c.Raises.Harms()) })
		items = slices.DeleteFunc(items, func(c rules.Carried) bool {
			helps := p.fights && (c.Equippable() || c.BearsOnFights()) || p.checks && c.BearsOnChecks()
			used := c.Use != "" || c.Raises != rules.Scores{} || p.asksAbout(c.Name) || p.resale && (c.Price > 0 || c.Remains)
			return !used && (e.loosely || !helps && (!burden || !e.overloads))
		})
		for i := len(items) - 1; e.loosely && i >= mostAlike; i-- {
			if items[i].Item == items[i-mostAlike].Item {
				items = slices.Delete(items, i, i+1)
			}
		}
		for i := range items {
			items[i].InUse = !items[i].Equippable()
		}
		return immutable.ListOf(items...)
	})
}

func (e *explorer) partyAt(p *place, party immutable.List[rules.Companion]) immutable.List[rules.Companion] {
	if !p.company && !party.Any(func(c rules.Companion) bool { return len(c.Estate()) > 0 }) {
		return immutable.List[rules.Companion]{}
	}
	if p.fights && !e.loosely {
		return party
	}
	for i, c := range party.All() {
		if c.Alive() && c.Endurance != c.MaxEndurance {
			c.Endurance = c.MaxEndurance
			party = party.With(i, c)
		}
	}
	return party
}

// likeResult gives the first result seen that opens the same links.
func (e *explorer) likeResult(p *place, result book.Result) book.Result {
	if result == "" {
		return ""
	}
	return remember(e.results, sight[book.Result]{place: p, of: result}, func() book.Result {
		opens := make([]byte, len(p.Links))
		for i, link := range p.Links {
			opens[i] = byte(boolInt(link.Label.Selects(result)))
		}
		return remember(e.results, sight[book.Result]{p, book.Result(opens), book.SystemFact}, func() book.Result { return result })
	})
}
