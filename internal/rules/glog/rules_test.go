package glog_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/rollbook/rollbook/internal/rules/glog" //nolint:revive // the tests speak in its nouns
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/glog"
)

// unaided is a roll with no Skill, Scar or optional ability.
var unaided Approach

func TestRule01_ARollMustBeatItsNumber(t *testing.T) {
	tb := newTable(t, "Plain")
	for d, tie := range map[Difficulty]int{Easy: 5, Normal: 10, Hard: 15} {
		equal(t, Check{Stat: 5, Difficulty: d}.Roll(tb.with(tie).Scene).Success, false)
		equal(t, Check{Stat: 5, Difficulty: d}.Roll(tb.with(tie+1).Scene).Success, true)
	}
}

func TestRule02_AdvantageAndDisadvantageCancel(t *testing.T) {
	tb := newTable(t, "Plain")
	equal(t, Check{Difficulty: Easy, Advantage: true}.Roll(tb.with(3, 17).Scene).Natural, 17)
	equal(t, Check{Difficulty: Easy, Disadvantage: true}.Roll(tb.with(3, 17).Scene).Natural, 3)
	equal(t, Check{Difficulty: Easy, Advantage: true, Disadvantage: true}.Roll(tb.with(9).Scene).Natural, 9)
}

func TestRule03_ASkillMakesARollOneStepEasier(t *testing.T) {
	tb := newTable(t, "Adept")
	skilled := Approach{Skill: "Climbing"}
	tb.ok(tb.with(11).RollStat(tb.ann, Trial{Stat: Dexterity, Difficulty: Hard}, skilled))
	tb.says("succeeds at Dexterity: 11 + 5 = 16 against normal (15), with Climbing")
	tb.ok(tb.with().RollStat(tb.ann, Trial{Stat: Dexterity, Difficulty: Easy}, skilled))
	tb.says("no roll is needed")
	tb.refused(tb.RollStat(tb.bob, Trial{Stat: Dexterity, Difficulty: Easy}, skilled), "no Skill")
}

func TestRule04_StatsAreRolledCappedAndParalyseAtZero(t *testing.T) {
	tb := newTable(t, "Plain")
	c, _ := tb.with(1, 4, 6).Create(2, "", "", "")
	equal(t, []int{c.Fortitude, c.Dexterity, c.Willpower}, []int{3, 6, 8})
	c.SetStat(Willpower, 11)
	c.SetStat(Dexterity, 0)
	equal(t, c.Willpower, 10)
	tb.refused(tb.Attack(c, "", tb.fight(false), false, unaided), "paralysed")
}

func TestRule05_StartingHPAreFortitude(t *testing.T) {
	c := newTable(t, "Plain").ann
	c.SetStat(Fortitude, 8)
	equal(t, []int{c.HP, c.MaxHP, c.Armor()}, []int{5, 5, 0})
}

func TestRule06_SlotsAreTwiceAStat(t *testing.T) {
	c := newTable(t, "Plain").ann
	c.SetStat(Willpower, 3)
	equal(t, []int{c.Slots(), c.PsycheSlots()}, []int{10, 6})
}

func TestRule07_AClassGivesItsThingsAndTemplateA(t *testing.T) {
	c := newTable(t, "Adept").ann
	equal(t, c.Carried("Torch"), 4)
	equal(t, c.Hands, Hands{Main: "Sword"})
	equal(t, c.Armor(), 2)
	equal(t, c.Calling(), "Adept A")
	equal(t, c.Magic.Dice, 4)
	equal(t, slices.Concat(c.Thoughts(Skill), c.Thoughts(SpellKind)), []string{"Climbing", "Zap"})
}

