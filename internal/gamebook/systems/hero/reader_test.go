package hero_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// cast is the front matter that every test's book has.
const cast = `
items:
  Sabre: {kind: weapon, power: 2, price: 8}
  Club: {kind: weapon, power: 1}
  Rapier: {kind: weapon, dexterity: 3}
  Dirk: {kind: weapon, size: small, dexterity: 1}
  Maul: {kind: weapon, size: two-handed, power: 3}
  Buckler: {kind: shield, armor: 1}
  Mail: {kind: armor, armor: 2}
  Warded Coat: {kind: armor, armor: 1, magic armor: 2}
  Bow: {kind: ranged, power: 5}
  Sling: {kind: ranged, power: 1, adds power: true}
  Draught: {kind: potion, use: gain 3 endurance}
  Belt: {max endurance: 3}
  Torc: {kind: treasure, charm: 2}
  Pelt: {remains: true}
  Rope: {}
foes:
  Wolf: {dexterity: 3, power: 2, evasion: 4, endurance: 4, loot: [Sabre, 5 coins]}
  Rat: {dexterity: 1, power: 1, evasion: 1, endurance: 1}
  Archer: {dexterity: 3, power: 1, evasion: 4, endurance: 9, ranged: 4}
  Statue: {power: -9, armor: 20, endurance: 5}
companions:
  Mira: {code: C1, dexterity: 4, power: 3, evasion: 3, endurance: 4, gear: [Rope]}
  Tom: {dexterity: 1, power: 1, evasion: 5, endurance: 4}
  Piper: {code: C2, evasion: 5, endurance: 3, traits: [Assistant]}
  Clerk: {code: C3, evasion: 1, endurance: 2, traits: [Non-combatant, Noble]}
  Cook: {evasion: 9, endurance: 2, traits: [Non-combatant]}
`

// A reader plays with scripted dice, and saves and loads the game after every move.
type reader struct {
	*play.Game
	t       *testing.T
	dice    []int
	account []scene.Event
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open starts a book whose section 1 is the text. A ";" ends a line, and what stands before a "---" is added to the
// front matter. Sections 2 and 3 lead back to 1, unless the text has its own.
func open(t *testing.T, who, text string, dice ...int) *reader {
	t.Helper()
	front, body, found := strings.Cut(text, "---")
	if !found {
		front = ""
		body = text
	}
	for _, name := range []string{"2", "3"} {
		if !strings.Contains(body, "## "+name) {
			body += ";## " + name + ";- [Back](#1)"
		}
	}
	source := "---;title: Test" + cast + front + ";---;## 1;" + body
	b, err := systems.All.Parse("test.md", []byte(strings.ReplaceAll(source, ";", "\n")))
	must(t, err)
	recipe, err := rules.ParseRecipe(who)
	must(t, err)
	r := &reader{t: t}
	r.with(dice, func(sc *scene.Scene) {
		r.Game, err = play.Start(sc, b, hero.RulesOf(b).RecipeOf(recipe))
		must(t, err)
	})
	return r
}

// Roll gives the next scripted die.
func (r *reader) Roll(sides int) int {
	r.t.Helper()
	if len(r.dice) == 0 || r.dice[0] > sides {
		r.t.Fatalf("a d%d is wanted, and the script has %v", sides, r.dice)
	}
	face := r.dice[0]
	r.dice = r.dice[1:]
	return face
}

// with runs a step that must use up exactly the given dice.
func (r *reader) with(dice []int, step func(*scene.Scene)) *reader {
	r.t.Helper()
	sc := &scene.Scene{Dice: r}
	r.dice = dice
	step(sc)
	if len(r.dice) > 0 {
		r.t.Fatalf("dice left over: %v", r.dice)
	}
	r.account = sc.Account

	data, err := r.Save()
	must(r.t, err)
	loaded, err := play.Load(r.Book, data)
	must(r.t, err)
	if loaded.Key() != r.Key() {
		r.t.Fatalf("the state does not survive saving: %s", data)
	}
	return r
}

func (r *reader) state() *hero.State { return hero.StateOf(r.Game) }

func (r *reader) sheet() *rules.Sheet { return &r.state().Hero }

// can reports if a move is offered.
func (r *reader) can(m play.Move) bool {
	return slices.Contains(append(r.Moves(), r.Shortcuts()...), m)
}

// do makes a move, which must be offered.
func (r *reader) do(m play.Move, dice ...int) *reader {
	r.t.Helper()
	if !r.can(m) {
		r.t.Fatalf("%v is not among %v", m, r.Moves())
	}
	return r.with(dice, func(sc *scene.Scene) { r.Step(sc, m) })
}

// hand changes the game by hand. The query holds the values of the tool's form.
func (r *reader) hand(tool, query string, dice ...int) *reader {
	r.t.Helper()
	values, err := url.ParseQuery(query)
	must(r.t, err)
	return r.with(dice, func(sc *scene.Scene) {
		_, err := r.ByHand(sc, tool, values)
		must(r.t, err)
	})
}

// on gives the move that does something with an item in the pack.
func (r *reader) on(verb play.Verb, item string) play.Move {
	return play.Move{Verb: verb, Index: r.sheet().Find(item)}
}

// inUse names the gear that is worn or held.
func (r *reader) inUse() (names []string) {
	for _, c := range r.sheet().Pack.All() {
		if c.InUse && c.Equippable() {
			names = append(names, c.Name)
		}
	}
	return names
}

// told gives the account of the last step, with the workings of its rolls.
func (r *reader) told() string {
	var lines []string
	for _, e := range r.account {
		lines = append(lines, e.Text)
		for _, w := range e.Workings {
			lines = append(lines, w.String())
		}
	}
	return strings.Join(lines, "\n")
}

// tells checks that the account of the last step has each text.
func (r *reader) tells(want ...string) {
	r.t.Helper()
	for _, text := range want {
		if !strings.Contains(r.told(), text) {
			r.t.Errorf("the account lacks %q:\n%s", text, r.told())
		}
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// link follows one of the section's links, counted from 0.
func link(i int) play.Move { return play.Move{Verb: play.Follow, Index: i} }

// magic spends a point of Magic on a move.
func magic(m play.Move) play.Move {
	m.Boost = true
	return m
}

var (
	roll    = play.Move{Verb: play.Roll}
	begin   = play.Move{Verb: play.Verb(rules.Begin)}
	attack  = play.Move{Verb: play.Verb(rules.Attack)}
	defend  = play.Move{Verb: play.Verb(rules.Defend)}
	escape  = play.Move{Verb: play.Verb(rules.Escape)}
	wait    = play.Move{Verb: play.Verb(rules.Wait)}
	aside   = play.Move{Verb: play.Verb(rules.StandAside)}
	join    = play.Move{Verb: play.Verb(rules.Join)}
	closeIn = play.Move{Verb: play.Verb(rules.CloseIn)}
)
