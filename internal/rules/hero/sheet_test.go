package hero

import (
	"encoding/json"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestRule01_AScoreStopsAtItsMaximumAndOnlyMagicStopsAtZero(t *testing.T) {
	x := newScript(t, "elf adventurer")
	x.sheet.Change(x.dice(), Power, -6)
	equal(t, x.sheet.Now.Power, -2)
	x.sheet.Change(x.dice(), Power, 9)
	x.said("You gain 6 Power.")
	x.sheet.Change(x.dice(), Power, 1)
	x.said("No change: you still have 4 Power.")
	x.sheet.Change(x.dice(), Magic, -5)
	x.said("You lose 1 Magic.")
	equal(t, x.sheet.Now.Magic, 0)
}

func TestRule02_AMaximumMovesTheScoreWithItAndCanKill(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.take(Item{Name: "Amulet", Kind: Treasure, Raises: Scores{Endurance: 3}})
	equal(t, x.sheet.Read(Endurance.Max()), 9)
	equal(t, x.sheet.Read(Endurance), 9)
	x.sheet.Change(x.dice(), Endurance, -6)
	x.sheet.Remove(x.dice(), x.sheet.Find("Amulet"), "drop")
	x.said("You drop the Amulet.", "You lose 3 max Endurance.")
	equal(t, x.sheet.Dead(), true)
}

func TestRule03_ZeroEnduranceIsDeathUnlessTheBookSaysOtherwise(t *testing.T) {
	for _, quiet := range []bool{false, true} {
		x := newScript(t, "human adventurer")
		x.sc.Quiet = quiet
		x.sheet.Bruise(x.sc, 2)
		equal(t, x.sheet.Now.Endurance, 4)
		x.sheet.Bruise(x.sc, 20)
		equal(t, x.sheet.Now.Endurance, 1)
		equal(t, x.sheet.Dead(), false)
		x.sheet.Change(x.sc, Endurance, -1)
		equal(t, x.sheet.Dead(), true)
		x.sheet.Spare(x.sc)
		equal(t, x.sheet.Now.Endurance, 1)
	}
}

func TestRule13_SpecialPowersNeedAPointOfMagic(t *testing.T) {
	equal(t, newScript(t, "elf thief").sheet.HasMagic(), true)
	equal(t, newScript(t, "human thief").sheet.HasMagic(), false)
}

func TestRule19_HonorAndInfamyAreSeparateBars(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.sheet.Change(x.dice(), Honor, -25)
	x.said("You lose 10 Honor.")
	x.sheet.Change(x.dice(), Infamy, 25)
	x.said("You gain 10 Infamy.")
	equal(t, x.sc.Last().Kind, scene.Bad)
	x.sheet.Change(x.dice(), Infamy, -1)
	equal(t, x.sc.Last().Kind, scene.Good)
	equal(t, x.sheet.Honor.Value, -10)
	equal(t, x.sheet.Infamy.Value, 9)
}

func TestRule22_ARestRestoresUpToTheMaximumAndTakesTime(t *testing.T) {
	x := newScript(t, "human wizard")
	x.sheet.Now.Endurance = 3
	x.sheet.Now.Magic = 5
	x.sheet.Rest(x.dice(), DefaultRest)
	x.said("You rest.", "You gain 2 Endurance.", "You gain 1 Magic.", "Time is now 1.")
	x.sheet.Rest(x.dice(), DefaultRest)
	x.said("You rest.", "You gain 1 Endurance.", "Time is now 2.")
	x.sheet.Now.Endurance = 1
	x.sheet.Rest(x.dice(), Rest{Endurance: 4})
	x.said("You rest.", "You gain 4 Endurance.")
}

func TestASearchIsToldOfEveryChangeToAPool(t *testing.T) {
	s := newScript(t, "human wizard").sheet
	sc := &scene.Scene{Quiet: true, Pools: []scene.PoolChange{}}
	s.Rest(sc, DefaultRest) // both pools are full
	s.Change(sc, Power, -1)
	s.Change(sc, Magic.Max(), 1)
	s.Bruise(sc, 9)
	s.Spare(sc)
	equal(t, sc.Pools, []scene.PoolChange{
		{Box: Endurance, Delta: 2},
		{Box: Magic, Delta: 1},
		{Box: "max Magic", Delta: 1},
		{Box: Endurance, Delta: -9, Nonlethal: true},
		{Box: Endurance, Spares: true},
	})
}

func TestACounterIsChangedAndReadLikeAnyBox(t *testing.T) {
	x := newScript(t, "human adventurer")
	x.sheet.FitCounters([]record.Counter{{Name: "Arrows", Bar: record.Bar{High: 5}}})
	x.sheet.Change(x.dice(), "Arrows", 7)
	equal(t, x.sheet.Read("Arrows"), 5)
}

func TestASheetAndAFightComeBackFromJSONUnchanged(t *testing.T) {
	type saved struct {
		Sheet Sheet
		Fight Fight
	}
	x := newScript(t, "dwarf troubadour")
	x.take(bow)
	x.recruit(friend("Ann", "Noble"))
	x.sheet.Loot(x.sc, Item{Name: "Pelt", Kind: Gear, Price: 15})
	x.meet(Encounter{Escape: 9}, wolf(), archer())
	x.act(Action{Verb: StandAside}, 6)
	before := saved{Sheet: *x.sheet, Fight: x.fight}
	data, err := json.Marshal(before)
	equal(t, err, nil)
	var after saved
	equal(t, json.Unmarshal(data, &after), nil)
	equal(t, after, before)
}
