package scene

import (
	"reflect"
	"testing"
)

// always is dice that always show the same face.
type always int

func (face always) Roll(int) int { return int(face) }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestAnEventShowsTheDiceRolledSinceTheLast(t *testing.T) {
	sc := &Scene{Dice: always(3)}
	total := sc.Throw(Dice{Count: 2, Sides: 4, Plus: 1})
	sc.SayAbout(Bad, "Food", "You lose %d.", total)
	sc.RollTerm(6, Why{}) // which only a working shows
	sc.Whisper("Nothing comes.")
	twoDice := []Die{{Sides: 4, Face: 3}, {Sides: 4, Face: 3}}
	equal(t, sc.Account, []Event{
		{Kind: Bad, Box: "Food", Text: "You lose 7.", Dice: twoDice},
		{Kind: Neutral, Text: "Nothing comes.", Secret: true},
	})
	equal(t, sc.Lines(), []Line{
		{Tone: Bad, Text: "You lose 7.", Dice: twoDice},
		{Text: "Nothing comes.", Secret: true},
	})
}

func TestAQuietSceneRollsButKeepsNoAccount(t *testing.T) {
	sc := &Scene{Dice: always(3), Quiet: true}
	equal(t, sc.Roll(6), 3)
	sc.Say(Good, "You win.")
	sc.Whisper("Nothing comes.")
	sc.Show("Roll", Sum{{Value: 3}}, nil)
	equal(t, sc.Account, nil)
}

func TestAWorkingLeavesOutModifiersThatAreZero(t *testing.T) {
	sc := &Scene{Dice: always(4)}
	sc.Say(Good, "You hit.")
	sum := Sum{{Value: 4, Sides: 6}, {Label: "Power", Value: 0}, {Label: "Armor", Value: -2}}
	sc.Show("Hit", sum, Sum{{Value: 0}})
	sc.Show("Loot", sc.ThrowSum(Dice{Count: 2, Sides: 6, Plus: -1}, "loot"), nil)
	equal(t, sc.Last().Workings[0].String(), "Hit: 4 - Armor 2 = 2 against 0")
	equal(t, sc.Last().Workings[1].String(), "Loot: 4 + 4 - 1 = 7")
}

func TestTheHouseRollsBehindTheScreenIfThereIsOne(t *testing.T) {
	sc := &Scene{Dice: always(1), Behind: always(2)}
	equal(t, sc.HouseThrow(D(6)), 2)
	equal(t, Draw(sc, []string{"a", "b"}), "b")
	equal(t, sc.Roll(6), 1)
	sc.Behind = nil
	equal(t, sc.HouseThrow(D(6)), 1)
	equal(t, Draw(sc, []string{"a", "b"}), "a")
	equal(t, Draw(sc, []string{}), "")
}

func TestTypedFacesAreUsedUntilTheyRunOut(t *testing.T) {
	sc := &Scene{Dice: always(1)}
	typed := sc.UseTyped([]int{6, 2})
	equal(t, sc.Throw(Dice{Count: 2, Sides: 6}), 8)
	equal(t, typed.Gap, nil)
	sc.Say(Good, "You hit.")
	why := Why{Who: You, For: "damage"}
	equal(t, sc.RollTerm(8, why).Value, 1)
	sc.RollTerm(4, Why{Who: "Wolf", For: "armor"})
	equal(t, typed.Gap, &MissingDie{Sides: 8, Why: why, Events: 1})
	equal(t, typed.Used, 2)
}

func TestAFaceThatTheDieCannotShowEndsTheTypedDice(t *testing.T) {
	for _, face := range []int{0, 7} {
		sc := &Scene{Dice: always(1)}
		typed := sc.UseTyped([]int{face, 5})
		equal(t, sc.Roll(6), 1)
		equal(t, sc.Roll(20), 1)
		equal(t, typed.Gap, &MissingDie{Sides: 6, Misfit: true})
		equal(t, typed.Used, 0)
	}
}
