package hero

import "strings"

// A Sheet is everything written on a hero's adventure sheet. It copies what it takes from a book, so that it stays
// whole when the book changes.
type Sheet struct {
	Name      string          `json:"name"`
	Now       Scores          `json:"now"` // without gear
	Max       Scores          `json:"max"`
	Codes     Set             `json:"codes"` // race, class and sex among them
	Pack      List[Carried]   `json:"pack"`
	Purse     Purse           `json:"purse"`
	Prices    List[Price]     `json:"prices,omitzero"`
	Honor     Bar             `json:"honor"`
	Infamy    Bar             `json:"infamy"`
	Time      int             `json:"time"`
	Counters  List[Counter]   `json:"counters,omitzero"`
	Memorized string          `json:"memorized,omitempty"`
	Recalled  string          `json:"recalled,omitempty"`
	Party     List[Companion] `json:"party,omitzero"`
	Notes     string          `json:"notes,omitempty"`
}

// A Counter is a bounded number of the author's own.
type Counter struct {
	Name Box `json:"name"`
	Bar
}

// Dead reports if the hero has no Endurance left (rule 3).
func (s *Sheet) Dead() bool { return s.Now.Endurance <= 0 }

// HasMagic reports if the hero can spend Magic (rule 11) or use a special power (rule 13).
func (s *Sheet) HasMagic() bool { return s.Now.Magic >= 1 }

func (s *Sheet) counter(box Box) int {
	return s.Counters.Index(func(c Counter) bool { return c.Name == box })
}

// maximum gives the maximum and current scores of the characteristic that a box such as "max Power" names.
func (s *Sheet) maximum(box Box) (limit, now *int) {
	if name, ok := strings.CutPrefix(string(box), "max "); ok {
		return s.Max.At(Box(name)), s.Now.At(Box(name))
	}
	return nil, nil
}

// Read gives the number in a box. Coins and Copper are two views of the same loose money.
func (s *Sheet) Read(box Box) int {
	if now := s.Now.At(box); now != nil {
		return *now
	}
	if limit, _ := s.maximum(box); limit != nil {
		return *limit
	}
	switch box {
	case Copper:
		return int(s.Purse.Loose)
	case Coins:
		return int(s.Purse.Loose / Coin)
	case Gold:
		return s.Purse.Gold
	case Honor:
		return s.Honor.Value
	case Infamy:
		return s.Infamy.Value
	case Time:
		return s.Time
	}
	if i := s.counter(box); i >= 0 {
		return s.Counters.At(i).Value
	}
	return 0
}

// adjust moves a box by as much of delta as the rules allow (rules 1, 2 and 19).
func (s *Sheet) adjust(box Box, delta int) {
	bounded := func(n int) int { return clamp(n, -MaxNumber, MaxNumber) }
	if now := s.Now.At(box); now != nil {
		*now = min(bounded(*now+delta), *s.Max.At(box))
	} else if limit, now := s.maximum(box); limit != nil {
		*limit, *now = bounded(*limit+delta), bounded(*now+delta)
	} else if i := s.counter(box); i >= 0 {
		c := s.Counters.At(i)
		s.Counters = s.Counters.With(i, Counter{box, c.At(c.Value + delta)})
	}
	switch box {
	case Magic, Magic.Max():
		s.Now.Magic, s.Max.Magic = max(0, s.Now.Magic), max(0, s.Max.Magic)
	case Copper:
		s.Purse.Loose = max(0, s.Purse.Loose+Money(delta))
	case Coins:
		s.Purse.Loose = max(0, s.Purse.Loose+Money(delta)*Coin)
	case Gold:
		s.Purse.Gold = max(0, s.Purse.Gold+delta)
	case Honor:
		s.Honor = s.Honor.At(s.Honor.Value + delta)
	case Infamy:
		s.Infamy = s.Infamy.At(s.Infamy.Value + delta)
	case Time:
		s.Time = bounded(s.Time + delta)
	}
}

