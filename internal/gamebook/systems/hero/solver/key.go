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

// This file turns a game into a key, and a node back into a game. A key leaves out what nothing ahead can read, and
// lowers each number to its cap, so games that must go on alike have equal keys. The game that is restored from a key
// is one of those games, and stands for them all.

// A stateKey is all that can matter in a state, apart from loose money and current Endurance and Magic.
type stateKey struct {
	info           *sectionInfo
	branches       uint64
	codes, visited immutable.Set
	done           play.Marks
	pack           tactics.Pack
	party          immutable.List[rules.Companion]
	time           int32
	honor, infamy  int16
	interned       unique.Handle[internedFields]
}

// internedFields are the parts of a key that are large but take few values. Interning them keeps a key small, and quick
// to hash.
type internedFields struct {
	now, max            rules.Scores
	result              book.Result
	gold                int
	credit              rules.Credit
	prices              immutable.List[rules.Price]
	counters            immutable.List[record.Counter]
	memorized, recalled string
}

// A keyCache holds what parts of a state were reduced to, since the same ones come up at almost every step.
type keyCache struct {
	codes        map[inSection[immutable.Set]]immutable.Set
	visited      map[inSection[immutable.Set]]immutable.Set
	marks        map[inSection[play.Marks]]play.Marks
	packs        map[inSection[tactics.Pack]]tactics.Pack
	results      map[inSection[book.Result]]book.Result
	firstResults map[inSection[linkSet]]book.Result // the first result seen to select each set of links
	lastInterned unique.Handle[internedFields]
}

// An inSection is a key of a [keyCache]. What a value is reduced to depends on the section in which the state waits.
type inSection[T comparable] struct {
	info  *sectionInfo
	value T
}

// A linkSet picks some of a section's links. It has a byte for each, which is 1 or 0.
type linkSet string

func newKeyCache() keyCache {
	return keyCache{
		codes:        map[inSection[immutable.Set]]immutable.Set{},
		visited:      map[inSection[immutable.Set]]immutable.Set{},
		marks:        map[inSection[play.Marks]]play.Marks{},
		packs:        map[inSection[tactics.Pack]]tactics.Pack{},
		results:      map[inSection[book.Result]]book.Result{},
		firstResults: map[inSection[linkSet]]book.Result{},
		lastInterned: unique.Make(internedFields{}),
	}
}

// newGame gives a game with an empty state of its own.
func newGame() *play.Game { return &play.Game{State: &hero.State{}} }

// restore puts a game into a node's state, with full Endurance and Magic.
func (e *explorer) restore(g *play.Game, n node) {
	key := &n.group.key
	interned := key.interned.Value()
	g.Book = e.analysis.book
	g.Watch = &e.watch
	g.Progress = play.Progress{
		Section:  n.section().Name,
		Branches: key.branches,
		Result:   interned.result,
		Visited:  key.visited,
		Done:     key.done,
	}
	state := hero.StateOf(g)
	*state = hero.State{Hero: rules.Sheet{
		Record: record.Record{
			Codes:     key.codes,
			Counters:  interned.counters,
			Memorized: interned.memorized,
			Recalled:  interned.recalled,
		},
		Now:    interned.now,
		Max:    interned.max,
		Pack:   key.pack,
		Party:  key.party,
		Prices: interned.prices,
		Purse:  rules.Purse{Loose: rules.Money(n.money), Gold: interned.gold, Credit: interned.credit},
		Time:   int(key.time),
		Honor:  e.analysis.rules.Honor.At(int(key.honor)),
		Infamy: e.analysis.rules.Infamy.At(int(key.infamy)),
	}}
	state.Hero.Now.Endurance = interned.max.Endurance
	state.Hero.Now.Magic = interned.max.Magic
	if test := g.Test(); test != nil {
		state.Prepare(test)
	}
}

// keyOf gives the key of a game that waits in a section.
func (e *explorer) keyOf(g *play.Game) stateKey {
	info := e.analysis.sections[g.Here()]
	s := heroOf(g)
	return stateKey{
		info:     info,
		branches: g.Branches & info.live.branches,
		codes:    e.reduceCodes(info, s.Codes),
		visited:  e.reduceVisited(info, g.Visited),
		done:     e.reduceMarks(info, g.Done),
		pack:     e.reducePack(info, s.Pack),
		party:    e.reduceParty(info, s.Party),
		time:     int32(live.Cap(s.Time, info.live.timeCap)),
		honor:    capBar(s.Honor, info.live.honorCap),
		infamy:   capBar(s.Infamy, info.live.infamyCap),
		interned: e.internFields(info, s, g.Result),
	}
}

// capBar lowers a bar's value to a cap, as far as the bar's limits allow.
func capBar(bar record.Bar, limit int) int16 {
	return int16(bar.At(live.Cap(bar.Value, limit)).Value)
}

// internFields reduces and interns the parts of a key that take few values.
func (e *explorer) internFields(info *sectionInfo, s *rules.Sheet, result book.Result) unique.Handle[internedFields] {
	fields := internedFields{
		now:      s.Now,
		max:      s.Max,
		result:   e.reduceResult(info, result),
		counters: info.live.all.CapCounters(s.Counters),
	}
	fields.now.Endurance = 0
	fields.now.Magic = 0
	if e.surveying { // scores are guessed, not kept
		fields.now = rules.Scores{}
		fields.max = rules.Scores{Endurance: 1}
	}
	if info.live.purse {
		fields.gold = s.Purse.Gold
		fields.credit = s.Purse.Credit
		if e.surveying {
			goldBound := int(e.analysis.moneyBound/rules.GoldCoin) + 1
			fields.gold = min(fields.gold, max(goldBound, info.live.goldCap))
		}
	}
	if info.live.resale {
		fields.prices = s.Prices
	}
	if info.live.memorized {
		fields.memorized = s.Memorized
	}
	if info.live.recalled {
		fields.recalled = s.Recalled
	}
	if fields != e.keys.lastInterned.Value() { // comparing is far quicker than interning
		e.keys.lastInterned = unique.Make(fields)
	}
	return e.keys.lastInterned
}

