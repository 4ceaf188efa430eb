package solve

import (
	"slices"
	"strings"
	"unique"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// weigh finds out if a hero could be overloaded, and how much money is more than the book has any use for.
func (c *chart) weigh() {
	const mostStartingGear = 3
	load := mostStartingGear
	c.ceiling = hero.StartingMoney
	for _, s := range c.Sections() {
		for _, rule := range s.Rules() {
			items := 0
			switch e := rule.Effect.(type) {
			case book.Take:
				items = 1
			case book.Sells:
				items, c.ceiling = 1, c.ceiling+2*e.Price
			case book.Recruit:
				items = e.Companion.Gear.Len()
			case book.Pay:
				c.ceiling += 2 * e.Price
			case book.Change:
				if f, unit := boxOf(e.Box); f == money {
					c.ceiling += hero.Money(2 * unit * mostOf(e))
				}
			case book.Fight:
				for _, foe := range e.Foes.All() {
					items, c.ceiling = items+foe.Loot.Len(), c.ceiling+2*foe.Loose
				}
			}
			if load += items; items > 0 && rule.Mark == "" && (c.places[s].looped || c.places[s].trades) {
				load += hero.PackLimit
			}
		}
		if need := c.arriving[s][money]; need < uncapped {
			c.ceiling = max(c.ceiling, hero.Money(need))
		}
	}
	c.overloads = load > hero.PackLimit
}

// A key is a state with nothing in it that cannot matter, and with no loose money, current Endurance or Magic.
type key struct {
	*place
	branches             uint64
	codes, visited, done immutable.Set
	pack                 tactics.Pack
	party                immutable.List[hero.Companion]
	time                 int32
	honor, infamy        int16
	seldom               unique.Handle[seldom]
}

// seldom is the parts of a state that take few values.
type seldom struct {
	now, max            hero.Scores
	result              book.Result
	gold                int
	credit              hero.Credit
	prices              immutable.List[hero.Price]
	counters            immutable.List[record.Counter]
	memorized, recalled string
}

// game gives a game in the state, with full Endurance and Magic.
func (e *explorer) game(k node) play.Game {
	r := k.seldom.Value()
	g := play.Game{Book: e.Book, Watch: &e.watch, State: play.State{
		Section: k.Name, Branches: k.branches, Result: r.result, Visited: k.visited, Done: k.done,
		Hero: hero.Sheet{
			Record: record.Record{Codes: k.codes, Counters: r.counters, Memorized: r.memorized, Recalled: r.recalled},
			Now:    r.now, Max: r.max, Pack: k.pack, Party: k.party, Prices: r.prices,
			Purse: hero.Purse{Loose: hero.Money(k.loose), Gold: r.gold, Credit: r.credit}, Time: int(k.time),
			Honor: e.Honor.At(int(k.honor)), Infamy: e.Infamy.At(int(k.infamy)),
		},
	}}
	g.Hero.Now.Endurance, g.Hero.Now.Magic = r.max.Endurance, r.max.Magic
	if test := g.Test(); test != nil {
		if fight, ok := test.Effect.(book.Fight); ok {
			g.Fight = hero.NewFight(fight.Encounter)
		}
	}
	return g
}

func capped(value, limit int) int {
	if limit > 0 {
		return min(value, limit)
	}
	return 0
}

// keyOf forgets what nothing ahead reads.
func (e *explorer) keyOf(g *play.Game) key {
	p, s := e.places[g.Here()], &g.Hero
	r := seldom{now: s.Now, max: s.Max, result: e.likeResult(p, g.Result), counters: s.Counters}
	r.now.Endurance, r.now.Magic = 0, 0
	if e.loosely {
		r.now, r.max = hero.Scores{}, hero.Scores{Endurance: 1}
	}
	if p.purse {
		if r.gold, r.credit = s.Purse.Gold, s.Purse.Credit; e.loosely {
			r.gold = min(r.gold, max(int(e.ceiling/hero.GoldCoin)+1, p.ahead[fact{boxFact, string(hero.Gold)}]))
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
	for i, c := range s.Counters.All() {
		if kept := c.At(capped(c.Value, p.ahead[fact{boxFact, string(c.Name)}])); kept != c.Bar {
			r.counters = r.counters.With(i, record.Counter{Name: c.Name, Bar: kept})
		}
	}
	if r != e.lastSeldom.Value() { // far quicker than interning it
		e.lastSeldom = unique.Make(r)
	}
	return key{
		place: p, branches: g.Branches & p.branches, seldom: e.lastSeldom, pack: e.packAt(p, s.Pack), party: e.partyAt(p, s.Party),
		codes: e.keep(s.Codes, p, codeFact), visited: e.keep(g.Visited, p, visitFact), done: e.keep(g.Done, p, markFact),
		time:  int32(capped(s.Time, p.time)),
		honor: int16(s.Honor.At(capped(s.Honor.Value, p.honor)).Value), infamy: int16(s.Infamy.At(capped(s.Infamy.Value, p.infamy)).Value),
	}
}

// A sight is something as a place sees it.
type sight[T comparable] struct {
	*place
	of   T
	kind factKind
}

func remember[K comparable, V any](known map[K]V, key K, find func() V) V {
	value, ok := known[key]
	if !ok {
		value = find()
		known[key] = value
	}
	return value
}

// keep gives the names in a set that are read ahead. The rules themselves ask about dwarves and Troubadours.
func (e *explorer) keep(set immutable.Set, p *place, kind factKind) immutable.Set {
	if set == "" {
		return ""
	}
	return remember(e.sets, sight[immutable.Set]{p, set, kind}, func() immutable.Set {
		return immutable.SetOf(slices.DeleteFunc(set.Names(), func(name string) bool {
			mark, _, _ := strings.Cut(name, "=") // a test's mark has its result
			ruled := kind == codeFact && !e.loosely && (name == hero.Dwarf.Code || name == hero.Troubadour.Code)
			return !p.has(fact{kind, mark}) && !ruled
		})...)
	})
}

// mostAlike is how many of one item a loose search counts, so that it ends where a treasure can be farmed.
const mostAlike = hero.PackLimit + 1

// packAt puts all gear away, since it can be changed for free before each check and fight, and leaves out what is of no
// use. That would be the first thing lost when overloaded, unless being overloaded is a way to be rid of something else.
func (e *explorer) packAt(p *place, pack tactics.Pack) tactics.Pack {
	return remember(e.packs, sight[tactics.Pack]{place: p, of: pack}, func() tactics.Pack {
		items := pack.Slice()
		burden := p.has(carrying) || slices.ContainsFunc(items, func(c hero.Carried) bool { return !c.Equippable() && (c.Bonus.Harms() || c.Raises.Harms()) })
		items = slices.DeleteFunc(items, func(c hero.Carried) bool {
			helps := p.fights && (c.Equippable() || c.Bonus != hero.Scores{}) || p.has(checks) && c.Kind != hero.Weapon && c.Kind != hero.Ranged && c.Bonus != hero.Scores{}
			used := c.Use != "" || c.Raises != hero.Scores{} || p.has(fact{itemFact, c.Name}) || p.resale && (c.Price > 0 || c.Remains)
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

func (e *explorer) partyAt(p *place, party immutable.List[hero.Companion]) immutable.List[hero.Companion] {
	if !p.company && !party.Any(func(c hero.Companion) bool { return len(c.Estate()) > 0 }) {
		return immutable.List[hero.Companion]{}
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
		return remember(e.results, sight[book.Result]{p, book.Result(opens), otherFact}, func() book.Result { return result })
	})
}
