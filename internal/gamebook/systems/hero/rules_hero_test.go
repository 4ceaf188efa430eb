package hero_test

import (
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestRule01_ScoresNeverPassTheirMaximumAndOnlyMagicStopsAtZero(t *testing.T) {
	r := open(t, "elf thief", "@gain 5 charm;@lose 9 power;@lose 4 magic;@gain 2 armor")
	equal(t, r.sheet().Now, rules.Scores{Dexterity: 6, Power: -6, Evasion: 5, Charm: 3, Endurance: 6})
}

func TestRule02_AChangeOfMaximumMovesTheScoreAndCanKill(t *testing.T) {
	r := open(t, "human thief", "@lose 2 endurance;@take Belt;- [On](#2) @lose 4 endurance")
	equal(t, r.sheet().Now.Endurance, 7)
	equal(t, r.sheet().Max.Endurance, 9)
	r.do(link(0)).do(r.on(hero.Drop, "Belt"))
	equal(t, r.Outcome(), play.Death)
}

func TestRule03_AtZeroEnduranceTheHeroIsDeadAtOnceUnlessTheBookSaysOtherwise(t *testing.T) {
	r := open(t, "human thief", "@lose 6 endurance;@gain 6 endurance;@ending victory")
	equal(t, r.Outcome(), play.Death)
	equal(t, r.Moves(), nil)

	equal(t, open(t, "human thief", "@lose 60 endurance, nonlethal").sheet().Now.Endurance, 1)

	r = open(t, "human thief", "@fight Wolf, surprised;- win: [On](#2);- lose: [Wake](#3)")
	r.do(begin).do(wait, 6, 1, 6, 1)
	equal(t, r.sheet().Now.Endurance, 1)
	equal(t, r.Moves()[0], link(1))
}

func TestRule04_ThereAreThreeWaysToStart(t *testing.T) {
	quick := open(t, "human wizard", "").sheet()
	equal(t, quick.Max, rules.Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3, Endurance: 6, Magic: 6})
	equal(t, quick.Read(rules.Coins), 10)
	equal(t, quick.Honor.Value, 0)
	equal(t, quick.Infamy.Value, 0)
	equal(t, quick.Time, 0)

	rolled := open(t, "human wizard rolled", "", 1, 2, 5, 6, 2, 3, 4, 5).sheet()
	equal(t, rolled.Max, rules.Scores{Dexterity: 1, Power: 2, Evasion: 5, Charm: 6, Endurance: 9, Magic: 6})

	recipe, err := rules.ParseRecipe("human wizard points")
	must(t, err)
	recipe.Points = rules.Scores{Dexterity: 12}
	sheet, err := recipe.Make(&scene.Scene{Dice: &reader{t: t, dice: []int{3, 3}}})
	must(t, err)
	equal(t, sheet.Max, rules.Scores{Dexterity: 12, Endurance: 6, Magic: 6})
	recipe.Points.Power = 1
	if _, err := recipe.Make(&scene.Scene{}); err == nil {
		t.Error("13 points were shared")
	}
}

func TestRule05_SexIsACode(t *testing.T) {
	equal(t, open(t, "elf thief", "").sheet().Codes.Names(), []string{"A2", "AA", "B2"})
	equal(t, open(t, "female elf thief", "").sheet().Codes.Names(), []string{"A2", "AB", "B2"})
}

func TestRule06_RaceAndClassRaiseScoresAndGiveGear(t *testing.T) {
	for _, c := range []struct {
		who    string
		scores rules.Scores
		codes  []string
		gear   []string
	}{
		{
			who:    "human adventurer",
			scores: rules.Scores{Dexterity: 4, Power: 4, Evasion: 4, Charm: 4, Endurance: 6},
			codes:  []string{"A1", "AA", "B1"},
			gear:   []string{"Sword"},
		},
		{
			who:    "elf thief",
			scores: rules.Scores{Dexterity: 6, Power: 3, Evasion: 5, Charm: 3, Endurance: 6, Magic: 1},
			codes:  []string{"A2", "AA", "B2"},
			gear:   []string{"Dagger", "Tool Kit"},
		},
		{
			who:    "elf troubadour string",
			scores: rules.Scores{Dexterity: 4, Power: 3, Evasion: 3, Charm: 6, Endurance: 6, Magic: 2},
			codes:  []string{"A3", "AA", "B2", "I2"},
			gear:   []string{"Short Sword", "Musical Instrument"},
		},
		{
			who:    "human knight",
			scores: rules.Scores{Dexterity: 5, Power: 3, Evasion: 3, Charm: 5, Endurance: 6},
			codes:  []string{"A4", "AA", "B1"},
			gear:   []string{"Sword", "Signet Ring"},
		},
		{
			who:    "dwarf barbarian",
			scores: rules.Scores{Dexterity: 3, Power: 5, Evasion: 3, Charm: 3, Endurance: 10},
			codes:  []string{"A5", "AA", "B3"},
			gear:   []string{"Worn Axe", "Dwarven Armor"},
		},
		{
			who:    "human wizard",
			scores: rules.Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3, Endurance: 6, Magic: 6},
			codes:  []string{"A6", "AA", "B1"},
			gear:   []string{"Sturdy Staff"},
		},
	} {
		t.Run(c.who, func(t *testing.T) {
			s := open(t, c.who, "").sheet()
			var gear []string
			for _, item := range s.Pack.All() {
				gear = append(gear, item.Name)
			}
			equal(t, s.Now, c.scores)
			equal(t, s.Max, c.scores)
			equal(t, s.Codes.Names(), c.codes)
			equal(t, gear, c.gear)
		})
	}
}