// Change adds delta to a box, as far as the rules allow, and says what came of it.
func (s *Sheet) Change(sc *Scene, box Box, delta int) {
	if sc.Quiet {
		s.Apply(sc, VitalChange{Box: box, Delta: delta})
		return
	}
	before := s.Read(box)
	s.adjust(box, delta)
	moved := s.Read(box) - before
	kind := Bad
	if (moved > 0) != (box == Infamy) {
		kind = Good
	}
	switch {
	case moved == 0:
		sc.Say(Neutral, "", "No change: you still have %s.", Amount(before, box))
	case box == Time || s.counter(box) >= 0:
		sc.Say(Neutral, box, "%s is now %d.", box, before+moved)
	case moved > 0:
		sc.Say(kind, box, "You gain %s.", Amount(moved, box))
	default:
		sc.Say(kind, box, "You lose %s.", Amount(-moved, box))
	}
}

// A VitalChange is one change to Endurance or Magic, or to their maximums.
type VitalChange struct {
	Box       Box
	Delta     int
	Nonlethal bool
	Spares    bool
}

// Vital reports if the box is Endurance or Magic, or the maximum of one.
func (b Box) Vital() bool {
	return b == Endurance || b == Magic || b == "max "+Endurance || b == "max "+Magic
}

func (sc *Scene) list(c VitalChange) {
	if sc.Vitals != nil && c.Box.Vital() {
		sc.Vitals = append(sc.Vitals, c)
	}
}

// Apply makes a change and says nothing of it.
func (s *Sheet) Apply(sc *Scene, c VitalChange) {
	sc.list(c)
	if s.adjust(c.Box, c.Delta); c.Spares || c.Nonlethal && s.Dead() {
		s.Now.Endurance = 1
	}
}

// Bruise takes Endurance, but never the last point (rule 3).
func (s *Sheet) Bruise(sc *Scene, amount int) {
	if sc.Quiet {
		s.Apply(sc, VitalChange{Box: Endurance, Delta: -amount, Nonlethal: true})
	} else {
		s.Change(sc, Endurance, -min(amount, s.Now.Endurance-1))
	}
}

// Spare leaves the hero with 1 Endurance, where the book says that a defeat is not death (rule 3).
func (s *Sheet) Spare(sc *Scene) {
	s.Apply(sc, VitalChange{Box: Endurance, Spares: true})
	sc.Say(Bad, Endurance, "You are spared, with 1 Endurance.")
}

// spendMagic pays for one Magic die (rule 11).
func (s *Sheet) spendMagic(sc *Scene, spend bool) bool {
	if !spend || !s.HasMagic() {
		return false
	}
	s.Now.Magic--
	sc.list(VitalChange{Box: Magic, Delta: -1})
	sc.Say(Neutral, Magic, "You spend 1 Magic.")
	return true
}

// A Rest is what one rest gives.
type Rest struct {
	Endurance int `json:"endurance"`
	Magic     int `json:"magic"`
	Time      int `json:"time"`
}

// DefaultRest applies where the book gives no other amounts.
var DefaultRest = Rest{Endurance: 2, Magic: 1, Time: 1}

// Rest restores the hero (rule 22) and the living companions (rule 39).
func (s *Sheet) Rest(sc *Scene, r Rest) {
	sc.Say(Neutral, "", "You rest.")
	for _, gain := range [...]struct {
		box Box
		n   int
	}{{Endurance, r.Endurance}, {Magic, r.Magic}} {
		if gain.n != 0 && (sc.Quiet || *s.Now.At(gain.box) < *s.Max.At(gain.box)) {
			s.Change(sc, gain.box, gain.n)
		}
	}
	for i, c := range s.Party.All() {
		if gain := min(r.Endurance, c.MaxEndurance-c.Endurance); c.Alive() && gain > 0 {
			c.Endurance += gain
			s.Party = s.Party.With(i, c)
			sc.Say(Good, PartyBox, "%s regains %d Endurance.", c.Name, gain)
		}
	}
	if r.Time != 0 {
		s.Change(sc, Time, r.Time)
	}
}