func TestRule08_SmallThingsStackInThrees(t *testing.T) {
	tb := newTable(t, "Plain", "7 Dagger", "7 Bag of Gold")
	bags := slices.Repeat([]string{"Bag of Gold"}, 7)
	equal(t, slots(tb.ann), append([]string{"Dagger ×3", "Dagger ×3", "Dagger"}, bags...))
	tb.ok(tb.Receive(tb.ann, tb.item("2 Dagger")))
	tb.refused(tb.Receive(tb.ann, tb.item("Dagger")), "no free slot")
	equal(t, slots(tb.ann), append([]string{"Dagger ×3", "Dagger ×3", "Dagger ×3"}, bags...))
}

func TestRule09_FetchingCostsTheTurnBeyondThreeSlots(t *testing.T) {
	tb := newTable(t, "Plain", "2 Rope", "Sword", "Maul")
	m := tb.fight(false)
	tb.refused(tb.Attack(tb.ann, "Maul", m, false, unaided), "fetching it costs the turn")
	tb.ok(tb.Hold(tb.ann, "Sword", Main))
	equal(t, tb.Due(tb.ann), true)
	tb.ok(tb.Hold(tb.ann, "Maul", Main))
	equal(t, tb.Due(tb.ann), false)
}

func TestRule10_PsycheCannotOverflowAndScarsStay(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.ok(tb.Learn(tb.ann, EmotionalScar, "Rats"))
	tb.ok(tb.with(1, 1, 1).Learn(tb.ann, FollowerKind, "Pip"))
	tb.ann.SetStat(Willpower, 1)
	tb.refused(tb.Learn(tb.ann, Skill, "Darts"), "Psyche is full")
	tb.refused(tb.Attack(tb.ann, "", tb.fight(false), false, unaided), "pick what to lose")
	tb.refused(tb.LetGo(tb.ann, EmotionalScar, "Rats"), "cannot be let go")
	tb.ok(tb.LetGo(tb.ann, FollowerKind, "Pip"))
	equal(t, tb.ann.Overfull(), false)
	equal(t, tb.characterNames(), []string{"Ann", "Bob"})
}

func TestRule11_ARiskForABeliefEarnsAReward(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.ok(tb.Learn(tb.ann, EmotionalScar, "Rats"))
	tb.EndAdventure(false, []*Character{tb.ann})
	tb.refused(tb.Reward(tb.bob, Skill, "Brewing"), "no Belief reward")
	tb.ok(tb.Reward(tb.ann, EmotionalScar, "Rats"))
	tb.ann.Spent = TreasureValue
	tb.ok(tb.Level(tb.ann, Advance{Stat: Dexterity, Class: "Plain", Belief: "Mercy", Replaces: "Truth"}))
	equal(t, slices.Concat(tb.ann.Scars(), tb.ann.Thoughts(Belief)), []string{"Mercy"})
}

func TestRule12_InventoryScarsGoOnlyByMagic(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.ann.FreshScars = []string{"Rats"}
	tb.ok(tb.PlaceScar(tb.ann, false))
	equal(t, slots(tb.ann), []string{"Rats"})
	tb.refused(tb.Hand(tb.ann, "Rats", nil), "has no Rats")
	tb.refused(tb.Unmark(tb.ann, "Rats"), "only magic")
	tb.Overrule = true
	tb.ok(tb.Unmark(tb.ann, "Rats"))
	equal(t, slots(tb.ann), nil)
}

func TestRule13_EachWeaponHasItsDieAndItsHands(t *testing.T) {
	for _, weapon := range []struct {
		name      string
		sides     int
		twoHanded bool
	}{
		{"Rope", 4, false},
		{"Dagger", 6, false},
		{"Sword", 8, false},
		{"Maul", 12, true},
		{"Spear", 8, true},
		{"Sling", 4, false},
		{"Bow", 6, true},
		{"Crossbow", 12, true},
	} {
		t.Run(weapon.name, func(t *testing.T) {
			tb := newTable(t, "Plain", weapon.name)
			m := tb.fight(false)
			tb.ok(tb.with(15, weapon.sides).Attack(tb.ann, weapon.name, m, false, unaided))
			equal(t, m.MaxHP-m.HP, weapon.sides)
			equal(t, tb.Account[1].Dice, []scene.Die{{Sides: weapon.sides, Face: weapon.sides}})
			equal(t, tb.ann.Hands, Hands{Main: weapon.name, Both: weapon.twoHanded})
		})
	}
}

