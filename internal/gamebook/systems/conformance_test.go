package systems_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/testing/solvetest"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// This is the conformance suite. Every system passes it, on its own books in testdata/NAME.txtar and on generated ones.

// eachSystem runs a test on every system, with that system's books.
func eachSystem(t *testing.T, test func(t *testing.T, books []*book.Book)) {
	t.Helper()
	t.Parallel()
	for _, system := range systems.All {
		t.Run(system.Name, func(t *testing.T) { test(t, booksOf(t, system)) })
	}
}

func booksOf(t *testing.T, system book.System) (books []*book.Book) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + system.Name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		books = append(books, parse(t, system, string(file.Data)))
	}
	return books
}

func parse(t *testing.T, system book.System, text string) *book.Book {
	t.Helper()
	b, err := book.Systems{system}.Parse("book.md", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return b
}

// playAtRandom plays a seeded game, and shows it to look before each move and at its end.
func playAtRandom(b *book.Book, seed uint64, quiet bool, look func(*play.Game)) []scene.Event {
	recipes := play.RulesOf(b).Presets().Recipes
	sc := &scene.Scene{Dice: &play.SeededDice{Seed: seed}, Quiet: quiet}
	g := play.New(b, recipes[int(seed)%len(recipes)].Typical())
	g.Begin(sc)
	g.Run(sc, play.RandomPlay(rand.New(rand.NewPCG(seed, 0))), func(play.Move) { look(g) })
	look(g)
	return sc.Account
}

const seeds = 40

// eachMoment runs a test on every moment of some games of every system's books.
func eachMoment(t *testing.T, test func(t *testing.T, g *play.Game)) {
	t.Helper()
	eachSystem(t, func(t *testing.T, books []*book.Book) {
		for _, b := range books {
			for seed := range uint64(seeds) {
				playAtRandom(b, seed, true, func(g *play.Game) { test(t, g) })
			}
		}
	})
}

func TestASavedGameLoadsAsItWas(t *testing.T) {
	eachMoment(t, func(t *testing.T, g *play.Game) {
		data, err := g.Save()
		if err != nil {
			t.Fatal(err)
		}
		loaded, err := play.Load(g.Book, data)
		if err != nil || loaded.Key() != g.Key() || !slices.Equal(loaded.Moves(), g.Moves()) {
			t.Fatalf("%s does not load as it was saved (%v)", data, err)
		}
	})
}

func TestASaveIsRefusedWholeByABookOfAnotherSystem(t *testing.T) {
	for _, system := range systems.All {
		b := booksOf(t, system)[0]
		data, _ := play.New(b, solve.Starts(b)[0]).Save()
		for _, other := range systems.All {
			_, err := play.Load(booksOf(t, other)[0], data)
			says := err != nil && strings.Contains(err.Error(), "begun under rules: "+system.Name)
			if says == (other.Name == system.Name) {
				t.Errorf("a save under %s, in a book under %s: %v", system.Name, other.Name, err)
			}
		}
	}
}

func TestAMoveOnACloneLeavesTheGameAsItWas(t *testing.T) {
	eachMoment(t, func(t *testing.T, g *play.Game) {
		before := g.Key()
		for _, m := range append(g.Moves(), g.Shortcuts()...) {
			g.Clone().Do(&scene.Scene{Dice: &play.SeededDice{}}, m)
			if g.Key() != before {
				t.Fatalf("%v changed the game that was cloned", m)
			}
		}
	})
}

func TestEveryMoveHasAButtonThatTheReaderCanSee(t *testing.T) {
	eachMoment(t, func(t *testing.T, g *play.Game) {
		buttons := buttonsOf(g)
		for _, m := range append(g.Moves(), g.Shortcuts()...) {
			shown := func(c view.Choice) bool { return c.Move == m.String() && c.Text != "" }
			if !slices.ContainsFunc(buttons, shown) {
				t.Fatalf("in section %s, %v is not among %+v", g.Section, m, buttons)
			}
		}
	})
}

func buttonsOf(g *play.Game) []view.Choice {
	buttons := g.Choices()
	var items []view.Item
	if shop := g.Situation().Shop; shop != nil {
		items = slices.Concat(shop.Wares, shop.Offers)
	}
	for _, part := range g.State.Sheet(g, nil).Parts {
		items = append(items, part.Items...)
		for _, companion := range part.Companions {
			buttons = append(buttons, companion.Choices...)
		}
	}
	for _, item := range items {
		buttons = append(buttons, item.Choices...)
	}
	return buttons
}

func TestEveryLinkOnTheSheetLeadsToATool(t *testing.T) {
	eachMoment(t, func(t *testing.T, g *play.Game) {
		for _, part := range g.State.Sheet(g, nil).Parts {
			isItsTool := func(tool play.Tool) bool { return tool.ID == part.Edit.Tool }
			if part.Edit != nil && !slices.ContainsFunc(g.Clone().Tools(), isItsTool) {
				t.Fatalf("%s links to %q, which is no tool", part.Title, part.Edit.Tool)
			}
		}
	})
}

// Searches play quietly, so their figures are the reader's only if this holds.
func TestQuietPlayEqualsNarratedPlay(t *testing.T) {
	eachSystem(t, func(t *testing.T, books []*book.Book) {
		for _, b := range books {
			for seed := range uint64(seeds) {
				var narrated, quiet []play.Key
				playAtRandom(b, seed, false, func(g *play.Game) { narrated = append(narrated, g.Key()) })
				said := playAtRandom(b, seed, true, func(g *play.Game) { quiet = append(quiet, g.Key()) })
				if !slices.Equal(quiet, narrated) || said != nil {
					t.Fatalf("%s, seed %d: the games differ, or the quiet one said %v", b.Title, seed, said)
				}
			}
		}
	})
}

// The solver and the checker know an effect only by its touches.
func TestAChangeTouchesAllThatItChanges(t *testing.T) {
	eachMoment(t, func(t *testing.T, g *play.Game) {
		before := factsOf(g)
		for _, rule := range g.Book.AllRules() {
			change, isChange := rule.Effect.(book.Change)
			if !isChange || g.Outcome() != "" {
				continue
			}
			changed := g.Clone()
			change.Apply(&scene.Scene{Dice: &play.SeededDice{}, Quiet: true}, changed.State)
			after := factsOf(changed)
			for _, touch := range change.Touches() {
				after[touch.Fact] = before[touch.Fact]
			}
			for fact := range after {
				if after[fact] != before[fact] {
					t.Fatalf("line %d of %s changes %v, and does not say so", rule.Line, g.Book.Title, fact)
				}
			}
		}
	})
}

// factsOf gives the value of each fact that can be seen from outside a system.
func factsOf(g *play.Game) map[book.Fact]any {
	r := g.State.Common()
	facts := map[book.Fact]any{
		book.Life: g.State.Dead(),
		{Kind: book.MemoryFact, Name: book.Memorized}: r.Memorized,
		{Kind: book.MemoryFact, Name: book.Recalled}:  r.Recalled,
	}
	for _, code := range []string{"K1", "K2", "C1", "D1"} {
		facts[book.Fact{Kind: book.CodeFact, Name: code}] = r.Codes.Has(code)
	}
	for _, item := range g.Book.Items.Names() {
		facts[book.Fact{Kind: book.ItemFact, Name: item}] = g.State.Count(item)
	}
	for _, box := range g.Book.Boxes.Values() {
		if box.Kept == "" {
			facts[book.Fact{Kind: book.NumberFact, Name: string(box.Name)}] = box.Read(g.State)
		}
	}
	return facts
}

func TestEveryVerbPrints(t *testing.T) {
	eachSystem(t, func(t *testing.T, books []*book.Book) {
		unused := books[0].Verbs()
		for _, b := range books {
			printed := printedText(t, b)
			for _, rule := range b.AllRules() {
				unused = slices.DeleteFunc(unused, func(verb string) bool { return verb == rule.Verb })
				if words := wordsOf(b, rule); words == "" || !strings.Contains(printed, words) {
					t.Errorf("line %d of %s should print as %q in:\n%s", rule.Line, b.Title, words, printed)
				}
			}
		}
		if len(unused) > 0 {
			t.Errorf("the system's books use none of %v", unused)
		}
	})
}

func printedText(t *testing.T, b *book.Book) (text string) {
	t.Helper()
	paper, err := publish.Set(&book.Edition{Book: b}, publish.Numbers{})
	if err != nil {
		t.Fatal(err)
	}
	for _, passage := range paper.Passages {
		for _, block := range passage.Blocks {
			text += block.Text() + "\n"
		}
	}
	return withoutNumbers(text)
}

func wordsOf(b *book.Book, rule *book.Rule) string {
	w := &book.Wording{Book: b, Number: func(*book.Section) string { return "0" }}
	words := rule.Effect.Words(w)
	if ticked, ok := rule.Effect.(book.Ticked); ok && rule.Once {
		words = ticked.TickedWords(w, w.TickBox(rule.Mark))
	}
	return withoutNumbers(prose.Inline(words))
}

var digits = regexp.MustCompile(`\d+`)

// withoutNumbers lets two texts be compared whatever numbers their sections and boxes were given.
func withoutNumbers(text string) string { return strings.ToLower(digits.ReplaceAllString(text, "#")) }

func TestTheSolverEqualsThePlainSearch(t *testing.T) {
	t.Parallel()
	// The hero rules without their own method show that the general one can solve a system with tests and chores.
	for _, system := range append(slices.Clone(systems.All), hero.System) {
		for _, b := range booksOf(t, system) {
			t.Run(b.Title, func(t *testing.T) {
				if !solvetest.MatchesPlainSearch(t, b, solve.Starts(b)[0], 30) {
					t.Error("it is too large to compare")
				}
			})
		}
	}
}

func TestTheSolverEqualsThePlainSearchOnGeneratedBooks(t *testing.T) {
	t.Parallel()
	const books = 150
	for _, system := range systems.All {
		compared, uncertain := 0, 0
		for seed := range uint64(books) {
			t.Run(fmt.Sprint(system.Name, "/", seed), func(t *testing.T) {
				text := generatedBook(system.Name, seed)
				t.Log(text)
				b := parse(t, system, text)
				if !solvetest.MatchesPlainSearch(t, b, solve.Starts(b)[0], 5) {
					return
				}
				compared++
				got, _ := solve.New(b).Solve(t.Context(), solve.Starts(b)[0])
				if got.Victory > 0 && got.Victory < 0.999 {
					uncertain++
				}
			})
		}
		if compared < books*3/4 || uncertain < books/10 {
			t.Errorf("%s: only %d books were compared, and %d of those turn on the dice",
				system.Name, compared, uncertain)
		}
	}
}
