package hero

import (
	"testing"

	"github.com/rollbook/rollbook/internal/rules/immutable"
)

func TestRule10_ACheckIsModerateWithinOneOfItsDifficulty(t *testing.T) {
	x := newScript(t, "human adventurer")
	check := Check{Scores: immutable.ListOf(Power, Charm), Bonus: -1, Difficulty: 13}
	for face, want := range map[int]Grade{1: Fail, 2: Moderate, 3: Moderate, 4: Moderate, 5: Great} {
		equal(t, check.Roll(x.dice(3, face), x.sheet, false), want)
	}
	check.Roll(x.dice(3, 3), x.sheet, false)
	x.showed("Power + Charm: 3 + 3 + Power 4 + Charm 4 - bonus 1 = 13 against 13")
	equal(t, Moderate.Success(), true)
	equal(t, Fail.Success(), false)
}

func TestRule11_AMagicPointAddsOneDieToACheck(t *testing.T) {
	x := newScript(t, "elf adventurer")
	check := Check{Scores: immutable.ListOf(Power), Difficulty: 10}
	equal(t, check.Roll(x.dice(1, 1, 6), x.sheet, true), Great)
	x.said("You spend 1 Magic.", "A great success.")
	equal(t, x.sheet.Now.Magic, 0)
	equal(t, check.Roll(x.dice(1, 1), x.sheet, true), Fail) // there is none left to spend
	x.said("You fail.")
}

func TestRule15_InACheckGearCountsAndWeaponsDoNot(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.take(saber, bow, mail, Item{Name: "Ring", Kind: Treasure, Bonus: Scores{Power: 1, MagicArmor: 1}})
	check := Check{Scores: immutable.ListOf(Power, Evasion, Armor)}
	equal(t, check.Terms(x.sheet).Terms(), "Power 5 + Evasion 4 + Armor 3")
}

func TestRule34_OnlyNonCombatantsAffectACheck(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.recruit(friend("Ann", Assistant), friend("Bob", NonCombatant), friend("Cy", NonCombatant))
	check := Check{Scores: immutable.ListOf(Charm)}
	equal(t, check.Terms(x.sheet).Terms(), "Charm 4")
	check.Party = true
	equal(t, check.Terms(x.sheet).Terms(), "Charm 4 - company 2")
	for _, name := range []string{"Di", "Ed", "Flo", "Gus"} {
		x.recruit(friend(name, NonCombatant))
	}
	equal(t, check.Terms(x.sheet).Terms(), "Charm 4 - company 5")
}