// reduceCodes keeps the codes that are read ahead. It also keeps the hero's origins, which the rules themselves can
// read, except in a survey, where every check and fight can go any way.
func (e *explorer) reduceCodes(info *sectionInfo, codes immutable.Set) immutable.Set {
	if codes == "" {
		return ""
	}
	return cached(e.keys.codes, inSection[immutable.Set]{info, codes}, func() immutable.Set {
		if e.surveying {
			return info.live.all.Keep(book.CodeFact, codes, nil)
		}
		return info.live.all.Keep(book.CodeFact, codes, rules.IsOrigin)
	})
}

// reduceVisited keeps the visits that are read ahead.
func (e *explorer) reduceVisited(info *sectionInfo, visited immutable.Set) immutable.Set {
	if visited == "" {
		return ""
	}
	return cached(e.keys.visited, inSection[immutable.Set]{info, visited}, func() immutable.Set {
		return info.live.all.Keep(book.VisitFact, visited, nil)
	})
}

// reduceMarks keeps the marks that are read ahead.
func (e *explorer) reduceMarks(info *sectionInfo, marks play.Marks) play.Marks {
	if marks == (play.Marks{}) {
		return marks
	}
	return cached(e.keys.marks, inSection[play.Marks]{info, marks}, func() play.Marks {
		return info.live.all.KeepMarks(marks)
	})
}

// reducePack leaves out the items that cannot matter. It also takes all gear off, since gear can be changed for free
// before each check and fight.
func (e *explorer) reducePack(info *sectionInfo, pack tactics.Pack) tactics.Pack {
	return cached(e.keys.packs, inSection[tactics.Pack]{info, pack}, func() tactics.Pack {
		items := e.itemsThatMatter(&info.live, pack)
		if e.surveying {
			items = limitCopies(items)
		}
		for i := range items {
			items[i].InUse = !items[i].Equippable()
		}
		return immutable.ListOf(items...)
	})
}

// itemsThatMatter lists a pack without its useless items. Those would be the first thing dropped when overloaded, so
// they change nothing, unless being overloaded is a way to be rid of something else.
func (e *explorer) itemsThatMatter(facts *liveFacts, pack tactics.Pack) []rules.Carried {
	mayWantToDrop := facts.anyItem || pack.Any(alwaysHarms)
	loadMatters := mayWantToDrop && e.analysis.canOverload
	return slices.DeleteFunc(pack.Slice(), func(item rules.Carried) bool {
		if mattersOutsideTests(facts, item) {
			return false
		}
		if e.surveying { // every test can go any way, whatever is carried
			return true
		}
		return !mattersInTests(facts, item) && !loadMatters
	})
}

// alwaysHarms reports if an item has a penalty, and cannot be taken off.
func alwaysHarms(item rules.Carried) bool {
	return !item.Equippable() && (item.Bonus.Harms() || item.Raises.Harms())
}

// mattersOutsideTests reports if an item can be used, changes a maximum, is read by a condition ahead, or can be sold.
func mattersOutsideTests(facts *liveFacts, item rules.Carried) bool {
	canBeSold := facts.resale && item.MayBeSold()
	return item.Use != "" || item.Raises != rules.Scores{} || facts.hasItem(item.Name) || canBeSold
}

// mattersInTests reports if an item can change a fight or a check ahead.
func mattersInTests(facts *liveFacts, item rules.Carried) bool {
	inFights := facts.fights && (item.Equippable() || item.BearsOnFights())
	inChecks := facts.checks && item.BearsOnChecks()
	return inFights || inChecks
}

// maxCopies is how many of one item a survey counts, so that it ends where a treasure can be farmed.
const maxCopies = rules.PackLimit + 1

// limitCopies shortens each run of equal items to [maxCopies].
func limitCopies(items []rules.Carried) []rules.Carried {
	for i := len(items) - 1; i >= maxCopies; i-- {
		if items[i].Item == items[i-maxCopies].Item {
			items = slices.Delete(items, i, i+1)
		}
	}
	return items
}

// reduceParty forgets a party that nothing ahead reads and that has nothing to leave to the hero. Where wounds cannot
// matter, it heals the living.
func (e *explorer) reduceParty(
	info *sectionInfo, party immutable.List[rules.Companion],
) immutable.List[rules.Companion] {
	hasEstate := func(c rules.Companion) bool { return len(c.Estate()) > 0 }
	if !info.live.company && !party.Any(hasEstate) {
		return immutable.List[rules.Companion]{}
	}
	if info.live.fights && !e.surveying {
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

// reduceResult gives the first result seen that selects the same links as this one.
func (e *explorer) reduceResult(info *sectionInfo, result book.Result) book.Result {
	if result == "" {
		return ""
	}
	return cached(e.keys.results, inSection[book.Result]{info, result}, func() book.Result {
		links := inSection[linkSet]{info, selectedLinks(info.section, result)}
		return cached(e.keys.firstResults, links, func() book.Result { return result })
	})
}

func selectedLinks(s *book.Section, result book.Result) linkSet {
	selected := make([]byte, len(s.Links))
	for i, link := range s.Links {
		if link.Label.Selects(result) {
			selected[i] = 1
		}
	}
	return linkSet(selected)
}