func TestRule13_SomeWeaponsAttackTwiceReloadOrAreThrown(t *testing.T) {
	tb := newTable(t, "Plain", "Darts", "Sword", "Crossbow", "Dagger")
	m := tb.fight(false)
	tb.ok(tb.with(15).Attack(tb.ann, "Darts", m, false, unaided))
	tb.ok(tb.with(15).Attack(tb.ann, "Darts", m, false, unaided))
	tb.refused(tb.Attack(tb.ann, "Darts", m, false, unaided), "has acted")
	tb.Overrule = true
	tb.ok(tb.Hold(tb.ann, "Sword", Both))
	tb.ok(tb.with(15, 10).Attack(tb.ann, "Sword", m, false, unaided))
	tb.refused(tb.Attack(tb.ann, "Sword", m, true, unaided), "can be thrown")
	tb.ok(tb.with(2).Attack(tb.ann, "Crossbow", m, false, unaided))
	tb.refused(tb.Attack(tb.ann, "Crossbow", m, false, unaided), "reloaded")
	tb.ok(tb.Hold(tb.ann, "Dagger", Main))
	tb.ok(tb.with(2).Attack(tb.ann, "Dagger", m, true, unaided))
	equal(t, []any{99 - m.HP, tb.Stash[0].Name, tb.ann.Hands.Main}, []any{12, "Dagger", ""})
}

func TestRule13_AShieldOrALitTorchTakesAHandByASetting(t *testing.T) {
	for _, busy := range []bool{true, false} {
		tb := newTable(t, "Plain", "Maul", "Shield", "Torch")
		tb.Settings.BusyHands = busy
		tb.ok(tb.Hold(tb.ann, "Maul", Main))
		tb.ok(tb.Wear(tb.ann, "Shield", true))
		equal(t, tb.ann.Hands.Main == "", busy)
		tb.ok(tb.Use(tb.ann, "Torch", tb.ann))
		m := tb.fight(false)
		tb.ok(tb.with(2).Attack(tb.ann, "Maul", m, false, unaided))
		equal(t, []bool{tb.ann.Armor() == 0, tb.ann.TorchDown}, []bool{busy, busy})
		tb.with(6).EndFight()
		equal(t, []any{tb.ann.TorchDown, tb.ann.Torches}, []any{false, []int{6}})
	}
}

func TestRule14_APoleGivesAdvantageAgainstWhatItHit(t *testing.T) {
	tb := newTable(t, "Plain", "Spear")
	m := tb.fight(false)
	tb.ok(tb.with(15, 1).Attack(tb.ann, "Spear", m, false, unaided))
	tb.ok(tb.Menace(m, 0, tb.ann, Twist{}))
	tb.ok(tb.Menace(m, 1, tb.ann, Twist{}))
	tb.NextSide()
	tb.NextSide()
	tb.ok(tb.Menace(m, 0, tb.ann, Twist{}))
	equal(t, []int{tb.Asks[0].Edge, tb.Asks[1].Edge, tb.Asks[2].Edge}, []int{1, 0, 0})
}

func TestRule15_AMissGivesOneAttackWithTheOffHand(t *testing.T) {
	tb := newTable(t, "Plain", "Sword", "Dagger")
	tb.refused(tb.Hold(tb.ann, "Sword", Off), "only a light weapon")
	tb.ok(tb.Hold(tb.ann, "Dagger", Off))
	m := tb.fight(false)
	tb.ok(tb.with(2, 15, 6).Attack(tb.ann, "Sword", m, false, unaided))
	equal(t, m.HP, 93)
}

func TestRule16_EachPieceOfArmorTakesOneOff(t *testing.T) {
	tb := newTable(t, "Plain", "2 Helmet", "Shield")
	for i, name := range []string{"Helmet", "Helmet", "Shield"} {
		tb.ok(tb.Wear(tb.ann, name, true))
		equal(t, tb.ann.Encumbered(), i == 2)
	}
	tb.fight(true)
	tb.swing(2, 5)
	equal(t, tb.ann.HP, 3)
}

