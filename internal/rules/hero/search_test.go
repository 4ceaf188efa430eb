package hero

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// everyNewHero lists the heroes of each race and class, with the best Endurance that dice can give.
func everyNewHero(t *testing.T) (sheets []Sheet) {
	t.Helper()
	for _, recipe := range QuickHeroes() {
		sc := &scene.Scene{Quiet: true}
		sc.UseTyped([]int{3, 3, 3, 3, 6, 6})
		recipe.Method = Rolled
		s, err := recipe.Make(sc)
		if err != nil {
			t.Fatal(err)
		}
		sheets = append(sheets, s)
	}
	return sheets
}

func TestSomeNewHeroHasTheMostGearAndEnduranceAndNoneHasMore(t *testing.T) {
	var gear, endurance int
	for _, s := range everyNewHero(t) {
		gear = max(gear, s.Pack.Len())
		endurance = max(endurance, s.Max.Endurance)
	}
	if gear != MostStartingGear() || endurance != MostStartingEndurance() {
		t.Errorf("the most are %d and %d, not %d and %d", gear, endurance, MostStartingGear(), MostStartingEndurance())
	}
}

// fightAccount fights at random, and gives all that was said and offered.
func fightAccount(s Sheet, seed uint64) (lines []string) {
	r := rand.New(rand.NewPCG(seed, 0))
	e := Encounter{Escape: 12, Surprised: r.IntN(3) == 0}
	scores := Scores{Dexterity: 3, Power: 2, Evasion: 4, Endurance: 5}
	foe := Fighter{Name: "Foe", Scores: scores, Shoots: r.IntN(3) == 0}
	_ = e.Add(Foe{Fighter: foe}, 2)
	f, sc := NewFight(e), &scene.Scene{Dice: dice.Seeded(seed)}
	for !f.Over() {
		actions := f.Actions(&s)
		lines = append(lines, fmt.Sprint(actions))
		f.Act(sc, &s, actions[r.IntN(len(actions))])
	}
	for _, event := range sc.Account {
		lines = append(lines, fmt.Sprint(event.Text, event.Workings))
	}
	return lines
}

// If a new rule of fights reads more of the sheet, this fails until ForFight or BearsOnFights keeps that too.
func TestAFightGoesTheSameWithOnlyWhatASearchKeeps(t *testing.T) {
	quiet := &scene.Scene{Quiet: true}
	for i, whole := range everyNewHero(t) {
		whole.Name = "Ada"
		whole.Codes = whole.Codes.With("K1")
		whole.Time = 3
		whole.Infamy.Value = 2
		whole.Take(quiet, Item{Name: "Ribbon", Kind: Gear, Bonus: Scores{Charm: 2}})
		whole.Take(quiet, Item{Name: "Amulet", Kind: Gear, Bonus: Scores{Evasion: 1}})
		ally := Fighter{Name: "Ally", Scores: Scores{Endurance: 3}, MaxEndurance: 3}
		whole.Recruit(quiet, Companion{Fighter: ally}, false)

		kept := whole.ForFight()
		kept.Now.Endurance = whole.Now.Endurance
		kept.Now.Magic = whole.Now.Magic
		kept.Honor = whole.Honor
		kept.Pack = immutable.ListOf(slices.DeleteFunc(kept.Pack.Slice(), func(c Carried) bool {
			return !c.BearsOnFights()
		})...)
		if kept.Codes.Has("K1") || kept.Find("Ribbon") >= 0 {
			t.Fatalf("too much is kept: %+v", kept)
		}
		for seed := range uint64(20) {
			if got, want := fightAccount(kept, seed), fightAccount(whole, seed); !slices.Equal(got, want) {
				t.Fatalf("%v, seed %d:\n%q\nwant\n%q", QuickHeroes()[i], seed, got, want)
			}
		}
	}
}

func TestAFightDoesOnlyWhatASearchIsToldThatItMay(t *testing.T) {
	heroes := everyNewHero(t)
	var fled, shamed, shot int
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		e := Encounter{Escape: 8 * r.IntN(2), Retreat: 2 * r.IntN(2), Surprised: r.IntN(3) == 0}
		foe := Fighter{Name: "Foe", Scores: Scores{Power: 1, Evasion: 3, Endurance: 9}, Shoots: r.IntN(2) == 0}
		_ = e.Add(Foe{Fighter: foe}, 1)
		s := heroes[r.IntN(len(heroes))]
		f, sc := NewFight(e), &scene.Scene{Dice: dice.Seeded(seed), Quiet: true}
		mayShoot, honor := f.MayOpenAtRange(&s), s.Honor
		happened := func(count *int, did, may bool, what string) {
			if did {
				*count++
			}
			if did && !may {
				t.Fatalf("seed %d: %s, in %+v", seed, what, e)
			}
		}
		for !f.Over() {
			actions := f.Actions(&s)
			f.Act(sc, &s, actions[r.IntN(len(actions))])
			happened(&shot, f.AtRange(), mayShoot, "there was shooting")
		}
		happened(&fled, f.Stage == Fled, f.MayBeFled(), "the hero fled")
		happened(&shamed, s.Honor != honor, f.MayCostHonor(), "Honor changed")
	}
	if fled == 0 || shamed == 0 || shot == 0 {
		t.Errorf("the fights are too tame: %d fled, %d cost Honor, and %d had shooting", fled, shamed, shot)
	}
}

func TestAnItemMayBeSoldJustIfLootOrAShopCanGiveItAPrice(t *testing.T) {
	quiet := &scene.Scene{Quiet: true}
	for _, item := range []Item{{Name: "Stone"}, {Name: "Cup", Price: 5}, {Name: "Pelt", Remains: true}} {
		var s Sheet
		s.Loot(quiet, item)
		s.Purse.Loose = 10
		s.Buy(quiet, item, 10, "")
		if sells := s.Resale(item) > 0; sells != item.MayBeSold() {
			t.Errorf("%s sells: %t", item.Name, sells)
		}
	}
}

func TestAnItemBearsOnChecksJustIfItChangesTheirScores(t *testing.T) {
	for _, kind := range Kinds {
		for _, bonus := range []Scores{{}, {Charm: 1}, {Power: -1}} {
			item := Item{Name: "Thing", Kind: kind, Bonus: bonus}
			s := Sheet{Pack: immutable.ListOf(Carried{Item: item, InUse: true})}
			if changes := s.Scores() != (Scores{}); item.BearsOnChecks() != changes {
				t.Errorf("%+v: got %t", item, !changes)
			}
		}
	}
}
