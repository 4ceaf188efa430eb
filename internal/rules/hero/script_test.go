package hero

import (
	"reflect"
	"slices"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A script is a hero, a fight if there is one, and dice that show the faces that a test gives them.
type script struct {
	t     *testing.T
	sc    *scene.Scene
	faces []int
	sheet *Sheet
	fight Fight
}

// newScript starts with a quick-made hero. A "human adventurer" has 4 in each shared score, 6 Endurance and a Sword.
func newScript(t *testing.T, words string) *script {
	t.Helper()
	x := &script{t: t}
	x.sc = &scene.Scene{Dice: x}
	recipe, err := ParseRecipe(words)
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := recipe.Make(x.sc)
	if err != nil {
		t.Fatal(err)
	}
	x.sheet = &sheet
	t.Cleanup(x.checkDiceUsed)
	return x
}

func (x *script) Roll(sides int) int {
	x.t.Helper()
	if len(x.faces) == 0 || x.faces[0] > sides {
		x.t.Fatalf("a d%d is wanted, and the script has %v", sides, x.faces)
	}
	face := x.faces[0]
	x.faces = x.faces[1:]
	return face
}

func (x *script) checkDiceUsed() {
	x.t.Helper()
	if len(x.faces) > 0 {
		x.t.Errorf("the dice %v were not rolled", x.faces)
	}
}

// dice starts a step with an empty account, in which exactly these faces must be rolled.
func (x *script) dice(faces ...int) *scene.Scene {
	x.t.Helper()
	x.checkDiceUsed()
	x.faces = faces
	x.sc.Account = nil
	return x.sc
}

// said checks the whole account of the last step.
func (x *script) said(want ...string) {
	x.t.Helper()
	var got []string
	for _, event := range x.sc.Account {
		got = append(got, event.Text)
	}
	equal(x.t, got, want)
}

// showed checks all the arithmetic of the last step.
func (x *script) showed(want ...string) {
	x.t.Helper()
	var got []string
	for _, event := range x.sc.Account {
		for _, working := range event.Workings {
			got = append(got, working.String())
		}
	}
	equal(x.t, got, want)
}

func (x *script) take(items ...Item) {
	for _, item := range items {
		x.sheet.Take(x.sc, item)
	}
}

// toggle puts an item to use, or away.
func (x *script) toggle(name string) { x.sheet.Equip(x.dice(), x.sheet.Find(name)) }

func (x *script) recruit(companions ...Companion) {
	for _, c := range companions {
		x.sheet.Recruit(x.sc, c, true)
	}
}

// inUse names the weapons and armor that are in use.
func (x *script) inUse() (names []string) {
	for _, c := range x.sheet.Pack.All() {
		if c.InUse && c.Equippable() {
			names = append(names, c.Name)
		}
	}
	return names
}

// meet sets up a fight, and does not begin it.
func (x *script) meet(e Encounter, foes ...Foe) {
	x.t.Helper()
	for _, foe := range foes {
		if err := e.Add(foe, 1); err != nil {
			x.t.Fatal(err)
		}
	}
	x.fight = NewFight(e)
}

// act takes an action, which the fight must offer. A blow rolls its Magic die if it has one, then the attack and the
// evasion, and after a hit the damage and the armor.
func (x *script) act(a Action, faces ...int) {
	x.t.Helper()
	if offered := x.fight.Actions(x.sheet); !slices.Contains(offered, a) {
		x.t.Fatalf("%v is not among %v", a, offered)
	}
	x.fight.Act(x.dice(faces...), x.sheet, a)
	x.checkDiceUsed()
}

func (x *script) offers(want ...Action) {
	x.t.Helper()
	equal(x.t, x.fight.Actions(x.sheet), want)
}

var (
	doBegin  = Action{Verb: Begin}
	doAttack = Action{Verb: Attack}
	doWait   = Action{Verb: Wait}
	doEscape = Action{Verb: Escape}

	aMiss = []int{1, 6} // between any of the fighters here
)

func withMagicDie(a Action) Action {
	a.Magic = true
	return a
}

func testFighter(name string) Fighter {
	return Fighter{Name: name, Scores: Scores{Dexterity: 4, Power: 1, Evasion: 4, Endurance: 8}, MaxEndurance: 8}
}

func wolf() Foe { return Foe{Fighter: testFighter("Wolf")} }

func archer() Foe {
	foe := Foe{Fighter: testFighter("Archer")}
	foe.Shoots = true
	foe.ShotPower = 3
	return foe
}

func friend(name string, traits ...string) Companion {
	return Companion{Fighter: testFighter(name), Traits: immutable.SetOf(traits...)}
}

var (
	bow    = Item{Name: "Bow", Kind: Ranged, Bonus: Scores{Power: 2}}
	saber  = Item{Name: "Saber", Kind: Weapon, Bonus: Scores{Power: 2}}
	knife  = Item{Name: "Knife", Kind: Weapon, Size: Small, Bonus: Scores{Power: 1}}
	shield = Item{Name: "Shield", Kind: Shield, Bonus: Scores{Armor: 1}}
	mail   = Item{Name: "Mail", Kind: Suit, Bonus: Scores{Armor: 2}}
	rope   = Item{Name: "Rope", Kind: Gear}
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}
