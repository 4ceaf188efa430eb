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
	equal(t, r.state().Hero.Now, rules.Scores{Dexterity: 6, Power: -6, Evasion: 5, Charm: 3, Endurance: 6})
}

func TestRule02_AChangeOfMaximumMovesTheScoreAndCanKill(t *testing.T) {
	r := open(t, "human thief", "@lose 2 endurance;@take Belt;- [On](#2) @lose 4 endurance")
	equal(t, [2]int{r.state().Hero.Now.Endurance, r.state().Hero.Max.Endurance}, [2]int{7, 9})
	r.do(link(0)).do(r.on(hero.Drop, "Belt"))
	equal(t, r.Outcome(), play.Death)
}

func TestRule03_AtZeroEnduranceTheHeroIsDeadAtOnceUnlessTheBookSaysOtherwise(t *testing.T) {
	r := open(t, "human thief", "@lose 6 endurance;@gain 6 endurance;@ending victory")
	equal(t, r.Outcome(), play.Death)
	equal(t, r.Moves(), nil)

	equal(t, open(t, "human thief", "@lose 60 endurance, nonlethal").state().Hero.Now.Endurance, 1)

	r = open(t, "human thief", "@fight Wolf, surprised;- win: [On](#2);- lose: [Wake](#3)").do(begin).do(wait, 6, 1, 6, 1)
	equal(t, r.state().Hero.Now.Endurance, 1)
	equal(t, r.Moves()[0], link(1))
}

func TestRule04_ThereAreThreeWaysToStart(t *testing.T) {
	quick := open(t, "human wizard", "").state().Hero
	equal(t, quick.Max, rules.Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3, Endurance: 6, Magic: 6})
	equal(t, []int{quick.Read(rules.Coins), quick.Honor.Value, quick.Infamy.Value, quick.Time}, []int{10, 0, 0, 0})

	rolled := open(t, "human wizard rolled", "", 1, 2, 5, 6, 2, 3, 4, 5).state().Hero
	equal(t, rolled.Max, rules.Scores{Dexterity: 1, Power: 2, Evasion: 5, Charm: 6, Endurance: 9, Magic: 6})

	recipe, _ := rules.ParseRecipe("human wizard points")
	recipe.Points = rules.Scores{Dexterity: 12}
	sheet, err := recipe.Make(&scene.Scene{Dice: &reader{t: t, dice: []int{3, 3}}})
	equal(t, err, nil)
	equal(t, sheet.Max, rules.Scores{Dexterity: 12, Endurance: 6, Magic: 6})
	recipe.Points.Power = 1
	if _, err := recipe.Make(&scene.Scene{}); err == nil {
		t.Error("13 points were shared")
	}
}

func TestRule05_SexIsACode(t *testing.T) {
	equal(t, open(t, "elf thief", "").state().Hero.Codes.Names(), []string{"A2", "AA", "B2"})
	equal(t, open(t, "female elf thief", "").state().Hero.Codes.Names(), []string{"A2", "AB", "B2"})
}