func TestRule17_CharactersActFirstUnlessSurprised(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.fight(false)
	tb.ok(tb.Wait(tb.bob))
	tb.refused(tb.Wait(tb.bob), "has acted")
	tb.ok(tb.Wait(tb.ann))
	tb.swing(20)
	equal(t, tb.Fight, Fight{Round: 2})

	tb = newTable(t, "Plain")
	tb.fight(true)
	tb.refused(tb.Wait(tb.ann), "the monsters' turn")
}

func TestRule18_ANatural20DoublesDamageAndAMonsterDiesAtZero(t *testing.T) {
	tb := newTable(t, "Plain", "Sword")
	m := tb.fight(false)
	m.HP = 9
	m.Armor = 1
	tb.ok(tb.with(20, 5).Attack(tb.ann, "Sword", m, false, unaided))
	tb.says("Dummy takes 9 damage, and dies.", "The fight is over.")
}

func TestRule19_ANatural1DoublesDamageBeforeArmor(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.ann.OwnArmor = 3
	m := tb.fight(true)
	tb.swing(1, 2)
	tb.ok(tb.with(15).Attack(tb.ann, "", m, false, unaided))
	equal(t, []int{tb.ann.HP, m.HP}, []int{4, 98})
	equal(t, Check{Stat: 10, Difficulty: Easy}.Roll(tb.with(1).Scene).Success, true)
}

func TestRule20_TheDyingGainWoundsAndTenKill(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.fight(true)
	tb.swing(1, 6)
	equal(t, []any{tb.ann.Dying(), tb.ann.Wounds}, []any{true, 0})
	tb.NextSide()
	tb.swing(6)
	equal(t, tb.ann.Wounds, 7)
	tb.swing(3)
	equal(t, tb.ann.Condition(), "dead")
}

func TestRule21_TheDyingCanBeStabilized(t *testing.T) {
	tb := newTable(t, "Adept")
	tb.Hurt(tb.bob, 9, "")
	tb.ok(tb.with(15).Stabilize(tb.bob, tb.bob, unaided))
	tb.refused(tb.Stabilize(tb.ann, tb.bob, unaided), "a fitting Skill")
	tb.ok(tb.with(15).Stabilize(tb.ann, tb.bob, Approach{Skill: "Climbing"}))
	tb.says("against hard (20)")
	tb.ok(tb.with(16).Stabilize(tb.bob, tb.bob, unaided))
	equal(t, []int{tb.bob.HP, tb.bob.Wounds}, []int{1, 1})
}

func TestRule22_AScarMakesRollsAgainstItsDangerEasy(t *testing.T) {
	tb := newTable(t, "Adept")
	tb.Hurt(tb.ann, 9, "Dummy")
	tb.Heal(tb.ann, 2)
	tb.ok(tb.PlaceScar(tb.ann, true))
	trial := Trial{Stat: Dexterity, Difficulty: Hard, Danger: "Dummy"}
	equal(t, tb.ann.Check(trial, unaided).Difficulty, Easy)
	tb.ok(tb.with().RollStat(tb.ann, trial, Approach{Skill: "Climbing"}))
	tb.says("no roll is needed")
}

func TestRule23_ARestHealsForOneRationAndHealersRemoveWounds(t *testing.T) {
	tb := newTable(t, "Plain", "Ration")
	for _, want := range []int{5, 1} {
		tb.bob.HP = 1
		tb.bob.Wounds = 4
		tb.ok(tb.Rest())
		equal(t, []int{tb.bob.HP, tb.bob.Wounds}, []int{want, 4})
	}
	tb.EndAdventure(true, nil)
	equal(t, tb.bob.Wounds, 0)
}

