package hero

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// PartyLimit is how many companions a hero can have, the dead included (rules 37 and 38).
const PartyLimit = 4

// The traits that the rules know. A book may give any others (rule 41).
const (
	Assistant    = "Assistant"
	NonCombatant = "Non-combatant"
)

// A Fighter is a foe or a companion. Its scores are as written (rule 27), and Endurance is what it has left.
type Fighter struct {
	Name string `json:"name"`
	Scores
	MaxEndurance int  `json:"maxEndurance"`
	Shoots       bool `json:"shoots,omitempty"`
	ShotPower    int  `json:"shotPower,omitempty"`
}

// Alive reports if the fighter has Endurance left.
func (f Fighter) Alive() bool { return f.Endurance > 0 }

// scores gives the fighter's scores, with the Power of a shot in place of their own if they are shooting.
func (f Fighter) scores(st stance) Scores {
	if st == shooting {
		f.Power = f.ShotPower
	}
	return f.Scores
}

// A Companion travels with the hero.
type Companion struct {
	Fighter
	Code   string               `json:"code,omitempty"`
	Traits immutable.Set        `json:"traits,omitempty"`
	Gear   immutable.List[Item] `json:"gear,omitzero"`  // their own, already counted in their scores
	Gifts  immutable.List[Item] `json:"gifts,omitzero"` // at most one weapon and one piece of armor
}

// Is reports if the companion has that name or trait.
func (c Companion) Is(word string) bool {
	for trait := range strings.SplitSeq(string(c.Traits), "\n") {
		if trait != "" && strings.EqualFold(trait, word) {
			return true
		}
	}
	return strings.EqualFold(c.Name, word)
}

// Fights reports if the companion attacks and is attacked (rule 33).
func (c Companion) Fights() bool { return c.Alive() && !c.Is(Assistant) && !c.Is(NonCombatant) }

// DeathCode gives the code that marks the companion's death: Dn for Cn (rule 38).
func (c Companion) DeathCode() string {
	if number, ok := strings.CutPrefix(c.Code, "C"); ok && strings.Trim(number, "0123456789") == "" {
		return "D" + number
	}
	return ""
}

// Armed gives the companion as they fight, with their gifts.
func (c Companion) Armed() Fighter { return c.armed(inMelee) }

// armed adds the gifts that count in a stance. A gift of a ranged weapon is used only if it is the stronger one.
func (c Companion) armed(st stance) Fighter {
	f := c.Fighter
	for _, gift := range c.Gifts.All() {
		f.Scores = f.equipped(gift, st)
		if gift.Kind != Ranged {
			continue
		}
		power := gift.shotPower(c.Power)
		if !f.Shoots || power > f.ShotPower {
			f.Shoots = true
			f.ShotPower = power
		}
	}
	return f
}

// With reports if a living companion has that name or trait.
func (s *Sheet) With(word string) bool {
	return s.Party.Any(func(c Companion) bool { return c.Alive() && c.Is(word) })
}

// living counts the living companions who have a trait.
func (s *Sheet) living(trait string) int {
	return s.Party.Count(func(c Companion) bool { return c.Alive() && c.Is(trait) })
}

// Companion gives the index in the party of the one with that name, or -1.
func (s *Sheet) Companion(name string) int {
	return s.Party.Index(func(c Companion) bool { return strings.EqualFold(c.Name, name) })
}

// Recruit adds a companion if there is room, or if events force it (rule 37), and reports if they joined.
func (s *Sheet) Recruit(sc *scene.Scene, c Companion, forced bool) bool {
	switch {
	case s.Companion(c.Name) >= 0:
		return false
	case s.Party.Len() >= PartyLimit && !forced:
		sc.Say(scene.Neutral, "You have no room in your company for %s.", c.Name)
		return false
	}
	s.Party = s.Party.Append(c)
	s.Codes = s.Codes.With(c.Code)
	sc.SayAbout(scene.Good, PartyBox, "%s joins you.", c.Name)
	return true
}

// Part lets companion i go, and erases their code.
func (s *Sheet) Part(sc *scene.Scene, i int) {
	c := s.Party.At(i)
	s.Party = s.Party.Without(i)
	s.Codes = s.Codes.Without(c.Code)
	sc.SayAbout(scene.Neutral, PartyBox, "%s leaves you.", c.Name)
}

// Update replaces companion i, and marks their death or their return from it (rule 38).
func (s *Sheet) Update(sc *scene.Scene, i int, c Companion) {
	was := s.Party.At(i)
	c.Endurance = clamp(c.Endurance, 0, c.MaxEndurance)
	s.Party = s.Party.With(i, c)
	switch {
	case was.Alive() && !c.Alive():
		s.Codes = s.Codes.Without(was.Code).With(c.DeathCode())
		sc.SayAbout(scene.Bad, PartyBox, "%s dies.", c.Name)
	case c.Alive() && (!was.Alive() || was.Code != c.Code):
		s.Codes = s.Codes.Without(was.Code).Without(was.DeathCode()).With(c.Code)
	}
}

// giftLike gives the index of the gift that item would replace, or -1.
func (c Companion) giftLike(item Item) int {
	return c.Gifts.Index(func(gift Item) bool { return gift.isWeapon() == item.isWeapon() })
}

// Accepts reports if the companion can be given the item (rule 40).
func (c Companion) Accepts(item Item) bool {
	if !c.Alive() || c.Is(NonCombatant) || !item.Equippable() || !item.wearable(c.Is(Dwarf.Name)) {
		return false
	}
	old := c.giftLike(item)
	return old < 0 || item.Bonus.betterThan(c.Gifts.At(old).Bonus)
}

// Give hands item i to companion j, who accepts it. The gift that it replaces comes back.
func (s *Sheet) Give(sc *scene.Scene, i, j int) {
	c := s.Party.At(j)
	item := s.Remove(sc, i, "give "+c.Name)
	if old := c.giftLike(item); old >= 0 {
		s.Take(sc, c.Gifts.At(old))
		c.Gifts = c.Gifts.Without(old)
	}
	c.Gifts = c.Gifts.Append(item)
	s.Party = s.Party.With(j, c)
}

// Estate lists what the hero can take from the companion: nothing until they die.
func (c Companion) Estate() []Item {
	if c.Alive() {
		return nil
	}
	return slices.Concat(c.Gear.Slice(), c.Gifts.Slice())
}

// Inherit takes item i of dead companion j's estate.
func (s *Sheet) Inherit(sc *scene.Scene, i, j int) {
	c := s.Party.At(j)
	s.Take(sc, c.Estate()[i])
	ownGear := c.Gear.Len()
	if i < ownGear {
		c.Gear = c.Gear.Without(i)
	} else {
		c.Gifts = c.Gifts.Without(i - ownGear)
	}
	s.Party = s.Party.With(j, c)
}