func TestRule06_RaceAndClassRaiseScoresAndGiveGear(t *testing.T) {
	for who, want := range map[string]struct {
		dex, pow, eva, cha, end, mag int
		codes, gear                  string
	}{
		"human adventurer":      {4, 4, 4, 4, 6, 0, "A1 AA B1", "Sword"},
		"elf thief":             {6, 3, 5, 3, 6, 1, "A2 AA B2", "Dagger, Tool Kit"},
		"elf troubadour string": {4, 3, 3, 6, 6, 2, "A3 AA B2 I2", "Short Sword, Musical Instrument"},
		"human knight":          {5, 3, 3, 5, 6, 0, "A4 AA B1", "Sword, Signet Ring"},
		"dwarf barbarian":       {3, 5, 3, 3, 10, 0, "A5 AA B3", "Worn Axe, Dwarven Armor"},
		"human wizard":          {3, 3, 3, 3, 6, 6, "A6 AA B1", "Sturdy Staff"},
	} {
		s := open(t, who, "").state().Hero
		var gear []string
		for _, c := range s.Pack.All() {
			gear = append(gear, c.Name)
		}
		equal(t, s.Now, rules.Scores{Dexterity: want.dex, Power: want.pow, Evasion: want.eva, Charm: want.cha, Endurance: want.end, Magic: want.mag})
		equal(t, s.Max, s.Now)
		equal(t, strings.Join(s.Codes.Names(), " "), want.codes)
		equal(t, strings.Join(gear, ", "), want.gear)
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
	equal(t, r.state().Hero.MeleeScores().Power, 4)

	b, _ := systems.All.Parse("", []byte("---\ntitle: T\nitems: {Sword: {power: 2}}\n---\n## 1"))
	g, _ := play.Start(&scene.Scene{}, b, play.RulesOf(b).Presets().Recipes[0])
	equal(t, hero.StateOf(g).Hero.MeleeScores().Power, 6)
}

func TestRule09_TheFirstSectionMayDependOnRace(t *testing.T) {
	for who, want := range map[string]string{"human thief": "1", "elf thief": "2", "dwarf thief": "3"} {
		equal(t, open(t, who, "start: {B1: 1, B2: 2, B3: 3}---").Section, want)
	}
}

func TestRule10_ACheckIsGradedByItsMargin(t *testing.T) {
	const text = "@check Power + Charm 14, +1 if Thief, +5 if Elf;- great: [A](#2);- success: [B](#2);- fail: [C](#3)"
	for die, want := range map[int]book.Result{2: "fail", 3: "moderate", 5: "moderate", 6: "great"} {
		equal(t, open(t, "human thief", text).do(roll, 3, die).Result, want)
	}
	r := open(t, "human thief", text).do(roll, 3, 3)
	equal(t, r.Ways(), []play.Move{link(1)})
	r.tells("Power + Charm: 3 + 3 + Power 3 + Charm 3 + bonus 1 = 13 against 14")
}

func TestRule11_OneMagicPointAddsOneDie(t *testing.T) {
	r := open(t, "elf thief", "@check Charm 11;- [Again](#1)").do(magic(roll), 2, 2, 6)
	equal(t, r.Result, "great")
	equal(t, r.do(link(0)).Ways(), []play.Move{roll})

	r = open(t, "elf thief", "@recruit Mira;@fight Wolf, surprised").do(begin).do(wait, 1)
	equal(t, r.Ways(), []play.Move{defend, magic(defend)})
}

func TestRule12_TheMagicDieCountsTwiceAndDoesNotEncumber(t *testing.T) {
	r := open(t, "human wizard", "@fight Archer, confined").do(begin).do(magic(attack), 4, 1, 4, 1, 6)
	r.tells("Hit: 1 + Magic 4 + Dexterity 3 = 8 against 4 + Evasion 4 = 8", "Damage: 1 + Magic 4 + Power 3 = 8 against 6")
	r.do(wait).do(magic(defend), 2, 6, 1, 6, 1)
	r.tells("against 1 + Magic 2 + Evasion 3 = 6", "Damage: 6 + Power 1 = 7 against 1 + Magic 2 = 3")
	equal(t, [2]int{r.state().Hero.Now.Endurance, r.state().Hero.Now.Magic}, [2]int{2, 4})
}

func TestRule13_SpecialPowersNeedMagic(t *testing.T) {
	const text = "- [Fly](#2) @special"
	equal(t, open(t, "human thief", text).Ways(), nil)
	equal(t, open(t, "elf thief", text).do(link(0)).state().Hero.Now.Magic, 1)
}

func TestRule14_OverTenItemsTheReaderPicksWhatToLose(t *testing.T) {
	r := open(t, "human knight", strings.Repeat("@take Rope;", 9)+"@take Torc;- [On](#2) @take Draught")
	r.do(link(0))
	equal(t, r.Ways(), nil)
	equal(t, r.do(r.on(hero.Drop, "Torc")).Ways(), nil)
	equal(t, r.do(r.on(hero.Drop, "Rope")).Ways(), []play.Move{link(0)})
}

func TestRule15_TwoHandsOneSuitAndOnlyGearInUseCounts(t *testing.T) {
	r := open(t, "human thief", "@take Dirk;@take Sabre;@take Club;@take Buckler;@take Maul;@take Mail;@take Warded Coat;@take Torc;@fight Wolf, surprised")
	equal(t, r.inUse(), []string{"Dirk", "Sabre", "Mail"})
	equal(t, r.state().Hero.MeleeScores(), rules.Scores{Dexterity: 6, Power: 5, Evasion: 5, Charm: 5, Endurance: 6, Armor: 2})
	equal(t, r.state().Hero.Scores(), rules.Scores{Dexterity: 5, Power: 3, Evasion: 5, Charm: 5, Endurance: 6, Armor: 2})
	equal(t, r.do(r.on(hero.Equip, "Club")).inUse(), []string{"Club", "Dirk", "Mail"})
	equal(t, r.do(r.on(hero.Equip, "Maul")).do(r.on(hero.Equip, "Warded Coat")).inUse(), []string{"Maul", "Warded Coat"})
	equal(t, r.do(r.on(hero.Equip, "Maul")).do(r.on(hero.Equip, "Buckler")).inUse(), []string{"Buckler", "Warded Coat"})
	equal(t, r.do(begin).Chores(), nil)
}

func TestRule16_APotionIsDrunkOnlyOutsideAFight(t *testing.T) {
	r := open(t, "human thief", "@take Draught;@take Draught;@lose 4 endurance;@fight Wolf")
	equal(t, r.do(r.on(play.Use, "Draught")).state().Hero.Now.Endurance, 5)
	equal(t, r.do(begin).can(r.on(play.Use, "Draught")), false)
	equal(t, r.state().Hero.Load(), 3)
}

func TestRule17_AnItemResellsOnlyAtAKnownPrice(t *testing.T) {
	r := open(t, "human knight", "@sells Sabre for 3 coins;@sells Pelt for 2 coins;@buys anything;- [Hunt](#1) @loot Sabre")
	r.do(play.Move{Verb: hero.Buy}).do(play.Move{Verb: hero.Buy, Index: 1})
	equal(t, r.can(r.on(hero.Sell, "Sabre")), false)
	equal(t, r.do(r.on(hero.Sell, "Pelt")).state().Hero.Read(rules.Coins), 7)
	equal(t, r.do(link(0)).do(r.on(hero.Sell, "Sabre")).state().Hero.Read(rules.Coins), 15)
}

func TestRule18_GoldGetsNoChangeButCoversTheSamePerson(t *testing.T) {
	const text = "@gain 2 gold;- [A](#2) @pay 5 copper;- [B](#2) @pay 104 coins;- [C](#2) @pay 11 coins to Ann;- [D](#2) @pay 211 coins;" +
		"## 2;- [Again](#2) @pay 50 coins to Ann;- [Wait](#2)"
	purse := func(r *reader) [2]int { return [2]int{r.state().Hero.Purse.Gold, r.state().Hero.Read(rules.Copper)} }
	equal(t, purse(open(t, "elf thief", text).do(link(0))), [2]int{2, 95})
	equal(t, purse(open(t, "elf thief", text).do(link(1))), [2]int{1, 60})
	equal(t, open(t, "elf thief", text).can(link(3)), false)
	r := open(t, "elf thief", text).do(link(2)).do(link(0))
	equal(t, purse(r), [2]int{1, 100})
	equal(t, purse(r.do(link(0))), [2]int{0, 100})
	equal(t, purse(open(t, "elf thief", text).do(link(2)).do(link(1)).do(link(0))), [2]int{0, 100})
}

func TestRule19_HonorAndInfamyAreSeparateBars(t *testing.T) {
	r := open(t, "elf thief", "infamy: [0, 3]---@lose 15 honor;@gain 5 infamy")
	equal(t, [2]int{r.state().Hero.Honor.Value, r.state().Hero.Infamy.Value}, [2]int{-10, 3})
}

func TestRule20_LaterSectionsTestCodes(t *testing.T) {
	r := open(t, "elf thief", "@note K1;@note K2;@erase K2;- [On](#2);## 2;- [A](#3) @if K2;- [B](#3) @if K1 and not K2").do(link(0))
	equal(t, r.Ways(), []play.Move{link(1)})
	equal(t, r.Needs(r.Here().Links[0]), "Needs something that you have not learned or done")
}

func TestRule21_TwoNumbersCanBeRemembered(t *testing.T) {
	const text = "- [A](#memorized);- [B](#recalled);- [Learn](#1) @memorize 1 @memorize 2 @recall 3"
	equal(t, open(t, "elf thief", text).Ways(), []play.Move{link(2)})
	equal(t, open(t, "elf thief", text).do(link(2)).do(link(0)).Section, "2")
	equal(t, open(t, "elf thief", text).do(link(2)).do(link(1)).Section, "3")
}

func TestRule22_ARestRestoresAndTakesTime(t *testing.T) {
	r := open(t, "human wizard", "@lose 5 endurance;@lose 3 magic;@rest;- [Sleep](#2) @rest 9 endurance, 0 time")
	state := func() []int {
		return []int{r.state().Hero.Now.Endurance, r.state().Hero.Now.Magic, r.state().Hero.Time}
	}
	equal(t, state(), []int{3, 4, 1})
	r.do(link(0))
	equal(t, state(), []int{6, 5, 1})
}

func TestRule23_FindsAndWonFightsCountOnce(t *testing.T) {
	const text = "@take Rope;@gain 1 coins;@gain 1 time;@lose 1 charm;@fight Wolf, escape 2;- win: [Again](#1) @gain 1 honor;- flee: [Again](#1)"
	win := func(r *reader) *reader { return r.do(begin).do(attack, 6, 1, 6, 1) }
	state := func(r *reader) []int {
		return []int{r.state().Hero.Load(), r.state().Hero.Read(rules.Coins), r.state().Hero.Time, r.state().Hero.Now.Charm, r.state().Hero.Honor.Value}
	}
	equal(t, state(win(open(t, "human knight", text)).do(link(0)).do(link(0))), []int{3, 16, 3, 2, 2})
	equal(t, state(win(win(open(t, "human knight", "@recurring;"+text)).do(link(0)))), []int{5, 22, 2, 3, 1})
	equal(t, state(win(open(t, "human knight", "@once;"+text)).do(link(0)).do(link(0))), []int{3, 16, 1, 4, 1})

	fled := open(t, "human knight", text).do(begin).do(attack, 6, 1, 1, 3).do(wait, 1, 6).do(escape, 1, 1).do(link(1))
	equal(t, fled.state().Fight.Foes.At(0).Endurance, 4)

	once := open(t, "human knight", "@check Charm 10 @once;- fail: [Again](#1)").do(roll, 1, 1).do(link(0))
	equal(t, once.Ways(), []play.Move{link(0)})
}
