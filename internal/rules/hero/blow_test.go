package hero

import (
	"math"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestRule12_OneMagicDieGoesIntoBothRollsOfAnAttack(t *testing.T) {
	x := newScript(t, "elf adventurer")
	x.meet(Encounter{}, wolf())
	x.act(doBegin)
	x.act(withMagicDie(doAttack), 3, 1, 5, 2, 6)
	x.said("You spend 1 Magic.", "You hit Wolf for 3 damage.")
	x.showed(
		"Hit: 1 + Magic 3 + Dexterity 5 = 9 against 5 + Evasion 4 = 9",
		"Damage: 2 + Magic 3 + Power 4 = 9 against 6",
	)
}

func TestRule12_OneMagicDieGoesIntoBothRollsOfADefence(t *testing.T) {
	x := newScript(t, "elf adventurer")
	x.meet(Encounter{Surprised: true}, wolf())
	x.act(doBegin)
	x.act(doWait) // the hero learns that they are the target before choosing (rule 11)
	defend := Action{Verb: Defend}
	x.offers(defend, withMagicDie(defend))
	x.act(withMagicDie(defend), 2, 6, 1, 6, 1)
	x.showed(
		"Hit: 6 + Dexterity 4 = 10 against 1 + Magic 2 + Evasion 4 = 7",
		"Damage: 6 + Power 1 = 7 against 1 + Magic 2 = 3",
	)
	equal(t, x.sheet.Now.Endurance, 2)
	x.offers(doAttack) // with no Magic left
}

func armoredBlow() Blow {
	return Blow{
		Attacker: Side{Name: "Wolf", Scores: Scores{Dexterity: 1, Power: 2}},
		Defender: Side{Name: scene.You, Scores: Scores{Evasion: 4, Armor: 2, MagicArmor: 1}},
	}
}

func TestRule25_ATieHitsAndOnlyOrdinaryArmorEncumbers(t *testing.T) {
	x := newScript(t, "human adventurer")
	equal(t, armoredBlow().Strike(x.dice(3, 3)), 0)
	x.said("Wolf misses you.")
	x.showed("Miss: 3 + Dexterity 1 = 4 against 3 + Evasion 4 - Armor 2 = 5")
	equal(t, armoredBlow().Strike(x.dice(4, 3, 6, 1)), 4)
	x.said("Wolf hits you for 4 damage.")
	equal(t, x.sc.Last().Kind, scene.Bad)
}

func TestRule26_AllArmorComesOffDamageDownToZero(t *testing.T) {
	x := newScript(t, "human adventurer")
	equal(t, armoredBlow().Strike(x.dice(6, 1, 1, 6)), 0)
	x.said("Wolf hits you to no effect.")
	x.showed(
		"Hit: 6 + Dexterity 1 = 7 against 1 + Evasion 4 - Armor 2 = 3",
		"Damage: 1 + Power 2 = 3 against 6 + Armor 3 = 9",
	)
}

func TestRule27_BareHandsCostTwoDexterityAndTwoPower(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.toggle("Sword")
	x.meet(Encounter{}, wolf())
	x.act(doBegin)
	x.act(doAttack, 6, 1, 3, 3)
	x.showed(
		"Hit: 6 + Dexterity 4 - bare hands 2 = 8 against 1 + Evasion 4 = 5",
		"Damage: 3 + Power 4 - bare hands 2 = 5 against 3",
	)
	equal(t, x.fight.Hero(x.sheet).Scores, Scores{Dexterity: 2, Power: 2, Evasion: 4, Charm: 4, Endurance: 6})
}

func TestTheOddsOfABlowBetweenEqualsAreThoseCountedByHand(t *testing.T) {
	// 21 of 36 rolls hit. Of the 36 for damage, 5 do 1, 4 do 2, and so on.
	odds := Blow{}.Damage(new(scene.Chance))
	want := []float64{1296 - 21*15, 21 * 5, 21 * 4, 21 * 3, 21 * 2, 21}
	var got []float64
	for damage, o := range odds {
		equal(t, o.Result, damage)
		got = append(got, math.Round(o.Chance*1296))
	}
	equal(t, got, want)
}
