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

// Find gives the index in the pack of an item with that name, or -1. It gives the last, because of equal items those
// in use are sorted first, and a spare one is the better one to lose.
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
	slices.SortStableFunc(pack, compareCarried)
	s.Pack = immutable.ListOf(pack...)
}

// compareCarried orders items by kind and then by name. Of equal items, one that is in use comes first.
func compareCarried(a, b Carried) int {
	byKind := slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind)
	switch {
	case byKind != 0:
		return byKind
	case a.Name != b.Name:
		return cmp.Compare(a.Name, b.Name)
	case a.InUse == b.InUse:
		return 0
	case a.InUse:
		return -1
	}
	return 1
}

// Take adds an item, and puts it to use if that gives nothing up.
func (s *Sheet) Take(sc *scene.Scene, item Item) {
	sc.SayAbout(scene.Good, record.PackBox, "You take the %s.", item.Name)
	s.Keep(item)
	s.moveMaximums(sc, item, +1)
}

// Keep puts an item in the pack as Take does, but leaves the maximum scores alone: they must include it already.
func (s *Sheet) Keep(item Item) {
	pack := append(s.Pack.Slice(), Carried{Item: item, InUse: !item.Equippable()})
	if item.Equippable() && item.wearable(s.Is(Dwarf)) {
		equipped := equip(slices.Clone(pack), len(pack)-1)
		if worthEquipping(item, pack, equipped) {
			pack = equipped
		}
	}
	s.repack(pack)
	if item.Equippable() {
		s.keepArmed()
	}
}

// worthEquipping compares the pack before and after an item is put to use. The change is worth making if the bonuses
// are better, or if it displaces nothing and costs nothing. A ranged weapon costs nothing, since it is not used in
// melee.
func worthEquipping(item Item, before, after []Carried) bool {
	bonusBefore, inUseBefore := loadout(before)
	bonusAfter, inUseAfter := loadout(after)
	if bonusAfter.betterThan(bonusBefore) {
		return true
	}
	displacesNothing := inUseAfter > inUseBefore
	return displacesNothing && (bonusAfter == bonusBefore || item.Kind == Ranged)
}

// loadout adds up the bonuses of the items in use, and counts those items.
func loadout(pack []Carried) (bonus Scores, inUse int) {
	for _, c := range pack {
		if c.InUse {
			bonus = bonus.plus(c.Bonus)
			inUse++
		}
	}
	return bonus, inUse
}

// keepArmed draws a weapon if the hero holds none, so that nobody fights bare-handed by oversight.
func (s *Sheet) keepArmed() {
	i := s.Pack.Index(func(c Carried) bool { return c.Kind == Weapon })
	if i >= 0 && !s.holds(Weapon) {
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
		other.InUse = other.fits(inUse)
		if other.InUse {
			inUse = append(inUse, other.Item)
		}
	}
	return pack
}

// holds reports if an item of that kind is in use.
func (s *Sheet) holds(kind Kind) bool {
	return s.Pack.Any(func(c Carried) bool { return c.InUse && c.Kind == kind })
}

// scores gives the current scores with the gear that counts in a stance.
func (s *Sheet) scores(st stance) Scores {
	scores := s.Now
	var rangedWeapon Item
	for _, c := range s.Pack.All() {
		if !c.InUse {
			continue
		}
		scores = scores.equipped(c.Item, st)
		if c.Kind == Ranged && st == shooting {
			rangedWeapon = c.Item
		}
	}
	if rangedWeapon.Kind == Ranged {
		scores.Power = rangedWeapon.shotPower(scores.Power)
	}
	return scores
}

// Scores gives the current scores with the gear that counts outside a fight.
func (s *Sheet) Scores() Scores { return s.scores(atEase) }

// MeleeScores adds the weapons in hand.
func (s *Sheet) MeleeScores() Scores { return s.scores(inMelee) }