func TestRule07_OnlyDwarvesWearDwarvenArmorAndTheyWearNoOther(t *testing.T) {
	dwarf := open(t, "dwarf knight", "@take Mail;@take Buckler")
	equal(t, dwarf.inUse(), []string{"Axe", "Buckler", "Dwarven Armor"})
	equal(t, dwarf.can(dwarf.on(hero.Equip, "Mail")), false)
	human := open(t, "human knight", "@take Dwarven Armor")
	equal(t, human.inUse(), []string{"Sword"})
	equal(t, human.can(human.on(hero.Equip, "Dwarven Armor")), false)
}

func TestRule08_StartingWeaponsGiveNoBonusUnlessTheBookRedefinesThem(t *testing.T) {
	r := open(t, "human thief", "@take Club")
	equal(t, r.inUse(), []string{"Club", "Dagger"})
	equal(t, r.sheet().MeleeScores().Power, 4)

	b, err := systems.All.Parse("", []byte("---\ntitle: T\nitems: {Sword: {power: 2}}\n---\n## 1"))
	must(t, err)
	g, err := play.Start(&scene.Scene{}, b, play.RulesOf(b).Presets().Recipes[0])
	must(t, err)
	equal(t, hero.StateOf(g).Hero.MeleeScores().Power, 6)
}

func TestRule09_TheFirstSectionMayDependOnRace(t *testing.T) {
	for who, want := range map[string]string{"human thief": "1", "elf thief": "2", "dwarf thief": "3"} {
		equal(t, open(t, who, "start: {B1: 1, B2: 2, B3: 3}---").Section, want)
	}
}

func TestRule10_ACheckIsGradedByItsMargin(t *testing.T) {
	const text = "@check Power + Charm 14, +1 if Thief, +5 if Elf;" +
		"- great: [A](#2);- success: [B](#2);- fail: [C](#3)"
	for die, want := range map[int]book.Result{2: "fail", 3: "moderate", 5: "moderate", 6: "great"} {
		r := open(t, "human thief", text).do(roll, 3, die)
		equal(t, r.Result, want)
	}
	r := open(t, "human thief", text).do(roll, 3, 3)
	equal(t, r.Ways(), []play.Move{link(1)})
	r.tells("Power + Charm: 3 + 3 + Power 3 + Charm 3 + bonus 1 = 13 against 14")
}

func TestRule11_OneMagicPointAddsOneDie(t *testing.T) {
	r := open(t, "elf thief", "@check Charm 11;- [Again](#1)").do(magic(roll), 2, 2, 6)
	equal(t, r.Result, "great")
	r.do(link(0))
	equal(t, r.Ways(), []play.Move{roll})

	r = open(t, "elf thief", "@recruit Mira;@fight Wolf, surprised").do(begin).do(wait, 1)
	equal(t, r.Ways(), []play.Move{defend, magic(defend)})
}

func TestRule12_TheMagicDieCountsTwiceAndDoesNotEncumber(t *testing.T) {
	r := open(t, "human wizard", "@fight Archer, confined").do(begin).do(magic(attack), 4, 1, 4, 1, 6)
	r.tells("Hit: 1 + Magic 4 + Dexterity 3 = 8 against 4 + Evasion 4 = 8")
	r.tells("Damage: 1 + Magic 4 + Power 3 = 8 against 6")
	r.do(wait).do(magic(defend), 2, 6, 1, 6, 1)
	r.tells("against 1 + Magic 2 + Evasion 3 = 6", "Damage: 6 + Power 1 = 7 against 1 + Magic 2 = 3")
	equal(t, r.sheet().Now.Endurance, 2)
	equal(t, r.sheet().Now.Magic, 4)
}

