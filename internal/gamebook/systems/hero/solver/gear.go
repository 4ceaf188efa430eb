package solver

import (
	"math"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An outfit is a way to wear a pack, with the last change of gear on a shortest way to it.
type outfit struct {
	pack       tactics.Pack
	from, item int
}

// outfits lists every way that the engine lets a hero wear their pack, starting with the present one.
func outfits(s rules.Sheet, may func(rules.Item) bool) []outfit {
	list, quiet := []outfit{{pack: s.Pack}}, &scene.Scene{Quiet: true}
	for i := 0; i < len(list); i++ {
		for item, c := range list[i].pack.All() {
			if s.Pack = list[i].pack; s.CanEquip(item) && may(c.Item) {
				if s.Equip(quiet, item); !slices.ContainsFunc(list, func(o outfit) bool { return o.pack == s.Pack }) {
					list = append(list, outfit{s.Pack, i, item})
				}
			}
		}
	}
	return list
}

func anything(rules.Item) bool { return true }

// wardrobe gives the outfits in which a hero can take up a fight.
func (e *explorer) wardrobe(s rules.Sheet, f *rules.Fight) []outfit {
	if f.Begun() {
		return []outfit{{pack: s.Pack}}
	}
	return remember(e.wardrobes, s, func() []outfit { return outfits(s, anything) })
}

type checkWith struct {
	scores immutable.List[rules.Box]
	pack   tactics.Pack
}

// gearFor gives one outfit for each total that gear can add to a check. Failing may be the best way on.
func (e *explorer) gearFor(check rules.Check, s *rules.Sheet) []tactics.Pack {
	return remember(e.checkGear, checkWith{check.Scores, s.Pack}, func() (packs []tactics.Pack) {
		seen, worn := map[int]bool{}, *s
		for _, o := range outfits(*s, anything) {
			if worn.Pack = o.pack; !seen[check.Terms(&worn).Total()] {
				seen[check.Terms(&worn).Total()], packs = true, append(packs, o.pack)
			}
		}
		return packs
	})
}

// forFight keeps of a sheet only what a fight reads, so that heroes who fight alike share a graph.
func forFight(s *rules.Sheet, e *rules.Encounter, honorCounts bool) rules.Sheet {
	fighter := s.ForFight()
	fighter.Now.Endurance = 1
	fighter.Now.Magic = min(2, s.Max.Magic)
	if honorCounts && e.Escape > 0 {
		fighter.Honor = s.Honor
	}
	return fighter
}

// inHand keeps the items that bear on a fight. Spares are kept if the hero may change to them when the shooting ends.
func inHand(pack tactics.Pack, spares bool) tactics.Pack {
	return immutable.ListOf(slices.DeleteFunc(pack.Slice(), func(c rules.Carried) bool {
		return !c.InUse && !spares || !c.BearsOnFights()
	})...)
}

// strongest gives the outfits that fight differently, and first those that no other is at least as good as in every way.
func (e *explorer) strongest(f *rules.Fight, s rules.Sheet, all []outfit) (packs []tactics.Pack, undominated int) {
	var fighters []rules.Fighter
	var merits [][]float64
	for _, o := range all {
		s.Pack = o.pack
		if fighter := f.Hero(&s); !slices.Contains(fighters, fighter) {
			fighters, packs, merits = append(fighters, fighter), append(packs, o.pack), append(merits, e.merits(f, &s))
		}
	}
	outdoes := func(a, b int) bool {
		for i, merit := range merits[a] {
			if merit < merits[b][i]-1e-14 {
				return false
			}
		}
		return fighters[a].Shoots == fighters[b].Shoots
	}
	var best, rest []tactics.Pack
	for i, pack := range packs {
		outdone := false
		for j := range packs {
			outdone = outdone || outdoes(j, i) && (j < i || !outdoes(i, j))
		}
		if outdone {
			rest = append(rest, pack)
		} else {
			best = append(best, pack)
		}
	}
	return append(best, rest...), len(best)
}

// mostCounted is the damage from which outfits are compared by their scores.
const mostCounted = 24

// merits lists numbers of which more is never worse in a fight: the hero's scores of attack and escape, and for each blow
// that they can meet, the chance that it does no more than each damage.
func (e *explorer) merits(f *rules.Fight, s *rules.Sheet) []float64 {
	fighter := f.Hero(s)
	merits := []float64{float64(fighter.Dexterity), float64(fighter.Power), float64(fighter.ShotPower)}
	if f.Escape > 0 { // a higher Evasion leaves more companions behind
		merits = append(merits, float64(fighter.Evasion), -float64(fighter.Evasion*s.Party.Len()))
	}
	for _, blow := range f.Threats(s) {
		var atMost [mostCounted]float64
		for _, odds := range blow.Damage(&e.damage) {
			for damage := odds.Result; damage < mostCounted; damage++ {
				atMost[damage] += odds.Chance
			}
		}
		beyond := []float64{float64(fighter.Evasion - fighter.Armor), float64(fighter.Armor + fighter.MagicArmor)}
		if atMost[mostCounted-1] > 1-1e-12 {
			beyond = []float64{math.Inf(1), math.Inf(1)}
		}
		merits = slices.Concat(merits, atMost[:], beyond)
	}
	return merits
}
