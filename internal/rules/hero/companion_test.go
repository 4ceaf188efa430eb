package hero

import (
	"testing"

	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// setEndurance changes that of the first companion.
func (x *script) setEndurance(endurance int) {
	c := x.sheet.Party.At(0)
	c.Endurance = endurance
	x.sheet.Update(x.dice(), 0, c)
}

func TestRule37_FourCompanionsAtMostUnlessForced(t *testing.T) {
	x := newScript(t, "human adventurer")
	for _, name := range []string{"Ann", "Bob", "Cy", "Di"} {
		equal(t, x.sheet.Recruit(x.sc, friend(name), false), true)
	}
	equal(t, x.sheet.Recruit(x.dice(), friend("Ed"), false), false)
	x.said("You have no room in your company for Ed.")
	equal(t, x.sheet.Recruit(x.sc, friend("Ed"), true), true)
	equal(t, x.sheet.Recruit(x.sc, friend("ed"), true), false) // he is there already
}

func TestRule38_ADeadCompanionChangesCodeAndKeepsTheirPlace(t *testing.T) {
	x := newScript(t, "human adventurer")
	ann := friend("Ann")
	ann.Code = "C7"
	x.recruit(ann, friend("Bob"), friend("Cy"), friend("Di"))
	equal(t, x.sheet.Codes.Names(), []string{"A1", "AA", "B1", "C7"})
	x.setEndurance(-3)
	x.said("Ann dies.")
	equal(t, x.sheet.Codes.Names(), []string{"A1", "AA", "B1", "D7"})
	equal(t, x.sheet.Recruit(x.sc, friend("Ed"), false), false)

	x.setEndurance(1)
	equal(t, x.sheet.Codes.Names(), []string{"A1", "AA", "B1", "C7"})
	x.sheet.Part(x.sc, 0)
	equal(t, x.sheet.Codes.Names(), []string{"A1", "AA", "B1"})
	equal(t, x.sheet.Companion("Bob"), 0)
}

func TestRule39_LivingCompanionsRestWithTheHero(t *testing.T) {
	for before, after := range map[int]int{0: 0, 1: 3, 7: 8, 8: 8} {
		x := newScript(t, "human adventurer")
		x.recruit(friend("Ann"))
		x.setEndurance(before)
		x.sheet.Rest(x.sc, DefaultRest)
		equal(t, x.sheet.Party.At(0).Endurance, after)
	}
}

func TestRule40_AGiftIsSwappedOnlyForABetterOne(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.recruit(friend("Ann"))
	x.take(knife, saber, mail)
	x.sheet.Give(x.sc, x.sheet.Find("Knife"), 0)
	x.sheet.Give(x.sc, x.sheet.Find("Mail"), 0)
	ann := x.sheet.Party.At(0)
	equal(t, ann.Accepts(knife), false)
	equal(t, ann.Accepts(Item{Kind: Weapon, Bonus: Scores{Power: 5, Dexterity: -1}}), false)
	equal(t, ann.Accepts(rope), false)
	equal(t, ann.Accepts(saber), true)
	equal(t, friend("Bob", NonCombatant).Accepts(saber), false)

	x.sheet.Give(x.dice(), x.sheet.Find("Saber"), 0)
	x.said("You give Ann the Saber.", "You take the Knife.")
	equal(t, x.sheet.Party.At(0).Armed().Scores, Scores{Dexterity: 4, Power: 3, Evasion: 4, Endurance: 8, Armor: 2})
}

func TestRule40_ACompanionsGearIsTheirsUntilTheyDie(t *testing.T) {
	x := newScript(t, "human adventurer")
	ann := friend("Ann")
	ann.Gear = immutable.ListOf(rope)
	ann.Gifts = immutable.ListOf(bow)
	x.recruit(ann)
	equal(t, ann.Estate(), nil)
	x.setEndurance(0)
	x.sheet.Inherit(x.dice(), 1, 0)
	x.said("You take the Bow.")
	equal(t, x.sheet.Party.At(0).Estate(), []Item{rope})
}

func TestRule41_TheBookCanTestTheTraitsOfTheLiving(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.recruit(friend("Ann", "Noble"))
	equal(t, x.sheet.With("noble"), true)
	equal(t, x.sheet.With("Ann"), true)
	equal(t, x.sheet.With(Assistant), false)
	x.setEndurance(0)
	equal(t, x.sheet.With("Noble"), false)
}