func TestRule13_SpecialPowersNeedMagic(t *testing.T) {
	const text = "- [Fly](#2) @special"
	equal(t, open(t, "human thief", text).Ways(), nil)

	r := open(t, "elf thief", text).do(link(0))
	equal(t, r.sheet().Now.Magic, 1)
}

func TestRule14_OverTenItemsTheReaderPicksWhatToLose(t *testing.T) {
	r := open(t, "human knight", strings.Repeat("@take Rope;", 9)+"@take Torc;- [On](#2) @take Draught")
	r.do(link(0))
	equal(t, r.Ways(), nil)
	r.do(r.on(hero.Drop, "Torc"))
	equal(t, r.Ways(), nil)
	r.do(r.on(hero.Drop, "Rope"))
	equal(t, r.Ways(), []play.Move{link(0)})
}

func TestRule15_TwoHandsOneSuitAndOnlyGearInUseCounts(t *testing.T) {
	r := open(t, "human thief", "@take Dirk;@take Sabre;@take Club;@take Buckler;@take Maul;"+
		"@take Mail;@take Warded Coat;@take Torc;@fight Wolf, surprised")
	equal(t, r.inUse(), []string{"Dirk", "Sabre", "Mail"})
	equal(t, r.sheet().MeleeScores(),
		rules.Scores{Dexterity: 6, Power: 5, Evasion: 5, Charm: 5, Endurance: 6, Armor: 2})
	equal(t, r.sheet().Scores(),
		rules.Scores{Dexterity: 5, Power: 3, Evasion: 5, Charm: 5, Endurance: 6, Armor: 2})

	r.do(r.on(hero.Equip, "Club"))
	equal(t, r.inUse(), []string{"Club", "Dirk", "Mail"})

	r.do(r.on(hero.Equip, "Maul"))
	r.do(r.on(hero.Equip, "Warded Coat"))
	equal(t, r.inUse(), []string{"Maul", "Warded Coat"})

	r.do(r.on(hero.Equip, "Maul"))
	r.do(r.on(hero.Equip, "Buckler"))
	equal(t, r.inUse(), []string{"Buckler", "Warded Coat"})

	r.do(begin)
	equal(t, r.Chores(), nil)
}

func TestRule16_APotionIsDrunkOnlyOutsideAFight(t *testing.T) {
	r := open(t, "human thief", "@take Draught;@take Draught;@lose 4 endurance;@fight Wolf")
	r.do(r.on(play.Use, "Draught"))
	equal(t, r.sheet().Now.Endurance, 5)
	r.do(begin)
	equal(t, r.can(r.on(play.Use, "Draught")), false)
	equal(t, r.sheet().Load(), 3)
}

func TestRule17_AnItemResellsOnlyAtAKnownPrice(t *testing.T) {
	r := open(t, "human knight", "@sells Sabre for 3 coins;@sells Pelt for 2 coins;@buys anything;"+
		"- [Hunt](#1) @loot Sabre")
	r.do(play.Move{Verb: hero.Buy}).do(play.Move{Verb: hero.Buy, Index: 1})
	equal(t, r.can(r.on(hero.Sell, "Sabre")), false)
	r.do(r.on(hero.Sell, "Pelt"))
	equal(t, r.sheet().Read(rules.Coins), 7)
	r.do(link(0)).do(r.on(hero.Sell, "Sabre"))
	equal(t, r.sheet().Read(rules.Coins), 15)
}

