package hero

import (
	"strings"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Sheet is everything written on a hero's adventure sheet. It copies what it takes from a book, so that it stays
// whole when the book changes.
type Sheet struct {
	record.Record // race, class and sex are among its codes

	Now    Scores                    `json:"now"` // without gear
	Max    Scores                    `json:"max"`
	Pack   immutable.List[Carried]   `json:"pack"`
	Purse  Purse                     `json:"purse"`
	Prices immutable.List[Price]     `json:"prices,omitzero"`
	Honor  record.Bar                `json:"honor"`
	Infamy record.Bar                `json:"infamy"`
	Time   int                       `json:"time"`
	Party  immutable.List[Companion] `json:"party,omitzero"`
}

// Dead reports if the hero has no Endurance left (rule 3).
func (s *Sheet) Dead() bool { return s.Now.Endurance <= 0 }

// HasMagic reports if the hero can spend Magic (rule 11) or use a special power (rule 13).
func (s *Sheet) HasMagic() bool { return s.Now.Magic >= 1 }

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
	return s.Counter(box)
}

// adjust moves a box by as much of delta as the rules allow (rules 1, 2 and 19).
func (s *Sheet) adjust(box Box, delta int) {
	bounded := func(n int) int { return clamp(n, -record.MaxNumber, record.MaxNumber) }
	if now := s.Now.At(box); now != nil {
		*now = min(bounded(*now+delta), *s.Max.At(box))
	} else if limit, now := s.maximum(box); limit != nil {
		*limit = bounded(*limit + delta)
		*now = bounded(*now + delta)
	}
	switch box {
	case Magic, Magic.Max():
		s.Now.Magic = max(0, s.Now.Magic)
		s.Max.Magic = max(0, s.Max.Magic)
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
func (s *Sheet) Change(sc *scene.Scene, box Box, delta int) {
	if s.Counters.Any(func(c record.Counter) bool { return c.Name == box }) {
		s.MoveCounter(sc, box, delta)
		return
	}
	if sc.Quiet {
		s.Apply(sc, scene.PoolChange{Box: box, Delta: delta})
		return
	}
	before := s.Read(box)
	s.adjust(box, delta)
	tellChange(sc, box, before, s.Read(box))
}

func tellChange(sc *scene.Scene, box Box, before, after int) {
	moved := after - before
	kind := scene.GoodIf(moved > 0)
	if box == Infamy {
		kind = scene.GoodIf(moved < 0)
	}
	switch {
	case moved == 0:
		sc.Say(scene.Neutral, "No change: you still have %s.", Amount(before, box))
	case box == Time:
		sc.SayAbout(scene.Neutral, box, "%s is now %d.", box, after)
	case moved > 0:
		sc.SayAbout(kind, box, "You gain %s.", Amount(moved, box))
	default:
		sc.SayAbout(kind, box, "You lose %s.", Amount(-moved, box))
	}
}

// IsPool reports if the box is Endurance or Magic, or the maximum of one.
func IsPool(box Box) bool {
	return box == Endurance || box == Magic || box == "max "+Endurance || box == "max "+Magic
}

// notePool lists a change to a pool, if the scene collects them.
func notePool(sc *scene.Scene, c scene.PoolChange) {
	if sc.Pools != nil && IsPool(c.Box) {
		sc.Pools = append(sc.Pools, c)
	}
}

// Apply makes a change and says nothing of it.
func (s *Sheet) Apply(sc *scene.Scene, c scene.PoolChange) {
	notePool(sc, c)
	s.adjust(c.Box, c.Delta)
	if c.Spares || c.Nonlethal && s.Dead() {
		s.Now.Endurance = 1
	}
}

// Bruise takes Endurance, but never the last point (rule 3).
func (s *Sheet) Bruise(sc *scene.Scene, amount int) {
	if sc.Quiet {
		s.Apply(sc, scene.PoolChange{Box: Endurance, Delta: -amount, Nonlethal: true})
	} else {
		s.Change(sc, Endurance, -min(amount, s.Now.Endurance-1))
	}
}

// Spare leaves the hero with 1 Endurance, where the book says that a defeat is not death (rule 3).
func (s *Sheet) Spare(sc *scene.Scene) {
	s.Apply(sc, scene.PoolChange{Box: Endurance, Spares: true})
	sc.SayAbout(scene.Bad, Endurance, "You are spared, with 1 Endurance.")
}

// spendMagic pays for one Magic die if the reader asked for one and can pay (rule 11). It reports if it did.
func (s *Sheet) spendMagic(sc *scene.Scene, spend bool) bool {
	if !spend || !s.HasMagic() {
		return false
	}
	s.Now.Magic--
	notePool(sc, scene.PoolChange{Box: Magic, Delta: -1})
	sc.SayAbout(scene.Neutral, Magic, "You spend 1 Magic.")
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
func (s *Sheet) Rest(sc *scene.Scene, r Rest) {
	sc.Say(scene.Neutral, "You rest.")
	s.restore(sc, Endurance, r.Endurance)
	s.restore(sc, Magic, r.Magic)
	for i, c := range s.Party.All() {
		gain := min(r.Endurance, c.MaxEndurance-c.Endurance)
		if c.Alive() && gain > 0 {
			c.Endurance += gain
			s.Party = s.Party.With(i, c)
			sc.SayAbout(scene.Good, PartyBox, "%s regains %d Endurance.", c.Name, gain)
		}
	}
	if r.Time != 0 {
		s.Change(sc, Time, r.Time)
	}
}

// restore gives a rest's amount to a pool, and says nothing of one that is full. A quiet scene gets the change even
// then, because a search applies it to pools of other sizes.
func (s *Sheet) restore(sc *scene.Scene, box Box, amount int) {
	full := *s.Now.At(box) >= *s.Max.At(box)
	if amount != 0 && (sc.Quiet || !full) {
		s.Change(sc, box, amount)
	}
}