func TestRule24_AFightOrACrossingTakesTenMinutes(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.fight(false)
	tb.EndFight()
	equal(t, []int{tb.Clock.Minutes, Crossing(10, false), Crossing(3, true), Crossing(4, true)}, []int{10, 1, 1, 2})
}

func TestRule25_ATorchShrinksAndGoesOut(t *testing.T) {
	tb := newTable(t, "Plain", "Torch")
	tb.ok(tb.Use(tb.ann, "Torch", tb.ann))
	tb.with(6, 1, 4, 1).Pass(4)
	equal(t, tb.ann.Torches, []int{0})
	tb.Pass(1)
	equal(t, tb.ann.Torches, nil)
}

func TestRule26_AnEncounterIsRolledEveryHalfHour(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.Settings.EncounterIn = 1
	tb.with().Pass(2)
	equal(t, tb.Clock.Encounter, nil)
	tb.Pass(1)
	const noTable = "Something comes. This place has no table, so you choose what."
	equal(t, tb.Clock.Encounter, &Encounter{Text: noTable})
	equal(t, tb.Last().Text, "An encounter! "+noTable)
	equal(t, tb.Last().Secret, true)
}

func TestRule27_AHexTakesAWatchAndANewOneRollsAnEncounter(t *testing.T) {
	tb := newTable(t, "Plain")
	tb.Settings.EncounterIn = 1
	tb.Settings.ReturnEncounters = false
	tb.GoTo(Outdoors)
	for _, step := range []struct {
		to    Spot
		watch string
		met   bool
	}{{Spot{Q: 1}, "Midday", true}, {Spot{}, "Afternoon", false}, {Spot{}, "Dusk", true}} {
		tb.Clock.Encounter = nil
		tb.ok(tb.Travel(step.to))
		equal(t, []any{tb.Clock.Watch(), tb.Clock.Encounter != nil}, []any{step.watch, step.met})
	}
	equal(t, slices.Sorted(maps.Keys(tb.Map.Hexes)), []string{"-1,0", "-1,1", "0,-1", "0,0", "0,1", "1,-1", "1,0"})
	for spot, hex := range tb.Map.Hexes {
		entered := spot == "0,0" || spot == "1,0"
		equal(t, []any{spot, hex.Seen, hex.Entered, hex.Explored}, []any{spot, true, entered, spot == "0,0"})
	}
	tb.refused(tb.Travel(Spot{Q: 1, R: 1}), "one hex at a time")

	tb.Settings.ReturnEncounters = true
	tb.ok(tb.Travel(Spot{Q: 1}))
	equal(t, tb.Clock.Encounter != nil, true)
}

func TestRule28_LikeTradesForLikeInTown(t *testing.T) {
	tb := newTable(t, "Plain", "8 Rope")
	ropes := slices.Repeat([]string{"Rope"}, 4)
	tb.refused(tb.Trade(tb.ann, Payment{Spend: ropes}, "Crossbow", 1), "in town")
	tb.GoTo(Town)
	tb.ok(tb.Trade(tb.ann, Payment{Spend: ropes}, "Crossbow", 1))
	equal(t, slots(tb.ann), []string{"Rope", "Rope", "Rope", "Rope", "Crossbow"})
	tb.Settings.SteepPrices = true
	tb.refused(tb.Trade(tb.ann, Payment{Spend: ropes}, "Crossbow", 1), "worth 16 mundane things, and that offer only 4")
}

func TestRule29_SomeCarousingNeedsTheRightFind(t *testing.T) {
	tb := newTable(t, "Plain", "2 Bag of Gems")
	tb.GoTo(Town)
	i := slices.IndexFunc(tb.Pack.Carousing, func(r Revel) bool { return r.Needs == "Spellbook" })
	study := tb.Pack.Carousing[i].Name
	tb.refused(tb.Carouse(tb.ann, study, []string{"Bag of Gems"}), "the right find")
	tb.ok(tb.Receive(tb.bob, tb.item("Spellbook")))
	tb.ok(tb.Carouse(tb.ann, study, []string{"Bag of Gems"}))
	tb.ok(tb.with(1, 1, 1).Carouse(tb.ann, "Throw a feast", []string{"Bag of Gems"}))
	// Lots that are drawn behind the screen give the first of each list.
	equal(t, tb.ann.Thoughts(SpellKind), []string{tb.Pack.Spells[0].Name})
	equal(t, tb.ann.Thoughts(FollowerKind), []string{tb.Pack.Names[0]})
	equal(t, tb.characterNames(), []string{"Ann", "Bob", tb.Pack.Names[0]})
	equal(t, tb.Characters[2].Leader, tb.ann.ID)
}

