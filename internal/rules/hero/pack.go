package hero

import (
	"cmp"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// PackLimit is how much equipment a hero can keep (rule 14).
const PackLimit = 10

// Carried is an item in the hero's pack.
type Carried struct {
	Item
	InUse bool `json:"inUse,omitempty"`
}

// Load counts the equipment, which is everything but treasures.
func (s *Sheet) Load() int { return s.Pack.Count(func(c Carried) bool { return c.Kind != Treasure }) }

// Overloaded reports if the reader must pick something to lose.
func (s *Sheet) Overloaded() bool { return s.Load() > PackLimit }

// Find gives the place in the pack of an item with that name, or -1. It prefers one that is not in use.
func (s *Sheet) Find(name string) int {
	found := -1
	for i, c := range s.Pack.All() {
		if c.Named(name) {
			found = i
		}
	}
	return found
}

// repack sorts the pack, so that the same belongings always make the same sheet.
func (s *Sheet) repack(pack []Carried) {
	stowed := func(c Carried) int {
		if c.InUse {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(pack, func(a, b Carried) int {
		return cmp.Or(slices.Index(Kinds, a.Kind)-slices.Index(Kinds, b.Kind), cmp.Compare(a.Name, b.Name), stowed(a)-stowed(b))
	})
	s.Pack = immutable.ListOf(pack...)
}

// Take adds an item, and puts it to use if that gives nothing up.
func (s *Sheet) Take(sc *scene.Scene, item Item) {
	sc.SayAbout(scene.Good, record.PackBox, "You take the %s.", item.Name)
	s.add(sc, item)
}

func (s *Sheet) add(sc *scene.Scene, item Item) {
	s.Keep(item)
	s.moveMaximums(sc, item, +1)
}

// Keep puts an item in the pack of a sheet whose scores allow for it already.
func (s *Sheet) Keep(item Item) {
	pack := append(s.Pack.Slice(), Carried{item, !item.Equippable()})
	if item.Equippable() && item.wearable(s.Is(Dwarf)) {
		used := equip(slices.Clone(pack), len(pack)-1)
		before, had := loadout(pack)
		after, has := loadout(used)
		if after.betterThan(before) || has > had && (after == before || item.Kind == Ranged) {
			pack = used
		}
	}
	s.repack(pack)
	if item.Equippable() {
		s.keepArmed()
	}
}

func loadout(pack []Carried) (bonus Scores, inUse int) {
	for _, c := range pack {
		if c.InUse {
			bonus, inUse = bonus.plus(c.Bonus), inUse+1
		}
	}
	return bonus, inUse
}

// keepArmed draws a weapon if the hero holds none, so that nobody fights bare-handed by oversight.
func (s *Sheet) keepArmed() {
	if i := s.Pack.Index(func(c Carried) bool { return c.Kind == Weapon }); i >= 0 && !s.holds(Weapon) {
		s.repack(equip(s.Pack.Slice(), i))
	}
}

// moveMaximums applies or takes back what an item does to maximum scores (rule 2).
func (s *Sheet) moveMaximums(sc *scene.Scene, item Item, sign int) {
	for _, box := range Characteristics {
		if n := *item.Raises.At(box); n != 0 {
			s.Change(sc, box.Max(), sign*n)
		}
	}
}

// Remove takes item i out of the pack, and says so with a verb such as "drop".
func (s *Sheet) Remove(sc *scene.Scene, i int, verb string) Item {
	c := s.Pack.At(i)
	sc.SayAbout(scene.Neutral, record.PackBox, "You %s the %s.", verb, c.Name)
	s.Pack = s.Pack.Without(i)
	s.moveMaximums(sc, c.Item, -1)
	if c.InUse && c.Kind == Weapon {
		s.keepArmed()
	}
	return c.Item
}

// CanEquip reports if item i can be put to use, or put away if it is in use.
func (s *Sheet) CanEquip(i int) bool {
	c := s.Pack.At(i)
	return c.Equippable() && (c.InUse || c.wearable(s.Is(Dwarf)))
}

// Equip puts item i to use, or puts it away if it is in use (rule 15).
func (s *Sheet) Equip(sc *scene.Scene, i int) {
	before := s.Pack.Slice()
	after := slices.Clone(before)
	if after[i].InUse {
		after[i].InUse = false
	} else {
		after = equip(after, i)
		sc.SayAbout(scene.Neutral, record.PackBox, "You put the %s to use.", after[i].Name)
	}
	for j, c := range before {
		if c.InUse && !after[j].InUse {
			sc.SayAbout(scene.Neutral, record.PackBox, "You put away the %s.", c.Name)
		}
	}
	s.repack(after)
}

// equip puts item i to use, and keeps in use the best of the others that still fit.
func equip(pack []Carried, i int) []Carried {
	var others []*Carried
	for j := range pack {
		if pack[j].InUse && pack[j].Equippable() {
			others = append(others, &pack[j])
		}
	}
	slices.SortStableFunc(others, func(a, b *Carried) int { return b.Bonus.Total() - a.Bonus.Total() })
	pack[i].InUse = true
	inUse := []Item{pack[i].Item}
	for _, other := range others {
		if other.InUse = other.fits(inUse); other.InUse {
			inUse = append(inUse, other.Item)
		}
	}
	return pack
}

func (s *Sheet) holds(kind Kind) bool {
	return s.Pack.Any(func(c Carried) bool { return c.InUse && c.Kind == kind })
}

func (s *Sheet) scores(st stance) Scores {
	scores, bow := s.Now, Item{AddsPower: true}
	for _, c := range s.Pack.All() {
		if c.InUse {
			scores = scores.equipped(c.Item, st)
			if c.Kind == Ranged && st == shooting {
				bow = c.Item
			}
		}
	}
	scores.Power = bow.shot(scores.Power)
	return scores
}

// Scores gives the current scores with the gear that counts outside a fight.
func (s *Sheet) Scores() Scores { return s.scores(atEase) }

// MeleeScores adds the weapons in hand.
func (s *Sheet) MeleeScores() Scores { return s.scores(inMelee) }
