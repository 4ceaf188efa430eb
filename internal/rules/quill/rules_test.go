package quill

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A table has three Adventurers with Agility d12, Hiding +2 and 3 points, two NPCs, and scripted dice.
type table struct {
	Game
	t            *testing.T
	faces        []int
	ann, bob, cy *Adventurer
}

func (tb *table) Roll(sides int) int {
	if len(tb.faces) == 0 || tb.faces[0] > sides {
		tb.t.Fatalf("a d%d is wanted, and the script has %v", sides, tb.faces)
	}
	face := tb.faces[0]
	tb.faces = tb.faces[1:]
	return face
}

type first struct{}

func (first) Roll(int) int { return 1 }

func newTable(t *testing.T) *table {
	t.Helper()
	named := func(name string) scene.Named { return scene.Named{Name: name} }
	pack := &Pack{
		House: House{
			Traits:       []string{Agility, "Might"},
			StartingDice: []Die{12, 4},
			Points:       new(3),
			Health:       5,
			Damage:       scene.D(6),
		},
		Callings: []Calling{{
			Named:     named("Sneak"),
			Skills:    []Skill{{Named: named("Hiding"), Bonus: 2}},
			Abilities: []Ability{{Named: named("Hex"), Bumps: ChallengeDie, Steps: 1, Uses: 1}},
		}},
	}
	tb := &table{t: t}
	tb.Game = Game{State: &State{}, Scene: &scene.Scene{Dice: tb, Behind: first{}}, Pack: pack, NextID: 1}
	for _, name := range []string{"Ann", "Bob", "Cy"} {
		tb.ok(tb.Create(2, name, "", nil))
	}
	tb.ann = tb.Adventurers[0]
	tb.bob = tb.Adventurers[1]
	tb.cy = tb.Adventurers[2]
	thug := NPC{Named: named("Thug"), Health: 4, Defence: 6, Attack: 8, Against: Agility, Damage: scene.Dice{Plus: 5}}
	tb.ok(tb.Bring(thug, 2))
	return tb
}

func (tb *table) with(faces ...int) *table {
	tb.faces = faces
	tb.Account = nil
	return tb
}

func (tb *table) ok(err error) {
	tb.t.Helper()
	tb.Settle()
	if err != nil || len(tb.faces) > 0 {
		tb.t.Fatalf("error %v, with dice %v left", err, tb.faces)
	}
}

func (tb *table) challenge(die Die, bid Bid, faces ...int) error {
	tb.ok(tb.Call(tb.ann, Challenge{Trait: Agility, Die: die}))
	return tb.with(faces...).Answer(tb.Challenges[len(tb.Challenges)-1], bid, nil)
}

