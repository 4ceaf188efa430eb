package solve

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/tactics"
)

// An outfit is a way to wear a pack, with the last change of gear on a shortest way to it.
type outfit struct {
	pack       tactics.Pack
	from, item int
}

// outfits lists every way that the engine lets a hero wear their pack, starting with the present one.
func outfits(s hero.Sheet, may func(hero.Item) bool) []outfit {
	list, quiet := []outfit{{pack: s.Pack}}, &hero.Scene{Quiet: true}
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

func anything(hero.Item) bool { return true }

type checkWith struct {
	scores hero.List[hero.Box]
	pack   tactics.Pack
}

// gearFor gives one outfit for each total that gear can add to a check. Failing may be the best way on.
func (e *explorer) gearFor(check hero.Check, s *hero.Sheet) []tactics.Pack {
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
func forFight(s hero.Sheet, e *hero.Encounter, honorCounts bool) hero.Sheet {
	fighter := hero.Sheet{Now: s.Now, Party: s.Party, Pack: s.Pack}
	fighter.Now.Endurance, fighter.Now.Magic, fighter.Now.Charm = 1, min(2, s.Max.Magic), 0
	for _, origin := range []hero.Origin{hero.Troubadour, hero.Dwarf} {
		if s.Is(origin) {
			fighter.Codes = fighter.Codes.With(origin.Code)
		}
	}
	if honorCounts && e.Escape > 0 {
		fighter.Honor = s.Honor
	}
	return fighter
}

// inHand keeps the items that bear on a fight. Spares are kept if the hero may change to them when the shooting ends.
func inHand(pack tactics.Pack, spares bool) tactics.Pack {
	return hero.ListOf(slices.DeleteFunc(pack.Slice(), func(c hero.Carried) bool {
		c.Bonus.Charm = 0
		return !c.InUse && !spares || c.Kind != hero.Weapon && c.Kind != hero.Ranged && c.Bonus == hero.Scores{}
	})...)
}

// strongest gives the outfits that fight differently, and first those that no other is at least as good as in every way.
func strongest(s hero.Sheet, all []outfit, escapes bool) (packs []tactics.Pack, undominated int) {
	var fighters []hero.Fighter
	for _, o := range all {
		s.Pack = o.pack
		if f := (&hero.Fight{}).Hero(&s); !slices.Contains(fighters, f) {
			fighters, packs = append(fighters, f), append(packs, o.pack)
		}
	}
	var best, rest []tactics.Pack
	for i, f := range fighters {
		if slices.ContainsFunc(fighters, func(other hero.Fighter) bool { return outdoes(other, f, escapes) && !outdoes(f, other, escapes) }) {
			rest = append(rest, packs[i])
		} else {
			best = append(best, packs[i])
		}
	}
	return append(best, rest...), len(best)
}

func outdoes(a, b hero.Fighter, escapes bool) bool {
	return a.Shoots == b.Shoots && a.ShotPower >= b.ShotPower && a.Dexterity >= b.Dexterity && a.Power >= b.Power &&
		a.Evasion-a.Armor >= b.Evasion-b.Armor && a.Armor+a.MagicArmor >= b.Armor+b.MagicArmor && (!escapes || a.Evasion == b.Evasion)
}
