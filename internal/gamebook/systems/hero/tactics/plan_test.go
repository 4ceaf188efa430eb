package tactics

import (
	"maps"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func chart(t *testing.T, c *Charter, fight hero.Fight, sheet hero.Sheet) (*Graph, Shape) {
	t.Helper()
	g, err := c.Chart(t.Context(), fight, sheet, Shape{}, MostMemory)
	if err != nil {
		t.Fatal(err)
	}
	return g, Shape{Endurance: sheet.Now.Endurance, Magic: sheet.Now.Magic}
}

func TestFollowingAPlanWinsAsOftenAsTheBestPlay(t *testing.T) {
	forRandomFights(t, 40, func(t *testing.T, fight hero.Fight, sheet hero.Sheet) {
		g, shape := chart(t, new(Charter), fight, sheet)
		plan, err := new(Planner).planFor(t.Context(), g, shape, 0)
		if err != nil {
			t.Fatal(err)
		}
		planned := func(s wholeState) []hero.Action {
			choice, found := plan.Choice(s.fight, &s.sheet)
			if found == s.fight.Over() {
				t.Fatalf("at the stage %q, a choice is found: %v", s.fight.Stage, found)
			}
			if !found {
				return nil
			}
			return []hero.Action{choice.Action}
		}
		best := searchPlainly(fight, sheet, offeredActions).worth(0)
		near(t, "win", searchPlainly(fight, sheet, planned).worth(0), best)
	})
}

func TestReachFindsTheEndingsThatAPlainSearchDoes(t *testing.T) {
	type ending struct {
		exit Exit
		cell int
	}
	forRandomFights(t, 40, func(t *testing.T, fight hero.Fight, sheet hero.Sheet) {
		g, shape := chart(t, new(Charter), fight, sheet)
		from := make([]byte, shape.Cells())
		from[shape.Cell(shape.Endurance, shape.Magic)] = marked
		got := map[ending]bool{}
		for i, marks := range g.Reach(shape, Marks(from)) {
			for cell := range shape.Cells() {
				if marks[cell] == marked {
					got[ending{exit: g.Exits[i], cell: cell}] = true
				}
			}
		}
		want := map[ending]bool{}
		for _, s := range searchPlainly(fight, sheet, offeredActions).states {
			if s.fight.Over() {
				exit := Exit{Stage: s.fight.Stage, Party: s.sheet.Party, Pack: s.sheet.Pack}
				want[ending{exit: exit, cell: shape.Cell(s.sheet.Now.Endurance, s.sheet.Now.Magic)}] = true
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("got %v\nwant %v", got, want)
		}
	})
}

// sixes is dice that always show their highest face.
type sixes struct{}

func (sixes) Roll(sides int) int { return sides }

func TestAPlanChangesToABetterWeaponWhenTheShootingEnds(t *testing.T) {
	fight, sheet := against(t, 1, hero.Scores{Dexterity: 4, Power: 2, Evasion: 4, Endurance: 9})
	fight.Engage = 1
	sc := &scene.Scene{Dice: sixes{}}
	sheet.Take(sc, hero.Item{Name: "Bow", Kind: hero.Ranged})
	armed := sheet.Pack
	sheet.Equip(sc, sheet.Find("Sword")) // puts it away

	charter := Charter{Loadouts: func(s *hero.Sheet) []Pack { return []Pack{s.Pack, armed} }}
	g, shape := chart(t, &charter, fight, sheet)
	plan, err := new(Planner).planFor(t.Context(), g, shape, 0)
	if err != nil {
		t.Fatal(err)
	}
	fight.Act(sc, &sheet, hero.Action{Verb: hero.Begin})
	fight.Act(sc, &sheet, hero.Action{Verb: hero.Attack})
	want := Choice{Action: hero.Action{Verb: Rearm}, Pack: armed}
	if got, _ := plan.Choice(fight, &sheet); got != want {
		t.Errorf("the choice is %+v", got.Action)
	}
}
