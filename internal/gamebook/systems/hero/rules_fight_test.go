package hero_test

import (
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

func TestRule24_HeroesAttackFirstUnlessSurprised(t *testing.T) {
	r := open(t, "human knight", "@fight Wolf").do(begin)
	equal(t, r.Ways(), []play.Move{attack})
	r.do(attack, 1, 6)
	equal(t, r.Ways(), []play.Move{wait})

	r = open(t, "human knight", "@fight Wolf, surprised, escape 9").do(begin)
	equal(t, r.Ways(), []play.Move{wait})
	r.do(wait, 1, 6)
	equal(t, r.Ways(), []play.Move{attack, escape})
}

func TestRule25_ATieHitsAndOnlyPlainArmorEncumbers(t *testing.T) {
	const text = "@take Warded Coat;@fight Wolf, surprised"
	r := open(t, "human knight", text).do(begin).do(wait, 2, 3, 1, 1)
	r.tells("Hit: 2 + Dexterity 3 = 5 against 3 + Evasion 3 - Armor 1 = 5")

	r = open(t, "human knight", text).do(begin).do(wait, 1, 3)
	r.tells("Wolf misses you.")

	r = open(t, "dwarf knight", "@check Evasion 9").do(roll, 4, 4)
	equal(t, r.Result, "great")
}

func TestRule26_DamageIsPowerLessAllArmorAndNeverBelowZero(t *testing.T) {
	r := open(t, "human knight", "@take Warded Coat;@fight 2 Wolf, surprised").do(begin)
	r.do(wait, 6, 1, 5, 2)
	equal(t, r.sheet().Now.Endurance, 4)
	r.do(wait, 6, 1, 1, 6)
	equal(t, r.sheet().Now.Endurance, 4)
}

func TestRule27_BareHandsCostDexterityAndPower(t *testing.T) {
	r := open(t, "human knight", "@drop Sword;@take Buckler;@fight Wolf").do(begin).do(attack, 6, 1, 3, 1)
	r.tells("6 + Dexterity 5 - bare hands 2 = 9", "3 + Power 3 - bare hands 2 = 4")
}

func TestRule28_ARangedPhaseOpensTheFight(t *testing.T) {
	r := open(t, "human knight", "@take Rapier;@take Bow;@recruit Mira;@fight Wolf").do(begin, 5)
	r.do(attack, 6, 1, 1, 5).tells("6 + Dexterity 5 = 11", "1 + Power 5 = 6")
	r.do(attack, 1, 6).tells("close quarters")
	equal(t, r.can(r.on(hero.Equip, "Sword")), true)
	r.do(attack, 1, 6).tells("1 + Dexterity 8 = 9")

	r = open(t, "human knight", "@drop Sword;@take Sling;@fight Wolf").do(begin, 1).do(attack, 6, 1, 1, 5)
	r.tells("1 + Power 4 = 5")

	r = open(t, "human knight", "@fight Archer").do(begin, 2).do(wait).do(wait, 6, 1, 1, 4)
	r.tells("1 + Power 4 = 5", "close quarters")
	for _, option := range []string{"surprised", "confined", "duel"} {
		r := open(t, "human knight", "@fight Archer, "+option).do(begin)
		equal(t, r.state().Fight.AtRange(), false)

		r = open(t, "human knight", "@fight Archer, ranged, "+option).do(begin, 6)
		equal(t, r.state().Fight.Volleys, 3)
	}

	r = open(t, "human knight", "@fight Archer, engage 1").do(begin, 6)
	equal(t, r.state().Fight.Volleys, 1)
}

func TestRule29_WhenAllShootTheFightStaysAtRangeUntilTheHeroClosesIn(t *testing.T) {
	r := open(t, "human knight", "@take Bow;@fight Archer").do(begin, 5)
	for range 3 {
		r.do(attack, 1, 6).do(wait, 1, 6)
	}
	r.do(closeIn).do(wait, 1, 6)
	equal(t, r.Ways(), []play.Move{wait})
	r.do(wait).do(wait, 1, 6)
	equal(t, r.state().Fight.AtRange(), false)
}

func TestRule30_EachTryAtEscapeCostsHonor(t *testing.T) {
	r := open(t, "elf thief", "@recruit Mira;@recruit Tom;@fight Wolf, escape 12;- flee: [Run](#2)").do(begin)
	r.do(escape, 3, 3).tells("3 + 3 + Evasion 5 - slower companions 1 = 10 against 12")
	equal(t, r.Ways(), []play.Move{attack, magic(attack)})
	r.do(attack, 1, 6).do(wait, 1, 6).do(wait, 1, 6).do(wait, 2, 1, 6).do(magic(escape), 3, 3, 1)
	equal(t, r.Result, book.Flee)
	equal(t, r.sheet().Honor.Value, -2)

	r = open(t, "human thief", "@fight Archer, escape 9").do(begin, 4)
	equal(t, r.can(escape), false)
	forced := open(t, "human thief", "@fight Wolf, retreat 1").do(begin).do(attack, 1, 6).do(wait, 1, 6)
	equal(t, forced.Result, book.Flee)
	equal(t, forced.sheet().Honor.Value, 0)
}

func TestRule31_LootComesOnlyFromAWinOverDeadFoes(t *testing.T) {
	won := open(t, "human knight", "@fight Wolf").do(begin).do(attack, 6, 1, 6, 1)
	equal(t, won.Holds(book.Has("Sabre")), true)
	equal(t, won.sheet().Read(rules.Coins), 15)

	yielded := open(t, "human knight", "@fight Wolf, yields 2").do(begin).do(attack, 6, 1, 6, 1)
	equal(t, yielded.Holds(book.Has("Sabre")), false)
	equal(t, yielded.sheet().Read(rules.Coins), 10)

	fled := open(t, "human knight", "@fight Wolf and Rat, escape 2").do(begin)
	fled.do(attack, 6, 1, 6, 1).do(wait, 1, 6).do(escape, 1, 1)
	equal(t, fled.Holds(book.Has("Sabre")), false)
	equal(t, fled.sheet().Read(rules.Coins), 10)
}

func TestRule32_TheHeroPicksATargetAndOtherTargetsAreDrawn(t *testing.T) {
	r := open(t, "human knight", "@recruit Tom;@recruit Mira;@fight 2 Rat and Wolf").do(begin)
	r.do(play.Move{Verb: play.Verb(rules.Attack), Index: 1}, 6, 1, 6, 1).tells("Rat 2 falls.")
	r.do(wait, 2, 1, 6).tells("Tom misses Wolf.")
	r.do(wait, 1, 1, 6).tells("Mira misses Rat 1.")
	r.do(wait, 3, 1, 6).tells("Rat 1 misses Mira.")
	r.do(wait, 1, 1, 6).tells("Wolf misses you.")
	equal(t, r.Ways(), []play.Move{attack, {Verb: play.Verb(rules.Attack), Index: 2}})
}

func TestRule33_AssistantsAndNonCombatantsChangeEveryRollOfTheHero(t *testing.T) {
	const text = "@recruit Piper;@recruit Clerk;@fight Wolf, assistants 9, non-combatants 1, escape 99"
	r := open(t, "human knight", text).do(begin)
	r.do(escape, 1, 1).tells("slower companions 1 + company 2")
	r.do(attack, 1, 1, 1, 6).tells("Dexterity 5 + company 2", "Power 3 + company 2")
	r.do(wait, 6, 1, 1, 1).tells("Evasion 3 + company 2", "against 1 + company 2")
	r = open(t, "human knight", "@fight Wolf, non-combatants 9")
	equal(t, r.state().Fight.Modifier(r.sheet()), -5)
}

func TestRule34_OnAPartyCheckOnlyNonCombatantsCount(t *testing.T) {
	const company = "@recruit Piper;@recruit Clerk;@recruit Cook;"
	r := open(t, "human knight", company+"@check Charm 10, party").do(roll, 1, 1)
	r.tells("Charm 5 - company 2 = 5")

	r = open(t, "human knight", company+"@check Charm 10").do(roll, 1, 1)
	r.tells("Charm 5 = 7")
}

func TestRule35_ATroubadourMayStandAside(t *testing.T) {
	const text = "@recruit Mira;@fight Wolf"
	equal(t, open(t, "human knight", text).can(aside), false)
	equal(t, open(t, "human troubadour", "@recruit Piper;@fight Wolf").can(aside), false)

	r := open(t, "human troubadour", text).do(aside).do(wait)
	r.do(wait, 1, 6).tells("Dexterity 4 + company 1")
	r.do(wait, 1, 6).tells("Wolf misses Mira.")
	r.do(join)
	equal(t, r.Ways(), []play.Move{attack, magic(attack)})

	r = open(t, "human troubadour", text+", surprised").do(aside).do(wait, 6, 1, 6, 1)
	r.tells("Mira dies.", "You join the fight.")

	r = open(t, "human troubadour", "@recruit Tom;"+text).do(aside, 2)
	r.tells("Mira has +1")
}

func TestRule36_AFightThatCanNeverEndIsLost(t *testing.T) {
	r := open(t, "human knight", "@fight Statue, escape 30;- win: [On](#2)").do(begin)
	r.tells("A fight that can never end is lost.")
	equal(t, r.Outcome(), "defeat")

	r = open(t, "human knight", "@fight Statue;- lose: [On](#2)").do(begin)
	equal(t, r.Ways(), []play.Move{link(0)})

	r = open(t, "human knight", "@fight Statue, escape 9").do(begin)
	equal(t, r.state().Fighting(), true)
}

const fullParty = "@recruit Mira;@recruit Tom;@recruit Piper;@recruit Cook;"

func TestRule37_FourCompanionsAtMostUnlessForced(t *testing.T) {
	r := open(t, "human knight", fullParty+"@recruit Clerk;- [Again](#1) @part Tom")
	equal(t, r.sheet().Codes.Has("C3"), false)
	r.do(link(0))
	equal(t, r.sheet().Codes.Has("C3"), true)
	equal(t, open(t, "human knight", fullParty+"@recruit Clerk, forced").sheet().Party.Len(), 5)
}

func TestRule38_ADeadCompanionChangesCodeAndKeepsThePlace(t *testing.T) {
	r := open(t, "human knight", fullParty+"@fight Wolf, surprised;- win: [On](#2) @part Mira @recruit Clerk")
	r.do(begin).do(wait, 2, 6, 1, 6, 1).do(attack, 6, 1, 6, 1).do(link(0))
	equal(t, r.sheet().Codes.Names(), []string{"A4", "AA", "B1", "C2", "D1"})
}

func TestRule39_LivingCompanionsRestWithTheHero(t *testing.T) {
	r := open(t, "human knight", "@recruit Mira;@recruit Tom;@fight 2 Wolf, surprised, escape 2;"+
		"- flee: [On](#2) @rest")
	r.do(begin).do(wait, 2, 6, 1, 2, 1).do(wait, 3, 6, 1, 6, 1).do(escape, 1, 1).do(link(0))
	equal(t, r.sheet().Party.At(0).Endurance, 3)
	equal(t, r.sheet().Party.At(1).Endurance, 0)
}

func TestRule40_AGiftIsSwappedOnlyForBetterAndGearIsInherited(t *testing.T) {
	r := open(t, "human knight", "@recruit Mira;@recruit Clerk;@take Club;@take Sabre;@take Rapier;"+
		"@fight Wolf, surprised, escape 2")
	equal(t, r.can(play.Move{Verb: hero.Give, Index: r.sheet().Find("Club"), Who: 1}), false)
	r.do(r.on(hero.Give, "Club"))
	equal(t, r.can(r.on(hero.Give, "Rapier")), false)
	r.do(r.on(hero.Give, "Sabre"))
	equal(t, r.sheet().Party.At(0).Armed().Power, 5)
	equal(t, r.can(r.on(hero.Give, "Club")), false)
	equal(t, r.can(play.Move{Verb: hero.Inherit}), false)

	r.do(begin).do(wait, 2, 6, 1, 6, 1).do(escape, 1, 1)
	r.do(play.Move{Verb: hero.Inherit}).do(play.Move{Verb: hero.Inherit})
	equal(t, r.Holds(book.All{book.Has("Rope"), book.Has("Sabre")}), true)
}

func TestRule41_TheBookCanTestTraits(t *testing.T) {
	r := open(t, "human knight", "@recruit Clerk;- [A](#2) @if with Assistant;- [B](#2) @if with noble")
	equal(t, r.Ways(), []play.Move{link(1)})
	equal(t, r.Needs(r.Here().Links[0]), "Needs Assistant in your company")
}
