package hero

import (
	"slices"
	"testing"
)

func TestRule14_TenItemsAreAFullLoadAndTreasuresDoNotCount(t *testing.T) {
	x := newScript(t, "human knight") // with a Sword and a Signet Ring
	x.take(slices.Repeat([]Item{rope}, 9)...)
	equal(t, x.sheet.Load(), 10)
	equal(t, x.sheet.Overloaded(), false)
	x.take(Item{Name: "Tonic", Kind: Potion})
	equal(t, x.sheet.Overloaded(), true)
}

func TestRule15_TwoHandsHoldAtMostOneSwordSizedWeapon(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.take(saber, knife, knife, shield, Item{Name: "Maul", Kind: Weapon, Size: TwoHanded})
	equal(t, x.inUse(), []string{"Knife", "Saber"})
	equal(t, x.sheet.MeleeScores().Power, 7) // the two bonuses add
	equal(t, x.sheet.Scores().Power, 4)

	x.toggle("Shield")
	x.said("You put the Shield to use.", "You put away the Knife.")
	x.toggle("Sword")
	equal(t, x.inUse(), []string{"Sword", "Shield"})
	x.toggle("Maul")
	equal(t, x.inUse(), []string{"Maul"})
	x.toggle("Knife")
	x.toggle("Knife") // the spare one
	equal(t, x.inUse(), []string{"Knife", "Knife"})
}

func TestRule15_OnlyOneSuitIsWornAndOnlyThatGivesABonus(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.take(mail, Item{Name: "Leather", Kind: Suit, Bonus: Scores{Armor: 1}})
	equal(t, x.sheet.Scores().Armor, 2)
	x.toggle("Leather")
	equal(t, x.sheet.Scores().Armor, 1)
	x.toggle("Leather")
	equal(t, x.sheet.Scores().Armor, 0)
}

func TestRule15_GearCanBeChangedUntilAFightBegins(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.meet(Encounter{Surprised: true}, wolf())
	equal(t, x.fight.AllowsChanging(mail), true)
	x.act(doBegin)
	equal(t, x.fight.AllowsChanging(mail), false)
	equal(t, x.fight.AllowsChanging(saber), false)
}

func TestATakenItemIsUsedOnlyIfThatGivesNothingUp(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.take(Item{Name: "Club", Kind: Weapon, Bonus: Scores{Power: 3, Dexterity: -1}})
	equal(t, x.inUse(), []string{"Sword"})
	x.take(Item{Name: "Sling", Kind: Ranged, Bonus: Scores{Dexterity: -1}})
	equal(t, x.inUse(), []string{"Sword", "Sling"})
	x.sheet.Remove(x.sc, x.sheet.Find("Sword"), "lose")
	equal(t, x.inUse(), []string{"Club", "Sling"}) // which is better than bare hands
}

func TestTheSameBelongingsMakeTheSameSheet(t *testing.T) {
	first := newScript(t, "human adventurer")
	first.take(rope, mail, bow, saber)
	second := newScript(t, "human adventurer")
	second.take(saber, bow, mail, rope)
	equal(t, *first.sheet == *second.sheet, true)
}

func TestAnItemSaysWhatItDoes(t *testing.T) {
	for want, item := range map[string]Item{
		"":                         rope,
		"small weapon, +1 Power":   knife,
		"ranged, Power 2":          bow,
		"ranged, +2 Power":         {Kind: Ranged, AddsPower: true, Bonus: Scores{Power: 2}},
		"dwarven armor, +2 Armor":  {Kind: Suit, Dwarven: true, Bonus: Scores{Armor: 2}},
		"treasure, +1 max Magic":   {Kind: Treasure, Raises: Scores{Magic: 1}},
		"potion, gain 3 Endurance": {Kind: Potion, Use: "gain 3 Endurance"},
	} {
		equal(t, item.Summary(), want)
	}
}
