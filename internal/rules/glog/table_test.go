package glog_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "github.com/rollbook/rollbook/internal/rules/glog" //nolint:revive // the tests speak in its nouns
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/glog"
)

const pack = `
format: 1
classes:
  Plain: {}
  Adept:
    equipment: [Sword, Helmet, 4 Torch]
    skills: [Climbing]
    spells: [Zap]
    templates:
      A:
        - {name: Spark, spell dice: 4}
        - {name: Drill, on: [attack], bonus: 1, per template: true}
        - {name: Hide, armor: 1, per template: true}
      B:
        - {name: Fury, on: [melee, damage], dice: 1d4, uses: 1}
        - {name: Wary, on: [dodge], easier: true, advantage: true, when: awake}
      C: [{name: Lore, grants: {skills: [Runes], random spells: 1}}]
spells:
  Zap: {text: "It does [sum] to [dice * 2] toes.", damage: "[sum]", targets: "[dice]", sigil: true}
monsters:
  Dummy: {hp: 99, attacks: [{name: Swing, damage: 1d6}, {name: Spit, damage: 1, ranged: true}]}
catastrophes: [[A bang.], [The end.]]
`

// A table has Ann and Bob, whose stats are all 5, and scripted dice.
type table struct {
	Game
	t        *testing.T
	faces    []int
	ann, bob *Character
}

type lowest struct{}

func (lowest) Roll(int) int { return 1 }

func (tb *table) Roll(sides int) int {
	tb.t.Helper()
	if len(tb.faces) == 0 || tb.faces[0] > sides {
		tb.t.Fatalf("a d%d is wanted, and the script has %v", sides, tb.faces)
	}
	face := tb.faces[0]
	tb.faces = tb.faces[1:]
	return face
}

func newTable(t *testing.T, annsClass string, annsItems ...string) *table {
	t.Helper()
	content, err := game.ReadPack("test.yaml", []byte(pack))
	if err != nil {
		t.Fatal(err)
	}
	tb := &table{t: t}
	tb.Game = Game{State: NewState(), Scene: &scene.Scene{Dice: tb, Behind: lowest{}}, Pack: content, NextID: 1}
	tb.Settings.EncounterIn = 0
	tb.ann, _ = tb.with(3, 3, 3).Create(2, "Ann", annsClass, "Truth")
	tb.bob, _ = tb.with(3, 3, 3).Create(3, "Bob", "Plain", "Beer")
	for _, name := range annsItems {
		tb.ok(tb.Receive(tb.ann, tb.item(name)))
	}
	return tb
}

// item gives a lot such as "2 Dagger" from the pack.
func (tb *table) item(lot string) Item { return tb.Lots([]Lot{game.ParseLot(lot)})[0] }

// slots lists a character's Inventory.
func slots(c *Character) (list []string) {
	for _, item := range c.Inventory {
		list = append(list, item.String())
	}
	return list
}

func names[T any](roster []*T, name func(*T) string) (list []string) {
	for _, member := range roster {
		list = append(list, name(member))
	}
	return list
}

func (tb *table) characterNames() []string {
	return names(tb.Characters, func(c *Character) string { return c.Name })
}

// with scripts the next dice, including those behind the screen if any are given.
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

func (tb *table) refused(err error, want string) {
	tb.t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		tb.t.Errorf("got %v, want %q", err, want)
	}
}

func (tb *table) says(want ...string) {
	tb.t.Helper()
	var told string
	for _, l := range tb.Account {
		told += l.Text + "\n"
	}
	for _, text := range want {
		if !strings.Contains(told, text) {
			tb.t.Errorf("the account lacks %q:\n%s", text, told)
		}
	}
}

func (tb *table) fight(surprised bool) *Monster {
	tb.t.Helper()
	tb.ok(tb.SummonLots([]Lot{game.ParseLot("Dummy")}))
	tb.ok(tb.StartFight(surprised))
	return tb.Monsters[0]
}

// swing has the Dummy swing at Ann, who rolls the first dice to dodge; the last is the damage.
func (tb *table) swing(faces ...int) {
	tb.t.Helper()
	tb.Behind = tb
	defer func() { tb.Behind = lowest{} }()
	err := tb.with(faces...).Menace(tb.Monsters[0], 0, tb.ann, Twist{})
	if len(tb.Asks) > 0 {
		err = tb.Answer(tb.Asks[0], Approach{})
	}
	tb.ok(err)
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