func TestRule30_ATreasuresWorthSpentGivesALevel(t *testing.T) {
	tb := newTable(t, "Adept", "5 Bag of Gold")
	up := Advance{Stat: Dexterity, Class: "Adept"}
	tb.GoTo(Town)
	tb.ok(tb.Carouse(tb.ann, "Celebrate", slices.Repeat([]string{"Bag of Gold"}, 3)))
	tb.refused(tb.Level(tb.ann, up), "not yet")
	tb.ok(tb.Carouse(tb.ann, "Celebrate", slices.Repeat([]string{"Bag of Gold"}, 2)))
	tb.ok(tb.Level(tb.ann, up))
	equal(t, []int{tb.ann.MaxHP, tb.ann.Dexterity, tb.ann.Spent, tb.ann.Armor()}, []int{7, 6, 16, 3})
	equal(t, tb.ann.Calling(), "Adept B")
	tb.ann.Spent = 3 * TreasureValue
	tb.ann.MaxHP = 19
	for _, class := range []string{"Plain", "Adept", "Plain"} {
		up.Class = class
		tb.ok(tb.Level(tb.ann, up))
	}
	equal(t, []any{tb.ann.MaxHP, tb.ann.Level, tb.ann.Calling()}, []any{20, 5, "Adept C, Plain A"})
}

func TestAnOptionalAbilityHelpsOnlyWhenChosenAndIsUsedUp(t *testing.T) {
	tb := newTable(t, "Adept")
	tb.ann.Spent = TreasureValue
	tb.ok(tb.Level(tb.ann, Advance{Stat: Willpower, Class: "Adept"}))
	m := tb.fight(false)
	both := Approach{Abilities: []string{"Fury", "Wary"}}
	tb.Overrule = true
	tb.ok(tb.with(6, 3, 5, 4).Attack(tb.ann, "Sword", m, false, both))
	tb.says("6 + 10 = 16", "takes 9 damage")
	tb.ok(tb.with(6).Attack(tb.ann, "Sword", m, false, both))
	tb.says("Ann misses Dummy: 6 + 7 = 13 against normal (15), with Drill.")
	dodge := tb.ann.Check(Trial{Stat: Dexterity, Difficulty: Hard, Kinds: []string{"dodge"}}, both)
	equal(t, math.Round(dodge.Chance()*100), 75)
}

func TestNoTwoMonstersShareAName(t *testing.T) {
	tb := newTable(t, "Plain")
	for _, lot := range []string{"Dummy", "2 Dummy"} {
		tb.ok(tb.SummonLots([]Lot{game.ParseLot(lot)}))
	}
	tb.Monsters = tb.Monsters.Without(tb.Monsters[1].ID)
	tb.ok(tb.SummonLots([]Lot{game.ParseLot("Dummy")}))
	got := names(tb.Monsters, func(m *Monster) string { return m.Name })
	equal(t, got, []string{"Dummy", "Dummy 3", "Dummy 4"})
}

func TestAMonstersBadHPIsOneFault(t *testing.T) {
	for hp, want := range map[string]string{
		"hp: lots": `"lots" is not a number`,
		"hp: 0":    "has no HP",
		"armor: 1": "has no HP",
	} {
		_, err := game.ReadPack("p.yaml", []byte("format: 1\nmonsters:\n  Rat: {"+hp+"}"))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s gives %v", hp, err)
		}
	}
}
