package hero

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// This file says what a search may assume of the rules, so that no search has to restate them. search_test.go holds
// each claim to the rules themselves.

// ForFight keeps of a sheet only what a fight reads, but for Endurance, Magic and Honor, which the caller sets.
// Heroes who fight alike then have equal sheets, and a search solves their fight once.
func (s *Sheet) ForFight() Sheet {
	fighter := Sheet{Now: s.Now, Party: s.Party, Pack: s.Pack}
	fighter.Now.Endurance = 0
	fighter.Now.Magic = 0
	fighter.Now.Charm = 0
	fighter.Codes = originsIn(s.Codes)
	return fighter
}

// originsIn keeps the codes that a rule can ask about.
func originsIn(codes immutable.Set) immutable.Set {
	names := codes.Names()
	origins := slices.DeleteFunc(names, func(code string) bool { return !IsOrigin(code) })
	if len(origins) == len(names) {
		return codes
	}
	return immutable.SetOf(origins...)
}

// IsOrigin reports if a code is that of a race, a class, a sex or an instrument.
func IsOrigin(code string) bool {
	for i := range Origins {
		if Origins[i].Code == code {
			return true
		}
	}
	return false
}

// MayBeFled reports if a fight can end in flight.
func (f *Fight) MayBeFled() bool { return f.Escape > 0 || f.Retreat > 0 }

// MayCostHonor reports if a fight can change the hero's Honor.
func (f *Fight) MayCostHonor() bool { return f.Escape > 0 }

// MayOpenAtRange reports if a fight could begin with shooting.
func (f *Fight) MayOpenAtRange(s *Sheet) bool {
	if !f.AllowsShooting() {
		return false
	}
	foeShoots := func(foe Foe) bool { return foe.Shoots }
	companionShoots := func(c Companion) bool { return c.Shoots }
	return f.Hero(s).Shoots || f.Foes.Any(foeShoots) || s.Party.Any(companionShoots)
}

// MayBeSold reports if an item can ever have a resale price.
func (i Item) MayBeSold() bool { return i.Price > 0 || i.Remains }

// BearsOnFights reports if it can matter in a fight that the item is in use.
func (i Item) BearsOnFights() bool {
	i.Bonus.Charm = 0
	return i.isWeapon() || i.Bonus != Scores{}
}

// BearsOnChecks reports if it can matter in a check that the item is in use.
func (i Item) BearsOnChecks() bool {
	var none Scores
	return none.equipped(i, atEase) != none
}

// MostStartingGear is the most items that a new hero has.
func MostStartingGear() int {
	gear := func(o Origin) int { return len(o.Gear) }
	return most(Races, gear) + most(Classes, gear)
}

// MostStartingEndurance is the most that a new hero can have.
func MostStartingEndurance() int {
	const bestRoll = 2 * 6
	endurance := func(o Origin) int { return o.Bonus.Endurance }
	return bestRoll + most(Races, endurance) + most(Classes, endurance)
}

func most(origins []Origin, measure func(Origin) int) (n int) {
	for _, o := range origins {
		n = max(n, measure(o))
	}
	return n
}
