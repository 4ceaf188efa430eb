package hero

import (
	"fmt"
	"testing"
)

func TestRule04_AQuickHeroHasThreesAndTenCoins(t *testing.T) {
	s := newScript(t, "human wizard").sheet
	equal(t, s.Now, Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3, Endurance: 6, Magic: 6})
	equal(t, s.Max, s.Now)
	for box, want := range map[Box]int{Coins: 10, Gold: 0, Honor: 0, Infamy: 0, Time: 0} {
		equal(t, s.Read(box), want)
	}
}

func TestRule04_ARolledEnduranceIsRolledAgainBelowSix(t *testing.T) {
	x := newScript(t, "human wizard")
	recipe := Recipe{Race: Human, Class: Wizard, Method: Rolled}
	s, err := recipe.Make(x.dice(1, 2, 5, 6, 2, 3, 3, 3))
	equal(t, err, nil)
	equal(t, s.Max, Scores{Dexterity: 1, Power: 2, Evasion: 5, Charm: 6, Endurance: 6, Magic: 6})
	x.showed("Dexterity: 1", "Power: 2", "Evasion: 5", "Charm: 6", "Too low: 2 + 3 = 5", "Endurance: 3 + 3 = 6")
}

func TestRule04_TwelvePointsAreSharedAndEnduranceIsRolled(t *testing.T) {
	x := newScript(t, "human wizard")
	recipe := Recipe{Race: Human, Class: Wizard, Method: Points, Points: Scores{Dexterity: 12, Armor: 5}}
	s, err := recipe.Make(x.dice(6, 5))
	equal(t, err, nil)
	equal(t, s.Max, Scores{Dexterity: 12, Endurance: 11, Magic: 6})

	for want, points := range map[string]Scores{
		"share exactly 12 points; these add up to 11": {Power: 11},
		"share exactly 12 points; these add up to 13": {Power: 11, Charm: 2},
		"Power takes 0 to 12 points, not -1":          {Dexterity: 12, Power: -1, Charm: 1},
	} {
		recipe.Points = points
		_, err := recipe.Make(x.dice())
		equal(t, fmt.Sprint(err), want)
	}
}

func TestRule05_SexIsACode(t *testing.T) {
	equal(t, newScript(t, "human thief").sheet.Codes.Names(), []string{"A2", "AA", "B1"})
	equal(t, newScript(t, "female human thief").sheet.Codes.Names(), []string{"A2", "AB", "B1"})
}

func TestRule06_RaceAndClassGiveScoresCodesAndGear(t *testing.T) {
	for _, c := range []struct {
		words string
		gain  Scores
		codes string
		gear  string
	}{
		{"human adventurer", Scores{Dexterity: 1, Power: 1, Evasion: 1, Charm: 1}, "[A1 AA B1]", "[Sword]"},
		{"elf thief", Scores{Dexterity: 3, Evasion: 2, Magic: 1}, "[A2 AA B2]", "[Dagger Tool Kit]"},
		{"human troubadour string", Scores{Charm: 3, Magic: 1}, "[A3 AA B1 I2]", "[Short Sword Musical Instrument]"},
		{"human knight string", Scores{Dexterity: 2, Charm: 2}, "[A4 AA B1]", "[Sword Signet Ring]"},
		{"dwarf barbarian", Scores{Power: 2, Endurance: 4}, "[A5 AA B3]", "[Worn Axe Dwarven Armor]"},
		{"elf wizard", Scores{Dexterity: 1, Magic: 7}, "[A6 AA B2]", "[Sturdy Staff]"},
	} {
		t.Run(c.words, func(t *testing.T) {
			s := newScript(t, c.words).sheet
			quick := Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3, Endurance: 6}
			equal(t, s.Max, quick.plus(c.gain))
			equal(t, s.Now, s.Max)
			equal(t, fmt.Sprint(s.Codes.Names()), c.codes)
			var gear []string
			for _, item := range s.Pack.All() {
				gear = append(gear, item.Name)
			}
			equal(t, fmt.Sprint(gear), c.gear)
		})
	}
}

func TestRule07_OnlyDwarvesWearDwarvenArmorAndTheyWearNoOther(t *testing.T) {
	dwarf := newScript(t, "dwarf knight")
	dwarf.take(mail, shield)
	equal(t, dwarf.inUse(), []string{"Axe", "Shield", "Dwarven Armor"})
	equal(t, dwarf.sheet.CanEquip(dwarf.sheet.Find("Mail")), false)

	human := newScript(t, "human knight")
	human.take(Item{Name: "Plate", Kind: Suit, Dwarven: true, Bonus: Scores{Armor: 3}})
	equal(t, human.inUse(), []string{"Sword"})
	equal(t, human.sheet.CanEquip(human.sheet.Find("Plate")), false)
}

func TestRule08_StartingWeaponsGiveNoBonusUnlessRedefined(t *testing.T) {
	x := newScript(t, "human thief")
	for _, recipe := range QuickHeroes() {
		s, _ := recipe.Make(x.sc)
		equal(t, s.MeleeScores(), s.Scores())
	}
	recipe := Recipe{Race: Human, Class: Thief, Method: Quick}
	s, _ := recipe.Make(x.sc, Item{Name: "dagger", Kind: Weapon, Bonus: Scores{Power: 2}})
	equal(t, s.MeleeScores().Power, 5)
}

func TestARecipeIsReadInAnyOrderAndCase(t *testing.T) {
	got, err := ParseRecipe("Rolled TROUBADOUR percussion dwarf female")
	equal(t, err, nil)
	equal(t, got, Recipe{Race: Dwarf, Class: Troubadour, Sex: Sexes[1], Instrument: Instruments[2], Method: Rolled})

	_, err = ParseRecipe("elf")
	equal(t, fmt.Sprint(err), `a hero needs a race and a class, such as "elf thief"`)
	_, err = ParseRecipe("orc thief")
	equal(t, fmt.Sprint(err), `"orc" is no race (human, elf, dwarf), `+
		`class (adventurer, thief, troubadour, knight, barbarian, wizard), `+
		`sex (male, female) or instrument (wind, string, percussion)`)
}

func TestOriginsArePutIntoWords(t *testing.T) {
	equal(t, Elf.Someone(), "an Elf")
	equal(t, Thief.Someone(), "a Thief")
	equal(t, Sexes[1].Someone(), "a female hero")
	equal(t, Instruments[0].Someone(), "a wind player")
	equal(t, Thief.Summary(), "+2 Dexterity, +2 Evasion, Dagger, Tool Kit")
	equal(t, newScript(t, "elf thief").sheet.Calling(), "Elf Thief")
}