func contains(t *testing.T, got any, want ...string) {
	t.Helper()
	for _, text := range want {
		if !strings.Contains(fmt.Sprint(got), text) {
			t.Errorf("%v lacks %q", got, text)
		}
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestRule01_DiceFormALadder(t *testing.T) {
	for i, want := range Ladder {
		got, _ := Die(4).Bump(i)
		equal(t, got, want)
	}
	contains(t, new(Die).UnmarshalText([]byte("d7")), "a d7 is not on the ladder")
}

func TestRule02_ATraitIsADieAndASkillIsABonus(t *testing.T) {
	contest, _, _ := newTable(t).ann.Contest(&Challenge{Trait: "might", Die: 6, Modifier: -1}, Bid{Skill: "Hiding"}, "")
	equal(t, contest.String(), "d4+1 against d6")
}

func TestRule03_TheHigherWinsAndTiesAreASetting(t *testing.T) {
	tb := newTable(t)
	tb.ok(tb.challenge(10, Bid{}, 7, 7))
	contains(t, tb.Account, "Ann succeeds")
	tb.House.Ties = ToGameMaster
	tb.ok(tb.challenge(10, Bid{}, 7, 7))
	contains(t, tb.Account, "Ann fails")
}

func TestRule04_APointMovesEitherDieOneStep(t *testing.T) {
	tb := newTable(t)
	tb.ok(tb.challenge(12, Bid{Split: Split{Up: 1, Down: 2}}, 20, 8))
	contains(t, tb.Account, "1 Adventure Point: Agility d12 up to d20")
	contains(t, tb.Account, "2 Adventure Points: the Challenge d12 down to d8")
	contains(t, tb.challenge(12, Bid{Split: Split{Down: 1}}), "that takes 1 Adventure Point, and Ann has 0")
}

func TestRule05_AbilitiesBumpForFreeAndAreNamed(t *testing.T) {
	tb := newTable(t)
	hex := Bid{Abilities: []string{"Hex"}}
	tb.ok(tb.challenge(20, hex, 1, 12))
	contains(t, tb.Account, "Hex: the Challenge d20 down to d12")
	equal(t, tb.ann.Points, 3)
	contains(t, tb.challenge(20, hex), "no use of Hex")
}

func TestRule05_AnAbilityThatIsNamedTwiceBumpsOnce(t *testing.T) {
	bid := Bid{Abilities: []string{"Hex", "hex", "Hex"}}
	contest, bumps, err := newTable(t).ann.Contest(&Challenge{Trait: Agility, Die: 20}, bid, "")
	equal(t, err, nil)
	equal(t, contest.Against, 12)
	equal(t, bumps, []string{"Hex: the Challenge d20 down to d12."})
}

func TestRule06_ABumpOffTheLadderIsRefusedAndCostsNothing(t *testing.T) {
	tb := newTable(t)
	contains(t, tb.challenge(6, Bid{Split: Split{Up: 2}}), "no die goes above d20")
	contains(t, tb.challenge(6, Bid{Split: Split{Down: 2}}), "no die goes below d4")
	equal(t, tb.ann.Points, 3)
}

func TestRule07_BumpsLastForOneRoll(t *testing.T) {
	tb := newTable(t)
	tb.ok(tb.challenge(6, Bid{Split: Split{Up: 1}}, 20, 1))
	tb.ok(tb.challenge(6, Bid{}, 1, 1))
	contains(t, tb.Account, "on Agility d12")
}

func TestRule08_EveryoneRollsAgainstOneD12(t *testing.T) {
	tb := newTable(t)
	contains(t, tb.Prepare(tb.bob, Bid{Split: Split{Down: 1}}), "nobody can bump it")
	tb.ok(tb.Prepare(tb.ann, Bid{Split: Split{Up: 1}}))
	tb.ok(tb.with(7, 19, 7, 6).StartFight(0))
	tb.ok(tb.Create(2, "Di", "", nil))
	di := tb.Adventurers[3]
	tb.ok(tb.with(5).Join(di, 2))
	contains(t, tb.Account, "Di acts in the Before phase: 5 +2 = 7 on Agility d12, against 7.")
	equal(t, []Phase{tb.ann.Phase, tb.bob.Phase, tb.cy.Phase, di.Phase}, []Phase{Before, Before, After, Before})
	equal(t, tb.ann.Points, 2)
}

func fighting(t *testing.T) *table {
	t.Helper()
	tb := newTable(t)
	tb.ok(tb.with(7, 9, 9, 1).StartFight(0))
	return tb
}

func TestRule09_NPCsActBetweenBeforeAndAfter(t *testing.T) {
	tb := fighting(t)
	contains(t, tb.TakeTurn(tb.cy), "Cy acts in the After phase, and this is the Before phase")
	tb.ok(tb.TakeTurn(tb.ann))
	tb.ok(tb.TakeTurn(tb.bob))
	equal(t, tb.Fight.Phase, NPCPhase)
	tb.Overrule = true
	tb.ok(tb.TakeTurn(tb.cy))
	contains(t, tb.Account, "out of phase")
}

func TestRule10_EachSideSettlesItsOwnOrder(t *testing.T) {
	tb := fighting(t)
	tb.ok(tb.TakeTurn(tb.bob))
	tb.ok(tb.TakeTurn(tb.ann))
	tb.Reorder(tb.NPCs[1], 0)
	var names []string
	for _, npc := range tb.InOrder() {
		names = append(names, npc.Name)
	}
	equal(t, names, []string{"Thug 2", "Thug 1"})
}

func TestRule11_EveryoneHasOneTurnAndTheFallenLoseIt(t *testing.T) {
	tb := fighting(t)
	tb.ok(tb.Attack(tb.ann, Agility, tb.NPCs[0]))
	tb.ok(tb.with(9, 1, 4).Answer(tb.Challenges[0], Bid{}, nil))
	contains(t, tb.TakeTurn(tb.ann), "has had a Turn")
	tb.ok(tb.TakeTurn(tb.bob))
	tb.ok(tb.Menace(tb.NPCs[1], tb.cy))
	tb.ok(tb.with(1, 8).Answer(tb.Challenges[0], Bid{}, nil))
	contains(t, tb.Account, "Cy falls.", "Round 2: the Before phase.")
}

func TestTheWorkedCases(t *testing.T) {
	tb := newTable(t)
	tb.ok(tb.challenge(20, Bid{Split: Split{Down: 2}, Skill: "Hiding"}, 9, 7))
	contains(t, tb.Account, "Ann succeeds: 9 + Hiding 2 = 11 on Agility d12, against 7 on the d10.")
	bumped, _ := Contest{Trait: 4, Against: 12}.Bumped(Split{Down: 2})
	equal(t, bumped.Against, 8)
	for want, c := range map[float64]Contest{
		51: {Trait: 12, Against: 20, Bonus: 2, Ties: ToAdventurer},
		92: {Trait: 12, Against: 10, Bonus: 2, Ties: ToAdventurer},
		84: {Trait: 12, Against: 10, Bonus: 2, Ties: ToGameMaster},
	} {
		equal(t, math.Round(c.Chance()*120e6), want*1e6)
	}
}

func TestTheBestSplitIsNotAlwaysTheObviousOne(t *testing.T) {
	equal(t, Contest{Trait: 12, Against: 20, Bonus: 2}.Advise(2)[2].Split, Split{Up: 1, Down: 1})
}

func TestNoPointsAreAdvisedWhereNoDieCanMove(t *testing.T) {
	best := Contest{Trait: 20, Against: 4}
	equal(t, best.Advise(5), []Advice{{Contest: best, Odds: best.Chance()}})
	equal(t, math.Round(best.Chance()*80), 74) // it fails on 1 against 2 to 4, 2 against 3 or 4, and 3 against 4
}

func TestTheBestDiceGoToThePreferredTraitsAndTheLastServesForTheRest(t *testing.T) {
	tb := newTable(t)
	tb.House.Traits = []string{Agility, "Might", "Wits"}
	tb.ok(tb.Create(2, "Di", "", []string{"wits", "Luck"}))
	var got []string
	for _, trait := range tb.Adventurers[3].Traits {
		got = append(got, trait.Name+" "+trait.Die.String())
	}
	equal(t, got, []string{"Agility d4", "Might d4", "Wits d12"})
}

func TestPointsAndUsesCanComeBackAfterEachFight(t *testing.T) {
	tb := fighting(t)
	tb.House.Refresh = AfterEachFight
	tb.ok(tb.challenge(20, Bid{Split: Split{Down: 2}, Abilities: []string{"Hex"}}, 1, 1))
	tb.Award(tb.bob, 2)
	tb.EndFight()
	equal(t, []int{tb.ann.Points, tb.bob.Points, tb.ann.Abilities[0].Left()}, []int{3, 5, 1})
}