func TestRule18_GoldGetsNoChangeButCoversTheSamePerson(t *testing.T) {
	const text = "@gain 2 gold;" +
		"- [A](#2) @pay 5 copper;" +
		"- [B](#2) @pay 104 coins;" +
		"- [C](#2) @pay 11 coins to Ann;" +
		"- [D](#2) @pay 211 coins;" +
		"## 2;" +
		"- [Again](#2) @pay 50 coins to Ann;" +
		"- [Wait](#2)"
	type purse struct{ Gold, Copper int }
	purseOf := func(r *reader) purse { return purse{r.sheet().Purse.Gold, r.sheet().Read(rules.Copper)} }

	r := open(t, "elf thief", text)
	equal(t, r.can(link(3)), false)
	r.do(link(0))
	equal(t, purseOf(r), purse{Gold: 2, Copper: 95})

	r = open(t, "elf thief", text).do(link(1))
	equal(t, purseOf(r), purse{Gold: 1, Copper: 60})

	// One Gold Coin covers two payments to Ann, but not a third.
	r = open(t, "elf thief", text).do(link(2)).do(link(0))
	equal(t, purseOf(r), purse{Gold: 1, Copper: 100})
	r.do(link(0))
	equal(t, purseOf(r), purse{Gold: 0, Copper: 100})

	// Nor does it cover the second after a step in which she is not paid.
	r = open(t, "elf thief", text).do(link(2)).do(link(1)).do(link(0))
	equal(t, purseOf(r), purse{Gold: 0, Copper: 100})
}

func TestRule19_HonorAndInfamyAreSeparateBars(t *testing.T) {
	r := open(t, "elf thief", "infamy: [0, 3]---@lose 15 honor;@gain 5 infamy")
	equal(t, r.sheet().Honor.Value, -10)
	equal(t, r.sheet().Infamy.Value, 3)
}

func TestRule20_LaterSectionsTestCodes(t *testing.T) {
	r := open(t, "elf thief", "@note K1;@note K2;@erase K2;- [On](#2);"+
		"## 2;- [A](#3) @if K2;- [B](#3) @if K1 and not K2")
	r.do(link(0))
	equal(t, r.Ways(), []play.Move{link(1)})
	equal(t, r.Needs(r.Here().Links[0]), "Needs something that you have not learned or done")
}

func TestRule21_TwoNumbersCanBeRemembered(t *testing.T) {
	const text = "- [A](#memorized);- [B](#recalled);- [Learn](#1) @memorize 1 @memorize 2 @recall 3"
	equal(t, open(t, "elf thief", text).Ways(), []play.Move{link(2)})

	r := open(t, "elf thief", text).do(link(2)).do(link(0))
	equal(t, r.Section, "2")

	r = open(t, "elf thief", text).do(link(2)).do(link(1))
	equal(t, r.Section, "3")
}

func TestRule22_ARestRestoresAndTakesTime(t *testing.T) {
	r := open(t, "human wizard", "@lose 5 endurance;@lose 3 magic;@rest;- [Sleep](#2) @rest 9 endurance, 0 time")
	equal(t, r.sheet().Now.Endurance, 3)
	equal(t, r.sheet().Now.Magic, 4)
	equal(t, r.sheet().Time, 1)

	r.do(link(0))
	equal(t, r.sheet().Now.Endurance, 6)
	equal(t, r.sheet().Now.Magic, 5)
	equal(t, r.sheet().Time, 1)
}

func TestRule23_FindsAndWonFightsCountOnce(t *testing.T) {
	const text = "@take Rope;@gain 1 coins;@gain 1 time;@lose 1 charm;@fight Wolf, escape 2;" +
		"- win: [Again](#1) @gain 1 honor;- flee: [Again](#1)"
	win := func(r *reader) { r.do(begin).do(attack, 6, 1, 6, 1) }
	type totals struct{ Items, Coins, Time, Charm, Honor int }
	totalsOf := func(r *reader) totals {
		s := r.sheet()
		return totals{s.Load(), s.Read(rules.Coins), s.Time, s.Now.Charm, s.Honor.Value}
	}

	r := open(t, "human knight", text)
	win(r)
	r.do(link(0)).do(link(0))
	equal(t, totalsOf(r), totals{Items: 3, Coins: 16, Time: 3, Charm: 2, Honor: 2})

	r = open(t, "human knight", "@recurring;"+text)
	win(r)
	r.do(link(0))
	win(r)
	equal(t, totalsOf(r), totals{Items: 5, Coins: 22, Time: 2, Charm: 3, Honor: 1})

	r = open(t, "human knight", "@once;"+text)
	win(r)
	r.do(link(0)).do(link(0))
	equal(t, totalsOf(r), totals{Items: 3, Coins: 16, Time: 1, Charm: 4, Honor: 1})

	fled := open(t, "human knight", text).do(begin)
	fled.do(attack, 6, 1, 1, 3).do(wait, 1, 6).do(escape, 1, 1).do(link(1))
	equal(t, fled.state().Fight.Foes.At(0).Endurance, 4)

	once := open(t, "human knight", "@check Charm 10 @once;- fail: [Again](#1)").do(roll, 1, 1).do(link(0))
	equal(t, once.Ways(), []play.Move{link(0)})
}
