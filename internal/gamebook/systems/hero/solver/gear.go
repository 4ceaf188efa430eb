package solver

import (
	"math"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file picks the outfits that are worth trying. An outfit is a pack with some of its gear in use. Changing gear is
// free, so it is no step of the graph, but part of the choice of how to take a check or a fight.
//
// For a check, one outfit is tried for each total. For a fight, the outfits are ranked by dominance: one dominates
// another if it is at least as good in every way. value_fight.go says when the dominated ones are tried too.

// A gearCache holds the outfits that have been listed.
type gearCache struct {
	forChecks map[checkKey][]tactics.Pack
	forFights map[rules.Sheet][]outfit
	damage    scene.Chance // works out the odds of blows
}

type checkKey struct {
	scores immutable.List[rules.Box]
	pack   tactics.Pack
}

func newGearCache() gearCache {
	return gearCache{
		forChecks: map[checkKey][]tactics.Pack{},
		forFights: map[rules.Sheet][]outfit{},
	}
}

// An outfit is an entry of the list that [listOutfits] gives, with the last change on a shortest way to it.
type outfit struct {
	pack   tactics.Pack
	parent int // the outfit before that change
	item   int // the one that is equipped by it
}

// listOutfits lists every way that the engine lets a hero wear their pack, by changing only the items allowed. It
// searches breadth first from the present outfit, which comes first.
func listOutfits(s rules.Sheet, allowed func(rules.Item) bool) []outfit {
	outfits := []outfit{{pack: s.Pack}}
	quiet := &scene.Scene{Quiet: true}
	for i := 0; i < len(outfits); i++ {
		for item, carried := range outfits[i].pack.All() {
			s.Pack = outfits[i].pack
			if !s.CanEquip(item) || !allowed(carried.Item) {
				continue
			}
			s.Equip(quiet, item)
			if !slices.ContainsFunc(outfits, func(o outfit) bool { return o.pack == s.Pack }) {
				outfits = append(outfits, outfit{pack: s.Pack, parent: i, item: item})
			}
		}
	}
	return outfits
}

func anyItem(rules.Item) bool { return true }

// outfitsForCheck gives one outfit for each total that gear can add to a check. Failing may be the best way on.
func (c *gearCache) outfitsForCheck(check rules.Check, s *rules.Sheet) []tactics.Pack {
	return cached(c.forChecks, checkKey{check.Scores, s.Pack}, func() (packs []tactics.Pack) {
		seen := map[int]bool{}
		dressed := *s
		for _, o := range listOutfits(*s, anyItem) {
			dressed.Pack = o.pack
			if total := check.Terms(&dressed).Total(); !seen[total] {
				seen[total] = true
				packs = append(packs, o.pack)
			}
		}
		return packs
	})
}

// outfitsForFight gives the outfits in which a hero can take up a fight.
func (c *gearCache) outfitsForFight(f *rules.Fight, s rules.Sheet) []outfit {
	if f.Begun() {
		return []outfit{{pack: s.Pack}}
	}
	return cached(c.forFights, s, func() []outfit { return listOutfits(s, anyItem) })
}

// loadouts gives the outfits that a hero can change to when the shooting ends.
func (c *gearCache) loadouts(f *rules.Fight, s *rules.Sheet, withDominated bool) []tactics.Pack {
	rearming := rules.Fight{Stage: rules.HeroTurn, Rearming: true}
	packs, undominated := c.rankOutfits(f, *s, listOutfits(*s, rearming.AllowsChanging))
	if withDominated {
		return packs
	}
	return packs[:undominated]
}

// fightItems keeps the items that bear on a fight. Those not in use are kept only if the hero may change to them.
func fightItems(pack tactics.Pack, mayRearm bool) tactics.Pack {
	items := slices.DeleteFunc(pack.Slice(), func(item rules.Carried) bool {
		usable := item.InUse || mayRearm
		return !usable || !item.BearsOnFights()
	})
	return immutable.ListOf(items...)
}

// A ratedOutfit is an outfit with what it makes of the hero in one fight.
type ratedOutfit struct {
	pack    tactics.Pack
	fighter rules.Fighter
	ratings []float64
}

// rankOutfits gives the outfits that fight differently, the undominated ones first, and the number of those.
func (c *gearCache) rankOutfits(f *rules.Fight, s rules.Sheet, all []outfit) (packs []tactics.Pack, undominated int) {
	var rated []ratedOutfit
	for _, o := range all {
		s.Pack = o.pack
		fighter := f.Hero(&s)
		if !slices.ContainsFunc(rated, func(r ratedOutfit) bool { return r.fighter == fighter }) {
			rated = append(rated, ratedOutfit{pack: o.pack, fighter: fighter, ratings: c.ratings(f, &s)})
		}
	}
	var best, rest []tactics.Pack
	for i, r := range rated {
		if isDominated(rated, i) {
			rest = append(rest, r.pack)
		} else {
			best = append(best, r.pack)
		}
	}
	return append(best, rest...), len(best)
}

// isDominated reports if another outfit is better than the one at i, or is as good and comes earlier.
func isDominated(rated []ratedOutfit, i int) bool {
	for j := range rated {
		if rated[j].isAsGoodAs(&rated[i]) && (j < i || !rated[i].isAsGoodAs(&rated[j])) {
			return true
		}
	}
	return false
}

// isAsGoodAs reports if an outfit is at least as good as another in every way.
func (r *ratedOutfit) isAsGoodAs(other *ratedOutfit) bool {
	const tolerance = 1e-14
	for i, rating := range r.ratings {
		if rating < other.ratings[i]-tolerance {
			return false
		}
	}
	return r.fighter.Shoots == other.fighter.Shoots
}

// ratings lists numbers of which more is never worse in a fight: the hero's scores of attack and escape, and their
// defence against each blow that they can meet.
func (c *gearCache) ratings(f *rules.Fight, s *rules.Sheet) []float64 {
	fighter := f.Hero(s)
	ratings := []float64{float64(fighter.Dexterity), float64(fighter.Power), float64(fighter.ShotPower)}
	if f.Escape > 0 { // a higher Evasion leaves more companions behind
		ratings = append(ratings, float64(fighter.Evasion), -float64(fighter.Evasion*s.Party.Len()))
	}
	for _, blow := range f.Threats(s) {
		ratings = append(ratings, c.defenceRatings(fighter, blow)...)
	}
	return ratings
}

// maxRatedDamage is the damage from which outfits are compared by their scores, and not by its odds.
const maxRatedDamage = 24

// defenceRatings gives, for each damage, the chance that a blow does no more. Two more ratings stand for all greater
// damage: the fighter's scores of defence, or infinity if the blow never does so much.
func (c *gearCache) defenceRatings(fighter rules.Fighter, blow rules.Blow) []float64 {
	atMost := make([]float64, maxRatedDamage, maxRatedDamage+2)
	for _, odds := range blow.Damage(&c.damage) {
		for damage := odds.Result; damage < maxRatedDamage; damage++ {
			atMost[damage] += odds.Chance
		}
	}
	if atMost[maxRatedDamage-1] > 1-1e-12 {
		return append(atMost, math.Inf(1), math.Inf(1))
	}
	return append(atMost, float64(fighter.Evasion-fighter.Armor), float64(fighter.Armor+fighter.MagicArmor))
}
